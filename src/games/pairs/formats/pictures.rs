//! Cells that name a picture, which must lie in the deck's own folder or below it.

use std::fs;
use std::path::{Path, PathBuf};

use super::{Cell, DeckProblem};

const EXTENSIONS: [&str; 12] = [
    "avif", "bmp", "gif", "heic", "heif", "jpeg", "jpg", "png", "svg", "tif", "tiff", "webp",
];

pub fn is_file_name(text: &str) -> bool {
    text.rsplit_once('.').is_some_and(|(stem, extension)| {
        !stem.is_empty()
            && EXTENSIONS
                .iter()
                .any(|known| extension.eq_ignore_ascii_case(known))
    })
}

/// With its links resolved.
pub struct Folder(PathBuf);

impl Folder {
    pub fn new(path: &Path) -> Self {
        Self(path.canonicalize().unwrap_or_else(|_| path.into()))
    }

    pub fn cell(&self, text: String) -> Result<Cell, DeckProblem> {
        if !is_file_name(&text) {
            return Ok(Cell::new(text, false));
        }
        let parts: Vec<_> = text
            .split(['/', '\\'])
            .filter(|&part| part != ".")
            .collect();
        // A colon marks a drive or an address. Nothing is asked of the disk about such a name.
        if parts
            .iter()
            .any(|part| matches!(*part, "" | "..") || part.contains(':'))
        {
            return Err(DeckProblem::PictureOutside(text));
        }
        let name = parts.join("/");
        let path = parts
            .iter()
            .fold(self.0.clone(), |path, part| path.join(part));
        let is_plainly_here =
            parts.len() == 1 && fs::symlink_metadata(&path).is_ok_and(|it| it.is_file());
        if !is_plainly_here {
            match path.canonicalize() {
                Ok(real) if !real.starts_with(&self.0) => {
                    return Err(DeckProblem::PictureOutside(text));
                }
                Ok(real) if real.is_file() => {}
                _ => return Err(DeckProblem::PictureMissing(text)),
            }
        }
        Ok(Cell::new(name, true))
    }
}
