//! How each region of a frame looks, in figures that do not depend on where exactly its art is: colour and its
//! variety, contrast, highlights, and detail at three scales.

use std::borrow::Cow;
use std::collections::BTreeMap;
use std::fmt;

use glam::{DVec2, DVec3, Vec2, Vec3};
use image::imageops::{self, FilterType};
use pitwall_compare::picture::Picture;
use rayon::prelude::*;
use serde::{Deserialize, Serialize};

use crate::lab::{LabPicture, size_at_height};
use crate::regions::{Region, RegionMap};
use crate::sums::Sums;

pub const UNIT: &str = "steps";
/// The limit on a distance. It is about 1.5 times the median distance between real frames of one arena.
pub const LIMIT: f64 = 1.0;
/// Frames are measured at this height, where compression has left them alike.
const HEIGHT: u32 = 360;
/// A region with less of the frame than this is too small to measure.
const LEAST_SHARE: f32 = 0.008;
/// Detail is what lies between one of these blurs and the next. They are radii in pixels.
const BLURS: [u32; 4] = [0, 1, 3, 9];
const SCALES: [&str; 3] = ["fine", "medium", "coarse"];

/// A step of colour, in CIELAB.
const COLOUR_STEP: f32 = 10.0;
/// A step of any other figure is this ratio.
const RATIO_STEP: f32 = 1.5;
/// These are added to both sides of a ratio, so that two faint figures are near each other.
const FAINT_VARIETY: f32 = 1.0;
const FAINT_CONTRAST: f32 = 2.0;
const FAINT_HIGHLIGHTS: f32 = 8.0;
const FAINT_DETAIL: f32 = 0.5;

/// All in CIELAB's units, where lightness runs from 0 to 100.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Look {
    /// The region's part of the frame.
    pub share: f32,
    /// The mean.
    pub colour: [f32; 3],
    /// The standard deviations of a* and b*. Grass with orange lines has the mean of a brown floor, but not its variety.
    pub variety: [f32; 2],
    /// The standard deviation of the lightness.
    pub contrast: f32,
    /// How far the brightest fiftieth is above the median.
    pub highlights: f32,
    /// The root mean square of the colour's detail, from fine to coarse.
    pub detail: [f32; 3],
}

pub type Looks = BTreeMap<Region, Look>;

/// `picture`, to be compared with one of `rows` rows. A very small picture lacks fine detail, so the other must lose it too.
pub fn no_sharper_than(picture: &Picture, rows: u32) -> Cow<'_, Picture> {
    if rows >= HEIGHT.min(picture.height()) {
        return Cow::Borrowed(picture);
    }
    let [width, height] = size_at_height(picture.dimensions().into(), rows);
    Cow::Owned(imageops::resize(picture, width, height, FilterType::CatmullRom))
}

pub fn measure(picture: &Picture, map: &RegionMap) -> Looks {
    let picture = LabPicture::new(picture, HEIGHT);
    let regions: Vec<_> = Region::all().collect();
    regions
        .into_par_iter()
        .filter_map(|region| Some((region, Look::of(&picture, map, region)?)))
        .collect()
}

pub fn measure_one(picture: &Picture, map: &RegionMap, region: Region) -> Option<Look> {
    Look::of(&LabPicture::new(picture, HEIGHT), map, region)
}

/// How far one region of ours is from the game's.
#[derive(Clone, Debug, Serialize)]
pub struct Difference {
    pub region: Region,
    pub distance: f64,
    /// What is more than a step off, the worst first.
    pub words: Vec<String>,
}

impl fmt::Display for Difference {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}: {:.2} {UNIT}", self.region, self.distance)?;
        self.words.iter().take(3).try_for_each(|words| write!(f, "; {words}"))
    }
}

/// The regions that both have, the furthest first.
pub fn differences(game: &Looks, ours: &Looks) -> Vec<Difference> {
    let both =
        game.iter().filter_map(|(region, game)| Some(game.difference(*region, ours.get(region)?)));
    let mut all: Vec<_> = both.collect();
    all.sort_by(|a, b| b.distance.total_cmp(&a.distance));
    all
}

/// The distance between two whole frames. A region counts by the root of its size, in whichever frame has less of it.
pub fn distance(a: &Looks, b: &Looks) -> Option<f64> {
    let weighted = differences(a, b).into_iter().map(|each| {
        DVec2::new(each.distance, 1.0)
            * f64::from(a[&each.region].share.min(b[&each.region].share).sqrt())
    });
    weighted.reduce(|a, b| a + b).map(|sum| sum.x / sum.y)
}

impl Look {
    fn of(picture: &LabPicture, map: &RegionMap, region: Region) -> Option<Self> {
        let size = [picture.width, picture.height];
        let scale = glam::UVec2::from(size).as_dvec2().recip();
        let is_own =
            |x: u32, y: u32| map.at((DVec2::new(x.into(), y.into()) + 0.5) * scale) == Some(region);
        let all = (0..picture.height).flat_map(|y| (0..picture.width).map(move |x| (x, y)));
        let own: Vec<_> = all.filter(|(x, y)| is_own(*x, *y)).collect();
        let count = own.len() as f32;
        let share = count / (picture.width * picture.height) as f32;
        if share < LEAST_SHARE {
            return None;
        }
        let colours = || own.iter().map(|(x, y)| picture.at(*x, *y));
        let colour = (colours().map(Vec3::as_dvec3).sum::<DVec3>() / f64::from(count)).as_vec3();
        let mut lightness: Vec<_> = colours().map(|own| own.x).collect();
        lightness.sort_by(f32::total_cmp);
        let percentile = |share: f32| lightness[(share * (count - 1.0)) as usize];
        let squares = colours().map(|own| (own - colour).powf(2.0).as_dvec3()).sum::<DVec3>();
        let deviation = (squares / f64::from(count)).as_vec3().map(f32::sqrt);

        // A blur takes in only the region's own pixels, so that its border is not counted as detail.
        let weights = Sums::of(size, |x, y| is_own(x, y).into());
        let channels = [0, 1, 2].map(|channel| {
            Sums::of(size, |x, y| if is_own(x, y) { picture.at(x, y)[channel] } else { 0.0 })
        });
        let mut squares = [0.0; 3];
        for (x, y) in &own {
            let blurred = BLURS.map(|radius| {
                let min = [x, y].map(|at| at.saturating_sub(radius));
                let max = [(x + radius + 1).min(size[0]), (y + radius + 1).min(size[1])];
                DVec3::from(channels.each_ref().map(|sums| sums.over(min, max)))
                    / weights.over(min, max)
            });
            for (sum, pair) in squares.iter_mut().zip(blurred.windows(2)) {
                *sum += pair[0].distance_squared(pair[1]);
            }
        }
        let rounded = |figure: f32| (figure * 1000.0).round() / 1000.0;
        Some(Self {
            share: rounded(share),
            colour: colour.to_array().map(rounded),
            variety: [deviation.y, deviation.z].map(rounded),
            contrast: rounded(deviation.x),
            highlights: rounded(percentile(0.98) - percentile(0.5)),
            detail: squares.map(|sum| rounded((sum as f32 / count).sqrt())),
        })
    }

    /// `self` is the game's.
    pub fn difference(&self, region: Region, ours: &Self) -> Difference {
        let steps =
            |game: f32, ours: f32, faint: f32| ((ours + faint) / (game + faint)).log(RATIO_STEP);
        let colour = (Vec3::from(ours.colour) - Vec3::from(self.colour)) / COLOUR_STEP;
        let variety =
            [0, 1].map(|axis| steps(self.variety[axis], ours.variety[axis], FAINT_VARIETY));
        let contrast = steps(self.contrast, ours.contrast, FAINT_CONTRAST);
        let highlights = steps(self.highlights, ours.highlights, FAINT_HIGHLIGHTS);
        let detail: [f32; 3] = std::array::from_fn(|scale| {
            steps(self.detail[scale], ours.detail[scale], FAINT_DETAIL)
        });
        let squares = colour.length_squared()
            + Vec2::from(variety).length_squared() / 2.0
            + contrast.powi(2)
            + highlights.powi(2)
            + Vec3::from(detail).length_squared() / 3.0;

        let says = |steps: f32, [less, more]: [&str; 2], what: &str, game: f32, ours: f32| {
            let how = if steps < 0.0 { less } else { more };
            (steps.abs(), format!("{how}: {what} is {ours:.1}, against {game:.1}"))
        };
        let [game, own] = [self, ours].map(|look| look.colour);
        let mut parts = vec![
            says(colour.x, ["too dark", "too bright"], "lightness", game[0], own[0]),
            says(colour.y, ["too green", "too red"], "a*", game[1], own[1]),
            says(colour.z, ["too blue", "too yellow"], "b*", game[2], own[2]),
            says(contrast, ["too flat", "too harsh"], "contrast", self.contrast, ours.contrast),
            says(
                highlights,
                ["too dull", "too glaring"],
                "the highlights' lead",
                self.highlights,
                ours.highlights,
            ),
        ];
        for (axis, what) in ["the variety of a*", "the variety of b*"].into_iter().enumerate() {
            let words = ["too even in colour", "too motley"];
            parts.push(says(variety[axis], words, what, self.variety[axis], ours.variety[axis]));
        }
        for (scale, name) in SCALES.iter().enumerate() {
            let what = format!("{name} detail");
            parts.push(says(
                detail[scale],
                ["too plain", "too busy"],
                &what,
                self.detail[scale],
                ours.detail[scale],
            ));
        }
        parts.retain(|(steps, _)| *steps > 1.0);
        parts.sort_by(|a, b| b.0.total_cmp(&a.0));
        Difference {
            region,
            distance: f64::from(squares / 5.0).sqrt(),
            words: parts.into_iter().map(|(_, words)| words).collect(),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_small_copy_of_a_picture_has_its_detail() {
        let mut whole = Picture::new(640, 360);
        for (x, y, pixel) in whole.enumerate_pixels_mut() {
            pixel.0 = [if (x + y) % 4 < 2 { 40 } else { 220 }; 4];
        }
        let small = imageops::resize(&whole, 160, 90, FilterType::CatmullRom);
        let grain = |picture: &Picture| {
            let lab = LabPicture::new(picture, HEIGHT);
            (lab.at(100, 100) - lab.at(102, 100)).length()
        };
        assert!(grain(&whole) > grain(&small) + 30.0);
        assert!((grain(&no_sharper_than(&whole, 90)) - grain(&small)).abs() < 1.0);
        assert_eq!(*no_sharper_than(&small, 360), small);
    }
}
