//! `clicks`: the shortest way through each board.

use serde::Serialize;

use super::json_line;
use super::positions::{Answer, Question};
use crate::base::grid::Pos;
use crate::base::io::shown;
use crate::games::mines::rules::Move;
use crate::games::mines::solver::fewest_clicks;
use crate::i18n::tr;

#[derive(Serialize)]
struct ClicksJson<'a> {
    file: &'a str,
    fewest: usize,
    exact: bool,
    moves: Vec<Click>,
}

#[derive(Serialize)]
struct Click {
    kind: &'static str,
    cell: Pos,
}

impl From<&Move> for Click {
    fn from(&mv: &Move) -> Self {
        let kind = match mv {
            Move::Open(_) => "open",
            Move::Mark(_) => "flag",
            Move::Chord(_) => "chord",
        };
        let cell = mv.cell();
        Self { kind, cell }
    }
}

pub fn clicks(question: &Question) -> Answer {
    let unknown =
        || tr!("The fewest clicks are known only if every mine is, and a position hides them.");
    let (layout, _) = question.loaded.layout().ok_or_else(unknown)?;
    let route = fewest_clicks(&layout, question.control).expect("nothing cancels a command");
    let moves: Vec<Click> = route.moves.iter().map(Click::from).collect();
    if question.json {
        return Ok(json_line(&ClicksJson {
            file: question.file,
            fewest: moves.len(),
            exact: route.exact,
            moves,
        }));
    }
    let lines = moves
        .iter()
        .map(|Click { kind, cell }| format!("  {kind} {cell}\n"));
    let name = shown(question.file);
    let lines = lines.collect::<String>();
    Ok(format!("{name}: {}\n{lines}", route.text()))
}
