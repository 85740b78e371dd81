//! Words for tiles, options and players.

pub mod decks;
mod faces;
pub mod pictures;
pub mod rules;

use std::fmt;

use crate::games::matching::text::size_name;
use crate::games::pairs::rules::{BadTiles, Company, Options, Pace, Set, Strength};
use crate::i18n::{list, tr, trn};

impl Set {
    pub fn name(self) -> String {
        match self {
            Self::Animals => tr!("Animals"),
            Self::Food => tr!("Food"),
            Self::Vehicles => tr!("Vehicles"),
            Self::Dots => tr!("Numbers and dots"),
            Self::Sums => tr!("Sums"),
            Self::Photos => tr!("My photos"),
            Self::Deck => tr!("My deck"),
        }
    }
}

impl Pace {
    pub fn name(self) -> String {
        match self {
            Self::Normal => tr!("Normal pace"),
            Self::Slow => tr!("Slow pace"),
            Self::Slowest => tr!("Slowest pace"),
            Self::Untimed => tr!("Untimed"),
        }
    }
}

impl Company {
    pub fn name(self) -> String {
        match self {
            Self::Computer(Strength::Forgetful) => tr!("Against a forgetful computer"),
            Self::Computer(Strength::Good) => tr!("Against a good computer"),
            Self::Computer(Strength::Perfect) => tr!("Against a perfect memory"),
            people => trn!("{n} player", "{n} players", people.players().len()),
        }
    }
}

impl Strength {
    pub fn name(self) -> String {
        match self {
            Self::Forgetful => tr!("Forgetful"),
            Self::Good => tr!("Good memory"),
            Self::Perfect => tr!("Perfect memory"),
        }
    }
}

impl Options {
    pub fn way_name(face_up: bool) -> String {
        if face_up {
            // Translators: a way to play, in which every tile stays visible.
            tr!("Face up")
        } else {
            // Translators: the usual way to play, in which the tiles are hidden.
            tr!("Face down")
        }
    }

    pub fn preview_name(seconds: u8) -> String {
        match seconds {
            0 => tr!("No preview"),
            _ => tr!("Preview of {seconds} s", seconds = seconds),
        }
    }

    /// The size, and whatever else is not as usual.
    pub fn details(self) -> String {
        let usual = Self::USUAL;
        let parts = [
            Some(size_name(self.size)),
            self.shown_words().details(),
            (self.company != usual.company).then(|| self.company.name()),
            self.face_up.then(|| Self::way_name(true)),
            (self.preview != usual.preview && !self.face_up)
                .then(|| Self::preview_name(self.preview)),
            (self.pace != usual.pace).then(|| self.pace.name()),
        ];
        list(parts.into_iter().flatten())
    }
}

impl fmt::Display for BadTiles {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&match *self {
            Self::Sides { columns, rows } => tr!(
                "A board cannot be {columns}x{rows}. Columns and rows must each be from {least} to {most}.",
                columns = columns,
                rows = rows,
                least = Options::LEAST_SIDE,
                most = Options::MOST_SIDE,
            ),
            Self::Odd(size) => tr!(
                "{size} is an odd number of tiles, so one would have no partner. Make the columns or the rows an even number from {least} to {most}.",
                size = size,
                least = Options::LEAST_SIDE,
                most = Options::MOST_SIDE,
            ),
        })
    }
}
