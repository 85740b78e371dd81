//! Lists a folder's files, and tells which of them are the same.

use std::collections::{HashSet, VecDeque};
use std::fs::{self, File};
use std::hash::{DefaultHasher, Hasher};
use std::io::{self, Read, Seek, SeekFrom};
use std::path::{Path, PathBuf};

use gtk::gio::{Cancellable, prelude::*};

use super::{PhotoError, decode, names};

pub const MOST_FILES: usize = 200_000;
/// How much of a file's start, middle and end goes into its glimpse.
const GLIMPSE: u64 = 4096;

pub struct PhotoFile {
    pub name: String,
    pub path: PathBuf,
    pub bytes: u64,
}

#[derive(Default)]
pub struct Listing {
    /// In order of name, whatever order the file system has.
    pub files: Vec<PhotoFile>,
    pub skipped: usize,
}

/// Every file that might be a picture, subfolders included. Hidden ones are left out: they are
/// thumbnails and other programs' notes.
pub fn list(folder: &Path, most: usize, stop: &Cancellable) -> Result<Listing, PhotoError> {
    let unreadable = |cause| PhotoError::Unreadable {
        folder: folder.to_owned(),
        cause,
    };
    let root = folder.canonicalize().map_err(unreadable)?;
    // A link back to the folder, or to one above it, leads nowhere new.
    let mut visited: HashSet<PathBuf> = root.ancestors().map(Path::to_owned).collect();
    let mut waiting = VecDeque::from([(root, String::new())]);
    let mut listing = Listing::default();
    let mut room = most;
    while let Some((directory, prefix)) = waiting.pop_front() {
        let children = match children(&directory, room + 1) {
            Ok(children) => children,
            Err(cause) if prefix.is_empty() => return Err(unreadable(cause)),
            Err(_) => {
                listing.skipped += 1;
                continue;
            }
        };
        room = room
            .checked_sub(children.len())
            .ok_or(PhotoError::TooManyFiles { most })?;
        for (name, path) in children.into_iter().take_while(|_| !stop.is_cancelled()) {
            let name = format!("{prefix}{name}");
            match fs::metadata(&path) {
                Ok(about) if about.is_dir() => {
                    let real = path.canonicalize().unwrap_or(path);
                    if visited.insert(real.clone()) {
                        waiting.push_back((real, name + "/"));
                    }
                }
                Ok(about) if decode::may_be_read(&about) => listing.files.push(PhotoFile {
                    name,
                    path,
                    bytes: about.len(),
                }),
                _ => listing.skipped += 1,
            }
        }
    }
    listing.files.sort_by(|a, b| a.name.cmp(&b.name));
    Ok(listing)
}

fn children(directory: &Path, most: usize) -> io::Result<Vec<(String, PathBuf)>> {
    let mut children: Vec<_> = fs::read_dir(directory)?
        .map_while(Result::ok)
        .map(|child| (names::escape(&child.file_name()), child.path()))
        .filter(|(name, _)| !name.starts_with('.'))
        .take(most)
        .collect();
    children.sort();
    Ok(children)
}

impl PhotoFile {
    /// Equal for identical files, and seldom for others. Reads little.
    pub fn glimpse(&self) -> io::Result<u64> {
        let mut file = File::open(&self.path)?;
        let mut hash = DefaultHasher::new();
        for start in [0, self.bytes / 2, self.bytes.saturating_sub(GLIMPSE)] {
            let mut piece = vec![0; GLIMPSE.min(self.bytes - start) as usize];
            file.seek(SeekFrom::Start(start))?;
            file.read_exact(&mut piece)?;
            hash.write(&piece);
        }
        Ok(hash.finish())
    }

    pub fn is_identical_to(&self, other: &Self) -> io::Result<bool> {
        if self.bytes != other.bytes || self.glimpse()? != other.glimpse()? {
            return Ok(false);
        }
        let mut files = [File::open(&self.path)?, File::open(&other.path)?];
        let mut pieces = [vec![0; 1 << 16], vec![0; 1 << 16]];
        let mut left = self.bytes as usize;
        while left > 0 {
            for (file, piece) in files.iter_mut().zip(&mut pieces) {
                piece.truncate(left);
                file.read_exact(piece)?;
            }
            if pieces[0] != pieces[1] {
                return Ok(false);
            }
            left -= pieces[0].len();
        }
        Ok(true)
    }
}
