//! Lays out the face of a playing card from the parts in `card-parts.svg`.

use super::rules::Suit;

const CENTRE: (i32, i32) = (125, 175);
/// How far the side columns and the outer rows lie from the centre.
const SIDE: i32 = 43;
const END: i32 = 105;

fn pip_and_ink(suit: Suit) -> (&'static str, &'static str) {
    match suit {
        Suit::Spades => ("spade", "black"),
        Suit::Hearts => ("heart", "red"),
        Suit::Diamonds => ("diamond", "red"),
        Suit::Clubs => ("club", "black"),
    }
}

/// A face for low vision: the rank over one pip, each filling half of the card.
pub fn large_face(rank: u8, suit: Suit) -> String {
    let (pip, ink) = pip_and_ink(suit);
    format!(
        r##"<use href="#paper"/><g class="{ink}"><use href="#rank-{rank}" transform="translate(125 104) scale(3.3) translate(-30 -39)"/>
        <use href="#{pip}" transform="translate(125 266) scale(1.3)"/></g>"##
    )
}

/// The SVG elements of one card.
pub fn face(rank: u8, suit: Suit) -> String {
    let (pip, ink) = pip_and_ink(suit);
    let index = format!(
        r##"<use href="#rank-{rank}"/><use href="#{pip}" transform="translate(30 86) scale(.31)"/>"##
    );
    let middle = if rank == 1 {
        format!(r##"<use href="#wreath"/><use href="#ace-{pip}"/>"##)
    } else {
        let scale = match rank {
            ..=3 => 0.72,
            4..=8 => 0.56,
            _ => 0.49,
        };
        let draw = |(x, y): (i32, i32)| {
            let turn = if y > 0 { 180 } else { 0 };
            let place = format!("translate({x} {y}) rotate({turn}) scale({scale})");
            format!(r##"<use href="#{pip}" transform="{place}"/>"##)
        };
        pips(rank).into_iter().map(draw).collect()
    };
    let (x, y) = CENTRE;
    format!(
        r##"<use href="#paper"/><g class="{ink}">{index}<g transform="rotate(180 {x} {y})">{index}</g>
        <g transform="translate({x} {y})">{middle}</g></g>"##
    )
}

/// The centre of each pip, measured from the centre of the card.
fn pips(rank: u8) -> Vec<(i32, i32)> {
    const TWO: &[i32] = &[-END, END];
    const THREE: &[i32] = &[-END, 0, END];
    const FOUR: &[i32] = &[-END, -END / 3, END / 3, END];
    let (sides, middle): (&[i32], &[i32]) = match rank {
        2 => (&[], TWO),
        3 => (&[], THREE),
        4 => (TWO, &[]),
        5 => (TWO, &[0]),
        6 => (THREE, &[]),
        7 => (THREE, &[-END / 2]),
        8 => (THREE, &[-END / 2, END / 2]),
        9 => (FOUR, &[0]),
        _ => (FOUR, &[-END * 2 / 3, END * 2 / 3]),
    };
    let sides = sides.iter().flat_map(|&y| [(-SIDE, y), (SIDE, y)]);
    sides.chain(middle.iter().map(|&y| (0, y))).collect()
}
