//! The replay viewer, for any of the three games.

use std::any::Any;
use std::cell::{Cell, RefCell};
use std::rc::Rc;
use std::time::{Duration, Instant};

use gtk::cairo;
use gtk::prelude::*;

use super::scene::{self, Scene};
use crate::base::game::{Game, Millis, Recording};
use crate::gui::kit::builder::Ui;
use crate::gui::kit::listeners::Listeners;
use crate::gui::kit::{counters, dialogs};
use crate::i18n::{self, tr};
use crate::play::playback::Playback;

/// In the order of the list in the layout.
const SPEEDS: [f64; 6] = [0.25, 0.5, 1.0, 2.0, 4.0, 8.0];
const FRAME: Duration = Duration::from_millis(16);

pub struct Viewer<S: Scene> {
    pub scene: Rc<S>,
    ui: Ui,
    /// Another moment is being shown.
    pub moved: Listeners<()>,
    kept: RefCell<Vec<Box<dyn Any>>>,
    playback: RefCell<Playback<S::Game>>,
    ticks: Cell<Option<glib::SourceId>>,
    /// The seek bar is being set by the viewer, not by the player.
    following: Cell<bool>,
}

pub fn present<S: Scene>(
    parent: &gtk::ApplicationWindow,
    recording: Recording<S::Game>,
    player: Option<&str>,
    play_on: impl Fn(Recording<S::Game>) + 'static,
) {
    let (ui, scene) = (Ui::load("viewer"), S::new());
    scene.prepare(&recording.setup);
    let playback = Playback::new(recording);
    scene.board().reset(playback.game.size());
    ui.get::<gtk::Overlay>("centre")
        .set_child(Some(scene.board().widget()));
    ui.get::<gtk::Adjustment>("time")
        .set_upper(f64::from(playback.recording.duration().max(1)) / 1000.0);
    if let Some(player) = player {
        let label: gtk::Label = ui.get("player");
        label.set_text(&tr!("Player: {name}", name = player));
        label.set_visible(true);
    }
    // Media controls run left to right in every language, as their arrows point.
    for id in ["controls", "seek", "clock"] {
        ui.get::<gtk::Widget>(id)
            .set_direction(gtk::TextDirection::Ltr);
    }
    let window: gtk::Window = ui.get("window");
    // The parent may not be on the screen yet, and then has no size.
    let (width, height) = parent.default_size();
    window.set_default_size(parent.width().max(width), parent.height().max(height));

    let viewer = Rc::new(Viewer {
        scene,
        ui,
        moved: Listeners::default(),
        kept: RefCell::default(),
        playback: playback.into(),
        ticks: Cell::default(),
        following: Cell::default(),
    });
    viewer.connect();
    viewer.on("play-on", "<Alt>Return", move |viewer| {
        let so_far = viewer.playback.borrow().so_far();
        play_on(so_far);
    });
    S::review(&viewer);
    viewer.show();
    viewer.set_playing(true);
    let pause: gtk::Button = viewer.ui.get("pause");
    dialogs::keep_while_open(&window, viewer);
    dialogs::present(&window, parent);
    pause.grab_focus();
}

impl<S: Scene> Viewer<S> {
    fn connect(self: &Rc<Self>) {
        let viewer = self;
        self.on("play", "p", |viewer| viewer.set_playing(true));
        self.on("pause", "p", |viewer| viewer.set_playing(false));
        self.on("step-back", "comma", |viewer| {
            viewer.jump(Playback::step_back)
        });
        self.on("step-forward", "period", |viewer| {
            viewer.jump(Playback::step_forward)
        });
        self.scene
            .board()
            .blanked
            .add(viewer, |viewer, ()| viewer.paint());
        self.ui
            .get::<gtk::Adjustment>("time")
            .connect_value_changed(glib::clone!(
                #[weak]
                viewer,
                move |time| {
                    if !viewer.following.get() {
                        viewer.jump(|playback| {
                            playback.seek((time.value() * 1000.0).round() as Millis)
                        });
                    }
                }
            ));
        let weak = Rc::downgrade(viewer);
        self.ui
            .get::<gtk::DrawingArea>("pointer")
            .set_draw_func(move |area, cr, _, _| {
                let place = weak.upgrade().and_then(|viewer| {
                    viewer
                        .scene
                        .board()
                        .place_of(viewer.playback.borrow().pointer?, area)
                });
                place.map(|place| draw_pointer(cr, place));
            });
    }

    /// Gives a button its work and its key, which acts only while the button could.
    fn on(self: &Rc<Self>, id: &str, keys: &str, act: impl Fn(&Rc<Self>) + 'static) {
        let (viewer, button) = (self, self.ui.get::<gtk::Button>(id));
        button.connect_clicked(glib::clone!(
            #[weak]
            viewer,
            move |_| act(&viewer)
        ));
        crate::gui::kit::actions::bind_button(&button, keys);
    }

    /// The left frame, for a game to add to.
    pub fn frame(&self) -> gtk::Box {
        self.ui.get("left")
    }

    /// Puts a sign on the time line.
    pub fn mark(&self, at: Millis, sign: &str) {
        let sign = glib::markup_escape_text(sign);
        self.ui.get::<gtk::Scale>("seek").add_mark(
            f64::from(at) / 1000.0,
            gtk::PositionType::Top,
            Some(&sign),
        );
    }

    /// Keeps something alive until the window closes.
    pub fn keep(&self, part: impl Any) {
        self.kept.borrow_mut().push(Box::new(part));
    }

    pub fn recording(&self) -> Recording<S::Game> {
        self.playback.borrow().recording.clone()
    }

    /// Stops, and shows the board as it was just before an input.
    pub fn stop_before(self: &Rc<Self>, input: usize) {
        self.jump(|playback| playback.stop_before(input));
    }

    fn jump(self: &Rc<Self>, to: impl FnOnce(&mut Playback<S::Game>)) {
        self.set_playing(false);
        to(&mut self.playback.borrow_mut());
        self.show();
    }

    fn set_playing(self: &Rc<Self>, playing: bool) {
        if let Some(ticks) = self.ticks.take() {
            ticks.remove();
        }
        let [shown, hidden] = if playing {
            ["pause", "play"]
        } else {
            ["play", "pause"]
        }
        .map(|id| self.ui.get::<gtk::Button>(id));
        shown.set_visible(true);
        if hidden.is_focus() {
            shown.grab_focus();
        }
        hidden.set_visible(false);
        if !playing {
            return;
        }
        if self.playback.borrow().is_at_end() {
            self.playback.borrow_mut().stop_before(0);
        }
        let (weak, mut last) = (Rc::downgrade(self), Instant::now());
        let mut now = f64::from(self.playback.borrow().now);
        // On a slow machine, a frame callback would leave idle work no turn: GTK's own included,
        // such as joining the screen reader's bus.
        let ticks = glib::timeout_add_local_full(FRAME, glib::Priority::DEFAULT_IDLE, move || {
            let Some(viewer) = weak.upgrade() else {
                return glib::ControlFlow::Break;
            };
            let passed = std::mem::replace(&mut last, Instant::now()).elapsed();
            let speed = SPEEDS
                .get(viewer.ui.get::<gtk::DropDown>("speed").selected() as usize)
                .unwrap_or(&1.0);
            now += passed.as_secs_f64() * 1000.0 * speed;
            viewer.playback.borrow_mut().seek(now as Millis);
            viewer.show();
            if viewer.playback.borrow().is_at_end() {
                viewer.set_playing(false);
            }
            glib::ControlFlow::Continue
        });
        self.ticks.set(Some(ticks));
    }

    fn paint(&self) {
        scene::paint(&*self.scene, &self.playback, |playback| &playback.game);
        self.ui.get::<gtk::Widget>("pointer").queue_draw();
    }

    fn show(&self) {
        let (texts, now, duration, pointer, is_over) = {
            let playback = self.playback.borrow();
            let Playback {
                game,
                now,
                pointer,
                recording,
                ..
            } = &*playback;
            let pointer = pointer.and_then(|point| point.cell(game.size()));
            (
                S::counters(game, *now),
                *now,
                recording.duration(),
                pointer,
                game.outcome().is_some(),
            )
        };
        self.moved.tell(&());
        pointer.inspect(|&at| self.scene.board().reveal(at));
        self.paint();
        counters::show(&self.ui.get("counters"), &texts);
        self.following.set(true);
        self.ui
            .get::<gtk::Adjustment>("time")
            .set_value(f64::from(now) / 1000.0);
        self.following.set(false);
        self.ui.get::<gtk::Label>("clock").set_text(&format!(
            "{} / {}",
            i18n::seconds(now),
            i18n::seconds(duration)
        ));
        self.ui
            .get::<gtk::Button>("play-on")
            .set_sensitive(!is_over);
    }
}

fn draw_pointer(cr: &cairo::Context, (x, y): (f64, f64)) -> Result<(), cairo::Error> {
    const ARROW: [(f64, f64); 7] = [
        (0.0, 0.0),
        (0.0, 20.0),
        (5.0, 15.5),
        (8.5, 23.0),
        (12.0, 21.5),
        (8.5, 14.0),
        (15.0, 14.0),
    ];
    ARROW
        .iter()
        .for_each(|(across, down)| cr.line_to(x + across, y + down));
    cr.close_path();
    cr.set_line_join(cairo::LineJoin::Round);
    cr.set_line_width(3.5);
    cr.set_source_rgb(1.0, 1.0, 1.0);
    cr.stroke_preserve()?;
    cr.set_source_rgb(0.1, 0.1, 0.12);
    cr.fill()
}
