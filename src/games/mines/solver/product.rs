//! Combining parts of the frontier, which share nothing but the mine total.

use super::control::{Budget, Stop};
use super::weight::{Weight, draw};
use crate::base::chance::Chance;

pub(super) struct Product<W> {
    /// The ways for the parts together to hold 0, 1, 2... more mines than they must.
    pub ways: Vec<W>,
    factors: Factors<W>,
}

enum Factors<W> {
    None,
    Part(usize),
    Halves(Box<[Product<W>; 2]>),
}

impl<W: Weight> Product<W> {
    pub fn of_none() -> Self {
        Self {
            ways: vec![W::of(1.0)],
            factors: Factors::None,
        }
    }

    /// From each part and its own ways. By halves, so that memory stays near linear however
    /// many parts there are.
    pub fn of(parts: &[(usize, &[W])], budget: &mut Budget) -> Result<Self, Stop> {
        if let [(part, ways)] = *parts {
            let ways = ways.to_vec();
            let factors = Factors::Part(part);
            return Ok(Self { ways, factors });
        }
        let (left, right) = parts.split_at(parts.len() / 2);
        let left = Self::of(left, budget)?;
        let right = Self::of(right, budget)?;
        let mut ways = vec![W::ZERO; left.ways.len() + right.ways.len() - 1];
        for (extra, &these) in left.ways.iter().enumerate() {
            budget.spend(W::WORK * right.ways.len())?;
            for (sum, &those) in ways[extra..].iter_mut().zip(&right.ways) {
                *sum = *sum + these * those;
            }
        }
        let factors = Factors::Halves(Box::new([left, right]));
        Ok(Self { ways, factors })
    }

    /// Tells each part, for each of its counts, the ways to complete the board outside it.
    pub fn spread(
        &self,
        outside: Vec<W>,
        ends: &mut Vec<(usize, Option<Vec<W>>)>,
        budget: &mut Budget,
    ) -> Result<(), Stop> {
        match &self.factors {
            Factors::None => {}
            Factors::Part(part) => ends.push((*part, Some(outside))),
            Factors::Halves(halves) => {
                for (half, other) in halves.iter().zip(halves.iter().rev()) {
                    let beyond = outside.windows(other.ways.len()).map(|rest| {
                        budget.spend(W::WORK * rest.len())?;
                        Ok(W::total(rest.iter().zip(&other.ways).map(|(&a, &b)| a * b)))
                    });
                    half.spread(beyond.collect::<Result<_, _>>()?, ends, budget)?;
                }
            }
        }
        Ok(())
    }

    /// Divides the mines beyond the least among the parts, by chance.
    pub fn share_out(&self, extra: usize, ends: &mut Vec<(usize, usize)>, chance: &mut Chance) {
        match &self.factors {
            Factors::None => {}
            Factors::Part(part) => ends.push((*part, extra)),
            Factors::Halves(halves) => {
                let [left, right] = &**halves;
                let splits = left.ways.iter().zip((0..=extra).rev());
                let ways =
                    splits.map(|(&a, rest)| right.ways.get(rest).map_or(W::ZERO, |&b| a * b));
                let on_left = draw(ways, chance);
                left.share_out(on_left, ends, chance);
                right.share_out(extra - on_left, ends, chance);
            }
        }
    }
}
