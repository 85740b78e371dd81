//! Listing and choosing players.

use std::path::Path;

use super::fault::Result;
use super::names::PlayerName;
use super::player::{Player, all};
use super::worker::StoreWorker;
use super::{Pending, Store, database};

impl Store {
    /// In the order in which they joined.
    pub fn players(&self) -> Pending<Vec<Player>> {
        self.ask(players)
    }

    /// The same, but with the current player in front.
    pub fn players_from_current(&self) -> Pending<Vec<Player>> {
        self.ask(|worker| {
            let mut players = players(worker);
            players.sort_by_key(|player| player.id != worker.player());
            players
        })
    }

    pub fn current_player(&self) -> Pending<Player> {
        self.ask(|worker| {
            // Reading finds out whether they have been renamed.
            worker.read(|_| Ok(()));
            worker.current_player.clone()
        })
    }

    pub fn save_player(&self, player: Player) {
        self.send(move |worker| worker.keep(move |db| player.write(db)));
    }

    /// Saves the player. From here on, new games and all questions are theirs.
    pub fn play_as(&self, player: Player) {
        self.save_player(player.clone());
        self.send(move |worker| worker.current_player = player);
    }

    /// The same for whoever has this name. If nobody has, they join.
    pub fn play_as_named(&self, name: PlayerName) {
        self.send(move |worker| {
            let players = players(worker);
            let known = players.iter().find(|player| name.is(&player.name)).cloned();
            worker.current_player = known.unwrap_or_else(|| {
                let new = Player::joining(&players, name.into());
                let row = new.clone();
                worker.keep(move |db| row.write(db));
                new
            });
        });
    }
}

/// The first and the current player are always there, whatever the disk allows.
pub(super) fn players(worker: &mut StoreWorker) -> Vec<Player> {
    let mut players = worker.read(all);
    for player in [worker.current_player.clone(), Player::default()] {
        if players.iter().all(|known| known.id != player.id) {
            players.push(player);
        }
    }
    players.sort_by_key(|player| player.id);
    players
}

/// The players in a folder's store, which is neither made nor changed.
pub fn read_players(folder: &Path) -> Result<Vec<Player>> {
    database::open_to_read(folder)?.map_or(Ok(Vec::new()), |db| all(&db))
}
