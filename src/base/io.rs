//! Bytes as text, and files that are replaced in one step.

use std::borrow::Cow;
use std::fs;
use std::io::{self, Write};
use std::path::Path;

use atomic_write_file::AtomicWriteFile;
use chardetng::EncodingDetector;
use encoding_rs::{Encoding, GBK, UTF_8, UTF_16BE, UTF_16LE, WINDOWS_1251, WINDOWS_1252};

/// Text in UTF-8, UTF-16 or a local code page, without its byte-order mark.
pub fn decode(bytes: &[u8]) -> Cow<'_, str> {
    unmarked_encoding(bytes).decode(bytes).0
}

/// The detector alone would misread what the first release reads: UTF-16 with no mark, and the
/// two or three letters of a player's name.
fn unmarked_encoding(bytes: &[u8]) -> &'static Encoding {
    match bytes {
        [1..=255, 0, 1..=255, 0, ..] => return UTF_16LE,
        [0, 1..=255, 0, 1..=255, ..] => return UTF_16BE,
        _ if str::from_utf8(bytes).is_ok() => return UTF_8,
        _ => {}
    }
    // No code page uses a byte below `@` inside a letter.
    let words = bytes.split_inclusive(|&byte| byte < b'@');
    let foreign = words.filter(|word| !word.is_ascii());
    let sample: Vec<u8> = foreign.flatten().take(4096).copied().collect();
    let mut detector = EncodingDetector::new();
    detector.feed(&sample, true);
    match detector.guess(None, false) {
        _ if is_everyday_chinese(&sample) => GBK,
        _ if is_everyday_western(&sample) => WINDOWS_1252,
        // No Western word consists of accented letters alone, but a short Russian one looks so.
        guess if guess == WINDOWS_1252 && !sample.iter().any(u8::is_ascii_alphabetic) => {
            WINDOWS_1251
        }
        guess => guess,
    }
}

/// Whether all that is not ASCII could be common Western letters within words, or a lone sign.
fn is_everyday_western(bytes: &[u8]) -> bool {
    const COMMON: &str = "àáâäçèéêëíîïñóôöùúûüßœ¡¿«»‘’“”–…×÷·€£°²½¼¾\u{a0}";
    bytes.split(|&byte| byte < b'@').all(|word| {
        let text = WINDOWS_1252
            .decode_without_bom_handling(word)
            .0
            .to_lowercase();
        (word.len() < 2 || word.iter().any(u8::is_ascii_alphabetic))
            && text.chars().all(|it| it.is_ascii() || COMMON.contains(it))
    })
}

/// Whether all that is not ASCII could be GB 2312's common characters.
fn is_everyday_chinese(bytes: &[u8]) -> bool {
    bytes.split(u8::is_ascii).all(|run| {
        run.chunks(2)
            .all(|pair| matches!(pair, [0xa1 | 0xa3 | 0xb0..=0xd7, 0xa1..=0xfe]))
    })
}

/// Text without whatever could steer a terminal or reorder the text around it.
pub fn printable(text: &str) -> impl Iterator<Item = char> {
    let steers = |symbol: char| {
        symbol.is_control() || matches!(symbol, '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
    };
    text.chars().filter(move |&symbol| !steers(symbol))
}

/// A file's name, fit to be shown.
pub fn shown(path: impl AsRef<Path>) -> String {
    printable(&path.as_ref().to_string_lossy()).collect()
}

/// A failure, or a power cut, leaves the old file or none. A link stays a link.
pub fn write_atomically(path: &Path, bytes: &[u8]) -> io::Result<()> {
    let path = fs::canonicalize(path).unwrap_or_else(|_| path.into());
    if fs::metadata(&path).is_ok_and(|old| old.permissions().readonly()) {
        return Err(io::ErrorKind::PermissionDenied.into());
    }
    let mut file = AtomicWriteFile::open(path)?;
    file.write_all(bytes)?;
    file.commit()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_few_foreign_words_decide_a_whole_file() {
        for (encoding, name) in [
            (GBK, "王伟"),
            (WINDOWS_1251, "Иван"),
            (WINDOWS_1252, "Größe"),
        ] {
            let text = format!("RawVF_Version: Rev5\r\nPlayer: {name}\r\nBoard:\r\n");
            assert_eq!(decode(&encoding.encode(&text).0), text);
        }
    }

    #[test]
    fn utf_16_needs_no_mark() {
        for text in ["ab 王", "\u{feff}ab 王"] {
            for order in [u16::to_le_bytes, u16::to_be_bytes] {
                let bytes: Vec<u8> = text.encode_utf16().flat_map(order).collect();
                assert_eq!(decode(&bytes), "ab 王");
            }
        }
    }
}
