//! Why a level's games were lost.

use std::collections::HashSet;
use std::rc::Rc;

use gtk::prelude::*;

use super::clear;
use super::figures::Figures;
use super::themes::{Launcher, card, row};
use crate::base::game::Outcome;
use crate::games::mines::solver::{Control, Lesson};
use crate::games::mines::trainer::LossCause;
use crate::gui::kit::task::{Task, off_thread};
use crate::i18n::tr;
use crate::play::Launch;
use crate::play::training::{Losses, Mode};
use crate::store::{GameId, Record, Store};

pub struct LossesCard {
    holder: gtk::Box,
    store: Store,
    launch: Launcher,
    reading: Task,
}

impl LossesCard {
    pub fn new(holder: &gtk::Box, store: &Store, launch: Launcher) -> Rc<Self> {
        Rc::new(Self {
            holder: holder.clone(),
            store: store.clone(),
            launch,
            reading: Task::default(),
        })
    }

    pub fn show(self: &Rc<Self>, games: &[Record]) {
        let is_lost = |it: &&Record| {
            Figures::of(it.kind).explains_losses && it.summary.outcome == Outcome::Lost
        };
        let lost: HashSet<GameId> = games.iter().filter(is_lost).map(|it| it.id).collect();
        self.reading.cancel();
        self.holder.set_visible(false);
        if !lost.is_empty() {
            self.read(lost, usize::MAX);
        }
    }

    /// Goes on for as long as each reading leaves fewer games `unread`.
    fn read(self: &Rc<Self>, lost: HashSet<GameId>, unread: usize) {
        let store = self.store.clone();
        let losses = off_thread(Control::new(), move |control| {
            (Losses::read(&store, |id| lost.contains(&id), control), lost)
        });
        self.reading.run(self, losses, move |card, read| {
            if let Ok((Ok(losses), lost)) = read {
                // Rows that are made anew would lose the focus.
                if card.holder.focus_child().is_none() || losses.unread() == 0 {
                    card.fill(&losses);
                }
                if (1..unread).contains(&losses.unread()) {
                    card.read(lost, losses.unread());
                }
            }
        });
    }

    fn fill(&self, losses: &Losses) {
        let card = card(&tr!("Why games were lost"));
        let add = |name: String, count: usize, offer| {
            if count > 0 {
                card.append(&row(&name, &count.to_string(), offer, &self.launch));
            }
        };
        for (cause, count) in losses.totals() {
            let lesson = match cause {
                LossCause::Missed(pattern) => Some(Lesson::on(pattern)),
                _ => None,
            };
            add(
                cause.name(),
                count,
                lesson.map(|it| (tr!("Lesson"), Launch::Learn(it))),
            );
        }
        add(tr!("Not looked at yet"), losses.unread(), None);
        let practice = (tr!("Practise"), Launch::Train(Some(Mode::Mistakes)));
        add(tr!("Positions to solve"), losses.due(), Some(practice));
        clear(&self.holder);
        self.holder.append(&card);
        self.holder.set_visible(true);
    }
}
