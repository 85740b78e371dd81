//! Keeping a dialog off what the player wants to see. GTK 4 cannot place a window, so on X11 this
//! asks the server itself. Other systems centre the dialog, and the board steps aside.

use gtk::gdk::Rectangle;
use gtk::prelude::*;

const GAP: i32 = 12;
/// Room for a title bar, which the window manager may add.
const TITLE: i32 = 32;

/// Moves a dialog that has just been presented to the side of `area`, a part of `widget`.
pub fn move_beside(dialog: &gtk::Window, widget: &gtk::Widget, area: Rectangle) -> Option<()> {
    let window = widget.native()?;
    let surface = window.surface()?;
    let own = dialog.surface()?;
    let (x, y) = widget.translate_coordinates(&window, area.x().into(), area.y().into())?;
    let (left, top) = window.surface_transform();
    let origin = x11::origin(&surface)?;
    let scale = surface.scale_factor();
    let on_screen = Rectangle::new(
        origin.0 / scale + (x + left) as i32,
        origin.1 / scale + (y + top) as i32,
        area.width(),
        area.height(),
    );
    let screen = surface.display().monitor_at_surface(&surface)?.geometry();
    let (x, y) = beside(on_screen, outer_size(dialog), screen);
    x11::move_to(&own, (x * scale, y * scale))
}

fn outer_size(dialog: &gtk::Window) -> (i32, i32) {
    let width = dialog.measure(gtk::Orientation::Horizontal, -1).1;
    (
        width,
        dialog.measure(gtk::Orientation::Vertical, width).1 + TITLE,
    )
}

/// The part of `widget` that a dialog takes in the middle of their window.
pub fn centred_over(dialog: &gtk::Window, widget: &gtk::Widget) -> Option<Rectangle> {
    let window = widget.root()?;
    let (width, height) = outer_size(dialog);
    let corner = ((window.width() - width) / 2, (window.height() - height) / 2);
    let (x, y) = window.translate_coordinates(widget, corner.0.into(), corner.1.into())?;
    Some(Rectangle::new(x as i32, y as i32, width, height))
}

/// The place on the screen, next to `area`, where a dialog hides the least of it.
fn beside(area: Rectangle, (width, height): (i32, i32), screen: Rectangle) -> (i32, i32) {
    let x = area.x();
    let y = area.y();
    let middle = (
        x + (area.width() - width) / 2,
        y + (area.height() - height) / 2,
    );
    let sides = [
        (x - GAP - width, middle.1),
        (x + area.width() + GAP, middle.1),
        (middle.0, y + area.height() + GAP),
        (middle.0, y - GAP - height),
    ];
    let within = |(x, y): (i32, i32)| {
        (
            x.min(screen.x() + screen.width() - width).max(screen.x()),
            y.min(screen.y() + screen.height() - height).max(screen.y()),
        )
    };
    let hidden = |&(x, y): &(i32, i32)| {
        area.intersect(&Rectangle::new(x, y, width, height))
            .map_or(0, |it| it.width() * it.height())
    };
    sides
        .map(within)
        .into_iter()
        .min_by_key(hidden)
        .unwrap_or(middle)
}

#[cfg(target_os = "linux")]
mod x11 {
    use std::ffi::{c_int, c_ulong, c_void};

    use gtk::gdk::Surface;
    use gtk::prelude::*;
    use libloading::os::unix::Library;

    type Display = *mut c_void;
    type Window = c_ulong;

    /// Looked up by name, since GTK may have been built without X11.
    unsafe fn function<F: Copy>(name: &str) -> Option<F> {
        // SAFETY: the caller gives the function's true type.
        unsafe {
            Library::this()
                .get(name.as_bytes())
                .ok()
                .map(|found| *found)
        }
    }

    fn handles(surface: &Surface) -> Option<(Display, Window)> {
        let display = Some(surface.display()).filter(|it| it.type_().name() == "GdkX11Display")?;
        // SAFETY: these are the signatures in gdkx.h, and both objects are X11's.
        unsafe {
            let connection: unsafe extern "C" fn(*mut c_void) -> Display =
                function("gdk_x11_display_get_xdisplay")?;
            let id: unsafe extern "C" fn(*mut c_void) -> Window =
                function("gdk_x11_surface_get_xid")?;
            Some((
                connection(display.as_ptr().cast()),
                id(surface.as_ptr().cast()),
            ))
        }
    }

    pub fn origin(surface: &Surface) -> Option<(i32, i32)> {
        type Translate = unsafe extern "C" fn(
            Display,
            Window,
            Window,
            c_int,
            c_int,
            *mut c_int,
            *mut c_int,
            *mut Window,
        ) -> c_int;
        let (display, window) = handles(surface)?;
        let mut x = 0;
        let mut y = 0;
        let mut child = 0;
        // SAFETY: these are the signatures in Xlib.h, and the surface keeps its window alive.
        unsafe {
            let root: unsafe extern "C" fn(Display) -> Window = function("XDefaultRootWindow")?;
            let translate: Translate = function("XTranslateCoordinates")?;
            translate(
                display,
                window,
                root(display),
                0,
                0,
                &mut x,
                &mut y,
                &mut child,
            );
        }
        Some((x, y))
    }

    pub fn move_to(surface: &Surface, (x, y): (i32, i32)) -> Option<()> {
        let (display, window) = handles(surface)?;
        // SAFETY: as above.
        unsafe {
            let shift: unsafe extern "C" fn(Display, Window, c_int, c_int) -> c_int =
                function("XMoveWindow")?;
            shift(display, window, x, y);
        }
        Some(())
    }
}

#[cfg(not(target_os = "linux"))]
mod x11 {
    pub fn origin(_: &gtk::gdk::Surface) -> Option<(i32, i32)> {
        None
    }

    pub fn move_to(_: &gtk::gdk::Surface, _: (i32, i32)) -> Option<()> {
        None
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_dialog_goes_where_there_is_room_and_stays_on_the_screen() {
        let screen = Rectangle::new(0, 0, 1400, 900);
        let place =
            |x, y, width, height| beside(Rectangle::new(x, y, width, height), (300, 200), screen);
        assert_eq!(place(500, 200, 400, 400), (188, 300));
        assert_eq!(place(100, 200, 400, 400), (512, 300));
        assert_eq!(place(100, 100, 1200, 400), (550, 512));
        assert_eq!(place(250, 50, 1150, 850), (0, 375));
    }
}
