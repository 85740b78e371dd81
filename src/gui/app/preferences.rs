//! The preferences and their window.

use std::rc::Rc;

use gtk::prelude::*;
use strum::IntoEnumIterator;

use crate::base::game::Kind;
use crate::games::cards::preferences::LARGE_INDEX;
use crate::games::mines::preferences::{
    CLICK_CHORDS, FLAG_MODE, KEYS_AT_POINTER, LONG_PRESS, QUESTION_MARKS, RESULT_IN_FRAME,
};
use crate::games::pairs::preferences::UNTIMED;
use crate::gui::kit::appearance::{Appearance, CLASSIC_LOOK, SCHEME, Scheme};
use crate::gui::kit::builder::layout;
use crate::gui::kit::dialogs;
use crate::gui::kit::screen::WindowSize;
use crate::gui::session::shell::Shell;
use crate::i18n::tr;
use crate::play::preferences::{CellSize, HIDE_CLOCK, LOCK_SIZE, MUTED, TREMOR_TIME, cell_size};

const USUAL_CELL: i32 = 24;
const TREMOR_TIMES: [u32; 5] = [0, 250, 500, 1000, 2000];

layout! {
    struct PreferencesLayout = "preferences" {
        window: gtk::Window,
        classic_mouse: gtk::CheckButton,
        keys_at_pointer: gtk::CheckButton,
        click_chords: gtk::CheckButton,
        question_marks: gtk::CheckButton,
        long_press_flags: gtk::CheckButton,
        result_in_frame: gtk::CheckButton,
        classic_look: gtk::CheckButton,
        fixed_cells: gtk::CheckButton,
        cell_size: gtk::SpinButton,
        untimed: gtk::CheckButton,
        large_index: gtk::CheckButton,
        hide_clock: gtk::CheckButton,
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
    WindowSize::of(&ui.window).apply(&ui.window);
    bind_classic_mouse(&ui, shell);
    for (check, key) in [
        (ui.keys_at_pointer, KEYS_AT_POINTER),
        (ui.click_chords, CLICK_CHORDS),
        (ui.question_marks, QUESTION_MARKS),
        (ui.long_press_flags, LONG_PRESS),
        (ui.result_in_frame, RESULT_IN_FRAME),
        (ui.classic_look, CLASSIC_LOOK),
        (ui.untimed, UNTIMED),
        (ui.large_index, LARGE_INDEX),
        (ui.hide_clock, HIDE_CLOCK),
        (ui.lock_size, LOCK_SIZE),
        (ui.muted, MUTED),
    ] {
        let shell = shell.clone();
        let appearance = appearance.clone();
        check.set_active(shell.settings.get(&key));
        check.connect_toggled(move |check| {
            shell.settings.set(&key, &check.is_active());
            appearance.apply();
            shell.preferences_changed.emit(&());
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
    for (scheme, choice) in Scheme::iter().zip([ui.system, ui.light, ui.dark]) {
        let shell = shell.clone();
        let appearance = appearance.clone();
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
    let key = cell_size(Kind::Mines);
    let (least, most) = CellSize::PIXELS.into_inner();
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
            shell.preferences_changed.emit(&());
        }
    );
    let on_toggle = apply.clone();
    is_fixed.connect_toggled(move |_| on_toggle());
    pixels.connect_value_changed(move |_| apply());
}

/// It is no setting of its own: it is ticked whenever the others leave the mouse as Arbiter has it.
fn bind_classic_mouse(ui: &PreferencesLayout, shell: &Rc<Shell>) {
    let settings = shell.settings.clone();
    let is_classic = move || {
        let aids = [CLICK_CHORDS, LONG_PRESS, FLAG_MODE];
        !aids.iter().any(|aid| settings.get(aid)) && settings.get(&TREMOR_TIME) == 0
    };
    let follow = glib::clone!(
        #[weak(rename_to = classic)]
        ui.classic_mouse,
        #[strong]
        is_classic,
        move || classic.set_active(is_classic())
    );
    follow();
    let aids = [ui.click_chords.clone(), ui.long_press_flags.clone()];
    let tremor = ui.tremor.clone();
    // After their own handlers, which change the settings.
    for (widget, signal) in [
        (aids[0].upcast_ref::<gtk::Widget>(), "toggled"),
        (aids[1].upcast_ref(), "toggled"),
        (tremor.upcast_ref(), "notify::selected"),
    ] {
        let follow = follow.clone();
        widget.connect_local(signal, true, move |_| {
            follow();
            None
        });
    }
    let shell = shell.clone();
    ui.classic_mouse.connect_toggled(move |check| {
        let classic = check.is_active();
        if classic == is_classic() {
            return;
        }
        // All settings first, so that no widget sees the change half made.
        shell.settings.set(&CLICK_CHORDS, &!classic);
        shell.settings.set(&LONG_PRESS, &!classic);
        shell.settings.set(&FLAG_MODE, &false);
        shell.settings.set(&TREMOR_TIME, &0);
        for aid in &aids {
            aid.set_active(!classic);
        }
        tremor.set_selected(0);
        shell.preferences_changed.emit(&());
    });
}
