//! A game's figures: the few that everyone sees, and the details that speed players unfold.

use std::convert::Infallible;
use std::rc::Rc;

use gtk::prelude::*;

use super::pace::PaceLine;
use super::scene::MinesScene;
use super::solve::solve;
use crate::games::mines::preferences::DETAILS;
use crate::games::mines::rules::{Figures, Minesweeper};
use crate::games::mines::solver::{Route, fewest_clicks};
use crate::games::mines::text::figures::solved_bbbv;
use crate::gui::kit::actions::Binding;
use crate::gui::kit::builder::{layout, scroll_to};
use crate::gui::kit::counters::{Counter, Counters};
use crate::gui::kit::task::{Task, drawn};
use crate::gui::session::shell::Shell;
use crate::gui::session::viewer::Viewer;
use crate::i18n::{self, tr};
use crate::store::settings::Settings;

layout! {
    struct DetailsLayout = "mines-details" {
        details: gtk::Expander,
        clicks: gtk::Box,
        scores: gtk::Box,
        shortest: gtk::Button,
        pace: gtk::Label,
        drill: gtk::Button,
    }
}

layout! {
    struct RunningLayout = "mines-figures" {
        panel: gtk::Box,
        lines: gtk::Box,
    }
}

pub struct Details {
    ui: DetailsLayout,
    pub pace: Rc<PaceLine>,
    clicks: Counters,
    scores: Counters,
    settings: Rc<Settings>,
}

impl Details {
    /// `shortest` is the action that shows the shortest way, where that is on offer.
    pub fn new(shell: &Rc<Shell>, shortest: Option<Binding>) -> Self {
        let settings = &shell.settings;
        let ui = DetailsLayout::load();
        let kept = settings.clone();
        ui.details
            .connect_expanded_notify(move |it| kept.set(&DETAILS, &it.is_expanded()));
        let scrolling = Task::default();
        ui.details.connect_activate(move |details| {
            scrolling.run(details, drawn(details), |it, ()| scroll_to(it.upcast_ref()));
        });
        if let Some(shortest) = shortest {
            ui.shortest.set_visible(true);
            ui.shortest.connect_clicked(move |_| shortest.activate());
        }
        Self {
            pace: PaceLine::new(shell, &ui.details, &ui.pace, &ui.drill),
            clicks: Counters::new(&ui.clicks),
            scores: Counters::new(&ui.scores),
            settings: settings.clone(),
            ui,
        }
    }

    pub fn widget(&self) -> &gtk::Widget {
        self.ui.details.upcast_ref()
    }

    pub fn show(&self, figures: &Figures) {
        self.ui.details.set_expanded(self.settings.get(&DETAILS));
        let no_flags = if figures.handling.has_flagged {
            tr!("No")
        } else {
            tr!("Yes")
        };
        self.clicks.show(vec![
            Counter::new(tr!("Left clicks"), figures.clicks.left),
            Counter::new(tr!("Right clicks"), figures.clicks.right),
            Counter::new(tr!("Chords"), figures.clicks.chord),
            Counter::new(tr!("Wasted clicks"), figures.wasted()),
            Counter::new(tr!("No flags"), no_flags),
            // Translators: how far the pointer travelled.
            Counter::new(tr!("Path"), figures.handling.path.round()),
        ]);
        let estimate = figures.estimated_time().map(i18n::seconds);
        self.scores.show(vec![
            Counter::new(tr!("Correctness"), percent(figures.correctness())),
            Counter::new(tr!("Throughput"), decimal(figures.throughput())),
            Counter::new(tr!("Estimated time"), or_dash(estimate)),
            Counter::new("RQP".into(), decimal(figures.rqp())),
            Counter::new("STNB".into(), decimal(figures.stnb())),
        ]);
    }
}

/// The figures that everyone sees, but for the time.
pub fn brief(figures: &Figures, shortest: Option<&Route>) -> Vec<Counter> {
    let difficulty = figures.difficulty;
    let mut counters = vec![
        // Translators: 3BV, the fewest left clicks that clear a board, is the same in every language.
        Counter::new(
            tr!("3BV"),
            solved_bbbv(difficulty.bbbv, difficulty.solved_bbbv),
        ),
        Counter::new(tr!("3BV/s"), decimal(figures.bbbv_per_second())),
        Counter::new(tr!("Efficiency"), percent(figures.efficiency())),
        Counter::new(tr!("Clicks"), figures.clicks.total()),
    ];
    counters.extend(shortest.map(|route| {
        if route.exact {
            // Translators: the fewest clicks that would have cleared the board.
            Counter::new(tr!("Fewest"), route.moves.len())
        } else {
            Counter::new(tr!("Fewest, at most"), route.moves.len())
        }
    }));
    counters
}

/// The shortest way through a game's board, found on another thread.
pub fn find_shortest(game: &Minesweeper) -> impl Future<Output = Option<Route>> + use<> {
    let layout = game.field().layout().cloned();
    let route = solve(move |control| {
        Ok::<_, Infallible>(layout.and_then(|layout| fewest_clicks(&layout, control)))
    });
    async { route.await.ok().flatten() }
}

/// Keeps the figures running beside a replay.
pub fn add_to(viewer: &Rc<Viewer<MinesScene>>, shell: &Rc<Shell>) {
    let RunningLayout { panel, lines } = RunningLayout::load();
    let counters = Counters::new(&lines);
    let details = Details::new(shell, None);
    details.pace.set_game(viewer.recording());
    panel.append(details.widget());
    viewer.notes().append(&panel);
    viewer.moved.add(viewer, move |viewer, ()| {
        let figures = viewer.read(Minesweeper::figures);
        counters.show(brief(&figures, None));
        details.show(&figures);
    });
}

fn decimal(value: Option<f64>) -> String {
    or_dash(value.map(|value| format!("{value:.2}")))
}

fn percent(share: Option<f64>) -> String {
    or_dash(share.map(|share| tr!("{percent}%", percent = (share * 100.0).round())))
}

fn or_dash(value: Option<String>) -> String {
    value.unwrap_or_else(|| "–".into())
}
