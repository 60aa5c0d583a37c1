use pitwall_session::environment::Environment;
use pitwall_session::language::{Script, Ticks};
use pitwall_session::recorder::Recorder;
use pitwall_session::timeline::{self, SNAPSHOT_EVERY, Timeline};
use soccar::Action;
use soccar_storage::content::ContentPaths;

use crate::document;

fn play(script: Script) -> Timeline {
    Timeline::play(&Environment::open(&ContentPaths::default()).unwrap(), script).unwrap()
}

fn script(text: &str) -> Script {
    Script::parse(document(text)).unwrap().remove(0)
}

#[test]
fn a_seek_anywhere_in_five_minutes_is_exact_and_costs_at_most_240_ticks() {
    let lap = "[[step]]\nhold = ['throttle', 'boost', 'left']\nfor = '7s'\n[[step]]\nball.velocity = [900, 700, 800]\ntap = ['jump', 'ball-cam']\nkeys = ['w']\nfor = '3s'\n";
    let timeline = play(script(&lap.repeat(30)));
    assert_eq!((timeline.last_tick(), SNAPSHOT_EVERY), (36_000, 240));
    for tick in (1..=36_000).rev().step_by(173).chain([1, 239, 240, 241, 840, 841, 1200]) {
        let (game, simulated) = timeline.seek(tick);
        assert_eq!(
            (game.ticks(), game.play().state_hash()),
            (tick, timeline.records[tick as usize].hash)
        );
        assert!(simulated <= 240);
    }
}

#[test]
fn an_edit_keeps_the_comments_and_changes_nothing_before_its_tick() {
    let text = "# Why this exists.\n[[step]]\nkeys = ['w'] # flat out\nfor = '1s'\n";
    let original = play(script(text));
    let edited =
        play(timeline::with_override(&original.script, Action::Throttle, 0.0, 50..60).unwrap());
    assert!(edited.script.document.text.starts_with(text));
    assert_eq!(original.first_divergence(&edited), Some(50));
    assert_eq!([49, 50, 59, 60].map(|tick| edited.records[tick].actions[0]), [1.0, 0.0, 0.0, 1.0]);
    let restored =
        play(timeline::with_override(&edited.script, Action::Throttle, 1.0, 50..60).unwrap());
    assert_eq!(original.first_divergence(&restored), None);
}

#[test]
fn a_recording_merges_equal_holds_and_takes_both_forms_of_step() {
    let mut recorder = Recorder::default();
    for _ in 0..3 {
        recorder.hold(&[Action::Throttle].into(), Ticks(1));
    }
    let recorder = recorder.with_step("hold throttle boost for 1s").unwrap().0;
    let (recorder, script) = recorder.with_step("ball.position = [0, 0, 500], for = '2t'").unwrap();
    assert_eq!(
        recorder.summary()[..2],
        [r#"hold = ["throttle"], for = "3t""#, r#"hold = ["throttle", "boost"], for = "1s""#]
    );
    assert!(play(script).seek(125).0.play().world().ball().position.z > 499.0);
    assert_eq!(
        recorder.with_step("hold bost for 1s").err().unwrap().to_string(),
        "unknown name `bost`; did you mean `boost`?"
    );
}
