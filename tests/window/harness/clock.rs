//! The time on a test's desktop, which the test can stop, move on, and give a date.
//!
//! `clock.c` is preloaded into the game and into the X server, which stamps the input events.
//!
//! | | Stopped | Moved on | Given a date |
//! |---|---|---|---|
//! | `Instant` on the GTK thread, and the times of input events | yes | yes | |
//! | GLib's timeouts and GTK's frames | no | yes | |
//! | `Instant` on other threads | no | no | |
//! | `SystemTime`, and so `jiff` | no | yes | yes |

use std::cell::Cell;
use std::fs::File;
use std::os::unix::fs::FileExt;
use std::path::PathBuf;
use std::process::Command;
use std::rc::Rc;
use std::sync::LazyLock;
use std::time::Duration;

use jiff::tz::TimeZone;
use nix::time::ClockId;

const SLOTS: u64 = 256;
const SLOT_BYTES: u64 = size_of::<Setting>() as u64;

static LIBRARY: LazyLock<PathBuf> = LazyLock::new(|| super::process::build_library("clock"));

/// `struct setting` in `clock.c`. All in nanoseconds.
#[derive(Clone, Copy, Default)]
struct Setting {
    /// The real monotonic time, or 0 while the clock runs.
    stopped_at: i64,
    spent_stopped: i64,
    skipped: i64,
    date_shift: i64,
}

pub struct Clock {
    path: PathBuf,
    file: File,
    setting: Cell<Setting>,
    slot: Cell<u8>,
}

/// The clock runs again when this is dropped.
#[must_use]
pub struct Stopped(Option<Rc<Clock>>);

fn real_monotonic_time() -> i64 {
    let now = ClockId::CLOCK_MONOTONIC.now().expect("a monotonic clock");
    Duration::from(now).as_nanos() as i64
}

impl Clock {
    pub(super) fn new(path: PathBuf) -> Rc<Self> {
        let file = File::create(&path).expect("the home folder is writable");
        file.set_len(SLOTS * SLOT_BYTES + 1)
            .expect("the home folder is writable");
        Rc::new(Self {
            path,
            file,
            setting: Cell::default(),
            slot: Cell::new(0),
        })
    }

    /// Makes a program take its time from this clock.
    pub(super) fn attach(&self, command: &mut Command) {
        command.env("LD_PRELOAD", &*LIBRARY);
        command.env("TEST_CLOCK_FILE", &self.path);
    }

    fn change(&self, change: impl FnOnce(&mut Setting)) {
        let mut setting = self.setting.get();
        change(&mut setting);
        self.setting.set(setting);
        let slot = self.slot.get().wrapping_add(1);
        self.slot.set(slot);
        let fields = [
            setting.stopped_at,
            setting.spent_stopped,
            setting.skipped,
            setting.date_shift,
        ];
        let write = |bytes: &[u8], at| self.file.write_all_at(bytes, at).expect("a writable file");
        write(
            fields.map(i64::to_ne_bytes).as_flattened(),
            u64::from(slot) * SLOT_BYTES,
        );
        write(&[slot], SLOTS * SLOT_BYTES);
    }

    /// If it is stopped already, it stays so until the first [`Stopped`] is dropped.
    pub fn stop(self: &Rc<Self>) -> Stopped {
        if self.setting.get().stopped_at != 0 {
            return Stopped(None);
        }
        self.change(|setting| setting.stopped_at = real_monotonic_time());
        Stopped(Some(self.clone()))
    }

    /// A running program notices only when something wakes it, as [`super::App::advance`] does.
    pub fn skip(&self, time: Duration) {
        self.change(|setting| setting.skipped += time.as_nanos() as i64);
    }

    /// Sets the local date and time, such as `2030-05-17 23:58`, from which the calendar runs on.
    pub fn set_date(&self, date: &str) {
        let date: jiff::civil::DateTime = date.parse().expect("a date and a time");
        let date = date.to_zoned(TimeZone::system()).expect("a local time");
        let ahead = date.timestamp().duration_since(jiff::Timestamp::now());
        self.change(|setting| setting.date_shift = ahead.as_nanos() as i64 - setting.skipped);
    }
}

impl Drop for Stopped {
    fn drop(&mut self) {
        if let Some(clock) = &self.0 {
            clock.change(|setting| {
                setting.spent_stopped += real_monotonic_time() - setting.stopped_at;
                setting.stopped_at = 0;
            });
        }
    }
}
