//! The main window: its frames, and which game is in them.

mod importing;
mod opening;
mod player;
mod saving;

use std::cell::{Cell, RefCell};
use std::rc::Rc;
use std::time::Duration;

use gtk::gio;
use gtk::prelude::*;

use super::{help, pages, preferences, records};
use crate::base::game::Kind;
use crate::base::setting::{Key, key};
use crate::gui::kit::actions::{Actions, actions};
use crate::gui::kit::appearance::Appearance;
use crate::gui::kit::art::{self, Picture};
use crate::gui::kit::builder::layout;
use crate::gui::kit::screen::WindowSize;
use crate::gui::kit::task::{self, Task};
use crate::gui::kit::{input, menus, visibility};
use crate::gui::session::page::Page;
use crate::gui::session::shell::Shell;
use crate::play::Launch;
use crate::play::preferences::{LOCK_SIZE, MUTED};
use crate::store::settings::Settings;
use crate::store::{self, Store};
use player::CurrentPlayer;
use saving::Saving;

const LAST_GAME: Key<Kind> = key!("game", Kind::Mines);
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
        left: gtk::Box,
        centre: gtk::Overlay,
        toast: gtk::Label,
    }
}

layout! {
    struct TopLayout = "top" {
        top: gtk::Widget,
        title: gtk::Label,
        player: gtk::Button,
        mines: gtk::Image,
        pairs: gtk::Image,
        cards: gtk::Image,
    }
}

pub struct Window {
    shell: Rc<Shell>,
    ui: WindowLayout,
    title: gtk::Label,
    menu_bar: gio::Menu,
    actions: Actions<WindowAction>,
    appearance: Rc<Appearance>,
    /// Each is built when it is first wanted.
    pages: RefCell<Vec<(Kind, Rc<dyn Page>)>>,
    front: Cell<Option<Kind>>,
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
        let settings = Rc::new(Settings::open(store::config_folder(), notify));

        let ui = WindowLayout::load();
        let top = TopLayout::load();
        let menu_bar = gio::Menu::new();
        let window = ui.window.clone();
        let appearance = Appearance::new(&WidgetExt::display(&window), settings.clone());
        if let Some(bus) = application.dbus_connection() {
            appearance.follow_portal(&bus);
        }
        application.set_menubar(Some(&menu_bar));
        window.set_application(Some(application));
        WindowSize(settings.get(&WIDTH), settings.get(&HEIGHT)).apply(&window);
        window.set_maximized(settings.get(&MAXIMISED));
        if settings.get(&FULL_SCREEN) {
            window.fullscreen();
        }

        let saving = Saving::default();
        ui.frames.prepend(&saving.banner);
        ui.frames.prepend(&top.top);
        for (image, picture) in [
            (top.mines, Picture::MinesIcon),
            (top.pairs, Picture::PairsIcon),
            (top.cards, Picture::CardsIcon),
        ] {
            image.set_paintable(Some(&art::paintable(picture)));
        }
        let this = Rc::new(Self {
            shell: Rc::new(Shell::new(window, ui.toast.clone(), store, settings)),
            ui,
            title: top.title,
            menu_bar,
            actions: Actions::default(),
            appearance,
            pages: RefCell::default(),
            front: Cell::default(),
            loading: Task::default(),
            importing: Task::default(),
            saving,
            player: CurrentPlayer::new(top.player),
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
        input::filter(window, false);
        visibility::watch(window);
        menus::name_entries_of(window.upcast_ref());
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

    pub fn launch(self: &Rc<Self>, launch: Launch) {
        let kind = launch
            .kind()
            .or(self.front.get())
            .unwrap_or_else(|| self.shell.settings.get(&LAST_GAME));
        self.show(kind);
        self.shell.window.present();
        match launch {
            Launch::Last | Launch::Show(_) => {}
            Launch::Open(what) => self.open(what),
            launch => {
                self.shell.close_dialogs();
                self.page().launch(launch);
            }
        }
    }

    fn page(&self) -> Rc<dyn Page> {
        let kind = self.front.get().unwrap_or(Kind::Mines);
        let known = self
            .pages
            .borrow()
            .iter()
            .find(|(known, _)| *known == kind)
            .map(|(_, page)| page.clone());
        known.unwrap_or_else(|| {
            let page = pages::build(kind, &self.shell);
            self.pages.borrow_mut().push((kind, page.clone()));
            page
        })
    }

    fn show(&self, kind: Kind) {
        let window = &self.shell.window;
        match self.front.get() {
            Some(front) if front == kind => return,
            Some(_) => {
                self.shell.keymap.withdraw(&self.page().bindings());
                self.page().session().leave();
            }
            None => {}
        }
        self.front.set(Some(kind));
        self.shell.settings.set(&LAST_GAME, &kind);
        let page = self.page();
        self.shell.keymap.offer(&page.bindings());
        self.fill_menus();

        // The other games leave the widget tree, and so the screen reader's too.
        self.empty_frames();
        self.ui.left.append(&page.left());
        self.ui.centre.set_child(Some(&page.centre()));
        self.title.set_text(&kind.name());
        window.set_title(Some(&format!("{} – Facedown", kind.name())));
        self.actions.select(match kind {
            Kind::Mines => WindowAction::ShowMines,
            Kind::Pairs => WindowAction::ShowPairs,
            Kind::Cards => WindowAction::ShowCards,
        });
        page.shown();
    }

    fn empty_frames(&self) {
        if let Some(old) = self.ui.left.first_child() {
            self.ui.left.remove(&old);
        }
        self.ui.centre.set_child(gtk::Widget::NONE);
    }

    fn fill_menus(&self) {
        let shell = &self.shell;
        menus::fill(
            &shell.window,
            &self.menu_bar,
            &shell.menus.all,
            &shell.keymap,
        );
    }

    fn act(self: &Rc<Self>, action: WindowAction) {
        let shell = &self.shell;
        match action {
            WindowAction::ShowMines => self.show(Kind::Mines),
            WindowAction::ShowPairs => self.show(Kind::Pairs),
            WindowAction::ShowCards => self.show(Kind::Cards),
            WindowAction::Open => self.choose_file(),
            WindowAction::ImportFiles => self.choose_import(gtk::FileChooserAction::Open),
            WindowAction::ImportFolder => self.choose_import(gtk::FileChooserAction::SelectFolder),
            WindowAction::PasteBoard => self.paste(),
            WindowAction::Records => self.show_records(),
            WindowAction::Progress => records::progress::present(shell, self.launcher()),
            WindowAction::Players => self.show_players(),
            WindowAction::BackUp => self.back_up(),
            WindowAction::Restore => self.restore(),
            WindowAction::Preferences => preferences::present(shell, &self.appearance),
            WindowAction::Mute => {
                shell.settings.set(&MUTED, &!shell.settings.get(&MUTED));
                self.apply_preferences();
            }
            WindowAction::FullScreen => {
                shell.window.set_fullscreened(!shell.window.is_fullscreen())
            }
            WindowAction::Rules => help::rules(shell, &self.title.text(), &self.page().rules()),
            WindowAction::Shortcuts => help::shortcuts(shell, self.menu_bar.upcast_ref()),
            WindowAction::About => help::about(&shell.window),
            WindowAction::Exit => self.ask_to_exit(),
        }
    }

    fn show_records(self: &Rc<Self>) {
        let kind = self.front.get().unwrap_or(Kind::Mines);
        let session = self.page().session();
        let category = session.category();
        let this = self.clone();
        session.leave();
        let watch = move |kind, id| {
            this.show(kind);
            this.page().session().watch_stored(id);
        };
        let shell = &self.shell;
        let this = self.clone();
        let window = records::present(shell, kind, &category, self.launcher(), watch);
        // Games may have been deleted.
        window.connect_unrealize(move |_| this.records_changed());
    }

    fn launcher(self: &Rc<Self>) -> records::Launcher {
        Rc::new(glib::clone!(
            #[weak(rename_to = this)]
            self,
            move |launch| this.launch(launch)
        ))
    }

    fn records_changed(&self) {
        for page in self.built_pages() {
            page.session().records_changed();
        }
    }

    fn close_sessions(&self) {
        for page in self.built_pages() {
            page.session().close();
        }
    }

    fn built_pages(&self) -> Vec<Rc<dyn Page>> {
        self.pages
            .borrow()
            .iter()
            .map(|(_, page)| page.clone())
            .collect()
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

    /// Saves everything, before the process ends.
    pub fn put_away(&self) {
        self.close_sessions();
        self.remember_size();
        for flushed in [self.shell.store.flush(), self.shell.settings.flush()] {
            flushed.wait();
        }
    }
}
