//! Boards that come from, and go to, files and the clipboard.

use std::path::PathBuf;
use std::rc::Rc;

use gtk::prelude::*;

use super::MinesPage;
use super::solve::solve;
use crate::base::grid::Pos;
use crate::games::mines::formats::{self, Loaded};
use crate::games::mines::rules::{Input, Move, Setup};
use crate::games::mines::solver::{self, Clues};
use crate::gui::kit::dialogs;
use crate::gui::kit::task::attempt;
use crate::gui::session::scene::Scene;
use crate::i18n::tr;

impl MinesPage {
    pub(super) fn load(self: &Rc<Self>, loaded: Loaded, strict: bool) {
        match loaded {
            Loaded::Layout { layout, first } => {
                let mut setup = Setup::given(layout);
                setup.board.strict = strict;
                match first {
                    Some(first) => {
                        let open = Input::Act(Move::Open(first));
                        self.session.start_with(self.field.prepare(setup), open);
                        self.session.scene.board().reveal(first);
                    }
                    None => self.field.start(setup),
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
        let seed = crate::base::chance::fresh_seed();
        let layout = solve(move |control| solver::fitting_layout(&clues, seed, control));
        self.loading.run(self, layout, |page, layout| match layout {
            Ok(layout) => page.field.start(Setup {
                opened,
                flagged,
                ..Setup::given(layout)
            }),
            Err(cause) => dialogs::error(
                &page.session.shell.window,
                &tr!("This cannot be opened"),
                &cause,
            ),
        });
    }

    pub(super) fn copy_board(&self) {
        let id = self
            .session
            .disclose(|game| Some(formats::game_id(game.dealt_layout()?, game.first_cell())));
        if let Some(id) = id {
            let shell = &self.session.shell;
            shell.window.clipboard().set_text(&id);
            shell.toast(&tr!(
                "The board's game ID is copied. Anyone can paste it to play the same board."
            ));
        }
    }

    pub(super) fn copy_link(&self) {
        let link = self
            .session
            .disclose(|game| game.field().layout().map(|it| formats::board_link(it)));
        if let Some(link) = link {
            let shell = &self.session.shell;
            shell.window.clipboard().set_text(&link);
            shell.toast(&tr!("A link to this board in Llama Sweeper is copied."));
        }
    }

    pub(super) fn export(self: &Rc<Self>) {
        let shell = &self.session.shell;
        let chooser = gtk::FileChooserNative::new(
            Some(&tr!("Export")),
            Some(&shell.window),
            gtk::FileChooserAction::Save,
            None,
            None,
        );
        chooser.set_current_name(if self.session.is_over() {
            "game.rawvf"
        } else {
            "position.mine"
        });
        self.session.pause();
        let path = dialogs::choose(chooser, shell.settings.clone());
        self.loading.run(self, path, |page, path| {
            if let Some(path) = path {
                page.export_to(path);
            }
        });
    }

    fn export_to(&self, path: PathBuf) {
        if formats::holds_mines(&path) {
            self.session.disclose(|_| ());
        }
        let loaded = Loaded::Replay {
            played: None,
            recording: self.session.recording(),
            player: None,
        };
        let saved = attempt((), move |()| formats::save(&path, &loaded));
        let window = &self.session.shell.window;
        self.exporting.run(window, saved, |window, saved| {
            if let Err(cause) = saved {
                dialogs::error(window, &tr!("The game was not exported"), &cause);
            }
        });
    }
}
