//! Laying the mines at the first click, off the GTK thread.

use std::cell::{Cell, RefCell};
use std::rc::Rc;
use std::sync::Arc;
use std::time::Duration;

use gtk::prelude::*;

use super::MinesSession;
use super::work::Work;
use crate::base::grid::Pos;
use crate::games::mines::rules::{BoardSpec, Input, Layout, Start};
use crate::games::mines::solver::{self, Control, NoBoard};
use crate::gui::kit::dialogs::Message;
use crate::gui::kit::task::Timer;
use crate::i18n::tr;

const QUIET_TIME: Duration = Duration::from_millis(200);
const PROGRESS_INTERVAL: Duration = Duration::from_millis(100);

pub struct Dealer {
    session: Rc<MinesSession>,
    /// The first click and all that came after it, while the mines are being laid.
    waiting: RefCell<Vec<Input>>,
    work: Work,
    progress: Timer,
    dialog: Cell<Option<gtk::MessageDialog>>,
}

impl Dealer {
    pub fn new(session: &Rc<MinesSession>) -> Rc<Self> {
        Rc::new(Self {
            session: session.clone(),
            waiting: RefCell::default(),
            work: Work::default(),
            progress: Timer::default(),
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
        self.work.stop();
        self.progress.stop();
        self.dialog.take().inspect(|dialog| dialog.destroy());
    }

    fn deal(self: &Rc<Self>, board: BoardSpec, first: Pos) {
        let (this, seed) = (self.clone(), self.session.setup().seed);
        let control = self.work.start(
            move |control| solver::deal(board, first, seed, control),
            move |dealt| this.dealt(dealt, board, first),
        );
        self.progress.run(self.clone().show_progress(control));
    }

    async fn show_progress(self: Rc<Self>, control: Control) {
        glib::timeout_future(QUIET_TIME).await;
        let bar = gtk::ProgressBar::new();
        let heading = tr!("Finding a board that needs no guess");
        bar.update_property(&[gtk::accessible::Property::Label(&heading)]);
        let body = tr!("With this many mines, such boards are rare.");
        self.show(
            Message::new(gtk::MessageType::Info, &heading, &body).extra(&bar),
            None,
        );
        loop {
            bar.set_fraction(control.progress().into());
            glib::timeout_future(PROGRESS_INTERVAL).await;
        }
    }

    fn dealt(self: &Rc<Self>, dealt: Result<Layout, NoBoard>, board: BoardSpec, first: Pos) {
        self.stop();
        match dealt {
            Ok(layout) => {
                self.session.play(Input::Lay(Arc::new(layout), board.start));
                self.waiting
                    .take()
                    .into_iter()
                    .for_each(|input| self.session.play(input));
            }
            Err(cause) => {
                let body = tr!(
                    "{cause}\n\nAn ordinary board may need a guess.",
                    cause = cause
                );
                let message = Message::new(
                    gtk::MessageType::Question,
                    &tr!("No board without guessing was found"),
                    &body,
                );
                self.show(
                    message,
                    Some((
                        BoardSpec {
                            start: Start::Opening,
                            ..board
                        },
                        first,
                    )),
                );
            }
        }
    }

    /// Shows a dialog that can be cancelled, and that may offer another board instead.
    fn show(self: &Rc<Self>, message: Message, instead: Option<(BoardSpec, Pos)>) {
        let this = self.clone();
        let mut message = message.cancel(&tr!("Cancel"), move || this.give_up());
        if let Some((board, first)) = instead {
            let this = self.clone();
            message = message.button(&tr!("Play an Ordinary Board"), move || {
                this.deal(board, first)
            });
        }
        self.dialog
            .set(Some(message.show(&self.session.shell.window)));
    }
}
