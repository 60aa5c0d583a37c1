//! A grey frame at several sizes, each half the one before, and the places in it that can be followed.

use glam::{DVec2, Vec2};
use image::GrayImage;

pub(super) const LEVELS: usize = 5;

pub(super) struct Pyramid(Vec<GrayImage>);

impl Pyramid {
    pub fn new(frame: GrayImage) -> Self {
        let mut levels = vec![frame];
        while levels.len() < LEVELS {
            levels.push(halved(&levels[levels.len() - 1]));
        }
        Self(levels)
    }

    pub fn level(&self, level: usize) -> &GrayImage {
        &self.0[level]
    }

    /// How alike two frames are in the large, from -1 to 1.
    pub fn likeness(&self, other: &Self) -> f64 {
        let [a, b] = [self, other].map(|each| {
            let pixels = each.level(LEVELS - 1).as_raw();
            let mean =
                pixels.iter().map(|level| f64::from(*level)).sum::<f64>() / pixels.len() as f64;
            pixels.iter().map(|level| f64::from(*level) - mean).collect::<Vec<_>>()
        });
        let dot = |a: &[f64], b: &[f64]| a.iter().zip(b).map(|(a, b)| a * b).sum::<f64>();
        dot(&a, &b) / (dot(&a, &a) * dot(&b, &b)).sqrt().max(1e-9)
    }

    /// The pixel of a square that is easiest to follow, and how easy. A corner scores far more than an edge.
    pub fn best_corner(&self, corner: [u32; 2], side: u32) -> Option<(DVec2, f32)> {
        const REACH: u32 = 2;
        const EDGE_SHARE: f32 = 0.04;
        let image = self.level(1);
        let at = |x: u32, y: u32| f32::from(image[(x, y)][0]);
        let span = |from: u32, length: u32| {
            (from / 2).max(REACH + 1)..((from + side) / 2).min(length.saturating_sub(REACH + 1))
        };
        let mut best: Option<(DVec2, f32)> = None;
        for y in span(corner[1], image.height()).step_by(2) {
            for x in span(corner[0], image.width()).step_by(2) {
                let [mut xx, mut xy, mut yy] = [0.0; 3];
                for y in y - REACH..=y + REACH {
                    for x in x - REACH..=x + REACH {
                        let slope =
                            Vec2::new(at(x + 1, y) - at(x - 1, y), at(x, y + 1) - at(x, y - 1))
                                / 2.0;
                        xx += slope.x * slope.x;
                        xy += slope.x * slope.y;
                        yy += slope.y * slope.y;
                    }
                }
                let spread = ((xx - yy) / 2.0).hypot(xy);
                let score = ((xx + yy) / 2.0 - spread * (1.0 - 2.0 * EDGE_SHARE))
                    / ((2 * REACH + 1).pow(2) as f32);
                if best.is_none_or(|(_, most)| score > most) {
                    best = Some((DVec2::new(x.into(), y.into()) * 2.0 + 1.0, score));
                }
            }
        }
        best
    }
}

fn halved(image: &GrayImage) -> GrayImage {
    const WEIGHTS: [u32; 4] = [1, 3, 3, 1];
    let (width, height) = image.dimensions();
    let near = |at: u32, length: u32| {
        [0, 1, 2, 3].map(|step| (2 * at + step).saturating_sub(1).min(length - 1) as usize)
    };
    let pixels = image.as_raw();
    GrayImage::from_fn((width / 2).max(1), (height / 2).max(1), |x, y| {
        let columns = near(x, width);
        let row = |y: usize| {
            columns
                .iter()
                .zip(WEIGHTS)
                .map(|(x, weight)| u32::from(pixels[y * width as usize + x]) * weight)
                .sum::<u32>()
        };
        let sum: u32 =
            near(y, height).into_iter().zip(WEIGHTS).map(|(y, weight)| row(y) * weight).sum();
        [((sum + 32) / 64) as u8].into()
    })
}

/// The level at a place between pixels. Outside the image, that of its nearest edge.
pub(super) fn sample(image: &GrayImage, at: Vec2) -> f32 {
    let width = image.width() as usize;
    let last = Vec2::new(width as f32, image.height() as f32) - 1.001;
    let at = (at - 0.5).min(last).max(Vec2::ZERO);
    let (x, y) = (at.x as i32 as usize, at.y as i32 as usize);
    let pixels = &image.as_raw()[y * width + x..][..width + 2];
    let across = |from: usize| {
        f32::from(pixels[from])
            + (f32::from(pixels[from + 1]) - f32::from(pixels[from])) * (at.x - x as i32 as f32)
    };
    across(0) + (across(width) - across(0)) * (at.y - y as i32 as f32)
}

/// A square of samples, a pixel apart, from `corner` on. They share their weights, which makes it quick.
pub(super) fn sample_square<const SIDE: usize>(
    image: &GrayImage,
    corner: Vec2,
) -> Option<[[f32; SIDE]; SIDE]> {
    let width = image.width() as usize;
    let at = corner - 0.5;
    let (x, y) = (at.x as usize, at.y as usize);
    if !at.cmpge(Vec2::ZERO).all()
        || x >= width.saturating_sub(SIDE)
        || y >= (image.height() as usize).saturating_sub(SIDE)
    {
        return None;
    }
    let share = at - Vec2::new(x as f32, y as f32);
    let row = |y: usize| -> [f32; SIDE] {
        let pixels = &image.as_raw()[y * width + x..][..=SIDE];
        std::array::from_fn(|x| {
            f32::from(pixels[x]) * (1.0 - share.x) + f32::from(pixels[x + 1]) * share.x
        })
    };
    let mut upper = row(y);
    Some(std::array::from_fn(|down| {
        let lower = row(y + down + 1);
        let upper = std::mem::replace(&mut upper, lower);
        std::array::from_fn(|x| upper[x] + (lower[x] - upper[x]) * share.y)
    }))
}
