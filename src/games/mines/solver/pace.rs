//! Where the time goes: what each move of a game asked of the player, and how long it took.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use strum::IntoEnumIterator;

use super::proof::{Pattern, Verdict};
use super::{Clues, Control, Unsolved, simplest_proof};
use crate::base::game::{Game, Millis, Recording};
use crate::base::grid::Pos;
use crate::games::mines::rules::{Event, Face, Field, Minesweeper, Move, Singles};

/// The simplest proof of a move. They are in order, from the easiest.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum MoveKind {
    Single,
    Pattern(Pattern),
    Guess,
}

impl MoveKind {
    pub fn id(self) -> &'static str {
        match self {
            Self::Single => "single",
            Self::Pattern(pattern) => pattern.id(),
            Self::Guess => "guess",
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct TimedMove {
    /// Its place among the recording's inputs.
    pub input: usize,
    pub cell: Pos,
    pub kind: MoveKind,
    /// Since the move before. A game's clock stands still during a pause.
    pub time: Millis,
}

/// Every move after the first opening. It fails only if it is cancelled.
pub fn timed_moves(
    recording: &Recording<Minesweeper>,
    control: &Control,
) -> Result<Vec<TimedMove>, Unsolved> {
    let mut game = Minesweeper::new(&recording.setup);
    let mut knowledge = Knowledge::new(game.field(), Vec::new());
    let mut moves = Vec::new();
    let mut previous = None;
    for (place, &(now, ref input)) in recording.inputs.iter().enumerate() {
        control.check()?;
        let judged = match game.preview(input).filter(|_| !game.field().is_untouched()) {
            Some(mv) => knowledge
                .kind_of(mv, game.field(), control)?
                .map(|kind| (mv.cell(), kind)),
            None => None,
        };
        let event = game.play(now, input).pop();
        let field = game.field();
        match event {
            None | Some(Event::MustStartAt(_)) => continue,
            Some(Event::Undone(_) | Event::Redone(_)) => {
                knowledge = Knowledge::new(field, Vec::new());
            }
            Some(Event::Marked(at)) if !field.is_flagged(at) => {
                knowledge = Knowledge::new(field, knowledge.needed);
            }
            // Until now there was no layout to tell the right flags by.
            Some(_) if previous.is_none() => knowledge = Knowledge::new(field, knowledge.needed),
            Some(_) => knowledge.note(field, game.last_changed()),
        }
        if let Some(((cell, kind), previous)) = judged.zip(previous) {
            moves.push(TimedMove {
                input: place,
                cell,
                kind,
                time: now.saturating_sub(previous),
            });
        }
        previous = (!field.is_untouched()).then_some(now);
    }
    Ok(moves)
}

/// What a player has no need to work out again.
struct Knowledge {
    singles: Singles,
    /// The mines that earlier moves rested on, which a player who puts no flags keeps in mind.
    needed: Vec<Pos>,
}

impl Knowledge {
    fn new(field: &Field, needed: Vec<Pos>) -> Self {
        let mut singles = Singles::new(field);
        for &at in &needed {
            singles.note_mine(at);
        }
        let mut knowledge = Self { singles, needed };
        knowledge.note(field, field.flags());
        knowledge
    }

    fn note(&mut self, field: &Field, changed: impl IntoIterator<Item = Pos>) {
        for at in changed {
            if field.is_flagged(at) && field.hits_mine(&[at]) {
                self.singles.note_mine(at);
            }
            self.singles.note_opened(field, [at]);
        }
        self.singles.deduce(field);
    }

    /// That of the move's hardest cell. `None` if the position is too complex to tell.
    fn kind_of(
        &mut self,
        mv: Move,
        field: &Field,
        control: &Control,
    ) -> Result<Option<MoveKind>, Unsolved> {
        let (cells, verdict) = match mv {
            Move::Mark(at) if field.size().contains(at) => match field.face(at) {
                Face::Covered => (vec![at], Verdict::Mine),
                // To take a mark away claims nothing, so any proof of the cell will do.
                _ => (vec![at], Verdict::of(field.hits_mine(&[at]))),
            },
            _ => (field.targets(mv), Verdict::Safe),
        };
        let mut hardest = MoveKind::Single;
        for cell in cells {
            match self.prove(cell, verdict, field, control) {
                Ok(kind) => hardest = hardest.max(kind),
                Err(Unsolved::Cancelled) => return Err(Unsolved::Cancelled),
                Err(_) => return Ok(None),
            }
        }
        Ok(Some(hardest))
    }

    fn prove(
        &mut self,
        cell: Pos,
        verdict: Verdict,
        field: &Field,
        control: &Control,
    ) -> Result<MoveKind, Unsolved> {
        if Verdict::of(field.hits_mine(&[cell])) != verdict {
            return Ok(MoveKind::Guess);
        }
        if self.singles.is_mine(cell).is_some() {
            return Ok(MoveKind::Single);
        }
        let is_known = |&at: &Pos| self.singles.is_mine(at) == Some(true);
        let mines: Vec<Pos> = field.size().positions().filter(is_known).collect();
        let clues = Clues::seen_on(field);
        let Some(proof) = simplest_proof(&clues, &mines, |at, _| at == cell, control)? else {
            return Ok(MoveKind::Guess);
        };
        // A flag's own cell is known only for as long as the flag stays.
        for at in proof.decided(Verdict::Mine).filter(|&at| at != cell) {
            self.singles.note_mine(at);
            self.needed.push(at);
        }
        Ok(proof.pattern().map_or(MoveKind::Single, MoveKind::Pattern))
    }
}

/// The times of many moves. Equal times share an entry, so more games need hardly more memory.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Pace {
    games: u64,
    /// How often each time occurred.
    times: BTreeMap<MoveKind, BTreeMap<Millis, u64>>,
}

/// The time that a pattern takes beyond that of single numbers.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Cost {
    pub pattern: Pattern,
    pub per_game: u64,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct PaceRow {
    pub kind: MoveKind,
    pub moves: u64,
    pub median: Millis,
    /// All the time beyond the median of a `Single` move. `None` if there was no such move.
    pub lost: Option<u64>,
}

impl Pace {
    /// A player's pace is that of so many of their games.
    pub const LATEST_GAMES: u32 = 50;
    /// Fewer moves of a kind say nothing about the player.
    const LEAST_MOVES: u64 = 3;

    pub fn of(game: &[TimedMove]) -> Self {
        let mut pace = Self::default();
        pace.add(game);
        pace
    }

    /// Adds the moves of one game.
    pub fn add(&mut self, moves: &[TimedMove]) {
        self.games += u64::from(!moves.is_empty());
        for mv in moves {
            let times = self.times.entry(mv.kind).or_default();
            *times.entry(mv.time).or_default() += 1;
        }
    }

    /// The median time of a move that single numbers give.
    pub fn usual(&self) -> Option<Millis> {
        self.times.get(&MoveKind::Single).map(median)
    }

    /// One for each kind that was played, from the easiest.
    pub fn rows(&self) -> Vec<PaceRow> {
        let usual = self.usual();
        let row = |(&kind, times): (&MoveKind, &BTreeMap<Millis, u64>)| {
            let beyond = |usual| {
                let lost =
                    |(time, count): (&Millis, _)| u64::from(time.saturating_sub(usual)) * count;
                times.iter().map(lost).sum()
            };
            PaceRow {
                kind,
                moves: times.values().sum(),
                median: median(times),
                lost: match kind {
                    MoveKind::Single => Some(0),
                    _ => usual.map(beyond),
                },
            }
        };
        self.times.iter().map(row).collect()
    }

    /// `None` if it, or single numbers, were played too seldom to tell.
    pub fn cost(&self, pattern: Pattern) -> Option<Cost> {
        let rows = self.rows();
        let row = |kind| {
            rows.iter()
                .find(|row| row.kind == kind && row.moves >= Self::LEAST_MOVES)
        };
        row(MoveKind::Single)?;
        let per_game = row(MoveKind::Pattern(pattern))?.lost? / self.games;
        Some(Cost { pattern, per_game })
    }

    /// The pattern that costs most.
    pub fn slowest(&self) -> Option<Cost> {
        let costs = Pattern::iter().filter_map(|pattern| self.cost(pattern));
        costs.max_by_key(|it| it.per_game)
    }

    /// The moves of a pattern that took over twice as long as usual, the slowest first.
    pub fn slow_moves(&self, moves: &[TimedMove]) -> Vec<TimedMove> {
        let least = self.usual().map_or(Millis::MAX, |it| it.saturating_mul(2));
        let is_slow = |mv: &&TimedMove| matches!(mv.kind, MoveKind::Pattern(_)) && mv.time > least;
        let mut slow: Vec<TimedMove> = moves.iter().filter(is_slow).copied().collect();
        slow.sort_by_key(|mv| Reverse(mv.time));
        slow
    }
}

fn median(times: &BTreeMap<Millis, u64>) -> Millis {
    let total: u64 = times.values().sum();
    let nth = |place: u64| {
        let mut passed = 0;
        let found = times.iter().find(|&(_, count)| {
            passed += count;
            passed > place
        });
        found.map_or(0, |(&time, _)| time)
    };
    nth(total.saturating_sub(1) / 2).midpoint(nth(total / 2))
}
