//! Dealing the tiles, and checking a deal that was stored.

use serde::{Deserialize, Serialize};

use super::options::Options;
use super::photos::Photos;
use super::sets::{Face, Set};
use crate::base::chance::Chance;
use crate::base::game::Origin;
use crate::games::matching::partners;

/// A deal that can be played: the only ways to get one check it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(try_from = "Unchecked")]
pub struct Setup {
    options: Options,
    pub origin: Origin,
    /// The computer's luck follows from it too.
    pub seed: u64,
    /// Row by row.
    faces: Vec<Face>,
    #[serde(skip_serializing_if = "Option::is_none")]
    photos: Option<Photos>,
}

#[derive(Deserialize)]
struct Unchecked {
    options: Options,
    origin: Origin,
    seed: u64,
    faces: Vec<Face>,
    photos: Option<Photos>,
}

impl Setup {
    /// `None` for a size that [`Options::check_size`] refuses, and
    /// unless `photos` holds one for each pair exactly when the set is [`Set::Photos`].
    pub fn deal(
        options: Options,
        photos: Option<Photos>,
        seed: u64,
        origin: Origin,
    ) -> Option<Self> {
        Options::check_size(options.size.columns().into(), options.size.rows().into()).ok()?;
        let mut chance = Chance::new(seed);
        let mut keys: Vec<u8> = options.set.keys(options.pairs()).collect();
        let mut faces = Vec::with_capacity(options.size.cells());
        for &key in chance.choose(&mut keys, options.pairs()) {
            faces.extend(options.set.pair(key, &mut chance));
        }
        chance.shuffle(&mut faces);
        let unchecked = Unchecked {
            options,
            origin,
            seed,
            faces,
            photos,
        };
        unchecked.try_into().ok()
    }

    pub fn options(&self) -> Options {
        self.options
    }

    pub fn photos(&self) -> Option<&Photos> {
        self.photos.as_ref()
    }

    pub(super) fn faces(&self) -> &[Face] {
        &self.faces
    }
}

impl Unchecked {
    fn has_pairs_of_its_set(&self) -> bool {
        let (set, faces) = (self.options.set, &self.faces);
        let keys = set.keys(self.options.pairs());
        partners(faces.iter().map(|face| face.key())).is_some_and(|partners| {
            std::iter::zip(faces, partners).all(|(&face, partner)| {
                keys.contains(&face.key()) && set.has_pair(face, faces[partner])
            })
        })
    }

    fn has_its_photos(&self) -> bool {
        match (&self.photos, self.options.set) {
            (Some(photos), Set::Photos) => photos.files().len() == self.options.pairs(),
            (Some(_), _) | (None, Set::Photos) => false,
            (None, _) => true,
        }
    }
}

impl TryFrom<Unchecked> for Setup {
    type Error = &'static str;

    fn try_from(deal: Unchecked) -> Result<Self, Self::Error> {
        let size = deal.options.size;
        if Options::check_size(size.columns().into(), size.rows().into()).is_err() {
            Err("tiles cannot be laid out in this size")
        } else if deal.faces.len() != size.cells() {
            Err("the tiles do not fill the board")
        } else if !deal.has_pairs_of_its_set() {
            Err("the tiles are not pairs from their set")
        } else if !deal.has_its_photos() {
            Err("the photos do not fit the deal")
        } else {
            Ok(Self {
                options: deal.options,
                origin: deal.origin,
                seed: deal.seed,
                faces: deal.faces,
                photos: deal.photos,
            })
        }
    }
}
