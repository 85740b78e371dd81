//! Whose games the window shows.

use std::cell::RefCell;
use std::rc::Rc;

use glib::clone;
use gtk::accessible::Property;
use gtk::prelude::*;

use super::Window;
use crate::base::setting::{Key, key};
use crate::gui::app::players::{self, PlayerCommand};
use crate::gui::kit::task::Task;
use crate::i18n::tr;
use crate::store::{Player, PlayerId, PlayerName};

/// Who was last chosen in the window. With none, it is the first player.
const PLAYER: Key<Option<PlayerName>> = key!("player", None);

pub struct CurrentPlayer {
    button: gtk::Button,
    /// As last heard from the store.
    known: RefCell<Player>,
    fetching: Task,
    listing: Task,
}

impl CurrentPlayer {
    pub fn new(button: gtk::Button) -> Self {
        Self {
            button,
            known: RefCell::default(),
            fetching: Task::default(),
            listing: Task::default(),
        }
    }
}

impl Window {
    /// A launch that names nobody leaves an open window as it is.
    pub fn play_as(self: &Rc<Self>, name: Option<PlayerName>) {
        let is_starting = self.front_kind().is_none();
        let remembered = || self.shell.settings.get(&PLAYER).filter(|_| is_starting);
        match name.or_else(remembered) {
            Some(name) if !name.is(&self.player.known.borrow().name) => {
                self.with_fresh_pages(|| self.shell.store.play_as_named(name));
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
        let current = self.player.known.borrow().id;
        match command {
            PlayerCommand::Play(player) | PlayerCommand::Add(player) => self.choose(player),
            PlayerCommand::Change(player) if player.id == current => self.choose(player),
            PlayerCommand::Change(player) => store.save_player(player),
            PlayerCommand::Remove(id) => {
                if id == current {
                    self.shell.settings.set(&PLAYER, &None);
                }
                // Their games must have been let go of first.
                self.with_fresh_pages(|| store.remove_player(id));
            }
        }
    }

    fn choose(self: &Rc<Self>, player: Player) {
        let name = player.name.parse().ok();
        let name = name.filter(|_| player.id != PlayerId::FIRST);
        self.shell.settings.set(&PLAYER, &name);
        if player.id == self.player.known.borrow().id {
            self.shell.store.play_as(player);
            self.fetch_player();
        } else {
            self.with_fresh_pages(|| self.shell.store.play_as(player));
        }
    }

    /// Puts the games away, and after `change` takes up those of whoever plays then.
    fn with_fresh_pages(self: &Rc<Self>, change: impl FnOnce()) {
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
