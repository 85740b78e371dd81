//! Boards and positions to measure on.

use std::collections::HashSet;

use facedown::solver::{Clues, Control, analyse, generate};
use facedown::{Layout, Pos, Size};
use rand::SeedableRng;
use rand::seq::IteratorRandom;
use rand_chacha::ChaCha8Rng;

/// Columns, rows and mines.
#[derive(Clone, Copy)]
pub struct Board(pub u8, pub u8, pub u16);

pub const EXPERT: Board = Board(30, 16, 99);

impl Board {
    pub fn centre(self) -> Pos {
        Pos::new(self.0 / 2, self.1 / 2)
    }

    pub fn deal(self, seed: u64) -> Layout {
        let size = Size::new(self.0.into(), self.1.into()).expect("a valid size");
        generate(size, self.2, self.centre(), seed, &Control::new()).expect("a board is found")
    }

    /// The positions of a no-guess game whose player opens one safe cell at a time.
    pub fn positions(self, seed: u64) -> Vec<Clues> {
        let layout = self.deal(seed);
        let mut open = HashSet::new();
        let mut positions = Vec::new();
        let mut next = Some(self.centre());
        while let Some(at) = next {
            spread(&layout, at, &mut open);
            let seen = |at| open.contains(&at).then(|| number(&layout, at));
            let clues = Clues::from_fn(layout.size(), self.2, seen);
            let analysis = analyse(&clues, &Control::new()).expect("a real position");
            let safe: Vec<Pos> = analysis.safe().collect();
            next = safe.get(positions.len() * 7 % safe.len().max(1)).copied();
            positions.extend(next.map(|_| clues));
        }
        positions
    }

    /// The positions with no safe cell, in a game on a random board in which every guess is lucky.
    pub fn forced_guesses(self, seed: u64) -> Vec<Clues> {
        let size = Size::new(self.0.into(), self.1.into()).expect("a valid size");
        let chance = &mut ChaCha8Rng::seed_from_u64(seed);
        let mines = size.positions().choose_multiple(chance, self.2.into());
        let layout = Layout::from_fn(size, |at| mines.contains(&at));
        let mut open = HashSet::new();
        let mut positions = Vec::new();
        loop {
            let seen = |at| open.contains(&at).then(|| number(&layout, at));
            let clues = Clues::from_fn(size, self.2, seen);
            let analysis = analyse(&clues, &Control::new()).expect("a real position");
            let mut next: Vec<Pos> = analysis.safe().collect();
            if next.is_empty() {
                let is_left = |at: &Pos| !layout.is_mine(*at) && !open.contains(at);
                let Some(lucky) = size.positions().find(is_left) else {
                    return positions;
                };
                next.push(lucky);
                positions.push(clues);
            }
            for at in next {
                spread(&layout, at, &mut open);
            }
        }
    }
}

pub fn around(size: Size, at: Pos) -> impl Iterator<Item = Pos> {
    let span = |middle: u8, side: u8| middle.saturating_sub(1)..=(middle + 1).min(side - 1);
    span(at.y, size.rows())
        .flat_map(move |y| span(at.x, size.columns()).map(move |x| Pos::new(x, y)))
}

pub fn number(layout: &Layout, at: Pos) -> u8 {
    around(layout.size(), at)
        .filter(|&it| layout.is_mine(it))
        .count() as u8
}

pub fn spread(layout: &Layout, from: Pos, open: &mut HashSet<Pos>) {
    let mut waiting = vec![from];
    while let Some(at) = waiting.pop() {
        if open.insert(at) && number(layout, at) == 0 {
            waiting.extend(around(layout.size(), at));
        }
    }
}

/// The fewest clicks that clear a board: zeros first, then whatever they leave.
pub fn bbbv(layout: &Layout) -> f64 {
    let mut safe: Vec<Pos> = layout
        .size()
        .positions()
        .filter(|&at| !layout.is_mine(at))
        .collect();
    safe.sort_by_cached_key(|&at| number(layout, at));
    let mut open = HashSet::new();
    let mut clicks = 0.0;
    for at in safe {
        if !open.contains(&at) {
            spread(layout, at, &mut open);
            clicks += 1.0;
        }
    }
    clicks
}

/// As a `.mine` file.
pub fn written(clues: &Clues, flags: &[Pos]) -> String {
    let size = clues.size();
    let mut text = format!("{size}x{}", clues.total_mines());
    for at in size.positions() {
        text.extend((at.x == 0).then_some('\n'));
        let covered = if flags.contains(&at) { 'F' } else { 'H' };
        text.push(clues.number(at).map_or(covered, |it| char::from(b'0' + it)));
    }
    text + "\n"
}

/// The reference positions of the three standard levels, if `FACEDOWN_SAMPLES` has them.
pub fn samples() -> Option<Vec<Clues>> {
    let folder = std::path::Path::new(&std::env::var_os("FACEDOWN_SAMPLES")?).join("positions");
    let paths = folder
        .read_dir()
        .ok()?
        .filter_map(|entry| Some(entry.ok()?.path()));
    let standard = paths.filter(|path| {
        let name = path.file_name().unwrap_or_default().to_string_lossy();
        let is_standard = ["beginner", "intermediate", "expert"]
            .iter()
            .any(|it| name.starts_with(it));
        is_standard && name.ends_with(".mine")
    });
    standard
        .map(|path| read(&std::fs::read_to_string(path).ok()?))
        .collect()
}

fn read(text: &str) -> Option<Clues> {
    let lines: Vec<&str> = text.lines().collect();
    let mut header = lines.first()?.split('x').map(|it| it.parse::<u16>().ok());
    let size = Size::new(header.next()??.into(), header.next()??.into()).ok()?;
    Some(Clues::from_fn(size, header.next()??, |at| {
        let cell = lines[usize::from(at.y) + 1].as_bytes()[usize::from(at.x)];
        cell.is_ascii_digit().then(|| cell - b'0')
    }))
}
