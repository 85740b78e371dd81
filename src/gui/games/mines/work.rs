//! One question to the solver at a time, off the GTK thread.

use std::cell::Cell;

use crate::games::mines::solver::Control;
use crate::gui::kit::task::{Timer, off_thread};

/// Starting more work, stopping or dropping this cancels the solver and drops its answer.
#[derive(Default)]
pub struct Work {
    answer: Timer,
    control: Cell<Option<Control>>,
}

impl Work {
    pub fn start<T: Send + 'static>(
        &self,
        work: impl FnOnce(&Control) -> T + Send + 'static,
        then: impl FnOnce(T) + 'static,
    ) -> Control {
        self.stop();
        let control = Control::new();
        self.control.set(Some(control.clone()));
        let for_worker = control.clone();
        self.answer
            .run(async move { then(off_thread(move || work(&for_worker)).await) });
        control
    }

    pub fn stop(&self) {
        self.answer.stop();
        self.control.take().inspect(Control::cancel);
    }
}

impl Drop for Work {
    fn drop(&mut self) {
        self.stop();
    }
}
