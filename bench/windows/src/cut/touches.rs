//! One window for each touch of the ball by a car that has it to itself.

use glam::Vec3;
use soccar_sim::TICK_S;
use soccar_sim::facts::{BALL_RADIUS_UU, GRAVITY_UU_S2};
use soccar_sim::shape::Court;

use super::{Cutter, closest_uu, is_grounded};
use crate::bodies::Car;
use crate::packets::{Packet, Packets};
use crate::window::Class;

/// One car is within the first of the ball, and every other is beyond the second.
const ALONE_UU: [f32; 2] = [400.0, 700.0];
/// A change of the ball's velocity that gravity does not explain is a contact from this size on.
const CONTACT_UU_S: f32 = 20.0;
/// A car's place between its packets is known to about this.
const TOUCHING_UU: f32 = 30.0;

pub(super) fn cut(cutter: &mut Cutter) {
    for ball in cutter.bodies.balls.iter().filter(|ball| ball.is_standard) {
        let mut step = 1;
        while step < ball.packets.list.len() {
            step = cut_touch(cutter, &ball.packets, step).unwrap_or(step) + 1;
        }
    }
}

/// If the ball was touched on its way to packet `step`, returns the last packet of the window.
fn cut_touch(cutter: &mut Cutter, ball: &Packets, step: usize) -> Option<usize> {
    let [from, to] = [ball.list[step - 1], ball.list[step]];
    let change = contact(&from, &to)?;
    let cars = &cutter.bodies.cars;
    let span = [from.tick, to.tick];
    let mut near = (0..cars.len())
        .map(|car| (car, closest_uu(ball, &cars[car].packets, span)))
        .filter(|(_, uu)| *uu < ALONE_UU[1]);
    let (car, _) = near
        .next()
        .filter(|(car, uu)| *uu < ALONE_UU[0] && touches(&cars[*car], ball, span, change))?;
    if near.next().is_some() {
        return None;
    }
    let first = cars[car].packets.around(from.tick, to.tick)?[0];
    let packets = [first, cars[car].packets.last_by(to.tick - 1.0)?.max(first) + 1];
    let (mut window, [origin, end]) = cutter.window(&[(car, packets)])?;
    window.cars[0].leg.to?;
    let via = cars[car].packets.list[packets[0] + 1..packets[1]].iter();
    let ticks = window.cars[0].leg.ticks;
    window.cars[0].via = via
        .map(|packet| (((packet.tick - origin).round() as i32).clamp(1, ticks), packet.body))
        .collect();
    // A contact that goes on is followed for as long as the car is.
    let goes_on = |next: &usize| {
        ball.list[*next].tick <= end && contact(&ball.list[next - 1], &ball.list[*next]).is_some()
    };
    let last = (step + 1..ball.list.len()).take_while(goes_on).last().unwrap_or(step);
    window.ball = Some(ball.leg([step - 1, last], origin).filter(|leg| leg.to.is_some())?);
    window.class = if is_grounded(&window.cars[0]) { Class::Touch } else { Class::AirTouch };
    cutter.keep(window, &[(car, packets)]);
    Some(last)
}

/// The change of velocity between two of the ball's packets, unless flight, rolling or a bounce explains it.
fn contact(from: &Packet, to: &Packet) -> Option<Vec3> {
    let span_s = (to.tick - from.tick) * TICK_S;
    let change = to.body.velocity - from.body.velocity;
    let in_flight = change - Vec3::Z * GRAVITY_UU_S2 * span_s;
    let (distance_uu, normal) = Court::Standard.nearest_surface(from.body.position);
    let meets_surface =
        distance_uu + from.body.velocity.dot(normal).min(0.0) * span_s < BALL_RADIUS_UU + 10.0;
    let is_the_arenas = meets_surface
        && (change.length() < CONTACT_UU_S || in_flight.normalize().dot(normal) > 0.85);
    (to.is_joined && in_flight.length() > CONTACT_UU_S && !is_the_arenas).then_some(in_flight)
}

fn touches(car: &Car, ball: &Packets, [from, to]: [f32; 2], change: Vec3) -> bool {
    let touches_at = |tick: f32| {
        let (body, ball) = (car.packets.at(tick)?, ball.position_at(tick)?);
        let is_near = car.hitbox.distance_uu(&body, ball) < BALL_RADIUS_UU + TOUCHING_UU;
        Some(is_near && change.dot(ball - body.position) > 0.0)
    };
    (0..=4).any(|quarter| touches_at(from + (to - from) * quarter as f32 / 4.0) == Some(true))
}
