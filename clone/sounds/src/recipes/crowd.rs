//! The crowd: its beds, and its reactions.

use soccar_content::random;

use crate::ids;
use crate::recipe::{Recipe, looping, shot};
use crate::signal::{Signal, swell, wander};

/// Formants, each as frequency, sharpness and weight.
pub(super) const AH: [[f32; 3]; 4] =
    [[330.0, 1.5, 0.4], [760.0, 3.0, 1.0], [1250.0, 4.0, 0.7], [2700.0, 4.0, 0.3]];
pub(super) const OO: [[f32; 3]; 3] = [[340.0, 3.0, 1.0], [780.0, 4.0, 0.5], [2400.0, 4.0, 0.06]];

pub(super) const ALL: &[Recipe] = &[
    // Its intensity is the crowd's excitement, from 0 to 100.
    Recipe::new(
        ids::CROWD,
        &[
            looping(|seed| bed(seed, 1.0, 25.0)).tuned("crowd/calm").heard([-1.0, 0.0, 5.0, 49.0]),
            looping(|seed| bed(seed, 1.5, 120.0))
                .tuned("crowd/excited")
                .heard([5.0, 49.0, 100.0, 101.0]),
        ],
    ),
    Recipe::new(
        ids::CROWD_TENSE,
        &[looping(|_| throats(6, 3.2, |_| 1.3).resonating(&OO).echoing(0.3))],
    ),
    Recipe::new(ids::CHEER, &[shot(cheer).tuned("crowd-cheer")]),
    Recipe::new(ids::GASP, &[shot(gasp)]),
    Recipe::new(ids::GROAN, &[shot(groan)]),
    Recipe::new(ids::APPLAUSE, &[shot(applause)]),
];

/// Many throats, each with a pitch and a will of its own, over their breath. `rise` multiplies the pitches.
pub(super) fn throats(seed: u32, length_s: f32, rise: impl Fn(f32) -> f32) -> Signal {
    let mut sum = Signal::noise(seed, length_s);
    for index in 0..24 {
        let own = seed * 100 + index;
        let hz = 110.0 + 230.0 * random(own, 99);
        let voice = Signal::tone(length_s, 16, |at_s| {
            hz * rise(at_s) * (0.85 + 0.3 * wander(own, 3.0)(at_s))
        });
        sum = sum.with(0.085, voice.shaped(wander(own + 50, 1.5 + random(own, 98) * 3.0)));
    }
    sum
}

fn claps(seed: u32, length_s: f32, per_s: impl Fn(f32) -> f32) -> Signal {
    Signal::crackle(seed, length_s, per_s).resonating(&[[1100.0, 4.0, 7.5], [2300.0, 3.0, 4.5]])
}

fn bed(seed: u32, pitch: f32, claps_per_s: f32) -> Signal {
    /// Long enough that its calls are not heard to repeat.
    const LENGTH_S: f32 = 11.0;
    const CALLS: u32 = 28;
    let mut sum =
        throats(seed, LENGTH_S, |_| pitch).with(2.5, claps(seed + 1, LENGTH_S, |_| claps_per_s));
    // A few calls stand out.
    for index in 0..CALLS {
        let hz = 520.0 + 480.0 * random(index, seed);
        let call = Signal::tone(1.0, 4, |at_s| hz * (0.85 + 0.3 * swell(0.1, 1.2)(at_s)));
        let at_s = (index as f32 + random(seed, index)) * (LENGTH_S - 1.0) / CALLS as f32;
        sum = sum.with_at(at_s, 0.3, call.shaped(swell(0.12, 0.5)).shot());
    }
    sum
}

fn cheer(seed: u32) -> Signal {
    const LENGTH_S: f32 = 6.1;
    let mut sum = throats(seed, LENGTH_S, |at_s| 1.2 + 0.8 * swell(0.25, 4.0)(at_s))
        .with(1.5, claps(seed + 1, LENGTH_S, |_| 500.0));
    for index in 0..5 {
        let hz = 1900.0 + 900.0 * random(index, 42);
        let whistle = Signal::tone(0.7, 1, |at_s| hz * (0.8 + 0.6 * swell(0.08, 0.5)(at_s)));
        sum = sum.with_at(
            0.3 + 3.0 * random(index, 43),
            0.2,
            whistle.shaped(swell(0.04, 0.2)).shot(),
        );
    }
    sum
}

fn gasp(_: u32) -> Signal {
    throats(3, 1.7, |at_s| 0.8 + 1.1 * swell(0.15, 0.5)(at_s))
        .resonating(&OO)
        .shaped(swell(0.18, 0.6))
        .echoing(0.3)
}

fn groan(_: u32) -> Signal {
    throats(7, 2.2, |at_s| 1.7 - 0.45 * at_s)
        .resonating(&AH)
        .low(1800.0)
        .shaped(swell(0.15, 0.8))
        .echoing(0.3)
}

fn applause(_: u32) -> Signal {
    const LENGTH_S: f32 = 2.8;
    claps(45, LENGTH_S, |at_s| 1500.0 * swell(0.2, 1.0)(at_s))
        .with(0.25, throats(8, LENGTH_S, |_| 1.5).resonating(&AH))
        .shaped(swell(0.15, 1.2))
        .echoing(0.3)
}
