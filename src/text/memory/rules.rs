//! The text of the Rules window: headings with a paragraph each. Every number is the game's own.

use crate::cards::{Cards, TableSize};
use crate::game::Millis;
use crate::pairs::{Company, Options};
use crate::text::tr;

fn seconds(time: Millis) -> f64 {
    f64::from(time) / 1000.0
}

pub fn pairs(options: Options) -> Vec<(String, String)> {
    let aim = tr!(
        "Turn up two tiles at a time to find all {pairs} pairs. A pair vanishes and uncovers the picture behind it. Two picks are one move, and the shortest time is the record.",
        pairs = options.pairs(),
    );
    vec![
        (tr!("The aim"), aim),
        (tr!("Timing"), timing(options).join(" ")),
        (
            tr!("With the keyboard"),
            tr!(
                "The arrow keys move, and Space or Enter picks. C reads the counters. To play by ear, turn on Untimed in the preferences."
            ),
        ),
        (
            tr!("Options"),
            tr!(
                "Choose other pictures or your own photos, another size, or company. Players take turns, a pair earns another turn, and the most pairs win. The computer knows only the tiles that have been shown."
            ),
        ),
        par_and_slips(),
    ]
}

fn timing(options: Options) -> Vec<String> {
    let Some(delays) = options.pace.delays() else {
        return vec![tr!(
            "This game is untimed: Space, Enter or a click ends the preview, and picks stay up until the next pick."
        )];
    };
    let preview = tr!(
        "Start Game shows every tile for {seconds} s.",
        seconds = options.preview
    );
    let alone = tr!(
        "A first pick that is left alone turns back after {seconds} s.",
        seconds = seconds(delays.alone)
    );
    let judge = tr!(
        "Two picks are judged after {seconds} s, or at once if you pick a third tile.",
        seconds = seconds(delays.judge)
    );
    let sentences = [
        (options.preview > 0).then_some(preview),
        (options.company == Company::Alone).then_some(alone),
        Some(judge),
    ];
    sentences.into_iter().flatten().collect()
}

pub fn cards() -> Vec<(String, String)> {
    vec![
        (
            tr!("The aim"),
            tr!(
                "Choose rows and columns for an even number of cards, {most} at most. New Game deals them face up. Remember them, press Turn Over, and turn them up again pair by pair. A click flips a card either way, so turn a miss back yourself. The game is over when all cards are up.",
                most = TableSize::MOST_CARDS,
            ),
        ),
        (
            tr!("Clean games"),
            tr!(
                "The clock starts when Turn Over leaves all cards face down. A pair is a move, and so is a miss. A game is clean if it never has more than {most} unmatched cards up and Turn Over is not used again. Only clean games set records.",
                most = Cards::MOST_UNMATCHED,
            ),
        ),
        (
            tr!("With the keyboard"),
            tr!(
                "The arrow keys move, and Space or Enter flips. T is Turn Over, and C reads the counters."
            ),
        ),
        par_and_slips(),
    ]
}

fn par_and_slips() -> (String, String) {
    (
        tr!("Par and slips"),
        tr!(
            "At the end you learn how many moves a perfect memory would have needed, and which misses were slips: those where the partner of your first pick had been shown before."
        ),
    )
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::pairs::Pace;

    #[test]
    fn the_rules_give_the_numbers_that_the_game_uses() {
        let numbers = |sections: Vec<(String, String)>| -> Vec<f64> {
            let words = sections.iter().flat_map(|(_, text)| text.split(' '));
            words.filter_map(|word| word.parse().ok()).collect()
        };
        assert_eq!(numbers(pairs(Options::USUAL)), [8.0, 3.0, 3.0, 0.5]);
        let slow = Options {
            preview: 12,
            pace: Pace::Slow,
            ..Options::USUAL
        };
        assert_eq!(numbers(pairs(slow)), [8.0, 12.0, 6.0, 1.5]);
        assert_eq!(numbers(cards()), [20.0, 2.0]);
    }
}
