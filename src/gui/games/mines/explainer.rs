//! A proof shown step by step: its sentence in a panel, its cells marked on the board.

use std::cell::{Cell, RefCell};
use std::rc::Rc;
use std::time::Duration;

use gtk::prelude::*;

use super::look::Mark;
use super::scene::MinesScene;
use crate::base::grid::Pos;
use crate::games::mines::solver::{Hint, Proof, RiskyMove, Verdict};
use crate::games::mines::text::Page;
use crate::gui::kit::actions::{Actions, actions};
use crate::gui::kit::builder::layout;
use crate::gui::kit::task::Task;
use crate::gui::session::scene::Scene;
use crate::i18n::tr;

const LAYOUT_TIME: Duration = Duration::from_millis(80);

/// What there is to say about one cell.
pub struct Explanation {
    cell: Pos,
    mark: Mark,
    pages: Vec<Page>,
    is_hint: bool,
}

impl Explanation {
    pub fn of_hint(hint: &Hint) -> Self {
        let mark = match hint {
            Hint::Certain(proof) => mark_of(proof),
            Hint::Guess(_) => Mark::Doubt,
        };
        Self {
            cell: hint.cell(),
            mark,
            pages: hint.pages(),
            is_hint: true,
        }
    }

    /// A hint that rests on no numbers.
    pub fn plain_hint(cell: Pos, mark: Mark, text: String) -> Self {
        Self {
            cell,
            mark,
            pages: vec![Page {
                text,
                ..Page::default()
            }],
            is_hint: true,
        }
    }

    /// The verdict on a risky move, then the proof of the safe move that was there.
    pub fn of_risk(risky: &RiskyMove) -> Self {
        let numbers = risky
            .missed
            .iter()
            .flat_map(|proof| proof.numbers.clone())
            .collect();
        let mut pages = vec![Page {
            text: risky.text(),
            numbers,
            ..Page::default()
        }];
        pages.extend(risky.missed.iter().flat_map(Proof::pages));
        let (cell, mark) = risky
            .missed
            .as_ref()
            .map_or((risky.cell, Mark::Doubt), |proof| {
                (proof.cell, mark_of(proof))
            });
        Self {
            cell,
            mark,
            pages,
            is_hint: false,
        }
    }

    fn text(&self, step: usize) -> String {
        let (text, steps) = (&self.pages[step].text, self.pages.len());
        let text = if steps > 1 {
            format!("{text} ({}/{steps})", step + 1)
        } else {
            text.clone()
        };
        if self.is_hint {
            tr!("Hint: {text}", text = text)
        } else {
            text
        }
    }

    fn marks(&self, step: usize) -> impl Iterator<Item = (Pos, Mark)> {
        let page = &self.pages[step];
        let (safe, mine) = if page.imagined {
            (Mark::SupposedSafe, Mark::SupposedMine)
        } else {
            (Mark::Safe, Mark::Mine)
        };
        let groups = [
            (&page.numbers, Mark::Clue),
            (&page.safe, safe),
            (&page.mines, mine),
        ];
        let marks = groups
            .into_iter()
            .flat_map(|(cells, mark)| cells.iter().map(move |&at| (at, mark)));
        std::iter::once((self.cell, self.mark)).chain(marks)
    }
}

fn mark_of(proof: &Proof) -> Mark {
    match proof.verdict {
        Verdict::Safe => Mark::Safe,
        Verdict::Mine => Mark::Mine,
    }
}

actions! {
    pub enum ExplainerAction {
        NextStep "next-step" ["e"];
    }
}

layout! {
    struct AdviceLayout = "mines-advice" {
        advice: gtk::Widget,
        text: gtk::Label,
        next: gtk::Button,
    }
}

pub struct Explainer {
    pub actions: Actions<ExplainerAction>,
    scene: Rc<MinesScene>,
    ui: AdviceLayout,
    shown: RefCell<Option<Explanation>>,
    step: Cell<usize>,
    scrolling: Task,
}

impl Explainer {
    /// Its panel goes at the end of `frame`.
    pub fn new(scene: &Rc<MinesScene>, frame: &gtk::Box) -> Rc<Self> {
        let explainer = Rc::new(Self {
            actions: Actions::default(),
            scene: scene.clone(),
            ui: AdviceLayout::load(),
            shown: RefCell::default(),
            step: Cell::default(),
            scrolling: Task::default(),
        });
        frame.append(&explainer.ui.advice);
        (explainer.actions).connect(&explainer, |explainer, ExplainerAction::NextStep| {
            explainer.next_step()
        });
        explainer.say("");
        explainer
    }

    /// Shows the first step, and returns its sentence.
    pub fn show(&self, explanation: Explanation) -> String {
        let cell = explanation.cell;
        self.shown.replace(Some(explanation));
        self.scene.board().reveal(cell);
        self.show_step(0)
    }

    fn steps(&self) -> usize {
        self.shown
            .borrow()
            .as_ref()
            .map_or(0, |shown| shown.pages.len())
    }

    /// After the last step comes the first again.
    fn next_step(&self) {
        let text = self.show_step((self.step.get() + 1) % self.steps().max(1));
        self.scene.board().announce(&text);
    }

    fn show_step(&self, step: usize) -> String {
        self.step.set(step);
        let shown = self
            .shown
            .borrow()
            .as_ref()
            .map(|shown| (shown.text(step), shown.marks(step).collect()));
        let (text, marks) = shown.unwrap_or_default();
        self.scene.marks.replace(marks);
        self.scene.board().ask_for_looks();
        self.say(&text);
        text
    }

    /// Shows a sentence in the panel; an empty one hides it.
    pub fn say(&self, text: &str) {
        let AdviceLayout { advice, next, .. } = &self.ui;
        self.ui.text.set_text(text);
        self.actions
            .set_enabled(ExplainerAction::NextStep, self.steps() > 1);
        next.set_visible(self.steps() > 1);
        advice.set_visible(!text.is_empty());
        // In a low window the panel may lie below the edge, once it has been laid out.
        let frame = advice.ancestor(gtk::ScrolledWindow::static_type());
        if let Some(frame) = frame
            .and_downcast::<gtk::ScrolledWindow>()
            .filter(|_| !text.is_empty())
        {
            (self.scrolling).after(&frame.vadjustment(), LAYOUT_TIME, |it| {
                it.set_value(it.upper())
            });
        }
    }

    pub fn clear(&self) {
        if self.shown.take().is_some() || self.ui.advice.get_visible() {
            self.show_step(0);
        }
    }
}
