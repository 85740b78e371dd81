//! Players' names, which old programs wrote in their machine's code page without saying which.

use chardetng::EncodingDetector;
use encoding_rs::{Encoding, GBK, UTF_8, WINDOWS_1251, WINDOWS_1252};

use super::text::printable;

const MOST_CHARACTERS: usize = 100;

/// A name that is safe to show, unless it is blank.
pub fn decode(bytes: &[u8]) -> Option<String> {
    let encoding = match str::from_utf8(bytes) {
        Ok(_) => UTF_8,
        Err(_) => code_page(bytes),
    };
    let bytes = &bytes[..bytes.len().min(8 * MOST_CHARACTERS)];
    let (name, _) = encoding.decode_without_bom_handling(bytes);
    let name = printable(name.trim(), MOST_CHARACTERS);
    Some(name.trim().to_owned()).filter(|name| !name.is_empty())
}

fn code_page(bytes: &[u8]) -> &'static Encoding {
    if is_everyday_chinese(bytes) {
        return GBK;
    }
    let mut detector = EncodingDetector::new();
    detector.feed(&bytes[..bytes.len().min(1024)], true);
    match detector.guess(None, false) {
        // No Western name consists of accented letters alone, but a short Russian one looks so.
        guess if guess == WINDOWS_1252 && !bytes.iter().any(u8::is_ascii_alphabetic) => {
            WINDOWS_1251
        }
        guess => guess,
    }
}

/// Two or three characters are too few for the detector, so GB 2312's common ones are looked for.
fn is_everyday_chinese(bytes: &[u8]) -> bool {
    bytes.split(u8::is_ascii).all(|run| {
        run.chunks(2)
            .all(|pair| matches!(pair, [0xa1 | 0xa3 | 0xb0..=0xd7, 0xa1..=0xfe]))
    })
}

#[cfg(test)]
mod tests {
    use encoding_rs::{SHIFT_JIS, WINDOWS_1250};

    use super::*;

    #[test]
    fn local_code_pages_are_told_apart() {
        for (encoding, name) in [
            (GBK, "王伟"),
            (GBK, "李小明 Li"),
            (GBK, "张鑫"),
            (GBK, "周婷婷"),
            (SHIFT_JIS, "さくら"),
            (WINDOWS_1250, "Łukasz Wałęsa"),
            (WINDOWS_1251, "Иван"),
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
