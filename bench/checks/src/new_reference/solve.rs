//! Finds the camera that puts landmarks where a frame shows them, by Levenberg-Marquardt from many starts.

use glam::{DQuat, DVec2, DVec3, EulerRot};
use pitwall_references::figures::Landmark;
use serde::Serialize;
use soccar::sim::Rotator;

/// Position in thousands of uu, then pitch, yaw, roll and field of view in radians.
type Pose = [f64; 7];

const UU: f64 = 1000.0;
const FOV_RANGE_RAD: [f64; 2] = [0.3, 2.8];

/// In the units of a session's `camera`.
#[derive(Clone, Copy, Debug, Serialize)]
pub struct Solution {
    pub position: [f64; 3],
    pub rotation: [f64; 3],
    pub fov: f64,
    /// Root mean square misses of the landmarks that were fitted, and of those that were not.
    pub fitted_px: f64,
    pub held_out_px: f64,
    #[serde(skip)]
    pose: Pose,
}

impl Solution {
    pub(crate) fn miss_px(&self, mark: &Landmark, size: [u32; 2]) -> f64 {
        let (seen, marked, focal_px) = rays(&self.pose, mark, size);
        if seen.x > 0.0 {
            (seen / seen.x).distance(marked / marked.x) * focal_px
        } else {
            f64::INFINITY
        }
    }
}

fn orientation(pose: &Pose) -> DQuat {
    DQuat::from_euler(EulerRot::ZYX, pose[4], -pose[3], -pose[5])
}

/// In the camera's axes: towards the landmark, and through its pixel. Then the focal length.
fn rays(pose: &Pose, mark: &Landmark, size: [u32; 2]) -> (DVec3, DVec3, f64) {
    let size = DVec2::from(size.map(f64::from));
    let focal_px = size.y / 2.0 * (16.0 / 9.0) / (pose[6] / 2.0).tan();
    let offset = DVec2::from(mark.pixel) - size / 2.0;
    let seen =
        orientation(pose).inverse() * (DVec3::from(mark.world) - DVec3::from_slice(pose) * UU);
    (seen.normalize_or(DVec3::X), DVec3::new(focal_px, offset.x, -offset.y).normalize(), focal_px)
}

pub fn camera(landmarks: &[Landmark], size: [u32; 2]) -> Solution {
    let fitted: Vec<_> = landmarks.iter().filter(|mark| !mark.held_out).collect();
    // Directions are compared, not pixels, so that a start facing the wrong way still has a slope.
    let residuals = |pose: &Pose| -> Vec<f64> {
        let each = fitted.iter().map(|mark| rays(pose, mark, size));
        each.flat_map(|(seen, marked, focal_px)| ((seen - marked) * focal_px).to_array()).collect()
    };
    let middle =
        fitted.iter().map(|mark| DVec3::from(mark.world)).sum::<DVec3>() / fitted.len() as f64 / UU;
    let start = |index: u8| {
        let round = DVec2::from_angle(f64::from(index % 8 * 30).to_radians() * 1.5)
            * if index < 8 { 5.0 } else { 2.5 };
        let eye = (middle.truncate() + round).extend(if index < 16 { 0.2 } else { 1.5 });
        let aim = Rotator::towards((middle - eye).as_vec3());
        [eye.x, eye.y, eye.z, aim.pitch.to_radians().into(), aim.yaw.to_radians().into(), 0.0, 1.7]
    };
    let (_, pose) = (0..24)
        .map(|index| descend(start(index), &residuals))
        .min_by(|a, b| a.0.total_cmp(&b.0))
        .expect("there are starts");

    let Rotator { pitch, yaw, roll } = Rotator::from_quat(orientation(&pose).as_quat());
    let position = (DVec3::from_slice(&pose) * UU).to_array();
    let unscored = Solution {
        position,
        rotation: [pitch, yaw, roll].map(f64::from),
        fov: pose[6].to_degrees(),
        fitted_px: 0.0,
        held_out_px: 0.0,
        pose,
    };
    let rms = |held_out: bool| {
        let squares: Vec<_> = landmarks
            .iter()
            .filter(|mark| mark.held_out == held_out)
            .map(|mark| unscored.miss_px(mark, size).powi(2))
            .collect();
        (squares.iter().sum::<f64>() / squares.len().max(1) as f64).sqrt()
    };
    Solution { fitted_px: rms(false), held_out_px: rms(true), ..unscored }
}

fn dot(a: &[f64], b: &[f64]) -> f64 {
    a.iter().zip(b).map(|(a, b)| a * b).sum()
}

/// Descends from `pose` to a local minimum, and returns its cost and its pose.
fn descend(mut pose: Pose, residuals: &impl Fn(&Pose) -> Vec<f64>) -> (f64, Pose) {
    const NUDGE: f64 = 1e-6;
    let mut current = residuals(&pose);
    let mut damping = 1.0;
    for _ in 0..150 {
        let slopes: [Vec<f64>; 7] = std::array::from_fn(|which| {
            let mut nudged = pose;
            nudged[which] += NUDGE;
            residuals(&nudged)
                .iter()
                .zip(&current)
                .map(|(after, before)| (after - before) / NUDGE)
                .collect()
        });
        let step = solve_linear(std::array::from_fn(|row| {
            let mut equation = std::array::from_fn(|column| {
                dot(&slopes[row], slopes.get(column).unwrap_or(&current))
            });
            equation[row] = equation[row] * (1.0 + damping) + 1e-9;
            equation
        }));
        let mut trial: Pose = std::array::from_fn(|which| pose[which] - step[which]);
        trial[6] = trial[6].clamp(FOV_RANGE_RAD[0], FOV_RANGE_RAD[1]);
        let tried = residuals(&trial);
        if dot(&tried, &tried) < dot(&current, &current) {
            pose = trial;
            current = tried;
            damping /= 3.0;
        } else {
            damping *= 4.0;
        }
    }
    (dot(&current, &current), pose)
}

/// Gauss-Jordan. The damped normal equations are positive definite, so they need no pivoting.
fn solve_linear(mut rows: [[f64; 8]; 7]) -> [f64; 7] {
    for pivot in 0..rows.len() {
        let unit = rows[pivot].map(|value| value / rows[pivot][pivot]);
        for (index, row) in rows.iter_mut().enumerate() {
            *row = if index == pivot {
                unit
            } else {
                std::array::from_fn(|column| row[column] - row[pivot] * unit[column])
            };
        }
    }
    rows.map(|row| row[7])
}
