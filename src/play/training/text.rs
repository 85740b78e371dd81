//! What the trainer shows and says.

use std::time::Instant;

use super::{Answer, Mode, Trainer};
use crate::games::mines::trainer::Run;
use crate::i18n::{tr, trn};

impl Mode {
    pub fn name(self) -> String {
        match self {
            Self::Rated(None) => tr!("All themes"),
            Self::Rated(Some(theme)) => theme.name(),
            Self::Run => tr!("Timed run"),
            Self::Mistakes => tr!("Your own mistakes"),
        }
    }
}

impl Trainer {
    /// Captions and values.
    pub fn counters(&self, now: Instant) -> Vec<(String, String)> {
        match self.mode() {
            Mode::Rated(_) => vec![(tr!("Rating"), self.progress.rating.text())],
            Mode::Mistakes => {
                let due = self
                    .posed()
                    .and_then(|it| it.loss)
                    .map_or(0, |(_, due)| due);
                vec![(tr!("To solve"), due.to_string())]
            }
            Mode::Run => {
                let left = match self.run_time(now) {
                    Some(time) => Run::TIME.saturating_sub(time),
                    None if self.posed().is_some() => 0,
                    None => Run::TIME,
                };
                let mistakes = self.run.mistakes;
                let most = Run::MOST_MISTAKES;
                let best = self
                    .best_run
                    .map_or_else(|| tr!("none"), |it| it.to_string());
                vec![
                    (tr!("Seconds left"), left.div_ceil(1000).to_string()),
                    (tr!("Solved"), self.run.solved.to_string()),
                    (tr!("Mistakes"), format!("{mistakes}/{most}")),
                    (tr!("Record"), best),
                ]
            }
        }
    }

    /// The task, or why there is none.
    pub fn question(&self) -> String {
        match (self.posed(), self.mode()) {
            (Some(posed), _) => posed.puzzle.question(),
            (None, Mode::Run) => tr!(
                "Solve as many puzzles as you can in three minutes. They get harder, and three mistakes end the run."
            ),
            (None, Mode::Mistakes) => tr!(
                "Nothing is left to solve. When you lose a game where there was a better move, its position comes back here."
            ),
            (None, Mode::Rated(_)) => String::new(),
        }
    }

    pub fn verdict(&self, answer: Answer) -> String {
        let mut parts = vec![match (answer.wrong, answer.is_solved) {
            (Some(_), _) => tr!("Wrong."),
            (None, true) => tr!("Right!"),
            (None, false) => tr!("Right, but with help."),
        }];
        let theme = self.posed().and_then(|it| it.puzzle.theme());
        parts.extend(theme.map(|it| tr!("Theme: {theme}.", theme = it.name())));
        parts.extend(answer.change.map(|change| match change {
            ..0 => tr!("Your rating falls by {points}.", points = -change),
            0.. => tr!("Your rating rises by {points}.", points = change),
        }));
        parts.join(" ")
    }

    pub fn run_result(&self, is_record: bool) -> String {
        let result = trn!(
            "The run is over: you solved {n} puzzle.",
            "The run is over: you solved {n} puzzles.",
            self.run.solved,
        );
        if is_record {
            format!("{result} {}", tr!("That is a new record!"))
        } else {
            result
        }
    }
}
