//! The text of Minesweeper's Rules window.

use strum::IntoEnumIterator;

use crate::games::mines::rules::{Level, Start};
use crate::i18n::tr;

pub fn sections() -> Vec<(String, String)> {
    let levels = Level::iter().map(|level| {
        tr!(
            "{name}: {value}",
            name = level.name(),
            value = level.board(Start::Safe).dimensions()
        )
    });
    vec![
        (
            tr!("The aim"),
            tr!(
                "Open every cell that has no mine. A number says how many of the eight cells around it hide a mine. Open a mine, and the game is lost."
            ),
        ),
        (
            tr!("With the mouse"),
            tr!(
                "A left click opens a cell. A right click or a long press plants a flag. When a number has all its flags, click it to open its other neighbours: that is a chord. Both buttons together, the middle button and Shift with a click chord too."
            ),
        ),
        (
            tr!("With the keyboard"),
            tr!(
                "The arrow keys move. Space or Enter opens or chords, and F flags. J jumps to the next covered cell beside a number. With a screen reader, N reads the neighbours and C the counters."
            ),
        ),
        (
            tr!("No guessing"),
            tr!(
                "Logic alone can finish a no-guess board. If you are stuck, Hint shows a move and says why it is right; ask again and it makes the move. A game with a hint, the odds or an undo is assisted, and sets no record."
            ),
        ),
        (tr!("Levels"), levels.collect::<Vec<_>>().join("\n")),
    ]
}
