//! The puzzle rating with its chart, the best run, and the weakest themes.

use std::rc::Rc;

use gtk::prelude::*;

use super::overview::figure;
use super::{chart, clear, themes};
use crate::gui::kit::layouts::Wrap;
use crate::gui::kit::task::Task;
use crate::i18n::{tr, trn};
use crate::play::Launch;
use crate::play::training::{Mode, Progress};
use crate::store::Store;

pub struct ProgressPage {
    page: gtk::Box,
    launch: themes::Launcher,
    loading: Task,
}

impl ProgressPage {
    pub fn new(page: &gtk::Box, launch: themes::Launcher) -> Rc<Self> {
        Rc::new(Self {
            page: page.clone(),
            launch,
            loading: Task::default(),
        })
    }

    pub fn load(self: &Rc<Self>, store: &Store) {
        let attempts = store.attempts();
        let best_run = store.best_run();
        let stored = async { (Progress::of(&attempts.await), best_run.await) };
        self.loading.run(self, stored, |page, (progress, best)| {
            page.show(&progress, best)
        });
    }

    fn show(&self, progress: &Progress, best_run: Option<u32>) {
        clear(&self.page);
        self.page
            .append(&themes::wrapping(&tr!("Puzzle Progress"), &["name"]));
        let count = trn!(
            "after {n} puzzle",
            "after {n} puzzles",
            progress.history.len()
        );
        let figures = Wrap::new_box(12);
        figures.append(&figure(
            &tr!("Rating"),
            Some(progress.rating.text()),
            Some(count),
        ));
        figures.append(&figure(
            &tr!("Best run"),
            best_run.map(|it| it.to_string()),
            None,
        ));
        self.page.append(&figures);
        let chart = chart::rating_panel(&progress.history);
        chart.set_vexpand(true);
        self.page.append(&chart);

        let card = themes::card(&tr!("Weakest themes"));
        let weakest = progress.weakest();
        if weakest.is_empty() {
            let offer = (tr!("Practise"), Launch::Train(Some(Mode::Rated(None))));
            card.append(&themes::row(
                &tr!("None so far"),
                "",
                Some(offer),
                &self.launch,
            ));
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
        self.page.append(&card);
    }
}
