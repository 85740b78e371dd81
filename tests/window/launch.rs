//! Starting and leaving the program, and its windows of help.

use crate::field::{Field, YARD, YARD_OPENED, id};
use crate::harness::{App, Desktop, Test};

pub const TESTS: &[Test] = tests![
    without_a_display_it_says_so,
    a_second_launch_hands_over_its_arguments,
    a_second_launch_with_a_mistake_leaves_the_game_alone,
    exit_asks_first,
    each_game_has_its_rules,
    about_credits_the_pictures,
];

fn without_a_display_it_says_so() {
    let desktop = Desktop::new();
    let ran = desktop
        .facedown(&[])
        .env_remove("DISPLAY")
        .output()
        .unwrap();
    let message = String::from_utf8_lossy(&ran.stderr);
    assert_eq!(ran.status.code(), Some(1), "{message}");
    assert!(message.contains("no display"), "{message}");
}

fn a_second_launch_hands_over_its_arguments() {
    let field = Field(App::start(&["cards"]));
    let launch = |arguments: &[&str]| {
        let mut second = field.desktop.facedown(arguments);
        second.current_dir(field.desktop.home().join("cache"));
        App::spawn(&field.desktop, second).exits();
    };
    launch(&["mines", "--level", "classic"]);
    field.find("Cells left: 64");
    // The path is relative to the second launch's folder.
    field.desktop.write("cache/board.mbf", [3, 2, 0, 1, 0, 0]);
    launch(&["open", "board.mbf"]);
    field.expect("###\n###");
    launch(&["mines", "--board", &id(YARD).replace(':', ":0,0,")]);
    field.expect(YARD_OPENED);
    launch(&[]);
    field.expect(YARD_OPENED);
    assert_eq!(field.windows().len(), 1);
}

fn a_second_launch_with_a_mistake_leaves_the_game_alone() {
    let field = Field::yard();
    let mistake = ["mines", "--size", "256x9", "--mines", "5"];
    let ran = field.desktop.facedown(&mistake).output().unwrap();
    assert_eq!(ran.status.code(), Some(2));
    assert!(String::from_utf8_lossy(&ran.stderr).contains("255"));
    field.expect(YARD_OPENED);
}

fn exit_asks_first() {
    let field = Field::yard();
    field.menu(&["Game", "Exit"]);
    assert!(field.dialog("Exit").is_modal);
    field.click("No");
    field.no_dialog();
    field.expect(YARD_OPENED);
    field.key("ctrl+q");
    field.dialog("Exit");
    field.click("Yes");
    field.0.exits();
}

fn each_game_has_its_rules() {
    let app = App::start(&[]);
    for (keys, word) in [("ctrl+1", "mine"), ("ctrl+2", "tile"), ("ctrl+3", "card")] {
        app.key(keys);
        app.menu(&["Help", "Rules"]);
        assert!(app.dialog(word).is_modal);
        app.click("Close");
        app.no_dialog();
    }
}

fn about_credits_the_pictures() {
    let app = App::start(&[]);
    app.menu(&["Help", "About Facedown"]);
    let text = app.dialog("Twemoji*CC-BY 4.0").text;
    assert!(text.contains(env!("CARGO_PKG_VERSION")), "{text}");
}
