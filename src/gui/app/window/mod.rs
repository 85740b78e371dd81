//! The main window: its frames, its menus and its own actions.

mod activities;
mod backups;
mod importing;
mod opening;
mod player;
mod saving;

use std::cell::RefCell;
use std::rc::{Rc, Weak};
use std::time::Duration;

use gtk::gio;
use gtk::prelude::*;

use super::records::{self, Records, Subject};
use super::{games, help, preferences};
use crate::base::game::Kind;
use crate::base::setting::{Key, key};
use crate::games::Category;
use crate::gui::board;
use crate::gui::kit::actions::{Actions, actions};
use crate::gui::kit::appearance::Appearance;
use crate::gui::kit::art;
use crate::gui::kit::builder::layout;
use crate::gui::kit::menus::MenuBar;
use crate::gui::kit::screen::WindowSize;
use crate::gui::kit::task::{self, Task};
use crate::gui::kit::{breakpoints, input, menu_focus, spoken, visibility};
use crate::gui::session::activity::Navigator;
use crate::gui::session::shell::Shell;
use crate::play::preferences::{LOCK_SIZE, MUTED, SPEAK_FOCUS};
use crate::play::{Launch, Tab};
use crate::store::settings::Settings;
use crate::store::{self, Store};
use activities::Activities;
use player::CurrentPlayer;
use saving::Saving;

const WIDTH: Key<u32> = key!("window-width", 1040);
const HEIGHT: Key<u32> = key!("window-height", 680);
const FULL_SCREEN: Key<bool> = key!("window-full-screen", false);
const MAXIMISED: Key<bool> = key!("window-maximised", false);
/// How long the window must keep a size before that is written down.
const RESIZE_REST: Duration = Duration::from_millis(500);

actions! {
    enum WindowAction {
        ShowMines "game::mines" ["<Primary>1"];
        ShowPairs "game::pairs" ["<Primary>2"];
        ShowCards "game::cards" ["<Primary>3"];
        Daily "daily" ["<Primary>d"];
        Open "open" ["<Primary>o"];
        ImportFiles "import-files" ["<Primary><Shift>o"];
        ImportFolder "import-folder" ["<Primary><Shift>f"];
        PasteBoard "paste-board" ["<Primary>v"];
        Records "records" ["<Primary>t"];
        Progress "progress" ["<Primary><Shift>u"];
        Players "players" ["<Primary><Shift>p"];
        BackUp "back-up" ["<Primary><Shift>b"];
        Restore "restore" ["<Primary><Shift>r"];
        Preferences "preferences" ["<Primary>comma"];
        Mute "mute" ["<Primary><Shift>m"] Tick;
        SpeakFocus "speak-focus" ["<Primary><Shift>a"];
        FullScreen "full-screen" ["F11"] Tick;
        Rules "rules" ["F1"];
        Shortcuts "shortcuts" ["<Primary>question"];
        About "about" ["<Shift>F1"];
        Exit "exit" ["<Primary>q"];
    }
}

layout! {
    struct WindowLayout = "window" {
        window: gtk::ApplicationWindow,
        frames: gtk::Box,
        controls: gtk::Box,
        notes_page: gtk::ScrolledWindow,
        notes: gtk::Box,
        centre: gtk::Box,
        toast: gtk::Label,
    }
}

layout! {
    struct TopLayout = "top" {
        top: gtk::Widget,
        title: gtk::Label,
        tabs: gtk::Box,
        player: gtk::Button,
        mines: gtk::Image,
        pairs: gtk::Image,
        cards: gtk::Image,
    }
}

layout! {
    struct MenusLayout = "menus" {
        bar: gio::MenuModel,
    }
}

pub struct Window {
    shell: Rc<Shell>,
    ui: WindowLayout,
    top: TopLayout,
    menu_bar: MenuBar,
    actions: Actions<WindowAction>,
    appearance: Rc<Appearance>,
    activities: Activities,
    records: RefCell<Weak<Records>>,
    loading: Task,
    importing: Task,
    saving: Saving,
    player: CurrentPlayer,
    resizing: Task,
    /// What the first frame need not wait for.
    finishing: Task,
}

impl Window {
    pub fn new(application: &gtk::Application) -> Rc<Self> {
        let (sender, notices) = async_channel::unbounded();
        let notify = move |notice| _ = sender.try_send(notice);
        let store = Store::open(notify.clone());
        let settings = Rc::new(Settings::open(store::config_folder(), &store, notify));

        let ui = WindowLayout::load();
        let top = TopLayout::load();
        let menu_bar = MenuBar::new(MenusLayout::load().bar);
        let window = ui.window.clone();
        let appearance = Appearance::new(&WidgetExt::display(&window), settings.clone());
        if let Some(bus) = application.dbus_connection() {
            appearance.follow_portal(&bus);
        }
        application.set_menubar(Some(&menu_bar.shown));
        window.set_application(Some(application));
        WindowSize(settings.get(&WIDTH), settings.get(&HEIGHT)).apply(&window);
        window.set_maximized(settings.get(&MAXIMISED));
        if settings.get(&FULL_SCREEN) {
            window.fullscreen();
        }

        let saving = Saving::default();
        ui.frames.prepend(&saving.banner);
        ui.frames.prepend(&top.top);
        for (image, kind) in [
            (&top.mines, Kind::Mines),
            (&top.pairs, Kind::Pairs),
            (&top.cards, Kind::Cards),
        ] {
            image.set_paintable(Some(&art::paintable(games::describe(kind).icon)));
        }
        let this = Rc::new(Self {
            shell: Rc::new(Shell::new(window, ui.toast.clone(), store, settings)),
            ui,
            menu_bar,
            actions: Actions::default(),
            appearance,
            activities: Activities::default(),
            records: RefCell::default(),
            loading: Task::default(),
            importing: Task::default(),
            saving,
            player: CurrentPlayer::new(top.player.clone()),
            top,
            resizing: Task::default(),
            finishing: Task::default(),
        });
        this.connect();
        this.watch_saving(notices);
        this.apply_preferences();
        this
    }

    fn connect(self: &Rc<Self>) {
        let this = self;
        let window = &self.shell.window;
        self.shell.keymap.offer(&self.actions.bindings);
        self.actions.connect(this, Self::act);
        let tabs = &self.activities.actions;
        self.shell.keymap.offer(&tabs.bindings);
        tabs.connect(this, Self::choose_tab);
        let navigator: Weak<Self> = Rc::downgrade(this);
        self.shell
            .navigator
            .get_or_init(|| navigator as Weak<dyn Navigator>);
        breakpoints::follow_size(window.upcast_ref());
        input::filter(window, false);
        visibility::watch(window);
        spoken::watch(window);
        menu_focus::watch(window, board::focus_owner);
        self.shell.connect_voice();
        self.shell
            .preferences_changed
            .add(this, |this, ()| this.apply_preferences());
        for property in [
            "default-width",
            "default-height",
            "maximized",
            "fullscreened",
        ] {
            let resized = glib::clone!(
                #[weak]
                this,
                move |_: &_, _: &_| this
                    .resizing
                    .after(&this, RESIZE_REST, |it| it.remember_size())
            );
            window.connect_notify_local(Some(property), resized);
        }
        self.finishing.run(this, task::drawn(window), |this, ()| {
            if let Some(id) = this
                .shell
                .window
                .application()
                .and_then(|it| it.application_id())
            {
                gtk::Window::set_default_icon_name(&id);
            }
            this.fill_menus();
        });
        self.accept_drops();
    }

    fn apply_preferences(&self) {
        let settings = &self.shell.settings;
        self.shell.window.set_resizable(!settings.get(&LOCK_SIZE));
        self.actions
            .set_ticked(WindowAction::Mute, settings.get(&MUTED));
    }

    fn fill_menus(&self) {
        let shell = &self.shell;
        debug_assert_eq!(help::unlisted_keys(shell, &self.menu_bar.all), [""; 0]);
        // The first frame does not wait for the entries.
        if shell.window.is_mapped() {
            self.menu_bar.fill(&shell.keymap);
            spoken::name_menu_bar(shell.window.upcast_ref());
        }
    }

    fn act(self: &Rc<Self>, action: WindowAction) {
        let shell = &self.shell;
        match action {
            WindowAction::ShowMines => self.show_game(Kind::Mines),
            WindowAction::ShowPairs => self.show_game(Kind::Pairs),
            WindowAction::ShowCards => self.show_game(Kind::Cards),
            WindowAction::Daily => self.launch(Launch::Daily),
            WindowAction::Open => self.choose_file(),
            WindowAction::ImportFiles => self.choose_import(gtk::FileChooserAction::Open),
            WindowAction::ImportFolder => self.choose_import(gtk::FileChooserAction::SelectFolder),
            WindowAction::PasteBoard => self.paste(),
            WindowAction::Records => self.show_records(Subject::Level(self.level())),
            WindowAction::Progress => self.show_records(Subject::Puzzles),
            WindowAction::Players => self.show_players(),
            WindowAction::BackUp => self.back_up(),
            WindowAction::Restore => self.restore(),
            WindowAction::Preferences => preferences::present(shell, &self.appearance),
            WindowAction::Mute => {
                shell.settings.set(&MUTED, &!shell.settings.get(&MUTED));
                self.apply_preferences();
            }
            WindowAction::SpeakFocus => {
                let is_on = shell.settings.get(&SPEAK_FOCUS);
                shell.settings.set(&SPEAK_FOCUS, &!is_on);
                spoken::focus_changed();
            }
            WindowAction::FullScreen => {
                shell.window.set_fullscreened(!shell.window.is_fullscreen())
            }
            WindowAction::Rules => {
                let play = self.activity(self.kind(), Tab::Play);
                help::rules(shell, &self.kind().name(), &*play);
            }
            WindowAction::Shortcuts => {
                help::shortcuts(shell, self.menu_bar.shown.upcast_ref(), |name| {
                    self.has_tab_of(name)
                });
            }
            WindowAction::About => help::about(&shell.window),
            WindowAction::Exit => self.ask_to_exit(),
        }
    }

    /// The level of the game in front.
    fn level(self: &Rc<Self>) -> Category {
        let play = self.activity(self.kind(), Tab::Play).session();
        Category::new(
            self.kind(),
            &play.map(|it| it.category()).unwrap_or_default(),
        )
    }

    fn show_records(self: &Rc<Self>, subject: Subject) {
        if let Some(session) = self.front_session() {
            session.leave();
        }
        let this = self.clone();
        let watch = move |kind, id| {
            this.show_tab(kind, Tab::Play);
            if let Some(session) = this.front_session() {
                session.watch_stored(id);
            }
        };
        let records = Records::present(&self.shell, subject, self.launcher(), watch);
        self.records.replace(Rc::downgrade(&records));
        let this = self.clone();
        // Games may have been deleted.
        records
            .window
            .connect_unrealize(move |_| this.records_changed());
    }

    fn launcher(self: &Rc<Self>) -> records::Launcher {
        Rc::new(glib::clone!(
            #[weak(rename_to = this)]
            self,
            move |launch| this.launch(launch)
        ))
    }

    fn records_changed(&self) {
        let records = self.records.borrow().upgrade();
        if let Some(records) = records {
            records.refresh();
        }
        for session in self.sessions() {
            session.records_changed();
        }
        for activity in self.built_activities() {
            activity.store_changed();
        }
    }

    fn close_sessions(&self) {
        for session in self.sessions() {
            session.close();
        }
    }

    fn remember_size(&self) {
        let settings = &self.shell.settings;
        let window = &self.shell.window;
        let WindowSize(width, height) = WindowSize::of(window);
        settings.set(&WIDTH, &width);
        settings.set(&HEIGHT, &height);
        settings.set(&MAXIMISED, &window.is_maximized());
        settings.set(&FULL_SCREEN, &window.is_fullscreen());
        self.actions
            .set_ticked(WindowAction::FullScreen, window.is_fullscreen());
    }
}
