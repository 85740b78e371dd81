//! Learn: small positions to solve, in a window of their own, so the game in progress is untouched.

use std::cell::{Cell, RefCell};
use std::rc::Rc;

use gtk::prelude::*;

use super::coach::flags;
use super::explainer::{Explainer, Explanation};
use super::mouse_buttons::Hands;
use super::scene::MinesScene;
use super::work::Work;
use crate::base::game::{Game, Outcome};
use crate::base::setting::Key;
use crate::games::mines::rules::{Input, Minesweeper, Move, Setup};
use crate::games::mines::solver::{self, Clues, LESSONS, Lesson};
use crate::games::mines::text::speech;
use crate::gui::kit::actions::{Action, bind_button, bind_key};
use crate::gui::kit::builder::Ui;
use crate::gui::kit::dialogs;
use crate::gui::kit::sound::Sound;
use crate::gui::session::scene::{self, Scene};
use crate::gui::session::shell::Shell;
use crate::i18n::tr;

/// The lesson to open with, from 1.
const LESSON: Key<u32> = Key::new("lesson", 1);

type Act = fn(&Rc<Learn>);

struct Learn {
    shell: Rc<Shell>,
    ui: Ui,
    scene: Rc<MinesScene>,
    explainer: Rc<Explainer>,
    hands: Hands,
    index: Cell<usize>,
    game: RefCell<Minesweeper>,
    hinting: Work,
}

pub fn present(shell: &Rc<Shell>) {
    let (ui, scene) = (Ui::load("mines-learn"), MinesScene::new());
    ui.get::<gtk::Box>("frames").append(scene.board().widget());
    let learn = Rc::new(Learn {
        shell: shell.clone(),
        explainer: Explainer::new(&scene, &ui.get("left")),
        ui,
        scene,
        hands: Hands::default(),
        index: Cell::default(),
        game: Minesweeper::new(&LESSONS[0].setup()).into(),
        hinting: Work::default(),
    });
    learn.connect();
    learn.open((shell.settings.get(&LESSON) as usize).saturating_sub(1));
    let window = learn.ui.get("window");
    dialogs::keep_while_open(&window, learn);
    dialogs::present(&window, &shell.window);
}

impl Learn {
    fn connect(self: &Rc<Self>) {
        let board = self.scene.board();
        board.blanked.add(self, |learn, ()| learn.paint());
        board.gestures.add(self, |learn, &gesture| {
            let input = learn.hands.input(gesture, learn.game.borrow().field());
            learn.play(&input);
        });
        let weakly = |act: Act| {
            let weak = Rc::downgrade(self);
            move || _ = weak.upgrade().inspect(act)
        };
        let buttons: [(_, _, Act); 4] = [
            ("previous", "<Alt>p", |learn| {
                learn.open(learn.index.get() - 1)
            }),
            ("next", "<Alt>n", Self::go_on),
            ("again", "F2", |learn| learn.open(learn.index.get())),
            ("hint", "h", Self::hint),
        ];
        for (id, keys, act) in buttons {
            let (button, act) = (self.ui.get::<gtk::Button>(id), weakly(act));
            button.connect_clicked(move |_| act());
            bind_button(&button, keys);
        }
        let keys: [(_, Act); 4] = [
            (Action::Flag, |learn| {
                learn.play(&Input::Act(Move::Mark(learn.scene.board().cursor())))
            }),
            (Action::NextStep, |learn| learn.explainer.next_step()),
            (Action::ReadNeighbours, |learn| {
                let words =
                    speech::neighbours(learn.game.borrow().field(), learn.scene.board().cursor());
                learn.scene.board().announce(&words);
            }),
            (Action::NextFrontier, |learn| {
                let next = speech::next_frontier(
                    learn.game.borrow().field(),
                    learn.scene.board().cursor(),
                );
                next.inspect(|&at| learn.scene.board().move_cursor(at));
            }),
        ];
        for (action, act) in keys {
            action.keys().for_each(|keys| {
                bind_key(&self.ui.get::<gtk::Window>("window"), &keys, weakly(act))
            });
        }
    }

    fn lesson(&self) -> Lesson {
        LESSONS[self.index.get()]
    }

    fn open(&self, index: usize) {
        let index = index.min(LESSONS.len() - 1);
        self.index.set(index);
        self.shell.settings.set(&LESSON, &(index as u32 + 1));
        self.hinting.stop();
        self.explainer.clear();
        let (lesson, board) = (self.lesson(), self.scene.board());
        let setup = Setup {
            click_chords: true,
            ..lesson.setup()
        };
        self.game.replace(Minesweeper::new(&setup));
        board.reset(setup.board.size);
        let count = tr!(
            "Lesson {number} of {count}",
            number = index + 1,
            count = LESSONS.len()
        );
        for (id, text) in [
            ("count", &count),
            ("title", &lesson.title()),
            ("text", &lesson.text()),
        ] {
            self.ui.get::<gtk::Label>(id).set_text(text);
        }
        self.ui
            .get::<gtk::Widget>("previous")
            .set_sensitive(index > 0);
        let next: gtk::Button = self.ui.get("next");
        next.set_label(&if index + 1 == LESSONS.len() {
            tr!("Close")
        } else {
            tr!("Next Lesson")
        });
        next.remove_css_class("suggested-action");
        board.grab_focus();
        board.announce(&format!("{count}. {}. {}", lesson.title(), lesson.text()));
    }

    fn go_on(self: &Rc<Self>) {
        match self.index.get() + 1 {
            next if next < LESSONS.len() => self.open(next),
            _ => self.ui.get::<gtk::Window>("window").close(),
        }
    }

    fn paint(&self) {
        scene::paint(&*self.scene, &self.game, |game| game);
    }

    fn play(&self, input: &Input) {
        let (events, lost, done) = {
            let mut game = self.game.borrow_mut();
            let events = game.play(0, input);
            (
                events,
                game.outcome() == Some(Outcome::Lost),
                self.lesson().is_done(game.field()),
            )
        };
        self.paint();
        let Some(&event) = events.first() else { return };
        self.hinting.stop();
        self.explainer.clear();
        let verdict = match (lost, done) {
            (true, _) => Some(tr!("That was a mine. Press Try Again.")),
            (_, true) => Some(tr!("Well done!")),
            _ => None,
        };
        let next: gtk::Button = self.ui.get("next");
        if done && !lost && !next.has_css_class("suggested-action") {
            next.add_css_class("suggested-action");
            self.shell.sound(Sound::Match);
        }
        verdict
            .iter()
            .for_each(|verdict| self.explainer.say(verdict));
        verdict
            .or_else(|| speech::of_event(event))
            .inspect(|words| self.scene.board().announce(words));
    }

    fn hint(self: &Rc<Self>) {
        let game = self.game.borrow().clone();
        if game.outcome().is_some() {
            return;
        }
        let (clues, flags, weak) = (
            Clues::seen_on(game.field()),
            flags(game.field()),
            Rc::downgrade(self),
        );
        self.hinting.start(
            move |control| solver::hint(&clues, &flags, control),
            move |hint| {
                if let Some((learn, hint)) = weak.upgrade().zip(hint.ok().flatten()) {
                    learn
                        .scene
                        .board()
                        .announce(&learn.explainer.show(Explanation::of_hint(&hint)));
                }
            },
        );
    }
}
