//! A list model that makes an item only when GTK asks for it, so that its cost does not grow with
//! its length.

use std::cell::{Cell, OnceCell};

use gtk::gio;
use gtk::prelude::*;
use gtk::subclass::prelude::*;

glib::wrapper! {
    /// Its items are `BoxedAnyObject`s.
    pub struct LazyList(ObjectSubclass<State>) @implements gio::ListModel;
}

impl LazyList {
    pub fn new<T: 'static>(length: usize, item_at: impl Fn(usize) -> T + 'static) -> Self {
        let list: Self = glib::Object::new();
        list.imp().length.set(length as u32);
        list.imp()
            .item_at
            .get_or_init(|| Box::new(move |index| glib::BoxedAnyObject::new(item_at(index))));
        list
    }
}

type ItemAt = Box<dyn Fn(usize) -> glib::BoxedAnyObject>;

#[derive(Default)]
pub struct State {
    length: Cell<u32>,
    item_at: OnceCell<ItemAt>,
}

#[glib::object_subclass]
impl ObjectSubclass for State {
    const NAME: &'static str = "FacedownLazyList";
    type Type = LazyList;
    type Interfaces = (gio::ListModel,);
}

impl ObjectImpl for State {}

impl ListModelImpl for State {
    fn item_type(&self) -> glib::Type {
        glib::BoxedAnyObject::static_type()
    }

    fn n_items(&self) -> u32 {
        self.length.get()
    }

    fn item(&self, position: u32) -> Option<glib::Object> {
        let item_at = self.item_at.get()?;
        (position < self.length.get()).then(|| item_at(position as usize).upcast())
    }
}
