//! What stands between an input and the rules of Minesweeper: laying the mines at the first click,
//! and judging a move where only some moves may be played.
//!
//! The gate touches no widget and waits for nothing. Its owner asks for the [next step](Gate::next)
//! until there is none, and runs each [`Job`] on another thread.

#[cfg(test)]
mod tests;

use std::collections::VecDeque;
use std::sync::Arc;

use crate::base::grid::Pos;
use crate::games::mines::rules::{BoardSpec, Field, Input, Minesweeper, Move};
use crate::games::mines::solver::{self, Control, Mistake, Nearby, NoDeal};

/// Which moves are played.
#[derive(Clone, Debug, Default)]
pub enum Policy {
    /// All of them. In a strict game, an unproven one is first made to lose.
    #[default]
    Any,
    /// Only those that follow from the numbers, as in a lesson.
    Proven,
    /// Only those that open no cells but these, as in a puzzle.
    Only(Vec<Pos>),
}

/// What the gate's owner is to do next.
#[derive(Debug)]
pub enum Step {
    /// Play this input.
    Play(Input),
    /// Run this job, and pass its answer to [`Gate::finish`].
    Run(Job),
    /// Tell the player why a move was not played.
    Refuse(Refusal),
}

#[derive(Clone, Debug)]
pub enum Refusal {
    /// Under [`Policy::Proven`].
    Unproven(Mistake),
    /// Under [`Policy::Only`]: the cells that the move would have opened.
    NotAllowed(Vec<Pos>),
}

/// Work that may take longer than a frame.
#[derive(Clone, Debug)]
pub enum Job {
    /// Lay the mines around the first cell.
    Deal {
        board: BoardSpec,
        first: Pos,
        seed: u64,
    },
    /// Find what is wrong with a move.
    Check(Field, Move),
    /// Find mines on which an unproven move of a strict game loses.
    Refute(Field, Move),
}

/// What a [`Job`] found.
#[derive(Debug)]
pub enum Answer {
    /// The waiting input is played, after this one if there is any.
    Pass(Option<Input>),
    Reject(Mistake),
}

impl Job {
    /// A position too complex to judge gives the player the benefit of the doubt.
    pub fn run(&self, control: &Control) -> Result<Answer, NoDeal> {
        Ok(match self {
            &Self::Deal { board, first, seed } => {
                let layout = solver::deal(board, first, seed, control)?;
                Answer::Pass(Some(Input::Lay(Arc::new(layout), board.start)))
            }
            Self::Check(field, mv) => match solver::mistake(field, *mv, control) {
                Ok(Some(mistake)) => Answer::Reject(mistake),
                Ok(None) | Err(_) => Answer::Pass(None),
            },
            Self::Refute(field, mv) => {
                let layout = solver::strict_refutation(field, *mv, control);
                Answer::Pass(layout.ok().flatten().map(|it| Input::Refute(Arc::new(it))))
            }
        })
    }
}

#[derive(Default)]
pub struct Gate {
    pub policy: Policy,
    /// Inputs that have not been judged, the oldest first.
    queue: VecDeque<Input>,
    /// Steps that have been decided and not yet taken.
    decided: VecDeque<Step>,
    /// The input for which a job is running. Nothing passes it.
    waiting: Option<Input>,
}

impl Gate {
    pub fn push(&mut self, input: Input) {
        self.queue.push_back(input);
    }

    /// `game` must have been given every input of the steps before.
    pub fn next(&mut self, game: &Minesweeper) -> Option<Step> {
        if self.is_busy() {
            return None;
        }
        if let Some(step) = self.decided.pop_front() {
            return Some(step);
        }
        let input = self.queue.pop_front()?;
        let Some(mv) = game.preview(&input) else {
            return Some(Step::Play(input));
        };
        let job = if let Some(first) = game.needs_layout_for(&input) {
            let board = game.board();
            let seed = game.seed();
            Some(Job::Deal { board, first, seed })
        } else if let Policy::Only(allowed) = &self.policy {
            let cells = game.field().targets(mv);
            if cells.iter().any(|at| !allowed.contains(at)) {
                self.decided
                    .push_back(Step::Refuse(Refusal::NotAllowed(cells)));
                return Some(Step::Play(Input::Cancel));
            }
            None
        } else {
            self.judging_job(game, mv)
        };
        Some(match job {
            Some(job) => {
                self.waiting = Some(input);
                Step::Run(job)
            }
            None => Step::Play(input),
        })
    }

    /// The job that judges a move, if it has to be proven and the numbers around it do not prove it.
    fn judging_job(&self, game: &Minesweeper, mv: Move) -> Option<Job> {
        let field = game.field();
        let is_doubtful = || {
            let mut nearby = Nearby::new(field);
            let mut targets = field.targets(mv).into_iter();
            !field.is_untouched() && !targets.all(|at| nearby.proves_safe(field, at))
        };
        match self.policy {
            Policy::Proven if matches!(mv, Move::Mark(_)) || is_doubtful() => {
                Some(Job::Check(field.clone(), mv))
            }
            Policy::Any if game.board().strict && is_doubtful() => {
                Some(Job::Refute(field.clone(), mv))
            }
            Policy::Any | Policy::Proven | Policy::Only(_) => None,
        }
    }

    /// Takes the answer to the job that was running.
    pub fn finish(&mut self, answer: Answer) {
        let Some(input) = self.waiting.take() else {
            return;
        };
        match answer {
            Answer::Pass(before) => {
                let inputs = before.into_iter().chain([input]);
                self.decided.extend(inputs.map(Step::Play));
            }
            Answer::Reject(mistake) => {
                // What was clicked meanwhile counted on the rejected move.
                self.queue.clear();
                self.decided.push_back(Step::Play(Input::Cancel));
                self.decided
                    .push_back(Step::Refuse(Refusal::Unproven(mistake)));
            }
        }
    }

    /// Whether a job is running.
    pub fn is_busy(&self) -> bool {
        self.waiting.is_some()
    }

    /// Forgets every input that has not been played, and says whether one was waiting for a job.
    pub fn clear(&mut self) -> bool {
        self.queue.clear();
        self.decided.clear();
        self.waiting.take().is_some()
    }
}
