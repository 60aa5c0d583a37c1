//! Puts a car in the middle of what it was doing, so that a few ticks of a real match can be played again.

use glam::{Quat, Vec2, Vec3};
use soccar_physics::consts::car::{boost, drive, flip, jump};
use soccar_physics::{CarControls, CarCore, CarState, Vec3A};

use crate::{Body, TICK_S, World};

/// Behind the back wall and over the goal, where nothing can reach.
const OUT_OF_PLAY: Vec3 = Vec3::new(0.0, 5700.0, 1500.0);

/// What a car remembers, beyond where it is.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct CarMemory {
    pub body: Body,
    pub steering_sensitivity: f32,
    pub is_supersonic: bool,
    pub is_boosting: bool,
    /// How long a jump has been pushing it.
    pub jump_ticks: Option<u32>,
    /// How long ago a dodge began, and its roll and pitch in rad/s².
    pub dodge: Option<(u32, [i16; 2])>,
    /// From 0 to 1.
    powerslide: f32,
}

impl CarMemory {
    pub fn new(body: Body) -> Self {
        Self {
            body,
            steering_sensitivity: 1.0,
            is_supersonic: false,
            is_boosting: false,
            jump_ticks: None,
            dodge: None,
            powerslide: 0.0,
        }
    }

    /// Lets the powerslide build or fade.
    pub fn slide(&mut self, is_held: bool, ticks: u32) {
        let rate = if is_held { drive::POWERSLIDE_RISE_RATE } else { -drive::POWERSLIDE_FALL_RATE };
        self.powerslide = (self.powerslide + rate * TICK_S * ticks as f32).clamp(0.0, 1.0);
    }

    pub fn is_sliding(&self) -> bool {
        self.powerslide > 0.0
    }

    /// The pitch and the yaw that start a dodge with this torque.
    pub fn stick_for_dodge(torque: [i16; 2]) -> [f32; 2] {
        let [roll, pitch] = share_of_full(torque).to_array();
        let stick = -Vec2::new(pitch, roll);
        (stick / stick.abs().max_element().max(f32::EPSILON)).into()
    }
}

fn share_of_full(torque: [i16; 2]) -> Vec2 {
    Vec2::from(torque.map(f32::from)) / flip::TORQUE.truncate()
}

#[doc(hidden)]
impl World {
    /// Takes the ball and the cars out of play, until each is placed or resumed.
    pub fn clear_away(&mut self) {
        for car in 0..self.car_count() {
            self.keep_wrecked(car, f32::MAX);
        }
        self.rest_ball(OUT_OF_PLAY);
        self.arena.clear_persistent_manifolds();
    }

    pub fn disable_pads(&mut self) {
        let mut config = *self.arena.mutator_config();
        config.boost_pads_enabled = false;
        self.arena.set_mutator_config(config);
    }

    /// Changes nothing but its body.
    pub fn move_car(&mut self, car: usize, body: Body) {
        self.arena.edit_car_state_full(car, |state| state.phys = body.to_physics());
    }

    /// It has a full tank, and a jump or a dodge in hand.
    pub fn resume_car(&mut self, car: usize, memory: &CarMemory) {
        // A car acts on what its wheels touched a tick ago.
        let body = memory.body;
        let earlier = Body {
            position: body.position - body.velocity * TICK_S,
            rotation: Quat::from_scaled_axis(-body.spin * TICK_S) * body.rotation,
            ..body
        };
        self.arena.set_car_state(car, CarCore::grounded(earlier.to_physics(), boost::MAX));
        self.arena.refresh_car_contacts(car);
        self.arena.set_car_steering_sensitivity(car, memory.steering_sensitivity);
        self.arena.edit_car_state_full(car, |state| remember(state, memory));
    }
}

fn remember(state: &mut CarState, memory: &CarMemory) {
    state.phys = memory.body.to_physics();
    state.handbrake_val = memory.powerslide;
    state.is_supersonic = memory.is_supersonic;
    state.is_boosting = memory.is_boosting;
    state.boosting_time = boost::MIN_TIME * f32::from(memory.is_boosting);
    // At zero this reads as a flip that has just ended, which locks the pitch.
    state.flip_time = flip::PITCHLOCK_TIME;
    if let Some(ticks) = memory.jump_ticks {
        state.has_jumped = true;
        state.is_jumping = ticks <= jump::MAX_TICKS;
        state.jump_ticks = ticks;
        state.set_prev_controls(CarControls { jump: true, ..CarControls::DEFAULT });
    }
    // Summed as the physics sums it, so that it passes each threshold on the same tick.
    let dodge = memory
        .dodge
        .map(|(ticks, torque)| ((0..ticks).fold(0.0, |sum_s, _| sum_s + TICK_S), torque));
    if let Some((since_s, torque)) =
        dodge.filter(|(since_s, _)| *since_s < flip::TORQUE_TIME + TICK_S)
    {
        state.has_jumped = true;
        state.has_flipped = true;
        state.is_flipping = true;
        state.flip_time = since_s;
        state.flip_rel_torque = Vec3A::from(share_of_full(torque).extend(0.0));
    }
}
