//! The list that a game's records are kept in.

use std::collections::HashMap;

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
    /// The name of the deck that is played, if one is.
    deck: Option<String>,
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
        let deck = Options::deck_in_category(key).and_then(|id| id.split('/').next());
        Self {
            kind,
            key: key.to_owned(),
            rules: rules.unwrap_or(Rules::Unknown),
            deck: deck.map(str::to_owned),
        }
    }

    /// Takes its deck's present name from `names`, which go by the decks' IDs.
    pub fn with_deck_names(self, names: &HashMap<String, String>) -> Self {
        let name = Options::deck_in_category(&self.key).and_then(|id| names.get(id));
        Self {
            deck: name.cloned().or(self.deck),
            ..self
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
                let deck = self.deck.as_deref().map(|name| printable(name).collect());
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

    /// Sorts game by game, and keeps the categories of one title together. Boards go from the
    /// smallest, and Minesweeper's named levels before its custom boards.
    pub fn order(&self) -> impl Ord + use<> {
        let (is_unusual, pictures, size, finer) = match self.rules {
            Rules::Mines(board, _) => {
                let grade = board.grade.map_or(0, |grade| 1 + grade as u8);
                (
                    board.level().is_none(),
                    None,
                    board.size,
                    (board.mines, grade),
                )
            }
            Rules::Pairs(options) => {
                let pictures = (options.set as u8, self.title().0);
                (
                    false,
                    Some(pictures),
                    options.size,
                    (options.preview.into(), 0),
                )
            }
            Rules::Cards(size) => (false, None, size.get(), (0, 0)),
            Rules::Unknown => (true, None, Size::of(Size::MOST, Size::MOST), (u16::MAX, 0)),
        };
        let board = (size.cells(), size.columns());
        (
            self.kind as u8,
            is_unusual,
            pictures,
            board,
            finer,
            self.key.clone(),
        )
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn sorted(kind: Kind, keys: &[&str]) -> Vec<String> {
        let mut categories: Vec<_> = keys.iter().map(|key| Category::new(kind, key)).collect();
        categories.sort_by_key(Category::order);
        categories.iter().map(|it| it.title().0).collect()
    }

    #[test]
    fn named_levels_come_first_and_a_title_is_never_split() {
        let boards = [
            "30x16/99/safe",
            "2x2/1/safe",
            "9x9/10/safe",
            "30x16/99/no-guess",
        ];
        assert_eq!(
            sorted(Kind::Mines, &boards),
            ["Beginner", "Expert", "Expert", "2 × 2, 1 mine"]
        );
        let key = |set, side| {
            let size = Size::of(side, side);
            Options {
                set,
                size,
                ..Options::USUAL
            }
            .category()
        };
        use crate::games::pairs::rules::Set::{Animals, Photos};
        let keys = [key(Animals, 6), key(Photos, 4), key(Animals, 2)];
        assert_eq!(
            sorted(Kind::Pairs, &keys.each_ref().map(String::as_str)),
            ["Animals", "Animals", "My photos"]
        );
    }
}
