//! Where to click when nothing is safe.

mod doubt;
mod endgame;
mod look_ahead;
mod outlook;
mod pocket;
mod toss;

use strum::{EnumIter, EnumString, IntoStaticStr};

use super::analysis::{Analysis, Study};
use super::control::{Budget, Stop};
use super::engine::Engine;
use super::weight::{Weight, Wide};
use crate::base::grid::Pos;
use doubt::Doubt;
use endgame::Solution;

/// Each takes some milliseconds.
const WORK_FOR_ENDGAME: u64 = 4_000_000;
const WORK_FOR_POCKETS: u64 = 2_000_000;
const WORK_FOR_LOOKING_AHEAD: u64 = 5_000_000;
const MOST_ENDGAME_LAYOUTS: f64 = 5000.0;

#[derive(Clone, Debug, PartialEq)]
pub struct Guess {
    pub cell: Pos,
    pub risk: f64,
    pub reason: GuessReason,
    /// With perfect play from here on, if a search reached the end of the game. No other cell
    /// then wins more often.
    pub win_chance: Option<f64>,
}

/// Why a guess is at its cell.
#[derive(Clone, Debug, PartialEq)]
pub enum GuessReason {
    /// The mines can lie in two ways among these cells, and no number will ever tell which.
    Toss(Vec<Pos>),
    /// Nothing outside its region will tell more of that, and it clears the region most often.
    Pocket,
    /// A search to the end of the game.
    WinsMost,
    /// The look-ahead, which weighs its risk against what it may show.
    LeadsOn,
    /// Nothing better is known than that no cell is safer.
    Safest,
}

impl GuessReason {
    pub fn id(&self) -> &'static str {
        match self {
            Self::Toss(_) => "toss",
            Self::Pocket => "pocket",
            Self::WinsMost => "wins-most",
            Self::LeadsOn => "leads-on",
            Self::Safest => "safest",
        }
    }
}

/// A part of the strategy, which can be left out to measure what it is worth.
#[derive(Clone, Copy, Debug, PartialEq, Eq, EnumIter, EnumString, IntoStaticStr)]
#[strum(serialize_all = "kebab-case")]
pub enum Idea {
    /// The search to the end of the game.
    Endgame,
    /// Tosses and pockets come first.
    SealedFirst,
    /// Without it, and so without the next two, the safest cell is opened.
    LookAhead,
    /// A cell counts as safer for the tosses that it would forestall.
    TossCredit,
    /// The best few cells are looked into one move further.
    ThirdMove,
}

/// For a position with no safe cell. `None` if every covered cell is a mine.
pub(super) fn best_guess(
    study: &mut Study,
    analysis: &Analysis,
    without: &[Idea],
    budget: &mut Budget,
) -> Result<Option<Guess>, Stop> {
    let doubt = Doubt::new(study, analysis);
    let engine = &mut study.engine;
    let Some(&safest) = doubt.cells.first() else {
        return Ok(None);
    };
    let uses = |idea| !without.contains(&idea);
    let tosses = toss::certain(&doubt);
    let as_toss = |cells: &Vec<usize>| GuessReason::Toss(doubt.places(cells));
    let guess = |cell, reason, win_chance| {
        Some(Guess {
            cell: doubt.size.pos(cell),
            risk: doubt.risk(cell),
            reason,
            win_chance,
        })
    };

    if uses(Idea::Endgame)
        && let Some(Solution { cell, win_chance }) = solve_endgame(&doubt, budget)?
    {
        let toss = tosses.iter().find(|cells| cells.contains(&cell));
        let reason = toss.map_or(GuessReason::WinsMost, as_toss);
        return Ok(guess(cell, reason, Some(win_chance)));
    }
    // These guesses must come some time, and a toss taken now may show something for free.
    if uses(Idea::SealedFirst) {
        if let Some(toss) = tosses.first() {
            return Ok(guess(toss[0], as_toss(toss), None));
        }
        let search = |budget: &mut Budget| solve_pocket(&doubt, engine, budget);
        if let Some(cell) = budget.attempt(WORK_FOR_POCKETS, search)?.flatten() {
            return Ok(guess(cell, GuessReason::Pocket, None));
        }
    }
    let mut best = None;
    if uses(Idea::LookAhead) {
        budget.attempt(WORK_FOR_LOOKING_AHEAD, |budget| {
            look_ahead::search(&doubt, without, &mut best, engine, budget)
        })?;
    }
    Ok(match best {
        Some(cell) => guess(cell, GuessReason::LeadsOn, None),
        None => guess(safest, GuessReason::Safest, None),
    })
}

/// `None` if too much is left to search.
fn solve_endgame(doubt: &Doubt, budget: &mut Budget) -> Result<Option<Solution>, Stop> {
    let has_many_layouts = doubt.analysis.layouts.over(Wide::of(MOST_ENDGAME_LAYOUTS)) > 1.0;
    if has_many_layouts || doubt.cells.len() > endgame::MOST_CELLS {
        return Ok(None);
    }
    budget.attempt(WORK_FOR_ENDGAME, |budget| {
        endgame::solve(doubt, &doubt.cells, doubt.total.mines, budget)
    })
}

/// The best cell of some pocket.
fn solve_pocket(
    doubt: &Doubt,
    engine: &mut Engine,
    budget: &mut Budget,
) -> Result<Option<usize>, Stop> {
    for region in pocket::regions(doubt) {
        if region.len() <= endgame::MOST_CELLS.min(doubt.cells.len() - 1)
            && let Some(mines) = pocket::fixed_mines(doubt, &region, engine, budget)?
        {
            let solution = endgame::solve(doubt, &region, mines, budget)?;
            return Ok(Some(solution.cell));
        }
    }
    Ok(None)
}
