//! Cells that name a picture or a sound, which must lie in the deck's own folder or below it.

use std::cell::RefCell;
use std::collections::{HashMap, HashSet};
use std::fs;
use std::path::{Path, PathBuf};

use super::deck::composed;

const PICTURES: [&str; 12] = [
    "avif", "bmp", "gif", "heic", "heif", "jpeg", "jpg", "png", "svg", "tif", "tiff", "webp",
];
const SOUNDS: [&str; 7] = ["flac", "m4a", "mp3", "oga", "ogg", "opus", "wav"];

pub fn is_picture_name(text: &str) -> bool {
    ends_in(text, &PICTURES)
}

pub fn is_sound_name(text: &str) -> bool {
    ends_in(text, &SOUNDS)
}

fn ends_in(text: &str, extensions: &[&str]) -> bool {
    text.rsplit_once('.').is_some_and(|(stem, extension)| {
        !stem.is_empty()
            && extensions
                .iter()
                .any(|it| extension.eq_ignore_ascii_case(it))
    })
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum NotFound {
    Missing,
    Outside,
}

/// Where a deck's pictures and sounds are looked for.
#[derive(Clone, Debug, Default)]
pub struct Media {
    /// One that the player chose instead of the file's own.
    pub folder: Option<PathBuf>,
    /// Those that have been copied already, and so need not be there any more.
    pub copied: HashSet<String>,
}

pub struct Folder<'a> {
    copied: &'a HashSet<String>,
    /// With its links resolved. Pasted text has none.
    root: Option<PathBuf>,
    /// For each directory that was looked in, its entries by their names in form NFC.
    listings: RefCell<HashMap<PathBuf, HashMap<String, PathBuf>>>,
}

impl<'a> Folder<'a> {
    pub fn new(own: Option<&Path>, media: &'a Media) -> Self {
        let path = media.folder.as_deref().or(own);
        Self {
            copied: &media.copied,
            root: path.and_then(|path| path.canonicalize().ok()),
            listings: RefCell::default(),
        }
    }

    /// The file's name with `/` between its parts, and where it lies unless only its copy is left.
    /// `text` is in form NFC.
    pub fn find(&self, text: &str) -> Result<(String, Option<PathBuf>), NotFound> {
        let parts: Vec<_> = text.split(['/', '\\']).filter(|&it| it != ".").collect();
        // A colon marks a drive or an address. Nothing is asked of the disk about such a name.
        if parts
            .iter()
            .any(|it| matches!(*it, "" | "..") || it.contains(':'))
        {
            return Err(NotFound::Outside);
        }
        let name = parts.join("/");
        match self.locate(&parts) {
            Err(NotFound::Missing) if self.copied.contains(&name) => Ok((name, None)),
            path => Ok((name, Some(path?))),
        }
    }

    fn locate(&self, parts: &[&str]) -> Result<PathBuf, NotFound> {
        let root = self.root.as_ref().ok_or(NotFound::Missing)?;
        let mut path = root.clone();
        for part in parts {
            let child = self.child(&path, part).canonicalize();
            path = child.map_err(|_| NotFound::Missing)?;
            if !path.starts_with(root) {
                return Err(NotFound::Outside);
            }
        }
        if !path.is_file() {
            return Err(NotFound::Missing);
        }
        Ok(path)
    }

    /// A file from a Mac may have its accents decomposed.
    fn child(&self, directory: &Path, name: &str) -> PathBuf {
        if name.is_ascii() {
            return directory.join(name);
        }
        let mut listings = self.listings.borrow_mut();
        let listing = listings.entry(directory.into()).or_insert_with(|| {
            let entries = fs::read_dir(directory).into_iter().flatten().flatten();
            entries
                .map(|it| (composed(it.file_name().to_string_lossy().into()), it.path()))
                .collect()
        });
        let listed = listing.get(name).cloned();
        listed.unwrap_or_else(|| directory.join(name))
    }
}
