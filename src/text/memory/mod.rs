//! Words for Animal Pairs and Card Table.

mod cards;
mod ending;
mod pairs;
mod pictures;
pub mod rules;

use super::{tr, trn};
use crate::cards::TableSize;
use crate::game::Kind;
use crate::grid::Size;
use crate::pairs::Options;

/// What to call a list of records. One that this version does not know keeps its stored name.
pub fn category_name(kind: Kind, category: &str) -> String {
    let name = match kind {
        Kind::Pairs => Options::from_category(category).map(Options::name),
        Kind::Cards => TableSize::from_category(category).map(TableSize::name),
        Kind::Mines => None,
    };
    name.unwrap_or_else(|| category.to_owned())
}

pub fn size_name(size: Size) -> String {
    trn!(
        "{columns} × {rows}, {n} pair",
        "{columns} × {rows}, {n} pairs",
        size.cells() / 2,
        columns = size.columns(),
        rows = size.rows(),
    )
}

/// Joins the items of a list with the language's own comma.
pub fn list(items: impl IntoIterator<Item = String>) -> String {
    let join = |first, second| tr!("{first}, {second}", first = first, second = second);
    items.into_iter().reduce(join).unwrap_or_default()
}
