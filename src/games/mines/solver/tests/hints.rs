use super::checker::{all_but_one, covered, fits, open};
use super::*;
use crate::games::mines::solver::analysis::Study;
use crate::games::mines::solver::control::Budget;
use crate::games::mines::solver::proof::Prover;
use crate::games::mines::solver::{
    Hint, Pattern, Proof, ProofKind, Reason, Verdict, generate, hint,
};

fn advice(mines: u16, picture: &str) -> Hint {
    let (clues, flags) = position(mines, picture);
    hint(&clues, &flags, &Control::new()).unwrap().unwrap()
}

fn proof(mines: u16, picture: &str) -> Proof {
    match advice(mines, picture) {
        Hint::Certain(proof) => proof,
        guess => panic!("{guess:?}"),
    }
}

fn check_proof(clues: &Clues, proof: &Proof) {
    let opposite = [(proof.cell, proof.verdict == Verdict::Safe)];
    let survives = |numbers: &[Pos], total| fits(clues, numbers, &opposite, total);
    assert!(
        !survives(&proof.numbers, proof.uses_total),
        "false: {proof:?}"
    );
    assert!(
        !proof.uses_total || survives(&proof.numbers, false),
        "needless total: {proof:?}"
    );
    for fewer in all_but_one(&proof.numbers) {
        assert!(
            survives(&fewer, proof.uses_total),
            "a spare number: {proof:?}"
        );
    }
    if !proof.uses_total {
        check_steps(clues, proof);
    }
    assert!(
        proof
            .pages()
            .iter()
            .all(|page| !page.text.contains(['{', '}']))
    );
}

/// Each step must follow from its own numbers and the steps before it.
fn check_steps(clues: &Clues, proof: &Proof) {
    let mut facts: Vec<(Pos, bool)> = Vec::new();
    let mut refuted = false;
    for step in &proof.steps {
        assert!(step.numbers.iter().all(|at| proof.numbers.contains(at)));
        let safe = step.safe.iter().map(|&at| (at, false));
        let found: Vec<_> = safe
            .chain(step.mines.iter().map(|&at| (at, true)))
            .collect();
        refuted = found.is_empty() && !fits(clues, &step.numbers, &facts, false);
        for &(at, mined) in &found {
            let otherwise = [&facts[..], &[(at, !mined)]].concat();
            let follows = !fits(clues, &step.numbers, &otherwise, false);
            assert!(
                follows || matches!(step.reason, Reason::Suppose(..)),
                "{step:?} in {proof:?}"
            );
        }
        facts.extend(found);
    }
    let claim = (proof.cell, proof.verdict == Verdict::Mine);
    let supposed = (claim.0, !claim.1);
    assert!(
        facts.contains(if refuted { &supposed } else { &claim }),
        "{proof:?}"
    );
}

/// Follows the coach through a game, checking every hint. Returns its proofs and guesses.
fn follow_coach(layout: &Layout, first: Pos) -> (Vec<Proof>, usize) {
    let size = layout.size();
    let (mut opened, mut flags) = (vec![first], Vec::new());
    let (mut proofs, mut guesses) = (Vec::new(), 0);
    loop {
        let clues = seen(layout, |at| opened.contains(&at));
        let analysis = analyse(&clues, &Control::new()).unwrap();
        let Some(hint) = hint(&clues, &flags, &Control::new()).unwrap() else {
            assert_eq!(opened.len() + flags.len(), size.cells());
            return (proofs, guesses);
        };
        let (cell, risk) = (hint.cell(), analysis.risk(hint.cell()).unwrap());
        assert!(!flags.contains(&cell));
        match hint {
            Hint::Certain(proof) => {
                assert_eq!(risk, f64::from(proof.verdict == Verdict::Mine));
                check_proof(&clues, &proof);
                proofs.push(proof);
            }
            Hint::Guess(guess) => {
                assert!(guess.risk == risk && risk < 1.0 && analysis.safe().next().is_none());
                guesses += 1;
            }
        }
        // The player is always lucky, so that the game goes on.
        match (risk == 1.0, layout.is_mine(cell)) {
            (true, _) => flags.push(cell),
            (_, false) => opened.push(cell),
            _ => opened.extend(covered(&clues).into_iter().find(|&at| !layout.is_mine(at))),
        }
    }
}

#[test]
fn every_hint_of_crowded_games_is_proven_with_no_number_to_spare() {
    let (mut chance, first) = (Chance::new(1), Pos::new(2, 2));
    let games = (0..40).map(|_| random_layout(Size::of(7, 6), 11, first, &mut chance));
    let proofs: Vec<Proof> = games.flat_map(|it| follow_coach(&it, first).0).collect();
    for kind in [
        ProofKind::Single,
        ProofKind::Pair,
        ProofKind::Chain,
        ProofKind::MineCount,
    ] {
        assert!(
            proofs.iter().filter(|it| it.kind() == kind).count() > 10,
            "{kind:?}"
        );
    }
    assert!(
        proofs
            .iter()
            .flat_map(|it| &it.steps)
            .any(|step| step.imagined)
    );
}

#[test]
fn the_coach_never_guesses_on_a_no_guess_board() {
    let first = Pos::new(4, 4);
    for (side, mines, games) in [(9, 10, 5), (9, 22, 5), (16, 40, 1)] {
        for seed in 0..games {
            let layout = generate(Size::of(side, side), mines, first, seed, &Control::new());
            assert_eq!(follow_coach(&layout.unwrap(), first).1, 0);
        }
    }
}

#[test]
fn every_hint_of_an_expert_game_is_proven() {
    let first = Pos::new(3, 3);
    let layout = random_layout(Size::of(30, 16), 99, first, &mut Chance::new(3));
    assert!(follow_coach(&layout, first).0.len() > 400);
}

#[test]
fn no_fewer_numbers_decide_any_cell() {
    let (mut chance, mut longer) = (Chance::new(2), 0);
    for _ in 0..1500 {
        let clues = small_position(&mut chance);
        let Some(Hint::Certain(proof)) = hint(&clues, &[], &Control::new()).unwrap() else {
            continue;
        };
        let (numbers, most) = (open(&clues), proof.numbers.len() as u32);
        longer += usize::from(most > 1);
        for chosen in (1..1u32 << numbers.len()).filter(|it| it.count_ones() < most) {
            let places = (0..numbers.len()).filter(|place| chosen >> place & 1 == 1);
            let fewer: Vec<Pos> = places.map(|place| numbers[place]).collect();
            let is_open =
                |at| [false, true].map(|mined| fits(&clues, &fewer, &[(at, mined)], false));
            assert!(
                covered(&clues)
                    .into_iter()
                    .all(|at| is_open(at) == [true; 2]),
                "{proof:?}"
            );
        }
    }
    assert!(longer > 30, "{longer}");
}

#[test]
fn a_hint_shows_its_numbers_and_leads_from_a_flag_to_a_safe_cell() {
    assert_eq!(
        advice(2, "0000 0111 01## 01##").text(),
        "The 1 at row 2, column 2 touches only one covered cell, so that cell is a mine. \
         You can flag the mine at row 3, column 3."
    );
    let next = proof(2, "0000 0111 01F# 01##");
    assert_eq!((next.cell, next.kind()), (Pos::new(3, 2), ProofKind::Pair));
    assert_eq!(next.verdict, Verdict::Safe);
}

#[test]
fn a_flag_is_called_wrong_only_when_the_numbers_prove_it() {
    let wrong = proof(2, "0000 0111 01#F 01##");
    assert!(wrong.wrong_flag && wrong.cell == Pos::new(3, 2));
    assert!(
        wrong
            .text()
            .ends_with("The flag at row 3, column 4 is wrong: that cell is safe.")
    );
    assert!(matches!(advice(1, "11 FF"), Hint::Guess(_)));
}

#[test]
fn well_known_patterns_are_named() {
    for (mines, picture, pattern) in [
        (3, "1111 #### ####", Pattern::TwoOnes),
        (4, "12221 ##### #####", Pattern::OneTwo),
        (3, "121 ### ###", Pattern::OneTwoOne),
        (3, "##1 ##2 ##2 ##1", Pattern::OneTwoTwoOne),
    ] {
        assert_eq!(proof(mines, picture).pattern, Some(pattern), "{picture}");
    }
    assert!(
        advice(3, "121 ### ###")
            .text()
            .starts_with("This is the 1-2-1 pattern")
    );
}

#[test]
fn a_chain_is_walked_step_by_step() {
    let pages = advice(4, "01## 13## #### ####").pages();
    let texts: Vec<&str> = pages.iter().map(|page| page.text.as_str()).collect();
    assert_eq!(
        texts,
        [
            "Imagine that there is no mine at row 3, column 3.",
            "The 3 at row 2, column 2 can have only 1 mine in the cells that it shares with the 1 at \
             row 2, column 1. The first number needs more, so its remaining neighbours are mines.",
            "Then the 1 at row 1, column 2 would touch too many mines, so what we imagined is wrong. \
             You can flag the mine at row 3, column 3."
        ]
    );
    assert!(pages[0].imagined && pages[0].safe == [Pos::new(2, 2)]);
    assert!(!pages[2].imagined && pages[2].mines == [Pos::new(2, 2)]);
}

#[test]
fn an_ending_that_needs_the_total_is_no_guess() {
    let proof = proof(1, "01## 01##");
    assert_eq!((proof.cell.x, proof.kind()), (3, ProofKind::MineCount));
    assert!(
        proof
            .text()
            .starts_with("The mine total decides this: the board has 1 mine.")
    );
}

#[test]
fn a_position_too_complex_to_analyse_still_has_proofs_nearby() {
    let (clues, control) = (seen(&lattice(21), is_knot), Control::new());
    let budget = &mut Budget::new(&control, u64::MAX);
    let mut prover = Prover::short_sighted(Study::new(&clues), budget).unwrap();
    let claims = prover.certain.clone();
    assert!(claims.len() > 10);
    for claim in claims {
        let cited = prover.simplest(&[claim], budget).unwrap().unwrap();
        check_proof(&clues, &prover.explain(&cited, &|_| false));
    }
}

#[test]
fn a_finished_board_has_no_hint() {
    let (clues, flags) = position(1, "1F 11");
    assert_eq!(hint(&clues, &flags, &Control::new()), Ok(None));
}

#[test]
fn odds_are_never_rounded_to_a_certainty() {
    let shown = [0.0, 1e-300, 0.125, 0.999, 1.0].map(crate::games::mines::text::percent);
    assert_eq!(shown, ["0%", "under 1%", "13%", "over 99%", "100%"]);
}
