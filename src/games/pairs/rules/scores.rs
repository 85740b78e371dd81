//! Whose turn it is, and how many pairs each player has.

use serde::{Deserialize, Serialize};

use super::options::{Company, Picker};
use super::sets::Face;

/// Who sat at a place, as they were shown at the time.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Seat {
    /// Empty for someone who has given none.
    pub name: String,
    /// The ID of the player who has that name.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub player: Option<i64>,
    /// A place among the animals.
    pub picture: u8,
    pub colour: String,
}

#[derive(Clone, Debug)]
pub struct Scores {
    players: &'static [Picker],
    /// For each player, one face of every pair that they found.
    piles: Vec<Vec<Face>>,
    turn: usize,
}

impl Scores {
    pub(super) fn new(company: Company, first_turn: u8) -> Self {
        let players = company.players();
        let turn = match company {
            Company::Computer(_) => 0,
            _ => usize::from(first_turn) % players.len(),
        };
        Self {
            players,
            piles: vec![Vec::new(); players.len()],
            turn,
        }
    }

    pub fn has_company(&self) -> bool {
        self.players.len() > 1
    }

    pub fn player(&self) -> Picker {
        self.players[self.turn]
    }

    pub fn all(&self) -> impl Iterator<Item = (Picker, u32)> {
        self.piles()
            .map(|(player, pile)| (player, pile.len() as u32))
    }

    pub fn piles(&self) -> impl Iterator<Item = (Picker, &[Face])> {
        std::iter::zip(self.players, &self.piles).map(|(&player, pile)| (player, &pile[..]))
    }

    /// Everyone who has the highest score.
    pub fn leaders(&self) -> Vec<Picker> {
        let best = self.all().map(|(_, pairs)| pairs).max();
        let leaders = self.all().filter(|&(_, pairs)| Some(pairs) == best);
        leaders.map(|(player, _)| player).collect()
    }

    pub(super) fn total(&self) -> u32 {
        self.all().map(|(_, pairs)| pairs).sum()
    }

    pub(super) fn next_player(&self) -> Picker {
        self.players[self.next_turn()]
    }

    pub(super) fn count_pair(&mut self, face: Face) {
        self.piles[self.turn].push(face);
    }

    pub(super) fn pass_turn(&mut self) {
        self.turn = self.next_turn();
    }

    fn next_turn(&self) -> usize {
        (self.turn + 1) % self.players.len()
    }
}
