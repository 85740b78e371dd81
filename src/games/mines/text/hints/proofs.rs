//! A proof as slides. What a step decides or supposes stays drawn for as long as it holds.

use std::collections::HashMap;

use super::slide::{Letter, Mark, Slide, Voice, sentences};
use super::steps::{self, Lettered};
use crate::base::grid::Pos;
use crate::games::mines::solver::{Group, Proof, Reason, Shown, Step, Verdict};
use crate::i18n::trn;

impl Mark {
    pub fn of(verdict: Verdict, is_supposed: bool) -> Self {
        match (verdict, is_supposed) {
            (Verdict::Safe, false) => Self::Safe,
            (Verdict::Mine, false) => Self::Mine,
            (Verdict::Safe, true) => Self::SupposedSafe,
            (Verdict::Mine, true) => Self::SupposedMine,
        }
    }
}

impl Proof {
    /// At least one. `ending` closes the last.
    pub(super) fn slides(&self, ending: &dyn Fn(&Voice) -> String) -> Vec<Slide> {
        let mut show = Show {
            proof: self,
            ending,
            decided: self
                .plain_mines
                .iter()
                .map(|&at| (at, Mark::Mine))
                .collect(),
            before_supposing: Vec::new(),
            groups: Vec::new(),
            slides: Vec::new(),
        };
        for (place, step) in self.steps.iter().enumerate() {
            show.step(step, place + 1 == self.steps.len());
        }
        fade_earlier_marks(&mut show.slides);
        show.slides
    }
}

/// Lets the newest verdicts stand out. The last slide's ticks are the answer, and stay as they are.
fn fade_earlier_marks(slides: &mut [Slide]) {
    for place in 1..slides.len() {
        let is_last = place + 1 == slides.len();
        let is_earlier = |&(at, mark): &(&Pos, &Mark)| {
            let may_fade = match mark {
                Mark::Safe => !is_last,
                Mark::Mine | Mark::SupposedSafe | Mark::SupposedMine => true,
                _ => false,
            };
            may_fade && slides[place - 1].marks.get(at) == Some(mark)
        };
        let earlier = slides[place].marks.iter().filter(is_earlier);
        slides[place].faint = earlier.map(|(&at, _)| at).collect();
    }
}

struct Show<'a> {
    proof: &'a Proof,
    ending: &'a dyn Fn(&Voice) -> String,
    decided: HashMap<Pos, Mark>,
    /// What was decided when each supposition still in force was made.
    before_supposing: Vec<HashMap<Pos, Mark>>,
    /// Those of the current step, in the order of their letters.
    groups: Vec<Lettered<'a>>,
    slides: Vec<Slide>,
}

impl<'a> Show<'a> {
    fn step(&mut self, step: &'a Step, is_last: bool) {
        self.groups.clear();
        let given = self.introduce(&step.groups);
        match step.reason {
            Reason::Suppose => self.before_supposing.push(self.decided.clone()),
            Reason::Refuted => self.decided = self.before_supposing.pop().unwrap_or_default(),
            _ => {}
        }
        let mark = Mark::of(step.verdict, !self.before_supposing.is_empty());
        self.decided.extend(step.cells.iter().map(|&at| (at, mark)));
        let subject = match step.reason {
            Reason::Number(number) => {
                let own_colour = Letter::nth(self.groups.len());
                Some((number, Mark::Clue(Some(own_colour))))
            }
            Reason::Overfull(number) | Reason::Starved(number) => Some((number, Mark::Broken)),
            _ => None,
        };
        let proof = self.proof;
        let ending = self.ending;
        let depth = self.before_supposing.len();
        let unexplained = match step.reason {
            Reason::EveryWay => &proof.numbers[..],
            _ => &[],
        };
        self.slide(&given, subject, |voice| {
            sentences([
                steps::conclusion(step, &given, depth, voice),
                voice.legend(Mark::Clue(None), unexplained),
                voice.legend(mark, &step.cells),
                if is_last {
                    ending(voice)
                } else {
                    String::new()
                },
            ])
        });
        if let Some(slide) = self.slides.last_mut() {
            slide
                .marks
                .extend(unexplained.iter().map(|&at| (at, Mark::Clue(None))));
        }
    }

    /// Letters some groups. One that rests on others gets a slide of its own.
    fn introduce(&mut self, groups: &'a [Group]) -> Vec<Lettered<'a>> {
        let (mut chained, plain): (Vec<_>, Vec<_>) =
            groups.iter().partition(|it| !it.rests_on.is_empty());
        chained.extend(plain);
        let letter = |group: &'a Group| {
            let given = self.introduce(&group.rests_on);
            let new = (Letter::nth(self.groups.len()), group);
            self.groups.push(new);
            if !given.is_empty() {
                let subject = (group.number, Mark::Clue(Some(new.0)));
                self.slide(&given, Some(subject), |voice| {
                    steps::group(new, &given, voice)
                });
            }
            new
        };
        chained.into_iter().map(letter).collect()
    }

    /// A slide that tells where the `given` groups come from, unless an earlier one has, and
    /// then what follows for the `subject`.
    fn slide(
        &mut self,
        given: &[Lettered],
        subject: Option<(Shown, Mark)>,
        say: impl Fn(&Voice) -> String,
    ) {
        let fresh: Vec<Lettered> = given
            .iter()
            .copied()
            .filter(|(_, group)| group.rests_on.is_empty())
            .collect();
        let named = self.proof.named.as_ref().filter(|_| !given.is_empty());
        let in_pattern = named.iter().flat_map(|it| &it.numbers);
        let mut clues: Vec<(Shown, Mark)> = in_pattern.map(|&it| (it, Mark::Clue(None))).collect();
        clues.extend(
            fresh
                .iter()
                .map(|&(letter, it)| (it.number, Mark::Clue(Some(letter)))),
        );
        clues.extend(subject);
        let numbers: Vec<Shown> = clues.iter().map(|it| it.0).collect();

        let mut marks = self.decided.clone();
        marks.extend(clues.iter().map(|&(number, mark)| (number.at, mark)));
        // An earlier group of the chain stays, unless a later one or a verdict needs its cells.
        let given_first = given.iter().chain(self.groups.iter().rev());
        for lettered in given_first {
            if lettered.1.cells.iter().all(|at| !marks.contains_key(at)) {
                marks.extend(
                    lettered
                        .1
                        .cells
                        .iter()
                        .map(|&at| (at, steps::mark(*lettered))),
                );
            }
        }
        let plain = if self.slides.is_empty() {
            &self.proof.plain_mines[..]
        } else {
            &[]
        };
        let source = |voice: &Voice, it: Lettered| match subject {
            // The mine count may take many groups, and each is drawn with its count.
            None => voice.legend(steps::mark(it), &it.1.cells),
            Some(_) => steps::group(it, &[], voice),
        };
        let slide = Slide::new(marks, &numbers, |voice| {
            let sources = sentences(fresh.iter().map(|&it| source(voice, it)));
            let [first, second] = match subject {
                Some(_) => [sources, say(voice)],
                None => [say(voice), sources],
            };
            let is_new = |name: &String| !self.slides.iter().any(|it| it.text.contains(name));
            let name = named.map(steps::pattern).filter(is_new).unwrap_or_default();
            let text = sentences([name, granted(plain, voice), first, second]);
            if self.before_supposing.is_empty() || given.is_empty() {
                text
            } else {
                steps::still_supposing(text)
            }
        });
        self.slides.push(slide);
    }
}

fn granted(mines: &[Pos], voice: &Voice) -> String {
    if mines.is_empty() {
        return String::new();
    }
    let text = if voice.by_ear {
        trn!(
            "One mine is known already.",
            "{n} mines are known already.",
            mines.len(),
        )
    } else {
        trn!(
            "The marked mine is plain to see.",
            "The marked mines are plain to see.",
            mines.len(),
        )
    };
    sentences([text, voice.legend(Mark::Mine, mines)])
}
