//! What the coach says of the next move, of a mistake and of a risk that was taken.

mod guess;
mod proofs;
mod slide;
mod steps;

pub use slide::{Letter, Mark, Slide};
use slide::{Voice, place, sentences};

use super::percent;
use crate::base::grid::Pos;
use crate::games::mines::solver::{Guess, Hint, Mistake, Proof, RiskyMove, Verdict};
use crate::i18n::{tr, trn};

impl Hint {
    /// At least one. The last shows the move.
    pub fn slides(&self) -> Vec<Slide> {
        match self {
            Self::Certain(proof) => proof.as_hint(),
            Self::Guess(guess) => vec![guess.as_hint()],
        }
    }

    pub fn text(&self) -> String {
        Slide::read_out(&self.slides())
    }

    /// Where to look, with no verdict on any cell, and the number to begin at.
    pub fn nudge(&self) -> (Slide, Option<Pos>) {
        let Self::Certain(proof) = self else {
            let text = tr!("No cell is certainly safe, so you have to guess.");
            return (Slide::saying(text, []), None);
        };
        let numbers = proof.numbers_to_look_at();
        let first = numbers.first().copied();
        let marks = numbers.iter().map(|&at| (at, Mark::Clue(None))).collect();
        let slide = Slide::new(marks, &[], |voice| {
            let look = match first {
                None => String::new(),
                Some(at) if voice.by_ear => trn!(
                    "Look at the number at {place}.",
                    "Look at {n} numbers. The first is at {place}.",
                    numbers.len(),
                    place = place(at),
                ),
                Some(_) => trn!(
                    "Look at the outlined number.",
                    "Look at the outlined numbers.",
                    numbers.len(),
                ),
            };
            let count = proof
                .uses_total
                .then(|| tr!("Count the mines that are left."));
            let all = (numbers.len() > 1).then(|| voice.legend(Mark::Clue(None), &numbers));
            sentences([Some(look), all, count].into_iter().flatten())
        });
        (slide, first)
    }
}

impl Proof {
    pub fn as_hint(&self) -> Vec<Slide> {
        let place = place(self.cell);
        self.slides(
            &|voice| match (self.wrong_flag, voice.by_ear, self.verdict) {
                (true, false, _) => tr!("The outlined flag is wrong."),
                (true, true, _) => tr!(
                    "The flag at {place} is wrong: that cell is safe.",
                    place = place
                ),
                (false, false, _) => String::new(),
                (_, _, Verdict::Safe) => tr!("You can safely open {place}.", place = place),
                (_, _, Verdict::Mine) => tr!("You can flag the mine at {place}.", place = place),
            },
        )
    }

    /// The steps alone, with no advice after them.
    pub fn argument(&self) -> Vec<Slide> {
        self.slides(&|_| String::new())
    }

    /// The argument, with a sentence before it.
    fn after(&self, opening: Slide) -> Vec<Slide> {
        let mut slides = self.argument();
        let first = &mut slides[0];
        // A group must not hide the cell that the sentence is about.
        let is_hidden = |at| {
            matches!(
                first.marks.get(at),
                Some(Mark::Group(..) | Mark::SupposedSafe | Mark::SupposedMine)
            )
        };
        if opening.marks.keys().any(is_hidden) {
            slides.insert(0, opening);
        } else {
            first.prepend(opening);
        }
        slides
    }
}

/// A sentence about some marked cells, which are then read out.
pub(super) fn about(cells: &[Pos], mark: Mark, text: String) -> Slide {
    let marks = cells.iter().map(|&at| (at, mark)).collect();
    Slide::new(marks, &[], |voice| {
        sentences([text.clone(), voice.legend(mark, cells)])
    })
}

impl Mistake {
    pub fn cell(&self) -> Pos {
        match self {
            Self::Wrong(proof) => proof.cell,
            Self::Unproven { cell, .. } => *cell,
        }
    }

    pub fn slides(&self) -> Vec<Slide> {
        match self {
            Self::Wrong(proof) => {
                let text = match proof.verdict {
                    Verdict::Safe => tr!("That cell is no mine."),
                    Verdict::Mine => tr!("That cell is a mine."),
                };
                proof.after(about(&[proof.cell], Mark::of(proof.verdict, false), text))
            }
            Self::Unproven {
                cell,
                taken_for,
                shown_mines,
                ..
            } => {
                let marks = shown_mines.iter().map(|&at| (at, Mark::SupposedMine));
                let mut slide = Slide::new(marks.collect(), &[], |voice| {
                    let text = unproven(*taken_for, voice.by_ear);
                    sentences([text, voice.legend(Mark::SupposedMine, shown_mines)])
                });
                slide
                    .marks
                    .insert(*cell, Mark::Chosen(taken_for.opposite()));
                vec![slide]
            }
        }
    }
}

fn unproven(taken_for: Verdict, by_ear: bool) -> String {
    match (taken_for, by_ear) {
        (Verdict::Safe, false) => tr!(
            "That is a guess. The mines could lie on the dashed cells, and then your cell, in the thick frame, would be a mine."
        ),
        (Verdict::Mine, false) => tr!(
            "That flag is a guess. The mines could lie on the dashed cells, and then your cell, in the thick frame, would be safe."
        ),
        (Verdict::Safe, true) => {
            tr!("That is a guess. The mines could lie so that your cell would be a mine.")
        }
        (Verdict::Mine, true) => {
            tr!("That flag is a guess. The mines could lie so that your cell would be safe.")
        }
    }
}

impl RiskyMove {
    /// What went wrong, why, and what there was to do instead, the simpler reason first. At least
    /// one.
    pub fn slides(&self) -> Vec<Slide> {
        let ticked = |proof: &Proof| {
            let text = tr!("The nearest cell that was certainly safe has a tick.");
            about(&[proof.cell], Mark::Safe, text)
        };
        if let Some((cause, missed)) = self.cause.as_ref().zip(self.simpler_than_cause()) {
            let mut opening = ticked(missed);
            opening.prepend(self.verdict());
            let text = tr!("And this is why your cell was a mine.");
            let mut slides = missed.after(opening);
            slides.extend(cause.after(about(&[cause.cell], Mark::Mine, text)));
            return slides;
        }
        let mut slides = match &self.cause {
            Some(proof) => proof.after(self.verdict()),
            None => vec![self.verdict()],
        };
        let is_told = |proof: &&Proof| self.cause.as_ref().is_some_and(|it| it.cell == proof.cell);
        if let Some(proof) = self.missed.as_ref().filter(|proof| !is_told(proof)) {
            slides.extend(proof.after(ticked(proof)));
        } else if self.missed.is_none() && !self.is_forced() {
            let text = tr!(
                "No cell was certainly safe, so a guess elsewhere was needed. The chance of a mine was {least} at the safest cell.",
                least = percent(self.least_risk),
            );
            slides.push(Slide::saying(text, []));
        }
        slides.extend(self.advice.as_ref().map(Guess::as_advice));
        slides
    }

    pub fn text(&self) -> String {
        Slide::read_out(&self.slides())
    }

    fn verdict(&self) -> Slide {
        let mut marks = vec![(
            self.cell,
            if self.risk < 1.0 {
                Mark::Doubt
            } else {
                Mark::Mine
            },
        )];
        marks.extend(self.chord.map(|at| (at, Mark::Clue(None))));
        marks.extend(self.wrong_flags.iter().map(|&at| (at, Mark::Broken)));
        Slide::new(marks.into_iter().collect(), &[], |voice| {
            sentences([self.what_happened(), self.where_it_happened(voice)])
        })
    }

    fn what_happened(&self) -> String {
        let risk = percent(self.risk);
        let least = percent(self.least_risk);
        let blame = match self.wrong_flags.len() {
            _ if self.refuted => tr!(
                "That move was not proven, and this game is strict: the mines are now shown in a layout that fits every number and refutes it."
            ),
            0 if self.risk == 1.0 => tr!("The cell that you opened was certainly a mine."),
            0 => String::new(),
            flags => trn!(
                "The outlined flag was wrong, so the chord opened a mine.",
                "The {n} outlined flags were wrong, so the chord opened a mine.",
                flags,
            ),
        };
        let odds = match (self.is_forced(), self.chord) {
            _ if self.risk == 1.0 => String::new(),
            (false, None) => tr!(
                "A needless risk: the chance of a mine was {risk}, while another cell was certainly safe.",
                risk = risk
            ),
            (false, Some(_)) => tr!(
                "A needless risk: the chord had a {risk} chance of opening a mine, while another cell was certainly safe.",
                risk = risk
            ),
            (true, None) => tr!(
                "A forced guess: no cell was certainly safe. The chance of a mine was {risk} here, and {least} at the safest cell.",
                risk = risk,
                least = least,
            ),
            (true, Some(_)) => tr!(
                "A forced guess: no cell was certainly safe. The chord had a {risk} chance of opening a mine, against {least} at the safest cell.",
                risk = risk,
                least = least,
            ),
        };
        sentences([blame, odds])
    }

    fn where_it_happened(&self, voice: &Voice) -> String {
        let flags = self
            .wrong_flags
            .iter()
            .map(|&at| tr!("The wrong flag was at {place}.", place = place(at)));
        match self.chord {
            _ if !voice.by_ear => String::new(),
            Some(at) => sentences(
                std::iter::once(tr!("The chord was at {place}.", place = place(at))).chain(flags),
            ),
            None => tr!("The cell was at {place}.", place = place(self.cell)),
        }
    }
}
