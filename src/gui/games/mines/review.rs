//! The review beside a Minesweeper replay: every risky move, and what could have been known.

use std::rc::Rc;

use gtk::prelude::*;

use super::explainer::{Explainer, Explanation};
use super::odds::OddsLayer;
use super::scene::{MinesScene, Odds};
use super::solve::solve;
use crate::base::game::Millis;
use crate::games::mines::solver::{self, Review, RiskyMove};
use crate::games::mines::text::percent;
use crate::gui::kit::builder::layout;
use crate::gui::kit::task::Task;
use crate::gui::session::scene::Scene;
use crate::gui::session::viewer::Viewer;
use crate::i18n::{self, tr, trn};

/// A game of sheer luck on a huge board could have thousands.
const MOST_LISTED: usize = 300;

layout! {
    struct ReviewLayout = "mines-review" {
        review: gtk::Widget,
        summary: gtk::Label,
        list: gtk::Widget,
        moves: gtk::ListBox,
    }
}

pub fn add_to(viewer: &Rc<Viewer<MinesScene>>) {
    let ui = ReviewLayout::load();
    let explainer = Explainer::new(&viewer.scene, viewer.notes());
    viewer.notes().append(&ui.review);
    let odds = OddsLayer::new(&explainer);
    viewer.offer(&explainer.actions.bindings);
    viewer.offer(&odds.actions.bindings);
    viewer
        .moved
        .add(&explainer, |explainer, ()| explainer.clear());
    let follow = {
        let odds = Rc::downgrade(&odds);
        move |viewer: &Rc<Viewer<MinesScene>>, (): &()| {
            if let Some(odds) = odds.upgrade() {
                odds.follow(|| viewer.read(|game, _| Odds::position(game)));
            }
        }
    };
    viewer.moved.add(viewer, follow.clone());
    odds.toggled.add(viewer, follow);

    let reviewing = Task::default();
    let recording = viewer.recording();
    let shown = explainer.clone();
    let moves = solve(move |control| {
        let timed = |risky: RiskyMove| (recording.inputs[risky.input].0, risky);
        solver::review(&recording, control).map(|Review { moves, unjudged }| {
            (moves.into_iter().map(timed).collect(), unjudged.len())
        })
    });
    reviewing.run(viewer, moves, move |viewer, moves| match moves {
        Ok((moves, unjudged)) => list(viewer, &ui, shown, moves, unjudged),
        Err(cause) => ui.summary.set_text(&cause),
    });
    viewer.keep((reviewing, explainer, odds));
}

fn list(
    viewer: &Rc<Viewer<MinesScene>>,
    ui: &ReviewLayout,
    explainer: Rc<Explainer>,
    mut moves: Vec<(Millis, RiskyMove)>,
    unjudged: usize,
) {
    let forced = moves.iter().filter(|(_, risky)| risky.is_forced()).count();
    let mut lines = match (moves.len(), unjudged) {
        (0, 0) => vec![tr!("Every move was certain.")],
        (all, _) => vec![
            trn!("{n} needless risk", "{n} needless risks", all - forced),
            trn!("{n} forced guess", "{n} forced guesses", forced),
        ],
    };
    if unjudged > 0 {
        lines.push(trn!(
            "{n} move too complex to judge",
            "{n} moves too complex to judge",
            unjudged
        ));
    }
    ui.summary.set_text(&lines.join("\n"));
    // The last is kept, since it may be the one that lost.
    moves.drain(..moves.len().saturating_sub(MOST_LISTED));
    for (at, risky) in &moves {
        let time = i18n::seconds(risky.time);
        let risk = percent(risky.risk);
        let (sign, words) = if risky.is_forced() {
            (
                "?",
                tr!("{time} s: forced, {risk}", time = time, risk = risk),
            )
        } else {
            (
                "!",
                tr!("{time} s: needless, {risk}", time = time, risk = risk),
            )
        };
        let label = gtk::Label::builder()
            .label(format!("{sign}  {words}"))
            .xalign(0.0)
            .ellipsize(gtk::pango::EllipsizeMode::End);
        let row = gtk::ListBoxRow::builder()
            .child(&label.max_width_chars(1).build())
            .build();
        row.update_property(&[gtk::accessible::Property::Label(&words)]);
        ui.moves.append(&row);
        viewer.mark(*at, sign);
    }
    ui.list.set_visible(!moves.is_empty());
    let weak = Rc::downgrade(viewer);
    ui.moves.connect_row_activated(move |_, row| {
        let Some((viewer, (_, risky))) = weak.upgrade().zip(moves.get(row.index() as usize)) else {
            return;
        };
        viewer.stop_before(risky.input);
        let text = explainer.show(Explanation::new(risky.cell, risky.slides()));
        viewer.scene.board().announce(&text);
    });
}
