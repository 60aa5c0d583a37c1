//! Things meeting: the ball, cars, pads, and explosions.

use super::signal::{Pass, Signal, decay, slide, swell, wander};
use crate::ids;

/// Modes under a slap of noise.
fn struck(length_s: f32, seed: u32, modes: &[[f32; 3]], slap_hz: f32, slap: f32) -> Signal {
    Signal::ring(length_s, 0.5, modes)
        .with(slap, Signal::noise(seed, length_s).low(slap_hz).shaped(decay(0.014)))
        .driven(1.2)
}

/// Loose parts that chatter after a knock.
fn rattle(seed: u32, length_s: f32, fading_s: f32) -> Signal {
    let parts = [[870.0, 14.0, 8.0], [1930.0, 18.0, 8.0], [3400.0, 20.0, 6.0], [5200.0, 12.0, 3.0]];
    Signal::crackle(seed, length_s, |at_s| 260.0 * decay(fading_s)(at_s)).resonating(&parts)
}

fn explosion(seed: u32, length_s: f32) -> Signal {
    let fireball = Signal::noise(seed, length_s).filtered(
        Pass::Low,
        0.9,
        slide(5000.0, 220.0, length_s * 0.09),
    );
    Signal::tone(length_s, 1, slide(130.0, 34.0, 0.07))
        .shaped(swell(0.002, length_s * 0.16))
        .with(
            3.0,
            fireball.shaped(|at_s| {
                swell(0.002, length_s * 0.24)(at_s) * (0.6 + 0.6 * wander(seed, 24.0)(at_s))
            }),
        )
        .driven(1.3)
        .echoing(0.2)
}

/// A rising breath of air under bright, glassy notes.
fn pickup(length_s: f32, notes_hz: &[f32]) -> Signal {
    let air = Signal::noise(30, length_s)
        .filtered(Pass::Band, 2.5, slide(700.0, 5200.0, length_s * 0.3))
        .shaped(swell(0.02, length_s * 0.25));
    let note = |sum: Signal, (index, hz): (u8, &f32)| {
        let at_s = f32::from(index) * 0.035;
        sum.with_at(
            at_s,
            0.1,
            Signal::ring(
                length_s - at_s,
                -0.1,
                &[[*hz, 1.0, length_s * 0.18], [hz * 2.76, 0.3, length_s * 0.1]],
            ),
        )
    };
    (0..)
        .zip(notes_hz)
        .fold(air, note)
        .with(0.2, Signal::ring(length_s, 0.8, &[[notes_hz[0] / 4.0, 1.0, length_s * 0.12]]))
}

pub(super) fn all() -> Vec<(&'static str, Signal)> {
    let shell = [
        [96.0, 1.0, 0.1],
        [188.0, 0.5, 0.07],
        [437.0, 0.35, 0.05],
        [713.0, 0.2, 0.07],
        [1130.0, 0.12, 0.09],
        [1790.0, 0.06, 0.1],
    ];
    let crack = Signal::noise(23, 0.9)
        .filtered(Pass::Band, 1.0, slide(4500.0, 900.0, 0.06))
        .shaped(decay(0.05));
    let tube = [
        [196.0, 0.7, 0.22],
        [541.0, 0.8, 0.3],
        [1059.0, 0.6, 0.24],
        [1066.0, 0.4, 0.26],
        [1750.0, 0.4, 0.16],
        [2614.0, 0.25, 0.1],
        [3650.0, 0.12, 0.06],
    ];
    let glass = [
        [82.0, 1.0, 0.09],
        [233.0, 0.5, 0.12],
        [361.0, 0.4, 0.16],
        [367.0, 0.25, 0.18],
        [905.0, 0.12, 0.12],
    ];
    let sounds = [
        (
            ids::BALL_TAP_SOUND,
            struck(
                0.3,
                20,
                &[[118.0, 1.0, 0.05], [245.0, 0.4, 0.035], [470.0, 0.15, 0.03]],
                1100.0,
                2.0,
            ),
        ),
        (
            ids::BALL_HIT_SOUND,
            struck(0.7, 21, &shell, 3200.0, 2.5).with(0.3, rattle(21, 0.7, 0.04)).echoing(0.12),
        ),
        (
            ids::BALL_SMASH_SOUND,
            struck(0.9, 22, &shell, 5000.0, 3.0)
                .with(0.9, crack)
                .with(0.6, Signal::ring(0.9, 1.0, &[[52.0, 1.0, 0.13]]))
                .with(0.5, rattle(22, 0.9, 0.07))
                .driven(1.0)
                .echoing(0.2),
        ),
        (
            ids::BALL_FLOOR_SOUND,
            struck(
                0.5,
                24,
                &[[68.0, 1.0, 0.08], [141.0, 0.45, 0.05], [309.0, 0.15, 0.04], [590.0, 0.05, 0.06]],
                800.0,
                3.0,
            )
            .with(0.07, Signal::noise(25, 0.5).high(2500.0).shaped(decay(0.04)))
            .echoing(0.08),
        ),
        (
            ids::BALL_WALL_SOUND,
            struck(0.8, 26, &glass, 2200.0, 2.0).with(0.25, rattle(26, 0.8, 0.12)).echoing(0.16),
        ),
        (
            ids::BALL_POST_SOUND,
            Signal::ring(1.1, 0.0, &tube)
                .with(0.9, struck(1.1, 27, &shell[..2], 6000.0, 2.0))
                .driven(0.7)
                .echoing(0.14),
        ),
        (
            ids::LANDING_SOUND,
            struck(0.35, 28, &[[62.0, 1.0, 0.05], [131.0, 0.5, 0.035]], 600.0, 4.0)
                .with(0.7, rattle(28, 0.35, 0.06)),
        ),
        (
            ids::BUMP_SOUND,
            struck(
                0.55,
                29,
                &[[84.0, 1.0, 0.06], [203.0, 0.6, 0.05], [389.0, 0.5, 0.06], [957.0, 0.25, 0.04]],
                4200.0,
                3.0,
            )
            .with(1.5, rattle(29, 0.55, 0.09))
            .echoing(0.1),
        ),
        (ids::DEMOLITION_SOUND, explosion(31, 1.5).with(1.4, rattle(31, 1.5, 0.3))),
        (
            ids::GOAL_EXPLOSION_SOUND,
            explosion(32, 2.4).with(
                1.2,
                Signal::crackle(33, 2.4, |at_s| 500.0 * swell(0.3, 0.5)(at_s)).band(3200.0, 0.8),
            ),
        ),
        (ids::SMALL_PAD_SOUND, pickup(0.3, &[880.0, 1319.0])),
        (ids::LARGE_PAD_SOUND, pickup(0.7, &[440.0, 659.0, 880.0, 1319.0])),
    ];
    sounds.map(|(id, signal)| (id, signal.shot())).into()
}
