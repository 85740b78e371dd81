//! What the main window needs of whatever fills its frames: a tab, or a replay.

use std::rc::Rc;

use gtk::prelude::*;

use super::Session;
use super::scene::Scene;
use crate::gui::kit::actions::Binding;
use crate::play::Launch;
use crate::store::GameId;

/// An activity's widgets.
pub struct Frames {
    /// The top of the left frame. Nothing in it may move or change its height as text comes and goes.
    pub controls: gtk::Widget,
    /// The rest of the left frame, which scrolls: the coach, a result. In a narrow window it is a
    /// strip of two lines, or with `hexpand` as high as the centre can spare.
    pub notes: gtk::Widget,
    pub centre: gtk::Widget,
}

impl Frames {
    pub fn new(
        controls: &impl IsA<gtk::Widget>,
        notes: &impl IsA<gtk::Widget>,
        centre: &impl IsA<gtk::Widget>,
    ) -> Self {
        Self {
            controls: controls.clone().upcast(),
            notes: notes.clone().upcast(),
            centre: centre.clone().upcast(),
        }
    }
}

/// It is built when it is first wanted, and then waits as it was left.
pub trait Activity {
    fn frames(&self) -> Frames;

    /// All that can be done while it is in front, its session's actions included.
    fn bindings(&self) -> Vec<Binding>;

    /// It has come to the front: it gives the focus to where the player goes on.
    fn shown(self: Rc<Self>);

    /// It is about to leave the front.
    fn hidden(self: Rc<Self>) {}

    /// Something in the store may have been deleted or restored.
    fn store_changed(self: Rc<Self>) {}

    /// Carries out a launch whose [`Launch::tab`] it is.
    fn launch(self: Rc<Self>, _launch: Launch) {}

    /// The session of its board, if it has one.
    fn session(&self) -> Option<Rc<dyn AnySession>>;

    /// The game's rules, as headings with a paragraph each. Only the Play tab is asked.
    fn rules(&self) -> Vec<(String, String)> {
        Vec::new()
    }

    /// What goes above those.
    fn rules_in_pictures(&self) -> Option<gtk::Widget> {
        None
    }
}

/// How an activity has the main window show another.
pub trait Navigator {
    fn launch(self: Rc<Self>, launch: Launch);
    fn open_replay(self: Rc<Self>, replay: Rc<dyn Activity>);
    /// Returns to where the replay was opened.
    fn leave_replay(self: Rc<Self>);
    /// Returns to the tab under the replay.
    fn close_replay(self: Rc<Self>);
}

/// A session, whatever its game.
pub trait AnySession {
    fn category(&self) -> String;
    /// Its activity has come to the front.
    fn enter(self: Rc<Self>);
    /// The player turns to something else.
    fn leave(self: Rc<Self>);
    /// The program is about to end.
    fn close(self: Rc<Self>);
    fn records_changed(self: Rc<Self>);
    fn announce(&self, text: &str);
    fn watch_stored(self: Rc<Self>, id: GameId);
    /// In the Daily tab: goes to today's game. `is_again` says that the tab was in front already.
    fn show_today(self: Rc<Self>, is_again: bool);
}

impl<S: Scene> AnySession for Session<S> {
    fn category(&self) -> String {
        self.category()
    }

    fn enter(self: Rc<Self>) {
        self.follow_date();
    }

    fn leave(self: Rc<Self>) {
        self.interrupt();
        self.dismiss_ending();
    }

    fn close(self: Rc<Self>) {
        Session::close(&self);
    }

    fn records_changed(self: Rc<Self>) {
        self.fetch_record();
        self.fetch_days();
    }

    fn announce(&self, text: &str) {
        self.scene.board().announce(text);
    }

    fn watch_stored(self: Rc<Self>, id: GameId) {
        Session::watch_stored(&self, id);
    }

    fn show_today(self: Rc<Self>, is_again: bool) {
        Session::show_today(&self, is_again);
    }
}
