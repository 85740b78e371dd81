//! A deck of 100,000 rows in the real window, timed to the pixels, and what it costs to refuse a
//! bad one.

#[path = "../tests/window/harness/mod.rs"]
#[allow(
    dead_code,
    unused_imports,
    unused_macros,
    reason = "it is the tests' harness"
)]
mod harness;

use std::fs;
use std::io::Write;
use std::path::Path;
use std::process::{Command, ExitCode};
use std::time::{Duration, Instant};

use harness::{App, Button, Desktop, Picture, Point, Rect, wait_for};
use nix::sys::resource::{UsageWho, getrusage};

const ROWS: usize = 100_000;
const RUNS: usize = 5;
const PAGES: u32 = 30;
const MOST_MEGABYTES: f64 = 300.0;
/// What is timed in the window, and the most milliseconds that it may take.
const STEPS: [(&str, Option<u64>); 5] = [
    ("Launch to the deck's page", Some(1000)),
    ("A change of reading", Some(500)),
    ("Scrolling by a page, CPU", Some(50)),
    ("Play This Deck to Start Game", None),
    ("Launch to Start Game, stored", None),
];

fn main() -> ExitCode {
    let place = tempfile::tempdir_in(env!("CARGO_TARGET_TMPDIR")).expect("a temporary folder");
    // First, because the peak is that of all children so far.
    let mut is_met = refuse_bad_files(place.path());

    let deck = place.path().join("deck.csv");
    let rows = (0..ROWS).map(|row| format!("Wörter {row};\"words; {row}\"\r\n"));
    fs::write(&deck, rows.collect::<String>()).expect("room for a deck");
    let rehearsal = rehearse(&deck);
    let runs: Vec<_> = (0..RUNS).map(|_| play(&deck, &rehearsal)).collect();
    println!("{ROWS} rows, {RUNS} runs           median ms    worst ms   target ms");
    for (step, (label, most)) in STEPS.into_iter().enumerate() {
        let mut times: Vec<_> = runs
            .iter()
            .map(|run| run[step].as_millis() as u64)
            .collect();
        times.sort_unstable();
        let median = times[RUNS / 2];
        let target = most.map(|most| most.to_string()).unwrap_or_default();
        println!("{label:<29}{median:>10}{:>12}{target:>12}", times[RUNS - 1]);
        is_met &= most.is_none_or(|most| median <= most);
    }
    println!("Targets: {}", if is_met { "met" } else { "MISSED" });
    ExitCode::from(u8::from(!is_met))
}

/// What a part of the screen shows once a step is done.
struct Sight {
    area: Rect,
    picture: Picture,
}

impl Sight {
    fn of(app: &App, area: Rect) -> Self {
        app.let_pass(Duration::from_millis(500));
        let picture = app.desktop.display.capture(area);
        Self { area, picture }
    }

    /// The time from before `step` until this is on the screen.
    fn time<T>(&self, desktop: &Desktop, step: impl FnOnce() -> T) -> (Duration, T) {
        let shows = || desktop.display.capture(self.area) == self.picture;
        wait_for("another picture", || (!shows()).then_some(()));
        let begun = Instant::now();
        let result = step();
        while !shows() {
            assert!(begun.elapsed().as_secs() < 60, "the picture never came");
            std::thread::sleep(Duration::from_millis(2));
        }
        (begun.elapsed(), result)
    }
}

/// Places and pictures from a first run. Reading them from the widgets would slow a timed one.
struct Rehearsal {
    heading: Point,
    play: Point,
    page: Sight,
    changed: Sight,
    dealt: Sight,
}

fn command(desktop: &Desktop, deck: &Path) -> Command {
    let mut command = desktop.facedown(&["pairs", "--deck"]);
    command.arg(deck);
    command
}

fn rehearse(deck: &Path) -> Rehearsal {
    let desktop = Desktop::new();
    let app = App::run(&desktop, command(&desktop, deck));
    let row = app.locate("Wörter 2");
    let page = Sight::of(&app, row);
    let heading = app.locate("The first row is a heading").centre();
    app.click_at(Button::Left, heading);
    app.find(&format!("{} pairs", ROWS - 1));
    let changed = Sight::of(&app, row);
    let play = app.locate("Play This Deck").centre();
    app.click_at(Button::Left, play);
    let options = app.locate("Options, deck, *");
    Rehearsal {
        heading,
        play,
        page,
        changed,
        dealt: Sight::of(&app, options),
    }
}

/// The time of each of the [`STEPS`].
fn play(deck: &Path, known: &Rehearsal) -> [Duration; 5] {
    let desktop = Desktop::new();
    let launch = || App::spawn(&desktop, command(&desktop, deck));
    let click = |place| desktop.display.click(Button::Left, place);
    let (opening, app) = known.page.time(&desktop, launch);
    app.let_pass(Duration::from_millis(500));
    let (change, ()) = known.changed.time(&desktop, || click(known.heading));

    click(known.page.area.centre());
    // Taken after the click, which itself changes the row's look.
    let unscrolled = Sight::of(&app, known.page.area);
    let before = app.cpu_time();
    for _ in 0..PAGES {
        desktop.display.holding("Page_Down", || ());
        app.let_pass(Duration::from_millis(300));
    }
    let scrolling = (app.cpu_time() - before) / PAGES;
    let top = desktop.display.capture(unscrolled.area);
    assert!(top != unscrolled.picture, "the list has scrolled");

    let (keeping, ()) = known.dealt.time(&desktop, || click(known.play));
    app.close();
    let (again, _app) = known.dealt.time(&desktop, launch);
    [opening, change, scrolling, keeping, again]
}

fn refuse_bad_files(folder: &Path) -> bool {
    let commas = folder.join("commas.csv");
    fs::write(&commas, vec![b','; 31_000_000]).expect("room for a file");
    let bomb = folder.join("large.xlsx");
    let mut archive = zip::ZipWriter::new(fs::File::create(&bomb).expect("room for a file"));
    let options = zip::write::SimpleFileOptions::default();
    archive
        .start_file("xl/workbook.xml", options)
        .expect("a part");
    for _ in 0..400 {
        archive
            .write_all(&vec![b' '; 1_000_000])
            .expect("room for a file");
    }
    archive.finish().expect("room for a file");

    let desktop = Desktop::new();
    let mut megabytes = 0.0;
    for (label, file) in [("31 MB of commas", commas), ("A workbook of 400 MB", bomb)] {
        let mut command = desktop.facedown(&["pairs", "--list", "--deck"]);
        let begun = Instant::now();
        let ran = command.arg(file).output().expect("the game starts");
        assert_eq!(ran.status.code(), Some(1), "{label} is refused");
        let usage = getrusage(UsageWho::RUSAGE_CHILDREN).expect("the children's usage");
        megabytes = usage.max_rss() as f64 * 1024.0 / 1e6;
        let time = begun.elapsed().as_millis();
        println!("{label}: refused in {time} ms, within {megabytes:.0} MB of {MOST_MEGABYTES}");
    }
    megabytes <= MOST_MEGABYTES
}
