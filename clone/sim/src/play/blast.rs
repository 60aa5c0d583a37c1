//! A goal's blast: a front that spreads from the ball, and throws each car that it meets.

use glam::Vec3;
use soccar_physics::consts::car::MAX_ANG_SPEED;

use crate::facts::*;
use crate::{Body, Hitbox, MAX_CARS, TICK_S, World};

#[derive(Clone, Copy, Debug)]
pub(super) struct Blast {
    centre: Vec3,
    radius_uu: f32,
    has_met: [bool; MAX_CARS],
}

impl Blast {
    /// Of the goal that was scored in the world's last step. The game's actors lag a step behind their bodies, so both the
    /// blast and the cars that it meets are where they were before that.
    pub fn new(world: &World) -> Self {
        Self { centre: world.earlier_ball().position, radius_uu: 0.0, has_met: [false; MAX_CARS] }
    }

    /// For a seeded fault.
    pub fn at_once(self) -> Self {
        Self { radius_uu: BLAST_REACH_UU - 2.0 * BLAST_FRONT_UU_S * TICK_S, ..self }
    }

    /// Call it after each step. False once the front has died.
    pub fn spread(&mut self, world: &mut World) -> bool {
        let [speed_uu_s, falloff] = BLAST_UU_S;
        let [behind_uu, below_uu] = BLAST_FROM_UU;
        let from = self.centre + Vec3::new(0.0, behind_uu.copysign(self.centre.y), -below_uu);
        let push_uu_s = speed_uu_s * libm::powf(1.0 - self.radius_uu / BLAST_REACH_UU, falloff);
        for index in 0..world.car_count() {
            let car = world.car(index);
            let at = world.earlier_car(index).position;
            let gap = ((at - self.centre).abs() - Vec3::from(BLAST_TARGET_UU)).max(Vec3::ZERO);
            if !self.has_met[index] && !car.demolished && gap.length() <= self.radius_uu {
                self.has_met[index] = true;
                let push = (at - from).normalize_or_zero() * push_uu_s;
                world.move_car(index, pushed(car.body, car.hitbox, push, at));
            }
        }
        self.radius_uu += BLAST_FRONT_UU_S * TICK_S;
        self.radius_uu < BLAST_REACH_UU
    }
}

/// After a change of velocity that is applied at a point.
fn pushed(body: Body, hitbox: Hitbox, push: Vec3, at: Vec3) -> Body {
    let squares = hitbox.shape().size.map(|side| side * side);
    let inertia_by_mass = (Vec3::splat(squares.element_sum()) - squares) / 12.0;
    let turn = body.rotation.inverse() * (at - body.position).cross(push) / inertia_by_mass;
    Body {
        velocity: (body.velocity + push).clamp_length_max(CAR_MAX_SPEED_UU_S),
        spin: (body.spin + body.rotation * turn).clamp_length_max(MAX_ANG_SPEED),
        ..body
    }
}
