//! How many moves a perfect memory needs.

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Par {
    /// Every face was shown first, so each move makes a pair.
    Exactly(u32),
    /// No face was shown first, so the number of moves depends on luck.
    OnAverage(f64),
}

impl Par {
    pub fn new(pairs: usize, previewed: bool) -> Self {
        if previewed {
            Self::Exactly(pairs as u32)
        } else {
            Self::OnAverage(expected_moves(pairs))
        }
    }
}

/// The most moves that earn three stars, and two. Any finished game earns one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Stars {
    pub three: u32,
    pub two: u32,
}

impl Stars {
    pub const MOST: u32 = 3;

    /// The limits lie an eighth and half of the way from a perfect memory to none at all, which
    /// needs the square of the pairs on average.
    pub fn new(pairs: usize) -> Self {
        let perfect = expected_moves(pairs);
        let blind = pairs.pow(2) as f64;
        let limit = |share: f64| (perfect + (blind - perfect) * share).ceil() as u32;
        Self {
            three: limit(0.125),
            two: limit(0.5),
        }
    }

    pub fn earned(self, moves: u32) -> u32 {
        1 + u32::from(moves <= self.two) + u32::from(moves <= self.three)
    }
}

/// The best play takes a known pair if there is one. Otherwise it turns an unseen tile, and then
/// its partner if that is known, or else another unseen tile.
fn expected_moves(pairs: usize) -> f64 {
    // `fewer[known]` is the expectation with one pair less on the table, of which `known` pairs
    // have had one tile seen.
    let mut fewer = vec![0.0];
    for left in 1..=pairs {
        let mut moves = vec![0.0; left + 1];
        moves[left] = left as f64;
        for known in (0..left).rev() {
            let singles = known as f64;
            let unseen = (2 * left - known) as f64;
            let after_partner = known.checked_sub(1).map_or(0.0, |known| fewer[known]);
            // The first tile is new. The second is its partner; or the partner of a known tile,
            // which the next move collects; or new as well.
            let after_new = (fewer[known]
                + singles * (1.0 + fewer[known])
                + (unseen - singles - 2.0) * moves.get(known + 2).unwrap_or(&0.0))
                / (unseen - 1.0);
            moves[known] =
                1.0 + (singles * after_partner + (unseen - singles) * after_new) / unseen;
        }
        fewer = moves;
    }
    fewer[0]
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn two_to_ten_pairs_take_the_known_numbers_of_moves() {
        assert!((expected_moves(2) - 8.0 / 3.0).abs() < 1e-12);
        assert!((expected_moves(3) - 13.0 / 3.0).abs() < 1e-12);
        let known = [5.924, 7.552, 9.162, 10.779, 12.393, 14.008, 15.622];
        for (pairs, moves) in (4..).zip(known) {
            assert!((expected_moves(pairs) - moves).abs() < 5e-4, "{pairs}");
        }
    }

    #[test]
    fn fewer_moves_earn_more_stars_and_nobody_gets_none() {
        let earned = [8, 19, 20, 39, 40, u32::MAX].map(|moves| Stars::new(8).earned(moves));
        assert_eq!(earned, [3, 3, 2, 2, 1, 1]);
        for pairs in 1..=32 {
            assert_eq!(Stars::new(pairs).earned(pairs as u32), Stars::MOST);
        }
    }

    #[test]
    fn after_a_preview_par_is_the_number_of_pairs() {
        assert_eq!(Par::new(8, true), Par::Exactly(8));
        assert_eq!(Par::new(1, false), Par::OnAverage(1.0));
    }
}
