//! A stand-in for the desktop's settings portal, which knows only the colour scheme.

use std::cell::Cell;
use std::collections::HashMap;
use std::rc::Rc;

use glib::Variant;
use glib::prelude::*;
use gtk::gio;

use super::Desktop;

const PATH: &str = "/org/freedesktop/portal/desktop";
const INTERFACE: &str = "org.freedesktop.portal.Settings";
const NAMESPACE: &str = "org.freedesktop.appearance";
const KEY: &str = "color-scheme";

const DESCRIPTION: &str = r#"<node><interface name="org.freedesktop.portal.Settings">
  <method name="Read"><arg type="s"/><arg type="s"/><arg type="v" direction="out"/></method>
  <method name="ReadAll"><arg type="as"/><arg type="a{sa{sv}}" direction="out"/></method>
  <property name="version" type="u" access="read"/>
</interface></node>"#;

pub struct Portal {
    connection: gio::DBusConnection,
    dark: Rc<Cell<bool>>,
}

impl Portal {
    pub fn start(desktop: &Desktop, dark: bool) -> Self {
        let (connection, dark) = (desktop.bus.connection.clone(), Rc::new(Cell::new(dark)));
        let node = gio::DBusNodeInfo::for_xml(DESCRIPTION).expect("a valid description");
        let interface = node.lookup_interface(INTERFACE).expect("it is described");
        let scheme = dark.clone();
        let registered = desktop.bus.within(|| {
            (connection.register_object(PATH, &interface))
                .property(|_, _, _, _, _| 1u32.to_variant())
                .method_call(move |_, _, _, _, method, arguments, call| {
                    match answer(method, &arguments, scheme.get()) {
                        Some(answer) => call.return_value(Some(&answer)),
                        None => call.return_dbus_error("org.freedesktop.portal.Error.NotFound", ""),
                    }
                })
                .build()
        });
        registered.expect("the path is free");
        let name = ("org.freedesktop.portal.Desktop", 0u32);
        (desktop.bus.ask("RequestName", name)).expect("the name is free");
        Self { connection, dark }
    }

    pub fn set_dark(&self, dark: bool) {
        self.dark.set(dark);
        let change = (NAMESPACE, KEY, scheme(dark)).to_variant();
        (self.connection)
            .emit_signal(None, PATH, INTERFACE, "SettingChanged", Some(&change))
            .expect("the bus is running");
    }
}

fn scheme(dark: bool) -> Variant {
    u32::from(dark).to_variant()
}

fn answer(method: &str, arguments: &Variant, dark: bool) -> Option<Variant> {
    if method == "ReadAll" {
        let all = HashMap::from([(NAMESPACE, HashMap::from([(KEY, scheme(dark))]))]);
        return Some((all,).to_variant());
    }
    // The real portal wraps this answer twice.
    (*arguments == (NAMESPACE, KEY).to_variant())
        .then(|| (Variant::from_variant(&scheme(dark)),).to_variant())
}
