//! A sound as it is read, so that a long one is never held whole.

use symphonia::core::audio::Position;

use super::{RATE_HZ, Sound, speakers};
use crate::Refusal;

/// Adds a little more to each of some channels, or returns false at the end.
pub(super) type Pull<'a> = Box<dyn FnMut(&mut [Vec<f32>]) -> Result<bool, Refusal> + Send + 'a>;

/// A sound that can be read from its start any number of times.
pub trait Source: Sync {
    fn open(&self) -> Result<Stream<'_>, Refusal>;
}

/// Samples at [`RATE_HZ`]. Damage is found when it is reached.
pub struct Stream<'a> {
    /// How many sound tracks its file has. It reads the first.
    tracks: usize,
    /// Before it was resampled.
    pub(super) source_rate_hz: u32,
    /// The speaker of each channel.
    pub(super) speakers: Vec<Position>,
    waiting: Vec<Vec<f32>>,
    pull: Option<Pull<'a>>,
}

impl<'a> Stream<'a> {
    pub(super) fn new(channels: usize, stated: Option<Position>, pull: Pull<'a>) -> Self {
        Self {
            tracks: 1,
            source_rate_hz: RATE_HZ,
            speakers: speakers::of(channels, stated),
            waiting: vec![Vec::new(); channels],
            pull: Some(pull),
        }
    }

    pub fn with_tracks(self, tracks: usize) -> Self {
        Self { tracks, ..self }
    }

    /// What to tell of a file that has more than one track.
    pub fn note(&self) -> Option<String> {
        let tracks = Some(self.tracks).filter(|tracks| *tracks > 1)?;
        Some(format!("has {tracks} sound tracks: the first is read, and the second is not"))
    }

    pub fn channels(&self) -> usize {
        self.waiting.len()
    }

    /// The next `frames`, or as many as are left.
    pub fn take(&mut self, frames: usize) -> Result<Sound, Refusal> {
        let frames = self.fill(frames)?;
        let split = |waiting: &mut Vec<f32>| {
            let rest = waiting.split_off(frames);
            std::mem::replace(waiting, rest)
        };
        Ok(Sound { channels: self.waiting.iter_mut().map(split).collect() })
    }

    /// Reads to the end, and says how many frames that was.
    pub fn skip_rest(&mut self) -> Result<usize, Refusal> {
        let mut frames = 0;
        loop {
            match self.take(RATE_HZ as usize)?.frames() {
                0 => return Ok(frames),
                more => frames += more,
            }
        }
    }

    /// What [`Self::take`] would give.
    pub(super) fn peek(&mut self, frames: usize) -> Result<Sound, Refusal> {
        let frames = self.fill(frames)?;
        Ok(Sound { channels: self.waiting.iter().map(|own| own[..frames].to_vec()).collect() })
    }

    fn fill(&mut self, frames: usize) -> Result<usize, Refusal> {
        while self.waiting[0].len() < frames
            && let Some(pull) = &mut self.pull
        {
            if !pull(&mut self.waiting)? {
                self.pull = None;
            }
        }
        Ok(frames.min(self.waiting[0].len()))
    }
}

impl Source for Sound {
    fn open(&self) -> Result<Stream<'_>, Refusal> {
        let mut start = 0;
        let pull = move |into: &mut [Vec<f32>]| {
            let end = self.frames().min(start + RATE_HZ as usize);
            for (into, samples) in into.iter_mut().zip(&self.channels) {
                into.extend(&samples[start..end]);
            }
            start = end;
            Ok(end < self.frames())
        };
        Ok(Stream::new(self.channels.len(), None, Box::new(pull)))
    }
}

/// The bytes of a file.
impl Source for &[u8] {
    fn open(&self) -> Result<Stream<'_>, Refusal> {
        Stream::of_bytes(self)
    }
}

/// Whether every sample is the same. It stops at the first that is not.
pub fn is_same(a: &dyn Source, b: &dyn Source) -> Result<bool, Refusal> {
    let mut a = a.open()?;
    let mut b = b.open()?;
    loop {
        let a = a.take(RATE_HZ as usize)?;
        let b = b.take(RATE_HZ as usize)?;
        if a != b || a.frames() == 0 {
            return Ok(a == b);
        }
    }
}
