//! Reading and writing whole files, within limits.

use std::fs::{self, File, Metadata};
use std::io::{self, Read, Write};
use std::path::Path;
use std::sync::mpsc;
use std::thread;
use std::time::Duration;

use super::{MOST_BYTES, Problem};
use crate::base::chance::fresh_seed;

const PIPE_PATIENCE: Duration = Duration::from_secs(3);

pub fn read(path: &Path) -> Result<Vec<u8>, Problem> {
    let metadata = fs::metadata(path).map_err(Problem::Unreadable)?;
    let bytes = if is_pipe(&metadata) {
        read_pipe(path)
    } else if !metadata.is_file() {
        return Err(Problem::NotAFile);
    } else if metadata.len() > MOST_BYTES as u64 {
        return Err(Problem::TooLarge);
    } else {
        read_past_limit(path, metadata.len() as usize)
    };
    match bytes.map_err(Problem::Unreadable)? {
        bytes if bytes.len() > MOST_BYTES => Err(Problem::TooLarge),
        bytes if bytes.is_empty() => Err(Problem::Empty),
        bytes => Ok(bytes),
    }
}

/// Stops one byte past the limit, since a pipe has no length and a file may grow.
fn read_past_limit(path: &Path, expected: usize) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::with_capacity(expected);
    File::open(path)?
        .take(MOST_BYTES as u64 + 1)
        .read_to_end(&mut bytes)?;
    Ok(bytes)
}

/// A pipe that nobody writes to blocks for ever, even in `open`, so another thread waits for it.
fn read_pipe(path: &Path) -> io::Result<Vec<u8>> {
    let (sender, receiver) = mpsc::channel();
    let path = path.to_owned();
    thread::Builder::new().spawn(move || sender.send(read_past_limit(&path, 0)).is_ok())?;
    receiver
        .recv_timeout(PIPE_PATIENCE)
        .unwrap_or_else(|_| Err(io::ErrorKind::TimedOut.into()))
}

#[cfg(unix)]
fn is_pipe(metadata: &Metadata) -> bool {
    std::os::unix::fs::FileTypeExt::is_fifo(&metadata.file_type())
}

#[cfg(not(unix))]
fn is_pipe(_: &Metadata) -> bool {
    false
}

/// Replaces a file in one step, so that a failure leaves the old one, or none.
pub fn write(path: &Path, bytes: &[u8]) -> Result<(), Problem> {
    // A link stays a link.
    let path = fs::canonicalize(path).unwrap_or_else(|_| path.into());
    let old = fs::metadata(&path).ok();
    match &old {
        Some(old) if !old.is_file() => return Err(Problem::NotAFile),
        Some(old) if old.permissions().readonly() => {
            return Err(Problem::Unwritable(io::ErrorKind::PermissionDenied.into()));
        }
        _ => {}
    }
    let draft = path.with_file_name(format!(".facedown-{:016x}.tmp", fresh_seed()));
    let file = File::create_new(&draft).map_err(Problem::Unwritable)?;
    fill(file, bytes, old)
        .and_then(|()| fs::rename(&draft, &path))
        .map_err(|error| {
            let _ = fs::remove_file(&draft);
            Problem::Unwritable(error)
        })
}

fn fill(mut file: File, bytes: &[u8], old: Option<Metadata>) -> io::Result<()> {
    if let Some(old) = old {
        // Some file systems have no permissions to set.
        let _ = file.set_permissions(old.permissions());
    }
    file.write_all(bytes)?;
    file.sync_all()
}
