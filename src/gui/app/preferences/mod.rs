//! The preferences window. A new preference is one more row in one of the groups here.

mod rows;

use std::rc::Rc;

use gtk::prelude::*;
use strum::IntoEnumIterator;

use crate::base::game::Kind;
use crate::games::cards::preferences::LARGE_INDEX;
use crate::games::mines::preferences::{
    CLICK_CHORDS, CLICK_FLAGS, FLAG_MODE, KEYS_AT_POINTER, LONG_PRESS, LONG_PRESS_TIME, NUMBERS,
    NumberStyle, OBVIOUS_MOVES, QUESTION_MARKS, RESULT_IN_FRAME,
};
use crate::games::pairs::preferences::UNTIMED;
use crate::gui::kit::appearance::{Appearance, CLASSIC_LOOK, SCHEME, Scheme};
use crate::gui::kit::builder::{children, layout};
use crate::gui::kit::dialogs;
use crate::gui::kit::keymap::bind_key;
use crate::gui::kit::screen::WindowSize;
use crate::gui::session::shell::Shell;
use crate::i18n::tr;
use crate::play::preferences::{
    CellSize, HIDE_CLOCK, LOCK_SIZE, MUTED, READ_ALOUD, SPEAK_FOCUS, TREMOR_TIME, cell_size,
};
use crate::store::settings::Settings;
use rows::{Form, Group};

const USUAL_CELL: i32 = 24;
const LONG_PRESS_TIMES: [u32; 6] = [150, 200, 300, 400, 600, 1000];
const TREMOR_TIMES: [u32; 5] = [0, 250, 500, 1000, 2000];

layout! {
    struct PreferencesLayout = "preferences" {
        window: gtk::Window,
        tabs: gtk::Widget,
        pages: gtk::Stack,
        general: gtk::Box,
        mines: gtk::Box,
        controls: gtk::Box,
    }
}

pub fn present(shell: &Rc<Shell>, appearance: &Rc<Appearance>) {
    let ui = PreferencesLayout::load();
    let form = Form::new(shell, appearance);
    let scheme = colours(&form.group(&ui.general, &tr!("Colours")));
    window(&form.group(&ui.general, &tr!("Window")));
    memory_games(&form.group(&ui.general, &tr!("Memory games")));
    board(&form.group(&ui.mines, &tr!("Board")));
    playing(&form.group(&ui.mines, &tr!("While playing")));
    numbers(&form.group(&ui.mines, &tr!("Numbers")));
    mines_controls(&form.group(&ui.controls, &tr!("Minesweeper")));
    all_controls(&form.group(&ui.controls, &tr!("All three games")));
    connect_pages(&ui);
    WindowSize::of(&ui.window).apply(&ui.window);
    dialogs::keep_while_open(&ui.window, form);
    // Orca would not say the window's title if the focus began on a tab.
    GtkWindowExt::set_focus(&ui.window, scheme.as_ref());
    dialogs::present(&ui.window, &shell.window);
}

fn connect_pages(ui: &PreferencesLayout) {
    let contents = [ui.general.clone(), ui.mines.clone(), ui.controls.clone()];
    let count = contents.len() as u32;
    // The pages behind are hidden outright, or a screen reader would find them.
    let show_one = move |pages: &gtk::Stack| {
        for content in &contents {
            content.set_visible(
                pages
                    .visible_child()
                    .is_some_and(|it| content.is_ancestor(&it)),
            );
        }
    };
    show_one(&ui.pages);
    ui.pages.connect_visible_child_notify(show_one);
    for (keys, step) in [("<Control>Page_Down", 1), ("<Control>Page_Up", count - 1)] {
        let pages = ui.pages.pages();
        let tabs = ui.tabs.clone();
        bind_key(&ui.window, keys, move |_| {
            let next = (pages.selection().minimum() + step) % count;
            if let Some(tab) = children(&tabs).nth(next as usize) {
                tab.grab_focus();
            }
            pages.select_item(next, true);
        });
    }
}

/// Returns the button that is on.
fn colours(group: &Group) -> Option<gtk::CheckButton> {
    let name = |scheme| match scheme {
        Scheme::System => tr!("Follow the system"),
        Scheme::Light => tr!("Light"),
        Scheme::Dark => tr!("Dark"),
    };
    group.one_of(SCHEME, Scheme::iter().map(|scheme| (scheme, name(scheme))))
}

fn window(group: &Group) {
    group.check(MUTED, &tr!("Mute Sounds"), "");
    group.check(
        SPEAK_FOCUS,
        &tr!("Speak Everything"),
        &tr!("In place of a screen reader."),
    );
    group.check(
        HIDE_CLOCK,
        &tr!("Hide the clock"),
        &tr!("Your times are still recorded."),
    );
    group.check(LOCK_SIZE, &tr!("Lock the window size"), "");
}

fn memory_games(group: &Group) {
    group.check(
        READ_ALOUD,
        &tr!("Read Aloud"),
        &tr!("A voice says each tile, the turn and the result."),
    );
    group.check(
        UNTIMED,
        &tr!("Untimed, for playing by ear"),
        &tr!("In Animal Pairs, tiles stay up until you go on."),
    );
    group.check(
        LARGE_INDEX,
        &tr!("Cards with a large index"),
        &tr!("Each card shows one big number and its suit."),
    );
}

fn board(group: &Group) {
    group.check(
        CLASSIC_LOOK,
        &tr!("Classic look"),
        &tr!("Grey cells, red counters and a face to click."),
    );
    let key = cell_size(Kind::Mines);
    let pixels = move |settings: &Settings| match settings.get(&key) {
        CellSize::Pixels(width) => Some(width),
        CellSize::Automatic | CellSize::Fit => None,
    };
    group.check_with(
        &tr!("Fixed cell size, in pixels"),
        &tr!("Otherwise the cells grow with the window."),
        move |settings| pixels(settings).is_some(),
        move |settings, is_fixed| {
            let size = if is_fixed {
                CellSize::Pixels(USUAL_CELL)
            } else {
                CellSize::Automatic
            };
            settings.set(&key, &size);
        },
    );
    let spin = group.number(
        &tr!("Cell size"),
        CellSize::PIXELS,
        pixels,
        move |settings, width| {
            settings.set(&key, &CellSize::Pixels(width));
        },
    );
    if !spin.is_sensitive() {
        spin.set_value(USUAL_CELL.into());
    }
}

fn playing(group: &Group) {
    group.check(
        QUESTION_MARKS,
        &tr!("Question marks"),
        &tr!("A second right click marks a cell as unsure."),
    );
    group.check(
        RESULT_IN_FRAME,
        &tr!("Show the result in the left frame, not in a dialog"),
        "",
    );
}

fn numbers(group: &Group) {
    for (style, name) in [
        (NumberStyle::Fade, tr!("Finished numbers fade")),
        (
            NumberStyle::CountDown,
            tr!("Numbers count down as you place flags"),
        ),
    ] {
        group.check_with(
            &name,
            "",
            move |settings| settings.get(&NUMBERS) == style,
            move |settings, is_on| {
                if is_on {
                    settings.set(&NUMBERS, &style);
                } else if settings.get(&NUMBERS) == style {
                    settings.set(&NUMBERS, &NumberStyle::Plain);
                }
            },
        );
    }
}

fn mines_controls(group: &Group) {
    group.check(
        CLICK_CHORDS,
        &tr!("A left click on a number chords"),
        &tr!("Once its mines are flagged, the other cells around it open."),
    );
    let own_records = tr!("Such games have their own records.");
    group.check(
        CLICK_FLAGS,
        &tr!("A click on a number flags its mines"),
        &own_records,
    );
    group.check(
        OBVIOUS_MOVES,
        &tr!("Obvious moves play themselves"),
        &own_records,
    );
    group.check(LONG_PRESS, &tr!("A long press flags"), "");
    group.choice(
        LONG_PRESS_TIME,
        &tr!("A long press takes"),
        "",
        &LONG_PRESS_TIMES,
        duration_name,
    );
    group.check(
        KEYS_AT_POINTER,
        &tr!("Space and F act on the cell under the pointer"),
        "",
    );
    // It is no setting of its own: it is ticked whenever the others leave the mouse as Arbiter has it.
    group.check_with(
        &tr!("Classic mouse, as in Minesweeper Arbiter"),
        &tr!("No aids: chord with both buttons or the middle one."),
        |settings| {
            let aids = [CLICK_CHORDS, CLICK_FLAGS, LONG_PRESS, FLAG_MODE];
            !aids.iter().any(|aid| settings.get(aid)) && settings.get(&TREMOR_TIME) == 0
        },
        |settings, is_classic| {
            settings.set(&CLICK_CHORDS, &!is_classic);
            settings.set(&LONG_PRESS, &!is_classic);
            settings.set(&CLICK_FLAGS, &false);
            settings.set(&FLAG_MODE, &false);
            settings.set(&TREMOR_TIME, &0);
        },
    );
}

fn all_controls(group: &Group) {
    group.choice(
        TREMOR_TIME,
        &tr!("Ignore repeated presses on a cell for"),
        &tr!("For hands that shake."),
        &TREMOR_TIMES,
        duration_name,
    );
}

fn duration_name(millis: u32) -> String {
    match millis {
        0 => tr!("Off"),
        _ => tr!("{seconds} s", seconds = f64::from(millis) / 1000.0),
    }
}
