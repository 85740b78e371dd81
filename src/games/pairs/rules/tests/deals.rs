//! Dealing, sizes and what is stored.

use strum::IntoEnumIterator;

use super::*;
use crate::games::matching::assert_even;

fn of_set(set: Set, columns: u8, rows: u8) -> Options {
    Options {
        set,
        ..sized(columns, rows)
    }
}

#[test]
fn a_seed_always_gives_the_same_deal() {
    let keys = [2, 38, 39, 16, 14, 26, 19, 2, 34, 14, 19, 39, 26, 38, 16, 34];
    assert_eq!(deal(Options::default(), 1).faces(), keys.map(Face::Animal));
    let small = [Set::Food, Set::Vehicles, Set::Dots, Set::Sums]
        .map(|set| format!("{:?}", deal(of_set(set, 2, 2), 2).faces()));
    assert_eq!(
        small,
        [
            "[Food(35), Food(28), Food(35), Food(28)]",
            "[Vehicle(33), Vehicle(27), Vehicle(33), Vehicle(27)]",
            "[Number(10), Dots(8), Dots(10), Number(8)]",
            "[Number(11), Number(9), Sum(5, 4), Sum(2, 9)]"
        ]
    );
}

#[test]
fn each_deal_draws_evenly_from_the_whole_set() {
    for (set, faces) in [
        (Set::Animals, Set::ANIMALS),
        (Set::Food, Set::FOOD),
        (Set::Vehicles, Set::VEHICLES),
        (Set::Dots, 10),
        (Set::Sums, 10),
    ] {
        let first_key = |seed| deal(of_set(set, 2, 2), seed).faces()[0].key();
        assert_even((0..3000).map(first_key), faces);
    }
}

#[test]
fn every_arrangement_is_equally_likely() {
    let arrangement = |seed| deal(of_set(Set::Photos, 3, 2), seed).faces().to_vec();
    assert_even((0..5000).map(arrangement), 90);
}

#[test]
fn every_set_fills_every_size_and_is_read_back_the_same() {
    let sides = (2..=8).flat_map(|columns| (2..=8).map(move |rows| (columns, rows)));
    for (columns, rows) in sides.filter(|(columns, rows)| columns * rows % 2 == 0) {
        for set in Set::iter() {
            let setup = deal(of_set(set, columns, rows), 7);
            assert_eq!(setup.faces().len(), usize::from(columns * rows));
            let stored = serde_json::to_string(&setup).unwrap();
            assert_eq!(serde_json::from_str::<Setup>(&stored).unwrap(), setup);
        }
    }
}

#[test]
fn a_ragged_or_oversized_board_is_refused() {
    assert_eq!(
        Options::check_size(3, 5),
        Err(BadTiles::Odd(Size::of(3, 5)))
    );
    for (columns, rows) in [(1, 4), (4, 0), (9, 2), (2, 258)] {
        let refusal = Err(BadTiles::Sides { columns, rows });
        assert_eq!(Options::check_size(columns, rows), refusal);
    }
    assert_eq!(
        Setup::deal(sized(20, 20), Material::default(), 0, Origin::Dealt),
        None
    );
}

#[test]
fn an_impossible_stored_deal_is_refused() {
    let read = |set: Set, faces: &[Face], photos: Option<usize>| {
        let photos = photos.map(|count| Photos::new("/".into(), vec!["a".into(); count]));
        let options = of_set(set, 2, 2);
        let setup = json!({"options": options, "origin": "dealt", "seed": 0, "faces": faces, "photos": photos});
        serde_json::from_value::<Setup>(setup).is_ok()
    };
    let sums = |a, b| {
        [
            Face::Sum(a, b),
            Face::Number(5),
            Face::Sum(1, 1),
            Face::Number(2),
        ]
    };
    let photos = [0, 1, 0, 1].map(Face::Photo);
    assert!(read(Set::Animals, &[0, 41, 41, 0].map(Face::Animal), None));
    assert!(read(Set::Sums, &sums(2, 3), None));
    assert!(read(Set::Photos, &photos, Some(2)));

    for keys in [[0, 42, 42, 0], [0, 0, 0, 0], [0, 1, 2, 0]] {
        assert!(!read(Set::Animals, &keys.map(Face::Animal), None));
    }
    assert!(!read(Set::Animals, &[Face::Animal(0); 2], None));
    assert!(!read(Set::Food, &[0, 1, 0, 1].map(Face::Animal), None));
    assert!(!read(Set::Dots, &[1, 2, 1, 2].map(Face::Dots), None));
    assert!(!read(Set::Sums, &sums(250, 11), None));
    assert!(!read(Set::Photos, &photos, Some(1)));
    assert!(!read(Set::Photos, &photos, None));
    let words = [
        Face::Animal(0),
        Face::Word(0),
        Face::Animal(1),
        Face::Word(1),
    ];
    assert!(!read(Set::Animals, &words, None));
    let sides = [Face::Front(0), Face::Back(0), Face::Front(1), Face::Back(1)];
    assert!(!read(Set::Deck, &sides, None));
}

#[cfg(unix)]
#[test]
fn a_folder_whose_name_is_not_unicode_survives_a_save() {
    use std::os::unix::ffi::OsStrExt;
    let folder = std::path::Path::new(std::ffi::OsStr::from_bytes(b"/f\xeate"));
    let photos = Photos::new(folder.into(), vec!["a".into(), "b".into()]);
    let material = Material {
        photos: Some(photos),
        hand: None,
    };
    let setup = Setup::deal(of_set(Set::Photos, 2, 2), material, 0, Origin::Dealt);
    let stored = serde_json::to_string(&setup).unwrap();
    let setup: Setup = serde_json::from_str(&stored).unwrap();
    assert_eq!(setup.material().photos.as_ref().unwrap().folder(), folder);
}

#[test]
fn each_size_and_setting_has_its_own_records() {
    let usual = Options::default();
    assert_eq!(usual.category(), "4x4/animals/3/normal/alone");
    let others = Set::iter()
        .map(|set| Options { set, ..usual })
        .chain(Pace::iter().map(|pace| Options { pace, ..usual }))
        .chain(
            Company::all()
                .into_iter()
                .map(|company| Options { company, ..usual }),
        )
        .chain(Words::all().map(|words| Options { words, ..usual }))
        .chain([0, 12].map(|preview| Options { preview, ..usual }))
        .chain([sized(8, 2), sized(2, 8)]);
    for options in others {
        assert_eq!(Options::from_category(&options.category()), Some(options));
    }
}

#[test]
fn a_deck_has_records_under_its_name() {
    let options = of_set(Set::Deck, 2, 2);
    let category = deal(options, 0).category();
    assert_eq!(category, "2x2/deck/3/normal/alone/words");
    assert_eq!(Options::from_category(&category), Some(options));
    assert_eq!(Options::deck_in_category(&category), Some("words"));
    assert_eq!(
        Options::deck_in_category("2x2/food/3/normal/alone/named-de"),
        None
    );
}

#[test]
fn words_change_no_tiles_place() {
    let words = Words::Paired(Language::Arabic);
    let paired = deal(
        Options {
            words,
            ..Options::USUAL
        },
        1,
    );
    let keys = |setup: &Setup| {
        setup
            .faces()
            .iter()
            .map(|face| face.key())
            .collect::<Vec<_>>()
    };
    assert_eq!(keys(&paired), keys(&deal(Options::USUAL, 1)));
    assert_eq!(
        paired
            .faces()
            .iter()
            .filter(|face| matches!(face, Face::Word(_)))
            .count(),
        8
    );
}

#[test]
fn few_pairs_get_the_largest_board_that_they_fill() {
    let sizes = [1, 2, 3, 5, 6, 7, 8, 12, 500].map(|pairs| {
        Options::size_for(pairs)
            .map(|size| size.to_string())
            .unwrap_or_default()
    });
    assert_eq!(
        sizes,
        ["", "2x2", "3x2", "5x2", "4x3", "4x3", "4x4", "6x4", "8x8"]
    );
    assert_eq!(sized(5, 2).next_size(), Some(Size::of(4, 3)));
    assert_eq!(sized(8, 8).next_size(), None);
}
