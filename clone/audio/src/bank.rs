//! A pack's sounds as a mixer holds them, and as bytes that can be sent to one.

use std::sync::Arc;

use soccar_content::{Pack, Sound};

/// Samples travel as whole steps from one to the next, which compress well. This many make 1.0, which
/// puts the rounding 70 dB below a pack's sounds.
const STEPS: f32 = 4096.0;

type Packed = (u32, Vec<u32>, Vec<i32>);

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
            let mut last = 0;
            let step = |sample: &f32| {
                let level = (sample.clamp(-64.0, 64.0) * STEPS).round() as i32;
                level - std::mem::replace(&mut last, level)
            };
            (sound.rate_hz, sound.grains.clone(), sound.samples.iter().map(step).collect())
        };
        postcard::to_allocvec(&self.0.iter().map(pack).collect::<Vec<Packed>>())
            .expect("lists know their lengths")
    }

    pub fn from_bytes(bytes: &[u8]) -> Option<Self> {
        let unpack = |(rate_hz, grains, steps): Packed| {
            let mut level = 0_i32;
            let sample = |step| {
                level = level.wrapping_add(step);
                level as f32 / STEPS
            };
            let mut sound = Sound::new(rate_hz, steps.into_iter().map(sample).collect());
            sound.grains = grains;
            Arc::new(sound)
        };
        Some(Self(
            postcard::from_bytes::<Vec<Packed>>(bytes).ok()?.into_iter().map(unpack).collect(),
        ))
    }
}
