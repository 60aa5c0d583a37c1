//! The menus' sounds, and the instruments that tunes are played on.

use super::parts::{click, modes, note, thump};
use crate::ids;
use crate::recipe::{Recipe, shot};
use crate::signal::{Pass, Signal, decay, flutter, slide, swell};

pub(super) const ALL: &[Recipe] = &[
    Recipe::new(ids::MOVE, &[shot(tick).tuned("menu/move")]),
    Recipe::new(
        ids::ACCEPT,
        &[shot(|seed| chink(seed, 0.07, [900.0, 3600.0], 14.0)).tuned("menu/accept")],
    ),
    Recipe::new(
        ids::BACK,
        &[shot(|seed| chink(seed, 0.06, [1900.0, 12_000.0], 5.0)).tuned("menu/back")],
    ),
    Recipe::new(ids::REFUSE, &[shot(knock).tuned("menu/refuse")]),
    Recipe::new(ids::REVEAL, &[shot(reveal).tuned("menu/reveal")]),
    Recipe::new("music/lead", &[shot(|_| pluck(440.0, 8, 0.55))]),
    Recipe::new("music/bass", &[shot(|_| pluck(110.0, 10, 0.5))]),
    Recipe::new(
        "music/drum",
        &[shot(|_| Signal::tone(0.2, 1, slide(170.0, 50.0, 0.025)).shaped(decay(0.06)))],
    ),
];

fn tick(seed: u32) -> Signal {
    Signal::noise(seed, 0.09).with_at(0.002, 6.0, click(seed + 1, 0.002)).with_at(
        0.024,
        3.0,
        click(seed + 2, 0.002),
    )
}

/// Two clicks, `apart_s` apart, that ring a small piece of glass.
fn chink(seed: u32, apart_s: f32, modes_hz: [f32; 2], force: f32) -> Signal {
    const LENGTH_S: f32 = 0.8;
    Signal::noise(seed, LENGTH_S)
        .with(
            1.0,
            modes(seed + 1, LENGTH_S, 18.0, modes_hz, 7).shaped(|at_s| 0.3 + (at_s * 8.0).min(1.0)),
        )
        .with_at(0.005, force, click(seed + 2, 0.002))
        .with_at(apart_s, force, click(seed + 3, 0.002))
}

fn knock(seed: u32) -> Signal {
    const LENGTH_S: f32 = 0.5;
    Signal::noise(seed, LENGTH_S)
        .with(1.0, thump(LENGTH_S, 20.0, [140.0, 72.0], 0.015))
        .with(1.0, note(LENGTH_S, 20.0, |_| 246.9))
        .with(12.0, click(seed + 1, 0.002))
}

/// A rush of air, a deep note, and sparkle.
fn reveal(seed: u32) -> Signal {
    const LENGTH_S: f32 = 2.5;
    Signal::noise(seed, LENGTH_S)
        .shaped(flutter(seed, 30.0, 0.5))
        .with_at(0.22, 1.0, thump(1.8, 18.0, [110.0, 57.0], 0.05).shaped(decay(1.2)))
        .with(1.0, modes(seed + 1, LENGTH_S, -3.0, [1800.0, 12_000.0], 12))
}

fn pluck(hz: f32, partials: u8, length_s: f32) -> Signal {
    Signal::tone(length_s, partials, |_| hz)
        .with(0.6, Signal::tone(length_s, partials, |_| hz * 1.004))
        .filtered(Pass::Low, 1.2, slide(hz * 9.0, hz * 1.5, 0.09))
        .shaped(swell(0.004, length_s / 3.5))
}
