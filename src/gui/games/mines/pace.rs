//! The line in a game's details that says where its time went.

use std::cell::Cell;
use std::rc::Rc;

use gtk::prelude::*;

use super::solve::solve;
use crate::base::game::Recording;
use crate::games::mines::rules::Minesweeper;
use crate::games::mines::solver::{Pace, timed_moves};
use crate::gui::kit::task::Task;
use crate::gui::session::shell::Shell;
use crate::i18n::tr;
use crate::play::Launch;
use crate::play::training::Mode;

pub struct PaceLine {
    details: gtk::Expander,
    label: gtk::Label,
    /// A huge game takes long to go through, so it waits here until the details are unfolded.
    unread: Cell<Option<Recording<Minesweeper>>>,
    reading: Task,
}

impl PaceLine {
    pub fn new(
        shell: &Rc<Shell>,
        details: &gtk::Expander,
        label: &gtk::Label,
        drill: &gtk::Button,
    ) -> Rc<Self> {
        let line = Rc::new(Self {
            details: details.clone(),
            label: label.clone(),
            unread: Cell::default(),
            reading: Task::default(),
        });
        details.connect_expanded_notify(glib::clone!(
            #[weak]
            line,
            move |_| line.read_if_unfolded()
        ));
        drill.connect_clicked(glib::clone!(
            #[weak]
            shell,
            move |_| shell.launch(Launch::Train(Some(Mode::Pace)))
        ));
        line
    }

    pub fn set_game(&self, recording: Recording<Minesweeper>) {
        self.reading.cancel();
        self.label.set_text(&tr!("Looking at every move…"));
        self.unread.set(Some(recording));
        self.read_if_unfolded();
    }

    fn read_if_unfolded(&self) {
        if self.details.is_expanded()
            && let Some(recording) = self.unread.take()
        {
            let moves = solve(move |control| timed_moves(&recording, control));
            self.reading.run(&self.label, moves, |label, moves| {
                let text = moves.map(|moves| Pace::of(&moves).of_one_game());
                label.set_text(&text.unwrap_or_else(|cause| cause));
            });
        }
    }
}
