//! The players whom the settings name. A name there stands for whoever had it when it was written.

use std::collections::BTreeMap;

use super::names::{self, PlayerName};
use super::player::{Player, PlayerId};
use super::settings::SettingsFile;
use super::{Store, config_folder, roster};
use crate::base::setting::{Key, Setting, key};

/// Who was last chosen in the window. With none, it is the first player.
pub const PLAYER: Key<Option<PlayerName>> = key!("player", None);
pub const KNOWN_PLAYERS: Key<KnownPlayers> = key!("player-ids", KnownPlayers(BTreeMap::new()));

/// Each name with its player's ID, as the window last saw them.
#[derive(Clone, Debug, Default)]
pub struct KnownPlayers(BTreeMap<String, i64>);

impl KnownPlayers {
    /// The player who was meant by a name, whatever they are called now.
    pub fn find<'a>(&self, name: &str, players: &'a [Player]) -> Option<&'a Player> {
        match self.id_of(name) {
            Some(id) => Player {
                id,
                name: name.into(),
                ..Player::default()
            }
            .find_among(players),
            None => players.iter().find(|it| names::are_same(name, &it.name)),
        }
    }

    pub fn id_of(&self, name: &str) -> Option<PlayerId> {
        let (_, id) = self.0.iter().find(|(it, _)| names::are_same(name, it))?;
        Some(PlayerId(*id))
    }

    /// Today's players. Names `in_use` stay too, since a restore may bring their players back.
    pub fn updated(mut self, players: &[Player], in_use: &[String]) -> Self {
        let is_free = |name: &str| !players.iter().any(|it| names::are_same(name, &it.name));
        self.0
            .retain(|name, _| is_free(name) && in_use.iter().any(|it| names::are_same(name, it)));
        for player in players.iter().filter(|player| !player.name.is_empty()) {
            self.0.insert(player.name.clone(), player.id.0);
        }
        self
    }
}

impl Setting for KnownPlayers {
    const KEEPS_CASE: bool = true;

    fn write(&self) -> String {
        serde_json::to_string(&self.0).unwrap_or_default()
    }

    fn read(text: &str) -> Option<Self> {
        serde_json::from_str(text).ok().map(Self)
    }
}

impl Player {
    /// The value of [`PLAYER`] that stands for this player.
    pub fn as_setting(&self) -> Option<PlayerName> {
        self.name
            .parse()
            .ok()
            .filter(|_| self.id != PlayerId::FIRST)
    }
}

impl SettingsFile {
    pub(super) fn remembered<'a>(&self, players: &'a [Player]) -> Option<&'a Player> {
        match self.get(&PLAYER) {
            Some(name) => self.get(&KNOWN_PLAYERS).find(name.as_str(), players),
            None => Player::default().find_among(players),
        }
    }
}

/// For whom the window would open.
pub fn remembered_player(players: &[Player]) -> PlayerId {
    let settings = SettingsFile::in_folder(config_folder().as_deref());
    let player = settings.remembered(players);
    player.map_or(PlayerId::FIRST, |player| player.id)
}

impl Store {
    /// If that player is gone, the first one plays. Only a name written by hand adds a player.
    pub fn play_as_remembered(&self, name: PlayerName, known: KnownPlayers) {
        if known.id_of(name.as_str()).is_none() {
            return self.play_as_named(name);
        }
        self.send(move |worker| {
            let players = roster::players(worker);
            let player = known.find(name.as_str(), &players);
            worker.current_player = player.cloned().unwrap_or_default();
        });
    }
}
