//! What the pages of Animal Pairs and Card Table share.

use gtk::prelude::*;
use twemoji_assets::svg::codes::U_2B50;

use crate::base::chance::fresh_seed;
use crate::base::game::{Button, Game, Millis, Origin};
use crate::base::grid::{Pos, Size};
use crate::games::matching::{Par, Stars, Tally};
use crate::gui::board::{Area, Brush, Gesture};
use crate::gui::kit::actions::Binding;
use crate::gui::kit::art::{self, Picture};
use crate::gui::kit::builder::{layout, set_class};
use crate::gui::kit::counters::Counter;
use crate::gui::session::scene::time_counter;
use crate::gui::session::{Ending, Finished, Offer};
use crate::i18n::{tr, trn};
use crate::play::preferences::HIDE_CLOCK;
use crate::play::records::result_sentence;
use crate::store::settings::Settings;

/// The seed and origin to deal with. A player who chose the seed may know the deal.
pub fn seeded(chosen: Option<u64>) -> (u64, Origin) {
    chosen.map_or_else(
        || (fresh_seed(), Origin::Dealt),
        |seed| (seed, Origin::Given),
    )
}

/// The tile or card that a gesture turns. The press counts, not the release.
pub fn target(gesture: Gesture, size: Size) -> Option<Pos> {
    match gesture {
        Gesture::Press(press) if press.button == Button::Left => press.point.cell(size),
        Gesture::Activate(at) => Some(at),
        _ => None,
    }
}

pub fn counters(game: &impl Game, now: Millis, tally: &Tally) -> Vec<Counter> {
    vec![
        time_counter(game, now),
        Counter::new(tr!("Moves"), tally.moves()),
    ]
}

pub fn match_words(pairs_left: u32) -> String {
    trn!(
        "A match! {n} pair left.",
        "A match! {n} pairs left.",
        pairs_left
    )
}

/// Lifts a tile or card off the table.
pub fn cast_shadow(brush: &Brush, area: Area, radius: f64) {
    let depth = (area.width / 60.0).max(1.0);
    for (drop, spread) in [(1.0, 0.0), (1.2, 0.6)] {
        let y = area.y + drop * depth;
        let grown = spread * depth;
        brush.fill(
            Area { y, ..area }.inset(-grown),
            radius + grown,
            "tile_shadow",
        );
    }
}

/// Marks a tile or card whose pair has been found: an edge, and a tick in the corner.
pub fn mark_matched(brush: &Brush, area: Area, radius: f64) {
    brush.outline(area, radius, area.width * 0.045, "tile_matched");
    let side = area.width * 0.24;
    let cr = brush.cr;
    let x = area.x + area.width - side;
    let y = area.y;
    brush.fill(
        Area {
            x,
            y,
            width: side,
            height: side,
        },
        radius,
        "tile_matched",
    );
    cr.move_to(x + side * 0.24, y + side * 0.52);
    cr.line_to(x + side * 0.43, y + side * 0.72);
    cr.line_to(x + side * 0.77, y + side * 0.3);
    cr.set_line_width(side * 0.14);
    brush.use_colour("tile_face");
    let _ = cr.stroke();
}

pub fn whereabouts(at: Pos, name: &str) -> String {
    tr!(
        "{name} is up at row {row}, column {column}",
        name = name,
        row = u32::from(at.y) + 1,
        column = u32::from(at.x) + 1
    )
}

/// What is read out after the counters: the pairs left, and each of the faces that are `up`.
pub fn remarks(pairs_left: u32, up: impl Iterator<Item = (Pos, String)>) -> Vec<String> {
    let up = up.map(|(at, name)| whereabouts(at, &name));
    [trn!("{n} pair left", "{n} pairs left", pairs_left)]
        .into_iter()
        .chain(up)
        .collect()
}

layout! {
    struct ReportLayout = "matching-report" {
        details: gtk::Label,
    }
}

/// Adds a label for the details of a result to a session's left frame.
pub fn add_details_label(result_panel: &gtk::Box) -> gtk::Label {
    let details = ReportLayout::load().details;
    result_panel.append(&details);
    details
}

/// What there is to tell of a game that has ended.
pub struct Report {
    pub heading: String,
    pub picture: Picture,
    /// The board's pairs, if the game earns stars.
    pub stars_for: Option<usize>,
    /// False for a game of Card Table that broke its rules.
    pub is_clean: bool,
    /// In company, each player with their pairs.
    pub score: Option<String>,
    pub par: Par,
    pub slips: String,
}

impl Report {
    /// Puts all that a child need not see into `details`, and returns the rest.
    pub fn present(
        self,
        finished: &Finished,
        settings: &Settings,
        details: &gtk::Label,
        [next_size, again]: [&Binding; 2],
    ) -> Ending {
        let moves = finished.summary.moves;
        let counted = trn!("{n} move", "{n} moves", moves);
        let time = trn!("{n} second", "{n} seconds", finished.summary.time / 1000);
        let timed = if self.is_clean {
            result_sentence(&finished.summary, &finished.standing, &time, &counted)
        } else {
            tr!(
                "It took {time} and {moves}; a game that is not clean sets no record.",
                time = time,
                moves = counted
            )
        };
        let mut more = vec![self.par.sentence(), self.slips];
        let mut sentences: Vec<String> = self.score.into_iter().collect();
        if settings.get(&HIDE_CLOCK) {
            more.insert(0, timed);
        } else {
            sentences.push(timed);
        }
        details.set_text(&more.join("\n\n"));
        Ending {
            heading: self.heading,
            sentence: sentences.join("\n"),
            picture: self.picture,
            stars: self
                .stars_for
                .map(|pairs| stars(Stars::new(pairs).earned(moves))),
            offers: [
                Offer::new("larger", tr!("Next Size"), next_size),
                Offer::see_the_board(),
            ],
            again: again.clone(),
            has_dialog: true,
        }
    }
}

fn stars(earned: u32) -> gtk::Widget {
    let row = gtk::Box::builder()
        .accessible_role(gtk::AccessibleRole::Img)
        .halign(gtk::Align::Center)
        .spacing(6)
        .build();
    for place in 0..Stars::MOST {
        let star = gtk::Image::builder()
            .paintable(&art::paintable(Picture::Svg(&U_2B50)))
            .pixel_size(44)
            .accessible_role(gtk::AccessibleRole::Presentation)
            .build();
        set_class(&star, "unearned", place >= earned);
        row.append(&star);
    }
    let spoken = tr!(
        "Stars: {earned} of {most}",
        earned = earned,
        most = Stars::MOST
    );
    row.update_property(&[gtk::accessible::Property::Label(&spoken)]);
    row.upcast()
}
