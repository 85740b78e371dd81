//! The order of the sweep, and a bit for everything on its frontier.
//!
//! There are two sets of bits. *Items* are the mines and lone numbers that both a decided and an
//! undecided chord touch. *Links* are the undecided chords beside a decided one, and the hubs
//! that reach further than those.

use super::choices::{Candidates, Chord};
use super::order::narrowest_order;
use crate::base::grid::Pos;

/// The decision on one chord.
#[derive(Default)]
pub struct Decision {
    pub at: Pos,
    pub mines: u64,
    pub lone: u64,
    /// The lone numbers that no earlier chord touches.
    pub new_lone: u64,
    /// The items that a later chord touches.
    pub kept_items: u64,
    /// Items that the same later chords touch. Only their number matters, so assets move to the
    /// first, and more states come out equal.
    pub twins: Vec<(u64, u64)>,
    /// The chord's own link, and those of the later chords beside it.
    pub own: u64,
    pub later: u64,
    pub new_hubs: Vec<u64>,
    /// A hub, and a chord beside it that has just got its link.
    pub rims: Vec<(u64, u64)>,
    pub kept_links: u64,
    /// For each link, the later links beside it.
    pub beside: Vec<u64>,
    /// For each link, the items that its chord touches.
    pub touched: Vec<u64>,
}

pub struct Plan {
    pub steps: Vec<Decision>,
}

impl Plan {
    /// In the order that promises the fewest states, if its frontier fits the bits.
    pub fn narrowest(choices: &Candidates) -> Option<Self> {
        let size = choices.size;
        let order = narrowest_order(choices);
        let mut turns = vec![0; size.cells()];
        // For each item, the turns of the chords that are yet to touch it, the next one last.
        let mut touches = vec![Vec::new(); size.cells()];
        for (turn, chord) in order.iter().enumerate().rev() {
            turns[size.index(chord.at)] = turn;
            for &item in chord.items() {
                touches[item].push(turn);
            }
        }
        let key = |at| turns[size.index(at)];
        let mut frontier: Vec<usize> = Vec::new();

        // A hub goes by a cell that is no choice, so hubs and chords can share a table.
        let mut items = Bits::new(size.cells());
        let mut links = Bits::new(size.cells());
        for chord in &order {
            items.expect(chord.items());
            links.expect(chord.hubs.iter().chain([&size.index(chord.at)]));
        }
        let mut steps = Vec::with_capacity(order.len());
        let mut beside = vec![0; 64];
        let mut linked: Vec<&Chord> = Vec::new();
        for chord in order {
            let mut step = Decision {
                at: chord.at,
                ..Decision::default()
            };
            let known = items.taken;
            for &mine in &chord.mines {
                step.mines |= items.bit(mine)?;
            }
            for &lone in &chord.lone {
                step.lone |= items.bit(lone)?;
            }
            step.new_lone = step.lone & !known;
            items.release(chord.items());
            for &item in chord.items() {
                touches[item].pop();
                if !frontier.contains(&item) {
                    frontier.push(item);
                }
            }
            frontier.retain(|&item| !touches[item].is_empty());
            for (place, &first) in frontier.iter().enumerate() {
                let later = frontier[place + 1..].iter();
                let twins = later.filter(|&&second| touches[second] == touches[first]);
                step.twins
                    .extend(twins.map(|&second| (items.held(first), items.held(second))));
            }

            let neighbours = chord.links.iter().map(|&link| &choices.chords[link]);
            let later = neighbours.filter(|other| key(other.at) > key(chord.at));
            let mut met_hubs = Vec::new();
            for other in later.chain([chord]) {
                let known = links.taken;
                let bit = links.bit(size.index(other.at))?;
                step.later |= bit;
                if bit & known != 0 {
                    continue;
                }
                linked.push(other);
                for &hub in &other.hubs {
                    let known = links.taken;
                    let hub_bit = links.bit(hub)?;
                    step.new_hubs
                        .extend((hub_bit & known == 0).then_some(hub_bit));
                    step.rims.push((hub_bit, bit));
                    met_hubs.push(hub);
                }
                let slot = bit.trailing_zeros() as usize;
                beside[slot] = 0;
                for mask in &mut beside {
                    *mask &= !bit;
                }
                for &link in &other.links {
                    let near = links.held(size.index(choices.chords[link].at));
                    if near != 0 {
                        beside[slot] |= near;
                        beside[near.trailing_zeros() as usize] |= bit;
                    }
                }
            }
            step.own = links.held(size.index(chord.at));
            links.release(met_hubs.iter().chain([&size.index(chord.at)]));
            step.kept_items = items.taken;
            step.kept_links = links.taken;
            step.beside = beside[..64 - links.taken.leading_zeros() as usize].to_vec();
            step.touched = vec![0; step.beside.len()];
            linked.retain(|other| other.at != chord.at);
            for other in &linked {
                let slot = links.held(size.index(other.at)).trailing_zeros() as usize;
                step.touched[slot] = other.items().fold(0, |all, &item| all | items.held(item));
            }
            steps.push(step);
        }
        Some(Self { steps })
    }
}

/// Lends each thing a bit, from its first use to its last.
struct Bits {
    taken: u64,
    lent: Vec<Option<u8>>,
    uses_left: Vec<u16>,
}

impl Bits {
    fn new(things: usize) -> Self {
        Self {
            taken: 0,
            lent: vec![None; things],
            uses_left: vec![0; things],
        }
    }

    fn expect<'a>(&mut self, things: impl Iterator<Item = &'a usize>) {
        for &thing in things {
            self.uses_left[thing] += 1;
        }
    }

    fn held(&self, thing: usize) -> u64 {
        self.lent[thing].map_or(0, |bit| 1 << bit)
    }

    fn bit(&mut self, thing: usize) -> Option<u64> {
        let lowest_free = self.taken.trailing_ones() as u8;
        let bit = 1u64.checked_shl((*self.lent[thing].get_or_insert(lowest_free)).into())?;
        self.taken |= bit;
        Some(bit)
    }

    fn release<'a>(&mut self, things: impl Iterator<Item = &'a usize>) {
        for &thing in things {
            self.uses_left[thing] -= 1;
            if self.uses_left[thing] == 0 {
                self.taken &= !self.held(thing);
                self.lent[thing] = None;
            }
        }
    }
}
