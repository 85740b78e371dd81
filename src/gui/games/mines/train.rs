//! The puzzle trainer, on a board of its own.

use std::cell::{Cell, RefCell};
use std::rc::Rc;
use std::time::{Duration, Instant};

use gtk::prelude::*;

use super::minefield::Minefield;
use super::scene::MinesScene;
use super::verdict::{VerdictCard, blank};
use crate::base::chance::fresh_seed;
use crate::base::game::Game;
use crate::base::grid::Pos;
use crate::games::mines::rules::Event;
use crate::games::mines::solver::Control;
use crate::games::mines::trainer::Puzzle;
use crate::gui::kit::actions::{Actions, Binding, actions};
use crate::gui::kit::builder::{layout, set_class, show_text};
use crate::gui::kit::counters::{Counter, Counters};
use crate::gui::kit::input;
use crate::gui::kit::sound::Sound;
use crate::gui::kit::spoken;
use crate::gui::kit::task::{Task, off_thread};
use crate::gui::session::activity::{Activity, AnySession, Frames};
use crate::gui::session::scene::Scene;
use crate::gui::session::shell::Shell;
use crate::gui::session::{Session, Update};
use crate::i18n::tr;
use crate::play::Launch;
use crate::play::gate::{Policy, Refusal};
use crate::play::training::{MODE, Mode, Posed, Progress, Trainer};

actions! {
    enum TrainAction {
        Next "next" ["<Alt>n", "F2"];
        Choose "choose" ["<Alt>l"];
        Lesson "lesson" ["<Primary>l"];
        ReadCounters "read-counters" ["c"];
    }
}

layout! {
    struct TrainLayout = "mines-train" {
        controls: gtk::Box,
        notes: gtk::Box,
        modes: gtk::DropDown,
        counters: gtk::Box,
        text: gtk::Label,
        remark: gtk::Label,
        next: gtk::Button,
        hint: gtk::Button,
        lesson: gtk::Button,
    }
}

struct Train {
    ui: TrainLayout,
    field: Rc<Minefield>,
    actions: Actions<TrainAction>,
    counters: Counters,
    verdict: VerdictCard,
    trainer: RefCell<Trainer>,
    /// The next puzzle, which is made while the player thinks.
    ready: Cell<Option<Posed>>,
    /// The player has asked for it, and it was not ready.
    is_waiting: Cell<bool>,
    /// When the player turned to another tab.
    left_at: Cell<Option<Instant>>,
    is_loaded: Cell<bool>,
    loading: Task,
    making: Task,
    clock: Task,
}

pub fn build(shell: &Rc<Shell>) -> Rc<dyn Activity> {
    let ui = TrainLayout::load();
    let store = &shell.store;
    let session = Session::<MinesScene>::practice(shell, blank());
    let names: Vec<String> = Mode::all().into_iter().map(Mode::name).collect();
    let names: Vec<&str> = names.iter().map(String::as_str).collect();
    ui.modes.set_model(Some(&gtk::StringList::new(&names)));
    spoken::name_choice(&ui.modes);
    let field = Minefield::new(session, &ui.notes, &ui.hint);
    let train = Rc::new(Train {
        verdict: VerdictCard::new(&field, &ui.notes),
        field,
        counters: Counters::new(&ui.counters),
        ui,
        actions: Actions::default(),
        trainer: Trainer::new(store, &[], None).into(),
        ready: Cell::default(),
        is_waiting: Cell::default(),
        left_at: Cell::default(),
        is_loaded: Cell::default(),
        loading: Task::default(),
        making: Task::default(),
        clock: Task::default(),
    });
    train.actions.connect(&train, Train::act);
    train.field.session.updates.add(&train, Train::on_update);
    train.field.gate.refused.add(&train, |train, refusal| {
        if let Refusal::NotAllowed(cells) = refusal {
            train.judge(cells);
        }
    });
    train.refresh();

    let attempts = store.attempts();
    let best_run = store.best_run();
    let stored = async { (attempts.await, best_run.await) };
    train
        .loading
        .run(&train, stored, |train, (attempts, best_run)| {
            train
                .trainer
                .replace(Trainer::new(&train.shell().store, &attempts, best_run));
            train.follow_modes();
        });
    train
}

impl Activity for Train {
    fn frames(&self) -> Frames {
        Frames::new(
            &self.ui.controls,
            &self.ui.notes,
            self.field.session.scene.board().widget(),
        )
    }

    fn bindings(&self) -> Vec<Binding> {
        let session = &self.field.session;
        let own = self.actions.bindings.clone();
        [own, self.field.move_bindings(), session.zoom_bindings()].concat()
    }

    fn shown(self: Rc<Self>) {
        if let Some(left_at) = self.left_at.take().filter(|_| self.is_loaded.get()) {
            self.trainer.borrow_mut().postpone_run(left_at.elapsed());
            self.tick();
            self.read_progress();
            // The games played meanwhile may have given a mistake to solve, or a pace to drill.
            let mode = self.trainer.borrow().mode();
            if self.puzzle().is_none() && matches!(mode, Mode::Mistakes | Mode::Pace) {
                self.choose(mode);
            }
        }
        self.focus();
    }

    fn hidden(self: Rc<Self>) {
        self.clock.cancel();
        self.left_at.set(Some(Instant::now()));
    }

    fn launch(self: Rc<Self>, launch: Launch) {
        if let Launch::Train(Some(mode)) = launch {
            self.shell().settings.set(&MODE, &mode);
            if self.is_loaded.get() {
                self.select(mode);
            }
        }
    }

    fn session(&self) -> Option<Rc<dyn AnySession>> {
        Some(self.field.session.clone())
    }
}

impl Train {
    fn shell(&self) -> &Rc<Shell> {
        &self.field.session.shell
    }

    fn puzzle(&self) -> Option<Puzzle> {
        Some(self.trainer.borrow().posed()?.puzzle.clone())
    }

    /// The course has puzzles too.
    fn read_progress(self: &Rc<Self>) {
        let attempts = self.shell().store.attempts();
        self.loading.run(self, attempts, |train, attempts| {
            train.trainer.borrow_mut().progress = Progress::of(&attempts);
        });
    }

    fn act(self: &Rc<Self>, action: TrainAction) {
        match action {
            TrainAction::Next => self.next(),
            TrainAction::Choose => _ = self.ui.modes.activate(),
            TrainAction::Lesson => {
                let lesson = self.trainer.borrow().lesson();
                if let Some(lesson) = lesson {
                    self.shell().launch(Launch::Learn(lesson));
                }
            }
            TrainAction::ReadCounters => {
                let words = self.counter_values().into_iter().map(|it| it.to_string());
                self.field
                    .session
                    .scene
                    .board()
                    .announce(&crate::i18n::list(words));
            }
        }
    }

    fn select(&self, mode: Mode) {
        let place = Mode::all().iter().position(|&it| it == mode);
        self.ui.modes.set_selected(place.unwrap_or(0) as u32);
    }

    fn follow_modes(self: &Rc<Self>) {
        let mode = self.shell().settings.get(&MODE);
        self.select(mode);
        self.is_loaded.set(true);
        self.ui.modes.connect_selected_notify(glib::clone!(
            #[weak(rename_to = train)]
            self,
            move |list| {
                if let Some(&mode) = Mode::all().get(list.selected() as usize) {
                    train.choose(mode);
                }
            }
        ));
        self.choose(mode);
    }

    fn choose(self: &Rc<Self>, mode: Mode) {
        self.shell().settings.set(&MODE, &mode);
        self.trainer.borrow_mut().set_mode(mode);
        self.ready.take();
        // A run begins only when the player says so.
        self.is_waiting.set(mode != Mode::Run);
        self.show_puzzle();
        self.prepare();
    }

    fn prepare(self: &Rc<Self>) {
        let order = self.trainer.borrow().order(fresh_seed());
        let made = off_thread(Control::new(), order);
        self.making.run(self, made, |train, made| match made {
            Ok(posed) if train.is_waiting.get() => train.pose(posed),
            Ok(posed) => train.ready.set(posed),
            Err(crash) => train.say(&crash.to_string()),
        });
    }

    fn next(self: &Rc<Self>) {
        match self.ready.take() {
            Some(posed) => self.pose(Some(posed)),
            None => {
                self.is_waiting.set(true);
                self.refresh();
                self.prepare();
            }
        }
    }

    fn pose(self: &Rc<Self>, posed: Option<Posed>) {
        let is_any = posed.is_some();
        self.is_waiting.set(false);
        self.trainer.borrow_mut().pose(posed, Instant::now());
        self.show_puzzle();
        self.tick();
        if is_any {
            self.prepare();
        }
    }

    fn show_puzzle(self: &Rc<Self>) {
        let puzzle = self.puzzle();
        self.verdict.hide();
        self.field
            .start(puzzle.as_ref().map_or_else(blank, Puzzle::setup));
        self.refresh();
        self.focus();
        let question = self.trainer.borrow().question();
        let remark = self.trainer.borrow().remark();
        show_text(&self.ui.remark, &remark);
        if self.is_waiting.get() {
            self.say(&tr!("Finding a puzzle…"));
        } else {
            self.say(&question);
        }
    }

    fn focus(&self) {
        if self.puzzle().is_some() {
            self.field.session.scene.board().grab_focus();
        } else if !self.is_waiting.get() {
            self.ui.next.grab_focus();
        }
    }

    fn say(&self, text: &str) {
        show_text(&self.ui.text, text);
        self.field.session.scene.board().announce(text);
    }

    fn on_update(self: &Rc<Self>, update: &Update<MinesScene>) {
        if let Update::Played(events) = update {
            if let [Event::Opened { .. }] = events[..] {
                self.judge(&[]);
            }
            self.show_counters();
        }
    }

    /// A move is played only if it is right. Otherwise these are its cells.
    fn judge(self: &Rc<Self>, refused: &[Pos]) {
        let (Some(puzzle), session) = (self.puzzle(), &self.field.session) else {
            return;
        };
        let is_helped = session.read(|game, _| game.is_assisted());
        let answer = self
            .trainer
            .borrow_mut()
            .answer(refused, is_helped, Instant::now());
        let Some(answer) = answer else {
            return;
        };
        let mode = self.trainer.borrow().mode();
        let more = self.trainer.borrow().consequences(answer, Instant::now());
        input::mark_decisive();
        self.ui.text.set_visible(false);
        self.ui.remark.set_visible(false);
        self.verdict
            .show(answer.wrong.is_none(), &answer.headline(), &more);
        session.scene.board().announce(&self.verdict.text());
        if answer.wrong.is_none() {
            self.verdict.celebrate();
        }
        self.verdict.explain(puzzle, answer);
        self.refresh();
        self.tick();
        let is_running = self.trainer.borrow().run_time(Instant::now()).is_some();
        match mode {
            Mode::Run if is_running && answer.wrong.is_none() => self.next(),
            Mode::Run | Mode::Pace => {}
            // The one that is ready will do until there is one for the new rating.
            Mode::Rated(_) | Mode::Course(_) => self.prepare(),
            Mode::Mistakes => {
                self.ready.take();
                self.prepare();
            }
        }
    }

    /// Follows the clock of a run or a drill, and ends a run when it is over.
    fn tick(self: &Rc<Self>) {
        let now = Instant::now();
        let ended = self.trainer.borrow_mut().end_run(now);
        if let Some(is_record) = ended {
            let result = self.trainer.borrow().run_result(is_record);
            self.say(&result);
            if is_record {
                self.field.session.scene.board().celebrate_record();
                self.shell().sound(Sound::Win);
            }
            self.is_waiting.set(false);
            self.ready.take();
            self.prepare();
            self.refresh();
        }
        self.show_counters();
        if let Some(time) = self.trainer.borrow().running_time(now) {
            let wait = Duration::from_millis((1000 - time % 1000).into());
            self.clock.after(self, wait, Self::tick);
        }
    }

    fn counter_values(&self) -> Vec<Counter> {
        let values = self.trainer.borrow().counters(Instant::now());
        let mines = self.field.session.read(|game, _| game.field().mines_left());
        let values = values
            .into_iter()
            .map(|(caption, value)| Counter::new(caption, value));
        [Counter::new(tr!("Mines left"), mines)]
            .into_iter()
            .chain(values)
            .collect()
    }

    fn show_counters(&self) {
        self.counters.show(self.counter_values());
    }

    fn refresh(&self) {
        let (mode, has_puzzle, is_answered, is_running) = {
            let trainer = self.trainer.borrow();
            let is_running = trainer.run_time(Instant::now()).is_some();
            (
                trainer.mode(),
                trainer.posed().is_some(),
                trainer.is_answered(),
                is_running,
            )
        };
        let allowed = self.trainer.borrow().allowed_cells();
        self.field
            .gate
            .set_policy(allowed.map_or(Policy::Any, Policy::Only));
        let ui = &self.ui;
        let is_before_run = mode == Mode::Run && !is_running;
        let can_go_on = is_before_run || has_puzzle && (is_answered || !is_running);
        self.actions
            .set_enabled(TrainAction::Next, can_go_on && !self.is_waiting.get());
        self.actions.set_enabled(
            TrainAction::Lesson,
            self.trainer.borrow().lesson().is_some(),
        );
        ui.next.set_label(&if is_before_run {
            tr!("Start Run")
        } else {
            tr!("Next Puzzle")
        });
        let needs_lesson = self.trainer.borrow().needs_lesson();
        set_class(&ui.lesson, "suggested-action", needs_lesson);
        set_class(
            &ui.next,
            "suggested-action",
            can_go_on && is_answered && !needs_lesson,
        );
        let board = self.field.session.scene.board().widget();
        board.set_sensitive(has_puzzle);
        board.set_opacity(if has_puzzle { 1.0 } else { 0.3 });
        self.field.coach.set_offered(has_puzzle && !is_running);
        self.show_counters();
    }
}
