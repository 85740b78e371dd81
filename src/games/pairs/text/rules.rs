//! The text of the Rules window: headings with a paragraph each. Every number is the game's own.

use crate::base::game::Millis;
use crate::games::matching::text::stars_and_slips;
use crate::games::pairs::rules::{Company, Options};
use crate::i18n::tr;

fn seconds(time: Millis) -> f64 {
    f64::from(time) / 1000.0
}

pub fn sections(options: Options) -> Vec<(String, String)> {
    let keyboard = (
        tr!("With the keyboard"),
        tr!(
            "The arrow keys move, and Space or Enter picks. C reads the counters and the tiles that are up. To play by ear, turn on Untimed in the preferences."
        ),
    );
    if options.face_up {
        let aim = tr!(
            "Every tile stays in sight. Pick two that go together, until all {pairs} pairs are gone. Pick a tile again to let go of it. In company, each turn is one move.",
            pairs = options.pairs(),
        );
        return vec![(tr!("The aim"), aim), keyboard];
    }
    let aim = tr!(
        "Turn up two tiles at a time to find all {pairs} pairs. A pair vanishes and uncovers the picture behind it. Two picks are one move, and the shortest time is the record.",
        pairs = options.pairs(),
    );
    vec![
        (tr!("The aim"), aim),
        (tr!("Timing"), timing(options).join(" ")),
        keyboard,
        (
            tr!("Options"),
            tr!(
                "Choose other pictures, words, your own photos or deck, another size, or company. Players take turns, a pair earns another turn, and the most pairs win. The computer looks away during the preview, and knows only the tiles that were picked."
            ),
        ),
        stars_and_slips(options.pairs()),
    ]
}

fn timing(options: Options) -> Vec<String> {
    let takes_turns = !matches!(options.company, Company::Alone | Company::Computer(_));
    let Some(delays) = options.pace.delays() else {
        let untimed = tr!(
            "This game is untimed: Space, Enter or a click ends the preview, and picks stay up until the next pick."
        );
        let handing_over = takes_turns
            .then(|| tr!("After a miss, one click turns the tiles back for the next player."));
        return [untimed].into_iter().chain(handing_over).collect();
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
        takes_turns
            .then(|| tr!("After a miss, the next player waits until the tiles have turned back.")),
    ];
    sentences.into_iter().flatten().collect()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::games::matching::text::numbers_in;
    use crate::games::pairs::rules::Pace;

    #[test]
    fn the_rules_give_the_numbers_that_the_game_uses() {
        assert_eq!(
            numbers_in(&sections(Options::USUAL)),
            [8.0, 3.0, 3.0, 0.5, 19.0, 39.0]
        );
        let slow = Options {
            preview: 12,
            pace: Pace::Slow,
            ..Options::USUAL
        };
        assert_eq!(
            numbers_in(&sections(slow)),
            [8.0, 12.0, 6.0, 1.5, 19.0, 39.0]
        );
    }
}
