//! Recognises a frame of a kickoff, by trying each spot with the cameras that players use and looking for the pads.

use glam::{DVec2, DVec3, IVec2, UVec2};
use pitwall_compare::picture::Picture;
use rayon::prelude::*;

use crate::glow::{Glow, Orange, whole};
use crate::solve::{self, Mark};
use crate::{Camera, Pose};

const FEWEST_PADS: usize = 7;
const NEAR_UU: f64 = 2500.0;
/// In a frame 1080 pixels high: how far a pad is looked for, and how far it may then be from the solved camera.
const REACH_PX: f64 = 7.0;
const AGREES_WITHIN_PX: f64 = 3.0;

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
    let mut cameras = Vec::new();
    for (spot, (car, yaw)) in spots.iter().enumerate() {
        for (fov, pitch) in (85..=110).flat_map(|fov| (-8..=-1).map(move |pitch| (fov, pitch))) {
            let level = Pose {
                position: (*car).into(),
                rotation: [pitch.into(), *yaw, 0.0],
                fov: fov.into(),
            }
            .camera(size);
            for (height, distance) in (8..=14)
                .flat_map(|height| (22..=36).step_by(2).map(move |distance| (height, distance)))
            {
                let position = car + DVec3::Z * f64::from(height * 10)
                    - level.axes.x_axis * f64::from(distance * 10);
                cameras.push((spot, Camera { position, ..level }));
            }
        }
    }
    let scores: Vec<_> = cameras.par_iter().map(|(_, camera)| score(camera)).collect();
    let ((spot, rough), _) = cameras.into_iter().zip(scores).max_by(|a, b| a.1.total_cmp(&b.1))?;

    let scale = rough.size.y / 1080.0;
    let find =
        |(index, pad): (usize, &Glow)| Some((index, pad.find(picture, &rough, REACH_PX * scale)?));
    let mut found: Vec<_> = pads.iter().enumerate().filter_map(find).collect();
    // Distant pads all lie along the boards, where there is much else that is orange. Near ones do not.
    let is_near = |pad: &Glow| pad.world.distance(rough.position) < NEAR_UU;
    let near = pads.iter().filter(|pad| is_near(pad) && pad.seen_by(&rough).is_some()).count();
    let mark = |(index, pixel): &(usize, DVec2)| Mark { world: pads[*index].world, pixel: *pixel };
    while found.len() >= FEWEST_PADS {
        let marks: Vec<_> = found.iter().map(mark).collect();
        let camera = solve::refined(rough, &marks);
        let misses = marks.iter().map(|mark| mark.miss_px(&camera)).enumerate();
        let (worst, miss_px) = misses.max_by(|a, b| a.1.total_cmp(&b.1))?;
        if miss_px <= AGREES_WITHIN_PX * scale {
            // Any orange specks fit some camera, but hardly one that is still behind the car.
            let is_behind_the_car = camera.position.distance(rough.position) < 90.0
                && camera.degrees_from(&rough) < 0.7;
            let has_the_near =
                found.iter().filter(|(pad, _)| is_near(&pads[*pad])).count() * 3 >= near * 2;
            return (is_behind_the_car && has_the_near).then_some(Kickoff {
                spot,
                camera,
                pads: found,
            });
        }
        found.remove(worst);
    }
    None
}
