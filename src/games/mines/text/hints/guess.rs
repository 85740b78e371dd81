//! What the coach says of a guess: where, why there, and the chance of winning.

use super::slide::{Mark, Slide, place, sentences};
use crate::games::mines::solver::{Guess, GuessReason};
use crate::games::mines::text::percent;
use crate::i18n::tr;

impl Guess {
    pub(super) fn as_hint(&self) -> Slide {
        match self.reason {
            GuessReason::Toss(_) => self.slide(""),
            _ => self.slide(&tr!("No cell is certainly safe.")),
        }
    }

    /// For a review, which has said already that no cell was safe.
    pub(super) fn as_advice(&self) -> Slide {
        self.slide("")
    }

    fn slide(&self, opening: &str) -> Slide {
        let marked = match &self.reason {
            GuessReason::Toss(cells) => &cells[..],
            _ => &[self.cell],
        };
        let marks = marked.iter().map(|&at| (at, Mark::Doubt)).collect();
        Slide::new(marks, &[], |voice| {
            let is_toss = marked.len() > 1;
            let choice = (!is_toss).then(|| self.choice(voice.by_ear));
            let legend = is_toss.then(|| voice.legend(Mark::Doubt, marked));
            let parts = [
                Some(opening.to_owned()),
                choice,
                self.why(),
                self.prospects(),
                legend,
            ];
            sentences(parts.into_iter().flatten())
        })
    }

    fn choice(&self, by_ear: bool) -> String {
        let place = if by_ear {
            place(self.cell)
        } else {
            // Translators: This fills {place} in "A good guess is {place}".
            tr!("the marked cell")
        };
        let risk = percent(self.risk);
        if self.win_chance.is_some() {
            tr!(
                "The best guess is {place}, where the chance of a mine is {risk}.",
                place = place,
                risk = risk
            )
        } else {
            tr!(
                "A good guess is {place}, where the chance of a mine is {risk}.",
                place = place,
                risk = risk
            )
        }
    }

    fn why(&self) -> Option<String> {
        Some(match &self.reason {
            GuessReason::Toss(cells) if cells.len() == 2 => tr!(
                "This is a 50/50: one of the two marked cells is a mine, and nothing that you can still open will tell which. You must guess, with a 50% chance."
            ),
            GuessReason::Toss(_) => tr!(
                "This is a 50/50: the mines can lie in two ways among the marked cells, and nothing that you can still open will tell which."
            ),
            GuessReason::Pocket => tr!("Its area is sealed off, so a guess there must come."),
            GuessReason::LeadsOn => tr!("For its risk, it looks likeliest to lead on."),
            GuessReason::Safest => tr!("No cell is safer."),
            // The chance of winning says it.
            GuessReason::WinsMost => return None,
        })
    }

    fn prospects(&self) -> Option<String> {
        let chance = percent(self.win_chance?);
        Some(tr!(
            "With perfect play, the chance of winning is {chance}.",
            chance = chance
        ))
    }
}
