//! Learn: small positions to solve, in a window of their own, so the game in progress is untouched.

use std::cell::Cell;
use std::rc::Rc;

use gtk::prelude::*;

use super::minefield::Minefield;
use super::scene::MinesScene;
use crate::base::setting::{Key, key};
use crate::games::mines::preferences::LESSON;
use crate::games::mines::solver::{LESSONS, Lesson};
use crate::gui::kit::actions::{Actions, actions};
use crate::gui::kit::builder::layout;
use crate::gui::kit::dialogs;
use crate::gui::kit::keymap::Keymap;
use crate::gui::kit::screen::{self, WindowSize};
use crate::gui::kit::sound::Sound;
use crate::gui::session::scene::Scene;
use crate::gui::session::shell::Shell;
use crate::gui::session::{Session, Update};
use crate::i18n::tr;

const SIZE: Key<Option<WindowSize>> = key!("learn-window", None);

actions! {
    enum LearnAction {
        Previous "previous" ["<Alt>p"];
        Next "next" ["<Alt>n"];
        Again "again" ["F2"];
        Choose "choose" ["<Alt>l"];
    }
}

layout! {
    struct LearnLayout = "mines-learn" {
        window: gtk::Window,
        frames: gtk::Box,
        left: gtk::Box,
        lessons: gtk::DropDown,
        count: gtk::Label,
        title: gtk::Label,
        text: gtk::Label,
        next: gtk::Button,
    }
}

struct Learn {
    ui: LearnLayout,
    field: Rc<Minefield>,
    actions: Actions<LearnAction>,
    index: Cell<usize>,
}

/// Opens at a lesson, or else where the player left off.
pub fn present(shell: &Rc<Shell>, parent: &impl IsA<gtk::Window>, lesson: Option<Lesson>) {
    let ui = LearnLayout::load();
    let session = Session::<MinesScene>::practice(shell, LESSONS[0].setup());
    ui.frames.append(session.scene.board().widget());
    let learn = Rc::new(Learn {
        field: Minefield::new(session, &ui.left),
        ui,
        actions: Actions::default(),
        index: Cell::default(),
    });
    let window = learn.ui.window.clone();
    Keymap::new(&window).offer(&[&learn.field.bindings()[..], &learn.actions.bindings].concat());
    learn
        .actions
        .connect(&learn, |learn, action| learn.act(action));
    learn.field.session.updates.add(&learn, |learn, update| {
        if matches!(update, Update::Played(events) if !events.is_empty()) {
            learn.judge();
        }
    });
    learn.field.layer.check_moves();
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
    let index = LESSONS.iter().position(|&it| Some(it) == lesson);
    learn.open(index.unwrap_or((shell.settings.get(&LESSON) as usize).saturating_sub(1)));
    screen::remember_size(&window, &shell.settings, SIZE);
    dialogs::keep_while_open(&window, learn);
    dialogs::present(&window, parent);
}

impl Learn {
    fn act(&self, action: LearnAction) {
        let index = self.index.get();
        match action {
            LearnAction::Previous => self.open(index.saturating_sub(1)),
            LearnAction::Next if index + 1 == LESSONS.len() => self.ui.window.close(),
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
            tr!("Close")
        } else {
            tr!("Next Lesson")
        });
        ui.next.remove_css_class("suggested-action");
        let board = session.scene.board();
        board.grab_focus();
        board.announce(&format!("{count}. {}. {}", lesson.title(), lesson.text()));
    }

    fn judge(&self) {
        let session = &self.field.session;
        let lesson = LESSONS[self.index.get()];
        if session.read(|game, _| lesson.is_done(game.field())) {
            self.field.coach.say(&tr!("Well done!"));
            if !self.ui.next.has_css_class("suggested-action") {
                self.ui.next.add_css_class("suggested-action");
                session.shell.sound(Sound::Match);
            }
        }
    }
}
