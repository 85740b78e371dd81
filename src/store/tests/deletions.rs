use super::*;

/// Ana, with something in every table, and in one that a later version might add.
fn ana(folder: &TempDir) -> (Run, Player) {
    let run = Run::start(folder);
    let ana = run.play_as("Ana");
    run.execute(
        "CREATE TABLE later (number INTEGER PRIMARY KEY, player INTEGER NOT NULL, note TEXT);
        INSERT INTO later (player, note) SELECT id, NULL FROM players",
    );
    (run, ana)
}

#[test]
fn every_deletion_can_be_undone_row_for_row() {
    let folder = holding(VERSION_7);
    let (run, ana) = ana(&folder);
    let before = all_rows(&folder);
    assert_eq!(run.store.undo_deletion().wait(), None);
    assert!(run.store.delete(run.records()[0].id).wait());
    assert!(run.store.delete_all().wait());
    assert!(run.store.remove_player(ana.id).wait());
    let id = ana.id.number().to_string();
    assert!(!all_rows(&folder).iter().any(|row| row.contains(&id)));
    for _ in 0..3 {
        assert_ne!(all_rows(&folder), before);
        assert_eq!(run.store.undo_deletion().wait(), Some(true));
    }
    assert_eq!(all_rows(&folder), before);
    assert_eq!(run.quit(), []);
}

#[test]
fn a_player_is_brought_back_in_a_later_run_beside_what_was_played_since() {
    let folder = holding(VERSION_7);
    let (run, ana) = ana(&folder);
    let attempts = run.store.attempts().wait();
    assert!(run.store.remove_player(ana.id).wait());
    run.quit();

    let run = Run::start(&folder);
    run.play_as("ana");
    run.file(won(10));
    run.store.add_attempt(Attempt {
        rating: 1,
        ..attempts[0].clone()
    });
    let listed = run.store.snapshots().wait().swap_remove(0);
    assert_eq!(listed.to_string(), "Ana has been deleted");
    assert!(run.store.bring_back(listed.snapshot).wait());
    assert_eq!(run.names(), ["", "Ana"]);
    assert_eq!(run.records().len(), 3);
    assert_eq!(run.store.attempts().wait().len(), attempts.len() + 1);
    assert!(run.resumed().is_some());
    assert_eq!(
        run.store.snapshots().wait()[0].snapshot.reason,
        Reason::Undone
    );
}

#[test]
fn without_a_snapshot_nothing_is_deleted_and_play_goes_on() {
    let folder = holding(&healthy());
    let snapshots = folder.path().join("snapshots");
    fs::write(&snapshots, "a file in the folder's place").unwrap();
    let run = Run::start(&folder);
    assert!(!run.store.delete_all().wait());
    assert_eq!(run.file(won(20)).played, 2);
    let reason = Unsaved::Unwritable { folder: snapshots };
    assert_eq!(run.quit(), [Notice::NoSnapshot(reason)]);
}

#[test]
fn a_deck_is_brought_back_with_its_pairs_files_and_progress() {
    use crate::store::{PairProgress, StoredFile, StoredPair};

    let folder = holding(VERSION_7);
    let run = Run::start(&folder);
    let store = &run.store;
    let decks = store.decks().wait().unwrap();
    let texts = ["sun", "a.png"].map(String::from);
    let pair = StoredPair {
        texts: texts.clone(),
        media: None,
    };
    let file = StoredFile {
        name: "a.png".into(),
        stamp: String::new(),
        content: vec![7],
    };
    store.save_whole_deck(decks[0].clone(), vec![pair.clone()], vec![file]);
    store.note_deck_progress("words", [(texts, PairProgress::default())].into());
    assert!(store.delete_deck("words").wait());
    assert_eq!(store.deck_pairs("words").wait(), Some(Vec::new()));
    assert_eq!(store.deck_file("words", "a.png").wait(), None);

    let listed = store.snapshots().wait().remove(0);
    assert_eq!(listed.to_string(), "The deck “words” was deleted");
    assert!(store.bring_back(listed.snapshot).wait());
    assert_eq!(store.decks().wait().unwrap(), decks);
    assert_eq!(store.deck_pairs("words").wait(), Some(vec![pair]));
    assert_eq!(store.deck_file("words", "a.png").wait(), Some(vec![7]));
    assert_eq!(store.deck_progress("words", None).wait().len(), 1);
    assert_eq!(run.quit(), []);
}
