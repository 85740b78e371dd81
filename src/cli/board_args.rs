//! The options that describe a Minesweeper board.

use std::str::FromStr;

use clap::Args;
use clap::builder::{PossibleValuesParser, TypedValueParser};
use strum::IntoEnumIterator;

use super::Failure;
use crate::games::mines::rules::{BoardSpec, Grade, Level, Start};
use crate::i18n::tr;

#[derive(Args, Clone, Debug, Default, PartialEq)]
pub struct BoardArgs {
    /// A standard level [default: beginner]
    #[arg(long, ignore_case = true, conflicts_with_all = ["size", "mines"],
          value_parser = one_of::<Level>())]
    level: Option<Level>,
    /// Columns x rows, each from 2 to 255
    #[arg(long, value_name = "WxH", requires = "mines", value_parser = parse_size)]
    size: Option<(u64, u64)>,
    /// From 1 to one less than the number of cells
    #[arg(long, value_name = "N", requires = "size", allow_negative_numbers = true, value_parser = parse_mines)]
    mines: Option<u64>,
    /// How the first click is protected [default: no-guess]
    #[arg(long, ignore_case = true, value_parser = one_of::<Start>())]
    start: Option<Start>,
    /// The hardest thinking that a no-guess board asks for [default: any]
    #[arg(long, ignore_case = true, value_parser = one_of::<Grade>())]
    grade: Option<Grade>,
}

impl BoardArgs {
    pub fn spec(&self) -> Result<BoardSpec, Failure> {
        let start = self.start.unwrap_or(Start::NoGuess);
        if self.grade.is_some() && start != Start::NoGuess {
            return Err(Failure::usage(tr!(
                "Only a no-guess board has a grade. Leave out --grade or --start."
            )));
        }
        let board = match (self.size, self.mines) {
            (Some((columns, rows)), Some(mines)) => {
                BoardSpec::new(columns, rows, mines, start).map_err(Failure::usage)?
            }
            _ => self.level.unwrap_or(Level::Beginner).board(start),
        };
        Ok(board.graded(self.grade))
    }
}

/// Takes any of an enum's ids, and lists them in the help.
pub fn one_of<T>() -> impl TypedValueParser<Value = T>
where
    T: IntoEnumIterator + Into<&'static str> + FromStr<Err = strum::ParseError>,
    T: Clone + Send + Sync + 'static,
{
    PossibleValuesParser::new(T::iter().map(T::into)).try_map(|id| id.to_ascii_lowercase().parse())
}

/// Reads `WxH`. The caller checks the range, which differs by game.
pub fn parse_size(text: &str) -> Result<(u64, u64), String> {
    let sides = text.split_once(['x', 'X', '×']);
    sides
        .and_then(|(columns, rows)| Some((columns.trim().parse().ok()?, rows.trim().parse().ok()?)))
        .ok_or_else(|| tr!("Write a size as columns x rows in whole numbers, such as 4x4."))
}

fn parse_mines(text: &str) -> Result<u64, String> {
    text.trim()
        .parse()
        .map_err(|_| tr!("Use a whole number from 1 to one less than the number of cells."))
}
