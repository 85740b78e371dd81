use std::collections::HashSet;

use super::*;
use crate::games::cards::rules::Suit;
use crate::gui::kit::resources;

const SUITS: [Suit; 4] = [Suit::Spades, Suit::Hearts, Suit::Diamonds, Suit::Clubs];

fn pixels(source: Source, width: i32, height: i32) -> Vec<[u8; 4]> {
    let bytes = render::Job::new(source, width, height).render();
    bytes.as_chunks().0.to_vec()
}

fn deck() -> impl Iterator<Item = Picture> {
    (1..=10).flat_map(|rank| SUITS.map(|suit| Picture::Card { rank, suit }))
}

/// How many separate patches there are among the inked places.
fn patches(mut inked: HashSet<(usize, usize)>) -> u8 {
    let mut count = 0;
    while let Some(&start) = inked.iter().next() {
        count += 1;
        let mut patch = vec![start];
        while let Some((x, y)) = patch.pop() {
            if inked.remove(&(x, y)) {
                patch.extend([(x + 1, y), (x - 1, y), (x, y + 1), (x, y - 1)]);
            }
        }
    }
    count
}

#[test]
fn every_picture_shows_something_of_its_own() {
    use Picture::*;
    let others = [
        Flag, Mine, Blast, AppIcon, MinesIcon, PairsIcon, CardsIcon, Trophy, CardBack, TileBack,
    ];
    let scenes = [false, true].map(|dark| Background { dark });
    let mut seen = HashSet::new();
    for picture in deck().chain(others).chain(scenes) {
        let pixels = pixels(Source::Picture(picture), 28, 28);
        let solid = pixels.iter().filter(|pixel| pixel[3] == 255).count();
        assert!(solid > 60, "{picture:?}");
        assert!(seen.insert(pixels), "{picture:?}");
    }
}

#[test]
fn a_card_shows_as_many_separate_pips_as_its_rank() {
    for rank in 2..=10 {
        for suit in SUITS {
            let pixels = pixels(Source::Picture(Picture::Card { rank, suit }), 125, 175);
            let between_indices = (28..97).flat_map(|x| (8..167).map(move |y| (x, y)));
            let inked = between_indices.filter(|(x, y)| pixels[y * 125 + x][1] < 200);
            assert_eq!(patches(inked.collect()), rank, "{suit:?}");
        }
    }
}

#[test]
fn the_background_covers_any_shape() {
    for (width, height) in [(200, 20), (20, 200), (63, 40), (1, 1)] {
        let scene = Source::Picture(Picture::Background { dark: false });
        let pixels = pixels(scene, width, height);
        assert!(
            pixels.iter().all(|pixel| pixel[3] > 240),
            "{width}x{height}"
        );
    }
}

#[test]
fn every_symbol_takes_the_colour_that_it_is_given() {
    let sheet: &'static str = resources::text("art/symbols.svg").leak();
    let names = sheet.split(" id=\"").skip(1);
    let names: Vec<_> = names.filter_map(|rest| rest.split('"').next()).collect();
    assert!(names.contains(&"undo"));
    for name in names {
        let rgba = [10, 200, 30, 255];
        let mut solid = pixels(Source::Symbol { name, rgba }, 16, 16);
        solid.retain(|pixel| pixel[3] == 255);
        assert!(solid.len() > 10, "{name}");
        let is_near = |pixel: &[u8; 4]| pixel.iter().zip(rgba).all(|(a, b)| a.abs_diff(b) < 4);
        assert!(solid.iter().all(is_near), "{name}");
    }
}

#[test]
fn painting_uses_every_pixel_however_the_context_is_scaled() {
    let painted = |device_scale: f64, user_scale: f64| {
        let surface = cairo::ImageSurface::create(cairo::Format::ARgb32, 48, 48).unwrap();
        surface.set_device_scale(device_scale, device_scale);
        let cr = cairo::Context::new(&surface).unwrap();
        cr.scale(user_scale, user_scale);
        let pixel = 1.0 / (device_scale * user_scale);
        let corner = 4.2 * pixel;
        let side = 40.0 * pixel;
        paint(&cr, Picture::Mine, corner, corner, side, side);
        drop(cr);
        surface.take_data().unwrap().to_vec()
    };
    let plain = painted(1.0, 1.0);
    let mine = pixels(Source::Picture(Picture::Mine), 40, 40);
    for (at, pixel) in mine.iter().enumerate() {
        let there = (at / 40 + 4) * 48 + at % 40 + 4;
        let argb = u32::from_ne_bytes(plain.as_chunks().0[there]);
        assert_eq!(argb >> 24, u32::from(pixel[3]));
    }
    assert!(painted(2.0, 1.0) == plain);
    assert!(painted(2.0, 24.0) == plain);
}
