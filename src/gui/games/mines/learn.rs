//! The Learn tab: the course, one exercise at a time.

use std::cell::{Cell, RefCell};
use std::rc::Rc;
use std::time::Instant;

use gtk::accessible::Property;
use gtk::prelude::*;
use strum::IntoEnumIterator;

use super::minefield::Minefield;
use super::scene::MinesScene;
use super::solve::solve;
use super::stages::StageList;
use super::verdict::{VerdictCard, blank};
use crate::base::chance::fresh_seed;
use crate::base::game::Game;
use crate::base::grid::Pos;
use crate::games::mines::preferences::LESSON;
use crate::games::mines::rules::{Event, Setup};
use crate::games::mines::solver::{Lesson, NoBoard, Pattern};
use crate::games::mines::trainer::{Exercise, Stage};
use crate::gui::kit::actions::{Actions, Binding, actions};
use crate::gui::kit::builder::{layout, scroll_to, set_class};
use crate::gui::kit::counters::{Counter, Counters};
use crate::gui::kit::input;
use crate::gui::kit::spoken;
use crate::gui::kit::task::Task;
use crate::gui::session::activity::{Activity, AnySession, Frames};
use crate::gui::session::scene::Scene;
use crate::gui::session::shell::Shell;
use crate::gui::session::{Session, Update};
use crate::i18n::{list, tr};
use crate::play::Launch;
use crate::play::gate::{Policy, Refusal};
use crate::play::training::{Course, Mode, Progress, StageState, Trainer};

actions! {
    enum LearnAction {
        Continue "continue" [];
        Previous "previous" ["<Alt>p"];
        Next "next" ["<Alt>n"];
        Again "try-again" ["F2"];
        Choose "choose" ["<Alt>l"];
    }
}

layout! {
    struct LearnLayout = "mines-learn" {
        controls: gtk::Box,
        notes: gtk::Box,
        stages: gtk::MenuButton,
        stages_face: gtk::Widget,
        stage_name: gtk::Label,
        stage_number: gtk::Label,
        stage_progress: gtk::ProgressBar,
        counters: gtk::Box,
        go_on: gtk::Button,
        hint: gtk::Button,
        task: gtk::Widget,
        title: gtk::Label,
        text: gtk::Label,
    }
}

/// How far the exercise on show has got.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Phase {
    /// Its board is being made.
    Waiting,
    Solving,
    Done,
}

struct Learn {
    ui: LearnLayout,
    field: Rc<Minefield>,
    actions: Actions<LearnAction>,
    counters: Counters,
    stages: StageList,
    verdict: VerdictCard,
    course: RefCell<Course>,
    trainer: RefCell<Trainer>,
    /// `None` until the store has said where the player left off.
    exercise: Cell<Option<Exercise>>,
    phase: Cell<Phase>,
    loading: Task,
    making: Task,
}

pub fn build(shell: &Rc<Shell>) -> Rc<dyn Activity> {
    let ui = LearnLayout::load();
    let session = Session::<MinesScene>::practice(shell, blank());
    let field = Minefield::new(session, &ui.notes, &ui.hint);
    // A menu button centres what it holds.
    if let Some(holder) = ui.stages_face.parent() {
        holder.set_halign(gtk::Align::Fill);
    }
    let learn = Rc::new(Learn {
        actions: Actions::default(),
        counters: Counters::new(&ui.counters),
        stages: StageList::new(&ui.stages),
        verdict: VerdictCard::new(&field, &ui.notes),
        course: Course::new(&shell.store, &[]).into(),
        trainer: Trainer::new(&shell.store, &[], None).into(),
        exercise: Cell::default(),
        phase: Cell::new(Phase::Waiting),
        loading: Task::default(),
        making: Task::default(),
        field,
        ui,
    });
    learn.actions.connect(&learn, Learn::act);
    learn.field.session.updates.add(&learn, Learn::on_update);
    learn.field.gate.refused.add(&learn, |learn, refusal| {
        if let Refusal::NotAllowed(cells) = refusal {
            learn.judge_answer(cells);
        }
    });
    learn.stages.connect_chosen(glib::clone!(
        #[weak]
        learn,
        move |stage| {
            let entry = learn.course.borrow().entry(stage);
            learn.open(entry);
        }
    ));
    learn.refresh();
    learn
}

impl Activity for Learn {
    fn frames(&self) -> Frames {
        Frames::new(
            &self.ui.controls,
            &self.ui.notes,
            self.field.session.scene.board().widget(),
        )
    }

    fn bindings(&self) -> Vec<Binding> {
        [&self.field.bindings()[..], &self.actions.bindings].concat()
    }

    /// The store is read each time, since the Puzzles tab or a restored backup may have changed it.
    fn shown(self: Rc<Self>) {
        let store = &self.shell().store;
        let done = store.exercises_done();
        let attempts = store.attempts();
        let stored = async { (done.await, attempts.await) };
        self.loading.run(&self, stored, |learn, (done, attempts)| {
            learn
                .course
                .replace(Course::new(&learn.shell().store, &done));
            learn.trainer.borrow_mut().progress = Progress::of(&attempts);
            match learn.exercise.get() {
                Some(_) => learn.refresh(),
                None => learn.open(learn.first_exercise()),
            }
        });
        self.speak();
    }

    fn launch(self: Rc<Self>, launch: Launch) {
        if let Launch::Learn(lesson) = launch {
            self.open(Exercise::Lesson(lesson));
        }
    }

    fn session(&self) -> Option<Rc<dyn AnySession>> {
        Some(self.field.session.clone())
    }
}

impl Learn {
    fn shell(&self) -> &Rc<Shell> {
        &self.field.session.shell
    }

    /// The one that the `lesson` setting names.
    fn lesson_asked_for(&self) -> Option<Exercise> {
        let number = self.shell().settings.get(&LESSON)?;
        let mut lessons = Lesson::iter().take(number.max(1) as usize);
        lessons.next_back().map(Exercise::Lesson)
    }

    fn first_exercise(&self) -> Exercise {
        let course = self.course.borrow();
        let resumed = || course.resume(&self.trainer.borrow().progress);
        let exercise = self.lesson_asked_for().or_else(resumed);
        exercise.unwrap_or_else(|| course.entry(Stage::Evil))
    }

    /// What Continue leads to. `None` once all is done and mastered.
    fn following(&self) -> Option<Exercise> {
        let progress = &self.trainer.borrow().progress;
        self.course.borrow().after(self.exercise.get()?, progress)
    }

    fn act(self: &Rc<Self>, action: LearnAction) {
        let all = Exercise::all();
        let place = all.iter().position(|&it| Some(it) == self.exercise.get());
        let Some(place) = place else {
            return;
        };
        match action {
            LearnAction::Next if self.phase.get() != Phase::Done => {
                self.open(all[(place + 1) % all.len()]);
            }
            LearnAction::Continue | LearnAction::Next => {
                input::mark_decisive();
                match self.following() {
                    Some(exercise) => self.open(exercise),
                    None => self.shell().launch(Launch::Train(None)),
                }
            }
            LearnAction::Previous => self.open(all[place.saturating_sub(1)]),
            LearnAction::Again => self.open(all[place]),
            LearnAction::Choose => self.ui.stages.popup(),
        }
    }

    fn open(self: &Rc<Self>, exercise: Exercise) {
        if self.lesson_asked_for().is_some_and(|it| it != exercise) {
            self.shell().settings.set(&LESSON, &None);
        }
        self.exercise.set(Some(exercise));
        self.making.cancel();
        self.verdict.hide();
        self.field.coach.lesson.set(match exercise {
            Exercise::Lesson(lesson) => Some(lesson),
            _ => None,
        });
        self.ui.title.set_text(&exercise.title());
        self.ui.text.set_text(&exercise.text());
        scroll_to(self.ui.notes.upcast_ref());
        if let Some(setup) = exercise.ready_setup(fresh_seed()) {
            return self.start(Ok(setup));
        }
        self.phase.set(Phase::Waiting);
        self.field.start(blank());
        self.refresh();
        match exercise {
            Exercise::Puzzle(theme, _) => self.make_puzzle(theme),
            Exercise::Board(level, grade) => {
                let seed = fresh_seed();
                let setup = solve(move |control| Exercise::deal(level, grade, seed, control));
                self.making
                    .run(self, setup, |learn, setup| learn.start(setup));
            }
            Exercise::FirstClick | Exercise::Lesson(_) | Exercise::PatternBoard(_) => {}
        }
    }

    fn make_puzzle(self: &Rc<Self>, theme: Pattern) {
        self.trainer.borrow_mut().set_mode(Mode::Course(theme));
        let order = self.trainer.borrow().order(fresh_seed());
        let posed = solve(move |control| order(control).ok_or(NoBoard::Cancelled));
        self.making.run(self, posed, |learn, posed| {
            let setup = posed.map(|posed| {
                let setup = posed.puzzle.setup();
                learn.trainer.borrow_mut().pose(Some(posed), Instant::now());
                learn.ui.text.set_text(&learn.trainer.borrow().question());
                setup
            });
            learn.start(setup);
        });
    }

    fn start(&self, setup: Result<Setup, String>) {
        match setup {
            Ok(setup) => {
                self.field.start(setup);
                self.phase.set(Phase::Solving);
                self.refresh();
                self.speak();
            }
            Err(cause) => self.field.coach.explainer.announce(&cause),
        }
    }

    /// Gives the focus to where the player goes on, with the words for it.
    fn speak(&self) {
        let ui = &self.ui;
        let board = self.field.session.scene.board();
        let name_button = |name: &str| spoken::set_name(&ui.go_on, name);
        match self.phase.get() {
            _ if !ui.controls.is_mapped() => {}
            Phase::Waiting => {}
            Phase::Solving => {
                board.grab_focus();
                board.announce(&format!("{}. {}", ui.title.text(), ui.text.text()));
                name_button(&tr!("Continue"));
            }
            Phase::Done => {
                // Orca does not always speak a description, so the verdict joins the name.
                name_button(&crate::i18n::list([tr!("Continue"), self.verdict.text()]));
                ui.go_on.grab_focus();
            }
        }
    }

    fn on_update(self: &Rc<Self>, update: &Update<MinesScene>) {
        self.show_counters();
        let (Update::Played(events), Some(exercise), Phase::Solving) =
            (update, self.exercise.get(), self.phase.get())
        else {
            return;
        };
        let is_met = || self.field.session.read(|game, _| exercise.is_met(game));
        match (exercise, &events[..]) {
            (Exercise::Puzzle(..), [Event::Opened { .. }]) => self.judge_answer(&[]),
            (_, [_]) if is_met() => self.finish(exercise, &exercise.praise()),
            _ => {}
        }
    }

    /// A puzzle's move is played only if it is right. Otherwise these are its cells.
    fn judge_answer(&self, refused: &[Pos]) {
        let is_helped = self.field.session.read(|game, _| game.is_assisted());
        let now = Instant::now();
        let answer = self.trainer.borrow_mut().answer(refused, is_helped, now);
        let puzzle = self.trainer.borrow().posed().map(|it| it.puzzle.clone());
        let (Some(answer), Some(puzzle), Some(exercise)) = (answer, puzzle, self.exercise.get())
        else {
            return;
        };
        if answer.wrong.is_some() {
            input::mark_decisive();
            self.verdict
                .show(false, &answer.headline(), &tr!("Try another cell."));
        } else {
            self.finish(exercise, &answer.headline());
        }
        self.verdict.explain(puzzle, answer);
    }

    fn finish(&self, exercise: Exercise, headline: &str) {
        input::mark_decisive();
        self.phase.set(Phase::Done);
        self.course.borrow_mut().finish(exercise);
        let stage = exercise.stage();
        let following = self.following();
        let is_stage_over = following.is_none_or(|it| it.stage() != stage);
        self.verdict
            .show(true, headline, &self.outlook(exercise, following));
        self.verdict.celebrate();
        if is_stage_over && exercise != Exercise::FirstClick {
            self.field.session.scene.board().celebrate_record();
        }
        self.refresh();
        self.speak();
    }

    /// Says what an exercise has earned, and what comes next.
    fn outlook(&self, done: Exercise, following: Option<Exercise>) -> String {
        let stage = done.stage();
        let next = match following {
            None => return tr!("You have mastered the whole course. The puzzles never run out."),
            Some(next) if next.stage() == stage => {
                return match done {
                    Exercise::Puzzle(..) => String::new(),
                    _ => tr!("Next: {title}", title = next.title()),
                };
            }
            Some(next) if self.course.borrow().is_done(next) => tr!(
                "You have finished the course. Next, more puzzles to master: {title}",
                title = next.stage().title()
            ),
            Some(next) => tr!("Next: {title}", title = next.stage().title()),
        };
        let earned = match self.state(stage) {
            StageState::Open => return next,
            StageState::Done => tr!("This stage is done."),
            StageState::Mastered => tr!("You have mastered this stage."),
        };
        format!("{earned}\n{next}")
    }

    fn state(&self, stage: Stage) -> StageState {
        let progress = &self.trainer.borrow().progress;
        self.course.borrow().state(stage, progress)
    }

    fn show_counters(&self) {
        let mines = self.field.session.read(|game, _| game.field().mines_left());
        self.counters
            .show(vec![Counter::new(tr!("Mines left"), mines)]);
    }

    fn refresh(&self) {
        let ui = &self.ui;
        let phase = self.phase.get();
        let allowed = match (self.exercise.get(), phase) {
            (Some(Exercise::Puzzle(..)), Phase::Solving) => self.trainer.borrow().allowed_cells(),
            _ => None,
        };
        self.field
            .gate
            .set_policy(allowed.map_or(Policy::Proven, Policy::Only));
        self.field.coach.set_offered(phase == Phase::Solving);
        self.actions
            .set_enabled(LearnAction::Continue, phase == Phase::Done);
        set_class(&ui.go_on, "suggested-action", phase == Phase::Done);
        ui.task
            .set_visible(phase != Phase::Done && self.exercise.get().is_some());
        let board = self.field.session.scene.board().widget();
        board.set_sensitive(phase != Phase::Waiting);
        board.set_opacity(if phase == Phase::Waiting { 0.3 } else { 1.0 });
        self.show_counters();
        if let Some(exercise) = self.exercise.get() {
            self.show_stage(exercise);
        }
    }

    fn show_stage(&self, exercise: Exercise) {
        let ui = &self.ui;
        let stage = exercise.stage();
        let number = tr!(
            "Stage {number} of {count}",
            number = stage.number(),
            count = Stage::ALL.len()
        );
        ui.stage_name.set_text(&stage.title());
        ui.stage_number.set_text(&number);
        let exercises = stage.exercises();
        let before = exercises.iter().take_while(|&&it| it != exercise).count();
        let passed = before + usize::from(self.phase.get() == Phase::Done);
        ui.stage_progress
            .set_fraction(passed as f64 / exercises.len() as f64);
        let name = list([number, stage.title()]);
        ui.stages.update_property(&[Property::Label(&name)]);
        self.stages.show(stage, |stage| self.state(stage));
    }
}
