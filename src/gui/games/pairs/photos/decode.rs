//! Reads one file into an upright square.

use std::cell::Cell;
use std::fs::{self, File, Metadata};
use std::io::Read;
use std::path::Path;
use std::rc::Rc;

use gdk_pixbuf::prelude::*;
use gdk_pixbuf::{Colorspace, InterpType, Pixbuf, PixbufFormat, PixbufLoader};
use gtk::gio::Cancellable;

pub const MOST_BYTES: u64 = 100_000_000;
/// A JPEG is shrunk as it is read. Any other picture is first held whole.
const MOST_JPEG_PIXELS: u64 = 120_000_000;
const MOST_PIXELS: u64 = 50_000_000;

/// A pixbuf's contents, which unlike the pixbuf can go to another thread.
pub struct Square {
    pixels: glib::Bytes,
    side: i32,
    stride: i32,
    has_alpha: bool,
}

impl Square {
    pub fn pixbuf(&self) -> Pixbuf {
        let Self {
            ref pixels,
            side,
            stride,
            has_alpha,
        } = *self;
        Pixbuf::from_bytes(pixels, Colorspace::Rgb, has_alpha, 8, side, side, stride)
    }
}

/// Opening a pipe or a device could wait for ever.
pub fn may_be_read(about: &Metadata) -> bool {
    about.is_file() && (1..=MOST_BYTES).contains(&about.len())
}

/// The middle of the picture, `side` pixels wide or as wide as it has pixels for.
/// `None` if the file is no picture, is damaged or is too large.
pub fn square(path: &Path, side: i32, stop: &Cancellable) -> Option<Square> {
    let picture = read(path, side, stop)?;
    let (width, height) = (picture.width(), picture.height());
    let shorter = width.min(height);
    let side = side.min(shorter);
    let middle = picture
        .new_subpixbuf(
            (width - shorter) / 2,
            (height - shorter) / 2,
            shorter,
            shorter,
        )
        .scale_simple(side, side, InterpType::Bilinear)?;
    picture.copy_options(&middle);
    let upright = middle.apply_embedded_orientation()?;
    Some(Square {
        pixels: upright.read_pixel_bytes(),
        side,
        stride: upright.rowstride(),
        has_alpha: upright.has_alpha(),
    })
}

fn read(path: &Path, side: i32, stop: &Cancellable) -> Option<Pixbuf> {
    if stop.is_cancelled() || !may_be_read(&fs::metadata(path).ok()?) {
        return None;
    }
    let (format, width, height) = Pixbuf::file_info(path)?;
    let size = reading_size(
        &format,
        width.try_into().ok()?,
        height.try_into().ok()?,
        side as u64,
    )?;
    let (kind, file) = (format.name()?, File::open(path).ok()?);
    let loader = PixbufLoader::with_type(&kind).ok()?;
    if size != (width, height) {
        loader.set_size(size.0, size.1);
    }
    let rows = watch_rows(&loader);
    let fed = feed(&loader, file, stop);
    // These loaders take a file that was cut short without complaint. The last rows of a JPEG
    // wait for an end marker that some cameras leave out.
    let due = match kind.as_str() {
        "jpeg" => Some(size.1 - size.1 / 10),
        "png" | "bmp" => Some(size.1),
        _ => None,
    };
    let filled = rows.get().map_or(0, |(top, bottom)| bottom - top);
    let is_cut = loader.pixbuf().is_some() && due.is_some_and(|due| filled < due);
    loader.close().ok()?;
    fed.and(loader.pixbuf()).filter(|_| !is_cut)
}

/// The smallest size that the format can give cheaply and that still covers a tile.
/// `None` for a picture with no pixels, or with too many.
fn reading_size(format: &PixbufFormat, width: u64, height: u64, side: u64) -> Option<(i32, i32)> {
    let shorter = Some(width.min(height)).filter(|&shorter| shorter > 0)?;
    let (width, height) = if format.is_scalable() {
        (width * side / shorter, height * side / shorter)
    } else {
        (width, height)
    };
    let (most, step) = if format.name()? == "jpeg" {
        let step = [8, 4, 2].into_iter().find(|step| shorter / step >= side);
        (MOST_JPEG_PIXELS, step.unwrap_or(1))
    } else {
        (MOST_PIXELS, 1)
    };
    (width.saturating_mul(height) <= most)
        .then(|| (width.div_ceil(step) as i32, height.div_ceil(step) as i32))
}

/// The span of rows that the loader has filled so far.
fn watch_rows(loader: &PixbufLoader) -> Rc<Cell<Option<(i32, i32)>>> {
    let rows = Rc::new(Cell::new(None));
    let span = Rc::clone(&rows);
    loader.connect_area_updated(move |_, _, y, _, height| {
        let (top, bottom) = span.get().unwrap_or((y, y));
        span.set(Some((top.min(y), bottom.max(y + height))));
    });
    rows
}

fn feed(loader: &PixbufLoader, mut file: File, stop: &Cancellable) -> Option<()> {
    let mut piece = vec![0; 1 << 16];
    while !stop.is_cancelled() {
        match file.read(&mut piece).ok()? {
            0 => return Some(()),
            length => loader.write(&piece[..length]).ok()?,
        }
    }
    None
}
