//! What is shown and said when a game of Minesweeper ends.

use std::rc::Rc;
use std::time::Duration;

use gtk::prelude::*;

use super::explainer::Explanation;
use super::solve::solve;
use super::{MinesAction, MinesPage};
use crate::base::game::Outcome;
use crate::games::mines::preferences::RESULT_IN_FRAME;
use crate::games::mines::rules::{Figures, Minesweeper};
use crate::games::mines::solver;
use crate::games::mines::text::Slide;
use crate::gui::kit::art::Picture;
use crate::gui::kit::builder::show_text;
use crate::gui::kit::counters::Counter;
use crate::gui::kit::sound::Sound;
use crate::gui::session::scene::Scene;
use crate::gui::session::{Ending, Finished};
use crate::i18n::{self, tr};
use crate::play::records::record_sentence;

/// How long the dialog waits for the solver's word on a loss.
const PATIENCE: Duration = Duration::from_secs(2);

impl MinesPage {
    pub(super) fn end(self: &Rc<Self>, finished: Finished) {
        let is_won = finished.summary.outcome == Outcome::Won;
        let record = record_sentence(&finished.summary, &finished.standing);
        let figures = figure_counters(&self.session.read(Minesweeper::figures));
        let in_words: Vec<_> = figures.iter().map(Counter::to_string).collect();
        let in_words: Vec<_> = in_words.chunks(3).map(|line| line.join(" · ")).collect();
        let ending = Ending {
            heading: if is_won {
                tr!("You won!")
            } else {
                tr!("You lost")
            },
            paragraphs: record
                .iter()
                .cloned()
                .chain([in_words.join("\n")])
                .collect(),
            picture: if is_won {
                Picture::Trophy
            } else {
                Picture::Mine
            },
            extra: None,
            again: self.actions.binding(MinesAction::NewGame).clone(),
        };
        let more: Vec<_> = record.into_iter().chain(finished.daily.clone()).collect();
        self.ui.result_text.set_text(&ending.heading);
        show_text(&self.ui.result_more, &more.join("\n"));
        self.figures.show(figures);
        self.show_result(true);

        if is_won {
            self.session.shell.sound(Sound::Win);
            return self.tell_ending(&finished, ending, None);
        }
        let recording = self.session.recording();
        let fatal = solve(move |control| solver::fatal_move(&recording, control));
        let fatal = glib::future_with_timeout(PATIENCE, fatal);
        self.judging.run(self, fatal, move |page, fatal| {
            let told = fatal.ok().and_then(Result::ok).flatten().map(|fatal| {
                let slides = fatal.slides();
                let first = slides[0].clone();
                (page.field.coach.explainer).show(Explanation::new(fatal.cell, slides));
                first
            });
            page.tell_ending(&finished, ending, told);
        });
    }

    fn tell_ending(&self, finished: &Finished, mut ending: Ending, loss: Option<Slide>) {
        let mut words = vec![ending.heading.clone()];
        words.extend(loss.iter().map(|it| it.spoken.clone()));
        words.extend(ending.paragraphs.iter().cloned());
        self.session.scene.board().announce(&words.join(" "));
        ending.paragraphs.splice(..0, loss.map(|it| it.text));
        if !self.session.shell.settings.get(&RESULT_IN_FRAME) {
            self.session.show_ending(finished, ending);
        }
    }

    /// The result takes the place of the tools, which are of no use after the end.
    pub(super) fn show_result(&self, shown: bool) {
        self.ui.result.set_visible(shown);
        self.ui.tools.set_visible(!shown);
    }
}

fn figure_counters(figures: &Figures) -> Vec<Counter> {
    let or_dash = |value: Option<String>| value.unwrap_or_else(|| "–".into());
    let bbbv = match (figures.difficulty.solved_bbbv, figures.difficulty.bbbv) {
        (solved, all) if solved == all => all.to_string(),
        (solved, all) => format!("{solved}/{all}"),
    };
    let rate = figures.bbbv_per_second().map(|rate| format!("{rate:.2}"));
    let share = (figures.efficiency()).map(|it| tr!("{percent}%", percent = (it * 100.0).round()));
    vec![
        Counter::new(tr!("Seconds"), i18n::seconds(figures.time)),
        // Translators: 3BV, the fewest clicks that clear a board, is the same in every language.
        Counter::new(tr!("3BV"), bbbv),
        Counter::new(tr!("3BV/s"), or_dash(rate)),
        Counter::new(tr!("Efficiency"), or_dash(share)),
        Counter::new(tr!("Clicks"), figures.clicks.total()),
    ]
}
