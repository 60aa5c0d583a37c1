//! What one world must tell another, beyond where its bodies are, for that one to go on as it does.

use glam::Vec3;
use serde::{Deserialize, Serialize};
use soccar_physics::{CarControls, CarCore, CarState};

use crate::facts::TICKS_PER_S;
use crate::{Body, Hitbox, TICK_S, World};

type Part<T> = fn(&mut CarState) -> &mut T;

const FLAGS: [Part<bool>; 10] = [
    |car| &mut car.is_demoed,
    |car| &mut car.has_jumped,
    |car| &mut car.has_double_jumped,
    |car| &mut car.has_flipped,
    |car| &mut car.is_jumping,
    |car| &mut car.is_flipping,
    |car| &mut car.jump_hold_broken,
    |car| &mut car.is_boosting,
    |car| &mut car.is_supersonic,
    |car| &mut car.is_auto_flipping,
];
/// Each counts up a tick at a time, and decides nothing after two seconds.
const TIMERS: [Part<f32>; 6] = [
    |car| &mut car.flip_time,
    |car| &mut car.air_time,
    |car| &mut car.air_time_since_jump,
    |car| &mut car.boosting_time,
    |car| &mut car.time_since_boosted,
    |car| &mut car.supersonic_grace_timer,
];
/// Each with its steps to the unit, and its range.
const DIALS: [(Part<f32>, f32, [f32; 2]); 8] = [
    (|car| &mut car.boost, 80.0, [0.0, 100.0]),
    (|car| &mut car.handbrake_val, 120.0, [0.0, 1.0]),
    (|car| &mut car.flip_rel_torque.x, 8000.0, [-4.0, 4.0]),
    (|car| &mut car.flip_rel_torque.y, 8000.0, [-4.0, 4.0]),
    (|car| &mut car.auto_flip_timer, 120.0, [-1.0, 1.0]),
    (|car| &mut car.auto_flip_torque_scale, 1.0, [-1.0, 1.0]),
    (|car| &mut car.bump_cooldown_timer, 120.0, [0.0, 1.0]),
    (|car| &mut car.demo_respawn_timer, 120.0, [0.0, 10.0]),
];

/// A car's jump, flip, boost and wreck, in whole numbers.
#[doc(hidden)]
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct CarInternals {
    flags: u16,
    held_jump: bool,
    jump_ticks: u8,
    timers: [u8; TIMERS.len()],
    dials: [i16; DIALS.len()],
}

impl CarInternals {
    fn of(mut car: CarState) -> Self {
        Self {
            flags: (0..).zip(FLAGS).map(|(bit, flag)| u16::from(*flag(&mut car)) << bit).sum(),
            held_jump: car.prev_controls().jump,
            jump_ticks: car.jump_ticks.min(255) as u8,
            timers: TIMERS.map(|timer| (*timer(&mut car) * TICKS_PER_S as f32).round() as u8),
            dials: DIALS.map(|(dial, steps, [low, high])| {
                (dial(&mut car).clamp(low, high) * steps).round() as i16
            }),
        }
    }

    /// What already rounds to the same figure is left alone, being more exact.
    fn write(&self, car: &mut CarState) {
        let own = Self::of(*car);
        for (bit, flag) in (0..).zip(FLAGS) {
            *flag(car) = self.flags >> bit & 1 == 1;
        }
        car.set_prev_controls(CarControls { jump: self.held_jump, ..*car.prev_controls() });
        car.jump_ticks = self.jump_ticks.into();
        for (index, timer) in TIMERS.iter().enumerate() {
            if self.timers[index] != own.timers[index] {
                // Summed as the physics sums it, so that it passes each threshold on the same tick.
                *timer(car) = (0..self.timers[index]).fold(0.0, |sum_s, _| sum_s + TICK_S);
            }
        }
        for (index, (dial, steps, [low, high])) in DIALS.iter().enumerate() {
            if self.dials[index] != own.dials[index] {
                *dial(car) = (f32::from(self.dials[index]) / steps).clamp(*low, *high);
            }
        }
    }
}

/// A Heatseeker ball's target, its speed in uu/s, and the ticks since it was hit.
#[doc(hidden)]
pub type HeatseekerState = (i8, u16, u8);

#[doc(hidden)]
impl World {
    pub fn internals(&self, car: usize) -> CarInternals {
        CarInternals::of(*self.arena.get_car_state(car))
    }

    pub fn set_internals(&mut self, car: usize, internals: &CarInternals) {
        self.arena.edit_car_state_full(car, |state| internals.write(state));
    }

    /// Puts a car down afresh, with no memory of what its wheels touched.
    pub fn renew_car(&mut self, car: usize, body: Body) {
        self.arena.set_car_state(car, CarCore::grounded(body.to_physics(), 0.0));
        self.arena.refresh_car_contacts(car);
    }

    /// `None` until it seeks a goal.
    pub fn heatseeker(&self) -> Option<HeatseekerState> {
        let heat = self.arena.get_ball_state().hs_info;
        let since_ticks = (heat.time_since_hit * TICKS_PER_S as f32).round() as u8;
        (heat.y_target_dir != 0).then_some((
            heat.y_target_dir,
            heat.cur_target_speed.round() as u16,
            since_ticks,
        ))
    }

    /// One that is quite still sleeps, as on the centre spot.
    pub fn correct_ball(&mut self, body: Body, heat: Option<HeatseekerState>) {
        self.arena.edit_ball_state(|ball| {
            ball.phys = body.to_physics();
            ball.hs_info = Default::default();
            if let Some((target, speed_uu_s, since_ticks)) = heat {
                ball.hs_info.y_target_dir = target.signum();
                ball.hs_info.cur_target_speed = speed_uu_s.into();
                ball.hs_info.time_since_hit = f32::from(since_ticks) * TICK_S;
            }
        });
        if body.velocity == Vec3::ZERO && body.spin == Vec3::ZERO {
            self.arena.sleep_ball();
        }
    }

    /// Gives a car another body where it stands. Every car's handling returns to the standard.
    pub fn refit(&mut self, car: usize, hitbox: Hitbox) {
        if std::mem::replace(&mut self.entries[car].1, hitbox) == hitbox {
            return;
        }
        let states: Vec<_> = self.arena.cars().iter().map(|car| *car.get_state()).collect();
        self.arena.remove_cars();
        for (state, (team, hitbox)) in states.into_iter().zip(&self.entries) {
            let car =
                self.arena.add_car(team.to_physics(), hitbox.to_physics().with_own_steering());
            self.arena.set_car_state_full(car, state);
            self.arena.refresh_car_contacts(car);
        }
    }

    /// Makes a car a wreck, with at least this long to go.
    pub(crate) fn keep_wrecked(&mut self, car: usize, for_s: f32) {
        let state = self.arena.get_car_state(car);
        if !state.is_demoed || state.demo_respawn_timer < for_s {
            self.arena.edit_car_state_full(car, |state| {
                state.is_demoed = true;
                state.demo_respawn_timer = for_s;
            });
        }
    }
}
