//! What is announced and sounded during a game of Animal Pairs, and said at its end.

use super::scene::PairsScene;
use crate::base::game::Outcome;
use crate::games::pairs::rules::{Event, Pace, Pairs, Player, Stage};
use crate::gui::games::matching;
use crate::gui::kit::actions::Binding;
use crate::gui::kit::art::Picture;
use crate::gui::kit::sound::Sound;
use crate::gui::session::{Ending, Finished};
use crate::i18n::{list, tr};
use crate::play::records::record_sentence;

/// No face is named: a tile's own name says it, for just as long as it is up.
pub fn of_events(game: &Pairs, events: &[Event]) -> Option<String> {
    let in_company = game.scores().has_company();
    let turn = || in_company.then(|| game.scores().player().turn());
    let sentences = events.iter().flat_map(|event| match *event {
        Event::PreviewBegan => [advice(game), None],
        Event::PlayBegan => [Some(tr!("All are face down. Find the pairs!")), turn()],
        Event::Picked(Player::Computer, _) => [Some(tr!("The computer’s pick.")), None],
        Event::TurnedBack => [Some(tr!("The tile turned back.")), None],
        Event::Matched => [Some(matching::match_words(game.pairs_left())), turn()],
        Event::Missed => [Some(tr!("No match.")), turn()],
        Event::Picked(..) | Event::Finished => [None, None],
    });
    let sentences: Vec<_> = sentences.flatten().collect();
    (!sentences.is_empty() && game.stage() != Stage::Over).then(|| sentences.join(" "))
}

pub fn sound(events: &[Event]) -> Option<Sound> {
    let sounds = events.iter().filter_map(|event| match event {
        Event::PreviewBegan | Event::PlayBegan | Event::Picked(..) => Some(Sound::Flip),
        Event::Matched => Some(Sound::Match),
        Event::TurnedBack | Event::Missed | Event::Finished => None,
    });
    sounds.max_by_key(|&sound| sound == Sound::Match)
}

pub fn advice(game: &Pairs) -> Option<String> {
    (game.stage() == Stage::Preview).then(|| match game.setup().options().pace {
        Pace::Untimed => tr!("Remember the tiles, then press Space or click one."),
        _ => tr!("Remember the tiles!"),
    })
}

pub fn ending(game: &Pairs, scene: &PairsScene, finished: &Finished, again: Binding) -> Ending {
    let Finished {
        summary, standing, ..
    } = finished;
    let is_alone = !game.scores().has_company();
    let heading = match game.scores().leaders()[..] {
        _ if is_alone => tr!("You found all the pairs!"),
        [Player::Computer] => tr!("The computer won"),
        [winner] => tr!("{player} won!", player = winner.name()),
        _ => tr!("It is a draw!"),
    };
    let scores = game
        .scores()
        .all()
        .map(|(player, pairs)| player.score(pairs));
    let mut paragraphs = Vec::from_iter((!is_alone).then(|| list(scores)));
    let name = |at| {
        game.matched_face(at)
            .map(|face| scene.name(face))
            .unwrap_or_default()
    };
    paragraphs.extend([
        matching::result_paragraph(summary, record_sentence(summary, standing)),
        game.par().sentence(),
        game.tally().slips_sentence(name),
    ]);
    Ending {
        heading,
        paragraphs,
        picture: match summary.outcome {
            Outcome::Won => Picture::Trophy,
            Outcome::Lost | Outcome::Abandoned => Picture::PairsIcon,
        },
        extra: None,
        again,
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::base::grid::Pos;

    #[test]
    fn a_match_is_heard_over_the_pick_that_settled_it() {
        let pick = Event::Picked(Player::Person(0), Pos::default());
        assert_eq!(sound(&[pick]), Some(Sound::Flip));
        assert_eq!(sound(&[Event::Matched, pick]), Some(Sound::Match));
        assert_eq!(sound(&[Event::Missed]), None);
    }
}
