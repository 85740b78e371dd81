//! The classic look's bar above the board: two seven-segment counters, and a face to click.

use std::cell::Cell;
use std::rc::Rc;

use gtk::accessible::Property;
use gtk::prelude::*;
use twemoji_assets::svg::codes::{U_1F60E, U_1F62E, U_1F635, U_1F642};

use super::scene::MinesSession;
use crate::base::game::{Game, Outcome};
use crate::games::mines::rules::Minesweeper;
use crate::gui::board::{Area, Brush};
use crate::gui::kit::appearance;
use crate::gui::kit::art::{self, Picture};
use crate::gui::kit::builder::layout;
use crate::gui::kit::counters::Counter;
use crate::gui::session::scene::Scene;
use crate::i18n::{list, tr};
use crate::play::preferences::HIDE_CLOCK;

layout! {
    struct ClassicLayout = "mines-classic" {
        bar: gtk::Widget,
        mines: gtk::DrawingArea,
        time: gtk::DrawingArea,
        face: gtk::Button,
        picture: gtk::Image,
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Mood {
    Smiling,
    /// A button is held on the board.
    Tense,
    Won,
    Lost,
}

impl Mood {
    fn of(game: &Minesweeper) -> Self {
        match game.outcome() {
            Some(Outcome::Won) => Self::Won,
            Some(Outcome::Lost) => Self::Lost,
            _ if game.mouse().aimed_at(game.size()).is_some() => Self::Tense,
            _ => Self::Smiling,
        }
    }

    fn picture(self) -> Picture {
        Picture::Svg(match self {
            Self::Smiling => &U_1F642,
            Self::Tense => &U_1F62E,
            Self::Won => &U_1F60E,
            Self::Lost => &U_1F635,
        })
    }

    fn name(self) -> String {
        match self {
            // Translators: this and the next two describe the face above a Minesweeper board.
            Self::Smiling | Self::Tense => tr!("smiling face"),
            Self::Won => tr!("face with sunglasses"),
            Self::Lost => tr!("dazed face"),
        }
    }
}

pub struct ClassicBar {
    session: Rc<MinesSession>,
    /// Built when the classic look is first on.
    widgets: std::cell::OnceCell<Widgets>,
}

struct Widgets {
    ui: ClassicLayout,
    mines: Segments,
    time: Segments,
    mood: Cell<Option<Mood>>,
}

impl ClassicBar {
    /// The bar follows the session and the preferences for as long as it is kept.
    pub fn new(session: &Rc<MinesSession>) -> Rc<Self> {
        let bar = Rc::new(Self {
            session: session.clone(),
            widgets: std::cell::OnceCell::new(),
        });
        session.updates.add(&bar, |bar, _| bar.refresh());
        let preferences_changed = &session.shell.preferences_changed;
        preferences_changed.add(&bar, |bar, ()| bar.refresh());
        bar.refresh();
        bar
    }

    fn refresh(&self) {
        let board = self.session.scene.board();
        if !appearance::is_classic() {
            return board.set_header(None);
        }
        let widgets = self.widgets.get_or_init(Widgets::new);
        board.set_header(Some(&widgets.ui.bar));
        let mines = self.session.read(|game, _| game.field().mines_left());
        let seconds = self
            .session
            .read(|game, now| game.elapsed(now).unwrap_or(0) / 1000);
        let mood = self.session.read(|game, _| Mood::of(game));
        widgets.mines.show(&tr!("Mines left"), mines.into());
        widgets.time.show(&tr!("Time"), seconds.into());
        let hides_clock = self.session.shell.settings.get(&HIDE_CLOCK);
        widgets.ui.time.set_visible(!hides_clock);
        if widgets.mood.replace(Some(mood)) != Some(mood) {
            let picture = art::paintable(mood.picture());
            widgets.ui.picture.set_paintable(Some(&picture));
            let name = list([tr!("New Game"), mood.name()]);
            widgets.ui.face.update_property(&[Property::Label(&name)]);
        }
    }
}

impl Widgets {
    fn new() -> Self {
        let ui = ClassicLayout::load();
        // Like the board, it reads the same in every language.
        ui.bar.set_direction(gtk::TextDirection::Ltr);
        Self {
            mines: Segments::new(&ui.mines),
            time: Segments::new(&ui.time),
            mood: Cell::default(),
            ui,
        }
    }
}

/// A counter of three digits.
struct Segments {
    area: gtk::DrawingArea,
    value: Rc<Cell<Option<i64>>>,
}

impl Segments {
    fn new(area: &gtk::DrawingArea) -> Self {
        let value = Rc::new(Cell::new(None));
        let shown = value.clone();
        area.set_draw_func(move |widget, cr, width, height| {
            let digit_width = f64::from(width) / 3.0;
            for (place, lit) in (0..).zip(lit_segments(shown.get().unwrap_or(0))) {
                let area = Area {
                    x: f64::from(place) * digit_width,
                    y: 0.0,
                    width: digit_width,
                    height: height.into(),
                };
                paint_digit(&Brush::new(cr, area.inset(4.0), widget.upcast_ref()), lit);
            }
        });
        Self {
            area: area.clone(),
            value,
        }
    }

    fn show(&self, name: &str, value: i64) {
        if self.value.replace(Some(value)) != Some(value) {
            let spoken = Counter::new(name.to_owned(), value).to_string();
            self.area.update_property(&[Property::Label(&spoken)]);
            self.area.queue_draw();
        }
    }
}

/// For each of three places, a bit for each segment: from the top one clockwise, then the middle.
fn lit_segments(value: i64) -> Vec<u8> {
    const DIGITS: [u8; 10] = [0x3f, 0x06, 0x5b, 0x4f, 0x66, 0x6d, 0x7d, 0x07, 0x7f, 0x6f];
    const MINUS: u8 = 0x40;
    format!("{:03}", value.clamp(-99, 999))
        .chars()
        .map(|sign| {
            sign.to_digit(10)
                .map_or(MINUS, |digit| DIGITS[digit as usize])
        })
        .collect()
}

fn paint_digit(brush: &Brush, lit: u8) {
    /// Each segment's two ends, as shares of the digit's width and height.
    const ENDS: [[(f64, f64); 2]; 7] = [
        [(0.0, 0.0), (1.0, 0.0)],
        [(1.0, 0.0), (1.0, 0.5)],
        [(1.0, 0.5), (1.0, 1.0)],
        [(0.0, 1.0), (1.0, 1.0)],
        [(0.0, 0.5), (0.0, 1.0)],
        [(0.0, 0.0), (0.0, 0.5)],
        [(0.0, 0.5), (1.0, 0.5)],
    ];
    const HALF_THICKNESS: f64 = 2.0;
    const GAP: f64 = 0.7;
    let Brush { cr, area, .. } = *brush;
    for (segment, ends) in ENDS.into_iter().enumerate() {
        let [from, to] = ends.map(|(x, y)| (area.x + x * area.width, area.y + y * area.height));
        let length = (to.0 - from.0).hypot(to.1 - from.1);
        let along = ((to.0 - from.0) / length, (to.1 - from.1) / length);
        let shoulder = GAP + HALF_THICKNESS;
        for (forward, sideways) in [
            (GAP, 0.0),
            (shoulder, HALF_THICKNESS),
            (length - shoulder, HALF_THICKNESS),
            (length - GAP, 0.0),
            (length - shoulder, -HALF_THICKNESS),
            (shoulder, -HALF_THICKNESS),
        ] {
            cr.line_to(
                from.0 + forward * along.0 + sideways * along.1,
                from.1 + forward * along.1 + sideways * along.0,
            );
        }
        let is_lit = lit >> segment & 1 == 1;
        brush.use_colour(if is_lit {
            "segment_lit"
        } else {
            "segment_dark"
        });
        let _ = cr.fill();
    }
}

#[cfg(test)]
mod tests {
    use super::lit_segments;

    #[test]
    fn a_counter_has_three_places_and_stops_at_its_ends() {
        let counts = |value| -> Vec<u32> {
            lit_segments(value)
                .iter()
                .map(|it| it.count_ones())
                .collect()
        };
        assert_eq!(counts(17), [6, 2, 3]);
        assert_eq!(counts(-8), [1, 6, 7]);
        assert_eq!(lit_segments(13_000), lit_segments(999));
        assert_eq!(lit_segments(-500), lit_segments(-99));
    }
}
