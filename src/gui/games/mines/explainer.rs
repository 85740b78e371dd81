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
use crate::gui::kit::builder::Ui;
use crate::gui::kit::task::Timer;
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

pub struct Explainer {
    scene: Rc<MinesScene>,
    ui: Ui,
    shown: RefCell<Option<Explanation>>,
    step: Cell<usize>,
    scrolling: Timer,
}

impl Explainer {
    /// Its panel goes at the end of `frame`.
    pub fn new(scene: &Rc<MinesScene>, frame: &gtk::Box) -> Rc<Self> {
        let ui = Ui::load("mines-advice");
        frame.append(&ui.get::<gtk::Widget>("advice"));
        let this = Rc::new(Self {
            scene: scene.clone(),
            ui,
            shown: RefCell::default(),
            step: Cell::default(),
            scrolling: Timer::default(),
        });
        this.next_button().connect_clicked(glib::clone!(
            #[weak]
            this,
            move |_| this.next_step()
        ));
        this
    }

    pub fn next_button(&self) -> gtk::Button {
        self.ui.get("next")
    }

    /// Shows the first step, and returns its sentence.
    pub fn show(&self, explanation: Explanation) -> String {
        let cell = explanation.cell;
        self.shown.replace(Some(explanation));
        self.scene.board().reveal(cell);
        self.show_step(0)
    }

    pub fn has_steps(&self) -> bool {
        self.steps() > 1
    }

    fn steps(&self) -> usize {
        self.shown
            .borrow()
            .as_ref()
            .map_or(0, |shown| shown.pages.len())
    }

    /// After the last step comes the first again.
    pub fn next_step(&self) {
        if self.has_steps() {
            self.scene
                .board()
                .announce(&self.show_step((self.step.get() + 1) % self.steps()));
        }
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
        self.ui.get::<gtk::Label>("text").set_text(text);
        self.next_button().set_visible(self.has_steps());
        let panel: gtk::Widget = self.ui.get("advice");
        panel.set_visible(!text.is_empty());
        // In a low window the panel may lie below the edge, once it has been laid out.
        let frame = panel
            .ancestor(gtk::ScrolledWindow::static_type())
            .and_downcast::<gtk::ScrolledWindow>();
        if let Some(scroll) = frame
            .filter(|_| !text.is_empty())
            .map(|frame| frame.vadjustment())
        {
            self.scrolling
                .start(LAYOUT_TIME, move || scroll.set_value(scroll.upper()));
        }
    }

    pub fn clear(&self) {
        if self.shown.take().is_some() || self.ui.get::<gtk::Widget>("advice").get_visible() {
            self.show_step(0);
        }
    }
}
