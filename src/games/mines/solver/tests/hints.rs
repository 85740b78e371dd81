use super::checker::{all_but_one, covered, fits, open};
use super::*;
use crate::games::mines::solver::analysis::Study;
use crate::games::mines::solver::control::Budget;
use crate::games::mines::solver::proof::{Prover, Teacher};
use crate::games::mines::solver::{
    Bound, Group, Hint, Pattern, Proof, ProofKind, Reason, Verdict, generate, hint, simplest_proof,
};
use crate::games::mines::text::{Letter, Mark};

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

fn check_proof(clues: &Clues, flags: &[Pos], proof: &Proof) {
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
    check_steps(clues, flags, proof);
    for slide in proof.as_hint() {
        assert!(
            !slide.text.contains(['{', '}']) && !slide.text.contains("column"),
            "{slide:?}"
        );
        for by_ear in [&slide.brief, &slide.spoken] {
            let is_for_the_eye = by_ear.contains("to see") || by_ear.contains("dashed");
            assert!(!is_for_the_eye, "{by_ear}");
        }
        for &(ref name, tint) in &slide.tints {
            let is_number = slide.text[name.clone()].ends_with(|it: char| it.is_ascii_digit());
            let is_drawn = |&mark: &Mark| match mark {
                Mark::Group(letter, ..) => !is_number && Some(letter) == tint,
                Mark::Clue(Some(letter)) => is_number && Some(letter) == tint,
                Mark::Broken => tint.is_none(),
                _ => false,
            };
            assert!(slide.marks.values().any(is_drawn), "{slide:?}");
        }
    }
    let (nudge, first) = Hint::Certain(proof.clone()).nudge();
    let is_clue =
        |(&at, &mark): (&Pos, &Mark)| mark == Mark::Clue(None) && clues.number(at).is_some();
    assert!(
        nudge.marks.iter().all(is_clue) && !nudge.text.is_empty(),
        "{nudge:?}"
    );
    assert!(proof.uses_total || nudge.marks.contains_key(&first.unwrap()));
    let decided: Vec<Pos> = proof.decided(proof.verdict).collect();
    let analysis = analyse(clues, &Control::new()).unwrap();
    let risk = Some(f64::from(proof.verdict == Verdict::Mine));
    assert!(decided.contains(&proof.cell) && decided.iter().all(|&at| analysis.risk(at) == risk));
}

type Facts = Vec<(Pos, bool)>;

/// Each step must follow from its own numbers and what holds before it.
fn check_steps(clues: &Clues, flags: &[Pos], proof: &Proof) {
    let mut facts: Facts = flags
        .iter()
        .chain(&proof.plain_mines)
        .map(|&at| (at, true))
        .collect();
    let analysis = analyse(clues, &Control::new()).unwrap();
    facts.retain(|&(at, _)| analysis.risk(at) == Some(1.0));
    let mut supposed: Vec<usize> = Vec::new();
    let mut is_broken = false;
    for step in &proof.steps {
        let mined = step.verdict == Verdict::Mine;
        let mut numbers: Vec<Pos> = step
            .groups
            .iter()
            .flat_map(|group| check_group(clues, &facts, group))
            .collect();
        let mut total = false;
        match step.reason {
            Reason::Number(it) | Reason::Overfull(it) | Reason::Starved(it) => numbers.push(it.at),
            Reason::Total { .. } | Reason::TooManyInAll { .. } | Reason::TooFewInAll { .. } => {
                total = true
            }
            Reason::Suppose => supposed.push(facts.len()),
            Reason::Refuted => {
                let first = facts.drain(supposed.pop().unwrap()..).next();
                assert!(
                    is_broken && first == Some((step.cells[0], !mined)),
                    "{proof:?}"
                );
            }
            Reason::EveryWay => panic!("no argument: {proof:?}"),
        }
        is_broken = step.cells.is_empty();
        assert!(
            !step.cells.is_empty() || !fits(clues, &numbers, &facts, total),
            "{step:?} in {proof:?}"
        );
        for &at in step.cells.iter().take(8) {
            let otherwise = [&facts[..], &[(at, !mined)]].concat();
            let is_given = matches!(step.reason, Reason::Suppose | Reason::Refuted);
            assert!(
                is_given || !fits(clues, &numbers, &otherwise, total),
                "{step:?} in {proof:?}"
            );
        }
        facts.extend(step.cells.iter().map(|&at| (at, mined)));
    }
    assert!(supposed.is_empty() && facts.contains(&(proof.cell, proof.verdict == Verdict::Mine)));
}

/// No placing of mines in the group breaks its bound. Returns the numbers behind it.
fn check_group(clues: &Clues, facts: &Facts, group: &Group) -> Vec<Pos> {
    let mut numbers: Vec<Pos> = group
        .rests_on
        .iter()
        .flat_map(|it| check_group(clues, facts, it))
        .collect();
    numbers.push(group.number.at);
    for mines in 0..1u32 << group.cells.len() {
        let count = mines.count_ones() as usize;
        let is_within = match group.bound {
            Bound::AtLeast => count >= group.mines,
            Bound::AtMost => count <= group.mines,
            Bound::Exactly => count == group.mines,
        };
        let placed = (0..)
            .zip(&group.cells)
            .map(|(bit, &at)| (at, mines >> bit & 1 == 1));
        let facts: Facts = facts.iter().copied().chain(placed).collect();
        assert!(
            is_within || !fits(clues, &numbers, &facts, false),
            "{group:?}"
        );
    }
    numbers
}

/// Follows the coach through a game, checking every hint. Returns its proofs and guesses.
fn follow_coach(layout: &Layout, first: Pos, flagging: bool) -> (Vec<Proof>, usize) {
    let mut opened = vec![first];
    let mut proofs = Vec::new();
    let mut guesses = 0;
    while opened.len() + usize::from(layout.mine_count()) < layout.size().cells() {
        let clues = seen(layout, |at| opened.contains(&at));
        let analysis = analyse(&clues, &Control::new()).unwrap();
        let flags: Vec<Pos> = analysis.mines().filter(|_| flagging).collect();
        let hint = hint(&clues, &flags, &Control::new()).unwrap().unwrap();
        let cell = hint.cell();
        let risk = analysis.risk(hint.cell()).unwrap();
        match hint {
            Hint::Certain(proof) => {
                assert_eq!((risk, proof.verdict), (0.0, Verdict::Safe));
                check_proof(&clues, &flags, &proof);
                proofs.push(proof);
            }
            Hint::Guess(guess) => {
                assert!(guess.risk == risk && risk < 1.0 && analysis.safe().next().is_none());
                guesses += 1;
            }
        }
        // The player is always lucky, so that the game goes on.
        opened.extend(
            std::iter::once(cell)
                .chain(covered(&clues))
                .find(|&at| !layout.is_mine(at)),
        );
    }
    (proofs, guesses)
}

#[test]
fn every_hint_of_crowded_games_is_proven_with_no_number_to_spare() {
    let mut chance = Chance::new(1);
    let first = Pos::new(2, 2);
    let games = (0..40).map(|_| random_layout(Size::of(7, 6), 11, first, &mut chance));
    let proofs: Vec<Proof> = games
        .zip([false, true].into_iter().cycle())
        .flat_map(|(it, flagging)| follow_coach(&it, first, flagging).0)
        .collect();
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
}

#[test]
fn the_coach_never_guesses_on_a_no_guess_board() {
    let first = Pos::new(4, 4);
    for (side, mines, games) in [(9, 10, 5), (9, 22, 5), (16, 40, 1)] {
        for seed in 0..games {
            let layout = generate(Size::of(side, side), mines, first, seed, &Control::new());
            assert_eq!(follow_coach(&layout.unwrap(), first, false).1, 0);
        }
    }
}

#[test]
fn every_hint_of_an_expert_game_is_proven() {
    let first = Pos::new(3, 3);
    let layout = random_layout(Size::of(30, 16), 99, first, &mut Chance::new(3));
    assert!(follow_coach(&layout, first, true).0.len() > 300);
}

#[test]
fn no_fewer_numbers_decide_the_cell() {
    let mut chance = Chance::new(2);
    let mut longer = 0;
    for _ in 0..1500 {
        let clues = small_position(&mut chance);
        let Some(Hint::Certain(proof)) = hint(&clues, &[], &Control::new()).unwrap() else {
            continue;
        };
        let numbers = open(&clues);
        let most = proof.numbers.len() as u32;
        longer += usize::from(most > 1);
        for chosen in (1..1u32 << numbers.len()).filter(|it| it.count_ones() < most) {
            let places = (0..numbers.len()).filter(|place| chosen >> place & 1 == 1);
            let fewer: Vec<Pos> = places.map(|place| numbers[place]).collect();
            let opposite = [(proof.cell, proof.verdict == Verdict::Safe)];
            assert!(
                proof.uses_total || fits(&clues, &fewer, &opposite, false),
                "{proof:?}"
            );
        }
    }
    assert!(longer > 30, "{longer}");
}

#[test]
fn neither_a_plain_mine_nor_a_right_flag_is_proved_again() {
    let said = |picture| advice(2, picture).slides().remove(0).text;
    let text = "The 1 already touches its mine, so its other neighbours are safe.";
    assert_eq!(said("0000 0111 01F# 01##"), text);
    assert_eq!(
        said("0000 0111 01## 01##"),
        format!("The marked mine is plain to see. {text}")
    );
    assert_eq!(proof(2, "0000 0111 01F# 01##").kind(), ProofKind::Pair);
}

#[test]
fn a_group_is_drawn_for_the_eye_and_listed_for_the_ear() {
    let [slide] = &advice(3, "1111 #### ####").slides()[..] else {
        panic!("one slide")
    };
    assert_eq!(
        slide.text,
        "Pattern: 1-1. The right 1 needs a mine in group A. That mine also touches the left 1, \
         which needs no more, so its other cells are safe."
    );
    let tinted: Vec<&str> = slide
        .tints
        .iter()
        .map(|it| &slide.text[it.0.clone()])
        .collect();
    assert_eq!(tinted, ["right 1", "A", "left 1"]);
    assert!(slide.brief.contains("The 1 at row 1, column 4 needs") && !slide.brief.contains(';'));
    assert_eq!(
        slide.marks[&Pos::new(3, 1)],
        Mark::Group(Letter(0), Bound::Exactly, 1)
    );
    assert!(
        slide
            .spoken
            .contains("(group A with 1 mine: row 2, column 3; row 2, column 4)")
    );
}

#[test]
fn a_flag_is_called_wrong_only_when_the_numbers_prove_it() {
    let wrong = proof(2, "0000 0111 01#F 01##");
    assert!(wrong.wrong_flag && wrong.cell == Pos::new(3, 2));
    assert!(
        Hint::Certain(wrong)
            .text()
            .ends_with("The flag at row 3, column 4 is wrong: that cell is safe.")
    );
    assert!(matches!(advice(1, "11 FF"), Hint::Guess(_)));
}

#[test]
fn well_known_patterns_are_named() {
    for (mines, picture, cell, pattern) in [
        (3, "1111 #### ####", (2, 1), Pattern::OneOne),
        (4, "12221 ##### #####", (2, 1), Pattern::OneTwo),
        (3, "121 ### ###", (0, 1), Pattern::OneTwoOne),
        (3, "##1 ##2 ##2 ##1", (1, 1), Pattern::OneTwoTwoOne),
        (3, "11111 ##1## ##### #####", (2, 2), Pattern::Hole),
        (3, "1### #1## #### ####", (2, 2), Pattern::OneOne),
        (2, "#1# 11# ### ###", (2, 2), Pattern::Triangle),
        (4, "01## 13## #### ####", (2, 2), Pattern::OneThreeOneCorner),
        (4, "001# 002# 122# ####", (3, 3), Pattern::TwoTwoTwoCorner),
    ] {
        let (clues, flags) = position(mines, picture);
        let proof = simplest_proof(&clues, &flags, |at, _| at == cell.into(), &Control::new());
        assert_eq!(
            proof.unwrap().unwrap().pattern(),
            Some(pattern),
            "{picture}"
        );
    }
}

#[test]
fn a_pattern_counts_numbers_less_their_known_mines() {
    let slide = advice(5, "1F1 232 ### ###").slides().remove(0);
    assert!(
        slide.text.contains("this 2-3-2 is a 1-2-1"),
        "{}",
        slide.text
    );
    assert!((0..3).all(|x| matches!(slide.marks[&Pos::new(x, 1)], Mark::Clue(_))));
    assert_eq!([0, 1, 2].map(|x| slide.reduced[&Pos::new(x, 1)]), [1, 2, 1]);
}

#[test]
fn a_pattern_on_other_numbers_says_which_it_is_on() {
    let (clues, flags) = position(3, "#2## #2## ####");
    let proof = simplest_proof(
        &clues,
        &flags,
        |at, _| at == Pos::new(1, 2),
        &Control::new(),
    );
    let text = proof.unwrap().unwrap().as_hint().remove(0).text;
    assert!(
        text.starts_with("Pattern: this 2-2 works like a 1-1."),
        "{text}"
    );
}

#[test]
fn a_supposition_stays_drawn_until_it_is_refuted() {
    let mut chance = Chance::new(1);
    let control = Control::new();
    let mut what_ifs = 0;
    for _ in 0..60 {
        let layout = Layout::from_fn(Size::of(6, 5), |_| chance.below(3) == 0);
        let clues = seen(&layout, |_| chance.below(2) == 0);
        for cell in analyse(&clues, &control).unwrap().safe() {
            let proof = simplest_proof(&clues, &[], |at, _| at == cell, &control);
            let proof = proof.unwrap().unwrap();
            check_proof(&clues, &[], &proof);
            if proof.steps[0].reason == Reason::Suppose {
                let mut marks: Vec<Mark> =
                    proof.as_hint().iter().map(|it| it.marks[&cell]).collect();
                assert_eq!(marks.pop(), Some(Mark::Safe));
                assert!(marks.len() > 1 && marks.iter().all(|&it| it == Mark::SupposedMine));
                let slides = proof.as_hint();
                for slide in &slides[1..slides.len() - 1] {
                    let text = &slide.text;
                    let words = ["would", "could", "what if", "What if", "Still supposing"];
                    assert!(words.iter().any(|it| text.contains(it)), "{text}");
                    assert!(slide.faint.contains(&cell), "{slide:?}");
                }
                what_ifs += 1;
            }
        }
    }
    assert!(what_ifs > 3, "{what_ifs}");
}

#[test]
fn an_ending_that_needs_the_total_is_no_guess() {
    let proof = proof(1, "01## 01##");
    assert_eq!((proof.cell.x, proof.kind()), (3, ProofKind::MineCount));
    assert!(
        Hint::Certain(proof)
            .text()
            .starts_with("The mine total decides this: one mine is left.")
    );
}

#[test]
fn a_position_too_complex_to_analyse_still_has_proofs_nearby() {
    let clues = seen(&lattice(21), is_knot);
    let control = Control::new();
    let budget = &mut Budget::new(&control, u64::MAX);
    let prover = Prover::short_sighted(Study::new(&clues), budget).unwrap();
    let claims = prover.certain.clone();
    let mut teacher = Teacher::new(prover, &[]);
    assert!(claims.len() > 10);
    for claim in claims {
        let proof = teacher.simplest(&[claim], budget).unwrap().unwrap();
        assert!(!fits(
            &clues,
            &proof.numbers,
            &[(proof.cell, !claim.1)],
            false
        ));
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
