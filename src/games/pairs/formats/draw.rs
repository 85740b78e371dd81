//! Choosing the pairs of one game from a deck.

use std::cmp::Reverse;
use std::collections::{HashMap, HashSet};
use std::hash::{DefaultHasher, Hash, Hasher};
use std::path::PathBuf;

use super::{Cell, Deck, DeckProblem};
use crate::base::chance::Chance;
use crate::games::pairs::rules::{Hand, Material, Options, Pairs, Photos, Side, Trouble};

/// For each pair that a player has met, by its two texts, how much it is due. 0 if they know it.
type Weights = HashMap<[String; 2], u32>;

impl Deck {
    /// The pairs for a board, which is made smaller if the deck cannot fill it. Those missed most
    /// take up to half of it, then come the unseen, and chance fills the rest.
    pub fn draw(
        &self,
        options: &mut Options,
        weights: &Weights,
        seed: u64,
    ) -> Result<Material, DeckProblem> {
        let keys = self.keys();
        let mut order: Vec<usize> = (0..self.pairs.len()).collect();
        Chance::stream(seed, 2).shuffle(&mut order);
        let weights: HashMap<_, _> = weights
            .iter()
            .map(|([front, back], &weight)| ([&front[..], &back[..]], weight))
            .collect();
        let weight = |place: usize| {
            let texts = self.pairs[place].each_ref().map(|cell| &cell.text[..]);
            weights.get(&texts).copied()
        };
        let (unseen, mut seen): (Vec<usize>, Vec<usize>) = order
            .into_iter()
            .partition(|&place| weight(place).is_none());
        seen.sort_by_cached_key(|&place| Reverse(weight(place)));
        let missed = seen
            .iter()
            .copied()
            .take_while(|&place| weight(place) > Some(0));
        let due = apart(&keys, missed, options.pairs().div_ceil(2));
        let mut places = apart(&keys, [due, unseen, seen].concat(), options.pairs());
        // How many pairs keep apart depends on their order, and the file's is the one vouched for.
        if places.len() < options.pairs() {
            let in_order = apart(&keys, 0..self.pairs.len(), options.pairs());
            places = std::cmp::max_by_key(in_order, places, Vec::len);
        }
        if places.len() < options.pairs() {
            let size = Options::size_for(places.len());
            options.size = size.ok_or_else(|| self.too_few(places.len(), Options::FEWEST_PAIRS))?;
        }
        Ok(self.material(&places[..options.pairs()]))
    }

    pub fn check_enough(&self, needed: usize) -> Result<(), DeckProblem> {
        match apart(&self.keys(), 0..self.pairs.len(), needed).len() {
            usable if usable < needed => Err(self.too_few(usable, needed)),
            _ => Ok(()),
        }
    }

    fn too_few(&self, usable: usize, needed: usize) -> DeckProblem {
        DeckProblem::TooFew {
            pairs: self.pairs.len(),
            usable,
            needed,
        }
    }

    /// For each side of each pair, a number that is equal for texts that differ only in case.
    fn keys(&self) -> Vec<[u64; 2]> {
        let key = |cell: &Cell| {
            let mut hasher = DefaultHasher::new();
            cell.text.to_lowercase().hash(&mut hasher);
            hasher.finish()
        };
        self.pairs.iter().map(|it| it.each_ref().map(key)).collect()
    }

    /// The hand has no name or ID yet. Its pictures are the stored deck's, so they have no folder.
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
        let sounds_of = |&place: &usize| self.pairs[place].each_ref().map(|it| it.sound.clone());
        let mut sounds: Vec<_> = places.iter().map(sounds_of).collect();
        if sounds.iter().flatten().all(Option::is_none) {
            sounds.clear();
        }
        Material {
            hand: Some(Hand {
                pairs,
                sounds,
                languages: self.languages.clone(),
                ..Hand::default()
            }),
            photos: (!files.is_empty()).then(|| Photos::new(PathBuf::new(), files)),
        }
    }
}

/// The first `count` of the pairs at these places that can share a board: no tile of one may look
/// like a tile of another, or go with it by any row of the deck.
fn apart(keys: &[[u64; 2]], places: impl IntoIterator<Item = usize>, count: usize) -> Vec<usize> {
    let mut barred: HashSet<u64> = HashSet::new();
    let is_free = |&place: &usize| {
        let pair = keys[place];
        let is_free = !pair.iter().any(|key| barred.contains(key));
        if is_free {
            let related = keys
                .iter()
                .filter(|it| it.iter().any(|key| pair.contains(key)));
            barred.extend(related.flatten());
        }
        is_free
    };
    places.into_iter().filter(is_free).take(count).collect()
}

/// The pairs of a deck that the first player found or missed in a game, by their two texts.
pub fn trouble_in(game: &Pairs) -> Vec<([String; 2], Trouble)> {
    let Material { photos, hand } = game.setup().material();
    let files = photos.as_ref().map_or(&[][..], Photos::files);
    let text = |side: &Side| match side {
        Side::Text(text) => text.clone(),
        Side::Photo(place) => files[usize::from(*place)].replace("%25", "%"),
    };
    let pairs = hand.iter().flat_map(|hand| &hand.pairs);
    (0..)
        .zip(pairs)
        .filter_map(|(key, pair)| Some((pair.each_ref().map(text), game.trouble(key)?)))
        .collect()
}
