//! The player's own photos, as tiles. Files are only read, and never on the GTK thread;
//! dropping one of the futures stops its worker.

mod decode;
mod error;
mod folder;
mod header;
mod names;
mod pick;
mod stored;
#[cfg(test)]
mod tests;

use std::path::PathBuf;

use gtk::{gdk, gio};

pub use error::{PhotoError, Skipped};
pub use names::spoken_names;

use crate::games::pairs::rules::Material;
use crate::gui::kit::task::off_thread;
use crate::store::Store;

/// No tile is loaded larger than this, in pixels.
const LARGEST_SIDE: i32 = 1024;

#[derive(Clone, Debug)]
pub struct Photo {
    /// The path inside the folder, as text that can be stored and given to [`load`].
    pub name: String,
    /// Upright and whole, in any shape.
    pub texture: gdk::Texture,
}

pub struct Choice {
    pub photos: Vec<Photo>,
    pub skipped: Skipped,
}

/// Draws `count` different pictures evenly from a folder and its subfolders, to fit `side` pixels.
pub async fn choose(
    folder: PathBuf,
    count: usize,
    seed: u64,
    side: i32,
) -> Result<Choice, PhotoError> {
    let side = side.clamp(1, LARGEST_SIDE);
    let picked = off_thread(gio::Cancellable::new(), move |stop| {
        pick::choose(&folder, count, seed, side, stop)
    })
    .await??;
    Ok(Choice {
        photos: picked.tiles.into_iter().map(Photo::from).collect(),
        skipped: picked.skipped,
    })
}

/// Loads photos that were chosen before, in the order of `names`.
pub async fn load(
    folder: PathBuf,
    names: Vec<String>,
    side: i32,
) -> Result<Vec<Photo>, PhotoError> {
    let side = side.clamp(1, LARGEST_SIDE);
    let tiles = off_thread(gio::Cancellable::new(), move |stop| {
        pick::load(&folder, &names, side, stop)
    })
    .await??;
    Ok(tiles.into_iter().map(Photo::from).collect())
}

/// Loads the photos of a deal: from their folder, or from the stored deck that it was drawn from.
pub async fn load_dealt(
    store: Store,
    material: Material,
    side: i32,
) -> Result<Vec<Photo>, PhotoError> {
    let Some(photos) = material.photos else {
        return Ok(Vec::new());
    };
    let Some(deck) = material.hand.and_then(|hand| hand.id) else {
        return load(photos.folder().into(), photos.files().into(), side).await;
    };
    let side = side.clamp(1, LARGEST_SIDE);
    let tiles = off_thread(gio::Cancellable::new(), move |stop| {
        stored::load(&store, &deck, photos.files(), side, stop)
    })
    .await??;
    Ok(tiles.into_iter().map(Photo::from).collect())
}

/// The side at which to load again, if photos loaded at `loaded` pixels are now drawn larger.
/// It leaves room to grow, so that dragging the window's edge does not reload at every step.
pub fn sharper_side(loaded: i32, drawn: i32) -> Option<i32> {
    (drawn.min(LARGEST_SIDE) > loaded).then(|| (drawn + drawn / 4).min(LARGEST_SIDE))
}

impl From<pick::LoadedPhoto> for Photo {
    fn from(tile: pick::LoadedPhoto) -> Self {
        Self {
            name: tile.name,
            texture: gdk::Texture::for_pixbuf(&tile.pixels.pixbuf()),
        }
    }
}
