//! What a file's header says about the memory that decoding it will take.

use std::fs::File;
use std::io::{BufReader, Read};
use std::path::Path;

use imagesize::{Compression, ImageType};

/// For a picture that is held whole before it can be shrunk.
pub const MOST_PIXELS: u64 = 50_000_000;
/// For a JPEG that is shrunk as it is read.
const MOST_STREAMED_PIXELS: u64 = 120_000_000;
/// Two pictures of this size may be held at once.
const LARGE: u64 = 20_000_000;

/// No loader is asked: from gdk-pixbuf 2.44 on, it would decode the picture to tell its size.
pub struct PhotoHeader {
    pub kind: Option<ImageType>,
    pixels: Option<u64>,
    is_streamed: bool,
}

impl PhotoHeader {
    pub fn read(path: &Path) -> Option<Self> {
        let open = || File::open(path).ok().map(BufReader::new);
        let kind = imagesize::reader_type(open()?).ok();
        // A BMP that runs from the top down has a negative height.
        let length = |pixels: usize| u64::from((pixels as i32).unsigned_abs());
        let size = imagesize::reader_size(open()?).ok();
        Some(Self {
            kind,
            pixels: size.map(|size| length(size.width) * length(size.height)),
            is_streamed: kind == Some(ImageType::Jpeg) && has_one_scan(open()?) == Some(true),
        })
    }

    pub fn most_pixels(&self) -> u64 {
        if self.is_streamed {
            MOST_STREAMED_PIXELS
        } else {
            MOST_PIXELS
        }
    }

    pub fn is_too_large(&self) -> bool {
        self.pixels.is_some_and(|it| it > self.most_pixels())
    }

    pub fn must_be_decoded_alone(&self) -> bool {
        !self.is_streamed && self.pixels.is_none_or(|it| it > LARGE)
    }

    /// The name of a format that photos come in.
    pub fn format_name(&self) -> Option<&'static str> {
        Some(match self.kind? {
            ImageType::Bmp => "BMP",
            ImageType::Gif => "GIF",
            ImageType::Heif(Compression::Av1) => "AVIF",
            ImageType::Heif(Compression::Hevc) => "HEIC",
            ImageType::Jpeg => "JPEG",
            ImageType::Jxl => "JPEG XL",
            ImageType::Png => "PNG",
            ImageType::Psd => "PSD",
            ImageType::Tiff => "TIFF",
            _ => return None,
        })
    }
}

/// Whether a JPEG's first scan holds all of it. A progressive one's does not, nor does that of one
/// which stores its colours one after another.
fn has_one_scan(mut file: BufReader<File>) -> Option<bool> {
    const SEQUENTIAL_FRAMES: [u8; 3] = [0xc0, 0xc1, 0xc9];
    const SCAN: u8 = 0xda;

    file.seek_relative(2).ok()?;
    let mut colours = None;
    loop {
        let mut head = [0; 4];
        file.read_exact(&mut head).ok()?;
        let [0xff, marker, high, low] = head else {
            return None;
        };
        let mut segment = vec![0; usize::from(u16::from_be_bytes([high, low])).checked_sub(2)?];
        file.read_exact(&mut segment).ok()?;
        if marker == SCAN {
            return Some(segment.first() == Some(&colours?));
        }
        if SEQUENTIAL_FRAMES.contains(&marker) {
            colours = segment.get(5).copied();
        }
    }
}
