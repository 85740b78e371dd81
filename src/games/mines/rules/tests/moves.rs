use super::*;
use crate::base::game::{Origin, Outcome};
use Move::{Chord, Mark, Open};

#[test]
fn an_opening_stops_at_the_numbers() {
    let game = check(
        &[Open(at(0, 0))],
        ". . . .  ->  0 0 0 0
         . . . .  ->  0 1 1 1
         . . * .  ->  0 1 # #",
    );
    assert_eq!((game.field().cells_left(), game.outcome()), (2, None));
}

#[test]
fn a_flag_protects_its_cell() {
    check(&[Mark(at(0, 0)), Open(at(0, 0))], "* . .  ->  F # #");
}

#[test]
fn an_opening_neither_removes_nor_passes_a_flag() {
    let moves = [
        Mark(at(2, 0)),
        Open(at(0, 0)),
        Mark(at(2, 0)),
        Open(at(2, 0)),
    ];
    check(&moves[..2], ". . . . . * .  ->  0 0 F # # # #");
    check(&moves[..3], ". . . . . * .  ->  0 0 # # # # #");
    check(&moves, "     . . . . . * .  ->  0 0 0 0 1 # #");
}

#[test]
fn open_cells_ignore_opening_and_marking() {
    check(
        &[Open(at(1, 0)), Mark(at(1, 0)), Open(at(1, 0))],
        "* . .  ->  # 1 #",
    );
}

#[test]
fn flags_may_outnumber_mines() {
    let game = check(
        &[Mark(at(0, 0)), Mark(at(1, 0)), Mark(at(2, 0))],
        "* . .  ->  F F F",
    );
    assert_eq!(game.field().mines_left(), -2);
}

#[test]
fn a_question_mark_follows_the_flag_and_is_otherwise_a_covered_cell() {
    let mut game = game(". . . * .");
    game.play(0, &Input::QuestionMarks(true));
    let mut after = |mv| {
        game.play(0, &Input::Act(mv));
        (seen(&game), game.field().mines_left())
    };
    let cycle = [(); 5].map(|()| after(Mark(at(1, 0))));
    assert_eq!(
        cycle[..3],
        [
            ("#F###".into(), 0),
            ("#?###".into(), 1),
            ("#####".into(), 1)
        ]
    );
    assert_eq!(after(Open(at(0, 0))).0, "001##");
}

#[test]
fn a_chord_needs_exactly_its_number_of_flags() {
    let open = Open(at(1, 0));
    let chord = Chord(at(1, 0));
    check(&[open, chord], "* . . * .  ->  # 1 # # #");
    check(&[open, Mark(at(0, 0)), chord], "* . . * .  ->  F 1 1 # #");
    check(
        &[open, Mark(at(0, 0)), Mark(at(2, 0)), chord],
        "* . .  ->  F 1 F
         . . .  ->  # # #",
    );
}

#[test]
fn a_chord_on_a_zero_opens_what_a_flag_had_kept_covered() {
    check(
        &[
            Mark(at(1, 0)),
            Open(at(0, 0)),
            Mark(at(1, 0)),
            Chord(at(0, 0)),
        ],
        ". . . * .  ->  0 0 1 # #",
    );
}

#[test]
fn a_loss_by_chord_shows_the_opened_mine_and_the_wrong_flag_apart() {
    let game = check(
        &[Open(at(1, 0)), Mark(at(2, 0)), Chord(at(1, 0))],
        "* . . . *  ->  X 1 W 1 *
         . . . . .  ->  1 1 0 1 #",
    );
    assert_eq!(game.outcome(), Some(Outcome::Lost));
}

#[test]
fn a_mine_loses_even_with_the_last_safe_cell() {
    let game = check(&[Open(at(1, 0)), Open(at(0, 0))], "* . .  ->  X 1 #");
    assert_eq!(game.outcome(), Some(Outcome::Lost));
    let game = check(
        &[Open(at(0, 0)), Mark(at(1, 0)), Chord(at(0, 0))],
        ". .  ->  1 W
         * .  ->  X 1",
    );
    assert_eq!(game.outcome(), Some(Outcome::Lost));
}

#[test]
fn opening_the_safe_cells_wins_and_flags_the_rest() {
    let game = check(
        &[Open(at(1, 0)), Open(at(0, 0)), Mark(at(2, 0))],
        "* . *  ->  F 2 F",
    );
    assert_eq!(
        (game.outcome(), game.field().mines_left()),
        (Some(Outcome::Won), 0)
    );
}

#[test]
fn a_win_by_the_first_click_takes_no_time_and_has_no_rate() {
    let mut game = game(". . *");
    game.play(5000, &Input::Act(Open(at(0, 0))));
    let figures = game.figures(9000);
    assert_eq!(
        (
            figures.time,
            figures.bbbv_per_second(),
            figures.efficiency()
        ),
        (0, None, Some(1.0))
    );
}

#[test]
fn time_runs_from_the_first_open_to_the_deciding_one() {
    let mut game = game(". * . * .");
    game.play(100, &Input::Act(Mark(at(1, 0))));
    assert_eq!(game.elapsed(200), None);
    for (now, x) in [(1000, 0), (1500, 2), (3000, 4), (4000, 1)] {
        game.play(now, &Input::Act(Open(at(x, 0))));
    }
    assert_eq!(
        (game.elapsed(9000), game.figures(9000).bbbv_per_second()),
        (Some(2000), Some(1.5))
    );
}

#[test]
fn the_losing_click_can_be_undone_and_redone_but_the_game_is_then_assisted() {
    let mut game = Minesweeper::new(&Setup {
        origin: Origin::Dealt,
        ..Setup::given(layout("* . ."))
    });
    game.play(0, &Input::Act(Open(at(1, 0))));
    game.play(0, &Input::Act(Open(at(0, 0))));
    assert!(!game.summary(0).assisted);
    game.play(0, &Input::Undo);
    assert_eq!(
        (
            seen(&game).as_str(),
            game.outcome(),
            game.summary(0).assisted
        ),
        ("#1#", None, true)
    );
    game.play(0, &Input::Redo);
    assert_eq!(game.outcome(), Some(Outcome::Lost));
}

#[test]
fn a_game_is_filed_under_the_start_rule_that_its_mines_really_meet() {
    let board = Level::Beginner.board(Start::NoGuess);
    let mut game = Minesweeper::new(&Setup::dealt(board, 1));
    let layout = Layout::random(board, at(0, 0), &mut crate::base::chance::Chance::new(1));
    game.play(0, &Input::Lay(layout.into(), Start::Opening));
    assert_eq!(game.summary(0).category, "9x9/10/opening");
}

#[test]
fn flags_before_the_first_click_stay_and_ask_for_no_mines() {
    let mut game = Minesweeper::new(&Setup::dealt(
        BoardSpec::new(4, 2, 1, Start::Safe).unwrap(),
        1,
    ));
    game.play(0, &Input::Act(Mark(at(0, 0))));
    let needs = |mv| game.needs_layout_for(&Input::Act(mv));
    assert_eq!(
        [Mark(at(1, 0)), Open(at(0, 0)), Open(at(1, 0))].map(needs),
        [None, None, Some(at(1, 0))]
    );
    game.play(
        0,
        &Input::Lay(layout(". . . *\n. . . .").into(), Start::Safe),
    );
    assert_eq!(seen(&game), "F#######");
}

#[test]
fn the_daily_board_begins_on_its_marked_cell_alone() {
    let mut game = Minesweeper::new(&Setup::daily(7, Origin::Daily(20_000)));
    let start = game.start_mark().unwrap();
    let elsewhere = Input::Act(Open(at(0, 0)));
    assert_eq!(start, at(9, 12), "the same in every release");
    assert_eq!(game.needs_layout_for(&elsewhere), None);
    assert_eq!(game.play(0, &elsewhere), [Event::MustStartAt(start)]);
    assert_eq!(game.needs_layout_for(&Input::Act(Open(start))), Some(start));
}

#[test]
fn known_boards_have_their_3bv() {
    for (id, mines, bbbv) in [
        ("9x9:4,4,mb071b49fbd1cb6a0d5868", 10, 14),
        ("9x9:0,0,me0691ca8a278f3c371688", 35, 30),
        ("9x9:4,4,m00b7d48a3e0231c419200", 35, 22),
    ] {
        let Ok(crate::games::mines::formats::Loaded::Layout { layout, .. }) =
            crate::games::mines::formats::parse_id(id)
        else {
            panic!("{id}")
        };
        assert_eq!(
            (layout.mine_count(), Difficulty::of(&layout).bbbv),
            (mines, bbbv)
        );
    }
}

#[test]
fn an_opening_counts_as_solved_only_with_all_its_zeros_open() {
    let game = check(
        &[Mark(at(0, 0)), Open(at(1, 0)), Open(at(4, 0))],
        ". . . * . * .  ->  F 0 1 # 2 # #",
    );
    assert_eq!(
        game.figures(0).difficulty,
        Difficulty {
            bbbv: 3,
            openings: 1,
            islands: 2,
            solved_bbbv: 1
        }
    );
}

#[test]
fn impossible_boards_are_refused_with_their_limit() {
    let refusal = |columns, rows, mines| BoardSpec::new(columns, rows, mines, Start::Safe).err();
    assert_eq!([refusal(2, 2, 3), refusal(255, 255, 65_024)], [None; 2]);
    assert_eq!(
        refusal(256, 9, 1),
        Some(BadBoard::Sides {
            columns: 256,
            rows: 9
        })
    );
    assert_eq!(
        refusal(9, 1, 1),
        Some(BadBoard::Sides {
            columns: 9,
            rows: 1
        })
    );
    assert_eq!(
        refusal(9, 9, 81),
        Some(BadBoard::Mines {
            asked: 81,
            most: 80,
            size: Size::of(9, 9)
        })
    );
}

#[test]
fn a_first_click_that_lost_is_not_marked_as_the_place_to_start() {
    for (first, mark) in [(at(0, 0), None), (at(1, 0), Some(at(1, 0)))] {
        let mut game = game("* . .");
        game.play(0, &Input::Act(Open(first)));
        game.play(0, &Input::Undo);
        assert_eq!(game.start_mark(), mark);
    }
}
