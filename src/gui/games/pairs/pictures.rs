//! The built-in pictures, in the order of their names in `games::pairs::text`.

use twemoji_assets::svg::SvgTwemojiAsset;
use twemoji_assets::svg::codes::*;

use crate::games::pairs::rules::{Face, Set};
use crate::gui::kit::art::Picture;

pub fn of(face: Face) -> Option<Picture> {
    let (set, place): (&[_], _) = match face {
        Face::Animal(place) => (&ANIMALS, place),
        Face::Food(place) => (&FOOD, place),
        Face::Vehicle(place) => (&VEHICLES, place),
        _ => return None,
    };
    Some(Picture::Svg(set.get(usize::from(place))?))
}

/// For a tile that is a sound alone.
pub fn sound() -> Picture {
    Picture::Svg(&U_1F50A)
}

pub fn computer() -> Picture {
    Picture::Svg(&U_1F916)
}

/// The picture that stands for a whole set.
pub fn emblem(set: Set) -> Picture {
    let asset: &SvgTwemojiAsset = match set {
        Set::Animals => &U_1F98A,
        Set::Food => &U_1F353,
        Set::Vehicles => &U_1F692,
        Set::Dots => &U_1F3B2,
        Set::Sums => &U_1F9EE,
        Set::Photos => &U_1F4F7,
        Set::Deck => &U_1F4D6,
    };
    Picture::Svg(asset)
}

static ANIMALS: [SvgTwemojiAsset; Set::ANIMALS] = [
    U_1F431, U_1F436, U_1F42D, U_1F430, U_1F98A, U_1F43B, U_1F43C, U_1F42F, U_1F981, U_1F42E,
    U_1F437, U_1F438, U_1F412, U_1F414, U_1F427, U_1F986, U_1F989, U_1F987, U_1F434, U_1F41D,
    U_1F98B, U_1F40C, U_1F41E, U_1F422, U_1F40D, U_1F419, U_1F980, U_1F420, U_1F433, U_1F988,
    U_1F40A, U_1F993, U_1F418, U_1F992, U_1F998, U_1F42B, U_1F411, U_1F99A, U_1F99C, U_1F9A9,
    U_1F994, U_1F43F,
];

static FOOD: [SvgTwemojiAsset; Set::FOOD] = [
    U_1F34E, U_1F350, U_1F34A, U_1F34B, U_1F34C, U_1F349, U_1F347, U_1F353, U_1F352, U_1F34D,
    U_1F965, U_1F951, U_1F346, U_1F966, U_1F955, U_1F33D, U_1F950, U_1F35E, U_1F968, U_1F9C0,
    U_1F373, U_1F95E, U_1F32D, U_1F354, U_1F35F, U_1F355, U_1F35D, U_1F363, U_1F366, U_1F370,
    U_1F36D, U_1F36B, U_1F37F, U_1F369, U_1F36A, U_1F95B,
];

static VEHICLES: [SvgTwemojiAsset; Set::VEHICLES] = [
    U_1F697, U_1F695, U_1F68C, U_1F3CE, U_1F693, U_1F691, U_1F692, U_1F69B, U_1F69C, U_1F6F4,
    U_1F6B2, U_1F6F5, U_1F3CD, U_1F6FA, U_1F6A0, U_1F68B, U_1F685, U_1F682, U_2708, U_1F680,
    U_1F6F8, U_1F681, U_1F6F6, U_26F5, U_1F6A4, U_1F6A2, U_1F6F9, U_1F6F7, U_1F6FC, U_1F9BD,
    U_1FA82, U_1F6F0, U_1F3D7, U_1F6D2,
];
