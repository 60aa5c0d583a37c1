//! A granular engine. Its sound is a sweep through the revs, cut into cycles. Those nearest the pitch
//! asked for are played in a random order, so the revs can hold while the exhaust's resonances stay put.

use crate::dynamics::Compressor;
use crate::glide;
use crate::voice::{Cursor, sample_at};

/// One cycle fades into the next over this many frames.
const SPLICE_FRAMES: f32 = 96.0;

#[derive(Clone, Copy, Default)]
pub(crate) struct Engine {
    /// The cycle being played, and the place in it.
    cycle: [u32; 2],
    /// Its length, as a share of the first cycle's.
    share: f32,
    cursor: Cursor,
    /// The place in whatever followed the last cycle, and its share.
    tail: (Cursor, f32),
    chance: u32,
    /// Low-passed at the tops of the bass and of the middle.
    bands: [f32; 2],
    compressor: Compressor,
}

impl Engine {
    pub fn new(seed: u32) -> Self {
        Self { chance: seed, ..Self::default() }
    }

    /// `grains` are where the cycles start and the last ends, and `pitch` is a multiple of the first's.
    #[inline(always)]
    pub fn next(
        &mut self,
        samples: &[f32],
        grains: &[u32],
        rate: f32,
        pitch: f32,
        load: f32,
    ) -> f32 {
        if self.cursor >= Cursor::at(self.cycle[1]) {
            let idle = grains[1].saturating_sub(grains[0]).max(1) as f32;
            self.chance = self.chance.wrapping_mul(1_664_525).wrapping_add(1_013_904_223);
            let nearest = grains
                .windows(2)
                .take_while(|pair| pair[1].saturating_sub(pair[0]) as f32 > idle / pitch)
                .count();
            let index = (nearest + (self.chance >> 24) as usize % 5)
                .saturating_sub(2)
                .min(grains.len() - 2);
            self.tail = (self.cursor, 1.0);
            self.cursor.0 =
                self.cursor.0 - Cursor::at(self.cycle[1]).0 + Cursor::at(grains[index]).0;
            self.cycle = [grains[index], grains[index + 1]];
            self.share = self.cycle[1].saturating_sub(self.cycle[0]) as f32 / idle;
        }
        let mut sample = sample_at(samples, self.cursor, false);
        let speed = rate * pitch * self.share;
        if self.tail.1 > 0.0 {
            sample += (sample_at(samples, self.tail.0, false) - sample) * self.tail.1;
            self.tail.0.advance(speed);
            self.tail.1 -= 1.0 / SPLICE_FRAMES;
        }
        self.cursor.advance(speed);
        let shaped = self.equalised(sample, load);
        self.compressor.process(shaped)
    }

    /// Load opens the throat: more middle, and much more top.
    fn equalised(&mut self, sample: f32, load: f32) -> f32 {
        const POLES: [f32; 2] = [glide(1.0 / 1600.0), glide(1.0 / 8000.0)];
        self.bands =
            [0, 1].map(|band| self.bands[band] + (sample - self.bands[band]) * POLES[band]);
        let [bass, below_top] = self.bands;
        bass + (below_top - bass) * (0.6 + 0.9 * load) + (sample - below_top) * (0.25 + 1.5 * load)
    }
}
