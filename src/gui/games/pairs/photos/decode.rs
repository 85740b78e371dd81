//! Reads one file into an upright square.

use std::cell::Cell;
use std::fs::{self, File, Metadata};
use std::io::{BufReader, Read};
use std::path::Path;
use std::rc::Rc;

use gdk_pixbuf::prelude::*;
use gdk_pixbuf::{Colorspace, InterpType, Pixbuf, PixbufFormat, PixbufLoader};
use gtk::gio::Cancellable;
use imagesize::ImageType;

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
    let kind = kind_of(path);
    if is_too_large(path, kind == Some(ImageType::Jpeg)) {
        return None;
    }
    // A loader that is told no kind holds the first 4 KB back, to find it out.
    let loader = match kind {
        Some(ImageType::Jpeg) => PixbufLoader::with_type("jpeg").ok()?,
        Some(ImageType::Png) => PixbufLoader::with_type("png").ok()?,
        Some(ImageType::Bmp) => PixbufLoader::with_type("bmp").ok()?,
        _ => PixbufLoader::new(),
    };
    let (size, rows) = (choose_size(&loader, side), watch_rows(&loader));
    let fed = feed(&loader, path, stop);
    // These loaders take a file that was cut short without complaint. The last rows of a JPEG
    // wait for an end marker that some cameras leave out.
    let due = size.get().and_then(|(_, height)| match kind? {
        ImageType::Jpeg => Some(height - height / 10),
        ImageType::Png | ImageType::Bmp => Some(height),
        _ => None,
    });
    let filled = rows.get().map_or(0, |(top, bottom)| bottom - top);
    let is_cut = loader.pixbuf().is_some() && due.is_some_and(|due| filled < due);
    loader.close().ok()?;
    fed.and(size.get()).and(loader.pixbuf()).filter(|_| !is_cut)
}

/// Whether the header already shows too many pixels. From gdk-pixbuf 2.44 on, a loader on Linux
/// decodes the whole picture even if it is asked only for the size.
fn is_too_large(path: &Path, is_jpeg: bool) -> bool {
    // A BMP that runs from the top down has a negative height.
    let length = |pixels: usize| u64::from((pixels as i32).unsigned_abs());
    imagesize::size(path)
        .is_ok_and(|size| length(size.width) * length(size.height) > most_pixels(is_jpeg))
}

fn kind_of(path: &Path) -> Option<ImageType> {
    let file = BufReader::new(File::open(path).ok()?);
    imagesize::reader_type(file).ok()
}

fn most_pixels(is_jpeg: bool) -> u64 {
    if is_jpeg {
        MOST_JPEG_PIXELS
    } else {
        MOST_PIXELS
    }
}

/// The size at which the loader reads, once it knows the picture's. `None` stops it.
fn choose_size(loader: &PixbufLoader, side: i32) -> Rc<Cell<Option<(i32, i32)>>> {
    let size = Rc::new(Cell::new(None));
    let chosen = Rc::clone(&size);
    loader.connect_size_prepared(move |loader, width, height| {
        let [width, height, side] = [width, height, side].map(|it| it.try_into().unwrap_or(0));
        let format = loader.format();
        chosen.set(format.and_then(|format| reading_size(&format, width, height, side)));
        let (width, height) = chosen.get().unwrap_or((0, 0));
        loader.set_size(width, height);
    });
    size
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
    let is_jpeg = format.name()? == "jpeg";
    let mut steps = [8, 4, 2].into_iter().filter(|_| is_jpeg);
    let step = steps.find(|step| shorter / step >= side).unwrap_or(1);
    (width.saturating_mul(height) <= most_pixels(is_jpeg))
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

fn feed(loader: &PixbufLoader, path: &Path, stop: &Cancellable) -> Option<()> {
    let (mut file, mut piece) = (File::open(path).ok()?, vec![0; 1 << 16]);
    while !stop.is_cancelled() {
        match file.read(&mut piece).ok()? {
            0 => return Some(()),
            length => loader.write(&piece[..length]).ok()?,
        }
    }
    None
}

#[cfg(test)]
mod tests {
    use super::*;

    fn bmp_header_is_too_large(width: i32, height: i32) -> bool {
        let file = tempfile::NamedTempFile::new().unwrap();
        let header = [
            &b"BM"[..],
            &[0; 16],
            &width.to_le_bytes(),
            &height.to_le_bytes(),
        ];
        fs::write(&file, header.concat()).unwrap();
        is_too_large(file.path(), false)
    }

    #[test]
    fn the_header_alone_shows_too_many_pixels() {
        assert!(bmp_header_is_too_large(8000, 7000));
        assert!(bmp_header_is_too_large(8000, -7000));
        assert!(!bmp_header_is_too_large(7000, -7000));
    }
}
