//! The loop that both hosts run, and the recordings that it makes.

use pitwall_checks::judge::SessionJudge;
use pitwall_checks::results::Status;
use pitwall_session::environment::Environment;
use pitwall_session::language::Script;
use proptest::prelude::*;
use soccar::sim::Event;
use soccar::{Action, Axis, Button, Game};
use soccar_host::{Change, Live, Pad, Request, Settings};
use soccar_storage::cache;
use soccar_storage::content::ContentPaths;

fn live(settings: &str) -> Live {
    let mut live = Live::new(&cache::assets(), &Settings::parse(settings).unwrap().start).unwrap();
    live.advance(0.0, |_| {});
    live
}

fn key(name: &str, down: bool) -> Change {
    Change::Button(Button::named(name).unwrap(), down)
}

/// The game at the end of a recording, which must reach its hash.
pub fn replayed(recording: &str) -> Game {
    replayed_in("".as_ref(), recording)
}

/// The same for one that is in this folder.
pub fn replayed_in(folder: &std::path::Path, recording: &str) -> Game {
    let mut document = super::document(&recording.replace("frame = \"recording-end\"", ""));
    document.path = folder.join(document.path);
    let script = Script::parse(document).unwrap().swap_remove(0);
    let environment = Environment::open(&ContentPaths::default()).unwrap();
    let played = SessionJudge::new(&environment, None, &script)
        .unwrap()
        .play(&mut |_| Ok(Vec::new()), &mut |_| {})
        .unwrap();
    assert_eq!(
        played.findings.iter().map(|finding| finding.status).collect::<Vec<_>>(),
        [Status::Pass],
        "{:?}",
        played.findings
    );
    played.player.game
}

fn any_change() -> impl Strategy<Value = Change> {
    let keys = [
        "w",
        "a",
        "s",
        "mouse-left",
        "mouse-right",
        "left-shift",
        "1",
        "2",
        "4",
        "minus",
        "equal",
        "backspace",
        "pad-a",
    ];
    let axes = [Axis::LeftX, Axis::LeftY, Axis::RightTrigger, Axis::RightX];
    prop_oneof![
        (prop::sample::select(keys.to_vec()), any::<bool>())
            .prop_map(|(name, down)| key(name, down)),
        (prop::sample::select(axes.to_vec()), prop_oneof![9 => -1.2_f32..1.2, 1 => any::<f32>()])
            .prop_map(|(axis, position)| Change::Axis(axis, position)),
    ]
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 48, rng_seed: prop::test_runner::RngSeed::Fixed(5), failure_persistence: None, ..Default::default() })]

    #[test]
    fn whatever_is_played_replays_to_the_same_hash(moves in prop::collection::vec((0.0..0.02, any_change(), any::<bool>()), 1..300)) {
let mut live = live("[start]\nspot = 'left-corner'\ngravity = 0.73\ncontrols = { dead_zone = 0.07, air_sensitivity = 1.3 }\nbindings.boost = ['pad-a']");
let mut now_s = 0.0;
        for (gap_s, change, draws) in moves {
            now_s += gap_s;
            live.change(now_s, change);
            if draws {
                live.advance(now_s, |_| {});
            }
        }
        prop_assert_eq!(replayed(&live.recording()).view(), live.game().view());
    }

    #[test]
    fn damaged_settings_are_refused_or_start_a_game(at in 0_usize..1500, typed in "[-0-9a-z\"=.\\[\\] \n]{0,3}|nan|inf") {
        let mut text = Settings::default().spelt_out();
        text.replace_range(at % text.len()..=at % text.len(), &typed);
        if let Ok(settings) = Settings::parse(&text) {
            prop_assert_eq!(Settings::parse(&settings.spelt_out()).unwrap().spelt_out(), settings.spelt_out());
            prop_assert!(settings.start.setup().validate().is_ok());
        }
    }
}

#[test]
fn two_taps_within_one_frame_are_two() {
    let mut live = live("");
    let mut presses = 0;
    for down in [true, false, true, false] {
        live.change(f64::MIN, key("mouse-right", down));
    }
    live.advance(0.05, |game| presses += u8::from(game.pressed(Action::Jump)));
    assert_eq!(presses, 2);
}

#[test]
fn losing_focus_lets_go_of_keys_and_unplugging_lets_go_of_a_gamepad() {
    let mut live = live("");
    let mut pad = Pad::default();
    for change in [key("pad-b", true), key("left-stick-up", true)] {
        pad.apply(change);
    }
    live.set_pad(pad);
    live.change(0.0, key("a", true));
    let held_at = |live: &mut Live, now_s| {
        live.advance(now_s, |_| {});
        [Action::Left, Action::Boost, Action::PitchDown].map(|action| live.game().action(action))
    };
    assert_eq!(held_at(&mut live, 0.1), [1.0, 1.0, 1.0]);
    live.release_keys();
    assert_eq!(held_at(&mut live, 0.2), [0.0, 1.0, 1.0]);
    live.set_pad(Pad::default());
    assert_eq!(held_at(&mut live, 0.3), [0.0; 3]);
}

#[test]
fn game_speed_a_pause_and_a_stall_set_how_many_ticks_pass() {
    let mut live = live("");
    let ticks_to = |live: &mut Live, now_s| {
        let mut ticks = 0;
        live.advance(now_s, |_| ticks += 1);
        ticks
    };
    assert!((59..=60).contains(&ticks_to(&mut live, 100.0)));
    live.pause();
    assert_eq!(ticks_to(&mut live, 200.0), 0);
    live.change(200.0, key("minus", true));
    assert_eq!(ticks_to(&mut live, 200.401), 45);
}

#[test]
fn a_long_game_is_renewed_at_a_kickoff_before_its_recording_overflows() {
    let mut live = live("");
    live.change(0.0, key("w", true));
    live.change(10.0, key("w", false));
    live.change(900.0, key("a", true));
    live.change(901.0, key("backspace", true));
    live.change(901.0, key("backspace", false));
    let mut kickoffs = 0;
    for frame in 1..=902 * 4 {
        live.advance(f64::from(frame) / 4.0, |game| {
            kickoffs += u8::from(game.play().events().contains(&Event::Kickoff))
        });
        live.commands.clear();
    }
    let [Request::Filled(first)] = &live.requests[..] else { panic!("{:?}", live.requests) };
    assert_eq!((kickoffs, replayed(first).play().score()), (2, [1, 0]));
    assert_eq!(replayed(&live.recording()).action(Action::Left), 1.0);
}

#[test]
fn every_key_has_the_webs_name_for_it() {
    let codes = [
        "KeyW",
        "Digit1",
        "F8",
        "ArrowUp",
        "ShiftLeft",
        "ControlRight",
        "AltLeft",
        "BracketLeft",
        "PageDown",
        "Backquote",
        "Space",
    ];
    let names = [
        "w",
        "1",
        "f8",
        "up",
        "left-shift",
        "right-ctrl",
        "left-alt",
        "bracket-left",
        "page-down",
        "backquote",
        "space",
    ];
    assert_eq!(codes.map(soccar_host::key), names.map(Button::named));
    assert_eq!(soccar_host::key("MouseLeft"), None);
}

#[test]
fn the_key_that_ended_a_recording_works_again() {
    let mut live = live("start.screen = 'main-menu'");
    for (tenth, name) in (1..).zip(["down", "enter", "enter"]) {
        let at_s = f64::from(tenth) / 10.0;
        for down in [true, false] {
            live.change(at_s - 0.05, key(name, down));
        }
        live.advance(at_s, |_| {});
    }
    assert_eq!(live.game().screen().as_deref(), Some("sign-in"));
    assert!(!live.is_recording() && live.game().is_typing());
}
