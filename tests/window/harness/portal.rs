//! A stand-in for the desktop's settings portal, which knows only the appearance.

use std::cell::RefCell;
use std::collections::HashMap;
use std::rc::Rc;

use glib::Variant;
use glib::prelude::*;
use gtk::gio;

use super::Desktop;

const PATH: &str = "/org/freedesktop/portal/desktop";
const INTERFACE: &str = "org.freedesktop.portal.Settings";
const NAMESPACE: &str = "org.freedesktop.appearance";
const SCHEME: &str = "color-scheme";

const DESCRIPTION: &str = r#"<node><interface name="org.freedesktop.portal.Settings">
  <method name="Read"><arg type="s"/><arg type="s"/><arg type="v" direction="out"/></method>
  <method name="ReadAll"><arg type="as"/><arg type="a{sa{sv}}" direction="out"/></method>
  <property name="version" type="u" access="read"/>
</interface></node>"#;

type Values = HashMap<&'static str, u32>;

pub struct Portal {
    connection: gio::DBusConnection,
    values: Rc<RefCell<Values>>,
}

impl Portal {
    pub fn start(desktop: &Desktop, dark: bool) -> Self {
        Self::with(desktop, &[(SCHEME, dark.into())])
    }

    pub fn with(desktop: &Desktop, values: &[(&'static str, u32)]) -> Self {
        let connection = desktop.bus.connection.clone();
        let values = Rc::new(RefCell::new(Values::from_iter(values.iter().copied())));
        let node = gio::DBusNodeInfo::for_xml(DESCRIPTION).expect("a valid description");
        let interface = node.lookup_interface(INTERFACE).expect("it is described");
        let known = values.clone();
        let registered = desktop.bus.within(|| {
            connection
                .register_object(PATH, &interface)
                .property(|_, _, _, _, _| 1u32.to_variant())
                .method_call(move |_, _, _, _, method, arguments, call| {
                    match answer(method, &arguments, &known.borrow()) {
                        Some(answer) => call.return_value(Some(&answer)),
                        None => call.return_dbus_error("org.freedesktop.portal.Error.NotFound", ""),
                    }
                })
                .build()
        });
        registered.expect("the path is free");
        let name = ("org.freedesktop.portal.Desktop", 0u32);
        desktop
            .bus
            .ask("RequestName", name)
            .expect("the name is free");
        Self { connection, values }
    }

    pub fn set_dark(&self, dark: bool) {
        self.set(SCHEME, dark.into());
    }

    pub fn set(&self, key: &'static str, value: u32) {
        self.values.borrow_mut().insert(key, value);
        let change = (NAMESPACE, key, value.to_variant()).to_variant();
        self.connection
            .emit_signal(None, PATH, INTERFACE, "SettingChanged", Some(&change))
            .expect("the bus is running");
    }
}

fn answer(method: &str, arguments: &Variant, values: &Values) -> Option<Variant> {
    let values = values.iter().map(|(&key, value)| (key, value.to_variant()));
    let values: HashMap<_, _> = values.collect();
    if method == "ReadAll" {
        return Some((HashMap::from([(NAMESPACE, values)]),).to_variant());
    }
    let (namespace, key): (String, String) = arguments.get()?;
    let value = values.get(&*key).filter(|_| namespace == NAMESPACE)?;
    // The real portal wraps this answer twice.
    Some((Variant::from_variant(value),).to_variant())
}
