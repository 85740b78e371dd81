//! Minesweeper in the window.

mod coach;
mod custom;
mod dealer;
mod ending;
mod exchange;
mod explainer;
mod hands;
mod learn;
mod look;
mod review;
mod rules;
mod scene;
mod speech;
mod work;

use std::cell::Cell;
use std::rc::Rc;
use std::time::Duration;

use gtk::prelude::*;

use super::actions::Action;
use super::board::Gesture;
use super::daily;
use super::preferences::{CLICK_CHORDS, LONG_PRESS, QUESTION_MARKS};
use super::scene::Scene;
use super::session::{AnySession, News, Page, Session};
use super::shell::Shell;
use super::timer::Timer;
use super::ui::Ui;
use crate::chance::fresh_seed;
use crate::cli::Launch;
use crate::game::{Game, Kind, Origin};
use crate::grid::Pos;
use crate::mines::{BoardSpec, Event, Input, Level, Minesweeper, MouseEvent, Move, Setup, Start};
use crate::settings::Key;
use crate::text::tr;
use coach::Coach;
use dealer::Dealer;
use hands::Hands;
use scene::MinesScene;
use work::Work;

type MinesSession = Session<MinesScene>;

/// The board that New Game deals.
const BOARD: Key<BoardSpec> = Key::new("mines-board", Level::Beginner.board(Start::NoGuess));
const LONG_PRESS_TIME: Duration = Duration::from_millis(600);

const LEVELS: [(Action, Level); 4] = [
    (Action::Beginner, Level::Beginner),
    (Action::Classic, Level::Classic),
    (Action::Intermediate, Level::Intermediate),
    (Action::Expert, Level::Expert),
];
const STARTS: [(Action, Start); 3] = [
    (Action::NoGuess, Start::NoGuess),
    (Action::OpeningStart, Start::Opening),
    (Action::SafeStart, Start::Safe),
];

pub struct MinesPage {
    session: Rc<MinesSession>,
    ui: Ui,
    dealer: Rc<Dealer>,
    coach: Rc<Coach>,
    hands: Hands,
    long_press: Timer,
    /// The cell that a long press would flag.
    pressed: Cell<Option<Pos>>,
    /// A game that is about to start.
    loading: Work,
    /// What is to be said about the game that has just ended.
    ending: Timer,
}

impl MinesPage {
    pub fn new(shell: &Rc<Shell>) -> Rc<Self> {
        use Action::*;
        let ui = Ui::load("mines-left");
        let own = [
            NewGame,
            Again,
            Daily,
            Learn,
            CopyBoard,
            Export,
            Custom,
            Undo,
            Redo,
            Flag,
            FlagMode,
            Hint,
            NextStep,
            Odds,
            ReadNeighbours,
            NextFrontier,
        ];
        let actions = [
            &own[..],
            &LEVELS.map(|level| level.0),
            &STARTS.map(|start| start.0),
        ]
        .concat();
        let session = Session::new(shell, ui.get("counters"), &actions, || {
            Setup::dealt(shell.settings.get(&BOARD), fresh_seed())
        });
        ui.get::<gtk::MenuButton>("level")
            .set_menu_model(Some(&shell.menus.get::<gtk::gio::MenuModel>("levels")));
        // A menu button centres what it holds.
        ui.get::<gtk::Widget>("level-face")
            .parent()
            .inspect(|it| it.set_halign(gtk::Align::Fill));
        let dealer = Dealer::new(&session);
        let page = Rc::new(Self {
            coach: Coach::new(&session, &dealer, &ui.get("left")),
            dealer,
            session,
            ui,
            hands: Hands::default(),
            long_press: Timer::default(),
            pressed: Cell::default(),
            loading: Work::default(),
            ending: Timer::default(),
        });
        page.session.news.add(&page, Self::hear);
        page.session
            .actions
            .activated
            .add(&page, |page, &action| page.act(action));
        page.session
            .scene
            .board()
            .gestures
            .add(&page, |page, &gesture| page.gesture(gesture));
        page.show_board_name();
        page.refresh();
        page
    }

    fn start(&self, setup: Setup) {
        let settings = &self.session.shell.settings;
        self.dealer.give_up();
        self.session.start(Setup {
            question_marks: settings.get(&QUESTION_MARKS),
            click_chords: settings.get(&CLICK_CHORDS),
            ..setup
        });
    }

    fn deal(&self, board: BoardSpec) {
        self.session.shell.settings.set(&BOARD, &board);
        self.start(Setup::dealt(board, fresh_seed()));
    }

    fn deal_daily(self: &Rc<Self>) {
        if self.session.is_under_way()
            && self.session.setup().origin == Origin::Daily(daily::today())
        {
            return self.session.resume();
        }
        let page = self.clone();
        self.ending.run(async move {
            let (seed, origin) = daily::deal(&page.session.shell, Kind::Mines).await;
            page.start(Setup::daily(seed, origin));
        });
    }

    fn try_again(&self) {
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

    /// Plays an input of the player's. A preference that has changed meanwhile is recorded first.
    fn play(&self, input: Input) {
        let settings = &self.session.shell.settings;
        let (marks, chords) = (settings.get(&QUESTION_MARKS), settings.get(&CLICK_CHORDS));
        let changes = self.session.read(|game, _| {
            [
                (marks != game.question_marks()).then_some(Input::QuestionMarks(marks)),
                (chords != game.click_chords()).then_some(Input::ClickChords(chords)),
            ]
        });
        changes
            .into_iter()
            .flatten()
            .chain([input])
            .for_each(|input| self.dealer.play(input));
    }

    fn gesture(self: &Rc<Self>, gesture: Gesture) {
        let (input, idle) = self.session.read(|game, _| {
            (
                self.hands.input(gesture, game.field()),
                game.mouse().is_idle(),
            )
        });
        match input {
            Input::Mouse(MouseEvent::Move, _) if self.dealer.is_busy() => {}
            Input::Mouse(MouseEvent::Move, _) if idle => self.session.track(input),
            input => self.play(input),
        }
        self.watch_long_press(matches!(gesture, Gesture::Press(_)));
    }

    fn watch_long_press(self: &Rc<Self>, is_press: bool) {
        let aimed = self.aimed_cell();
        if is_press && self.session.shell.settings.get(&LONG_PRESS) {
            self.pressed.set(aimed);
            let page = self.clone();
            self.long_press.start(LONG_PRESS_TIME, move || {
                if let Some(at) = page
                    .pressed
                    .take()
                    .filter(|&at| page.aimed_cell() == Some(at))
                {
                    page.play(Input::Cancel);
                    page.play(Input::Act(Move::Mark(at)));
                }
            });
        }
        if aimed.is_none() || self.pressed.get() != aimed {
            self.pressed.set(None);
            self.long_press.stop();
        }
    }

    /// The covered cell on which left alone is held.
    fn aimed_cell(&self) -> Option<Pos> {
        let aimed = self.session.read(|game, _| {
            game.mouse()
                .aimed_at(game.size())
                .filter(|&at| game.field().number(at).is_none())
        });
        aimed.filter(|_| !self.dealer.is_busy())
    }

    fn act(self: &Rc<Self>, action: Action) {
        let (shell, board) = (&self.session.shell, self.session.scene.board());
        let (next, cursor) = (shell.settings.get(&BOARD), board.cursor());
        match action {
            Action::NewGame => self.deal(next),
            Action::Again => self.try_again(),
            Action::Daily => self.deal_daily(),
            Action::CopyBoard => self.copy_board(),
            Action::Export => self.export(),
            Action::Custom => {
                let page = self.clone();
                custom::present(&shell.window, next, move |board| page.deal(board));
            }
            Action::Learn => {
                self.session.pause();
                learn::present(shell);
            }
            Action::Hint => self.coach.hint(),
            Action::NextStep => self.coach.explainer.next_step(),
            Action::Odds => self.coach.toggle_odds(),
            Action::Undo => self.play(Input::Undo),
            Action::Redo => self.play(Input::Redo),
            Action::Resume => self.coach.update_odds(),
            Action::Flag => {
                board.move_cursor(cursor);
                self.play(Input::Act(Move::Mark(cursor)));
            }
            Action::FlagMode => {
                self.hands.flag_mode.set(!self.hands.flag_mode.get());
                self.refresh();
            }
            Action::ReadNeighbours => board.announce(
                &self
                    .session
                    .read(|game, _| speech::neighbours(game.field(), cursor)),
            ),
            Action::NextFrontier => match self
                .session
                .read(|game, _| speech::next_frontier(game.field(), cursor).or(game.start_mark()))
            {
                Some(at) => board.move_cursor(at),
                None => board.announce(&tr!("No covered cell touches a number.")),
            },
            _ => {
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
        }
    }

    fn hear(self: &Rc<Self>, news: &News<Minesweeper>) {
        match news {
            News::Replaced => {
                self.dealer.give_up();
                self.loading.stop();
                self.ending.stop();
                self.coach.forget();
                self.coach.show_odds(false);
                self.show_board_name();
                self.shown();
            }
            News::Played(_) if self.session.is_paused() => {
                self.dealer.give_up();
                self.hands.let_go();
                self.coach.forget();
            }
            News::Played(events) => events.iter().for_each(|&event| self.tell(event)),
            News::Ended(summary, standing) => self
                .ending
                .run(self.clone().end(summary.clone(), *standing)),
        }
        self.refresh();
    }

    fn tell(&self, event: Event) {
        let (shell, board) = (&self.session.shell, self.session.scene.board());
        let words = speech::of_event(event);
        self.coach.forget();
        if !matches!(event, Event::Marked(_)) {
            self.coach.update_odds();
        }
        match event {
            Event::Undone(at) | Event::Redone(at) => {
                self.ending.stop();
                shell.dismiss_ending();
                board.reveal(at);
            }
            Event::MustStartAt(at) => {
                board.move_cursor(at);
                words.iter().for_each(|words| shell.toast(words));
            }
            Event::Opened { .. } | Event::Marked(_) => {}
        }
        words.inspect(|words| board.announce(words));
    }

    fn show_board_name(&self) {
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

    fn refresh(&self) {
        let (is_over, is_laid, can_undo, can_redo) = self.session.read(|game, _| {
            (
                game.outcome().is_some(),
                game.field().layout().is_some(),
                game.can_undo(),
                game.can_redo(),
            )
        });
        let (actions, visible) = (&self.session.actions, !self.session.is_paused());
        for (group, enabled) in [
            (&[Action::Undo][..], visible && can_undo),
            (&[Action::Redo], visible && can_redo),
            (&[Action::Again, Action::CopyBoard, Action::Export], is_laid),
            (
                &[Action::Flag, Action::Hint, Action::Odds],
                visible && !is_over,
            ),
            (&[Action::NextStep], self.coach.explainer.has_steps()),
            (&[Action::ReadNeighbours, Action::NextFrontier], visible),
        ] {
            group
                .iter()
                .for_each(|&action| actions.set_enabled(action, enabled));
        }
        actions.set_on(Action::FlagMode, self.hands.flag_mode.get());
        if !is_over {
            self.show_result(false);
        }
    }
}

impl Page for MinesPage {
    fn launch(self: Rc<Self>, launch: Launch) {
        match launch {
            Launch::Mines { board, seed: None } => self.deal(board),
            Launch::Mines {
                board,
                seed: Some(seed),
            } => {
                self.session.shell.settings.set(&BOARD, &board);
                self.start(Minesweeper::as_given(&Setup::dealt(board, seed)));
            }
            Launch::Loaded(loaded) => self.load(*loaded),
            _ => {}
        }
    }

    fn left(&self) -> gtk::Widget {
        self.ui.get("left")
    }

    fn centre(&self) -> gtk::Widget {
        self.session.scene.board().widget().clone()
    }

    fn session(&self) -> Rc<dyn AnySession> {
        self.session.clone()
    }

    fn shown(&self) {
        let board = self.session.scene.board();
        self.session
            .read(|game, _| game.start_mark())
            .inspect(|&at| board.reveal(at));
        board.grab_focus();
    }

    fn rules(&self) -> Vec<(String, String)> {
        rules::sections()
    }
}
