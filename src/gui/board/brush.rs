//! What a look paints itself with.

use std::f64::consts::FRAC_PI_2;

use gtk::prelude::*;
use gtk::{cairo, gdk, graphene, pango};

/// A rectangle in device pixels.
#[derive(Clone, Copy, Debug)]
pub struct Area {
    pub x: f64,
    pub y: f64,
    pub width: f64,
    pub height: f64,
}

impl Area {
    pub fn inset(self, by: f64) -> Self {
        Self {
            x: self.x + by,
            y: self.y + by,
            width: self.width - 2.0 * by,
            height: self.height - 2.0 * by,
        }
    }

    pub(super) fn rect(self) -> graphene::Rect {
        graphene::Rect::new(
            self.x as f32,
            self.y as f32,
            self.width as f32,
            self.height as f32,
        )
    }
}

/// A colour that the style sheets define with `@define-color`.
pub(super) fn named_colour(widget: &gtk::Widget, name: &str) -> gdk::RGBA {
    let colour = widget.style_context().lookup_color(name);
    debug_assert!(colour.is_some(), "the colour {name} is undefined");
    colour.unwrap_or(gdk::RGBA::BLACK)
}

/// A cairo context over one cell, in device pixels.
pub struct Brush<'a> {
    pub cr: &'a cairo::Context,
    pub area: Area,
    pub(super) widget: &'a gtk::Widget,
}

impl<'a> Brush<'a> {
    /// Its colours and font are the widget's.
    pub fn new(cr: &'a cairo::Context, area: Area, widget: &'a gtk::Widget) -> Self {
        Self { cr, area, widget }
    }

    /// Paints from now on in a colour that the style sheets define.
    pub fn use_colour(&self, colour: &str) {
        self.cr.set_source_color(&named_colour(self.widget, colour));
    }

    /// Starts a path around a rectangle with round corners.
    pub fn trace(&self, area: Area, radius: f64) {
        let Area {
            x,
            y,
            width,
            height,
        } = area.inset(radius);
        self.cr.new_path();
        for (turn, (x, y)) in [
            (x + width, y + height),
            (x, y + height),
            (x, y),
            (x + width, y),
        ]
        .into_iter()
        .enumerate()
        {
            let angle = turn as f64 * FRAC_PI_2;
            self.cr.arc(x, y, radius, angle, angle + FRAC_PI_2);
        }
        self.cr.close_path();
    }

    pub fn fill(&self, area: Area, radius: f64, colour: &str) {
        self.trace(area, radius);
        self.use_colour(colour);
        let _ = self.cr.fill();
    }

    /// Draws a line of the given width just inside the area.
    pub fn outline(&self, area: Area, radius: f64, width: f64, colour: &str) {
        self.trace(area.inset(width / 2.0), (radius - width / 2.0).max(0.0));
        self.use_colour(colour);
        self.cr.set_line_width(width);
        let _ = self.cr.stroke();
    }

    /// Draws lines through points given as fractions of an area.
    pub fn stroke(&self, area: Area, lines: &[&[(f64, f64)]], colour: &str) {
        for line in lines {
            self.cr.new_sub_path();
            for (x, y) in *line {
                self.cr
                    .line_to(area.x + x * area.width, area.y + y * area.height);
            }
        }
        self.use_colour(colour);
        self.cr.set_line_width(area.width * 0.11);
        self.cr.set_line_cap(cairo::LineCap::Round);
        self.cr.set_line_join(cairo::LineJoin::Round);
        let _ = self.cr.stroke();
    }

    pub fn tick(&self, area: Area, colour: &str) {
        self.stroke(area, &[&[(0.28, 0.54), (0.44, 0.7), (0.73, 0.32)]], colour);
    }

    /// Writes centred lines, as large as fit the area. The `language` decides the shapes of
    /// Chinese characters. A line breaks only where the script allows, never within a word.
    pub fn write_wrapped(
        &self,
        text: &str,
        language: Option<&str>,
        area: Area,
        font_pixels: f64,
        colour: &str,
    ) {
        let layout = pangocairo::functions::create_layout(self.cr);
        if let Some(language) = language {
            layout
                .context()
                .set_language(Some(&pango::Language::from_string(language)));
        }
        let mut font = self
            .widget
            .pango_context()
            .font_description()
            .unwrap_or_default();
        font.set_weight(pango::Weight::Bold);
        layout.set_text(text);
        layout.set_alignment(pango::Alignment::Center);
        layout.set_width((area.width * f64::from(pango::SCALE)) as i32);
        // No letter takes less than half of the square of the font's size.
        let roomiest = (2.0 * area.width * area.height / text.chars().count() as f64).sqrt();
        let mut pixels = font_pixels.min(roomiest).max(1.0);
        let height = loop {
            font.set_absolute_size(pixels * f64::from(pango::SCALE));
            layout.set_font_description(Some(&font));
            let (width, height) = layout.pixel_size();
            if f64::from(width) <= area.width.ceil() && f64::from(height) <= area.height
                || pixels < 1.5
            {
                break f64::from(height);
            }
            pixels *= 0.94;
        };
        self.cr
            .move_to(area.x, (area.y + (area.height - height) / 2.0).round());
        self.use_colour(colour);
        pangocairo::functions::show_layout(self.cr, &layout);
    }

    /// Writes bold text in the middle of an area, made smaller if it would not fit.
    pub fn write(&self, text: &str, area: Area, font_pixels: f64, colour: &str) {
        let layout = pangocairo::functions::create_layout(self.cr);
        let mut font = self
            .widget
            .pango_context()
            .font_description()
            .unwrap_or_default();
        font.set_weight(pango::Weight::Ultrabold);
        layout.set_text(text);
        let mut measure = |pixels: f64| {
            font.set_absolute_size(pixels.max(1.0) * f64::from(pango::SCALE));
            layout.set_font_description(Some(&font));
            layout.pixel_extents().0
        };
        let mut ink = measure(font_pixels);
        if f64::from(ink.width()) > area.width {
            ink = measure(font_pixels * area.width / f64::from(ink.width()));
        }
        let centred = |start: f64, room: f64, offset: i32, length: i32| {
            (start + (room - f64::from(length)) / 2.0).round() - f64::from(offset)
        };
        self.cr.move_to(
            centred(area.x, area.width, ink.x(), ink.width()),
            centred(area.y, area.height, ink.y(), ink.height()),
        );
        self.use_colour(colour);
        pangocairo::functions::show_layout(self.cr, &layout);
    }
}
