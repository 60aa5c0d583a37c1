//! A mixer as a device hears it: mixed a buffer at a time, and resampled on the way out.

use crate::facts::{BUFFER_FRAMES, RATE_HZ};
use crate::voice::between;
use crate::{Command, Mixer};

/// Once it is made, it neither allocates nor locks.
pub struct Stream {
    mixer: Mixer,
    buffer: [[f32; 2]; BUFFER_FRAMES],
    played: usize,
    /// The last four frames of each channel, and how far the output is past the second.
    recent: [[f32; 4]; 2],
    phase: f64,
    step: f64,
}

impl Stream {
    pub fn new(mixer: Mixer, device_hz: u32) -> Self {
        let step = f64::from(RATE_HZ) / f64::from(device_hz.max(1));
        Self {
            mixer,
            buffer: [[0.0; 2]; BUFFER_FRAMES],
            played: BUFFER_FRAMES,
            recent: [[0.0; 4]; 2],
            phase: 0.0,
            step,
        }
    }

    /// It is heard from the next buffer on.
    pub fn apply(&mut self, command: Command) {
        self.mixer.apply(command);
    }

    pub fn mixer(&mut self) -> &mut Mixer {
        &mut self.mixer
    }

    pub fn next_frame(&mut self) -> [f32; 2] {
        self.phase += self.step;
        while self.phase >= 1.0 {
            if self.played == BUFFER_FRAMES {
                self.mixer.render(&mut self.buffer);
                self.played = 0;
            }
            for ([a, b, c, d], sample) in self.recent.iter_mut().zip(self.buffer[self.played]) {
                (*a, *b, *c, *d) = (*b, *c, *d, sample);
            }
            self.played += 1;
            self.phase -= 1.0;
        }
        self.recent.map(|channel| between(channel, self.phase as f32))
    }
}
