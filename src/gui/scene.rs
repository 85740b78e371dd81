//! A board that shows a game. Play and replays draw through the same scene.

use std::cell::RefCell;
use std::rc::Rc;

use gtk::pango;
use gtk::prelude::*;

use super::board::{Board, Look};
use super::viewer::Viewer;
use crate::game::{Game, Millis};
use crate::grid::Pos;
use crate::text::tr;

/// Where a counter's value ends, in pixels from the start of its caption.
const COUNTER_WIDTH: i32 = 180;

pub trait Scene: Sized + 'static {
    type Game: Game;
    type Look: Look;

    fn new() -> Rc<Self>;

    fn board(&self) -> &Board<Self::Look>;

    /// Another game is about to be shown.
    fn prepare(self: &Rc<Self>, _setup: &<Self::Game as Game>::Setup) {}

    /// Called while the model is borrowed: it must touch no widget.
    fn look(&self, game: &Self::Game, at: Pos) -> Self::Look;

    /// The game's counters but for the record, each as `Caption: value`.
    fn counters(game: &Self::Game, now: Millis) -> Vec<String>;

    /// Adds what the game has to say about a replay to its viewer.
    fn review(_viewer: &Rc<Viewer<Self>>) {}
}

/// Brings the cells in view up to date with the game in a model.
pub fn paint<S: Scene, M>(scene: &S, model: &RefCell<M>, game: impl Fn(&M) -> &S::Game) {
    let looks = {
        let model = model.borrow();
        let game = game(&model);
        let in_view: Vec<Pos> = scene.board().in_view().collect();
        // While one game replaces another, the board may for a moment have the other's size.
        if in_view.last().is_some_and(|&at| !game.size().contains(at)) {
            return;
        }
        in_view.into_iter().map(|at| scene.look(game, at)).collect()
    };
    scene.board().show(looks);
}

pub fn time_counter(game: &impl Game, now: Millis) -> String {
    tr!(
        "Time: {seconds}",
        seconds = game.elapsed(now).unwrap_or(0) / 1000
    )
}

/// Shows `Caption: value` lines in a box, a label each, the values bold and in a column.
pub fn show_counters(container: &gtk::Box, texts: &[String]) {
    let mut child = container.first_child();
    for text in texts {
        let label = child
            .and_downcast::<gtk::Label>()
            .unwrap_or_else(|| new_counter(container));
        child = label.next_sibling();
        let (shown, value_start) = match text.rsplit_once(": ").or_else(|| text.rsplit_once('：'))
        {
            Some((caption, value)) => (format!("{caption}:\t{value}"), caption.len() + 2),
            None => (text.clone(), 0),
        };
        if label.text() != shown {
            label.set_text(&shown);
            label.set_attributes(Some(&value_attributes(value_start)));
            label.update_property(&[gtk::accessible::Property::Label(text)]);
        }
    }
    while let Some(spare) = child {
        child = spare.next_sibling();
        container.remove(&spare);
    }
}

fn new_counter(container: &gtk::Box) -> gtk::Label {
    let label = gtk::Label::builder().xalign(0.0).build();
    let mut tabs = pango::TabArray::new(1, true);
    tabs.set_tab(0, pango::TabAlign::Right, COUNTER_WIDTH);
    label.set_tabs(Some(&tabs));
    container.append(&label);
    label
}

fn value_attributes(start: usize) -> pango::AttrList {
    let list = pango::AttrList::new();
    let bold: pango::Attribute = pango::AttrInt::new_weight(pango::Weight::Bold).into();
    for mut attribute in [bold, pango::AttrFloat::new_scale(1.2).into()] {
        attribute.set_start_index(start as u32);
        list.insert(attribute);
    }
    list
}
