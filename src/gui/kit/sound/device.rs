//! Opens the sound device for a sound, and closes it when all have been played.

use std::sync::mpsc::Receiver;
use std::sync::{Arc, Mutex, Once, PoisonError};
use std::time::{Duration, Instant};

use cpal::traits::{DeviceTrait, HostTrait, StreamTrait};
use cpal::{BufferSize, FromSample, SampleFormat, SizedSample, StreamConfig, SupportedBufferSize};

use super::Playable;
use super::synth::{self, Mix};

/// Time for the device to play out what it has been handed.
const DRAIN: Duration = Duration::from_millis(600);
/// After a failure, sounds are dropped for this long. The next one tries the device again.
const REST: Duration = Duration::from_secs(60);
const BUFFERS_A_SECOND: u32 = 50;

/// Plays sounds until their sender is gone, and sleeps between them.
pub fn serve(sounds: &Receiver<Playable>) {
    serve_on(sounds, Speaker::open);
}

fn serve_on(sounds: &Receiver<Playable>, mut open: impl FnMut() -> Option<Speaker>) {
    let mut failed: Option<Instant> = None;
    for first in sounds {
        if failed.is_some_and(|when| when.elapsed() < REST) {
            continue;
        }
        let Some(speaker) = open() else {
            failed = Some(Instant::now());
            continue;
        };
        let mut quiet = speaker.start(first);
        while let Ok(next) = sounds.recv_timeout(quiet.saturating_duration_since(Instant::now())) {
            quiet = quiet.max(speaker.start(next));
        }
    }
}

struct Speaker {
    _stream: cpal::Stream,
    mix: Arc<Mutex<Mix>>,
    rate: u32,
}

impl Speaker {
    fn open() -> Option<Self> {
        hush_this_thread();
        let device = cpal::default_host().default_output_device()?;
        let offer = device.default_output_config().ok()?;
        let build = match offer.sample_format() {
            SampleFormat::I16 => stream::<i16>,
            SampleFormat::I32 => stream::<i32>,
            _ => stream::<f32>,
        };
        let usual = offer.config();
        let mix = Arc::default();
        // The usual buffer may be so long that a sound would lag behind its tile.
        let mut brisk = usual;
        if let SupportedBufferSize::Range { min, max } = *offer.buffer_size() {
            let frames = usual.sample_rate / BUFFERS_A_SECOND;
            brisk.buffer_size = BufferSize::Fixed(frames.max(min).min(max));
        }
        let stream = build(&device, brisk, &mix).or_else(|| build(&device, usual, &mix))?;
        stream.play().ok()?;
        Some(Self {
            _stream: stream,
            mix,
            rate: usual.sample_rate,
        })
    }

    /// Starts a sound, and gives the time at which it will be over.
    fn start(&self, sound: Playable) -> Instant {
        let samples = match &sound {
            Playable::Sound(sound) => synth::samples(*sound, self.rate),
            Playable::Clip(clip) => clip.samples(self.rate),
        };
        let mut mix = self.mix.lock().unwrap_or_else(PoisonError::into_inner);
        if let Playable::Clip(_) = sound {
            *mix = Mix::default();
        }
        mix.add(&samples);
        Instant::now() + Duration::from_secs(samples.len() as u64) / self.rate + DRAIN
    }
}

fn stream<T: SizedSample + FromSample<f32>>(
    device: &cpal::Device,
    config: StreamConfig,
    mix: &Arc<Mutex<Mix>>,
) -> Option<cpal::Stream> {
    let mix = Arc::clone(mix);
    let first_call = Once::new();
    let fill = move |buffer: &mut [T], _: &cpal::OutputCallbackInfo| {
        first_call.call_once(hush_this_thread);
        let mut mix = mix.lock().unwrap_or_else(PoisonError::into_inner);
        for frame in buffer.chunks_mut(config.channels.into()) {
            frame.fill(T::from_sample(mix.next_sample()));
        }
    };
    device.build_output_stream(config, fill, |_| (), None).ok()
}

/// ALSA prints its errors to stderr, unless the thread installs a handler of its own.
fn hush_this_thread() {
    #[cfg(target_os = "linux")]
    let _ = alsa::Output::local_error_handler();
}

#[cfg(test)]
mod tests {
    use std::sync::mpsc;

    use super::*;
    use crate::gui::kit::sound::Sound;

    fn queued(sounds: &[Sound]) -> Receiver<Playable> {
        let (sender, receiver) = mpsc::channel();
        for &sound in sounds {
            sender.send(Playable::Sound(sound)).unwrap();
        }
        receiver
    }

    #[test]
    fn a_missing_device_is_not_asked_for_again_at_every_sound() {
        let mut tries = 0;
        serve_on(&queued(&[Sound::Flip; 10]), || {
            tries += 1;
            None
        });
        assert_eq!(tries, 1);
    }

    /// ALSA writes to the process's own stderr, so the test runs itself again to read that.
    #[cfg(target_os = "linux")]
    #[test]
    fn a_machine_with_no_device_prints_nothing() {
        const INNER: &str = "FACEDOWN_TEST_NO_DEVICE";
        if std::env::var_os(INNER).is_some() {
            assert!(Speaker::open().is_none());
            return serve(&queued(&[Sound::Flip, Sound::Win]));
        }
        let folder = tempfile::tempdir().unwrap();
        let config = folder.path().join("asound.conf");
        std::fs::write(&config, "pcm.default { type hw card NoSuchCard }").unwrap();
        let output = std::process::Command::new(std::env::current_exe().unwrap())
            .args(["a_machine_with_no_device_prints_nothing", "--nocapture"])
            .env(INNER, "1")
            .env("ALSA_CONFIG_PATH", config)
            .output()
            .unwrap();
        assert_eq!(String::from_utf8_lossy(&output.stderr), "");
        assert!(String::from_utf8_lossy(&output.stdout).contains(" 1 passed"));
    }
}
