//! The order of the sweep. States multiply with the width of the frontier, so it goes along the
//! board's longer side, and leaves the straight line wherever that keeps the frontier narrow.

use super::choices::{Candidates, Chord};
use crate::base::grid::Pos;

/// How many of the next chords in line may go first.
const CANDIDATES: usize = 48;

// What widens the frontier, and what draws a chord forward. They were tuned on Expert boards.
const ITEM: i32 = 200;
const LINK: i32 = 300;
const NEARLY_DONE: i32 = 360;
const ALONG: i32 = 96;
const ACROSS: i32 = 9;
/// The width that doubles the work.
const DOUBLING: i32 = 800;

/// The best of the sweeps from the four corners.
pub fn narrowest_order(choices: &Candidates) -> Vec<&Chord> {
    let span = |side: fn(Pos) -> u8| {
        let places = choices.chords.iter().map(|chord| side(chord.at));
        places.clone().max().unwrap_or(0) - places.min().unwrap_or(0)
    };
    let (x, y) = if span(|at| at.x) >= span(|at| at.y) {
        (ALONG, ACROSS)
    } else {
        (ACROSS, ALONG)
    };
    let sweeps = [(x, y), (x, -y), (-x, y), (-x, -y)]
        .map(|(x, y)| sweep(choices, |at| x * i32::from(at.x) + y * i32::from(at.y)));
    let best = sweeps.into_iter().min_by_key(|&(work, _)| work);
    best.unwrap_or_default().1
}

/// A measure of the work that an order will take, and the order.
fn sweep(choices: &Candidates, lag: impl Fn(Pos) -> i32) -> (u64, Vec<&Chord>) {
    let chords = &choices.chords;
    let mut frontier = Frontier::new(choices);
    // The next in line is last. Each has its place, and its score if that is still true.
    let places = (0..chords.len()).filter(|&place| !chords[place].dropped);
    let mut waiting: Vec<(usize, Option<i32>)> = places.map(|place| (place, None)).collect();
    waiting.sort_by_key(|&(place, _)| -lag(chords[place].at));
    let mut order = Vec::<&Chord>::new();
    let mut width = 0;
    let mut work = 0;
    while !waiting.is_empty() {
        let last = order.last().map_or(Pos::new(0, 0), |chord| chord.at);
        let mut best = (i32::MAX, 0);
        for (turn, (place, score)) in waiting.iter_mut().enumerate().rev().take(CANDIDATES) {
            let at = chords[*place].at;
            if at.x.abs_diff(last.x).max(at.y.abs_diff(last.y)) <= 2 {
                *score = None;
            }
            let fresh = || frontier.growth(*place) - frontier.progress(*place) + lag(at);
            best = best.min((*score.get_or_insert_with(fresh), turn));
        }
        let (place, _) = waiting.remove(best.1);
        width += frontier.growth(place);
        work += ((DOUBLING + width % DOUBLING) as u64) << (width / DOUBLING).min(32);
        frontier.pass(place);
        order.push(&chords[place]);
    }
    (work, order)
}

struct Frontier<'a> {
    chords: &'a [Chord],
    /// For each item, whether a decided chord touches it, and how many others do.
    items: Vec<(bool, u8)>,
    /// For each chord, whether it is decided or lies beside one that is.
    reached: Vec<bool>,
}

impl<'a> Frontier<'a> {
    fn new(Candidates { size, chords }: &'a Candidates) -> Self {
        let mut items = vec![(false, 0); size.cells()];
        for &item in chords
            .iter()
            .filter(|chord| !chord.dropped)
            .flat_map(Chord::items)
        {
            items[item].1 += 1;
        }
        let reached = vec![false; chords.len()];
        Self {
            chords,
            items,
            reached,
        }
    }

    /// How much wider it would be with a chord decided.
    fn growth(&self, place: usize) -> i32 {
        let chord = &self.chords[place];
        let items = chord.items().map(|&item| self.items[item]);
        let items: i32 = items
            .map(|(held, left)| i32::from(left > 1) - i32::from(held))
            .sum();
        let links = chord
            .links
            .iter()
            .filter(|&&link| !self.reached[link])
            .count() as i32;
        ITEM * items + LINK * (links - i32::from(self.reached[place]))
    }

    /// How much closer a chord would bring items to leaving it.
    fn progress(&self, place: usize) -> i32 {
        let items = self.chords[place].items().map(|&item| self.items[item]);
        let staying = items.filter(|&(held, left)| held && left > 1);
        staying.map(|(_, left)| NEARLY_DONE / i32::from(left)).sum()
    }

    fn pass(&mut self, place: usize) {
        let chord = &self.chords[place];
        for &item in chord.items() {
            self.items[item] = (true, self.items[item].1 - 1);
        }
        for &link in chord.links.iter().chain([&place]) {
            self.reached[link] = true;
        }
    }
}
