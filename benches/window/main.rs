//! The window's speed, measured from outside beside a bare one and other games: XTEST events
//! in, the screen's pixels out, on one display where every window is 1280x800. The programs take
//! turns, so that a busy moment falls on all alike. No screen reader is listening.
//!
//! Arguments choose among `start`, `press`, `flood`, `obvious`, `ripple`, `tab`, `puzzle`, `voice`,
//! `idle` and `scale`; with none, all run.

mod bare;
#[allow(
    dead_code,
    unused_imports,
    unused_macros,
    reason = "it is the tests' harness"
)]
#[path = "../../tests/window/harness/mod.rs"]
mod harness;
mod measure;
mod program;
mod scale;

use std::rc::Rc;
use std::time::Duration;

use harness::Desktop;
use measure::CALM;
use program::Program;

const ROUNDS: usize = 3;
const PRESSES_A_ROUND: usize = 25;
const STARTS: usize = 11;
const FLOODS: usize = 7;

const EXPERT: Program = Program::facedown(
    "Facedown, Expert",
    "--level expert --start opening --seed 1",
);
const LARGE: Program = Program::facedown(
    "Facedown, 100x100",
    "--size 100x100 --mines 2000 --start opening --seed 1",
);
const LARGEST: Program = Program::facedown(
    "Facedown, 255x255",
    "--size 255x255 --mines 13000 --start opening --seed 1",
);
const ONE_MINE: Program = Program::facedown(
    "Facedown, 255x255",
    "--size 255x255 --mines 1 --start opening --seed 1",
);
const FEW_MINES: Program = Program::facedown(
    "Facedown, 255x255 with 4,000 mines",
    "--size 255x255 --mines 4000 --start opening --seed 1",
);
/// Expert's size, with so few mines that the first click opens most of it.
const OPEN_EXPERT: Program = Program::facedown(
    "Facedown, 30x16",
    "--size 30x16 --mines 30 --start opening --seed 1",
);
const TRAINER: Program = Program::facedown("Facedown, the trainer", "--level beginner");
const GNOME: Program = Program::peer("GNOME Mines, Expert", "gnome-mines", "--big");
const TATHAM: Program = Program::peer("Tatham's Mines, Expert", "sgt-mines", "30x16n99");

fn main() {
    if std::env::args().any(|argument| argument == bare::ARGUMENT) {
        return bare::run();
    }
    let chosen: Vec<String> = std::env::args()
        .skip(1)
        .filter(|argument| !argument.starts_with('-'))
        .collect();
    let desktop = Desktop::maximising(1280, 800);
    // GTK 4 undoes the window manager's rule.
    desktop.write("config/facedown/settings.conf", "window-maximised = true\n");
    println!("| Measure | Program | Median | Least to most | Samples |");
    println!("|---|---|---|---|---|");
    let parts = [
        ("start", start as fn(&Rc<Desktop>)),
        ("press", press),
        ("flood", flood),
        ("obvious", obvious),
        ("ripple", ripple),
        ("tab", tab),
        ("puzzle", puzzle),
        ("voice", voice),
        ("idle", idle),
        ("scale", scale),
    ];
    for (name, part) in parts {
        if chosen.is_empty() || chosen.iter().any(|word| word == name) {
            part(&desktop);
        }
    }
}

fn start(desktop: &Rc<Desktop>) {
    let programs = [EXPERT, Program::BARE, GNOME, TATHAM];
    let mut times = programs.map(|_| Vec::new());
    for _ in 0..=STARTS {
        for (program, times) in programs.iter().zip(&mut times) {
            times.push(program.start(desktop).1);
        }
    }
    for (program, times) in programs.iter().zip(&times) {
        // The first start fills the caches.
        row("Start to first frame", program, &times[1..], "ms");
    }
}

fn press(desktop: &Rc<Desktop>) {
    let programs = [EXPERT, Program::BARE, GNOME, TATHAM, LARGE, LARGEST];
    let mut times = programs.map(|_| Vec::new());
    let mut sizes = programs.map(|_| Vec::new());
    for _ in 0..ROUNDS {
        for (index, program) in programs.iter().enumerate() {
            let app = program.begin_game(desktop);
            times[index].extend(measure::right_presses(
                &app,
                program.targets(desktop),
                PRESSES_A_ROUND,
                CALM,
            ));
            sizes[index].push(measure::resident_megabytes(&app));
        }
    }
    for (program, times) in programs.iter().zip(&times) {
        row("Right press to changed pixels", program, times, "ms");
    }
    let app = EXPERT.begin_game(desktop);
    let places = EXPERT.targets(desktop);
    let hurried = measure::right_presses(&app, places, PRESSES_A_ROUND, Duration::ZERO);
    row(
        "The same while the last flag falls",
        &EXPERT,
        &hurried,
        "ms",
    );
    for (program, sizes) in programs.iter().zip(&sizes) {
        row("Resident memory", program, sizes, "MB");
    }
}

fn flood(desktop: &Rc<Desktop>) {
    let times: Vec<_> = (0..FLOODS)
        .map(|_| measure::flood(&ONE_MINE.start(desktop).0))
        .collect();
    row("One click opens the whole board", &ONE_MINE, &times, "ms");
}

fn obvious(_: &Rc<Desktop>) {
    let desktop = Desktop::maximising(1280, 800);
    let settings = "window-maximised = true\nobvious-moves = true\n";
    desktop.write("config/facedown/settings.conf", settings);
    let times: Vec<_> = (0..FLOODS)
        .map(|_| measure::flood(&FEW_MINES.start(&desktop).0))
        .collect();
    row(
        "One click sets off the obvious moves",
        &FEW_MINES,
        &times,
        "ms",
    );
}

fn ripple(desktop: &Rc<Desktop>) {
    let mut rates = Vec::new();
    let mut longest = Vec::new();
    for _ in 0..FLOODS {
        let gaps = measure::frames_of_an_opening(&OPEN_EXPERT.start(desktop).0);
        rates.push(1000.0 * gaps.len() as f64 / gaps.iter().sum::<f64>());
        longest.push(gaps.into_iter().fold(0.0, f64::max));
    }
    row("An opening's frames", &OPEN_EXPERT, &rates, "a second");
    row("An opening's longest frame", &OPEN_EXPERT, &longest, "ms");
}

fn tab(desktop: &Rc<Desktop>) {
    let mut first = Vec::new();
    let mut to_learn = Vec::new();
    let mut to_play = Vec::new();
    for _ in 0..ROUNDS {
        let app = EXPERT.start(desktop).0;
        first.push(measure::change_tab(&app, "l"));
        for _ in 0..5 {
            to_play.push(measure::change_tab(&app, "p"));
            to_learn.push(measure::change_tab(&app, "l"));
        }
    }
    row("Ctrl+L to Learn, the first time", &EXPERT, &first, "ms");
    row("Ctrl+L to Learn again", &EXPERT, &to_learn, "ms");
    row("Ctrl+P back to Play", &EXPERT, &to_play, "ms");
}

fn puzzle(desktop: &Rc<Desktop>) {
    let times = measure::next_puzzles(&TRAINER.start(desktop).0, PRESSES_A_ROUND);
    row("Key press to the next puzzle", &TRAINER, &times, "ms");
}

/// The speech service here takes the connection and never answers, which is as slow as one can be.
fn voice(_: &Rc<Desktop>) {
    let desktop = Desktop::maximising(1280, 800);
    let socket = desktop.write("run/speech-dispatcher/speechd.sock", "");
    std::fs::remove_file(&socket).expect("the file that made the folder");
    let service = std::os::unix::net::UnixListener::bind(socket).expect("a socket in the home");
    service.set_nonblocking(true).expect("a socket");
    for (state, is_on) in [("off", false), ("on, and no answer comes", true)] {
        let settings = format!("window-maximised = true\nspeak-focus = {is_on}\n");
        desktop.write("config/facedown/settings.conf", settings);
        let starts: Vec<_> = (0..=STARTS).map(|_| EXPERT.start(&desktop).1).collect();
        let app = EXPERT.begin_game(&desktop);
        let presses = measure::right_presses(&app, EXPERT.targets(&desktop), PRESSES_A_ROUND, CALM);
        assert_eq!(service.accept().is_ok(), is_on, "the voice is {state}");
        row(
            &format!("Start, voice {state}"),
            &EXPERT,
            &starts[1..],
            "ms",
        );
        row(
            &format!("Right press, voice {state}"),
            &EXPERT,
            &presses,
            "ms",
        );
    }
}

fn idle(desktop: &Rc<Desktop>) {
    for program in [EXPERT, GNOME, TATHAM] {
        let count = measure::wake_ups(&program.start(desktop).0);
        row("Wake-ups before a game", &program, &[count], "in 10 s");
    }
    let (frames, area) = measure::idle_drawing(&EXPERT.begin_game(desktop));
    row(
        "Pictures while only the clock runs",
        &EXPERT,
        &[frames],
        "in 5 s",
    );
    row("The area in which they differ", &EXPERT, &[area], "pixels");
    // Tatham's has no pause.
    for program in [EXPERT, GNOME] {
        let app = program.begin_game(desktop);
        measure::pause(&app);
        row(
            "Wake-ups while paused",
            &program,
            &[measure::wake_ups(&app)],
            "in 10 s",
        );
    }
    let app = ONE_MINE.begin_game(desktop);
    row(
        "Wake-ups after a win",
        &ONE_MINE,
        &[measure::wake_ups(&app)],
        "in 10 s",
    );
}

fn scale(_: &Rc<Desktop>) {
    if let Err(lack) = scale::check() {
        return println!("| CPU for a redraw | not run: {lack} | | | |");
    }
    let scales = [100, 125, 200];
    let mut times = scales.map(|_| Vec::new());
    for _ in 0..ROUNDS {
        for (&percent, times) in scales.iter().zip(&mut times) {
            times.push(scale::cpu_for_a_redraw(&EXPERT, percent));
        }
    }
    for (percent, times) in scales.iter().zip(&times) {
        let measure = format!("CPU for a redraw at {percent}%");
        row(&measure, &EXPERT, times, "ms");
    }
}

fn row(measure: &str, program: &Program, samples: &[f64], unit: &str) {
    let mut samples = samples.to_vec();
    samples.sort_by(f64::total_cmp);
    let count = samples.len();
    let decimals = usize::from(unit == "ms");
    let [least, median, most] =
        [0, count / 2, count - 1].map(|index| format!("{:.decimals$}", samples[index]));
    let name = program.name;
    println!("| {measure} | {name} | {median} {unit} | {least} to {most} | {count} |");
}
