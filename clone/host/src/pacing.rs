//! From a host's clock, in seconds, to ticks and frames.

use soccar::sim::facts::TICKS_PER_S;

/// After a longer stall the game carries on from where it was, rather than leaping ahead.
const LONGEST_CATCH_UP_S: f64 = 0.5;

/// A tick is played once all of its time has passed, so that it has all the input of that time.
#[derive(Default)]
pub(crate) struct Pacer {
    played_until_s: Option<f64>,
}

impl Pacer {
    fn tick_s(speed: f32) -> f64 {
        1.0 / (f64::from(TICKS_PER_S) * f64::from(speed))
    }

    /// If a tick is due, takes it and returns when it ends.
    pub fn take(&mut self, now_s: f64, speed: f32) -> Option<f64> {
        let until_s = self.played_until_s.get_or_insert(now_s);
        *until_s = until_s.max(now_s - LONGEST_CATCH_UP_S);
        let ends_s = *until_s + Self::tick_s(speed);
        (ends_s <= now_s).then_some(ends_s).inspect(|ends_s| *until_s = *ends_s)
    }

    /// The share of a tick that has passed since the last one.
    pub fn blend(&self, now_s: f64, speed: f32) -> f32 {
        self.played_until_s.map_or(1.0, |until_s| ((now_s - until_s) / Self::tick_s(speed)) as f32)
    }
}

/// Picks which of a display's frames to draw. Lateness is carried over, so the mean rate is the
/// one named even where it does not divide the display's.
pub struct FrameCap {
    period_s: f64,
    due_s: f64,
}

impl FrameCap {
    /// A rate of 0 is no cap.
    pub fn new(rate_hz: u32) -> Self {
        Self {
            period_s: if rate_hz == 0 { 0.0 } else { 1.0 / f64::from(rate_hz) },
            due_s: f64::MIN,
        }
    }

    /// Whether to draw now.
    pub fn admit(&mut self, now_s: f64) -> bool {
        let is_due = now_s >= self.due_s;
        if is_due {
            self.due_s = (self.due_s + self.period_s).max(now_s);
        }
        is_due
    }

    /// How long until it would admit a frame.
    pub fn wait_s(&self, now_s: f64) -> f64 {
        (self.due_s - now_s).max(0.0)
    }
}
