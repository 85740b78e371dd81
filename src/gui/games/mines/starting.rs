//! Choosing a board, and starting a game on it.

use std::rc::Rc;

use gtk::prelude::*;

use super::levels::LevelAction;
use super::{MinesPage, custom};
use crate::base::chance::fresh_seed;
use crate::games::mines::preferences::{BOARD, CUSTOM_BOARD};
use crate::games::mines::rules::{BoardSpec, Setup};
use crate::i18n::{self, tr};
use crate::play::Launch;

impl MinesPage {
    pub(super) fn deal(&self, board: BoardSpec) {
        self.session.shell.settings.set(&BOARD, &board);
        self.field.start(Setup::dealt(board, fresh_seed()));
    }

    pub(super) fn try_again(&self) {
        let known = self.session.read(|game, _| {
            Some((
                game.dealt_layout()?.clone(),
                game.board(),
                game.first_cell(),
            ))
        });
        if let Some((layout, board, marked_start)) = known {
            let setup = self.session.setup();
            self.session.start_copy(self.field.prepare(Setup {
                layout: Some(layout),
                board,
                marked_start,
                origin: setup.origin.repeated(),
                ..setup
            }));
        }
    }

    pub(super) fn choose_level(self: &Rc<Self>, action: LevelAction) {
        let shell = &self.session.shell;
        let now = shell.settings.get(&BOARD);
        self.ui.level.popdown();
        match action.applied_to(now) {
            Some(board) => shell.launch(Launch::Mines { board, seed: None }),
            None => self.ask_for_custom_board(now),
        }
    }

    fn ask_for_custom_board(self: &Rc<Self>, now: BoardSpec) {
        let shell = &self.session.shell;
        let last = shell
            .settings
            .get(&CUSTOM_BOARD)
            .filter(|_| now.level().is_some());
        let shown = now.resized(last.unwrap_or(now));
        let chosen = glib::clone!(
            #[weak(rename_to = page)]
            self,
            move |board| {
                page.session.shell.settings.set(&CUSTOM_BOARD, &Some(board));
                let board = now.resized(board);
                page.session
                    .shell
                    .launch(Launch::Mines { board, seed: None });
            }
        );
        custom::present(&shell.window, shown, chosen);
    }

    pub(super) fn show_board_name(&self) {
        let setup = self.session.setup();
        let board = self.session.read(|game, _| game.board());
        let kind = match setup.layout {
            Some(_) if board.strict => i18n::list([tr!("A given board"), tr!("Strict")]),
            Some(_) => tr!("A given board"),
            None => board.rule_name(),
        };
        self.ui.level_name.set_text(&board.name());
        self.ui.level_start.set_text(&kind);
        let spoken = tr!(
            "Level: {level}, {start}",
            level = board.name(),
            start = kind
        );
        self.ui
            .level
            .update_property(&[gtk::accessible::Property::Label(&spoken)]);

        let next = self.session.shell.settings.get(&BOARD);
        self.levels.select(LevelAction::of_size(next.level()));
        self.levels.select(LevelAction::of_start(next.start));
        self.levels.select(LevelAction::of_grade(next.grade));
        self.levels.set_ticked(LevelAction::Strict, next.strict);
    }
}
