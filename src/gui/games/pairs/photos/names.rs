//! A photo's name is its path inside the folder, with `/` between the parts. A `%`, and any byte
//! that is not UTF-8, is written `%XX`, so that every file's name can be stored as text.

use std::ffi::{OsStr, OsString};
use std::path::{Component, Path, PathBuf};

const LONGEST_LIST: usize = 5;

/// One part of a name.
pub fn escape(part: &OsStr) -> String {
    let mut text = String::new();
    for chunk in part.as_encoded_bytes().utf8_chunks() {
        text.push_str(&chunk.valid().replace('%', "%25"));
        text.extend(chunk.invalid().iter().map(|byte| format!("%{byte:02X}")));
    }
    text
}

fn unescape(name: &str) -> Vec<u8> {
    let mut pieces = name.split('%');
    let mut bytes = pieces.next().unwrap_or_default().as_bytes().to_vec();
    for piece in pieces {
        let digits = piece.get(..2);
        match digits.and_then(|digits| u8::from_str_radix(digits, 16).ok()) {
            Some(byte) => bytes.extend([&[byte], &piece.as_bytes()[2..]].concat()),
            None => bytes.extend([b"%", piece.as_bytes()].concat()),
        }
    }
    bytes
}

/// Where the photo lies, unless its name leads out of the folder.
pub fn path(folder: &Path, name: &str) -> Option<PathBuf> {
    #[cfg(unix)]
    let inside: OsString = std::os::unix::ffi::OsStringExt::from_vec(unescape(name));
    #[cfg(not(unix))]
    let inside: OsString = String::from_utf8(unescape(name)).ok()?.into();
    let mut path = folder.to_owned();
    for part in Path::new(&inside).components() {
        let Component::Normal(part) = part else {
            return None;
        };
        path.push(part);
    }
    Some(path)
}

/// What a screen reader calls each photo of a deal: its file name without the extension, and a
/// number after any that would sound like an earlier one.
pub fn spoken_names(names: &[String]) -> Vec<String> {
    let mut spoken: Vec<String> = Vec::new();
    for name in names {
        let stem = spoken_stem(name);
        let is_taken = |new: &str| {
            let new = new.to_lowercase();
            spoken.iter().any(|old| old.to_lowercase() == new)
        };
        let mut candidate = stem.clone();
        let mut number = 0;
        while candidate.is_empty() || is_taken(&candidate) {
            number += 1;
            candidate = format!("{stem} ({})", number + 1).trim_start().to_owned();
        }
        spoken.push(candidate);
    }
    spoken
}

fn spoken_stem(name: &str) -> String {
    let name = readable(name);
    let file = name.rsplit('/').next().unwrap_or_default();
    let stem = file.rsplit_once('.').map_or(file, |(stem, _)| stem);
    // In an accessible name, a comma begins a further remark.
    let is_gap = |c: char| c.is_whitespace() || c == ',' || c == char::REPLACEMENT_CHARACTER;
    let words: Vec<_> = stem.split(is_gap).filter(|word| !word.is_empty()).collect();
    words.join(" ")
}

/// The first few names, for a message.
pub fn listed(names: &[String]) -> String {
    let first = names.iter().take(LONGEST_LIST).map(|name| readable(name));
    let rest = (names.len() > LONGEST_LIST).then(|| "…".to_owned());
    first.chain(rest).collect::<Vec<_>>().join(", ")
}

fn readable(name: &str) -> String {
    String::from_utf8_lossy(&unescape(name)).replace(char::is_control, " ")
}
