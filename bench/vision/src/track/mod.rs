//! Follows a camera through a clip, from one frame in which it is known.
//!
//! Small patches are followed from frame to frame. A patch on the floor has a known place, which gives the scale. Any
//! other gets its distance as the camera moves. Each is matched against the frame that it was first seen in, so that
//! errors do not build up while it stays in view. Boost pads are recognised by their glow, and tie the path to the court.

mod adjust;
mod key_frames;
mod map;
mod matching;
mod patch;
mod pyramid;

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use crate::glow::Glow;
use adjust::Effort;
use glam::DVec2;
use image::imageops;
use map::{Fit, Point, Prior, STRAY_FROM};
use patch::{REACH, Sighting};
use pitwall_compare::picture::{Picture, Rect};
use pyramid::Pyramid;
use rayon::prelude::*;

use crate::solve::Mark;
use crate::{Camera, Court, inside_the_bars, moves_with_the_player};

/// Frames are best scaled to this height. Compression leaves nothing finer that stays in place.
pub const FRAME_HEIGHT: u32 = 540;
const KEY_FRAME_EVERY: usize = 4;
/// How many key frames are adjusted together at the end.
const KEY_FRAMES_AT_ONCE: usize = 120;
/// A point is given up when its anchor is this many frames old, which bounds the frames that are kept.
const OLDEST_ANCHOR: usize = 480;
const FEWEST_POINTS: usize = 40;
/// After this many lost frames in a row, the camera has moved too far to be found again.
pub const MOST_LOST: usize = 20;

/// Why a frame has no camera.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Loss {
    /// The picture changed all at once.
    Cut,
    /// Too little of the scenery could be followed.
    TooFewPoints,
}

/// A frame's camera, and how well the points that were followed agree with it.
#[derive(Clone, Copy, Debug)]
pub struct Found {
    pub camera: Camera,
    pub error_px: f64,
    /// Boost pads were found where this stretch of the path puts them.
    pub is_confirmed: bool,
}

/// The last frame that was followed.
#[derive(Clone)]
struct Latest {
    frame: usize,
    pyramid: Arc<Pyramid>,
}

pub struct Tracker {
    court: Court,
    inside: Rect,
    start: usize,
    /// Whether the start has marks, and so may be corrected.
    has_marks: bool,
    points: Vec<Point>,
    /// The first points are these pads.
    pads: Vec<Glow>,
    /// The points that are still looked for.
    live: Vec<usize>,
    cameras: BTreeMap<usize, Camera>,
    /// The points that each frame saw.
    seen: BTreeMap<usize, Vec<(usize, Sighting)>>,
    key_frames: BTreeSet<usize>,
    /// The key frames that live points are anchored in.
    anchors: BTreeMap<usize, Arc<Pyramid>>,
    latest: Latest,
}

impl Tracker {
    /// Starts at the frame numbered `start`. `camera` is that frame's, and `marks` are what it was solved from.
    pub fn new(
        court: Court,
        pads: Vec<Glow>,
        start: usize,
        frame: &Picture,
        camera: &Camera,
        marks: &[Mark],
    ) -> Self {
        let own = camera.resized(frame.dimensions().into());
        let pyramid = Arc::new(Pyramid::new(imageops::grayscale(frame)));
        let mut tracker = Self {
            court,
            inside: inside_the_bars(frame),
            start,
            has_marks: !marks.is_empty(),
            points: pads
                .iter()
                .map(|pad| Point::new(pad.world, Prior::Pad(pad.world), (start, DVec2::ZERO)))
                .collect(),
            pads,
            live: Vec::new(),
            cameras: [(start, own)].into(),
            seen: [(start, Vec::new())].into(),
            key_frames: [start].into(),
            anchors: [(start, pyramid.clone())].into(),
            latest: Latest { frame: start, pyramid },
        };
        for mark in marks {
            tracker.add_point(
                mark.world,
                Prior::Known(mark.world),
                mark.pixel * own.size / camera.size,
            );
        }
        tracker.add_points();
        tracker
    }

    /// Goes back to the start, to follow the frames on its other side.
    pub fn return_to_start(&mut self) {
        let start = self.start;
        self.latest = Latest { frame: start, pyramid: self.anchors[&start].clone() };
        self.live = self.seen[&start].iter().map(|(point, _)| *point).collect();
    }

    /// Takes the next frame away from the start, on either side.
    pub fn follow(&mut self, frame: usize, picture: &Picture) -> Result<(), Loss> {
        let pyramid = Arc::new(Pyramid::new(imageops::grayscale(picture)));
        let (expected, mut rough) = self.find_the_pace(frame, &pyramid);
        // With no speed to go by, the near floor is found only once the far floor has been.
        for _ in 0..if self.cameras.len() < 4 { 3 } else { 0 } {
            rough = self.rough_camera(&pyramid, &rough).camera;
        }
        let (seen, fit) = self.match_anchors(&pyramid, &expected, rough);
        // Behind something that is half see-through, many patches are found in the wrong places.
        let fewest = FEWEST_POINTS.max(self.seen[&self.latest.frame].len() / 4).max(seen.len() / 2);
        if fit.agreeing() < fewest {
            let is_cut = pyramid.likeness(&self.latest.pyramid) < 0.5;
            return Err(if is_cut { Loss::Cut } else { Loss::TooFewPoints });
        }

        let agreeing =
            seen.into_iter().zip(&fit.deviations).filter(|(_, deviation)| **deviation < STRAY_FROM);
        let seen: Vec<_> = agreeing.map(|(sighting, _)| sighting).collect();
        self.count_hits(frame, &fit.camera, &seen);
        let has_lost_many = seen.len() < self.seen[&self.latest.frame].len() * 3 / 4;
        self.cameras.insert(frame, fit.camera);
        self.seen.insert(frame, seen);
        self.latest = Latest { frame, pyramid };
        if frame.abs_diff(self.start).is_multiple_of(KEY_FRAME_EVERY) || has_lost_many {
            self.find_pads(picture);
            self.add_key_frame();
        }
        Ok(())
    }

    /// Adjusts the whole path, and returns the camera of each frame that was followed.
    pub fn finish(mut self) -> BTreeMap<usize, Found> {
        let mut key_frames = Vec::from_iter(self.key_frames.iter().copied());
        key_frames.sort_by_key(|frame| frame.abs_diff(self.start));
        let before = self.cameras.clone();
        for from in (0..key_frames.len()).step_by(KEY_FRAMES_AT_ONCE / 2) {
            let until = key_frames.len().min(from + KEY_FRAMES_AT_ONCE);
            self.adjust(&key_frames[from..until], Effort::AT_THE_END);
            if until == key_frames.len() {
                break;
            }
        }
        let sure = self.sure_frames();
        let refit = |(frame, seen): (&usize, &Vec<(usize, Sighting)>)| {
            // A frame first moves as the key frames on each side of it have.
            let sides = [
                self.key_frames.range(..=frame).next_back(),
                self.key_frames.range(frame..).next(),
            ];
            let [a, b] = [sides[0].or(sides[1]), sides[1].or(sides[0])]
                .map(|key| *key.expect("the start is one"));
            let moved =
                |key: usize| before[frame].nudged(&before[&key].nudge_to(&self.cameras[&key]));
            let expected =
                moved(a).towards(&moved(b), frame.abs_diff(a) as f64 / a.abs_diff(b).max(1) as f64);
            let seen = seen.iter().map(|(point, sighting)| (&self.points[*point], *sighting));
            let seen: Vec<_> = seen.filter(|(point, _)| point.is_trusted()).collect();
            let Fit { camera, error_px, .. } = map::fit(&expected, expected, &seen, &[2.0; 4]);
            let camera = if a == b && a == *frame { expected } else { camera };
            (*frame, Found { camera, error_px, is_confirmed: sure[frame] })
        };
        self.seen.par_iter().filter(|(frame, _)| sure.contains_key(frame)).map(refit).collect()
    }

    /// A camera that is found again after a gap may have slipped, so such a stretch counts only if pads confirm it.
    /// Returns the frames that count, and whether pads confirm each.
    fn sure_frames(&self) -> BTreeMap<usize, bool> {
        const SHORT_GAP: usize = 2;
        const FEWEST_PADS: usize = 3;
        const CONFIRMS_WITHIN_PX: f64 = 2.0;
        let is_confirmed = |stretch: &[usize]| {
            let confirms = |pad: &&Point| {
                let agrees = |(frame, sighting): &&(usize, Sighting)| {
                    let at = self.cameras[frame].project(pad.world);
                    stretch.contains(frame)
                        && at.is_some_and(|at| at.distance(sighting.pixel) < CONFIRMS_WITHIN_PX)
                };
                pad.sightings.iter().filter(agrees).count() > 1
            };
            self.points[..self.pads.len()].iter().filter(confirms).count() >= FEWEST_PADS
        };
        let frames = Vec::from_iter(self.cameras.keys().copied());
        frames
            .chunk_by(|a, b| b - a <= SHORT_GAP + 1)
            .map(|stretch| (stretch, is_confirmed(stretch)))
            .filter(|(stretch, is_confirmed)| *is_confirmed || stretch.contains(&self.start))
            .flat_map(|(stretch, is_confirmed)| {
                stretch.iter().map(move |frame| (*frame, is_confirmed))
            })
            .collect()
    }

    /// Gives up the points that are in view and keep failing to be found.
    fn count_hits(&mut self, frame: usize, camera: &Camera, seen: &[(usize, Sighting)]) {
        const MOST_MISSES: u32 = 12;
        let found: BTreeSet<_> = seen.iter().map(|(point, _)| *point).collect();
        self.live.retain(|index| {
            let point = &mut self.points[*index];
            if found.contains(index) {
                point.hits += 1;
                point.misses = point.misses.saturating_sub(1);
            } else if camera.project(point.world).is_some_and(|at| is_scenery(at, self.inside)) {
                point.misses += 1;
            }
            point.misses <= MOST_MISSES.min(2 + point.hits / 2)
                && point.anchor.0.abs_diff(frame) < OLDEST_ANCHOR
        });
    }
}

/// Whether a patch there shows only scenery. `inside` is the part of the frame that is not black bars.
fn is_scenery(pixel: DVec2, inside: Rect) -> bool {
    let at = pixel - DVec2::new(inside.x.into(), inside.y.into());
    let size = DVec2::new(inside.width.into(), inside.height.into());
    let margin = DVec2::splat(REACH as f64 + 1.0);
    at.cmpge(margin).all() && at.cmplt(size - margin).all() && !moves_with_the_player(at / size)
}
