//! Minesweeper in the window.

mod classic;
mod coach;
mod custom;
mod ending;
mod exchange;
mod explainer;
mod figures;
mod gatekeeper;
mod ground;
mod learn;
mod levels;
mod look;
mod minefield;
mod mouse_buttons;
mod odds;
mod pace;
mod review;
mod scene;
mod solve;
mod stages;
mod starting;
mod train;
mod verdict;

use std::rc::Rc;

use gtk::prelude::*;

use crate::base::chance::fresh_seed;
use crate::base::game::{Game, Origin, Outcome};
use crate::games::mines::preferences::BOARD;
use crate::games::mines::rules::{Minesweeper, Setup};
use crate::games::mines::text::rules;
use crate::gui::kit::actions::{Actions, Binding, actions};
use crate::gui::kit::art::Picture;
use crate::gui::kit::builder::{layout, show_in_place, show_text};
use crate::gui::kit::counters::Counters;
use crate::gui::kit::task::Task;
use crate::gui::session::activity::{Activity, AnySession, Frames};
use crate::gui::session::description::GameDescription;
use crate::gui::session::scene::Scene;
use crate::gui::session::shell::Shell;
use crate::gui::session::{Arrival, Session, Update};
use crate::i18n::tr;
use crate::play::{Launch, Tab};
use classic::ClassicBar;
use figures::Details;
use levels::LevelAction;
use minefield::Minefield;
use scene::{MinesScene, MinesSession};

pub const DESCRIPTION: GameDescription = GameDescription {
    icon: Picture::MinesIcon,
    tabs: &[
        (Tab::Play, |shell| MinesPage::new(shell, Tab::Play)),
        (Tab::Learn, learn::build),
        (Tab::Puzzles, train::build),
        (Tab::Daily, |shell| MinesPage::new(shell, Tab::Daily)),
    ],
};

actions! {
    enum MinesAction {
        NewGame "new-game" ["F2", "<Primary>n"];
        Again "again" ["<Primary>r"];
        Why "why" ["w"];
        CopyBoard "copy-board" ["<Primary>c"];
        CopyLink "copy-link" ["<Primary><Shift>l"];
        Export "export" ["<Primary>s"];
        Shortest "shortest-way" ["<Primary><Shift>e"];
    }
}

layout! {
    struct MinesLayout = "mines-left" {
        controls: gtk::Box,
        notes: gtk::Box,
        level: gtk::MenuButton,
        level_face: gtk::Widget,
        level_name: gtk::Label,
        level_start: gtk::Label,
        new_game: gtk::Widget,
        in_play: gtk::Widget,
        after_play: gtk::Widget,
        hint: gtk::Button,
        why: gtk::Widget,
        welcome: gtk::Label,
        figures: gtk::Box,
        again: gtk::Widget,
    }
}

/// The Play tab, or the Daily tab.
struct MinesPage {
    session: Rc<MinesSession>,
    field: Rc<Minefield>,
    ui: MinesLayout,
    _classic_bar: Rc<ClassicBar>,
    figures: Counters,
    details: Details,
    actions: Actions<MinesAction>,
    levels: Actions<LevelAction>,
    /// A game that is about to start.
    loading: Task,
    /// These wait for the solver once the game has ended: for the fewest clicks, and for what
    /// the player has asked to see.
    counting: Task,
    explaining: Task,
    exporting: Task,
}

impl MinesPage {
    fn new(shell: &Rc<Shell>, tab: Tab) -> Rc<Self> {
        let board = match tab {
            Tab::Daily => Setup::daily(0, Origin::Given).board,
            _ => shell.settings.get(&BOARD),
        };
        let session = Session::kept(shell, tab, Setup::dealt(board, fresh_seed()));
        let ui = MinesLayout::load();
        let field = Minefield::new(session.clone(), &ui.notes, &ui.hint);
        session.furnish(
            &ui.controls,
            ui.level.upcast_ref(),
            Some(&ui.new_game),
            &ui.notes,
        );
        levels::attach(&ui.level);
        // A menu button centres what it holds.
        if let Some(holder) = ui.level_face.parent() {
            holder.set_halign(gtk::Align::Fill);
        }
        let actions = Actions::default();
        let shortest = actions.binding(MinesAction::Shortest).clone();
        let details = Details::new(shell, Some(shortest));
        for part in [ui.figures.upcast_ref(), details.widget(), &ui.again] {
            session.result_panel().append(part);
        }
        let page = Rc::new(Self {
            field,
            _classic_bar: ClassicBar::new(&session),
            figures: Counters::new(&ui.figures),
            session,
            ui,
            details,
            actions,
            levels: Actions::default(),
            loading: Task::default(),
            counting: Task::default(),
            explaining: Task::default(),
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
            MinesAction::NewGame => shell.launch(Launch::NewGame),
            MinesAction::Why => self.explain_loss(),
            MinesAction::Again => self.try_again(),
            MinesAction::CopyBoard => self.copy_board(),
            MinesAction::CopyLink => self.copy_link(),
            MinesAction::Shortest => self.watch_shortest(),
            MinesAction::Export => self.export(),
        }
    }

    fn on_update(self: &Rc<Self>, update: &Update<MinesScene>) {
        match update {
            Update::Replaced(arrival) => self.on_replaced(*arrival),
            Update::Played(_) => {}
            Update::Ended(finished) => self.end(finished),
            Update::DailyWanted(seed, origin) => self.field.start(Setup::daily(*seed, *origin)),
            Update::Watching(viewer) => {
                review::add_to(viewer);
                figures::add_to(viewer, &self.session.shell);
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
        self.focus();
        let board = self.session.scene.board();
        if arrival == Arrival::New && board.widget().is_mapped() {
            board.announce(&tr!("New game: {level}", level = setup.board.name()));
        }
    }

    fn refresh(&self) {
        use MinesAction::*;
        let is_laid = self.session.read(|game, _| game.field().layout().is_some());
        for action in [Again, CopyBoard, CopyLink, Export] {
            self.actions.set_enabled(action, is_laid);
        }
        let outcome = self.session.read(|game, _| game.outcome());
        self.actions.set_enabled(Shortest, outcome.is_some());
        self.actions
            .set_enabled(Why, outcome == Some(Outcome::Lost));
        show_in_place(&self.ui.in_play, outcome.is_none());
        show_in_place(&self.ui.after_play, outcome.is_some());
        self.ui.why.set_visible(outcome != Some(Outcome::Won));
        if outcome.is_none() {
            self.counting.cancel();
            self.explaining.cancel();
        }
        show_text(&self.ui.welcome, &self.welcome().unwrap_or_default());
    }

    /// What to do first, while nothing is open.
    fn welcome(&self) -> Option<String> {
        let (is_untouched, is_marked) = self
            .session
            .read(|game, _| (game.field().is_untouched(), game.start_mark().is_some()));
        (is_untouched && !self.session.is_daily()).then(|| {
            if is_marked {
                tr!("Begin on the marked cell.")
            } else {
                tr!("Open every cell that has no mine. A right click or a long press puts a flag. New to this? The Learn tab shows how.")
            }
        })
    }

    fn focus(&self) {
        let board = self.session.scene.board();
        if let Some(at) = self.session.read(|game, _| game.start_mark()) {
            board.reveal(at);
        }
        board.grab_focus();
    }
}

impl Activity for MinesPage {
    fn launch(self: Rc<Self>, launch: Launch) {
        match launch {
            Launch::NewGame => self.deal(self.session.shell.settings.get(&BOARD)),
            Launch::Mines { board, seed: None } => self.deal(board),
            Launch::Mines {
                board,
                seed: Some(seed),
            } => {
                self.session.shell.settings.set(&BOARD, &board);
                self.field
                    .start(Minesweeper::as_given(&Setup::dealt(board, seed)));
            }
            Launch::Loaded(loaded) => self.load(*loaded, false),
            Launch::Strict(loaded) => self.load(*loaded, true),
            _ => {}
        }
    }

    fn frames(&self) -> Frames {
        Frames::new(
            &self.ui.controls,
            &self.ui.notes,
            self.session.scene.board().widget(),
        )
    }

    fn session(&self) -> Option<Rc<dyn AnySession>> {
        Some(self.session.clone())
    }

    fn bindings(&self) -> Vec<Binding> {
        let levels = &self.levels.bindings;
        [&self.field.bindings()[..], &self.actions.bindings, levels].concat()
    }

    fn shown(self: Rc<Self>) {
        self.show_board_name();
        self.focus();
    }

    fn rules(&self) -> Vec<(String, String)> {
        rules::sections()
    }
}
