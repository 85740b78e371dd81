//! The built-in pictures, and the SVG text of each.

use crate::games::cards::art;
use crate::games::cards::rules::Suit;
use crate::gui::kit::resources;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Picture {
    Flag,
    Mine,
    /// The burst behind an exploded mine.
    Blast,
    AppIcon,
    MinesIcon,
    PairsIcon,
    CardsIcon,
    Trophy,
    /// Ranks run from 1, the ace, to 10.
    Card {
        rank: u8,
        suit: Suit,
    },
    LargeIndexCard {
        rank: u8,
        suit: Suit,
    },
    CardBack,
    TileBack,
    /// The scene under the animal tiles, by day or by night.
    Background {
        dark: bool,
    },
    /// The text of an SVG that is built into the binary.
    Svg(&'static str),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Source {
    Picture(Picture),
    Symbol { name: &'static str, rgba: [u8; 4] },
}

impl Source {
    pub fn svg(self) -> String {
        match self {
            Self::Picture(picture) => picture.svg(),
            Self::Symbol {
                name,
                rgba: [red, green, blue, alpha],
            } => {
                let opacity = f32::from(alpha) / 255.0;
                let look = format!(r#"color="rgb({red},{green},{blue})" opacity="{opacity}""#);
                compose("symbols", &format!(r##"<use href="#{name}" {look}/>"##))
            }
        }
    }

    /// A backdrop covers its box by cropping; anything else is fitted into it.
    pub fn is_backdrop(self) -> bool {
        matches!(self, Self::Picture(Picture::Background { .. }))
    }
}

impl Picture {
    fn svg(self) -> String {
        match self {
            Self::Flag => file("flag"),
            Self::Mine => file("mine"),
            Self::Blast => file("blast"),
            Self::AppIcon => file("icon"),
            Self::MinesIcon => file("game-mines"),
            Self::PairsIcon => file("game-pairs"),
            Self::CardsIcon => compose("card-parts", r##"<use href="#hand"/>"##)
                .replace(r#"viewBox="0 0 250 350""#, r#"viewBox="0 0 400 400""#),
            Self::Trophy => file("trophy"),
            Self::Card { rank, suit } => compose("card-parts", &art::face(rank, suit)),
            Self::LargeIndexCard { rank, suit } => {
                compose("card-parts", &art::large_face(rank, suit))
            }
            Self::CardBack => compose("card-parts", r##"<use href="#back"/>"##),
            Self::TileBack => file("tile-back"),
            Self::Background { dark: false } => file("background"),
            Self::Background { dark: true } => {
                file("background").replacen(r#"class="day""#, r#"class="night""#, 1)
            }
            Self::Svg(text) => text.to_owned(),
        }
    }
}

fn file(name: &str) -> String {
    resources::text(&format!("art/{name}.svg"))
}

/// Inserts elements into an SVG file that holds only definitions.
fn compose(parts: &str, body: &str) -> String {
    file(parts).replace("</svg>", &format!("{body}</svg>"))
}
