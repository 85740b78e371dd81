//! Fetching what a deal needs from the disk and the store: photos, a deck's pairs, the players.

use std::path::PathBuf;

use super::choices::Choices;
use super::photos::{self, Photo, PhotoError};
use crate::base::game::Origin;
use crate::base::grid::Size;
use crate::games::matching::text::size_name;
use crate::games::pairs::rules::{Company, Material, Options, Photos, Picker, Seat, Set};
use crate::gui::kit::task::off_thread;
use crate::i18n::tr;
use crate::play::decks::{self, KeptDeck, Wanted};
use crate::play::{Launch, seating};
use crate::store::Store;

#[derive(Default)]
pub struct Gathered {
    /// A small deck may have made the board smaller.
    pub options: Options,
    pub material: Material,
    pub photos: Vec<Photo>,
    pub seats: Vec<Seat>,
    /// What the player should know of it.
    pub notes: Vec<String>,
    /// Whether the deck is known not to fill the next size.
    pub is_largest: bool,
}

pub struct Refusal {
    pub cause: String,
    /// A smaller board that could be filled.
    pub smaller: Option<Size>,
    /// Where the player is taken instead of being told.
    pub detour: Option<Box<Launch>>,
}

impl<E: ToString> From<E> for Refusal {
    fn from(error: E) -> Self {
        Self {
            cause: error.to_string(),
            smaller: None,
            detour: None,
        }
    }
}

pub fn is_needed(options: Options) -> bool {
    matches!(options.set, Set::Photos | Set::Deck) || options.company != Company::Alone
}

/// Photos are loaded `side` pixels wide.
pub async fn gather(
    store: Store,
    choices: Choices,
    seeding: (u64, Origin),
    side: i32,
) -> Result<Gathered, Refusal> {
    let Choices {
        options,
        folder,
        deck,
        partners,
    } = choices;
    let mut gathered = match (options.set, folder) {
        (Set::Photos, Some(folder)) => from_folder(folder, options, seeding.0, side).await?,
        (Set::Deck, _) => from_deck(&store, deck, options, seeding, side).await?,
        _ => Gathered {
            options,
            ..Gathered::default()
        },
    };
    if options.company != Company::Alone {
        let people = options
            .company
            .players()
            .iter()
            .filter(|&&it| it != Picker::Computer);
        gathered.seats = seating::seats(
            &store.players_from_current().await,
            &partners,
            people.count(),
        );
    }
    Ok(gathered)
}

async fn from_folder(
    folder: PathBuf,
    options: Options,
    seed: u64,
    side: i32,
) -> Result<Gathered, Refusal> {
    let choice = photos::choose(folder.clone(), options.pairs(), seed, side).await;
    let choice = choice.map_err(|error| match error {
        PhotoError::TooFew { found, .. } => Refusal {
            smaller: Options::size_for(found),
            ..error.into()
        },
        _ => error.into(),
    })?;
    let files = choice.photos.iter().map(|photo| photo.name.clone());
    Ok(Gathered {
        options,
        material: Material {
            photos: Some(Photos::new(folder, files.collect())),
            hand: None,
        },
        notes: choice.skipped.note().into_iter().collect(),
        photos: choice.photos,
        ..Gathered::default()
    })
}

async fn from_deck(
    store: &Store,
    id: Option<String>,
    chosen: Options,
    (seed, origin): (u64, Origin),
    side: i32,
) -> Result<Gathered, Refusal> {
    let own = store.clone();
    let drawn = off_thread((), move |()| -> Result<_, Refusal> {
        let detour = |launch| Refusal {
            detour: Some(Box::new(launch)),
            ..String::new().into()
        };
        let about = decks::chosen(&own, id.as_deref())?.ok_or_else(|| detour(Launch::Decks))?;
        if decks::is_unseen(&about) {
            return Err(detour(Launch::deck(Wanted::Kept(about.id))));
        }
        let kept = KeptDeck::load(&own, about)?;
        let mut options = chosen;
        // A seed deals the same to everyone.
        let material = kept.draw(&own, &mut options, seed, origin == Origin::Dealt)?;
        let is_largest = options
            .next_size()
            .is_none_or(|next| kept.deck.check_enough(next.cells() / 2).is_err());
        own.choose_deck(&kept.about.id);
        Ok((options, material, is_largest, kept.notes))
    });
    let (options, material, is_largest, mut notes) = drawn.await??;
    let photos = photos::load_dealt(store.clone(), material.clone(), side).await?;
    if options.size != chosen.size {
        notes.push(tr!(
            "The deck fills this board and no larger: {size}.",
            size = size_name(options.size)
        ));
    }
    Ok(Gathered {
        options,
        material,
        photos,
        notes,
        is_largest,
        ..Gathered::default()
    })
}
