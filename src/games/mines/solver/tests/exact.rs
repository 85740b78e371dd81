use std::collections::HashMap;

use super::checker::{all_but_one, all_layouts, covered, fits, open};
use super::*;
use crate::games::mines::solver::{Unsolved, fitting_layout};

fn complaint(mines: u16, picture: &str) -> String {
    let error = analyse(&position(mines, picture).0, &Control::new()).unwrap_err();
    error.to_string()
}

#[test]
fn risks_match_brute_force_under_right_and_wrong_totals() {
    let mut chance = Chance::new(1);
    let mut impossible = 0;
    for round in 0..1200 {
        let real = small_position(&mut chance);
        let total = real.total_mines() + round % 3;
        let clues = Clues::from_fn(real.size(), total, |at| real.number(at));
        let layouts = all_layouts(&clues);
        let Ok(analysis) = analyse(&clues, &Control::new()) else {
            assert!(layouts.is_empty(), "{clues:?}");
            impossible += 1;
            continue;
        };
        for at in covered(&clues) {
            let mined = layouts.iter().filter(|it| it.is_mine(at)).count();
            let exact = mined as f64 / layouts.len() as f64;
            let risk = analysis.risk(at).unwrap();
            assert!((risk - exact).abs() < 1e-12, "{at} in {clues:?}");
            assert_eq!((risk == 0.0, risk == 1.0), (exact == 0.0, exact == 1.0));
        }
        assert!(open(&clues).iter().all(|&at| analysis.risk(at).is_none()));
    }
    assert!((100..800).contains(&impossible), "{impossible}");
}

#[test]
fn the_blamed_numbers_clash_and_none_is_innocent() {
    let mut chance = Chance::new(2);
    let mut blamed = 0;
    for _ in 0..500 {
        let real = small_position(&mut chance);
        let number = |at| {
            real.number(at)
                .map(|it| it + u8::from(chance.below(6) == 0))
        };
        let clues = Clues::from_fn(real.size(), real.total_mines(), number);
        let Err(Unsolved::Impossible(fault)) = analyse(&clues, &Control::new()) else {
            assert!(!all_layouts(&clues).is_empty());
            continue;
        };
        assert_eq!(
            fault.cells().is_empty(),
            fits(&clues, &open(&clues), &[], false)
        );
        if !fault.cells().is_empty() {
            blamed += 1;
            assert!(!fits(&clues, fault.cells(), &[], false));
            assert!(all_but_one(fault.cells()).all(|rest| fits(&clues, &rest, &[], false)));
        }
    }
    assert!(blamed > 100, "{blamed}");
}

#[test]
fn an_impossible_position_names_its_fault() {
    assert!(complaint(4, "4# ##").contains("number at 0,0 (x,y from 0) has too few"));
    assert!(complaint(2, "## 12").contains("numbers at 0,1; 1,1 (x,y from 0) cannot"));
    assert!(complaint(1, "#2##").contains("total is 1, but the numbers need at least 2"));
    assert!(complaint(3, "#1##").contains("total is 3, but there is room for at most 2"));
    assert!(complaint(1, "9# ##").contains("0,0"));
}

#[test]
fn a_total_between_two_that_fit_may_be_impossible() {
    let picture = "11## #22# ###2 #11#";
    assert!(
        [3, 5]
            .iter()
            .all(|&it| analyse(&position(it, picture).0, &Control::new()).is_ok())
    );
    assert!(complaint(4, picture).contains("no way to meet the numbers has a mine total of 4"));
}

#[test]
fn one_mine_decides_between_certainty_and_doubt() {
    let chain = |at: Pos| (at.y == 1 && at.x % 2 == 1).then_some(1);
    let risk = |rows, total| {
        let clues = Clues::from_fn(Size::of(255, rows), total, chain);
        analyse(&clues, &Control::new())
            .unwrap()
            .risk(Pos::new(0, 3))
    };
    // The 127 numbers need 64 mines or more, and have room for 127.
    assert_eq!(risk(4, 64), Some(0.0));
    assert!(risk(4, 65) > Some(0.0));
    assert_eq!(risk(255, 127 + 252 * 255), Some(1.0));
    assert!(risk(255, 126 + 252 * 255) < Some(1.0));
}

#[test]
fn risks_on_a_large_board_add_up_to_the_total() {
    let mut chance = Chance::new(4);
    let layout = random_layout(Size::of(120, 120), 2500, Pos::new(0, 0), &mut chance);
    let clues = seen(&layout, |at| at.y % 9 < 3 && at.x % 20 < 15);
    let analysis = analyse(&clues, &Control::new()).unwrap();
    let sum: f64 = clues
        .size()
        .positions()
        .filter_map(|at| analysis.risk(at))
        .sum();
    assert!((sum - 2500.0).abs() < 1e-7, "{sum}");
    assert!(analysis.safe().all(|at| !layout.is_mine(at)));
    assert!(analysis.mines().all(|at| layout.is_mine(at)));
    let fitted = fitting_layout(&clues, 1, &Control::new()).unwrap();
    assert_eq!(seen(&fitted, |at| clues.number(at).is_some()), clues);
}

#[test]
fn every_fitting_layout_is_equally_likely() {
    let (clues, _) = position(4, "#1#1##1#1# ##########");
    let layouts = all_layouts(&clues);
    let clues = &clues;
    let mut counts: HashMap<Layout, f64> = layouts.into_iter().map(|it| (it, 0.0)).collect();
    let kinds = counts.len() as f64;
    for seed in 0..10 * counts.len() as u64 {
        let layout = fitting_layout(clues, seed, &Control::new()).unwrap();
        *counts.get_mut(&layout).expect("it fits") += 1.0;
    }
    let chi_squared: f64 = counts.values().map(|n| (n - 10.0).powi(2) / 10.0).sum();
    assert!(
        chi_squared < kinds + 4.0 * (2.0 * kinds).sqrt(),
        "{chi_squared} of {kinds}"
    );
}

#[test]
fn an_endless_analysis_can_be_cancelled_from_another_thread() {
    let clues = seen(&lattice(41), is_knot);
    let control = Control::new();
    std::thread::scope(|scope| {
        let worker = scope.spawn(|| analyse(&clues, &control));
        control.cancel();
        assert_eq!(worker.join().unwrap().unwrap_err(), Unsolved::Cancelled);
    });
}
