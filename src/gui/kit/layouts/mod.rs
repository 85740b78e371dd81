//! Layout managers that let a window shrink without cutting anything off. A `.ui` file gives one
//! to a box as its `layout-manager`, and then sets no orientation or spacing.

mod all_or_least;
mod fold;
mod wrap;

use gtk::prelude::*;

pub use wrap::Wrap;

use super::builder::children;

pub fn register() {
    all_or_least::AllOrLeast::ensure_type();
    fold::Fold::ensure_type();
    Wrap::ensure_type();
}

fn shown_children(widget: &gtk::Widget) -> Vec<gtk::Widget> {
    children(widget).filter(WidgetExt::should_layout).collect()
}

/// The least and the natural width.
fn widths(widget: &gtk::Widget) -> (i32, i32) {
    let (least, natural, ..) = widget.measure(gtk::Orientation::Horizontal, -1);
    (least, natural)
}

/// Gives a child its place, with `x` counted from the side at which its parent's text starts.
fn place(child: &gtk::Widget, parent_width: i32, (x, y): (i32, i32), (width, height): (i32, i32)) {
    let x = match child.parent().map(|parent| parent.direction()) {
        Some(gtk::TextDirection::Rtl) => parent_width - x - width,
        _ => x,
    };
    child.size_allocate(&gtk::Allocation::new(x, y, width, height), -1);
}
