//! Minesweeper in the window.

mod coach;
mod custom;
mod ending;
mod exchange;
mod explainer;
mod figures;
mod ground;
mod layer;
mod learn;
mod look;
mod minefield;
mod mouse_buttons;
mod replay_odds;
mod review;
mod scene;
mod solve;
mod starting;
mod train;

use std::rc::Rc;

use gtk::prelude::*;

use crate::base::chance::fresh_seed;
use crate::base::game::{Game, Origin};
use crate::games::mines::preferences::BOARD;
use crate::games::mines::rules::{Minesweeper, Setup};
use crate::games::mines::solver::Lesson;
use crate::games::mines::text::rules;
use crate::gui::kit::actions::{Actions, Binding, actions};
use crate::gui::kit::builder::layout;
use crate::gui::kit::counters::Counters;
use crate::gui::kit::task::Task;
use crate::gui::session::page::{AnySession, Page};
use crate::gui::session::scene::Scene;
use crate::gui::session::shell::Shell;
use crate::gui::session::{Arrival, Session, Update};
use crate::play::Launch;
use crate::play::training::{MODE, Mode};
use figures::Details;
use minefield::Minefield;
use scene::{MinesScene, MinesSession};
use starting::LevelAction;

actions! {
    enum MinesAction {
        NewGame "new-game" ["F2", "<Primary>n"];
        Again "again" ["<Primary>r"];
        Learn "learn" ["<Primary>l"];
        Train "train" ["<Primary>u"];
        CopyBoard "copy-board" ["<Primary>c"];
        CopyLink "copy-link" ["<Primary><Shift>l"];
        Export "export" ["<Primary>s"];
        Shortest "shortest-way" ["<Primary><Shift>e"];
    }
}

layout! {
    struct MinesLayout = "mines-left" {
        left: gtk::Box,
        level: gtk::MenuButton,
        level_face: gtk::Widget,
        level_name: gtk::Label,
        level_start: gtk::Label,
        tools: gtk::Widget,
        result: gtk::Box,
        result_text: gtk::Label,
        result_more: gtk::Label,
        figures: gtk::Box,
    }
}

pub struct MinesPage {
    session: Rc<MinesSession>,
    field: Rc<Minefield>,
    ui: MinesLayout,
    figures: Counters,
    details: Details,
    actions: Actions<MinesAction>,
    levels: Actions<LevelAction>,
    /// A game that is about to start.
    loading: Task,
    /// The solver's word on the game that has just ended.
    judging: Task,
    exporting: Task,
}

impl MinesPage {
    pub fn new(shell: &Rc<Shell>) -> Rc<Self> {
        let session = Session::kept(
            shell,
            Setup::dealt(shell.settings.get(&BOARD), fresh_seed()),
        );
        let ui = MinesLayout::load();
        ui.left
            .insert_child_after(session.counters(), Some(&ui.level));
        let levels = shell.menus.levels.clone();
        ui.level.set_create_popup_func(move |button| {
            if button.menu_model().is_none() {
                button.set_menu_model(Some(&levels));
            }
        });
        // A menu button centres what it holds.
        if let Some(holder) = ui.level_face.parent() {
            holder.set_halign(gtk::Align::Fill);
        }
        let actions = Actions::default();
        let shortest = actions.binding(MinesAction::Shortest).clone();
        let details = Details::new(&shell.settings, Some(shortest));
        ui.result.append(details.widget());
        let page = Rc::new(Self {
            field: Minefield::new(session.clone(), &ui.left),
            figures: Counters::new(&ui.figures),
            session,
            ui,
            details,
            actions,
            levels: Actions::default(),
            loading: Task::default(),
            judging: Task::default(),
            exporting: Task::default(),
        });
        page.session.updates.add(&page, Self::on_update);
        page.actions.connect(&page, Self::act);
        page.levels.connect(&page, Self::choose_level);
        page.show_board_name();
        page.refresh();
        page
    }

    fn act(self: &Rc<Self>, action: MinesAction) {
        let shell = &self.session.shell;
        match action {
            MinesAction::NewGame => self.deal(shell.settings.get(&BOARD)),
            MinesAction::Again => self.try_again(),
            MinesAction::CopyBoard => self.copy_board(),
            MinesAction::CopyLink => self.copy_link(),
            MinesAction::Shortest => self.watch_shortest(),
            MinesAction::Export => self.export(),
            MinesAction::Learn => self.learn(None),
            MinesAction::Train => self.train(None),
        }
    }

    fn learn(&self, lesson: Option<Lesson>) {
        let shell = &self.session.shell;
        self.session.pause();
        learn::present(shell, &shell.window, lesson);
    }

    fn train(&self, mode: Option<Mode>) {
        let shell = &self.session.shell;
        self.session.pause();
        train::present(shell, mode.unwrap_or_else(|| shell.settings.get(&MODE)));
    }

    fn on_update(self: &Rc<Self>, update: &Update<MinesScene>) {
        match update {
            Update::Replaced(arrival) => self.on_replaced(*arrival),
            Update::Played(_) => {}
            Update::Ended(finished) => self.end(finished.clone()),
            Update::DailyWanted(seed, origin) => self.field.start(Setup::daily(*seed, *origin)),
            Update::Watching(viewer) => {
                figures::add_to(viewer, &self.session.shell.settings);
                review::add_to(viewer);
            }
        }
        self.refresh();
    }

    fn on_replaced(&self, arrival: Arrival) {
        let setup = self.session.setup();
        match arrival {
            Arrival::New => self.loading.cancel(),
            // The level that was chosen by a slip is taken back too.
            Arrival::BroughtBack if setup.origin == Origin::Dealt => {
                self.session.shell.settings.set(&BOARD, &setup.board);
            }
            Arrival::BroughtBack | Arrival::Saved => {}
        }
        self.show_board_name();
        self.shown();
    }

    fn refresh(&self) {
        use MinesAction::*;
        let is_laid = self.session.read(|game, _| game.field().layout().is_some());
        for action in [Again, CopyBoard, CopyLink, Export] {
            self.actions.set_enabled(action, is_laid);
        }
        self.actions.set_enabled(Shortest, self.session.is_over());
        if !self.session.is_over() {
            self.judging.cancel();
            self.show_result(false);
        }
    }
}

impl Page for MinesPage {
    fn launch(self: Rc<Self>, launch: Launch) {
        match launch {
            Launch::Mines { board, seed: None } => self.deal(board),
            Launch::Mines {
                board,
                seed: Some(seed),
            } => {
                self.session.shell.settings.set(&BOARD, &board);
                self.field
                    .start(Minesweeper::as_given(&Setup::dealt(board, seed)));
            }
            Launch::Train(mode) => self.train(mode),
            Launch::Learn(lesson) => self.learn(Some(lesson)),
            Launch::Loaded(loaded) => self.load(*loaded, false),
            Launch::Strict(loaded) => self.load(*loaded, true),
            _ => {}
        }
    }

    fn left(&self) -> gtk::Widget {
        self.ui.left.clone().upcast()
    }

    fn centre(&self) -> gtk::Widget {
        self.session.scene.board().widget().clone()
    }

    fn session(&self) -> Rc<dyn AnySession> {
        self.session.clone()
    }

    fn bindings(&self) -> Vec<Binding> {
        [
            &self.field.bindings()[..],
            &self.actions.bindings,
            &self.levels.bindings,
        ]
        .concat()
    }

    fn shown(&self) {
        let board = self.session.scene.board();
        if let Some(at) = self.session.read(|game, _| game.start_mark()) {
            board.reveal(at);
        }
        board.grab_focus();
    }

    fn rules(&self) -> Vec<(String, String)> {
        rules::sections()
    }
}
