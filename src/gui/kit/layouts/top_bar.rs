//! The top frame: one row, or two if the tabs do not fit beside the title.

use gtk::Orientation::{self, Horizontal, Vertical};
use gtk::prelude::*;
use gtk::subclass::prelude::*;

use super::{place, shown_children, widths};

glib::wrapper! {
    /// For a box of three: the title, the tabs, and the buttons at the end.
    pub struct TopBar(ObjectSubclass<State>) @extends gtk::LayoutManager;
}

#[derive(Default)]
pub struct State;

#[glib::object_subclass]
impl ObjectSubclass for State {
    const NAME: &'static str = "FacedownTopBar";
    type Type = TopBar;
    type ParentType = gtk::LayoutManager;
}

impl ObjectImpl for State {}

const GAP: i32 = 16;
/// Room for the buttons that would otherwise be left out before the tabs get their own row.
const SPARE: i32 = 76;

/// Each child's place and size.
fn arrange([title, tabs, end]: &[gtk::Widget; 3], width: i32) -> [((i32, i32), (i32, i32)); 3] {
    let (least_title, whole_title) = widths(title);
    let (least_tabs, whole_tabs) = widths(tabs);
    let (least_end, whole_end) = widths(end);
    let is_one_row = whole_title + GAP + whole_tabs + SPARE + least_end <= width;
    let title_width = whole_title.min(width - least_end).max(least_title);
    let tabs_width = if is_one_row {
        whole_tabs
    } else {
        width.max(least_tabs)
    };
    let taken = title_width + if is_one_row { GAP + tabs_width } else { 0 };
    let end_width = whole_end.min(width - taken).max(least_end);

    let tabs_height = tabs.measure(Vertical, tabs_width).0;
    let title_height = title.measure(Vertical, title_width).0;
    let first_row = title_height.max(end.measure(Vertical, end_width).0);
    let (height, tabs_place) = if is_one_row {
        let height = first_row.max(tabs_height);
        (height, ((title_width + GAP, 0), (tabs_width, height)))
    } else {
        (first_row, ((0, first_row), (tabs_width, tabs_height)))
    };
    [
        ((0, 0), (title_width, height)),
        tabs_place,
        ((width - end_width, 0), (end_width, height)),
    ]
}

impl LayoutManagerImpl for State {
    fn request_mode(&self, _: &gtk::Widget) -> gtk::SizeRequestMode {
        gtk::SizeRequestMode::HeightForWidth
    }

    fn measure(
        &self,
        widget: &gtk::Widget,
        orientation: Orientation,
        across: i32,
    ) -> (i32, i32, i32, i32) {
        let Ok(children) = <[_; 3]>::try_from(shown_children(widget)) else {
            return (0, 0, -1, -1);
        };
        let [title, tabs, end] = children.each_ref().map(widths);
        // With a larger natural width, GTK would keep the window wide enough for one row.
        let least = (title.0 + end.0).max(tabs.0);
        if orientation == Horizontal {
            return (least, least, -1, -1);
        }
        let places = arrange(&children, if across < 0 { least } else { across });
        let bottoms = places.map(|((_, y), (_, height))| y + height);
        let height = bottoms.into_iter().max().unwrap_or(0);
        (height, height, -1, -1)
    }

    fn allocate(&self, widget: &gtk::Widget, width: i32, _: i32, _: i32) {
        if let Ok(children) = <[_; 3]>::try_from(shown_children(widget)) {
            for (child, (corner, size)) in children.iter().zip(arrange(&children, width)) {
                place(child, width, corner, size);
            }
        }
    }
}
