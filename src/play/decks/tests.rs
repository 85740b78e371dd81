use tempfile::TempDir;

use super::*;
use crate::base::game::Origin;
use crate::games::pairs::rules::{Set, Setup};

struct Desk {
    store: Store,
    home: TempDir,
}

impl Desk {
    fn new() -> Self {
        Self {
            store: Store::in_memory(),
            home: TempDir::new().unwrap(),
        }
    }

    fn write(&self, name: &str, content: impl AsRef<[u8]>) -> PathBuf {
        let path = self.home.path().join(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(&path, content).unwrap();
        path
    }

    fn open(&self, name: &str, choices: Reading) -> Opened {
        let wanted = Wanted::File {
            path: self.home.path().join(name),
            name: Some(name.into()),
            choices,
            source: None,
        };
        open(&self.store, wanted).unwrap()
    }

    /// Opens a file whose reading must be shown, and accepts that.
    #[track_caller]
    fn add(&self, name: &str, choices: Reading) -> KeptDeck {
        let Opened::Draft(draft) = self.open(name, choices) else {
            panic!("its reading was not shown");
        };
        let list = draft.read().unwrap();
        draft.keep(&self.store, &list).unwrap();
        self.known(name)
    }

    #[track_caller]
    fn known(&self, name: &str) -> KeptDeck {
        match self.open(name, Reading::default()) {
            Opened::Kept(kept) => kept,
            Opened::Draft(_) => panic!("it was taken for a new deck"),
        }
    }

    fn category(&self, kept: &KeptDeck) -> String {
        let mut options = Options {
            set: Set::Deck,
            ..Options::USUAL
        };
        let material = kept.draw(&self.store, &mut options, 1, true).unwrap();
        Setup::deal(options, material, 1, Origin::Dealt)
            .unwrap()
            .category()
    }

    fn miss(&self, id: &str, texts: [&str; 2], misses: u32) {
        let progress = PairProgress {
            weight: misses,
            misses,
        };
        self.store
            .note_deck_progress(id, [(texts.map(String::from), progress)].into());
    }

    fn counts(&self) -> [usize; 3] {
        let DeckCounts {
            pairs,
            known,
            missed,
        } = overview(&self.store).unwrap()[0].1;
        [pairs, known, missed]
    }
}

fn written(kept: &KeptDeck) -> String {
    let pairs: Vec<_> = kept
        .deck
        .pairs
        .iter()
        .map(|it| texts(it).join("="))
        .collect();
    pairs.join(" ")
}

#[test]
fn two_files_of_one_name_are_two_decks_and_neither_a_rename_nor_a_move_makes_a_third() {
    let desk = Desk::new();
    let file = desk.write("spanish/unit1.csv", "sol,sun\nmar,sea");
    desk.write("maths/unit1.csv", "1+1,2\n1+2,3");
    let mut spanish = desk.add("spanish/unit1.csv", Reading::default());
    let maths = desk.add("maths/unit1.csv", Reading::default());
    assert_eq!(maths.about.name, "unit1 (maths)");
    let category = desk.category(&spanish);
    assert_ne!(category, desk.category(&maths));

    spanish.about.name = "Español".into();
    desk.store.save_deck(spanish.about);
    assert_eq!(desk.category(&desk.known("espan\u{303}ol")), category);
    fs::rename(file, desk.home.path().join("moved.csv")).unwrap();
    assert_eq!(desk.category(&desk.known("moved.csv")), category);
}

#[test]
fn a_new_deck_never_takes_the_records_of_a_deleted_one() {
    let desk = Desk::new();
    desk.write("a.csv", "a,b\nc,d");
    let first = desk.add("a.csv", Reading::default());
    desk.miss(&first.about.id, ["a", "b"], 1);
    assert!(desk.store.delete_deck(&first.about.id).wait());
    let second = desk.add("a.csv", Reading::default());
    assert_eq!(second.about.name, "a");
    assert_ne!(desk.category(&first), desk.category(&second));
    assert_eq!(desk.counts(), [2, 0, 0]);
}

#[test]
fn a_deck_follows_its_file_as_it_was_read_and_outlives_it() {
    let desk = Desk::new();
    let file = desk.write("a.csv", b"x,caf\x8e,b\ny,c,p.png");
    let picture = desk.write("p.png", "first");
    let choices = Reading {
        columns: Some([1, 2]),
        encoding: Some("macintosh".into()),
        ..Reading::default()
    };
    let id = desk.add("a.csv", choices).about.id;
    desk.write("a.csv", "x,café,b\ny,c,p.png\nz,e,f");
    desk.write("p.png", "second");
    let pairs = "café=b c=p.png e=f";
    assert_eq!(written(&desk.known("a")), pairs);
    fs::remove_file(picture).unwrap();
    assert_eq!(written(&desk.known("a")), pairs);
    desk.write("a.csv", "");
    let kept = desk.known("a");
    assert_eq!((written(&kept).as_str(), kept.notes.len()), (pairs, 2));
    fs::remove_file(file).unwrap();
    let kept = desk.known("a");
    assert_eq!(written(&kept), pairs);
    assert!(kept.deck.pairs[1][1].is_picture);
    assert_eq!(
        desk.store.deck_file(&id, "p.png").wait().unwrap(),
        b"second"
    );
}

#[test]
fn an_edit_detaches_the_deck_and_a_mended_pair_keeps_its_progress() {
    let desk = Desk::new();
    let text = "sun,Sone\nmoon,Mond\nsea,Meer";
    let file = desk.write("a.csv", text);
    let mut kept = desk.add("a.csv", Reading::default());
    desk.miss("a", ["sun", "Sone"], 2);
    desk.miss("a", ["moon", "Mond"], 0);
    let pair = |texts: [&str; 2]| Some(texts.map(|it| Cell::text(it.into())));
    assert!(
        kept.edit(&desk.store, Some(0), pair(["sun", "Sonne"]))
            .is_some()
    );
    assert!(kept.edit(&desk.store, Some(2), None).is_none());
    kept.edit(&desk.store, None, pair(["=1+1", "2, two"]));
    assert_eq!(fs::read_to_string(file).unwrap(), text);
    assert_eq!(written(&desk.known("a")), "sun=Sonne moon=Mond =1+1=2, two");
    assert_eq!(desk.counts(), [3, 1, 1]);
    assert_eq!(
        String::from_utf8(csv(&desk.store, &kept).unwrap()).unwrap(),
        "\u{feff}Front,Back,Misses: Player 1\r\nsun,Sonne,2\r\nmoon,Mond,0\r\n'=1+1,\"2, two\",\r\n"
    );
}

#[test]
fn a_file_that_an_earlier_version_remembered_is_copied_and_shown_before_it_is_played() {
    let desk = Desk::new();
    for (name, path) in [
        ("gone", "gone.csv".into()),
        ("a", desk.write("a.csv", "a,b\nc,d")),
    ] {
        desk.store.save_deck(StoredDeck {
            id: name.into(),
            name: name.into(),
            path: Some(path),
            ..StoredDeck::default()
        });
        desk.miss(name, ["a", "b"], 3);
    }
    assert_eq!(desk.counts(), [2, 0, 1]);
    assert_eq!(written(&desk.known("gone")), "a=b");
    let kept = desk.add("a", Reading::default());
    assert!(desk.category(&kept).ends_with("/alone/a"));
}

#[test]
fn pictures_past_the_limit_are_refused() {
    let desk = Desk::new();
    desk.write("a.csv", "a,p.png\nc,d");
    let picture = fs::File::create(desk.home.path().join("p.png")).unwrap();
    picture.set_len(MOST_MEDIA_BYTES + 1).unwrap();
    let Opened::Draft(draft) = desk.open("a.csv", Reading::default()) else {
        panic!("a known deck");
    };
    let list = draft.read().unwrap();
    let error = draft.keep(&desk.store, &list).unwrap_err();
    assert!(error.to_string().contains("at most 250 MB"), "{error}");
    assert!(overview(&desk.store).unwrap().is_empty());
}
