//! The puzzle rating with its chart, the best run, and the weakest themes.

use std::rc::Rc;

use gtk::prelude::*;

use super::overview::figure;
use super::{chart, label, themes};
use crate::gui::kit::builder::layout;
use crate::gui::kit::task::Task;
use crate::gui::kit::{dialogs, visibility};
use crate::gui::session::shell::Shell;
use crate::i18n::{tr, trn};
use crate::play::Launch;
use crate::play::training::{Mode, Progress};

layout! {
    struct ProgressLayout = "progress" {
        window: gtk::Window,
        figures: gtk::Box,
        page: gtk::Box,
    }
}

struct ProgressWindow {
    ui: ProgressLayout,
    launch: themes::Launcher,
    loading: Task,
}

pub fn present(shell: &Shell, launch: themes::Launcher) {
    let progress = Rc::new(ProgressWindow {
        ui: ProgressLayout::load(),
        launch,
        loading: Task::default(),
    });
    let attempts = shell.store.attempts();
    let best_run = shell.store.best_run();
    let stored = async { (Progress::of(&attempts.await), best_run.await) };
    progress
        .loading
        .run(&progress, stored, |it, (progress, best)| {
            it.show(&progress, best)
        });
    let window = progress.ui.window.clone();
    let main = shell.window.upcast_ref::<gtk::Window>();
    let trainer = visibility::dialogs_over(main).next();
    dialogs::keep_while_open(&window, progress);
    dialogs::present(&window, trainer.as_ref().unwrap_or(main));
}

impl ProgressWindow {
    fn show(&self, progress: &Progress, best_run: Option<u32>) {
        let ProgressLayout { figures, page, .. } = &self.ui;
        let count = trn!(
            "after {n} puzzle",
            "after {n} puzzles",
            progress.history.len()
        );
        let rating = figure(&tr!("Rating"), Some(progress.rating.text()), Some(count));
        figures.append(&rating);
        figures.append(&figure(
            &tr!("Best run"),
            best_run.map(|it| it.to_string()),
            None,
        ));
        page.append(&chart::rating_panel(&progress.history));

        let card = themes::card(&tr!("Weakest themes"));
        let weakest = progress.weakest();
        if weakest.is_empty() {
            let note = label(&tr!("None so far"), &["quiet"]);
            card.append(&note);
        }
        for tally in weakest {
            let name = tally.theme.name();
            let mode = Mode::Rated(Some(tally.theme));
            let share = tr!(
                "{part} of {whole}",
                part = tally.solved,
                whole = tally.tried
            );
            let offer = (tr!("Practise"), Launch::Train(Some(mode)));
            card.append(&themes::row(&name, &share, Some(offer), &self.launch));
        }
        page.append(&card);
        rating.grab_focus();
    }
}
