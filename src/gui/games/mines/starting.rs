//! Choosing a board, and starting a game on it.

use std::rc::Rc;

use gtk::prelude::*;

use super::MinesPage;
use crate::base::chance::fresh_seed;
use crate::base::game::{Game, Kind, Origin};
use crate::games::mines::preferences::{BOARD, CLICK_CHORDS, QUESTION_MARKS};
use crate::games::mines::rules::{BoardSpec, Level, Minesweeper, Setup, Start};
use crate::gui::kit::actions::Action;
use crate::gui::session::daily;
use crate::i18n::tr;

pub const LEVELS: [(Action, Level); 4] = [
    (Action::Beginner, Level::Beginner),
    (Action::Classic, Level::Classic),
    (Action::Intermediate, Level::Intermediate),
    (Action::Expert, Level::Expert),
];
pub const STARTS: [(Action, Start); 3] = [
    (Action::NoGuess, Start::NoGuess),
    (Action::OpeningStart, Start::Opening),
    (Action::SafeStart, Start::Safe),
];

impl MinesPage {
    pub(super) fn start(&self, setup: Setup) {
        let settings = &self.session.shell.settings;
        self.dealer.give_up();
        self.session.start(Setup {
            question_marks: settings.get(&QUESTION_MARKS),
            click_chords: settings.get(&CLICK_CHORDS),
            ..setup
        });
    }

    pub(super) fn deal(&self, board: BoardSpec) {
        self.session.shell.settings.set(&BOARD, &board);
        self.start(Setup::dealt(board, fresh_seed()));
    }

    pub(super) fn deal_daily(self: &Rc<Self>) {
        if self.session.resume_daily() {
            return;
        }
        let page = self.clone();
        self.ending.run(async move {
            let (seed, origin) = daily::deal(&page.session.shell, Kind::Mines).await;
            page.start(Setup::daily(seed, origin));
        });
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
            let setup = Minesweeper::as_given(&self.session.setup());
            self.start(Setup {
                layout: Some(layout),
                board,
                marked_start,
                ..setup
            });
        }
    }

    /// Deals the level or start rule that an action stands for, if it stands for one.
    pub(super) fn choose_level(&self, action: Action) {
        let next = self.session.shell.settings.get(&BOARD);
        let level = LEVELS
            .iter()
            .find(|level| level.0 == action)
            .map(|level| level.1.board(next.start));
        let start = STARTS
            .iter()
            .find(|start| start.0 == action)
            .map(|&(_, start)| BoardSpec { start, ..next });
        level.or(start).inspect(|&board| self.deal(board));
    }

    pub(super) fn show_board_name(&self) {
        let (setup, next) = (
            self.session.setup(),
            self.session.shell.settings.get(&BOARD),
        );
        let board = self.session.read(|game, _| game.board());
        let kind = match setup.origin {
            Origin::Daily(_) => tr!("Daily Game"),
            _ if setup.layout.is_some() => tr!("A given board"),
            _ => board.start.name(),
        };
        self.ui
            .get::<gtk::Label>("level-name")
            .set_text(&board.name());
        self.ui.get::<gtk::Label>("level-start").set_text(&kind);
        let spoken = tr!(
            "Level: {level}, {start}",
            level = board.name(),
            start = kind
        );
        self.ui
            .get::<gtk::Widget>("level")
            .update_property(&[gtk::accessible::Property::Label(&spoken)]);
        let actions = &self.session.actions;
        LEVELS
            .iter()
            .for_each(|&(action, level)| actions.set_on(action, next.level() == Some(level)));
        STARTS
            .iter()
            .for_each(|&(action, start)| actions.set_on(action, next.start == start));
        actions.set_on(Action::Custom, next.level().is_none());
    }
}
