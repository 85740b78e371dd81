//! Turns SVG text into pixels, on any thread.

use gdk_pixbuf::{Colorspace, Pixbuf};
use resvg::tiny_skia::{Pixmap, Transform};
use resvg::usvg;

use super::source::Source;

/// Enough for an 8K screen.
const LONGEST_SIDE: i32 = 8192;

/// One picture at one size in pixels.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Job {
    pub source: Source,
    pub width: i32,
    pub height: i32,
}

impl Job {
    pub fn new(source: Source, width: i32, height: i32) -> Self {
        Self {
            source,
            width: width.clamp(1, LONGEST_SIDE),
            height: height.clamp(1, LONGEST_SIDE),
        }
    }

    /// Rows of RGBA that is not premultiplied.
    pub fn render(self) -> Vec<u8> {
        let tree = usvg::Tree::from_str(
            &self.source.svg(),
            &usvg::Options::default(),
            &usvg::Resolvers::default(),
        )
        .expect("built-in pictures are valid SVG");
        let mut pixmap =
            Pixmap::new(self.width as u32, self.height as u32).expect("a size within the limits");
        resvg::render(&tree, self.placement(tree.size()), &mut pixmap.as_mut());
        pixmap.take_demultiplied()
    }

    pub fn wrap(self, pixels: Vec<u8>) -> Pixbuf {
        let Self { width, height, .. } = self;
        let bytes = glib::Bytes::from_owned(pixels);
        Pixbuf::from_bytes(&bytes, Colorspace::Rgb, true, 8, width, height, width * 4)
    }

    fn placement(self, drawing: usvg::Size) -> Transform {
        let width = self.width as f32;
        let height = self.height as f32;
        let across = width / drawing.width();
        let down = height / drawing.height();
        let scale = if self.source.is_backdrop() {
            across.max(down)
        } else {
            across.min(down)
        };
        let spare_x = width - drawing.width() * scale;
        let spare_y = height - drawing.height() * scale;
        // A box that misses the shape only by rounding is filled, so that edges stay crisp.
        if spare_x.abs() + spare_y.abs() < 2.0 {
            return Transform::from_scale(across, down);
        }
        Transform::from_scale(scale, scale)
            .post_translate((spare_x / 2.0).trunc(), (spare_y / 2.0).trunc())
    }
}
