//! Children in rows, as many to a row as fit at their least widths. Every row is filled.

use gtk::Orientation::{self, Horizontal, Vertical};
use gtk::prelude::*;
use gtk::subclass::prelude::*;

use super::{is_narrow, place, shown_children, widths};

glib::wrapper! {
    /// For the controls of the left frame, which have a row each unless the window is narrow.
    pub struct Flow(ObjectSubclass<State>) @extends gtk::LayoutManager;
}

#[derive(Default)]
pub struct State;

#[glib::object_subclass]
impl ObjectSubclass for State {
    const NAME: &'static str = "FacedownFlow";
    type Type = Flow;
    type ParentType = gtk::LayoutManager;
}

impl ObjectImpl for State {}

fn gap(widget: &gtk::Widget) -> i32 {
    if is_narrow(widget) { 4 } else { 8 }
}

/// The children of each row, with their widths.
fn rows(widget: &gtk::Widget, width: i32) -> Vec<Vec<(gtk::Widget, i32)>> {
    let gap = gap(widget);
    let mut rows: Vec<Vec<(gtk::Widget, i32)>> = Vec::new();
    let mut free = 0;
    for child in shown_children(widget) {
        let least = widths(&child).0;
        match rows.last_mut() {
            Some(row) if is_narrow(widget) && least <= free => row.push((child, least)),
            _ => {
                rows.push(vec![(child, least)]);
                free = width;
            }
        }
        free -= least + gap;
    }
    for row in &mut rows {
        let taken: i32 = row.iter().map(|(_, least)| least + gap).sum();
        let mut spare = (width + gap - taken).max(0);
        for (sharing, (_, width)) in (1..=row.len() as i32).rev().zip(row) {
            *width += spare / sharing;
            spare -= spare / sharing;
        }
    }
    rows
}

fn row_height(row: &[(gtk::Widget, i32)]) -> i32 {
    let heights = row
        .iter()
        .map(|(child, width)| child.measure(Vertical, *width).0);
    heights.max().unwrap_or(0)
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
        let size = if orientation == Horizontal {
            let children = shown_children(widget);
            children.iter().map(|it| widths(it).0).max().unwrap_or(0)
        } else {
            let ample = i32::from(i16::MAX);
            let rows = rows(widget, if across < 0 { ample } else { across });
            let height: i32 = rows.iter().map(|row| row_height(row) + gap(widget)).sum();
            (height - gap(widget)).max(0)
        };
        (size, size, -1, -1)
    }

    fn allocate(&self, widget: &gtk::Widget, width: i32, _: i32, _: i32) {
        let mut y = 0;
        for row in rows(widget, width) {
            let height = row_height(&row);
            let mut x = 0;
            for (child, child_width) in row {
                place(&child, width, (x, y), (child_width, height));
                x += child_width + gap(widget);
            }
            y += height + gap(widget);
        }
    }
}
