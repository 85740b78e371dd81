//! Which of the player's own photos a deal shows.

use std::ffi::OsString;
use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};

/// A path as text where it is Unicode, which a folder's name need not be.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(untagged)]
enum Folder {
    Text(String),
    Raw(OsString),
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Photos {
    folder: Folder,
    files: Vec<String>,
}

impl Photos {
    /// `files` are named from inside `folder`, one for each pair.
    pub fn new(folder: PathBuf, files: Vec<String>) -> Self {
        let text = folder.into_os_string().into_string();
        let folder = text.map_or_else(Folder::Raw, Folder::Text);
        Self { folder, files }
    }

    pub fn folder(&self) -> &Path {
        match &self.folder {
            Folder::Text(text) => Path::new(text),
            Folder::Raw(raw) => Path::new(raw),
        }
    }

    pub fn files(&self) -> &[String] {
        &self.files
    }
}
