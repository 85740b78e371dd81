//! Games with their saves, as the controller drives them.

use super::playthrough::Playthrough;
use super::slot::Slot;
use crate::base::game::{Game, Origin, Outcome, Recording};
use crate::base::grid::{Pos, Size};
use crate::games::mines::rules::{Input, Layout, Minesweeper, Move, Setup};
use crate::games::pairs::rules::{self as pairs, Options, Pairs};
use crate::store::Store;

const TODAY: i32 = 20_000;

/// A row of five cells, with mines in the first and the third.
fn row(store: &Store, origin: Origin) -> Playthrough<Minesweeper> {
    let layout = Layout::from_fn(Size::of(5, 1), |at| at.x == 0 || at.x == 2);
    let setup = Setup {
        origin,
        ..Setup::given(layout)
    };
    Playthrough::new(Recording::new(setup), Some(store))
}

fn open(slot: &mut Slot<Minesweeper>, x: u8) {
    slot.apply(Input::Act(Move::Open(Pos::new(x, 0))));
    slot.current.save();
}

fn begun(store: &Store, origin: Origin) -> Slot<Minesweeper> {
    let mut slot = Slot::new(row(store, origin));
    open(&mut slot, 1);
    slot
}

fn filed(store: &Store) -> Vec<(Outcome, bool)> {
    let records = store.all_records().wait().unwrap();
    records
        .iter()
        .map(|it| (it.summary.outcome, it.summary.assisted))
        .collect()
}

fn saved<G: Game>(store: &Store) -> Option<Playthrough<G>> {
    let (autosave, recording) = store.resume().wait()?;
    Some(Playthrough::saved(recording, autosave))
}

#[test]
fn a_saved_game_comes_back_paused_and_a_finished_one_does_not() {
    let store = Store::in_memory();
    drop(begun(&store, Origin::Dealt));
    let mut slot = Slot::new(row(&store, Origin::Dealt));
    assert!(slot.take_up(saved(&store).unwrap()));
    assert_eq!(
        (slot.current.is_paused(), slot.current.wait()),
        (true, None)
    );
    assert_eq!(slot.current.last_cell(), Some(Pos::new(1, 0)));
    slot.current.resume();
    open(&mut slot, 4);
    drop(slot);
    assert_eq!(filed(&store), [(Outcome::Won, false)]);
    assert!(saved::<Minesweeper>(&store).is_none());
}

#[test]
fn a_loss_that_is_undone_is_filed_once() {
    let store = Store::in_memory();
    let mut slot = begun(&store, Origin::Dealt);
    open(&mut slot, 0);
    assert_eq!(filed(&store), [(Outcome::Lost, false)]);
    slot.apply(Input::Undo);
    open(&mut slot, 4);
    assert_eq!(filed(&store), [(Outcome::Won, true)]);
}

#[test]
fn a_replaced_game_comes_back_unassisted_however_often_it_was_replaced() {
    let store = Store::in_memory();
    let mut slot = begun(&store, Origin::Dealt);
    for _ in 0..3 {
        slot.replace(row(&store, Origin::Dealt));
    }
    assert!(slot.bring_back());
    assert!(!slot.bring_back());
    slot.current.resume();
    open(&mut slot, 4);
    assert_eq!(filed(&store), [(Outcome::Won, false)]);
}

#[test]
fn the_first_move_abandons_the_replaced_game_unless_it_is_a_daily_one() {
    for (origin, waits) in [
        (Origin::Dealt, false),
        (Origin::Practice(TODAY), false),
        (Origin::Daily(TODAY + 1), true),
        (Origin::Daily(TODAY), true),
    ] {
        let store = Store::in_memory();
        let mut slot = begun(&store, origin);
        slot.replace(row(&store, Origin::Dealt));
        assert_eq!(filed(&store), []);
        open(&mut slot, 1);
        assert!(!slot.bring_back());
        assert_eq!(
            filed(&store),
            (!waits)
                .then_some((Outcome::Abandoned, origin.is_known()))
                .as_slice()
        );
        assert_eq!(saved::<Minesweeper>(&store).is_some(), waits);
    }
}

#[test]
fn a_preview_is_no_move_and_leaves_no_trace_when_it_is_undone() {
    let store = Store::in_memory();
    let deal = |seed| {
        let setup =
            pairs::Setup::deal(Options::USUAL, Default::default(), seed, Origin::Dealt).unwrap();
        Playthrough::<Pairs>::new(Recording::new(setup), Some(&store))
    };
    let mut slot = Slot::new(deal(0));
    for seed in 1..=3 {
        slot.replace(deal(seed));
        slot.apply(pairs::Input::Start);
        slot.current.save();
    }
    assert!(slot.bring_back());
    assert_eq!(slot.current.recording.setup.seed, 1);
    assert_eq!(filed(&store), []);
    assert!(saved::<Pairs>(&store).is_none());
}

#[test]
fn a_save_that_is_read_late_never_takes_the_board_from_the_player() {
    let store = Store::in_memory();
    drop(begun(&store, Origin::Dealt));
    let late = saved(&store).unwrap();
    let mut playing = begun(&store, Origin::Given);
    assert!(!playing.take_up(late));
    assert!(playing.replaced().is_none());

    let mut asked_for = Slot::new(row(&store, Origin::Dealt));
    asked_for.replace(row(&store, Origin::Given));
    assert!(!asked_for.take_up(saved(&store).unwrap()));
    assert!(asked_for.bring_back());
    assert_eq!(filed(&store), []);
}

#[test]
fn a_move_that_comes_with_a_pasted_board_abandons_nothing() {
    let store = Store::in_memory();
    let mut slot = begun(&store, Origin::Dealt);
    slot.replace(row(&store, Origin::Given));
    slot.current.record(Input::Act(Move::Open(Pos::new(1, 0))));
    slot.apply(Input::Wait);
    assert!(slot.bring_back());
    assert!(!slot.current.game.is_assisted());
    assert_eq!(filed(&store), []);
}

#[test]
fn a_copy_that_is_played_or_disclosed_costs_the_original_its_record() {
    let play: fn(&mut Slot<Minesweeper>) = |slot| open(slot, 0);
    for give_away in [play, Slot::disclose] {
        for copies in 1..=2 {
            let store = Store::in_memory();
            let mut slot = begun(&store, Origin::Daily(TODAY));
            for _ in 0..copies {
                slot.replace_with_copy(row(&store, Origin::Practice(TODAY)));
            }
            give_away(&mut slot);
            drop(slot);
            let original = saved::<Minesweeper>(&store).unwrap();
            assert_eq!(original.game.origin(), Origin::Daily(TODAY));
            assert!(original.game.is_assisted());
        }
    }
}

#[test]
fn a_copy_that_is_taken_back_untouched_costs_nothing() {
    let store = Store::in_memory();
    let mut slot = begun(&store, Origin::Dealt);
    slot.replace_with_copy(row(&store, Origin::Given));
    assert!(slot.bring_back());
    slot.current.resume();
    open(&mut slot, 4);
    assert_eq!(filed(&store), [(Outcome::Won, false)]);
}

#[test]
fn a_layout_that_is_disclosed_during_a_pause_sets_no_record_and_one_after_the_end_does() {
    let store = Store::in_memory();
    let mut slot = begun(&store, Origin::Dealt);
    slot.current.pause();
    slot.disclose();
    assert!(slot.current.is_paused());
    slot.current.resume();
    open(&mut slot, 4);
    let mut fair = begun(&store, Origin::Dealt);
    open(&mut fair, 4);
    fair.disclose();
    assert_eq!(filed(&store), [(Outcome::Won, true), (Outcome::Won, false)]);
}

#[test]
fn an_untouched_game_records_its_clock_once_in_half_a_minute() {
    let store = Store::in_memory();
    let mut slot = begun(&store, Origin::Dealt);
    for _ in 0..70 {
        slot.current.let_pass(1000);
        slot.apply(Input::Wait);
    }
    let inputs = &slot.current.recording.inputs;
    let ticks = inputs.iter().filter(|(_, input)| *input == Input::Wait);
    assert_eq!(ticks.count(), 2);
}
