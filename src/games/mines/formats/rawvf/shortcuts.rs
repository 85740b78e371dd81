//! Rewrites a game in which shortcuts made moves, since no other program would make those by
//! itself.

use crate::base::game::{Game, Recording};
use crate::base::grid::Pos;
use crate::games::mines::rules::{Event, Input, Minesweeper, Move, Setup};

/// The same game with a click for every cell that a shortcut opened or flagged. It is marked as
/// a known board, which keeps it out of other programs' rankings.
pub fn without_shortcuts(recording: &Recording<Minesweeper>) -> Recording<Minesweeper> {
    let mut plain = Recording::new(Setup {
        shortcut: None,
        question_marks: false,
        ..Minesweeper::as_given(&recording.setup)
    });
    let mut original = Minesweeper::new(&recording.setup);
    let mut copy = Minesweeper::new(&plain.setup);
    // For each move that stands, how many clicks the copy needed.
    let mut clicks_per_move = Vec::new();
    for (now, input) in &recording.inputs {
        let mut play = |copy: &mut Minesweeper, input: Input| {
            let changes = copy.play(*now, &input).len();
            plain.inputs.push((*now, input));
            changes
        };
        if matches!(input, Input::Lay(..) | Input::Refute(_)) {
            play(&mut copy, input.clone());
        }
        match original.play(*now, input).pop() {
            Some(Event::Undone(_)) => {
                for _ in 0..clicks_per_move.pop().unwrap_or(0) {
                    play(&mut copy, Input::Undo);
                }
            }
            Some(Event::MustStartAt(_)) | None => {}
            Some(event) => {
                let mut clicks = 0;
                if let Event::Opened { by, .. } = event {
                    clicks += play(&mut copy, Input::Act(by));
                }
                let field = original.field();
                let changed: Vec<Pos> = original.last_changed().collect();
                for &at in &changed {
                    if field.is_flagged(at) != copy.field().is_flagged(at) {
                        clicks += play(&mut copy, Input::Act(Move::Mark(at)));
                    }
                }
                for &at in &changed {
                    let is_open = !field.is_flagged(at) && !field.can_open(at);
                    if is_open && copy.field().can_open(at) {
                        clicks += play(&mut copy, Input::Act(Move::Open(at)));
                    }
                }
                clicks_per_move.push(clicks);
            }
        }
    }
    plain
}
