//! The options that the next game is dealt by, as the settings keep them.

use std::path::PathBuf;

use crate::base::setting::{Key, Setting};
use crate::games::pairs::rules::{Options, Pace};
use crate::gui::app::preferences::UNTIMED;
use crate::store::settings::Settings;

const OPTIONS: Key<Options> = Key::new("pairs-options", Options::USUAL);
const FOLDER: Key<Option<PathBuf>> = Key::new("pairs-photos", None);

#[derive(Clone)]
pub struct Choices {
    pub options: Options,
    /// Remembered while another set is played, too.
    pub folder: Option<PathBuf>,
}

impl Choices {
    pub fn read(settings: &Settings) -> Self {
        let mut options = settings.get(&OPTIONS);
        if settings.get(&UNTIMED) {
            options.pace = Pace::Untimed;
        }
        let folder = settings.get(&FOLDER);
        Self { options, folder }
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
    }
}

impl Setting for Options {
    fn write(&self) -> String {
        self.category()
    }

    fn read(text: &str) -> Option<Self> {
        Self::from_category(text)
    }
}

/// Written as a URI, which can hold any folder's name on one line. A plain path is read too.
impl Setting for Option<PathBuf> {
    const KEEPS_CASE: bool = true;

    fn write(&self) -> String {
        let uri = self
            .as_ref()
            .and_then(|path| glib::filename_to_uri(path, None).ok());
        uri.unwrap_or_default().into()
    }

    fn read(text: &str) -> Option<Self> {
        let path = glib::filename_from_uri(text).map_or_else(|_| text.into(), |(path, _)| path);
        Some((!text.is_empty()).then_some(path))
    }
}
