//! What several recipes are made of. The levels are for laying over [`Signal::noise`].

use soccar_content::random;

use crate::equaliser::Equaliser;
use crate::signal::{Pass, Signal, amplitude, decay, over_noise, slide};

/// A sine that stands `above_db` over the noise.
pub(super) fn note(length_s: f32, above_db: f32, hz: impl Fn(f32) -> f32) -> Signal {
    let weight = over_noise(hz(length_s / 4.0), above_db);
    Signal::wave(length_s, 1, |_| [weight, 0.0], hz)
}

/// A sine that falls quickly, like a kick drum's.
pub(super) fn thump(
    length_s: f32,
    above_db: f32,
    [from_hz, to_hz]: [f32; 2],
    fall_s: f32,
) -> Signal {
    note(length_s, above_db, slide(from_hz, to_hz, fall_s))
}

/// A narrow band of noise, like air over an edge.
pub(super) fn whistle(
    seed: u32,
    length_s: f32,
    above_db: f32,
    q: f32,
    hz: impl Fn(f32) -> f32,
) -> Signal {
    let band = Signal::noise(seed, length_s).filtered(Pass::Band, q, hz);
    Signal::default().with((0.22 * q).sqrt() * amplitude(above_db), band)
}

/// `count` modes of struck metal or glass, at uneven places between two frequencies.
pub(super) fn modes(
    seed: u32,
    length_s: f32,
    above_db: f32,
    [low_hz, high_hz]: [f32; 2],
    count: u32,
) -> Signal {
    let mut sum = Signal::default();
    for mode in 0..count {
        let share = (mode as f32 + random(seed, mode)) / count as f32;
        let hz = low_hz * libm::powf(high_hz / low_hz, share);
        sum = sum.with(1.0, note(length_s, above_db - 8.0 * random(mode, seed), |_| hz));
    }
    sum
}

/// The harmonics of a note, as a room returns them: in no order of phase. `above_db` is given each one's number.
pub(super) fn harmonics(
    seed: u32,
    length_s: f32,
    hz: f32,
    count: u8,
    above_db: impl Fn(u8) -> f32,
) -> Signal {
    let partial = |order: u8| {
        // The higher ones share their half octave with more neighbours.
        let crowding = (0.35 * f32::from(order)).max(1.0).sqrt();
        [over_noise(hz * f32::from(order), above_db(order)) / crowding, random(seed, order.into())]
    };
    Signal::wave(length_s, count, partial, |_| hz)
}

/// A burst of noise of a few milliseconds.
pub(super) fn click(seed: u32, decay_s: f32) -> Signal {
    Signal::noise(seed, decay_s * 8.0).shaped(decay(decay_s))
}

/// Modes under a slap of noise.
pub(super) fn struck(
    length_s: f32,
    seed: u32,
    modes: &[[f32; 3]],
    slap_hz: f32,
    slap: f32,
) -> Signal {
    Signal::ring(length_s, 0.5, modes)
        .with(slap, Signal::noise(seed, length_s).low(slap_hz).shaped(decay(0.014)))
        .driven(1.2)
}

/// Loose parts that chatter after a knock.
pub(super) fn rattle(seed: u32, length_s: f32, fading_s: f32) -> Signal {
    let parts =
        [[870.0, 14.0, 12.0], [1930.0, 18.0, 12.0], [3400.0, 20.0, 9.0], [5200.0, 12.0, 4.5]];
    Signal::crackle(seed, length_s, |at_s| 260.0 * decay(fading_s)(at_s)).resonating(&parts)
}

/// Through the equaliser of another layer.
pub(super) fn equalised(name: &str, source: Signal) -> Signal {
    match Equaliser::named(name) {
        Some(equaliser) => equaliser.apply(&source),
        None => source,
    }
}
