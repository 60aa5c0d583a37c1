//! Scenery that moves, and weather. Where each is follows from the time alone.

use std::f32::consts::TAU;

use glam::{Affine3A, IVec3, Vec3};
use serde::{Deserialize, Serialize};

use crate::Object;

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Mover {
    /// The id buffer calls its pixels `arena/` and then this.
    pub name: String,
    pub mesh: String,
    pub motion: Motion,
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case", deny_unknown_fields)]
#[non_exhaustive]
pub enum Motion {
    /// Round a line.
    Turn { about: Vec3, axis: Vec3, period_s: f32 },
    /// From where it stands, this far, and then again.
    Pass { travel: Vec3, period_s: f32 },
    /// The mesh fills a cube from the origin to `tile_uu`, which is repeated all round the eye.
    Fall { velocity: Vec3, tile_uu: f32 },
}

impl Mover {
    pub fn objects(&self, eye: Vec3, time_s: f32) -> impl Iterator<Item = Object> {
        let place = move |copy: i32| match self.motion {
            Motion::Turn { about, axis, period_s } => {
                Affine3A::from_translation(about)
                    * Affine3A::from_axis_angle(axis.normalize(), (time_s / period_s).fract() * TAU)
                    * Affine3A::from_translation(-about)
            }
            Motion::Pass { travel, period_s } => {
                Affine3A::from_translation(travel * (time_s / period_s).fract())
            }
            Motion::Fall { velocity, tile_uu } => {
                let fallen = (velocity * time_s / tile_uu).fract_gl();
                let neighbour = IVec3::new(copy % 3, copy / 3 % 3, copy / 9) - 1;
                let cell = (eye / tile_uu - fallen).floor() + neighbour.as_vec3();
                Affine3A::from_translation((cell + fallen) * tile_uu)
            }
        };
        let copies = if matches!(self.motion, Motion::Fall { .. }) { 27 } else { 1 };
        let name = format!("arena/{}", self.name);
        (0..copies).map(move |copy| Object::new(&name, self.mesh.clone(), place(copy)))
    }

    pub(crate) fn validate(&self) -> Result<(), String> {
        let cause = match self.motion {
            Motion::Turn { axis, .. } if axis.try_normalize().is_none() => {
                "its axis cannot be zero"
            }
            Motion::Turn { period_s, .. } | Motion::Pass { period_s, .. } if period_s < 0.1 => {
                "its period is at least 0.1 s"
            }
            Motion::Fall { tile_uu, .. } if tile_uu < 100.0 => "its tile is at least 100 uu",
            _ => return Ok(()),
        };
        Err(format!("`{}`: {cause}", self.name))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn weather_surrounds_the_eye_and_stays_where_it_is_when_the_eye_moves() {
        let (velocity, tile_uu) = (Vec3::new(30.0, 0.0, -900.0), 1000.0);
        let rain =
            Mover { name: "".into(), mesh: "".into(), motion: Motion::Fall { velocity, tile_uu } };
        for eye in [Vec3::ZERO, Vec3::new(-3999.0, 2500.0, 1900.0)] {
            let corners: Vec<Vec3> =
                rain.objects(eye, 7.3).map(|tile| tile.transform.translation.into()).collect();
            assert!((eye - corners[0]).min_element() >= tile_uu);
            assert!((corners[26] + tile_uu - eye).min_element() >= tile_uu);
            let tiles = (corners[5] - velocity * 7.3) / tile_uu;
            assert!(tiles.abs_diff_eq(tiles.round(), 1e-3), "{tiles}");
        }
    }
}
