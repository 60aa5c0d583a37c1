//! Drives cars along a recording of the real game.
//!
//! A log omits the jump's timers, the powerslide's ramp and the suspension's history. So one world
//! shadows the whole log, corrected to it at every row, and gathers that state from the controls.
//! Each window is a snapshot of the shadow, left to run on its own.

use glam::Vec3;
use soccar::sim::facts::BALL_MAX_SPEED_UU_S;
use soccar::sim::{Body, CarPlacement, Event, Hitbox, TICK_S, Team, World};

use super::recording::Row;

/// Logs omit the boost amount, so the tank is taken to be full.
const FULL_TANK: f32 = 100.0;

pub(super) fn is_teleport(from: &Body, to: &Body, ticks: u32, top_speed_uu_s: f32) -> bool {
    let reach = from.velocity.length().max(to.velocity.length()).min(top_speed_uu_s)
        * ticks as f32
        * TICK_S;
    from.position.distance(to.position) > 1.5 * reach + 25.0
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

pub(super) fn has_wheel_down(world: &World, car: usize) -> bool {
    world.car(car).wheels.iter().any(Option::is_some)
}

/// Follows the log, calling `visit` at each row after the first. Returns how badly single rows were predicted.
pub(super) fn shadow(
    empty: &World,
    rows: &[Row],
    lag: u32,
    mut visit: impl FnMut(usize, &World),
) -> f32 {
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

/// `see` is shown each row of the window, with the world then.
pub(super) fn run_alone(
    mut world: World,
    rows: &[Row],
    [start, end]: [usize; 2],
    lag: u32,
    mut see: impl FnMut(&Row, &World),
) -> World {
    let mut touched = false;
    see(&rows[start], &world);
    for index in start + 1..=end {
        touched |= drive(&mut world, rows, index, lag);
        // A study's script may hold or reset the ball. It is obeyed until our car hits the ball.
        let before = &rows[index - 1];
        let ball = &rows[index].ball;
        let reset =
            is_teleport(&before.ball, ball, rows[index].tick - before.tick, BALL_MAX_SPEED_UU_S);
        if !touched && (reset || ball.velocity == Vec3::ZERO) {
            world.place_ball(*ball);
        }
        see(&rows[index], &world);
    }
    world
}
