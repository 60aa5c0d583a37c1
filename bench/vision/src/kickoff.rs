//! Recognises a frame of a kickoff, by trying each spot with the cameras that players use and looking for the pads.

use glam::{DVec2, DVec3, IVec2, UVec2};
use pitwall_compare::picture::Picture;
use rayon::prelude::*;

use crate::glow::{self, Glow, Orange, whole};
use crate::{Camera, Pose};

const FEWEST_PADS: usize = 7;
/// How far a pad is looked for, in a frame 1080 pixels high.
const REACH_PX: f64 = 7.0;
/// Any picture has orange specks that fit some camera. So the search is also run from places where no car starts, and
/// must do this much better from a real spot.
const DECOY_UU: DVec3 = DVec3::new(430.0, 310.0, 0.0);
const DECOY_TURN_DEG: f64 = 3.0;
const LEAD_OVER_DECOYS: f64 = 1.4;

pub struct Kickoff {
    /// An index into the spots that were tried.
    pub spot: usize,
    pub camera: Camera,
    /// Each pad that was found, by its index, with its pixel.
    pub pads: Vec<(usize, DVec2)>,
}

/// A spot is a resting car's position and yaw.
pub fn recognise(picture: &Picture, spots: &[(DVec3, f64)], pads: &[Glow]) -> Option<Kickoff> {
    let size = picture.dimensions().into();
    let orange = Orange::of(picture, IVec2::ZERO, UVec2::from(size).as_ivec2());
    let score = |camera: &Camera| -> f64 {
        let seen = pads.iter().filter_map(|pad| pad.seen_by(camera));
        let glows = seen.filter_map(|(at, half_px)| orange.spot(at.as_ivec2(), whole(half_px)));
        // Many faint pads are worth more than one bright thing.
        glows.map(|[glow, _]| glow.clamp(-20.0, 45.0) - 8.0).sum()
    };
    let best = |offset: DVec3, turn_deg: f64| {
        let each = spots.iter().enumerate().flat_map(|(spot, (car, yaw))| {
            // The ball cam looks at the centre spot.
            let mut yaws = vec![*yaw, (-car.truncate()).to_angle().to_degrees()];
            yaws.dedup_by(|a, b| (*a - *b).abs() < 0.01);
            yaws.into_iter()
                .flat_map(move |yaw| cameras_behind(car + offset, yaw + turn_deg, size))
                .map(move |camera| (spot, camera))
        });
        let all: Vec<_> = each.collect();
        let scores: Vec<_> = all.par_iter().map(|(_, camera)| score(camera)).collect();
        all.into_iter().zip(scores).max_by(|a, b| a.1.total_cmp(&b.1))
    };
    let ((spot, rough), own_score) = best(DVec3::ZERO, 0.0)?;
    let (camera, found) = glow::agreeing(picture, rough, &[], pads, REACH_PX)?;
    let is_behind_the_car =
        camera.position.distance(rough.position) < 90.0 && camera.degrees_from(&rough) < 0.7;
    let is_clear = found.len() >= FEWEST_PADS
        && is_behind_the_car
        && own_score > best(DECOY_UU, DECOY_TURN_DEG)?.1 * LEAD_OVER_DECOYS;
    is_clear.then_some(Kickoff { spot, camera, pads: found })
}

/// The usual fields of view, angles, heights and distances.
fn cameras_behind(car: DVec3, yaw: f64, size: [u32; 2]) -> Vec<Camera> {
    let mut cameras = Vec::new();
    for (fov, pitch) in (85..=110).flat_map(|fov| (-8..=-1).map(move |pitch| (fov, pitch))) {
        let level =
            Pose { position: car.into(), rotation: [pitch.into(), yaw, 0.0], fov: fov.into() }
                .camera(size);
        for (height, distance) in
            (9..=13).flat_map(|height| (24..=39).step_by(3).map(move |distance| (height, distance)))
        {
            let position = car + DVec3::Z * f64::from(height * 10)
                - level.axes.x_axis * f64::from(distance * 10);
            cameras.push(Camera { position, ..level });
        }
    }
    cameras
}
