//! The points that are followed, and the fit of one frame's camera to them.

use glam::{DMat2, DVec2, DVec3};
use nalgebra::{Matrix2, Matrix3, SMatrix, Vector2, Vector3};

use super::patch::Sighting;
use crate::camera::{Camera, Nudge};

/// A miss of this many standard deviations counts half.
const HALF_WEIGHT_AT: f64 = 2.0;
/// A point that misses by more does not move with the scenery.
pub(super) const STRAY_FROM: f64 = 4.0;

/// What is known of a point before it is followed.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Prior {
    /// It is a mark, at this place.
    Known(DVec3),
    /// It is the glow of a boost pad, which is found afresh in each key frame.
    Pad(DVec3),
    OnTheFloor,
    /// Its distance is a guess.
    Free,
}

pub(super) struct Point {
    pub world: DVec3,
    pub prior: Prior,
    pub covariance: Matrix3<f64>,
    /// The frame whose patch stands for it, and its pixel there.
    pub anchor: (usize, DVec2),
    /// In the key frames.
    pub sightings: Vec<(usize, Sighting)>,
    /// How many frames have agreed with it, and how many have not.
    pub hits: u32,
    pub misses: u32,
}

impl Point {
    pub fn new(world: DVec3, prior: Prior, anchor: (usize, DVec2)) -> Self {
        Self {
            world,
            prior,
            covariance: Matrix3::zeros(),
            anchor,
            sightings: Vec::new(),
            hits: 0,
            misses: 0,
        }
    }

    pub fn is_trusted(&self) -> bool {
        matches!(self.prior, Prior::Known(_)) || (self.hits >= 3 && self.misses <= self.hits / 2)
    }

    /// The information that its prior gives, and how far it is from where that would have it.
    pub fn prior_terms(&self, anchor: &Camera) -> (Matrix3<f64>, Vector3<f64>) {
        const MARK_UU: f64 = 1.0;
        const FLOOR_UU: f64 = 2.0;
        // This only damps the point, so that a wrong guess at its distance leaves no trace.
        let loose =
            Matrix3::identity() / (3.0 * self.world.distance(anchor.position)).powi(2).max(1.0);
        match self.prior {
            Prior::Known(place) | Prior::Pad(place) => {
                (Matrix3::identity() / MARK_UU.powi(2), (self.world - place).to_array().into())
            }
            Prior::OnTheFloor => {
                let up = Vector3::z();
                (loose + up * up.transpose() / FLOOR_UU.powi(2), up * self.world.z)
            }
            Prior::Free => (loose, Vector3::zeros()),
        }
    }
}

pub(super) fn matrix(own: DMat2) -> Matrix2<f64> {
    Matrix2::from_column_slice(&own.to_cols_array())
}

/// The weight of a miss, made less the further off it is, and that distance in standard deviations.
pub(super) fn weigh(
    miss: &Vector2<f64>,
    covariance: Matrix2<f64>,
    leniency: f64,
) -> (Matrix2<f64>, f64) {
    let information = covariance.try_inverse().unwrap_or_default();
    let squared = miss.dot(&(information * miss));
    (information / (1.0 + squared / (HALF_WEIGHT_AT * leniency).powi(2)).powi(2), squared.sqrt())
}

/// A camera, and how far each sighting is from it in standard deviations.
pub(super) struct Fit {
    pub camera: Camera,
    pub deviations: Vec<f64>,
    /// The root mean square miss of the sightings that agree, across their edges.
    pub error_px: f64,
}

impl Fit {
    pub fn agreeing(&self) -> usize {
        self.deviations.iter().filter(|deviation| **deviation < STRAY_FROM).count()
    }
}

/// Fits a camera to `seen`. It starts from `expected`, which also decides whatever the sightings leave open.
pub(super) fn fit(
    expected: &Camera,
    start: Camera,
    seen: &[(&Point, Sighting)],
    leniencies: &[f64],
) -> Fit {
    // How far a camera strays from its steady course in one frame: in uu, radians and zoom.
    const STRAYS: [f64; 7] = [25.0, 25.0, 15.0, 0.1, 0.1, 0.1, 0.004];
    let mut steadiness = Nudge::from(STRAYS).map(|stray| stray.powi(-2));
    // Until the scenery's distances are known, a zoom cannot be told from a move forwards.
    if seen.iter().all(|(point, _)| point.sightings.len() < 4) {
        steadiness[6] *= 1000.0;
    }
    let mut camera = start;
    let mut deviations = vec![f64::INFINITY; seen.len()];
    let mut error_px = 0.0;
    for leniency in leniencies {
        let mut normal = SMatrix::<f64, 7, 7>::from_diagonal(&steadiness);
        let mut slope = expected.nudge_to(&camera).component_mul(&steadiness);
        let mut squares = Vec::new();
        for ((point, sighting), deviation) in seen.iter().zip(&mut deviations) {
            let Some(projection) = camera.projection(point.world) else { continue };
            let miss = Vector2::from((projection.pixel - sighting.pixel).to_array());
            let spread = projection.by_point * point.covariance * projection.by_point.transpose();
            let covariance = matrix(sighting.covariance) + spread;
            let weight;
            (weight, *deviation) = weigh(&miss, covariance, *leniency);
            let weighted = projection.by_camera.tr_mul(&weight);
            normal += weighted * projection.by_camera;
            slope += weighted * miss;
            if *deviation < STRAY_FROM {
                squares
                    .push(deviation.powi(2) * covariance.determinant() / covariance.trace() * 2.0);
            }
        }
        error_px = (squares.iter().sum::<f64>() / squares.len().max(1) as f64).abs().sqrt();
        if let Some(factors) = normal.cholesky() {
            camera = camera.nudged(&-factors.solve(&slope));
        }
    }
    Fit { camera, deviations, error_px }
}
