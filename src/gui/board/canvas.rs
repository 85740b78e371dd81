//! The pictures of the visible cells, composed into one render node for each strip of a row.
//!
//! GTK's cairo renderer visits every node in every frame, changed or not. With a node for each
//! cell, a click on a large board would cost several times one on a small board. With one for each
//! row, it would redraw the whole row.

use gtk::cairo::{self, Format, ImageSurface};
use gtk::prelude::*;
use gtk::{graphene, gsk};

use super::motion::Animation;

/// About how long a strip is, in logical pixels.
const STRIP_LENGTH: i32 = 200;

#[derive(Default)]
struct CellPicture {
    sprite: Option<ImageSurface>,
    animation: Option<Animation>,
}

#[derive(Default)]
pub struct Canvas {
    columns: usize,
    cell: (i32, i32),
    /// Device pixels to one of GTK's.
    pub scale: f64,
    slots: Vec<CellPicture>,
    /// The cells in a strip; the last of a row may have fewer.
    strip_cells: usize,
    strips: Vec<Option<gsk::RenderNode>>,
}

impl Canvas {
    pub fn new(columns: usize, rows: usize, cell: (i32, i32), scale: f64) -> Self {
        let strip_cells = (STRIP_LENGTH / cell.0.max(1)).max(1) as usize;
        Self {
            columns,
            cell,
            scale,
            slots: (0..columns * rows)
                .map(|_| CellPicture::default())
                .collect(),
            strip_cells,
            strips: vec![None; rows * columns.div_ceil(strip_cells)],
        }
    }

    /// A sprite's size in device pixels. At a fractional scale it may overlap the next by one.
    pub fn sprite_size(&self) -> (i32, i32) {
        (self.pixels(self.cell.0), self.pixels(self.cell.1))
    }

    fn pixels(&self, length: i32) -> i32 {
        (f64::from(length) * self.scale).ceil() as i32
    }

    fn strips_a_row(&self) -> usize {
        self.columns.div_ceil(self.strip_cells)
    }

    fn redraw(&mut self, slot: usize) {
        let strip =
            slot / self.columns * self.strips_a_row() + slot % self.columns / self.strip_cells;
        self.strips[strip] = None;
    }

    pub fn sprite(&self, slot: usize) -> Option<ImageSurface> {
        self.slots[slot].sprite.clone()
    }

    /// Gives a slot its picture, which shows once the animation is over.
    pub fn set(&mut self, slot: usize, sprite: ImageSurface, animation: Option<Animation>) {
        self.redraw(slot);
        self.slots[slot] = CellPicture {
            sprite: Some(sprite),
            animation,
        };
    }

    /// Marks the strips that move for redrawing, and says whether any does.
    pub fn advance(&mut self, now: i64) -> bool {
        let mut moving = false;
        for slot in 0..self.slots.len() {
            if let Some(animation) = &self.slots[slot].animation {
                let has_begun = now >= animation.start;
                let is_over = animation.progress(now) >= 1.0;
                moving = true;
                if has_begun {
                    self.redraw(slot);
                }
                if is_over {
                    self.slots[slot].animation = None;
                }
            }
        }
        moving
    }

    /// The strips, each placed as if the first slot were at 0,0.
    pub fn nodes(&mut self, now: i64) -> Vec<gsk::RenderNode> {
        for strip in 0..self.strips.len() {
            if self.strips[strip].is_none() {
                self.strips[strip] = self.compose(strip, now).ok();
            }
        }
        self.strips.iter().flatten().cloned().collect()
    }

    fn compose(&self, strip: usize, now: i64) -> Result<gsk::RenderNode, cairo::Error> {
        let row = strip / self.strips_a_row();
        let first = strip % self.strips_a_row() * self.strip_cells;
        let count = self.strip_cells.min(self.columns - first);
        let width = self.cell.0 * count as i32;
        let height = self.cell.1;
        let strip = ImageSurface::create(Format::ARgb32, self.pixels(width), self.pixels(height))?;
        let cr = cairo::Context::new(&strip)?;
        for (column, slot) in (0..).zip(&self.slots[row * self.columns + first..][..count]) {
            cr.identity_matrix();
            cr.translate((f64::from(column * self.cell.0) * self.scale).floor(), 0.0);
            match (&slot.sprite, &slot.animation) {
                (_, Some(animation)) => animation.paint(&cr, now)?,
                (Some(sprite), None) => {
                    cr.set_source_surface(sprite, 0.0, 0.0)?;
                    cr.paint()?;
                }
                (None, None) => {}
            }
        }
        drop(cr);

        strip.set_device_scale(self.scale, self.scale);
        let top = f64::from(height) * row as f64;
        let left = f64::from(self.cell.0) * first as f64;
        let node = gsk::CairoNode::new(&graphene::Rect::new(
            left as f32,
            top as f32,
            width as f32,
            height as f32,
        ));
        let cr = node.draw_context();
        cr.set_source_surface(&strip, left, top)?;
        // A strip can begin between two of the screen's pixels. Blending them would be slow, and blur.
        cr.source().set_filter(cairo::Filter::Nearest);
        cr.paint()?;
        Ok(node.upcast())
    }
}
