//! A deck as CSV, for a teacher's spreadsheet.

use std::io;

use super::{KeptDeck, texts};
use crate::i18n::tr;
use crate::store::Store;
use crate::store::export::defuse;

/// Its pairs, and a column for each player: their misses, or nothing for a pair that they have
/// not seen. The byte-order mark tells Excel that it is UTF-8.
pub fn csv(store: &Store, kept: &KeptDeck) -> io::Result<Vec<u8>> {
    let id = &kept.about.id;
    let players = store.players().wait();
    let progress = players
        .iter()
        .map(|it| store.deck_progress(id, Some(it.id)).wait());
    let progress: Vec<_> = progress.collect();
    let mut writer = ::csv::WriterBuilder::new()
        .terminator(::csv::Terminator::CRLF)
        .from_writer("\u{feff}".as_bytes().to_vec());
    let mut write = |cells: Vec<String>| {
        writer.write_record(cells.iter().map(|cell| defuse(cell).into_owned()))
    };
    // In English, these two are recognised when the file is opened as a deck.
    let sides = ["Front", "Back"].map(String::from);
    let names = players
        .iter()
        .map(|it| tr!("Misses: {player}", player = it.shown_name()));
    write(sides.into_iter().chain(names).collect())?;
    for pair in kept.deck.pairs.iter().map(texts) {
        let misses = progress.iter().map(|own| own.get(&pair));
        let misses = misses.map(|it| it.map(|it| it.misses.to_string()).unwrap_or_default());
        write(pair.iter().cloned().chain(misses).collect())?;
    }
    writer.into_inner().map_err(|error| error.into_error())
}
