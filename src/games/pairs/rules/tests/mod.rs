//! A game is a row of letters; what the player sees is `#` face down, `.` gone, or the letter.

mod company;
mod deals;
mod face_up;
mod play;

use serde_json::json;

use super::*;
use crate::base::game::{Game, Millis, Origin};
use crate::base::grid::{Pos, Size};
use crate::games::matching::Edition;

/// A game under test, with its clock.
struct Table {
    game: Pairs,
    now: Millis,
}

impl Table {
    /// Lays the letters out in two rows. The game has not been started.
    fn idle(letters: &str, options: Options) -> Self {
        Self::of_edition(Edition::Second, letters, options)
    }

    fn of_edition(edition: Edition, letters: &str, options: Options) -> Self {
        let size = Size::of(letters.len() as u8 / 2, 2);
        let faces: Vec<_> = letters.bytes().map(|it| Face::Animal(it - b'a')).collect();
        let options = Options { size, ..options };
        let setup = json!({"options": options, "origin": "dealt", "seed": 1, "faces": faces, "edition": edition});
        Self::of(&serde_json::from_value(setup).unwrap())
    }

    fn of(setup: &Setup) -> Self {
        let game = Pairs::new(setup);
        Self { game, now: 0 }
    }

    /// Started, with no preview.
    fn playing(letters: &str, options: Options) -> Self {
        let mut table = Self::idle(letters, without_preview(options));
        table.input(Input::Start);
        table
    }

    fn input(&mut self, input: Input) -> Vec<Event> {
        self.game.play(self.now, &input)
    }

    fn pick(&mut self, place: usize) -> Vec<Event> {
        self.input(Input::Pick(self.game.size().pos(place)))
    }

    fn wait(&mut self, millis: Millis) -> Vec<Event> {
        self.now += millis;
        self.input(Input::Wait)
    }

    fn wait_for_deadline(&mut self) -> Vec<Event> {
        self.wait(self.game.deadline().expect("a timer") - self.now)
    }

    /// Picks two tiles and waits until they are judged.
    fn make_move(&mut self, first: usize, second: usize) -> Vec<Event> {
        self.pick(first);
        self.pick(second);
        self.wait_for_deadline()
    }

    #[track_caller]
    fn shows(&self, picture: &str) {
        let letter = |at| match self.game.tile(at) {
            Tile::Down => '#',
            Tile::Gone => '.',
            Tile::Up(face) => char::from(b'a' + face.key()),
        };
        let seen: String = self.game.size().positions().map(letter).collect();
        assert_eq!(seen, picture);
    }

    fn places(&self, wanted: impl Fn(Tile) -> bool) -> Vec<Pos> {
        let places = self.game.size().positions();
        places.filter(|&at| wanted(self.game.tile(at))).collect()
    }
}

fn without_preview(options: Options) -> Options {
    Options {
        preview: 0,
        ..options
    }
}

fn sized(columns: u8, rows: u8) -> Options {
    Options {
        size: Size::of(columns, rows),
        ..Options::default()
    }
}

fn deal(options: Options, seed: u64) -> Setup {
    let files = (0..options.pairs()).map(|n| format!("{n}.jpg")).collect();
    let photos = (options.set == Set::Photos).then(|| Photos::new("/photos".into(), files));
    let hand = (options.set == Set::Deck).then(|| Hand {
        deck: "words".into(),
        pairs: (0..options.pairs())
            .map(|n| [n, n + 100].map(|n| Side::Text(n.to_string())))
            .collect(),
        ..Hand::default()
    });
    Setup::deal(options, Material { photos, hand }, seed, Origin::Dealt).unwrap()
}
