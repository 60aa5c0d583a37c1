//! What a car meets: the ground, other cars and pads. The explosions are here too.

use super::parts::{click, modes, note, rattle, struck, thump, whistle};
use crate::ids;
use crate::recipe::{Recipe, looping, shot};
use crate::signal::{Signal, decay, flutter, slide, swell, wander};

/// The intensity of a landing or a bump is its closing speed. The real game's tiers blend at these speeds.
const LANDING_UU_S: [f32; 2] = [189.0, 1342.0];
const BUMP_UU_S: [f32; 3] = [250.0, 1013.0, 1500.0];

pub(super) const ALL: &[Recipe] = &[
    Recipe::new(
        ids::LANDING,
        &[
            shot(soft_landing).variants(3).heard([-1.0, 0.0, LANDING_UU_S[0], LANDING_UU_S[1]]),
            shot(hard_landing).variants(2).heard([
                LANDING_UU_S[0],
                LANDING_UU_S[1],
                f32::MAX,
                f32::MAX,
            ]),
        ],
    ),
    Recipe::new(
        ids::BUMP,
        &[
            shot(|seed| bodywork(seed, 0.2)).variants(2).heard([
                -1.0,
                0.0,
                BUMP_UU_S[0],
                BUMP_UU_S[1],
            ]),
            shot(|seed| bodywork(seed + 1, 0.6)).variants(2).heard([
                BUMP_UU_S[0],
                BUMP_UU_S[1],
                BUMP_UU_S[1],
                BUMP_UU_S[2],
            ]),
            shot(|seed| bodywork(seed + 2, 1.0)).heard([
                BUMP_UU_S[1],
                BUMP_UU_S[2],
                f32::MAX,
                f32::MAX,
            ]),
        ],
    ),
    Recipe::new(ids::SCRAPE, &[looping(scraping)]),
    Recipe::new(ids::PAD_SMALL, &[shot(small_pad).tuned("pad-small")]),
    Recipe::new(ids::PAD_LARGE, &[shot(large_pad).tuned("pad-large")]),
    Recipe::new(ids::DEMOLITION, &[shot(demolition).tuned("demolition")]),
    Recipe::new(ids::GOAL_EXPLOSION, &[shot(goal_explosion).tuned("goal-explosion")]),
];

fn soft_landing(seed: u32) -> Signal {
    struck(0.25, seed + 28, &[[84.0, 0.6, 0.035], [171.0, 0.3, 0.025]], 900.0, 5.0)
        .with(0.3, rattle(seed + 28, 0.25, 0.04))
        .at_level(0.0)
}

fn hard_landing(seed: u32) -> Signal {
    struck(0.4, seed + 29, &[[62.0, 1.0, 0.06], [131.0, 0.5, 0.04]], 1400.0, 5.0)
        .with(0.9, rattle(seed + 29, 0.4, 0.08))
        .at_level(3.0)
}

/// `force` goes up to 1.
fn bodywork(seed: u32, force: f32) -> Signal {
    let length_s = 0.3 + 0.5 * force;
    let panels = [[84.0, force, 0.06], [203.0, 0.6, 0.05], [389.0, 0.5, 0.06], [957.0, 0.25, 0.04]];
    struck(length_s, seed + 29, &panels, 1500.0 + 4000.0 * force, 3.6)
        .with(2.0 * force, rattle(seed + 29, length_s, 0.12 * force))
        .echoing(0.15 * force)
        .at_level(3.0 * force)
}

/// Panels that judder over the ground.
fn scraping(seed: u32) -> Signal {
    const LENGTH_S: f32 = 1.7;
    let panels = [
        [310.0, 5.0, 1.0],
        [870.0, 9.0, 1.0],
        [1930.0, 14.0, 0.9],
        [3400.0, 16.0, 0.7],
        [6100.0, 3.0, 0.15],
    ];
    Signal::noise(seed + 30, LENGTH_S)
        .shaped(flutter(seed + 30, 110.0, 0.85))
        .with(9.0, Signal::crackle(seed + 31, LENGTH_S, |_| 200.0))
        .resonating(&panels)
}

/// A breath of air and a glassy shimmer, over a deep note.
fn small_pad(seed: u32) -> Signal {
    const LENGTH_S: f32 = 1.1;
    Signal::noise(seed, LENGTH_S)
        .with(1.0, note(LENGTH_S, 20.0, |_| 58.0))
        .with(1.0, modes(seed + 1, LENGTH_S, 2.0, [450.0, 7000.0], 13))
}

/// The same, after a ratchet.
fn large_pad(seed: u32) -> Signal {
    const LENGTH_S: f32 = 1.4;
    let ratchet = |at_s: f32| 1.0 + 6.0 * decay(0.12)((at_s * 36.0).fract()) * decay(0.25)(at_s);
    Signal::noise(seed, LENGTH_S)
        .shaped(ratchet)
        .with(1.0, note(LENGTH_S, 20.0, |_| 58.0))
        .with(1.0, note(0.6, 12.0, |_| 135.0).shaped(decay(0.3)))
        .with(
            1.0,
            modes(seed + 1, LENGTH_S, 3.0, [600.0, 5000.0], 10).shaped(|at_s| 0.3 + 1.5 * at_s),
        )
}

/// A fireball, with wreckage that goes on falling.
fn demolition(seed: u32) -> Signal {
    const LENGTH_S: f32 = 3.45;
    Signal::noise(seed, LENGTH_S)
        .shaped(flutter(seed, 24.0, 0.5))
        .with(4.0, click(seed + 1, 0.006))
        .with(1.0, thump(0.5, 8.0, [190.0, 60.0], 0.06).shaped(decay(0.2)))
        .with(4.0, rattle(seed + 2, LENGTH_S, 1.2))
        .with(6.0, Signal::crackle(seed + 3, LENGTH_S, |at_s| 200.0 * decay(1.5)(at_s)))
}

/// A crack, a note that sinks out of hearing, and thunder that sparks.
fn goal_explosion(seed: u32) -> Signal {
    const LENGTH_S: f32 = 5.9;
    Signal::noise(seed, LENGTH_S)
        .shaped(|at_s| 0.6 + 0.5 * wander(seed, 22.0)(at_s))
        .with_at(0.13, 4.0, click(seed + 1, 0.01))
        .with(1.0, note(2.6, 7.0, slide(85.0, 36.0, 0.7)).shaped(swell(0.2, 1.5)))
        .with(
            1.0,
            whistle(seed + 2, 1.2, -4.0, 14.0, slide(5200.0, 1500.0, 0.5)).shaped(swell(0.1, 0.4)),
        )
        .with(6.0, Signal::crackle(seed + 3, LENGTH_S, |at_s| 260.0 * swell(0.5, 2.5)(at_s)))
}
