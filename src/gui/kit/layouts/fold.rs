//! The left frame beside the centre, or in a narrow window above it. The centre's place depends on
//! the window's size alone, so that no cell moves when text comes or goes.

use gtk::Orientation::{self, Horizontal, Vertical};
use gtk::prelude::*;
use gtk::subclass::prelude::*;

use super::{font_scale, is_narrow, place, shown_children, widths};

/// The left frame's width at the usual font.
const FRAME_WIDTH: f64 = 236.0;
/// Expert with cells of 20 pixels. The frame gives up some of its width to leave this much.
const WIDE_BOARD: i32 = 612;
/// Above and below a board together.
const CENTRE_PADDING: i32 = 8;
const LEAST_SIDE: i32 = 320;
/// The most that the folded frame needs, at the usual font.
const FOLDED_HEIGHT: f64 = 220.0;
/// What is kept for brief notes, and the least for any, at the usual font.
const NOTES_HEIGHT: f64 = 48.0;
const LEAST_NOTES_HEIGHT: f64 = 34.0;

glib::wrapper! {
    /// For a box of three: scrolled windows for the controls and the notes, and the centre.
    /// In a narrow window, notes that expand get all the room that the centre can spare.
    pub struct Fold(ObjectSubclass<State>) @extends gtk::LayoutManager;
}

#[derive(Default)]
pub struct State;

#[glib::object_subclass]
impl ObjectSubclass for State {
    const NAME: &'static str = "FacedownFold";
    type Type = Fold;
    type ParentType = gtk::LayoutManager;
}

impl ObjectImpl for State {}

/// The height at which a scrolled window need not scroll.
fn content_height(scroller: &gtk::Widget, width: i32) -> i32 {
    let content = scroller
        .first_child()
        .and_then(|viewport| viewport.first_child());
    content.map_or(0, |it| it.measure(Vertical, width.max(widths(&it).0)).0)
}

fn least_height(widget: &gtk::Widget, width: i32) -> i32 {
    widget.measure(Vertical, width.max(widths(widget).0)).0
}

/// The height of the controls that lie in the centre with the board, which have the class `board-bar`.
fn bars_height(widget: &gtk::Widget, width: i32) -> i32 {
    let heights = shown_children(widget).into_iter().map(|child| {
        if child.has_css_class("board-bar") {
            least_height(&child, width)
        } else if child.is::<gtk::Box>() {
            bars_height(&child, width)
        } else {
            0
        }
    });
    heights.sum()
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
        (least.max(LEAST_SIDE), least.max(LEAST_SIDE), -1, -1)
    }

    fn allocate(&self, widget: &gtk::Widget, width: i32, height: i32, _: i32) {
        let [controls, notes, centre] = &shown_children(widget)[..] else {
            return;
        };
        let scaled = |pixels: f64| (pixels * font_scale(widget)) as i32;
        let roomy = scaled(FRAME_WIDTH);
        let beside = (width - WIDE_BOARD).clamp(roomy * 39 / 50, roomy);
        let beside = beside.max(widths(controls).0).max(widths(notes).0);
        let is_folded = is_narrow(widget) || width - beside < widths(centre).0;
        let frame_width = if is_folded { width } else { beside };
        let least_controls = least_height(controls, frame_width);
        let least_notes = least_height(notes, frame_width).max(scaled(LEAST_NOTES_HEIGHT));
        let whole_controls = content_height(controls, frame_width);
        let mut frame_height = height;
        if is_folded {
            // The board gets three fifths of the whole window.
            let window = widget.root().map_or(height, |window| window.height());
            let board_height = (window * 3 + 4) / 5 + CENTRE_PADDING;
            let centre_height =
                (board_height + bars_height(centre, width)).max(least_height(centre, width));
            let wanted = if notes.compute_expand(Horizontal) {
                scaled(FOLDED_HEIGHT)
            } else {
                whole_controls + scaled(NOTES_HEIGHT)
            };
            frame_height = (height - centre_height).min(wanted);
            // Where long words need a further row, the centre gives way, up to half of the height.
            let uncut = (whole_controls + least_notes).min(height / 2);
            frame_height = frame_height.max(uncut.min(height - least_height(centre, width)));
            frame_height = frame_height.max(least_controls + least_height(notes, width));
            place(
                centre,
                width,
                (0, frame_height),
                (width, height - frame_height),
            );
        } else {
            place(centre, width, (beside, 0), (width - beside, height));
        }
        let controls_height = whole_controls
            .min(frame_height - least_notes)
            .max(least_controls);
        place(controls, width, (0, 0), (frame_width, controls_height));
        place(
            notes,
            width,
            (0, controls_height),
            (frame_width, frame_height - controls_height),
        );
    }
}
