//! The game's own voice: Read Aloud, and speaking the focus where there is no screen reader.

use std::cell::RefCell;
use std::rc::Rc;
use std::time::Duration;

use gtk::prelude::*;

use crate::gui::kit::listeners::Listeners;
use crate::gui::kit::spoken;
use crate::gui::kit::task::{Task, idle};
use crate::gui::kit::voice::{Problem, Utterance, Voice};
use crate::play::preferences::{READ_ALOUD, SPEAK_FOCUS};
use crate::store::settings::Settings;

pub struct Speaker {
    /// Each comes once.
    pub problems: Listeners<Problem>,
    settings: Rc<Settings>,
    voice: Voice,
    listening: Task,
    following: Task,
    /// Where the focus was when it was last spoken, and the words for it.
    window: glib::WeakRef<gtk::Window>,
    focus: glib::WeakRef<gtk::Widget>,
    words: RefCell<String>,
}

impl Speaker {
    pub fn new(settings: &Rc<Settings>) -> Rc<Self> {
        let (voice, problems) = Voice::new();
        let speaker = Rc::new(Self {
            problems: Listeners::default(),
            settings: settings.clone(),
            voice,
            listening: Task::default(),
            following: Task::default(),
            window: glib::WeakRef::new(),
            focus: glib::WeakRef::new(),
            words: RefCell::default(),
        });
        speaker.await_problem(problems);
        speaker.prepare();
        spoken::connect_focus_changed(&speaker, |speaker| {
            if speaker.settings.get(&SPEAK_FOCUS) {
                // Only where an event leaves the focus is spoken.
                let following = &speaker.following;
                following.run(speaker, idle(Duration::ZERO), |it, ()| it.speak_focus());
            }
        });
        speaker
    }

    /// Gets the voice ready, if Read Aloud is on.
    pub fn prepare(&self) {
        if self.settings.get(&READ_ALOUD) {
            self.voice.prepare();
        }
    }

    fn await_problem(self: &Rc<Self>, problems: async_channel::Receiver<Problem>) {
        let next = async move { (problems.recv().await, problems) };
        self.listening
            .run(self, next, |speaker, (problem, problems)| {
                if let Ok(problem) = problem {
                    speaker.problems.emit(&problem);
                    speaker.await_problem(problems);
                }
            });
    }

    /// Speaks a tile's or a card's word, if Read Aloud is on.
    pub fn read_aloud(&self, utterance: Utterance) {
        if self.settings.get(&READ_ALOUD) {
            self.voice.say(utterance);
        }
    }

    /// The same for a sentence that is announced too, and so is spoken with the focus.
    pub fn read_announcement_aloud(&self, text: &str) {
        if !self.settings.get(&SPEAK_FOCUS) {
            self.read_aloud(Utterance::new(text));
        }
    }

    fn speak_focus(&self) {
        let windows = gtk::Window::list_toplevels().into_iter();
        let mut windows = windows.filter_map(|it| it.downcast::<gtk::Window>().ok());
        let Some(window) = windows.find(GtkWindowExt::is_active) else {
            return;
        };
        let focus = GtkWindowExt::focus(&window);
        let words = focus.as_ref().map(spoken::words).unwrap_or_default();
        let is_renamed = self.words.replace(words.clone()) != words;
        let utterance = if self.window.upgrade().as_ref() != Some(&window) {
            let title = spoken::words(window.upcast_ref());
            Utterance::new(&format!("{title}. {words}")).interrupting()
        } else if self.focus.upgrade() != focus {
            Utterance::new(&words).interrupting()
        } else if is_renamed {
            Utterance::new(&words)
        } else {
            return;
        };
        self.window.set(Some(&window));
        self.focus.set(focus.as_ref());
        self.voice.say(utterance);
    }
}
