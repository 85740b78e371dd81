//! The computer as a player. It is told of each tile that is shown, and no type here can reach
//! the deal.

use serde::{Deserialize, Serialize};
use strum::EnumIter;

use crate::base::chance::Chance;
use crate::base::grid::Pos;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, EnumIter)]
#[serde(rename_all = "lowercase")]
pub enum Strength {
    Forgetful,
    Good,
    Perfect,
}

impl Strength {
    /// After each move, it forgets one in this many of the tiles that it remembers.
    const fn forgets_one_in(self) -> Option<usize> {
        match self {
            Self::Forgetful => Some(2),
            Self::Good => Some(8),
            Self::Perfect => None,
        }
    }

    /// It takes in one in this many of the tiles that are shown all at once: those of a game played
    /// face up, or of a preview in the first edition.
    const fn glimpses_one_in(self) -> usize {
        match self {
            Self::Forgetful => 4,
            Self::Good => 2,
            Self::Perfect => 1,
        }
    }
}

/// A tile that everyone at the table saw face up.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Sighting {
    pub at: Pos,
    pub key: u8,
}

#[derive(Clone, Debug)]
pub struct Computer {
    strength: Strength,
    remembered: Vec<Sighting>,
    chance: Chance,
}

impl Computer {
    /// Its luck comes from another stream than the deal's, so the two are unrelated.
    pub fn new(strength: Strength, seed: u64) -> Self {
        Self {
            strength,
            remembered: Vec::new(),
            chance: Chance::stream(seed, 1),
        }
    }

    pub fn see(&mut self, sighting: Sighting) {
        if !self.remembered.contains(&sighting) {
            self.remembered.push(sighting);
        }
    }

    /// Sees a tile among all the others of a preview.
    pub fn glimpse(&mut self, sighting: Sighting) {
        if self.chance.below(self.strength.glimpses_one_in()) == 0 {
            self.see(sighting);
        }
    }

    pub fn let_a_move_pass(&mut self) {
        if let Some(odds) = self.strength.forgets_one_in() {
            self.remembered.retain(|_| self.chance.below(odds) != 0);
        }
    }

    /// Chooses among the `free` tiles, of which there must be one. `first` is its own first
    /// pick, if this is the second.
    pub fn pick(&mut self, free: &[Pos], first: Option<Sighting>) -> Pos {
        let mut known = self.remembered.clone();
        known.retain(|tile| free.contains(&tile.at));
        let partner = |of: &Sighting| {
            let mut others = known.iter().filter(|tile| tile.at != of.at);
            others.find(|tile| tile.key == of.key).map(|tile| tile.at)
        };
        let sure = match &first {
            Some(first) => partner(first),
            None => known.iter().find_map(partner),
        };
        if let Some(at) = sure {
            return at;
        }
        // A remembered tile without a remembered partner can only miss, and teaches nothing.
        let mut unknown = free.to_vec();
        unknown.retain(|&at| known.iter().all(|tile| tile.at != at));
        unknown[self.chance.below(unknown.len())]
    }
}
