//! Puts `ui/` and `resources/` inside the binary.

#[path = "build/catalogues.rs"]
mod catalogues;
#[cfg(feature = "gui")]
#[path = "build/resources.rs"]
mod resources;

fn main() {
    let out = std::path::PathBuf::from(std::env::var_os("OUT_DIR").expect("cargo sets OUT_DIR"));
    println!("cargo::rerun-if-changed=build.rs");
    catalogues::compile(&out);
    #[cfg(feature = "gui")]
    resources::compile(&out);
}
