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
    use encoding_rs::{GBK, SHIFT_JIS, WINDOWS_1251, WINDOWS_1252};

    use super::*;

    #[test]
    fn a_name_is_read_in_the_code_page_of_its_own_country() {
        for (country, encoding, name) in [
            ("jp", SHIFT_JIS, "さくら"),
            ("cn", GBK, "李小明 Li"),
            ("ru", WINDOWS_1251, "Дмитрий Петров"),
            ("de", WINDOWS_1252, "Jürgen Müller"),
            ("es", WINDOWS_1252, "José"),
        ] {
            let bytes = encoding.encode(name).0;
            assert_eq!(
                io::guess_encoding(&bytes, Some(country)),
                encoding,
                "{name}"
            );
        }
        assert_eq!(decode("Zoë 王".as_bytes()).as_deref(), Some("Zoë 王"));
    }

    #[test]
    fn a_name_cannot_steer_what_shows_it() {
        let name = decode("\u{1b}[2J\u{202e}Eve\r\nBoard:\0 ".as_bytes());
        assert_eq!(name.as_deref(), Some("[2JEveBoard:"));
        assert_eq!(decode(b" \0\t"), None);
        assert_eq!(decode(&[b'a'; 5000]), Some("a".repeat(100) + "…"));
    }
}
