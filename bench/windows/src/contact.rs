//! How near bodies come to each other, and to the arena, by geometry alone.

use glam::{Mat3, Quat, Vec3};
use soccar_sim::facts::GRAVITY_UU_S2;
use soccar_sim::shape::Court;
use soccar_sim::{Body, Hitbox, TICK_S};

/// What a car is on.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Footing {
    Floor,
    /// A wall, a ramp or the ceiling.
    Wall,
    /// It is near a surface, and does not stand on it.
    Near,
    Air,
}

impl Footing {
    pub fn of(car: &Body) -> Self {
        /// The springs hold a car's origin 17 to 19 uu from a flat surface, and further in a curve.
        const STANDING_UU: [f32; 2] = [20.0, 32.0];
        /// No corner of a car is further from its origin.
        const REACH_UU: f32 = 110.0;
        let (distance_uu, normal) = Court::Standard.nearest_surface(car.position);
        let lean = normal.dot(car.up());
        // The court leaves out all of a goal but its floor.
        let is_in_goal = car.position.y.abs() > Court::Standard.size().y - REACH_UU
            && car.position.x.abs() < 1000.0
            && car.position.z < 750.0;
        if normal == Vec3::Z && distance_uu < STANDING_UU[0] && lean > 0.999 {
            Self::Floor
        } else if normal != Vec3::Z && distance_uu.abs() < STANDING_UU[1] && lean > 0.95 {
            Self::Wall
        } else if distance_uu < REACH_UU || is_in_goal {
            Self::Near
        } else {
            Self::Air
        }
    }

    pub fn stands(self) -> bool {
        matches!(self, Self::Floor | Self::Wall)
    }
}

/// Where a body is after coasting for some ticks.
pub fn coasted(body: &Body, ticks: f32, falls: bool) -> Body {
    let time_s = ticks * TICK_S;
    let pull = Vec3::Z * GRAVITY_UU_S2 * f32::from(falls) * time_s;
    Body {
        position: body.position + (body.velocity + pull / 2.0) * time_s,
        rotation: Quat::from_scaled_axis(body.spin * time_s) * body.rotation,
        velocity: body.velocity + pull,
        spin: body.spin,
    }
}

/// The gap between two cars' hitboxes along the axis that parts them best. It is negative if they overlap.
pub fn gap_uu(cars: [(Body, Hitbox); 2]) -> f32 {
    let [(a_centre, a_axes, a_half), (b_centre, b_axes, b_half)] = cars.map(|(body, hitbox)| {
        let shape = hitbox.shape();
        (
            body.position + body.rotation * shape.centre,
            Mat3::from_quat(body.rotation),
            shape.size / 2.0,
        )
    });
    let gap_along = |axis: Vec3| {
        let reach = |axes: Mat3, half: Vec3| (axes.transpose() * axis).abs().dot(half);
        (b_centre - a_centre).dot(axis).abs() - reach(a_axes, a_half) - reach(b_axes, b_half)
    };
    let faces =
        [a_axes, b_axes].into_iter().flat_map(|axes| [axes.x_axis, axes.y_axis, axes.z_axis]);
    faces.map(gap_along).fold(f32::MIN, f32::max)
}
