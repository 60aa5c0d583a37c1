//! The measure of likeness and our sounds, on the committed figures of the real game's.

use pitwall_compare::sound::Sound;
use pitwall_compare::sound::like::{Likeness, Profile, distance};
use pitwall_references::sounds::{Measured, RealSounds};
use pitwall_references::suite::Suite;

/// The sounds that have variants, and labels that are nearly sure.
const KINDS: [&str; 4] = ["jump", "dodge", "ball-hit", "supersonic"];

fn real(name: &str) -> Measured {
    let suite = Suite::find(Some(concat!(env!("CARGO_MANIFEST_DIR"), "/../..").as_ref())).unwrap();
    RealSounds::open(&suite).unwrap().measured(name).unwrap().ok().unwrap()
}

#[test]
fn every_real_variant_is_nearer_to_each_of_its_own_kind_than_to_any_other_sound() {
    let others = ["goal-explosion", "boost", "boost-start", "demolition", "pad-small"];
    let mut takes = Vec::new();
    for kind in KINDS.into_iter().chain(others) {
        takes.extend(real(kind).variants.into_iter().map(|(take, profile)| (kind, take, profile)));
    }
    for (kind, take, profile) in takes.iter().filter(|(kind, ..)| KINDS.contains(kind)) {
        let distances = |is_own: bool| {
            let chosen = takes.iter().filter(move |(other, ..)| (other == kind) == is_own);
            chosen.map(|(.., other)| distance(profile, other).db())
        };
        let furthest_own = distances(true).fold(0.0, f32::max);
        let nearest_other = distances(false).fold(f32::MAX, f32::min);
        assert!(
            0.0 < furthest_own && furthest_own < nearest_other,
            "{take}: {furthest_own} and {nearest_other}"
        );
    }
}

#[test]
fn each_of_our_variants_is_like_the_held_out_takes_of_its_own_kind_alone() {
    for kind in KINDS {
        let mut ours = soccar_sounds::synthesise(kind).unwrap();
        // No layer has more than three variants, so six turns make every pair.
        for turn in 0..6 {
            let profile = Profile::of(&Sound { channels: vec![ours.mixed()] }, false).unwrap();
            for other in KINDS {
                let real = real(other);
                let apart_db = Likeness::of(&real.part(false).1, &profile).unwrap().distance;
                assert_eq!(
                    apart_db <= real.limit_db(),
                    other == kind,
                    "{kind} {turn} is {apart_db} dB from {other}"
                );
            }
            for layer in &mut ours.layers {
                layer.variants.rotate_left(1);
            }
        }
    }
}
