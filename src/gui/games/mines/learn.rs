//! Learn: small positions to solve, on a board of their own.

use std::cell::Cell;
use std::rc::Rc;

use gtk::prelude::*;

use super::minefield::Minefield;
use super::scene::MinesScene;
use crate::games::mines::preferences::LESSON;
use crate::games::mines::solver::{LESSONS, Lesson};
use crate::gui::kit::actions::{Actions, Binding, actions};
use crate::gui::kit::builder::layout;
use crate::gui::kit::sound::Sound;
use crate::gui::session::activity::{Activity, AnySession, Frames};
use crate::gui::session::scene::Scene;
use crate::gui::session::shell::Shell;
use crate::gui::session::{Session, Update};
use crate::i18n::tr;
use crate::play::Launch;
use crate::play::gate::Policy;

actions! {
    enum LearnAction {
        Previous "previous" ["<Alt>p"];
        Next "next" ["<Alt>n"];
        Again "try-again" ["F2"];
        Choose "choose" ["<Alt>l"];
    }
}

layout! {
    struct LearnLayout = "mines-learn" {
        controls: gtk::Box,
        notes: gtk::Box,
        lessons: gtk::DropDown,
        count: gtk::Label,
        title: gtk::Label,
        text: gtk::Label,
        next: gtk::Button,
    }
}

pub struct Learn {
    ui: LearnLayout,
    field: Rc<Minefield>,
    actions: Actions<LearnAction>,
    index: Cell<usize>,
}

/// Opens where the player left off.
pub fn build(shell: &Rc<Shell>) -> Rc<dyn Activity> {
    let ui = LearnLayout::load();
    let session = Session::<MinesScene>::practice(shell, LESSONS[0].setup());
    let learn = Rc::new(Learn {
        field: Minefield::new(session, &ui.notes),
        ui,
        actions: Actions::default(),
        index: Cell::default(),
    });
    learn
        .actions
        .connect(&learn, |learn, action| learn.act(action));
    learn.field.session.updates.add(&learn, |learn, update| {
        if matches!(update, Update::Played(events) if !events.is_empty()) {
            learn.judge();
        }
    });
    learn.field.gate.set_policy(Policy::Proven);
    let entry = |(number, lesson): (usize, &Lesson)| format!("{number}. {}", lesson.title());
    let titles: gtk::StringList = (1..).zip(LESSONS).map(entry).collect();
    learn.ui.lessons.set_model(Some(&titles));
    learn.ui.lessons.connect_selected_notify(glib::clone!(
        #[weak]
        learn,
        move |list| {
            if list.selected() as usize != learn.index.get() {
                learn.open(list.selected() as usize);
            }
        }
    ));
    learn.open((shell.settings.get(&LESSON) as usize).saturating_sub(1));
    learn
}

impl Activity for Learn {
    fn frames(&self) -> Frames {
        Frames {
            controls: self.ui.controls.clone().upcast(),
            notes: self.ui.notes.clone().upcast(),
            centre: self.field.session.scene.board().widget().clone(),
        }
    }

    fn bindings(&self) -> Vec<Binding> {
        [&self.field.bindings()[..], &self.actions.bindings].concat()
    }

    fn shown(self: Rc<Self>) {
        self.introduce();
    }

    fn launch(self: Rc<Self>, launch: Launch) {
        if let Launch::Learn(lesson) = launch {
            self.open(LESSONS.iter().position(|&it| it == lesson).unwrap_or(0));
        }
    }

    fn session(&self) -> Option<Rc<dyn AnySession>> {
        Some(self.field.session.clone())
    }
}

impl Learn {
    fn act(&self, action: LearnAction) {
        let index = self.index.get();
        match action {
            LearnAction::Previous => self.open(index.saturating_sub(1)),
            LearnAction::Next if index + 1 == LESSONS.len() => {
                self.field.session.shell.launch(Launch::Train(None))
            }
            LearnAction::Next => self.open(index + 1),
            LearnAction::Again => self.open(index),
            LearnAction::Choose => {
                self.ui.lessons.grab_focus();
                self.ui.lessons.activate();
            }
        }
    }

    fn open(&self, index: usize) {
        let index = index.min(LESSONS.len() - 1);
        let lesson = LESSONS[index];
        let session = &self.field.session;
        let ui = &self.ui;
        self.index.set(index);
        session.shell.settings.set(&LESSON, &(index as u32 + 1));
        ui.lessons.set_selected(index as u32);
        self.field.coach.lesson.set(Some(lesson));
        self.field.start(lesson.setup());
        let count = tr!(
            "Lesson {number} of {count}",
            number = index + 1,
            count = LESSONS.len()
        );
        ui.count.set_text(&count);
        ui.title.set_text(&lesson.title());
        ui.text.set_text(&lesson.text());
        self.actions.set_enabled(LearnAction::Previous, index > 0);
        ui.next.set_label(&if index + 1 == LESSONS.len() {
            tr!("Puzzles")
        } else {
            tr!("Next Lesson")
        });
        ui.next.remove_css_class("suggested-action");
        self.introduce();
    }

    fn introduce(&self) {
        let LearnLayout {
            count, title, text, ..
        } = &self.ui;
        let board = self.field.session.scene.board();
        board.grab_focus();
        board.announce(&format!(
            "{}. {}. {}",
            count.text(),
            title.text(),
            text.text()
        ));
    }

    fn judge(&self) {
        let session = &self.field.session;
        let lesson = LESSONS[self.index.get()];
        if session.read(|game, _| lesson.is_done(game.field())) {
            self.field.coach.explainer.announce(&tr!("Well done!"));
            if !self.ui.next.has_css_class("suggested-action") {
                self.ui.next.add_css_class("suggested-action");
                session.shell.sound(Sound::Match);
            }
        }
    }
}
