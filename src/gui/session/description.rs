//! How a game describes itself to the main window.

use std::rc::Rc;

use super::activity::Activity;
use super::shell::Shell;
use crate::gui::kit::art::Picture;
use crate::play::Tab;

/// All that the main window knows of a game.
pub struct GameDescription {
    pub icon: Picture,
    /// In the order of the top frame, Play first.
    pub tabs: &'static [(Tab, BuildActivity)],
}

pub type BuildActivity = fn(&Rc<Shell>) -> Rc<dyn Activity>;
