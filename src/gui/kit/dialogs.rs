//! Modal messages and windows.

use gtk::accessible::Property;
use gtk::prelude::*;
use gtk::{MessageType, ResponseType};

use super::actions::bind_key;
use super::art::{self, Picture};
use super::builder::Ui;
use crate::i18n::tr;

/// A message being put together. Its texts are never read as markup.
#[must_use]
pub struct Message {
    ui: Ui,
    dialog: gtk::MessageDialog,
    acts: Vec<Box<dyn Fn()>>,
    escape: Option<usize>,
}

impl Message {
    pub fn new(kind: MessageType, heading: &str, body: &str) -> Self {
        let ui = Ui::load("message");
        let dialog: gtk::MessageDialog = ui.get("dialog");
        dialog.set_message_type(kind);
        dialog.set_text(Some(heading));
        dialog.set_secondary_text(Some(body));
        dialog.update_property(&[Property::Label(heading), Property::Description(body)]);
        dialog.add_css_class(match kind {
            MessageType::Error => "fault",
            MessageType::Warning => "caution",
            _ => "news",
        });
        let mut child = dialog.message_area().first_child();
        while let Some(label) = child
            .as_ref()
            .and_then(|it| it.downcast_ref::<gtk::Label>())
        {
            // A long path or ID has no spaces to break at.
            label.set_wrap_mode(gtk::pango::WrapMode::WordChar);
            label.set_max_width_chars(48);
            label.set_justify(gtk::Justification::Center);
            child = label.next_sibling();
        }
        Self {
            ui,
            dialog,
            acts: Vec::new(),
            escape: None,
        }
    }

    pub fn picture(self, picture: Picture) -> Self {
        let image: gtk::Image = self.ui.get("picture");
        image.set_paintable(Some(&art::paintable(picture)));
        self.area().prepend(&image);
        self
    }

    /// Adds a button after the others. The last one is the default.
    pub fn button(mut self, label: &str, act: impl Fn() + 'static) -> Self {
        // `add_button` would make a mnemonic of the label, which GTK 4.8 then speaks twice.
        self.dialog.add_action_widget(
            &gtk::Button::with_label(label),
            ResponseType::Other(self.acts.len() as u16),
        );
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
            chosen.inspect(|&index| acts[index]());
        });
        dialog.set_default_response(default);
        if let Some(button) = dialog.widget_for_response(default) {
            button.add_css_class("suggested-action");
            button.grab_focus();
        }
        dialog.set_transient_for(Some(parent));
        dialog.present();
        dialog
    }
}

pub fn error(parent: &impl IsA<gtk::Window>, heading: &str, cause: &str) {
    Message::new(MessageType::Error, heading, cause).show(parent);
}

/// Shows a window over its parent, until Escape or its close button ends it.
pub fn present(window: &gtk::Window, parent: &impl IsA<gtk::Window>) {
    window.set_transient_for(Some(parent));
    window.set_modal(true);
    window.set_destroy_with_parent(true);
    let weak = window.downgrade();
    bind_key(window, "Escape", move || {
        _ = weak.upgrade().inspect(GtkWindowExt::close)
    });
    window.present();
}

/// Keeps `owner` alive for as long as its window is open.
pub fn keep_while_open<T: 'static>(window: &gtk::Window, owner: T) {
    let owner = std::cell::Cell::new(Some(owner));
    window.connect_unrealize(move |_| drop(owner.take()));
}

/// Asks for a file or folder with the platform's own chooser.
pub async fn choose(chooser: gtk::FileChooserNative) -> Option<std::path::PathBuf> {
    chooser.set_modal(true);
    let accepted = chooser.run_future().await == ResponseType::Accept;
    let path = chooser.file().and_then(|file| file.path());
    chooser.destroy();
    path.filter(|_| accepted)
}
