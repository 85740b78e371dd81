//! A list model that makes an object only for a row that GTK asks for, so that its cost does
//! not grow with the history.

use std::cell::RefCell;

use gtk::gio;
use gtk::prelude::*;
use gtk::subclass::prelude::*;

use super::Games;
use crate::store::Record;

#[derive(Default)]
pub struct State {
    games: RefCell<Games>,
    /// Indexes into `games`, row by row.
    order: RefCell<Vec<usize>>,
}

#[glib::object_subclass]
impl ObjectSubclass for State {
    const NAME: &'static str = "FacedownHistoryRows";
    type Type = Rows;
    type Interfaces = (gio::ListModel,);
}

impl ObjectImpl for State {}

impl ListModelImpl for State {
    fn item_type(&self) -> glib::Type {
        glib::BoxedAnyObject::static_type()
    }

    fn n_items(&self) -> u32 {
        self.order.borrow().len() as u32
    }

    fn item(&self, position: u32) -> Option<glib::Object> {
        let index = *self.order.borrow().get(position as usize)?;
        Some(glib::BoxedAnyObject::new(self.games.borrow()[index].clone()).upcast())
    }
}

glib::wrapper! {
    pub struct Rows(ObjectSubclass<State>) @implements gio::ListModel;
}

impl Rows {
    pub fn new(games: Games, order: Vec<usize>) -> Self {
        let rows: Self = glib::Object::new();
        rows.imp().games.replace(games);
        rows.imp().order.replace(order);
        rows
    }
}

pub fn record_of(item: Option<glib::Object>) -> Option<Record> {
    let boxed = item.and_downcast::<glib::BoxedAnyObject>()?;
    Some(boxed.borrow::<Record>().clone())
}
