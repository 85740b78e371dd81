//! Seeded random numbers that are the same on every platform and in every release.
//!
//! Only ChaCha8's raw output is used: rand's ranges and shuffles may change between versions.

use rand::{RngCore, SeedableRng};
use rand_chacha::ChaCha8Rng;

#[derive(Clone, Debug)]
pub struct Chance(ChaCha8Rng);

impl Chance {
    pub fn new(seed: u64) -> Self {
        Self::stream(seed, 0)
    }

    /// One of many independent sequences from one seed.
    pub fn stream(seed: u64, stream: u64) -> Self {
        let mut key = [0; 32];
        key[..8].copy_from_slice(&seed.to_le_bytes());
        let mut generator = ChaCha8Rng::from_seed(key);
        generator.set_stream(stream);
        Self(generator)
    }

    pub fn bits(&mut self) -> u64 {
        self.0.next_u64()
    }

    /// A uniform number in `0..bound`, by multiplying and rejecting the uneven remainder.
    pub fn below(&mut self, bound: usize) -> usize {
        debug_assert!((1..=u32::MAX as usize).contains(&bound));
        let bound = bound as u32;
        loop {
            let product = u64::from(self.0.next_u32()) * u64::from(bound);
            let low = product as u32;
            if low >= bound || low >= bound.wrapping_neg() % bound {
                return (product >> 32) as usize;
            }
        }
    }

    /// Moves a uniform choice of `count` items to the front, in uniform order, and returns them.
    pub fn choose<'a, T>(&mut self, items: &'a mut [T], count: usize) -> &'a [T] {
        for place in 0..count {
            items.swap(place, place + self.below(items.len() - place));
        }
        &items[..count]
    }

    pub fn shuffle<T>(&mut self, items: &mut [T]) {
        self.choose(items, items.len());
    }
}

/// A seed for a game that was given none. Front ends call this; rules never do.
pub fn fresh_seed() -> u64 {
    use rand::TryRngCore;
    rand::rngs::OsRng
        .try_next_u64()
        .unwrap_or_else(|_| jiff::Timestamp::now().as_nanosecond() as u64)
}

#[cfg(test)]
mod tests {
    use std::collections::HashMap;

    use super::*;

    #[test]
    fn every_order_is_equally_likely() {
        let mut chance = Chance::new(1);
        let mut seen: HashMap<[u8; 4], f64> = HashMap::new();
        for _ in 0..24_000 {
            let mut items = [0, 1, 2, 3];
            chance.shuffle(&mut items);
            *seen.entry(items).or_default() += 1.0;
        }
        let chi_squared: f64 = seen.values().map(|n| (n - 1000.0).powi(2) / 1000.0).sum();
        assert_eq!(seen.len(), 24);
        // The 99.9th percentile at 23 degrees of freedom.
        assert!(chi_squared < 49.7, "{chi_squared}");
    }

    #[test]
    fn seed_zero_gives_the_published_chacha8_stream() {
        assert_eq!(
            Chance::new(0).bits().to_le_bytes(),
            [0x3e, 0x00, 0xef, 0x2f, 0x89, 0x5f, 0x40, 0xd6]
        );
    }
}
