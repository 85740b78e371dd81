//! Equal columns, as many as fit.

use std::cell::Cell;

use gtk::prelude::*;
use gtk::subclass::prelude::*;
use gtk::{Orientation, SizeRequestMode};

use super::{place, shown_children, widths};

glib::wrapper! {
    pub struct Wrap(ObjectSubclass<State>) @extends gtk::LayoutManager;
}

impl Wrap {
    /// A box that lays its children out so.
    pub fn new_box(gap: i32) -> gtk::Box {
        let wrap: Self = glib::Object::builder()
            .property("column-gap", gap)
            .property("row-gap", gap)
            .build();
        gtk::Box::builder().layout_manager(&wrap).build()
    }
}

#[derive(Default, glib::Properties)]
#[properties(wrapper_type = Wrap)]
pub struct State {
    #[property(get, set)]
    column_gap: Cell<i32>,
    #[property(get, set)]
    row_gap: Cell<i32>,
}

#[glib::object_subclass]
impl ObjectSubclass for State {
    const NAME: &'static str = "FacedownWrap";
    type Type = Wrap;
    type ParentType = gtk::LayoutManager;
}

#[glib::derived_properties]
impl ObjectImpl for State {}

impl State {
    /// The number of columns and their width. The rows are as equally full as they can be.
    fn columns(&self, children: &[gtk::Widget], width: i32) -> (usize, i32) {
        let (gap, count) = (self.column_gap.get(), children.len().max(1));
        let least = children.iter().map(|it| widths(it).0).max().unwrap_or(0);
        let fitting = ((width + gap) / (least + gap).max(1)).max(1) as usize;
        let columns = count.div_ceil(count.div_ceil(fitting));
        (columns, ((width + gap) / columns as i32 - gap).max(least))
    }
}

fn height_of(row: &[gtk::Widget], width: i32) -> i32 {
    let heights = row
        .iter()
        .map(|it| it.measure(Orientation::Vertical, width).0);
    heights.max().unwrap_or(0)
}

impl LayoutManagerImpl for State {
    fn request_mode(&self, _: &gtk::Widget) -> SizeRequestMode {
        SizeRequestMode::HeightForWidth
    }

    fn measure(
        &self,
        widget: &gtk::Widget,
        orientation: Orientation,
        width: i32,
    ) -> (i32, i32, i32, i32) {
        let (children, gap) = (shown_children(widget), self.column_gap.get());
        let widest = |(a, b): (i32, i32), (c, d): (i32, i32)| (a.max(c), b.max(d));
        let (least, natural) = children.iter().map(widths).fold((0, 0), widest);
        let in_one_row = ((natural + gap) * children.len() as i32 - gap).max(0);
        if orientation == Orientation::Horizontal {
            return (least, in_one_row, -1, -1);
        }
        let (columns, width) = self.columns(&children, if width < 0 { in_one_row } else { width });
        let rows = children
            .chunks(columns)
            .map(|row| height_of(row, width) + self.row_gap.get());
        let height = (rows.sum::<i32>() - self.row_gap.get()).max(0);
        (height, height, -1, -1)
    }

    fn allocate(&self, widget: &gtk::Widget, width: i32, _: i32, _: i32) {
        let (children, gap) = (shown_children(widget), self.column_gap.get());
        let (columns, column_width) = self.columns(&children, width);
        let mut y = 0;
        for row in children.chunks(columns) {
            let height = height_of(row, column_width);
            for (column, child) in (0..).zip(row) {
                place(
                    child,
                    width,
                    (column * (column_width + gap), y),
                    (column_width, height),
                );
            }
            y += height + self.row_gap.get();
        }
    }
}
