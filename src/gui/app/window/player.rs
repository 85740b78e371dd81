//! Whose games the window shows.

use std::cell::RefCell;
use std::rc::Rc;

use glib::clone;
use gtk::MessageType;
use gtk::accessible::Property;
use gtk::prelude::*;

use super::Window;
use crate::gui::app::players::{self, PlayerCommand};
use crate::gui::kit::dialogs::{self, Message};
use crate::gui::kit::task::Task;
use crate::gui::session::shell::Shell;
use crate::i18n::tr;
use crate::play::own_options;
use crate::play::seating::follow_renames;
use crate::store::{KNOWN_PLAYERS, PLAYER, Player, PlayerId, PlayerName, text};

pub struct CurrentPlayer {
    button: gtk::Button,
    /// As last heard from the store.
    known: RefCell<Player>,
    fetching: Task,
    listing: Task,
    removing: Task,
}

impl CurrentPlayer {
    pub fn new(button: gtk::Button) -> Self {
        Self {
            button,
            known: RefCell::default(),
            fetching: Task::default(),
            listing: Task::default(),
            removing: Task::default(),
        }
    }
}

impl Window {
    /// A launch that names nobody leaves an open window as it is.
    pub fn play_as(self: &Rc<Self>, name: Option<PlayerName>) {
        let is_starting = self.front_kind().is_none();
        let Shell {
            store, settings, ..
        } = &*self.shell;
        match (name, settings.get(&PLAYER)) {
            (Some(name), _) if !name.is(&self.player.known.borrow().name) => {
                let id = settings.get(&KNOWN_PLAYERS).id_of(name.as_str());
                self.with_fresh_pages(|| {
                    own_options::switch_to(settings, id);
                    store.play_as_named(name);
                });
            }
            (None, Some(name)) if is_starting => {
                let known = settings.get(&KNOWN_PLAYERS);
                own_options::switch_to(settings, known.id_of(name.as_str()));
                store.play_as_remembered(name, known);
                self.fetch_player();
            }
            (None, None) if is_starting => {
                own_options::switch_to(settings, Some(PlayerId::FIRST));
                self.fetch_player();
            }
            _ => self.fetch_player(),
        }
    }

    pub(super) fn show_players(self: &Rc<Self>) {
        let players = self.shell.store.players();
        self.player.listing.run(self, players, |this, players| {
            let current = this.player.known.borrow().id;
            let on_command = clone!(
                #[weak]
                this,
                move |command| this.run_player_command(command)
            );
            players::present(&this.shell, players, current, on_command);
        });
    }

    fn run_player_command(self: &Rc<Self>, command: PlayerCommand) {
        let store = &self.shell.store;
        match command {
            PlayerCommand::Play(player) | PlayerCommand::Add(player) => self.choose(player),
            PlayerCommand::Change(player) => {
                store.save_player(player);
                self.fetch_player();
            }
            PlayerCommand::Remove(player) => self.remove_player(player),
        }
    }

    fn remove_player(self: &Rc<Self>, player: Player) {
        let mut answer = None;
        // Their games must have been let go of first.
        self.with_fresh_pages(|| answer = Some(self.shell.store.remove_player(player.id)));
        let Some(answer) = answer else { return };
        self.player
            .removing
            .run(self, answer, move |this, is_done| {
                let window = &this.shell.window;
                if !is_done {
                    return dialogs::error(
                        window,
                        &tr!("Nothing was deleted"),
                        &text::out_of_reach(),
                    );
                }
                let undo = clone!(
                    #[weak]
                    this,
                    move || {
                        let undone = this.shell.store.undo_deletion();
                        this.player.removing.run(&this, undone, |this, undone| {
                            this.after_undo(undone == Some(true));
                        });
                    }
                );
                let heading = tr!("{name} has been deleted", name = player.shown_name());
                Message::new(MessageType::Info, &heading, &text::how_to_bring_back())
                    .button(&tr!("Undo"), undo)
                    .button(&tr!("OK"), || {})
                    .show(window);
            });
    }

    fn choose(self: &Rc<Self>, player: Player) {
        self.shell.settings.set(&PLAYER, &player.as_setting());
        if player.id == self.player.known.borrow().id {
            self.shell.store.play_as(player);
            self.fetch_player();
        } else {
            self.with_fresh_pages(|| {
                own_options::switch_to(&self.shell.settings, Some(player.id));
                self.shell.store.play_as(player);
            });
        }
    }

    /// Puts the games away, and after `change` takes up those of whoever plays then.
    pub(super) fn with_fresh_pages(self: &Rc<Self>, change: impl FnOnce()) {
        self.with_fresh_activities(change);
        self.fetch_player();
    }

    /// Someone who plays alone and unnamed sees no button.
    pub(super) fn fetch_player(self: &Rc<Self>) {
        let players = self.shell.store.players_from_current();
        self.player.fetching.run(self, players, |this, players| {
            let Some(player) = players.first() else {
                return;
            };
            follow_renames(&this.shell.settings, &players);
            // After a deletion or a restore, only the store knows who plays.
            if own_options::switch_to(&this.shell.settings, Some(player.id)) {
                this.shell.preferences_changed.emit(&());
            }
            let button = &this.player.button;
            let name = player.shown_name();
            let is_shown = players.len() > 1 || !player.name.is_empty();
            button.set_visible(is_shown);
            if is_shown {
                button.set_child(Some(&players::badge(player, 22)));
                button.update_property(&[Property::Label(&tr!("Player: {name}", name = name))]);
            }
            this.player.known.replace(player.clone());
        });
    }
}
