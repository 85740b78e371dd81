//! A list as long as a cell has neighbours, with no allocation.

use std::ops::Deref;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Few {
    items: [u16; 8],
    len: u16,
}

impl Few {
    pub fn push(&mut self, item: usize) {
        self.items[usize::from(self.len)] = item as u16;
        self.len += 1;
    }

    /// The items as indices. The list is copied, so its owner may change meanwhile.
    pub fn each(self) -> impl Iterator<Item = usize> + Clone {
        (0..usize::from(self.len)).map(move |place| usize::from(self.items[place % 8]))
    }

    pub fn has(&self, item: usize) -> bool {
        self.contains(&(item as u16))
    }
}

impl Deref for Few {
    type Target = [u16];

    fn deref(&self) -> &[u16] {
        &self.items[..usize::from(self.len)]
    }
}

impl FromIterator<usize> for Few {
    fn from_iter<I: IntoIterator<Item = usize>>(items: I) -> Self {
        let mut few = Self::default();
        items.into_iter().for_each(|item| few.push(item));
        few
    }
}
