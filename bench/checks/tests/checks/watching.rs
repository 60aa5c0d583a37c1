//! The replay viewer, against matches whose truth is known because they are our own.

use std::sync::Arc;

use pitwall_session::interface;
use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use soccar::replay::{Change, Recorder, Replay};
use soccar::sim::{Event, Hitbox};
use soccar::{Bot, Game, Input, Mode, Opening, Playback, ReplayCamera, Setup, Viewing, Watch};
use soccar_host::{Live, Request, Start};
use soccar_storage::cache;

use super::playing::replayed;

fn watching(replay: Replay) -> Game {
    let assets = cache::assets().with_replay("test", Arc::new(Playback::new(replay)));
    let mut setup = Setup::default();
    setup.config.replay = Some(Viewing::of("test"));
    Game::new(&assets, setup).unwrap()
}

/// The ticks of its hard touches, with who made each.
fn touches(game: &Game, step: u64) -> Vec<(u64, usize)> {
    let touch = |event: &Event| match *event {
        Event::BallHit { car, kick_uu_s: 300.0.., .. } => Some((step, car)),
        _ => None,
    };
    game.events().iter().filter_map(touch).collect()
}

#[test]
fn touches_and_pads_are_found_where_the_match_had_them() {
    let mut setup = Setup::default();
    setup.config.mode = Mode::Soccar;
    setup.config.cars[0].bot = Some(Bot::AllStar);
    setup.config.fill_teams(2, Bot::AllStar);
    let mut game = Game::new(&cache::assets(), setup).unwrap();
    let mut recorder = Recorder::new(game.play(), ["a", "b", "c", "d"].map(String::from));
    let mut truth = Vec::new();
    let mut pads = Vec::new();
    let taken = |game: &Game| {
        game.events().iter().filter(|event| event.name() == "pickup").copied().collect::<Vec<_>>()
    };
    while game.play().steps() < 120 * 120 {
        game.tick();
        recorder.see(game.play());
        // A pinch lasts several ticks, which are one frame of a replay and one touch.
        for (step, car) in touches(&game, game.play().steps()) {
            if !truth.iter().any(|(earlier, by)| *by == car && earlier + 4 >= step) {
                truth.push((step, car));
            }
        }
        pads.extend(taken(&game));
    }
    let mut viewer = watching(recorder.finish());
    let mut found = Vec::new();
    let mut found_pads = Vec::new();
    while viewer.viewing().unwrap().playing {
        viewer.tick();
        // The first frame is that of step 4.
        found.extend(touches(&viewer, viewer.shown().step + 4));
        found_pads.extend(taken(&viewer));
    }
    let matched = |these: &[(u64, usize)], those: &[(u64, usize)]| {
        let has_twin = |(step, car): &&(u64, usize)| {
            those.iter().any(|other| other.1 == *car && other.0.abs_diff(*step) <= 4)
        };
        these.iter().filter(has_twin).count() as f32 / these.len() as f32
    };
    let shares = [matched(&truth, &found), matched(&found, &truth)];
    assert!(
        truth.len() > 30 && shares.iter().all(|share| *share > 0.85),
        "{shares:?} of {}",
        truth.len()
    );
    assert_eq!(found_pads, pads);
}

fn click(live: &mut Live, names: &[&str]) {
    for name in names {
        let aim = interface::find(live.game(), name).unwrap().1.aim;
        live.change(0.0, soccar_host::Change::Point(aim.to_array().map(|at| at as i16)));
        live.tick(f64::MAX);
        for down in [true, false] {
            live.change(0.0, soccar_host::Change::Button(super::page::button("mouse-left"), down));
            live.tick(f64::MAX);
        }
    }
}

#[test]
fn a_saved_moment_needs_no_replay_and_a_take_over_leaves_the_players_car_alone() {
    let mut start = Start::default();
    start.screen = Some(Opening::MainMenu);
    let mut live = Live::new(&cache::assets(), &start).unwrap();
    let mut viewing = Viewing::of("gone.replay");
    viewing.at = 20.0;
    viewing.playing = false;
    viewing.player = Some(2);
    live.open_replay(viewing, Some(Playback::new(Playback::sample().replay().clone()))).unwrap();
    let ball = live.game().shown().ball;
    let car = live.game().shown().cars[1];
    click(&mut live, &["MENU", "SAVE AS A SESSION", "TAKE OVER", "car-2"]);
    let saved = live.requests.iter().find_map(|request| {
        if let Request::SaveMoment(text) = request { Some(text) } else { None }
    });
    let saved =
        saved.unwrap().replace("for = \"3s\"", "expect = [{ value = \"game.cars\", is = 4 }]");
    for game in [&replayed(&saved), live.game()] {
        let world = game.play().world();
        assert!(
            world.ball().position.distance(ball.position) < 0.01
                && world.car(0).body.velocity.distance(car.body.velocity) < 0.01
        );
        assert_eq!(
            (world.car(0).hitbox, game.config().cars[0].hitbox),
            (Hitbox::Dominus, Hitbox::Octane)
        );
    }
    assert!(!saved.contains("gone.replay"));
    live.change(0.0, soccar_host::Change::Button(super::page::button("w"), true));
    for _ in 0..400 {
        live.tick(f64::MAX);
    }
    assert!(live.game().play().steps() > 200);
    let recording = live.recording().replace("gone.replay", soccar::Viewing::SAMPLE);
    assert_eq!(replayed(&recording).play().state_hash(), live.game().play().state_hash());
}

#[test]
fn a_players_own_ball_cam_is_followed_and_can_be_overridden() {
    let mut replay = Playback::sample().replay().clone();
    let signal =
        replay.signals.iter_mut().find(|signal| signal.frame > 300 && signal.player == 0).unwrap();
    signal.change = Change::BallCam(false);
    let mut game = watching(replay);
    let mut watch = Watch::default();
    let mut at = |game: &mut Game, at_s| {
        watch.at = Some(at_s);
        watch.player = Some(1);
        game.input(Input::Watch(watch));
        game.ball_cam()
    };
    assert_eq!([at(&mut game, 8.0), at(&mut game, 20.0)], [true, false]);
    game.input(Input::Button { button: super::page::button("b"), down: true });
    game.tick();
    assert!(game.ball_cam());
}

fn odd_number() -> impl Strategy<Value = f32> {
    prop_oneof![Just(f32::NAN), Just(f32::INFINITY), Just(-1e30), Just(0.0), -9000.0..9000_f32]
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 24, rng_seed: RngSeed::Fixed(8), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn any_numbers_and_names_can_be_watched(
        name in "\\PC{0,60}|[\\x00-\\x1f\u{202e}]{0,9}",
        spoilt in prop::collection::vec((0..300_usize, 0..5_usize, odd_number()), 0..60),
        frames in 0..300_usize,
        commands in prop::collection::vec((odd_number(), odd_number(), any::<i16>(), 0..7_u8, 0..5_usize), 1..8),
    ) {
        let mut replay = Playback::sample().replay().clone();
        replay.players[0].name = name;
        replay.frames.drain(..100);
        replay.frames.truncate(frames);
        replay.signals.retain(|signal| signal.frame < frames);
        replay.awards.retain(|award| award.frame < frames);
        (replay.goals, replay.demolitions) = Default::default();
        for (frame, body, number) in spoilt.into_iter().filter(|(frame, ..)| *frame < frames) {
            let body = &mut replay.frames[frame].samples[body].body;
            *[&mut body.position.x, &mut body.position.z, &mut body.velocity.y, &mut body.spin.x][frame % 4] = number;
        }
        let mut game = watching(replay);
        for (at, speed, step, player, lens) in commands {
            let mut watches = [Watch::default(); 4];
watches[0].at = Some(at / 900.0);
watches[1].speed = Some(speed / 1000.0);
watches[2].step = Some(step % 40);
watches[3].player = Some(player);
watches[3].playing = Some(true);
            watches[3].camera = Some([ReplayCamera::Director, ReplayCamera::Player, ReplayCamera::Fly, ReplayCamera::TopDown, ReplayCamera::Goal][lens]);
            for watch in watches {
game.input(Input::Watch(watch));
}
            for _ in 0..20 {
game.tick();
}
            game.display_list(0.5, [640, 360]);
            let view = game.scene(0.5).view;
            prop_assert!(view.eye.is_finite() && view.axes.is_finite());
        }
    }
}

#[test]
fn a_players_recorded_swivel_and_rear_view_turn_the_camera() {
    let yaw_with = |change: Option<Change>| {
        let mut replay = Playback::sample().replay().clone();
        let mut signal = replay.signals[0];
        signal.player = 0;
        signal.change = change.unwrap_or(Change::RearView(false));
        replay.signals.insert(0, signal);
        let mut game = watching(replay);
        game.input(Input::Watch(Watch {
            camera: Some(ReplayCamera::Player),
            player: Some(1),
            ..Watch::default()
        }));
        for _ in 0..240 {
            game.tick();
        }
        game.view().axes.x_axis.truncate()
    };
    let ahead = yaw_with(None);
    let turned_deg = |change| ahead.angle_to(yaw_with(Some(change))).to_degrees();
    assert!(turned_deg(Change::RearView(true)).abs() > 150.0);
    let [right, left] = [0.5, -0.5].map(|yaw| turned_deg(Change::SwivelYaw(yaw)));
    assert!(right.abs() > 30.0 && (right + left).abs() < 5.0, "{right} {left}");
}
