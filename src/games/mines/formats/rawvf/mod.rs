//! RAWVF: replays as text, which most replay viewers read.

mod plain_mouse;
mod read;
mod shortcuts;
mod write;

pub use read::{read, recognises};
pub use write::write;

use crate::games::mines::rules::MouseEvent;

const MOUSE_KINDS: [(&str, MouseEvent); 8] = [
    ("mv", MouseEvent::Move),
    ("lc", MouseEvent::LeftDown),
    ("lr", MouseEvent::LeftUp),
    ("rc", MouseEvent::RightDown),
    ("rr", MouseEvent::RightUp),
    ("mc", MouseEvent::MiddleDown),
    ("mr", MouseEvent::MiddleUp),
    ("sc", MouseEvent::ShiftLeftDown),
];

const MARKS_TOGGLED: &str = "mt";
