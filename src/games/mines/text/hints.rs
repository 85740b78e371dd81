//! The coach's sentences. They name every cell by row and column, so they also work by ear.

use super::percent;
use crate::base::grid::Pos;
use crate::games::mines::solver::{
    Guess, Hint, Pattern, Proof, Reason, RiskyMove, Shown, Step, Verdict,
};
use crate::i18n::{tr, trn};

/// One thing to say, and the cells to highlight meanwhile.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Page {
    pub text: String,
    pub numbers: Vec<Pos>,
    pub safe: Vec<Pos>,
    pub mines: Vec<Pos>,
    /// `safe` and `mines` only follow from a supposition that will turn out false.
    pub imagined: bool,
}

impl Hint {
    /// At least one. A guess highlights nothing: its cell is [`Hint::cell`].
    pub fn pages(&self) -> Vec<Page> {
        match self {
            Self::Certain(proof) => proof.pages(),
            Self::Guess(guess) => vec![Page {
                text: guess.text(),
                ..Page::default()
            }],
        }
    }

    pub fn text(&self) -> String {
        whole(self.pages())
    }
}

impl Proof {
    /// A page for each step. The last one names the move.
    pub fn pages(&self) -> Vec<Page> {
        let mut pages: Vec<Page> = self.steps.iter().map(Step::page).collect();
        if let (Some(pattern), Some(first)) = (self.pattern, pages.first_mut()) {
            first.text = format!("{} {}", pattern.text(), first.text);
        }
        if let Some(last) = pages.last_mut() {
            last.text = format!("{} {}", last.text, self.conclusion());
            if std::mem::take(&mut last.imagined) {
                match self.verdict {
                    Verdict::Safe => last.safe.push(self.cell),
                    Verdict::Mine => last.mines.push(self.cell),
                }
            }
        }
        pages
    }

    pub fn text(&self) -> String {
        whole(self.pages())
    }

    fn conclusion(&self) -> String {
        let place = place(self.cell);
        match self.verdict {
            _ if self.wrong_flag => tr!(
                "The flag at {place} is wrong: that cell is safe.",
                place = place
            ),
            Verdict::Safe => tr!("You can safely open {place}.", place = place),
            Verdict::Mine => tr!("You can flag the mine at {place}.", place = place),
        }
    }
}

impl Pattern {
    fn text(self) -> String {
        let named = |numbers| tr!("This is the {numbers} pattern.", numbers = numbers);
        match self {
            Self::TwoOnes => named("1-1"),
            Self::OneTwo => named("1-2"),
            Self::OneTwoOne => tr!("This is the 1-2-1 pattern: its mines lie beside the 1s."),
            Self::OneTwoTwoOne => tr!("This is the 1-2-2-1 pattern: its mines lie beside the 2s."),
        }
    }
}

impl Guess {
    fn text(self) -> String {
        let (place, risk) = (place(self.cell), percent(self.risk));
        if self.is_best {
            tr!(
                "No cell is certainly safe. The best guess is {place}, where the chance of a mine is {risk}.",
                place = place,
                risk = risk,
            )
        } else {
            tr!(
                "No cell is certainly safe. A good guess is {place}, where the chance of a mine is {risk}.",
                place = place,
                risk = risk,
            )
        }
    }
}

impl RiskyMove {
    /// Whether the guess was forced or needless. `missed` has the proof's own text.
    pub fn text(&self) -> String {
        let (at, risk) = (place(self.cell), percent(self.risk));
        match &self.missed {
            Some(proof) => tr!(
                "A needless risk: the chance of a mine was {risk} at {place}, while {safe_place} was certainly safe.",
                place = at,
                risk = risk,
                safe_place = place(proof.cell),
            ),
            None => tr!(
                "A forced guess: no cell was certainly safe. The chance of a mine was {risk} at {place}, and {least} at the safest cell.",
                place = at,
                risk = risk,
                least = percent(self.least_risk),
            ),
        }
    }
}

impl Step {
    fn page(&self) -> Page {
        Page {
            text: self.text(),
            numbers: self.numbers.clone(),
            safe: self.safe.clone(),
            mines: self.mines.clone(),
            imagined: self.imagined,
        }
    }

    fn text(&self) -> String {
        match self.reason {
            Reason::Satisfied(number) => satisfied(number),
            Reason::Surrounded(Shown { at, value }) => trn!(
                "The {n} at {place} touches only one covered cell, so that cell is a mine.",
                "The {n} at {place} touches only {n} covered cells, so they are all mines.",
                value,
                place = place(at),
            ),
            Reason::Narrowed(Shown { at, value }) => trn!(
                "The {number} at {place} needs {n} more mine and has only one cell left, so that cell is a mine.",
                "The {number} at {place} needs {n} more mines and has only {n} cells left, so they are all mines.",
                self.mines.len(),
                number = value,
                place = place(at),
            ),
            Reason::SharesEnough(first, second, mines) => shares_enough(first, second, mines),
            Reason::SharesTooFew(first, second, mines) => shares_too_few(first, second, mines),
            Reason::FlagsProven => trn!(
                "The numbers nearby prove that {n} of your flags is right.",
                "The numbers nearby prove that {n} of your flags are right.",
                self.mines.len(),
            ),
            Reason::Suppose(at, Verdict::Mine) => {
                tr!(
                    "Imagine that there is a mine at {place}.",
                    place = place(at)
                )
            }
            Reason::Suppose(at, Verdict::Safe) => {
                tr!(
                    "Imagine that there is no mine at {place}.",
                    place = place(at)
                )
            }
            Reason::TooManyMines(Shown { at, value }) => tr!(
                "Then the {number} at {place} would touch too many mines, so what we imagined is wrong.",
                number = value,
                place = place(at),
            ),
            Reason::TooFewCells(Shown { at, value }) => tr!(
                "Then the {number} at {place} could not get enough mines, so what we imagined is wrong.",
                number = value,
                place = place(at),
            ),
            Reason::Clash(first, second) => clash(first, second),
            Reason::EveryWay => tr!(
                "Try every way to place the mines for the numbers at {places}. One cell always comes out the same.",
                places = places(&self.numbers),
            ),
            Reason::MinesLeft(left) => mines_left(left, self.mines.len()),
            Reason::AllAreMines => {
                tr!("Just as many covered cells are left, so they are all mines.")
            }
            Reason::NumbersTakeAll => trn!(
                "The number at {places} needs every mine that is left, so the cells that it does not touch are safe.",
                "The numbers at {places} need every mine that is left, so the cells that they do not touch are safe.",
                self.numbers.len(),
                places = places(&self.numbers),
            ),
            Reason::TotalDecides(at, Verdict::Safe) => tr!(
                "With a mine at {place}, the numbers would need too many mines or too few.",
                place = place(at),
            ),
            Reason::TotalDecides(at, Verdict::Mine) => tr!(
                "Without a mine at {place}, the numbers would need too many mines or too few.",
                place = place(at),
            ),
        }
    }
}

fn satisfied(Shown { at, value }: Shown) -> String {
    match value {
        0 => tr!(
            "The empty cell at {place} touches no mines, so all its neighbours are safe.",
            place = place(at),
        ),
        _ => trn!(
            "The {n} at {place} already touches its mine, so its other neighbours are safe.",
            "The {n} at {place} already touches its {n} mines, so its other neighbours are safe.",
            value,
            place = place(at),
        ),
    }
}

fn shares_enough(first: Shown, second: Shown, mines: usize) -> String {
    trn!(
        "The {number} at {place} must have {n} mine in the cells that it shares with the {other} at {other_place}. That gives the second number all it needs, so its remaining neighbours are safe.",
        "The {number} at {place} must have {n} mines in the cells that it shares with the {other} at {other_place}. That gives the second number all it needs, so its remaining neighbours are safe.",
        mines,
        number = first.value,
        place = place(first.at),
        other = second.value,
        other_place = place(second.at),
    )
}

fn shares_too_few(first: Shown, second: Shown, mines: usize) -> String {
    trn!(
        "The {number} at {place} can have only {n} mine in the cells that it shares with the {other} at {other_place}. The first number needs more, so its remaining neighbours are mines.",
        "The {number} at {place} can have only {n} mines in the cells that it shares with the {other} at {other_place}. The first number needs more, so its remaining neighbours are mines.",
        mines,
        number = first.value,
        place = place(first.at),
        other = second.value,
        other_place = place(second.at),
    )
}

fn clash(first: Shown, second: Shown) -> String {
    tr!(
        "Then the {number} at {place} would need too many mines beside the {other} at {other_place}, so what we imagined is wrong.",
        number = first.value,
        place = place(first.at),
        other = second.value,
        other_place = place(second.at),
    )
}

fn mines_left(left: usize, found: usize) -> String {
    match (left, found) {
        (0, _) => {
            tr!("The mine total decides this: every mine is found, so all other cells are safe.")
        }
        (_, 0) => trn!(
            "The mine total decides this: the board has {n} mine.",
            "The mine total decides this: the board has {n} mines.",
            left,
        ),
        _ => trn!(
            "The mine total decides this: there are {total} in all and the numbers show {found}, so {n} mine is left.",
            "The mine total decides this: there are {total} in all and the numbers show {found}, so {n} mines are left.",
            left,
            found = found,
            total = found + left,
        ),
    }
}

fn place(at: Pos) -> String {
    // Translators: This fills {place} in the coach's sentences.
    tr!(
        "row {row}, column {column}",
        row = u16::from(at.y) + 1,
        column = u16::from(at.x) + 1
    )
}

/// Names only the first few of a long list, which nobody could keep in mind.
fn places(cells: &[Pos]) -> String {
    super::list(cells.iter().map(|&at| place(at)), 6)
}

fn whole(pages: Vec<Page>) -> String {
    let texts: Vec<String> = pages.into_iter().map(|page| page.text).collect();
    texts.join(" ")
}
