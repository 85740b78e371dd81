//! What is wrong with a move, for all that the player could see.

use super::analysis::{Study, Unsolved, WORK_FOR_ANALYSIS};
use super::clues::Clues;
use super::control::{Budget, Control};
use super::engine::Engine;
use super::hint::simplest_proof;
use super::proof::{Proof, Verdict};
use super::system::Equation;
use crate::base::grid::Pos;
use crate::games::mines::rules::{Face, Field, Layout, Move};

/// How far from a cell to look for the numbers that prove it, one try after another.
const REACHES: [u8; 3] = [2, 4, 10];
const WORK_NEARBY: u64 = 200_000;

/// A move that takes a cell for safe, or for a mine, without proof.
#[derive(Clone, Debug, PartialEq)]
pub enum Mistake {
    /// The cell is certainly the opposite.
    Wrong(Proof),
    Unproven {
        cell: Pos,
        taken_for: Verdict,
        /// Fits all that is open, and makes the cell the opposite.
        refutation: Layout,
        /// The layout's mines that touch a number, or the cell itself, and are not flagged.
        shown_mines: Vec<Pos>,
    },
}

/// Judges a move before it is made. Taking a flag away is never a mistake.
pub fn mistake(field: &Field, mv: Move, control: &Control) -> Result<Option<Mistake>, Unsolved> {
    let (cells, taken_for) = match mv {
        Move::Mark(at) if field.size().contains(at) && field.face(at) == Face::Covered => {
            (vec![at], Verdict::Mine)
        }
        _ => (field.targets(mv), Verdict::Safe),
    };
    let clues = Clues::seen_on(field);
    let flags = field.flags();
    let opposite = taken_for.opposite();
    let is_against = |at, verdict| verdict == opposite && cells.contains(&at);
    if let Some(proof) = simplest_proof(&clues, &flags, is_against, control)? {
        return Ok(Some(Mistake::Wrong(proof)));
    }
    for cell in cells {
        if let Some(refutation) = refutation(&clues, cell, taken_for, control)? {
            let is_seen = |at| {
                field
                    .size()
                    .neighbours(at)
                    .any(|it| field.number(it).is_some())
            };
            let is_shown = |&at: &Pos| at == cell || (is_seen(at) && !field.is_flagged(at));
            return Ok(Some(Mistake::Unproven {
                cell,
                taken_for,
                shown_mines: refutation.mines().filter(is_shown).collect(),
                refutation,
            }));
        }
    }
    Ok(None)
}

/// A layout that fits the position, in which a covered cell is not what it was taken for.
/// `None` if the cell is certainly that.
fn refutation(
    clues: &Clues,
    cell: Pos,
    taken_for: Verdict,
    control: &Control,
) -> Result<Option<Layout>, Unsolved> {
    let mut study = Study::new(clues);
    let size = clues.size();
    let budget = &mut Budget::new(control, WORK_FOR_ANALYSIS);
    let opposite = [(size.index(cell), taken_for == Verdict::Safe)];
    let equations = &study.frontier.equations;
    let total = study.frontier.total;
    if !(study.engine.load(equations, &opposite, budget)? && study.engine.allows(total, budget)?) {
        return Ok(None);
    }
    let mined = study.sample(0, budget)?;
    Ok(Some(Layout::from_fn(size, |at| mined[size.index(at)])))
}

/// The mines to put in place before a move of a strict game, if it is an unproven one that would
/// otherwise get away with it while a proven one exists.
pub fn strict_refutation(
    field: &Field,
    mv: Move,
    control: &Control,
) -> Result<Option<Layout>, Unsolved> {
    let clues = Clues::seen_on(field);
    let targets = field.targets(mv);
    if field.is_untouched() || field.hits_mine(&targets) {
        return Ok(None);
    }
    let analysis = Study::new(&clues).analyse(control)?;
    let unproven = targets
        .into_iter()
        .find(|&at| analysis.risk(at) != Some(0.0));
    match unproven.zip(analysis.safe().next()) {
        Some((cell, _)) => refutation(&clues, cell, Verdict::Safe, control),
        None => Ok(None),
    }
}

/// Proves cells safe from the numbers around them, in a time that no board's size changes.
pub struct Nearby(Engine);

impl Nearby {
    pub fn new(field: &Field) -> Self {
        Self(Engine::new(field.size().cells()))
    }

    /// False says nothing: the proof may lie further away.
    pub fn proves_safe(&mut self, field: &Field, cell: Pos) -> bool {
        let size = field.size();
        let control = Control::new();
        let equation = |at| {
            let mines = field.number(at)?;
            let covered = size.neighbours(at).filter(|&it| field.number(it).is_none());
            let cells = covered.map(|it| size.index(it)).collect();
            Some(Equation { mines, cells }).filter(|it| it.cells.len() > 0)
        };
        REACHES.into_iter().any(|reach| {
            let span = |middle: u8, side: u8| {
                middle.saturating_sub(reach)..=middle.saturating_add(reach).min(side - 1)
            };
            let square = span(cell.y, size.rows())
                .flat_map(|y| span(cell.x, size.columns()).map(move |x| Pos::new(x, y)));
            let equations: Vec<Equation> = square.filter_map(equation).collect();
            let budget = &mut Budget::new(&control, WORK_NEARBY);
            self.0.load(&equations, &[(size.index(cell), true)], budget) == Ok(false)
        })
    }
}
