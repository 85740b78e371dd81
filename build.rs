//! Puts `ui/` and `resources/` inside the binary.

#[path = "build/catalogues.rs"]
mod catalogues;
#[cfg(feature = "gui")]
#[path = "build/resources.rs"]
mod resources;
#[path = "build/windows.rs"]
mod windows;

fn main() {
    let out = std::path::PathBuf::from(std::env::var_os("OUT_DIR").expect("cargo sets OUT_DIR"));
    println!("cargo::rerun-if-changed=build.rs");
    catalogues::compile(&out);
    #[cfg(feature = "gui")]
    resources::compile(&out);
    windows::compile();
    note_samples();
}

/// Lets the tests that need reference files show as ignored where there are none.
fn note_samples() {
    println!("cargo::rustc-check-cfg=cfg(samples)");
    println!("cargo::rerun-if-env-changed=FACEDOWN_SAMPLES");
    if std::env::var_os("FACEDOWN_SAMPLES").is_some_and(|folder| !folder.is_empty()) {
        println!("cargo::rustc-cfg=samples");
    }
}
