//! Makes the sounds from sine waves, and mixes them.

use std::collections::VecDeque;
use std::f32::consts::{PI, TAU};

use super::Sound;

/// Each overtone's multiple of the pitch, its loudness, and how much faster it dies away.
/// A strong fourth harmonic that is soon gone is what makes a marimba.
const OVERTONES: [(f32, f32, f32); 3] = [(1.0, 1.0, 1.0), (2.0, 0.16, 1.6), (4.0, 0.12, 3.5)];
const ATTACK_SECONDS: f32 = 0.005;

const G4: f32 = 392.0;
const C5: f32 = 523.25;
const E5: f32 = 659.26;
const G5: f32 = 783.99;
const C6: f32 = 1046.5;

/// A note's start and length in seconds, its pitch and its loudness.
struct Note(f32, f32, f32, f32);

fn notes(sound: Sound) -> &'static [Note] {
    match sound {
        Sound::Flip => &[Note(0.0, 0.07, G4, 0.12), Note(0.022, 0.09, C5, 0.13)],
        Sound::Match => &[Note(0.0, 0.4, G5, 0.16), Note(0.1, 0.6, C6, 0.15)],
        Sound::Win => &[
            Note(0.0, 0.5, C5, 0.17),
            Note(0.12, 0.5, E5, 0.17),
            Note(0.24, 0.5, G5, 0.16),
            Note(0.36, 0.5, C6, 0.15),
            Note(0.54, 0.35, G5, 0.13),
            Note(0.66, 1.3, C6, 0.14),
            Note(0.66, 1.3, E5, 0.08),
            Note(0.66, 1.3, C5, 0.08),
        ],
    }
}

pub fn samples(sound: Sound, rate: u32) -> Vec<f32> {
    let rate = rate as f32;
    let mut samples = Vec::new();
    for &Note(start, length, pitch, loudness) in notes(sound) {
        let first = (start * rate) as usize;
        let end = ((start + length) * rate) as usize;
        samples.resize(samples.len().max(end), 0.0);
        for (step, sample) in samples[first..end].iter_mut().enumerate() {
            *sample += loudness * note_sample(step as f32 / rate, length, pitch, rate);
        }
    }
    samples
}

/// One sample of a marimba note. The envelope starts and ends at zero, so the note does not click.
fn note_sample(time: f32, length: f32, pitch: f32, rate: f32) -> f32 {
    let swell = (1.0 - (PI * (time / ATTACK_SECONDS).min(1.0)).cos()) / 2.0;
    let age = time / length;
    let tone: f32 = OVERTONES
        .iter()
        .filter(|(multiple, ..)| pitch * multiple < rate / 2.0)
        .map(|(multiple, loudness, decay)| {
            loudness * (-4.0 * decay * age).exp() * (TAU * pitch * multiple * time).sin()
        })
        .sum();
    tone * swell * (1.0 - age * age)
}

/// The sum of the samples that have not been played yet.
#[derive(Default)]
pub struct Mix(VecDeque<f32>);

impl Mix {
    /// Starts a sound now, over any that are playing.
    pub fn add(&mut self, samples: &[f32]) {
        self.0.resize(self.0.len().max(samples.len()), 0.0);
        for (mixed, sample) in self.0.iter_mut().zip(samples) {
            *mixed += sample;
        }
    }

    /// The next sample, soft-limited so that overlapping sounds do not clip.
    pub fn next_sample(&mut self) -> f32 {
        self.0.pop_front().map_or(0.0, |sample| 0.9 * sample.tanh())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn peak(samples: &[f32]) -> f32 {
        samples.iter().fold(0.0, |peak, s| peak.max(s.abs()))
    }

    #[test]
    fn sounds_are_soft_and_begin_and_end_in_silence() {
        for sound in [Sound::Flip, Sound::Match, Sound::Win] {
            for rate in [8000, 44_100, 96_000] {
                let samples = samples(sound, rate);
                let edge = rate as usize / 4000;
                assert!((0.08..0.5).contains(&peak(&samples)), "{sound:?}");
                assert!(peak(&samples[..edge]) < 0.002, "{sound:?}");
                assert!(peak(&samples[samples.len() - edge..]) < 0.002, "{sound:?}");
            }
        }
    }

    #[test]
    fn no_note_clicks_as_it_comes_or_goes() {
        for sound in [Sound::Flip, Sound::Match, Sound::Win] {
            // A step in the wave shows at full height in its second difference; a tone hardly does.
            let samples = samples(sound, 192_000);
            let bends: Vec<f32> = samples
                .windows(3)
                .map(|s| s[0] - 2.0 * s[1] + s[2])
                .collect();
            assert!(peak(&bends) < 0.001, "{sound:?}: {}", peak(&bends));
        }
    }

    #[test]
    fn many_sounds_at_once_do_not_clip() {
        let mut mix = Mix::default();
        let win = samples(Sound::Win, 8000);
        for _ in 0..20 {
            mix.add(&win);
        }
        let heard: Vec<f32> = win.iter().map(|_| mix.next_sample()).collect();
        assert!((0.5..1.0).contains(&peak(&heard)));
        assert_eq!(mix.next_sample(), 0.0);
    }
}
