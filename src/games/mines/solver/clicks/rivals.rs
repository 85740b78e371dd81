//! The states that survive a step, held so that a newcomer meets 64 of them at once.

/// Each word has a bit for each of 64 rivals.
#[derive(Clone)]
struct Block {
    present: u64,
    /// For each item, who has it as an asset; for each link, who reaches it.
    assets: [u64; 64],
    reach: [u64; 64],
    /// The binary digits of each one's lead in cost, which stops at 15.
    lead: [u64; 4],
}

#[derive(Default)]
pub struct Rivals {
    blocks: Vec<Block>,
    count: usize,
}

impl Rivals {
    pub fn clear(&mut self) {
        self.blocks.clear();
        self.count = 0;
    }

    /// Adds a rival that has no lead yet.
    pub fn push(&mut self, assets: u64, reach: u64) {
        let block = self.count / 64;
        let bit = 1 << (self.count % 64);
        self.count += 1;
        self.blocks.resize_with(block + 1, || Block {
            present: 0,
            assets: [0; 64],
            reach: [0; 64],
            lead: [0; 4],
        });
        let block = &mut self.blocks[block];
        block.present |= bit;
        for item in ones(assets) {
            block.assets[item] |= bit;
        }
        for link in ones(reach) {
            block.reach[link] |= bit;
        }
    }

    /// Adds a click to every lead.
    pub fn pull_ahead(&mut self) {
        for Block { present, lead, .. } in &mut self.blocks {
            let mut carry = *present & !lead.iter().fold(u64::MAX, |full, digit| full & digit);
            for digit in lead {
                (*digit, carry) = (*digit ^ carry, *digit & carry);
            }
        }
    }

    /// The places of those whose lead pays for each asset that they lack, and for each group of
    /// which they lack a link.
    pub fn threats(
        &self,
        assets: u64,
        groups: &[u64],
        touched: &[u64],
    ) -> impl Iterator<Item = usize> {
        let blocks = self.blocks.iter().enumerate().rev();
        blocks.flat_map(move |(place, block)| {
            let mut lead = block.lead;
            let mut solvent = block.present;
            let mut charge = |mut borrow: u64| {
                for digit in &mut lead {
                    (*digit, borrow) = (*digit ^ borrow, !*digit & borrow);
                }
                solvent &= !borrow;
                solvent != 0
            };
            let matched = |link: usize| {
                let amends = ones(touched[link] & !assets).map(|item| block.assets[item]);
                amends.fold(block.reach[link], |any, rivals| any | rivals)
            };
            let lacking = |group| ones(group).fold(0, |any, link| any | !matched(link));
            let any = ones(assets).all(|item| charge(!block.assets[item]))
                && groups.iter().all(|&group| charge(lacking(group)));
            ones(if any { solvent } else { 0 }).map(move |rival| place * 64 + rival)
        })
    }
}

/// The places of a word's set bits.
pub fn ones(mut word: u64) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let lowest = (word != 0).then(|| word.trailing_zeros() as usize % 64);
        word &= word.wrapping_sub(1);
        lowest
    })
}
