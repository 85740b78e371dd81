use super::*;
use crate::base::chance::Chance;

const FACE_UP: Options = Options {
    face_up: true,
    ..Options::USUAL
};

#[test]
fn the_tiles_are_seen_from_the_start_of_the_clock_until_they_are_matched() {
    let mut table = Table::idle("abcabc", FACE_UP);
    table.shows("######");
    assert_eq!(table.input(Input::Start), [Event::PlayBegan]);
    table.shows("abcabc");
    assert_eq!(table.make_move(0, 1), [Event::Missed]);
    table.shows("abcabc");
    assert_eq!(table.make_move(0, 3), [Event::Matched]);
    table.shows(".bc.bc");
    assert_eq!(table.pick(0), []);
    assert_eq!(table.game.tally().slips().len(), 1);
}

#[test]
fn a_first_pick_waits_until_it_is_picked_again() {
    let mut table = Table::playing("abab", FACE_UP);
    table.pick(0);
    assert_eq!(table.wait(60_000), []);
    assert_eq!(table.pick(0), [Event::Unpicked]);
    assert!(!table.game.is_picked(Pos::default()));
    assert_eq!(table.game.tally().moves(), 0);
}

#[test]
fn a_tile_of_a_miss_can_be_picked_at_once_and_one_of_a_pair_cannot() {
    let mut table = Table::playing("abab", FACE_UP);
    for place in [0, 1, 0, 2] {
        assert_ne!(table.pick(place), []);
    }
    assert_eq!(table.pick(2), []);
    assert_eq!(table.wait_for_deadline(), [Event::Matched]);
}

#[test]
fn a_pair_earns_no_second_turn() {
    let company = Company::Two;
    let mut table = Table::playing("abab", Options { company, ..FACE_UP });
    table.make_move(0, 2);
    assert_eq!(table.game.scores().player(), Picker::Person(1));
}

#[test]
fn only_the_first_players_own_finds_and_misses_are_their_progress() {
    let company = Company::Two;
    let mut table = Table::playing("abcabc", Options { company, ..FACE_UP });
    table.make_move(0, 3);
    table.make_move(1, 2);
    let trouble = [0, 1, 2].map(|key| table.game.trouble(key));
    assert_eq!(trouble, [Some(Trouble::default()), None, None]);
}

#[test]
fn random_picks_end_the_game_in_any_company() {
    for (seed, company) in (0..).zip(Company::all()) {
        for pace in [Pace::Normal, Pace::Untimed] {
            let mut table = Table::of(&deal(
                Options {
                    company,
                    pace,
                    ..FACE_UP
                },
                seed,
            ));
            let mut chance = Chance::new(seed);
            table.input(Input::Start);
            for _ in 0..5_000 {
                table.pick(chance.below(16));
                table.wait(chance.below(900) as Millis);
            }
            assert_eq!(table.game.stage(), Stage::Over, "{company:?}");
        }
    }
}

#[test]
fn it_has_records_of_its_own_whatever_the_preview() {
    let category = Options {
        preview: 12,
        ..FACE_UP
    }
    .category();
    assert_eq!(category, "4x4/animals/up/normal/alone");
    assert_eq!(Options::from_category(&category), Some(FACE_UP));
}
