//! The ball: touches, bounces, flight and rolling.

use soccar_content::random;

use super::parts::{click, equalised, modes, note, rattle, struck, thump};
use crate::ids;
use crate::recipe::{Recipe, looping, shot};
use crate::signal::{Signal, decay, flutter};

/// A touch's intensity is its distance from the player. The real game changes its samples at these two.
const TIERS_UU: [f32; 2] = [1500.0, 5270.0];
const NEAR: [f32; 4] = [-1.0, 0.0, TIERS_UU[0], TIERS_UU[0]];
const MIDDLE: [f32; 4] = [TIERS_UU[0], TIERS_UU[0] + 1.0, TIERS_UU[1], TIERS_UU[1]];
const FAR: [f32; 4] = [TIERS_UU[1], TIERS_UU[1] + 1.0, f32::MAX, f32::MAX];
const THUMP: &str = "ball-hit/thump";
const SHELL: &str = "ball-hit/shell";

pub(super) const ALL: &[Recipe] = &[
    Recipe::new(
        ids::BALL_HIT,
        &[
            shot(kick).tuned(THUMP).variants(2).heard(NEAR),
            shot(shell).tuned(SHELL).variants(3).heard(NEAR),
            shot(|seed| from_afar(seed, 0.8, 0.2)).variants(2).heard(MIDDLE),
            shot(|seed| from_afar(seed, 0.5, 0.45)).heard(FAR),
        ],
    ),
    Recipe::new(ids::BALL_FLOOR, &[shot(on_turf).variants(2)]),
    Recipe::new(ids::BALL_WALL, &[shot(on_glass).variants(2)]),
    Recipe::new(ids::BALL_POST, &[shot(on_the_frame)]),
    Recipe::new(ids::BALL_FLIGHT, &[looping(flying).tuned("ball-flight")]),
    Recipe::new(ids::BALL_ROLL, &[looping(rolling).tuned("ball-roll")]),
];

/// A snap, and the air inside the ball.
fn kick(seed: u32) -> Signal {
    const LENGTH_S: f32 = 0.27;
    let falls_to_hz = 50.0 + 4.0 * random(seed, 0);
    Signal::noise(seed, LENGTH_S)
        .with(1.0, thump(LENGTH_S, 24.0, [230.0, falls_to_hz], 0.022).shaped(decay(0.1)))
        .with(9.0, click(seed + 1, 0.001))
        .with_at(0.006, 6.0, click(seed + 2, 0.001))
        .shaped(|at_s| 0.1 + 0.9 * decay(0.015)((at_s - 0.12).max(0.0)))
}

/// Its panels ring, and the stadium answers.
fn shell(seed: u32) -> Signal {
    const LENGTH_S: f32 = 0.9;
    Signal::noise(seed, LENGTH_S)
        .with(1.0, modes(seed + 1, LENGTH_S, -1.0, [230.0, 5000.0], 22).shaped(decay(0.5)))
        .with(2.0, click(seed + 2, 0.003))
}

/// With less of its weight, and more of the stadium.
fn from_afar(seed: u32, weight: f32, echo: f32) -> Signal {
    equalised(SHELL, shell(seed))
        .with(weight, equalised(THUMP, kick(seed)))
        .low(5000.0)
        .echoing(echo)
}

/// The ball's own thump, under what it has met.
fn bounce(seed: u32, surface: Signal, level_db: f32) -> Signal {
    equalised(THUMP, kick(seed)).low(1500.0).at_level(0.0).with(1.0, surface.at_level(level_db))
}

fn on_turf(seed: u32) -> Signal {
    let sod = struck(
        0.5,
        seed + 24,
        &[[141.0, 0.45, 0.05], [309.0, 0.15, 0.04], [590.0, 0.05, 0.06]],
        900.0,
        3.5,
    );
    let blades = Signal::noise(seed + 25, 0.5).high(2500.0).shaped(decay(0.04));
    bounce(seed, sod.with(0.08, blades).echoing(0.1), -5.0)
}

fn on_glass(seed: u32) -> Signal {
    let pane = [[233.0, 0.5, 0.12], [361.0, 0.4, 0.16], [367.0, 0.25, 0.18], [905.0, 0.12, 0.12]];
    bounce(
        seed,
        struck(0.8, seed + 26, &pane, 2200.0, 2.5)
            .with(0.25, rattle(seed + 26, 0.8, 0.12))
            .echoing(0.16),
        -3.0,
    )
}

fn on_the_frame(seed: u32) -> Signal {
    #[rustfmt::skip]
    let tube = [
        [196.0, 0.7, 0.22], [541.0, 0.8, 0.3], [1059.0, 0.6, 0.24], [1066.0, 0.4, 0.26],
        [1750.0, 0.4, 0.16], [2614.0, 0.25, 0.1], [3650.0, 0.12, 0.06],
    ];
    bounce(
        seed,
        Signal::ring(1.1, 0.0, &tube).with(2.0, click(seed, 0.008)).driven(0.7).echoing(0.14),
        2.0,
    )
}

/// It hums, and chops the air as it spins.
fn flying(seed: u32) -> Signal {
    const LENGTH_S: f32 = 2.2;
    let chopping = |at_s: f32| 0.4 + decay(0.3)((at_s * 75.0).fract());
    Signal::noise(seed, LENGTH_S).shaped(chopping).with(1.0, note(LENGTH_S, 6.0, |_| 75.0))
}

fn rolling(seed: u32) -> Signal {
    Signal::noise(seed, 2.2)
        .shaped(flutter(seed, 160.0, 0.8))
        .with(5.0, Signal::crackle(seed + 1, 2.2, |_| 150.0))
}
