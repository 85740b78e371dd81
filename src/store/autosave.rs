//! Saving one game as it is played, and finding it again.

use std::marker::PhantomData;

use super::records::GameId;
use super::saves::{self, GameLock, OpenGame, Saved};
use super::transcript::{self, Transcript};
use super::worker::StoreWorker;
use super::{Notice, Pending, Standing, Store};
use crate::base::game::{Game, Millis, Recording, Summary};

/// One game's place in the store. Dropping it leaves an unfinished game saved, to be resumed.
pub struct Autosave<G: Game> {
    store: Store,
    id: GameId,
    game: PhantomData<G>,
}

/// A saved game, and the autosave that goes on with it.
pub type Resumed<G> = (Autosave<G>, Recording<G>);

impl Store {
    /// An autosave for a new game. Nothing is written until it has an input.
    pub fn autosave<G: Game>(&self, setup: &G::Setup) -> Autosave<G> {
        let id = GameId::fresh();
        let setup = setup.clone();
        self.send(move |worker| {
            worker.adopt(OpenGame::new(
                id,
                worker.player(),
                G::KIND,
                Transcript::new(&setup),
            ));
        });
        Autosave::new(self.clone(), id)
    }

    /// The latest game of this kind that has begun, has not ended, and is held by nobody.
    #[cfg(test)]
    pub fn resume<G: Game>(&self) -> Pending<Option<Resumed<G>>> {
        self.resume_if(|_| true)
    }

    /// The latest such game that is `wanted`.
    pub fn resume_if<G: Game>(
        &self,
        wanted: impl Fn(&G) -> bool + Send + 'static,
    ) -> Pending<Option<Resumed<G>>> {
        self.resume_first(|latest_first| latest_first, wanted)
    }

    pub fn resume_oldest_if<G: Game>(
        &self,
        wanted: impl Fn(&G) -> bool + Send + 'static,
    ) -> Pending<Option<Resumed<G>>> {
        self.resume_first(|saves| saves.into_iter().rev().collect(), wanted)
    }

    fn resume_first<G: Game>(
        &self,
        order: fn(Vec<GameId>) -> Vec<GameId>,
        wanted: impl Fn(&G) -> bool + Send + 'static,
    ) -> Pending<Option<Resumed<G>>> {
        let store = self.clone();
        self.ask(move |worker| {
            let saves = worker.read_own(|db, player| saves::list(db, player, G::KIND));
            let (id, recording) = order(saves)
                .into_iter()
                .find_map(|id| Some((id, claim(worker, id, &wanted)?)))?;
            Some((Autosave::new(store, id), recording))
        })
    }

    /// Whether [`Self::resume_if`] would find a game. That game stays free.
    pub fn has_free_save<G: Game>(&self, wanted: fn(&G) -> bool) -> Pending<bool> {
        self.ask(move |worker| {
            let saves = worker.read_own(|db, player| saves::list(db, player, G::KIND));
            let found = saves
                .into_iter()
                .find(|&id| claim(worker, id, wanted).is_some());
            let game = found.and_then(|id| worker.game(id));
            game.map(|game| game.is_released = true).is_some()
        })
    }
}

/// Takes a save over, if it is free and there is something to play on with.
fn claim<G: Game>(
    worker: &mut StoreWorker,
    id: GameId,
    wanted: impl Fn(&G) -> bool,
) -> Option<Recording<G>> {
    if worker.game(id).is_some() {
        return None;
    }
    let lock = GameLock::take(worker.folder(), id)?;
    let saved = worker.read(|db| saves::load(db, id).map(Some))?;
    let text = match &saved {
        Saved::Text(text) => text.clone(),
        Saved::Broken => String::new(),
        Saved::Gone => {
            lock.remove();
            return None;
        }
    };
    let Some(recording) = transcript::read::<G>(&text) else {
        worker.change(|db| saves::mark_unreadable(db, id, &saved));
        worker.report(Notice::UnreadableSave);
        return None;
    };
    let game = recording.play_back();
    let now = recording.duration();
    let mut open = OpenGame::resumed(
        id,
        worker.player(),
        G::KIND,
        Transcript::continuing(text, now),
        lock,
    );
    let is_playable = game.has_begun() && game.outcome().is_none() && wanted(&game);
    if game.outcome().is_some() {
        open.finish(game.summary(now));
    } else if !game.has_begun() {
        open.discard();
    }
    open.is_released = !is_playable;
    worker.adopt(open);
    is_playable.then_some(recording)
}

impl<G: Game> Autosave<G> {
    fn new(store: Store, id: GameId) -> Self {
        Self {
            store,
            id,
            game: PhantomData,
        }
    }

    pub fn append(&self, inputs: &[(Millis, G::Input)]) {
        let inputs = inputs.to_vec();
        self.change(move |game| game.append(&inputs));
    }

    /// Stores the last inputs, ends the save and files the record, all in one transaction.
    pub fn finish(&self, last: &[(Millis, G::Input)], summary: Summary) -> Pending<Standing> {
        let id = self.id;
        let last = last.to_vec();
        self.store.ask(move |worker| {
            let category = summary.category.clone();
            if let Some(game) = worker.game(id) {
                game.append(&last);
                game.finish(summary);
            }
            worker.standing(G::KIND, &category, Some(id))
        })
    }

    /// Deletes the save, and files no record.
    pub fn discard(&self) {
        self.change(OpenGame::discard);
    }

    /// Goes on saving a finished game. Its record stands until the next finish replaces it.
    pub fn reopen(&self) {
        self.change(OpenGame::reopen);
    }

    fn change(&self, change: impl FnOnce(&mut OpenGame) + Send + 'static) {
        let id = self.id;
        self.store.send(move |worker| {
            if let Some(game) = worker.game(id) {
                change(game);
            }
        });
    }
}

impl<G: Game> Drop for Autosave<G> {
    fn drop(&mut self) {
        self.change(|game| game.is_released = true);
    }
}
