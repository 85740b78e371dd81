use super::*;
use crate::base::grid::Point;

#[test]
fn a_flag_counts_against_no_flags_even_if_it_is_taken_back() {
    let mark = Move::Mark(at(1, 0));
    let moves = [Move::Open(at(0, 0)), Move::Mark(at(0, 0)), mark, mark];
    let figures = |count| check(&moves[..count], ". * . -> 1 # #").figures(0);
    assert_eq!(
        (figures(2).handling.has_flagged, figures(2).wasted()),
        (false, 1)
    );
    assert_eq!(
        (figures(4).handling.has_flagged, figures(4).wasted()),
        (true, 1)
    );
}

#[test]
fn the_path_is_measured_over_the_board_while_the_clock_runs() {
    let mut game = game(". * .");
    let mut point = |event, x, y| game.play(0, &Input::Mouse(event, Point(x, y)));
    point(MouseEvent::LeftDown, 40, 0);
    point(MouseEvent::LeftUp, 0, 0);
    point(MouseEvent::Move, 500, 500);
    point(MouseEvent::Move, 3, 4);
    assert_eq!(game.figures(0).handling.path, 5.0);
}

#[test]
fn stnb_weighs_the_classic_levels_only() {
    let stnb = |level, solved_bbbv, time| {
        let mut figures = Figures {
            level,
            time,
            ..game(".").figures(0)
        };
        figures.difficulty.bbbv = 100;
        figures.difficulty.solved_bbbv = solved_bbbv;
        figures.stnb().map(f64::round)
    };
    assert_eq!(stnb(Some(Level::Expert), 100, 10_000), Some(868.0));
    assert_eq!(stnb(Some(Level::Intermediate), 25, 1000), Some(2025.0));
    assert_eq!(stnb(Some(Level::Classic), 100, 1000), Some(3600.0));
    assert_eq!(stnb(Some(Level::Beginner), 100, 1000), None);
    assert_eq!(stnb(Some(Level::Expert), 100, 0), None);
}
