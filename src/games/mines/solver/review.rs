//! The risks that a player took.

use super::analysis::{Analysis, Study, Unsolved, WORK_FOR_ANALYSIS};
use super::clues::Clues;
use super::control::{Budget, Control, Stop};
use super::guess::{Guess, best_guess};
use super::hint::Tutor;
use super::mistake::Nearby;
use super::proof::{Proof, Verdict};
use super::weight::Weight;
use crate::base::game::{Game, Millis, Outcome, Recording};
use crate::base::grid::Pos;
use crate::games::mines::rules::{Field, Input, Minesweeper, Move};

/// After so many positions that were too complex, the rest are tried only briefly.
const PATIENCE: usize = 2;
const WORK_WITHOUT_PATIENCE: u64 = WORK_FOR_ANALYSIS / 200;

/// A click or a chord that could have opened a mine, for all that the player could see.
#[derive(Clone, Debug, PartialEq)]
pub struct RiskyMove {
    /// Its place among the recording's inputs.
    pub input: usize,
    /// On the player's clock, which starts at the first open.
    pub time: Millis,
    /// The cell clicked. Of a chord's cells the riskiest, and a mine if it opened any.
    pub cell: Pos,
    /// The number that was chorded.
    pub chord: Option<Pos>,
    /// For a chord, the chance that any of its cells is a mine.
    pub risk: f64,
    /// The risk of the safest cell on the board.
    pub least_risk: f64,
    pub lost: bool,
    /// It lost only because a strict game moved the mines.
    pub refuted: bool,
    /// The flags that made a chord lose.
    pub wrong_flags: Vec<Pos>,
    /// Why such a flag was wrong or else why the cell was a mine, if that could be known.
    pub cause: Option<Proof>,
    /// The nearest cell that was certainly safe.
    pub missed: Option<Proof>,
    /// The coach's own guess, if no cell was safe.
    pub advice: Option<Guess>,
}

impl RiskyMove {
    /// A guess was needed, and this one could have succeeded.
    pub fn is_forced(&self) -> bool {
        self.missed.is_none() && self.risk < 1.0
    }

    /// The proof of the safe cell that was missed, if it is easier than that of the mine. A wrong
    /// flag always comes first.
    pub fn simpler_than_cause(&self) -> Option<&Proof> {
        let cause = self
            .cause
            .as_ref()
            .filter(|_| self.wrong_flags.is_empty())?;
        self.missed
            .as_ref()
            .filter(|missed| missed.effort() < cause.effort())
    }
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Review {
    /// Undone ones included.
    pub moves: Vec<RiskyMove>,
    /// The time and the cell of each move whose position was too complex.
    pub unjudged: Vec<(Millis, Pos)>,
}

pub fn review(recording: &Recording<Minesweeper>, control: &Control) -> Result<Review, Unsolved> {
    review_from(0, recording, control)
}

/// The move that lost a game, if it was lost.
pub fn fatal_move(
    recording: &Recording<Minesweeper>,
    control: &Control,
) -> Result<Option<RiskyMove>, Unsolved> {
    let mut game = Minesweeper::new(&recording.setup);
    let mut fatal = None;
    for (place, (now, input)) in recording.inputs.iter().enumerate() {
        if game
            .preview(input)
            .is_some_and(|mv| game.field().hits_mine(&game.field().targets(mv)))
        {
            fatal = Some(place);
        }
        game.play(*now, input);
    }
    let Some(place) = fatal.filter(|_| game.outcome() == Some(Outcome::Lost)) else {
        return Ok(None);
    };
    let first = review_from(place, recording, control)?
        .moves
        .into_iter()
        .next();
    first.map(Some).ok_or(Unsolved::TooComplex)
}

fn review_from(
    start: usize,
    recording: &Recording<Minesweeper>,
    control: &Control,
) -> Result<Review, Unsolved> {
    let mut game = Minesweeper::new(&recording.setup);
    let mut review = Review::default();
    let mut nearby = Nearby::new(game.field());
    // What was safe stays safe until an undo.
    let mut earlier: Option<Analysis> = None;
    for (place, &(now, ref input)) in recording.inputs.iter().enumerate() {
        control.check()?;
        control.report(place as u64, recording.inputs.len() as u64);
        if let Some(mv) = game.preview(input).filter(|_| place >= start) {
            let field = game.field();
            let time = game.elapsed(now).unwrap_or(0);
            let targets = field.targets(mv);
            // Imported games do not say that their first click was protected, but it always is.
            let is_free = field.is_untouched()
                && !(field.hits_mine(&targets) && is_accepted(&game, now, input));
            let is_safe = |&at: &Pos| {
                earlier.as_ref().is_some_and(|it| it.risk(at) == Some(0.0))
                    || nearby.proves_safe(field, at)
            };
            let work = match review.unjudged.len() {
                ..PATIENCE => WORK_FOR_ANALYSIS,
                _ => WORK_WITHOUT_PATIENCE,
            };
            if !is_free && !targets.iter().all(is_safe) {
                match judge(field, mv, work, control) {
                    Ok((analysis, risky)) => {
                        review.moves.extend(risky.map(|risky| RiskyMove {
                            input: place,
                            time,
                            refuted: game.is_refuted(),
                            ..risky
                        }));
                        earlier = Some(analysis);
                    }
                    Err(Unsolved::TooComplex) => review.unjudged.push((time, mv.cell())),
                    Err(cause) => return Err(cause),
                }
            }
        }
        if *input == Input::Undo {
            earlier = None;
        }
        game.play(now, input);
    }
    Ok(review)
}

/// The daily game refuses a first click anywhere but on its marked cell.
fn is_accepted(game: &Minesweeper, now: Millis, input: &Input) -> bool {
    let mut game = game.clone();
    game.play(now, input);
    !game.field().is_untouched()
}

/// Leaves the move's place and time for the caller to fill in.
fn judge(
    field: &Field,
    mv: Move,
    work: u64,
    control: &Control,
) -> Result<(Analysis, Option<RiskyMove>), Unsolved> {
    let clues = Clues::seen_on(field);
    let targets = field.targets(mv);
    let mut study = Study::new(&clues);
    let analysis = study.analyse_within(work, control)?;
    let risk_at = |at| analysis.risk(at).unwrap_or(0.0);
    let doubtful: Vec<Pos> = targets
        .into_iter()
        .filter(|&at| risk_at(at) > 0.0)
        .collect();
    // Risks are not negative, so their bits sort as they do.
    let worst = |&&at: &&Pos| (field.hits_mine(&[at]), risk_at(at).to_bits());
    let Some(&cell) = doubtful.iter().max_by_key(worst) else {
        return Ok((analysis, None));
    };
    let lost = field.hits_mine(&[cell]);
    let mut risk = risk_at(cell);
    if doubtful.len() > 1 {
        risk = risk.max(1.0 - chance_all_safe(&clues, &doubtful, &analysis, control)?);
    }
    let chord = matches!(mv, Move::Chord(_)).then(|| mv.cell());
    let wrong_flags: Vec<Pos> = chord
        .filter(|_| lost)
        .into_iter()
        .flat_map(|at| field.size().neighbours(at))
        .filter(|&at| field.is_flagged(at) && !field.hits_mine(&[at]))
        .collect();

    let budget = &mut Budget::new(control, u64::MAX);
    let mut advice = None;
    if analysis.safe().next().is_none() {
        // Guessing leaves other questions in the engine, and the tutor needs this one.
        advice = best_guess(&mut Study::new(&clues), &analysis, &[], budget)?;
    }
    let mut coach = Tutor::after(study, analysis.clone(), &field.flags(), budget)?;
    let mut cause = coach.prove(
        |at, is| is == Verdict::Safe && wrong_flags.contains(&at),
        budget,
    )?;
    if cause.is_none() {
        cause = coach.prove(|at, is| is == Verdict::Mine && at == cell, budget)?;
    }
    let nearest = analysis.safe().map(|at| at.distance_squared(cell)).min();
    let is_nearest =
        |at: Pos, is| is == Verdict::Safe && Some(at.distance_squared(cell)) == nearest;
    let risky = RiskyMove {
        input: 0,
        time: 0,
        cell,
        chord,
        risk,
        least_risk: analysis.least_risk(),
        lost,
        refuted: false,
        wrong_flags,
        cause,
        missed: coach.prove(is_nearest, budget)?,
        advice,
    };
    Ok((analysis, Some(risky)))
}

/// The chance that all of some cells are safe.
fn chance_all_safe(
    clues: &Clues,
    cells: &[Pos],
    analysis: &Analysis,
    control: &Control,
) -> Result<f64, Stop> {
    let all_safe: Vec<_> = cells
        .iter()
        .map(|&at| (clues.size().index(at), false))
        .collect();
    let mut study = Study::new(clues);
    let budget = &mut Budget::new(control, WORK_FOR_ANALYSIS);
    if !study
        .engine
        .load(&study.frontier.equations, &all_safe, budget)?
    {
        return Ok(0.0);
    }
    let lucky = study.engine.risks(study.frontier.total, budget)?;
    Ok(lucky.map_or(0.0, |it| {
        it.layouts.over(analysis.layouts).max(f64::EPSILON)
    }))
}
