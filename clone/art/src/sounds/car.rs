//! What a car does under its own power.

use super::signal::{Pass, RATE, Signal, decay, slide, swell, wander};
use crate::ids;
use crate::textures::random;

pub(super) struct Engine {
    pub id: &'static str,
    /// In its sweep. Fewer make a smaller download.
    cycles: u32,
    /// When each of a cycle's firings starts, and how hard it is.
    firings: &'static [[f32; 2]],
    /// Multiplies the pitch of the exhaust's resonances.
    exhaust: f32,
    /// It is kept at every this many samples.
    pub stride: usize,
}

#[rustfmt::skip]
pub(super) const ENGINES: [Engine; 3] = [
    Engine { id: ids::ENGINE_SOUND, cycles: 64, firings: &[[0.0, 1.0], [0.26, 0.66], [0.5, 0.86], [0.735, 0.58]], exhaust: 1.0, stride: 1 },
    Engine {
        id: "engine/eight", cycles: 24, exhaust: 0.62, stride: 3,
        firings: &[[0.0, 1.0], [0.11, 0.35], [0.27, 0.9], [0.38, 0.8], [0.49, 0.3], [0.64, 0.95], [0.74, 0.3], [0.86, 0.45]],
    },
    Engine {
        id: "engine/rotary", cycles: 24, exhaust: 1.7, stride: 3,
        firings: &[[0.0, 1.0], [0.167, 0.94], [0.333, 1.0], [0.5, 0.92], [0.667, 1.0], [0.833, 0.95]],
    },
];

/// A sweep from idle to past the top of the revs, and where its cycles start. The firings ring the exhaust.
pub(super) fn engine(
    &Engine { cycles, firings, exhaust: bore, .. }: &Engine,
) -> (Signal, Vec<u32>) {
    const IDLE_CYCLE_S: f32 = 4.0 / 52.0;
    let count = firings.len() as u32;
    let (mut pulses, mut grains) = (Signal::default(), Vec::new());
    for cycle in 0..=cycles {
        let revs = cycle as f32 / cycles as f32;
        let length = (IDLE_CYCLE_S / libm::powf(4.6, revs) * RATE) as u32;
        grains.push(pulses.0.len() as u32);
        pulses.0.extend((0..length).map(|index| {
            let phase = index as f32 / length as f32;
            let firing = firings.iter().rposition(|[start, _]| phase >= *start).unwrap_or(0);
            let (since, seed) =
                ((phase - firings[firing][0]) * count as f32, cycle * count + firing as u32);
            let rasp = (random(seed, index) - 0.5) * (0.5 + 0.5 * revs) * decay(0.3)(since);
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
    (pulses.high(35.0).resonating(&exhaust).driven(3.0).high(30.0), grains)
}

pub(super) fn all() -> Vec<(&'static str, Signal)> {
    let noise = Signal::noise;
    let flutter = |seed, hz, depth: f32| move |at_s| 1.0 - depth * wander(seed, hz)(at_s);
    let boost = noise(1, 1.7)
        .low(260.0)
        .shaped(flutter(1, 38.0, 0.6))
        .with(
            0.32,
            noise(2, 1.7).filtered(Pass::Band, 0.8, |at_s| 900.0 + 400.0 * wander(2, 7.0)(at_s)),
        )
        .with(0.07, noise(3, 1.7).high(3500.0).shaped(flutter(3, 55.0, 0.7)))
        .with(1.2, Signal::crackle(4, 1.7, |_| 90.0).band(1800.0, 1.5));
    let ignition = noise(5, 0.4)
        .filtered(Pass::Band, 1.2, slide(350.0, 2400.0, 0.08))
        .shaped(swell(0.012, 0.09))
        .with(0.3, Signal::tone(0.4, 2, slide(150.0, 55.0, 0.04)).shaped(decay(0.07)));
    let tyres = noise(6, 1.2)
        .low(170.0)
        .with(0.1, noise(7, 1.2).band(750.0, 0.8).shaped(flutter(7, 45.0, 0.8)))
        .with(0.35, Signal::crackle(8, 1.2, |_| 300.0).band(2600.0, 1.0));
    let squeal = Signal::tone(1.2, 4, |at_s| {
        820.0 + 130.0 * wander(9, 17.0)(at_s) + 70.0 * wander(10, 140.0)(at_s)
    });
    let slide_on_turf = noise(11, 1.2)
        .band(1300.0, 0.7)
        .shaped(flutter(11, 60.0, 0.6))
        .with(1.1, noise(12, 1.2).low(300.0))
        .with(0.07, squeal.shaped(flutter(13, 9.0, 0.7)));
    let jump = Signal::tone(0.35, 3, slide(210.0, 70.0, 0.03))
        .shaped(decay(0.045))
        .with(
            1.5,
            noise(14, 0.35)
                .filtered(Pass::Band, 1.3, slide(4200.0, 1300.0, 0.08))
                .shaped(swell(0.003, 0.07)),
        )
        .with(0.2, Signal::ring(0.35, 0.0, &[[640.0, 1.0, 0.03], [1710.0, 0.6, 0.02]]));
    let dodge = noise(15, 0.55)
        .filtered(Pass::Band, 1.8, |at_s| 400.0 + 3600.0 * swell(0.1, 0.14)(at_s))
        .shaped(swell(0.05, 0.13))
        .with(0.13, Signal::tone(0.55, 2, slide(170.0, 60.0, 0.04)).shaped(decay(0.05)))
        .with(0.2, noise(16, 0.55).high(3000.0).shaped(decay(0.03)));
    let supersonic = Signal::tone(0.8, 1, slide(120.0, 42.0, 0.06))
        .shaped(swell(0.004, 0.13))
        .with(
            1.3,
            noise(17, 0.8)
                .filtered(Pass::Low, 2.5, slide(7000.0, 500.0, 0.16))
                .shaped(swell(0.006, 0.13)),
        )
        .echoing(0.15);
    vec![
        (ids::BOOST_SOUND, boost.looped()),
        (ids::IGNITION_SOUND, ignition.shot()),
        (ids::TYRES_SOUND, tyres.looped()),
        (ids::SLIDE_SOUND, slide_on_turf.looped()),
        (ids::JUMP_SOUND, jump.shot()),
        (ids::DODGE_SOUND, dodge.shot()),
        (ids::SUPERSONIC_SOUND, supersonic.shot()),
    ]
}
