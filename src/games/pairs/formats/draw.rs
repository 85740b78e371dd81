//! Choosing the pairs of one game from a deck.

use std::cmp::Reverse;
use std::collections::{HashMap, HashSet};

use super::{Cell, Deck, Error};
use crate::base::chance::Chance;
use crate::games::pairs::rules::{Hand, Material, Options, Pairs, Photos, Side};

/// How much trouble each pair has given, by its two texts.
type Missed = HashMap<[String; 2], u32>;

impl Deck {
    /// The pairs for a board, which is made smaller if the deck cannot fill it. Those missed most
    /// take up to half of it, and chance fills the rest.
    pub fn draw(
        &self,
        options: &mut Options,
        missed: &Missed,
        seed: u64,
    ) -> Result<Material, Error> {
        let mut order: Vec<usize> = (0..self.pairs.len()).collect();
        Chance::stream(seed, 2).shuffle(&mut order);
        let missed: HashMap<_, _> = missed
            .iter()
            .map(|([front, back], &weight)| ([&front[..], &back[..]], weight))
            .collect();
        let weight =
            |&place: &usize| missed.get(&self.pairs[place].each_ref().map(|cell| &cell.text[..]));
        let mut due: Vec<usize> = order
            .iter()
            .copied()
            .filter(|place| weight(place).is_some())
            .collect();
        due.sort_by_key(|place| Reverse(weight(place)));
        let due = self.apart(due, options.pairs().div_ceil(2));
        let mut places = self.apart(due.into_iter().chain(order), options.pairs());
        // How many pairs keep apart depends on their order, and the file's is the one vouched for.
        if places.len() < options.pairs() {
            let in_order = self.apart(0..self.pairs.len(), options.pairs());
            places = std::cmp::max_by_key(in_order, places, Vec::len);
        }
        if places.len() < options.pairs() {
            let size = Options::size_for(places.len());
            options.size = size.ok_or_else(|| self.too_few(places.len(), Options::FEWEST_PAIRS))?;
        }
        Ok(self.material(&places[..options.pairs()]))
    }

    /// The first `count` of these pairs that can share a board: no tile of one may look like a
    /// tile of another, or go with it by any row of the deck.
    pub(super) fn apart(
        &self,
        places: impl IntoIterator<Item = usize>,
        count: usize,
    ) -> Vec<usize> {
        let keys = |[front, back]: &[Cell; 2]| [front.key, back.key];
        let mut barred = HashSet::new();
        let is_free = |&place: &usize| {
            let [a, b] = keys(&self.pairs[place]);
            let is_free = !barred.contains(&a) && !barred.contains(&b);
            if is_free {
                let related = self
                    .pairs
                    .iter()
                    .map(keys)
                    .filter(|&[c, d]| c == a || c == b || d == a || d == b);
                barred.extend(related.flatten());
            }
            is_free
        };
        places.into_iter().filter(is_free).take(count).collect()
    }

    fn material(&self, places: &[usize]) -> Material {
        let mut files = Vec::new();
        let mut side = |cell: &Cell| {
            if !cell.is_picture {
                return Side::Text(cell.text.clone());
            }
            files.push(cell.text.replace('%', "%25"));
            Side::Photo(files.len() as u8 - 1)
        };
        let pairs = places
            .iter()
            .map(|&place| self.pairs[place].each_ref().map(&mut side))
            .collect();
        Material {
            hand: Some(Hand {
                deck: self.name(),
                pairs,
            }),
            photos: (!files.is_empty()).then(|| Photos::new(self.folder().into(), files)),
        }
    }
}

/// The deck that a game was dealt from, and the trouble that each of its pairs gave.
pub fn missed_in(game: &Pairs) -> Option<(String, Missed)> {
    let Material { photos, hand } = game.setup().material();
    let hand = hand.as_ref()?;
    let files = photos.as_ref().map_or(&[][..], Photos::files);
    let text = |side: &Side| match side {
        Side::Text(text) => text.clone(),
        Side::Photo(place) => files[usize::from(*place)].replace("%25", "%"),
    };
    let pairs = (0..)
        .zip(&hand.pairs)
        .map(|(key, pair)| (pair.each_ref().map(text), game.misses(key)));
    Some((hand.deck.clone(), pairs.collect()))
}
