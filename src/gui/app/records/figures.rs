//! Which figures the records show for each game.

use super::columns::Column;
use crate::base::game::Kind;
use crate::i18n::{list, tr};
use crate::play::records::Measure;
use crate::store::Record;

pub struct Figures {
    /// The history's columns. The setting for sorting holds a place in this list.
    pub columns: &'static [Column],
    /// What is charted below the time.
    pub skill: Measure,
    /// Whether the overview has the speed player's bests.
    pub has_speed: bool,
    /// Whether the solver can tell why a game was lost.
    pub explains_losses: bool,
}

const MINESWEEPER: Figures = Figures {
    columns: &[
        Column::Date,
        Column::Result,
        Column::Figure(Measure::Seconds),
        Column::Bbbv,
        Column::Figure(Measure::BbbvPerSecond),
        Column::Clicks,
        Column::Figure(Measure::Efficiency),
    ],
    skill: Measure::BbbvPerSecond,
    has_speed: true,
    explains_losses: true,
};

const MEMORY_GAME: Figures = Figures {
    columns: &[
        Column::Date,
        Column::Result,
        Column::Figure(Measure::Seconds),
        Column::Moves,
        Column::Figure(Measure::Slips),
    ],
    skill: Measure::Slips,
    has_speed: false,
    explains_losses: false,
};

impl Figures {
    pub const fn of(kind: Kind) -> Self {
        match kind {
            Kind::Mines => MINESWEEPER,
            Kind::Pairs | Kind::Cards => MEMORY_GAME,
        }
    }
}

/// A whole row in words.
pub fn describe(record: &Record) -> String {
    list(
        Figures::of(record.kind)
            .columns
            .iter()
            .filter_map(|column| {
                let text = column.text(record)?;
                Some(if column.is_number() {
                    tr!("{name}: {value}", name = column.name(), value = text)
                } else {
                    text
                })
            }),
    )
}
