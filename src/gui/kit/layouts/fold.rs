//! A left frame beside a board, or in a narrow window above it.

use std::cell::Cell;

use gtk::Orientation::{self, Horizontal, Vertical};
use gtk::pango;
use gtk::prelude::*;
use gtk::subclass::prelude::*;

use super::{place, shown_children, widths};

/// Expert with cells of 20 pixels. The frame gives up some of its width to leave this much.
const WIDE_BOARD: i32 = 612;
/// With less than this beside it, the frame folds.
const NARROW_BOARD: i32 = 320;
/// The size in pixels of the font that the frame's width is given for.
const USUAL_FONT: f64 = 14.7;

glib::wrapper! {
    /// For a box of two: a scrolled window, and the board.
    pub struct Fold(ObjectSubclass<State>) @extends gtk::LayoutManager;
}

#[derive(Default, glib::Properties)]
#[properties(wrapper_type = Fold)]
pub struct State {
    #[property(get, set)]
    frame_width: Cell<i32>,
    /// The most of the height that the folded frame may take.
    #[property(get, set, construct, default = 55)]
    folded_percent: Cell<i32>,
    /// A size and a content, and the most that the folded frame has needed with them. It never
    /// gives that back, or the board would move under the hand whenever a hint went away.
    tallest: Cell<((i32, i32, usize), i32)>,
}

#[glib::object_subclass]
impl ObjectSubclass for State {
    const NAME: &'static str = "FacedownFold";
    type Type = Fold;
    type ParentType = gtk::LayoutManager;
}

#[glib::derived_properties]
impl ObjectImpl for State {}

impl State {
    fn frame_width(&self, frame: &gtk::Widget, width: i32) -> i32 {
        let font = frame.pango_context().font_description();
        let pixels = font.map_or(0.0, |font| f64::from(font.size()) / f64::from(pango::SCALE));
        let roomy = (f64::from(self.frame_width.get()) * (pixels / USUAL_FONT).max(1.0)) as i32;
        (width - WIDE_BOARD)
            .clamp(roomy * 39 / 50, roomy)
            .max(widths(frame).0)
    }

    fn folded_height(&self, frame: &gtk::Widget, width: i32, height: i32) -> i32 {
        let Some(content) = frame
            .first_child()
            .and_then(|viewport| viewport.first_child())
        else {
            return 0;
        };
        let first = std::iter::successors(content.first_child(), WidgetExt::first_child).last();
        let wanted = content.measure(Vertical, width.max(widths(&content).0)).1;
        let now = (width, height, first.map_or(0, |it| it.as_ptr().addr()));
        let (then, before) = self.tallest.get();
        let tallest = if now == then {
            wanted.max(before)
        } else {
            wanted
        };
        self.tallest.set((now, tallest));
        tallest.min(height * self.folded_percent.get() / 100)
    }
}

impl LayoutManagerImpl for State {
    fn request_mode(&self, _: &gtk::Widget) -> gtk::SizeRequestMode {
        gtk::SizeRequestMode::ConstantSize
    }

    fn measure(
        &self,
        widget: &gtk::Widget,
        orientation: Orientation,
        _: i32,
    ) -> (i32, i32, i32, i32) {
        let children = shown_children(widget);
        let sizes = children.iter().map(|it| it.measure(orientation, -1).0);
        let least = match orientation {
            Horizontal => sizes.max().unwrap_or(0),
            _ => sizes.sum(),
        };
        (least.max(NARROW_BOARD), least.max(NARROW_BOARD), -1, -1)
    }

    fn allocate(&self, widget: &gtk::Widget, width: i32, height: i32, _: i32) {
        let [frame, board] = &shown_children(widget)[..] else {
            return;
        };
        let beside = self.frame_width(frame, width);
        if width - beside >= NARROW_BOARD.max(widths(board).0) {
            place(frame, width, (0, 0), (beside, height));
            place(board, width, (beside, 0), (width - beside, height));
        } else {
            let [least, least_board] = [frame, board].map(|it| it.measure(Vertical, width).0);
            let above = self
                .folded_height(frame, width, height)
                .min(height - least_board)
                .max(least);
            place(frame, width, (0, 0), (width, above));
            place(board, width, (0, above), (width, height - above));
        }
    }
}
