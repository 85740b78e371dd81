//! Which game and which of its activities are in the frames.

use std::cell::{Cell, RefCell};
use std::rc::Rc;

use gtk::prelude::*;

use super::{Window, WindowAction};
use crate::base::game::Kind;
use crate::base::setting::{Key, key};
use crate::gui::app::games;
use crate::gui::kit::actions::{Action, Actions, actions};
use crate::gui::kit::builder::children;
use crate::gui::kit::visibility;
use crate::gui::session::activity::{Activity, AnySession, Frames, Navigator};
use crate::i18n::tr;
use crate::play::{Launch, Tab};

const LAST_GAME: Key<Kind> = key!("game", Kind::Mines);

/// The tab at which a game was left.
const fn last_tab(kind: Kind) -> Key<Tab> {
    match kind {
        Kind::Mines => key!("mines-tab", Tab::Play),
        Kind::Pairs => key!("pairs-tab", Tab::Play),
        Kind::Cards => key!("cards-tab", Tab::Play),
    }
}

actions! {
    pub enum TabAction {
        Play "tab::play" ["<Primary>p"];
        Learn "tab::learn" ["<Primary>l"];
        Puzzles "tab::puzzles" ["<Primary>u"];
        Decks "tab::decks" [];
        Daily "tab::daily" [];
    }
}

fn action_and_name(tab: Tab) -> (TabAction, String) {
    match tab {
        // Translators: the tab in which a game is played.
        Tab::Play => (TabAction::Play, tr!("Play")),
        Tab::Learn => (TabAction::Learn, tr!("Learn")),
        Tab::Puzzles => (TabAction::Puzzles, tr!("Puzzles")),
        // Translators: the tab with the player's own word lists.
        Tab::Decks => (TabAction::Decks, tr!("Decks")),
        // Translators: the tab with the game of the day.
        Tab::Daily => (TabAction::Daily, tr!("Daily")),
    }
}

type Place = (Kind, Tab);

/// A replay that lies over the tab in front.
struct Replay {
    activity: Rc<dyn Activity>,
    /// The windows from which it was opened, hidden until the player goes back.
    hidden: Vec<gtk::Window>,
}

#[derive(Default)]
pub struct Activities {
    pub actions: Actions<TabAction>,
    built: RefCell<Vec<(Place, Rc<dyn Activity>)>>,
    front: Cell<Option<Place>>,
    replay: RefCell<Option<Replay>>,
}

impl Window {
    /// The game in front, once there is one.
    pub(super) fn front_kind(&self) -> Option<Kind> {
        self.activities.front.get().map(|(kind, _)| kind)
    }

    pub(super) fn kind(&self) -> Kind {
        self.front_kind()
            .unwrap_or_else(|| self.shell.settings.get(&LAST_GAME))
    }

    /// Builds it when it is first wanted. A tab that the game lacks stands for its first.
    pub(super) fn activity(&self, kind: Kind, tab: Tab) -> Rc<dyn Activity> {
        let tabs = games::describe(kind).tabs;
        let &(tab, build) = tabs.iter().find(|(it, _)| *it == tab).unwrap_or(&tabs[0]);
        let built = &self.activities.built;
        if let Some((_, known)) = built.borrow().iter().find(|(it, _)| *it == (kind, tab)) {
            return known.clone();
        }
        let activity = build(&self.shell);
        built.borrow_mut().push(((kind, tab), activity.clone()));
        activity
    }

    /// The activity of the tab in front, which a replay may cover.
    fn front_activity(&self) -> Option<Rc<dyn Activity>> {
        let (kind, tab) = self.activities.front.get()?;
        Some(self.activity(kind, tab))
    }

    pub(super) fn front_session(&self) -> Option<Rc<dyn AnySession>> {
        self.front_activity()?.session()
    }

    pub(super) fn sessions(&self) -> Vec<Rc<dyn AnySession>> {
        let built = self.activities.built.borrow();
        built.iter().filter_map(|(_, it)| it.session()).collect()
    }

    pub(super) fn built_activities(&self) -> Vec<Rc<dyn Activity>> {
        let built = self.activities.built.borrow();
        built.iter().map(|(_, it)| it.clone()).collect()
    }

    pub(super) fn announce(&self, text: &str) {
        if let Some(session) = self.front_session() {
            session.announce(text);
        }
    }

    /// Shows a game at the tab at which it was left.
    pub(super) fn show_game(&self, kind: Kind) {
        let left_at = self.shell.settings.get(&last_tab(kind));
        let has_it = games::describe(kind)
            .tabs
            .iter()
            .any(|(tab, _)| *tab == left_at);
        self.show_tab(kind, if has_it { left_at } else { Tab::Play });
    }

    pub(super) fn choose_tab(self: &Rc<Self>, action: TabAction) {
        let kind = self.kind();
        let mut tabs = games::describe(kind).tabs.iter();
        if let Some(&(tab, _)) = tabs.find(|(tab, _)| action_and_name(*tab).0 == action) {
            self.show_tab(kind, tab);
        }
    }

    /// Says whether the tab was in the frames already.
    pub(super) fn show_tab(&self, kind: Kind, tab: Tab) -> bool {
        let activities = &self.activities;
        let had_replay = self.drop_replay();
        if activities.front.get() == Some((kind, tab)) && !had_replay {
            return true;
        }
        if !had_replay {
            self.leave_front();
        }
        if self.front_kind() != Some(kind) {
            self.show_top_frame(kind);
        }
        activities.front.set(Some((kind, tab)));
        activities.actions.select(action_and_name(tab).0);
        self.shell.settings.set(&LAST_GAME, &kind);
        self.shell.settings.set(&last_tab(kind), &tab);
        self.fill_frames(self.activity(kind, tab));
        false
    }

    fn leave_front(&self) {
        if let Some(activity) = self.front_activity() {
            if let Some(session) = activity.session() {
                session.leave();
            }
            activity.hidden();
        }
    }

    fn show_top_frame(&self, kind: Kind) {
        self.top.title.set_text(&kind.name());
        let title = format!("{} – Facedown", kind.name());
        self.shell.window.set_title(Some(&title));
        self.actions.select(match kind {
            Kind::Mines => WindowAction::ShowMines,
            Kind::Pairs => WindowAction::ShowPairs,
            Kind::Cards => WindowAction::ShowCards,
        });
        let tabs = &self.top.tabs;
        for old in children(tabs).collect::<Vec<_>>() {
            tabs.remove(&old);
        }
        for &(tab, _) in games::describe(kind).tabs {
            let (action, name) = action_and_name(tab);
            let button = gtk::ToggleButton::with_label(&name);
            button.set_focus_on_click(false);
            button.set_hexpand(true);
            button.set_detailed_action_name(&format!("win.{}", action.entry().name));
            tabs.append(&button);
        }
    }

    /// Whether the game in front has the tab that an action of this name shows, if it shows one.
    pub(super) fn has_tab_of(&self, name: &str) -> bool {
        let mut tabs = games::describe(self.kind()).tabs.iter();
        !TabAction::ALL.iter().any(|(_, entry)| entry.name == name)
            || tabs.any(|&(tab, _)| action_and_name(tab).0.entry().name == name)
    }

    /// Each frame, with the part of an activity that goes in it.
    fn parts(&self, frames: Frames) -> [(&gtk::Box, gtk::Widget); 3] {
        [
            (&self.ui.controls, frames.controls),
            (&self.ui.notes, frames.notes),
            (&self.ui.centre, frames.centre),
        ]
    }

    /// The other activities are hidden, from the screen reader too. They stay in the frames: a
    /// `GtkInscription` that has once left its window no longer follows the font.
    fn fill_frames(&self, activity: Rc<dyn Activity>) {
        GtkWindowExt::set_focus(&self.shell.window, gtk::Widget::NONE);
        self.shell.keymap.put_in_front(&activity.bindings());
        self.fill_menus();
        let frames = activity.frames();
        frames.centre.set_vexpand(true);
        for (frame, part) in self.parts(frames) {
            if part.parent().is_none() {
                frame.append(&part);
            }
            for child in children(frame) {
                child.set_visible(child == part);
                // Otherwise a hidden activity could take the focus when an answer reaches it.
                child.set_can_focus(child == part);
            }
        }
        self.ui.notes_page.vadjustment().set_value(0.0);
        if let Some(session) = activity.session() {
            session.enter();
        }
        activity.shown();
    }

    fn remove_from_frames(&self, activity: &dyn Activity) {
        GtkWindowExt::set_focus(&self.shell.window, gtk::Widget::NONE);
        for (frame, part) in self.parts(activity.frames()) {
            if part.parent().is_some() {
                frame.remove(&part);
            }
        }
    }

    /// Ends the replay, if there is one, with the windows that waited behind it.
    fn drop_replay(&self) -> bool {
        let Some(Replay { activity, hidden }) = self.activities.replay.take() else {
            return false;
        };
        self.remove_from_frames(&*activity);
        for window in hidden {
            window.close();
        }
        true
    }

    /// Puts the games away, and after `change` takes up those of whoever plays then.
    pub(super) fn with_fresh_activities(&self, change: impl FnOnce()) {
        self.drop_replay();
        self.shell.close_dialogs();
        self.close_sessions();
        self.shell.keymap.put_in_front(&[]);
        let front = self.activities.front.take();
        for (_, activity) in self.activities.built.take() {
            self.remove_from_frames(&*activity);
        }
        change();
        if let Some((kind, tab)) = front {
            self.show_tab(kind, tab);
        }
    }

    pub fn launch(self: &Rc<Self>, launch: Launch) {
        let kind = launch.kind().unwrap_or_else(|| self.kind());
        let Some(tab) = launch.tab() else {
            if self.front_kind() != Some(kind) {
                self.show_game(kind);
            }
            self.shell.window.present();
            if let Launch::Open(what) = launch {
                self.open(what);
            }
            return;
        };
        let was_in_front = self.show_tab(kind, tab);
        self.shell.close_dialogs();
        if !self.shell.window.is_active() {
            self.shell.window.present();
        }
        let activity = self.activity(kind, tab);
        match (launch, activity.session()) {
            (Launch::Daily, Some(session)) => session.show_today(was_in_front),
            (launch, _) => activity.launch(launch),
        }
    }
}

impl Navigator for Window {
    fn launch(self: Rc<Self>, launch: Launch) {
        Window::launch(&self, launch);
    }

    fn open_replay(self: Rc<Self>, activity: Rc<dyn Activity>) {
        let before = self.activities.replay.take();
        match &before {
            Some(before) => self.remove_from_frames(&*before.activity),
            None => self.leave_front(),
        }
        let mut hidden = before.map(|it| it.hidden).unwrap_or_default();
        let dialogs = visibility::dialogs_over(self.shell.window.upcast_ref());
        for dialog in dialogs.filter(WidgetExt::is_visible) {
            dialog.set_visible(false);
            hidden.push(dialog);
        }
        self.activities.replay.replace(Some(Replay {
            activity: activity.clone(),
            hidden,
        }));
        self.fill_frames(activity);
    }

    fn leave_replay(self: Rc<Self>) {
        let hidden = self
            .activities
            .replay
            .borrow_mut()
            .as_mut()
            .map(|it| std::mem::take(&mut it.hidden));
        self.close_replay();
        for window in hidden.into_iter().flatten() {
            window.present();
        }
    }

    fn close_replay(self: Rc<Self>) {
        if let Some((kind, tab)) = self.activities.front.get() {
            self.show_tab(kind, tab);
        }
    }
}
