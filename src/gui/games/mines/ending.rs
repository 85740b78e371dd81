//! What is shown and said when a game of Minesweeper ends.

use std::rc::Rc;
use std::time::Duration;

use gtk::prelude::*;

use super::MinesPage;
use super::explainer::Explanation;
use crate::base::game::{Kind, Origin, Outcome, Summary};
use crate::games::mines::preferences::RESULT_IN_FRAME;
use crate::games::mines::rules::{Figures, Minesweeper};
use crate::games::mines::solver::{self, Control, RiskyMove};
use crate::gui::kit::actions::Action;
use crate::gui::kit::art::Picture;
use crate::gui::kit::counters;
use crate::gui::kit::dialogs::Message;
use crate::gui::kit::sound::Sound;
use crate::gui::kit::task::off_thread;
use crate::gui::session::daily;
use crate::gui::session::scene::Scene;
use crate::i18n::{self, tr};
use crate::store::Standing;

/// How long the dialog waits for the solver's word on a loss.
const PATIENCE: Duration = Duration::from_secs(2);

impl MinesPage {
    pub(super) async fn end(self: Rc<Self>, summary: Summary, standing: Standing) {
        let (shell, won) = (&self.session.shell, summary.outcome == Outcome::Won);
        let heading = if won {
            tr!("You won!")
        } else {
            tr!("You lost")
        };
        let figures = figure_lines(&self.session.read(Minesweeper::figures));
        let mut lines: Vec<String> = crate::play::records::record_sentence(&summary, &standing)
            .into_iter()
            .collect();
        if let Origin::Daily(day) = summary.origin {
            lines.extend(daily::result_line(shell, Kind::Mines, day).await);
        }
        self.ui.get::<gtk::Label>("result-text").set_text(&heading);
        let more: gtk::Label = self.ui.get("result-more");
        more.set_text(&lines.join("\n"));
        more.set_visible(!lines.is_empty());
        counters::show(&self.ui.get("figures"), &figures);
        self.show_result(true);

        if won {
            shell.sound(Sound::Win);
        } else if let Some(fatal) = self.fatal_move().await {
            self.coach.explainer.show(Explanation::of_risk(&fatal));
            self.refresh();
            lines.insert(0, fatal.text());
        }
        lines.push(
            figures
                .chunks(3)
                .map(|line| line.join(" · "))
                .collect::<Vec<_>>()
                .join("\n"),
        );
        self.session
            .scene
            .board()
            .announce(&format!("{heading} {}", lines.join(" ")));
        if shell.settings.get(&RESULT_IN_FRAME) || !self.ui.get::<gtk::Widget>("left").is_mapped() {
            return;
        }
        let (window, page) = (shell.window.clone(), self.clone());
        let message = Message::new(gtk::MessageType::Info, &heading, &lines.join("\n\n"))
            .picture(if won { Picture::Trophy } else { Picture::Mine })
            .button(&tr!("Quit"), move || window.close())
            .cancel(&tr!("See the Board"), || {})
            .button(&tr!("Play Again"), move || page.act(Action::NewGame));
        shell.show_ending(message);
    }

    async fn fatal_move(&self) -> Option<RiskyMove> {
        let (recording, control) = (self.session.recording(), Control::new());
        let for_worker = control.clone();
        let answer = glib::future_with_timeout(
            PATIENCE,
            off_thread(move || solver::fatal_move(&recording, &for_worker)),
        )
        .await;
        control.cancel();
        answer.ok()?.ok()?
    }

    /// The result takes the place of the tools, which are of no use after the end.
    pub(super) fn show_result(&self, shown: bool) {
        self.ui.get::<gtk::Widget>("result").set_visible(shown);
        self.ui.get::<gtk::Widget>("tools").set_visible(!shown);
    }
}

/// Each as `Caption: value`.
fn figure_lines(figures: &Figures) -> Vec<String> {
    let or_dash = |value: Option<String>| value.unwrap_or_else(|| "–".into());
    let (solved, all) = (figures.difficulty.solved_bbbv, figures.difficulty.bbbv);
    vec![
        tr!("Seconds: {seconds}", seconds = i18n::seconds(figures.time)),
        // Translators: 3BV, the fewest clicks that clear a board, is the same in every language.
        tr!(
            "3BV: {count}",
            count = if solved == all {
                all.to_string()
            } else {
                format!("{solved}/{all}")
            }
        ),
        tr!(
            "3BV/s: {rate}",
            rate = or_dash(figures.bbbv_per_second().map(|rate| format!("{rate:.2}")))
        ),
        tr!(
            "Efficiency: {share}",
            share = or_dash(
                figures
                    .efficiency()
                    .map(|share| tr!("{percent}%", percent = (share * 100.0).round()))
            )
        ),
        tr!("Clicks: {count}", count = figures.clicks.total()),
    ]
}
