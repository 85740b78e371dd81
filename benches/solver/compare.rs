//! Two ways of guessing on the same boards, and the margin of their difference.

use std::path::{Path, PathBuf};
use std::process::Command;

use clap::Parser;
use serde::Deserialize;

use crate::clock::{mean, time_process};

/// The half-width of a 95% interval, in standard errors.
pub const MARGIN: f64 = 1.96;

/// Compares this build's guesses with another strategy's
#[derive(Parser)]
#[command(name = "scripts/bench compare")]
pub struct Comparison {
    /// How many games each plays
    #[arg(long, default_value_t = 20_000, value_parser = clap::value_parser!(u64).range(2..))]
    games: u64,
    /// The seed of the first board, from which the others follow
    #[arg(long, default_value_t = 1)]
    seed: u64,
    #[arg(long, default_value = "expert")]
    level: String,
    #[arg(long, default_value = "safe")]
    start: String,
    /// The other strategy leaves out these ideas, separated by commas
    #[arg(long, value_name = "IDEAS", required_unless_present = "program")]
    without: Option<String>,
    /// The other strategy is that of another build of facedown
    #[arg(long, value_name = "FILE")]
    program: Option<PathBuf>,
}

#[derive(Deserialize)]
struct Game {
    won: bool,
    score: f64,
}

impl Comparison {
    /// A comparison short enough to run with all the other measurements.
    pub fn quick() -> Self {
        Self::parse_from(["compare", "--without", "look-ahead"])
    }

    /// The report, and whether this build is better by more than the margin.
    pub fn run(&self) -> (String, bool) {
        let own = PathBuf::from(env!("CARGO_BIN_EXE_facedown"));
        let (ours, our_line) = self.play(&own, None);
        let other = self.program.as_ref().unwrap_or(&own);
        let (theirs, their_line) = self.play(other, self.without.as_deref());
        let pairs = || ours.iter().zip(&theirs);
        let only_ours = pairs().filter(|(a, b)| a.won && !b.won).count();
        let only_theirs = pairs().filter(|(a, b)| !a.won && b.won).count();
        let (wins, wins_margin) = points(pairs().map(|(a, b)| f64::from(a.won) - f64::from(b.won)));
        let (score, score_margin) = points(pairs().map(|(a, b)| a.score - b.score));
        let report = format!(
            "this build {our_line}; the other {their_line}\n\
             {only_ours} of {} games won only by this build, {only_theirs} only by the other\n\
             difference in points: {wins:+.2} ± {wins_margin:.2} in wins, \
             {score:+.2} ± {score_margin:.2} with the luck taken out (95%)",
            self.games
        );
        (report, score > score_margin)
    }

    fn play(&self, program: &Path, without: Option<&str>) -> (Vec<Game>, String) {
        let mut command = Command::new(program);
        command.args(["autoplay", "--each"]);
        command.args(["--level", &self.level, "--start", &self.start]);
        command.args(["--games", &self.games.to_string()]);
        command.args(["--seed", &self.seed.to_string()]);
        command.args(without.map(|ideas| format!("--without={ideas}")));
        let (time, output) = time_process(&mut command);
        let parse = |line| serde_json::from_str(line).expect("a game's result");
        let games: Vec<Game> = output.lines().map(parse).collect();
        assert_eq!(games.len() as u64, self.games);
        let (won, _) = points(games.iter().map(|game| f64::from(game.won)));
        let each = time / self.games as f64;
        (games, format!("wins {won:.2}% at {each:.2} ms a game"))
    }
}

/// The mean and its margin, in percentage points.
fn points(values: impl Iterator<Item = f64>) -> (f64, f64) {
    let values: Vec<f64> = values.collect();
    let mean = mean(&values);
    let count = values.len() as f64;
    let squares: f64 = values.iter().map(|it| (it - mean).powi(2)).sum();
    let error = (squares / (count - 1.0) / count).sqrt();
    (100.0 * mean, 100.0 * MARGIN * error)
}
