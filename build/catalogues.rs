//! Compiles each `resources/po/NAME.po`, and lists the results for the binary to include.

use std::fs;
use std::path::Path;

use polib::message::{CatalogMessageMutView, MessageView};

const FOLDER: &str = "resources/po";

pub fn compile(out: &Path) {
    println!("cargo::rerun-if-changed={FOLDER}");
    let mut entries = Vec::new();
    for entry in fs::read_dir(FOLDER).expect("the translations' folder") {
        let source = entry.expect("a readable folder").path();
        let file = source.file_name().unwrap_or_default().to_string_lossy();
        if let Some(name) = file.strip_suffix(".po") {
            compile_one(&source, &out.join(format!("{name}.mo")));
            entries.push(format!("({name:?}, include_bytes!(\"{name}.mo\")),"));
        }
    }
    entries.sort();
    fs::write(out.join("catalogues.rs"), format!("[{}]", entries.concat()))
        .expect("a writable OUT_DIR");
}

fn compile_one(source: &Path, target: &Path) {
    let mut catalogue = polib::po_file::parse(source)
        .unwrap_or_else(|error| panic!("{}: {error}", source.display()));
    // English serves better than a blank or a guess.
    for mut message in catalogue.messages_mut() {
        if !message.is_translated() || message.is_fuzzy() {
            message.delete();
        }
    }
    polib::mo_file::write(&catalogue, target).expect("a writable OUT_DIR");
}
