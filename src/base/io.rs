//! Bytes as text, and files that are replaced in one step.

use std::borrow::Cow;
use std::fs;
use std::io::{self, Read};
use std::path::Path;
use std::sync::LazyLock;

use atomic_write_file::AtomicWriteFile;
use chardetng::EncodingDetector;
use encoding_rs::Encoding;

/// Text in UTF-8, a local code page or marked UTF-16, without its byte-order mark.
pub fn decode(bytes: &[u8]) -> Cow<'_, str> {
    guess_encoding(bytes, user_country()).decode(bytes).0
}

/// `country` tips the balance where there is little text to go by. It is a lower-case top-level
/// domain, such as `gr`.
pub fn guess_encoding(bytes: &[u8], country: Option<&str>) -> &'static Encoding {
    let mut detector = EncodingDetector::new();
    detector.feed(bytes, true);
    detector.guess(country.map(str::as_bytes), true)
}

/// The region of the user's locale, in lower case.
pub fn user_country() -> Option<&'static str> {
    static COUNTRY: LazyLock<Option<String>> =
        LazyLock::new(|| sys_locale::get_locales().find_map(|tag| country_of(&tag)));
    COUNTRY.as_deref()
}

fn country_of(language_tag: &str) -> Option<String> {
    let is_region =
        |part: &&str| part.len() == 2 && part.bytes().all(|it| it.is_ascii_alphabetic());
    let region = language_tag.split('-').skip(1).find(is_region)?;
    Some(region.to_ascii_lowercase())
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
    copy_atomically(path, bytes)
}

/// [`write_atomically`] for more than should be held in memory.
pub fn copy_atomically(path: &Path, mut source: impl Read) -> io::Result<()> {
    let path = fs::canonicalize(path).unwrap_or_else(|_| path.into());
    if fs::metadata(&path).is_ok_and(|old| old.permissions().readonly()) {
        return Err(io::ErrorKind::PermissionDenied.into());
    }
    let mut file = AtomicWriteFile::open(path)?;
    io::copy(&mut source, file.as_file_mut())?;
    file.commit()
}

#[cfg(test)]
mod tests {
    use encoding_rs::{GBK, SHIFT_JIS, WINDOWS_1250, WINDOWS_1251, WINDOWS_1252, WINDOWS_1253};

    use super::*;

    #[test]
    fn a_few_words_are_read_in_the_code_page_of_the_users_country() {
        for (locale, encoding, name) in [
            ("zh-Hans-CN", GBK, "王伟"),
            ("zh-CN", GBK, "李小明 Li"),
            ("zh-CN", GBK, "张鑫"),
            ("ja-JP", SHIFT_JIS, "さくら"),
            ("pl-PL", WINDOWS_1250, "Łukasz Wałęsa"),
            ("ru-RU", WINDOWS_1251, "Иван Петров"),
            ("el-GR", WINDOWS_1253, "Νίκος"),
            ("de-DE", WINDOWS_1252, "Größe"),
            ("en-US", WINDOWS_1252, "José"),
        ] {
            let text = format!("RawVF_Version: Rev5\r\nPlayer: {name}\r\nBoard:\r\n");
            let country = country_of(locale);
            let bytes = encoding.encode(&text).0;
            let guess = guess_encoding(&bytes, country.as_deref());
            assert_eq!(guess.decode(&bytes).0, text);
        }
        assert_eq!(["de", "es-419", "C"].map(country_of), [None, None, None]);
    }

    #[test]
    fn utf_16_is_known_by_its_mark() {
        for order in [u16::to_le_bytes, u16::to_be_bytes] {
            let bytes: Vec<u8> = "\u{feff}ab 王".encode_utf16().flat_map(order).collect();
            assert_eq!(decode(&bytes), "ab 王");
        }
    }
}
