//! Bundle adjustment: moves some key frames' cameras, and the points that they see, until all their sightings agree.

use std::collections::BTreeMap;

use glam::DVec3;
use nalgebra::{DMatrix, DVector, Matrix3, SMatrix, Vector2, Vector3};
use rayon::prelude::*;

use super::map::{Point, Prior, matrix, weigh};
use crate::camera::{Camera, Nudge};

/// Keeps a camera that sees little from running off: how far it may move in a step, in uu, radians and zoom.
const DAMPING: [f64; 7] = [300.0, 300.0, 300.0, 0.1, 0.1, 0.1, 0.1];

#[derive(Clone, Copy, PartialEq)]
pub(super) struct Effort {
    steps: usize,
    /// How much the zoom is expected to change from one key frame to the next, as a logarithm.
    zoom_step: f64,
}

impl Effort {
    /// Over a short stretch a zoom looks just like a move forwards, so the zoom is held back.
    pub const ON_THE_WAY: Self = Self { steps: 3, zoom_step: 0.0005 };
    pub const AT_THE_END: Self = Self { steps: 12, zoom_step: 0.002 };
}

/// One point's part of the equations.
struct Terms {
    inverse: Matrix3<f64>,
    slope: Vector3<f64>,
    /// For each camera that is free: its number, its own equations, and its coupling to the point.
    cameras: Vec<(usize, SMatrix<f64, 7, 7>, Nudge, SMatrix<f64, 7, 3>)>,
}

/// `free` lists, in order, the frames whose cameras may move. `points` are those to move with them.
pub(super) fn adjust(
    cameras: &mut BTreeMap<usize, Camera>,
    free: &[usize],
    points: &mut [&mut Point],
    Effort { steps, zoom_step }: Effort,
) {
    for _ in 0..steps {
        let all: Vec<_> = points.par_iter().map(|point| terms(point, cameras, free)).collect();
        let Some(nudges) = camera_steps(&all, cameras, free, zoom_step) else { return };
        for (frame, nudge) in free.iter().zip(&nudges) {
            cameras.entry(*frame).and_modify(|camera| *camera = camera.nudged(nudge));
        }
        for (point, terms) in points.iter_mut().zip(all) {
            let pull: Vector3<f64> = terms
                .cameras
                .iter()
                .map(|(index, .., coupling)| coupling.tr_mul(&nudges[*index]))
                .sum();
            let step = DVec3::from_slice((terms.inverse * (terms.slope + pull)).as_slice());
            // A far point's distance is so loosely held that a whole step could take it behind the camera.
            let most = point.world.distance(cameras[&point.anchor.0].position) * 0.4;
            point.world -= step.clamp_length_max(most);
            point.covariance = terms.inverse;
        }
    }
}

fn terms(point: &Point, cameras: &BTreeMap<usize, Camera>, free: &[usize]) -> Terms {
    let (mut normal, from_prior) = point.prior_terms(&cameras[&point.anchor.0]);
    let mut slope = match point.prior {
        Prior::OnTheFloor => from_prior * normal[(2, 2)],
        _ => normal * from_prior,
    };
    let mut own = Vec::new();
    for (frame, sighting) in &point.sightings {
        let Some(projection) = cameras[frame].projection(point.world) else { continue };
        let miss = Vector2::from((projection.pixel - sighting.pixel).to_array());
        // A mark is never given up as a stray, since nothing else says where the court is.
        let leniency = match point.prior {
            Prior::Known(_) if *frame == point.anchor.0 => 60.0,
            Prior::Pad(_) => 12.0,
            _ => 2.0,
        };
        let (weight, _) = weigh(&miss, matrix(sighting.covariance), leniency);
        let weighted = projection.by_point.tr_mul(&weight);
        normal += weighted * projection.by_point;
        slope += weighted * miss;
        if let Ok(index) = free.binary_search(frame) {
            let weighted = projection.by_camera.tr_mul(&weight);
            own.push((
                index,
                weighted * projection.by_camera,
                weighted * miss,
                weighted * projection.by_point,
            ));
        }
    }
    Terms { inverse: normal.try_inverse().unwrap_or_default(), slope, cameras: own }
}

/// Solves for the cameras alone, with the points eliminated by Schur's complement.
fn camera_steps(
    all: &[Terms],
    cameras: &BTreeMap<usize, Camera>,
    free: &[usize],
    zoom_step: f64,
) -> Option<Vec<Nudge>> {
    let unknowns = 7 * free.len();
    let reduce = |share: &[Terms]| {
        let mut normal = DMatrix::<f64>::zeros(unknowns, unknowns);
        let mut slope = DVector::<f64>::zeros(unknowns);
        for point in share {
            for (row, own_normal, own_slope, coupling) in &point.cameras {
                let through = coupling * point.inverse;
                let mut diagonal = normal.fixed_view_mut::<7, 7>(7 * row, 7 * row);
                diagonal += own_normal;
                let mut own = slope.fixed_rows_mut::<7>(7 * row);
                own += own_slope - through * point.slope;
                // Cholesky's method reads only the lower triangle.
                for (column, .., other) in point.cameras.iter().filter(|other| other.0 <= *row) {
                    let mut block = normal.fixed_view_mut::<7, 7>(7 * row, 7 * column);
                    block -= through * other.transpose();
                }
            }
        }
        (normal, slope)
    };
    // A fixed split, so that the sums are the same on any number of cores.
    let (first, second) = all.split_at(all.len() / 2);
    let (first, second) = rayon::join(|| reduce(first), || reduce(second));
    let (mut normal, mut slope) = (first.0 + second.0, first.1 + second.1);

    for index in 0..unknowns {
        normal[(index, index)] += DAMPING[index % 7].powi(-2);
    }
    for (index, pair) in free.windows(2).enumerate() {
        let [earlier, later] = [7 * index + 6, 7 * index + 13];
        let change = (cameras[&pair[1]].focal_px / cameras[&pair[0]].focal_px).ln();
        // The zoom is mostly steady, and then kicks, as it does in a dodge.
        let weight = (zoom_step.powi(2) + change.powi(2)).recip();
        normal[(earlier, earlier)] += weight;
        normal[(later, later)] += weight;
        normal[(later, earlier)] -= weight;
        slope[earlier] -= weight * change;
        slope[later] += weight * change;
    }
    let steps = -normal.cholesky()?.solve(&slope);
    Some((0..free.len()).map(|index| steps.fixed_rows::<7>(7 * index).into()).collect())
}
