//! What the pages of Animal Pairs and Card Table share.

use crate::base::chance::fresh_seed;
use crate::base::game::{Button, Game, Millis, Origin, Summary};
use crate::base::grid::{Pos, Size};
use crate::games::matching::Tally;
use crate::gui::board::{Area, Brush, Gesture};
use crate::gui::kit::counters::Counter;
use crate::gui::session::scene::time_counter;
use crate::i18n::{tr, trn};

/// The seed and origin to deal with. A player who chose the seed may know the deal.
pub fn seeded(chosen: Option<u64>) -> (u64, Origin) {
    chosen.map_or_else(
        || (fresh_seed(), Origin::Dealt),
        |seed| (seed, Origin::Given),
    )
}

/// The tile or card that a gesture turns. The press counts, not the release.
pub fn target(gesture: Gesture, size: Size) -> Option<Pos> {
    match gesture {
        Gesture::Press(press) if press.button == Button::Left => press.point.cell(size),
        Gesture::Activate(at) => Some(at),
        _ => None,
    }
}

pub fn counters(game: &impl Game, now: Millis, tally: &Tally) -> Vec<Counter> {
    vec![
        time_counter(game, now),
        Counter::new(tr!("Moves"), tally.moves()),
    ]
}

pub fn match_words(pairs_left: u32) -> String {
    trn!(
        "A match! {n} pair left.",
        "A match! {n} pairs left.",
        pairs_left
    )
}

/// Lifts a tile or card off the table.
pub fn cast_shadow(brush: &Brush, area: Area, radius: f64) {
    let depth = (area.width / 60.0).max(1.0);
    for (drop, spread) in [(1.0, 0.0), (1.2, 0.6)] {
        let y = area.y + drop * depth;
        let grown = spread * depth;
        brush.fill(
            Area { y, ..area }.inset(-grown),
            radius + grown,
            "tile_shadow",
        );
    }
}

/// The time and the moves, and below them `verdict`, which says whether they set a record.
pub fn result_paragraph(summary: &Summary, verdict: Option<String>) -> String {
    let result = tr!(
        "It took {time} and {moves}.",
        time = trn!("{n} second", "{n} seconds", summary.time / 1000),
        moves = trn!("{n} move", "{n} moves", summary.moves),
    );
    Vec::from_iter([result].into_iter().chain(verdict)).join("\n")
}
