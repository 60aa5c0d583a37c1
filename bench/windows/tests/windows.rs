//! The scorer, on the committed windows.

use glam::Vec3;
use pitwall_windows::{Class, Scorer, Window, cut};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use serde_json::Value;
use soccar_sim::{CollisionArena, Mode, Mutators, World};

fn empty() -> World {
    World::new(&CollisionArena::generated(), Mode::Soccar, Mutators::default(), 0)
}

fn committed() -> Vec<Value> {
    let figures: Value =
        serde_json::from_str(include_str!("../../../references/game/windows/cars.json")).unwrap();
    figures["windows"].as_array().unwrap().clone()
}

fn window(value: &Value) -> Window {
    serde_json::from_value(value.clone()).unwrap()
}

#[test]
fn a_score_does_not_depend_on_what_was_scored_before() {
    let mut scorer = Scorer::new(&empty());
    for window in committed().iter().map(window) {
        assert_eq!(
            scorer.score(&window).errors,
            Scorer::new(&empty()).score(&window).errors,
            "{window:?}"
        );
    }
}

#[test]
fn the_fit_cannot_hide_an_error_across_the_path_or_in_the_velocity() {
    let mut scorer = Scorer::new(&empty());
    for mut window in committed().iter().map(window).filter(|window| window.class == Class::Driving)
    {
        let to = window.cars[0].leg.to.as_mut().unwrap();
        to.position.z += 3.0;
        to.velocity += Vec3::Z * 20.0;
        let [fitted, _] = scorer.score(&window).errors;
        assert!(fitted.position_uu > 2.9 && fitted.velocity_uu_s > 19.0, "{fitted:?}");
    }
}

#[test]
fn a_replay_that_is_not_the_games_has_no_window() {
    assert!(cut(&soccar_replay::Replay::default()).is_empty());
}

fn numbers<'a>(value: &'a mut Value, found: &mut Vec<&'a mut Value>) {
    match value {
        Value::Array(items) => items.iter_mut().for_each(|item| numbers(item, found)),
        Value::Object(fields) => fields.values_mut().for_each(|item| numbers(item, found)),
        Value::Number(_) => found.push(value),
        _ => {}
    }
}

#[test]
fn an_edited_window_is_refused_or_scored() {
    let all = committed();
    let config = ProptestConfig {
        cases: 400,
        rng_seed: RngSeed::Fixed(26),
        failure_persistence: None,
        ..ProptestConfig::default()
    };
    let number = prop_oneof![-70..70_i64, Just(i32::MAX.into()), Just(i32::MIN.into()), Just(9000)];
    proptest!(config, |(which: prop::sample::Index, edits in prop::collection::vec((any::<prop::sample::Index>(), number), 1..4))| {
        let mut edited = which.get(&all).clone();
        let mut found = Vec::new();
        numbers(&mut edited, &mut found);
        for (place, number) in edits {
            **place.get_mut(&mut found) = number.into();
        }
        if let Ok(window) = serde_json::from_value::<Window>(edited) && window.validate().is_ok() {
            let errors = Scorer::new(&empty()).score(&window).errors;
            prop_assert!(errors.iter().all(|own| own.position_uu.is_finite() && own.velocity_uu_s.is_finite()));
        }
    });
}
