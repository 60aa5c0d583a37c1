//! Smoothing over ticks.

use soccar_sim::TICK_S;

/// The share of the way to its target that a value smoothed at `rate_per_s` covers in a tick.
pub fn smoothing(rate_per_s: f32) -> f32 {
    1.0 - libm::expf(-rate_per_s * TICK_S)
}
