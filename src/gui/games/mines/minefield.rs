//! Minesweeper as it is played anywhere: in a game, a lesson or a puzzle.

use std::cell::Cell;
use std::rc::Rc;
use std::time::Duration;

use super::coach::Coach;
use super::gatekeeper::Gatekeeper;
use super::mouse_buttons::MouseButtons;
use super::scene::{MinesScene, MinesSession};
use crate::base::game::{Button, Game};
use crate::base::grid::Pos;
use crate::games::mines::preferences::{
    CLICK_CHORDS, FLAG_MODE, KEYS_AT_POINTER, LONG_PRESS, LONG_PRESS_TIME, NUMBERS, QUESTION_MARKS,
};
use crate::games::mines::rules::{Event, Input, MouseEvent, Move, Setup};
use crate::games::mines::text::speech;
use crate::gui::board::{Gesture, GestureHandler};
use crate::gui::kit::actions::{Actions, Binding, actions};
use crate::gui::kit::task::Task;
use crate::gui::session::Update;
use crate::gui::session::scene::Scene;
use crate::i18n::tr;

actions! {
    pub enum FieldAction {
        Redo "redo" ["<Primary><Shift>z", "<Primary>y"] Repeats;
        Flag "flag" ["f"];
        FlagMode "flag-mode" ["s"] Tick;
        ReadNeighbours "read-neighbours" ["n"];
        NextFrontier "next-frontier" ["j"] Repeats;
    }
}

pub struct Minefield {
    pub session: Rc<MinesSession>,
    pub coach: Rc<Coach>,
    actions: Actions<FieldAction>,
    pub gate: Rc<Gatekeeper>,
    buttons: MouseButtons,
    long_press: Task,
    /// The cell that a long press would flag.
    pressed: Cell<Option<Pos>>,
}

impl Minefield {
    /// The coach's panel goes at the end of `notes`, and the coach labels the `hint` button.
    pub fn new(session: Rc<MinesSession>, notes: &gtk::Box, hint: &gtk::Button) -> Rc<Self> {
        let gate = Gatekeeper::new(&session);
        let field = Rc::new(Self {
            coach: Coach::new(&session, &gate, notes, hint),
            session,
            actions: Actions::default(),
            gate,
            buttons: MouseButtons::default(),
            long_press: Task::default(),
            pressed: Cell::default(),
        });
        field
            .session
            .updates
            .add(&field, |field, update| field.on_update(update));
        let board = field.session.scene.board();
        board.set_gesture_handler(&field);
        field
            .actions
            .connect(&field, |field, action| field.act(action));
        field
            .session
            .shell
            .preferences_changed
            .add(&field, |field, ()| field.refresh());
        field.refresh();
        field
    }

    pub fn bindings(&self) -> Vec<Binding> {
        let redo = self.actions.only(&[FieldAction::Redo]);
        [self.session.bindings(), redo, self.move_bindings()].concat()
    }

    /// The actions that make sense where moves cannot be taken back and there is no clock.
    pub fn move_bindings(&self) -> Vec<Binding> {
        use FieldAction::*;
        let own = self
            .actions
            .only(&[Flag, FlagMode, ReadNeighbours, NextFrontier]);
        [own, self.coach.bindings()].concat()
    }

    /// Starts a game by the player's preferences.
    pub fn start(&self, setup: Setup) {
        self.session.start(self.prepare(setup));
    }

    /// Ends the work on the game before, and gives a setup the player's preferences.
    pub fn prepare(&self, setup: Setup) -> Setup {
        let settings = &self.session.shell.settings;
        self.gate.give_up();
        Setup {
            question_marks: settings.get(&QUESTION_MARKS),
            click_chords: settings.get(&CLICK_CHORDS),
            shortcut: self.gate.shortcut(),
            ..setup
        }
    }

    fn is_flag_mode(&self) -> bool {
        self.session.shell.settings.get(&FLAG_MODE)
    }

    fn act(&self, action: FieldAction) {
        let session = &self.session;
        let board = self.session.scene.board();
        let cursor = board.cursor();
        match action {
            FieldAction::Redo => self.gate.submit(Input::Redo),
            FieldAction::Flag => {
                let at = board.aim_key();
                if session.is_no_tremor(Button::Right, at) {
                    self.gate.submit(Input::Act(Move::Mark(at)));
                }
            }
            FieldAction::FlagMode => {
                session
                    .shell
                    .settings
                    .set(&FLAG_MODE, &!self.is_flag_mode());
                session.shell.preferences_changed.emit(&());
            }
            FieldAction::ReadNeighbours => {
                board.announce(&session.read(|game, _| speech::neighbours(game.field(), cursor)));
            }
            FieldAction::NextFrontier => {
                match session.read(|game, _| {
                    speech::next_frontier(game.field(), cursor).or(game.start_mark())
                }) {
                    Some(at) => board.move_cursor(at),
                    None => board.announce(&tr!("No covered cell touches a number.")),
                }
            }
        }
    }

    fn on_update(&self, update: &Update<MinesScene>) {
        match update {
            Update::Replaced(_) => self.let_go(),
            Update::Played(_) if self.session.is_paused() => self.let_go(),
            Update::Played(events) => {
                for &event in events {
                    self.announce_event(event);
                }
            }
            Update::Ended(_) | Update::DailyWanted(..) | Update::Watching(_) => {}
        }
        self.refresh();
    }

    fn let_go(&self) {
        self.gate.give_up();
        self.buttons.let_go();
        self.end_long_press();
    }

    fn announce_event(&self, event: Event) {
        let board = self.session.scene.board();
        let words = speech::of_event(event);
        match event {
            Event::Undone(at) | Event::Redone(at) => board.reveal(at),
            Event::MustStartAt(at) => {
                board.move_cursor(at);
                self.session
                    .shell
                    .toast(words.as_deref().unwrap_or_default());
            }
            // A click on a number has put flags around it, so the focused cell's name says nothing.
            Event::Marked(at) if at != board.cursor() => {
                if let Some(words) = self.session.read(|game, _| speech::flags_put(game)) {
                    board.announce(&words);
                }
            }
            Event::Opened { .. } | Event::Marked(_) => {}
        }
        if let Some(words) = words {
            board.announce(&words);
        }
    }

    fn refresh(&self) {
        use FieldAction::*;
        let actions = &self.actions;
        let visible = !self.session.is_paused();
        actions.set_enabled(
            Redo,
            visible && self.session.read(|game, _| game.can_redo()),
        );
        actions.set_enabled(Flag, visible && !self.session.is_over());
        actions.set_enabled(ReadNeighbours, visible);
        actions.set_enabled(NextFrontier, visible);
        let at_pointer = self.session.shell.settings.get(&KEYS_AT_POINTER);
        self.session.scene.board().keys_at_pointer.set(at_pointer);
        actions.set_ticked(FlagMode, self.is_flag_mode());
        // Lessons and puzzles speak of the numbers as they are.
        if self.session.is_kept {
            let style = self.session.shell.settings.get(&NUMBERS);
            self.session.scene.set_number_style(style);
        }
    }

    fn watch_long_press(self: &Rc<Self>, is_press: bool) {
        let settings = &self.session.shell.settings;
        let aimed = self.aimed_cell();
        if let Some(at) = aimed.filter(|_| is_press && settings.get(&LONG_PRESS)) {
            let time = Duration::from_millis(settings.get(&LONG_PRESS_TIME).into());
            self.pressed.set(Some(at));
            self.session.scene.board().start_countdown(at, time);
            self.long_press.after(self, time, move |field| {
                field.end_long_press();
                if field.aimed_cell() == Some(at) {
                    field.gate.submit(Input::Cancel);
                    field.gate.submit(Input::Act(Move::Mark(at)));
                }
            });
        } else if self.pressed.get() != aimed {
            self.end_long_press();
        }
    }

    fn end_long_press(&self) {
        self.pressed.set(None);
        self.long_press.cancel();
        self.session.scene.board().stop_countdown();
    }

    /// The covered cell on which left alone is held.
    fn aimed_cell(&self) -> Option<Pos> {
        let aimed = self.session.read(|game, _| {
            game.mouse()
                .aimed_at(game.size())
                .filter(|&at| game.field().number(at).is_none())
        });
        aimed.filter(|_| !self.gate.is_busy())
    }
}

impl GestureHandler for Minefield {
    /// Every click, tap, Space and Enter on the board comes here.
    fn handle_gesture(self: Rc<Self>, gesture: Gesture) {
        if !self.session.admits(gesture) {
            return;
        }
        let (input, idle) = self.session.read(|game, _| {
            let input = self
                .buttons
                .input(gesture, game.field(), self.is_flag_mode());
            (input, game.mouse().is_idle())
        });
        match input {
            Input::Mouse(MouseEvent::Move, _) if self.gate.is_busy() => {}
            Input::Mouse(MouseEvent::Move, _) if idle => self.session.track(input),
            input => self.gate.submit(input),
        }
        self.watch_long_press(matches!(gesture, Gesture::Press(_)));
    }
}
