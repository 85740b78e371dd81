//! Gathers layouts, style sheets and pictures into one GResource.

use std::fs;
use std::path::Path;
use std::process::Command;

/// Each folder of the source tree, and its name in the resource.
const FOLDERS: [(&str, &str); 3] = [
    ("ui", "ui"),
    ("resources/css", "css"),
    ("resources/art", "art"),
];

pub fn compile(out: &Path) {
    let mut files = Vec::new();
    for (folder, alias) in FOLDERS {
        println!("cargo::rerun-if-changed={folder}");
        for entry in fs::read_dir(folder).expect("a resource folder") {
            let name = entry.expect("a readable resource folder").file_name();
            let name = name.to_string_lossy();
            if !name.starts_with('.') {
                files.push(format!(
                    "<file alias=\"{alias}/{name}\">{folder}/{name}</file>"
                ));
            }
        }
    }
    files.sort();
    let list = out.join("facedown.gresource.xml");
    let xml = format!(
        "<gresources><gresource prefix=\"/facedown\">{}</gresource></gresources>",
        files.concat()
    );
    fs::write(&list, xml).expect("a writable OUT_DIR");
    // Not through glib-build-tools, which has the bindings of GLib and GIO compiled a second time.
    let mut compiler = Command::new("glib-compile-resources");
    compiler.arg("--target").arg(out.join("facedown.gresource"));
    let status = compiler.arg(&list).status();
    let status = status.expect("glib-compile-resources, which comes with GLib's development files");
    assert!(status.success(), "{compiler:?} failed");
}
