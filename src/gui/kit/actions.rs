//! Everything that a menu entry, a shortcut or a button can ask for.

use std::rc::Rc;

use gtk::gio;
use gtk::prelude::*;

use super::listeners::Listeners;

macro_rules! actions {
    ($($action:ident $name:literal $keys:expr;)*) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub enum Action { $($action),* }

        impl Action {
            pub const ALL: &[Self] = &[$(Self::$action),*];

            /// The name in the layouts, after `win.`.
            pub const fn name(self) -> &'static str {
                match self { $(Self::$action => $name),* }
            }

            const fn portable_keys(self) -> &'static [&'static str] {
                match self { $(Self::$action => &$keys),* }
            }
        }
    };
}

actions! {
    ShowMines "show-mines" ["<Primary>1"];
    ShowPairs "show-pairs" ["<Primary>2"];
    ShowCards "show-cards" ["<Primary>3"];
    Open "open" ["<Primary>o"];
    PasteBoard "paste-board" ["<Primary>v"];
    Records "records" ["<Primary>t"];
    Preferences "preferences" ["<Primary>comma"];
    Mute "mute" ["<Primary><Shift>m"];
    Rules "rules" ["F1"];
    Shortcuts "shortcuts" ["<Primary>question"];
    About "about" ["<Shift>F1"];
    Exit "exit" ["<Primary>q"];

    NewGame "new-game" ["F2", "<Primary>n"];
    Daily "daily" ["<Primary>d"];
    CopyResult "copy-result" ["<Primary><Shift>c"];
    Watch "watch" ["<Primary>e"];
    Pause "pause" ["p", "Pause"];
    Resume "resume" ["p", "Pause"];
    ReadCounters "read-counters" ["c"];
    ZoomIn "zoom-in" ["<Primary>plus", "<Primary>equal", "<Primary>KP_Add"];
    ZoomOut "zoom-out" ["<Primary>minus", "<Primary>KP_Subtract"];
    ZoomFit "zoom-fit" ["<Primary>0", "<Primary>KP_0"];

    Again "again" ["<Primary>r"];
    Learn "learn" ["<Primary>l"];
    CopyBoard "copy-board" ["<Primary>c"];
    Export "export" ["<Primary>s"];
    Beginner "beginner" ["<Alt>1"];
    Classic "classic" ["<Alt>2"];
    Intermediate "intermediate" ["<Alt>3"];
    Expert "expert" ["<Alt>4"];
    Custom "custom" ["<Alt>5"];
    NoGuess "no-guess" ["<Alt>6"];
    OpeningStart "opening-start" ["<Alt>7"];
    SafeStart "safe-start" ["<Alt>8"];
    Undo "undo" ["<Primary>z"];
    Redo "redo" ["<Primary><Shift>z", "<Primary>y"];
    Flag "flag" ["f"];
    FlagMode "flag-mode" ["s"];
    Hint "hint" ["h"];
    NextStep "next-step" ["e"];
    Odds "odds" ["o"];
    ReadNeighbours "read-neighbours" ["n"];
    NextFrontier "next-frontier" ["j"];

    StartGame "start-game" ["F2", "<Primary>n"];
    PairsOptions "pairs-options" ["<Primary>i"];
    TurnOver "turn-over" ["t"];
}

impl Action {
    pub fn detailed_name(self) -> String {
        format!("win.{}", self.name())
    }

    /// Its shortcuts on this platform; the first is the one shown.
    pub fn keys(self) -> impl Iterator<Item = String> {
        self.portable_keys().iter().copied().map(native_keys)
    }

    /// Whether it shows a tick. Its owner sets that with [`Actions::set_on`].
    const fn has_tick(self) -> bool {
        use Action::*;
        matches!(
            self,
            ShowMines
                | ShowPairs
                | ShowCards
                | Mute
                | Beginner
                | Classic
                | Intermediate
                | Expert
                | Custom
                | NoGuess
                | OpeningStart
                | SafeStart
                | FlagMode
                | Odds
        )
    }
}

/// GTK reads `<Primary>` as Control everywhere, but on macOS it is Command.
pub fn native_keys(portable: &str) -> String {
    portable.replace(
        "<Primary>",
        if cfg!(target_os = "macos") {
            "<Meta>"
        } else {
            "<Control>"
        },
    )
}

/// The actions of the window, or of one game. Only those of the game in front are on offer.
pub struct Actions {
    list: Vec<(Action, gio::SimpleAction)>,
    pub activated: Rc<Listeners<Action>>,
}

impl Actions {
    pub fn new(actions: impl IntoIterator<Item = Action>) -> Self {
        let activated = Rc::<Listeners<Action>>::default();
        let build = |action: Action| {
            let simple = match action.has_tick() {
                true => gio::SimpleAction::new_stateful(action.name(), None, &false.to_variant()),
                false => gio::SimpleAction::new(action.name(), None),
            };
            let activated = activated.clone();
            simple.connect_activate(move |_, _| activated.tell(&action));
            (action, simple)
        };
        Self {
            list: actions.into_iter().map(build).collect(),
            activated,
        }
    }

    pub fn offer(&self, map: &impl IsA<gio::ActionMap>) {
        self.list
            .iter()
            .for_each(|(_, simple)| map.add_action(simple));
    }

    pub fn withdraw(&self, map: &impl IsA<gio::ActionMap>) {
        self.list
            .iter()
            .for_each(|(action, _)| map.remove_action(action.name()));
    }

    pub fn set_enabled(&self, action: Action, enabled: bool) {
        self.find(action)
            .inspect(|simple| simple.set_enabled(enabled));
    }

    pub fn set_on(&self, action: Action, on: bool) {
        self.find(action)
            .inspect(|simple| simple.set_state(&on.to_variant()));
    }

    fn find(&self, action: Action) -> Option<&gio::SimpleAction> {
        self.list
            .iter()
            .find(|(known, _)| *known == action)
            .map(|(_, simple)| simple)
    }
}

/// Binds every shortcut in a window. They come after the focused widget, so typing stays typing.
pub fn bind_keys(window: &impl IsA<gtk::Widget>) {
    let controller = gtk::ShortcutController::new();
    for &action in Action::ALL {
        for keys in action.keys() {
            let named = gtk::NamedAction::new(&action.detailed_name());
            controller.add_shortcut(gtk::Shortcut::new(
                gtk::ShortcutTrigger::parse_string(&keys),
                Some(named),
            ));
        }
    }
    window.add_controller(controller);
}

/// Runs `act` when the keys are pressed in a dialog.
pub fn bind_key(widget: &impl IsA<gtk::Widget>, keys: &str, act: impl Fn() + 'static) {
    let callback = gtk::CallbackAction::new(move |_, _| {
        act();
        glib::Propagation::Stop
    });
    let controller = gtk::ShortcutController::new();
    controller.add_shortcut(gtk::Shortcut::new(
        gtk::ShortcutTrigger::parse_string(keys),
        Some(callback),
    ));
    widget.add_controller(controller);
}

/// Gives a button of a dialog a key, which works while the button is shown and sensitive.
pub fn bind_button(button: &gtk::Button, keys: &str) {
    let controller = gtk::ShortcutController::new();
    controller.set_scope(gtk::ShortcutScope::Managed);
    let click = gtk::SignalAction::new("clicked");
    controller.add_shortcut(gtk::Shortcut::new(
        gtk::ShortcutTrigger::parse_string(keys),
        Some(click),
    ));
    button.add_controller(controller);
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_action_has_a_menu_entry_and_a_shortcut() {
        let menus = crate::gui::kit::resources::text("ui/menus.ui");
        for action in Action::ALL {
            assert!(
                menus.contains(&format!(">{}<", action.detailed_name())),
                "{action:?}"
            );
            assert_ne!(action.keys().count(), 0, "{action:?}");
        }
    }
}
