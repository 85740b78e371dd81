//! Sound effects. Without a sound device they are dropped, with no error.

mod clip;
mod device;
mod synth;

use std::sync::{LazyLock, mpsc};
use std::thread;

pub use clip::Clip;

/// Sounds beyond this many in the queue are dropped, since they would play too late.
const QUEUE: usize = 3;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Sound {
    Flip,
    Match,
    Win,
}

enum Playable {
    Sound(Sound),
    Clip(Clip),
}

/// Queues a sound for the sound thread, and does not wait.
pub fn play(sound: Sound) {
    send(Playable::Sound(sound));
}

/// The same for a clip, which takes the place of whatever is playing.
pub fn play_clip(clip: Clip) {
    send(Playable::Clip(clip));
}

fn send(playable: Playable) {
    static PLAYER: LazyLock<mpsc::SyncSender<Playable>> = LazyLock::new(|| {
        let (sender, sounds) = mpsc::sync_channel(QUEUE);
        let player = thread::Builder::new().name("sound".into());
        let _ = player.spawn(move || device::serve(&sounds));
        sender
    });
    let _ = PLAYER.try_send(playable);
}
