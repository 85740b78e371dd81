//! Picks and timers.

use strum::VariantArray;

use super::*;
use crate::base::chance::Chance;
use crate::base::game::{Outcome, Recording};
use crate::base::grid::Point;

fn usual(letters: &str) -> Table {
    Table::playing(letters, Options::default())
}

fn at_pace(pace: Pace) -> Options {
    Options {
        pace,
        ..Options::default()
    }
}

#[test]
fn the_preview_shows_every_tile_for_three_seconds_and_then_starts_the_clock() {
    let mut table = Table::idle("abab", Options::default());
    table.wait(700);
    assert_eq!(table.pick(0), []);
    assert!(!table.game.has_begun());
    assert_eq!(table.input(Input::Start), [Event::PreviewBegan]);
    table.wait(2999);
    assert_eq!(table.pick(0), []);
    table.shows("abab");
    assert_eq!(table.game.elapsed(table.now), None);
    assert_eq!(table.wait(401), [Event::PlayBegan]);
    table.shows("####");
    assert_eq!(table.game.elapsed(table.now), Some(400));
}

#[test]
fn each_pace_keeps_picks_up_for_its_own_delays() {
    for (pace, alone, judge) in [
        (Pace::Normal, 3000, 500),
        (Pace::Slow, 6000, 1500),
        (Pace::Slowest, 12000, 3000),
    ] {
        let mut table = Table::playing("abab", at_pace(pace));
        table.pick(0);
        table.wait(alone - 1);
        table.shows("a###");
        assert_eq!(table.wait(1), [Event::TurnedBack]);
        assert_eq!(table.game.tally().moves(), 0);
        for (second, up, judged) in [(1, "ab##", "####"), (2, "a#a#", ".#.#")] {
            table.pick(0);
            table.pick(second);
            table.wait(judge - 1);
            table.shows(up);
            table.wait(1);
            table.shows(judged);
        }
        assert_eq!(table.game.tally().moves(), 2);
    }
}

#[test]
fn a_tile_never_matches_itself() {
    let mut table = usual("abab");
    table.pick(0);
    table.wait(2000);
    assert_eq!(table.pick(0), []);
    assert_eq!(table.game.deadline(), Some(3000));
    table.pick(1);
    assert_eq!([table.pick(0), table.pick(1)], [[], []]);
    table.shows("ab##");
    assert_eq!(table.game.tally().moves(), 1);
}

#[test]
fn a_third_pick_settles_the_two_and_begins_the_next_move() {
    let mut table = usual("abcabc");
    for (place, seen) in [
        (0, "a#####"),
        (1, "ab####"),
        (2, "##c###"),
        (5, "##c##c"),
        (0, "a#.##."),
        (2, "a#.##."),
    ] {
        table.pick(place);
        table.shows(seen);
    }
}

#[test]
fn a_timer_acts_only_on_the_pick_that_started_it() {
    let mut table = usual("abcabc");
    table.pick(0);
    table.wait(2900);
    table.pick(1);
    table.wait(400);
    table.shows("ab####");
    table.pick(2);
    table.wait(2999);
    table.shows("##c###");
}

#[test]
fn the_last_pair_ends_the_game_and_stops_the_clock() {
    let mut table = usual("abab");
    table.make_move(0, 2);
    table.pick(1);
    table.pick(3);
    assert_eq!(table.wait(60_000), [Event::Matched, Event::Finished]);
    assert_eq!([table.pick(0), table.input(Input::Start)], [[], []]);
    table.shows("....");
    let summary = table.game.summary(table.now);
    assert_eq!(
        (
            summary.outcome,
            summary.time,
            summary.moves,
            summary.assisted
        ),
        (Outcome::Won, 1000, 2, false)
    );
    assert!(
        Pairs::new(&Pairs::as_given(table.game.setup()))
            .summary(0)
            .assisted
    );
}

#[test]
fn untimed_nothing_changes_until_the_next_pick() {
    let mut table = Table::idle("abcabc", at_pace(Pace::Untimed));
    table.input(Input::Start);
    table.shows("abcabc");
    for (place, seen) in [
        (0, "######"),
        (0, "a#####"),
        (1, "ab####"),
        (2, "##c###"),
        (5, "##c##c"),
        (0, "a#.##."),
        (3, "a#.a#."),
        (1, ".b..#."),
        (4, "......"),
    ] {
        assert_eq!(table.game.deadline(), None);
        table.wait(600_000);
        table.pick(place);
        table.shows(seen);
    }
    assert_eq!(table.game.outcome(), Some(Outcome::Won));
}

#[test]
fn a_miss_is_a_slip_only_if_the_partner_had_been_seen() {
    let slips = |table: &Table| {
        let slips = table.game.tally().slips().iter();
        slips
            .map(|slip| (slip.number, slip.first_pick.x))
            .collect::<Vec<_>>()
    };
    let mut table = usual("abcdabcd");
    table.make_move(4, 5);
    table.make_move(2, 0);
    assert_eq!(slips(&table), []);
    table.make_move(1, 3);
    table.make_move(0, 4);
    assert_eq!(slips(&table), [(3, 1)]);

    let trouble = [0, 1, 2, 3].map(|key| table.game.trouble(key).unwrap());
    assert_eq!(trouble.map(|it| it.weight), [2, 4, 1, 1]);
    assert_eq!(trouble.map(|it| it.misses), [2, 2, 1, 1]);

    for (edition, expected) in [(Edition::First, &[(1, 0)][..]), (Edition::Second, &[])] {
        let mut previewed = Table::of_edition(edition, "abab", Options::default());
        previewed.input(Input::Start);
        previewed.wait(3000);
        previewed.make_move(0, 1);
        assert_eq!(slips(&previewed), expected);
    }
}

#[test]
fn input_at_the_end_of_the_clock_does_not_overflow() {
    let mut table = usual("abab");
    table.now = Millis::MAX;
    table.pick(0);
    assert_eq!(table.wait(0), [Event::TurnedBack]);
}

/// Options of every kind, and inputs of every kind at any speed, some off the board.
fn mash(seed: u64) -> Recording<Pairs> {
    let mut chance = Chance::new(seed);
    let options = Options {
        set: Set::VARIANTS[chance.below(Set::VARIANTS.len())],
        preview: [0, 3][chance.below(2)],
        pace: Pace::VARIANTS[chance.below(Pace::VARIANTS.len())],
        company: Company::all()[chance.below(Company::all().len())],
        ..sized(2 + chance.below(3) as u8, [2, 4][chance.below(2)])
    };
    let mut recording = Recording::new(deal(options, seed));
    for _ in 0..chance.below(80) {
        let input = match chance.below(10) {
            0 => Input::Start,
            1 => Input::Pause,
            2 => Input::Point(Point(-3, 40)),
            _ => Input::Pick(Pos::new(chance.below(5) as u8, chance.below(5) as u8)),
        };
        let gap = [0, 0, 1, 499, 500, 1200, 3000, 9000][chance.below(8)];
        recording.inputs.push((recording.duration() + gap, input));
    }
    recording
}

#[test]
fn any_picks_and_waits_leave_a_game_that_can_be_finished() {
    for seed in 0..1000 {
        let recording = mash(seed);
        let mut table = Table::of(&recording.setup);
        for &(at, input) in &recording.inputs {
            table.now = at;
            table.input(input);
            let up = table.places(|tile| matches!(tile, Tile::Up(_)));
            assert!(
                up.len() <= 2 || table.game.stage() == Stage::Preview,
                "{seed}"
            );
        }
        table.input(Input::Start);
        let key = |at| recording.setup.faces()[recording.setup.options().size.index(at)].key();
        for _ in 0..500 {
            if table.game.deadline().is_some() && table.game.scores().player() == Picker::Computer {
                table.wait_for_deadline();
                continue;
            }
            let up = table.places(|tile| matches!(tile, Tile::Up(_)));
            let down = table.places(|tile| tile == Tile::Down);
            let partner = down
                .iter()
                .find(|&&at| up.len() == 1 && key(at) == key(up[0]));
            table.input(Input::Pick(
                *partner.or(down.first()).unwrap_or(&Pos::default()),
            ));
            if table.wait(1000).contains(&Event::Finished) {
                break;
            }
        }
        assert!(table.game.outcome().is_some(), "{seed}");
        assert_eq!(table.places(|tile| tile != Tile::Gone), [], "{seed}");
    }
}

#[test]
fn waits_and_pointer_motion_change_nothing_so_a_save_needs_only_picks_and_pauses() {
    for seed in 0..300 {
        let recording = mash(seed);
        let mut bare = recording.clone();
        bare.inputs
            .retain(|(_, input)| matches!(input, Input::Start | Input::Pick(_) | Input::Pause));
        bare.inputs.push((recording.duration(), Input::Wait));
        let whole = recording.play_back();
        let bare = bare.play_back();
        assert_eq!(format!("{whole:?}"), format!("{bare:?}"), "{seed}");
    }
}
