//! The way to play, and the button that plays a deck.

use std::rc::Rc;

use gtk::prelude::*;

use super::pair_list::radio;
use crate::games::pairs::rules::Options;
use crate::gui::games::pairs::choices::Choices;
use crate::gui::kit::builder::layout;
use crate::store::settings::Settings;

layout! {
    pub struct PlayLayout = "decks-play" {
        bar: gtk::Box,
        ways: gtk::Box,
        play: gtk::Button,
    }
}

/// The way is the one in the options of Animal Pairs.
pub fn build(settings: &Rc<Settings>) -> PlayLayout {
    let ui = PlayLayout::load();
    let down = radio(&Options::way_name(false), None);
    let up = radio(&Options::way_name(true), Some(&down));
    for (button, face_up) in [(down, false), (up, true)] {
        let own = settings.clone();
        button.connect_map(move |button| {
            if Choices::read(&own).options.face_up == face_up {
                button.set_active(true);
            }
        });
        let settings = settings.clone();
        button.connect_toggled(move |button| {
            let mut choices = Choices::read(&settings);
            if button.is_active() && choices.options.face_up != face_up {
                choices.options.face_up = face_up;
                choices.write(&settings);
            }
        });
        ui.ways.append(&button);
    }
    ui
}
