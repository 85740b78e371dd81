//! Decides which files to read, and reads them.

use std::collections::HashMap;
use std::path::Path;

use gtk::gio::{Cancellable, prelude::*};
use rayon::prelude::*;

use super::decode::{self, Pixels};
use super::folder::{self, PhotoFile};
use super::{PhotoError, Skipped, names};
use crate::base::chance::Chance;

/// Formats other than JPEG are decoded at full size, so more at once would take too much memory.
const DECODERS: usize = 2;

pub struct LoadedPhoto {
    pub name: String,
    pub pixels: Pixels,
}

pub struct Picked {
    pub tiles: Vec<LoadedPhoto>,
    pub skipped: Skipped,
}

pub fn choose(
    folder: &Path,
    count: usize,
    seed: u64,
    side: i32,
    stop: &Cancellable,
) -> Result<Picked, PhotoError> {
    let listing = folder::list(folder, folder::MOST_FILES, stop)?;
    let mut draw = Draw::new(&listing.files, seed, stop);
    let mut tiles = Vec::new();
    let mut skipped = Skipped::unreadable(listing.skipped);
    while tiles.len() < count {
        let batch: Vec<_> = draw.by_ref().take(count - tiles.len()).collect();
        if batch.is_empty() {
            return Err(PhotoError::TooFew {
                needed: count,
                found: tiles.len(),
                skipped,
            });
        }
        let pictures = in_parallel(&batch, |file| decode::picture(&file.path, side, stop));
        for (file, picture) in batch.into_iter().zip(pictures) {
            let name = file.name.clone();
            match picture {
                Ok(pixels) => tiles.push(LoadedPhoto { name, pixels }),
                Err(cause) => skipped.add(cause),
            }
        }
    }
    Ok(Picked { tiles, skipped })
}

pub fn load(
    folder: &Path,
    names: &[String],
    side: i32,
    stop: &Cancellable,
) -> Result<Vec<LoadedPhoto>, PhotoError> {
    let read = |name: &String| decode::picture(&names::path(folder, name)?, side, stop).ok();
    let mut tiles = Vec::new();
    let mut gone = Vec::new();
    for (name, picture) in names.iter().cloned().zip(in_parallel(names, read)) {
        match picture {
            Some(pixels) => tiles.push(LoadedPhoto { name, pixels }),
            None => gone.push(name),
        }
    }
    if gone.is_empty() {
        return Ok(tiles);
    }
    Err(PhotoError::Gone {
        folder: folder.to_owned(),
        names: gone,
    })
}

fn in_parallel<T: Sync, U: Send>(items: &[T], work: impl Fn(&T) -> U + Send + Sync) -> Vec<U> {
    match rayon::ThreadPoolBuilder::new()
        .num_threads(DECODERS)
        .build()
    {
        Ok(pool) => pool.install(|| items.par_iter().with_max_len(1).map(work).collect()),
        Err(_) => items.iter().map(work).collect(),
    }
}

/// Yields files in a seeded order, never two with the same content.
///
/// A picture with many copies must come no more often than any other, yet the folder cannot be
/// read whole. So of the files that look alike at a glimpse only the first by name takes part,
/// and the others are compared in full only if the folder runs out.
struct Draw<'a> {
    shuffled: Vec<&'a PhotoFile>,
    put_off: Vec<&'a PhotoFile>,
    by_size: HashMap<u64, SameSize<'a>>,
    stop: &'a Cancellable,
}

/// Only files of one size can be identical.
#[derive(Default)]
struct SameSize<'a> {
    /// Those not yet glimpsed, last name first.
    unseen: Vec<&'a PhotoFile>,
    /// For each glimpse, the different files known to have it, the first by name in front.
    seen: HashMap<u64, Vec<&'a PhotoFile>>,
}

impl<'a> Draw<'a> {
    fn new(files: &'a [PhotoFile], seed: u64, stop: &'a Cancellable) -> Self {
        let mut by_size: HashMap<u64, SameSize> = HashMap::new();
        for file in files.iter().rev() {
            by_size.entry(file.bytes).or_default().unseen.push(file);
        }
        let mut shuffled: Vec<_> = files.iter().collect();
        Chance::new(seed).shuffle(&mut shuffled);
        Self {
            shuffled,
            put_off: Vec::new(),
            by_size,
            stop,
        }
    }

    /// The different files known to look like this one. `None` if it cannot be read.
    fn lookalikes(&mut self, file: &PhotoFile) -> Option<&mut Vec<&'a PhotoFile>> {
        let glimpse = file.glimpse().ok()?;
        let group = self.by_size.get_mut(&file.bytes)?;
        while !group.seen.contains_key(&glimpse) && !self.stop.is_cancelled() {
            let next = group.unseen.pop()?;
            if let Ok(glimpse) = next.glimpse() {
                group.seen.entry(glimpse).or_insert_with(|| vec![next]);
            }
        }
        group.seen.get_mut(&glimpse)
    }
}

impl<'a> Iterator for Draw<'a> {
    type Item = &'a PhotoFile;

    fn next(&mut self) -> Option<&'a PhotoFile> {
        while !self.stop.is_cancelled()
            && let Some(file) = self.shuffled.pop()
        {
            match self.lookalikes(file) {
                Some(known) if known[0].name != file.name => self.put_off.push(file),
                _ => return Some(file),
            }
        }
        while !self.stop.is_cancelled()
            && let Some(file) = self.put_off.pop()
        {
            let is_copy = |other: &&PhotoFile| file.is_identical_to(other).unwrap_or(true);
            if let Some(known) = self.lookalikes(file)
                && !known.iter().any(is_copy)
            {
                known.push(file);
                return Some(file);
            }
        }
        None
    }
}
