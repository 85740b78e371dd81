//! Invariants that hold for arbitrary bytes, checked by the mutation test and the fuzzers.

use super::{Format, Loaded};
use crate::base::game::{Game, Millis, Outcome, Recording};
use crate::games::mines::rules::{Clicks, Face, Minesweeper};

/// Parses bytes as one format, or detects it. An error must be printable, and content must survive
/// being written and read again.
pub fn exercise(format: Option<Format>, bytes: &[u8]) {
    let result = format.map_or_else(|| super::read(bytes, None), |format| format.read(bytes));
    let loaded = match result {
        Ok(loaded) => loaded,
        Err(problem) => {
            let message = super::Error::from(problem).to_string();
            return assert!(!message.contains(char::is_control), "{message:?}");
        }
    };
    if let Some((layout, first)) = loaded.layout() {
        assert_eq!(
            rewritten(Format::GameId, &loaded).layout(),
            Some((layout.clone(), first))
        );
        assert_eq!(
            rewritten(Format::Mbf, &loaded).layout(),
            Some((layout, None))
        );
    }
    if let Loaded::Replay {
        recording, player, ..
    } = &loaded
    {
        let copy = rewritten(Format::Rawvf, &loaded);
        let (copy, name) = copy.replay().expect("a replay");
        assert_eq!(FinalState::of(&copy), FinalState::of(recording));
        assert_eq!(name, player.as_deref());
    }
}

pub fn rewritten(format: Format, loaded: &Loaded) -> Loaded {
    let bytes = format.write(loaded).expect("it can be written");
    super::read(&bytes, None).expect("what is written can be read")
}

/// All that a replay must keep in another format.
#[derive(Debug, PartialEq)]
pub struct FinalState {
    pub faces: Vec<Face>,
    pub outcome: Option<Outcome>,
    pub time: Option<Millis>,
    pub clicks: Clicks,
}

impl FinalState {
    pub fn of(recording: &Recording<Minesweeper>) -> Self {
        let game = recording.play_back();
        Self {
            faces: game
                .size()
                .positions()
                .map(|at| game.field().face(at))
                .collect(),
            outcome: game.outcome(),
            time: game.elapsed(recording.duration()),
            clicks: game.figures(0).clicks,
        }
    }
}
