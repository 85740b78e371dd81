//! A card that charts one figure over the days, and says the same in words.

use gtk::prelude::*;
use jiff::Timestamp;
use jiff::tz::TimeZone;

use super::plot::Plot;
use super::{date, label, tile};
use crate::i18n::{seconds_with_unit, tr};
use crate::play::records::{Measure, Period, periods, trend};
use crate::store::Record;

impl Measure {
    pub(super) fn name(self) -> String {
        match self {
            Self::Seconds => tr!("Time"),
            Self::BbbvPerSecond => tr!("3BV/s"),
            Self::Efficiency => tr!("Efficiency"),
            Self::Slips => tr!("Slips"),
            Self::Rating => tr!("Rating"),
        }
    }

    /// What stands in place of an empty chart.
    fn lack(self) -> String {
        match self {
            Self::Rating => tr!("No rated puzzles yet"),
            _ => tr!("No unassisted wins yet"),
        }
    }

    pub(super) fn format(self, value: f64) -> String {
        match self {
            Self::Seconds => seconds_with_unit((value * 1000.0).round() as u32),
            Self::BbbvPerSecond => format!("{value:.2}"),
            Self::Efficiency => tr!("{percent}%", percent = value.round()),
            Self::Slips => ((value * 10.0).round() / 10.0).to_string(),
            Self::Rating => value.round().to_string(),
        }
    }
}

pub fn panel(measure: Measure, games: &[Record]) -> gtk::Frame {
    card(measure, trend(games, measure, &TimeZone::system()))
}

pub fn rating_panel(history: &[(Timestamp, f64)]) -> gtk::Frame {
    let measure = Measure::Rating;
    let ratings = history.iter().copied();
    card(measure, periods(ratings, measure, &TimeZone::system()))
}

fn card(measure: Measure, periods: Vec<Period>) -> gtk::Frame {
    let name = tr!(
        "{name}: {value}",
        name = measure.name(),
        value = summary(measure, &periods)
    );
    tile(gtk::AccessibleRole::Img, &name, &content(measure, periods))
}

fn content(measure: Measure, periods: Vec<Period>) -> gtk::Box {
    let panel = gtk::Box::new(gtk::Orientation::Vertical, 4);
    let colour = if measure == Measure::Seconds {
        "time"
    } else {
        "skill"
    };
    panel.append(&heading(measure, &periods, colour));
    if periods.is_empty() {
        let note = label(&measure.lack(), &["quiet"]);
        note.set_xalign(0.5);
        note.set_vexpand(true);
        panel.append(&note);
        return panel;
    }
    let area = gtk::DrawingArea::builder()
        .content_height(96)
        .vexpand(true)
        .css_classes(["chart", "small", colour])
        .accessible_role(gtk::AccessibleRole::Presentation)
        .build();
    area.set_draw_func(move |area, context, _, _| {
        // A failed drawing leaves the chart blank, and there is no more to be done about it.
        let _ = Plot::new(area, context, measure, &periods).draw();
    });
    panel.append(&area);
    panel
}

fn heading(measure: Measure, periods: &[Period], colour: &str) -> gtk::Box {
    let heading = gtk::Box::new(gtk::Orientation::Horizontal, 5);
    let title = label(&measure.name(), &["caption-title"]);
    title.set_hexpand(true);
    heading.append(&title);
    if periods.iter().any(|period| period.best != period.mean) {
        for (shape, name) in [("line", tr!("Average")), ("dot", tr!("Best"))] {
            let key = gtk::Box::builder()
                .css_classes(["chart", colour, "key", shape])
                .valign(gtk::Align::Center);
            heading.append(&key.build());
            heading.append(&label(&name, &["small", "quiet"]));
        }
    }
    heading
}

/// What the chart shows, for those who cannot see it.
fn summary(measure: Measure, periods: &[Period]) -> String {
    let (Some(first), Some(last)) = (periods.first(), periods.last()) else {
        return measure.lack();
    };
    let best = periods
        .iter()
        .fold(first.best, |best, period| measure.better(best, period.best));
    // Translators: read aloud in place of a chart.
    tr!(
        "From {first} on {first_date} to {last} on {last_date}. The best was {best}.",
        first = measure.format(first.mean),
        first_date = date(first.start),
        last = measure.format(last.mean),
        last_date = date(last.start),
        best = measure.format(best),
    )
}
