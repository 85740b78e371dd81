//! A replay of any of the three games, in the frames of the main window.

use std::any::Any;
use std::cell::{Cell, Ref, RefCell};
use std::rc::Rc;
use std::time::{Duration, Instant};

use glib::clone;
use gtk::cairo;
use gtk::prelude::*;

use super::activity::{Activity, AnySession, Frames, Navigator};
use super::presenter::Presenter;
use super::scene::Scene;
use super::shell::Shell;
use crate::base::game::{Game, Millis, Recording};
use crate::gui::kit::actions::{Actions, Binding, actions};
use crate::gui::kit::builder::layout;
use crate::gui::kit::dialogs;
use crate::gui::kit::listeners::Listeners;
use crate::gui::kit::task::{Task, idle};
use crate::i18n::{self, tr};
use crate::play::Launch;
use crate::play::playback::Playback;
use crate::play::preferences::REPLAY_SPEED;

/// In percent, in the order of the list in the layout.
const SPEEDS: [u32; 6] = [25, 50, 100, 200, 400, 800];
const FRAME: Duration = Duration::from_millis(16);

actions! {
    enum ViewerAction {
        Play "play" ["p"];
        Pause "pause" ["p"];
        StepBack "step-back" ["comma"] Repeats;
        StepForward "step-forward" ["period"] Repeats;
        PlayOn "play-on" ["<Alt>Return"];
        Back "back" ["Escape", "<Alt>Left"];
        NewGame "new-game" ["F2", "<Primary>n"];
    }
}

layout! {
    struct ViewerLayout = "viewer" {
        controls: gtk::Box,
        title: gtk::Label,
        notes: gtk::Box,
        centre: gtk::Box,
        table: gtk::Overlay,
        pointer: gtk::DrawingArea,
        time_line: gtk::Widget,
        transport: gtk::Widget,
        play: gtk::Button,
        pause: gtk::Button,
        seek: gtk::Scale,
        clock: gtk::Label,
        speed: gtk::DropDown,
    }
}

pub struct Viewer<S: Scene> {
    pub scene: Rc<S>,
    /// Another moment is being shown.
    pub moved: Listeners<()>,
    /// The player wants to play on from the end of this recording.
    pub taken_over: Listeners<Recording<S::Game>>,
    shell: Rc<Shell>,
    ui: ViewerLayout,
    /// The actions that the game has added.
    added: RefCell<Vec<Binding>>,
    presenter: Presenter<S>,
    actions: Actions<ViewerAction>,
    kept: RefCell<Vec<Box<dyn Any>>>,
    playback: RefCell<Playback<S::Game>>,
    playing: Task,
    /// The seek bar is being set by the viewer, not by the player.
    following: Cell<bool>,
}

impl<S: Scene> Viewer<S> {
    pub fn new(shell: &Rc<Shell>, recording: Recording<S::Game>, player: Option<&str>) -> Rc<Self> {
        let ui = ViewerLayout::load();
        let presenter = Presenter::<S>::new(shell);
        let playback = Playback::new(recording);
        presenter.prepare(&playback.recording.setup, playback.game.size());
        ui.table.set_child(Some(presenter.scene.board().widget()));
        let heading = ui.controls.first_child();
        ui.controls
            .insert_child_after(&presenter.ui.panel, heading.as_ref());
        let end = playback.recording.duration().max(1);
        ui.seek
            .set_range(place(&playback, 0), place(&playback, end));
        if let Some(name) = player {
            ui.title.set_text(&tr!("Player: {name}", name = name));
        }
        // Media controls run left to right in every language, as their arrows point.
        for part in [
            &ui.time_line,
            &ui.transport,
            ui.seek.upcast_ref(),
            ui.clock.upcast_ref(),
        ] {
            part.set_direction(gtk::TextDirection::Ltr);
        }
        dialogs::bind_choice(&ui.speed, &SPEEDS, &shell.settings, REPLAY_SPEED);

        let viewer = Rc::new(Self {
            scene: presenter.scene.clone(),
            shell: shell.clone(),
            added: RefCell::default(),
            moved: Listeners::default(),
            taken_over: Listeners::default(),
            ui,
            presenter,
            actions: Actions::default(),
            kept: RefCell::default(),
            playback: playback.into(),
            playing: Task::default(),
            following: Cell::default(),
        });
        viewer.connect();
        viewer
    }

    fn connect(self: &Rc<Self>) {
        let viewer = self;
        self.actions.connect(viewer, Self::act);
        self.scene
            .board()
            .blanked
            .add(viewer, |viewer, ()| viewer.paint());
        self.ui.seek.connect_value_changed(clone!(
            #[weak]
            viewer,
            move |seek| {
                if !viewer.following.get() {
                    viewer.jump(|playback| {
                        let now = seek.value() * 1000.0 + f64::from(playback.clock_start);
                        playback.seek(now.round() as Millis);
                    });
                }
            }
        ));
        self.ui.pointer.set_draw_func(clone!(
            #[weak]
            viewer,
            move |area, cr, _, _| {
                let (pointer, trail) = {
                    let playback = viewer.playback.borrow();
                    (playback.pointer, playback.trail())
                };
                let place_of = |point| viewer.scene.board().place_of(point, area);
                let trail = trail
                    .into_iter()
                    .filter_map(|(it, fresh)| Some((place_of(it)?, fresh)));
                // A cairo error stays with the context, for its owner to find.
                let _ = draw_trail(cr, &trail.collect::<Vec<_>>());
                if let Some(place) = pointer.and_then(place_of) {
                    let _ = draw_pointer(cr, place);
                }
            }
        ));
    }

    fn act(self: &Rc<Self>, action: ViewerAction) {
        match action {
            ViewerAction::Play => self.set_playing(true),
            ViewerAction::Pause => self.set_playing(false),
            ViewerAction::StepBack => self.jump(Playback::step_back),
            ViewerAction::StepForward => self.jump(Playback::step_forward),
            ViewerAction::PlayOn => {
                let so_far = self.playback.borrow().so_far();
                self.taken_over.emit(&so_far);
            }
            ViewerAction::Back => self.shell.navigate(Navigator::leave_replay),
            ViewerAction::NewGame => self.shell.launch(Launch::NewGame),
        }
    }

    /// The part of the left frame that scrolls, for a game to add to.
    pub fn notes(&self) -> &gtk::Box {
        &self.ui.notes
    }

    /// Offers a game's own actions while the replay is shown.
    pub fn offer(&self, bindings: &[Binding]) {
        self.added.borrow_mut().extend_from_slice(bindings);
    }

    /// Puts a sign on the time line.
    pub fn mark(&self, at: Millis, sign: &str) {
        let sign = glib::markup_escape_text(sign);
        let at = place(&self.playback.borrow(), at);
        self.ui
            .seek
            .add_mark(at, gtk::PositionType::Top, Some(&sign));
    }

    /// Keeps something alive until the replay is closed.
    pub fn keep(&self, part: impl Any) {
        self.kept.borrow_mut().push(Box::new(part));
    }

    /// Looks at the game as it stands at the moment shown. `look` must touch no widget.
    pub fn read<T>(&self, look: impl FnOnce(&S::Game, Millis) -> T) -> T {
        let playback = self.playback.borrow();
        look(&playback.game, playback.now)
    }

    pub fn recording(&self) -> Recording<S::Game> {
        self.playback.borrow().recording.clone()
    }

    /// Stops, and shows the board as it was just before an input.
    pub fn stop_before(self: &Rc<Self>, input: usize) {
        self.jump(|playback| playback.stop_before(input));
    }

    fn jump(self: &Rc<Self>, to: impl FnOnce(&mut Playback<S::Game>)) {
        self.set_playing(false);
        to(&mut self.playback.borrow_mut());
        self.show();
    }

    fn set_playing(self: &Rc<Self>, playing: bool) {
        let mut pair = [
            (ViewerAction::Play, &self.ui.play),
            (ViewerAction::Pause, &self.ui.pause),
        ];
        pair.rotate_left(playing.into());
        let [(offered, shown), (withdrawn, hidden)] = pair;
        self.actions.set_enabled(offered, true);
        shown.set_visible(true);
        if hidden.is_focus() {
            shown.grab_focus();
        }
        hidden.set_visible(false);
        self.actions.set_enabled(withdrawn, false);
        if !playing {
            return self.playing.cancel();
        }
        if self.playback.borrow().is_at_end() {
            self.playback.borrow_mut().stop_before(0);
        }
        let now = self.playback.borrow().now;
        self.play_from(now.into(), Instant::now());
    }

    /// On a slow machine, a frame callback would leave idle work no turn: GTK's own included,
    /// such as joining the screen reader's bus.
    fn play_from(self: &Rc<Self>, millis: f64, since: Instant) {
        self.playing.run(self, idle(FRAME), move |viewer, ()| {
            let percent = SPEEDS
                .get(viewer.ui.speed.selected() as usize)
                .unwrap_or(&100);
            let now = Instant::now();
            let millis = millis + (now - since).as_secs_f64() * 10.0 * f64::from(*percent);
            viewer.playback.borrow_mut().seek(millis as Millis);
            viewer.show();
            let is_at_end = viewer.playback.borrow().is_at_end();
            if is_at_end {
                viewer.set_playing(false)
            } else {
                viewer.play_from(millis, now)
            }
        });
    }

    fn paint(&self) {
        self.presenter
            .paint(Ref::map(self.playback.borrow(), |playback| &playback.game));
        self.ui.pointer.queue_draw();
    }

    fn show(&self) {
        let playback = self.playback.borrow();
        let game = &playback.game;
        let now = playback.now;
        let seconds = place(&playback, playback.now);
        let times = [game.elapsed(now).unwrap_or(0), playback.final_time];
        let counters = S::counters(game, now);
        let is_over = game.outcome().is_some();
        let pointed = playback.pointer.and_then(|point| point.cell(game.size()));
        drop(playback);

        self.moved.emit(&());
        if let Some(at) = pointed {
            self.scene.board().reveal(at);
        }
        self.paint();
        self.presenter.counters.show(counters);
        self.following.set(true);
        self.ui.seek.set_value(seconds);
        self.following.set(false);
        let [now, duration] = times.map(i18n::seconds);
        self.ui.clock.set_text(&format!("{now} / {duration}"));
        self.actions.set_enabled(ViewerAction::PlayOn, !is_over);
    }
}

impl<S: Scene> Activity for Viewer<S> {
    fn frames(&self) -> Frames {
        Frames::new(&self.ui.controls, &self.ui.notes, &self.ui.centre)
    }

    fn bindings(&self) -> Vec<Binding> {
        let zoom = &self.presenter.actions.bindings;
        [&self.actions.bindings[..], zoom, &self.added.borrow()].concat()
    }

    fn shown(self: Rc<Self>) {
        self.show();
        self.set_playing(true);
        self.ui.pause.grab_focus();
    }

    fn session(&self) -> Option<Rc<dyn AnySession>> {
        None
    }
}

/// A moment's place on the seek bar, which counts the player's seconds.
fn place<G: Game>(playback: &Playback<G>, at: Millis) -> f64 {
    (f64::from(at) - f64::from(playback.clock_start)) / 1000.0
}

fn draw_trail(cr: &cairo::Context, trail: &[((f64, f64), f64)]) -> Result<(), cairo::Error> {
    cr.set_line_cap(cairo::LineCap::Round);
    for (&((x, y), freshness), &(before, _)) in trail.iter().zip(trail.iter().skip(1)) {
        // An orange that shows on light and on dark cells.
        cr.set_source_rgba(0.95, 0.4, 0.05, 0.85 * freshness);
        cr.set_line_width(1.0 + 2.5 * freshness);
        cr.move_to(x, y);
        cr.line_to(before.0, before.1);
        cr.stroke()?;
    }
    Ok(())
}

fn draw_pointer(cr: &cairo::Context, (x, y): (f64, f64)) -> Result<(), cairo::Error> {
    const ARROW: [(f64, f64); 7] = [
        (0.0, 0.0),
        (0.0, 20.0),
        (5.0, 15.5),
        (8.5, 23.0),
        (12.0, 21.5),
        (8.5, 14.0),
        (15.0, 14.0),
    ];
    for (across, down) in ARROW {
        cr.line_to(x + across, y + down);
    }
    cr.close_path();
    cr.set_line_join(cairo::LineJoin::Round);
    cr.set_line_width(3.5);
    cr.set_source_rgb(1.0, 1.0, 1.0);
    cr.stroke_preserve()?;
    cr.set_source_rgb(0.1, 0.1, 0.12);
    cr.fill()
}
