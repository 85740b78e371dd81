//! Reads one file into a small, upright picture.

use std::cell::Cell;
use std::fs::{self, File, Metadata};
use std::io::{BufReader, Read};
use std::path::Path;
use std::rc::Rc;
use std::sync::RwLock;

use gdk_pixbuf::prelude::*;
use gdk_pixbuf::{Colorspace, InterpType, Pixbuf, PixbufFormat, PixbufLoader};
use gtk::gio::Cancellable;
use imagesize::ImageType;

use super::header::{MOST_PIXELS, PhotoHeader};

pub const MOST_BYTES: u64 = 100_000_000;

/// Small pictures share this while they are decoded, and a large one has it alone.
static MEMORY: RwLock<()> = RwLock::new(());

/// A pixbuf's contents, which unlike the pixbuf can go to another thread.
pub struct Pixels {
    bytes: glib::Bytes,
    width: i32,
    height: i32,
    stride: i32,
    has_alpha: bool,
}

impl Pixels {
    pub fn pixbuf(&self) -> Pixbuf {
        let Self {
            ref bytes,
            width,
            height,
            stride,
            has_alpha,
        } = *self;
        Pixbuf::from_bytes(bytes, Colorspace::Rgb, has_alpha, 8, width, height, stride)
    }
}

pub enum Unusable {
    /// The system has no loader for the format of this name.
    NoLoader(&'static str),
    /// It is no picture, is damaged or is too large.
    Unreadable,
}

/// Opening a pipe or a device could wait for ever.
pub fn may_be_read(about: &Metadata) -> bool {
    about.is_file() && (1..=MOST_BYTES).contains(&about.len())
}

/// The whole picture, shrunk until it fits a square of `side` pixels.
pub fn picture(path: &Path, side: i32, stop: &Cancellable) -> Result<Pixels, Unusable> {
    let is_file = fs::metadata(path).is_ok_and(|about| may_be_read(&about));
    let header = is_file
        .then(|| PhotoHeader::read(path))
        .flatten()
        .filter(|header| !header.is_too_large())
        .ok_or(Unusable::Unreadable)?;
    let _turn = if header.must_be_decoded_alone() {
        (None, Some(MEMORY.write()))
    } else {
        (Some(MEMORY.read()), None)
    };
    let whole = match header.kind {
        _ if stop.is_cancelled() => None,
        Some(ImageType::Webp) => read_webp(path),
        _ => read_with_loader(path, &header, side, stop)?,
    };
    let whole = whole.ok_or(Unusable::Unreadable)?;
    // The loaders of JPEG and TIFF read the orientation themselves, but that of PNG does not.
    if header.kind == Some(ImageType::Png)
        && let Some(orientation) = png_orientation(path)
    {
        whole.set_option("orientation", &orientation.to_string());
    }
    shrink(&whole, side).ok_or(Unusable::Unreadable)
}

fn shrink(whole: &Pixbuf, side: i32) -> Option<Pixels> {
    let side = side.min(whole.width().max(whole.height()));
    let (width, height) = fitted(whole.width(), whole.height(), side);
    let small = whole.scale_simple(width, height, InterpType::Bilinear)?;
    whole.copy_options(&small);
    let upright = small.apply_embedded_orientation()?;
    Some(Pixels {
        bytes: upright.read_pixel_bytes(),
        width: upright.width(),
        height: upright.height(),
        stride: upright.rowstride(),
        has_alpha: upright.has_alpha(),
    })
}

/// The same shape, with a longer edge of `side`.
fn fitted(width: i32, height: i32, side: i32) -> (i32, i32) {
    let scale = f64::from(side) / f64::from(width.max(height));
    let scaled = |length| ((f64::from(length) * scale).round() as i32).max(1);
    (scaled(width), scaled(height))
}

/// Few systems have a loader for it.
fn read_webp(path: &Path) -> Option<Pixbuf> {
    let mut decoder = image_webp::WebPDecoder::new(BufReader::new(File::open(path).ok()?)).ok()?;
    decoder.set_memory_limit(MOST_BYTES as usize);
    let (width, height) = decoder.dimensions();
    let has_alpha = decoder.has_alpha();
    if !(1..=MOST_PIXELS).contains(&(u64::from(width) * u64::from(height))) {
        return None;
    }
    let mut bytes = vec![0; decoder.output_buffer_size()?];
    decoder.read_image(&mut bytes).ok()?;
    let width = width as i32;
    let height = height as i32;
    let stride = width * if has_alpha { 4 } else { 3 };
    let whole = Pixbuf::from_mut_slice(bytes, Colorspace::Rgb, has_alpha, 8, width, height, stride);
    if let Some(orientation) = decoder
        .exif_metadata()
        .ok()
        .flatten()
        .and_then(webp_orientation)
    {
        whole.set_option("orientation", &orientation.to_string());
    }
    Some(whole)
}

fn png_orientation(path: &Path) -> Option<u32> {
    let mut file = BufReader::new(File::open(path).ok()?);
    orientation_in(&exif::Reader::new().read_from_container(&mut file).ok()?)
}

fn webp_orientation(exif: Vec<u8>) -> Option<u32> {
    // Some programs copy the label that it has in a JPEG.
    let exif = exif.strip_prefix(b"Exif\0\0").unwrap_or(&exif).to_vec();
    orientation_in(&exif::Reader::new().read_raw(exif).ok()?)
}

fn orientation_in(exif: &exif::Exif) -> Option<u32> {
    let field = exif.get_field(exif::Tag::Orientation, exif::In::PRIMARY)?;
    field.value.get_uint(0)
}

fn read_with_loader(
    path: &Path,
    header: &PhotoHeader,
    side: i32,
    stop: &Cancellable,
) -> Result<Option<Pixbuf>, Unusable> {
    let no_loader = header
        .format_name()
        .map_or(Unusable::Unreadable, Unusable::NoLoader);
    // A loader that is told no kind holds the first 4 KB back, to find it out.
    let loader = match header.kind {
        Some(ImageType::Jpeg) => PixbufLoader::with_type("jpeg"),
        Some(ImageType::Png) => PixbufLoader::with_type("png"),
        Some(ImageType::Bmp) => PixbufLoader::with_type("bmp"),
        _ => Ok(PixbufLoader::new()),
    };
    let Ok(loader) = loader else {
        return Err(no_loader);
    };
    let size = choose_size(&loader, side, header.most_pixels());
    let rows = watch_rows(&loader);
    let fed = feed(&loader, path, stop);
    // These loaders take a file that was cut short without complaint. The last rows of a JPEG
    // wait for an end marker that some cameras leave out.
    let due = size.get().and_then(|(_, height)| match header.kind? {
        ImageType::Jpeg => Some(height - height / 10),
        ImageType::Png | ImageType::Bmp => Some(height),
        _ => None,
    });
    let filled = rows.get().map_or(0, |(top, bottom)| bottom - top);
    let is_cut = loader.pixbuf().is_some() && due.is_some_and(|due| filled < due);
    let closed = loader.close().ok();
    if loader.format().is_none() {
        return Err(no_loader);
    }
    let whole = fed.and(closed).and(size.get()).and(loader.pixbuf());
    Ok(whole.filter(|_| !is_cut))
}

/// The size at which the loader reads, once it knows the picture's. `None` stops it.
fn choose_size(loader: &PixbufLoader, side: i32, most_pixels: u64) -> Rc<Cell<Option<(i32, i32)>>> {
    let size = Rc::new(Cell::new(None));
    let chosen = Rc::clone(&size);
    loader.connect_size_prepared(move |loader, width, height| {
        let format = loader.format().filter(|_| width > 0 && height > 0);
        let pixels = u64::from(width.unsigned_abs()) * u64::from(height.unsigned_abs());
        let format = format.filter(|format| format.is_scalable() || pixels <= most_pixels);
        chosen.set(format.map(|format| reading_size(&format, width, height, side)));
        let (width, height) = chosen.get().unwrap_or((0, 0));
        loader.set_size(width, height);
    });
    size
}

/// The smallest size that the format can give cheaply and that still fills a tile.
fn reading_size(format: &PixbufFormat, width: i32, height: i32, side: i32) -> (i32, i32) {
    if format.is_scalable() {
        return fitted(width, height, side);
    }
    let is_jpeg = format.name().is_some_and(|name| name == "jpeg");
    let fills = |step: &i32| is_jpeg && width.max(height) / step >= side;
    let step = [8, 4, 2].into_iter().find(fills).unwrap_or(1);
    ((width + step - 1) / step, (height + step - 1) / step)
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

fn feed(loader: &PixbufLoader, path: &Path, stop: &Cancellable) -> Option<()> {
    let mut file = File::open(path).ok()?;
    let mut piece = vec![0; 1 << 16];
    while !stop.is_cancelled() {
        match file.read(&mut piece).ok()? {
            0 => return Some(()),
            length => loader.write(&piece[..length]).ok()?,
        }
    }
    None
}
