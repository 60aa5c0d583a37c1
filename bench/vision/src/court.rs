//! A court as a flat floor inside upright walls. That is enough to tell what a pixel shows, and how far off it is.

use glam::{DVec2, DVec3};

/// The floor is flat up to this far from a wall, where the ramp begins.
const RAMP_WIDTH_UU: f64 = 260.0;
/// The ramp and its boards are this high. Above them the wall is glass.
const RAMP_HEIGHT_UU: f64 = 320.0;

#[derive(Clone, Debug)]
pub struct Court {
    /// Each wall's outward normal, and its distance from the middle.
    walls: Vec<(DVec2, f64)>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Surface {
    Floor,
    Ramp,
    /// Whatever is seen through the glass.
    Beyond,
}

impl Court {
    /// `outline` is a convex plan round the origin, which ends where it starts.
    pub fn new(outline: &[DVec2]) -> Self {
        let wall = |ends: &[DVec2]| {
            let normal = (ends[1] - ends[0]).perp().try_normalize()?;
            let outward = normal * normal.dot(ends[0]).signum();
            Some((outward, outward.dot(ends[0])))
        };
        Self { walls: outline.windows(2).filter_map(wall).collect() }
    }

    /// How far inside the nearest wall a place is.
    pub fn depth(&self, place: DVec2) -> f64 {
        self.walls.iter().map(|(outward, far)| far - outward.dot(place)).fold(f64::MAX, f64::min)
    }

    /// What a ray meets, and how far along it. For what lies beyond, that is where it leaves the court.
    pub fn cast(&self, from: DVec3, ray: DVec3) -> (Surface, f64) {
        if ray.z < 0.0 && from.z > 0.0 {
            let to_floor = -from.z / ray.z;
            match self.depth((from + ray * to_floor).truncate()) {
                depth if depth > RAMP_WIDTH_UU => return (Surface::Floor, to_floor),
                depth if depth > 0.0 => return (Surface::Ramp, to_floor),
                _ => {}
            }
        }
        let exits = self.walls.iter().filter(|(outward, _)| outward.dot(ray.truncate()) > 1e-9);
        let to_wall = exits
            .map(|(outward, far)| {
                (far - outward.dot(from.truncate())) / outward.dot(ray.truncate())
            })
            .fold(f64::MAX, f64::min)
            .max(0.0);
        let is_ramp = (0.0..RAMP_HEIGHT_UU).contains(&(from.z + ray.z * to_wall));
        (if is_ramp { Surface::Ramp } else { Surface::Beyond }, to_wall)
    }
}
