//! Nothing is lost, however the process ends and whatever state the store is in.

use std::fs;
use std::path::PathBuf;
use std::rc::Rc;
use std::time::Duration;

use rand::{RngCore, SeedableRng};
use rusqlite::{Connection, OpenFlags};

use crate::harness::{App, Button, Desktop, Test};
use crate::records::{SAMPLE, STORE, exported};

pub const TESTS: &[Test] = tests![
    minesweeper_resumes_paused_after_a_quit_and_a_kill,
    animal_pairs_resumes_paused_after_a_quit_and_a_kill,
    card_table_resumes_paused_after_a_quit_and_a_kill,
    the_saves_and_settings_of_version_1_resume,
    the_saves_and_settings_of_version_10_resume,
    a_kill_at_any_moment_leaves_a_save_or_one_record,
    two_processes_on_one_folder_each_keep_their_game,
    a_replaced_game_is_recorded_as_abandoned,
    an_unwritable_folder_is_reported_and_play_goes_on,
    a_damaged_store_is_salvaged,
    a_signal_saves_and_leaves_one_whole_file,
    the_end_of_a_desktop_session_saves_and_quits,
    a_locked_store_holds_nothing_up_and_is_written_once_it_is_free,
    the_menu_backs_up_and_restores,
    a_newer_store_is_left_untouched,
    moves_refused_by_a_full_disk_are_saved_later,
];

/// Mines above and numbers below, so each click opens one cell and the eighth wins.
pub const STRIP: [&str; 3] = ["mines", "--board", "8x2:uff00"];
const LENGTH: usize = 8;

fn lower_cell(column: usize) -> String {
    format!("Row 2, column {column}: *")
}

fn open_cells(app: &App, columns: impl IntoIterator<Item = usize>) {
    columns
        .into_iter()
        .for_each(|column| app.click(&lower_cell(column)));
}

fn board(app: &App) -> Vec<String> {
    app.find("Row 1, column 1: *");
    let without_news = |name: &str| name.splitn(3, ',').take(2).collect::<Vec<_>>().join(",");
    app.all("Row *")
        .iter()
        .map(|cell| without_news(&cell.name))
        .collect()
}

/// The board behind the pause that a saved game comes back with.
fn resume(app: &App) -> Vec<String> {
    app.find("Resume");
    assert!(!app.has("Row *"), "a paused board is hidden");
    app.click("Resume");
    board(app)
}

fn opened_columns(board: &[String]) -> Vec<usize> {
    let is_open = |&column: &usize| !board[LENGTH + column - 1].ends_with("covered");
    (1..=LENGTH).filter(is_open).collect()
}

fn store(desktop: &Desktop) -> PathBuf {
    desktop.home().join(STORE)
}

/// The text of all the saves.
fn saved(desktop: &Desktop) -> rusqlite::Result<String> {
    let db = Connection::open_with_flags(store(desktop), OpenFlags::SQLITE_OPEN_READ_ONLY)?;
    db.query_row("SELECT group_concat(text, '') FROM pieces", [], |row| {
        row.get(0)
    })
}

/// Waits until the saves hold an input this often, since saving follows the click by a moment.
fn wait_until_saved(app: &App, desktop: &Desktop, input: &str, count: usize) {
    app.wait_until("the moves to be saved", || {
        saved(desktop).is_ok_and(|text| text.matches(input).count() == count)
    });
}

fn outcomes(desktop: &Desktop) -> Vec<String> {
    let outcome = |game: &serde_json::Value| game["outcome"].as_str().unwrap().to_owned();
    exported(desktop).iter().map(outcome).collect()
}

/// Makes a move and quits, then makes another and is killed. The two moves put `input` in the save
/// `count` times.
fn check_resuming(mut app: App, input: &str, count: usize, make_move: impl Fn(&App, usize)) {
    for (number, end) in [(1, App::close as fn(App) -> Rc<Desktop>), (2, App::kill)] {
        let untouched = board(&app);
        make_move(&app, number);
        let before = board(&app);
        let time = app.counter("Time");
        assert_ne!(before, untouched);
        if number == 2 {
            wait_until_saved(&app, &app.desktop, input, count);
        }
        app = end(app).launch(&[]);
        let paused_at = app.counter("Time");
        assert!(paused_at >= time - 1, "{paused_at} s after {time} s");
        app.advance(Duration::from_millis(1_100));
        assert_eq!(app.counter("Time"), paused_at);
        assert_eq!(resume(&app), before);
    }
    assert_eq!(outcomes(&app.desktop), [""; 0]);
}

fn minesweeper_resumes_paused_after_a_quit_and_a_kill() {
    let app = App::start(&[
        "mines", "--level", "expert", "--start", "safe", "--seed", "1",
    ]);
    app.click("Row 5, column 5: *");
    check_resuming(app, "right_down", 2, |app, _| {
        app.click_with(Button::Right, "Row *: covered");
    });
}

fn animal_pairs_resumes_paused_after_a_quit_and_a_kill() {
    let desktop = Desktop::new();
    // No preview to miss and no hurry, however busy the machine.
    desktop.write(
        "config/facedown/settings.conf",
        "pairs-options = 4x4/animals/0/slowest/alone",
    );
    let app = desktop.launch(&["pairs", "--seed", "1"]);
    app.click("Start Game");
    wait_until_saved(&app, &desktop, "start", 1);
    let save = saved(&desktop).unwrap();
    let setup: serde_json::Value = serde_json::from_str(save.lines().next().unwrap()).unwrap();
    let mut tiles = (0..16).collect::<Vec<_>>();
    tiles.sort_by_key(|&tile| setup["faces"][tile].to_string());
    check_resuming(app, "pick", 4, |app, number| {
        let name = |tile: usize| format!("Row {}, column {}: *", tile / 4 + 1, tile % 4 + 1);
        let places = [2, 1].map(|back| app.locate(&name(tiles[2 * number - back])));
        places
            .iter()
            .for_each(|place| app.click_at(Button::Left, place.centre()));
        app.wait_until("the match", || {
            app.all("Row *: matched").len() == 2 * number
        });
    });
}

fn card_table_resumes_paused_after_a_quit_and_a_kill() {
    let app = App::start(&["cards", "--rows", "2", "--columns", "4", "--seed", "1"]);
    app.click("Turn Over");
    check_resuming(app, "flip", 2, |app, number| {
        app.click(&format!("Row 1, column {number}: face down"));
    });
}

fn the_saves_and_settings_of_version_1_resume() {
    let desktop = Desktop::new();
    desktop.write(STORE, SAMPLE);
    let settings = include_str!("../samples/v1/settings.conf");
    desktop.write("config/facedown/settings.conf", settings);
    let app = desktop.launch(&[]);
    assert_eq!(app.window_place().width, 1000);
    // Cards, pairs and mines.
    for (time, cells, next) in [(1, 6, "ctrl+2"), (14, 16, "ctrl+1"), (2, 81, "F2")] {
        app.find(&format!("Time: {time}"));
        assert_eq!(resume(&app).len(), cells);
        app.key(next);
    }
    app.find("Mines left: 40");
    // This reads the remaining settings, and one that was refused would leave a dialog open.
    app.key("ctrl+comma");
    app.dialog("Preferences");
    app.key("Escape");
    app.no_dialog();
}

fn the_saves_and_settings_of_version_10_resume() {
    let desktop = Desktop::new();
    desktop.write(STORE, include_bytes!("../samples/v10/facedown.sqlite"));
    let settings = include_str!("../samples/v10/settings.conf");
    desktop.write("config/facedown/settings.conf", settings);
    let app = desktop.launch(&["--player", "Ben"]);
    assert_eq!(resume(&app).len(), 4);
    app.find("Row *: bell, picked");
    app.key("ctrl+3");
    assert_eq!(resume(&app).len(), 4);
    app.key("ctrl+1");
    app.find("Next Puzzle");
    app.key("ctrl+p");
    assert_eq!(resume(&app).len(), 480);
    assert!(!app.has_dialog());
}

fn a_kill_at_any_moment_leaves_a_save_or_one_record() {
    let mut chance = rand_chacha::ChaCha8Rng::seed_from_u64(5);
    let desktop = Desktop::new();
    let mut app = desktop.launch(&STRIP);
    for round in 1..=8 {
        open_cells(&app, [1]);
        wait_until_saved(&app, &desktop, "left_up", 1);
        let places: Vec<_> = (2..=LENGTH)
            .map(|at| app.locate(&lower_cell(at)).centre())
            .collect();
        // Every other round is killed around the winning click.
        let clicks = [places.len(), chance.next_u32() as usize % places.len()][round % 2];
        for &place in &places[..clicks] {
            desktop.display.click(Button::Left, place);
        }
        std::thread::sleep(Duration::from_micros(100 << (chance.next_u32() % 10)));
        app = app.kill().launch(&[]);
        if outcomes(&desktop).len() < round {
            let opened = opened_columns(&resume(&app));
            assert!(
                (1..=clicks + 1).contains(&opened.len()),
                "round {round}: {opened:?}"
            );
            assert_eq!(
                opened,
                (1..=opened.len()).collect::<Vec<_>>(),
                "round {round}"
            );
            open_cells(&app, opened.len() + 1..=LENGTH);
            app.wait_until("the record", || outcomes(&desktop).len() == round);
        } else {
            assert!(
                !app.has("Resume"),
                "round {round} is both saved and recorded"
            );
        }
        app = app.kill().launch(&STRIP);
        assert_eq!(outcomes(&desktop), vec!["won"; round]);
    }
}

fn two_processes_on_one_folder_each_keep_their_game() {
    let desktops = [Desktop::new(), Desktop::new()];
    desktops[1].set_variable("XDG_DATA_HOME", desktops[0].home().join("data"));
    let first = desktops[0].launch(&STRIP);
    open_cells(&first, [1]);
    wait_until_saved(&first, &desktops[0], "left_up", 1);
    // Had it taken the first one's game, it would have abandoned it for this one.
    let second = desktops[1].launch(&STRIP);
    open_cells(&second, [7, 8]);
    open_cells(&first, [2]);
    wait_until_saved(&first, &desktops[0], "left_up", 4);
    drop([first.kill(), second.kill()]);
    assert_eq!(outcomes(&desktops[0]), [""; 0]);

    let apps = desktops.each_ref().map(|desktop| desktop.launch(&[]));
    let games = apps.each_ref().map(|app| opened_columns(&resume(app)));
    assert_eq!(games, [[1, 2], [7, 8]]);
    for (app, opened) in apps.iter().zip(games) {
        open_cells(app, (1..=LENGTH).filter(|column| !opened.contains(column)));
    }
    drop(apps.map(|app| {
        app.wait_until("the end dialog", || app.has_dialog());
        app.kill()
    }));
    assert_eq!(outcomes(&desktops[1]), ["won", "won"]);
}

fn a_replaced_game_is_recorded_as_abandoned() {
    let app = App::start(&STRIP);
    open_cells(&app, [1]);
    app.key("F2 F2");
    let app = app.close().launch(&STRIP);
    open_cells(&app, [1]);
    let desktop = app.close().launch(&STRIP).close();
    assert_eq!(outcomes(&desktop), ["abandoned", "abandoned"]);
}

/// Wins a game under the banner, which nothing dismisses, and leaves against the warning.
fn win_unsaved(desktop: &Rc<Desktop>, reason: &str) {
    let app = desktop.launch(&STRIP).may_quit();
    let banner = format!("Your games are not being saved. *{reason}*");
    app.find(&banner);
    open_cells(&app, 1..=LENGTH);
    app.dialog("Play Again");
    app.key("Escape");
    app.no_dialog();
    app.find(&banner);
    app.ask_to_close();
    assert!(app.dialog("will be lost").text.contains(reason));
    app.click("Exit Anyway");
    app.exits();
}

fn an_unwritable_folder_is_reported_and_play_goes_on() {
    let desktop = Desktop::new();
    // Permissions would not stop root.
    let folder = desktop.write("data/facedown", "a file in the folder's place");
    win_unsaved(&desktop, &folder);
}

fn a_damaged_store_is_salvaged() {
    let desktop = Desktop::new();
    let damaged = [&[0; 4096], &SAMPLE[4096..]].concat();
    desktop.write(STORE, &damaged);
    let aside = store(&desktop).with_file_name("facedown-damaged-1.sqlite");
    let app = desktop.launch(&[]);
    assert!(
        app.dialog("kept: 17")
            .text
            .contains(aside.to_str().unwrap())
    );
    app.key("Escape");
    assert_eq!(resume(&app).len(), 81);
    assert!(fs::read(aside).unwrap() == damaged);
}

fn send(app: &App, signal: &str) {
    let mut kill = app.desktop.command("kill");
    kill.args([signal, &app.id().to_string()]);
    assert!(kill.status().unwrap().success());
}

fn a_signal_saves_and_leaves_one_whole_file() {
    let desktop = Desktop::new();
    for (column, signal) in (1..).zip(["-TERM", "-INT", "-HUP"]) {
        let app = desktop
            .launch(if column == 1 { &STRIP } else { &[] })
            .may_quit();
        if column > 1 {
            assert_eq!(opened_columns(&resume(&app)).len(), column - 1);
        }
        open_cells(&app, [column]);
        app.gone(&format!("Row 2, column {column}: covered*"));
        send(&app, signal);
        app.exits();
        let folder = fs::read_dir(store(&desktop).parent().unwrap()).unwrap();
        let files = folder
            .map(|entry| entry.unwrap().path())
            .filter(|path| path.is_file());
        assert_eq!(files.collect::<Vec<_>>(), [store(&desktop)]);
        assert!(saved(&desktop).unwrap().ends_with("\"pause\"]\n"));
    }
}

fn the_end_of_a_desktop_session_saves_and_quits() {
    const PATH: &str = "/org/gnome/SessionManager";
    const MANAGER: &str = r#"<node><interface name="org.gnome.SessionManager">
      <method name="RegisterClient"><arg type="s"/><arg type="s"/><arg type="o" direction="out"/></method>
      <method name="UnregisterClient"><arg type="o"/></method>
    </interface></node>"#;
    let desktop = Desktop::new();
    let bus = &desktop.bus;
    let node = gtk::gio::DBusNodeInfo::for_xml(MANAGER).unwrap();
    let client = glib::variant::ObjectPath::try_from(PATH).unwrap();
    let is_registered = Rc::new(std::cell::Cell::new(false));
    let heard = is_registered.clone();
    bus.within(|| {
        bus.connection
            .register_object(PATH, &node.interfaces()[0])
            .method_call(move |_, _, _, _, method, _, call| {
                heard.set(true);
                call.return_value(
                    (method == "RegisterClient")
                        .then(|| (&client,).into())
                        .as_ref(),
                )
            })
            .build()
            .unwrap()
    });
    bus.ask("RequestName", ("org.gnome.SessionManager", 0u32))
        .unwrap();
    let app = desktop.launch(&STRIP).may_quit();
    open_cells(&app, [1]);
    wait_until_saved(&app, &desktop, "left_up", 1);
    let may_be_newest =
        gtk::minor_version() >= 22 || std::env::var_os("FACEDOWN_GTK_LIBRARIES").is_some();
    if may_be_newest && !is_registered.get() {
        // GTK 4.22 registers with no manager, so the session ends it with a signal.
        send(&app, "-TERM");
    } else {
        let interface = "org.gnome.SessionManager.ClientPrivate";
        let flags = (0u32,).into();
        bus.connection
            .emit_signal(None, PATH, interface, "EndSession", Some(&flags))
            .unwrap();
    }
    app.wait_until("the exit", || app.ended().is_some());
    app.exits();
    assert!(saved(&desktop).unwrap().ends_with("\"pause\"]\n"));
}

fn a_locked_store_holds_nothing_up_and_is_written_once_it_is_free() {
    let desktop = Desktop::new();
    let other = Connection::open(desktop.write(STORE, SAMPLE)).unwrap();
    other.pragma_update(None, "journal_mode", "DELETE").unwrap();
    other.execute_batch("BEGIN EXCLUSIVE").unwrap();
    let app = desktop.launch(&STRIP);
    open_cells(&app, [1]);
    app.find("*Another program has locked*");
    app.key("ctrl+2");
    app.find("Time: 14");
    drop(other);
    app.gone("*Another program has locked*");
    app.kill();
    assert_eq!(saved(&desktop).unwrap().matches("left_up").count(), 1);
}

fn the_menu_backs_up_and_restores() {
    let desktop = Desktop::new();
    let sample = desktop.write("sample", SAMPLE);
    let own = desktop.home().join("own");
    let app = desktop.launch(&STRIP);
    open_cells(&app, [1]);
    for (keys, file, words, games) in [
        ("ctrl+shift+b", own.to_str().unwrap(), "backed up: 0", 0),
        ("ctrl+shift+r", &sample, "restored: 17", 17),
    ] {
        app.key(keys);
        app.choose_path(file);
        app.dialog(words);
        app.key("Escape");
        app.no_dialog();
        assert_eq!(outcomes(&desktop).len(), games);
    }
    assert!(own.is_file());
    assert_eq!(opened_columns(&resume(&app.close().launch(&[]))), [1]);
}

fn a_newer_store_is_left_untouched() {
    let desktop = Desktop::new();
    let db = Connection::open(desktop.write(STORE, SAMPLE)).unwrap();
    db.pragma_update(None, "user_version", 99).unwrap();
    drop(db);
    let before = fs::read(store(&desktop)).unwrap();
    win_unsaved(&desktop, "newer version");
    assert!(fs::read(store(&desktop)).unwrap() == before);
    assert!(!store(&desktop).with_extension("sqlite-wal").exists());
}

/// A limit on the size of files stands in for the disk, which only root could fill and empty.
fn moves_refused_by_a_full_disk_are_saved_later() {
    let desktop = Desktop::new();
    let mut command = desktop.command("sh");
    let game = desktop.facedown(&STRIP);
    command
        .args(["-c", "trap '' XFSZ; exec \"$@\"", "sh"])
        .arg(game.get_program())
        .args(game.get_args());
    command.envs(
        game.get_envs()
            .filter_map(|(name, value)| Some((name, value?))),
    );
    let app = App::run(&desktop, command);
    let limit = |bytes: &str| {
        let arguments = [format!("--pid={}", app.id()), format!("--fsize={bytes}:")];
        assert!(
            desktop
                .command("prlimit")
                .args(arguments)
                .status()
                .unwrap()
                .success()
        );
    };
    open_cells(&app, [1]);
    wait_until_saved(&app, &desktop, "left_up", 1);
    limit("4096");
    open_cells(&app, [2]);
    app.find("*disk is full*");
    open_cells(&app, [3, 4]);
    app.key("ctrl+q");
    assert!(!app.dialog("will be lost").text.contains("is kept"));
    app.key("space");
    app.no_dialog();
    app.key("p");
    app.find("*disk is full*");
    limit("unlimited");
    app.gone("*disk is full*");
    assert!(!app.has_dialog());
    assert_eq!(
        opened_columns(&resume(&app.kill().launch(&[]))),
        [1, 2, 3, 4]
    );
}
