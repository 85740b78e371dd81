//! The risks that a player took.

use super::analysis::{Analysis, Study, Unsolved, WORK_FOR_ANALYSIS};
use super::clues::Clues;
use super::control::{Budget, Control};
use super::hint::safe_move;
use super::proof::Proof;
use super::weight::Weight;
use crate::base::game::{Game, Millis, Outcome, Recording};
use crate::base::grid::Pos;
use crate::games::mines::rules::{Field, Input, Minesweeper};

/// A click or a chord that could have opened a mine, for all that the player could see.
#[derive(Clone, Debug, PartialEq)]
pub struct RiskyMove {
    /// Its place among the recording's inputs.
    pub input: usize,
    /// On the player's clock, which starts at the first open.
    pub time: Millis,
    /// The cell clicked, or the riskiest that a chord opened.
    pub cell: Pos,
    /// For a chord, the chance that any of its cells is a mine.
    pub risk: f64,
    /// The risk of the safest cell on the board.
    pub least_risk: f64,
    pub lost: bool,
    /// The safe move that was there. If there was none, the guess was forced.
    pub missed: Option<Proof>,
}

/// Every risky move of a game, undone ones included.
pub fn review(
    recording: &Recording<Minesweeper>,
    control: &Control,
) -> Result<Vec<RiskyMove>, Unsolved> {
    review_from(0, recording, control)
}

/// The move that lost a game, if it was lost.
pub fn fatal_move(
    recording: &Recording<Minesweeper>,
    control: &Control,
) -> Result<Option<RiskyMove>, Unsolved> {
    let (mut game, mut fatal) = (Minesweeper::new(&recording.setup), None);
    for (place, (now, input)) in recording.inputs.iter().enumerate() {
        if hits_mine(game.field(), &targets(&game, input)) {
            fatal = Some(place);
        }
        game.play(*now, input);
    }
    match fatal.filter(|_| game.outcome() == Some(Outcome::Lost)) {
        Some(place) => Ok(review_from(place, recording, control)?.into_iter().next()),
        None => Ok(None),
    }
}

fn review_from(
    start: usize,
    recording: &Recording<Minesweeper>,
    control: &Control,
) -> Result<Vec<RiskyMove>, Unsolved> {
    let mut game = Minesweeper::new(&recording.setup);
    let mut moves = Vec::new();
    // What was safe stays safe until an undo, so most moves need no new analysis.
    let mut earlier: Option<Analysis> = None;
    for (place, &(now, ref input)) in recording.inputs.iter().enumerate() {
        control.check()?;
        control.report(place as u64, recording.inputs.len() as u64);
        let (field, targets) = (game.field(), targets(&game, input));
        let lost = hits_mine(field, &targets);
        // Imported games do not say that their first click was protected, but it always is.
        let is_free = field.is_untouched() && !(lost && is_accepted(&game, now, input));
        let was_safe = |&at: &Pos| earlier.as_ref().is_some_and(|it| it.risk(at) == Some(0.0));
        if place >= start && !is_free && !targets.iter().all(was_safe) {
            let (analysis, risky) = judge(field, &targets, control)?;
            moves.extend(risky.map(|risky| RiskyMove {
                input: place,
                time: game.elapsed(now).unwrap_or(0),
                lost,
                ..risky
            }));
            earlier = Some(analysis);
        }
        if *input == Input::Undo {
            earlier = None;
        }
        game.play(now, input);
    }
    Ok(moves)
}

fn targets(game: &Minesweeper, input: &Input) -> Vec<Pos> {
    (game.preview(input)).map_or_else(Vec::new, |mv| game.field().targets(mv))
}

/// The daily game refuses a first click anywhere but on its marked cell.
fn is_accepted(game: &Minesweeper, now: Millis, input: &Input) -> bool {
    let mut game = game.clone();
    game.play(now, input);
    !game.field().is_untouched()
}

fn hits_mine(field: &Field, targets: &[Pos]) -> bool {
    (field.layout()).is_some_and(|layout| targets.iter().any(|&at| layout.is_mine(at)))
}

/// Leaves the move's place, time and result for the caller to fill in.
fn judge(
    field: &Field,
    targets: &[Pos],
    control: &Control,
) -> Result<(Analysis, Option<RiskyMove>), Unsolved> {
    let (clues, size) = (Clues::seen_on(field), field.size());
    let mut study = Study::new(&clues);
    let analysis = study.analyse(control)?;
    let risks = targets
        .iter()
        .filter_map(|&at| Some((at, analysis.risk(at)?)));
    let doubtful: Vec<(Pos, f64)> = risks.filter(|&(_, risk)| risk > 0.0).collect();
    let Some(&(cell, mut risk)) = doubtful.iter().max_by(|a, b| a.1.total_cmp(&b.1)) else {
        return Ok((analysis, None));
    };
    let flags: Vec<Pos> = size
        .positions()
        .filter(|&at| field.is_flagged(at))
        .collect();
    let missed = safe_move(
        study,
        &analysis,
        &flags,
        &mut Budget::new(control, u64::MAX),
    )?;
    if doubtful.len() > 1 {
        let all_safe: Vec<_> = doubtful
            .iter()
            .map(|&(at, _)| (size.index(at), false))
            .collect();
        let Study {
            frontier,
            mut engine,
            ..
        } = Study::new(&clues);
        let budget = &mut Budget::new(control, WORK_FOR_ANALYSIS);
        let fits = engine.load(&frontier.equations, &all_safe, budget)?;
        let lucky = fits
            .then(|| engine.risks(frontier.total, budget))
            .transpose()?
            .flatten();
        let luck = lucky.map_or(0.0, |it| {
            it.layouts.over(analysis.layouts).max(f64::EPSILON)
        });
        risk = risk.max(1.0 - luck);
    }
    let risky = RiskyMove {
        input: 0,
        time: 0,
        cell,
        risk,
        least_risk: analysis.least_risk(),
        lost: false,
        missed,
    };
    Ok((analysis, Some(risky)))
}
