//! The options that the next game is dealt by, as the settings keep them.

use std::path::PathBuf;

use crate::base::setting::{Key, key};
use crate::games::pairs::preferences::{OPTIONS, PARTNERS, Partners, UNTIMED};
use crate::games::pairs::rules::{Options, Pace};
use crate::store::settings::Settings;

const FOLDER: Key<Option<PathBuf>> = key!("pairs-photos", None);

#[derive(Clone)]
pub struct Choices {
    pub options: Options,
    /// Remembered while another set is played, too.
    pub folder: Option<PathBuf>,
    /// Its ID. With none, it is the deck that was last chosen, which the store remembers.
    pub deck: Option<String>,
    pub partners: Partners,
}

impl Choices {
    pub fn read(settings: &Settings) -> Self {
        let mut options = settings.get(&OPTIONS);
        if settings.get(&UNTIMED) {
            options.pace = Pace::Untimed;
        }
        Self {
            options,
            folder: settings.get(&FOLDER),
            deck: None,
            partners: settings.get(&PARTNERS),
        }
    }

    /// Untimed is a preference of its own. Turning that off brings the last timed pace back.
    pub fn write(&self, settings: &Settings) {
        let mut options = self.options;
        settings.set(&UNTIMED, &(options.pace == Pace::Untimed));
        if options.pace == Pace::Untimed {
            options.pace = settings.get(&OPTIONS).pace;
        }
        settings.set(&OPTIONS, &options);
        settings.set(&FOLDER, &self.folder);
        settings.set(&PARTNERS, &self.partners);
    }
}
