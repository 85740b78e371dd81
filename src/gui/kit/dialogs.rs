//! Modal messages and windows.

use std::path::PathBuf;
use std::rc::Rc;

use gtk::accessible::Property;
use gtk::prelude::*;
use gtk::{MessageType, ResponseType};

use super::art::{self, Picture};
use super::builder::{children, layout};
use super::keymap::bind_key;
use super::{input, menu_focus, spoken, visibility};
use crate::base::setting::{Key, Setting, key};
use crate::i18n::tr;
use crate::store::settings::Settings;

/// Where the last file was chosen.
const FOLDER: Key<Option<PathBuf>> = key!("chooser-folder", None);

layout! {
    struct MessageLayout = "message" {
        dialog: gtk::MessageDialog,
        picture: gtk::Image,
    }
}

layout! {
    struct PictureButtonLayout = "picture-button" {
        button: gtk::Button,
        symbol: gtk::Image,
        label: gtk::Label,
    }
}

/// A message being put together. Its texts are never read as markup.
#[must_use]
pub struct Message {
    dialog: gtk::MessageDialog,
    picture: gtk::Image,
    is_unasked: bool,
    acts: Vec<Box<dyn Fn()>>,
    escape: Option<usize>,
}

impl Message {
    pub fn new(kind: MessageType, heading: &str, body: &str) -> Self {
        let MessageLayout { dialog, picture } = MessageLayout::load();
        dialog.set_message_type(kind);
        dialog.set_text(Some(heading));
        dialog.set_secondary_text(Some(body));
        dialog.update_property(&[Property::Label(heading), Property::Description(body)]);
        dialog.add_css_class(match kind {
            MessageType::Error => "fault",
            MessageType::Warning => "caution",
            _ => "news",
        });
        for label in children(&dialog.message_area()).flat_map(Cast::downcast::<gtk::Label>) {
            // A long path or ID has no spaces to break at.
            label.set_wrap_mode(gtk::pango::WrapMode::WordChar);
            label.set_max_width_chars(34);
            label.set_justify(gtk::Justification::Center);
        }
        Self {
            dialog,
            picture,
            is_unasked: false,
            acts: Vec::new(),
            escape: None,
        }
    }

    pub fn picture(self, picture: Picture) -> Self {
        self.picture.set_paintable(Some(&art::paintable(picture)));
        self.area().prepend(&self.picture);
        self
    }

    /// It may come while the player's hands are busy, so it waits for them to pause.
    pub fn unasked(self) -> Self {
        Self {
            is_unasked: true,
            ..self
        }
    }

    /// The window behind it goes on taking input.
    pub fn not_modal(self) -> Self {
        self.dialog.set_modal(false);
        self
    }

    /// Adds a button after the others. The last one is the default.
    pub fn button(self, label: &str, act: impl Fn() + 'static) -> Self {
        // `add_button` would make a mnemonic of the label, which GTK 4.8 then speaks twice.
        self.add_button(&gtk::Button::with_label(label), act)
    }

    /// Like [`Self::button`], with a symbol above the label.
    pub fn picture_button(
        self,
        symbol: &'static str,
        label: &str,
        act: impl Fn() + 'static,
    ) -> Self {
        let ui = PictureButtonLayout::load();
        ui.symbol.set_paintable(Some(&art::symbol(symbol)));
        ui.label.set_text(label);
        ui.button.update_property(&[Property::Label(label)]);
        self.add_button(&ui.button, act)
    }

    fn add_button(mut self, button: &gtk::Button, act: impl Fn() + 'static) -> Self {
        let response = ResponseType::Other(self.acts.len() as u16);
        self.dialog.add_action_widget(button, response);
        self.acts.push(Box::new(act));
        self
    }

    /// Adds a button that Escape stands for too.
    pub fn cancel(self, label: &str, act: impl Fn() + 'static) -> Self {
        let escape = Some(self.acts.len());
        Self {
            escape,
            ..self.button(label, act)
        }
    }

    /// Adds a widget below the text.
    pub fn extra(self, widget: &impl IsA<gtk::Widget>) -> Self {
        self.area().append(widget);
        self
    }

    fn area(&self) -> gtk::Box {
        self.dialog
            .message_area()
            .downcast()
            .expect("the message area is a box")
    }

    pub fn show(self, parent: &impl IsA<gtk::Window>) -> gtk::MessageDialog {
        let Self {
            dialog,
            acts,
            escape,
            is_unasked,
            ..
        } = if self.acts.is_empty() {
            self.button(&tr!("OK"), || {})
        } else {
            self
        };
        let default = ResponseType::Other(acts.len() as u16 - 1);
        dialog.connect_response(move |dialog, response| {
            dialog.destroy();
            let chosen = if let ResponseType::Other(index) = response {
                Some(index.into())
            } else {
                escape
            };
            if let Some(index) = chosen {
                acts[index]();
            }
        });
        dialog.set_default_response(default);
        if let Some(button) = dialog.widget_for_response(default) {
            button.add_css_class("suggested-action");
            button.grab_focus();
        }
        show_over(dialog.upcast_ref(), parent, is_unasked);
        dialog
    }
}

/// Asks before something is deleted. A word must be typed, which a small child will not do.
pub fn confirm_deletion(
    parent: &impl IsA<gtk::Window>,
    question: &str,
    loss: &str,
    delete: impl Fn() + 'static,
) {
    // Translators: the word that must be typed before something is deleted. Keep it short.
    let word = tr!("delete");
    let request = tr!("To go on, type “{word}”.", word = word);
    let entry = gtk::Entry::builder().activates_default(true).build();
    entry.update_property(&[Property::Label(&request)]);
    let body = format!("{loss}\n\n{request}");
    let dialog = Message::new(MessageType::Question, question, &body)
        .extra(&entry)
        .button(&tr!("Cancel"), || {})
        .button(&tr!("Delete"), delete)
        .show(parent);
    entry.grab_focus();
    if let Some(button) = dialog.default_widget() {
        button.remove_css_class("suggested-action");
        button.add_css_class("destructive-action");
        button.set_sensitive(false);
        entry.connect_changed(move |entry| {
            button.set_sensitive(entry.text().trim().to_lowercase() == word.to_lowercase());
        });
    }
}

pub fn error(parent: &impl IsA<gtk::Window>, heading: &str, cause: &str) {
    Message::new(MessageType::Error, heading, cause).show(parent);
}

/// Shows a window over its parent, until Escape or its close button ends it.
pub fn present(window: &gtk::Window, parent: &impl IsA<gtk::Window>) {
    window.set_modal(true);
    window.set_destroy_with_parent(true);
    bind_key(window, "Escape", GtkWindowExt::close);
    show_over(window, parent, false);
}

fn show_over(window: &gtk::Window, parent: &impl IsA<gtk::Window>, is_unasked: bool) {
    window.set_transient_for(Some(parent));
    // GTK 4.8 would still touch a parent that is freed before this window is.
    window.connect_unrealize(|window| window.set_transient_for(gtk::Window::NONE));
    input::filter(window, is_unasked);
    visibility::watch(window);
    spoken::watch(window);
    menu_focus::watch(window, std::convert::identity);
    let focus = GtkWindowExt::focus(window);
    window.present();
    // GTK 4.8 tells a screen reader nothing of a window whose focus was set before it was shown.
    if focus.is_some() {
        GtkWindowExt::set_focus(window, gtk::Widget::NONE);
        GtkWindowExt::set_focus(window, focus.as_ref());
    }
}

/// Keeps `owner` alive for as long as its window is open.
pub fn keep_while_open<T: 'static>(window: &gtk::Window, owner: T) {
    let owner = std::cell::Cell::new(Some(owner));
    window.connect_unrealize(move |_| drop(owner.take()));
}

/// Has a list of choices show and set a number. One that is not listed shows as the next larger.
pub fn bind_choice(
    list: &gtk::DropDown,
    values: &'static [u32],
    settings: &Rc<Settings>,
    key: Key<u32>,
) {
    let now = settings.get(&key);
    let settings = settings.clone();
    list.set_selected(
        values
            .partition_point(|&value| value < now)
            .min(values.len() - 1) as u32,
    );
    spoken::name_choice(list);
    list.connect_selected_notify(move |list| {
        if let Some(value) = values.get(list.selected() as usize) {
            settings.set(&key, value);
        }
    });
}

/// Asks for a file or folder with the platform's own chooser, which starts where it last ended.
pub async fn choose(chooser: gtk::FileChooserNative, settings: Rc<Settings>) -> Option<PathBuf> {
    choose_several(chooser, settings).await.pop()
}

/// [`choose`] for a chooser that can select several. None, if it is cancelled.
pub async fn choose_several(
    chooser: gtk::FileChooserNative,
    settings: Rc<Settings>,
) -> Vec<PathBuf> {
    let _covered = visibility::ChooserOpen::new();
    if let Some(folder) = settings.get(&FOLDER) {
        // One that is gone leaves the chooser at its usual place.
        let _ = chooser.set_current_folder(Some(&gtk::gio::File::for_path(folder)));
    }
    chooser.set_modal(true);
    let accepted = chooser.run_future().await == ResponseType::Accept;
    let files = chooser.files();
    chooser.destroy();
    let files = files
        .iter::<gtk::gio::File>()
        .flatten()
        .filter(|_| accepted);
    let paths: Vec<PathBuf> = files.filter_map(|file| file.path()).collect();
    if let Some(path) = paths.first() {
        settings.set(&FOLDER, &path.parent().map(PathBuf::from));
    }
    paths
}

/// Written as a URI, which can hold any folder's name on one line. A plain path is read too.
impl Setting for PathBuf {
    const KEEPS_CASE: bool = true;

    fn write(&self) -> String {
        glib::filename_to_uri(self, None).unwrap_or_default().into()
    }

    fn read(text: &str) -> Option<Self> {
        Some(glib::filename_from_uri(text).map_or_else(|_| text.into(), |(path, _)| path))
    }
}
