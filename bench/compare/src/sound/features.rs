//! What a comparison needs of a sound, gathered a block at a time. It is a thirtieth of the samples' size.

use super::Sound;
use super::analysis::{ONSET_STEP, PITCH_WINDOW, RATE, Spectrum, decibels, pitches_hz, power};

const WINDOW: usize = 1024;
pub(super) const HOP: usize = 256;
/// A passage lasts 0.4 s.
pub(super) const PASSAGE: usize = 19_200;
/// Every step, passage and pitch window lies within one block.
pub(super) const BLOCK: usize = 16 * PASSAGE;
const _: () = assert!(BLOCK.is_multiple_of(ONSET_STEP) && BLOCK.is_multiple_of(PITCH_WINDOW));
/// The top band stops short of where 44.1 kHz files roll off.
pub(super) const BAND_EDGES_HZ: [f32; 9] =
    [0.0, 180.0, 355.0, 710.0, 1400.0, 2800.0, 5600.0, 11_200.0, 16_000.0];

pub(super) type Bands = [f32; 8];

pub(super) struct Features {
    pub frames: usize,
    /// For each channel, the power in a window centred on every [`HOP`]th frame.
    pub bands: Vec<Vec<Bands>>,
    /// These three are measured on the mean of the channels.
    pub passages_db: Vec<f32>,
    pub steps_db: Vec<f32>,
    pub pitches_hz: Vec<Option<f32>>,
    spectrum: Spectrum,
    /// For each channel, the samples from where the next window starts.
    waiting: Vec<Vec<f32>>,
}

impl Features {
    pub fn new(channels: usize) -> Self {
        Self {
            frames: 0,
            bands: vec![Vec::new(); channels],
            passages_db: Vec::new(),
            steps_db: Vec::new(),
            pitches_hz: Vec::new(),
            spectrum: Spectrum::new(WINDOW),
            waiting: vec![vec![0.0; WINDOW / 2]; channels],
        }
    }

    /// Takes the first `frames` of `block`. Only the last that it is given may be short of a [`BLOCK`].
    pub fn add(&mut self, block: &Sound, frames: usize) {
        self.frames += frames;
        let mono = &block.mono()[..frames];
        let level = |samples: &[f32]| decibels(power(samples));
        self.passages_db.extend(mono.chunks_exact(PASSAGE).map(level));
        self.steps_db.extend(mono.chunks(ONSET_STEP).map(level));
        self.pitches_hz.extend(pitches_hz(mono));
        for (waiting, samples) in self.waiting.iter_mut().zip(&block.channels) {
            waiting.extend(&samples[..frames]);
        }
        self.take_windows();
    }

    /// The last windows reach into silence.
    pub fn finish(mut self) -> Self {
        for waiting in &mut self.waiting {
            waiting.extend([0.0; WINDOW / 2 - 1]);
        }
        self.take_windows();
        self
    }

    fn take_windows(&mut self) {
        let bins = BAND_EDGES_HZ.map(|hz| (hz / RATE * WINDOW as f32).round() as usize);
        for (waiting, bands) in self.waiting.iter_mut().zip(&mut self.bands) {
            let before = bands.len();
            for window in waiting.windows(WINDOW).step_by(HOP) {
                let powers = self.spectrum.of(window.iter().copied());
                bands.push(std::array::from_fn(|band| {
                    powers[bins[band]..bins[band + 1]].iter().sum()
                }));
            }
            waiting.drain(..(bands.len() - before) * HOP);
        }
    }
}
