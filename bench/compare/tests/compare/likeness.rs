//! The distance between two takes of a sound, on sounds whose differences are known.

use std::f32::consts::TAU;

use pitwall_compare::sound::like::{
    Cutting, Excerpt, Likeness, Profile, distance, limit_db, onsets_s,
};
use pitwall_compare::sound::{RATE_HZ, Sound};
use proptest::prelude::*;

use crate::{noise, seeded};

const RATE: f32 = RATE_HZ as f32;

/// `sample` is given the time and white noise.
fn sound(length_s: f32, seed: u32, mut sample: impl FnMut(f32, f32) -> f32) -> Sound {
    let indices = 0..(length_s * RATE) as u32;
    let samples = indices.map(|index| sample(index as f32 / RATE, noise(index + seed * 1_000_000)));
    Sound { channels: vec![samples.collect()] }
}

/// Noise that dies away, through a low-pass filter that lets all through at 1.
fn burst(seed: u32, decay_s: f32, brightness: f32) -> Sound {
    let mut held = 0.0;
    sound(decay_s * 8.0, seed, |at_s, noise| {
        held += (noise - held) * brightness;
        0.5 * held * (-at_s / decay_s).exp()
    })
}

fn bell(hz: f32) -> Sound {
    sound(1.2, 0, |at_s, noise| {
        (0.4 * (TAU * hz * at_s).sin() + 0.01 * noise) * (-at_s / 0.15).exp()
    })
}

fn profile(sound: &Sound) -> Profile {
    Profile::of(sound, false).unwrap()
}

fn likeness(reference: &Sound, actual: &Sound) -> (f32, String) {
    let found = Likeness::of(&[profile(reference)], &profile(actual)).unwrap();
    (found.distance, found.differences.join("\n"))
}

#[test]
fn level_delay_other_noise_and_a_small_shift_of_pitch_are_forgiven() {
    let mut late = vec![0.0; 30_000];
    late.extend(burst(2, 0.2, 0.5).channels[0].iter().map(|sample| sample * 0.05));
    let (apart_db, words) = likeness(&burst(1, 0.2, 0.5), &Sound { channels: vec![late] });
    assert!(
        apart_db < 2.5 && !words.contains("brightness") && !words.contains("length"),
        "{apart_db}: {words}"
    );
    let [near_db, far_db] = [460.0, 900.0].map(|hz| likeness(&bell(420.0), &bell(hz)).0);
    assert!(near_db < 5.0 && far_db > 8.0, "{near_db} and {far_db}");
}

#[test]
fn each_kind_of_difference_is_far_and_is_named() {
    let plain = burst(1, 0.2, 0.5);
    let swelling =
        sound(1.6, 2, |at_s, noise| 0.3 * noise * (at_s / 0.4).min((0.4 - at_s).exp().powi(5)));
    for (actual, wanted) in [
        (burst(2, 0.04, 0.5), &["length: shorter", "decay: quicker", "worst band"][..]),
        (burst(2, 0.2, 0.02), &["brightness: duller"]),
        (swelling, &["attack: softer"]),
        (sound(2.0, 2, |_, noise| 0.3 * noise), &["envelope: it is steady"]),
        (bell(900.0), &["noisiness: more pitched", "pitch: 900 Hz"]),
    ] {
        let (apart_db, words) = likeness(&plain, &actual);
        assert!(
            apart_db > 5.0 && wanted.iter().all(|each| words.contains(each)),
            "{wanted:?} at {apart_db}:\n{words}"
        );
    }
    assert!(likeness(&bell(440.0), &bell(880.0)).1.contains("pitch: higher by 1200 cents"));
}

#[test]
fn noise_that_is_shaped_to_the_same_levels_is_told_from_notes_and_from_clicks() {
    let hiss = profile(&sound(2.0, 1, |_, noise| 0.1 * noise));
    // Both of these have a flat spectrum, by half octaves.
    let buzz = sound(2.0, 0, |at_s, _| {
        (1..200_u16)
            .map(|n| (TAU * ((100.0 * f32::from(n) * at_s).fract() + noise(n.into()))).sin())
            .sum::<f32>()
            / 200.0
    });
    let clicks = sound(2.0, 2, |_, noise| if noise.abs() > 0.996 { noise } else { 0.0 });
    let [buzz, clicks] = [buzz, clicks].map(|each| distance(&hiss, &profile(&each)));
    assert!(buzz.tonality_db > 8.0 && buzz.db() > 2.0 * buzz.levels_db, "{buzz:?}");
    assert!(clicks.crackle_db > 4.0 && clicks.db() > 2.0 * clicks.levels_db, "{clicks:?}");
}

#[test]
fn a_sound_is_found_in_a_long_recording_by_time_or_by_onset() {
    let starts_s = [31.0, 32.5, 45.25];
    let recording = sound(50.0, 1, |at_s, noise| {
        let since_s =
            starts_s.iter().rev().map(|start_s| at_s - start_s).find(|since_s| *since_s >= 0.0);
        noise * since_s.map_or(0.0, |since_s| 0.5 * (-since_s / 0.1).exp())
    });
    let found = onsets_s(&recording).unwrap();
    assert!(
        found.len() == 3 && found.iter().zip(starts_s).all(|(a, b)| (a - b).abs() < 0.011),
        "{found:?}"
    );

    let length_s = |excerpt: Excerpt| {
        excerpt
            .read(&recording)
            .map(|Cutting { sound, .. }| (sound.frames() as f32 / RATE * 10.0).round() / 10.0)
    };
    assert_eq!(length_s(Excerpt { onset: Some(1), ..Excerpt::default() }).unwrap(), 1.5);
    assert_eq!(
        length_s(Excerpt { at_s: Some(32.0), onset: Some(2), length_s: None }).unwrap(),
        4.8
    );
    assert!(
        length_s(Excerpt { onset: Some(4), ..Excerpt::default() })
            .unwrap_err()
            .0
            .contains("they go from 1 to 3")
    );
    assert!(
        length_s(Excerpt { at_s: Some(60.0), ..Excerpt::default() })
            .unwrap_err()
            .0
            .contains("ends at 50.00 s")
    );
}

#[test]
fn a_pure_tone_is_like_itself_at_any_length_and_a_semitone_sharp() {
    let tone =
        |hz: f32, length_s| sound(length_s, 0, |at_s, _| 0.3 * (TAU * (hz * at_s).fract()).sin());
    for other in [tone(440.0, 10.0), tone(470.0, 1.0)] {
        let (apart_db, words) = likeness(&tone(440.0, 1.0), &other);
        assert!(
            apart_db < 5.0 && !words.contains("noisi") && !words.contains("crackle"),
            "{apart_db}: {words}"
        );
    }
}

#[test]
fn a_note_is_like_the_next_semitone_wherever_it_lies() {
    for semitone in 0..84 {
        let hz = 100.0 * 2.0_f32.powf(semitone as f32 / 12.0);
        let note = |hz: f32| {
            sound(0.6, 0, |at_s, _| 0.3 * (TAU * (hz * at_s).fract()).sin() * (-at_s * 10.0).exp())
        };
        let (apart_db, words) = likeness(&note(hz), &note(hz * 1.0595));
        assert!(apart_db < 5.0, "{apart_db} at {hz} Hz: {words}");
    }
}

#[test]
fn a_copy_adds_no_spread_and_channels_that_cancel_are_named() {
    let take = burst(1, 0.2, 0.5);
    assert_eq!(limit_db(&[profile(&take), profile(&take)]), 5.0);
    assert_eq!(limit_db(&[profile(&sound(1.0, 1, |_, noise| noise))]), 3.0);
    let inverted = take.channels[0].iter().map(|sample| -sample).collect();
    let both = Sound { channels: vec![take.channels[0].clone(), inverted] };
    assert!(Profile::of(&both, false).unwrap_err().0.contains("cancel"));
    assert_eq!(onsets_s(&take).unwrap(), [0.0; 0]);
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 32, ..seeded() })]

    #[test]
    fn the_distance_is_finite_and_the_same_both_ways_and_zero_to_itself(
        decays_s in [0.0001_f32..0.1, 0.0001_f32..0.1],
        brightnesses in [0.01_f32..1.0, 0.01_f32..1.0],
    ) {
        let [a, b] = [0, 1].map(|which| profile(&burst(which as u32, decays_s[which], brightnesses[which])));
        let [there, back] = [distance(&a, &b).db(), distance(&b, &a).db()];
        prop_assert!(a.is_sane() && there.is_finite() && (there - back).abs() < 0.1, "{} and {}", there, back);
        prop_assert_eq!(distance(&a, &a).db(), 0.0);
    }
}
