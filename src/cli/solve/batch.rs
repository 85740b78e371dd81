//! Work on all cores whose results come out in order, with progress on a terminal.

use std::io::{self, IsTerminal, Write};
use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::mpsc::{self, RecvTimeoutError};
use std::sync::{Mutex, PoisonError};
use std::thread;
use std::time::{Duration, Instant};

use rayon::prelude::*;

use crate::cli::Failure;
use crate::games::mines::solver::Control;

const TICK: Duration = Duration::from_millis(200);
const LARGEST_CHUNK: u64 = 4096;

/// Calls `work` on `0..count`, and `deliver` on runs of the results. The clock only decides how
/// long the runs are.
pub fn in_order<T: Send>(
    count: u64,
    work: impl Fn(u64, &Control) -> T + Sync,
    mut deliver: impl FnMut(&[T]) -> Result<(), Failure>,
) -> Result<(), Failure> {
    let progress = ProgressLine {
        count,
        ..ProgressLine::default()
    };
    let one = |item| {
        let result = work(item, &progress.control);
        progress.done.fetch_add(1, Relaxed);
        result
    };
    progress.while_showing(|| {
        let mut next = 0;
        let mut chunk = rayon::current_num_threads() as u64;
        while next < count {
            let began = Instant::now();
            let end = count.min(next.saturating_add(chunk));
            let results: Vec<T> = (next..end).into_par_iter().map(one).collect();
            if began.elapsed() < TICK && chunk < LARGEST_CHUNK {
                chunk *= 2;
            }
            progress.replace_line(|| (deliver(&results), String::new()))?;
            next = end;
        }
        Ok(())
    })
}

#[derive(Default)]
struct ProgressLine {
    count: u64,
    done: AtomicU64,
    control: Control,
    /// The length of the line on the terminal. Holding it keeps others from writing there.
    shown: Mutex<usize>,
}

impl ProgressLine {
    fn while_showing<T>(&self, work: impl FnOnce() -> T) -> T {
        if !io::stderr().is_terminal() {
            return work();
        }
        let (running, ended) = mpsc::channel::<()>();
        let result = thread::scope(|scope| {
            scope.spawn(move || {
                while ended.recv_timeout(TICK) == Err(RecvTimeoutError::Timeout) {
                    self.replace_line(|| ((), self.line()));
                }
            });
            let _running = running;
            work()
        });
        self.replace_line(|| (result, String::new()))
    }

    fn line(&self) -> String {
        match self.count {
            1 => format!("{:.0}%", 100.0 * self.control.progress()),
            count => format!("{} / {count}", self.done.load(Relaxed)),
        }
    }

    /// Wipes the line, lets `meanwhile` print, and shows the line that it returns.
    fn replace_line<T>(&self, meanwhile: impl FnOnce() -> (T, String)) -> T {
        let mut shown = self.shown.lock().unwrap_or_else(PoisonError::into_inner);
        if *shown > 0 {
            let _ = write!(io::stderr(), "\r{}\r", " ".repeat(*shown));
        }
        let (result, line) = meanwhile();
        let _ = io::stderr().write_all(line.as_bytes());
        *shown = line.len();
        result
    }
}
