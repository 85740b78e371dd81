//! Gathers layouts, style sheets and pictures into one GResource.

use std::fs;
use std::path::Path;
use std::time::UNIX_EPOCH;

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
    // The next call has cargo watch the list. If it looked new, every build would start over.
    let file = fs::File::options().write(true).open(&list);
    file.and_then(|file| file.set_modified(UNIX_EPOCH))
        .expect("a writable OUT_DIR");
    glib_build_tools::compile_resources(&["."], &list.to_string_lossy(), "facedown.gresource");
}
