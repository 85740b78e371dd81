//! A recorded sound: MP3, Ogg Vorbis, FLAC or WAV.

use std::io::Cursor;

/// The rest of a longer recording is left out.
const MOST_SECONDS: usize = 30;
/// More than that time at the highest rate that MP3 has.
const MOST_MP3_BYTES: usize = MOST_SECONDS * 48_000;
const RATES: std::ops::RangeInclusive<u32> = 1000..=384_000;

pub struct Clip {
    /// Of one channel.
    samples: Vec<f32>,
    rate: u32,
}

impl Clip {
    /// The content decides the format, since a file's name is often wrong about it.
    pub fn decode(bytes: &[u8]) -> Option<Self> {
        match bytes.get(..4)? {
            b"RIFF" => Self::from_wav(bytes),
            b"fLaC" => Self::from_flac(bytes),
            b"OggS" => Self::from_vorbis(bytes),
            _ => Self::from_mp3(bytes),
        }
    }

    fn from_wav(bytes: &[u8]) -> Option<Self> {
        let reader = hound::WavReader::new(bytes).ok()?;
        let spec = reader.spec();
        let channels = spec.channels.into();
        if spec.sample_format == hound::SampleFormat::Float {
            let samples = reader.into_samples().map_while(Result::ok);
            return Self::mixed(samples, channels, spec.sample_rate);
        }
        let samples = reader.into_samples().map_while(Result::ok);
        let samples = samples.map(|it| scaled(it, spec.bits_per_sample.into()));
        Self::mixed(samples, channels, spec.sample_rate)
    }

    fn from_flac(bytes: &[u8]) -> Option<Self> {
        let mut reader = claxon::FlacReader::new(bytes).ok()?;
        let info = reader.streaminfo();
        let samples = reader.samples().map_while(Result::ok);
        let samples = samples.map(|it| scaled(it, info.bits_per_sample));
        Self::mixed(samples, info.channels as usize, info.sample_rate)
    }

    fn from_vorbis(bytes: &[u8]) -> Option<Self> {
        let mut reader = lewton::inside_ogg::OggStreamReader::new(Cursor::new(bytes)).ok()?;
        let channels = reader.ident_hdr.audio_channels.into();
        let rate = reader.ident_hdr.audio_sample_rate;
        let packets = std::iter::from_fn(|| reader.read_dec_packet_itl().ok()?);
        let samples = packets.flatten().map(|it| scaled(it.into(), 16));
        Self::mixed(samples, channels, rate)
    }

    fn from_mp3(bytes: &[u8]) -> Option<Self> {
        let frames = nanomp3::strip_tags(bytes);
        let decoded = nanomp3::decode_all::<f32>(&frames[..frames.len().min(MOST_MP3_BYTES)]);
        let channels = decoded.channels?.num().into();
        Self::mixed(decoded.samples.into_iter(), channels, decoded.sample_rate)
    }

    fn mixed(interleaved: impl Iterator<Item = f32>, channels: usize, rate: u32) -> Option<Self> {
        if channels == 0 || !RATES.contains(&rate) {
            return None;
        }
        let most = MOST_SECONDS * rate as usize * channels;
        let finite = interleaved.map(|it| if it.is_finite() { it } else { 0.0 });
        let interleaved: Vec<f32> = finite.take(most).collect();
        let frames = interleaved.chunks_exact(channels);
        let samples: Vec<f32> = frames
            .map(|frame| frame.iter().sum::<f32>() / channels as f32)
            .collect();
        (!samples.is_empty()).then_some(Self { samples, rate })
    }

    /// At a device's rate.
    pub(super) fn samples(&self, rate: u32) -> Vec<f32> {
        let step = f64::from(self.rate) / f64::from(rate);
        let count = (self.samples.len() as f64 / step) as usize;
        let at = |index: usize| self.samples.get(index).copied().unwrap_or(0.0);
        let between = |place: f64| {
            let before = at(place as usize);
            before + (at(place as usize + 1) - before) * place.fract() as f32
        };
        (0..count).map(|it| between(it as f64 * step)).collect()
    }
}

/// From -1 to 1.
fn scaled(sample: i32, bits: u32) -> f32 {
    sample as f32 / (bits as f32 - 1.0).exp2()
}

#[cfg(test)]
mod tests {
    use super::*;

    /// A quarter of a second of 440 Hz at half of full scale, in stereo at 22,050 Hz.
    const TONES: [&[u8]; 4] = [
        include_bytes!("../../../../tests/samples/sounds/tone.wav"),
        include_bytes!("../../../../tests/samples/sounds/tone.flac"),
        include_bytes!("../../../../tests/samples/sounds/tone.ogg"),
        include_bytes!("../../../../tests/samples/sounds/tone.mp3"),
    ];

    #[test]
    fn each_format_gives_the_pitch_length_and_loudness_that_were_recorded() {
        for (format, bytes) in TONES.into_iter().enumerate() {
            let samples = Clip::decode(bytes).unwrap().samples(48_000);
            assert!((11_500..13_500).contains(&samples.len()), "{format}");
            let tenth = &samples[4800..9600];
            let rises = tenth.windows(2).filter(|it| it[0] < 0.0 && it[1] >= 0.0);
            assert!((43..=45).contains(&rises.count()), "{format}");
            let peak = tenth.iter().copied().fold(0.0, f32::max);
            assert!((0.42..0.58).contains(&peak), "{format}: {peak}");
        }
    }

    #[test]
    fn what_is_no_sound_is_refused_and_a_cut_one_is_no_longer_than_the_whole() {
        for bytes in [
            &b""[..],
            b"RIFF",
            b"OggS and so on",
            b"<html>Not found</html>",
        ] {
            assert!(Clip::decode(bytes).is_none());
        }
        for bytes in TONES {
            let whole = Clip::decode(bytes).unwrap().samples.len();
            for end in (0..bytes.len()).step_by(bytes.len() / 40) {
                let cut = Clip::decode(&bytes[..end]);
                assert!(cut.is_none_or(|it| it.samples.len() <= whole));
            }
        }
    }
}
