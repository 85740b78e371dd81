//! Gives the exe its icon, version and manifest.

const FOLDER: &str = "packaging/windows";

pub fn compile() {
    if std::env::var_os("CARGO_CFG_WINDOWS").is_none() {
        return;
    }
    println!("cargo::rerun-if-changed={FOLDER}/facedown.ico");
    winresource::WindowsResource::new()
        .set("ProductName", "Facedown")
        .set("FileDescription", "Facedown")
        .set("LegalCopyright", "2026 The Facedown developers")
        .set_icon(&format!("{FOLDER}/facedown.ico"))
        .set_manifest(include_str!("../packaging/windows/facedown.manifest"))
        .compile_for("facedown")
        .expect("a resource compiler: windres, rc or llvm-rc");
}
