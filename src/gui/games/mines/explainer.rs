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
    is_unasked: bool,
    /// The label of a button on the last step, and what it does.
    offer: Option<(String, Rc<dyn Fn()>)>,
}

impl Explanation {
    pub fn new(cell: Pos, slides: Vec<Slide>) -> Self {
        Self {
            cell,
            slides,
            is_hint: false,
            is_unasked: false,
            offer: None,
        }
    }

    pub fn hint(cell: Pos, slides: Vec<Slide>) -> Self {
        Self {
            is_hint: true,
            ..Self::new(cell, slides)
        }
    }

    /// The same, but it leaves the left frame scrolled as it is.
    pub fn unasked(self) -> Self {
        Self {
            is_unasked: true,
            ..self
        }
    }

    /// The same, with a button on its last step.
    pub fn offering(self, label: String, accept: impl Fn() + 'static) -> Self {
        Self {
            offer: Some((label, Rc::new(accept))),
            ..self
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
        slide.brief = framed(&slide.brief);
        slide.spoken = framed(&slide.spoken);
        slide
    }
}

actions! {
    pub enum ExplainerAction {
        NextStep "next-step" ["e"];
        PreviousStep "previous-step" ["<Shift>e"];
        ReadInFull "read-in-full" ["d"];
    }
}

layout! {
    struct AdviceLayout = "mines-advice" {
        advice: gtk::Widget,
        text: gtk::Label,
        steps: gtk::Widget,
        offer: gtk::Button,
        offer_label: gtk::Label,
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
            .connect(&explainer, |explainer, action| explainer.act(action));
        explainer.ui.offer.connect_clicked(glib::clone!(
            #[weak]
            explainer,
            move |_| {
                if let Some((_, accept)) = explainer.offer() {
                    accept();
                }
            }
        ));
        explainer.say("");
        explainer
    }

    /// Shows the first step, and returns what a screen reader should say.
    pub fn show(&self, explanation: Explanation) -> String {
        let cell = explanation.cell;
        let is_unasked = explanation.is_unasked;
        self.shown.replace(Some(explanation));
        self.scene.board().reveal(cell);
        let words = self.show_step(0);
        if is_unasked {
            self.scrolling.cancel();
        }
        words
    }

    fn steps(&self) -> usize {
        self.shown
            .borrow()
            .as_ref()
            .map_or(0, |shown| shown.slides.len())
    }

    /// The steps go round: after the last comes the first.
    fn act(&self, action: ExplainerAction) {
        let steps = self.steps().max(1);
        let step = self.step.get();
        let words = match action {
            ExplainerAction::NextStep => self.show_step((step + 1) % steps),
            ExplainerAction::PreviousStep => self.show_step((step + steps - 1) % steps),
            ExplainerAction::ReadInFull => self.slide().spoken,
        };
        self.scene.board().announce(&words);
    }

    fn slide(&self) -> Slide {
        let shown = self.shown.borrow();
        let slide = shown.as_ref().map(|shown| shown.slide(self.step.get()));
        slide.unwrap_or_default()
    }

    /// What the step on show offers.
    fn offer(&self) -> Option<(String, Rc<dyn Fn()>)> {
        let offer = self.shown.borrow().as_ref()?.offer.clone();
        offer.filter(|_| self.step.get() + 1 == self.steps())
    }

    /// Returns what a screen reader should say.
    fn show_step(&self, step: usize) -> String {
        self.step.set(step);
        let slide = self.slide();
        self.say(&slide.text);
        self.tint(&slide);
        self.ui
            .text
            .update_property(&[Property::Description(&slide.spoken)]);
        let brief = slide.brief.clone();
        self.scene.draw_marks(slide);
        brief
    }

    fn tint(&self, slide: &Slide) {
        let label = &self.ui.text;
        let attributes = pango::AttrList::new();
        for (range, letter) in &slide.tints {
            let colour = letter.map_or_else(|| "fault".into(), group_ink);
            let Some(ink) = label.style_context().lookup_color(&colour) else {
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
    fn say(&self, text: &str) {
        let AdviceLayout { advice, steps, .. } = &self.ui;
        self.ui.text.set_text(text);
        self.ui.text.set_attributes(None);
        self.ui.text.update_property(&[Property::Description("")]);
        for action in [ExplainerAction::NextStep, ExplainerAction::PreviousStep] {
            self.actions.set_enabled(action, self.steps() > 1);
        }
        self.actions
            .set_enabled(ExplainerAction::ReadInFull, self.steps() > 0);
        steps.set_visible(self.steps() > 1);
        let offer = self.offer().map(|(label, _)| label).unwrap_or_default();
        self.ui.offer_label.set_text(&offer);
        self.ui.offer.update_property(&[Property::Label(&offer)]);
        self.ui.offer.set_visible(!offer.is_empty());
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
