//! The measurements. They know nothing of a program but its pixels and its entry in `/proc`.

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::thread::sleep;
use std::time::{Duration, Instant};

use crate::harness::{App, Button, Display, Picture, Point, Rect, wait_for};

/// All three programs have cells here.
const ON_THE_BOARD: Rect = Rect {
    x: 360,
    y: 220,
    width: 640,
    height: 400,
};

/// The time between two looks at the screen, and so the error of a figure.
const GLANCE: Duration = Duration::from_micros(100);

/// A press that has changed nothing by now hit an open cell or a gap.
const NO_ANSWER: Duration = Duration::from_millis(500);

pub fn milliseconds(time: Duration) -> f64 {
    time.as_secs_f64() * 1000.0
}

fn around((x, y): Point) -> Rect {
    Rect {
        x: x - 24,
        y: y - 24,
        width: 48,
        height: 48,
    }
}

/// A line of pixels across the board.
fn cross_section(display: &Display) -> Picture {
    display.capture(Rect {
        y: ON_THE_BOARD.centre().1,
        height: 8,
        ..ON_THE_BOARD
    })
}

fn is_blank(picture: &Picture) -> bool {
    picture
        .pixels
        .iter()
        .all(|pixel| *pixel == picture.pixels[0])
}

pub fn wait_for_empty_screen(display: &Display) {
    wait_for("the last window to go", || {
        is_blank(&cross_section(display)).then_some(())
    });
}

/// The first frame is the first that shows cells.
pub fn wait_for_first_frame(app: &App) {
    let start = Instant::now();
    while is_blank(&cross_section(&app.desktop.display)) {
        let failed = app.ended().is_some() || start.elapsed().as_secs() > 60;
        assert!(!failed, "no board appeared: {}", app.stderr());
        sleep(Duration::from_millis(2));
    }
}

/// Waits for an area to stop changing, as after a hover effect.
fn still_picture(app: &App, area: Rect, time: Duration) -> Picture {
    let display = &app.desktop.display;
    wait_for("the picture to stand still", || {
        let before = display.capture(area);
        sleep(time);
        Some(display.capture(area)).filter(|now| *now == before)
    })
}

pub fn rest(app: &App) {
    still_picture(app, ON_THE_BOARD, Duration::from_millis(500));
}

/// Milliseconds from just before an event is sent until all the areas have changed.
fn time_change(app: &App, areas: &[Rect], limit: Duration, send: impl FnOnce()) -> Option<f64> {
    let still = |&area| still_picture(app, area, Duration::from_millis(150));
    let before: Vec<_> = areas.iter().map(still).collect();
    let start = Instant::now();
    send();
    for (&area, before) in areas.iter().zip(&before) {
        while app.desktop.display.capture(area) == *before {
            if start.elapsed() > limit {
                return None;
            }
            sleep(GLANCE);
        }
    }
    Some(milliseconds(start.elapsed()))
}

/// Places further apart than a cell is wide, from the rim inwards to avoid the first opening.
pub fn places() -> Vec<Point> {
    let Rect {
        x,
        y,
        width,
        height,
    } = ON_THE_BOARD;
    let (middle_x, middle_y) = ON_THE_BOARD.centre();
    let mut places: Vec<Point> = (x..x + width)
        .step_by(47)
        .flat_map(|x| (y..y + height).step_by(47).map(move |y| (x, y)))
        .collect();
    places.sort_by_key(|(x, y)| -(x - middle_x).pow(2) - (y - middle_y).pow(2));
    places
}

pub fn open_a_cell(app: &App) {
    let display = &app.desktop.display;
    let opened = places().into_iter().rev().take(5).any(|place| {
        display.move_pointer(place);
        let click = || display.click(Button::Left, place);
        time_change(app, &[around(place)], NO_ANSWER * 10, click).is_some()
    });
    assert!(opened, "no click opened a cell");
    rest(app);
}

/// With the wait for a still picture, this outlasts the fall of the flag before.
pub const CALM: Duration = Duration::from_millis(200);

/// Each press flags another cell, on which the pointer has come to rest.
pub fn right_presses(app: &App, places: Vec<Point>, count: usize, pause: Duration) -> Vec<f64> {
    let display = &app.desktop.display;
    let press = |place| {
        display.move_pointer(place);
        sleep(pause);
        let press = || display.press(Button::Right);
        let time = time_change(app, &[around(place)], NO_ANSWER, press);
        display.release(Button::Right);
        time
    };
    let times: Vec<_> = places.into_iter().filter_map(press).take(count).collect();
    assert_eq!(times.len(), count, "too few presses changed the board");
    times
}

/// From the release until two far corners have changed.
pub fn flood(app: &App) -> f64 {
    let display = &app.desktop.display;
    display.move_pointer(ON_THE_BOARD.centre());
    display.press(Button::Left);
    let corners = [around((400, 200)), around((1180, 700))];
    let release = || display.release(Button::Left);
    time_change(app, &corners, NO_ANSWER * 20, release).expect("the board opens")
}

/// The milliseconds between the frames in which a click's opening spreads.
pub fn frames_of_an_opening(app: &App) -> Vec<f64> {
    /// One frame may reach the screen in several parts.
    const SAME_FRAME: Duration = Duration::from_millis(5);
    let display = &app.desktop.display;
    display.move_pointer(ON_THE_BOARD.centre());
    // Thin, so that looking at it takes little of the processor from the game.
    let strip = Rect {
        y: ON_THE_BOARD.centre().1,
        height: 24,
        ..ON_THE_BOARD
    };
    let mut last = still_picture(app, strip, Duration::from_millis(100));
    let mut frames: Vec<Instant> = Vec::new();
    let start = Instant::now();
    display.click(Button::Left, ON_THE_BOARD.centre());
    while start.elapsed() < Duration::from_millis(1500) {
        let picture = display.capture(strip);
        if picture != last && frames.last().is_none_or(|it| it.elapsed() > SAME_FRAME) {
            frames.push(Instant::now());
        }
        last = picture;
        sleep(Duration::from_millis(1));
    }
    assert!(frames.len() > 2, "the opening did not move");
    frames
        .windows(2)
        .map(|pair| milliseconds(pair[1] - pair[0]))
        .collect()
}

/// From Ctrl and a letter until the centre has changed.
pub fn change_tab(app: &App, letter: &str) -> f64 {
    let display = &app.desktop.display;
    let strip = Rect {
        y: ON_THE_BOARD.centre().1,
        height: 8,
        ..ON_THE_BOARD
    };
    let press = || display.holding("Control_L", || display.holding(letter, || ()));
    rest(app);
    time_change(app, &[strip], NO_ANSWER * 10, press).expect("another tab shows")
}

/// How often the screen changes in 5 s, and the area of the box around all that changes.
pub fn idle_drawing(app: &App) -> (f64, f64) {
    let display = &app.desktop.display;
    let mut last = display.capture_all();
    let mut changes = 0;
    let mut changed: Option<Rect> = None;
    let start = Instant::now();
    while start.elapsed() < Duration::from_secs(5) {
        sleep(Duration::from_millis(20));
        let picture = display.capture_all();
        changes += u32::from(picture != last);
        for (index, _) in (0..)
            .zip(picture.pixels.iter().zip(&last.pixels))
            .filter(|(_, (now, before))| now != before)
        {
            let pixel = Rect {
                x: index % picture.width,
                y: index / picture.width,
                width: 1,
                height: 1,
            };
            changed = Some(changed.map_or(pixel, |it| it.union(pixel)));
        }
        last = picture;
    }
    (
        changes.into(),
        changed.map_or(0, |it| it.width * it.height).into(),
    )
}

/// Opens the trainer and skips through its puzzles, with a second's thought for each.
pub fn next_puzzles(app: &App, count: usize) -> Vec<f64> {
    let display = &app.desktop.display;
    display.holding("Control_L", || display.holding("u", || ()));
    let strip = Rect {
        y: ON_THE_BOARD.centre().1,
        height: 8,
        ..ON_THE_BOARD
    };
    let next = |_| {
        sleep(Duration::from_secs(1));
        time_change(app, &[strip], NO_ANSWER * 10, || {
            display.holding("F2", || ())
        })
    };
    let times: Vec<_> = (0..2 * count).filter_map(next).take(count).collect();
    assert_eq!(times.len(), count, "too few puzzles appeared");
    times
}

pub fn pause(app: &App) {
    let press = || app.desktop.display.holding("Pause", || ());
    time_change(app, &[ON_THE_BOARD], NO_ANSWER * 10, press).expect("a pause hides the board");
}

/// The sum of the fields of a `status` file whose names end so.
fn status(folder: &Path, ending: &str) -> f64 {
    let status = std::fs::read_to_string(folder.join("status")).unwrap_or_default();
    let values = status.lines().filter_map(|line| {
        let (name, value) = line.split_once(':')?;
        let value = value.split_whitespace().next()?.parse::<f64>().ok();
        value.filter(|_| name.ends_with(ending))
    });
    values.sum()
}

fn process_folder(app: &App) -> PathBuf {
    format!("/proc/{}", app.id()).into()
}

pub fn resident_megabytes(app: &App) -> f64 {
    status(&process_folder(app), "VmRSS") * 1024.0 / 1e6
}

/// Context switches of all threads in 10 s, once animations and GLib's spare threads have ended.
pub fn wake_ups(app: &App) -> f64 {
    let switches = || -> HashMap<PathBuf, f64> {
        let threads = std::fs::read_dir(process_folder(app).join("task")).expect("it is running");
        let count = |thread: PathBuf| (thread.clone(), status(&thread, "ctxt_switches"));
        threads.flatten().map(|entry| count(entry.path())).collect()
    };
    sleep(Duration::from_secs(17));
    let before = switches();
    sleep(Duration::from_secs(10));
    let after = switches();
    let ended = before.keys().filter(|id| !after.contains_key(*id)).count();
    let woken = after
        .iter()
        .map(|(id, count)| count - before.get(id).unwrap_or(&0.0));
    woken.sum::<f64>() + ended as f64
}
