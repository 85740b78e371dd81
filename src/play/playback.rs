//! Seeking and stepping through a recording, for the replay viewer.

use crate::base::game::{Game, Millis, Recording};
use crate::base::grid::Point;

/// How far back the pointer's trail goes.
const TRAIL: Millis = 1500;

pub struct Playback<G: Game> {
    pub recording: Recording<G>,
    pub game: G,
    pub now: Millis,
    pub pointer: Option<Point>,
    /// When the player's clock starts, and the time that it shows at the end.
    pub clock_start: Millis,
    pub final_time: Millis,
    /// How many inputs have been played.
    played: usize,
    /// The values of `played` after each input that caused an event. Stepping stops at these.
    steps: Vec<usize>,
}

impl<G: Game> Playback<G> {
    pub fn new(mut recording: Recording<G>) -> Self {
        let mut game = G::new(&recording.setup);
        let mut steps = Vec::new();
        let mut clock_start = None;
        // Other programs go on recording after the end. Those inputs are cut off.
        let mut needed = 0;
        for ((at, input), played) in recording.inputs.iter().zip(1..) {
            let was_over = game.outcome().is_some();
            if !game.play(*at, input).is_empty() {
                steps.push(played);
            }
            if !was_over || steps.last() == Some(&played) {
                needed = played;
            }
            clock_start = clock_start.or(game.elapsed(*at).map(|time| at.saturating_sub(time)));
        }
        recording.inputs.truncate(needed);
        Self {
            clock_start: clock_start.unwrap_or(0),
            final_time: game.elapsed(recording.duration()).unwrap_or(0),
            game: G::new(&recording.setup),
            recording,
            now: 0,
            pointer: None,
            played: 0,
            steps,
        }
    }

    /// The pointer's recent positions, newest first, each with a weight that fades from 1 to 0.
    pub fn trail(&self) -> Vec<(Point, f64)> {
        let age = |at: Millis| f64::from(self.now.saturating_sub(at)) / f64::from(TRAIL);
        let lately = self.recording.inputs[..self.played].iter().rev();
        lately
            .take_while(|(at, _)| age(*at) < 1.0)
            .filter_map(|(at, input)| Some((G::pointer(input)?, 1.0 - age(*at))))
            .collect()
    }

    pub fn is_at_end(&self) -> bool {
        self.played == self.recording.inputs.len()
    }

    pub fn seek(&mut self, now: Millis) {
        self.stop_before(self.recording.inputs.partition_point(|(at, _)| *at <= now));
        self.now = now.min(self.recording.duration());
    }

    /// Goes to the moment just before an input.
    pub fn stop_before(&mut self, input: usize) {
        if input < self.played {
            self.game = G::new(&self.recording.setup);
            self.pointer = None;
            self.played = 0;
        }
        for (at, input) in &self.recording.inputs[self.played..input] {
            self.game.play(*at, input);
            self.pointer = G::pointer(input).or(self.pointer);
        }
        self.played = input;
        self.now = self.recording.inputs[..input]
            .last()
            .map_or(0, |(at, _)| *at);
    }

    pub fn step_forward(&mut self) {
        let next = self.steps.iter().find(|&&step| step > self.played);
        self.stop_before(next.copied().unwrap_or(self.recording.inputs.len()));
    }

    pub fn step_back(&mut self) {
        let shown = self.steps.partition_point(|&step| step <= self.played);
        self.stop_before(shown.checked_sub(2).map_or(0, |before| self.steps[before]));
    }

    /// The recording up to here.
    pub fn so_far(&self) -> Recording<G> {
        Recording {
            setup: self.recording.setup.clone(),
            inputs: self.recording.inputs[..self.played].to_vec(),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::base::grid::{Pos, Size};
    use crate::games::mines::rules::{Input, Layout, Minesweeper, MouseEvent, Move, Setup};

    /// Three flags, at 100, 200 and 300 ms, with the pointer moving between them.
    fn three_flags() -> Playback<Minesweeper> {
        let mut recording =
            Recording::new(Setup::given(Layout::from_fn(Size::of(4, 1), |at| at.x < 3)));
        for x in 0..3 {
            let at = 100 * (Millis::from(x) + 1);
            recording
                .inputs
                .push((at, Input::Act(Move::Mark(Pos::new(x, 0)))));
            recording
                .inputs
                .push((at + 50, Input::Mouse(MouseEvent::Move, Point(x.into(), 0))));
        }
        Playback::new(recording)
    }

    fn flags(playback: &Playback<Minesweeper>) -> i32 {
        3 - playback.game.field().mines_left()
    }

    #[test]
    fn seeking_goes_both_ways() {
        let mut playback = three_flags();
        for (now, expected) in [(250, 2), (99, 0), (9999, 3), (100, 1)] {
            playback.seek(now);
            assert_eq!(flags(&playback), expected, "at {now}");
        }
    }

    #[test]
    fn the_clock_is_the_players_and_the_replay_ends_with_the_game() {
        let mut recording = three_flags().recording;
        recording.setup = Setup::given(Layout::from_fn(Size::of(6, 1), |at| {
            ![3, 5].contains(&at.x)
        }));
        for (at, x) in [(500, 3), (1500, 5), (9000, 0)] {
            recording
                .inputs
                .push((at, Input::Act(Move::Open(Pos::new(x, 0)))));
        }
        let playback = Playback::new(recording);
        assert_eq!((playback.clock_start, playback.final_time), (500, 1000));
        assert_eq!(playback.recording.duration(), 1500);
    }

    #[test]
    fn the_trail_holds_the_last_moments() {
        let mut playback = three_flags();
        playback.recording.inputs.push((1825, Input::Wait));
        playback.seek(150);
        assert_eq!(playback.trail().len(), 2);
        assert_eq!(playback.trail()[0], (Point(0, 0), 1.0));
        playback.seek(1825);
        assert_eq!(playback.trail().len(), 1);
    }

    #[test]
    fn a_step_is_one_move_from_wherever_it_starts() {
        let mut playback = three_flags();
        playback.seek(260);
        playback.step_back();
        assert_eq!((flags(&playback), playback.now), (1, 100));
        playback.step_forward();
        playback.step_forward();
        assert_eq!((flags(&playback), playback.so_far().inputs.len()), (3, 5));
        for _ in 0..5 {
            playback.step_back();
        }
        assert_eq!(playback.so_far().inputs, []);
    }
}
