//! Other people's desktops: their file names, their settings, their menus, and what they lack.

use std::cell::Cell;
use std::collections::HashMap;
use std::ffi::OsStr;
use std::io::Write;
use std::os::unix::ffi::OsStrExt;
use std::rc::Rc;
use std::time::{Duration, Instant};

use glib::prelude::*;
use gtk::gio;

use crate::field::{Field, YARD, YARD_OPENED, desktop_with};
use crate::harness::{App, Desktop, Picture, Portal, Test};

pub const TESTS: &[Test] = tests![
    a_second_launch_takes_paths_that_are_not_utf_8,
    a_second_launch_reads_its_own_standard_input,
    a_launch_outwaits_a_process_that_is_quitting,
    the_application_s_own_actions_work_and_quitting_saves,
    the_portal_s_wish_for_light_beats_gtk_s_settings_file,
    the_portal_s_wish_for_less_motion_is_followed,
    it_plays_without_data_folders_and_picture_loaders,
];

const NAME: &str = "io.github.facedown.Facedown";
const PATH: &str = "/io/github/facedown/Facedown";

/// A layout of 3x2 with one mine.
const BOARD: [u8; 6] = [3, 2, 0, 1, 0, 0];

fn a_second_launch_takes_paths_that_are_not_utf_8() {
    let field = Field(desktop_with("untimed = true").launch(&["cards"]));
    let folder = field.desktop.home().join(OsStr::from_bytes(b"caf\xe9"));
    std::fs::create_dir(&folder).unwrap();
    let launch = |arguments: &[&str], path: &[u8]| {
        let mut second = field.desktop.facedown(arguments);
        second.arg(OsStr::from_bytes(path)).current_dir(&folder);
        App::spawn(&field.desktop, second).exits();
    };
    std::fs::write(folder.join(OsStr::from_bytes(b"\xff.mbf")), BOARD).unwrap();
    launch(&["open"], b"\xff.mbf");
    field.expect("###\n###");

    for (name, shade) in [("Ann", 0), ("Bo", 200)] {
        let width = 4;
        let height = 4;
        let pixels = vec![[shade; 3]; 16];
        let picture = Picture {
            width,
            height,
            pixels,
        };
        picture.save(folder.join(format!("{name}.png")));
    }
    launch(&["pairs", "--size", "2x2", "--pictures"], b"../caf\xe9");
    field.click("Start Game");
    field.find("Row *: Ann");
}

fn a_second_launch_reads_its_own_standard_input() {
    let field = Field(App::start(&["cards"]));
    let (reader, mut writer) = std::io::pipe().unwrap();
    writer.write_all(&BOARD).unwrap();
    drop(writer);
    let mut second = field.desktop.facedown(&["open", "/dev/stdin"]);
    second.stdin(reader);
    App::spawn(&field.desktop, second).exits();
    field.expect("###\n###");
}

/// The test stands in for that process: it holds the name, and lets go instead of answering.
fn a_launch_outwaits_a_process_that_is_quitting() {
    const ACTIONS: &str = r#"<node><interface name="org.gtk.Actions">
      <method name="DescribeAll"><arg type="a{s(bgav)}" direction="out"/></method>
    </interface></node>"#;
    let desktop = Desktop::new();
    let node = gio::DBusNodeInfo::for_xml(ACTIONS).unwrap();
    let call = Rc::new(Cell::new(None));
    let received = call.clone();
    let registered = desktop.bus.within(|| {
        desktop
            .bus
            .connection
            .register_object(PATH, &node.interfaces()[0])
            .method_call(move |_, _, _, _, _, _, call| received.set(Some(call)))
            .build()
    });
    registered.unwrap();
    desktop.bus.ask("RequestName", (NAME, 0u32)).unwrap();

    let app = App::spawn(&desktop, desktop.facedown(&["cards"]));
    let call = app.wait_for("the launch to call", || call.take());
    desktop.bus.ask("ReleaseName", (NAME,)).unwrap();
    call.return_dbus_error("org.freedesktop.DBus.Error.NoReply", "");
    app.find("Turn Over");
}

/// macOS's application menu and Dock use these.
fn the_application_s_own_actions_work_and_quitting_saves() {
    let field = Field::yard();
    let activate = |action: &str| {
        let nothing = HashMap::<String, glib::Variant>::new();
        let arguments = (action, Vec::<glib::Variant>::new(), nothing).to_variant();
        let flags = gio::DBusCallFlags::NONE;
        let never = gio::Cancellable::NONE;
        let bus = &field.desktop.bus.connection;
        let interface = "org.gtk.Actions";
        let arguments = Some(&arguments);
        bus.call_sync(
            Some(NAME),
            PATH,
            interface,
            "Activate",
            arguments,
            None,
            flags,
            -1,
            never,
        )
    };
    for (action, words) in [("about", "Twemoji"), ("preferences", "Untimed")] {
        activate(action).unwrap();
        field.dismiss(words);
    }
    // macOS cancels a logout if this returns.
    assert!(activate("quit").is_err(), "the program answered");
    let field = Field(field.0.exits().launch(&[]));
    field.click("Resume");
    field.expect(YARD_OPENED);
}

#[track_caller]
fn expect_dark(app: &App, dark: bool) {
    app.wait_until(if dark { "dark" } else { "light" }, || {
        (app.screenshot().background()[1] < 128) == dark
    });
}

fn the_portal_s_wish_for_light_beats_gtk_s_settings_file() {
    let desktop = Desktop::new();
    let settings = "[Settings]\ngtk-theme-name=Adwaita-dark\n";
    desktop.write("config/gtk-4.0/settings.ini", settings);
    let portal = Portal::with(&desktop, &[("color-scheme", 2)]);
    let app = desktop.launch(&["cards"]);
    expect_dark(&app, false);
    portal.set("color-scheme", 0);
    expect_dark(&app, true);
}

fn the_portal_s_wish_for_less_motion_is_followed() {
    let desktop = Desktop::new();
    let portal = Portal::with(&desktop, &[("reduced-motion", 1), ("color-scheme", 1)]);
    let app = desktop.launch(&["cards"]);
    // The scheme is asked for later, so the motion is known by the time that this shows.
    expect_dark(&app, true);
    app.key("t ctrl+Home");
    let area = app.locate("Row 1, column 1: face down");
    let pictures_of_a_flip = || {
        app.settle();
        let mut pictures = vec![desktop.display.capture(area)];
        desktop.display.holding("space", || ());
        let start = Instant::now();
        while pictures.len() < 2 || start.elapsed() < Duration::from_secs(1) {
            app.check_health();
            pictures.push(desktop.display.capture(area));
            pictures.dedup();
        }
        pictures.len()
    };
    assert_eq!(pictures_of_a_flip(), 2);
    portal.set("reduced-motion", 0);
    app.wait_until("a flip to move", || pictures_of_a_flip() > 2);
}

fn it_plays_without_data_folders_and_picture_loaders() {
    let desktop = Desktop::new();
    desktop.set_variable("XDG_DATA_DIRS", desktop.home().join("absent"));
    desktop.set_variable("GDK_PIXBUF_MODULE_FILE", desktop.write("loaders.cache", ""));
    let field = Field::yard_on(&desktop);
    field.clear(YARD, &[]);
    field.dismiss("won");
    for (keys, name) in [("ctrl+2", "Start Game"), ("ctrl+3", "Turn Over")] {
        field.key(keys);
        field.find(name);
    }
}
