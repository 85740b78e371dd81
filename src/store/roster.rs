//! Listing, choosing and removing players.

use std::path::Path;

use rusqlite::Connection;

use super::fault::Result;
use super::player::{Player, PlayerId, PlayerName};
use super::worker::StoreWorker;
use super::{Pending, Store, database, history, records};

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

    pub fn save_player(&self, player: Player) {
        self.keep(move |db, _| player.write(db));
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

    /// With all that is theirs. If they were playing, the first player takes over.
    pub fn remove_player(&self, id: PlayerId) {
        self.send(move |worker| {
            if worker.player() == id {
                worker.current_player = players(worker).swap_remove(0);
            }
            worker.keep(move |db| remove(db, id));
        });
    }
}

/// The first and the current player are always there, whatever the disk allows.
fn players(worker: &mut StoreWorker) -> Vec<Player> {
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

fn all(db: &Connection) -> Result<Vec<Player>> {
    let mut query = db.prepare("SELECT id, name, colour, picture FROM players ORDER BY id")?;
    let players = records::readable(query.query([])?, |row| {
        let (id, name, colour, picture) = row.try_into()?;
        Ok(Player {
            id,
            name,
            colour,
            picture,
        })
    });
    players.collect()
}

/// Every table with a `player` column is found by itself.
fn remove(db: &Connection, id: PlayerId) -> Result<()> {
    history::delete_games_of(db, id)?;
    db.execute(
        "DELETE FROM pieces WHERE game IN (SELECT id FROM saves WHERE player = ?)",
        [id],
    )?;
    let mut tables = db.prepare(
        "SELECT owner.name FROM sqlite_master owner, pragma_table_info(owner.name) part
        WHERE owner.type = 'table' AND part.name = 'player'",
    )?;
    for table in tables
        .query_map([], |row| row.get::<_, String>(0))?
        .collect::<Vec<_>>()
    {
        let table = table?.replace('`', "``");
        db.execute(&format!("DELETE FROM `{table}` WHERE player = ?"), [id])?;
    }
    db.execute("DELETE FROM players WHERE id = ?", [id])?;
    Ok(())
}
