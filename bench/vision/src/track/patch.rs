//! Finds a small patch of one frame in another, by Lucas-Kanade. The patch is first warped as its surface would be.

use glam::{DMat2, DVec2, DVec3, Mat2, Mat3, Vec2};

use super::pyramid::{LEVELS, Pyramid, sample, sample_square};
use crate::camera::Camera;

/// A patch reaches this many pixels from its middle.
pub(super) const REACH: usize = 7;
const SIDE: usize = 2 * REACH + 1;
const AREA: usize = SIDE * SIDE;
const MOST_STEPS: usize = 12;
/// No match is taken to be better than this, in pixels. Compression moves whole blocks by about as much.
const FINEST_PX: f32 = 0.25;
/// Neighbouring pixels share their errors, so a patch counts as one pixel in this many.
const PIXELS_A_SAMPLE: f32 = 12.0;

/// Where a point was seen in a frame.
#[derive(Clone, Copy, Debug)]
pub(super) struct Sighting {
    pub pixel: DVec2,
    /// Of that pixel. It is long along an edge.
    pub covariance: DMat2,
}

/// A frame with the camera that took it.
#[derive(Clone, Copy)]
pub(super) struct Shot<'a> {
    pub pyramid: &'a Pyramid,
    pub camera: &'a Camera,
}

/// A point's surroundings in one frame, as another camera would see them.
pub(super) struct Patch<'a> {
    source: &'a Pyramid,
    /// From offsets in the other camera's frame to pixels of the source.
    warp: Mat3,
    /// How many of the source's pixels one of the other's covers, at the least and at the most.
    pub stretch: [f32; 2],
}

impl<'a> Patch<'a> {
    /// The point is at `pixel` in `source`, and lies on a plane with this normal.
    pub fn new(
        source: Shot<'a>,
        pixel: DVec2,
        other: &Camera,
        point: DVec3,
        normal: DVec3,
    ) -> Option<Self> {
        let there = other.project(point)?;
        let ray =
            |offset: DVec2, forward: f64| other.axes * DVec3::new(forward, offset.x, -offset.y);
        let reach = normal.dot(point - other.position);
        let from = source.camera;
        let column = |ray: DVec3| {
            let seen = from.axes.transpose()
                * (ray + (other.position - from.position) * normal.dot(ray) / reach);
            DVec3::new(seen.y * from.focal_px, -seen.z * from.focal_px, seen.x)
        };
        let middle = column(ray(there - other.size / 2.0, other.focal_px));
        // The middle must fall on `pixel` exactly, whatever the error in the cameras.
        let shift = pixel - middle.truncate() / middle.z;
        let shifted =
            |own: DVec3| ((own.truncate() + shift * own.z).extend(own.z) / middle.z).as_vec3();
        let [x, y] = [DVec2::X, DVec2::Y].map(|step| shifted(column(ray(step, 0.0))));
        let slope = |own: glam::Vec3| own.truncate() - pixel.as_vec2() * own.z;
        let linear = Mat2::from_cols(slope(x), slope(y));
        let squares = (linear.x_axis.length_squared() + linear.y_axis.length_squared()) / 2.0;
        let spread = (squares * squares - linear.determinant().powi(2)).max(0.0).sqrt();
        (middle.z > 0.0 && linear.determinant() > 0.0).then(|| Self {
            source: source.pyramid,
            warp: Mat3::from_cols(x, y, shifted(middle)),
            stretch: [squares - spread, squares + spread].map(f32::sqrt),
        })
    }

    /// Searches from `guess`, starting at the level `coarsest`. Returns the match, and its correlation.
    pub fn find(
        &self,
        target: &Pyramid,
        mut guess: DVec2,
        coarsest: usize,
    ) -> Option<(Sighting, f32)> {
        for level in (1..=coarsest).rev() {
            if let Some((coarse, _)) =
                self.align(target, guess, level).filter(|(_, likeness)| *likeness > 0.6)
            {
                guess = coarse.pixel;
            }
        }
        self.align(target, guess, 0)
    }

    fn align(&self, target: &Pyramid, guess: DVec2, level: usize) -> Option<(Sighting, f32)> {
        let scale = (1 << level) as f32;
        let (template, slopes) = self.template(level);
        let energy = dot(&template, &template);
        let [across, down] = &slopes;
        let normal = Mat2::from_cols_array(&[
            dot(across, across),
            dot(across, down),
            dot(across, down),
            dot(down, down),
        ]);
        // Damping keeps a patch on an edge from sliding along it.
        let trace = normal.x_axis.x + normal.y_axis.y;
        let inverse = (normal + Mat2::IDENTITY * (trace * 0.01 + 1e-3)).inverse();
        let image = target.level(level);
        let start = guess.as_vec2() / scale;
        let mut at = start;
        let mut likeness = 0.0;
        for _ in 0..MOST_STEPS {
            let mut seen: [f32; AREA] = match sample_square::<SIDE>(image, at - REACH as f32) {
                Some(rows) => rows.as_flattened().try_into().expect("it is a square of that side"),
                None => std::array::from_fn(|index| sample(image, at + offset(index))),
            };
            centre(&mut seen);
            let gain = (energy / dot(&seen, &seen).max(1e-3)).sqrt();
            likeness = dot(&seen, &template) * gain / energy.max(1e-3);
            let error: [f32; AREA] =
                std::array::from_fn(|index| seen[index] * gain - template[index]);
            let step = inverse * Vec2::new(dot(across, &error), dot(down, &error));
            at -= step;
            if step.length() < 0.02 * scale {
                break;
            }
        }
        let noise = 2.0 * energy * (1.0 - likeness).max(0.0) / AREA as f32 + 1.0;
        // Noise has slopes of its own, which say nothing of where the patch is.
        let sure = normal + Mat2::IDENTITY * 1e-2;
        let covariance =
            sure.inverse() * noise * PIXELS_A_SAMPLE + Mat2::IDENTITY * FINEST_PX.powi(2);
        let sighting =
            Sighting { pixel: (at * scale).as_dvec2(), covariance: covariance.as_dmat2() };
        (at.distance(start) < REACH as f32 && sighting.covariance.is_finite())
            .then_some((sighting, likeness))
    }

    /// The patch less its mean, and its slopes across and down, at the size of a level.
    fn template(&self, level: usize) -> ([f32; AREA], [[f32; AREA]; 2]) {
        const WIDE: usize = SIDE + 2;
        let coarser = (self.stretch[0] * self.stretch[1]).log2() / 2.0;
        let own_level = (level as f32 + coarser).round().clamp(0.0, (LEVELS - 1) as f32) as usize;
        let image = self.source.level(own_level);
        let mut wide = [[0.0; WIDE]; WIDE];
        let step = (1 << level) as f32;
        let warp =
            Mat3::from_diagonal(glam::Vec3::new(1.0, 1.0, (1 << own_level) as f32)) * self.warp;
        for (y, row) in (0_u8..).zip(&mut wide) {
            let first = warp * ((Vec2::new(0.0, y.into()) - (REACH + 1) as f32) * step).extend(1.0);
            for (x, level) in (0_u8..).zip(row) {
                let at = first + warp.x_axis * (f32::from(x) * step);
                *level = sample(image, at.truncate() * at.z.max(1e-3).recip());
            }
        }
        let mut template = [0.0; AREA];
        let mut slopes = [[0.0; AREA]; 2];
        for y in 0..SIDE {
            for x in 0..SIDE {
                template[y * SIDE + x] = wide[y + 1][x + 1];
                slopes[0][y * SIDE + x] = (wide[y + 1][x + 2] - wide[y + 1][x]) / 2.0;
                slopes[1][y * SIDE + x] = (wide[y + 2][x + 1] - wide[y][x + 1]) / 2.0;
            }
        }
        for values in slopes.iter_mut().chain([&mut template]) {
            centre(values);
        }
        (template, slopes)
    }
}

fn offset(index: usize) -> Vec2 {
    Vec2::new((index % SIDE) as f32, (index / SIDE) as f32) - REACH as f32
}

fn centre(values: &mut [f32; AREA]) {
    let mean = dot(values, &[1.0; AREA]) / AREA as f32;
    for value in values {
        *value -= mean;
    }
}

/// Summed by columns, which the compiler can do side by side.
fn dot(a: &[f32; AREA], b: &[f32; AREA]) -> f32 {
    let mut sums = [0.0; SIDE];
    for (a, b) in a.as_chunks::<SIDE>().0.iter().zip(b.as_chunks::<SIDE>().0) {
        for column in 0..SIDE {
            sums[column] += a[column] * b[column];
        }
    }
    sums.iter().sum()
}
