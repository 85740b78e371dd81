//! One row of a board as bits.

use std::array::from_fn;
use std::ops::{BitAnd, BitOr, BitXor, Not};

#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Row<const WORDS: usize>([u64; WORDS]);

impl<const WORDS: usize> Row<WORDS> {
    pub const EMPTY: Self = Self([0; WORDS]);

    /// Up to eight `bits`, the lowest of them at `x`.
    pub fn at(x: usize, bits: u64) -> Self {
        let wide = u128::from(bits) << (x % 64);
        Self(from_fn(|word| match word.wrapping_sub(Self::word_of(x)) {
            0 => wide as u64,
            1 => (wide >> 64) as u64,
            _ => 0,
        }))
    }

    /// The eight bits from `x` on.
    pub fn byte(&self, x: usize) -> u64 {
        let word = Self::word_of(x);
        let above = self.0.get(word + 1).copied().unwrap_or(0);
        ((u128::from(above) << 64 | u128::from(self.0[word])) >> (x % 64)) as u64 & 0xff
    }

    pub fn has(&self, x: usize) -> bool {
        self.0[Self::word_of(x)] >> (x % 64) & 1 == 1
    }

    pub fn flip(&mut self, x: usize) {
        self.0[Self::word_of(x)] ^= 1 << (x % 64);
    }

    pub fn any(self) -> bool {
        self.0.iter().fold(0, |all, word| all | word) != 0
    }

    pub fn count(self) -> usize {
        self.0.iter().map(|word| word.count_ones() as usize).sum()
    }

    /// Each bit takes the value of the one `by` places before it.
    pub fn before(self, by: u32) -> Self {
        let carry = |word: usize| self.0.get(word.wrapping_sub(1)).copied().unwrap_or(0);
        Self(from_fn(|word| {
            self.0[word] << by | carry(word) >> (64 - by)
        }))
    }

    /// Each bit takes the value of the one `by` places after it.
    pub fn after(self, by: u32) -> Self {
        let carry = |word: usize| self.0.get(word + 1).copied().unwrap_or(0);
        Self(from_fn(|word| {
            self.0[word] >> by | carry(word) << (64 - by)
        }))
    }

    /// The bits and their neighbours.
    pub fn widened(self) -> Self {
        self | self.before(1) | self.after(1)
    }

    pub fn ones(mut self) -> impl Iterator<Item = usize> {
        let mut word = 0;
        std::iter::from_fn(move || {
            while *self.0.get(word)? == 0 {
                word += 1;
            }
            let lowest = self.0[word].trailing_zeros() as usize;
            self.0[word] &= self.0[word] - 1;
            Some(64 * word + lowest)
        })
    }

    fn word_of(x: usize) -> usize {
        if WORDS == 1 { 0 } else { x / 64 }
    }
}

/// The places of a word's set bits.
pub fn ones(mut bits: u64) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let lowest = (bits != 0).then(|| bits.trailing_zeros() as usize);
        bits &= bits.wrapping_sub(1);
        lowest
    })
}

macro_rules! word_by_word {
    ($($name:ident $method:ident),*) => {$(
        impl<const WORDS: usize> $name for Row<WORDS> {
            type Output = Self;

            fn $method(self, other: Self) -> Self {
                Self(from_fn(|word| self.0[word].$method(other.0[word])))
            }
        }
    )*};
}

word_by_word!(BitAnd bitand, BitOr bitor, BitXor bitxor);

impl<const WORDS: usize> Not for Row<WORDS> {
    type Output = Self;

    fn not(self) -> Self {
        Self(from_fn(|word| !self.0[word]))
    }
}
