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
        let gap = self.column_gap.get();
        let count = children.len().max(1);
        let least = children.iter().map(|it| widths(it).0).max().unwrap_or(0);
        let fitting = ((width + gap) / (least + gap).max(1)).max(1) as usize;
        let columns = count.div_ceil(count.div_ceil(fitting));
        (columns, ((width + gap) / columns as i32 - gap).max(least))
    }

    /// The least and the natural height of all rows.
    fn heights(&self, children: &[gtk::Widget], width: i32) -> (i32, i32) {
        let (columns, width) = self.columns(children, width);
        let rows = children.chunks(columns).map(|row| row_heights(row, width));
        let gaps = self.row_gap.get() * rows.len().saturating_sub(1) as i32;
        rows.fold((gaps, gaps), |(a, b), (c, d)| (a + c, b + d))
    }
}

fn row_heights(row: &[gtk::Widget], width: i32) -> (i32, i32) {
    largest(
        row.iter()
            .map(|it| it.measure(Orientation::Vertical, width))
            .map(|it| (it.0, it.1)),
    )
}

fn largest(sizes: impl Iterator<Item = (i32, i32)>) -> (i32, i32) {
    sizes.fold((0, 0), |(a, b), (c, d)| (a.max(c), b.max(d)))
}

impl LayoutManagerImpl for State {
    fn request_mode(&self, _: &gtk::Widget) -> SizeRequestMode {
        SizeRequestMode::HeightForWidth
    }

    fn measure(
        &self,
        widget: &gtk::Widget,
        orientation: Orientation,
        across: i32,
    ) -> (i32, i32, i32, i32) {
        let children = shown_children(widget);
        let gap = self.column_gap.get();
        let (least, natural) = largest(children.iter().map(widths));
        let in_one_row = ((natural + gap) * children.len() as i32 - gap).max(0);
        let is_main_content = widget
            .parent()
            .is_some_and(|parent| parent.is::<gtk::ApplicationWindow>());
        let (least, natural) = match (orientation, across) {
            (Orientation::Horizontal, ..0) => (least, in_one_row),
            (Orientation::Horizontal, height) => {
                let is_too_narrow = |&width: &i32| self.heights(&children, width).0 > height;
                let wider = is_too_narrow(&least).then(|| (least..in_one_row).collect::<Vec<_>>());
                let lack = wider.map_or(0, |it| it.partition_point(is_too_narrow));
                (least + lack as i32, in_one_row)
            }
            (_, ..0) => self.heights(&children, in_one_row),
            // The main window asks for no more than its least width. From GTK 4.20 on, it is a
            // fault if a window that is wider than it asked for can then be lower than it said.
            (_, width) if is_main_content => self.heights(&children, width.min(in_one_row)),
            (_, width) => self.heights(&children, width),
        };
        (least, natural, -1, -1)
    }

    fn allocate(&self, widget: &gtk::Widget, width: i32, all_height: i32, _: i32) {
        let children = shown_children(widget);
        let gap = self.column_gap.get();
        let (columns, column_width) = self.columns(&children, width);
        let mut y = 0;
        for row in children.chunks(columns) {
            let is_alone = row.len() == children.len();
            let height =
                row_heights(row, column_width)
                    .0
                    .max(if is_alone { all_height } else { 0 });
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
