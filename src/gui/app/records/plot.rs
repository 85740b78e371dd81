//! Drawing a chart: a line for the averages, and dots for the bests.

use std::f64::consts::TAU;

use gtk::prelude::*;
use gtk::{cairo, gdk::RGBA, pango};

use super::{date, time_of_day};
use crate::i18n::tr;
use crate::play::records::{Measure, Period};

/// Between the plot and its labels, and around the dots at its ends.
const GAP: f64 = 8.0;

/// A few round values that enclose `low..=high`, no closer than `finest`.
fn ticks(low: f64, high: f64, finest: f64) -> Vec<f64> {
    let rough = ((high - low) / 3.0).max(finest);
    let power = 10_f64.powf(rough.log10().floor());
    let steps = [1.0, 2.0, 5.0].map(|factor| factor * power);
    let step = steps
        .into_iter()
        .find(|&step| step >= rough)
        .unwrap_or(10.0 * power);
    let first = (low / step).floor() as i64;
    let last = ((high / step).ceil() as i64).max(first + 1);
    (first..=last)
        .map(|tick| (tick as f64 * step * 1000.0).round() / 1000.0)
        .collect()
}

/// `periods` is never empty.
pub struct Plot<'a> {
    area: &'a gtk::DrawingArea,
    context: &'a cairo::Context,
    periods: &'a [Period],
    ticks: Vec<(f64, pango::Layout)>,
    ink: RGBA,
    text: RGBA,
    left: f64,
    top: f64,
    right: f64,
    bottom: f64,
}

impl<'a> Plot<'a> {
    pub fn new(
        area: &'a gtk::DrawingArea,
        context: &'a cairo::Context,
        measure: Measure,
        periods: &'a [Period],
    ) -> Self {
        let values = || periods.iter().flat_map(|period| [period.mean, period.best]);
        let low = values().fold(f64::MAX, f64::min);
        let high = values().fold(0.0, f64::max);
        // A count reads best from zero, and so does a lone value.
        let low = if measure == Measure::Slips || low == high {
            0.0
        } else {
            low
        };
        let finest = if measure == Measure::BbbvPerSecond {
            0.05
        } else {
            1.0
        };
        let caption = |value: f64| match measure {
            Measure::Seconds => tr!("{seconds} s", seconds = value),
            Measure::BbbvPerSecond | Measure::Efficiency | Measure::Slips | Measure::Rating => {
                value.to_string()
            }
        };
        let ticks: Vec<_> = ticks(low, high, finest)
            .into_iter()
            .map(|value| (value, area.create_pango_layout(Some(&caption(value)))))
            .collect();
        let widest = ticks
            .iter()
            .map(|(_, text)| size(text).0)
            .fold(30.0, f64::max);
        let line = size(&ticks[0].1).1;
        let ink = area.style_context().color();
        Self {
            area,
            context,
            periods,
            ticks,
            ink,
            text: area
                .parent()
                .map_or(ink, |panel| panel.style_context().color()),
            left: widest + GAP,
            top: line / 2.0,
            right: area.width().into(),
            bottom: f64::from(area.height()) - line - GAP,
        }
    }

    fn x(&self, period: &Period) -> f64 {
        self.left + GAP + period.place * (self.right - self.left - 2.0 * GAP)
    }

    fn y(&self, value: f64) -> f64 {
        let low = self.ticks[0].0;
        let high = self.ticks[self.ticks.len() - 1].0;
        self.bottom - (value - low) / (high - low) * (self.bottom - self.top)
    }

    pub fn draw(&self) -> Result<(), cairo::Error> {
        self.draw_grid()?;
        self.draw_dates();
        self.draw_means()?;
        self.draw_bests()
    }

    fn draw_grid(&self) -> Result<(), cairo::Error> {
        for (value, caption) in &self.ticks {
            let y = self.y(*value).round();
            self.set_colour(self.text, 0.12);
            self.context
                .rectangle(self.left, y, self.right - self.left, 1.0);
            self.context.fill()?;
            let (width, height) = size(caption);
            self.write(caption, self.left - GAP - width, y - height / 2.0);
        }
        Ok(())
    }

    /// Under the first period, the last, and the middle one, as far as they fit and differ.
    fn draw_dates(&self) {
        let first = &self.periods[0];
        let last = &self.periods[self.periods.len() - 1];
        let is_one_day = self.periods.len() > 1 && date(first.start) == date(last.start);
        let name = if is_one_day { time_of_day } else { date };
        let middle = &self.periods[self.periods.partition_point(|period| period.place < 0.5)];
        let mut taken: Vec<(String, f64, f64)> = Vec::new();
        for period in [first, last, middle] {
            let text = name(period.start);
            let caption = self.area.create_pango_layout(Some(&text));
            let width = size(&caption).0;
            let from = (self.x(period) - width / 2.0)
                .min(self.right - width)
                .max(self.left);
            let to = from + width + GAP;
            if taken
                .iter()
                .all(|other| other.0 != text && (to < other.1 || other.2 < from))
            {
                self.write(&caption, from, self.bottom + GAP);
                taken.push((text, from, to));
            }
        }
    }

    fn draw_means(&self) -> Result<(), cairo::Error> {
        let context = self.context;
        let trace = || {
            context.new_path();
            for period in self.periods {
                context.line_to(self.x(period), self.y(period.mean));
            }
        };
        let wash = cairo::LinearGradient::new(0.0, self.top, 0.0, self.bottom);
        let [red, green, blue] = channels(self.ink);
        wash.add_color_stop_rgba(0.0, red, green, blue, 0.28);
        wash.add_color_stop_rgba(1.0, red, green, blue, 0.03);
        trace();
        for end in [&self.periods[self.periods.len() - 1], &self.periods[0]] {
            context.line_to(self.x(end), self.bottom);
        }
        context.set_source(&wash)?;
        context.fill()?;
        trace();
        self.set_colour(self.ink, 1.0);
        context.set_line_width(2.0);
        context.set_line_join(cairo::LineJoin::Round);
        context.set_line_cap(cairo::LineCap::Round);
        context.stroke()
    }

    fn draw_bests(&self) -> Result<(), cairo::Error> {
        let radius = if self.periods.len() > 25 { 2.0 } else { 3.5 };
        for period in self.periods {
            self.context.new_sub_path();
            self.context
                .arc(self.x(period), self.y(period.best), radius, 0.0, TAU);
        }
        self.set_colour(self.ink, 1.0);
        self.context.fill()
    }

    fn write(&self, text: &pango::Layout, x: f64, y: f64) {
        self.set_colour(self.text, 0.7);
        self.context.move_to(x.round(), y.round());
        pangocairo::functions::show_layout(self.context, text);
    }

    fn set_colour(&self, colour: RGBA, alpha: f64) {
        let [red, green, blue] = channels(colour);
        self.context.set_source_rgba(red, green, blue, alpha);
    }
}

fn channels(colour: RGBA) -> [f64; 3] {
    [colour.red(), colour.green(), colour.blue()].map(f64::from)
}

fn size(text: &pango::Layout) -> (f64, f64) {
    let (width, height) = text.pixel_size();
    (width.into(), height.into())
}

#[cfg(test)]
mod tests {
    use super::ticks;

    #[test]
    fn ticks_are_round_and_enclose_the_values() {
        assert_eq!(ticks(12.3, 57.0, 1.0), [0.0, 20.0, 40.0, 60.0]);
        assert_eq!(ticks(1.12, 1.38, 0.05), [1.1, 1.2, 1.3, 1.4]);
        assert_eq!(ticks(0.0, 0.0, 1.0), [0.0, 1.0]);
    }
}
