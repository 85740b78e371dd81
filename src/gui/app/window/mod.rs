//! The main window: its frames, and which game is in them.

mod opening;
mod screen;

use std::cell::{Cell, RefCell};
use std::rc::Rc;

use gtk::prelude::*;
use gtk::{gdk, gio};

use super::preferences::{self, LOCK_SIZE, MUTED};
use super::{help, pages, records};
use crate::base::game::Kind;
use crate::base::setting::Key;
use crate::gui::kit::actions::{self, Action, Actions};
use crate::gui::kit::appearance::Appearance;
use crate::gui::kit::art::{self, Picture};
use crate::gui::kit::builder::Ui;
use crate::gui::kit::dialogs::Message;
use crate::gui::kit::menus;
use crate::gui::kit::task::Timer;
use crate::gui::session::Page;
use crate::gui::session::shell::Shell;
use crate::i18n::tr;
use crate::play::Launch;
use crate::store::settings::Settings;
use crate::store::{self, Store};

const LAST_GAME: Key<Kind> = Key::new("game", Kind::Mines);
const WIDTH: Key<u32> = Key::new("window-width", 1040);
const HEIGHT: Key<u32> = Key::new("window-height", 680);
const MAXIMISED: Key<bool> = Key::new("window-maximised", false);

const GAMES: [(Kind, Action, Picture); 3] = [
    (Kind::Mines, Action::ShowMines, Picture::MinesIcon),
    (Kind::Pairs, Action::ShowPairs, Picture::PairsIcon),
    (Kind::Cards, Action::ShowCards, Picture::CardsIcon),
];

const OWN_ACTIONS: [Action; 9] = [
    Action::Open,
    Action::PasteBoard,
    Action::Records,
    Action::Preferences,
    Action::Mute,
    Action::Rules,
    Action::Shortcuts,
    Action::About,
    Action::Exit,
];

pub struct Window {
    application: gtk::Application,
    shell: Rc<Shell>,
    ui: Ui,
    top: Ui,
    actions: Actions,
    appearance: Rc<Appearance>,
    /// Each is built when it is first wanted.
    pages: RefCell<Vec<(Kind, Rc<dyn Page>)>>,
    front: Cell<Option<Kind>>,
    loading: Timer,
}

impl Window {
    pub fn new(application: &gtk::Application) -> Rc<Self> {
        let (complain, complaints) = async_channel::unbounded();
        let from_store = complain.clone();
        let store = Store::open(move |trouble| _ = from_store.try_send(trouble.to_string()));
        let settings = Rc::new(Settings::open(store::config_folder(), move |problem| {
            _ = complain.try_send(problem)
        }));

        let ui = Ui::load("window");
        let window: gtk::ApplicationWindow = ui.get("window");
        let appearance = Appearance::new(&WidgetExt::display(&window), settings.clone());
        application
            .dbus_connection()
            .inspect(|bus| appearance.follow_portal(bus));
        window.set_application(Some(application));
        let (most_width, most_height) = screen::room(&window);
        let side =
            |key: &Key<u32>, most: i32| (settings.get(key).clamp(200, 16_000) as i32).min(most);
        window.set_default_size(side(&WIDTH, most_width), side(&HEIGHT, most_height));
        window.set_maximized(settings.get(&MAXIMISED));

        let top = Ui::load("top");
        ui.get::<gtk::Box>("frames")
            .prepend(&top.get::<gtk::Widget>("top"));
        for (kind, _, picture) in GAMES {
            top.get::<gtk::Image>(kind.id())
                .set_paintable(Some(&art::paintable(picture)));
        }
        let this = Rc::new(Self {
            application: application.clone(),
            shell: Rc::new(Shell::new(window, ui.get("toast"), store, settings)),
            ui,
            top,
            actions: Actions::new(
                GAMES
                    .map(|(_, action, _)| action)
                    .into_iter()
                    .chain(OWN_ACTIONS),
            ),
            appearance,
            pages: RefCell::default(),
            front: Cell::default(),
            loading: Timer::default(),
        });
        this.connect();
        this.show_complaints(complaints);
        this.apply_preferences();
        this
    }

    fn connect(self: &Rc<Self>) {
        let (this, window) = (self, &self.shell.window);
        self.actions.offer(window);
        actions::bind_keys(window);
        menus::name_entries_of(window.upcast_ref());
        self.actions
            .activated
            .add(this, |this, &action| this.act(action));
        self.shell
            .preferences_changed
            .add(this, |this, ()| this.apply_preferences());

        let weak = Rc::downgrade(this);
        window.connect_realize(move |window| {
            let weak = weak.clone();
            window
                .surface()
                .and_downcast::<gdk::Toplevel>()
                .inspect(|surface| {
                    surface.connect_state_notify(move |surface| {
                        if let Some(this) =
                            weak.upgrade().filter(|_| screen::is_out_of_sight(surface))
                        {
                            this.page().session().hidden();
                        }
                    });
                });
        });

        self.accept_drops();
    }

    /// Trouble with the store or the settings is told once the window is there.
    fn show_complaints(&self, complaints: async_channel::Receiver<String>) {
        let window = self.shell.window.clone();
        glib::MainContext::default().spawn_local_with_priority(
            glib::Priority::DEFAULT_IDLE,
            async move {
                while let Ok(mut text) = complaints.recv().await {
                    while let Ok(more) = complaints.try_recv() {
                        text = format!("{text}\n\n{more}");
                    }
                    Message::new(gtk::MessageType::Warning, &tr!("You can still play"), &text)
                        .show(&window);
                }
            },
        );
    }

    fn apply_preferences(&self) {
        let settings = &self.shell.settings;
        self.shell.window.set_resizable(!settings.get(&LOCK_SIZE));
        self.actions.set_on(Action::Mute, settings.get(&MUTED));
    }

    pub fn launch(self: &Rc<Self>, launch: Launch) {
        let kind = launch
            .kind()
            .or(self.front.get())
            .unwrap_or_else(|| self.shell.settings.get(&LAST_GAME));
        self.show(kind);
        self.shell.window.present();
        menus::name_bar(self.shell.window.upcast_ref());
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
                let session = self.page().session();
                session.actions().withdraw(window);
                session.hidden();
                self.shell.dismiss_ending();
            }
            None => {}
        }
        self.front.set(Some(kind));
        self.shell.settings.set(&LAST_GAME, &kind);
        let page = self.page();
        page.session().actions().offer(window);
        self.application.set_menubar(Some(&self.menu_bar()));

        // The other games leave the widget tree, and so the screen reader's too.
        self.ui
            .get::<gtk::Viewport>("left")
            .set_child(Some(&page.left()));
        self.ui
            .get::<gtk::Overlay>("centre")
            .set_child(Some(&page.centre()));
        self.top.get::<gtk::Label>("title").set_text(&kind.name());
        window.set_title(Some(&format!("{} – Facedown", kind.name())));
        GAMES
            .iter()
            .for_each(|&(game, action, _)| self.actions.set_on(action, game == kind));
        page.shown();
    }

    fn menu_bar(&self) -> gio::MenuModel {
        menus::offered(
            &self.shell.menus.get("menus"),
            self.shell.window.upcast_ref(),
        )
    }

    fn act(self: &Rc<Self>, action: Action) {
        let (shell, window) = (&self.shell, &self.shell.window);
        match action {
            Action::Open => self.choose_file(),
            Action::PasteBoard => self.paste(),
            Action::Records => self.show_records(),
            Action::Preferences => preferences::present(shell, &self.appearance),
            Action::Mute => {
                shell.settings.set(&MUTED, &!shell.settings.get(&MUTED));
                self.apply_preferences();
            }
            Action::Rules => help::rules(
                window,
                &self.top.get::<gtk::Label>("title").text(),
                &self.page().rules(),
            ),
            Action::Shortcuts => help::shortcuts(window, &self.menu_bar()),
            Action::About => help::about(window),
            Action::Exit => self.ask_to_exit(),
            _ => GAMES
                .iter()
                .filter(|game| game.1 == action)
                .for_each(|game| self.show(game.0)),
        }
    }

    fn show_records(self: &Rc<Self>) {
        let (kind, session) = (
            self.front.get().unwrap_or(Kind::Mines),
            self.page().session(),
        );
        let (category, this) = (session.category(), self.clone());
        session.hidden();
        let watch = move |kind, id| {
            this.show(kind);
            this.page().session().watch_stored(id);
        };
        let (shell, this) = (&self.shell, self.clone());
        let window = records::present(&shell.window, &shell.store, kind, &category, watch);
        // Games may have been deleted.
        window.connect_unrealize(move |_| {
            let pages = this.pages.borrow().clone();
            pages
                .iter()
                .for_each(|(_, page)| page.session().records_changed());
        });
    }

    fn ask_to_exit(&self) {
        let window = self.shell.window.clone();
        let body = tr!("A game in progress is kept, and goes on when you come back.");
        Message::new(gtk::MessageType::Warning, &tr!("Exit Facedown?"), &body)
            .button(&tr!("No"), || {})
            .button(&tr!("Yes"), move || window.close())
            .show(&self.shell.window);
    }

    /// Saves everything, before the process ends.
    pub fn put_away(&self) {
        let (settings, window) = (&self.shell.settings, &self.shell.window);
        self.page().session().hidden();
        settings.set(&WIDTH, &window.default_width().unsigned_abs());
        settings.set(&HEIGHT, &window.default_height().unsigned_abs());
        settings.set(&MAXIMISED, &window.is_maximized());
        self.shell.store.flush().wait();
    }
}
