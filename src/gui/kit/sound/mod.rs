//! Soft sounds. Without a device there is silence, and nothing else.

mod device;
mod synth;

use std::sync::{LazyLock, mpsc};
use std::thread;

/// Sounds that pile up behind a slow device would come too late to mean anything.
const QUEUE: usize = 3;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Sound {
    Flip,
    Match,
    Win,
}

/// Returns at once.
pub fn play(sound: Sound) {
    static PLAYER: LazyLock<mpsc::SyncSender<Sound>> = LazyLock::new(|| {
        let (sender, sounds) = mpsc::sync_channel(QUEUE);
        let player = thread::Builder::new().name("sound".into());
        let _ = player.spawn(move || device::serve(&sounds));
        sender
    });
    let _ = PLAYER.try_send(sound);
}
