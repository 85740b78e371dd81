//! Two processes on one folder each leave a save. The pause offers the one that is not on the board.

use std::rc::Rc;

use super::scene::Scene;
use super::{Arrival, Session, SessionAction};
use crate::base::game::Game;
use crate::play::playthrough::Playthrough;

/// The Daily tab looks after the other saves.
pub(super) fn is_ordinary<G: Game>(game: &G) -> bool {
    game.origin().day_of_layout().is_none()
}

impl<S: Scene> Session<S> {
    pub(super) fn look_for_other_save(self: &Rc<Self>) {
        let exists = self.shell.store.has_free_save::<S::Game>(is_ordinary);
        self.resuming.run(self, exists, Self::offer_other_save);
    }

    pub(super) fn offer_other_save(self: &Rc<Self>, exists: bool) {
        self.actions.set_enabled(SessionAction::OtherSave, exists);
    }

    /// The game on the board stays saved. The oldest comes next, so that each has its turn.
    pub(super) fn switch_to_other_save(self: &Rc<Self>) {
        let saved = self.shell.store.resume_oldest_if(is_ordinary);
        self.resuming.run(self, saved, |session, saved| {
            if let Some((autosave, recording)) = saved {
                let saved = Playthrough::saved(recording, autosave);
                session.slot.borrow_mut().switch_to(saved);
                session.arrive(Arrival::Saved);
            }
            session.look_for_other_save();
        });
    }
}
