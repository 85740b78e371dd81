//! Choosing a board, and starting a game on it.

use std::rc::Rc;

use gtk::prelude::*;

use super::{MinesPage, custom};
use crate::base::chance::fresh_seed;
use crate::base::game::{Game, Origin};
use crate::games::mines::preferences::{BOARD, CUSTOM_BOARD};
use crate::games::mines::rules::{BoardSpec, Level, Minesweeper, Setup, Start};
use crate::gui::kit::actions::actions;
use crate::i18n::tr;

actions! {
    pub enum LevelAction {
        Beginner "level::beginner" ["<Alt>1"];
        Classic "level::classic" ["<Alt>2"];
        Intermediate "level::intermediate" ["<Alt>3"];
        Expert "level::expert" ["<Alt>4"];
        Custom "level::custom" ["<Alt>5"];
        NoGuess "start::no-guess" ["<Alt>6"];
        Opening "start::opening" ["<Alt>7"];
        Safe "start::safe" ["<Alt>8"];
    }
}

impl MinesPage {
    pub(super) fn deal(&self, board: BoardSpec) {
        self.session.shell.settings.set(&BOARD, &board);
        self.field.start(Setup::dealt(board, fresh_seed()));
    }

    pub(super) fn try_again(&self) {
        let known = self.session.read(|game, _| {
            Some((
                game.field().layout()?.clone(),
                game.board(),
                game.first_cell(),
            ))
        });
        if let Some((layout, board, marked_start)) = known {
            self.field.start(Setup {
                layout: Some(layout),
                board,
                marked_start,
                ..Minesweeper::as_given(&self.session.setup())
            });
        }
    }

    pub(super) fn choose_level(self: &Rc<Self>, action: LevelAction) {
        let now = self.session.shell.settings.get(&BOARD);
        let starting = |start| BoardSpec { start, ..now };
        self.deal(match action {
            LevelAction::Beginner => Level::Beginner.board(now.start),
            LevelAction::Classic => Level::Classic.board(now.start),
            LevelAction::Intermediate => Level::Intermediate.board(now.start),
            LevelAction::Expert => Level::Expert.board(now.start),
            LevelAction::Custom => return self.ask_for_custom_board(now),
            LevelAction::NoGuess => starting(Start::NoGuess),
            LevelAction::Opening => starting(Start::Opening),
            LevelAction::Safe => starting(Start::Safe),
        });
    }

    fn ask_for_custom_board(self: &Rc<Self>, now: BoardSpec) {
        let shell = &self.session.shell;
        let last = (shell.settings.get(&CUSTOM_BOARD)).filter(|_| now.level().is_some());
        let shown = BoardSpec {
            start: now.start,
            ..last.unwrap_or(now)
        };
        let chosen = glib::clone!(
            #[weak(rename_to = page)]
            self,
            move |board| {
                page.session.shell.settings.set(&CUSTOM_BOARD, &Some(board));
                page.deal(board);
            }
        );
        custom::present(&shell.window, shown, chosen);
    }

    pub(super) fn show_board_name(&self) {
        let (setup, board) = (
            self.session.setup(),
            self.session.read(|game, _| game.board()),
        );
        let kind = match setup.origin {
            Origin::Daily(_) => tr!("Daily Game"),
            _ if setup.layout.is_some() => tr!("A given board"),
            _ => board.start.name(),
        };
        self.ui.level_name.set_text(&board.name());
        self.ui.level_start.set_text(&kind);
        let spoken = tr!(
            "Level: {level}, {start}",
            level = board.name(),
            start = kind
        );
        (self.ui.level).update_property(&[gtk::accessible::Property::Label(&spoken)]);

        let next = self.session.shell.settings.get(&BOARD);
        self.levels.select(match next.level() {
            Some(Level::Beginner) => LevelAction::Beginner,
            Some(Level::Classic) => LevelAction::Classic,
            Some(Level::Intermediate) => LevelAction::Intermediate,
            Some(Level::Expert) => LevelAction::Expert,
            None => LevelAction::Custom,
        });
        self.levels.select(match next.start {
            Start::NoGuess => LevelAction::NoGuess,
            Start::Opening => LevelAction::Opening,
            Start::Safe => LevelAction::Safe,
        });
    }
}
