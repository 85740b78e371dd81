//! What the three games share: each is a setup and a list of timed inputs.

use std::fmt::Debug;

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use strum::{EnumIter, EnumString, IntoStaticStr};

use crate::base::grid::{Point, Size};

/// Milliseconds on a game's own clock, which starts at 0 and stands still during a pause.
pub type Millis = u32;

#[derive(
    Clone,
    Copy,
    Debug,
    PartialEq,
    Eq,
    Hash,
    Serialize,
    Deserialize,
    EnumIter,
    EnumString,
    IntoStaticStr,
)]
#[serde(rename_all = "lowercase")]
#[strum(serialize_all = "lowercase")]
pub enum Kind {
    Mines,
    Pairs,
    Cards,
}

impl Kind {
    /// The name in files, JSON and on the command line.
    pub fn id(self) -> &'static str {
        self.into()
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, EnumString, IntoStaticStr)]
#[serde(rename_all = "lowercase")]
#[strum(serialize_all = "lowercase")]
pub enum Outcome {
    Won,
    Lost,
    /// Begun, then replaced. Rules never end a game this way.
    Abandoned,
}

impl Outcome {
    /// The name in the store and in exports.
    pub fn id(self) -> &'static str {
        self.into()
    }
}

/// Where a game's layout came from.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, IntoStaticStr)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "lowercase")]
pub enum Origin {
    /// Dealt from a seed that the player never saw.
    #[default]
    Dealt,
    /// The game of the day, in days since 1970-01-01.
    Daily(i32),
    /// A day's game, played again or after its day. It is filed as [`Self::Given`].
    #[strum(serialize = "given")]
    Practice(i32),
    /// From a game ID, a file, a chosen seed or a replay: the player may know it.
    Given,
    /// From a replay that another program dealt and recorded.
    Imported,
}

impl Origin {
    /// Whether the player may have known the layout before the game began.
    pub fn is_known(self) -> bool {
        match self {
            Self::Practice(_) | Self::Given => true,
            Self::Dealt | Self::Daily(_) | Self::Imported => false,
        }
    }

    /// The day whose layout this is.
    pub fn day_of_layout(self) -> Option<i32> {
        match self {
            Self::Daily(day) | Self::Practice(day) => Some(day),
            Self::Dealt | Self::Given | Self::Imported => None,
        }
    }

    /// The origin of another game on the same layout.
    pub fn repeated(self) -> Self {
        self.day_of_layout().map_or(Self::Given, Self::Practice)
    }
}

impl Origin {
    /// The name in the store and in exports.
    pub fn id(self) -> &'static str {
        self.into()
    }

    pub const fn day(self) -> Option<i32> {
        match self {
            Self::Daily(day) => Some(day),
            _ => None,
        }
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Contestant {
    Named(String),
    /// Known only by their place in the turns, from 1.
    Numbered(u8),
    Computer,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Score {
    pub who: Contestant,
    pub pairs: u32,
    /// The ID of the player behind the name, by which a rename finds this score.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub player: Option<i64>,
}

/// What the records keep about a game, besides its recording.
#[derive(Clone, Debug, PartialEq)]
pub struct Summary {
    /// Games are compared only within one category. It is stored, so its spelling is fixed.
    pub category: String,
    pub origin: Origin,
    /// `Abandoned` while the game has not ended.
    pub outcome: Outcome,
    /// An assisted game sets no record.
    pub assisted: bool,
    pub time: Millis,
    /// Moves in the memory games, clicks in Minesweeper.
    pub moves: u32,
    /// Minesweeper only: the board's 3BV, and how much of it was solved.
    pub bbbv: Option<(u32, u32)>,
    /// Memory games only.
    pub slips: Option<u32>,
    /// The clock was stopped in mid-game.
    pub paused: bool,
    /// Minesweeper only: no flag was placed.
    pub no_flags: bool,
    /// Only for a game in company, in the order of the turns.
    pub scores: Vec<Score>,
}

impl Summary {
    /// Only such a game sets a record or lengthens a streak.
    pub fn is_clean_win(&self) -> bool {
        self.outcome == Outcome::Won && !self.assisted && self.origin != Origin::Given
    }

    /// Who alone had the most pairs at the end of a game in company.
    pub fn winner(&self) -> Option<&Contestant> {
        let best = self.scores.iter().max_by_key(|score| score.pairs)?;
        let leaders = self.scores.iter().filter(|score| score.pairs == best.pairs);
        (leaders.count() == 1 && self.outcome != Outcome::Abandoned).then_some(&best.who)
    }
}

/// The rules of one game. They know no clock, file, widget or global chance, and no input,
/// however senseless, makes them panic.
pub trait Game: Clone + Send + 'static {
    /// The rule options and the deal. Stored, so deserializing must refuse an impossible one.
    type Setup: Clone + Debug + PartialEq + Send + Serialize + DeserializeOwned;
    /// Stored too.
    type Input: Clone + Debug + PartialEq + Send + Serialize + DeserializeOwned;
    /// Something that an input brought about, worth announcing or sounding.
    type Event;

    const KIND: Kind;
    /// Marks the moment at which the clock was stopped.
    const PAUSE: Self::Input;
    /// Does nothing but let time pass; see [`Game::deadline`].
    const WAIT: Self::Input;
    /// Marks the moment at which the player was helped, or could have seen the layout.
    const HELP: Self::Input;

    fn new(setup: &Self::Setup) -> Self;

    /// Applies an input. `now` never goes back.
    fn play(&mut self, now: Millis, input: &Self::Input) -> Vec<Self::Event>;

    /// When the game next changes by itself. Any input at or after that time brings the change.
    fn deadline(&self) -> Option<Millis> {
        None
    }

    fn size(&self) -> Size;

    /// Whether there is anything to resume, or to count as abandoned.
    fn has_begun(&self) -> bool;

    /// Whether the player has made a move in it, which a game may begin without.
    fn has_been_played(&self) -> bool {
        self.has_begun()
    }

    fn outcome(&self) -> Option<Outcome>;

    fn origin(&self) -> Origin;

    /// Whether [`Self::HELP`] was played, or anything else that this game's rules count as help.
    fn is_helped(&self) -> bool;

    /// The one rule for a fair game: an assisted one sets no record.
    fn is_assisted(&self) -> bool {
        self.is_helped() || self.origin().is_known()
    }

    /// The input that would take the last move back, if one can be.
    fn undo(&self) -> Option<Self::Input> {
        None
    }

    /// The player's time, or `None` while the game's clock has not started.
    fn elapsed(&self, now: Millis) -> Option<Millis>;

    fn summary(&self, now: Millis) -> Summary;

    /// Where an input puts the pointer, for drawing it in a replay.
    fn pointer(input: &Self::Input) -> Option<Point>;

    /// The same setup as a game of known layout, for playing it again or on from a replay.
    fn as_given(setup: &Self::Setup) -> Self::Setup;
}

/// A game's whole story. Saves, replays and imported files are all recordings.
#[derive(Clone, Debug)]
pub struct Recording<G: Game> {
    pub setup: G::Setup,
    pub inputs: Vec<(Millis, G::Input)>,
}

impl<G: Game> Recording<G> {
    pub fn new(setup: G::Setup) -> Self {
        Self {
            setup,
            inputs: Vec::new(),
        }
    }

    /// The time of the last input.
    pub fn duration(&self) -> Millis {
        self.inputs.last().map_or(0, |(at, _)| *at)
    }

    /// The game after all its inputs.
    pub fn play_back(&self) -> G {
        let mut game = G::new(&self.setup);
        for (at, input) in &self.inputs {
            game.play(*at, input);
        }
        game
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Button {
    Left,
    Middle,
    Right,
}
