//! The engines. A cue's pitch of 1 is idle, and its intensity is the throttle.

use soccar_content::{Sound, random};

use super::parts::equalised;
use crate::ids;
use crate::recipe::{Recipe, looping, thinned};
use crate::signal::{RATE, Signal, decay, over_noise, swell, wander};

/// How often the engine fires at idle. The real game's loops fire twice as often at 2000 RPM.
const IDLE_HZ: f32 = 51.5;
/// The stock engine is made at the revs that the clips have. Played much sharper, its hiss would alias.
const CRUISING_PITCH: f32 = 4.8;
const FIRING_HZ: f32 = IDLE_HZ * CRUISING_PITCH;
const CLIPS: &str = "mix/engine";

pub(super) const ALL: &[Recipe] = &[
    Recipe::sharp(
        ids::ENGINE,
        CRUISING_PITCH,
        &[
            looping(|seed| four_cylinders(seed, [5.0, 12.0, 12.0, 3.0]))
                .tuned(CLIPS)
                .heard([0.485, 0.51, 1.0, 2.0]),
            looping(|seed| equalised(CLIPS, four_cylinders(seed, [2.0, 8.0, 9.0, 7.0])))
                .heard([-1.0, 0.0, 0.49, 0.515]),
        ],
    ),
    Recipe::whole("engine/eight", || {
        #[rustfmt::skip]
        let firings = [[0.0, 1.0], [0.11, 0.35], [0.27, 0.9], [0.38, 0.8], [0.49, 0.3], [0.64, 0.95], [0.74, 0.3], [0.86, 0.45]];
        sweep(&firings, 0.62)
    }),
    Recipe::whole("engine/rotary", || {
        sweep(
            &[[0.0, 1.0], [0.167, 0.94], [0.333, 1.0], [0.5, 0.92], [0.667, 1.0], [0.833, 0.95]],
            1.7,
        )
    }),
];

/// A steady run. `firing_db` has the levels of the firing's first four harmonics. The cylinders are not quite alike,
/// which puts weaker partials between those.
fn four_cylinders(seed: u32, firing_db: [f32; 4]) -> Signal {
    /// With the overlap of the loop, a whole number of cycles.
    const LENGTH_S: f32 = 0.2 + 128.0 * 4.0 / FIRING_HZ;
    let cycle_hz = FIRING_HZ / 4.0;
    let partial = |order: u8| {
        let of_firing =
            firing_db.get(usize::from(order - 1) / 4).filter(|_| order.is_multiple_of(4));
        let above_db = of_firing
            .copied()
            .unwrap_or(3.0 - 0.2 * f32::from(order) - 8.0 * random(order.into(), seed));
        [over_noise(cycle_hz * f32::from(order), above_db), random(seed, order.into())]
    };
    let hunting = |at_s: f32| cycle_hz * (0.996 + 0.008 * wander(seed, 6.0)(at_s));
    let puffs = |at_s: f32| 0.7 + 0.8 * decay(0.25)((at_s * FIRING_HZ).fract());
    Signal::noise(seed, LENGTH_S)
        .shaped(puffs)
        .with(1.0, Signal::wave(LENGTH_S, 64, partial, hunting))
}

/// A sweep from idle to past the top of the revs, cut into cycles for the granular player. Each of `firings` has when
/// in a cycle it starts, and how hard it is. They ring the exhaust, whose resonances `bore` multiplies.
fn sweep(firings: &[[f32; 2]], bore: f32) -> Sound {
    const CYCLES: u32 = 32;
    const IDLE_CYCLE_S: f32 = 4.0 / IDLE_HZ;
    const STRIDE: usize = 4;
    let count = firings.len() as u32;
    let mut pulses = Signal::default();
    let mut grains = Vec::new();
    for cycle in 0..=CYCLES {
        let revs = cycle as f32 / CYCLES as f32;
        let length = (IDLE_CYCLE_S / libm::powf(7.0, revs) * RATE) as u32;
        grains.push((pulses.0.len() / STRIDE) as u32);
        pulses.0.extend((0..length).map(|index| {
            let phase = index as f32 / length as f32;
            let firing = firings.iter().rposition(|[start, _]| phase >= *start).unwrap_or(0);
            let since = (phase - firings[firing][0]) * count as f32;
            let seed = cycle * count + firing as u32;
            let rasp = (random(seed, index) - 0.5) * (0.6 + 0.6 * revs) * decay(0.3)(since);
            (swell(0.012, 0.16)(since) + rasp) * firings[firing][1] * (0.85 + 0.3 * random(seed, 0))
        }));
    }
    let exhaust = [
        [95.0, 1.3, 1.0],
        [230.0, 2.0, 1.1],
        [520.0, 3.0, 0.9],
        [1150.0, 3.0, 0.7],
        [2600.0, 2.0, 0.5],
    ]
    .map(|[hz, sharpness, gain]| [hz * bore, sharpness, gain]);
    let mut sound = thinned(pulses.high(35.0).resonating(&exhaust).driven(3.0).high(30.0), STRIDE);
    sound.grains = grains;
    sound
}
