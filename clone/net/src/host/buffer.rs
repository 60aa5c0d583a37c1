//! One player's inputs, waiting for their ticks, and the nudge that keeps enough of them waiting.

use std::collections::BTreeMap;

use crate::facts::{CLOCK_FACTORS, SECOND, SILENT_INPUT_S};
use crate::protocol::{Inputs, Pace, Pressed};

/// No honest client is further ahead than this.
const FARTHEST_TICKS: u32 = SECOND;
/// The depth that is wanted: at first, at least and at most.
const DEPTHS: [f32; 3] = [7.0, 2.0, 20.0];
/// The wanted depth falls by this with each packet, so a bad moment is forgotten in some seconds.
const FORGETTING: f32 = 0.004;
/// The clock's departure for each tick of depth that is lacking.
const GAIN: f32 = 0.008;
const REPEATED_TICKS: u32 = SILENT_INPUT_S * SECOND;

#[derive(Clone, Debug)]
pub(super) struct Buffer {
    waiting: BTreeMap<u32, Pressed>,
    last: Pressed,
    repeats: u32,
    /// The latest tick that any packet has had an input for.
    newest: Option<u32>,
    /// The mean of how early each packet's newest input is.
    depth: f32,
    wanted: f32,
    /// The ticks for which an input was due, and those for which there was none.
    pub counts: [u32; 2],
}

impl Default for Buffer {
    fn default() -> Self {
        Self {
            waiting: BTreeMap::new(),
            last: Pressed::default(),
            repeats: 0,
            newest: None,
            depth: DEPTHS[0],
            wanted: DEPTHS[0],
            counts: [0; 2],
        }
    }
}

impl Buffer {
    /// `played` is the host's tick. False if they are from the far future.
    pub fn fill(&mut self, played: u32, tick: u32, inputs: Inputs) -> bool {
        if tick > played + FARTHEST_TICKS {
            return false;
        }
        let future = (played + 1..=tick).rev();
        self.waiting.extend(future.zip(inputs.0.iter().rev().copied()));
        let early = |tick: u32| (f64::from(tick) - f64::from(played)) as f32;
        match self.newest {
            // Its clock was set, or it was cut off: there is nothing to learn from that.
            Some(newest)
                if (early(tick) - self.depth).abs() > DEPTHS[2]
                    || tick > newest + 2 * DEPTHS[2] as u32 =>
            {
                self.depth = early(tick)
            }
            Some(newest) if tick <= newest => return true,
            Some(newest) => {
                self.depth += (early(tick) - self.depth) / 16.0;
                // The oldest input that was still lacking shows what jitter and loss together cost.
                let needed = self.depth - early(newest + 1) + 1.0;
                self.wanted = (self.wanted - FORGETTING).max(needed).clamp(DEPTHS[1], DEPTHS[2]);
            }
            None => self.depth = early(tick),
        }
        self.newest = Some(tick);
        // One that is always late would otherwise never move.
        if tick <= played
            && let Some(pressed) = inputs.0.last()
        {
            self.last = *pressed;
            self.repeats = 0;
        }
        true
    }

    /// The input for `tick`, or else the last again. Only one that `is_used` counts as late.
    pub fn take(&mut self, tick: u32, is_used: bool) -> Pressed {
        let found = self.waiting.remove(&tick);
        if is_used && (found.is_some() || self.counts[0] > 0) {
            self.counts = [self.counts[0] + 1, self.counts[1] + u32::from(found.is_none())];
        }
        self.repeats = if found.is_some() { 0 } else { self.repeats + 1 };
        self.last =
            found.or((self.repeats <= REPEATED_TICKS).then_some(self.last)).unwrap_or_default();
        self.last
    }

    pub fn pace(&self) -> Pace {
        let factor =
            (1.0 + GAIN * (self.wanted - self.depth)).clamp(CLOCK_FACTORS[0], CLOCK_FACTORS[1]);
        Pace {
            nudge: ((factor - 1.0) * Pace::NUDGES) as i8,
            depth: self.waiting.len() as u8,
            wanted: self.wanted.round() as u8,
        }
    }
}
