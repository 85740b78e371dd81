//! The numbers that are worth a thought, and what chording each of them would do.

use super::board::{Cell, KnownBoard};
use crate::base::grid::{Pos, Size};

/// Mines and lone numbers go by their cell's index, and a hub by that of its first cell.
pub struct Chord {
    pub at: Pos,
    /// Those that it needs flagged, unless they are already.
    pub mines: Vec<usize>,
    /// The lone numbers that it opens, itself included, unless they are opened already.
    pub lone: Vec<usize>,
    /// A hub is an opening, or a group of chords that is settled, with the openings that it joins.
    pub hubs: Vec<usize>,
    /// The chords beside it, by their place in the list.
    pub links: Vec<usize>,
    pub dropped: bool,
}

impl Chord {
    pub fn items(&self) -> impl Iterator<Item = &usize> {
        self.mines.iter().chain(&self.lone)
    }
}

pub struct Candidates {
    pub size: Size,
    pub chords: Vec<Chord>,
}

impl Candidates {
    /// The `free` numbers of a board on which the `settled` ones are chorded.
    pub fn new(
        board: &KnownBoard,
        settled: impl Fn(Pos) -> bool,
        free: impl Fn(Pos) -> bool,
    ) -> Self {
        let size = board.size;
        let mut hubs = vec![None; size.cells()];
        let spreads = |at| board.cell(at) == Cell::Zero || settled(at);
        size.for_each_group(spreads, |group| {
            for &at in group {
                hubs[size.index(at)] = Some(size.index(group[0]));
            }
        });
        let is_choice = |&at: &Pos| free(at) && matches!(board.cell(at), Cell::Rim | Cell::Lone);
        let cells: Vec<Pos> = size.positions().filter(is_choice).collect();
        let mut places = vec![None; size.cells()];
        for (place, &at) in cells.iter().enumerate() {
            places[size.index(at)] = Some(place);
        }

        let chord = |at| {
            let unsettled = |kind| {
                size.block(at)
                    .filter(|&near| board.cell(near) == kind && !size.block(near).any(&settled))
                    .map(|near| size.index(near))
                    .collect()
            };
            let beside = |table: &[Option<usize>]| {
                let found = size.neighbours(at).map(|near| table[size.index(near)]);
                let mut found: Vec<usize> = found.flatten().collect();
                found.sort_unstable();
                found.dedup();
                found
            };
            Chord {
                at,
                mines: unsettled(Cell::Mine),
                lone: unsettled(Cell::Lone),
                hubs: beside(&hubs),
                links: beside(&places),
                dropped: false,
            }
        };
        Self {
            size,
            chords: cells.into_iter().map(chord).collect(),
        }
    }

    /// Drops, one at a time, each chord that some shortest route does without.
    pub fn drop_needless(&mut self) {
        let mut waiting: Vec<usize> = (0..self.chords.len()).rev().collect();
        while let Some(place) = waiting.pop() {
            let chord = &self.chords[place];
            let has_better = || chord.links.iter().any(|&other| self.replaces(other, place));
            if chord.dropped || !(self.never_pays(chord) || has_better()) {
                continue;
            }
            self.chords[place].dropped = true;
            for other in std::mem::take(&mut self.chords[place].links) {
                self.chords[other].links.retain(|&link| link != place);
                waiting.push(other);
            }
        }
    }

    /// A chord saves at most a click for each lone number beside it, and for each group that it
    /// joins to a first one.
    fn never_pays(&self, chord: &Chord) -> bool {
        let itself = self.size.index(chord.at);
        let opens = chord.lone.iter().filter(|&&cell| cell != itself).count();
        let apart = chord.links.iter().map(|&link| &self.chords[link]);
        let apart: Vec<&Chord> = apart.filter(|other| !shares_hub(chord, other)).collect();
        let all_touch = apart.iter().all(|a| apart.iter().all(|b| touches(a, b)));
        let groups = chord.hubs.len()
            + if all_touch {
                apart.len().min(1)
            } else {
                apart.len()
            };
        opens + groups.max(1) <= 2
    }

    /// Whether one chord does all that another does, with no other flag.
    fn replaces(&self, better: usize, worse: usize) -> bool {
        let better = &self.chords[better];
        let worse = &self.chords[worse];
        let within = |part: &[usize], whole: &[usize]| part.iter().all(|id| whole.contains(id));
        let is_joined = |other: &Chord| touches(better, other) || shares_hub(better, other);
        within(&better.mines, &worse.mines)
            && within(&worse.lone, &better.lone)
            && within(&worse.hubs, &better.hubs)
            && worse
                .links
                .iter()
                .all(|&link| is_joined(&self.chords[link]))
    }
}

fn touches(a: &Chord, b: &Chord) -> bool {
    a.at.x.abs_diff(b.at.x) <= 1 && a.at.y.abs_diff(b.at.y) <= 1
}

fn shares_hub(a: &Chord, b: &Chord) -> bool {
    a.hubs.iter().any(|hub| b.hubs.contains(hub))
}
