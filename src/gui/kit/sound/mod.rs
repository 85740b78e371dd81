//! Sound effects. Without a sound device they are dropped, with no error.

mod device;
mod synth;

use std::sync::{LazyLock, mpsc};
use std::thread;

/// Sounds beyond this many in the queue are dropped, since they would play too late.
const QUEUE: usize = 3;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Sound {
    Flip,
    Match,
    Win,
}

/// Queues a sound for the sound thread, and does not wait.
pub fn play(sound: Sound) {
    static PLAYER: LazyLock<mpsc::SyncSender<Sound>> = LazyLock::new(|| {
        let (sender, sounds) = mpsc::sync_channel(QUEUE);
        let player = thread::Builder::new().name("sound".into());
        let _ = player.spawn(move || device::serve(&sounds));
        sender
    });
    let _ = PLAYER.try_send(sound);
}
