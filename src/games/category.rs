//! The list that a game's records are kept in.

use super::cards::rules::TableSize;
use super::mines::rules::{BoardSpec, Shortcut};
use super::pairs::rules::Options;
use crate::base::game::Kind;
use crate::base::grid::Size;
use crate::base::io::printable;
use crate::i18n::list;

/// Games are compared only within one category. The store knows it by its key alone.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Category {
    pub kind: Kind,
    pub key: String,
    rules: Rules,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Rules {
    Mines(BoardSpec, Option<Shortcut>),
    Pairs(Options),
    Cards(TableSize),
    /// From a later version.
    Unknown,
}

impl Category {
    pub fn new(kind: Kind, key: &str) -> Self {
        let rules = match kind {
            Kind::Mines => {
                let (board, shortcut) = Shortcut::split_category(key);
                BoardSpec::from_category(board).map(|board| Rules::Mines(board, shortcut))
            }
            Kind::Pairs => Options::from_category(key).map(Rules::Pairs),
            Kind::Cards => TableSize::from_category(key).map(Rules::Cards),
        };
        Self {
            kind,
            key: key.to_owned(),
            rules: rules.unwrap_or(Rules::Unknown),
        }
    }

    /// Its title, and the details that set it apart from others with that title.
    pub fn title(&self) -> (String, Option<String>) {
        match self.rules {
            Rules::Mines(board, shortcut) => {
                let rules = [board.rule_name()]
                    .into_iter()
                    .chain(shortcut.map(Shortcut::name));
                (board.name(), Some(list(rules)))
            }
            Rules::Pairs(options) => {
                let deck =
                    Options::deck_in_category(&self.key).map(|name| printable(name).collect());
                (
                    deck.unwrap_or_else(|| options.set.name()),
                    Some(options.details()),
                )
            }
            Rules::Cards(size) => (size.name(), None),
            // Shown as it is stored, it must not steer a terminal.
            Rules::Unknown => (self.key.replace(char::is_control, " "), None),
        }
    }

    pub fn name(&self) -> String {
        let (title, details) = self.title();
        list([title].into_iter().chain(details))
    }

    /// Sorts game by game, and within a game from the smallest board.
    pub fn order(&self) -> impl Ord + use<> {
        let (size, finer) = match self.rules {
            Rules::Mines(board, _) => {
                let grade = board.grade.map_or(0, |grade| 1 + grade as u8);
                (board.size, (board.mines, grade))
            }
            Rules::Pairs(options) => (options.size, (options.preview.into(), 0)),
            Rules::Cards(size) => (size.get(), (0, 0)),
            Rules::Unknown => (Size::of(Size::MOST, Size::MOST), (u16::MAX, 0)),
        };
        let sides = (size.columns(), size.rows());
        (self.kind as u8, sides, finer, self.key.clone())
    }
}
