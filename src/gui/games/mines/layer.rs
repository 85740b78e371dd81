//! Laying the mines at the first click, off the GTK thread.

use std::cell::{Cell, RefCell};
use std::rc::Rc;
use std::sync::Arc;
use std::time::Duration;

use glib::clone;
use gtk::prelude::*;

use super::scene::MinesSession;
use crate::base::grid::Pos;
use crate::games::mines::rules::{BoardSpec, Input, Layout, Start};
use crate::games::mines::solver::{self, Control};
use crate::gui::kit::dialogs::Message;
use crate::gui::kit::task::{Task, attempt};
use crate::i18n::tr;

const QUIET_TIME: Duration = Duration::from_millis(200);
const PROGRESS_INTERVAL: Duration = Duration::from_millis(100);

pub struct MineLayer {
    session: Rc<MinesSession>,
    /// The first click and all that came after it, while the mines are being laid.
    waiting: RefCell<Vec<Input>>,
    work: Task,
    progress: Task,
    dialog: Cell<Option<gtk::MessageDialog>>,
}

impl MineLayer {
    pub fn new(session: &Rc<MinesSession>) -> Rc<Self> {
        Rc::new(Self {
            session: session.clone(),
            waiting: RefCell::default(),
            work: Task::default(),
            progress: Task::default(),
            dialog: Cell::default(),
        })
    }

    /// Plays an input, once there are mines if it needs them.
    pub fn play(self: &Rc<Self>, input: Input) {
        if self.session.is_paused() {
            return;
        }
        let first = self.session.read(|game, _| game.needs_layout_for(&input));
        if self.is_busy() {
            self.waiting.borrow_mut().push(input);
        } else if let Some(first) = first {
            self.waiting.borrow_mut().push(input);
            self.deal(self.session.setup().board, first);
        } else {
            self.session.play(input);
        }
    }

    pub fn is_busy(&self) -> bool {
        !self.waiting.borrow().is_empty()
    }

    /// Forgets the first click, as if it had not been made.
    pub fn give_up(&self) {
        self.stop();
        if !self.waiting.take().is_empty() {
            self.session.play(Input::Cancel);
        }
    }

    fn stop(&self) {
        self.work.cancel();
        self.progress.cancel();
        if let Some(dialog) = self.dialog.take() {
            dialog.destroy();
        }
    }

    fn deal(self: &Rc<Self>, board: BoardSpec, first: Pos) {
        let (control, seed) = (Control::new(), self.session.setup().seed);
        let dealt = attempt(control.clone(), move |control| {
            solver::deal(board, first, seed, control)
        });
        self.work.run(self, dealt, move |layer, dealt| {
            layer.stop();
            match dealt {
                Ok(layout) => layer.lay(layout, board.start),
                Err(cause) => layer.offer_ordinary_board(&cause, board, first),
            }
        });
        self.progress.after(self, QUIET_TIME, |layer| {
            let bar = gtk::ProgressBar::new();
            let heading = tr!("Finding a board that needs no guess");
            bar.update_property(&[gtk::accessible::Property::Label(&heading)]);
            let body = tr!("With this many mines, such boards are rare.");
            layer.show(
                layer
                    .message(gtk::MessageType::Info, &heading, &body)
                    .extra(&bar),
            );
            layer.show_progress(bar, control);
        });
    }

    fn show_progress(self: &Rc<Self>, bar: gtk::ProgressBar, control: Control) {
        bar.set_fraction(control.progress().into());
        (self.progress).after(self, PROGRESS_INTERVAL, |layer| {
            layer.show_progress(bar, control)
        });
    }

    fn lay(&self, layout: Layout, start: Start) {
        let waiting = self.waiting.take();
        self.session.play(Input::Lay(Arc::new(layout), start));
        for input in waiting {
            self.session.play(input);
        }
    }

    fn offer_ordinary_board(self: &Rc<Self>, cause: &str, board: BoardSpec, first: Pos) {
        let heading = tr!("No board without guessing was found");
        let body = tr!(
            "{cause}\n\nAn ordinary board may need a guess.",
            cause = cause
        );
        let ordinary = BoardSpec {
            start: Start::Opening,
            ..board
        };
        let deal = clone!(
            #[weak(rename_to = layer)]
            self,
            move || layer.deal(ordinary, first)
        );
        let message = self.message(gtk::MessageType::Question, &heading, &body);
        self.show(message.button(&tr!("Play an Ordinary Board"), deal));
    }

    fn message(self: &Rc<Self>, kind: gtk::MessageType, heading: &str, body: &str) -> Message {
        let give_up = clone!(
            #[weak(rename_to = layer)]
            self,
            move || layer.give_up()
        );
        (Message::new(kind, heading, body).unasked()).cancel(&tr!("Cancel"), give_up)
    }

    fn show(&self, message: Message) {
        (self.dialog).set(Some(message.show(&self.session.shell.window)));
    }
}
