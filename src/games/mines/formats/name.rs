//! Players' names, which old programs wrote in their machine's code page without saying which.

use super::text::{is_invisible, printable};
use crate::base::io;

const MOST_CHARACTERS: usize = 100;

/// A name that is safe to show, unless it is blank.
pub fn decode(bytes: &[u8]) -> Option<String> {
    let name = io::decode(&bytes[..bytes.len().min(1 << 16)]);
    let name = name.replace(is_invisible, "");
    let name = printable(name.trim(), MOST_CHARACTERS);
    Some(name.trim().to_owned()).filter(|name| !name.is_empty())
}

#[cfg(test)]
mod tests {
    use encoding_rs::{SHIFT_JIS, UTF_8, WINDOWS_1251, WINDOWS_1252};

    use super::*;

    #[test]
    fn local_code_pages_are_told_apart() {
        for (encoding, name) in [
            (SHIFT_JIS, "さくら"),
            (WINDOWS_1251, "Дмитрий Петров"),
            (WINDOWS_1252, "Jürgen Müller"),
            (WINDOWS_1252, "José"),
            (UTF_8, "Zoë 王"),
        ] {
            assert_eq!(decode(&encoding.encode(name).0).as_deref(), Some(name));
        }
    }

    #[test]
    fn a_name_cannot_steer_what_shows_it() {
        let name = decode("\u{1b}[2J\u{202e}Eve\r\nBoard:\0 ".as_bytes());
        assert_eq!(name.as_deref(), Some("[2JEveBoard:"));
        assert_eq!(decode(b" \0\t"), None);
        assert_eq!(decode(&[b'a'; 5000]), Some("a".repeat(100) + "…"));
    }
}
