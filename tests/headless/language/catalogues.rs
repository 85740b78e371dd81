//! The template against the source, and each translation against the template.

use std::collections::BTreeSet;
use std::path::PathBuf;

use polib::catalog::Catalog;
use polib::message::{Message, MessageView};
use polib::metadata::CatalogMetadata;
use polib::po_file;

use super::{SHIPPED, catalogue, extract, files, places, root};

const HEADER: &str = "Project-Id-Version: facedown
MIME-Version: 1.0
Content-Type: text/plain; charset=UTF-8
Content-Transfer-Encoding: 8bit
Plural-Forms: nplurals=2; plural=(n != 1);";

fn template_file() -> PathBuf {
    root().join("resources/po/facedown.pot")
}

fn template_from_source() -> Catalog {
    let mut template = Catalog::new(CatalogMetadata::parse(HEADER).unwrap());
    for text in extract::everything() {
        let mut message = match text.many {
            Some(many) => {
                let mut message = Message::build_plural();
                message
                    .with_msgid_plural(many)
                    .with_msgstr_plural(vec![String::new(); 2]);
                message
            }
            None => Message::build_singular(),
        };
        message
            .with_msgid(text.one)
            .with_extracted_comments(text.comments.into_iter().collect::<Vec<_>>().join("\n"))
            .with_source(text.sources.into_iter().collect::<Vec<_>>().join("\n"));
        template.append_or_update(message.done());
    }
    template
}

fn english(message: &dyn MessageView) -> (&str, Option<&str>) {
    (message.msgid(), message.msgid_plural().ok())
}

#[track_caller]
fn assert_same_strings(name: &str, actual: &Catalog, wanted: &Catalog) {
    let [actual, wanted] =
        [actual, wanted].map(|all| all.messages().map(english).collect::<BTreeSet<_>>());
    assert!(
        actual == wanted,
        "{name} needs scripts/update-translations.\nMissing: {:?}\nStale: {:?}",
        wanted.difference(&actual).collect::<Vec<_>>(),
        actual.difference(&wanted).collect::<Vec<_>>(),
    );
}

#[test]
fn the_template_holds_exactly_the_strings_in_use() {
    let wanted = template_from_source();
    if std::env::var_os("FACEDOWN_UPDATE_TEMPLATE").is_some() {
        po_file::write_to_file(&wanted, &template_file()).unwrap();
    }
    assert_same_strings(
        "The template",
        &po_file::parse(&template_file()).unwrap(),
        &wanted,
    );
}

#[test]
fn the_shipped_languages_are_the_files_and_each_is_complete() {
    assert_eq!(files("resources/po", "po").len(), SHIPPED.len());
    let template = po_file::parse(&template_file()).unwrap();
    for (language, _) in SHIPPED {
        let catalogue = catalogue(language);
        assert_same_strings(language, &catalogue, &template);
        let unfinished: Vec<_> = catalogue
            .messages()
            .filter(|message| !message.is_translated() || message.is_fuzzy())
            .map(MessageView::msgid)
            .collect();
        assert!(unfinished.is_empty(), "{language} lacks {unfinished:#?}");
    }
}

#[test]
fn every_translation_has_its_forms_and_keeps_its_places() {
    let mut faults = Vec::new();
    for (language, forms) in SHIPPED {
        let catalogue = catalogue(language);
        assert_eq!(
            catalogue.metadata.plural_rules.nplurals, forms,
            "{language}"
        );
        for message in catalogue
            .messages()
            .filter(|message| message.is_translated())
        {
            if !is_faithful(message, forms) {
                faults.push(format!("{language}: {}", message.msgid()));
            }
        }
    }
    assert!(faults.is_empty(), "{faults:#?}");
}

fn is_faithful(message: &dyn MessageView, forms: usize) -> bool {
    let (Ok(many), Ok(translations)) = (message.msgid_plural(), message.msgstr_plural()) else {
        return places(message.msgstr().unwrap()) == places(message.msgid());
    };
    // A form such as the dual may spell its count out, but the last serves many counts.
    let uncounted = |text: &str| &places(text) - &BTreeSet::from(["n".to_owned()]);
    let one = uncounted(message.msgid());
    let many_others = uncounted(many);
    translations.len() == forms
        && places(&translations[forms - 1]) == places(many)
        && translations
            .iter()
            .all(|form| [&one, &many_others].contains(&&uncounted(form)))
}

#[test]
fn a_lost_place_or_form_is_a_fault() {
    let faithful = |forms: &[&str]| {
        let message = Message::build_plural()
            .with_msgid("{n} mine in {row}".into())
            .with_msgid_plural("{n} mines in {row}".into())
            .with_msgstr_plural(forms.iter().map(ToString::to_string).collect())
            .done();
        is_faithful(&message, 2)
    };
    assert!(faithful(&["one {row}", "{row} {n}"]));
    assert!(!faithful(&["{n} {row}"]));
    assert!(!faithful(&["{n}", "{n} {row}"]));
    assert!(!faithful(&["{n} {row}", "{row}"]));
    assert!(!faithful(&["{n} {row}", "{n} {Reihe}"]));
}
