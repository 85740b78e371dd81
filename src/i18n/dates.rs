//! Months and weekdays in the player's language, whose locale need not be installed.

use jiff::Timestamp;
use jiff::civil::Date;
use jiff::tz::TimeZone;

use super::{tr, tr_later, translate};

const MONTHS: [&str; 12] = [
    tr_later!("January"),
    tr_later!("February"),
    tr_later!("March"),
    tr_later!("April"),
    tr_later!("May"),
    tr_later!("June"),
    tr_later!("July"),
    tr_later!("August"),
    tr_later!("September"),
    tr_later!("October"),
    tr_later!("November"),
    tr_later!("December"),
];

fn month(date: Date) -> String {
    translate(MONTHS[date.month() as usize - 1]).to_string()
}

pub fn month_and_year(date: Date) -> String {
    // Translators: such as "March 2027".
    tr!("{month} {year}", month = month(date), year = date.year())
}

pub fn day_and_month(date: Date) -> String {
    // Translators: such as "5 March".
    tr!("{day} {month}", day = date.day(), month = month(date))
}

/// In the system's time zone.
pub fn date_and_time(at: Timestamp) -> String {
    let local = TimeZone::system().to_datetime(at);
    // Translators: such as "5 March 2027, 14:30".
    tr!(
        "{day} {month} {year}, {time}",
        day = local.day(),
        month = month(local.date()),
        year = local.year(),
        time = local.strftime("%R")
    )
}

/// Monday first.
pub fn weekday_initials() -> Vec<String> {
    // Translators: the weekdays from Monday, in one or two letters each, with spaces between.
    let initials = tr!("Mo Tu We Th Fr Sa Su");
    initials.split(' ').map(str::to_owned).collect()
}
