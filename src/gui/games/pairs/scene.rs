//! Tiles over a picture, with the photos that they show.

use std::cell::{Cell, OnceCell, RefCell};
use std::rc::Rc;
use std::time::Duration;

use gtk::gdk;
use gtk::prelude::*;

use super::look::{Mark, TileLook};
use crate::base::game::{Game, Millis};
use crate::base::grid::{Pos, Size};
use crate::games::pairs::rules::{Face, Material, Pairs, Photos, Setup, Stage, Tile};
use crate::gui::board::{Board, Style};
use crate::gui::games::matching;
use crate::gui::games::pairs::photos::{self, Photo};
use crate::gui::kit::appearance;
use crate::gui::kit::art::{self, Picture};
use crate::gui::kit::counters::Counter;
use crate::gui::kit::dialogs::Message;
use crate::gui::kit::task::Task;
use crate::gui::session::Session;
use crate::gui::session::scene::Scene;
use crate::i18n::tr;
use crate::store::Store;

/// The board's height is taken to be at least this, since photos may load before it is laid out.
const LEAST_BOARD_HEIGHT: i32 = 640;
/// How long the window must keep its size before photos are loaded again for it.
const RESIZE_REST: Duration = Duration::from_millis(200);

pub type PairsSession = Session<PairsScene>;

pub struct PairsScene {
    board: Rc<Board<TileLook>>,
    store: OnceCell<Store>,
    /// Of the game that is shown.
    material: RefCell<Material>,
    names: RefCell<Vec<String>>,
    textures: RefCell<Vec<gdk::Texture>>,
    /// The side, in pixels, at which the photos were last asked for.
    side: Cell<i32>,
    loading: Task,
}

impl PairsScene {
    /// How large to load photos for a board of this size.
    pub fn photo_side(&self, size: Size) -> i32 {
        let widget = self.board.widget();
        widget.height().max(LEAST_BOARD_HEIGHT) * widget.scale_factor() / i32::from(size.rows())
    }

    /// Takes the photos of a game that is about to be shown, so that they are not loaded twice.
    pub fn keep(&self, material: &Material, loaded: Vec<Photo>, side: i32) {
        self.loading.cancel();
        self.material.replace(material.clone());
        let photos = material.photos.as_ref();
        self.names
            .replace(photos::spoken_names(photos.map_or(&[], Photos::files)));
        self.set_textures(loaded);
        self.side.set(side);
    }

    pub fn name(&self, game: &Pairs, face: Face) -> String {
        game.setup().name(face, &self.names.borrow())
    }

    pub fn face_up(&self, game: &Pairs, face: Face, mark: Mark) -> TileLook {
        let setup = game.setup();
        let textures = self.textures.borrow();
        TileLook::Up {
            face,
            name: self.name(game, face),
            writing: setup.writing(face),
            language: setup.language(face).map(str::to_owned),
            photo: setup
                .photo(face)
                .and_then(|place| textures.get(place).cloned()),
            is_sound: setup.is_sound_alone(face),
            mark,
        }
    }

    fn set_textures(&self, loaded: Vec<Photo>) {
        let textures = loaded.into_iter().map(|photo| photo.texture);
        self.textures.replace(textures.collect());
    }

    fn load(self: &Rc<Self>, after: Duration) {
        let material = self.material.borrow().clone();
        let Some(store) = self
            .store
            .get()
            .filter(|_| material.photos.is_some())
            .cloned()
        else {
            return;
        };
        let side = self.side.get();
        let loaded = async move {
            glib::timeout_future(after).await;
            photos::load_dealt(store, material, side).await
        };
        self.loading.run(self, loaded, |scene, loaded| {
            match loaded {
                Ok(loaded) => {
                    scene.set_textures(loaded);
                    scene.board.repaint_all();
                }
                // Photos that were loaded before are only less sharp than they might be.
                Err(_) if !scene.textures.borrow().is_empty() => {}
                Err(error) => scene.report_missing(&error.to_string()),
            }
        });
    }

    fn report_missing(&self, cause: &str) {
        self.side.set(i32::MAX);
        if let Some(window) = self.board.widget().root().and_downcast::<gtk::Window>() {
            let body = format!("{cause}\n\n{}", tr!("The tiles show their names instead."));
            let message = Message::new(gtk::MessageType::Error, &tr!("The photos are gone"), &body);
            message.unasked().show(&window);
        }
    }

    fn sharpen(self: &Rc<Self>) {
        if let Some(side) = photos::sharper_side(self.side.get(), self.board.cell_pixels().0) {
            self.side.set(side);
            self.load(RESIZE_REST);
        }
    }

    fn set_backdrop(&self) {
        let dark = appearance::is_dark();
        let backdrop = art::paintable(Picture::Background { dark });
        self.board.set_backdrop(Some(backdrop));
    }
}

impl Scene for PairsScene {
    type Game = Pairs;
    type Look = TileLook;

    fn new() -> Rc<Self> {
        let scene = Rc::new(Self {
            board: Board::new(Style {
                least_width: 36,
                ..Style::default()
            }),
            store: OnceCell::new(),
            material: RefCell::default(),
            names: RefCell::default(),
            textures: RefCell::default(),
            side: Cell::default(),
            loading: Task::default(),
        });
        scene.board.widget().add_css_class("tiles");
        scene.set_backdrop();
        appearance::connect_changed(&scene, Self::set_backdrop);
        scene.board.blanked.add(&scene, |scene, ()| scene.sharpen());
        scene
    }

    fn board(&self) -> &Board<TileLook> {
        &self.board
    }

    fn set_store(&self, store: &Store) {
        self.store.get_or_init(|| store.clone());
    }

    fn prepare(self: &Rc<Self>, setup: &Setup) {
        let material = setup.material();
        if *self.material.borrow() != *material {
            self.keep(material, Vec::new(), self.photo_side(setup.options().size));
            self.load(Duration::ZERO);
        }
    }

    fn look(&self, game: &Pairs, at: Pos) -> TileLook {
        match game.tile(at) {
            Tile::Down => TileLook::Down,
            Tile::Gone => TileLook::Gone,
            Tile::Up(face) if game.is_matched(at) => self.face_up(game, face, Mark::Matched),
            Tile::Up(face) if game.is_face_up() && game.is_picked(at) => {
                self.face_up(game, face, Mark::Picked)
            }
            Tile::Up(face) => self.face_up(game, face, Mark::None),
        }
    }

    fn remarks(&self, game: &Pairs) -> Vec<String> {
        let up = game
            .size()
            .positions()
            .filter_map(|at| match game.tile(at) {
                Tile::Up(face) if !game.is_matched(at) => Some((at, self.name(game, face))),
                _ => None,
            });
        matching::remarks(game.pairs_left(), up)
    }

    /// In company, the scores come first, in the order of the turns.
    fn counters(game: &Pairs, now: Millis) -> Vec<Counter> {
        let scores = game.scores();
        let mut counters = Vec::new();
        if scores.has_company() {
            let name = |player| game.setup().contestant(player).name();
            let turn = (game.stage() != Stage::Over).then(|| scores.player());
            counters.extend(scores.all().map(|(player, pairs)| Counter {
                is_marked: Some(player) == turn,
                ..Counter::new(name(player), pairs)
            }));
            counters.extend(turn.map(|player| Counter::new(tr!("Turn"), name(player))));
        }
        counters.extend(matching::counters(game, now, game.tally()));
        counters
    }
}
