//! Playing the other program in a copy, a paste or a drag and drop.

use std::sync::mpsc::{Receiver, channel};

use x11rb::connection::Connection;
use x11rb::protocol::Event;
use x11rb::protocol::xproto::{self, AtomEnum, ConnectionExt as _, EventMask, PropMode, Window};
use x11rb::wrapper::ConnectionExt as _;
use x11rb::{CURRENT_TIME, NONE};

use super::display::ALIVE;
use super::{App, Display};

const TEXT: &str = "UTF8_STRING";
const FILES: &str = "text/uri-list";

/// A second client of the X server, with a window that is never shown.
fn other_program(display: &Display) -> (Display, Window) {
    let other = Display::connect(&display.name);
    let window = other.x.generate_id().expect(ALIVE);
    let class = xproto::WindowClass::INPUT_ONLY;
    let nothing = Default::default();
    other
        .x
        .create_window(0, window, other.root, 0, 0, 1, 1, 0, class, 0, &nothing)
        .expect(ALIVE);
    (other, window)
}

/// Owns a selection until the display ends. Gives the owner, and the messages sent to it.
fn offer(
    display: &Display,
    selection: &str,
    format: &str,
    content: &str,
) -> (Window, Receiver<xproto::ClientMessageEvent>) {
    let (other, window) = other_program(display);
    let format = other.atom(format);
    let targets = other.atom("TARGETS");
    let owned = other
        .x
        .set_selection_owner(window, other.atom(selection), CURRENT_TIME);
    owned.expect(ALIVE).check().expect(ALIVE);
    let content = content.to_owned();
    let (messages, received) = channel();
    std::thread::spawn(move || -> Result<(), x11rb::errors::ConnectionError> {
        let x = other.x;
        loop {
            match x.wait_for_event()? {
                Event::ClientMessage(message) => _ = messages.send(message),
                Event::SelectionRequest(asked) => {
                    let mode = PropMode::REPLACE;
                    let to = asked.requestor;
                    let mut property = asked.property;
                    if asked.target == targets {
                        x.change_property32(mode, to, property, AtomEnum::ATOM, &[format])?;
                    } else if asked.target == format {
                        x.change_property8(mode, to, property, format, content.as_bytes())?;
                    } else {
                        property = NONE;
                    }
                    let done = xproto::SelectionNotifyEvent {
                        response_type: xproto::SELECTION_NOTIFY_EVENT,
                        sequence: 0,
                        time: asked.time,
                        requestor: to,
                        selection: asked.selection,
                        target: asked.target,
                        property,
                    };
                    x.send_event(false, to, EventMask::NO_EVENT, done)?;
                    x.flush()?;
                }
                _ => {}
            }
        }
    });
    (window, received)
}

impl App {
    pub fn set_clipboard(&self, text: &str) {
        offer(&self.desktop.display, "CLIPBOARD", TEXT, text);
        self.settle();
    }

    /// Waits until the clipboard holds text.
    #[track_caller]
    pub fn clipboard(&self) -> String {
        let (other, window) = other_program(&self.desktop.display);
        let clipboard = other.atom("CLIPBOARD");
        let text = other.atom(TEXT);
        self.wait_for("text on the clipboard", || {
            let asked = other
                .x
                .convert_selection(window, clipboard, text, text, CURRENT_TIME);
            asked.expect(ALIVE).check().expect(ALIVE);
            Some(other.text(window, TEXT)).filter(|text| !text.is_empty())
        })
    }

    /// Drags a file or folder from a file manager to the middle of the main window.
    #[track_caller]
    pub fn drop_file(&self, path: &str) {
        const VERSION: u32 = 5 << 24;
        let display = &self.desktop.display;
        let target = self.main_window();
        let uri = glib::filename_to_uri(path, None).expect("a whole path");
        let (source, messages) = offer(display, "XdndSelection", FILES, &format!("{uri}\r\n"));
        let (x, y) = self.window_place().centre();
        let place = (x << 16 | y) as u32;
        let copy = display.atom("XdndActionCopy");
        let status = display.atom("XdndStatus");

        display.tell(
            target,
            "XdndEnter",
            [source, VERSION, display.atom(FILES), 0, 0],
        );
        self.wait_until("the window to accept the drag", || {
            display.tell(
                target,
                "XdndPosition",
                [source, 0, place, CURRENT_TIME, copy],
            );
            messages
                .try_iter()
                .any(|m| m.type_ == status && m.data.as_data32()[1] & 1 == 1)
        });
        display.tell(target, "XdndDrop", [source, 0, CURRENT_TIME, 0, 0]);
        self.sync();
    }
}
