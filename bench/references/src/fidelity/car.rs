//! Cars driven by the logged controls, in recordings of the real game.
//!
//! A log omits the jump's timers, the powerslide's ramp and the suspension's history. So one world
//! shadows the whole log, corrected to it at every row, and gathers that state from the controls.
//! Each window is a snapshot of the shadow, left to run on its own.

use glam::Vec3;
use soccar::sim::facts::{BALL_MAX_SPEED_UU_S, BALL_RADIUS_UU, CAR_MAX_SPEED_UU_S};
use soccar::sim::{Body, CarPlacement, Event, Hitbox, TICK_S, Team, World};

use super::recording::{Recording, Row};
use super::{Motion, Score};

const HORIZONS_TICKS: [u32; 2] = [24, 120];
/// Logs write the controls this many ticks before the state shows them, differing by file.
const LAGS_TICKS: [u32; 3] = [0, 1, 2];
/// A longer hole in a log leaves too many controls unknown to drive through.
const LONGEST_GAP_TICKS: u32 = 6;
/// A ball this close to a hitbox may be touching it.
const TOUCHING_UU: f32 = 4.0;
/// Logs omit the boost amount, so the tank is taken to be full.
const FULL_TANK: f32 = 100.0;

pub(super) fn score(empty: &World, recording: &Recording) -> Vec<Score> {
    let stretches: Vec<_> = recording.rows.chunk_by(follows_on).collect();
    // The lag is read from single ticks, never from the windows that are scored.
    let mismatch =
        |lag: u32| stretches.iter().map(|rows| shadow(empty, rows, lag, |_, _| {})).sum::<f32>();
    let lag = LAGS_TICKS
        .map(|lag| (mismatch(lag), lag))
        .into_iter()
        .min_by(|a, b| a.0.total_cmp(&b.0))
        .map_or(0, |best| best.1);
    stretches.iter().flat_map(|rows| score_stretch(empty, rows, lag)).collect()
}

fn is_teleport(from: &Body, to: &Body, ticks: u32, top_speed_uu_s: f32) -> bool {
    let reach = from.velocity.length().max(to.velocity.length()).min(top_speed_uu_s)
        * ticks as f32
        * TICK_S;
    from.position.distance(to.position) > 1.5 * reach + 25.0
}

fn follows_on(before: &Row, after: &Row) -> bool {
    let ticks = after.tick - before.tick;
    let mut cars = before.cars.iter().zip(&after.cars);
    ticks <= LONGEST_GAP_TICKS
        && !cars.any(|(from, to)| is_teleport(&from.1, &to.1, ticks, CAR_MAX_SPEED_UU_S))
}

/// Plays from `rows[to - 1]` to `rows[to]`. Returns whether a car touched the ball.
fn drive(world: &mut World, rows: &[Row], to: usize, lag: u32) -> bool {
    let mut touched = false;
    for tick in rows[to - 1].tick + 1..=rows[to].tick {
        let source = rows[..=to].iter().rfind(|row| row.tick + lag <= tick).unwrap_or(&rows[0]);
        for (car, (controls, _)) in source.cars.iter().enumerate() {
            world.set_controls(car, *controls);
        }
        touched |= world.step().iter().any(|event| matches!(event, Event::BallHit { .. }));
    }
    touched
}

/// The game logs a car's velocity with the next tick's wheel forces already in it, and RocketSim adds
/// them itself. So on the ground the velocity and spin are taken from the move that led to the row.
fn as_moved(before: &Body, now: &Body, ticks: u32) -> Body {
    let span_s = ticks as f32 * TICK_S;
    let turn = now.rotation * before.rotation.inverse();
    // The mean over several ticks lags the last of them by this share of the change.
    let catch_up = (ticks - 1) as f32 / (2 * ticks) as f32;
    Body {
        velocity: (now.position - before.position) / span_s
            + (now.velocity - before.velocity) * catch_up,
        spin: (if turn.w < 0.0 { -turn } else { turn }).normalize().to_scaled_axis() / span_s
            + (now.spin - before.spin) * catch_up,
        ..*now
    }
}

fn has_wheel_down(world: &World, car: usize) -> bool {
    world.car(car).wheels.iter().any(Option::is_some)
}

/// Follows the log, calling `visit` at each row after the first. Returns how badly single rows were predicted.
fn shadow(empty: &World, rows: &[Row], lag: u32, mut visit: impl FnMut(usize, &World)) -> f32 {
    /// Weighs spin against velocity: about the distance from a car's middle to its corner.
    const ARM_UU: f32 = 70.0;
    let mut world = empty.clone();
    world.place_ball(rows[0].ball);
    for (car, (_, body)) in rows[0].cars.iter().enumerate() {
        world.add_car([Team::Blue, Team::Orange][car % 2], Hitbox::Octane);
        world.place_car(car, CarPlacement::new(*body, FULL_TANK));
    }
    let mut mismatch = 0.0;
    for index in 1..rows.len() {
        drive(&mut world, rows, index, lag);
        let before = &rows[index - 1];
        let row = &rows[index];
        world.place_ball(row.ball);
        for (car, (_, logged)) in row.cars.iter().enumerate() {
            let predicted = world.car(car).body;
            world.correct_car(car, *logged);
            world.set_boost(car, FULL_TANK);
            let mut actual = *logged;
            if has_wheel_down(&world, car) {
                actual = as_moved(&before.cars[car].1, logged, row.tick - before.tick);
                world.correct_car(car, actual);
            }
            mismatch += predicted.velocity.distance(actual.velocity)
                + ARM_UU * predicted.spin.distance(actual.spin);
        }
        visit(index, &world);
    }
    mismatch
}

fn score_stretch(empty: &World, rows: &[Row], lag: u32) -> Vec<Score> {
    let mut grounded = vec![Vec::new()];
    shadow(empty, rows, lag, |_, world| {
        grounded.push((0..world.car_count()).map(|car| has_wheel_down(world, car)).collect())
    });

    let mut scores = Vec::new();
    let mut next_start = [0; HORIZONS_TICKS.len()];
    shadow(empty, rows, lag, |start, world| {
        for (horizon_ticks, next_start) in HORIZONS_TICKS.into_iter().zip(&mut next_start) {
            let end =
                rows.binary_search_by_key(&(rows[start].tick + horizon_ticks), |row| row.tick);
            let Ok(end) = end else { continue };
            if start < *next_start {
                continue;
            }
            *next_start = end;
            let ended = run_alone(world.clone(), rows, start..end, lag);
            scores.extend(rows[end].cars.iter().enumerate().map(|(car, (_, real))| {
                let ours = ended.car(car).body;
                let (motion, error) = if rows[start..=end]
                    .iter()
                    .any(|row| touches(&row.cars[car].1, row.ball.position))
                {
                    (Motion::BallContact, ended.ball().position.distance(rows[end].ball.position))
                } else if grounded[start..=end].iter().any(|cars| cars[car]) {
                    (Motion::Ground, ours.position.distance(real.position))
                } else {
                    let turn = (ours.rotation * real.rotation.normalize().inverse()).xyz().length();
                    (Motion::Air, (2.0 * turn.min(1.0).asin()).to_degrees())
                };
                Score { motion, horizon_ticks, error, time_s: rows[start].tick as f32 * TICK_S }
            }));
        }
    });
    scores
}

fn run_alone(mut world: World, rows: &[Row], window: std::ops::Range<usize>, lag: u32) -> World {
    let mut touched = false;
    for index in window.start + 1..=window.end {
        touched |= drive(&mut world, rows, index, lag);
        // A study's script may hold or reset the ball. It is obeyed until our car hits the ball.
        let before = &rows[index - 1];
        let ball = &rows[index].ball;
        let reset =
            is_teleport(&before.ball, ball, rows[index].tick - before.tick, BALL_MAX_SPEED_UU_S);
        if !touched && (reset || ball.velocity == Vec3::ZERO) {
            world.place_ball(*ball);
        }
    }
    world
}

fn touches(car: &Body, ball: Vec3) -> bool {
    let shape = Hitbox::Octane.shape();
    let from_centre = car.rotation.normalize().inverse() * (ball - car.position) - shape.centre;
    (from_centre.abs() - shape.size / 2.0).max(Vec3::ZERO).length() < BALL_RADIUS_UU + TOUCHING_UU
}
