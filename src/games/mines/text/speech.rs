//! Minesweeper by ear.

use crate::base::grid::Pos;
use crate::games::mines::rules::{Event, Field, Minesweeper, Move};
use crate::i18n::{tr, trn};

/// What to announce. A single cell needs no words: its name changes under the focus.
pub fn of_event(event: Event) -> Option<String> {
    match event {
        Event::Opened {
            by: Move::Open(_),
            cells: 1,
        }
        | Event::Marked(_) => None,
        Event::Opened { cells, .. } => Some(trn!("{n} cell opened", "{n} cells opened", cells)),
        Event::MustStartAt(_) => Some(tr!("Today's board starts on the marked cell.")),
        Event::Undone(_) => Some(tr!("Undone")),
        Event::Redone(_) => Some(tr!("Redone")),
    }
}

/// How many flags the latest move has put, if any.
pub fn flags_put(game: &Minesweeper) -> Option<String> {
    let flags = game
        .last_changed()
        .filter(|&at| game.field().is_flagged(at));
    let flags = flags.count();
    (flags > 0).then(|| trn!("{n} cell flagged", "{n} cells flagged", flags))
}

/// The cells around one, clockwise from above.
pub fn neighbours(field: &Field, at: Pos) -> String {
    let around = [
        (0, -1),
        (1, -1),
        (1, 0),
        (1, 1),
        (0, 1),
        (-1, 1),
        (-1, 0),
        (-1, -1),
    ];
    let spoken = around.into_iter().filter_map(|(across, down)| {
        let what = field
            .face(
                field
                    .size()
                    .cell(i32::from(at.x) + across, i32::from(at.y) + down)?,
            )
            .name();
        Some(match (across, down) {
            (0, -1) => tr!("above: {what}", what = what),
            (1, -1) => tr!("above right: {what}", what = what),
            (1, 0) => tr!("right: {what}", what = what),
            (1, 1) => tr!("below right: {what}", what = what),
            (0, 1) => tr!("below: {what}", what = what),
            (-1, 1) => tr!("below left: {what}", what = what),
            (-1, 0) => tr!("left: {what}", what = what),
            _ => tr!("above left: {what}", what = what),
        })
    });
    spoken.collect::<Vec<_>>().join("; ")
}

/// The next covered, unflagged cell beside a number, in reading order and round again.
pub fn next_frontier(field: &Field, after: Pos) -> Option<Pos> {
    let size = field.size();
    let mut onward =
        (1..=size.cells()).map(|step| size.pos((size.index(after) + step) % size.cells()));
    onward.find(|&at| {
        field.can_open(at)
            && size
                .neighbours(at)
                .any(|other| field.number(other).is_some())
    })
}
