//! Every option of the settings makes a difference to something that a player sees, hears or feels.

use std::hash::{DefaultHasher, Hash, Hasher};

use glam::Vec3;
use pitwall_session::interface;
use soccar::audio::Conductor;
use soccar::sim::facts::{TICKS_PER_S, WARM_UP_S};
use soccar::sim::{Body, CarPlacement, Rotator};
use soccar::{Action, Axis, Button, Game, Input, Setup};
use soccar_host::Settings;
use soccar_storage::cache;

fn tap(game: &mut Game, action: Action) {
    for value in [1.0, 0.0] {
        game.input(Input::Action { car: 0, action, value });
        game.tick();
    }
}

fn press(game: &mut Game, name: &str, action: Action) {
    game.input(Input::Focus(interface::find(game, name).unwrap().0));
    tap(game, action);
}

/// What is seen, heard and felt while `base` is played, under the settings of `changed`.
fn experience(base: &str, changed: &Setup) -> u64 {
    let mut setup = Settings::parse(base).unwrap().start.setup();
    setup.settings.camera = changed.settings.camera;
    setup.settings.controls = changed.settings.controls;
    setup.settings.volumes = changed.settings.volumes;
    setup.settings.preferences = changed.settings.preferences.clone();
    // The mouse's sensitivity needs something to act on.
    if base.contains("striker") {
        setup.settings.camera.free_look = soccar::FreeLook::Mouse;
    }
    let assets = cache::assets();
    let mut hasher = DefaultHasher::new();
    let mut game = Game::new(&assets, setup).unwrap();
    let conductor = Conductor::new(assets.pack());
    if game.play().rules().is_some() {
        (0..WARM_UP_S * TICKS_PER_S).for_each(|_| game.tick());
    }
    for tick in 0..1500_u32 {
        // With a key, so that pitch safety has a say.
        let forwards = Button::named("w").unwrap();
        game.input(Input::Button { button: forwards, down: (580..628).contains(&tick) });
        if tick == 1100 {
            game.input(Input::Mouse([10, 0]));
        }
        let mut hold = |action, ticks: std::ops::Range<u32>| {
            game.input(Input::Action { car: 0, action, value: ticks.contains(&tick).into() })
        };
        hold(Action::Boost, 490..700);
        hold(Action::BallCam, 1000..1020);
        hold(Action::LookUp, 560..600);
        hold(Action::Jump, if tick < 620 { 600..610 } else { 630..640 });
        hold(Action::Accept, 20..21);
        game.input(Input::Axis {
            axis: Axis::LeftX,
            value: if (560..700).contains(&tick) { 0.84 } else { 0.0 },
        });
        if tick == 740 && game.play().rules().is_some() {
            let facing = Body {
                rotation: Rotator::new(0.0, 90.0, 0.0).to_quat(),
                velocity: Vec3::Y * 2000.0,
                ..Body::at(Vec3::new(600.0, 4500.0, 17.0))
            };
            game.input(Input::PlaceBall(Body::at(Vec3::new(600.0, 4800.0, 93.0))));
            game.input(Input::PlaceCar { car: 0, placement: CarPlacement::new(facing, 0.0) });
        }
        game.tick();
        format!(
            "{:?}",
            (
                game.view(),
                game.rumble(),
                game.speed(),
                conductor.conduct(game.cues()).collect::<Vec<_>>()
            )
        )
        .hash(&mut hasher);
        if tick % 60 == 30 {
            let scene = game.scene(1.0);
            let post = &scene.level.post;
            let objects: Vec<_> = scene
                .objects
                .iter()
                .filter(|each| each.name != "effects")
                .map(|each| (&each.name, each.tint, each.transform))
                .collect();
            format!(
                "{:?}",
                (objects, post.bloom, post.anti_aliasing, game.display_list(1.0, [640, 360]))
            )
            .hash(&mut hasher);
        }
    }
    hasher.finish()
}

#[test]
fn every_option_changes_what_a_player_meets() {
    const SCENES: [&str; 4] = [
        "start = { mode = 'soccar', team_size = 2, bots = 'beginner', loadout.blue = 31, profile.emblems.anthem = 'fanfare' }",
        "start.training = 'aerial'",
        "start.screen = 'main-menu'",
        "start = { training = 'striker', spot = 'left-corner' }",
    ];
    // The hosts act on the first three, and the last has a test of its own, as the quick chats do.
    const ELSEWHERE: [&str; 4] =
        ["render-quality", "frames-per-second", "mute-when-unfocused", "unlock-every-item"];
    let mut game = Game::new(
        &cache::assets(),
        Settings::parse("start.screen = 'main-menu'").unwrap().start.setup(),
    )
    .unwrap();
    press(&mut game, "SETTINGS", Action::Accept);
    let usual = SCENES.map(|scene| experience(scene, &game.setup()));
    let mut tried = 0;
    for _ in 0..9 {
        for option in game
            .controls()
            .iter()
            .filter(|each| each.value.is_some() && !each.id.starts_with("tab-"))
        {
            let is_toggle = ["on", "off"].contains(&option.value.as_deref().unwrap());
            let ways = if is_toggle {
                &[Action::Accept][..]
            } else {
                &[Action::MenuLeft, Action::MenuRight]
            };
            let mut changes = vec![game.clone(); ways.len()];
            for (changed, way) in changes.iter_mut().zip(ways) {
                press(changed, &option.id, *way);
            }
            changes.retain(|changed| changed.revision() != game.revision());
            let is_felt = |changed: &Game| {
                SCENES
                    .iter()
                    .zip(usual)
                    .any(|(scene, usual)| experience(scene, &changed.setup()) != usual)
            };
            let is_elsewhere = ELSEWHERE.contains(&&*option.id) || option.label.contains(", ");
            assert!(
                changes.iter().any(|changed| is_elsewhere || is_felt(changed)),
                "`{}` does nothing",
                option.id
            );
            for changed in &mut changes {
                changed.setup().validate().unwrap();
                for name in &["DEFAULTS", "YES"] {
                    press(changed, name, Action::Accept);
                }
                assert!(changed.setup() == game.setup(), "`{}` is not reset", option.id);
            }
            tried += 1;
        }
        tap(&mut game, Action::NextTab);
    }
    assert!(tried > 55, "{tried}");
}

#[test]
fn a_changed_quick_chat_is_said_and_an_unlocked_item_is_fitted() {
    let mut game = Game::new(
        &cache::assets(),
        Settings::parse("start.mode = 'soccar'").unwrap().start.setup(),
    )
    .unwrap();
    let click = |game: &mut Game, names: &[&str]| {
        for name in names {
            press(game, name, Action::Accept);
        }
    };
    tap(&mut game, Action::Pause);
    click(
        &mut game,
        &[
            "SETTINGS",
            "CHAT",
            "REACTIONS, LEFT",
            "Unlucky!",
            "EXTRAS",
            "UNLOCK EVERY ITEM",
            "BACK",
            "RESUME GAME",
        ],
    );
    for action in [Action::ChatRight, Action::ChatLeft] {
        tap(&mut game, action);
    }
    assert!(interface::tree(&game, [640, 360]).contains("Unlucky!"));
    tap(&mut game, Action::Pause);
    click(&mut game, &["EXIT TO MAIN MENU", "YES", "GARAGE", "tab-topper", "Visitor"]);
    assert_eq!(game.config().cars[0].loadout.items[&soccar::Slot::Topper], "saucer");
}

#[test]
fn an_unfocused_game_is_mute_only_if_the_player_asks() {
    for mutes in [false, true] {
        let settings =
            Settings::parse(&format!("start.preferences.mute_unfocused = {mutes}")).unwrap();
        let mut live = soccar_host::Live::new(&cache::assets(), &settings.start).unwrap();
        live.set_focused(false);
        live.tick(0.0);
        assert_eq!(live.commands.len() == 1, mutes);
    }
}
