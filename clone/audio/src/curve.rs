//! A value that follows another through a few points, as the real game's sound engine has them.

use crate::amplitude;

/// Points in rising order of their first number. It is level before the first and after the last.
#[derive(Clone, Copy)]
pub struct Curve(pub &'static [[f32; 2]]);

impl Curve {
    /// A gain that stands for silence.
    pub const SILENT_DB: f32 = -96.0;

    pub fn at(self, x: f32) -> f32 {
        self.between(x, |y| y)
    }

    /// For a curve of gains in dB. It runs straight in amplitude, so it can reach silence.
    pub fn amplitude_at(self, x: f32) -> f32 {
        self.between(x, |gain_db| if gain_db > Self::SILENT_DB { amplitude(gain_db) } else { 0.0 })
    }

    /// The same in dB. `None` where it is silent.
    pub fn gain_db_at(self, x: f32) -> Option<f32> {
        let amplitude = self.amplitude_at(x);
        (amplitude > 0.001).then(|| 20.0 * libm::log10f(amplitude))
    }

    fn between(self, x: f32, scale: impl Fn(f32) -> f32) -> f32 {
        let next = self.0.partition_point(|[own_x, _]| *own_x <= x);
        let [from_x, from] = self.0[next.saturating_sub(1)];
        match self.0.get(next).filter(|_| next > 0) {
            Some([to_x, to]) => {
                scale(from) + (scale(*to) - scale(from)) * (x - from_x) / (to_x - from_x)
            }
            None => scale(from),
        }
    }
}

impl std::fmt::Debug for Curve {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        self.0.fmt(f)
    }
}
