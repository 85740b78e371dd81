//! One language's gettext catalogue, read without the C library so that it needs no installed
//! locale.

use std::borrow::Cow;
use std::sync::OnceLock;
use std::{env, fs};

use tr::{MoTranslator, Translator};

/// The name and compiled catalogue of each file in `resources/po`.
const BUILT_IN: &[(&str, &[u8])] = &include!(concat!(env!("OUT_DIR"), "/catalogues.rs"));

const RIGHT_TO_LEFT: [&str; 9] = ["ar", "ckb", "dv", "fa", "he", "ps", "ug", "ur", "yi"];

pub struct Catalogue {
    name: String,
    messages: MoTranslator,
}

impl Catalogue {
    /// An installed file wins over the built-in one, so a translator needs no compiler.
    pub fn find(name: &str) -> Option<Self> {
        Self::installed(name).or_else(|| Self::built_in(name))
    }

    fn installed(name: &str) -> Option<Self> {
        let binary = env::current_exe().ok()?;
        let prefix = binary.parent()?.parent()?;
        let file = prefix.join(format!("share/locale/{name}/LC_MESSAGES/facedown.mo"));
        Self::read(name, fs::read(file).ok()?)
    }

    fn built_in(name: &str) -> Option<Self> {
        let (_, bytes) = BUILT_IN.iter().find(|(known, _)| *known == name)?;
        Self::read(name, bytes.to_vec())
    }

    /// A built-in catalogue, parsed on first use and then cached.
    pub fn kept(name: &str) -> Option<&'static Self> {
        static KEPT: [OnceLock<Option<Catalogue>>; BUILT_IN.len()] =
            [const { OnceLock::new() }; BUILT_IN.len()];
        let place = BUILT_IN.iter().position(|(known, _)| *known == name)?;
        KEPT[place].get_or_init(|| Self::built_in(name)).as_ref()
    }

    pub fn name(&self) -> &str {
        &self.name
    }

    fn read(name: &str, mut bytes: Vec<u8>) -> Option<Self> {
        expose_plural_rule(&mut bytes);
        Some(Self {
            name: name.to_owned(),
            messages: MoTranslator::from_vec_u8(bytes).ok()?,
        })
    }

    pub fn is_right_to_left(&self) -> bool {
        let language = self.name.split('_').next();
        language.is_some_and(|language| RIGHT_TO_LEFT.contains(&language))
    }

    pub fn get<'a>(&'a self, text: &'a str) -> Cow<'a, str> {
        self.messages.translate(text, None)
    }

    pub fn get_plural<'a>(&'a self, one: &'a str, many: &'a str, count: u64) -> Cow<'a, str> {
        self.messages.ntranslate(count, one, many, None)
    }
}

/// `tr` 0.1.11 misses a rule that follows a space, as gettext writes it, and silently uses the
/// English one. This moves the space instead of deleting it, so the `.mo` file's offsets stay
/// valid.
fn expose_plural_rule(bytes: &mut [u8]) {
    const USUAL: &[u8] = b"; plural=";
    if let Some(at) = bytes.windows(USUAL.len()).position(|part| part == USUAL) {
        bytes[at..at + USUAL.len()].copy_from_slice(b";plural= ");
    }
}

#[cfg(test)]
mod tests {
    use polib::message::Message;

    use super::*;

    /// Which form each count gets under the header of a shipped language.
    fn forms<const N: usize>(name: &str, counts: [u64; N]) -> [String; N] {
        let source = format!("{}/resources/po/{name}.po", env!("CARGO_MANIFEST_DIR"));
        let header = polib::po_file::parse(source.as_ref()).unwrap().metadata;
        let numbered = (0..header.plural_rules.nplurals).map(|form| form.to_string());
        let message = Message::build_plural()
            .with_msgid("one".into())
            .with_msgid_plural("many".into())
            .with_msgstr_plural(numbered.collect())
            .done();
        let mut messages = polib::catalog::Catalog::new(header);
        messages.append_or_update(message);
        let file = tempfile::NamedTempFile::new().unwrap();
        polib::mo_file::write(&messages, file.path()).unwrap();
        let catalogue = Catalogue::read(name, fs::read(file.path()).unwrap()).unwrap();
        counts.map(|count| catalogue.get_plural("one", "many", count).into_owned())
    }

    #[test]
    fn each_language_counts_in_its_own_way() {
        assert_eq!(forms("de", [0, 1, 2]), ["1", "0", "1"]);
        assert_eq!(forms("es", [0, 1, 2]), ["1", "0", "1"]);
        assert_eq!(forms("fr", [0, 1, 2]), ["0", "0", "1"]);
        assert_eq!(forms("zh_CN", [0, 1, 2]), ["0", "0", "0"]);
        assert_eq!(
            forms("ar", [0, 1, 2, 3, 10, 11, 99, 100, 102, 103, 111]),
            ["0", "1", "2", "3", "3", "4", "4", "5", "5", "3", "4"]
        );
    }

    #[test]
    fn every_built_in_catalogue_loads_and_knows_its_direction() {
        for name in ["ar", "de", "es", "fr", "zh_CN"] {
            let catalogue = Catalogue::built_in(name).expect(name);
            assert_eq!(catalogue.is_right_to_left(), name == "ar");
            assert_eq!(
                catalogue.get("Not in any catalogue"),
                "Not in any catalogue"
            );
        }
    }
}
