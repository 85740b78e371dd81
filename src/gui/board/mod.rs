//! The centre grid that all three games play on. It holds no game state: it is told how each
//! cell in view looks, and it reports gestures.

mod announce;
mod brush;
mod canvas;
mod celebration;
mod cell;
mod countdown;
mod geometry;
mod grid;
mod header;
mod motion;
mod navigation;
mod pointer;
mod touch;
mod tray;

use std::cell::{Cell, RefCell};
use std::collections::HashMap;
use std::hash::Hash;
use std::rc::{Rc, Weak};
use std::time::Duration;

use gtk::cairo::{self, Format, ImageSurface};
use gtk::gdk;
use gtk::prelude::*;
use gtk::subclass::prelude::*;

pub use announce::announce_at_focus;
pub use brush::{Area, Brush};
pub use motion::{Layer, Motion};
pub use navigation::Zoom;

use super::kit::builder::layout;
use super::kit::listeners::Listeners;
use super::kit::task::Task;
use super::kit::{appearance, input};
use crate::base::game::Button;
use crate::base::grid::{Point, Pos, Size};
use crate::i18n::tr;
use crate::play::preferences::CellSize;
use celebration::{Celebration, Occasion};
use countdown::Countdown;
use grid::{Grid, GridOwner};
use motion::Animation;

/// The room on both sides of a board together, while it can be spared.
const MARGINS: i32 = 20;
/// When more cells than this change at once they do not move: the frames would be too slow.
const MOST_MOVING: usize = 1000;
/// A press that ends sooner is a plain click, and shows no countdown.
const CLICK_TIME: Duration = Duration::from_millis(150);

/// Everything that decides how one cell looks and sounds. Equal looks share one painting.
pub trait Look: Clone + Eq + Hash + 'static {
    /// Paints the whole cell, the gap around it included.
    fn paint(&self, brush: &Brush);

    /// What follows `Row 1, column 2: ` in the accessible name.
    fn describe(&self) -> String;

    fn motion_from(&self, _old: &Self) -> Option<Motion> {
        None
    }

    /// Only called for the layers that its motions name.
    fn paint_layer(&self, _brush: &Brush, _layer: Layer) {}

    /// Whether boards of this look are at present drawn with no motion at all.
    fn is_still() -> bool {
        false
    }
}

#[derive(Clone, Copy, Debug)]
pub struct Style {
    /// A cell's height over its width.
    pub aspect: f64,
    /// Below this cell width the board scrolls, unless the player has chosen otherwise.
    pub least_width: i32,
    pub role: gtk::AccessibleRole,
    pub has_tray: bool,
    /// A press alone makes a move, so a finger that may be starting to pan must not press.
    pub acts_on_press: bool,
}

impl Default for Style {
    fn default() -> Self {
        Self {
            aspect: 1.0,
            least_width: 20,
            role: gtk::AccessibleRole::Button,
            has_tray: false,
            acts_on_press: true,
        }
    }
}

impl Style {
    fn cell(self, width: i32) -> (i32, i32) {
        (width, (f64::from(width) * self.aspect) as i32)
    }

    fn cell_width(self, wanted: CellSize, size: Size, (width, height): (i32, i32)) -> i32 {
        let fitting = |margin: i32| {
            let by_height = f64::from((height - margin) / i32::from(size.rows())) / self.aspect;
            ((width - margin) / i32::from(size.columns())).min(by_height as i32)
        };
        match wanted {
            CellSize::Pixels(width) => width,
            // Before its first layout the board has no room to fit.
            CellSize::Fit if width > 0 => fitting(MARGINS)
                .max(fitting(0).min(self.least_width))
                .max(1),
            CellSize::Automatic | CellSize::Fit => fitting(MARGINS).max(self.least_width),
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Press {
    pub button: Button,
    pub point: Point,
    pub modifiers: gdk::ModifierType,
}

/// What the player does on a board. A finger is the left button.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Gesture {
    Press(Press),
    Release(Button, Point),
    Motion(Point),
    /// The buttons that were held will never be released.
    Cancel,
    /// Space, Enter, or assistive technology's "click".
    Activate(Pos),
}

/// Whoever plays on a board.
pub trait GestureHandler {
    fn handle_gesture(self: Rc<Self>, gesture: Gesture);
}

layout! {
    struct CentreLayout = "centre" {
        centre: gtk::Overlay,
        scroller: gtk::ScrolledWindow,
        grid: Grid,
        cover: gtk::Widget,
        resume: gtk::Button,
    }
}

pub struct Board<L> {
    frame: gtk::Overlay,
    scroller: gtk::ScrolledWindow,
    cover: gtk::Widget,
    resume: gtk::Button,
    grid: Grid,
    header: RefCell<Option<gtk::Widget>>,
    /// What each cell in view was last told, so that only changes cost anything.
    shown: RefCell<Vec<L>>,
    sprites: RefCell<Sprites<L>>,
    /// Space acts on the cell under the pointer, while that is over the board.
    pub keys_at_pointer: Cell<bool>,
    gesture_handler: RefCell<Option<Weak<dyn GestureHandler>>>,
    starting_countdown: Task,
    /// Other cells have come into view, or all need painting again: call [`Self::show`].
    pub blanked: Listeners<()>,
    /// The player has chosen another size for the cells.
    pub zoomed: Listeners<CellSize>,
}

struct Sprites<L> {
    pixels: (i32, i32),
    /// Whole looks, and layers of them.
    painted: HashMap<(L, Option<Layer>), ImageSurface>,
}

impl<L: Look> GridOwner for Board<L> {
    fn refill(&self) {
        self.shown.borrow_mut().clear();
        self.ask_for_looks();
    }

    fn rename_cursor_cell(&self) {
        let slot = self.grid.geometry().slot(self.cursor());
        let look = slot.and_then(|slot| self.shown.borrow().get(slot).cloned());
        if let Some(look) = look {
            self.name_cell(self.cursor(), &look);
        }
    }

    fn activate(&self, at: Pos) {
        self.move_cursor(at);
        self.report(Gesture::Activate(at));
    }
}

impl<L: Look> Board<L> {
    pub fn new(style: Style) -> Rc<Self> {
        Grid::ensure_type();
        let ui = CentreLayout::load();
        ui.grid.imp().style.set(style);
        let board = Rc::new(Self {
            frame: ui.centre,
            scroller: ui.scroller,
            cover: ui.cover,
            resume: ui.resume,
            grid: ui.grid,
            header: RefCell::default(),
            shown: RefCell::default(),
            sprites: RefCell::new(Sprites {
                pixels: (0, 0),
                painted: HashMap::new(),
            }),
            keys_at_pointer: Cell::default(),
            gesture_handler: RefCell::default(),
            starting_countdown: Task::default(),
            blanked: Listeners::default(),
            zoomed: Listeners::default(),
        });
        board.scroller.set_direction(gtk::TextDirection::Ltr);
        board
            .scroller
            .hscrollbar()
            .set_direction(gtk::TextDirection::Ltr);
        let owner = Rc::downgrade(&board);
        board.grid.imp().owner.get_or_init(|| owner);
        board.grid.follow_scale();
        appearance::connect_changed(&board, Self::repaint_all);
        pointer::watch(&board);
        board.connect_keys();
        board.place_header();

        let resume = board.resume.clone();
        let click = gtk::GestureClick::builder().button(0).build();
        click.connect_released(move |_, _, _, _| resume.emit_clicked());
        board.cover.add_controller(click);
        board
    }

    /// Sends every gesture to `handler`, for as long as that lives, in place of any earlier one.
    pub fn set_gesture_handler(&self, handler: &Rc<impl GestureHandler + 'static>) {
        let handler = Rc::downgrade(handler);
        self.gesture_handler.replace(Some(handler));
    }

    fn press(&self, press: Press) {
        if let Some(at) = press.point.cell(self.grid.imp().size.get()) {
            self.grid.point_at(at, false);
        }
        self.report(Gesture::Press(press));
    }

    fn report(&self, gesture: Gesture) {
        let handler = self
            .gesture_handler
            .borrow()
            .as_ref()
            .and_then(Weak::upgrade);
        if let Some(handler) = handler {
            handler.handle_gesture(gesture);
        }
    }

    fn connect_keys(self: &Rc<Self>) {
        let keys = gtk::EventControllerKey::builder()
            .propagation_phase(gtk::PropagationPhase::Capture)
            .build();
        let weak = Rc::downgrade(self);
        keys.connect_key_pressed(move |_, key, _, modifiers| {
            let Some(board) = weak.upgrade() else {
                return glib::Propagation::Proceed;
            };
            if let Some(at) = board.grid.destination(key, modifiers) {
                board.move_cursor(at);
            } else if input::activates(key) && !modifiers.contains(gdk::ModifierType::ALT_MASK) {
                match key {
                    gdk::Key::space | gdk::Key::KP_Space => _ = board.aim_key(),
                    _ => board.move_cursor(board.cursor()),
                }
                board.report(Gesture::Activate(board.cursor()));
            } else {
                return glib::Propagation::Proceed;
            }
            glib::Propagation::Stop
        });
        self.grid.add_controller(keys);
    }

    pub fn widget(&self) -> &gtk::Widget {
        self.frame.upcast_ref()
    }

    /// Readies the board for another game.
    pub fn reset(&self, size: Size) {
        let grid = self.grid.imp();
        self.grid.drop_note();
        grid.celebrations.take();
        self.stop_countdown();
        if grid.size.replace(size) != size {
            grid.cursor.set(Pos::default());
            grid.seeks_cursor.set(true);
            self.grid.queue_resize();
        }
        self.sprites.borrow_mut().painted.clear();
        self.grid.rearrange();
        self.grid.blank();
    }

    /// Paints every look afresh, for when the same look would now be painted otherwise.
    pub fn repaint_all(&self) {
        self.sprites.borrow_mut().painted.clear();
        self.grid.blank();
    }

    /// Asks the board's owner to call [`Self::show`] again, because the looks have changed.
    pub fn ask_for_looks(&self) {
        self.blanked.emit(&());
    }

    /// The cells that [`Self::show`] wants a look for.
    pub fn in_view(&self) -> impl Iterator<Item = Pos> + use<L> {
        self.grid.geometry().positions()
    }

    pub fn show(&self, looks: Vec<L>) {
        let old = self.shown.replace(looks.clone());
        let changed: Vec<(usize, Pos)> = self
            .in_view()
            .take(looks.len())
            .enumerate()
            .filter(|&(slot, _)| old.get(slot) != Some(&looks[slot]))
            .collect();
        let cursor = self.cursor();
        let from_cursor = |at: &Pos| motion::distance(*at, cursor);
        let places = changed.iter().map(|&(_, at)| at);
        let Some(played) = places.min_by(|a, b| from_cursor(a).total_cmp(&from_cursor(b))) else {
            return;
        };
        let may_move = self.may_move() && changed.len() <= MOST_MOVING;
        let view = self.grid.geometry();
        let now = glib::monotonic_time();
        for (slot, at) in changed {
            let look = &looks[slot];
            let Some(sprite) = self.sprite(look, None) else {
                continue;
            };
            self.name_cell(at, look);
            let animation = old.get(slot).filter(|_| may_move).and_then(|old| {
                let motion = look.motion_from(old)?;
                self.animation(motion, now + motion.delay(at, played, view)?, slot, look)
            });
            if animation.is_some() {
                self.grid.animate();
            }
            self.grid
                .imp()
                .canvas
                .borrow_mut()
                .set(slot, sprite, animation);
        }
        self.grid.queue_draw();
    }

    fn may_move(&self) -> bool {
        self.grid.is_mapped() && self.grid.settings().is_gtk_enable_animations() && !L::is_still()
    }

    fn animation(&self, motion: Motion, start: i64, slot: usize, look: &L) -> Option<Animation> {
        let new = |layer| self.sprite(look, layer);
        let (under, over) = match motion {
            Motion::Drop => (new(Some(Layer::Ground))?, new(Some(Layer::Piece))?),
            Motion::Sweep => (new(None)?, new(Some(Layer::Glow))?),
            Motion::Flip | Motion::Vanish | Motion::Uncover | Motion::Ripple => {
                (new(None)?, self.grid.imp().canvas.borrow().sprite(slot)?)
            }
        };
        Some(Animation {
            motion,
            start,
            under,
            over,
        })
    }

    /// Pops a tick and confetti at a cell, for a right answer.
    pub fn celebrate_cell(&self, at: Pos) {
        self.celebrate(Occasion::RightAnswer(at));
    }

    /// Showers the board with confetti from a star.
    pub fn celebrate_record(&self) {
        self.celebrate(Occasion::Record);
    }

    fn celebrate(&self, occasion: Occasion) {
        if self.may_move() {
            let start = glib::monotonic_time();
            let celebration = Celebration { occasion, start };
            self.grid.imp().celebrations.borrow_mut().push(celebration);
            self.grid.animate();
        }
    }

    /// Shows that holding a cell will do something after `time`. Without motion the ring is whole.
    pub fn start_countdown(&self, at: Pos, time: Duration) {
        let moving = if self.may_move() {
            time
        } else {
            Duration::ZERO
        };
        let end = glib::monotonic_time() + moving.as_micros() as i64;
        let wait = CLICK_TIME.min(time / 2);
        self.starting_countdown
            .after(&self.grid, wait, move |grid| {
                let start = glib::monotonic_time();
                grid.imp().countdown.set(Some(Countdown { at, start, end }));
                grid.animate();
            });
    }

    pub fn stop_countdown(&self) {
        self.starting_countdown.cancel();
        if self.grid.imp().countdown.take().is_some() {
            self.grid.queue_draw();
        }
    }

    fn name_cell(&self, at: Pos, look: &L) {
        if let Some(cell) = self.grid.cell(at) {
            cell.set_name(tr!(
                "Row {row}, column {column}: {what}",
                row = u32::from(at.y) + 1,
                column = u32::from(at.x) + 1,
                what = look.describe()
            ));
        }
    }

    /// `None` if cairo fails.
    fn sprite(&self, look: &L, layer: Option<Layer>) -> Option<ImageSurface> {
        let pixels = self.cell_pixels();
        let mut sprites = self.sprites.borrow_mut();
        if std::mem::replace(&mut sprites.pixels, pixels) != pixels {
            sprites.painted.clear();
        }
        let key = (look.clone(), layer);
        if let Some(sprite) = sprites.painted.get(&key) {
            return Some(sprite.clone());
        }
        let sprite = ImageSurface::create(Format::ARgb32, pixels.0, pixels.1).ok()?;
        let area = Area {
            x: 0.0,
            y: 0.0,
            width: pixels.0.into(),
            height: pixels.1.into(),
        };
        let cr = cairo::Context::new(&sprite).ok()?;
        let brush = Brush::new(&cr, area, self.grid.upcast_ref());
        match layer {
            Some(layer) => look.paint_layer(&brush, layer),
            None => look.paint(&brush),
        }
        sprites.painted.insert(key, sprite.clone());
        Some(sprite)
    }

    /// A cell's size in device pixels.
    pub fn cell_pixels(&self) -> (i32, i32) {
        self.grid.imp().canvas.borrow().sprite_size()
    }

    /// A picture that lies under the cells, exactly as large as the board.
    pub fn set_backdrop(&self, backdrop: Option<gdk::Paintable>) {
        self.grid.imp().backdrop.replace(backdrop);
        self.grid.queue_draw();
    }

    /// Hides the board from the eye and the screen reader, behind the Resume button.
    pub fn set_covered(&self, covered: bool) {
        if self.cover.get_visible() != covered {
            // The focus moves on before its widget is hidden, or GTK would choose a place for it.
            self.scroller.set_visible(true);
            self.cover.set_visible(true);
            // A hidden cell that took the focus would swallow every key.
            self.scroller.set_can_focus(!covered);
            if covered {
                self.name_resume(None);
                self.resume.grab_focus()
            } else {
                self.grid.grab_focus()
            };
            self.scroller.set_visible(!covered);
            self.cover.set_visible(covered);
            self.show_header();
        }
    }

    /// Focuses the cursor's cell, or the Resume button while that covers it.
    pub fn grab_focus(&self) {
        if self.cover.get_visible() {
            self.resume.grab_focus();
        } else {
            self.grid.grab_focus();
        }
    }

    pub fn cursor(&self) -> Pos {
        self.grid.cursor()
    }

    /// Scrolls to a cell and makes it the cursor, leaving the focus where it is.
    pub fn reveal(&self, at: Pos) {
        self.grid.reveal(at);
    }

    /// Scrolls to a cell and gives it the focus and its ring.
    pub fn move_cursor(&self, at: Pos) {
        self.grid.reveal(at);
        self.grid.point_at(at, true);
    }

    /// Puts the cursor on the cell that a key is to act on, and returns that.
    pub fn aim_key(&self) -> Pos {
        let pointed = self
            .keys_at_pointer
            .get()
            .then(|| pointer::cell_under(&self.grid));
        match pointed.flatten() {
            Some(at) => self.grid.point_at(at, false),
            None => self.move_cursor(self.cursor()),
        }
        self.cursor()
    }

    pub fn zoom(&self, zoom: Zoom) {
        self.zoom_about(zoom, None);
    }

    fn zoom_about(&self, zoom: Zoom, place: Option<(f64, f64)>) {
        self.grid.zoom(zoom, place);
        self.zoomed.emit(&self.grid.imp().cell_size.get());
    }

    pub fn set_cell_size(&self, size: CellSize) {
        self.grid.set_cell_size(size);
    }

    /// Where a point of the board lies in a widget that holds the board.
    pub fn place_of(&self, point: Point, within: &impl IsA<gtk::Widget>) -> Option<(f64, f64)> {
        let geometry = self.grid.geometry();
        self.grid.translate_coordinates(
            within,
            geometry.x.pixel(point.0),
            geometry.y.pixel(point.1),
        )
    }
}

/// The widget to ask when the focus is to come back to `focus`. A board's cells may stand for
/// other places by then.
pub fn focus_owner(focus: gtk::Widget) -> gtk::Widget {
    focus.ancestor(Grid::static_type()).unwrap_or(focus)
}
