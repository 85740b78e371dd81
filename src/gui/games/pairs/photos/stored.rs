//! A stored deck's pictures. The decoders read files, so each is written to a temporary one.

use std::fs;

use gtk::gio::Cancellable;

use super::PhotoError;
use super::pick::{self, LoadedPhoto};
use crate::store::Store;

pub fn load(
    store: &Store,
    deck: &str,
    names: &[String],
    side: i32,
    stop: &Cancellable,
) -> Result<Vec<LoadedPhoto>, PhotoError> {
    let unwritable = |cause| PhotoError::Unreadable {
        folder: std::env::temp_dir(),
        cause,
    };
    let folder = tempfile::tempdir().map_err(unwritable)?;
    // Numbered, so that no name from the store becomes a path.
    let files: Vec<String> = (0..names.len()).map(|place| place.to_string()).collect();
    for (name, file) in names.iter().zip(&files) {
        if let Some(content) = store.deck_file(deck, &name.replace("%25", "%")).wait() {
            fs::write(folder.path().join(file), content).map_err(unwritable)?;
        }
    }
    pick::load(folder.path(), &files, side, stop).map_err(|error| match error {
        PhotoError::Gone { names: gone, .. } => {
            let named = names
                .iter()
                .zip(&files)
                .filter(|(_, file)| gone.contains(file));
            PhotoError::NotInDeck(named.map(|(name, _)| name.clone()).collect())
        }
        other => other,
    })
}
