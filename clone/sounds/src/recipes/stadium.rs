//! What the stadium's speakers and horns play. As in the real game, the clock's signals are all on E.

use super::parts::{click, harmonics, modes, note};
use crate::ids;
use crate::recipe::{Recipe, shot};
use crate::signal::{Signal, decay, wander};

const E4_HZ: f32 = 329.6;

pub(super) const ALL: &[Recipe] = &[
    Recipe::new(
        ids::COUNTDOWN,
        &[shot(|seed| beep(seed, 1.3, E4_HZ, 23.0, 0.0)).tuned("countdown")],
    ),
    Recipe::new(
        ids::LAST_SECONDS,
        &[shot(|seed| beep(seed, 1.3, E4_HZ * 2.0, 24.0, -22.0)).tuned("clock-10")],
    ),
    Recipe::new(ids::GO, &[shot(|seed| beep(seed, 1.6, E4_HZ / 2.0, 18.0, -3.0)).tuned("go")]),
    Recipe::new(
        ids::LAST_MINUTE,
        &[shot(|seed| chord(seed, 1.5, E4_HZ / 4.0, 16.0)).tuned("clock-60")],
    ),
    Recipe::new(
        ids::LAST_HALF_MINUTE,
        &[shot(|seed| chord(seed, 2.6, E4_HZ / 2.0, 17.0)).tuned("clock-30")],
    ),
    Recipe::new(
        ids::OVERTIME,
        &[shot(|seed| buzzer(seed, 2.6, E4_HZ / 4.0, 18.0)).tuned("overtime")],
    ),
    Recipe::new(
        ids::FINAL_HORN,
        &[shot(|seed| buzzer(seed, 3.4, E4_HZ / 8.0, 14.0)).tuned("final-horn")],
    ),
    Recipe::new(ids::GOAL_HORN, &[shot(horn).tuned("goal-horn")]),
    Recipe::new(ids::AWARD, &[shot(award).tuned("award")]),
];

/// The hall smears the high harmonics into noise.
fn duller_db(hz: f32) -> f32 {
    2.5 * libm::log2f(hz / 500.0).max(0.0)
}

/// A note over the hall's echo. Its even harmonics are `even_db` louder than its odd ones.
fn beep(seed: u32, length_s: f32, hz: f32, above_db: f32, even_db: f32) -> Signal {
    let level = |order: u8| {
        above_db - duller_db(hz * f32::from(order))
            + if order.is_multiple_of(2) { even_db } else { 0.0 }
    };
    Signal::noise(seed, length_s)
        .with(1.0, harmonics(seed, length_s, hz, (13_000.0 / hz) as u8, level))
}

/// A note, its fifth and its double octave.
fn chord(seed: u32, length_s: f32, hz: f32, above_db: f32) -> Signal {
    let mut sum = Signal::noise(seed, length_s);
    for (index, (ratio, louder_db)) in (1..).zip([(1.0, -2.0), (3.001, -4.0), (4.0, -2.0)]) {
        let count = (12_000.0 / (hz * ratio)).min(40.0) as u8;
        sum = sum.with(
            1.0,
            harmonics(seed + index, length_s, hz * ratio, count, |order| {
                above_db + louder_db - duller_db(hz * ratio * f32::from(order))
            }),
        );
    }
    sum
}

/// Its harmonics are in step, so that it rasps.
fn buzzer(seed: u32, length_s: f32, hz: f32, above_db: f32) -> Signal {
    let rasp = |at_s: f32| 0.4 + 4.0 * decay(0.08)((at_s * hz).fract()) * decay(1.5)(at_s);
    let level = |order: u8| above_db - 0.25 * f32::from(order);
    Signal::noise(seed, length_s).shaped(rasp).with(1.0, harmonics(seed, length_s, hz, 80, level))
}

/// Two air horns that beat against each other. They stop, and the stadium rings on.
fn horn(seed: u32) -> Signal {
    const LENGTH_S: f32 = 4.4;
    const HZ: f32 = 103.4;
    let mut sum = Signal::noise(seed, LENGTH_S);
    for (index, detuned) in (1..).zip([1.0, 1.003]) {
        let reed =
            harmonics(seed + index, LENGTH_S, HZ * detuned, 110, |_| 32.0 - 8.0 * index as f32);
        sum = sum.with(1.0, reed.shaped(|at_s| 0.8 + 0.3 * wander(seed + index, 5.0)(at_s)));
    }
    sum.shaped(|at_s| 0.3 + 0.7 * decay(0.2)((at_s - 2.25).max(0.0)))
}

/// A tick, and then a bell over a deep note.
fn award(seed: u32) -> Signal {
    const LENGTH_S: f32 = 2.4;
    Signal::noise(seed, LENGTH_S)
        .with(4.0, click(seed + 1, 0.004))
        .with(1.0, note(LENGTH_S, 22.0, |_| 233.1))
        .with_at(0.18, 1.0, note(0.6, 20.0, |_| 49.0).shaped(decay(0.3)))
        .with_at(0.18, 1.0, modes(seed + 2, LENGTH_S - 0.18, 12.0, [600.0, 2200.0], 4))
        .with_at(0.18, 1.0, modes(seed + 3, LENGTH_S - 0.18, 5.0, [2400.0, 9000.0], 4))
}
