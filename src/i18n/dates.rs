//! Months and weekdays in the player's language, whose locale need not be installed.

use jiff::civil::Date;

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

/// Monday first.
pub fn weekday_initials() -> Vec<String> {
    // Translators: the weekdays from Monday, in one or two letters each, with spaces between.
    let initials = tr!("Mo Tu We Th Fr Sa Su");
    initials.split(' ').map(str::to_owned).collect()
}
