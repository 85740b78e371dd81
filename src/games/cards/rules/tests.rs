//! A table is a row of ranks; what the player sees is `#` face down, or the rank.

use serde_json::json;

use super::*;
use crate::base::chance::Chance;
use crate::base::game::{Game, Origin, Outcome};
use crate::base::grid::{Pos, Size};
use crate::games::matching::assert_even;

fn read(size: Size, cards: &[Card]) -> Option<Setup> {
    serde_json::from_value(json!({"size": size, "origin": "dealt", "cards": cards})).ok()
}

fn spades(ranks: &str) -> Vec<Card> {
    let suit = Suit::Spades;
    let ranks = ranks.bytes().map(|digit| digit - b'0');
    ranks.map(|rank| Card { rank, suit }).collect()
}

/// Plays a step each second: a digit flips that place, and `T` is Turn Over. Returns the game and
/// the events of the last step.
#[track_caller]
fn check(ranks: &str, steps: &str, picture: &str) -> (Cards, Vec<Event>) {
    let size = Size::of(ranks.len() as u8, 1);
    let mut game = Cards::new(&read(size, &spades(ranks)).unwrap());
    let mut events = Vec::new();
    for (second, step) in (0..).zip(steps.bytes().filter(|&step| step != b' ')) {
        let input = match step {
            b'T' => Input::TurnOver,
            digit => Input::Flip(Pos::new(digit - b'0', 0)),
        };
        events = game.play(second * 1000, &input);
    }
    let sign = |at| {
        game.card(at)
            .map_or('#', |card| char::from(b'0' + card.rank))
    };
    assert_eq!(size.positions().map(sign).collect::<String>(), picture);
    (game, events)
}

fn deal(rows: u8, columns: u8, seed: u64) -> Setup {
    let size = Size::of(columns, rows).try_into().unwrap();
    Setup::deal(size, seed, Origin::Dealt)
}

#[test]
fn cards_are_dealt_face_up_and_flip_either_way() {
    assert!(!check("1212", "", "1212").0.has_begun());
    assert!(check("1212", "1", "1#12").0.has_begun());
    check("1212", "1 T", "#2##");
    check("1212", "T 3 3 9", "####");
}

#[test]
fn the_referee_starts_when_turn_over_leaves_all_cards_down() {
    for (steps, picture) in [("0123", "####"), ("0 T", "1###")] {
        assert_eq!(check("1212", steps, picture).0.elapsed(9000), None);
    }
    let (game, events) = check("1212", "0123 T T", "####");
    assert_eq!(events, [Event::TurnedOver, Event::PlayBegan]);
    assert_eq!(game.elapsed(9000), Some(4000));
    assert!(game.is_clean());
}

#[test]
fn only_a_press_ends_the_game() {
    let (game, events) = check("1212", "T T", "1212");
    assert!(!events.contains(&Event::AllUp));
    assert_eq!(game.outcome(), None);

    let (game, events) = check("1212", "T 02 13", "1212");
    assert_eq!(events, [Event::Flipped, Event::Matched, Event::AllUp]);
    let summary = game.summary(60_000);
    assert_eq!(
        (
            summary.outcome,
            summary.time,
            summary.moves,
            summary.assisted
        ),
        (Outcome::Won, 4000, 2, false)
    );
    assert_eq!(summary.category, "4x1");
}

#[test]
fn an_end_that_the_referee_did_not_watch_is_not_recorded() {
    let (game, events) = check("1212", "0 0", "1212");
    assert_eq!(events, [Event::Flipped, Event::AllUp]);
    assert_eq!((game.outcome(), game.has_begun()), (None, false));
}

#[test]
fn a_move_is_a_press_that_makes_a_pair_or_leaves_two_unmatched_cards_up() {
    for (steps, picture, moves, slips) in [
        ("T 0", "1#####", 0, 0),
        ("T 0 0 0", "1#####", 0, 0),
        ("T 03", "1##1##", 1, 0),
        ("T 01", "12####", 1, 1),
        ("T 01 1 2", "1#3###", 2, 2),
        ("T 01 3", "12#1##", 2, 1),
        ("T 01 2", "123###", 1, 1),
        ("T 01 2 2", "12####", 2, 1),
    ] {
        let tally = check("123123", steps, picture).0.tally().clone();
        assert_eq!(
            (tally.moves(), tally.slips().len()),
            (moves, slips),
            "{steps}"
        );
    }
}

#[test]
fn only_clean_games_set_records() {
    for (steps, is_clean) in [
        ("T 01 01 03 14 25", true),
        ("T 01 3 4 25", true),
        ("T 012345", false),
        ("T T T 03 14 25", false),
    ] {
        let summary = check("123123", steps, "123123").0.summary(0);
        assert_eq!(summary.outcome, Outcome::Won);
        assert_eq!(summary.assisted, !is_clean, "{steps}");
    }
}

#[test]
fn any_presses_leave_a_table_that_can_be_finished() {
    for seed in 0..300 {
        let mut chance = Chance::new(seed);
        let mut game = Cards::new(&deal(2, 1 + chance.below(5) as u8, seed));
        game.play(0, &Input::TurnOver);
        for _ in 0..chance.below(40) {
            let at = Pos::new(chance.below(6) as u8, chance.below(3) as u8);
            game.play(
                0,
                &[Input::TurnOver, Input::Flip(at)][chance.below(8).min(1)],
            );
        }
        game.play(0, &Input::Flip(Pos::default()));
        game.play(0, &Input::Flip(Pos::default()));
        for at in game.size().positions() {
            if game.card(at).is_none() {
                game.play(0, &Input::Flip(at));
            }
        }
        assert_eq!(game.outcome(), Some(Outcome::Won), "{seed}");
    }
}

#[test]
fn each_wrong_size_has_its_own_error() {
    use BadTable::{NotANumber, Odd, TooMany};
    for wrong in ["", " ", "0", "-2", "2.5", "two", "2 2", "+", "1e1", "²"] {
        assert_eq!(
            TableSize::parse(wrong, "2"),
            Err(NotANumber(Dimension::Rows))
        );
        assert_eq!(
            TableSize::parse("2", wrong),
            Err(NotANumber(Dimension::Columns))
        );
    }
    assert_eq!(TableSize::parse("3", "3"), Err(Odd { cards: 9 }));
    assert_eq!(TableSize::parse("1", "1"), Err(Odd { cards: 1 }));
    for huge in ["11", "258", "9223372036854775808", &"9".repeat(400)] {
        assert_eq!(TableSize::parse("2", huge), Err(TooMany));
    }
    for (rows, columns) in [(" 4 ", "\t5"), ("04", "+5"), ("٤", "５")] {
        let size = TableSize::parse(rows, columns).map(TableSize::get);
        assert_eq!(size, Ok(Size::of(5, 4)));
    }
}

#[test]
fn a_deal_has_two_of_each_rank_from_the_ace_up() {
    for (rows, columns) in [(1, 2), (2, 2), (3, 4), (4, 5), (20, 1)] {
        let setup = deal(rows, columns, 3);
        let mut cards = setup.cards().to_vec();
        cards.sort_by_key(|card| card.rank);
        assert_eq!(cards.len(), usize::from(rows * columns));
        for (rank, pair) in (1..).zip(cards.chunks(2)) {
            assert_eq!((pair[0].rank, pair[0]), (rank, pair[1]));
        }
        assert_eq!(serde_json::from_value(json!(setup)).ok(), Some(setup));
    }
}

#[test]
fn every_order_and_choice_of_suits_is_equally_likely() {
    assert_even(
        (0..5000).map(|seed| deal(2, 2, seed).cards().to_vec()),
        6 * 4 * 4,
    );
}

#[test]
fn a_seed_always_gives_the_same_deal() {
    let names: Vec<_> = deal(2, 3, 1)
        .cards()
        .iter()
        .map(|card| format!("{} {:?}", card.rank, card.suit))
        .collect();
    assert_eq!(
        names.join(", "),
        "1 Hearts, 2 Diamonds, 3 Spades, 1 Hearts, 2 Diamonds, 3 Spades"
    );
}

#[test]
fn an_impossible_stored_deal_is_refused() {
    for ranks in ["11", "1111", "1112", "1313", "0101"] {
        assert_eq!(read(Size::of(2, 2), &spades(ranks)), None, "{ranks}");
    }
    let mut odd_suit = spades("1212");
    odd_suit[0].suit = Suit::Hearts;
    assert_eq!(read(Size::of(2, 2), &odd_suit), None);
    assert_eq!(read(Size::of(3, 1), &spades("112")), None);
}

#[test]
fn a_card_seen_only_at_the_deal_makes_no_slip() {
    let setup = deal(1, 4, 1);
    let cards = setup.cards();
    let mut game = Cards::new(&setup);
    let partner = cards.iter().rposition(|card| *card == cards[0]).unwrap();
    let other = cards.iter().position(|card| *card != cards[0]).unwrap();
    game.play(0, &Input::TurnOver);
    for (first, slips) in [(0, 0), (0, 0), (partner, 1)] {
        for place in [first, other, other, first] {
            game.play(0, &Input::Flip(Pos::new(place as u8, 0)));
        }
        assert_eq!(game.tally().slips().len(), slips);
    }
}

#[test]
fn cards_that_are_up_since_the_deal_are_not_matched() {
    assert_eq!(check("1212", "", "1212").0.pairs_left(), 2);
    assert_eq!(check("1212", "T 02", "1#1#").0.pairs_left(), 1);
}

fn matched(game: &Cards) -> Vec<bool> {
    game.size()
        .positions()
        .map(|at| game.is_matched(at))
        .collect()
}

#[test]
fn turn_over_makes_no_pair() {
    assert_eq!(matched(&check("1212", "T T", "1212").0), [false; 4]);
    assert_eq!(matched(&check("1212", "T 02 T", "#2#2").0), [false; 4]);
    assert_eq!(check("1212", "T T", "1212").0.pairs_left(), 2);
}

#[test]
fn turning_over_twice_leaves_every_card_and_tick_as_it_was() {
    for seed in 0..300 {
        let mut chance = Chance::new(seed);
        let mut game = Cards::new(&deal(2, 3, seed));
        let table = |game: &Cards| {
            let cards: Vec<_> = game.size().positions().map(|at| game.card(at)).collect();
            (cards, matched(game))
        };
        for _ in 0..30 {
            let mut turned = game.clone();
            turned.play(0, &Input::TurnOver);
            turned.play(0, &Input::TurnOver);
            assert_eq!(table(&turned), table(&game), "{seed}");
            let at = Pos::new(chance.below(3) as u8, chance.below(2) as u8);
            game.play(
                0,
                &[Input::TurnOver, Input::Flip(at)][chance.below(4).min(1)],
            );
        }
    }
}

#[test]
fn a_step_goes_to_the_nearest_size_that_can_be_dealt() {
    use Dimension::{Columns, Rows};
    let size = |rows: u8, columns: u8| TableSize::try_from(Size::of(columns, rows)).ok();
    for (from, dimension, by, to) in [
        (size(2, 2), Rows, 1, size(3, 2)),
        (size(3, 2), Columns, 1, size(3, 4)),
        (size(3, 4), Columns, -1, size(3, 2)),
        (size(3, 2), Columns, -1, None),
        (size(1, 2), Rows, -1, None),
        (size(4, 5), Rows, 1, None),
    ] {
        assert_eq!(from.unwrap().step(dimension, by), to, "{from:?}");
    }
}
