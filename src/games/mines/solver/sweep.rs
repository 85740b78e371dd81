//! Every way to meet the numbers, as paths through a layered graph.
//!
//! A layer decides how many mines one group holds. A node stands for what the half-decided
//! numbers still need, so the graph grows with a frontier's width and not with its length.

use std::collections::HashMap;
use std::hash::{BuildHasherDefault, Hasher};
use std::ops::Range;

use super::control::{Budget, Stop};
use super::system::{CellClass, System};

/// Four bits for each half-decided number.
type Needs = u128;
const MOST_EDGES: usize = 9_000_000;
const WORK_PER_EDGE: usize = 8;
/// Up to this many nodes in a layer, a scan beats a hash table.
const SHORT_LAYER: usize = 24;

#[derive(Clone, Copy)]
pub(super) struct Edge {
    pub from: u32,
    pub to: u32,
    pub mines: u8,
}

pub(super) struct Layer {
    pub group: usize,
    pub size: usize,
    /// The nodes that its edges leave.
    pub nodes: Range<usize>,
    pub edges: Range<usize>,
    /// Bit `n` is set if some path puts `n` mines in the group.
    options: u16,
}

/// Groups that are linked by numbers. Every path runs from `source` to `sink`.
pub(super) struct Part {
    pub layers: Range<usize>,
    pub source: usize,
    pub sink: usize,
}

#[derive(Clone, Copy)]
struct Progress {
    /// Its place in [`Needs`], once it is half decided.
    shift: Option<u8>,
    /// Its cells that no layer has taken yet.
    room: u8,
}

#[derive(Default)]
pub(super) struct Sweep {
    pub parts: Vec<Part>,
    pub layers: Vec<Layer>,
    pub edges: Vec<Edge>,
    pub nodes: usize,
    progress: Vec<Progress>,
    taken: Vec<bool>,
    half_decided: Vec<usize>,
    used_places: u32,
    states: Vec<Needs>,
    next_states: Vec<Needs>,
    index: HashMap<Needs, u32, BuildHasherDefault<Mixer>>,
    alive: Vec<bool>,
}

impl Sweep {
    /// Builds the graph of a settled system. False if its numbers contradict each other.
    pub fn build(&mut self, system: &System, budget: &mut Budget) -> Result<bool, Stop> {
        self.reset(system);
        for first in 0..system.numbers.len() {
            if self.progress[first].room > 0 && !self.add_part(system, first, budget)? {
                return Ok(false);
            }
        }
        Ok(true)
    }

    /// The cells on which all paths agree, and whether each is a mine.
    pub fn certain<'a>(&'a self, system: &'a System) -> impl Iterator<Item = (usize, bool)> {
        let agreed = |layer: &&Layer| layer.options == 1 || layer.options == 1 << layer.size;
        self.layers.iter().filter(agreed).flat_map(|layer| {
            let cells = system.groups[layer.group].cells.iter();
            cells.map(|cell| (cell, layer.options != 1))
        })
    }

    pub fn edges_of(&self, layer: &Layer) -> &[Edge] {
        &self.edges[layer.edges.clone()]
    }

    fn reset(&mut self, system: &System) {
        self.parts.clear();
        self.layers.clear();
        self.layers.reserve(system.groups.len());
        self.edges.clear();
        self.edges.reserve(8 * system.groups.len());
        self.half_decided.clear();
        self.nodes = 0;
        self.used_places = 0;
        self.progress.clear();
        self.progress
            .extend(system.numbers.iter().map(|number| Progress {
                shift: None,
                room: number.undecided as u8,
            }));
        self.taken.clear();
        self.taken.resize(system.groups.len(), false);
    }

    fn add_part(
        &mut self,
        system: &System,
        first: usize,
        budget: &mut Budget,
    ) -> Result<bool, Stop> {
        let first_layer = self.layers.len();
        let source = self.nodes;
        self.states.clear();
        self.states.push(0);
        self.nodes += 1;
        let mut next = Some(first);
        while let Some(number) = next {
            for group in system.numbers[number].groups.iter() {
                if !std::mem::replace(&mut self.taken[group], true) {
                    self.add_layer(system, group, budget)?;
                }
            }
            if self.states.is_empty() {
                return Ok(false);
            }
            // Finishing the number that is nearest to done keeps few of them half decided.
            let room = |number: &usize| self.progress[*number].room;
            self.half_decided.retain(|number| room(number) > 0);
            next = self.half_decided.iter().copied().min_by_key(room);
        }
        let part = Part {
            layers: first_layer..self.layers.len(),
            source,
            sink: self.nodes - 1,
        };
        self.drop_dead_ends(&part);
        self.parts.push(part);
        Ok(true)
    }

    fn add_layer(&mut self, system: &System, id: usize, budget: &mut Budget) -> Result<(), Stop> {
        let CellClass { cells, numbers } = &system.groups[id];
        let size = cells.len() as u8;
        let mut newly_needed: Needs = 0;
        let mut one_each: Needs = 0;
        let mut limits = [(0, 0); 8];
        for (limit, number) in limits.iter_mut().zip(numbers.iter()) {
            let shift = match self.progress[number].shift {
                Some(shift) => shift,
                None => {
                    let shift = self.begin(number)?;
                    newly_needed |= (system.numbers[number].need as Needs) << shift;
                    shift
                }
            };
            one_each |= 1 << shift;
            self.progress[number].room -= size;
            *limit = (shift, self.progress[number].room);
        }
        let limits = &limits[..numbers.len()];
        let first_edge = self.edges.len();
        let nodes = self.nodes - self.states.len()..self.nodes;
        for (place, from) in nodes.clone().enumerate() {
            let needs = self.states[place] | newly_needed;
            let mut least = 0;
            let mut most = size;
            for &(shift, room) in limits {
                let need = (needs >> shift) as u8 & 15;
                least = least.max(need.saturating_sub(room));
                most = most.min(need);
            }
            for mines in least..most + 1 {
                let to = self.nodes as u32 + self.node_for(needs - one_each * Needs::from(mines));
                let from = from as u32;
                self.edges.push(Edge { from, to, mines });
            }
            if self.edges.len() > MOST_EDGES {
                budget.spend(WORK_PER_EDGE * (self.edges.len() - first_edge))?;
                return Err(Stop::Exhausted);
            }
        }
        for &(shift, room) in limits {
            self.used_places &= !(u32::from(room == 0) << (shift / 4));
        }
        self.layers.push(Layer {
            group: id,
            size: size.into(),
            nodes,
            edges: first_edge..self.edges.len(),
            options: 0,
        });
        self.nodes += self.next_states.len();
        std::mem::swap(&mut self.states, &mut self.next_states);
        self.next_states.clear();
        if !self.index.is_empty() {
            self.index.clear();
        }
        budget.spend(WORK_PER_EDGE * (2 + self.edges.len() - first_edge))
    }

    /// Gives a number a place in [`Needs`].
    fn begin(&mut self, number: usize) -> Result<u8, Stop> {
        let place = self.used_places.trailing_ones();
        self.used_places |= 1u32.checked_shl(place).ok_or(Stop::Exhausted)?;
        self.progress[number].shift = Some(4 * place as u8);
        self.half_decided.push(number);
        Ok(4 * place as u8)
    }

    fn node_for(&mut self, needs: Needs) -> u32 {
        let new = self.next_states.len() as u32;
        let node = if self.next_states.len() < SHORT_LAYER {
            let known = self.next_states.iter().position(|&known| known == needs);
            known.map_or(new, |node| node as u32)
        } else {
            if self.index.is_empty() {
                self.index.extend(self.next_states.iter().copied().zip(0..));
            }
            *self.index.entry(needs).or_insert(new)
        };
        if node == new {
            self.next_states.push(needs);
        }
        node
    }

    fn drop_dead_ends(&mut self, part: &Part) {
        let layers = &mut self.layers[part.layers.clone()];
        let mut kept = layers[0].edges.start;
        self.alive.resize(self.nodes, false);
        self.alive[part.source..].fill(false);
        self.alive[part.sink] = true;
        for edge in self.edges[kept..].iter().rev() {
            self.alive[edge.from as usize] |= self.alive[edge.to as usize];
        }
        for layer in layers {
            let start = kept;
            for place in layer.edges.clone() {
                let edge = self.edges[place];
                let alive = self.alive[edge.to as usize];
                self.edges[kept] = edge;
                kept += usize::from(alive);
                layer.options |= u16::from(alive) << edge.mines;
            }
            layer.edges = start..kept;
        }
        self.edges.truncate(kept);
    }
}

/// A multiplying hash for keys that are a single integer. The standard one takes twice as long
/// as the rest of a sweep.
#[derive(Default)]
pub(super) struct Mixer(u64);

impl Hasher for Mixer {
    fn write(&mut self, bytes: &[u8]) {
        for chunk in bytes.chunks(8) {
            let mut word = [0; 8];
            word[..chunk.len()].copy_from_slice(chunk);
            let product = u128::from(self.0 ^ u64::from_le_bytes(word)) * 0x9e37_79b9_7f4a_7c15;
            self.0 = product as u64 ^ (product >> 64) as u64;
        }
    }

    fn finish(&self) -> u64 {
        self.0
    }
}
