//! What the main window needs of a game.

use std::rc::Rc;

use super::Session;
use super::scene::Scene;
use crate::gui::kit::actions::Binding;
use crate::play::Launch;
use crate::store::GameId;

/// One game's part of the window.
pub trait Page {
    /// Starts what the command line, a file or a drop asks for.
    fn launch(self: Rc<Self>, launch: Launch);
    fn left(&self) -> gtk::Widget;
    fn centre(&self) -> gtk::Widget;
    fn session(&self) -> Rc<dyn AnySession>;
    /// All that can be done while it is in front, its session's actions included.
    fn bindings(&self) -> Vec<Binding>;
    /// The page has come to the front: it gives the focus to where play goes on.
    fn shown(&self);
    /// The rules, as headings with a paragraph each.
    fn rules(&self) -> Vec<(String, String)>;
}

/// A session, whatever its game.
pub trait AnySession {
    fn category(&self) -> String;
    /// The player turns to something else.
    fn leave(self: Rc<Self>);
    /// The program is about to end.
    fn close(self: Rc<Self>);
    fn records_changed(self: Rc<Self>);
    fn announce(&self, text: &str);
    fn watch_stored(self: Rc<Self>, id: GameId);
}

impl<S: Scene> AnySession for Session<S> {
    fn category(&self) -> String {
        self.category()
    }

    fn leave(self: Rc<Self>) {
        self.pause();
        self.dismiss_ending();
    }

    fn close(self: Rc<Self>) {
        Session::close(&self);
    }

    fn records_changed(self: Rc<Self>) {
        self.fetch_record();
    }

    fn announce(&self, text: &str) {
        self.scene.board().announce(text);
    }

    fn watch_stored(self: Rc<Self>, id: GameId) {
        Session::watch_stored(&self, id);
    }
}
