//! The review beside a Minesweeper replay: every risky move, every slow one, and what could have
//! been known.

use std::rc::Rc;

use gtk::prelude::*;

use super::explainer::{Explainer, Explanation};
use super::odds::OddsLayer;
use super::scene::{MinesScene, Odds};
use super::solve::solve;
use crate::base::game::Millis;
use crate::games::mines::solver::{self, Clues, Pace, Review, RiskyMove, TimedMove};
use crate::games::mines::text::{percent, tenths};
use crate::gui::kit::builder::layout;
use crate::gui::kit::task::Task;
use crate::gui::session::scene::Scene;
use crate::gui::session::viewer::Viewer;
use crate::i18n::{self, tr, trn};

/// A game of sheer luck on a huge board could have thousands.
const MOST_LISTED: usize = 300;
/// More would crowd the seek bar.
const MOST_SLOW: usize = 8;

layout! {
    struct ReviewLayout = "mines-review" {
        review: gtk::Widget,
        summary: gtk::Label,
        list: gtk::Widget,
        moves: gtk::ListBox,
        slow: gtk::Widget,
        slow_moves: gtk::ListBox,
    }
}

pub fn add_to(viewer: &Rc<Viewer<MinesScene>>) {
    let ui = ReviewLayout::load();
    let explainer = Explainer::new(&viewer.scene, viewer.notes());
    viewer.notes().append(&ui.review);
    viewer.notes().append(&ui.slow);
    add_slow_moves(viewer, &ui, &explainer);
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
        ui.moves.append(&row(sign, &words));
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

fn row(sign: &str, words: &str) -> gtk::ListBoxRow {
    let label = gtk::Label::builder()
        .label(format!("{sign}  {words}"))
        .xalign(0.0)
        .ellipsize(gtk::pango::EllipsizeMode::End)
        .max_width_chars(1)
        .build();
    let row = gtk::ListBoxRow::builder().child(&label).build();
    row.update_property(&[gtk::accessible::Property::Label(words)]);
    row
}

/// Lists the patterns over which the player hesitated longest, and marks them on the seek bar.
fn add_slow_moves(viewer: &Rc<Viewer<MinesScene>>, ui: &ReviewLayout, explainer: &Rc<Explainer>) {
    const SIGN: &str = "…";
    let recording = viewer.recording();
    let slowest = solve(move |control| {
        solver::timed_moves(&recording, control).map(|moves| {
            let mut slowest = Pace::of(&moves).slow_moves(&moves);
            slowest.truncate(MOST_SLOW);
            let timed = |mv: TimedMove| (recording.inputs[mv.input].0, mv);
            slowest.into_iter().map(timed).collect::<Vec<_>>()
        })
    });
    let panel = ui.slow.clone();
    let list = ui.slow_moves.clone();
    let explainer = explainer.clone();
    let reading = Task::default();
    reading.run(viewer, slowest, move |viewer, slowest| {
        let slowest = slowest.unwrap_or_default();
        for (at, mv) in &slowest {
            // Translators: a pattern such as "1-2", and the time that one move with it took.
            let words = tr!(
                "{pattern} took {seconds} s",
                pattern = mv.kind.name(),
                seconds = tenths(mv.time.into()),
            );
            list.append(&row(SIGN, &words));
            viewer.mark(*at, SIGN);
        }
        panel.set_visible(!slowest.is_empty());
        let proving = Task::default();
        list.connect_row_activated(glib::clone!(
            #[weak]
            viewer,
            move |_, row| {
                if let Some(&(_, mv)) = slowest.get(row.index() as usize) {
                    explain_move(&viewer, mv, &explainer, &proving);
                }
            }
        ));
    });
    viewer.keep(reading);
}

fn explain_move(
    viewer: &Rc<Viewer<MinesScene>>,
    mv: TimedMove,
    explainer: &Rc<Explainer>,
    proving: &Task,
) {
    viewer.stop_before(mv.input);
    let seen = |viewer: &Viewer<MinesScene>| viewer.read(|game, _| Clues::seen_on(game.field()));
    let clues = seen(viewer);
    let asked = clues.clone();
    let flags = viewer.read(|game, _| game.field().flags());
    let proof = solve(move |control| {
        solver::simplest_proof(&clues, &flags, |at, _| at == mv.cell, control)
    });
    let explainer = explainer.clone();
    proving.run(viewer, proof, move |viewer, proof| {
        if let Ok(Some(proof)) = proof
            && seen(viewer) == asked
        {
            let text = explainer.show(Explanation::new(mv.cell, proof.argument()));
            viewer.scene.board().announce(&text);
        }
    });
}
