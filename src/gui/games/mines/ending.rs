//! What is shown and said when a game of Minesweeper ends.

use std::rc::Rc;

use gtk::prelude::*;

use super::explainer::Explanation;
use super::figures::{self, brief, find_shortest};
use super::solve::solve;
use super::{MinesAction, MinesPage};
use crate::base::game::Outcome;
use crate::games::mines::preferences::RESULT_IN_FRAME;
use crate::games::mines::rules::{Layout, Minesweeper};
use crate::games::mines::solver::{self, Route};
use crate::games::mines::trainer::LossCause;
use crate::gui::kit::art::Picture;
use crate::gui::kit::sound::Sound;
use crate::gui::session::{Ending, Finished, Offer, SessionAction};
use crate::i18n::{seconds_with_unit, tr, trn};
use crate::play::Launch;
use crate::play::records::result_sentence;

impl MinesPage {
    pub(super) fn end(self: &Rc<Self>, finished: &Finished) {
        let session = &self.session;
        let own = |action| self.actions.binding(action);
        let shared = |action| session.actions.binding(action);
        let is_won = finished.summary.outcome == Outcome::Won;
        let (heading, picture, offers) = if is_won {
            let watch = Offer::new("watch", tr!("Watch"), shared(SessionAction::Watch));
            (
                tr!("You won!"),
                Picture::Trophy,
                [watch, Offer::see_the_board()],
            )
        } else {
            let why = Offer::new("why", tr!("Why?"), own(MinesAction::Why));
            let undo = Offer::new("undo", tr!("Undo"), shared(SessionAction::Undo));
            (tr!("You lost"), Picture::Mine, [why, undo])
        };
        let time = seconds_with_unit(finished.summary.time);
        let clicks = trn!("{n} click", "{n} clicks", finished.summary.moves);
        let ending = Ending {
            heading,
            sentence: result_sentence(&finished.summary, &finished.standing, &time, &clicks),
            picture,
            stars: None,
            offers,
            again: own(MinesAction::NewGame).clone(),
            has_dialog: !session.shell.settings.get(&RESULT_IN_FRAME),
        };
        self.show_figures(None);
        self.details.pace.set_game(session.recording());
        session.show_ending(finished, ending);
        if is_won {
            session.shell.sound(Sound::Win);
        }
        // A position was partly cleared before the player's first click.
        if is_won && session.setup().opened.is_empty() {
            let shortest = session.read(|game, _| find_shortest(game));
            self.counting.run(self, shortest, |page, shortest| {
                page.show_figures(shortest.as_ref());
            });
        }
    }

    fn show_figures(&self, shortest: Option<&Route>) {
        let figures = self.session.read(Minesweeper::figures);
        self.figures.show(brief(&figures, shortest));
        self.details.show(&figures);
    }

    pub(super) fn explain_loss(self: &Rc<Self>) {
        self.session.dismiss_ending();
        let recording = self.session.recording();
        let fatal = solve(move |control| solver::fatal_move(&recording, control));
        self.explaining.run(self, fatal, |page, fatal| {
            let coach = &page.field.coach;
            match fatal {
                Ok(Some(fatal)) => {
                    let mut explanation = Explanation::new(fatal.cell, fatal.slides());
                    if let Some(lesson) = LossCause::of(&fatal).lesson() {
                        let shell = page.session.shell.clone();
                        let label = tr!("Lesson: {title}", title = lesson.title());
                        explanation = explanation
                            .offering(label, move || shell.launch(Launch::Learn(lesson)));
                    }
                    coach.explain(explanation);
                }
                Ok(None) => coach.explainer.announce(&tr!("That cell was a mine.")),
                Err(cause) => coach.explainer.announce(&cause),
            }
        });
    }

    /// It gets no review: whoever knows the mines takes no risk.
    pub(super) fn watch_shortest(self: &Rc<Self>) {
        let route = self.session.read(|game, _| find_shortest(game));
        let layout = self.session.read(|game, _| game.field().layout().cloned());
        self.explaining.run(self, route, |page, route| {
            let Some((route, layout)) = route.zip(layout) else {
                return;
            };
            let shell = &page.session.shell;
            let viewer = page
                .session
                .viewer(route.replay(Layout::clone(&layout)), None);
            let caption = gtk::Label::builder()
                .label(route.text())
                .xalign(0.0)
                .wrap(true)
                .max_width_chars(1)
                .css_classes(["heading"]);
            viewer.notes().append(&caption.build());
            figures::add_to(&viewer, shell);
            shell.open_replay(viewer);
        });
    }
}
