//! How long a 4x4 game takes to start from a folder of 5,000 12-megapixel photos, and how much
//! memory, measured from outside the real window. The built-in animals are timed beside it.
//!
//! Each folder has a few dozen different photos under 5,000 names, as hard links, to spare the
//! disk. A game still reads eight different ones, and has the copies to tell apart as well.

#[path = "../tests/window/harness/mod.rs"]
#[allow(
    dead_code,
    unused_imports,
    unused_macros,
    reason = "it is the tests' harness"
)]
mod harness;

use std::fs;
use std::path::{Path, PathBuf};
use std::process::{Command, ExitCode};
use std::time::{Duration, Instant};

use gdk_pixbuf::{Colorspace, Pixbuf};
use harness::{App, Desktop, Widget};
use rand::{RngCore, SeedableRng};
use rand_chacha::ChaCha8Rng;

const FILES: usize = 5000;
const WIDTH: usize = 4000;
const HEIGHT: usize = 3000;
const RUNS: usize = 5;
const MOST_TIME: Duration = Duration::from_secs(2);
const MOST_MEGABYTES: f64 = 200.0;

struct Album {
    folder: PathBuf,
    originals: Vec<PathBuf>,
}

#[derive(Clone, Copy)]
enum Tiles<'a> {
    Animals,
    Photos(&'a Album),
}

struct Cost {
    time: Duration,
    cpu: Duration,
    megabytes: f64,
}

fn main() -> ExitCode {
    let place = tempfile::tempdir_in(env!("CARGO_TARGET_TMPDIR")).expect("a temporary folder");
    let jpeg = Album::new(place.path(), "jpeg", ("quality", "92"), 40);
    let png = Album::new(place.path(), "png", ("compression", "1"), 10);
    println!("Launch to 16 tiles face up, {RUNS} runs each; photos are not in the page cache.");
    println!("            median ms    worst ms      CPU ms     peak MB");
    report("animals", Tiles::Animals);
    let is_met = report("JPEG", Tiles::Photos(&jpeg));
    report("PNG", Tiles::Photos(&png));
    report(
        "largest",
        Tiles::Photos(&Album::largest_progressive(place.path())),
    );
    let verdict = if is_met { "met" } else { "MISSED" };
    println!("Target for JPEG, {MOST_TIME:?} and {MOST_MEGABYTES} MB: {verdict}");
    ExitCode::from(u8::from(!is_met))
}

/// Prints a row, and tells whether every run was within the target.
fn report(label: &str, tiles: Tiles) -> bool {
    let mut runs: Vec<_> = (0..RUNS).map(|seed| start(tiles, seed)).collect();
    runs.sort_by_key(|run| run.time);
    let median = &runs[RUNS / 2];
    let worst = &runs[RUNS - 1];
    let megabytes = runs.iter().map(|run| run.megabytes).fold(0.0, f64::max);
    let times = [median.time, worst.time, median.cpu].map(|t| format!("{:>12}", t.as_millis()));
    println!("{label:<9}{}{megabytes:>12.0}", times.concat());
    worst.time <= MOST_TIME && megabytes <= MOST_MEGABYTES
}

fn start(tiles: Tiles, seed: usize) -> Cost {
    let desktop = Desktop::new();
    let mut command = desktop.facedown(&["pairs", "--size", "4x4", "--seed", &seed.to_string()]);
    match tiles {
        Tiles::Animals => {}
        Tiles::Photos(album) => {
            album.leave_page_cache();
            command.arg("--pictures").arg(&album.folder);
        }
    }
    let launched = Instant::now();
    let app = App::run(&desktop, command);
    app.activate("Start Game");
    let is_up = |tile: &Widget| match tiles {
        Tiles::Photos(_) => tile.is_named("*: IMG*"),
        Tiles::Animals => !tile.is_named("*: face down"),
    };
    app.wait_until("the preview", || {
        app.all("Row *").iter().filter(|tile| is_up(tile)).count() == 16
    });
    app.sync();
    let time = launched.elapsed();
    let cpu = app.cpu_time();
    // Long enough for any second, sharper loading to count too.
    app.let_pass(MOST_TIME);
    let megabytes = peak_megabytes(app.id());
    Cost {
        time,
        cpu,
        megabytes,
    }
}

fn peak_megabytes(process: u32) -> f64 {
    let status = fs::read_to_string(format!("/proc/{process}/status")).expect("a running game");
    let peak = status.lines().find_map(|line| line.strip_prefix("VmHWM:"));
    let kibibytes = peak.and_then(|peak| peak.trim_end_matches("kB").trim().parse::<f64>().ok());
    kibibytes.expect("a peak resident size") * 1024.0 / 1e6
}

impl Album {
    fn new(place: &Path, format: &str, option: (&str, &str), different: usize) -> Self {
        let folder = place.join(format);
        fs::create_dir(&folder).expect("a new folder");
        let path = |number: usize| folder.join(format!("IMG_{number:04}.{format}"));
        let originals: Vec<_> = (0..different).map(path).collect();
        for (seed, original) in (0..).zip(&originals) {
            photo(seed)
                .savev(original, format, &[option])
                .expect("room for a photo");
        }
        for number in different..FILES {
            fs::hard_link(&originals[number % different], path(number)).expect("a hard link");
        }
        let megabytes = fs::metadata(&originals[0]).expect("a photo").len() as f64 / 1e6;
        println!("{FILES} {format} files of {megabytes:.1} MB, {different} of them different");
        Self { folder, originals }
    }

    /// Eight progressive JPEGs at the limit, with colour at full resolution.
    fn largest_progressive(place: &Path) -> Self {
        let width = 8160;
        let height = 6120;
        let plain = place.join("largest.ppm");
        let mut ppm = format!("P6 {width} {height} 255\n").into_bytes();
        ppm.extend((0..width * height * 3).map(|at| (at / width / 80) as u8));
        fs::write(&plain, ppm).expect("room for a photo");
        let mut cjpeg = Command::new("cjpeg");
        cjpeg.args(["-progressive", "-sample", "1x1"]).arg(plain);
        let mut jpeg = cjpeg.output().expect("cjpeg is installed").stdout;

        let folder = place.join("largest");
        fs::create_dir(&folder).expect("a new folder");
        let originals: Vec<_> = (0..8)
            .map(|n| folder.join(format!("IMG_{n}.jpg")))
            .collect();
        for original in &originals {
            jpeg.push(0);
            fs::write(original, &jpeg).expect("room for a photo");
        }
        Self { folder, originals }
    }

    fn leave_page_cache(&self) {
        for original in &self.originals {
            fs::File::open(original)
                .and_then(|file| file.sync_all())
                .expect("a stored photo");
            let dropped = Command::new("dd")
                .arg(format!("if={}", original.display()))
                .args(["iflag=nocache", "count=0", "status=none"])
                .status();
            assert!(dropped.expect("GNU dd").success());
        }
    }
}

/// Gradients under grain, which make a file as large and as slow to decode as a camera's.
fn photo(seed: u64) -> Pixbuf {
    let mut pixels = vec![0; WIDTH * HEIGHT * 3];
    ChaCha8Rng::seed_from_u64(seed).fill_bytes(&mut pixels);
    for (at, pixel) in pixels.as_chunks_mut::<3>().0.iter_mut().enumerate() {
        let shades = [at % WIDTH / 18, at / WIDTH / 14, seed as usize * 37 % 220];
        let grain = pixel[0] % 20;
        *pixel = shades.map(|shade| shade as u8 + grain);
    }
    let width = WIDTH as i32;
    let height = HEIGHT as i32;
    Pixbuf::from_mut_slice(pixels, Colorspace::Rgb, false, 8, width, height, width * 3)
}
