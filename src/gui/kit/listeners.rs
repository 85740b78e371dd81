//! Callbacks between the window's plain Rust parts.

use std::cell::RefCell;
use std::rc::Rc;

type Listener<T> = Rc<dyn Fn(&T) -> bool>;

pub struct Listeners<T>(RefCell<Vec<Listener<T>>>);

impl<T> Default for Listeners<T> {
    fn default() -> Self {
        Self(RefCell::default())
    }
}

impl<T> Listeners<T> {
    /// Calls `hear` for as long as `owner` lives, without keeping it alive.
    pub fn add<O: 'static>(&self, owner: &Rc<O>, hear: impl Fn(&Rc<O>, &T) + 'static) {
        let owner = Rc::downgrade(owner);
        self.0.borrow_mut().push(Rc::new(move |news| {
            owner.upgrade().map(|owner| hear(&owner, news)).is_some()
        }));
    }

    pub fn tell(&self, news: &T) {
        let listeners = self.0.borrow().clone();
        for listener in listeners {
            if !listener(news) {
                self.0
                    .borrow_mut()
                    .retain(|other| !Rc::ptr_eq(other, &listener));
            }
        }
    }
}
