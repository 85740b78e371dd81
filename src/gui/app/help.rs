//! The Rules, Keyboard Shortcuts and About windows.

use gtk::gio;
use gtk::prelude::*;

use crate::base::setting::{Key, key};
use crate::gui::kit::art::{self, Picture};
use crate::gui::kit::builder::layout;
use crate::gui::kit::screen::{self, WindowSize};
use crate::gui::kit::{dialogs, keycaps, menus};
use crate::gui::session::activity::Activity;
use crate::gui::session::shell::Shell;
use crate::i18n::tr;

const SIZE: Key<Option<WindowSize>> = key!("help-window", None);

layout! {
    struct HelpLayout = "help" {
        window: gtk::Window,
        content: gtk::Box,
    }
}

layout! {
    struct AboutLayout = "about" {
        window: gtk::Window,
        icon: gtk::Image,
        version: gtk::Label,
    }
}

layout! {
    struct KeysLayout = "keys" {
        keys: gio::MenuModel,
    }
}

/// Shows a scrolling page under a title.
fn page(shell: &Shell, title: &str, fill: impl FnOnce(&gtk::Box)) {
    let ui = HelpLayout::load();
    ui.window.set_title(Some(title));
    fill(&ui.content);
    screen::remember_size(&ui.window, &shell.settings, SIZE);
    dialogs::present(&ui.window, &shell.window);
}

fn heading(text: &str) -> gtk::Label {
    gtk::Label::builder()
        .label(text)
        .xalign(0.0)
        .css_classes(["section"])
        .build()
}

fn paragraph(text: &str) -> gtk::Label {
    gtk::Label::builder()
        .label(text)
        .xalign(0.0)
        .wrap(true)
        .hexpand(true)
        .build()
}

/// Something that the keyboard can stop at, so that a screen reader speaks it.
fn stop(spoken: &str, orientation: gtk::Orientation, parts: [&gtk::Widget; 2]) -> gtk::Frame {
    let content = gtk::Box::new(orientation, 4);
    for part in parts {
        content.append(part);
    }
    // Tab never stops on a box itself.
    let stop = gtk::Frame::builder()
        .child(&content)
        .focusable(true)
        .css_classes(["stop"])
        .build();
    stop.update_property(&[gtk::accessible::Property::Label(spoken)]);
    stop
}

pub fn rules(shell: &Shell, game: &str, activity: &dyn Activity) {
    page(shell, &tr!("Rules of {game}", game = game), |content| {
        if let Some(pictures) = activity.rules_in_pictures() {
            content.append(&pictures);
        }
        for (title, text) in &activity.rules() {
            let parts = [heading(title), paragraph(text)];
            let spoken = format!("{title}. {text}");
            content.append(&stop(
                &spoken,
                gtk::Orientation::Vertical,
                parts.each_ref().map(Cast::upcast_ref),
            ));
        }
    });
}

/// Lists the keys of the board, of the menu bar's entries, and of the actions that are in no menu.
/// An action is left out unless it is on offer and `is_apt`.
pub fn shortcuts(shell: &Shell, menu_bar: &gio::MenuModel, is_apt: impl Fn(&str) -> bool) {
    let on_board = [
        (tr!("Move to the next cell"), "Left Right Up Down"),
        (tr!("Move to the end of the row"), "Home End"),
        (tr!("Move a page up or down"), "Page_Up Page_Down"),
        (tr!("Open, chord or flip"), "space Return"),
    ];
    let mut groups = vec![(
        tr!("Board"),
        on_board
            .map(|(what, keys)| (what, keys.to_owned()))
            .to_vec(),
    )];
    let keys = KeysLayout::load().keys;
    let menus = [menu_bar, &keys].into_iter();
    for (menu, index) in menus.flat_map(|menu| (0..menu.n_items()).map(move |index| (menu, index)))
    {
        let entries = menus::entries(menu, index).into_iter();
        let rows: Vec<_> = entries
            .filter(|(_, action)| is_apt(action))
            .filter_map(|(label, action)| {
                Some((label, shell.keymap.find(&action)?.entry.keys().next()?))
            })
            .collect();
        if rows.is_empty() {
            continue;
        }
        let title = menus::label(menu, index).unwrap_or_default();
        // Chinese appends the access key, as in "文件(_F)".
        let words = title.split("(_").next().unwrap_or_default();
        groups.push((words.replace('_', ""), rows));
    }
    page(shell, &tr!("Keyboard Shortcuts"), |content| {
        for (title, rows) in groups {
            content.append(&heading(&title));
            for (what, keys) in rows {
                let caps = keycaps::widget(&keys);
                let spoken = format!("{what}: {}", keycaps::spoken(&keys));
                let row = stop(
                    &spoken,
                    gtk::Orientation::Horizontal,
                    [paragraph(&what).upcast_ref(), &caps],
                );
                content.append(&row);
            }
        }
    });
}

/// The actions on offer that have a key which neither the menus nor the list of shortcuts would show.
pub fn unlisted_keys(shell: &Shell, menus: &gio::MenuModel) -> Vec<&'static str> {
    let mut listed = Vec::new();
    for menu in [menus, &KeysLayout::load().keys] {
        listed.extend((0..menu.n_items()).flat_map(|index| menus::entries(menu, index)));
    }
    let entries = shell.keymap.bindings().into_iter().map(|it| it.entry);
    entries
        .filter(|entry| entry.keys().next().is_some())
        .filter(|entry| listed.iter().all(|(_, name)| name != entry.name))
        .map(|entry| entry.name)
        .collect()
}

pub fn about(parent: &gtk::ApplicationWindow) {
    let ui = AboutLayout::load();
    ui.icon
        .set_paintable(Some(&art::paintable(Picture::AppIcon)));
    ui.version.set_text(env!("CARGO_PKG_VERSION"));
    dialogs::present(&ui.window, parent);
}
