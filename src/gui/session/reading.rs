//! What the keys for playing by ear read out.

use super::Session;
use super::scene::Scene;
use crate::base::game::Game;
use crate::base::grid::Pos;
use crate::gui::board::Look;
use crate::gui::kit::counters::Counter;
use crate::i18n::{tr, trn};

impl<S: Scene> Session<S> {
    pub(super) fn read_counters(&self) {
        let mut words: Vec<_> = self
            .counter_values()
            .iter()
            .map(Counter::to_string)
            .collect();
        words.extend(
            self.read(|game, _| game.is_assisted())
                .then(|| tr!("assisted")),
        );
        if !self.is_paused() {
            words.extend(self.read(|game, _| self.scene.remarks(game)));
        }
        self.scene.board().announce(&words.join(", "));
    }

    pub(super) fn read_row(&self) {
        let board = self.scene.board();
        let y = board.cursor().y;
        let cells: Vec<String> = self.read(|game, _| {
            let row = (0..game.size().columns()).map(|x| Pos::new(x, y));
            row.map(|at| self.scene.look(game, at).describe()).collect()
        });
        board.announce(&row_words(&cells));
    }
}

/// Three or more equal cells side by side are counted.
fn row_words(cells: &[String]) -> String {
    let runs = cells.chunk_by(|a, b| a == b).map(|run| match run {
        // Translators: spoken for equal cells side by side, as in "covered 5 times".
        [what, _, _, ..] => trn!(
            "{what} {n} time",
            "{what} {n} times",
            run.len(),
            what = what
        ),
        _ => run.join("; "),
    });
    let cells = runs.collect::<Vec<_>>().join("; ");
    // Translators: spoken before all the cells of a row, from left to right.
    tr!("The row: {cells}", cells = cells)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_row_names_each_cell_and_counts_the_long_runs() {
        let cells = ["1", "1", "flag", "covered", "covered", "covered", "1"].map(String::from);
        assert_eq!(row_words(&cells), "The row: 1; 1; flag; covered 3 times; 1");
    }
}
