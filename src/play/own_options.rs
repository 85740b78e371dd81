//! Each player's own options for Animal Pairs. The settings hold those of whoever plays, and keep
//! the others' aside.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use crate::base::setting::{Key, Setting, key};
use crate::games::pairs::preferences::{OPTIONS, UNTIMED};
use crate::games::pairs::rules::Options;
use crate::store::PlayerId;
use crate::store::settings::Settings;

const KEPT: Key<KeptOptions> = key!(
    "pairs-options-by-player",
    KeptOptions {
        playing: Some(PlayerId::FIRST.number()),
        others: BTreeMap::new(),
    }
);

#[derive(Clone, Serialize, Deserialize)]
struct KeptOptions {
    /// `None` for a newcomer whose ID the store has not given yet.
    playing: Option<i64>,
    others: BTreeMap<i64, OwnOptions>,
}

#[derive(Clone, Serialize, Deserialize)]
struct OwnOptions {
    options: String,
    untimed: bool,
}

impl Setting for KeptOptions {
    fn write(&self) -> String {
        serde_json::to_string(self).unwrap_or_default()
    }

    fn read(text: &str) -> Option<Self> {
        serde_json::from_str(text).ok()
    }
}

/// Puts a player's options in force, and says whether any were kept for them. One who has none
/// yet goes on with those in force.
pub fn switch_to(settings: &Settings, player: Option<PlayerId>) -> bool {
    let player = player.map(PlayerId::number);
    let mut kept = settings.get(&KEPT);
    if kept.playing == player {
        return false;
    }
    if let Some(before) = std::mem::replace(&mut kept.playing, player) {
        let own = OwnOptions {
            options: settings.get(&OPTIONS).write(),
            untimed: settings.get(&UNTIMED),
        };
        kept.others.insert(before, own);
    }
    let own = player.and_then(|id| kept.others.remove(&id));
    if let Some(own) = &own {
        let options = Options::read(&own.options).unwrap_or(Options::USUAL);
        settings.set(&OPTIONS, &options);
        settings.set(&UNTIMED, &own.untimed);
    }
    settings.set(&KEPT, &kept);
    own.is_some()
}
