//! What a car's body touches. A tableau says only what its wheels do.

use glam::Vec3;
use soccar_sim::Car;
use soccar_sim::shape::Court;

/// The body touches the arena when its nearest corner is within this.
const TOUCHING_UU: f32 = 5.0;

/// The normal of the floor, wall or ceiling that the body lies against.
pub fn body_contact(car: &Car, court: Court) -> Option<Vec3> {
    if car.on_ground {
        return None;
    }
    let (distance_uu, normal) = court.nearest_surface(car.body.position);
    let shape = car.hitbox.shape();
    let towards = car.body.rotation.inverse() * -normal;
    let reach_uu = shape.centre.dot(towards) + (shape.size / 2.0).dot(towards.abs());
    (distance_uu - reach_uu < TOUCHING_UU).then_some(normal)
}
