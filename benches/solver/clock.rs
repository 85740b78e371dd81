//! CPU time, in milliseconds, and memory.

use std::process::Command;
use std::time::Duration;

use nix::sys::resource::{UsageWho, getrusage};
use nix::sys::time::TimeValLike;
use nix::time::ClockId;

pub fn time<T>(work: impl FnOnce() -> T) -> (f64, T) {
    let now = || Duration::from(ClockId::CLOCK_THREAD_CPUTIME_ID.now().expect("a CPU clock"));
    let began = now();
    let result = std::hint::black_box(work());
    ((now() - began).as_secs_f64() * 1000.0, result)
}

/// The time of a whole process, and what it printed.
pub fn time_process(command: &mut Command) -> (f64, String) {
    let so_far = || {
        let usage = getrusage(UsageWho::RUSAGE_CHILDREN).expect("the children's CPU time");
        (usage.user_time() + usage.system_time()).num_microseconds() as f64 / 1000.0
    };
    let before = so_far();
    let output = command
        .output()
        .unwrap_or_else(|error| panic!("{command:?}: {error}"));
    assert!(output.status.success(), "{command:?}: {output:?}");
    (
        so_far() - before,
        String::from_utf8_lossy(&output.stdout).into_owned(),
    )
}

/// The most that this process has held so far.
pub fn peak_megabytes() -> i64 {
    peak_of(UsageWho::RUSAGE_SELF)
}

pub fn largest_child_megabytes() -> i64 {
    peak_of(UsageWho::RUSAGE_CHILDREN)
}

fn peak_of(who: UsageWho) -> i64 {
    let usage = getrusage(who).expect("the process's memory");
    usage.max_rss() >> if cfg!(target_os = "macos") { 20 } else { 10 }
}

pub fn mean(values: &[f64]) -> f64 {
    values.iter().sum::<f64>() / values.len() as f64
}

pub fn quantile(values: &[f64], share: f64) -> f64 {
    let mut sorted = values.to_vec();
    sorted.sort_by(f64::total_cmp);
    sorted[((sorted.len() - 1) as f64 * share).round() as usize]
}
