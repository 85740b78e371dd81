//! The game of the day, which follows from the date alone.

use std::rc::Rc;

use gtk::prelude::*;
use jiff::ToSpan;
use jiff::civil::{Date, date};

use super::shell::Shell;
use crate::base::chance::Chance;
use crate::base::game::{Kind, Origin, Outcome};
use crate::i18n::{self, tr, trn};
use crate::store::Daily;

const EPOCH: Date = date(1970, 1, 1);

/// The local date, in days since 1970-01-01.
pub fn today() -> i32 {
    (jiff::Zoned::now().date() - EPOCH).get_days()
}

fn seed(kind: Kind, day: i32) -> u64 {
    Chance::stream(i64::from(day) as u64, kind as u64).bits()
}

/// The seed and origin to deal today's game with. Only the first try of a day counts.
pub async fn deal(shell: &Shell, kind: Kind) -> (u64, Origin) {
    let day = today();
    let played = shell.store.daily(kind, day).await.today.is_some();
    if played {
        shell.toast(&tr!(
            "You have played today's game, so this one is just for fun."
        ));
    }
    (
        seed(kind, day),
        if played {
            Origin::Given
        } else {
            Origin::Daily(day)
        },
    )
}

/// A line about one day's game, if it has been played.
pub async fn result_line(shell: &Shell, kind: Kind, day: i32) -> Option<String> {
    let Daily { streak, today } = shell.store.daily(kind, day).await;
    let summary = today?;
    let mut parts = vec![match summary.outcome {
        Outcome::Won => tr!("won in {seconds} s", seconds = i18n::seconds(summary.time)),
        Outcome::Lost | Outcome::Abandoned => tr!("not won"),
    }];
    if summary.outcome == Outcome::Won && kind != Kind::Mines {
        parts.push(trn!("{n} move", "{n} moves", summary.moves));
    }
    parts.extend(summary.assisted.then(|| tr!("assisted")));
    parts.push(trn!("streak of {n} day", "streak of {n} days", streak));
    Some(format!(
        "Facedown {} {}: {}",
        kind.name(),
        EPOCH.saturating_add(day.days()),
        parts.join(" · ")
    ))
}

pub fn copy_result(shell: &Rc<Shell>, kind: Kind) {
    let shell = shell.clone();
    glib::spawn_future_local(async move {
        match result_line(&shell, kind, today()).await {
            Some(line) => {
                shell.window.clipboard().set_text(&line);
                shell.toast(&tr!("Copied: {text}", text = line));
            }
            None => shell.toast(&tr!("Finish today's game first.")),
        }
    });
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_date_gives_the_same_seeds_in_every_release() {
        let day = (date(2027, 1, 1) - EPOCH).get_days();
        assert_eq!(day, 20_819);
        assert_eq!(
            Kind::ALL.map(|kind| seed(kind, day)),
            [
                7783889679145160348,
                8783738288964972128,
                7353316677402734935
            ]
        );
    }
}
