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
    /// Calls `callback` for as long as `owner` lives, without keeping it alive.
    pub fn add<O: 'static>(&self, owner: &Rc<O>, callback: impl Fn(&Rc<O>, &T) + 'static) {
        let owner = Rc::downgrade(owner);
        self.0.borrow_mut().push(Rc::new(move |event| {
            owner
                .upgrade()
                .map(|owner| callback(&owner, event))
                .is_some()
        }));
    }

    pub fn emit(&self, event: &T) {
        let listeners = self.0.borrow().clone();
        for listener in listeners {
            if !listener(event) {
                self.0
                    .borrow_mut()
                    .retain(|other| !Rc::ptr_eq(other, &listener));
            }
        }
    }
}
