//! Drives the [`Gate`] for a board: plays what it lets through, runs its jobs off the GTK thread,
//! and shows a dialog while a board is hard to find.

use std::cell::{Cell, RefCell};
use std::rc::Rc;
use std::time::Duration;

use glib::clone;
use gtk::prelude::*;

use super::scene::MinesSession;
use crate::games::mines::preferences::{CLICK_CHORDS, CLICK_FLAGS, OBVIOUS_MOVES, QUESTION_MARKS};
use crate::games::mines::rules::{BoardSpec, Input, Shortcut, Start};
use crate::games::mines::solver::Control;
use crate::gui::kit::dialogs::Message;
use crate::gui::kit::listeners::Listeners;
use crate::gui::kit::task::{Task, attempt};
use crate::gui::session::activity::AnySession;
use crate::i18n::tr;
use crate::play::gate::{Answer, Gate, Job, Policy, Refusal, Step};

/// A deal that takes longer than this gets a dialog.
const QUIET_TIME: Duration = Duration::from_millis(200);
const PROGRESS_INTERVAL: Duration = Duration::from_millis(100);

pub struct Gatekeeper {
    session: Rc<MinesSession>,
    gate: RefCell<Gate>,
    /// A move was not played.
    pub refused: Listeners<Refusal>,
    job: Task,
    progress: Task,
    dialog: Cell<Option<gtk::MessageDialog>>,
}

impl Gatekeeper {
    pub fn new(session: &Rc<MinesSession>) -> Rc<Self> {
        Rc::new(Self {
            session: session.clone(),
            gate: RefCell::default(),
            refused: Listeners::default(),
            job: Task::default(),
            progress: Task::default(),
            dialog: Cell::default(),
        })
    }

    pub fn set_policy(&self, policy: Policy) {
        self.gate.borrow_mut().policy = policy;
    }

    /// The one that the player prefers. Lessons, puzzles and the daily game have none.
    pub fn shortcut(&self) -> Option<Shortcut> {
        let settings = &self.session.shell.settings;
        if !self.session.is_kept || self.session.is_daily() {
            None
        } else if settings.get(&OBVIOUS_MOVES) {
            Some(Shortcut::ObviousMoves)
        } else {
            settings.get(&CLICK_FLAGS).then_some(Shortcut::ClickFlags)
        }
    }

    /// Takes an input of the player's. A preference that has changed meanwhile is recorded first.
    pub fn submit(self: &Rc<Self>, input: Input) {
        if self.session.is_paused() {
            return;
        }
        let settings = &self.session.shell.settings;
        let marks = settings.get(&QUESTION_MARKS);
        let chords = settings.get(&CLICK_CHORDS);
        let shortcut = self.shortcut();
        let changes = self.session.read(|game, _| {
            [
                (marks != game.question_marks()).then_some(Input::QuestionMarks(marks)),
                (chords != game.click_chords()).then_some(Input::ClickChords(chords)),
                (shortcut != game.shortcut()).then_some(Input::Shortcut(shortcut)),
            ]
        });
        for input in changes.into_iter().flatten().chain([input]) {
            self.gate.borrow_mut().push(input);
        }
        self.take_steps();
    }

    fn take_steps(self: &Rc<Self>) {
        while let Some(step) = self
            .session
            .read(|game, _| self.gate.borrow_mut().next(game))
        {
            match step {
                // The game may now count for another record.
                Step::Play(input @ Input::Shortcut(_)) => {
                    self.session.play(input);
                    self.session.clone().records_changed();
                }
                Step::Play(input) => self.session.play(input),
                Step::Run(job) => self.run(job),
                Step::Refuse(refusal) => self.refused.emit(&refusal),
            }
        }
    }

    fn run(self: &Rc<Self>, job: Job) {
        let control = Control::new();
        if let Job::Deal { board, .. } = job {
            let control = control.clone();
            self.progress.after(self, QUIET_TIME, move |keeper| {
                keeper.show_search(board, control);
            });
        }
        let running = job.clone();
        let answer = attempt(control, move |control| running.run(control));
        self.job.run(self, answer, |keeper, answer| {
            keeper.stop();
            let answer = match (answer, job) {
                (Ok(answer), _) => answer,
                (Err(cause), Job::Deal { board, first, seed }) => {
                    let start = Start::Opening;
                    let ordinary = Job::Deal {
                        board: BoardSpec { start, ..board },
                        first,
                        seed,
                    };
                    return keeper.offer_ordinary_board(&cause, board, ordinary);
                }
                (Err(_), Job::Check(..) | Job::Refute(..)) => Answer::Pass(None),
            };
            keeper.gate.borrow_mut().finish(answer);
            keeper.take_steps();
        });
    }

    /// Whether inputs are waiting for a job.
    pub fn is_busy(&self) -> bool {
        self.gate.borrow().is_busy()
    }

    /// Forgets the waiting inputs, as if they had not been made.
    pub fn give_up(&self) {
        self.stop();
        let was_busy = self.gate.borrow_mut().clear();
        if was_busy {
            self.session.play(Input::Cancel);
        }
    }

    fn stop(&self) {
        self.job.cancel();
        self.progress.cancel();
        if let Some(dialog) = self.dialog.take() {
            dialog.destroy();
        }
    }

    fn show_search(self: &Rc<Self>, board: BoardSpec, control: Control) {
        let bar = gtk::ProgressBar::new();
        let heading = tr!("Finding a board that needs no guess");
        bar.update_property(&[gtk::accessible::Property::Label(&heading)]);
        let body = match board.grade {
            Some(_) => tr!("Boards of this grade are rare."),
            None => tr!("With this many mines, such boards are rare."),
        };
        let message = self.message(gtk::MessageType::Info, &heading, &body);
        self.show(message.extra(&bar));
        self.show_progress(bar, control);
    }

    fn show_progress(self: &Rc<Self>, bar: gtk::ProgressBar, control: Control) {
        bar.set_fraction(control.progress().into());
        self.progress.after(self, PROGRESS_INTERVAL, |keeper| {
            keeper.show_progress(bar, control)
        });
    }

    fn offer_ordinary_board(self: &Rc<Self>, cause: &str, board: BoardSpec, ordinary: Job) {
        let heading = match board.grade {
            Some(_) => tr!("No board of this grade was found"),
            None => tr!("No board without guessing was found"),
        };
        let body = tr!(
            "{cause}\n\nAn ordinary board may need a guess.",
            cause = cause
        );
        let deal = clone!(
            #[weak(rename_to = keeper)]
            self,
            move || keeper.run(ordinary.clone())
        );
        let message = self.message(gtk::MessageType::Question, &heading, &body);
        self.show(message.button(&tr!("Play an Ordinary Board"), deal));
    }

    fn message(self: &Rc<Self>, kind: gtk::MessageType, heading: &str, body: &str) -> Message {
        let give_up = clone!(
            #[weak(rename_to = keeper)]
            self,
            move || keeper.give_up()
        );
        Message::new(kind, heading, body)
            .unasked()
            .cancel(&tr!("Cancel"), give_up)
    }

    fn show(&self, message: Message) {
        self.dialog
            .set(Some(message.show(&self.session.shell.window)));
    }
}
