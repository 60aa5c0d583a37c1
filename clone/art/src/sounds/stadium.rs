//! The stadium: its countdown, its horn and its crowd.

use super::signal::{Signal, decay, swell, wander};
use crate::ids;
use crate::textures::random;

/// Formants, each as frequency, sharpness and weight.
pub(super) const AH: [[f32; 3]; 4] =
    [[330.0, 1.5, 0.4], [760.0, 3.0, 1.0], [1250.0, 4.0, 0.7], [2700.0, 4.0, 0.3]];
pub(super) const OO: [[f32; 3]; 3] = [[340.0, 3.0, 1.0], [780.0, 4.0, 0.5], [2400.0, 4.0, 0.06]];

/// Many throats, each with a pitch and a will of its own, over their breath. `rise` multiplies the pitches.
pub(super) fn throats(seed: u32, length_s: f32, rise: impl Fn(f32) -> f32) -> Signal {
    let throat = |sum: Signal, index: u32| {
        let (own, mut phase) = (seed * 100 + index, 0.0_f32);
        let hz = 110.0 + 230.0 * random(own, 99);
        let voice = Signal::of(length_s, |at_s| {
            phase = (phase
                + hz * rise(at_s) * (0.85 + 0.3 * wander(own, 3.0)(at_s)) / super::signal::RATE)
                .fract();
            (phase - 0.5) * wander(own + 50, 1.5 + random(own, 98) * 3.0)(at_s)
        });
        sum.with(0.3, voice)
    };
    (0..28).fold(Signal::noise(seed, length_s), throat)
}

/// A chord through the stadium's speakers.
fn chime(length_s: f32, notes_hz: &[f32]) -> Signal {
    let note = |sum: Signal, hz: &f32| {
        [0.997, 1.003]
            .iter()
            .fold(sum, |sum, detune| sum.with(0.4, Signal::tone(length_s, 6, |_| hz * detune)))
    };
    let chord = notes_hz
        .iter()
        .fold(Signal::default(), note)
        .low(3200.0)
        .shaped(swell(0.003, length_s * 0.22));
    chord
        .with(0.8, Signal::ring(length_s, 1.0, &[[70.0, 1.0, 0.06]]))
        .with(0.3, Signal::noise(40, length_s).high(3000.0).shaped(decay(0.01)))
        .echoing(0.22)
}

fn horn() -> Signal {
    const LENGTH_S: f32 = 2.4;
    let reed = |sum: Signal, (seed, hz): (u32, f32)| {
        sum.with(
            0.4,
            Signal::tone(LENGTH_S, 24, |at_s| {
                hz * (1.0 - 0.06 * decay(0.05)(at_s)) * (1.0 + 0.004 * wander(seed, 9.0)(at_s))
            }),
        )
    };
    let reeds =
        (50..).zip([116.5, 146.8, 147.4, 174.6, 233.9]).fold(Signal::default(), reed).driven(1.2);
    let bell = reeds.resonating(&[[180.0, 0.8, 0.7], [620.0, 1.5, 1.0], [1500.0, 2.0, 0.7]]);
    bell.shaped(|at_s| (at_s / 0.04).min(1.0) * decay(0.07)((at_s - 1.5).max(0.0))).echoing(0.25)
}

pub(super) fn all() -> Vec<(&'static str, Signal)> {
    let claps = |seed, length_s, per_s: f32| {
        Signal::crackle(seed, length_s, |_| per_s)
            .resonating(&[[1100.0, 4.0, 5.0], [2300.0, 3.0, 3.0]])
    };
    let murmur = throats(1, 4.2, |_| 1.0)
        .resonating(&AH)
        .low(1900.0)
        .with(0.12, claps(41, 4.2, 25.0))
        .echoing(0.3);
    let whistle = |sum: Signal, index: u32| {
        let hz = 1900.0 + 900.0 * random(index, 42);
        sum.with_at(
            0.3 + 1.8 * random(index, 43),
            0.07,
            Signal::tone(0.7, 1, |at_s| hz * (0.8 + 0.6 * swell(0.08, 0.5)(at_s)))
                .shaped(swell(0.04, 0.2))
                .shot(),
        )
    };
    let roar = throats(2, 3.6, |at_s| 1.1 + 0.7 * swell(0.25, 3.0)(at_s))
        .resonating(&AH)
        .with(0.6, claps(44, 3.6, 500.0));
    let cheer = (0..5).fold(roar, whistle).shaped(swell(0.2, 3.0)).echoing(0.3);
    let gasp = throats(3, 1.7, |at_s| 0.8 + 1.1 * swell(0.15, 0.5)(at_s))
        .resonating(&OO)
        .shaped(swell(0.18, 0.6))
        .echoing(0.3);
    vec![
        (ids::COUNTDOWN_SOUND, chime(0.6, &[440.0]).shot()),
        (ids::AWARD_SOUND, chime(0.5, &[1046.5, 1568.0]).shot()),
        (ids::FINAL_SOUND, chime(2.6, &[146.8, 220.0, 293.7, 370.0]).shot()),
        (ids::GO_SOUND, chime(1.1, &[440.0, 659.3, 880.0]).shot()),
        (ids::HORN_SOUND, horn().shot()),
        (ids::CROWD_SOUND, murmur.looped()),
        (ids::CHEER_SOUND, cheer.shot()),
        (ids::GASP_SOUND, gasp.shot()),
    ]
}
