//! Seeded random input over all games, menus and dialogs. The harness fails a test on a panic or a
//! critical; after each burst, Escape must lead back to a window in which a game can be played.
//!
//! `FACEDOWN_MONKEY_SEED` tries other input and other deals.

use std::time::Duration;

use rand::seq::IndexedRandom;
use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;

use crate::field::{Field, YARD, YARD_OPENED, id};
use crate::harness::{App, Button, Desktop, Test, Widget};
use crate::pairs::table::Table;

pub const TESTS: &[Test] = tests![from_mines, from_pairs, from_cards, a_seed_fixes_the_deals];

const BURSTS: usize = 3;
const STEPS: usize = 60;

const KEYS: &str = "Left Right Up Down Down Home End Page_Up Page_Down Tab Tab shift+Tab \
    space space space Return Return Escape Escape F1 F2 F2 F10 f f h h e o p n c j s t 3 period \
    ctrl+1 ctrl+2 ctrl+3 ctrl+z ctrl+y ctrl+r ctrl+d ctrl+e ctrl+e ctrl+l ctrl+t ctrl+i ctrl+c \
    ctrl+v ctrl+comma ctrl+question ctrl+plus ctrl+minus ctrl+0 alt+1 alt+2 alt+5 alt+6 alt+8";

const BUTTONS: [Button; 3] = [Button::Left, Button::Middle, Button::Right];

fn from_mines() {
    run("mines", 0);
}

fn from_pairs() {
    run("pairs", 1);
}

fn from_cards() {
    run("cards", 2);
}

fn a_seed_fixes_the_deals() {
    let dealt = |seed| {
        let desktop = Desktop::new();
        desktop.seed_deals(seed);
        let app = desktop.launch(&["cards", "--rows", "4", "--columns", "5"]);
        Table::read(&app).faces
    };
    let first = dealt(1);
    assert_eq!(dealt(1), first);
    assert_ne!(dealt(2), first);
}

fn run(game: &str, stream: u64) {
    let seed = std::env::var("FACEDOWN_MONKEY_SEED");
    let seed = seed.map_or(1, |text| text.parse().expect("a number"));
    let mut chance = ChaCha8Rng::seed_from_u64(u64::from(seed));
    chance.set_stream(stream);
    let mut desktop = Desktop::new();
    desktop.seed_deals(seed);
    // The daily games are dealt from the date.
    desktop.clock.set_date("2030-05-17 12:00");
    let _stopped = desktop.clock.stop();
    for _ in 0..BURSTS {
        let mut app = desktop.launch(&[game]).may_quit();
        for _ in 0..STEPS {
            step(&app, &mut chance);
            app.advance(Duration::from_millis(chance.random_range(50..900)));
            app = revived(app);
        }
        desktop = check_for_a_dead_end(app).close();
    }
}

/// Exit is fair game too.
fn revived(app: App) -> App {
    app.settle();
    // So that the evidence is that of the step at fault.
    app.check_health();
    match app.ended() {
        Some(_) => app.exits().launch(&[]).may_quit(),
        None => app,
    }
}

fn step(app: &App, chance: &mut ChaCha8Rng) {
    let mut widgets = app.widgets();
    let Some(window) = widgets.first().cloned() else {
        return;
    };
    widgets.retain(|widget| widget.is_inside(&window) && !widget.name.is_empty());
    let has = |name| widgets.iter().any(|widget| widget.is_named(name));
    // A file chooser is GTK's, and leads out of the test's own folder.
    if has("Home") && has("Cancel") {
        return app.key("Escape");
    }
    let (cells, controls): (Vec<_>, Vec<_>) = widgets.iter().partition(|w| w.is_named("Row *"));
    let place = |among: &[&Widget], chance: &mut ChaCha8Rng| {
        let place = among
            .choose(chance)
            .and_then(|widget| app.place_now(widget));
        place.map_or((0, 0), |place| place.centre())
    };
    let keys: Vec<&str> = KEYS.split_whitespace().collect();
    let display = &app.desktop.display;
    match chance.random_range(0..20) {
        0..7 => app.key(keys.choose(chance).unwrap()),
        7..11 => app.click_at(Button::Left, place(&controls, chance)),
        11..15 => (0..3).for_each(|_| display.click(Button::Left, place(&cells, chance))),
        15..17 => {
            let held: Vec<_> = BUTTONS.choose_multiple(chance, 2).copied().collect();
            for act in [App::press, App::release] {
                for &button in &held {
                    display.move_pointer(place(&cells, chance));
                    act(app, button);
                }
            }
        }
        17 => app.click_at(Button::WheelDown, place(&cells, chance)),
        _ => {
            app.key("F10");
            (0..chance.random_range(0..6)).for_each(|_| app.key("Right"));
            (0..chance.random_range(0..9)).for_each(|_| app.key("Down"));
            app.key("Return");
        }
    }
}

fn check_for_a_dead_end(app: App) -> App {
    app.wait_until("Escape to close every dialog", || {
        app.key("Escape");
        app.settle();
        !app.has_dialog()
    });
    app.key("Escape");
    app.rest();
    // One of Card Table's text boxes may have the focus, and would take the paste.
    app.key("ctrl+1");
    app.set_clipboard(&id(YARD).replace(':', ":0,0,"));
    app.key("ctrl+v");
    let field = Field(app);
    field.key("ctrl+0");
    field.expect(YARD_OPENED);
    // Either button may be the one that opens by now.
    field.mark((3, 1));
    field.gone("Row 2, column 4: covered");
    field.0
}
