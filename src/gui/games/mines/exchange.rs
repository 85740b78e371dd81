//! Boards that come from, and go to, files and the clipboard.

use std::rc::Rc;

use gtk::prelude::*;

use super::MinesPage;
use crate::base::game::Game;
use crate::base::grid::Pos;
use crate::games::mines::formats::{self, Loaded};
use crate::games::mines::rules::{Input, Move, Setup};
use crate::games::mines::solver::{self, Clues};
use crate::gui::kit::dialogs;
use crate::gui::kit::task::off_thread;
use crate::gui::session::scene::Scene;
use crate::i18n::tr;

impl MinesPage {
    pub(super) fn load(self: &Rc<Self>, loaded: Loaded) {
        match loaded {
            Loaded::Layout { layout, first } => {
                self.start(Setup::given(layout));
                if let Some(first) = first {
                    self.session.scene.board().reveal(first);
                    self.dealer.play(Input::Act(Move::Open(first)));
                }
            }
            Loaded::Position { clues, flags } => self.load_position(clues, flags),
            Loaded::Replay {
                recording, player, ..
            } => self.session.watch(recording, player.as_deref()),
        }
    }

    /// A position says nothing of its mines, so it is played on one of the layouts that fit it.
    fn load_position(self: &Rc<Self>, clues: Clues, flagged: Vec<Pos>) {
        let opened = clues
            .size()
            .positions()
            .filter(|&at| clues.number(at).is_some())
            .collect();
        let (page, seed) = (self.clone(), crate::base::chance::fresh_seed());
        self.loading.start(
            move |control| solver::fitting_layout(&clues, seed, control),
            move |layout| match layout {
                Ok(layout) => page.start(Setup {
                    opened,
                    flagged,
                    ..Setup::given(layout)
                }),
                Err(cause) => dialogs::error(
                    &page.session.shell.window,
                    &tr!("This cannot be opened"),
                    &cause.to_string(),
                ),
            },
        );
    }

    pub(super) fn copy_board(&self) {
        let id = self
            .session
            .read(|game, _| Some(formats::game_id(game.field().layout()?, game.first_cell())));
        if let Some(id) = id {
            let shell = &self.session.shell;
            shell.window.clipboard().set_text(&id);
            shell.toast(&tr!(
                "The board's game ID is copied. Anyone can paste it to play the same board."
            ));
        }
    }

    pub(super) fn export(&self) {
        let window = self.session.shell.window.clone();
        let chooser = gtk::FileChooserNative::new(
            Some(&tr!("Export")),
            Some(&window),
            gtk::FileChooserAction::Save,
            None,
            None,
        );
        let is_over = self.session.read(|game, _| game.outcome().is_some());
        chooser.set_current_name(if is_over {
            "game.rawvf"
        } else {
            "position.mine"
        });
        let loaded = Loaded::Replay {
            played: None,
            recording: self.session.recording(),
            player: None,
        };
        self.session.pause();
        glib::spawn_future_local(async move {
            let Some(path) = dialogs::choose(chooser).await else {
                return;
            };
            if let Err(cause) = off_thread(move || formats::save(&path, &loaded)).await {
                dialogs::error(
                    &window,
                    &tr!("The game was not exported"),
                    &cause.to_string(),
                );
            }
        });
    }
}
