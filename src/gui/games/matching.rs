//! What the pages of Animal Pairs and Card Table share.

use std::rc::Rc;

use gtk::prelude::*;

use crate::base::chance::fresh_seed;
use crate::base::game::{Button, Game, Millis, Origin, Outcome, Summary};
use crate::base::grid::{Pos, Size};
use crate::games::matching::Tally;
use crate::gui::board::{Area, Brush, Gesture};
use crate::gui::kit::art::Picture;
use crate::gui::kit::builder::Ui;
use crate::gui::kit::dialogs::Message;
use crate::gui::session::scene::{Scene, time_counter};
use crate::gui::session::{Session, daily};
use crate::i18n::{tr, trn};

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

pub fn counters(game: &impl Game, now: Millis, tally: &Tally) -> Vec<String> {
    vec![
        time_counter(game, now),
        tr!("Moves: {count}", count = tally.moves()),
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

/// Shows a word of advice in a left frame, or none.
pub fn advise(ui: &Ui, advice: Option<String>) {
    let label: gtk::Label = ui.get("advice");
    label.set_visible(advice.is_some());
    advice.inspect(|advice| label.set_text(advice));
}

pub fn set_class(widget: &gtk::Widget, class: &str, has_it: bool) {
    if has_it {
        widget.add_css_class(class);
    } else {
        widget.remove_css_class(class);
    }
}

/// What there is to say when a game ends.
pub struct Ending {
    pub heading: String,
    pub paragraphs: Vec<String>,
    pub picture: Picture,
    /// The day, if this was its game.
    pub daily: Option<i32>,
}

impl Ending {
    /// `verdict` says whether the game set a record.
    pub fn of(summary: &Summary, heading: String, verdict: Option<String>) -> Self {
        let result = tr!(
            "It took {time} and {moves}.",
            time = trn!("{n} second", "{n} seconds", summary.time / 1000),
            moves = trn!("{n} move", "{n} moves", summary.moves),
        );
        Self {
            heading,
            paragraphs: vec![
                [result]
                    .into_iter()
                    .chain(verdict)
                    .collect::<Vec<_>>()
                    .join("\n"),
            ],
            picture: match summary.outcome {
                Outcome::Won => Picture::Trophy,
                Outcome::Lost | Outcome::Abandoned => Picture::PairsIcon,
            },
            daily: match summary.origin {
                Origin::Daily(day) => Some(day),
                Origin::Dealt | Origin::Given | Origin::Imported => None,
            },
        }
    }

    pub async fn show<S: Scene>(mut self, session: Rc<Session<S>>, again: impl Fn() + 'static) {
        let (shell, kind) = (session.shell.clone(), S::Game::KIND);
        if let Some(day) = self.daily {
            self.paragraphs
                .extend(daily::result_line(&shell, kind, day).await);
        }
        session.scene.board().announce(&self.heading);
        let window = shell.window.clone();
        let body = self.paragraphs.join("\n\n");
        let mut message = Message::new(gtk::MessageType::Info, &self.heading, &body)
            .picture(self.picture)
            .button(&tr!("Quit"), move || window.close())
            .cancel(&tr!("See the Board"), || {})
            .button(&tr!("Play Again"), again);
        if self.daily.is_some() {
            let (copy, shell) = (gtk::Button::with_label(&tr!("Copy Result")), shell.clone());
            copy.set_halign(gtk::Align::Center);
            copy.connect_clicked(move |_| daily::copy_result(&shell, kind));
            message = message.extra(&copy);
        }
        shell.show_ending(message);
    }
}
