//! D-Bus calls, many at a time, and the AT-SPI events that a screen reader would get.

use std::cell::{Cell, RefCell};
use std::rc::Rc;

use glib::prelude::*;
use glib::{MainContext, Variant};
use gtk::gio::{self, DBusCallFlags, DBusConnection, DBusConnectionFlags, DBusSignalFlags};

use super::{PATIENCE, wait_for};

pub const ACCESSIBLE: &str = "org.a11y.atspi.Accessible";
const REGISTRY: &str = "org.a11y.atspi.Registry";

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Object {
    pub owner: String,
    pub path: String,
}

impl Object {
    pub fn new(owner: &str, path: &str) -> Self {
        Self {
            owner: owner.into(),
            path: path.into(),
        }
    }

    /// Reads the answer to `GetChildren`.
    pub fn list(reply: &Variant) -> Vec<Self> {
        let read = |pair: Variant| Self {
            owner: text(&pair.child_value(0)),
            path: text(&pair.child_value(1)),
        };
        reply.child_value(0).iter().map(read).collect()
    }
}

pub fn text(value: &Variant) -> String {
    value.str().unwrap_or_default().to_owned()
}

pub enum Event {
    Renamed(Object, String),
    Focused(Object),
}

pub struct Bus {
    pub connection: DBusConnection,
    pub events: Rc<RefCell<Vec<Event>>>,
    context: MainContext,
    _subscription: gio::SignalSubscription,
}

impl Bus {
    pub fn connect(address: &str) -> Self {
        let flags = DBusConnectionFlags::AUTHENTICATION_CLIENT
            | DBusConnectionFlags::MESSAGE_BUS_CONNECTION;
        let connection =
            DBusConnection::for_address_sync(address, flags, None, gio::Cancellable::NONE)
                .expect("the bus is running");
        let context = MainContext::new();
        let events = Rc::<RefCell<Vec<Event>>>::default();
        let log = events.clone();
        let subscription = context.with_thread_default(|| {
            let interface = Some("org.a11y.atspi.Event.Object");
            let flags = DBusSignalFlags::NONE;
            connection.subscribe_to_signal(None, interface, None, None, None, flags, move |s| {
                let source = Object::new(s.sender_name, s.object_path);
                log.borrow_mut()
                    .extend(read_event(source, s.signal_name, s.parameters));
            })
        });
        let bus = Self {
            connection,
            events,
            _subscription: subscription.expect("the context is this thread's"),
            context,
        };
        wait_for("the AT-SPI registry", || bus.applications());
        bus
    }

    /// Registers as a screen reader does. Newer GTKs send no events unless someone has.
    pub fn listen(&self) {
        let registry = Object::new(REGISTRY, "/org/a11y/atspi/registry");
        let events = ("object:", Vec::<String>::new(), "").to_variant();
        self.call(&registry, REGISTRY, "RegisterEvent", Some(&events))
            .expect("the registry takes a listener");
    }

    /// Runs something whose callbacks [`Self::deliver`] is to serve.
    pub fn within<T>(&self, work: impl FnOnce() -> T) -> T {
        self.context
            .with_thread_default(work)
            .expect("the context is this thread's")
    }

    /// Serves the signals and calls that have arrived.
    pub fn deliver(&self) {
        self.within(|| while self.context.iteration(false) {});
    }

    /// The answer is `None` if the object has gone.
    pub fn call(
        &self,
        object: &Object,
        interface: &str,
        method: &str,
        arguments: Option<&Variant>,
    ) -> Option<Variant> {
        self.call_each(&[object], interface, method, arguments)
            .remove(0)
    }

    /// Sends all the calls before it waits for the first answer.
    pub fn call_each(
        &self,
        objects: &[&Object],
        interface: &str,
        method: &str,
        arguments: Option<&Variant>,
    ) -> Vec<Option<Variant>> {
        let answers = Rc::new(RefCell::new(vec![None; objects.len()]));
        let missing = Rc::new(Cell::new(objects.len()));
        self.within(|| {
            for (index, object) in objects.iter().enumerate() {
                let answers = answers.clone();
                let missing = missing.clone();
                self.connection.call(
                    Some(&object.owner),
                    &object.path,
                    interface,
                    method,
                    arguments,
                    None,
                    DBusCallFlags::NO_AUTO_START,
                    PATIENCE.as_millis() as i32,
                    gio::Cancellable::NONE,
                    move |answer| {
                        answers.borrow_mut()[index] = answer.ok();
                        missing.set(missing.get() - 1);
                    },
                );
            }
            while missing.get() > 0 {
                self.context.iteration(true);
            }
        });
        answers.take()
    }

    /// Calls the bus itself.
    pub fn ask(&self, method: &str, arguments: impl ToVariant) -> Option<Variant> {
        let name = "org.freedesktop.DBus";
        let bus = Object::new(name, "/org/freedesktop/DBus");
        self.call(&bus, name, method, Some(&arguments.to_variant()))
    }

    fn applications(&self) -> Option<Vec<Object>> {
        let root = Object::new(REGISTRY, "/org/a11y/atspi/accessible/root");
        let children = self.call(&root, ACCESSIBLE, "GetChildren", None)?;
        Some(Object::list(&children))
    }

    /// The root of a process's accessible tree.
    pub fn application_of(&self, process: u32) -> Option<Object> {
        self.applications()?.into_iter().find(|application| {
            let id = self.ask("GetConnectionUnixProcessID", (&application.owner,));
            id.and_then(|id| id.get()) == Some((process,))
        })
    }
}

fn read_event(source: Object, signal: &str, arguments: &Variant) -> Option<Event> {
    let detail = text(&arguments.try_child_value(0)?);
    let value = || Some(text(&arguments.try_child_value(3)?.as_variant()?));
    match (signal, detail.as_str()) {
        ("PropertyChange", "accessible-name") => Some(Event::Renamed(source, value()?)),
        ("StateChanged", "focused") => {
            (arguments.child_value(1).get() == Some(1)).then_some(Event::Focused(source))
        }
        _ => None,
    }
}
