use super::*;
use crate::base::chance::Chance;
use crate::base::game::{Outcome, Recording};
use crate::games::Category;
use crate::games::mines::formats::{self, Loaded};

const CORNER: &str = ". . . . .
                      . . . . .
                      . . * . *
                      . . . * .";

fn with(shortcut: Option<Shortcut>, picture: &str, moves: &[Move]) -> Minesweeper {
    let mut game = game(picture);
    game.play(0, &Input::Shortcut(shortcut));
    for &mv in moves {
        game.play(0, &Input::Act(mv));
    }
    game
}

#[test]
fn a_click_on_a_number_flags_only_what_must_be_mines_and_only_if_asked() {
    let click = |shortcut, number| {
        let moves = [Move::Open(at(0, 0)), number];
        with(shortcut, CORNER, &moves).field().flags()
    };
    let on = Some(Shortcut::ClickFlags);
    assert_eq!(click(on, Move::Open(at(1, 1))), [at(2, 2)]);
    assert_eq!(click(on, Move::Chord(at(1, 1))), [at(2, 2)]);
    assert_eq!(click(on, Move::Open(at(2, 1))), []);
    assert_eq!(click(on, Move::Open(at(99, 99))), []);
    assert_eq!(click(None, Move::Open(at(1, 1))), []);
}

#[test]
fn the_obvious_moves_trust_no_flag_and_are_undone_with_their_move() {
    let moves = [Move::Mark(at(3, 2)), Move::Open(at(0, 0))];
    let walled = ". . . . . * .
                  . . . . . * .
                  . . * . * * .
                  . . . * . * .";
    let played = "00002F# 01124F# 01F3FF# 012F4F#".replace(' ', "");
    let mut game = with(Some(Shortcut::ObviousMoves), walled, &moves);
    assert_eq!(seen(&game), played);
    game.play(0, &Input::Undo);
    assert_eq!(seen(&game), "#################F##########");
    game.play(0, &Input::Redo);
    assert_eq!(seen(&game), played);
}

#[test]
fn a_game_is_filed_under_the_shortcut_that_saved_most_at_any_move() {
    let category = |shortcuts: &[Option<Shortcut>]| {
        let mut game = game(CORNER);
        for &shortcut in shortcuts {
            game.play(0, &Input::Shortcut(shortcut));
            game.play(0, &Input::Act(Move::Mark(at(0, 0))));
        }
        game.summary(0).category
    };
    let flags = Some(Shortcut::ClickFlags);
    let obvious = Some(Shortcut::ObviousMoves);
    assert_eq!(category(&[None]), "5x4/3/safe");
    assert_eq!(category(&[flags, None]), "5x4/3/safe/click-flags");
    assert_eq!(category(&[obvious, flags]), "5x4/3/safe/obvious-moves");
    assert_eq!(
        Category::new(Minesweeper::KIND, "9x9/10/safe/strict/obvious-moves").name(),
        "Beginner, Safe start, Strict, Automatic moves"
    );
}

/// Flags anywhere, opens safe cells and chords, and takes some of it back.
fn any_game(shortcut: Shortcut, chance: &mut Chance) -> Recording<Minesweeper> {
    let board = BoardSpec::new(9, 8, 16, Start::Opening).unwrap();
    let layout = Layout::random(board, at(4, 4), chance);
    let mut recording = Recording::new(Setup {
        shortcut: Some(shortcut),
        ..Setup::given(layout.clone())
    });
    for now in 0..40 {
        let cell = board.size.pos(chance.below(board.size.cells()));
        let input = match chance.below(10) {
            0 => Input::Undo,
            1 => Input::Redo,
            2 => Input::Act(Move::Chord(cell)),
            3 => Input::Act(Move::Mark(cell)),
            _ if layout.is_mine(cell) => Input::Wait,
            _ => Input::Act(Move::Open(cell)),
        };
        recording.inputs.push((now, input));
    }
    recording
}

#[test]
fn the_obvious_moves_never_lose_and_leave_nothing_that_one_number_decides() {
    let mut chance = Chance::new(5);
    for _ in 0..60 {
        let recording = any_game(Shortcut::ObviousMoves, &mut chance);
        let mut game = Minesweeper::new(&recording.setup);
        for (now, input) in &recording.inputs {
            let events = game.play(*now, input);
            if !matches!(
                (input, &events[..]),
                (Input::Act(Move::Open(_)), [Event::Opened { .. }])
            ) {
                continue;
            }
            assert_ne!(game.outcome(), Some(Outcome::Lost));
            let field = game.field();
            let size = field.size();
            let covered = |at| size.neighbours(at).filter(|&it| field.number(it).is_none());
            let is_full = |at| field.number(at) == Some(covered(at).count() as u8);
            for number in size.positions().filter(|&it| !is_full(it)) {
                let mines = covered(number).filter(|&it| size.neighbours(it).any(is_full));
                assert_ne!(field.number(number), Some(mines.count() as u8));
            }
        }
    }
}

#[test]
fn a_game_with_shortcuts_is_stored_and_exported_as_it_was_played() {
    let mut chance = Chance::new(6);
    let folder = tempfile::tempdir().unwrap();
    for shortcut in [Shortcut::ClickFlags, Shortcut::ObviousMoves].repeat(20) {
        let recording = any_game(shortcut, &mut chance);
        let end = seen(&recording.play_back());
        let text = serde_json::to_string(&(&recording.setup, &recording.inputs)).unwrap();
        let (setup, inputs) = serde_json::from_str(&text).unwrap();
        assert_eq!(seen(&Recording { setup, inputs }.play_back()), end);

        let replay = Loaded::Replay {
            recording,
            player: None,
            played: None,
        };
        let file = folder.path().join("game.rawvf");
        formats::save(&file, &replay).unwrap();
        let Ok(Loaded::Replay { recording, .. }) = formats::load(&file) else {
            panic!("the export is no replay");
        };
        assert_eq!(seen(&recording.play_back()), end);
    }
}
