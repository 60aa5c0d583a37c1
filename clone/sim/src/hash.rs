//! A fingerprint of the simulation after a tick. Traces store it, so the fields that version 1
//! reads, and their order, never change: more fields make a new version. The revision is its seed, so that
//! a hash from another revision never matches by chance.

use std::fmt;

use soccar_physics::{CarState, PhysState};
use xxhash_rust::xxh3::xxh3_64_with_seed;

use crate::{Phase, Play, REVISION};

/// Shown as `v1:` and sixteen hexadecimal digits.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct StateHash(u64);

impl fmt::Display for StateHash {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "v1:{:016x}", self.0)
    }
}

impl Play {
    /// Covers the ball, cars, pads, score and phase; not the camera, menus or sound.
    pub fn state_hash(&self) -> StateHash {
        let mut bytes = Fields(Vec::with_capacity(1024));
        let arena = &self.world().arena;
        bytes.body(&arena.get_ball_state().phys);
        for car in arena.cars().iter() {
            bytes.car(car.get_state());
        }
        bytes.floats(self.world().pads().map(|pad| pad.returns_in_s));
        bytes.counts(self.score());
        bytes.counts(match self.phase() {
            Phase::Active => [0, 0],
            Phase::AfterGoal { ticks_left } => [1, ticks_left],
            Phase::Countdown { ticks_left } => [2, ticks_left],
            Phase::Replay { ticks_left } => [3, ticks_left],
            Phase::Won { ticks_left } => [4, ticks_left],
            Phase::Results { ticks } => [5, ticks],
            Phase::Podium { ticks } => [6, ticks],
        });
        StateHash(xxh3_64_with_seed(&bytes.0, REVISION.into()))
    }
}

struct Fields(Vec<u8>);

impl Fields {
    fn counts(&mut self, values: impl IntoIterator<Item = u32>) {
        self.0.extend(values.into_iter().flat_map(u32::to_le_bytes));
    }

    fn floats(&mut self, values: impl IntoIterator<Item = f32>) {
        self.counts(values.into_iter().map(f32::to_bits));
    }

    fn body(&mut self, body: &PhysState) {
        self.floats(body.rot_mat.to_cols_array());
        self.floats([body.pos, body.vel, body.ang_vel].into_iter().flat_map(|v| v.to_array()));
    }

    fn car(&mut self, car: &CarState) {
        self.body(&car.phys);
        self.floats(car.flip_rel_torque.to_array());
        self.floats([
            car.boost,
            car.boosting_time,
            car.handbrake_val,
            car.flip_time,
            car.air_time_since_jump,
            car.supersonic_grace_timer,
            car.auto_flip_timer,
            car.bump_cooldown_timer,
            car.demo_respawn_timer,
        ]);
        self.counts([car.jump_ticks]);
        self.0.extend(
            [
                car.is_on_ground(),
                car.has_jumped,
                car.has_double_jumped,
                car.has_flipped,
                car.is_jumping,
                car.is_flipping,
                car.is_boosting,
                car.is_supersonic,
                car.is_demoed,
            ]
            .map(u8::from),
        );
    }
}
