//! The menus' sounds, and the instruments that tunes are played on.

use super::signal::{Pass, Signal, decay, slide, swell};
use crate::ids;

fn blip(length_s: f32, hz: impl Fn(f32) -> f32) -> Signal {
    Signal::tone(length_s, 2, hz).shaped(swell(0.002, length_s / 5.0))
}

pub(super) fn all() -> Vec<(&'static str, Signal)> {
    let rising = |notes: &[f32], apart_s: f32, length_s: f32| {
        (0_u8..).zip(notes).fold(Signal::default(), |sum, (step, hz)| {
            sum.with_at(f32::from(step) * apart_s, 1.0, blip(length_s, |_| *hz))
        })
    };
    let pluck = |hz: f32, partials, length_s| {
        let strings = Signal::tone(length_s, partials, |_| hz)
            .with(0.6, Signal::tone(length_s, partials, |_| hz * 1.004));
        strings
            .filtered(Pass::Low, 1.2, slide(hz * 9.0, hz * 1.5, 0.09))
            .shaped(swell(0.004, length_s / 3.5))
    };
    let all = [
        (ids::MOVE_SOUND, blip(0.11, slide(2300.0, 1750.0, 0.01)).shaped(decay(0.03))),
        (ids::ACCEPT_SOUND, rising(&[880.0, 1318.5], 0.05, 0.16)),
        (ids::BACK_SOUND, rising(&[784.0, 523.3], 0.05, 0.16)),
        (ids::REFUSE_SOUND, rising(&[185.0, 174.6], 0.09, 0.18).driven(2.5)),
        (ids::REVEAL_SOUND, rising(&[523.3, 784.0, 1046.5, 1318.5, 1568.0], 0.07, 0.6)),
        ("music/lead", pluck(440.0, 8, 0.55)),
        ("music/bass", pluck(110.0, 10, 0.5)),
        ("music/drum", Signal::tone(0.2, 1, slide(170.0, 50.0, 0.025)).shaped(decay(0.06))),
    ];
    all.into_iter().map(|(id, signal)| (id, signal.shot())).collect()
}
