//! One player's name, colour and picture.

use std::cell::RefCell;
use std::rc::Rc;

use glib::clone;
use gtk::accessible::Property;
use gtk::prelude::*;
use strum::IntoEnumIterator;

use super::{CommandHandler, PlayerCommand, colour_class, portrait};
use crate::games::pairs::text::pictures::ANIMALS;
use crate::gui::kit::builder::layout;
use crate::gui::kit::dialogs;
use crate::i18n::{tr, translate};
use crate::store::{Colour, Player, PlayerId};

layout! {
    struct EditorLayout = "player-editor" {
        window: gtk::Window,
        name: gtk::Entry,
        colours: gtk::Box,
        pictures: gtk::Box,
        save: gtk::Button,
        remove: gtk::Button,
    }
}

struct Editor {
    ui: EditorLayout,
    player: RefCell<Player>,
    players: Rc<[Player]>,
    is_known: bool,
    on_command: CommandHandler,
}

pub fn present(
    parent: &gtk::Window,
    player: Player,
    players: Rc<[Player]>,
    on_command: CommandHandler,
) {
    let is_known = players.iter().any(|known| known.id == player.id);
    let editor = Rc::new(Editor {
        ui: EditorLayout::load(),
        player: player.clone().into(),
        players,
        is_known,
        on_command,
    });
    let ui = &editor.ui;
    ui.window.set_title(Some(&if is_known {
        tr!("Change {name}", name = player.shown_name())
    } else {
        tr!("Add Player")
    }));
    ui.name.set_text(&player.name);
    for colour in Colour::iter() {
        let swatch = gtk::Image::builder().css_classes(["portrait", &colour_class(colour)]);
        let choose = move |player: &mut Player| player.colour = colour;
        editor.offer(&ui.colours, &swatch.build(), &colour.name(), choose);
    }
    for picture in 0..Player::PICTURES {
        let image = gtk::Image::builder()
            .paintable(&portrait(picture))
            .pixel_size(36);
        let choose = move |player: &mut Player| player.picture = picture;
        editor.offer(
            &ui.pictures,
            &image.build(),
            &translate(ANIMALS[usize::from(picture)]),
            choose,
        );
    }
    ui.remove
        .set_visible(is_known && player.id != PlayerId::FIRST);
    ui.save.connect_clicked(clone!(
        #[weak]
        editor,
        move |_| editor.save()
    ));
    ui.remove.connect_clicked(clone!(
        #[weak]
        editor,
        move |_| editor.ask_to_remove()
    ));
    dialogs::keep_while_open(&ui.window, editor.clone());
    dialogs::present(&ui.window, parent);
}

impl Editor {
    /// Adds a radio button, which is on if choosing it would change nothing.
    fn offer(
        self: &Rc<Self>,
        group: &gtk::Box,
        image: &gtk::Image,
        name: &str,
        choose: impl Fn(&mut Player) + 'static,
    ) {
        let button = gtk::ToggleButton::builder().child(image).tooltip_text(name);
        let button = button.css_classes(["flat", "portrait-choice"]).build();
        image.set_halign(gtk::Align::Center);
        image.set_valign(gtk::Align::Center);
        button.update_property(&[Property::Label(name)]);
        button.set_group(group.first_child().and_downcast_ref::<gtk::ToggleButton>());
        group.append(&button);
        let mut chosen = self.player.borrow().clone();
        choose(&mut chosen);
        button.set_active(chosen == *self.player.borrow());
        button.connect_clicked(clone!(
            #[weak(rename_to = editor)]
            self,
            move |_| {
                choose(&mut editor.player.borrow_mut());
            }
        ));
    }

    fn save(&self) {
        let player = self.player.borrow().clone();
        match player.renamed(&self.ui.name.text(), &self.players) {
            Ok(player) if self.is_known => self.finish(PlayerCommand::Change(player)),
            Ok(player) => self.finish(PlayerCommand::Add(player)),
            Err(cause) => {
                self.ui.name.grab_focus();
                dialogs::error(
                    &self.ui.window,
                    &tr!("Choose another name"),
                    &cause.to_string(),
                );
            }
        }
    }

    fn ask_to_remove(self: &Rc<Self>) {
        let player = self.player.borrow().clone();
        let question = tr!("Delete {name}?", name = player.shown_name());
        let remove = clone!(
            #[weak(rename_to = editor)]
            self,
            move || editor.finish(PlayerCommand::Remove(player.clone()))
        );
        let loss = tr!("Their games, records and puzzles are deleted too.");
        dialogs::confirm_deletion(&self.ui.window, &question, &loss, remove);
    }

    fn finish(&self, command: PlayerCommand) {
        self.ui.window.close();
        (self.on_command)(command);
    }
}
