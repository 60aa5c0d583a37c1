//! Synthesised sounds. Each is brought to one loudness, so that the game's gains alone set the mix.

use std::f32::consts::TAU;
use std::sync::Arc;

use libm::{expf, sinf, tanhf};
use soccar_audio::amplitude;
use soccar_audio::facts::RATE_HZ;
use soccar_content::{Pack, Sound};

use crate::ids;

const RATE: f32 = RATE_HZ as f32;
/// The RMS level of each sound's loudest tenth of a second.
const LOUDNESS_DB: f32 = -12.0;

pub(crate) fn add(pack: &mut Pack) {
    let sounds = [
        (ids::ENGINE_SOUND, engine()),
        (ids::BOOST_SOUND, boost()),
        (
            ids::BALL_HIT_SOUND,
            impact(
                &[(96.0, 1.0, 0.11), (188.0, 0.5, 0.07), (437.0, 0.3, 0.05), (1130.0, 0.12, 0.09)],
                3200.0,
            ),
        ),
        (
            ids::BALL_BOUNCE_SOUND,
            impact(&[(68.0, 1.0, 0.09), (141.0, 0.4, 0.05), (309.0, 0.12, 0.04)], 700.0),
        ),
    ];
    for (id, samples) in sounds {
        pack.sounds
            .insert(id.into(), Arc::new(Sound { rate_hz: RATE_HZ, samples: levelled(samples) }));
    }
}

fn levelled(samples: Vec<f32>) -> Vec<f32> {
    let window = RATE_HZ as usize / 10;
    let power =
        |part: &[f32]| part.iter().map(|sample| sample * sample).sum::<f32>() / window as f32;
    let loudest = samples.windows(window).step_by(window / 10).map(power).fold(0.0, f32::max);
    let gain = amplitude(LOUDNESS_DB) / loudest.sqrt();
    samples.into_iter().map(|sample| sample * gain).collect()
}

fn times(length_s: f32) -> impl Iterator<Item = f32> {
    (0..(length_s * RATE) as u32).map(|index| index as f32 / RATE)
}

fn sine(hz: f32, time_s: f32) -> f32 {
    sinf(TAU * (hz * time_s).fract())
}

/// White noise through two low-pass poles. The filter is warmed on the noise's own end, so it loops.
fn rumble(seed: u32, cutoff_hz: f32, length_s: f32) -> Vec<f32> {
    let mut state = seed;
    let mut draw = |_| {
        state = state.wrapping_mul(1_664_525).wrapping_add(1_013_904_223);
        (state >> 8) as f32 / (1 << 23) as f32 - 1.0
    };
    let white: Vec<_> = times(length_s).map(&mut draw).collect();
    let share = 1.0 - expf(-TAU * cutoff_hz / RATE);
    let mut poles = [0.0; 2];
    let mut filter = |sample: &f32| {
        poles[0] += (sample - poles[0]) * share;
        poles[1] += (poles[0] - poles[1]) * share;
        poles[1] / share.sqrt()
    };
    white.iter().chain(&white).map(&mut filter).collect::<Vec<_>>().split_off(white.len())
}

/// Idle. Every partial makes whole cycles in the one second, so it loops.
fn engine() -> Vec<f32> {
    const FIRING_HZ: f32 = 56.0;
    let breath = rumble(1, 900.0, 1.0);
    let sample = |(time_s, breath): (f32, f32)| {
        // Half orders give the uneven beat of a V engine.
        let partial = |halves: u8| {
            let order = f32::from(halves) / 2.0;
            let weight = if halves.is_multiple_of(2) { 1.0 } else { 0.22 };
            weight / order.max(1.0)
                * sine(1.0, (FIRING_HZ * order * time_s).fract() + order * order * 0.137)
        };
        let tone: f32 = (1..=48).map(partial).sum();
        tanhf(0.7 * tone) + 0.25 * breath * (0.6 + 0.4 * sine(FIRING_HZ, time_s))
    };
    times(1.0).zip(breath).map(sample).collect()
}

fn boost() -> Vec<f32> {
    let (roar, hiss) = (rumble(2, 420.0, 2.0), rumble(3, 3600.0, 2.0));
    let sample = |(time_s, (roar, hiss)): (f32, (f32, f32))| {
        roar * (1.0 + 0.2 * sine(23.0, time_s)) + 0.45 * hiss
    };
    times(2.0).zip(roar.into_iter().zip(hiss)).map(sample).collect()
}

/// Ringing modes, each as frequency, weight and decay time, under a slap of noise.
fn impact(modes: &[(f32, f32, f32)], slap_hz: f32) -> Vec<f32> {
    const LENGTH_S: f32 = 0.6;
    let sample = |(time_s, slap): (f32, f32)| {
        // The skin is tightest at the moment of contact, so the pitch starts high and settles.
        let bent_s = time_s + 0.012 * (1.0 - expf(-time_s / 0.02));
        let ring: f32 = modes
            .iter()
            .map(|(hz, weight, decay_s)| weight * sine(*hz, bent_s) * expf(-time_s / decay_s))
            .sum();
        let edges = (time_s / 0.0005).min(1.0) * ((LENGTH_S - time_s) / 0.1).min(1.0);
        tanhf(1.2 * (ring + 2.0 * slap * expf(-time_s / 0.012))) * edges
    };
    times(LENGTH_S).zip(rumble(4, slap_hz, LENGTH_S)).map(sample).collect()
}
