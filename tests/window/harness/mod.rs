//! A private desktop for each test, and the means to use a program on it as a person would.
//!
//! - [`Desktop`]: Xvfb, openbox, a D-Bus session with AT-SPI, and a home folder.
//! - [`App`]: the running game. Widgets are found by accessible name, where `*` stands for any
//!   text and whatever follows a further comma is ignored.
//!
//! A test waits for a condition. Where the game's behaviour depends on time, the test stops the
//! desktop's [`clock`] and moves it on, so that a busy machine changes nothing.
//!
//! A panic, a GTK critical or warning, or a death fails the test, which leaves the widget tree,
//! stderr and a screenshot under `target/tmp`.
//!
//! `FACEDOWN_BINARY` names another binary to test, and `FACEDOWN_GTK_LIBRARIES` a folder with
//! another GTK to run it on. `FACEDOWN_PATIENCE` is the seconds before a wait fails.

mod app;
mod bus;
mod chooser;
mod clock;
mod desktop;
mod display;
mod input;
mod orca;
mod picture;
mod places;
mod portal;
mod process;
mod transfer;
mod widgets;

use std::cell::Cell;
use std::process::ExitCode;
use std::sync::LazyLock;
use std::time::{Duration, Instant};

use libtest_mimic::{Arguments, Trial};

pub use app::App;
pub use clock::Stopped;
pub use desktop::Desktop;
pub use display::{Button, Display, Point, Rect};
pub use orca::Orca;
pub use picture::{Colour, Picture};
pub use portal::Portal;
pub use process::{Process, build_library};
pub use widgets::{State, Widget};

/// How long anything may take. Only a failing test waits this long.
static PATIENCE: LazyLock<Duration> = LazyLock::new(|| {
    let seconds = std::env::var("FACEDOWN_PATIENCE").ok();
    Duration::from_secs(seconds.and_then(|text| text.parse().ok()).unwrap_or(60))
});

pub struct Test {
    pub path: &'static str,
    pub run: fn(),
}

/// Lists a module's test functions.
macro_rules! tests {
    ($($name:ident),* $(,)?) => {
        &[$($crate::harness::Test {
            path: concat!(module_path!(), "::", stringify!($name)),
            run: $name,
        }),*]
    };
}

thread_local! {
    static TEST_NAME: Cell<&'static str> = const { Cell::new("by-hand") };
}

pub fn run(suites: &[&'static [Test]]) -> ExitCode {
    // The runner takes one filter, so several at the start are applied here.
    let mut words: Vec<String> = std::env::args().collect();
    let leading = words[1..]
        .iter()
        .take_while(|word| !word.starts_with('-'))
        .count();
    let filters: Vec<String> = if leading > 1 {
        words.drain(1..=leading).collect()
    } else {
        Vec::new()
    };
    let is_wanted = |test: &&Test| {
        filters.is_empty() || filters.iter().any(|filter| test.path.contains(filter))
    };
    let tests = suites.iter().copied().flatten().filter(is_wanted);
    let trials = tests.map(|test| {
        let name = test.path.trim_start_matches("window::");
        Trial::test(name, move || {
            TEST_NAME.set(name);
            (test.run)();
            Ok(())
        })
    });
    let mut arguments = Arguments::from_iter(words);
    // A test spends half of its time waiting.
    let cores = std::thread::available_parallelism().map_or(1, usize::from);
    arguments.test_threads.get_or_insert((2 * cores).min(16));
    libtest_mimic::run(&arguments, trials.collect()).exit_code()
}

/// Asks until there is an answer, or until patience runs out.
fn poll<T>(mut ask: impl FnMut() -> Option<T>) -> Option<T> {
    let start = Instant::now();
    loop {
        let out_of_time = start.elapsed() > *PATIENCE;
        let answer = ask();
        if answer.is_some() || out_of_time {
            return answer;
        }
        let pause = start.elapsed() / 8;
        std::thread::sleep(pause.clamp(Duration::from_millis(2), Duration::from_millis(250)));
    }
}

#[track_caller]
pub fn wait_for<T>(what: &str, ask: impl FnMut() -> Option<T>) -> T {
    match poll(ask) {
        Some(answer) => answer,
        None => panic!("waited in vain for {what}"),
    }
}
