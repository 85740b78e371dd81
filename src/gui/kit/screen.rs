//! The sizes of windows: within the screen, and as the player left them.

use std::rc::Rc;

use gtk::gdk;
use gtk::prelude::*;

use crate::base::setting::{Key, Setting};
use crate::store::settings::Settings;

/// A surface's property from GTK 4.12 on. It can be a fraction.
pub const SCALE: &str = "scale";

/// The screen's pixels to one of GTK's.
pub fn scale_of(widget: &impl IsA<gtk::Widget>) -> f64 {
    let surface = widget.native().and_then(|window| window.surface());
    surface
        .filter(|surface| surface.has_property(SCALE))
        .map_or(widget.scale_factor().into(), |it| it.property(SCALE))
}

#[derive(Clone, Copy, PartialEq)]
pub struct WindowSize(pub u32, pub u32);

impl Setting for WindowSize {
    fn write(&self) -> String {
        format!("{}x{}", self.0, self.1)
    }

    fn read(text: &str) -> Option<Self> {
        let (width, height) = text.split_once('x')?;
        Some(Self(width.parse().ok()?, height.parse().ok()?))
    }
}

impl WindowSize {
    pub fn of(window: &impl IsA<gtk::Window>) -> Self {
        let (width, height) = window.default_size();
        Self(width.unsigned_abs(), height.unsigned_abs())
    }

    /// Gives a window this size, or as much of it as leaves room for its title bar and a panel.
    pub fn apply(self, window: &impl IsA<gtk::Window>) {
        let monitors = WidgetExt::display(window.as_ref()).monitors();
        let screens = monitors
            .iter::<gdk::Monitor>()
            .flatten()
            .map(|it| it.geometry());
        let rooms = screens.map(|screen| (screen.width() - 16, screen.height() - 72));
        let (most_width, most_height) = rooms.max().unwrap_or((i32::MAX, i32::MAX));
        let side = |wanted: u32, most: i32| (wanted.clamp(200, 16_000) as i32).min(most);
        window.set_default_size(side(self.0, most_width), side(self.1, most_height));
    }
}

/// Gives a window the size that the player last dragged it to.
pub fn remember_size(window: &gtk::Window, settings: &Rc<Settings>, key: Key<Option<WindowSize>>) {
    settings
        .get(&key)
        .unwrap_or(WindowSize::of(window))
        .apply(window);
    let settings = settings.clone();
    let before = WindowSize::of(window);
    window.connect_unrealize(move |window| {
        if WindowSize::of(window) != before {
            settings.set(&key, &Some(WindowSize::of(window)));
        }
    });
}
