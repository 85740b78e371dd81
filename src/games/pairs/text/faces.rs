//! What is written on a tile, and what it is called.

use strum::IntoEnumIterator;

use super::pictures;
use crate::games::pairs::rules::{Face, Language, Setup, Side, Words};
use crate::i18n::{self, tr, translate, translate_into, trn};

impl Setup {
    /// The words that a face shows: a picture's name, or a deck's text.
    pub fn writing(&self, face: Face) -> Option<String> {
        let options = self.options();
        match (face, options.shown_words(), self.side(face)) {
            _ if self.is_sound_alone(face) => None,
            (_, _, Some(Side::Text(text))) => Some(text.clone()),
            (Face::Word(_), Words::Paired(language), _) | (_, Words::Named(language), _) => {
                let english = english_name(options.set.picture(face.key())?)?;
                Some(translate_into(language.catalogue(), english))
            }
            _ => None,
        }
    }

    /// `photos` are the names of the deal's photos, if it has any.
    pub fn name(&self, face: Face, photos: &[String]) -> String {
        match (face, self.photo(face)) {
            (_, Some(place)) => photos.get(place).cloned(),
            // Translators: the name of a tile that plays a sound and shows nothing.
            _ if self.is_sound_alone(face) => Some(tr!("Sound")),
            (Face::Number(number), _) => Some(number.to_string()),
            (Face::Dots(dots), _) => Some(trn!("{n} dot", "{n} dots", dots)),
            (Face::Sum(a, b), _) => Some(tr!("{a} plus {b}", a = a, b = b)),
            _ => self
                .writing(face)
                .or_else(|| Some(translate(english_name(face)?).into_owned())),
        }
        .unwrap_or_default()
    }
}

fn english_name(face: Face) -> Option<&'static str> {
    let names: &[&str] = match face {
        Face::Animal(_) => &pictures::ANIMALS,
        Face::Food(_) => &pictures::FOOD,
        Face::Vehicle(_) => &pictures::VEHICLES,
        _ => return None,
    };
    names.get(usize::from(face.key())).copied()
}

impl Language {
    /// The interface's, or English if that is none of these.
    pub fn of_interface() -> Self {
        let mut all = Self::iter();
        all.find(|language| i18n::language().starts_with(language.id()))
            .unwrap_or(Self::English)
    }

    fn catalogue(self) -> &'static str {
        match self {
            Self::Chinese => "zh_CN",
            _ => self.id(),
        }
    }

    pub fn name(self) -> String {
        match self {
            Self::English => tr!("English"),
            Self::German => tr!("German"),
            Self::Spanish => tr!("Spanish"),
            Self::French => tr!("French"),
            Self::Chinese => tr!("Chinese"),
            Self::Arabic => tr!("Arabic"),
        }
    }
}

impl Words {
    pub(super) fn details(self) -> Option<String> {
        match self {
            Self::Off => None,
            Self::Named(language) => {
                Some(tr!("With names ({language})", language = language.name()))
            }
            Self::Paired(language) => Some(tr!(
                "Picture and word ({language})",
                language = language.name()
            )),
        }
    }
}

#[cfg(test)]
mod tests {
    use std::collections::HashSet;

    use super::*;
    use crate::base::game::Origin;
    use crate::games::pairs::rules::{Material, Options};

    #[test]
    fn a_word_is_in_the_chosen_language_and_a_bare_picture_in_the_interfaces() {
        let names = |words, face| {
            let options = Options {
                words,
                ..Options::USUAL
            };
            let setup = Setup::deal(options, Material::default(), 1, Origin::Dealt).unwrap();
            (
                setup.writing(face).unwrap_or_default(),
                setup.name(face, &[]),
            )
        };
        for (words, face, written, spoken) in [
            (Words::Off, Face::Animal(1), "", "Dog"),
            (
                Words::Named(Language::German),
                Face::Animal(1),
                "Hund",
                "Hund",
            ),
            (Words::Paired(Language::French), Face::Animal(1), "", "Dog"),
            (
                Words::Paired(Language::French),
                Face::Word(1),
                "Chien",
                "Chien",
            ),
            (Words::Paired(Language::Chinese), Face::Word(1), "狗", "狗"),
            (
                Words::Paired(Language::English),
                Face::Word(1),
                "Dog",
                "Dog",
            ),
        ] {
            assert_eq!(names(words, face), (written.into(), spoken.into()));
        }
    }

    #[test]
    fn no_two_pictures_of_a_set_share_a_word_in_any_language() {
        for set in [&pictures::ANIMALS[..], &pictures::FOOD, &pictures::VEHICLES] {
            for language in Language::iter() {
                let words = set
                    .iter()
                    .map(|name| translate_into(language.catalogue(), name));
                assert_eq!(
                    words.collect::<HashSet<_>>().len(),
                    set.len(),
                    "{language:?}"
                );
            }
        }
    }
}
