//! The list of players, from which one is chosen.

mod editor;

use std::rc::Rc;

use glib::clone;
use gtk::accessible::Property;
use gtk::prelude::*;

use crate::games::pairs::rules::Face;
use crate::gui::games::pairs::pictures;
use crate::gui::kit::art::{self, Picture};
use crate::gui::kit::builder::layout;
use crate::gui::kit::dialogs;
use crate::gui::session::shell::Shell;
use crate::i18n::tr;
use crate::store::{Colour, Player, PlayerId};

layout! {
    struct PlayersLayout = "players" {
        window: gtk::Window,
        list: gtk::Box,
        add: gtk::Button,
    }
}

layout! {
    struct BadgeLayout = "player-badge" {
        badge: gtk::Box,
        picture: gtk::Image,
        name: gtk::Label,
    }
}

/// What was asked for. The list has closed by then.
pub enum PlayerCommand {
    Play(Player),
    Add(Player),
    Change(Player),
    Remove(Player),
}

type CommandHandler = Rc<dyn Fn(PlayerCommand)>;

/// Their picture on their colour, and their name.
pub fn badge(player: &Player, pixels: i32) -> gtk::Box {
    let ui = BadgeLayout::load();
    ui.picture.set_paintable(Some(&portrait(player.picture)));
    ui.picture.set_pixel_size(pixels);
    ui.picture.add_css_class(&colour_class(player.colour));
    ui.name.set_text(&player.shown_name());
    ui.badge
}

fn portrait(picture: u8) -> gtk::gdk::Paintable {
    art::paintable(pictures::of(Face::Animal(picture)).unwrap_or(Picture::PairsIcon))
}

fn colour_class(colour: Colour) -> String {
    format!("player-{}", colour.id())
}

pub fn present(
    shell: &Shell,
    players: Vec<Player>,
    current: PlayerId,
    on_command: impl Fn(PlayerCommand) + 'static,
) {
    let PlayersLayout { window, list, add } = PlayersLayout::load();
    let players = Rc::<[Player]>::from(players);
    let on_command: CommandHandler = Rc::new(clone!(
        #[weak]
        window,
        move |command| {
            window.close();
            on_command(command);
        }
    ));
    let edit_on_click = |button: &gtk::Button, player: Player| {
        let players = players.clone();
        let on_command = on_command.clone();
        button.connect_clicked(clone!(
            #[weak]
            window,
            move |_| editor::present(&window, player.clone(), players.clone(), on_command.clone())
        ));
    };
    for player in players.iter().cloned() {
        let name = player.shown_name();
        let row = gtk::Box::new(gtk::Orientation::Horizontal, 6);
        let play = gtk::ToggleButton::builder()
            .child(&badge(&player, 40))
            .hexpand(true);
        let play = play.active(player.id == current).build();
        play.update_property(&[Property::Label(&name)]);
        let edit = gtk::Button::builder()
            .css_classes(["flat"])
            .valign(gtk::Align::Center);
        let edit = edit
            .child(&gtk::Image::from_paintable(Some(&art::symbol("settings"))))
            .build();
        let purpose = tr!("Change {name}", name = name);
        edit.set_tooltip_text(Some(&purpose));
        edit.update_property(&[Property::Label(&purpose)]);
        edit_on_click(&edit, player.clone());
        row.append(&play);
        row.append(&edit);
        list.append(&row);
        if player.id == current {
            GtkWindowExt::set_focus(&window, Some(&play));
        }
        let on_command = on_command.clone();
        play.connect_clicked(move |_| on_command(PlayerCommand::Play(player.clone())));
    }
    edit_on_click(&add, Player::joining(&players, String::new()));
    dialogs::present(&window, &shell.window);
}
