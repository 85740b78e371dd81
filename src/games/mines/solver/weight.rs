//! Counts of layouts.
//!
//! Counts are only added and multiplied, and neither type can overflow or underflow where it is
//! used. So a count is rounded, but it is zero exactly when no layout stands behind it.

use std::ops::{Add, Mul};

use crate::base::chance::Chance;

pub(super) trait Weight: Copy + Add<Output = Self> + Mul<Output = Self> {
    const ZERO: Self;
    /// The work of a multiplication and an addition.
    const WORK: usize;

    /// From zero, or a number within a factor of 2^256 of one.
    fn of(value: f64) -> Self;
    fn is_zero(self) -> bool;
    fn over(self, other: Self) -> f64;
    fn widen(self) -> Wide;

    fn total(weights: impl Iterator<Item = Self>) -> Self {
        weights.fold(Self::ZERO, Add::add)
    }
}

/// `n` cells have at most 2^n layouts, and an `f64` ends at 2^1024.
pub(super) const MOST_CELLS_FOR_F64: usize = 1000;

impl Weight for f64 {
    const ZERO: Self = 0.0;
    const WORK: usize = 1;

    fn of(value: f64) -> Self {
        value
    }

    fn is_zero(self) -> bool {
        self == 0.0
    }

    fn over(self, other: Self) -> f64 {
        self / other
    }

    fn widen(self) -> Wide {
        let mut wide = Wide::of(self);
        while wide.digits >= BASE {
            wide = Wide::new(wide.digits, wide.exponent);
        }
        wide
    }
}

/// 2^256.
const BASE: f64 = f64::from_bits((1023 + 256) << 52);

/// `digits * BASE^exponent`, with `digits` zero or from 1 to `BASE`.
#[derive(Clone, Copy, Debug)]
pub(super) struct Wide {
    digits: f64,
    exponent: i32,
}

impl Wide {
    fn new(digits: f64, exponent: i32) -> Self {
        let (digits, exponent) = match digits {
            BASE.. => (digits / BASE, exponent + 1),
            1.0.. => (digits, exponent),
            0.0 => return Self::ZERO,
            _ => (digits * BASE, exponent - 1),
        };
        Self { digits, exponent }
    }
}

impl Add for Wide {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        match self.exponent - other.exponent {
            0 => Self::new(self.digits + other.digits, self.exponent),
            1 => Self::new(self.digits + other.digits / BASE, self.exponent),
            -1 => Self::new(self.digits / BASE + other.digits, other.exponent),
            2.. => self,
            _ => other,
        }
    }
}

impl Mul for Wide {
    type Output = Self;

    fn mul(self, other: Self) -> Self {
        Self::new(self.digits * other.digits, self.exponent + other.exponent)
    }
}

impl Weight for Wide {
    const ZERO: Self = Self {
        digits: 0.0,
        exponent: i32::MIN / 4,
    };
    const WORK: usize = 2;

    fn of(value: f64) -> Self {
        Self::new(value, 0)
    }

    fn is_zero(self) -> bool {
        self.digits == 0.0
    }

    fn over(self, other: Self) -> f64 {
        let steps = (self.exponent - other.exponent).clamp(-6, 6);
        let factor = if steps < 0 { 1.0 / BASE } else { BASE };
        (0..steps.abs()).fold(self.digits / other.digits, |ratio, _| ratio * factor)
    }

    fn widen(self) -> Wide {
        self
    }
}

/// The ways to choose `k` of `n` cells.
pub(super) fn binomial<W: Weight>(n: usize, k: usize) -> W {
    (0..k.min(n - k)).fold(W::of(1.0), |ways, taken| {
        ways * W::of((n - taken) as f64 / (taken + 1) as f64)
    })
}

/// The place of a weight, chosen in proportion to it, and never that of a zero.
pub(super) fn draw<W: Weight>(
    weights: impl Iterator<Item = W> + Clone,
    chance: &mut Chance,
) -> usize {
    let total = W::total(weights.clone());
    let mut left = (chance.bits() >> 11) as f64 / (1u64 << 53) as f64;
    let mut chosen = 0;
    for (place, weight) in weights.enumerate().filter(|(_, weight)| !weight.is_zero()) {
        chosen = place;
        left -= weight.over(total);
        if left < 0.0 {
            break;
        }
    }
    chosen
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn wide_counts_obey_pascals_rule_far_beyond_f64() {
        let sum = binomial::<Wide>(9999, 1999) + binomial(9999, 2000);
        assert!((sum.over(binomial(10_000, 2000)) - 1.0).abs() < 1e-11);
    }

    #[test]
    fn both_kinds_agree_at_the_limit_of_the_narrow_one() {
        let n = MOST_CELLS_FOR_F64;
        let k = MOST_CELLS_FOR_F64 / 2;
        assert!((binomial::<f64>(n, k).widen().over(binomial(n, k)) - 1.0).abs() < 1e-12);
    }

    #[test]
    fn a_tiny_share_is_not_zero() {
        let huge: Wide = binomial(60_000, 30_000);
        assert!(!(Wide::of(1.0) + Wide::ZERO * huge).is_zero());
        assert!((Wide::ZERO * huge).is_zero());
    }
}
