//! A list as long as a cell has neighbours, small enough to live in registers.

/// Up to eight indices below 65,535. Each is stored plus one, so that zero ends the list.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct IndexList(u128);

impl IndexList {
    pub fn push(&mut self, item: usize) {
        debug_assert!(self.len() < 8);
        self.0 = self.0 << 16 | (item + 1) as u128;
    }

    pub fn len(self) -> usize {
        (u128::BITS - self.0.leading_zeros()).div_ceil(16) as usize
    }

    /// The items, the last one pushed first.
    pub fn iter(mut self) -> impl Iterator<Item = usize> + Clone {
        std::iter::from_fn(move || {
            let item = usize::from(self.0 as u16).checked_sub(1);
            self.0 >>= 16;
            item
        })
    }
}

impl FromIterator<usize> for IndexList {
    fn from_iter<I: IntoIterator<Item = usize>>(items: I) -> Self {
        let mut list = Self::default();
        for item in items {
            list.push(item);
        }
        list
    }
}
