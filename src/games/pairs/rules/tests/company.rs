//! Turns, scores and the computer.

use strum::IntoEnumIterator;

use super::*;
use crate::base::chance::Chance;
use crate::base::game::Outcome;
use crate::games::matching::{Par, assert_even};
use crate::games::pairs::rules::computer::{Computer, Sighting};

fn with(company: Company) -> Options {
    Options {
        company,
        ..Options::default()
    }
}

fn scores(table: &Table) -> Vec<u32> {
    table.game.scores().all().map(|(_, pairs)| pairs).collect()
}

#[test]
fn a_pair_earns_another_turn_and_a_miss_passes_it_on() {
    let mut table = Table::playing("abcdabcd", with(Company::Three));
    for (first, second, next) in [(0, 4, 0), (1, 2, 1), (1, 3, 2), (1, 5, 2), (2, 3, 0)] {
        table.make_move(first, second);
        assert_eq!(table.game.scores().player(), Picker::Person(next));
    }
    assert_eq!(scores(&table), [1, 0, 1]);
    assert_eq!(
        table.game.scores().leaders(),
        [Picker::Person(0), Picker::Person(2)]
    );
}

#[test]
fn the_first_turn_goes_round_the_people_and_is_kept_with_the_deal() {
    let computer = Company::Computer(Strength::Good);
    for (company, first_turn, first) in [
        (Company::Three, 2, 2),
        (Company::Two, 255, 1),
        (computer, 1, 0),
    ] {
        let mut setup = Setup::deal(with(company), Material::default(), 1, Origin::Dealt).unwrap();
        assert!(
            !serde_json::to_string(&setup)
                .unwrap()
                .contains("first_turn")
        );
        setup.first_turn = first_turn;
        let stored = serde_json::to_string(&setup).unwrap();
        let game = Pairs::new(&serde_json::from_str(&stored).unwrap());
        assert_eq!(game.scores().player(), Picker::Person(first));
    }
}

#[test]
fn a_stray_third_click_is_not_the_next_players_pick() {
    for (edition, seen) in [(Edition::First, "##c###"), (Edition::Second, "######")] {
        for pace in Pace::iter() {
            let options = without_preview(Options {
                pace,
                ..with(Company::Two)
            });
            let mut table = Table::of_edition(edition, "abcabc", options);
            table.input(Input::Start);
            for place in [0, 1, 2] {
                table.pick(place);
            }
            table.wait(3000);
            table.shows(seen);
            assert_eq!(table.game.scores().player(), Picker::Person(1));
        }
    }
}

#[test]
fn after_a_pair_a_third_click_goes_on_and_the_pair_is_on_the_pile() {
    let mut table = Table::playing("abcabc", with(Company::Two));
    for place in [1, 4, 2] {
        table.pick(place);
    }
    table.shows("#.c#.#");
    let piles = table
        .game
        .scores()
        .piles()
        .map(|(_, pile)| pile)
        .collect::<Vec<_>>();
    assert_eq!(piles, [&[Face::Animal(1)][..], &[]]);
}

#[test]
fn no_computer_clears_the_board_from_the_preview() {
    for strength in [Strength::Forgetful, Strength::Good, Strength::Perfect] {
        for seed in 0..100 {
            let [previewed, blind] = [3, 0].map(|preview| {
                let setup = deal(
                    Options {
                        preview,
                        ..with(Company::Computer(strength))
                    },
                    seed,
                );
                let mut table = Table::of(&setup);
                table.input(Input::Start);
                table.wait(3000);
                let other = setup
                    .faces()
                    .iter()
                    .position(|face| *face != setup.faces()[0]);
                table.make_move(0, other.unwrap());
                (table.wait(600_000), table.game.pairs_left())
            });
            assert_eq!(previewed, blind);
            assert!(previewed.1 > 0, "{strength:?}, seed {seed}");
        }
    }
}

#[test]
fn in_company_waiting_is_no_free_look() {
    let mut table = Table::playing("abab", with(Company::Two));
    table.pick(0);
    table.wait(60_000);
    table.shows("a###");
}

#[test]
fn the_computer_moves_a_step_at_a_time_and_cannot_be_hurried() {
    let mut table = Table::of_edition(
        Edition::First,
        "abab",
        with(Company::Computer(Strength::Perfect)),
    );
    table.input(Input::Start);
    table.wait(3000);
    table.pick(0);
    table.pick(1);
    assert_eq!(table.pick(2), []);
    table.wait(500);
    for seen in ["##a#", "a#a#", ".#.#", ".#.b", ".b.b", "...."] {
        assert_eq!(table.pick(3), []);
        assert_eq!(table.wait(1199), []);
        table.wait(1);
        table.shows(seen);
    }
    assert_eq!(scores(&table), [0, 2]);
    assert_eq!(table.game.outcome(), Some(Outcome::Lost));
}

#[test]
fn the_computer_does_no_better_than_chance_on_tiles_never_shown() {
    let first_picks = (0..2000).map(|seed| {
        let options = without_preview(with(Company::Computer(Strength::Perfect)));
        let setup = deal(options, seed);
        let mut table = Table::of(&setup);
        table.input(Input::Start);
        let other = setup
            .faces()
            .iter()
            .position(|face| *face != setup.faces()[0]);
        table.make_move(0, other.unwrap());
        let [Event::Picked(Picker::Computer, at)] = table.wait_for_deadline()[..] else {
            panic!("the computer did not pick");
        };
        // Of the 14 unseen tiles, which one is it in the order of the hidden faces?
        let mut unseen: Vec<_> = (1..16).filter(|&place| Some(place) != other).collect();
        unseen.sort_by_key(|&place| {
            (
                setup.faces()[place] != setup.faces()[0],
                setup.faces()[place].key(),
            )
        });
        unseen
            .iter()
            .position(|&place| place == options.size.index(at))
    });
    assert_even(first_picks, 14);
}

/// Plays a whole game, with a second computer of `strength` in the person's seat.
fn simulate(options: Options, strength: Strength, seed: u64) -> Pairs {
    let setup = deal(options, seed);
    let mut table = Table::of(&setup);
    let mut person = Computer::new(strength, Chance::new(seed).bits());
    let mut events = table.input(Input::Start);
    while table.game.outcome().is_none() {
        let sighting = |at| match table.game.tile(at) {
            Tile::Up(face) => Some(Sighting {
                at,
                key: face.key(),
            }),
            _ => None,
        };
        let up: Vec<_> = options.size.positions().filter_map(sighting).collect();
        for &tile in &up {
            match table.game.stage() {
                Stage::Preview => person.glimpse(tile),
                _ => person.see(tile),
            }
        }
        if matches!(events[..], [Event::Matched | Event::Missed]) {
            person.let_a_move_pass();
        }
        events = if up.len() < 2 && table.game.scores().player() != Picker::Computer {
            let down = table.places(|tile| tile == Tile::Down);
            table.input(Input::Pick(person.pick(&down, up.first().copied())))
        } else {
            table.wait_for_deadline()
        };
    }
    table.game
}

#[test]
fn each_strength_beats_the_one_below_from_either_seat() {
    const GAMES: u64 = 100;
    for (weaker, stronger) in [
        (Strength::Forgetful, Strength::Good),
        (Strength::Good, Strength::Perfect),
    ] {
        for (first, second, stronger_seat) in [
            (stronger, weaker, Picker::Person(0)),
            (weaker, stronger, Picker::Computer),
        ] {
            let options = without_preview(with(Company::Computer(second)));
            let results = (0..GAMES).map(|seed| simulate(options, first, seed).scores().leaders());
            let (won, lost): (Vec<_>, Vec<_>) = results
                .filter(|leaders| leaders.len() == 1)
                .partition(|leaders| leaders[0] == stronger_seat);
            let won = won.len() as f64;
            let lost = lost.len() as f64;
            println!("{first:?} then {second:?}: {won} to {lost}");
            // Three standard deviations of an even match.
            assert!(won - lost > 3.0 * (won + lost).sqrt());
        }
    }
}

#[test]
fn a_perfect_memory_makes_no_slip_and_plays_to_par() {
    const GAMES: u32 = 1000;
    let previewed = simulate(Options::default(), Strength::Perfect, 0);
    assert_eq!(previewed.par(), Par::Exactly(previewed.tally().moves()));

    let options = without_preview(Options::default());
    let games: Vec<_> = (0..GAMES)
        .map(|seed| simulate(options, Strength::Perfect, seed.into()))
        .collect();
    assert!(games.iter().all(|game| game.tally().slips().is_empty()));
    let moves: u32 = games.iter().map(|game| game.tally().moves()).sum();
    let mean = f64::from(moves) / f64::from(GAMES);
    assert!(
        matches!(games[0].par(), Par::OnAverage(par) if (mean - par).abs() < 0.1),
        "{mean}"
    );
}

#[test]
fn the_summary_has_the_winner_and_the_score() {
    for (edition, outcome) in [
        (Edition::First, Outcome::Won),
        (Edition::Second, Outcome::Lost),
    ] {
        let options = without_preview(with(Company::Two));
        let mut setup = Table::of_edition(edition, "abab", options)
            .game
            .setup()
            .clone();
        setup.seats = ["", "Ben"]
            .map(|name| Seat {
                player: None,
                name: name.into(),
                picture: 0,
                colour: "red".into(),
            })
            .into();
        let mut table = Table::of(&setup);
        table.input(Input::Start);
        for (first, second) in [(0, 1), (0, 2), (1, 3)] {
            assert_eq!(table.game.summary(0).result(), "Abandoned");
            table.make_move(first, second);
        }
        let summary = table.game.summary(0);
        assert_eq!(summary.outcome, outcome);
        assert_eq!(
            [summary.result(), summary.score()],
            ["Ben won 2–0", "Player 1: 0, Ben: 2"]
        );
    }
}
