//! The player's gestures, on their way to the game.

use std::rc::Rc;
use std::time::Duration;

use super::MinesPage;
use crate::base::game::Game;
use crate::base::grid::Pos;
use crate::games::mines::preferences::{CLICK_CHORDS, LONG_PRESS, QUESTION_MARKS};
use crate::games::mines::rules::{Input, MouseEvent, Move};
use crate::gui::board::Gesture;

const LONG_PRESS_TIME: Duration = Duration::from_millis(600);

impl MinesPage {
    /// Plays an input of the player's. A preference that has changed meanwhile is recorded first.
    pub(super) fn play(&self, input: Input) {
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

    pub(super) fn gesture(self: &Rc<Self>, gesture: Gesture) {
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
}
