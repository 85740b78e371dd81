//! What must be worked out off the GTK thread before an input is played: the mines at the first
//! click, and whether a move is proven where that matters.

use std::cell::{Cell, RefCell};
use std::rc::Rc;
use std::sync::Arc;
use std::time::Duration;

use glib::clone;
use gtk::prelude::*;

use super::scene::MinesSession;
use super::solve::solve;
use crate::base::grid::Pos;
use crate::games::mines::rules::{BoardSpec, Input, Move, Start};
use crate::games::mines::solver::{self, Control, Mistake, Nearby};
use crate::gui::kit::dialogs::Message;
use crate::gui::kit::listeners::Listeners;
use crate::gui::kit::task::{Task, attempt};
use crate::i18n::tr;

const QUIET_TIME: Duration = Duration::from_millis(200);
const PROGRESS_INTERVAL: Duration = Duration::from_millis(100);

pub struct MineLayer {
    session: Rc<MinesSession>,
    /// A move that was not played, since it was not proven.
    pub held_back: Listeners<Mistake>,
    checks_moves: Cell<bool>,
    /// If set, the only cells that a move may open.
    pub allowed: RefCell<Option<Vec<Pos>>>,
    /// The cells of a move that was not played, since not all of them are allowed.
    pub refused: Listeners<Vec<Pos>>,
    /// The input that is being worked on, and all that came after it.
    waiting: RefCell<Vec<Input>>,
    work: Task,
    progress: Task,
    dialog: Cell<Option<gtk::MessageDialog>>,
}

impl MineLayer {
    pub fn new(session: &Rc<MinesSession>) -> Rc<Self> {
        Rc::new(Self {
            session: session.clone(),
            held_back: Listeners::default(),
            checks_moves: Cell::default(),
            allowed: RefCell::default(),
            refused: Listeners::default(),
            waiting: RefCell::default(),
            work: Task::default(),
            progress: Task::default(),
            dialog: Cell::default(),
        })
    }

    /// From now on, no unproven move is played.
    pub fn check_moves(&self) {
        self.checks_moves.set(true);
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
        } else if let Some(cells) = self.forbidden_cells(&input) {
            self.session.play(Input::Cancel);
            self.refused.emit(&cells);
        } else if let Some(mv) = self.doubtful_move(&input) {
            self.waiting.borrow_mut().push(input);
            self.judge(mv);
        } else {
            self.session.play(input);
        }
    }

    fn forbidden_cells(&self, input: &Input) -> Option<Vec<Pos>> {
        let allowed = self.allowed.borrow();
        let allowed = allowed.as_ref()?;
        let cells = self
            .session
            .read(|game, _| Some(game.field().targets(game.preview(input)?)));
        cells.filter(|cells| cells.iter().any(|at| !allowed.contains(at)))
    }

    /// The input's move, if it has to be proven and a look around does not prove it.
    fn doubtful_move(&self, input: &Input) -> Option<Move> {
        self.session.read(|game, _| {
            let is_checked = self.checks_moves.get();
            let mv = game
                .preview(input)
                .filter(|_| is_checked || game.board().strict)?;
            let field = game.field();
            let mut nearby = Nearby::new(game.field());
            let is_proven = match mv {
                Move::Mark(_) => !is_checked,
                _ if field.is_untouched() => true,
                _ => field
                    .targets(mv)
                    .iter()
                    .all(|&at| nearby.proves_safe(field, at)),
            };
            (!is_proven).then_some(mv)
        })
    }

    /// A position too complex to judge gives the player the benefit of the doubt.
    fn judge(self: &Rc<Self>, mv: Move) {
        let field = self.session.read(|game, _| game.field().clone());
        if self.checks_moves.get() {
            let mistake = solve(move |control| solver::mistake(&field, mv, control));
            self.work
                .run(self, mistake, |layer, mistake| match mistake {
                    Ok(Some(mistake)) => {
                        layer.give_up();
                        layer.held_back.emit(&mistake);
                    }
                    Ok(None) | Err(_) => layer.go_on(None),
                });
        } else {
            let layout = solve(move |control| solver::strict_refutation(&field, mv, control));
            self.work.run(self, layout, |layer, layout| {
                layer.go_on(layout.ok().flatten().map(|it| Input::Refute(Arc::new(it))));
            });
        }
    }

    /// Plays what the first waiting input needed, then that input, then the others in their turn.
    fn go_on(self: &Rc<Self>, needed: Option<Input>) {
        let mut waiting = self.waiting.take().into_iter();
        for input in needed.into_iter().chain(waiting.next()) {
            self.session.play(input);
        }
        for input in waiting {
            self.play(input);
        }
    }

    pub fn is_busy(&self) -> bool {
        !self.waiting.borrow().is_empty()
    }

    /// Forgets the waiting inputs, as if they had not been made.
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
        let control = Control::new();
        let seed = self.session.setup().seed;
        let dealt = attempt(control.clone(), move |control| {
            solver::deal(board, first, seed, control)
        });
        self.work.run(self, dealt, move |layer, dealt| {
            layer.stop();
            match dealt {
                Ok(layout) => layer.go_on(Some(Input::Lay(Arc::new(layout), board.start))),
                Err(cause) => layer.offer_ordinary_board(&cause, board, first),
            }
        });
        self.progress.after(self, QUIET_TIME, move |layer| {
            let bar = gtk::ProgressBar::new();
            let heading = tr!("Finding a board that needs no guess");
            bar.update_property(&[gtk::accessible::Property::Label(&heading)]);
            let body = match board.grade {
                Some(_) => tr!("Boards of this grade are rare."),
                None => tr!("With this many mines, such boards are rare."),
            };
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
        self.progress.after(self, PROGRESS_INTERVAL, |layer| {
            layer.show_progress(bar, control)
        });
    }

    fn offer_ordinary_board(self: &Rc<Self>, cause: &str, board: BoardSpec, first: Pos) {
        let heading = match board.grade {
            Some(_) => tr!("No board of this grade was found"),
            None => tr!("No board without guessing was found"),
        };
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
        Message::new(kind, heading, body)
            .unasked()
            .cancel(&tr!("Cancel"), give_up)
    }

    fn show(&self, message: Message) {
        self.dialog
            .set(Some(message.show(&self.session.shell.window)));
    }
}
