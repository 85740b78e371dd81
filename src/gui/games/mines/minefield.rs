//! Minesweeper as it is played anywhere: in a game, a lesson or a puzzle.

use std::cell::Cell;
use std::rc::Rc;
use std::time::Duration;

use super::coach::Coach;
use super::layer::MineLayer;
use super::mouse_buttons::MouseButtons;
use super::scene::{MinesScene, MinesSession};
use crate::base::game::{Button, Game};
use crate::base::grid::Pos;
use crate::games::mines::preferences::{
    CLICK_CHORDS, FLAG_MODE, KEYS_AT_POINTER, LONG_PRESS, QUESTION_MARKS,
};
use crate::games::mines::rules::{Event, Input, MouseEvent, Move, Setup};
use crate::games::mines::text::speech;
use crate::gui::board::Gesture;
use crate::gui::kit::actions::{Actions, Binding, actions};
use crate::gui::kit::task::Task;
use crate::gui::session::Update;
use crate::gui::session::scene::Scene;
use crate::i18n::tr;

const LONG_PRESS_TIME: Duration = Duration::from_millis(600);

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
    pub layer: Rc<MineLayer>,
    buttons: MouseButtons,
    long_press: Task,
    /// The cell that a long press would flag.
    pressed: Cell<Option<Pos>>,
}

impl Minefield {
    /// The coach's panel goes at the end of `frame`.
    pub fn new(session: Rc<MinesSession>, frame: &gtk::Box) -> Rc<Self> {
        let layer = MineLayer::new(&session);
        let field = Rc::new(Self {
            coach: Coach::new(&session, &layer, frame),
            session,
            actions: Actions::default(),
            layer,
            buttons: MouseButtons::default(),
            long_press: Task::default(),
            pressed: Cell::default(),
        });
        field
            .session
            .updates
            .add(&field, |field, update| field.on_update(update));
        field
            .session
            .gestures
            .add(&field, |field, &gesture| field.gesture(gesture));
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
        let own = &self.actions.bindings;
        let coach = &self.coach.actions.bindings;
        [
            &self.session.bindings()[..],
            own,
            coach,
            &self.coach.explainer.actions.bindings,
        ]
        .concat()
    }

    /// Starts a game by the player's preferences.
    pub fn start(&self, setup: Setup) {
        let settings = &self.session.shell.settings;
        self.layer.give_up();
        self.session.start(Setup {
            question_marks: settings.get(&QUESTION_MARKS),
            click_chords: settings.get(&CLICK_CHORDS),
            ..setup
        });
    }

    /// Plays an input of the player's. A preference that has changed meanwhile is recorded first.
    pub fn play(&self, input: Input) {
        let settings = &self.session.shell.settings;
        let marks = settings.get(&QUESTION_MARKS);
        let chords = settings.get(&CLICK_CHORDS);
        let changes = self.session.read(|game, _| {
            [
                (marks != game.question_marks()).then_some(Input::QuestionMarks(marks)),
                (chords != game.click_chords()).then_some(Input::ClickChords(chords)),
            ]
        });
        for input in changes.into_iter().flatten().chain([input]) {
            self.layer.play(input);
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
            FieldAction::Redo => self.play(Input::Redo),
            FieldAction::Flag => {
                let at = board.aim_key();
                if session.is_meant(Button::Right, at) {
                    self.play(Input::Act(Move::Mark(at)));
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
        self.layer.give_up();
        self.buttons.let_go();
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
    }

    fn gesture(self: &Rc<Self>, gesture: Gesture) {
        let (input, idle) = self.session.read(|game, _| {
            let input = self
                .buttons
                .input(gesture, game.field(), self.is_flag_mode());
            (input, game.mouse().is_idle())
        });
        match input {
            Input::Mouse(MouseEvent::Move, _) if self.layer.is_busy() => {}
            Input::Mouse(MouseEvent::Move, _) if idle => self.session.track(input),
            input => self.play(input),
        }
        self.watch_long_press(matches!(gesture, Gesture::Press(_)));
    }

    fn watch_long_press(self: &Rc<Self>, is_press: bool) {
        let aimed = self.aimed_cell();
        if is_press && self.session.shell.settings.get(&LONG_PRESS) {
            self.pressed.set(aimed);
            self.long_press.after(self, LONG_PRESS_TIME, |field| {
                if let Some(at) = field
                    .pressed
                    .take()
                    .filter(|&at| field.aimed_cell() == Some(at))
                {
                    field.play(Input::Cancel);
                    field.play(Input::Act(Move::Mark(at)));
                }
            });
        }
        if aimed.is_none() || self.pressed.get() != aimed {
            self.pressed.set(None);
            self.long_press.cancel();
        }
    }

    /// The covered cell on which left alone is held.
    fn aimed_cell(&self) -> Option<Pos> {
        let aimed = self.session.read(|game, _| {
            game.mouse()
                .aimed_at(game.size())
                .filter(|&at| game.field().number(at).is_none())
        });
        aimed.filter(|_| !self.layer.is_busy())
    }
}
