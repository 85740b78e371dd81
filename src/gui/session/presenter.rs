//! Shows a game on a board and in its counters, for play and for replays alike.

use std::cell::Ref;
use std::rc::Rc;

use super::scene::Scene;
use super::shell::Shell;
use crate::base::game::Game;
use crate::base::grid::{Pos, Size};
use crate::gui::board::Zoom;
use crate::gui::kit::actions::{Actions, actions};
use crate::gui::kit::builder::layout;
use crate::gui::kit::counters::Counters;

actions! {
    pub enum ZoomAction {
        In "zoom-in" ["<Primary>plus", "<Primary>equal", "<Primary>KP_Add"] Repeats;
        Out "zoom-out" ["<Primary>minus", "<Primary>KP_Subtract"] Repeats;
        Fit "zoom-fit" ["<Primary>0", "<Primary>KP_0"];
    }
}

layout! {
    pub struct CountersLayout = "counters" {
        panel: gtk::Overlay,
        lines: gtk::Box,
        assisted: gtk::Label,
    }
}

pub struct Presenter<S: Scene> {
    pub scene: Rc<S>,
    pub ui: CountersLayout,
    pub counters: Counters,
    pub actions: Actions<ZoomAction>,
}

impl<S: Scene> Presenter<S> {
    pub fn new(shell: &Shell) -> Self {
        let scene = S::new();
        let ui = CountersLayout::load();
        let actions = Actions::default();
        scene.set_store(&shell.store);
        scene.follow(&shell.settings);
        actions.connect(&scene, |scene, action| {
            scene.board().zoom(match action {
                ZoomAction::In => Zoom::In,
                ZoomAction::Out => Zoom::Out,
                ZoomAction::Fit => Zoom::Fit,
            });
        });
        Self {
            scene,
            counters: Counters::new(&ui.lines),
            ui,
            actions,
        }
    }

    /// Readies the board for another game.
    pub fn prepare(&self, setup: &<S::Game as Game>::Setup, size: Size) {
        self.scene.prepare(setup);
        self.scene.board().reset(size);
    }

    /// Brings the cells in view up to date. The borrow ends before any widget is touched.
    pub fn paint(&self, game: Ref<'_, S::Game>) {
        let in_view: Vec<Pos> = self.scene.board().in_view().collect();
        // While one game replaces another, the board may for a moment have the other's size.
        if in_view.last().is_none_or(|&at| game.size().contains(at)) {
            let looks = in_view
                .iter()
                .map(|&at| self.scene.look(&game, at))
                .collect();
            drop(game);
            self.scene.board().show(looks);
        }
    }
}
