//! What the trainer shows and says.

use std::time::Instant;

use super::drill::{Drill, LATELY};
use super::trainer::Source;
use super::{Answer, Mode, Trainer};
use crate::games::mines::text::tenths;
use crate::games::mines::trainer::Run;
use crate::i18n::{tr, trn};

impl Mode {
    pub fn name(self) -> String {
        match self {
            Self::Rated(None) => tr!("All themes"),
            Self::Rated(Some(theme)) | Self::Course(theme) => theme.name(),
            Self::Run => tr!("Timed run"),
            Self::Mistakes => tr!("Your own mistakes"),
            Self::Pace => tr!("Your slowest pattern"),
        }
    }
}

impl Drill {
    fn text(&self) -> String {
        let trend = self.trend.map(|[earlier, lately]| {
            // Translators: "it" is a pattern, and {games} is 10.
            tr!(
                "In your last {games} games it cost {lately} s a game, and before them {earlier} s.",
                games = LATELY,
                lately = tenths(lately.per_game),
                earlier = tenths(earlier.per_game),
            )
        });
        joined([Some(self.cost.text()), trend])
    }
}

fn joined(sentences: impl IntoIterator<Item = Option<String>>) -> String {
    let sentences: Vec<String> = sentences.into_iter().flatten().collect();
    sentences.join(" ")
}

impl Trainer {
    fn source(&self) -> Option<&Source> {
        self.posed().map(|it| &it.source)
    }

    /// Captions and values.
    pub fn counters(&self, now: Instant) -> Vec<(String, String)> {
        match self.mode() {
            Mode::Rated(_) => vec![(tr!("Rating"), self.progress.rating.points().to_string())],
            Mode::Course(_) => Vec::new(),
            Mode::Mistakes => {
                let due = match self.source() {
                    Some(&Source::Loss(_, due)) => due,
                    _ => 0,
                };
                vec![(tr!("To solve"), due.to_string())]
            }
            Mode::Pace => {
                let seconds = self.puzzle_time(now).unwrap_or(0) / 1000;
                vec![(tr!("Time"), seconds.to_string())]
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
            (Some(posed), _) => {
                let is_again = matches!(posed.source, Source::Failed);
                let again = is_again.then(|| tr!("You have missed this one before."));
                joined([again, Some(posed.puzzle.question())])
            }
            (None, Mode::Pace) => tr!(
                "Your games have too few moves of each pattern to tell which is slowest. Play a few on Intermediate or Expert, or import your replays."
            ),
            (None, Mode::Run) => tr!(
                "Solve as many puzzles as you can in three minutes. They get harder, and three mistakes end the run."
            ),
            (None, Mode::Mistakes) => tr!(
                "Nothing is left to solve. When you lose a game where there was a better move, its position comes back here."
            ),
            (None, Mode::Rated(_) | Mode::Course(_)) => String::new(),
        }
    }

    /// What holds for the whole sitting. It may be empty.
    pub fn remark(&self) -> String {
        match (self.mode(), self.source()) {
            (_, Some(Source::Drill(drill, _))) => drill.text(),
            (Mode::Rated(_), _) if self.progress.rating.is_provisional() => {
                tr!("Your rating is provisional until you have answered more puzzles.")
            }
            _ => String::new(),
        }
    }

    /// What follows an answer's headline. It may be empty.
    pub fn consequences(&self, answer: Answer, now: Instant) -> String {
        let theme = self.posed().and_then(|it| it.puzzle.theme());
        let rating = answer.change.and_then(|change| match change {
            ..0 => Some(tr!("Your rating falls by {points}.", points = -change)),
            0 => None,
            1.. => Some(tr!("Your rating rises by {points}.", points = change)),
        });
        let took = self.puzzle_time(now).filter(|_| answer.is_solved);
        let time = match (self.source(), took.map(|it| tenths(it.into()))) {
            (Some(&Source::Drill(_, Some(then))), Some(seconds)) => Some(tr!(
                "That took {seconds} s. In your game it took {then} s.",
                seconds = seconds,
                then = tenths(then.into()),
            )),
            (Some(Source::Drill(..)), Some(seconds)) => {
                Some(tr!("That took {seconds} s.", seconds = seconds))
            }
            _ => None,
        };
        let is_offered = self.needs_lesson();
        joined([
            theme.map(|it| tr!("Theme: {theme}.", theme = it.name())),
            rating,
            time,
            is_offered.then(|| {
                tr!("You have missed this pattern a few times lately. Its lesson would help.")
            }),
        ])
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

impl Answer {
    pub fn headline(self) -> String {
        match (self.wrong, self.is_solved) {
            (Some(_), _) => tr!("Wrong."),
            (None, true) => tr!("Right!"),
            (None, false) => tr!("Right, but with help."),
        }
    }
}
