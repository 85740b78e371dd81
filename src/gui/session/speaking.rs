//! The game's own voice: Read Aloud, and speaking the focus where there is no screen reader.

use std::cell::RefCell;
use std::rc::Rc;
use std::time::Duration;

use gtk::prelude::*;

use super::shell::Shell;
use crate::gui::kit::spoken;
use crate::gui::kit::task::{Task, idle};
use crate::gui::kit::voice::{Problem, Utterance, Voice};
use crate::play::preferences::{READ_ALOUD, SPEAK_FOCUS};

pub struct Speaker {
    voice: Voice,
    problems: async_channel::Receiver<Problem>,
    listening: Task,
    following: Task,
    /// Where the focus was when it was last spoken, and the words for it.
    window: glib::WeakRef<gtk::Window>,
    focus: glib::WeakRef<gtk::Widget>,
    words: RefCell<String>,
}

impl Speaker {
    pub fn new() -> Self {
        let (voice, problems) = Voice::new();
        Self {
            voice,
            problems,
            listening: Task::default(),
            following: Task::default(),
            window: glib::WeakRef::new(),
            focus: glib::WeakRef::new(),
            words: RefCell::default(),
        }
    }
}

impl Shell {
    pub fn connect_voice(self: &Rc<Self>) {
        self.await_problem();
        spoken::connect_focus_changed(self, |shell| {
            if shell.settings.get(&SPEAK_FOCUS) {
                // Only where an event leaves the focus is spoken.
                let following = &shell.speaker.following;
                following.run(shell, idle(Duration::ZERO), |shell, ()| shell.speak_focus());
            }
        });
    }

    fn await_problem(self: &Rc<Self>) {
        let problems = self.speaker.problems.clone();
        let problem = async move { problems.recv().await };
        self.speaker.listening.run(self, problem, |shell, problem| {
            if let Ok(problem) = problem {
                shell.toast(&problem.to_string());
                shell.await_problem();
            }
        });
    }

    /// Speaks a tile's or a card's word, if Read Aloud is on.
    pub fn read_aloud(&self, utterance: Utterance) {
        if self.settings.get(&READ_ALOUD) {
            self.speaker.voice.say(utterance);
        }
    }

    /// The same for a sentence that is announced too, and so is spoken with the focus.
    pub fn read_announcement_aloud(&self, text: &str) {
        if !self.settings.get(&SPEAK_FOCUS) {
            self.read_aloud(Utterance::new(text));
        }
    }

    fn speak_focus(&self) {
        let speaker = &self.speaker;
        let windows = gtk::Window::list_toplevels().into_iter();
        let mut windows = windows.filter_map(|it| it.downcast::<gtk::Window>().ok());
        let Some(window) = windows.find(GtkWindowExt::is_active) else {
            return;
        };
        let focus = GtkWindowExt::focus(&window);
        let words = focus.as_ref().map(spoken::words).unwrap_or_default();
        let is_renamed = speaker.words.replace(words.clone()) != words;
        let utterance = if speaker.window.upgrade().as_ref() != Some(&window) {
            let title = spoken::words(window.upcast_ref());
            Utterance::new(&format!("{title}. {words}")).interrupting()
        } else if speaker.focus.upgrade() != focus {
            Utterance::new(&words).interrupting()
        } else if is_renamed {
            Utterance::new(&words)
        } else {
            return;
        };
        speaker.window.set(Some(&window));
        speaker.focus.set(focus.as_ref());
        speaker.voice.say(utterance);
    }
}
