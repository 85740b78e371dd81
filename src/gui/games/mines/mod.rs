//! Minesweeper in the window.

mod coach;
mod custom;
mod dealer;
mod ending;
mod exchange;
mod explainer;
mod learn;
mod look;
mod mouse_buttons;
mod playing;
mod review;

mod scene;

mod starting;
mod work;

use std::cell::Cell;
use std::rc::Rc;

use gtk::prelude::*;

use crate::base::chance::fresh_seed;
use crate::base::game::Game;
use crate::base::grid::Pos;
use crate::games::mines::preferences::BOARD;
use crate::games::mines::rules::{Event, Input, Minesweeper, Move, Setup};
use crate::games::mines::text::{rules, speech};
use crate::gui::kit::actions::Action;
use crate::gui::kit::builder::Ui;
use crate::gui::kit::task::Timer;
use crate::gui::session::scene::Scene;
use crate::gui::session::shell::Shell;
use crate::gui::session::{AnySession, News, Page, Session};
use crate::i18n::tr;
use crate::play::Launch;
use coach::Coach;
use dealer::Dealer;
use mouse_buttons::Hands;
use scene::MinesScene;
use starting::{LEVELS, STARTS};
use work::Work;

type MinesSession = Session<MinesScene>;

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
            _ => self.choose_level(action),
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
