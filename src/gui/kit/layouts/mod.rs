//! Layout managers that let a window shrink without cutting anything off. A `.ui` file gives one
//! to a box as its `layout-manager`, and then sets no orientation or spacing.

mod all_or_least;
mod flow;
mod fold;
mod top_bar;
mod wrap;

use gtk::prelude::*;

pub use wrap::Wrap;

/// The style class of a window whose left frame lies above the board.
pub const NARROW: &str = "narrow";

pub fn register() {
    all_or_least::AllOrLeast::ensure_type();
    flow::Flow::ensure_type();
    fold::Fold::ensure_type();
    top_bar::TopBar::ensure_type();
    Wrap::ensure_type();
}

/// Keeps the content of a window, or of a page that only scrolls down, from being asked how wide it
/// is at a given height. At some font sizes GTK 4.8's boxes are a pixel off, and answer a million.
pub fn shield_content(object: &glib::Object) {
    let holder = match object.downcast_ref::<gtk::ScrolledWindow>() {
        Some(page) if page.hscrollbar_policy() == gtk::PolicyType::Never => {
            page.child().filter(ObjectExt::is::<gtk::Viewport>)
        }
        _ if object.is::<gtk::Dialog>() => None,
        _ => object
            .downcast_ref::<gtk::Window>()
            .map(|window| window.clone().upcast()),
    };
    if let Some(holder) = holder
        && let Some(content) = holder.property::<Option<gtk::Widget>>("child")
    {
        // Moving the content makes a window forget its default button, and a list its scroll bar.
        let window = holder.downcast_ref::<gtk::Window>();
        let default = window.and_then(GtkWindowExt::default_widget);
        if let Some(window) = window {
            window.set_default_widget(gtk::Widget::NONE);
        }
        let shield = Wrap::new_box(0);
        holder.set_property("child", &shield);
        shield.append(&content);
        if let Some(window) = window {
            window.set_default_widget(default.as_ref());
        } else if let Some(list) = content.downcast_ref::<gtk::ListBox>() {
            list.set_adjustment(Some(&holder.property::<gtk::Adjustment>("vadjustment")));
        }
    }
}

pub fn children<W: IsA<gtk::Widget>>(parent: &W) -> impl Iterator<Item = gtk::Widget> + use<W> {
    std::iter::successors(parent.first_child(), WidgetExt::next_sibling)
}

/// How much larger than usual a widget's font is. Never under 1.
pub fn font_scale(widget: &gtk::Widget) -> f64 {
    const USUAL_PIXELS: f64 = 14.7;
    let font = widget.pango_context().font_description();
    let pixels = font.map_or(0.0, |font| {
        f64::from(font.size()) / f64::from(gtk::pango::SCALE)
    });
    (pixels / USUAL_PIXELS).max(1.0)
}

fn is_narrow(widget: &gtk::Widget) -> bool {
    widget
        .root()
        .is_some_and(|window| window.has_css_class(NARROW))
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
