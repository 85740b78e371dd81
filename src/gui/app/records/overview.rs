//! One level at a glance: its figures, its charts and its best times.

use std::cell::RefCell;
use std::rc::Rc;

use gtk::prelude::*;

use super::columns::recorded_by;
use super::figures::Figures;
use super::{RecordsLayout, chart, clear, date, label, set_name, tile};
use crate::base::game::Kind;
use crate::i18n::{list, seconds_with_unit, tr};
use crate::play::records::{Measure, speed};
use crate::store::{GameId, Record, Standing};

const BEST_TIMES: usize = 10;

pub struct Overview {
    page: gtk::Widget,
    name: gtk::Label,
    figures: gtk::Box,
    speed: gtk::Box,
    charts: gtk::Box,
    best: gtk::ListBox,
    best_games: Rc<RefCell<Vec<GameId>>>,
}

impl Overview {
    pub fn new(ui: &RecordsLayout) -> Self {
        Self {
            page: ui.overview.clone(),
            name: ui.name.clone(),
            figures: ui.figures.clone(),
            speed: ui.speed.clone(),
            charts: ui.charts.clone(),
            best: ui.best.clone(),
            best_games: Rc::default(),
        }
    }

    pub fn set_visible(&self, visible: bool) {
        self.page.set_visible(visible);
    }

    pub fn connect_chosen(&self, chosen: impl Fn(GameId) + 'static) {
        let games = self.best_games.clone();
        self.best.connect_row_activated(move |_, row| {
            let id = games.borrow()[row.index() as usize];
            chosen(id);
        });
    }

    pub fn show(&self, kind: Kind, name: &str, games: &[Record]) {
        self.name.set_label(name);
        self.show_figures(Standing::default().after(games, None), games);
        self.show_best(games);
        clear(&self.speed);
        let figures = Figures::of(kind);
        self.speed.set_visible(figures.has_speed);
        if figures.has_speed {
            self.show_speed(games);
        }
        clear(&self.charts);
        for measure in [Measure::Seconds, figures.skill] {
            self.charts.append(&chart::panel(measure, games));
        }
    }

    fn show_figures(&self, standing: Standing, games: &[Record]) {
        let share = |won, played| tr!("{part} of {whole}", part = won, whole = played);
        let times = games.iter().filter(|game| game.summary.is_clean_win());
        let total: u64 = times.map(|game| u64::from(game.summary.time)).sum();
        let mean = total.checked_div(standing.won.into());
        let percent = (u64::from(standing.won) * 100).checked_div(standing.played.into());
        clear(&self.figures);
        for (title, value, note) in [
            (
                tr!("Best time"),
                standing.best.map(seconds_with_unit),
                mean.map(|mean| tr!("Average: {value}", value = seconds_with_unit(mean as u32))),
            ),
            (
                tr!("Games won"),
                percent.map(|percent| tr!("{percent}%", percent = percent)),
                Some(share(standing.won, standing.played)),
            ),
            (
                tr!("Streak"),
                Some(standing.streak.to_string()),
                Some(tr!("Best: {value}", value = standing.best_streak)),
            ),
            (
                tr!("Assisted games"),
                Some(standing.assisted_played.to_string()),
                Some(tr!("Won: {value}", value = standing.assisted_won)),
            ),
        ] {
            self.figures.append(&figure(&title, value, note));
        }
    }

    fn show_speed(&self, games: &[Record]) {
        let no_flags = games.iter().filter(|game| game.summary.no_flags);
        let tile = |title: String, measure: Measure, best: Option<(f64, &Record)>| {
            let shown = best.map(|(value, game)| (measure.format(value), date(game.ended)));
            let (value, day) = shown.unzip();
            self.speed.append(&figure(&title, value, day));
        };
        for (title, measure) in [
            (tr!("Best 3BV/s"), Measure::BbbvPerSecond),
            (tr!("Best efficiency"), Measure::Efficiency),
        ] {
            tile(title, measure, speed::best(games, measure));
        }
        tile(
            tr!("Best without flags"),
            Measure::Seconds,
            speed::best(no_flags, Measure::Seconds),
        );

        let recent = speed::recent_wins(games);
        let mean = |measure: Measure| speed::mean(&recent, measure).map(|it| measure.format(it));
        let rate = mean(Measure::BbbvPerSecond)
            .map(|rate| tr!("{name}: {value}", name = tr!("3BV/s"), value = rate));
        let title = tr!("Average of the last {count}", count = speed::RECENT_WINS);
        self.speed
            .append(&figure(&title, mean(Measure::Seconds), rate));
    }

    fn show_best(&self, games: &[Record]) {
        // Of equal times the earlier stands first, as it does for the record.
        let mut best: Vec<&Record> = Vec::new();
        for game in games.iter().filter(|game| game.summary.is_clean_win()) {
            let place = best.partition_point(|other| other.summary.time <= game.summary.time);
            if place < BEST_TIMES {
                best.insert(place, game);
                best.truncate(BEST_TIMES);
            }
        }
        while let Some(row) = self.best.row_at_index(0) {
            self.best.remove(&row);
        }
        self.best_games
            .replace(best.iter().map(|game| game.id).collect());
        for (rank, game) in (1..).zip(best) {
            self.best.append(&best_row(rank, game));
        }
    }
}

pub(super) fn figure(title: &str, value: Option<String>, note: Option<String>) -> gtk::Frame {
    let panel = gtk::Box::new(gtk::Orientation::Vertical, 0);
    for (text, classes) in [
        (title, &["caption-title"][..]),
        (value.as_deref().unwrap_or("–"), &["figure", "numeric"]),
        (note.as_deref().unwrap_or(""), &["small", "quiet"]),
    ] {
        let line = label(text, classes);
        line.set_wrap(true);
        panel.append(&line);
    }
    let value = value.unwrap_or_else(|| tr!("none"));
    let spoken = tr!("{name}: {value}", name = title, value = value);
    tile(
        gtk::AccessibleRole::Group,
        &list([spoken].into_iter().chain(note)),
        &panel,
    )
}

fn best_row(rank: u32, game: &Record) -> gtk::ListBoxRow {
    let time = seconds_with_unit(game.summary.time);
    let day = date(game.ended);
    let line = gtk::Box::new(gtk::Orientation::Horizontal, 10);
    let medal = label(&rank.to_string(), &["rank", &format!("rank-{rank}")]);
    medal.set_xalign(0.5);
    let value = label(&time, &["numeric"]);
    value.set_hexpand(true);
    for part in [medal, value, label(&day, &["small", "quiet"])] {
        line.append(&part);
    }
    let lines = gtk::Box::new(gtk::Orientation::Vertical, 0);
    lines.append(&line);
    let player = recorded_by(game);
    if let Some(name) = &player {
        let name = label(name, &["small", "quiet", "recorded-by"]);
        name.set_ellipsize(gtk::pango::EllipsizeMode::End);
        lines.append(&name);
    }
    let row = gtk::ListBoxRow::builder()
        .child(&lines)
        .tooltip_text(tr!("Watch"))
        .build();
    set_name(
        &row,
        &list(
            [tr!("{name}: {value}", name = rank, value = time), day]
                .into_iter()
                .chain(player),
        ),
    );
    row
}
