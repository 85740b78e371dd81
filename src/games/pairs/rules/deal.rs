//! Dealing the tiles, and checking a deal that was stored.

use serde::{Deserialize, Serialize};

use super::hand::{Hand, Side};
use super::options::{Options, Picker};
use super::photos::Photos;
use super::scores::Seat;
use super::sets::{Face, Set};
use super::words::Language;
use crate::base::chance::Chance;
use crate::base::game::{Contestant, Origin};
use crate::games::matching::{Edition, partners};

/// What a deal shows of the player's own files.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Material {
    #[serde(skip_serializing_if = "Option::is_none")]
    pub photos: Option<Photos>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub hand: Option<Hand>,
}

/// A deal that can be played: the only ways to get one check it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(remote = "Self")]
pub struct Setup {
    options: Options,
    pub origin: Origin,
    /// The computer's luck follows from it too.
    pub seed: u64,
    /// Row by row.
    faces: Vec<Face>,
    #[serde(flatten)]
    material: Material,
    #[serde(default)]
    pub(super) edition: Edition,
    /// In the order of the turns. Any that are missing are guests.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub seats: Vec<Seat>,
    /// Among people, how many places the first turn has gone round.
    #[serde(default, skip_serializing_if = "is_zero")]
    pub first_turn: u8,
}

fn is_zero(number: &u8) -> bool {
    *number == 0
}

impl Setup {
    /// `None` for a size that [`Options::check_size`] refuses, and unless `material` is just what
    /// the set needs.
    pub fn deal(options: Options, material: Material, seed: u64, origin: Origin) -> Option<Self> {
        Options::check_size(options.size.columns().into(), options.size.rows().into()).ok()?;
        let mut chance = Chance::new(seed);
        let mut keys: Vec<u8> = options.set.keys(options.pairs()).collect();
        let mut faces = Vec::with_capacity(options.size.cells());
        for &key in chance.choose(&mut keys, options.pairs()) {
            faces.extend(options.set.pair(key, options.words, &mut chance));
        }
        chance.shuffle(&mut faces);
        let edition = Edition::Second;
        Self {
            options,
            origin,
            seed,
            faces,
            material,
            edition,
            seats: Vec::new(),
            first_turn: 0,
        }
        .checked()
        .ok()
    }

    pub fn options(&self) -> Options {
        self.options
    }

    pub fn material(&self) -> &Material {
        &self.material
    }

    /// Each deck has records of its own.
    pub fn category(&self) -> String {
        match &self.material.hand {
            Some(hand) => format!("{}/{}", self.options.category(), hand.deck_id()),
            None => self.options.category(),
        }
    }

    pub fn contestant(&self, player: Picker) -> Contestant {
        let Picker::Person(place) = player else {
            return Contestant::Computer;
        };
        match self.seats.get(usize::from(place)) {
            Some(seat) if !seat.name.is_empty() => Contestant::Named(seat.name.clone()),
            _ => Contestant::Numbered(place + 1),
        }
    }

    pub fn player_id(&self, player: Picker) -> Option<i64> {
        match player {
            Picker::Person(place) => self.seats.get(usize::from(place))?.player,
            Picker::Computer => None,
        }
    }

    /// What is on a face from a deck.
    pub fn side(&self, face: Face) -> Option<&Side> {
        let [front, back] = self
            .material
            .hand
            .as_ref()?
            .pairs
            .get(usize::from(face.key()))?;
        Some(if matches!(face, Face::Front(_)) {
            front
        } else {
            back
        })
    }

    /// The language of a face's text, if it is known.
    pub fn language(&self, face: Face) -> Option<&str> {
        match &self.material.hand {
            Some(hand) => hand.languages[usize::from(matches!(face, Face::Back(_)))].as_deref(),
            None => self.options.shown_words().language().map(Language::tag),
        }
    }

    /// The name of the deck's file that goes with a face.
    pub fn sound(&self, face: Face) -> Option<&str> {
        let sounds = &self.material.hand.as_ref()?.sounds;
        let sides = sounds.get(usize::from(face.key()))?;
        sides[usize::from(matches!(face, Face::Back(_)))].as_deref()
    }

    /// Such a side has only its file's name for a text, which would give it away.
    pub fn is_sound_alone(&self, face: Face) -> bool {
        matches!(self.side(face), Some(Side::Text(text)) if self.sound(face) == Some(text))
    }

    /// The place of a face's photo in the deal's list.
    pub fn photo(&self, face: Face) -> Option<usize> {
        match (face, self.side(face)) {
            (Face::Photo(place), _) | (_, Some(&Side::Photo(place))) => Some(place.into()),
            _ => None,
        }
    }

    pub(super) fn faces(&self) -> &[Face] {
        &self.faces
    }

    fn checked(self) -> Result<Self, &'static str> {
        let size = self.options.size;
        if Options::check_size(size.columns().into(), size.rows().into()).is_err() {
            Err("tiles cannot be laid out in this size")
        } else if self.faces.len() != size.cells() {
            Err("the tiles do not fill the board")
        } else if !self.has_pairs_of_its_set() {
            Err("the tiles are not pairs from their set")
        } else if !self.has_its_material() {
            Err("the photos or the deck do not fit the deal")
        } else {
            Ok(self)
        }
    }

    fn has_pairs_of_its_set(&self) -> bool {
        let Options { set, words, .. } = self.options;
        let faces = &self.faces;
        let keys = set.keys(self.options.pairs());
        partners(faces.iter().map(|face| face.key())).is_some_and(|partners| {
            std::iter::zip(faces, partners).all(|(&face, partner)| {
                keys.contains(&face.key()) && set.has_pair(words, face, faces[partner])
            })
        })
    }

    fn has_its_material(&self) -> bool {
        let Material { photos, hand } = &self.material;
        let photos = photos.as_ref().map(|photos| photos.files().len());
        let mut shown = self.faces.iter().filter_map(|&face| self.photo(face));
        match (self.options.set, hand) {
            (Set::Deck, Some(hand)) => {
                hand.pairs.len() == self.options.pairs()
                    && shown.all(|place| place < photos.unwrap_or(0))
            }
            (Set::Deck, None) | (_, Some(_)) => false,
            (set, None) => photos == (set == Set::Photos).then(|| self.options.pairs()),
        }
    }
}

impl Serialize for Setup {
    fn serialize<S: serde::Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        Self::serialize(self, to)
    }
}

impl<'de> Deserialize<'de> for Setup {
    fn deserialize<D: serde::Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
        Self::deserialize(from)?
            .checked()
            .map_err(serde::de::Error::custom)
    }
}
