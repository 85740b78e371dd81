//! Whose turn it is, and how many pairs each player has.

use super::options::{Company, Player};

#[derive(Clone, Debug)]
pub struct Scores {
    players: &'static [Player],
    pairs: Vec<u32>,
    turn: usize,
}

impl Scores {
    pub(super) fn new(company: Company) -> Self {
        let players = company.players();
        Self {
            players,
            pairs: vec![0; players.len()],
            turn: 0,
        }
    }

    pub fn has_company(&self) -> bool {
        self.players.len() > 1
    }

    pub fn player(&self) -> Player {
        self.players[self.turn]
    }

    pub fn all(&self) -> impl Iterator<Item = (Player, u32)> {
        std::iter::zip(self.players, &self.pairs).map(|(&player, &pairs)| (player, pairs))
    }

    /// Everyone who has the highest score.
    pub fn leaders(&self) -> Vec<Player> {
        let best = self.pairs.iter().max();
        let leaders = self.all().filter(|(_, pairs)| Some(pairs) == best);
        leaders.map(|(player, _)| player).collect()
    }

    pub(super) fn total(&self) -> u32 {
        self.pairs.iter().sum()
    }

    pub(super) fn next_player(&self) -> Player {
        self.players[self.next_turn()]
    }

    pub(super) fn count_pair(&mut self) {
        self.pairs[self.turn] += 1;
    }

    pub(super) fn pass_turn(&mut self) {
        self.turn = self.next_turn();
    }

    fn next_turn(&self) -> usize {
        (self.turn + 1) % self.players.len()
    }
}
