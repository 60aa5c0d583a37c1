//! Guesses a camera from a picture with no marks, by where its floor ends. The guess is a like view: it has the floor,
//! the ramps and the stands in about the right places, and says nothing of where the real camera stood.

use glam::{DVec2, DVec3};
use pitwall_compare::picture::Picture;
use rayon::prelude::*;

use crate::lab::LabPicture;
use crate::regions::{Region, RegionMap, moves_with_the_player};
use crate::sums::Sums;
use crate::{Camera, Court, Pose, Surface};

const HEIGHT: u32 = 180;
const FOV_DEG: f64 = 105.0;
/// Where it is tried, as shares of the way to the side wall and to the end wall, and which way it then faces.
const STANDPOINTS: [([f64; 2], f64); 4] =
    [([0.0, -0.8], 90.0), ([0.6, -0.6], 130.0), ([-0.6, -0.6], 50.0), ([0.8, 0.0], 180.0)];
const HEIGHTS_UU: [f64; 4] = [140.0, 400.0, 900.0, 1700.0];
const STRIPS: u32 = 32;

/// `extent` is the court's furthest x and y.
pub fn like_view(picture: &Picture, court: &Court, extent: DVec2) -> Pose {
    let picture = LabPicture::new(picture, HEIGHT);
    let size = [picture.width, picture.height];
    let slope = |x: u32, y: u32, [across, down]: [u32; 2]| {
        picture.at(x + across, y + down).distance(picture.at(x, y))
    };
    let colours = [0, 1, 2].map(|channel| Sums::of(size, |x, y| picture.at(x, y)[channel]));
    let upright = Sums::of(size, |x, y| slope(x, y, [1, 0]).sqrt());
    let level = Sums::of(size, |x, y| slope(x, y, [0, 1]).sqrt());

    let score = |pose: &Pose| {
        let camera = pose.camera(size);
        let strip = |strip: u32| {
            let [left, right] = [strip, strip + 1].map(|edge| edge * size[0] / STRIPS);
            let shows = |y: &u32| {
                court
                    .cast(
                        camera.position,
                        camera.ray(DVec2::new(f64::from(left + right) / 2.0, (*y).into())),
                    )
                    .0
            };
            let rows: Vec<_> = (0..HEIGHT).collect();
            let ramp = rows.partition_point(|y| shows(y) == Surface::Beyond) as u32;
            let floor = rows.partition_point(|y| shows(y) != Surface::Floor) as u32;
            if ramp < 6 || floor + 6 > HEIGHT || left == right {
                return 0.0;
            }
            let mean = |sums: &Sums, [top, bottom]: [u32; 2]| {
                sums.over([left, top], [right, bottom]) / f64::from((right - left) * (bottom - top))
            };
            let colour = |rows| DVec3::from(colours.each_ref().map(|sums| mean(sums, rows)));
            let above = [ramp.saturating_sub(20), ramp];
            let below = [floor, (floor + 14).min(HEIGHT)];
            let rim = [ramp.min(floor - 1) - 1, floor + 1];
            let step =
                colour([floor.saturating_sub(4), floor]).distance(colour([floor + 1, floor + 5]));
            // Seen at a slant, the floor has hardly any upright edges. The stands are full of them.
            (mean(&upright, above) - mean(&upright, below)) * 1.5
                + (mean(&level, rim) - mean(&upright, rim))
                + (mean(&level, below) - mean(&upright, below)) * 0.5
                + step.sqrt() * 0.25
        };
        (0..STRIPS).map(strip).sum::<f64>()
    };
    let mut poses = Vec::new();
    for (place, yaw) in STANDPOINTS {
        for height in HEIGHTS_UU {
            let position = (DVec2::from(place) * extent).extend(height).into();
            poses.extend((-80..=60).map(|half| Pose {
                position,
                rotation: [f64::from(half) / 2.0, yaw, 0.0],
                fov: FOV_DEG,
            }));
        }
    }
    let scores: Vec<_> = poses.par_iter().map(score).collect();
    let best = poses.into_iter().zip(scores).max_by(|a, b| a.1.total_cmp(&b.1));
    best.expect("there are poses").0
}

/// The regions of a view, from the court's shape alone. Stands are taken to be as high as a stadium's.
pub fn rough_regions(camera: &Camera, court: &Court) -> RegionMap {
    /// The sines of the heights up to which there are stands, and from which there is sky.
    const STANDS_UP_TO: f64 = 0.28;
    const SKY_FROM: f64 = 0.36;
    RegionMap::of(camera.size.as_uvec2().into(), |pixel| {
        if moves_with_the_player(pixel / camera.size) {
            return None;
        }
        let ray = camera.ray(pixel);
        match court.cast(camera.position, ray).0 {
            Surface::Floor => Some(Region::Pitch),
            Surface::Ramp => None,
            Surface::Beyond if ray.z < STANDS_UP_TO => Some(Region::Stands),
            Surface::Beyond => (ray.z > SKY_FROM).then_some(Region::Sky),
        }
    })
}
