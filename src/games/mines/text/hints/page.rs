//! A slide as the window draws it: numbers and verdicts.

use super::slide::{Mark, Slide};
use crate::base::grid::Pos;
use crate::games::mines::solver::{Hint, Proof, Review, RiskyMove};

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Page {
    pub text: String,
    pub numbers: Vec<Pos>,
    pub safe: Vec<Pos>,
    pub mines: Vec<Pos>,
    pub imagined: bool,
}

fn page(slide: Slide) -> Page {
    let cells = |is: fn(Mark) -> bool| {
        let marked = slide.marks.iter().filter(|(_, mark)| is(**mark));
        marked.map(|(&at, _)| at).collect::<Vec<Pos>>()
    };
    Page {
        numbers: cells(|it| matches!(it, Mark::Clue(_) | Mark::Broken)),
        safe: cells(|it| matches!(it, Mark::Safe | Mark::SupposedSafe)),
        mines: cells(|it| matches!(it, Mark::Mine | Mark::SupposedMine)),
        imagined: !cells(|it| matches!(it, Mark::SupposedSafe | Mark::SupposedMine)).is_empty(),
        text: slide.spoken,
    }
}

impl Hint {
    pub fn pages(&self) -> Vec<Page> {
        self.slides().into_iter().map(page).collect()
    }
}

impl Proof {
    pub fn pages(&self) -> Vec<Page> {
        self.as_hint().into_iter().map(page).collect()
    }

    pub fn text(&self) -> String {
        Slide::read_out(&self.as_hint())
    }
}

impl IntoIterator for Review {
    type Item = RiskyMove;
    type IntoIter = std::vec::IntoIter<RiskyMove>;

    fn into_iter(self) -> Self::IntoIter {
        self.moves.into_iter()
    }
}

impl std::ops::Deref for Review {
    type Target = [RiskyMove];

    fn deref(&self) -> &[RiskyMove] {
        &self.moves
    }
}
