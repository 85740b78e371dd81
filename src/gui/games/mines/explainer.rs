//! A proof shown step by step: its sentence in a panel, its cells marked on the board.

use std::cell::{Cell, RefCell};
use std::rc::Rc;

use gtk::accessible::Property;
use gtk::pango;
use gtk::prelude::*;

use super::look::group_ink;
use super::scene::{MinesScene, Odds};
use crate::base::grid::Pos;
use crate::games::mines::text::{Slide, percent};
use crate::gui::kit::actions::{Actions, actions};
use crate::gui::kit::builder::{layout, scroll_to, show_text};
use crate::gui::kit::task::{Task, drawn};
use crate::gui::session::scene::Scene;
use crate::i18n::tr;

/// What there is to say about one cell.
pub struct Explanation {
    cell: Pos,
    slides: Vec<Slide>,
    is_hint: bool,
}

impl Explanation {
    pub fn new(cell: Pos, slides: Vec<Slide>) -> Self {
        Self {
            cell,
            slides,
            is_hint: false,
        }
    }

    pub fn hint(cell: Pos, slides: Vec<Slide>) -> Self {
        Self {
            cell,
            slides,
            is_hint: true,
        }
    }

    /// A step, with "Hint" before it and its count after it.
    fn slide(&self, step: usize) -> Slide {
        let mut slide = self.slides[step].clone();
        let steps = self.slides.len();
        let framed = |text: &str| {
            let text = match steps {
                1 => text.to_owned(),
                _ => format!("{text} ({}/{steps})", step + 1),
            };
            if self.is_hint {
                tr!("Hint: {text}", text = text)
            } else {
                text
            }
        };
        let text = framed(&slide.text);
        let shift = text.find(&slide.text).unwrap_or(0);
        for (range, _) in &mut slide.tints {
            *range = range.start + shift..range.end + shift;
        }
        slide.text = text;
        slide.spoken = framed(&slide.spoken);
        slide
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
        interior: gtk::Label,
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
    /// Its panel goes at the end of `notes`.
    pub fn new(scene: &Rc<MinesScene>, notes: &gtk::Box) -> Rc<Self> {
        let explainer = Rc::new(Self {
            actions: Actions::default(),
            scene: scene.clone(),
            ui: AdviceLayout::load(),
            shown: RefCell::default(),
            step: Cell::default(),
            scrolling: Task::default(),
        });
        notes.append(&explainer.ui.advice);
        notes.append(&explainer.ui.interior);
        explainer
            .actions
            .connect(&explainer, |explainer, ExplainerAction::NextStep| {
                explainer.next_step()
            });
        explainer.say("");
        explainer
    }

    /// Shows the first step, and returns what a screen reader should say.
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
            .map_or(0, |shown| shown.slides.len())
    }

    /// After the last step comes the first again.
    fn next_step(&self) {
        let text = self.show_step((self.step.get() + 1) % self.steps().max(1));
        self.scene.board().announce(&text);
    }

    /// False if the last step is showing already.
    pub fn skip_to_end(&self) -> bool {
        let last = self.steps().saturating_sub(1);
        let is_early = self.step.get() < last;
        if is_early {
            self.scene.board().announce(&self.show_step(last));
        }
        is_early
    }

    fn show_step(&self, step: usize) -> String {
        self.step.set(step);
        let slide = self.shown.borrow().as_ref().map(|shown| shown.slide(step));
        let slide = slide.unwrap_or_default();
        self.say(&slide.text);
        self.tint(&slide);
        self.ui
            .text
            .update_property(&[Property::Description(&slide.spoken)]);
        self.scene.marks.replace(slide.marks);
        self.scene.board().ask_for_looks();
        slide.spoken
    }

    fn tint(&self, slide: &Slide) {
        let label = &self.ui.text;
        let attributes = pango::AttrList::new();
        for (range, letter) in &slide.tints {
            let Some(ink) = label.style_context().lookup_color(&group_ink(*letter)) else {
                continue;
            };
            let [red, green, blue] =
                [ink.red(), ink.green(), ink.blue()].map(|it| (it * f32::from(u16::MAX)) as u16);
            let colour = pango::AttrColor::new_foreground(red, green, blue);
            let bold = pango::AttrInt::new_weight(pango::Weight::Bold);
            for mut attribute in [colour.upcast(), bold.upcast()] {
                attribute.set_start_index(range.start as u32);
                attribute.set_end_index(range.end as u32);
                attributes.insert(attribute);
            }
        }
        label.set_attributes(Some(&attributes));
    }

    /// The many cells that touch no number share one chance, which is printed once.
    pub fn show_odds(&self, odds: Option<Odds>) {
        let words = odds
            .as_ref()
            .and_then(Odds::of_interior)
            .map(|risk| tr!("Cells that touch no number: {risk}", risk = percent(risk)));
        show_text(&self.ui.interior, &words.unwrap_or_default());
        let is_change = odds.is_some() || self.scene.odds.borrow().is_some();
        self.scene.odds.replace(odds);
        if is_change {
            self.scene.board().ask_for_looks();
        }
    }

    /// Shows and speaks a sentence.
    pub fn announce(&self, text: &str) {
        self.say(text);
        self.scene.board().announce(text);
    }

    /// Shows a sentence in the panel; an empty one hides it.
    pub fn say(&self, text: &str) {
        let AdviceLayout { advice, next, .. } = &self.ui;
        self.ui.text.set_text(text);
        self.ui.text.set_attributes(None);
        self.ui.text.update_property(&[Property::Description("")]);
        self.actions
            .set_enabled(ExplainerAction::NextStep, self.steps() > 1);
        next.set_visible(self.steps() > 1);
        advice.set_visible(!text.is_empty());
        if !text.is_empty() {
            self.scrolling
                .run(advice, drawn(advice), |advice, ()| scroll_to(advice));
        }
    }

    pub fn clear(&self) {
        if self.shown.take().is_some() || self.ui.advice.get_visible() {
            self.show_step(0);
        }
    }
}
