//! Pictures, rendered at the size at which they are drawn.

mod cache;

mod paintable;
mod render;
mod source;
#[cfg(test)]
mod tests;

use gdk_pixbuf::Pixbuf;
use gtk::prelude::*;
use gtk::{cairo, gdk};

use paintable::Artwork;
pub use source::Picture;
use source::Source;

/// A playing card's width over its height.
pub const CARD_ASPECT: f64 = 5.0 / 7.0;

/// The picture at exactly this many pixels: fitted and centred, or for a background, cropped.
pub fn pixbuf(picture: Picture, width: i32, height: i32) -> Pixbuf {
    cache::get_or_render(render::Job::new(Source::Picture(picture), width, height))
}

/// Paints the picture into a box of user space, moved to the nearest whole pixels.
pub fn paint(cr: &cairo::Context, picture: Picture, x: f64, y: f64, width: f64, height: f64) {
    // Cairo's device space leaves out the surface's own scale.
    let (scale_x, scale_y) = cr.target().device_scale();
    let to_pixels = |x, y| {
        let (x, y) = cr.user_to_device(x, y);
        (x * scale_x, y * scale_y)
    };
    let (left, top) = to_pixels(x, y);
    let (right, bottom) = to_pixels(x + width, y + height);
    let pixbuf = pixbuf(
        picture,
        (right - left).round() as i32,
        (bottom - top).round() as i32,
    );
    // A cairo error stays with the context, for its owner to find.
    let _ = cr.save();
    cr.identity_matrix();
    cr.scale(1.0 / scale_x, 1.0 / scale_y);
    cr.set_source_pixbuf(&pixbuf, left.round(), top.round());
    let _ = cr.paint();
    let _ = cr.restore();
}

/// The picture for any widget, sharp at every size and scale factor.
pub fn paintable(picture: Picture) -> gdk::Paintable {
    Artwork::new(Source::Picture(picture)).upcast()
}

/// A 16-pixel icon in its widget's text colour. The names are the IDs in `symbols.svg`.
pub fn symbol(name: &'static str) -> gdk::Paintable {
    Artwork::new(Source::Symbol {
        name,
        rgba: [0, 0, 0, 255],
    })
    .upcast()
}
