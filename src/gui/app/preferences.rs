//! The preferences and their window.

use std::rc::Rc;

use gtk::prelude::*;

use crate::games::mines::preferences::{CLICK_CHORDS, LONG_PRESS, QUESTION_MARKS, RESULT_IN_FRAME};
use crate::games::pairs::preferences::UNTIMED;
use crate::gui::kit::appearance::{Appearance, SCHEME, Scheme};
use crate::gui::kit::builder::layout;
use crate::gui::kit::dialogs;
use crate::gui::session::shell::Shell;
use crate::i18n::tr;
use crate::play::preferences::{LOCK_SIZE, MUTED, TREMOR_TIME};

const TREMOR_TIMES: [u32; 5] = [0, 250, 500, 1000, 2000];

layout! {
    struct PreferencesLayout = "preferences" {
        window: gtk::Window,
        click_chords: gtk::CheckButton,
        question_marks: gtk::CheckButton,
        long_press_flags: gtk::CheckButton,
        result_in_frame: gtk::CheckButton,
        untimed: gtk::CheckButton,
        lock_size: gtk::CheckButton,
        muted: gtk::CheckButton,
        tremor: gtk::DropDown,
        system: gtk::CheckButton,
        light: gtk::CheckButton,
        dark: gtk::CheckButton,
    }
}

pub fn present(shell: &Rc<Shell>, appearance: &Rc<Appearance>) {
    let ui = PreferencesLayout::load();
    for (check, key) in [
        (ui.click_chords, CLICK_CHORDS),
        (ui.question_marks, QUESTION_MARKS),
        (ui.long_press_flags, LONG_PRESS),
        (ui.result_in_frame, RESULT_IN_FRAME),
        (ui.untimed, UNTIMED),
        (ui.lock_size, LOCK_SIZE),
        (ui.muted, MUTED),
    ] {
        let shell = shell.clone();
        check.set_active(shell.settings.get(&key));
        check.connect_toggled(move |check| {
            shell.settings.set(&key, &check.is_active());
            shell.preferences_changed.tell(&());
        });
    }
    let times = TREMOR_TIMES.map(|millis| match millis {
        0 => tr!("Off"),
        _ => tr!("{seconds} s", seconds = f64::from(millis) / 1000.0),
    });
    ui.tremor
        .set_model(Some(&gtk::StringList::from_iter(times)));
    dialogs::bind_choice(&ui.tremor, &TREMOR_TIMES, &shell.settings, TREMOR_TIME);
    for (scheme, choice) in Scheme::ALL.into_iter().zip([ui.system, ui.light, ui.dark]) {
        let (shell, appearance) = (shell.clone(), appearance.clone());
        choice.set_active(shell.settings.get(&SCHEME) == scheme);
        choice.connect_toggled(move |choice| {
            if choice.is_active() {
                shell.settings.set(&SCHEME, &scheme);
                appearance.apply();
            }
        });
    }
    dialogs::present(&ui.window, &shell.window);
}
