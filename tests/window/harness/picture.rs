//! Pixels taken from the screen.

use std::collections::HashMap;
use std::path::Path;

use gdk_pixbuf::{Colorspace, Pixbuf};

pub type Colour = [u8; 3];

#[derive(Clone, PartialEq, Eq)]
pub struct Picture {
    pub width: i32,
    pub height: i32,
    pub pixels: Vec<Colour>,
}

impl Picture {
    pub fn from_bgrx(width: i32, height: i32, bytes: &[u8]) -> Self {
        let pixels = bytes.chunks(4).map(|p| [p[2], p[1], p[0]]).collect();
        Self {
            width,
            height,
            pixels,
        }
    }

    /// Every colour with its number of pixels, commonest first.
    pub fn colours(&self) -> Vec<(Colour, usize)> {
        let mut counts = HashMap::new();
        for &pixel in &self.pixels {
            *counts.entry(pixel).or_insert(0) += 1;
        }
        let mut colours: Vec<_> = counts.into_iter().collect();
        colours.sort_by_key(|&(colour, count)| (std::cmp::Reverse(count), colour));
        colours
    }

    pub fn background(&self) -> Colour {
        self.colours()[0].0
    }

    /// Without a sixth on each side, where a cell has its rim.
    pub fn middle(&self) -> Self {
        let left = self.width / 6;
        let top = self.height / 6;
        let width = self.width - 2 * left;
        let height = self.height - 2 * top;
        let rows = self.pixels.chunks(self.width as usize).skip(top as usize);
        let pixels = rows
            .take(height as usize)
            .flat_map(|row| &row[left as usize..][..width as usize])
            .copied()
            .collect();
        Self {
            width,
            height,
            pixels,
        }
    }

    /// Whether a twentieth of the pixels differ by a step that the eye cannot miss.
    pub fn differs_clearly_from(&self, other: &Self) -> bool {
        let pairs = self.pixels.iter().zip(&other.pixels);
        let apart = pairs.filter(|(a, b)| (0..3).any(|i| a[i].abs_diff(b[i]) > 16));
        apart.count() * 20 >= self.pixels.len()
    }

    pub fn save(&self, path: impl AsRef<Path>) {
        let bytes = glib::Bytes::from(self.pixels.as_flattened());
        let width = self.width;
        let height = self.height;
        Pixbuf::from_bytes(&bytes, Colorspace::Rgb, false, 8, width, height, width * 3)
            .savev(path, "png", &[("compression", "9")])
            .expect("the picture can be written");
    }
}
