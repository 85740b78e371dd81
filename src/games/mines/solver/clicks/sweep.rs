//! Deciding each chord in turn, for every state of the frontier that could still be the best.

use super::plan::{Decision, Plan};
use super::rivals::Rivals;
use crate::base::grid::Pos;
use crate::games::mines::solver::control::{Budget, Stop};

#[derive(Clone, Copy, Default)]
struct State {
    /// The clicks so far, less those that it would take without a chord.
    cost: i32,
    /// What can still save a click: mines that are flagged, and lone numbers that are covered.
    assets: u64,
    /// All the links of its groups.
    reach: u64,
    /// Where its groups lie in the layer's list. A group is the links that would join it.
    groups: (u32, u32),
    /// Its last chord in the trail.
    last: Option<u32>,
    chords: bool,
}

#[derive(Default)]
struct Layer {
    states: Vec<State>,
    groups: Vec<u64>,
}

impl Layer {
    fn groups(&self, state: &State) -> &[u64] {
        &self.groups[state.groups.0 as usize..state.groups.1 as usize]
    }

    fn push(&mut self, mut state: State, groups: impl Iterator<Item = u64>, step: &Decision) {
        let start = self.groups.len();
        let groups = groups.map(|group| group & step.kept_links);
        self.groups.extend(groups.filter(|&group| group != 0));
        state.groups = (start as u32, self.groups.len() as u32);
        state.reach = self.groups[start..]
            .iter()
            .fold(0, |all, group| all | group);
        state.assets &= step.kept_items;
        for &(first, second) in &step.twins {
            if state.assets & (first | second) == second {
                state.assets ^= first | second;
            }
        }
        self.states.push(state);
    }

    /// Adds a state's two successors.
    fn branch(&mut self, mut state: State, groups: &[u64], step: &Decision) {
        state.assets |= step.new_lone;
        state.chords = false;
        self.push(state, groups.iter().copied(), step);

        let mut joined = step.later;
        let mut saved = (step.lone & state.assets).count_ones();
        for group in groups.iter().filter(|&group| group & step.own != 0) {
            joined |= group;
            saved += 1;
        }
        // The chord, its flags, and the click that starts its group.
        state.cost += 2 + (step.mines & !state.assets).count_ones() as i32 - saved as i32;
        state.assets = (state.assets | step.mines) & !step.lone;
        state.chords = true;
        let apart = groups.iter().copied().filter(|group| group & step.own == 0);
        self.push(state, apart.chain([joined]), step);
    }
}

/// The best cells to chord. With more than `beam` states at once, merely good ones.
pub fn cheapest(plan: &Plan, beam: usize, budget: &mut Budget) -> Result<Vec<Pos>, Stop> {
    let mut layer = Layer::default();
    let mut next = Layer::default();
    layer.states.push(State::default());
    // Each chord that a survivor made, after the one before it.
    let mut trail: Vec<(Option<u32>, Pos)> = Vec::new();
    let mut groups = Vec::new();
    let mut rivals = Rivals::default();
    for step in &plan.steps {
        next.states.clear();
        next.groups.clear();
        for state in &layer.states {
            groups.clear();
            groups.extend(layer.groups(state).iter().chain(&step.new_hubs));
            for &(hub, chord) in &step.rims {
                for group in groups.iter_mut().filter(|group| **group & hub != 0) {
                    *group |= chord;
                }
            }
            next.branch(*state, &groups, step);
        }
        prune(&next, &mut layer.states, &mut rivals, step, beam, budget)?;
        for state in layer.states.iter_mut().filter(|state| state.chords) {
            trail.push((state.last, step.at));
            state.last = Some(trail.len() as u32 - 1);
        }
        std::mem::swap(&mut layer.groups, &mut next.groups);
    }
    let entry = |place: Option<u32>| place.map(|place| trail[place as usize]);
    let chords = std::iter::successors(entry(layer.states[0].last), |&(before, _)| entry(before));
    Ok(chords.map(|(_, at)| at).collect())
}

/// Drops each state whose lag behind a survivor is as large as all that only it could yet save.
fn prune(
    layer: &Layer,
    survivors: &mut Vec<State>,
    rivals: &mut Rivals,
    step: &Decision,
    beam: usize,
    budget: &mut Budget,
) -> Result<(), Stop> {
    // Whatever can beat a state should come before it.
    let rank = |(state, place): (&State, u64)| {
        let promise = state.assets.count_ones() + state.reach.count_ones();
        let rank = state.cost * 256 - (promise + state.groups.1 - state.groups.0) as i32;
        i64::from(rank) << 32 | place as i64
    };
    let mut ranks: Vec<i64> = layer.states.iter().zip(0..).map(rank).collect();
    ranks.sort_unstable();
    survivors.clear();
    rivals.clear();
    let mut cost = None;
    for state in ranks
        .iter()
        .map(|&rank| &layer.states[rank as u32 as usize])
    {
        for _ in cost.replace(state.cost).unwrap_or(state.cost)..state.cost {
            rivals.pull_ahead();
        }
        let mut work = 30 + survivors.len() / 8;
        let is_beaten = rivals
            .threats(state.assets, layer.groups(state), &step.touched)
            .any(|place| {
                let rival = &survivors[place];
                let lead =
                    (state.cost - rival.cost) as u32 - (state.assets & !rival.assets).count_ones();
                work += 10;
                joins_within(
                    (layer.groups(state), layer.groups(rival)),
                    (rival.reach, rival.assets & !state.assets),
                    step,
                    lead,
                )
            });
        budget.spend(work)?;
        if !is_beaten {
            survivors.push(*state);
            rivals.push(state.assets, state.reach);
            if survivors.len() == beam {
                break;
            }
        }
    }
    Ok(())
}

/// Whether `ours` can save at most `lead` clicks more than `theirs` by joining later chords.
///
/// One of their groups stands in for any part of one of ours for nothing, and for a part of each
/// further one at a click. Links that none of theirs has cost a click for each set that touch.
fn joins_within(
    (ours, theirs): (&[u64], &[u64]),
    (their_reach, mut spare): (u64, u64),
    step: &Decision,
    lead: u32,
) -> bool {
    let mut saved = 0;
    for &group in ours {
        let mut only_ours = group & !their_reach;
        while only_ours != 0 {
            let mut touching = only_ours;
            let mut amends = spare;
            while touching != 0 {
                let link = touching.trailing_zeros() as usize;
                only_ours &= !(1 << link);
                touching &= step.beside[link];
                amends &= step.touched[link];
            }
            saved += u32::from(amends == 0);
            spare ^= amends & amends.wrapping_neg();
        }
    }
    let mut used = 0u128;
    for &group in ours {
        let mut shared = group & their_reach;
        while shared != 0 && saved <= lead {
            let mut best = (0, 0);
            for (place, &other) in theirs.iter().enumerate() {
                if other & shared != 0 {
                    let is_free = used >> place & 1 == 0;
                    let covers = shared & !other == 0;
                    let fit = 1 + 4 * u8::from(is_free) + 2 * u8::from(covers);
                    best = best.max((fit + u8::from(other == group), place));
                }
            }
            saved += (used >> best.1 & 1) as u32;
            used |= 1 << best.1;
            shared &= !theirs[best.1];
        }
    }
    saved <= lead
}
