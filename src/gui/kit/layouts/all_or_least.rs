//! One child at its natural width, or else at its least, and never in between. The least of a
//! label or a button is nothing: it is left out rather than cut short.

use gtk::Orientation;
use gtk::prelude::*;
use gtk::subclass::prelude::*;

use super::place;

glib::wrapper! {
    pub struct AllOrLeast(ObjectSubclass<State>) @extends gtk::LayoutManager;
}

#[derive(Default)]
pub struct State;

#[glib::object_subclass]
impl ObjectSubclass for State {
    const NAME: &'static str = "FacedownAllOrLeast";
    type Type = AllOrLeast;
    type ParentType = gtk::LayoutManager;
}

impl ObjectImpl for State {}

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
        let Some(child) = widget.first_child() else {
            return (0, 0, -1, -1);
        };
        let (least, natural, ..) = child.measure(orientation, -1);
        let may_go = orientation == Orientation::Horizontal && !child.is::<gtk::Box>();
        (if may_go { 0 } else { least }, natural, -1, -1)
    }

    fn allocate(&self, widget: &gtk::Widget, width: i32, height: i32, _: i32) {
        let (least, natural, ..) = self.measure(widget, Orientation::Horizontal, -1);
        let taken = if width >= natural { natural } else { least };
        if let Some(child) = widget.first_child() {
            child.set_child_visible(taken > 0);
            if taken > 0 {
                place(&child, width, (width - taken, 0), (taken, height));
            }
        }
    }
}
