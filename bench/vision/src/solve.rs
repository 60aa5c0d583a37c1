//! Finds the camera that puts known points where a frame shows them, by Levenberg-Marquardt from many starts.

use glam::{DVec2, DVec3};
use nalgebra::{DVector, Dyn, OMatrix, U7};

use crate::camera::{Camera, Nudge, Pose};

/// Fewer marks than this leave a camera undecided.
pub const FEWEST_MARKS: usize = 4;
/// With fewer than this, a slip of one pixel can tilt or zoom the camera a long way. So it is drawn towards a level
/// camera with a usual field of view.
pub const MARKS_THAT_NEED_NO_HELP: usize = 6;
const USUAL_FOV_DEG: f64 = 105.0;
/// What a degree of roll costs, and a degree from the usual field of view, as a miss in a frame 1080 pixels high.
const ROLL_PX: f64 = 1.5;
const FOV_PX: f64 = 0.2;

/// A point of the world, and the pixel that shows it.
#[derive(Clone, Copy, Debug)]
pub struct Mark {
    pub world: DVec3,
    pub pixel: DVec2,
}

impl Mark {
    /// How far from its pixel `camera` puts it.
    pub fn miss_px(&self, camera: &Camera) -> f64 {
        camera.project(self.world).map_or(f64::INFINITY, |at| at.distance(self.pixel))
    }
}

/// The root mean square of the marks' misses, or 0 if there are none.
pub fn rms_px(marks: &[Mark], camera: &Camera) -> f64 {
    let squares = marks.iter().map(|mark| mark.miss_px(camera).powi(2));
    (squares.sum::<f64>() / marks.len().max(1) as f64).sqrt()
}

/// `None` if there are too few marks.
pub fn camera(marks: &[Mark], size: [u32; 2]) -> Option<Camera> {
    if marks.len() < FEWEST_MARKS {
        return None;
    }
    let middle = marks.iter().map(|mark| mark.world).sum::<DVec3>() / marks.len() as f64;
    // From the last of these, every mark is in front of the camera.
    let reach = marks.iter().map(|mark| mark.world.distance(middle)).fold(0.0, f64::max);
    let views = [[5000.0, 200.0], [2500.0, 200.0], [2500.0, 1500.0], [reach + 2000.0, 400.0]];
    let start = |index: u8| {
        let yaw = f64::from(index % 8) * 45.0;
        let [away, height] = views[usize::from(index / 8)];
        let eye = (middle.truncate() - DVec2::from_angle(yaw.to_radians()) * away).extend(height);
        let pitch = (middle.z - height).atan2(away).to_degrees();
        Pose { position: eye.into(), rotation: [pitch, yaw, 0.0], fov: USUAL_FOV_DEG }.camera(size)
    };
    // Points on the floor fit a camera under it just as well, if the picture is mirrored.
    let found = (0..32).map(|index| descend(start(index), marks));
    let best = found.min_by(|a, b| {
        (a.1.position.z < 0.0).cmp(&(b.1.position.z < 0.0)).then(a.0.total_cmp(&b.0))
    });
    best.map(|(_, camera)| camera)
}

/// The best camera near `start`.
pub fn refined(start: Camera, marks: &[Mark]) -> Camera {
    descend(start, marks).1
}

/// Directions are compared, not pixels, so that a start that faces the wrong way still has a slope.
fn residuals(camera: &Camera, marks: &[Mark]) -> DVector<f64> {
    let miss = |mark: &Mark| {
        let towards = (mark.world - camera.position).normalize_or(DVec3::X);
        ((towards - camera.ray(mark.pixel)) * camera.focal_px).to_array()
    };
    let mut all: Vec<_> = marks.iter().flat_map(miss).collect();
    if marks.len() < MARKS_THAT_NEED_NO_HELP {
        let roll_deg = camera.axes.y_axis.z.asin().to_degrees();
        let fov_deg = 2.0 * (camera.size.y * 8.0 / 9.0 / camera.focal_px).atan().to_degrees();
        let scale = camera.size.y / 1080.0;
        all.extend([roll_deg * ROLL_PX * scale, (fov_deg - USUAL_FOV_DEG) * FOV_PX * scale]);
    }
    all.into()
}

/// Descends to a local minimum, and returns its cost too.
fn descend(mut camera: Camera, marks: &[Mark]) -> (f64, Camera) {
    const NUDGES: [f64; 7] = [1e-3, 1e-3, 1e-3, 1e-6, 1e-6, 1e-6, 1e-6];
    let mut current = residuals(&camera, marks);
    let mut damping = 1.0;
    for _ in 0..150 {
        let mut slopes = OMatrix::<f64, Dyn, U7>::zeros(current.len());
        for (which, by) in NUDGES.into_iter().enumerate() {
            let nudged =
                camera.nudged(&Nudge::from_fn(|row, _| if row == which { by } else { 0.0 }));
            slopes.set_column(which, &((residuals(&nudged, marks) - &current) / by));
        }
        let mut normal = slopes.tr_mul(&slopes);
        normal.set_diagonal(&normal.diagonal().map(|own| own * (1.0 + damping) + 1e-12));
        let Some(factors) = normal.cholesky() else { break };
        let trial = camera.nudged(&-factors.solve(&slopes.tr_mul(&current)));
        let tried = residuals(&trial, marks);
        if tried.norm_squared() < current.norm_squared() {
            camera = trial;
            current = tried;
            damping /= 3.0;
        } else {
            damping *= 4.0;
        }
    }
    (current.norm_squared(), camera)
}
