//! Keeping the names in the scores of games in company those of their players.

use rusqlite::Connection;

use super::fault::Result;
use super::player::{self, Player, PlayerId};
use super::{names, tables};
use crate::base::game::{Contestant, Score};

/// For a game that is being filed: its players may have been renamed since they sat down.
pub fn use_current_names(db: &Connection, scores: &mut [Score]) -> Result<()> {
    for (place, score) in (1..).zip(scores) {
        if let Some(id) = score.player.map(PlayerId)
            && let Some(player) = player::all(db)?.iter().find(|player| player.id == id)
        {
            give_to(score, player, place);
        }
    }
    Ok(())
}

/// After a rename, or when a namesake joins another. Games from before schema 8 have only a name.
pub fn hand_over(db: &Connection, from: &Player, to: &Player) -> Result<()> {
    let is_theirs = |score: &Score| match (score.player, &score.who) {
        (Some(id), _) => id == from.id.0,
        (None, Contestant::Named(name)) => names::are_same(name, &from.name),
        (None, _) => false,
    };
    let mut query = db.prepare("SELECT number, scores FROM games WHERE scores != '[]'")?;
    let games: Vec<(i64, String)> =
        tables::readable(query.query([])?, |row| row.try_into()).collect::<Result<_>>()?;
    for (number, text) in games {
        let mut scores: Vec<Score> = serde_json::from_str(&text).unwrap_or_default();
        if scores.iter().any(is_theirs) {
            for (place, score) in (1..).zip(&mut scores) {
                if is_theirs(score) {
                    give_to(score, to, place);
                }
            }
            let text = serde_json::to_string(&scores).unwrap_or(text);
            db.execute(
                "UPDATE games SET scores = ? WHERE number = ?",
                (text, number),
            )?;
        }
    }
    Ok(())
}

fn give_to(score: &mut Score, player: &Player, place: u8) {
    score.player = Some(player.id.0);
    score.who = if player.name.is_empty() {
        Contestant::Numbered(place)
    } else {
        Contestant::Named(player.name.clone())
    };
}
