//! Who sits where in a game of Animal Pairs.

use strum::IntoEnumIterator;

use crate::games::pairs::preferences::{PARTNERS, Partners};
use crate::games::pairs::rules::{Seat, Set};
use crate::store::settings::Settings;
use crate::store::{Colour, KNOWN_PLAYERS, PLAYER, Player};

/// Seats `count` people. The first of `players` begins. A place that `partners` says nothing of
/// goes to the next named player, and one that is left over to a guest.
pub fn seats(players: &[Player], partners: &Partners, count: usize) -> Vec<Seat> {
    let mut seats: Vec<Seat> = Vec::new();
    for place in 0..count {
        let is_free = |player: &&Player| {
            !player.name.is_empty() && seats.iter().all(|seat| seat.name != player.name)
        };
        let mut free = players.iter().filter(is_free);
        let player = match place.checked_sub(1).map(|other| partners.0.get(other)) {
            None => players.first(),
            Some(Some(name)) if seats[0].name != *name || name.is_empty() => {
                free.find(|player| player.name == *name)
            }
            Some(_) => free.find(|player| !partners.0.contains(&player.name)),
        };
        seats.push(match player {
            Some(player) => Seat {
                name: player.name.clone(),
                player: Some(player.id.number()),
                picture: player.picture,
                colour: player.colour.id().into(),
            },
            None => guest(&seats),
        });
    }
    seats
}

/// Brings the names in the settings up to date, so that they go on meaning the same players.
pub fn follow_renames(settings: &Settings, players: &[Player]) {
    let known = settings.get(&KNOWN_PLAYERS);
    let remembered = settings.get(&PLAYER).and_then(|name| {
        let player = known.find(name.as_str(), players);
        player.map_or(Some(name), |player| player.name.parse().ok())
    });
    settings.set(&PLAYER, &remembered);
    let mut partners = settings.get(&PARTNERS);
    for name in &mut partners.0 {
        if let Some(player) = known.find(name, players) {
            name.clone_from(&player.name);
        }
    }
    settings.set(&PARTNERS, &partners);
    let mut in_use = partners.0;
    in_use.extend(remembered.map(String::from));
    settings.set(&KNOWN_PLAYERS, &known.updated(players, &in_use));
}

/// Someone with a picture and a colour that nobody before them has.
pub fn guest(before: &[Seat]) -> Seat {
    let picture =
        (0..Set::ANIMALS as u8).find(|&picture| before.iter().all(|seat| seat.picture != picture));
    let mut colours = Colour::iter().map(Colour::id);
    let colour = colours.find(|&colour| before.iter().all(|seat| seat.colour != colour));
    Seat {
        name: String::new(),
        player: None,
        picture: picture.unwrap_or(0),
        colour: colour.unwrap_or_default().into(),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn named_players_sit_before_guests_and_nobody_sits_twice() {
        let players = ["Ana", "Ben", "Cy"].map(|name| Player {
            name: name.into(),
            ..Player::default()
        });
        for (partners, seated) in [
            (&[][..], ["Ana", "Ben", "Cy", ""]),
            (&["Cy"], ["Ana", "Cy", "Ben", ""]),
            (&["", "Cy", "Cy"], ["Ana", "", "Cy", ""]),
            (&["Ana", "Gone"], ["Ana", "Ben", "", "Cy"]),
        ] {
            let partners = Partners(partners.iter().map(|&name| name.into()).collect());
            let seats = seats(&players, &partners, 4);
            assert_eq!(
                seats.iter().map(|seat| &seat.name).collect::<Vec<_>>(),
                seated
            );
        }
    }

    #[test]
    fn guests_differ_in_picture_and_colour() {
        let looks = seats(&[], &Partners::default(), 3)
            .into_iter()
            .map(|seat| format!("{} {}", seat.picture, seat.colour));
        assert_eq!(looks.collect::<Vec<_>>(), ["0 blue", "1 orange", "2 green"]);
    }
}
