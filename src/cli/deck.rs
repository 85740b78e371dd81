//! Finding a deck, and checking or listing it before any window opens.

use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};

use super::Failure;
use crate::base::grid::Size;
use crate::games::pairs::formats::{Deck, name_of};
use crate::store;

/// The file at `given` from `folder`, or else the deck that is remembered by that name.
pub fn find(folder: &Path, given: &Path) -> PathBuf {
    let file = folder.join(given);
    if file.is_file() {
        return file;
    }
    let known = store::data_folder().and_then(|data| store::read_decks(&data).ok());
    let name = given.to_string_lossy().to_lowercase();
    let mut known = known.into_iter().flatten();
    known
        .find(|path| name_of(path).to_lowercase() == name)
        .unwrap_or(file)
}

/// The deck must fill a size that was asked for. Otherwise the board is made to fit it.
pub fn load(path: &Path, size: Option<Size>) -> Result<Deck, Failure> {
    let deck = Deck::load(path).map_err(Failure::input)?;
    if let Some(size) = size {
        deck.check_enough(size.cells() / 2)
            .map_err(Failure::input)?;
    }
    Ok(deck)
}

pub fn list(deck: &Deck) -> Result<(), Failure> {
    let mut out = BufWriter::new(io::stdout().lock());
    for [front, back] in &deck.pairs {
        writeln!(out, "{}\t{}", front.text, back.text)?;
    }
    out.flush()?;
    for sentence in deck.left_out.sentences() {
        writeln!(io::stderr(), "{sentence}")?;
    }
    Ok(())
}
