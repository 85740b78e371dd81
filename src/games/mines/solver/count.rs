//! Counting the paths of a sweep by the mines that they use, to bring in the mine total.

use std::ops::Range;

use super::control::{Budget, Stop};
use super::product::Product;
use super::sweep::{Edge, Layer, Part, Sweep};
use super::weight::{Weight, Wide, binomial, draw};
use crate::base::chance::Chance;

const MOST_TABLE_BYTES: usize = 256 << 20;

/// Pascal's triangle, as far as a group can reach.
const CHOOSE: [[f64; 9]; 9] = {
    let mut rows = [[0.0; 9]; 9];
    let mut place = 0;
    while place < 81 {
        let n = place / 9;
        let k = place % 9;
        rows[n][k] = match (n, k) {
            (_, 0) => 1.0,
            (0, _) => 0.0,
            _ => rows[n - 1][k - 1] + rows[n - 1][k],
        };
        place += 1;
    }
    rows
};

/// What the numbers leave to the mine total.
#[derive(Clone, Copy)]
pub(super) struct Remainder {
    /// The mines in groups and interior together. Negative if too many are decided.
    pub mines: isize,
    /// The undecided cells that touch no number.
    pub interior: usize,
}

/// Risks are exactly 0 or 1 only when certain.
pub(super) struct Risks {
    pub layouts: Wide,
    pub groups: Vec<f64>,
    pub interior: f64,
}

/// The mine counts on the paths to a node, and where their ways stand in the table.
#[derive(Clone, Copy)]
struct Span {
    least: u16,
    end: u16,
    offset: u32,
}

impl Span {
    const UNREACHED: Self = Self {
        least: u16::MAX,
        end: 0,
        offset: 0,
    };

    fn len(self) -> usize {
        self.end.saturating_sub(self.least).into()
    }

    fn places(self) -> Range<usize> {
        self.offset as usize..self.offset as usize + self.len()
    }
}

pub(super) struct Count<'a, W> {
    sweep: &'a Sweep,
    remainder: Remainder,
    spans: Vec<Span>,
    /// For each node and mine count, the ways to get there.
    table: Vec<W>,
    /// The fewest mines that the groups can hold.
    least: usize,
    /// Of the parts whose mine count varies.
    product: Product<W>,
    /// For each count in `product`, the ways to put the other mines in the interior.
    interior_ways: Vec<W>,
}

impl<'a, W: Weight> Count<'a, W> {
    pub fn new(sweep: &'a Sweep, remainder: Remainder, budget: &mut Budget) -> Result<Self, Stop> {
        let (spans, entries) = measure(sweep, MOST_TABLE_BYTES / size_of::<W>())?;
        let mut count = Self {
            sweep,
            remainder,
            spans,
            table: vec![W::ZERO; entries],
            product: Product::of_none(),
            least: 0,
            interior_ways: Vec::new(),
        };
        count.fill_table(budget)?;
        let varying: Vec<(usize, &[W])> = (0..sweep.parts.len())
            .map(|part| (part, &count.table[count.end_of(part).places()]))
            .filter(|(_, ways)| ways.len() > 1)
            .collect();
        if !varying.is_empty() {
            count.product = Product::of(&varying, budget)?;
        }
        count.least = (0..sweep.parts.len())
            .map(|part| usize::from(count.end_of(part).least))
            .sum();
        budget.spend(remainder.interior / 2)?;
        count.interior_ways = count.ways_in_interior();
        Ok(count)
    }

    /// The fewest and the most mines that the groups can hold.
    pub fn extremes(&self) -> (usize, usize) {
        (self.least, self.least + self.product.ways.len() - 1)
    }

    pub fn is_possible(&self) -> bool {
        self.totals().any(|ways| !ways.is_zero())
    }

    /// The position must be possible.
    pub fn risks(mut self, budget: &mut Budget) -> Result<Risks, Stop> {
        let fixed = self.fixed_parts();
        let layouts = fixed.iter().fold(W::total(self.totals()), |ways, &part| {
            ways * self.table[self.end_of(part).offset as usize]
        });
        let by_mines = self.totals().enumerate();
        let by_mines = by_mines.filter_map(|(extra, ways)| Some((self.in_interior(extra)?, ways)));
        let interior = risk(self.remainder.interior, by_mines);

        let mut ends: Vec<_> = fixed.into_iter().map(|part| (part, None)).collect();
        let outside = std::mem::take(&mut self.interior_ways);
        self.product.spread(outside, &mut ends, budget)?;
        let mut groups = vec![0.0; self.sweep.layers.len()];
        let mut onward = Vec::new();
        for (part, outside) in ends {
            let end = self.end_of(part).places();
            self.table[end].copy_from_slice(outside.as_deref().unwrap_or(&[W::of(1.0)]));
            for layer in self.layers_of(&self.sweep.parts[part]).iter().rev() {
                groups[layer.group] = self.step_back(layer, &mut onward);
                budget.spend(2 * W::WORK * onward.len())?;
            }
        }
        Ok(Risks {
            layouts: layouts.widen(),
            groups,
            interior,
        })
    }

    /// The mines of each group in a uniformly chosen layout. The position must be possible.
    pub fn sample(&self, chance: &mut Chance) -> Vec<usize> {
        let mut ends: Vec<_> = self
            .fixed_parts()
            .into_iter()
            .map(|part| (part, 0))
            .collect();
        let extra = draw(self.totals(), chance);
        self.product.share_out(extra, &mut ends, chance);
        let mut groups = vec![0; self.sweep.layers.len()];
        for (part, extra) in ends {
            let mut mines = usize::from(self.end_of(part).least) + extra;
            let mut node = self.sweep.parts[part].sink as u32;
            for layer in self.layers_of(&self.sweep.parts[part]).iter().rev() {
                let edges = self.sweep.edges_of(layer).iter();
                let edges: Vec<&Edge> = edges.filter(|edge| edge.to == node).collect();
                let ways = |edge: &&Edge| self.ways_through(layer, edge, mines);
                let edge = edges[draw(edges.iter().map(ways), chance)];
                groups[layer.group] = edge.mines.into();
                node = edge.from;
                mines -= usize::from(edge.mines);
            }
        }
        groups
    }

    fn ways_through(&self, layer: &Layer, edge: &Edge, mines: usize) -> W {
        let from = self.spans[edge.from as usize];
        let place = mines.checked_sub(usize::from(from.least) + usize::from(edge.mines));
        let before = place.and_then(|place| self.table[from.places()].get(place));
        before.map_or(W::ZERO, |&ways| ways * choices(layer, edge))
    }

    fn layers_of(&self, part: &Part) -> &'a [Layer] {
        &self.sweep.layers[part.layers.clone()]
    }

    fn end_of(&self, part: usize) -> Span {
        self.spans[self.sweep.parts[part].sink]
    }

    fn fixed_parts(&self) -> Vec<usize> {
        (0..self.sweep.parts.len())
            .filter(|&part| self.end_of(part).len() == 1)
            .collect()
    }

    /// The layouts for each count in `product`, but for a factor from the fixed parts.
    fn totals(&self) -> impl Iterator<Item = W> + Clone {
        self.product
            .ways
            .iter()
            .zip(&self.interior_ways)
            .map(|(&ways, &rest)| ways * rest)
    }

    /// The mines left for the interior when the groups hold `extra` more than they must.
    fn in_interior(&self, extra: usize) -> Option<usize> {
        let left = self.remainder.mines - (self.least + extra) as isize;
        usize::try_from(left)
            .ok()
            .filter(|&left| left <= self.remainder.interior)
    }

    fn ways_in_interior(&self) -> Vec<W> {
        let cells = self.remainder.interior;
        let mut with_one_more: Option<W> = None;
        let ways = (0..self.product.ways.len()).map(|extra| {
            with_one_more = self.in_interior(extra).map(|mines| match with_one_more {
                Some(ways) => ways * W::of((mines + 1) as f64 / (cells - mines) as f64),
                None => binomial(cells, mines),
            });
            with_one_more.unwrap_or(W::ZERO)
        });
        ways.collect()
    }

    /// Where an edge's counts begin in the table: at the node it leaves, and the one it reaches.
    fn ends(&self, edge: &Edge) -> (Range<usize>, usize) {
        let from = self.spans[edge.from as usize];
        let to = self.spans[edge.to as usize];
        let skipped = from.least + u16::from(edge.mines) - to.least;
        (from.places(), to.offset as usize + usize::from(skipped))
    }

    fn fill_table(&mut self, budget: &mut Budget) -> Result<(), Stop> {
        for part in &self.sweep.parts {
            self.table[self.spans[part.source].offset as usize] = W::of(1.0);
        }
        for layer in &self.sweep.layers {
            let mut work = 0;
            for edge in self.sweep.edges_of(layer) {
                let (from, to) = self.ends(edge);
                let choices = choices::<W>(layer, edge);
                work += 2 + from.len();
                let (earlier, later) = self.table.split_at_mut(to);
                for (sum, &ways) in later.iter_mut().zip(&earlier[from]) {
                    *sum = *sum + ways * choices;
                }
            }
            budget.spend(W::WORK * work)?;
        }
        Ok(())
    }

    /// Replaces the ways to reach a layer's nodes with the ways to go on from them, which the
    /// next layer's nodes must hold already. Returns the risk of the layer's group.
    fn step_back(&mut self, layer: &Layer, onward: &mut Vec<W>) -> f64 {
        let start = self.spans[layer.nodes.start].offset as usize;
        let end = self.spans[layer.nodes.end].offset as usize;
        onward.clear();
        onward.resize(end - start, W::ZERO);
        let mut by_mines = [W::ZERO; 9];
        for edge in self.sweep.edges_of(layer) {
            let (from, to) = self.ends(edge);
            let choices = choices::<W>(layer, edge);
            let sums = onward[from.start - start..].iter_mut();
            let mut through = by_mines[usize::from(edge.mines)];
            for ((sum, &before), &after) in sums.zip(&self.table[from]).zip(&self.table[to..]) {
                *sum = *sum + after * choices;
                through = through + before * (after * choices);
            }
            by_mines[usize::from(edge.mines)] = through;
        }
        self.table[start..end].copy_from_slice(onward);
        let by_mines = by_mines.into_iter().enumerate().take(layer.size + 1);
        risk(layer.size, by_mines)
    }
}

/// Every node's span, and the length of the table.
fn measure(sweep: &Sweep, most_entries: usize) -> Result<(Vec<Span>, usize), Stop> {
    let mut spans = vec![Span::UNREACHED; sweep.nodes];
    for part in &sweep.parts {
        spans[part.source].least = 0;
        spans[part.source].end = 1;
    }
    for edge in &sweep.edges {
        let from = spans[edge.from as usize];
        let mines = u16::from(edge.mines);
        let to = &mut spans[edge.to as usize];
        to.least = to.least.min(from.least + mines);
        to.end = to.end.max(from.end + mines);
    }
    let mut entries = 0;
    for span in &mut spans {
        span.offset = entries as u32;
        entries += span.len();
        if entries > most_entries {
            return Err(Stop::Exhausted);
        }
    }
    Ok((spans, entries))
}

fn choices<W: Weight>(layer: &Layer, edge: &Edge) -> W {
    W::of(CHOOSE[layer.size][usize::from(edge.mines)])
}

/// The risk of one among like cells, from the layouts for each number of mines among them.
fn risk<W: Weight>(cells: usize, by_mines: impl Iterator<Item = (usize, W)>) -> f64 {
    let mut mined = W::ZERO;
    let mut empty = W::ZERO;
    for (mines, ways) in by_mines {
        mined = mined + ways * W::of(mines as f64);
        empty = empty + ways * W::of((cells - mines) as f64);
    }
    match (mined.is_zero(), empty.is_zero()) {
        (true, _) => 0.0,
        (_, true) => 1.0,
        _ => mined
            .over(mined + empty)
            .clamp(f64::MIN_POSITIVE, 1.0_f64.next_down()),
    }
}
