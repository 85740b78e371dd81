//! Asking the solver, off the GTK thread.

use std::fmt::Display;

use crate::games::mines::solver::Control;
use crate::gui::kit::task::{Cancel, attempt};

impl Cancel for Control {
    fn cancel(&self) {
        Self::cancel(self);
    }
}

/// The answer, or in words why there is none. Dropping the future stops the solver.
pub async fn solve<T: Send + 'static, E: Display + Send + 'static>(
    question: impl FnOnce(&Control) -> Result<T, E> + Send + 'static,
) -> Result<T, String> {
    attempt(Control::new(), question).await
}
