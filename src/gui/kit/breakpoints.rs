//! The sizes of the main window at which its layout changes.

use std::cell::Cell;

use gtk::prelude::*;

use super::builder::set_class;
use super::layouts::{NARROW, font_scale};

/// Gives a window the style class `narrow` or `large` while its size calls for it.
pub fn follow_size(window: &gtk::Window) {
    /// In pixels at the usual font.
    const NARROW_BELOW: f64 = 540.0;
    const LARGE_FROM: (f64, f64) = (1500.0, 900.0);
    fn classify(window: &gtk::Window, (width, height): (i32, i32)) {
        let scale = font_scale(window.upcast_ref());
        let width = f64::from(width) / scale;
        let height = f64::from(height) / scale;
        set_class(window, NARROW, width < NARROW_BELOW);
        set_class(
            window,
            "large",
            width >= LARGE_FROM.0 && height >= LARGE_FROM.1,
        );
    }
    classify(window, window.default_size());
    window.connect_realize(|window| {
        let Some(surface) = window.surface() else {
            return;
        };
        surface.connect_layout(glib::clone!(
            #[weak]
            window,
            move |_, _, _| classify(&window, (window.width(), window.height()))
        ));
    });
}

/// Tells `changed` whether a window is narrow: now, and at each change for as long as `widget` lives.
pub fn follow_narrowness<W: IsA<gtk::Widget>>(
    window: &gtk::ApplicationWindow,
    widget: &W,
    changed: impl Fn(&W, bool) + 'static,
) {
    let was_narrow = Cell::new(window.has_css_class(NARROW));
    changed(widget, was_narrow.get());
    let widget = widget.downgrade();
    window.connect_css_classes_notify(move |window| {
        let is_narrow = window.has_css_class(NARROW);
        if let Some(widget) = widget
            .upgrade()
            .filter(|_| was_narrow.replace(is_narrow) != is_narrow)
        {
            changed(&widget, is_narrow);
        }
    });
}
