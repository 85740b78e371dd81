//! Light, dark, high contrast and motion: following the system, and loading the matching style sheets.

use std::cell::Cell;
use std::rc::Rc;

use gtk::prelude::*;
use gtk::{gdk, gio};
use strum::{EnumIter, EnumString, IntoStaticStr};

use super::listeners::Listeners;
use super::resources;
use crate::base::setting::{Key, Setting, key};
use crate::store::settings::Settings;

pub const SCHEME: Key<Scheme> = key!("colour-scheme", Scheme::System);
/// Grey, bevelled cells in Minesweeper.
pub const CLASSIC_LOOK: Key<bool> = key!("classic-look", false);
/// The portal's last answer. It comes after the first frame, which would otherwise flash white.
const SYSTEM_WAS_DARK: Key<bool> = key!("system-was-dark", false);
const SYSTEM_WAS_LIGHT: Key<bool> = key!("system-was-light", false);

const PORTAL: &str = "org.freedesktop.portal.Desktop";
const PORTAL_PATH: &str = "/org/freedesktop/portal/desktop";
const PORTAL_SETTINGS: &str = "org.freedesktop.portal.Settings";
const NAMESPACE: &str = "org.freedesktop.appearance";
const PREFER_DARK: &str = "gtk-application-prefer-dark-theme";
/// From GTK 4.20 on.
const INTERFACE_SCHEME: &str = "gtk-interface-color-scheme";
const ANIMATIONS: &str = "gtk-enable-animations";

#[derive(Clone, Copy, Debug, PartialEq, Eq, EnumIter, EnumString, IntoStaticStr)]
#[strum(serialize_all = "lowercase")]
pub enum Scheme {
    System,
    Light,
    Dark,
}

impl Setting for Scheme {
    fn write(&self) -> String {
        <&str>::from(self).into()
    }

    fn read(text: &str) -> Option<Self> {
        text.parse().ok()
    }
}

#[derive(Clone, Copy, PartialEq)]
struct Palette {
    dark: bool,
    high_contrast: bool,
    classic: bool,
}

thread_local! {
    static PALETTE: Cell<Option<Palette>> = const { Cell::new(None) };
    static CHANGED: Listeners<()> = Listeners::default();
}

pub fn is_dark() -> bool {
    PALETTE.get().is_some_and(|palette| palette.dark)
}

pub fn is_classic() -> bool {
    PALETTE.get().is_some_and(|palette| palette.classic)
}

/// Calls `changed` whenever the colours do, for as long as `owner` lives.
pub fn connect_changed<O: 'static>(owner: &Rc<O>, changed: impl Fn(&O) + 'static) {
    CHANGED.with(|listeners| listeners.add(owner, move |owner, ()| changed(owner)));
}

pub struct Appearance {
    settings: Rc<Settings>,
    gtk: gtk::Settings,
    sheet: gtk::CssProvider,
    /// For asking the theme what its colours are.
    probe: gtk::Widget,
    portal_contrast: Cell<bool>,
    /// What GTK was last told of dark and of high contrast.
    applied: Cell<(Option<bool>, bool)>,
    has_own_theme: Cell<bool>,
    subscription: Cell<Option<gio::SignalSubscription>>,
}

impl Appearance {
    pub fn new(display: &gdk::Display, settings: Rc<Settings>) -> Rc<Self> {
        let this = Rc::new(Self {
            settings,
            gtk: gtk::Settings::for_display(display),
            sheet: gtk::CssProvider::new(),
            probe: gtk::Label::new(None).upcast(),
            portal_contrast: Cell::new(false),
            applied: Cell::default(),
            has_own_theme: Cell::default(),
            subscription: Cell::new(None),
        });
        gtk::style_context_add_provider_for_display(
            display,
            &this.sheet,
            gtk::STYLE_PROVIDER_PRIORITY_APPLICATION,
        );
        this.apply();
        for property in [
            "gtk-theme-name",
            PREFER_DARK,
            INTERFACE_SCHEME,
            "gtk-interface-contrast",
        ] {
            let weak = Rc::downgrade(&this);
            this.gtk.connect_notify_local(Some(property), move |_, _| {
                if let Some(this) = weak.upgrade() {
                    this.load_sheets();
                }
            });
        }
        this
    }

    /// Brings GTK's theme in line with the preference and the system.
    pub fn apply(&self) {
        let dark = match self.settings.get(&SCHEME) {
            Scheme::System if self.settings.get(&SYSTEM_WAS_DARK) => Some(true),
            Scheme::System if self.settings.get(&SYSTEM_WAS_LIGHT) => Some(false),
            Scheme::System => None,
            chosen => Some(chosen == Scheme::Dark),
        };
        // Each change below has GTK read its whole theme again, even if the value stays.
        let wishes = (dark, self.portal_contrast.get());
        if self.applied.replace(wishes) == wishes {
            return self.load_sheets();
        }
        self.choose_theme(dark);
        let scheme = self
            .gtk
            .find_property(INTERFACE_SCHEME)
            .and_then(|it| glib::EnumClass::with_type(it.value_type()));
        match (dark, scheme) {
            (None, None) => self.gtk.reset_property(PREFER_DARK),
            (None, Some(_)) => {
                self.gtk.reset_property(INTERFACE_SCHEME);
                // That turns even a dark theme light, until the theme is read again.
                self.gtk.notify("gtk-theme-name");
            }
            (Some(dark), None) => self.gtk.set_property(PREFER_DARK, dark),
            (Some(dark), Some(values)) => {
                if let Some(value) = values.to_value_by_nick(if dark { "dark" } else { "light" }) {
                    self.gtk.set_property_from_value(INTERFACE_SCHEME, &value);
                }
            }
        }
        self.load_sheets();
    }

    /// A theme such as `Adwaita-dark` has no light side, so asking for light means another theme.
    fn choose_theme(&self, dark: Option<bool>) {
        if self.has_own_theme.take() {
            self.gtk.reset_property("gtk-theme-name");
        }
        let name = self.gtk.gtk_theme_name().unwrap_or_default();
        let light = name
            .strip_suffix("-dark")
            .or(name.strip_suffix("-Dark"))
            .or(name.strip_suffix("Inverse"));
        let contrasting = self.portal_contrast.get().then_some("HighContrast");
        if let Some(theme) = contrasting.or(light.filter(|_| dark == Some(false))) {
            self.has_own_theme.set(true);
            self.gtk.set_gtk_theme_name(Some(theme));
        }
    }

    fn load_sheets(&self) {
        let text = self
            .probe
            .style_context()
            .lookup_color("theme_fg_color")
            .unwrap_or(gdk::RGBA::BLACK);
        let theme = std::env::var("GTK_THEME")
            .unwrap_or_else(|_| self.gtk.gtk_theme_name().unwrap_or_default().into());
        let palette = Palette {
            dark: text.red() + text.green() + text.blue() > 1.5,
            classic: self.settings.get(&CLASSIC_LOOK),
            high_contrast: theme.contains("HighContrast")
                || theme.contains("-hc")
                || theme.contains(":hc"),
        };
        if PALETTE.replace(Some(palette)) != Some(palette) {
            let colours = if palette.dark { "dark" } else { "light" };
            let controls = if palette.high_contrast {
                "contrast"
            } else {
                "controls"
            };
            let plain = (!self.probe.display().is_composited()).then_some("uncomposited");
            let sheets = [
                colours, controls, "layout", "board", "memory", "records", "course",
            ]
            .into_iter()
            .chain(palette.classic.then_some("classic"))
            .chain(plain);
            let css: String = sheets
                .map(|name| resources::text(&format!("css/{name}.css")))
                .collect();
            self.sheet.load_from_data(&css);
            CHANGED.with(|listeners| listeners.emit(&()));
        }
    }

    /// Reads and watches the desktop's preference. GTK 4.8 does not do that itself.
    pub fn follow_portal(self: &Rc<Self>, bus: &gio::DBusConnection) {
        let weak = Rc::downgrade(self);
        let changed = move |signal: gio::DBusSignalRef<'_>| {
            if let Some((this, (_, key, value))) =
                weak.upgrade()
                    .zip(signal.parameters.get::<(String, String, glib::Variant)>())
            {
                this.apply_portal_setting(&key, Some(value));
            }
        };
        let interface = Some(PORTAL_SETTINGS);
        let flags = gio::DBusSignalFlags::NONE;
        self.subscription.set(Some(bus.subscribe_to_signal(
            Some(PORTAL),
            interface,
            Some("SettingChanged"),
            Some(PORTAL_PATH),
            Some(NAMESPACE),
            flags,
            changed,
        )));
        for key in ["reduced-motion", "contrast", "color-scheme"] {
            let arguments = (NAMESPACE, key).to_variant();
            let flags = gio::DBusCallFlags::NONE;
            let answer = bus.call_future(
                Some(PORTAL),
                PORTAL_PATH,
                PORTAL_SETTINGS,
                "Read",
                Some(&arguments),
                None,
                flags,
                -1,
            );
            let this = self.clone();
            glib::spawn_future_local(async move {
                this.apply_portal_setting(
                    key,
                    answer.await.ok().and_then(|it| it.try_child_value(0)),
                )
            });
        }
    }

    fn apply_portal_setting(&self, key: &str, value: Option<glib::Variant>) {
        // `Read` wraps its answer twice.
        let innermost = std::iter::successors(value, |value| {
            value.is::<glib::Variant>().then(|| value.as_variant())?
        })
        .last();
        // 0 is no preference, 1 asks for what the key names, and a scheme of 2 asks for light.
        let answer = innermost.and_then(|value| value.get::<u32>());
        let preferred = answer == Some(1);
        match key {
            "color-scheme" => {
                let light = answer == Some(2);
                for (key, now) in [(&SYSTEM_WAS_DARK, preferred), (&SYSTEM_WAS_LIGHT, light)] {
                    if self.settings.get(key) != now {
                        self.settings.set(key, &now);
                        self.apply();
                    }
                }
            }
            "contrast" if preferred != self.portal_contrast.get() => {
                self.portal_contrast.set(preferred);
                self.apply();
            }
            "reduced-motion" if preferred => self.gtk.set_property(ANIMATIONS, false),
            "reduced-motion" => self.gtk.reset_property(ANIMATIONS),
            _ => {}
        }
    }
}
