//! The preferences and their window.

use std::rc::Rc;

use gtk::prelude::*;

use crate::base::game::Kind;
use crate::games::mines::preferences::{CLICK_CHORDS, LONG_PRESS, QUESTION_MARKS, RESULT_IN_FRAME};
use crate::games::pairs::preferences::UNTIMED;
use crate::gui::kit::appearance::{Appearance, CLASSIC_LOOK, SCHEME, Scheme};
use crate::gui::kit::builder::layout;
use crate::gui::kit::dialogs;
use crate::gui::session::shell::Shell;
use crate::i18n::tr;
use crate::play::preferences::{CellSize, LOCK_SIZE, MUTED, TREMOR_TIME, cell_size};

const USUAL_CELL: i32 = 24;
const TREMOR_TIMES: [u32; 5] = [0, 250, 500, 1000, 2000];

layout! {
    struct PreferencesLayout = "preferences" {
        window: gtk::Window,
        click_chords: gtk::CheckButton,
        question_marks: gtk::CheckButton,
        long_press_flags: gtk::CheckButton,
        result_in_frame: gtk::CheckButton,
        classic_look: gtk::CheckButton,
        fixed_cells: gtk::CheckButton,
        cell_size: gtk::SpinButton,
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
        (ui.classic_look, CLASSIC_LOOK),
        (ui.untimed, UNTIMED),
        (ui.lock_size, LOCK_SIZE),
        (ui.muted, MUTED),
    ] {
        let (shell, appearance) = (shell.clone(), appearance.clone());
        check.set_active(shell.settings.get(&key));
        check.connect_toggled(move |check| {
            shell.settings.set(&key, &check.is_active());
            appearance.load_sheets();
            shell.preferences_changed.tell(&());
        });
    }
    bind_cell_size(shell, &ui.fixed_cells, &ui.cell_size);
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

fn bind_cell_size(shell: &Rc<Shell>, is_fixed: &gtk::CheckButton, pixels: &gtk::SpinButton) {
    let (key, (least, most)) = (cell_size(Kind::Mines), CellSize::PIXELS.into_inner());
    pixels.set_range(least.into(), most.into());
    pixels.set_value(USUAL_CELL.into());
    if let CellSize::Pixels(width) = shell.settings.get(&key) {
        is_fixed.set_active(true);
        pixels.set_value(width.into());
    }
    let apply = glib::clone!(
        #[weak]
        shell,
        #[weak]
        is_fixed,
        #[weak]
        pixels,
        move || {
            let size = is_fixed
                .is_active()
                .then(|| CellSize::Pixels(pixels.value_as_int()));
            shell
                .settings
                .set(&key, &size.unwrap_or(CellSize::Automatic));
            shell.preferences_changed.tell(&());
        }
    );
    let on_toggle = apply.clone();
    is_fixed.connect_toggled(move |_| on_toggle());
    pixels.connect_value_changed(move |_| apply());
}
