//! The arguments that players know by name.

use strum::{EnumIter, EnumString, IntoStaticStr};

use super::{Bound, Group, Reason, Shown, Step, Verdict};
use crate::base::grid::Pos;
use crate::games::mines::solver::Clues;

/// Numbers count less their known mines, so a 2-3-2 with one each is a 1-2-1.
#[derive(
    Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, EnumIter, EnumString, IntoStaticStr,
)]
#[strum(serialize_all = "kebab-case")]
pub enum Pattern {
    /// One number's cells lie inside another's, and their needs are equal.
    #[strum(serialize = "1-1")]
    OneOne,
    /// A number needs as many more than another as it has cells of its own.
    #[strum(serialize = "1-2")]
    OneTwo,
    #[strum(serialize = "1-2-1")]
    OneTwoOne,
    #[strum(serialize = "1-2-2-1")]
    OneTwoTwoOne,
    /// A 1-1 across a wall, which clears the row behind.
    Hole,
    /// Two numbers that share three cells.
    Triangle,
    #[strum(serialize = "1-3-1-corner")]
    OneThreeOneCorner,
    #[strum(serialize = "2-2-2-corner")]
    TwoTwoTwoCorner,
    /// Groups passed from number to number.
    Chain,
    WhatIf,
    MineCount,
}

impl Pattern {
    pub fn id(self) -> &'static str {
        self.into()
    }
}

/// A pattern on the board, with its numbers in the order of its name.
#[derive(Clone, Debug, PartialEq)]
pub struct Named {
    pub pattern: Pattern,
    pub numbers: Vec<Shown>,
}

impl Named {
    pub(super) fn in_steps(
        steps: &[Step],
        clues: &Clues,
        is_mine: impl Fn(Pos) -> bool,
    ) -> Option<Self> {
        let mut with_groups = steps.iter().filter(|step| !step.groups.is_empty());
        let step = with_groups.next()?;
        let later: Vec<&Step> = with_groups.collect();
        let is_direct = steps
            .iter()
            .all(|it| matches!(it.reason, Reason::Number(_)));
        let is_flat = step.groups.iter().all(|it| it.rests_on.is_empty());
        match (step.reason, &step.groups[..]) {
            _ if !(is_direct && is_flat) => None,
            (Reason::Number(number), [group]) if later.is_empty() => {
                let mut pair = [group.number, number];
                pair.sort_by_key(|it| it.needs);
                along_wall(pair, clues, is_mine).or_else(|| {
                    Some(Self {
                        pattern: of_pair(number, group, step),
                        numbers: pair.into(),
                    })
                })
            }
            // A 1-3-1 corner frees a cell only in a second step, from the 3 to one of the 1s.
            (Reason::Number(number), [a, b]) => corner([a.number, number, b.number], step.verdict)
                .filter(|named| later.iter().all(|step| named.covers(step))),
            _ => None,
        }
    }

    /// Whether a step needs no number but the pattern's.
    fn covers(&self, step: &Step) -> bool {
        let is_own = |number: &Shown| self.numbers.iter().any(|it| it.at == number.at);
        step.numbers().iter().all(is_own)
    }
}

fn offset(from: Pos, to: Pos) -> (i32, i32) {
    let along = |from: u8, to: u8| i32::from(to) - i32::from(from);
    (along(from.x, to.x), along(from.y, to.y))
}

fn of_pair(number: Shown, group: &Group, step: &Step) -> Pattern {
    let is_inside = group.bound == Bound::Exactly && step.verdict == Verdict::Safe;
    let (dx, dy) = offset(group.number.at, number.at);
    let is_behind = |&at: &Pos| {
        let (x, y) = offset(number.at, at);
        x * dx + y * dy == 1
    };
    let is_hole = dx.abs() + dy.abs() == 1 && step.cells.len() == 3;
    match group.cells.len() {
        3 => Pattern::Triangle,
        2 if is_inside && is_hole && step.cells.iter().all(is_behind) && flank(group, number) => {
            Pattern::Hole
        }
        _ if is_inside => Pattern::OneOne,
        _ => Pattern::OneTwo,
    }
}

/// Whether the group's cells lie on either side of the number.
fn flank(group: &Group, number: Shown) -> bool {
    group
        .cells
        .iter()
        .all(|at| at.distance_squared(number.at) == 1)
}

fn corner(numbers @ [a, middle, b]: [Shown; 3], verdict: Verdict) -> Option<Named> {
    let distances = [(a, middle), (b, middle), (a, b)].map(|(a, b)| a.at.distance_squared(b.at));
    let pattern = match (numbers.map(|it| it.needs), verdict) {
        ([1, 3, 1], Verdict::Mine) => Pattern::OneThreeOneCorner,
        ([2, 2, 2], Verdict::Safe) => Pattern::TwoTwoTwoCorner,
        _ => return None,
    };
    (distances == [1, 1, 2]).then(|| Named {
        pattern,
        numbers: numbers.into(),
    })
}

/// A line that begins with the pair, and whose undecided neighbours all lie along one side.
fn along_wall(pair: [Shown; 2], clues: &Clues, is_mine: impl Fn(Pos) -> bool) -> Option<Named> {
    let size = clues.size();
    let start = pair[0].at;
    let (dx, dy) = Some(offset(start, pair[1].at)).filter(|(x, y)| x.abs() + y.abs() == 1)?;
    let line = |needs: &[u8], side: i32| -> Option<Vec<Shown>> {
        let number = |(place, &needs): (i32, &u8)| {
            let at = size.cell(
                i32::from(start.x) + place * dx,
                i32::from(start.y) + place * dy,
            )?;
            let covered = size.neighbours(at).filter(|&it| clues.number(it).is_none());
            let (mines, doubtful): (Vec<Pos>, Vec<Pos>) = covered.partition(|&it| is_mine(it));
            let is_on_side = |&it: &Pos| {
                let (x, y) = offset(start, it);
                x * dy + y * dx == side
            };
            let value = clues.number(at)?;
            (value == needs + mines.len() as u8 && doubtful.iter().all(is_on_side))
                .then_some(Shown { at, value, needs })
        };
        (0..).zip(needs).map(number).collect()
    };
    let shapes: [(_, &[u8]); 2] = [
        (Pattern::OneTwoTwoOne, &[1, 2, 2, 1]),
        (Pattern::OneTwoOne, &[1, 2, 1]),
    ];
    shapes.into_iter().find_map(|(pattern, needs)| {
        let mut numbers = line(needs, 1).or_else(|| line(needs, -1))?;
        numbers.sort_by_key(|it| (it.at.y, it.at.x));
        Some(Named { pattern, numbers })
    })
}
