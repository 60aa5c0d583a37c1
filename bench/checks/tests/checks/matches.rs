//! Matches as a player meets them: through the menus, with chat, and recorded.

use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use soccar::sim::{Event, Phase};
use soccar::{Button, Game};
use soccar_host::{Change, Live, Request, Settings};
use soccar_storage::cache;

use super::playing::replayed;

fn live(settings: &str) -> Live {
    Live::new(&cache::assets(), &Settings::parse(settings).unwrap().start).unwrap()
}

fn tap(live: &mut Live, key: &str) {
    for down in [true, false] {
        live.change(0.0, Change::Button(Button::named(key).unwrap(), down));
        live.tick(1.0);
    }
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 24, rng_seed: RngSeed::Fixed(6), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn any_wandering_through_menus_and_chat_replays(events in prop::collection::vec((0..14_usize, any::<char>(), 0..1100_i16, 20..700_i16), 1..120)) {
        let mut live = live("start = { mode = 'soccar', team_size = 2, minutes = 0.02 }");
        for (event, character, x, y) in events {
            match ["escape", "enter", "enter", "down", "up", "right", "mouse-left", "t", "2", "pad-a", "w"].get(event) {
                Some(key) => tap(&mut live, key),
                None if event == 11 => live.change(0.0, Change::Text(character)),
                None if event == 12 => live.change(0.0, Change::Point([x, y])),
                None => {
for _ in 0..x {
live.tick(1.0);
}
},
            }
            live.game().display_list(0.5, [640, 360]);
        }
        live.tick(1.0);
        prop_assert_eq!(replayed(&live.recording()).setup().config.cars.len(), live.game().config().cars.len());
    }
}

#[test]
fn a_goals_replay_retraces_the_match_exactly() {
    let start = Settings::parse(
        "start = { mode = 'soccar', bot = 'all-star', bots = 'beginner', team_size = 2 }",
    )
    .unwrap()
    .start;
    let mut game = Game::new(&cache::assets(), start.setup()).unwrap();
    // Debug prints a float in full, so equal text means equal bits.
    let state = |tableau: &soccar::sim::Tableau| {
        let soccar::sim::Tableau { ball, cars, pads, score, .. } = tableau;
        format!("{:?}", (ball, cars, pads, score))
    };
    let mut states = std::collections::BTreeMap::new();
    let mut compared = 0;
    while !game.play().events().contains(&Event::Replay) {
        states.entry(game.tableau().step).or_insert_with(|| state(game.tableau()));
        game.tick();
    }
    states.entry(game.tableau().step).or_insert_with(|| state(game.tableau()));
    while matches!(game.play().phase(), Phase::Replay { .. }) {
        assert_eq!(state(game.shown()), states[&game.shown().step]);
        compared += 1;
        game.tick();
    }
    assert!(compared > 9 * 120, "{compared}");
}

#[test]
fn a_match_that_a_menu_loads_gets_a_recording_of_its_own() {
    let mut live = live("");
    for key in ["escape", "down", "down", "enter"] {
        tap(&mut live, key);
    }
    live.advance(1.0, |_| {});
    live.change(1.0, Change::Button(Button::named("enter").unwrap(), true));
    live.advance(1.2, |_| {});
    assert!(matches!(live.requests[..], [Request::Ended(_)]));
    let game = replayed(&live.recording());
    assert_eq!((game.config().cars.len(), game.is_in_menu()), (4, true));
}

#[test]
fn the_settings_template_leaves_presets_and_rebinding_in_force() {
    let text = Settings::default()
        .spelt_out()
        .replace("preset = \"default\"", "preset = \"wide\"")
        .replace("[start.bindings]", "[start.bindings]\nboost = ['right-bumper']");
    let setup = Settings::parse(&text).unwrap().start.setup();
    assert_eq!(
        setup.settings.camera.fov_deg,
        soccar::CameraSettings::from(soccar::CameraPreset::Wide).fov_deg
    );
    assert_eq!(
        setup.settings.bindings.buttons(soccar::Action::Reset),
        [Button::named("backspace").unwrap()]
    );
}
