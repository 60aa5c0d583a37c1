//! What a car does under its own power, apart from its engine.

use soccar_content::random;

use super::parts::{click, harmonics, modes, note, thump, whistle};
use crate::ids;
use crate::recipe::{Recipe, looping, shot};
use crate::signal::{Signal, decay, flutter, slide, swell, wander};

pub(super) const ALL: &[Recipe] = &[
    Recipe::new(
        ids::JUMP,
        &[
            shot(thrusters).tuned("jump/thrusters").variants(2),
            shot(pistons).tuned("jump/pistons").variants(3),
        ],
    ),
    Recipe::new(ids::DOUBLE_JUMP, &[shot(double_jump).tuned("double-jump").variants(2)]),
    Recipe::new(ids::DODGE, &[shot(dodge).tuned("dodge").variants(3)]),
    Recipe::new(ids::JUMP_REFUSED, &[shot(jump_refused).tuned("jump-refused")]),
    Recipe::new(ids::FLIP_RESET, &[shot(flip_reset).tuned("flip-reset")]),
    Recipe::new(ids::BOOST, &[looping(flame).tuned("boost")]),
    Recipe::new(ids::BOOST_START, &[shot(ignition).tuned("boost-start")]),
    Recipe::new(ids::BOOST_STOP, &[shot(flame_out).tuned("boost-stop")]),
    Recipe::new(ids::EMPTY_TANK, &[shot(dry_valve).tuned("empty-tank")]),
    Recipe::new(ids::SUPERSONIC, &[shot(sonic_boom).tuned("supersonic").variants(2)]),
    Recipe::new(ids::SUPERSONIC_WIND, &[looping(slipstream).tuned("supersonic-wind")]),
    Recipe::new(ids::AIR, &[looping(air).tuned("air")]),
    Recipe::new(ids::TYRES, &[looping(rolling).tuned("tyres")]),
    Recipe::new(ids::POWERSLIDE, &[looping(sliding).tuned("powerslide")]),
];

/// Nozzles that sing as their pressure falls.
fn howl(seed: u32, length_s: f32, above_db: f32) -> Signal {
    let mut sum = Signal::default();
    for (index, hz) in (0..).zip([300.0, 570.0, 760.0]) {
        let hz = hz * (0.96 + 0.08 * random(seed, index));
        let falling = move |at_s: f32| hz * (1.0 - 0.45 * at_s * at_s / (at_s * at_s + 0.6));
        sum = sum.with(1.0, whistle(seed + index, length_s, above_db, 45.0, falling));
    }
    sum.shaped(|at_s| (at_s / 0.12).min(1.0) * decay(0.2)((at_s - 0.6).max(0.0)))
}

fn thrusters(seed: u32) -> Signal {
    const LENGTH_S: f32 = 2.2;
    Signal::noise(seed, LENGTH_S)
        .with(1.0, howl(seed + 1, LENGTH_S, 5.0))
        .with(
            1.0,
            modes(seed + 5, LENGTH_S, -8.0, [2500.0, 9000.0], 9).shaped(|at_s| 0.6 + 0.6 * at_s),
        )
        .with_at(0.02, 2.5, click(seed + 6, 0.004))
        .with_at(0.15, 2.0, click(seed + 7, 0.004).high(2000.0))
}

/// The suspension is thrown out, and latches.
fn pistons(seed: u32) -> Signal {
    const LENGTH_S: f32 = 1.4;
    Signal::noise(seed, LENGTH_S)
        .with(1.0, howl(seed + 1, LENGTH_S, 2.0))
        .with(1.0, note(LENGTH_S, 5.0, |_| 120.0).shaped(decay(0.4)))
        .with(1.0, modes(seed + 5, 0.3, -2.0, [3000.0, 9000.0], 5).shaped(decay(0.1)))
        .with_at(0.025 + 0.01 * random(seed, 0), 4.0, click(seed + 6, 0.003).high(1200.0))
        .with_at(0.155 + 0.015 * random(seed, 1), 5.0, click(seed + 7, 0.004).high(2500.0))
}

fn double_jump(seed: u32) -> Signal {
    const LENGTH_S: f32 = 2.2;
    Signal::noise(seed, LENGTH_S)
        .with(1.0, whistle(seed + 1, 0.8, 0.0, 20.0, |_| 200.0).shaped(swell(0.1, 0.6)))
        .with(1.0, modes(7, LENGTH_S, -9.0, [600.0, 6000.0], 8).shaped(|at_s| 0.5 + at_s))
        .with(2.0, click(seed + 2, 0.004))
}

/// A valve opens, the jets tear at the air, and they whistle as they die.
fn dodge(seed: u32) -> Signal {
    const LENGTH_S: f32 = 2.2;
    let mut sum = Signal::noise(seed, LENGTH_S).shaped(flutter(seed, 45.0, 0.35));
    for (index, hz) in (1..).zip([480.0, 1000.0, 2600.0]) {
        let hz = hz * (0.94 + 0.12 * random(seed, index));
        let dying = whistle(seed + index, 1.6, 4.0, 40.0, slide(hz, hz * 0.93, 1.5));
        sum = sum.with_at(0.6, 1.0, dying.shaped(swell(0.3, 3.0)));
    }
    sum.with_at(0.01, 2.0, click(seed + 4, 0.003).high(1500.0))
}

fn jump_refused(seed: u32) -> Signal {
    let above_db = |order| match order {
        1 => 30.0,
        5 | 10 | 15 | 22 => 32.0,
        _ => 0.0,
    };
    Signal::noise(seed, 0.5).with(1.0, harmonics(seed, 0.5, 240.0, 22, above_db))
}

fn flip_reset(seed: u32) -> Signal {
    const LENGTH_S: f32 = 1.6;
    Signal::noise(seed, LENGTH_S)
        .with(
            1.0,
            whistle(seed + 1, 0.8, -3.0, 60.0, slide(9000.0, 12_500.0, 0.3))
                .shaped(swell(0.05, 0.6)),
        )
        .with_at(0.03, 1.0, thump(0.3, 6.0, [260.0, 95.0], 0.04).shaped(decay(0.15)))
        .with_at(0.04, 3.0, click(seed + 2, 0.005))
        .with_at(0.14, 3.0, click(seed + 3, 0.005))
}

/// A roar that gutters, and spits.
fn flame(seed: u32) -> Signal {
    const LENGTH_S: f32 = 2.6;
    let spitting =
        Signal::noise(seed + 2, LENGTH_S).shaped(|at_s| wander(seed + 2, 90.0)(at_s).powi(6));
    Signal::noise(seed, LENGTH_S)
        .shaped(flutter(seed, 30.0, 0.4))
        .with(1.5, spitting.high(1000.0))
        .with(8.0, Signal::crackle(seed + 3, LENGTH_S, |_| 70.0).high(800.0))
}

fn ignition(seed: u32) -> Signal {
    Signal::noise(seed, 1.7)
        .shaped(flutter(seed, 30.0, 0.4))
        .with(1.0, thump(0.25, 20.0, [290.0, 55.0], 0.05).shaped(decay(0.08)))
        .with(8.0, Signal::crackle(seed + 1, 1.7, |_| 60.0).high(800.0))
}

fn flame_out(seed: u32) -> Signal {
    Signal::noise(seed, 1.05).shaped(flutter(seed, 25.0, 0.3))
}

fn dry_valve(seed: u32) -> Signal {
    Signal::noise(seed, 0.65).shaped(flutter(seed, 120.0, 0.6)).with_at(
        0.01,
        1.0,
        thump(0.3, 22.0, [700.0, 58.0], 0.014).shaped(decay(0.12)),
    )
}

/// The two cracks of a shock wave, a note that is felt more than heard, and thunder.
fn sonic_boom(seed: u32) -> Signal {
    const LENGTH_S: f32 = 2.35;
    Signal::noise(seed, LENGTH_S)
        .shaped(flutter(seed, 18.0, 0.5))
        .with(1.0, thump(0.9, 14.0, [85.0, 58.0], 0.2).shaped(decay(0.4)))
        .with_at(0.002, 5.0, click(seed + 1, 0.004))
        .with_at(0.085 + 0.02 * random(seed, 0), 10.0, click(seed + 2, 0.003))
}

fn whistling(seed: u32, whistles: &[[f32; 3]]) -> Signal {
    const LENGTH_S: f32 = 2.2;
    let mut sum = Signal::noise(seed, LENGTH_S);
    for (index, [hz, q, above_db]) in (1..).zip(whistles) {
        sum = sum.with(1.0, whistle(seed + index, LENGTH_S, *above_db, *q, |_| *hz));
    }
    sum
}

fn slipstream(seed: u32) -> Signal {
    whistling(seed, &[[250.0, 25.0, 15.0], [555.0, 25.0, 8.0]])
}

fn air(seed: u32) -> Signal {
    whistling(seed, &[[500.0, 20.0, 7.0], [1150.0, 50.0, 4.0], [2300.0, 150.0, 10.0]])
}

/// Tread, and the grit that it throws.
fn rolling(seed: u32) -> Signal {
    Signal::noise(seed, 2.2)
        .shaped(flutter(seed, 45.0, 0.4))
        .with(5.0, Signal::crackle(seed + 1, 2.2, |_| 250.0))
}

fn sliding(seed: u32) -> Signal {
    Signal::noise(seed, 2.0)
        .shaped(flutter(seed, 140.0, 0.5))
        .with(3.5, Signal::crackle(seed + 1, 2.0, |_| 400.0))
}
