//! One thing for the coach to say, and what to draw on the board meanwhile.

use std::collections::{HashMap, HashSet};
use std::ops::Range;

use crate::base::grid::Pos;
use crate::games::mines::solver::{Bound, Shown, Verdict};
use crate::games::mines::text::list;
use crate::i18n::{self, tr, trn};

/// Private-use characters that bracket a tinted name while a sentence is put together. The
/// opening one is `TINT_FROM` plus the letter's place in the alphabet, or plus `BROKEN_TINT`.
const TINT_FROM: u32 = 0xE000;
const BROKEN_TINT: u32 = 26;
const TINT_END: char = '\u{E0FF}';
/// A listener could not remember a longer list of cells.
const MOST_PLACES_READ: usize = 24;

/// A group's letter, which also chooses its colour.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Letter(pub u8);

impl Letter {
    pub fn nth(place: usize) -> Self {
        Self((place % 26) as u8)
    }

    pub fn char(self) -> char {
        char::from(b'A' + self.0)
    }
}

/// What is pointed out about a cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Mark {
    Start,
    /// A number that the reasoning rests on. One that the sentence names has a colour: that of
    /// the group that it gives, or one of its own.
    Clue(Option<Letter>),
    /// A number that cannot be met.
    Broken,
    Group(Letter, Bound, u8),
    Safe,
    Mine,
    /// A guess.
    Doubt,
    /// These follow only from something supposed for the sake of argument.
    SupposedSafe,
    SupposedMine,
    /// The cell of a move that was not proven, and what it could be instead.
    Chosen(Verdict),
}

impl Mark {
    pub fn name(self) -> String {
        match self {
            Self::Start => tr!("start here"),
            Self::Clue(_) => tr!("clue"),
            Self::Broken => tr!("cannot be met"),
            Self::Group(letter, bound, mines) => {
                let letter = letter.char();
                match bound {
                    Bound::Exactly => trn!(
                        "group {letter} with {n} mine",
                        "group {letter} with {n} mines",
                        mines,
                        letter = letter
                    ),
                    Bound::AtLeast => trn!(
                        "group {letter} with at least {n} mine",
                        "group {letter} with at least {n} mines",
                        mines,
                        letter = letter
                    ),
                    Bound::AtMost => trn!(
                        "group {letter} with at most {n} mine",
                        "group {letter} with at most {n} mines",
                        mines,
                        letter = letter
                    ),
                }
            }
            Self::Safe => tr!("safe"),
            Self::Mine => tr!("must be a mine"),
            Self::Doubt => tr!("not certain"),
            Self::SupposedSafe => tr!("supposed safe"),
            Self::SupposedMine => tr!("supposed to be a mine"),
            // Translators: describes the cell that the player tried to open or flag without proof.
            Self::Chosen(Verdict::Mine) => tr!("your move, which could be a mine"),
            Self::Chosen(Verdict::Safe) => tr!("your move, which could be safe"),
        }
    }
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Slide {
    /// For the screen: it speaks of what is drawn, and has no coordinates.
    pub text: String,
    /// The bytes of `text` that take a letter's colour, or with `None` that of a broken number.
    pub tints: Vec<(Range<usize>, Option<Letter>)>,
    /// For a screen reader: the same with the places of its numbers, and no lists of cells.
    pub brief: String,
    /// For a terminal, or a screen reader that asks for it: with every coordinate.
    pub spoken: String,
    pub marks: HashMap<Pos, Mark>,
    /// The marks that are left over from earlier slides.
    pub faint: HashSet<Pos>,
    /// What each marked number still needs, if that is less than it shows.
    pub reduced: HashMap<Pos, u8>,
}

impl Slide {
    /// A sentence that names no cell.
    pub fn saying(text: String, marks: impl IntoIterator<Item = (Pos, Mark)>) -> Self {
        Self::new(marks.into_iter().collect(), &[], |_| text.clone())
    }

    /// `say` is asked for each of the three texts. `numbers` are those that it names.
    pub(super) fn new(
        marks: HashMap<Pos, Mark>,
        numbers: &[Shown],
        say: impl Fn(&Voice) -> String,
    ) -> Self {
        let in_voice = |by_ear, lists_cells| {
            say(&Voice {
                by_ear,
                lists_cells,
                numbers,
                marks: &marks,
            })
        };
        let tinted = in_voice(false, false);
        let brief = in_voice(true, false);
        let spoken = in_voice(true, true);
        let mut text = String::new();
        let mut tints = Vec::new();
        let mut begun = (0, None);
        for sign in tinted.chars() {
            match u32::from(sign).checked_sub(TINT_FROM) {
                _ if sign == TINT_END => tints.push((begun.0..text.len(), begun.1)),
                Some(letter @ ..26) => begun = (text.len(), Some(Letter(letter as u8))),
                Some(BROKEN_TINT) => begun = (text.len(), None),
                _ => text.push(sign),
            }
        }
        let reduced = numbers.iter().filter(|it| it.needs != it.value);
        Self {
            text,
            tints,
            brief,
            spoken,
            marks,
            faint: HashSet::new(),
            reduced: reduced.map(|it| (it.at, it.needs)).collect(),
        }
    }

    /// Puts another's words in front of its own, and adds the marks that it has room for.
    pub fn prepend(&mut self, opening: Self) {
        let shift = opening.text.len() + 1;
        for (range, _) in &mut self.tints {
            *range = range.start + shift..range.end + shift;
        }
        self.text = format!("{} {}", opening.text, self.text);
        self.brief = format!("{} {}", opening.brief, self.brief);
        self.spoken = format!("{} {}", opening.spoken, self.spoken);
        for (at, mark) in opening.marks {
            self.marks.entry(at).or_insert(mark);
        }
    }

    /// All that some slides say, with coordinates.
    pub fn read_out(slides: &[Self]) -> String {
        sentences(slides.iter().map(|slide| slide.spoken.clone()))
    }
}

/// Names things for the eye, by what is drawn, or for the ear, by where they are.
pub(super) struct Voice<'a> {
    pub by_ear: bool,
    lists_cells: bool,
    numbers: &'a [Shown],
    marks: &'a HashMap<Pos, Mark>,
}

impl Voice<'_> {
    /// Fills `{number}` in "the {number}".
    pub fn number(&self, number: Shown) -> String {
        if self.by_ear {
            // Translators: This fills {number} in "The {number} needs a mine".
            return tr!(
                "{value} at {place}",
                value = number.value,
                place = place(number.at)
            );
        }
        let name = self.told_apart(number);
        match self.marks.get(&number.at) {
            Some(&Mark::Clue(Some(letter))) => self.tinted(&name, letter.0.into()),
            Some(Mark::Broken) => self.tinted(&name, BROKEN_TINT),
            _ => name,
        }
    }

    /// Colour alone must not tell which of two equal numbers is meant. A number that is drawn
    /// reduced shows two values.
    fn told_apart(&self, Shown { at, value, .. }: Shown) -> String {
        let twins = self
            .numbers
            .iter()
            .filter(|it| [it.value, it.needs].contains(&value) && it.at != at);
        let twins: HashSet<Pos> = twins.map(|it| it.at).collect();
        let all = |is: fn(Pos, Pos) -> bool| twins.iter().all(|&twin| is(at, twin));
        if twins.is_empty() {
            value.to_string()
        } else if all(|at, twin| at.x < twin.x) {
            // Translators: This and the next four fill {number} in "The {number} needs a mine".
            tr!("left {value}", value = value)
        } else if all(|at, twin| at.x > twin.x) {
            tr!("right {value}", value = value)
        } else if all(|at, twin| at.y < twin.y) {
            tr!("upper {value}", value = value)
        } else if all(|at, twin| at.y > twin.y) {
            tr!("lower {value}", value = value)
        } else if twins.len() == 2 {
            tr!("middle {value}", value = value)
        } else {
            let before = twins.iter().filter(|it| (it.y, it.x) < (at.y, at.x));
            match before.count() {
                // Translators: This and the next two fill {number} in "The {number} needs a mine".
                // Equal numbers are counted row by row, from the top left.
                1 => tr!("second {value}", value = value),
                2 => tr!("third {value}", value = value),
                _ => tr!("coloured {value}", value = value),
            }
        }
    }

    pub fn groups(&self, letters: &[Letter]) -> String {
        let name = |&letter: &Letter| self.tinted(&letter.char().to_string(), letter.0.into());
        let is_run = letters.windows(2).all(|it| it[0].0 + 1 == it[1].0);
        match letters {
            [only] => tr!("group {letter}", letter = name(only)),
            [first, _, .., last] if is_run => {
                tr!(
                    "groups {first} to {last}",
                    first = name(first),
                    last = name(last)
                )
            }
            [most @ .., last] => tr!(
                "groups {first} and {last}",
                first = i18n::list(most.iter().map(name)),
                last = name(last),
            ),
            [] => String::new(),
        }
    }

    /// For the ear only: which cells have a mark. Even the brief text gives a single one.
    pub fn legend(&self, mark: Mark, cells: &[Pos]) -> String {
        if !self.by_ear || cells.is_empty() || (cells.len() > 1 && !self.lists_cells) {
            return String::new();
        }
        let places = list(cells.iter().map(|&at| place(at)), MOST_PLACES_READ);
        tr!("({mark}: {places})", mark = mark.name(), places = places)
    }

    fn tinted(&self, name: &str, tint: u32) -> String {
        match char::from_u32(TINT_FROM + tint) {
            Some(begin) if !self.by_ear => format!("{begin}{name}{TINT_END}"),
            _ => name.to_owned(),
        }
    }
}

pub(super) fn place(at: Pos) -> String {
    // Translators: This fills {place} in the coach's sentences.
    tr!(
        "row {row}, column {column}",
        row = u16::from(at.y) + 1,
        column = u16::from(at.x) + 1
    )
}

pub(super) fn sentences(parts: impl IntoIterator<Item = String>) -> String {
    let parts: Vec<String> = parts.into_iter().filter(|it| !it.is_empty()).collect();
    parts.join(" ")
}
