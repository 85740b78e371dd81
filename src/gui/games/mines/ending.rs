//! What is shown and said when a game of Minesweeper ends.

use std::rc::Rc;
use std::time::Duration;

use gtk::prelude::*;

use super::explainer::Explanation;
use super::figures::{self, Details, brief, find_shortest};
use super::solve::solve;
use super::{MinesAction, MinesPage};
use crate::base::game::Outcome;
use crate::games::mines::preferences::RESULT_IN_FRAME;
use crate::games::mines::rules::{Layout, Minesweeper};
use crate::games::mines::solver::{self, Route};
use crate::games::mines::text::Slide;
use crate::gui::kit::art::Picture;
use crate::gui::kit::builder::show_text;
use crate::gui::kit::counters::Counter;
use crate::gui::kit::sound::Sound;
use crate::gui::session::scene::Scene;
use crate::gui::session::{Ending, Finished};
use crate::i18n::{self, tr};
use crate::play::records::record_sentence;

/// How long the dialog waits for the solver's word on a loss, and for the fewest clicks. Only a
/// board far larger than Expert needs more than a moment.
const LOSS_PATIENCE: Duration = Duration::from_secs(2);
const WIN_PATIENCE: Duration = Duration::from_secs(4);

impl MinesPage {
    pub(super) fn end(self: &Rc<Self>, finished: Finished) {
        let record = record_sentence(&finished.summary, &finished.standing);
        let more: Vec<_> = record.into_iter().chain(finished.daily.clone()).collect();
        self.ui.result_text.set_text(&heading(&finished));
        show_text(&self.ui.result_more, &more.join("\n"));
        self.show_figures(None);
        self.show_result(true);

        if finished.summary.outcome == Outcome::Won {
            self.session.shell.sound(Sound::Win);
            // A position was partly cleared before the player's first click.
            let is_whole = self.session.setup().opened.is_empty();
            let shortest = self.session.read(|game, _| find_shortest(game));
            let shortest = async move { if is_whole { shortest.await } else { None } };
            let shortest = glib::future_with_timeout(WIN_PATIENCE, shortest);
            return self.judging.run(self, shortest, move |page, shortest| {
                page.show_ending(&finished, shortest.ok().flatten(), None);
            });
        }
        let recording = self.session.recording();
        let fatal = solve(move |control| solver::fatal_move(&recording, control));
        let fatal = glib::future_with_timeout(LOSS_PATIENCE, fatal);
        self.judging.run(self, fatal, move |page, fatal| {
            let told = fatal.ok().and_then(Result::ok).flatten().map(|fatal| {
                let slides = fatal.slides();
                let first = slides[0].clone();
                page.field
                    .coach
                    .explainer
                    .show(Explanation::new(fatal.cell, slides));
                first
            });
            page.show_ending(&finished, None, told);
        });
    }

    /// Fills the left frame, and returns the brief figures as a paragraph.
    fn show_figures(&self, shortest: Option<&Route>) -> String {
        let figures = self.session.read(Minesweeper::figures);
        let mut counters = vec![Counter::new(tr!("Seconds"), i18n::seconds(figures.time))];
        counters.extend(brief(&figures, shortest));
        let words: Vec<_> = counters.iter().map(Counter::to_string).collect();
        self.figures.show(counters);
        self.details.show(&figures);
        words
            .chunks(3)
            .map(|line| line.join(" · "))
            .collect::<Vec<_>>()
            .join("\n")
    }

    fn show_ending(&self, finished: &Finished, shortest: Option<Route>, loss: Option<Slide>) {
        let heading = heading(finished);
        let settings = &self.session.shell.settings;
        let record = record_sentence(&finished.summary, &finished.standing);
        let rest = record
            .into_iter()
            .chain([self.show_figures(shortest.as_ref())])
            .collect::<Vec<_>>();
        let (spoken, written) = loss.map(|it| (it.spoken, it.text)).unzip();
        let words = [heading.clone()]
            .into_iter()
            .chain(spoken)
            .chain(rest.clone());
        self.session
            .scene
            .board()
            .announce(&words.collect::<Vec<_>>().join(" "));
        if settings.get(&RESULT_IN_FRAME) {
            return;
        }
        let watch = self.actions.binding(MinesAction::Shortest).clone();
        let details = Details::new(settings, Some(watch)).in_two_columns();
        details.show(&self.session.read(Minesweeper::figures));
        let ending = Ending {
            heading,
            paragraphs: written.into_iter().chain(rest).collect(),
            picture: match finished.summary.outcome {
                Outcome::Won => Picture::Trophy,
                Outcome::Lost | Outcome::Abandoned => Picture::Mine,
            },
            extra: Some(details.widget().clone()),
            again: self.actions.binding(MinesAction::NewGame).clone(),
        };
        self.session.show_ending(finished, ending);
    }

    /// It gets no review: whoever knows the mines takes no risk.
    pub(super) fn watch_shortest(self: &Rc<Self>) {
        let (route, layout) = self
            .session
            .read(|game, _| (find_shortest(game), game.field().layout().cloned()));
        self.judging.run(self, route, |page, route| {
            let Some((route, layout)) = route.zip(layout) else {
                return;
            };
            let session = &page.session;
            let shell = &page.session.shell;
            let viewer = session.viewer(route.replay(Layout::clone(&layout)), None);
            let caption = gtk::Label::builder().label(route.text()).xalign(0.0);
            let caption = caption
                .wrap(true)
                .max_width_chars(1)
                .css_classes(["heading"]);
            viewer.frame().prepend(&caption.build());
            figures::add_to(&viewer, &shell.settings);
            viewer.present(&shell.window);
        });
    }

    /// The result takes the place of the tools, which are of no use after the end.
    pub(super) fn show_result(&self, shown: bool) {
        self.ui.result.set_visible(shown);
        self.ui.tools.set_visible(!shown);
    }
}

fn heading(finished: &Finished) -> String {
    match finished.summary.outcome {
        Outcome::Won => tr!("You won!"),
        Outcome::Lost | Outcome::Abandoned => tr!("You lost"),
    }
}
