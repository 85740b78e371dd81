//! The X server: its windows, its pixels, and pointer and key events through XTEST.

use std::cell::Cell;

use glib::translate::IntoGlib;
use x11rb::connection::Connection;
use x11rb::protocol::Event;
use x11rb::protocol::xproto::{self, Atom, AtomEnum, ConnectionExt as _, EventMask, Window};
use x11rb::protocol::xtest::ConnectionExt as _;
use x11rb::rust_connection::RustConnection;

use super::Picture;

pub const ALIVE: &str = "the X server is running";

pub type Point = (i32, i32);

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Rect {
    pub x: i32,
    pub y: i32,
    pub width: i32,
    pub height: i32,
}

impl Rect {
    pub fn centre(self) -> Point {
        (self.x + self.width / 2, self.y + self.height / 2)
    }

    pub fn contains(self, inner: Self) -> bool {
        self.union(inner) == self
    }

    pub fn union(self, other: Self) -> Self {
        let x = self.x.min(other.x);
        let y = self.y.min(other.y);
        Self {
            x,
            y,
            width: (self.x + self.width).max(other.x + other.width) - x,
            height: (self.y + self.height).max(other.y + other.height) - y,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Button {
    Left = 1,
    Middle = 2,
    Right = 3,
    WheelUp = 4,
    WheelDown = 5,
}

pub struct Display {
    pub x: RustConnection,
    pub root: Window,
    pub name: String,
    pings: Cell<u32>,
}

impl Display {
    pub fn connect(name: &str) -> Self {
        let (x, screen) = x11rb::connect(Some(name)).expect(ALIVE);
        let root = x.setup().roots[screen].root;
        // The answer to a ping is sent to the root window.
        let listen =
            xproto::ChangeWindowAttributesAux::new().event_mask(EventMask::SUBSTRUCTURE_NOTIFY);
        x.change_window_attributes(root, &listen).expect(ALIVE);
        Self {
            x,
            root,
            name: name.into(),
            pings: Cell::new(0),
        }
    }

    pub fn atom(&self, name: &str) -> Atom {
        let cookie = self.x.intern_atom(false, name.as_bytes()).expect(ALIVE);
        cookie.reply().expect(ALIVE).atom
    }

    fn property(&self, window: Window, name: &str) -> Option<xproto::GetPropertyReply> {
        let cookie = self
            .x
            .get_property(false, window, self.atom(name), AtomEnum::ANY, 0, 4096);
        cookie.expect(ALIVE).reply().ok()
    }

    pub fn numbers(&self, window: Window, property: &str) -> Vec<u32> {
        self.property(window, property)
            .and_then(|reply| Some(reply.value32()?.collect()))
            .unwrap_or_default()
    }

    pub fn text(&self, window: Window, property: &str) -> String {
        self.property(window, property)
            .map(|reply| String::from_utf8_lossy(&reply.value).into_owned())
            .unwrap_or_default()
    }

    /// The windows of a process, bottom first.
    pub fn windows_of(&self, process: u32) -> Vec<Window> {
        let mut windows = self.numbers(self.root, "_NET_CLIENT_LIST_STACKING");
        windows.retain(|&window| self.numbers(window, "_NET_WM_PID") == [process]);
        windows
    }

    pub fn is_mapped(&self, window: Window) -> bool {
        let attributes = self.x.get_window_attributes(window).expect(ALIVE).reply();
        attributes.is_ok_and(|window| window.map_state == xproto::MapState::VIEWABLE)
    }

    /// Where a window is on the screen, unless it has gone.
    pub fn place(&self, window: Window) -> Option<Rect> {
        let size = self.x.get_geometry(window).expect(ALIVE).reply().ok()?;
        let corner = self.x.translate_coordinates(window, self.root, 0, 0);
        let corner = corner.expect(ALIVE).reply().ok()?;
        Some(Rect {
            x: corner.dst_x.into(),
            y: corner.dst_y.into(),
            width: size.width.into(),
            height: size.height.into(),
        })
    }

    pub fn screen(&self) -> Rect {
        self.place(self.root).expect(ALIVE)
    }

    pub fn active_window(&self) -> Option<Window> {
        self.numbers(self.root, "_NET_ACTIVE_WINDOW").pop()
    }

    /// Asks the window manager for something, as a task bar does.
    pub fn ask_manager(&self, window: Window, request: &str, data: [u32; 5]) {
        let message = xproto::ClientMessageEvent::new(32, window, self.atom(request), data);
        let mask = EventMask::SUBSTRUCTURE_REDIRECT;
        self.x
            .send_event(false, self.root, mask, message)
            .expect(ALIVE);
        self.x.flush().expect(ALIVE);
    }

    pub fn tell(&self, window: Window, kind: &str, data: [u32; 5]) {
        let message = xproto::ClientMessageEvent::new(32, window, self.atom(kind), data);
        self.x
            .send_event(false, window, EventMask::NO_EVENT, message)
            .expect(ALIVE);
        self.x.flush().expect(ALIVE);
    }

    /// GTK answers a ping only after it has handled every earlier event.
    pub fn ping(&self, window: Window) {
        self.pings.set(self.pings.get() + 1);
        let data = [self.atom("_NET_WM_PING"), self.pings.get(), window, 0, 0];
        self.tell(window, "WM_PROTOCOLS", data);
    }

    pub fn ping_was_answered(&self) -> bool {
        let answer = [self.atom("_NET_WM_PING"), self.pings.get()];
        std::iter::from_fn(|| self.x.poll_for_event().expect(ALIVE)).any(|event| {
            matches!(event, Event::ClientMessage(message) if message.data.as_data32()[..2] == answer)
        })
    }

    fn fake(&self, kind: u8, detail: u8, (x, y): Point) {
        let cookie = self
            .x
            .xtest_fake_input(kind, detail, 0, self.root, x as i16, y as i16, 0);
        cookie.expect(ALIVE).check().expect("XTEST takes the event");
    }

    pub fn move_pointer(&self, to: Point) {
        self.fake(xproto::MOTION_NOTIFY_EVENT, 0, to);
    }

    pub fn press(&self, button: Button) {
        self.fake(xproto::BUTTON_PRESS_EVENT, button as u8, (0, 0));
    }

    pub fn release(&self, button: Button) {
        self.fake(xproto::BUTTON_RELEASE_EVENT, button as u8, (0, 0));
    }

    pub fn click(&self, button: Button, at: Point) {
        self.move_pointer(at);
        // Sent together with the release, so that no delay can make a long press of it.
        let press = xproto::BUTTON_PRESS_EVENT;
        self.x
            .xtest_fake_input(press, button as u8, 0, self.root, 0, 0, 0)
            .expect(ALIVE);
        self.release(button);
    }

    /// Holds keys such as `ctrl+shift+z` down while something else is done.
    pub fn holding(&self, keys: &str, meanwhile: impl FnOnce()) {
        let codes: Vec<u8> = keys
            .split('+')
            .flat_map(|name| self.key_codes(key_symbol(name)))
            .collect();
        self.hold_codes(&codes, meanwhile);
    }

    pub fn type_character(&self, character: char) {
        assert!(character.is_ascii(), "the keyboard has no {character}");
        self.hold_codes(&self.key_codes(character.into()), || ());
    }

    /// Presses keys one after another, with no moment between them in which a program could run.
    pub fn strike_together(&self, combinations: &[&str]) {
        self.x.grab_server().expect(ALIVE);
        for keys in combinations {
            self.holding(keys, || ());
        }
        self.x.ungrab_server().expect(ALIVE).check().expect(ALIVE);
    }

    /// Makes held keys repeat, as they do on any desktop.
    pub fn repeat_held_keys(&self) {
        let repeat =
            xproto::ChangeKeyboardControlAux::new().auto_repeat_mode(xproto::AutoRepeatMode::ON);
        self.x
            .change_keyboard_control(&repeat)
            .expect(ALIVE)
            .check()
            .expect(ALIVE);
    }

    pub fn hold_codes(&self, codes: &[u8], meanwhile: impl FnOnce()) {
        for &code in codes {
            self.fake(xproto::KEY_PRESS_EVENT, code, (0, 0));
        }
        meanwhile();
        for &code in codes.iter().rev() {
            self.fake(xproto::KEY_RELEASE_EVENT, code, (0, 0));
        }
    }

    /// The key that gives a symbol, after Shift if it needs that.
    fn key_codes(&self, symbol: u32) -> Vec<u8> {
        let first = self.x.setup().min_keycode;
        let last = self.x.setup().max_keycode;
        let map = self.x.get_keyboard_mapping(first, last - first + 1);
        let map = map.expect(ALIVE).reply().expect(ALIVE);
        let find = |symbol, level: usize| {
            let mut keys = map.keysyms.chunks(map.keysyms_per_keycode.into());
            Some(first + keys.position(|key| key[level] == symbol)? as u8)
        };
        find(symbol, 0)
            .map(|code| vec![code])
            .or_else(|| Some(vec![find(key_symbol("shift"), 0)?, find(symbol, 1)?]))
            .unwrap_or_else(|| panic!("the keyboard has no symbol {symbol:#x}"))
    }

    /// The part of an area that is on the screen.
    pub fn capture(&self, area: Rect) -> Picture {
        let screen = self.screen();
        let x = area.x.max(0);
        let y = area.y.max(0);
        let width = (area.x + area.width).min(screen.width) - x;
        let height = (area.y + area.height).min(screen.height) - y;
        let format = xproto::ImageFormat::Z_PIXMAP;
        let x = x as i16;
        let y = y as i16;
        let w = width as u16;
        let h = height as u16;
        let image = self.x.get_image(format, self.root, x, y, w, h, !0);
        let image = image.expect(ALIVE).reply().expect("an area on the screen");
        Picture::from_bgrx(width, height, &image.data)
    }

    pub fn capture_all(&self) -> Picture {
        self.capture(self.screen())
    }
}

fn key_symbol(name: &str) -> u32 {
    let name = match name {
        "ctrl" => "Control_L",
        "shift" => "Shift_L",
        "alt" => "Alt_L",
        name => name,
    };
    let key = gtk::gdk::Key::from_name(name);
    key.unwrap_or_else(|| panic!("no key is called {name}"))
        .into_glib()
}
