//! A pack's sounds as a mixer holds them, and as bytes that can be sent to one.

use std::sync::Arc;

use flacenc::component::BitRepr;
use flacenc::error::Verify;
use soccar_content::{Pack, Sound};

/// Samples travel as FLAC. This many make 1.0, which
/// puts the rounding 70 dB below a pack's sounds.
const STEPS: f32 = 4096.0;

/// With room for a sample of 64.
const BITS: usize = 20;

/// A sound's rate, its grains, its length and its samples.
type Packed = (u32, Vec<u32>, usize, Vec<u8>);

fn to_flac(samples: &[f32]) -> Vec<u8> {
    if samples.is_empty() {
        return Vec::new();
    }
    let config = flacenc::config::Encoder::default().into_verified().expect("the default is valid");
    let mut levels: Vec<_> =
        samples.iter().map(|sample| (sample.clamp(-64.0, 64.0) * STEPS).round() as i32).collect();
    // The format has no room for a block of a few samples.
    levels.resize((levels.len() + 1).next_multiple_of(config.block_size), 0);
    let source =
        flacenc::source::MemSource::from_samples(&levels, 1, BITS, crate::facts::RATE_HZ as usize);
    let stream = flacenc::encode_with_fixed_block_size(&config, source, config.block_size)
        .expect("the samples are in range");
    let mut sink = flacenc::bitsink::ByteSink::new();
    stream.write(&mut sink).expect("memory takes every write");
    sink.into_inner()
}

/// In the order of their ids.
#[derive(Clone)]
pub struct Bank(pub(crate) Vec<Arc<Sound>>);

impl Bank {
    pub fn new(pack: &Pack) -> Self {
        Self(pack.sounds.values().cloned().collect())
    }

    /// The nearest value that [`Bank::to_bytes`] keeps exactly.
    pub fn rounded(sample: f32) -> f32 {
        (sample * STEPS).round() / STEPS
    }

    pub fn to_bytes(&self) -> Vec<u8> {
        let pack = |sound: &Arc<Sound>| {
            (sound.rate_hz, sound.grains.clone(), sound.samples.len(), to_flac(&sound.samples))
        };
        postcard::to_allocvec(&self.0.iter().map(pack).collect::<Vec<Packed>>())
            .expect("lists know their lengths")
    }

    pub fn from_bytes(bytes: &[u8]) -> Option<Self> {
        let unpack = |(rate_hz, grains, length, flac): Packed| {
            if length == 0 {
                return Some(Arc::new(Sound::new(rate_hz, Vec::new())));
            }
            let mut reader = claxon::FlacReader::new(flac.as_slice()).ok()?;
            let samples =
                reader.samples().take(length).map(|level| Some(level.ok()? as f32 / STEPS));
            let mut sound = Sound::new(rate_hz, samples.collect::<Option<_>>()?);
            sound.grains = grains;
            Some(Arc::new(sound))
        };
        postcard::from_bytes::<Vec<Packed>>(bytes)
            .ok()?
            .into_iter()
            .map(unpack)
            .collect::<Option<_>>()
            .map(Self)
    }
}
