//! Choosing a board, and starting a game on it.

use std::rc::Rc;

use gtk::prelude::*;

use super::{MinesPage, custom};
use crate::base::chance::fresh_seed;
use crate::base::game::{Game, Origin};
use crate::games::mines::preferences::{BOARD, CUSTOM_BOARD};
use crate::games::mines::rules::{BoardSpec, Grade, Level, Minesweeper, Setup, Start};
use crate::gui::kit::actions::actions;
use crate::i18n::{self, tr};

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
        AnyGrade "grade::any" ["<Shift>F5"];
        Easy "grade::easy" ["<Shift>F6"];
        Medium "grade::medium" ["<Shift>F7"];
        Hard "grade::hard" ["<Shift>F8"];
        Evil "grade::evil" ["<Shift>F9"];
        Strict "strict" ["<Alt>9"] Tick;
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
                game.dealt_layout()?.clone(),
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
        let starting = |start| BoardSpec { start, ..now }.graded(now.grade);
        let graded = |grade| starting(Start::NoGuess).graded(Some(grade));
        let at = |level: Level| now.resized(level.board(now.start));
        self.deal(match action {
            LevelAction::Beginner => at(Level::Beginner),
            LevelAction::Classic => at(Level::Classic),
            LevelAction::Intermediate => at(Level::Intermediate),
            LevelAction::Expert => at(Level::Expert),
            LevelAction::Custom => return self.ask_for_custom_board(now),
            LevelAction::NoGuess => starting(Start::NoGuess),
            LevelAction::Opening => starting(Start::Opening),
            LevelAction::Safe => starting(Start::Safe),
            LevelAction::AnyGrade => now.graded(None),
            LevelAction::Easy => graded(Grade::Easy),
            LevelAction::Medium => graded(Grade::Medium),
            LevelAction::Hard => graded(Grade::Hard),
            LevelAction::Evil => graded(Grade::Evil),
            LevelAction::Strict => BoardSpec {
                strict: !now.strict,
                ..now
            },
        });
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
                page.deal(now.resized(board));
            }
        );
        custom::present(&shell.window, shown, chosen);
    }

    pub(super) fn show_board_name(&self) {
        let setup = self.session.setup();
        let board = self.session.read(|game, _| game.board());
        let kind = match setup.origin {
            Origin::Daily(_) => tr!("Daily Game"),
            _ if setup.layout.is_some() && board.strict => {
                i18n::list([tr!("A given board"), tr!("Strict")])
            }
            _ if setup.layout.is_some() => tr!("A given board"),
            _ => board.rule_name(),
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
        self.levels.select(match next.grade {
            None => LevelAction::AnyGrade,
            Some(Grade::Easy) => LevelAction::Easy,
            Some(Grade::Medium) => LevelAction::Medium,
            Some(Grade::Hard) => LevelAction::Hard,
            Some(Grade::Evil) => LevelAction::Evil,
        });
        self.levels.set_ticked(LevelAction::Strict, next.strict);
    }
}
