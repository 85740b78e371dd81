//! What is announced and sounded during a game of Animal Pairs, and said at its end.

use super::scene::PairsSession;
use super::seats;
use crate::base::game::{Contestant, Summary};
use crate::base::grid::Pos;
use crate::games::pairs::rules::{Event, Options, Pace, Pairs, Picker, Stage, Tile};
use crate::gui::games::matching;
use crate::gui::kit::art::Picture;
use crate::gui::kit::sound::Sound;
use crate::i18n::tr;

/// Which tile is up at a place, if one is.
pub fn whereabouts(session: &PairsSession, at: Pos) -> Option<String> {
    session.read(|game, _| match game.tile(at) {
        Tile::Up(face) => Some(matching::whereabouts(at, &session.scene.name(game, face))),
        Tile::Down | Tile::Gone => None,
    })
}

/// For a screen reader, which cannot read a board in the seconds of a preview.
pub fn advice_before_start(options: Options) -> Option<String> {
    let is_timed = options.pace != Pace::Untimed;
    is_timed.then(|| tr!("This game is timed. To play by ear, choose Untimed in Options."))
}

/// Whose turn it is, in company.
pub fn turn(game: &Pairs) -> Option<String> {
    let player = game.setup().contestant(game.scores().player());
    let in_company = game.scores().has_company();
    in_company.then(|| tr!("Turn: {player}", player = player.name()))
}

/// No face is named: a tile's own name says it, for just as long as it is up.
pub fn of_events(game: &Pairs, events: &[Event]) -> Option<String> {
    let turn = || turn(game);
    let sentences = events.iter().flat_map(|event| match *event {
        Event::PreviewBegan => [advice(game), None],
        Event::PlayBegan if game.is_face_up() => [Some(tr!("Pick two that go together!")), turn()],
        Event::PlayBegan => [Some(tr!("All are face down. Find the pairs!")), turn()],
        Event::Picked(Picker::Computer, _) => [Some(tr!("The computer’s pick.")), None],
        Event::TurnedBack => [Some(tr!("The tile turned back.")), None],
        Event::HandedOver => [turn(), None],
        Event::Matched => [Some(matching::match_words(game.pairs_left())), turn()],
        Event::Missed => [Some(tr!("No match.")), turn()],
        Event::Picked(..) | Event::Unpicked | Event::Finished => [None, None],
    });
    let sentences: Vec<_> = sentences.flatten().collect();
    (!sentences.is_empty() && game.stage() != Stage::Over).then(|| sentences.join(" "))
}

pub fn sound(events: &[Event]) -> Option<Sound> {
    let sounds = events.iter().filter_map(|event| match event {
        Event::PreviewBegan | Event::PlayBegan | Event::Picked(..) | Event::HandedOver => {
            Some(Sound::Flip)
        }
        Event::Matched => Some(Sound::Match),
        Event::TurnedBack | Event::Unpicked | Event::Missed | Event::Finished => None,
    });
    sounds.max_by_key(|&sound| sound == Sound::Match)
}

pub fn advice(game: &Pairs) -> Option<String> {
    (game.stage() == Stage::Preview).then(|| match game.setup().options().pace {
        Pace::Untimed => tr!("Remember the tiles, then press Space or click one."),
        _ => tr!("Remember the tiles!"),
    })
}

pub fn report(session: &PairsSession, summary: &Summary) -> matching::Report {
    let is_alone = summary.scores.is_empty();
    session.read(|game, _| {
        let name = |at| {
            let face = game.matched_face(at);
            face.map(|face| shortened(session.scene.name(game, face)))
        };
        matching::Report {
            heading: match summary.winner() {
                _ if is_alone => tr!("You found all the pairs!"),
                Some(Contestant::Computer) => tr!("The computer won"),
                Some(winner) => tr!("{player} won!", player = winner.name()),
                None => tr!("It is a draw!"),
            },
            picture: match game.scores().leaders()[..] {
                [winner] if !is_alone => seats::badge(game.setup(), winner).0,
                _ => Picture::Trophy,
            },
            stars_for: (is_alone && !game.is_face_up()).then(|| game.setup().options().pairs()),
            is_clean: true,
            score: (!is_alone).then(|| summary.score()),
            par: game.par(),
            slips: game
                .tally()
                .slips_sentence(|at| name(at).unwrap_or_default()),
        }
    })
}

/// A deck's text may be a paragraph, and a dozen of those would fill the left frame.
fn shortened(mut name: String) -> String {
    if let Some((end, _)) = name.char_indices().nth(24) {
        name.replace_range(end.., "…");
    }
    name
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_match_is_heard_over_the_pick_that_settled_it() {
        let pick = Event::Picked(Picker::Person(0), Pos::default());
        assert_eq!(sound(&[pick]), Some(Sound::Flip));
        assert_eq!(sound(&[Event::Matched, pick]), Some(Sound::Match));
        assert_eq!(sound(&[Event::Missed]), None);
    }
}
