//! Running the real binary.

use std::ffi::OsString;
use std::path::PathBuf;
use std::process::Command;

pub struct Ran {
    pub code: Option<i32>,
    pub stdout: String,
    pub stderr: String,
}

/// The one that cargo built, unless `FACEDOWN_BINARY` names another.
fn binary() -> OsString {
    std::env::var_os("FACEDOWN_BINARY").unwrap_or(env!("CARGO_BIN_EXE_facedown").into())
}

/// The binary in English, with no display. On every system its store is in `home/data/facedown`.
pub fn command(home: &std::path::Path) -> Command {
    let mut command = Command::new(binary());
    command
        .env_remove("DISPLAY")
        .env_remove("WAYLAND_DISPLAY")
        .env("LANGUAGE", "en");
    for (variable, folder) in [
        ("XDG_DATA_HOME", "data"),
        ("XDG_CONFIG_HOME", "config"),
        ("XDG_CACHE_HOME", "cache"),
        ("XDG_RUNTIME_DIR", ""),
        ("HOME", ""),
        ("APPDATA", "data"),
        ("LOCALAPPDATA", "cache"),
    ] {
        command.env(variable, home.join(folder));
    }
    // No variable names this folder.
    #[cfg(target_os = "macos")]
    if std::fs::create_dir(home.join("Library")).is_ok() {
        std::fs::create_dir_all(home.join("data")).expect("a data folder");
        std::os::unix::fs::symlink("../data", home.join("Library/Application Support"))
            .expect("a link to the data folder");
    }
    command
}

/// Wine 8 fails to create about one process in several hundred, before any of its code has run.
fn started<T>(mut start: impl FnMut() -> std::io::Result<T>) -> T {
    const INTERNAL_ERROR: i32 = 1359;
    for _ in 0..3 {
        match start() {
            Err(error) if error.raw_os_error() == Some(INTERNAL_ERROR) => {}
            result => return result.expect("the binary starts"),
        }
    }
    panic!("the binary failed to start three times");
}

pub fn finish(command: &mut Command) -> Ran {
    let output = started(|| command.output());
    let text = |bytes| String::from_utf8(bytes).expect("the output is UTF-8");
    Ran {
        code: output.status.code(),
        stdout: text(output.stdout),
        stderr: text(output.stderr),
    }
}

pub fn facedown(arguments: &[&str]) -> Ran {
    let home = tempfile::tempdir().expect("a temporary folder");
    finish(command(home.path()).args(arguments))
}

/// A folder of reference files that the repository does not hold, inside `FACEDOWN_SAMPLES`.
/// Its test is marked `#[cfg_attr(not(samples), ignore = "FACEDOWN_SAMPLES is not set")]`.
#[track_caller]
pub fn samples(folder: &str) -> PathBuf {
    let parent = std::env::var_os("FACEDOWN_SAMPLES").expect("FACEDOWN_SAMPLES is set");
    let folder = PathBuf::from(parent).join(folder);
    assert!(folder.is_dir(), "no samples in {}", folder.display());
    folder
}
