//! What is heard of an arena's surroundings. Each is a loop.

use std::f32::consts::TAU;

use libm::sinf;

use soccar_content::random;

use super::crowd::{AH, OO, throats};
use crate::signal::{Pass, RATE, Signal, decay, slide, swell, wander};

/// With the fifth of a second that looping takes off.
const LENGTH_S: f32 = 6.2;

fn noise(seed: u32) -> Signal {
    Signal::noise(seed, LENGTH_S)
}

/// `count` calls at uneven times and levels, over `bed`.
fn strewn(bed: Signal, seed: u32, count: u32, call: impl Fn(f32) -> Signal) -> Signal {
    (0..count).fold(bed, |sum, index| {
        let call = call(random(seed + 1, index)).shot();
        let room_s = LENGTH_S - call.0.len() as f32 / RATE;
        let at_s = room_s * (index as f32 + random(seed, index)) / count as f32;
        sum.with_at(at_s, 0.3 + 0.7 * random(seed + 2, index), call)
    })
}

fn wind(seed: u32, hz: f32) -> Signal {
    let gust = wander(seed, 0.7);
    noise(seed)
        .filtered(Pass::Band, 2.5, |at_s| hz * (0.6 + gust(at_s)))
        .with(0.8, noise(seed + 1).low(160.0))
        .shaped(|at_s| 0.35 + gust(at_s))
}

fn quiet(weight: f32, layer: Signal) -> Signal {
    Signal::default().with(weight, layer)
}

fn birds() -> Signal {
    strewn(quiet(0.05, noise(60).band(1400.0, 0.5).shaped(wander(61, 0.8))), 62, 11, |chance| {
        let (hz, notes_per_s) = (2300.0 + 1900.0 * chance, 6.0 + 9.0 * (chance * 7.0).fract());
        let note = move |at_s: f32| (at_s * notes_per_s).fract();
        Signal::tone(0.3 + 0.5 * chance, 1, |at_s| hz * (1.25 - 0.4 * note(at_s) + 0.15 * at_s))
            .shaped(|at_s| 0.3 * sinf(TAU * note(at_s)).max(0.0).powi(2))
    })
}

fn crickets() -> Signal {
    let cricket = |sum: Signal, (hz, chirps_per_s): (f32, f32)| {
        let song = Signal::tone(LENGTH_S, 1, |_| hz).shaped(|at_s| {
            sinf(TAU * at_s * 31.0).max(0.0) * (sinf(TAU * at_s * chirps_per_s) - 0.3).max(0.0)
        });
        sum.with(0.3, song)
    };
    [(3900.0, 2.5), (4350.0, 3.0), (4700.0, 11.0 / 6.0)]
        .into_iter()
        .fold(quiet(0.1, wind(63, 300.0)), cricket)
}

fn farmyard() -> Signal {
    let lowing = Signal::tone(1.5, 16, |at_s| 95.0 + 55.0 * swell(0.25, 0.9)(at_s))
        .resonating(&OO)
        .shaped(swell(0.25, 1.2));
    strewn(quiet(0.35, wind(64, 500.0)), 65, 9, |chance| {
        Signal::tone(0.14, 7, slide(520.0 + 200.0 * chance, 330.0, 0.04))
            .band(1100.0, 2.0)
            .shaped(swell(0.01, 0.04))
    })
    .with_at(2.0, 0.9, lowing.shot())
}

fn depths() -> Signal {
    let whale =
        Signal::tone(2.6, 3, |at_s| 190.0 + 260.0 * swell(0.7, 1.2)(at_s)).shaped(swell(0.8, 1.5));
    strewn(
        noise(66).low(260.0).high(70.0).with(0.03, Signal::tone(LENGTH_S, 2, |_| 55.0)),
        67,
        34,
        |chance| {
            let hz = 350.0 + 700.0 * chance;
            Signal::tone(0.09, 1, |at_s| hz * (1.0 + 9.0 * at_s))
                .shaped(|at_s| 0.1 * decay(0.025)(at_s))
        },
    )
    .with_at(1.6, 0.1, whale.shot())
    .echoing(0.3)
}

fn chimes() -> Signal {
    let gong = Signal::ring(4.5, 0.02, &[[98.0, 1.0, 1.8], [203.0, 0.6, 1.2], [331.0, 0.3, 0.8]]);
    strewn(quiet(0.5, wind(68, 700.0)), 69, 8, |chance| {
        let hz = [880.0, 987.8, 1174.7, 1318.5, 1568.0][(chance * 5.0) as usize];
        Signal::ring(1.4, 0.0, &[[hz, 0.14, 0.5], [hz * 2.76, 0.05, 0.2]])
    })
    .with_at(0.5, 0.18, gong.shot())
}

/// A drum, and a terrace that answers it.
fn chant() -> Signal {
    let beat = |at_s: f32| (at_s / 0.75).fract();
    let tune = |at_s: f32| [1.5, 1.5, 1.26, 1.26, 1.5, 1.68, 1.5, 1.26][(at_s / 0.75) as usize % 8];
    let voices = throats(4, LENGTH_S, tune)
        .resonating(&OO)
        .shaped(|at_s| 0.2 + swell(0.08, 0.7)(beat(at_s)) * (1.0 - beat(at_s).powi(6)));
    let drum = Signal::ring(0.35, 0.6, &[[62.0, 1.0, 0.1], [140.0, 0.3, 0.05]]).shot();
    (0..8_u8)
        .fold(voices, |sum, bar| sum.with_at(0.2 + 0.75 * f32::from(bar), 0.25, drum.clone()))
        .echoing(0.3)
}

/// A bowl that claps in time, under air horns.
fn fanfare() -> Signal {
    let beat =
        |at_s: f32| decay(0.07)((at_s % 1.5 % 1.2 % 0.4).max(0.0)) * f32::from(at_s % 1.5 < 1.2);
    let claps = Signal::crackle(70, LENGTH_S, |at_s| 60.0 + 2900.0 * beat(at_s)).band(1500.0, 1.2);
    strewn(claps.with(0.12, throats(5, LENGTH_S, |_| 1.6).resonating(&AH)), 71, 3, |chance| {
        Signal::tone(0.9, 9, |_| 233.0 + 120.0 * chance)
            .low(1600.0)
            .shaped(|at_s| 0.05 * swell(0.03, 2.0)(at_s))
    })
    .echoing(0.35)
}

fn railway() -> Signal {
    let axle = |at_s: f32| decay(0.03)(at_s % 0.6 % 0.45 % 0.15) * f32::from(at_s % 0.6 < 0.3);
    let passing = |at_s: f32| sinf(TAU * at_s / 12.4).powi(2);
    let whistle = [587.0, 740.0, 880.0]
        .into_iter()
        .fold(Signal::default(), |sum, hz| sum.with(0.03, Signal::tone(1.1, 2, |_| hz)));
    noise(72)
        .low(130.0)
        .with(1.2, noise(73).band(420.0, 2.0).shaped(|at_s| axle(at_s) * passing(at_s)))
        .with_at(0.4, 1.0, whistle.shaped(swell(0.08, 1.0)).shot())
        .with_at(4.2, 0.1, Signal::noise(74, 1.6).high(2500.0).shaped(swell(0.05, 0.5)).shot())
        .echoing(0.4)
}

fn traffic() -> Signal {
    let siren = Signal::tone(LENGTH_S, 2, |at_s| 820.0 + 190.0 * sinf(TAU * at_s / 2.0));
    strewn(
        noise(75).low(220.0).with(0.012, Signal::tone(LENGTH_S, 14, |_| 100.0)),
        76,
        3,
        |chance| {
            Signal::noise(77, 2.0)
                .filtered(Pass::Band, 1.5, slide(900.0 + 500.0 * chance, 350.0, 1.0))
                .shaped(|at_s| 0.5 * sinf(TAU * at_s / 4.0).powi(4))
        },
    )
    .with(0.012, siren)
    .echoing(0.25)
}

fn surf() -> Signal {
    let wave = |at_s: f32| 0.1 + swell(0.7, 1.5)((at_s + 5.5) % 6.0) * 2.0;
    let water = noise(78).filtered(Pass::Low, 0.7, |at_s| 400.0 + 2600.0 * wave(at_s)).shaped(wave);
    strewn(water, 79, 4, |chance| {
        Signal::tone(0.4, 4, |at_s| (1000.0 + 300.0 * chance) * (1.0 + swell(0.04, 0.15)(at_s)))
            .shaped(|at_s| 0.1 * swell(0.04, 0.15)(at_s))
    })
}

fn rain() -> Signal {
    quiet(0.3, noise(80).band(3200.0, 0.5))
        .with(1.2, Signal::crackle(81, LENGTH_S, |_| 260.0).band(2100.0, 1.5))
        .with(0.3, noise(82).low(400.0))
}

fn thunder() -> Signal {
    let roll = Signal::noise(83, 5.0).filtered(Pass::Low, 0.9, slide(420.0, 70.0, 0.7));
    quiet(0.1, wind(84, 260.0)).with_at(
        0.8,
        3.0,
        roll.shaped(|at_s| swell(0.12, 1.4)(at_s) * (0.3 + wander(85, 7.0)(at_s))).shot(),
    )
}

pub(crate) fn all() -> [(&'static str, Signal); 13] {
    [
        ("birds", birds()),
        ("chant", chant()),
        ("chimes", chimes()),
        ("crickets", crickets()),
        ("depths", depths()),
        ("fanfare", fanfare()),
        ("farmyard", farmyard()),
        ("railway", railway()),
        ("rain", rain()),
        ("surf", surf()),
        ("thunder", thunder()),
        ("traffic", traffic()),
        ("wind", wind(86, 620.0)),
    ]
    .map(|(name, signal)| (name, signal.high(25.0).low(6500.0).looped()))
}
