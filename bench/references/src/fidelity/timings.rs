//! Measures how long the phases of a match take, both in a real replay and in a scripted match of ours.

use std::collections::BTreeMap;

use glam::Vec3;
use soccar::sim::{Body, CarPlacement, Event, Rotator, TICK_S, Team};
use soccar::{Assets, Entrant, Game, Input, Mode, Setup, SetupError};
use soccar_replay::{BodyKind, GameState, Replay};

/// Each stretch of frames with one game state, and the time at which it begins.
fn states(replay: &Replay) -> Vec<(GameState, f32)> {
    replay
        .frames
        .chunk_by(|a, b| a.state == b.state)
        .map(|stretch| (stretch[0].state, stretch[0].time_s))
        .collect()
}

/// The length, in seconds, of each stretch in `state`.
pub fn durations(replay: &Replay, state: GameState) -> Vec<f32> {
    states(replay)
        .windows(2)
        .filter(|pair| pair[0].0 == state)
        .map(|pair| pair[1].1 - pair[0].1)
        .collect()
}

/// The seconds from each goal to the next countdown. Players may have skipped the goal's replay.
pub fn goals_to_kickoffs(replay: &Replay) -> Vec<f32> {
    let states = states(replay);
    let goals = states.iter().filter(|(state, _)| *state == GameState::AfterGoal);
    let kickoff_after = |scored_s: f32| {
        states.iter().find(|(state, from_s)| *state == GameState::Countdown && *from_s > scored_s)
    };
    goals.filter_map(|(_, scored_s)| Some(kickoff_after(*scored_s)?.1 - scored_s)).collect()
}

/// The seconds from the match's first touch to the clock's first change.
pub fn clock_starts(replay: &Replay) -> Vec<f32> {
    let is_moving = |frame: &soccar_replay::Frame| {
        frame.samples.iter().any(|sample| {
            sample.kind == BodyKind::StandardBall && sample.body.velocity.truncate().length() > 1.0
        })
    };
    let touched = replay.frames.iter().position(is_moving).unwrap_or(replay.frames.len());
    let after = &replay.frames[touched..];
    let clock_s = after.first().and_then(|frame| frame.clock_s);
    if clock_s.is_none_or(|shown| shown % 60 != 0) {
        return Vec::new();
    }
    let change = after.iter().find(|frame| frame.clock_s != clock_s);
    change.map(|frame| frame.time_s - after[0].time_s).into_iter().collect()
}

/// The seconds from each demolition to that player's next car, unless a goal came between.
pub fn respawns(replay: &Replay) -> Vec<f32> {
    let mut drivers = BTreeMap::new();
    let mut wrecked = BTreeMap::new();
    let mut found = Vec::new();
    for frame in &replay.frames {
        if frame.state != GameState::Active {
            wrecked.clear();
        }
        for sample in &frame.samples {
            if let BodyKind::Car { player: Some(player) } = sample.kind
                && drivers.insert(sample.id, player).is_none()
            {
                found.extend(wrecked.remove(&player).map(|then_s| frame.time_s - then_s));
            }
        }
        for player in frame.demolished.iter().filter_map(|car| drivers.get(car)) {
            wrecked.entry(*player).or_insert(frame.time_s);
        }
    }
    found
}

/// Our countdown, clock start, respawn and goal-to-kickoff, in seconds, as a scripted match shows them.
pub fn ours(assets: &Assets, mut setup: Setup) -> Result<[f32; 4], SetupError> {
    let victim = Entrant { team: Team::Orange, ..Entrant::default() };
    setup.config.mode = Mode::Soccar;
    setup.config.cars.push(victim);
    let mut game = Game::new(assets, setup)?;
    let until = |game: &mut Game, is_done: &dyn Fn(&Game) -> bool| {
        let ticks = (1..4000_u16).find(|_| {
            game.tick();
            is_done(game)
        });
        ticks.map_or(f32::NAN, |ticks| f32::from(ticks) * TICK_S)
    };
    let event = |name: &'static str| {
        move |game: &Game| game.play().events().iter().map(Event::name).any(|own| own == name)
    };
    let heading_north = |[x, y, z]: [f32; 3], speed: f32| Body {
        rotation: Rotator::new(0.0, 90.0, 0.0).to_quat(),
        velocity: Vec3::Y * speed,
        ..Body::at(Vec3::new(x, y, z))
    };
    let put = |car, at, speed| Input::PlaceCar {
        car,
        placement: CarPlacement::new(heading_north(at, speed), 0.0),
    };

    let countdown = until(&mut game, &event("go"));
    game.input(put(0, [0.0, -600.0, 17.0], 900.0));
    until(&mut game, &event("ball-hit"));
    let clock_start = until(&mut game, &|game| game.play().clock_s() % 60 != 0);
    game.input(put(0, [3000.0, 0.0, 17.0], 2300.0));
    game.input(put(1, [3000.0, 250.0, 17.0], 0.0));
    until(&mut game, &event("demolition"));
    let respawn = until(&mut game, &event("respawn"));
    game.input(Input::PlaceBall(heading_north([0.0, 5000.0, 200.0], 2000.0)));
    until(&mut game, &event("goal"));
    Ok([countdown, clock_start, respawn, until(&mut game, &event("kickoff"))])
}
