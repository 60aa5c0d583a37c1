//! Finds one sound in a longer recording, by time or by onset. Only a few seconds of it are held at once.

use crate::Refusal;
use crate::sound::analysis::{ONSET_STEP, RATE, decibels};
use crate::sound::{RATE_HZ, Sound, Source};

/// A longer take is measured up to here.
pub const LONGEST_TAKE_S: f32 = 20.0;
/// An onset is a rise of this much above the moments before, in the whole sound or in its treble.
const RISE_DB: f32 = 6.0;
const BEFORE_STEPS: usize = 12;
const RISING_STEPS: usize = 5;
/// Two onsets are at least 0.1 s apart.
const APART_STEPS: usize = 20;
/// A rise in what is this far below the loudest moment is not an onset.
const IGNORED_BELOW_DB: f32 = 40.0;

/// The default is the whole recording.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Excerpt {
    pub at_s: Option<f32>,
    /// Which onset it starts at, counting from 1 after `at_s`.
    pub onset: Option<usize>,
    /// Without it, an excerpt at an onset ends at the next one.
    pub length_s: Option<f32>,
}

/// What an [`Excerpt`] has found.
#[derive(Debug)]
pub struct Cutting {
    pub sound: Sound,
    pub from_s: f32,
    /// The recording goes on after it.
    pub is_cut: bool,
    /// Half of the recording's sample rate.
    pub highest_hz: u32,
}

impl Excerpt {
    pub fn read(&self, source: &dyn Source) -> Result<Cutting, Refusal> {
        let mut from_s = self.at_s.unwrap_or(0.0);
        let mut length_s = self.length_s;
        if let Some(number) = self.onset {
            let mut onsets = onsets_s(source)?;
            onsets.retain(|onset_s| *onset_s >= from_s);
            from_s = *onsets
                .get(number.wrapping_sub(1))
                .ok_or_else(|| no_such_onset(number, &onsets))?;
            length_s = length_s.or(onsets.get(number).map(|next_s| next_s - from_s));
        }
        let mut stream = source.open()?;
        let first = (f64::from(from_s) * f64::from(RATE_HZ)) as usize;
        let mut skipped = 0;
        while skipped < first {
            match stream.take((first - skipped).min(RATE_HZ as usize))?.frames() {
                0 => break,
                frames => skipped += frames,
            }
        }
        let frames = (length_s.unwrap_or(LONGEST_TAKE_S).min(LONGEST_TAKE_S) * RATE) as usize;
        let mut sound = stream.take(frames.max(1))?;
        if sound.frames() == 0 {
            let end_s = skipped as f32 / RATE;
            return Err(Refusal(format!("it ends at {end_s:.2} s, before {from_s} s")));
        }
        // A long recording that starts with silence has its sound further on.
        while *self == Self::default() && sound.is_silent() && sound.frames() == frames {
            sound = stream.take(frames)?;
            from_s += LONGEST_TAKE_S;
        }
        let is_cut = stream.take(1)?.frames() > 0;
        Ok(Cutting { sound, from_s, is_cut, highest_hz: stream.source_rate_hz / 2 })
    }
}

fn no_such_onset(number: usize, onsets_s: &[f32]) -> Refusal {
    const MOST_LISTED: usize = 12;
    let times: Vec<_> =
        onsets_s.iter().take(MOST_LISTED).map(|at_s| format!("{at_s:.2} s")).collect();
    Refusal(match onsets_s.len() {
        0 => "no sound starts in it suddenly enough to be an onset; give a time instead".into(),
        count => format!(
            "it has no onset {number}: they go from 1 to {count}, starting at {}",
            times.join(", ")
        ),
    })
}

/// The times at which a sound starts suddenly.
pub fn onsets_s(source: &dyn Source) -> Result<Vec<f32>, Refusal> {
    let mut stream = source.open()?;
    // For each step: the power of the samples, and of their differences, which is mostly the treble's.
    let mut powers = [Vec::new(), Vec::new()];
    let mut last = 0.0;
    loop {
        let block = stream.take(RATE_HZ as usize)?.mono();
        if block.is_empty() {
            break;
        }
        for step in block.chunks(ONSET_STEP) {
            let [mut whole, mut treble] = [0.0_f32; 2];
            for sample in step {
                whole += sample * sample;
                treble += (sample - last) * (sample - last);
                last = *sample;
            }
            powers[0].push(whole);
            powers[1].push(treble);
        }
    }
    let [whole, treble] = powers.map(|powers| rises(&powers));
    let mut onsets: Vec<usize> = Vec::new();
    for step in 0..whole.len() {
        let is_apart = onsets.last().is_none_or(|last| step >= last + APART_STEPS);
        if is_apart && (whole[step] || treble[step]) {
            onsets.push(step);
        }
    }
    Ok(onsets.into_iter().map(|step| (step * ONSET_STEP) as f32 / RATE).collect())
}

/// For each step, whether it and the next few are well above those before. The start has nothing before it.
fn rises(powers: &[f32]) -> Vec<bool> {
    let floor_db = decibels(powers.iter().copied().fold(0.0, f32::max)) - IGNORED_BELOW_DB;
    let mean_db = |run: &[f32]| decibels(run.iter().sum::<f32>() / run.len().max(1) as f32);
    let rises = |step: usize| {
        let before_db = mean_db(&powers[step.saturating_sub(BEFORE_STEPS)..step]).max(floor_db);
        let after_db = mean_db(&powers[step..powers.len().min(step + RISING_STEPS)]);
        step > 0 && after_db.min(decibels(powers[step])) > before_db + RISE_DB
    };
    (0..powers.len()).map(rises).collect()
}

impl Cutting {
    /// With another layer, which starts at the same moment.
    pub fn with(self, layer: Self) -> Self {
        let mut sums = self.sound.mono();
        sums.resize(sums.len().max(layer.sound.frames()), 0.0);
        for (sum, sample) in sums.iter_mut().zip(layer.sound.mono()) {
            *sum += sample;
        }
        Self {
            sound: Sound { channels: vec![sums] },
            from_s: self.from_s,
            is_cut: self.is_cut || layer.is_cut,
            highest_hz: self.highest_hz.max(layer.highest_hz),
        }
    }
}
