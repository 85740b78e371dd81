//! Reading and writing whole files, within limits.

use std::fs::{self, File, Metadata};
use std::io::{self, Read};
use std::path::Path;
use std::sync::mpsc;
use std::thread;
use std::time::Duration;

use super::{MOST_BYTES, Problem};
use crate::base::io::write_atomically;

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

pub fn write(path: &Path, bytes: &[u8]) -> Result<(), Problem> {
    if fs::metadata(path).is_ok_and(|old| !old.is_file()) {
        return Err(Problem::NotAFile);
    }
    write_atomically(path, bytes).map_err(Problem::Unwritable)
}
