//! The coarse figures of one take. They are too few to play the sound back from.

use serde::{Deserialize, Serialize};

use super::bands::{BANDS, SLICE_EDGES_S, Transform, band_edge_hz};
use super::texture::{self, REGIONS};
use crate::Refusal;
use crate::sound::analysis::{ONSET_STEP, RATE, decibels, power};
use crate::sound::{Sound, loudest_db};

/// A sound starts when it comes within this of its peak.
const ONSET_BELOW_DB: f32 = 30.0;
/// It has ended once it stays this far below.
const END_BELOW_DB: f32 = 40.0;
/// It is measured down to this.
const MEASURED_BELOW_DB: f32 = 70.0;
const SILENT_BELOW_DB: f32 = -100.0;
const STEP_S: f32 = ONSET_STEP as f32 / RATE;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Profile {
    /// Of its loudest tenth of a second, in dB of full scale.
    pub level_db: f32,
    /// From its onset until it is within 3 dB of its peak.
    pub attack_s: f32,
    /// From its peak until it stays 20 dB below that.
    pub decay_s: f32,
    /// From its onset until it stays 40 dB below its peak.
    pub length_s: f32,
    /// It neither swells nor dies away, like a loop.
    pub is_steady: bool,
    /// It is a stretch of something longer, so what follows it is unknown.
    pub is_cut: bool,
    /// Its strongest partial, if it has one.
    pub pitch_hz: Option<f32>,
    /// How much of its loudness is in the bass, the middle and the treble. They add up to 1.
    pub shares: [f32; 3],
    /// In those three: 0 for noise, and up to 15 for pure notes.
    pub tonality_db: [f32; 3],
    /// In the same three: 0 for a smooth sound, and more for clicks.
    pub crackle_db: [f32; 3],
    /// Whole dB of full scale, for each slice and band. A steady sound has one row, for all of it.
    pub levels_db: Vec<[i16; BANDS]>,
}

impl Profile {
    pub fn of(sound: &Sound, is_cut: bool) -> Result<Self, Refusal> {
        let samples = sound.mono();
        if power(&samples) * 10.0
            < sound.channels.iter().map(|channel| power(channel)).sum::<f32>()
                / (sound.channels.len() as f32).powi(2)
        {
            return Err(Refusal(
                "its channels cancel each other in mono; invert one, or keep only one".into(),
            ));
        }
        let onset =
            onset(&samples).ok_or_else(|| Refusal("it is silent, so it is like nothing".into()))?;
        let samples = &samples[onset..];

        let envelope_db = envelope_db(samples);
        let peak_db = peak(&envelope_db);
        let until_s = |below_db: f32| {
            let last = envelope_db.iter().rposition(|level| *level >= peak_db - below_db);
            (last.unwrap_or(0) + 1) as f32 * STEP_S
        };
        let length_s = until_s(END_BELOW_DB);
        let measured_s = until_s(MEASURED_BELOW_DB);
        let samples = &samples[..samples.len().min((measured_s * RATE) as usize + ONSET_STEP * 4)];
        let is_steady =
            is_steady(&envelope_db[..(until_s(ONSET_BELOW_DB) / STEP_S).round() as usize]);
        let edges_s = if is_steady {
            vec![0.0, length_s]
        } else {
            let slices = SLICE_EDGES_S.iter().take_while(|edge_s| **edge_s < measured_s).count();
            SLICE_EDGES_S[..(slices + 1).min(SLICE_EDGES_S.len())].to_vec()
        };

        let mut transform = Transform::new(samples);
        let spectrogram = texture::spectrogram(samples);
        let rounded = |value: f32, per_unit: f32| (value * per_unit).round() / per_unit;
        let peak_s = first_above(&envelope_db, peak_db) as f32 * STEP_S;
        let whole = |row: [f32; BANDS]| row.map(|level| level.round() as i16);
        Ok(Self {
            level_db: rounded(loudest_db(sound), 10.0),
            attack_s: rounded(first_above(&envelope_db, peak_db - 3.0) as f32 * STEP_S, 100.0),
            decay_s: rounded(until_s(20.0) - peak_s, 100.0),
            length_s: rounded(length_s, 100.0).max(0.01),
            is_steady,
            is_cut,
            pitch_hz: texture::pitch_hz(&spectrogram).map(f32::round),
            shares: texture::shares(&spectrogram).map(|share| rounded(share, 100.0)),
            tonality_db: REGIONS
                .map(|region| rounded(texture::tonality_db(&spectrogram, region), 10.0)),
            crackle_db: REGIONS
                .map(|region| rounded(texture::crackle_db(&mut transform, region, length_s), 10.0)),
            levels_db: transform.levels_db(&edges_s).into_iter().map(whole).collect(),
        })
    }

    /// Whether figures from a file are such as a sound could have.
    pub fn is_sane(&self) -> bool {
        (1..SLICE_EDGES_S.len()).contains(&self.levels_db.len())
            && self.length_s > 0.0
            && self.shares.iter().all(|share| *share >= 0.0)
    }

    /// The loudest of its levels.
    pub fn peak_db(&self) -> f32 {
        self.levels_db.iter().flatten().copied().max().unwrap_or(0).into()
    }

    /// The energy of each band, over all of the sound.
    fn energies(&self) -> [f32; BANDS] {
        let mut energies = [0.0; BANDS];
        for (row, slice) in self.levels_db.iter().zip(SLICE_EDGES_S.windows(2)) {
            for (energy, level_db) in energies.iter_mut().zip(row) {
                *energy += 10.0_f32.powf(f32::from(*level_db) / 10.0) * (slice[1] - slice[0]);
            }
        }
        energies
    }

    /// The middle of its spectrum, with each band counted by its loudness.
    pub fn brightness_hz(&self) -> f32 {
        let weights = self.energies().map(|energy| energy.powf(0.4));
        let moment: f32 = (0..BANDS).map(|band| (band as f32 + 0.5) * weights[band]).sum();
        band_edge_hz(0) * 2.0_f32.powf(moment / weights.iter().sum::<f32>() / 2.0)
    }
}

/// The sample at which a sound starts. `None` if it is silent.
pub fn onset(samples: &[f32]) -> Option<usize> {
    let steps_db: Vec<_> = samples.chunks(ONSET_STEP).map(|step| decibels(power(step))).collect();
    let peak_db = Some(peak(&steps_db)).filter(|peak_db| *peak_db > SILENT_BELOW_DB)?;
    let step = first_above(&steps_db, peak_db - ONSET_BELOW_DB);
    let is_loud = |sample: &f32| decibels(sample * sample) >= steps_db[step] - 1.0;
    Some(step * ONSET_STEP + samples[step * ONSET_STEP..].iter().position(is_loud).unwrap_or(0))
}

fn peak(levels_db: &[f32]) -> f32 {
    levels_db.iter().copied().fold(f32::MIN, f32::max)
}

fn first_above(levels_db: &[f32], least_db: f32) -> usize {
    levels_db.iter().position(|level| *level >= least_db).unwrap_or(0)
}

/// For each step, the level of the 20 ms from it.
fn envelope_db(samples: &[f32]) -> Vec<f32> {
    let powers: Vec<_> = samples.chunks(ONSET_STEP).map(power).collect();
    let level = |step: usize| decibels(powers.iter().skip(step).take(4).sum::<f32>() / 4.0);
    (0..powers.len()).map(level).collect()
}

/// Whether it lasts a while, and its four quarters are about as loud as each other.
fn is_steady(envelope_db: &[f32]) -> bool {
    const SHORTEST_S: f32 = 0.25;
    const WITHIN_DB: f32 = 5.0;
    let median = |quarter: &[f32]| {
        let mut sorted = quarter.to_vec();
        sorted.sort_by(f32::total_cmp);
        sorted[sorted.len() / 2]
    };
    if (envelope_db.len() as f32) < SHORTEST_S / STEP_S {
        return false;
    }
    let quarters: Vec<_> = envelope_db.chunks_exact(envelope_db.len() / 4).map(median).collect();
    quarters.iter().all(|level| peak(&quarters) - level < WITHIN_DB)
}
