//! Follows a camera through a clip, from one frame in which it is known.
//!
//! Small patches are followed from frame to frame. A patch on the floor has a known place, which gives the scale. Any
//! other gets its distance as the camera moves. Each is matched against the frame that it was first seen in, so that
//! errors do not build up while it stays in view. Boost pads are recognised by their glow, and tie the path to the court.

mod adjust;
mod map;
mod patch;
mod pyramid;

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use crate::glow::Glow;
use adjust::Effort;
use glam::{DMat2, DVec2, DVec3};
use image::imageops;
use map::{Fit, Point, Prior, STRAY_FROM};
use patch::{Patch, REACH, Shot, Sighting};
use pitwall_compare::picture::{Picture, Rect};
use pyramid::Pyramid;
use rayon::prelude::*;

use crate::solve::Mark;
use crate::{Camera, Court, Surface, inside_the_bars, moves_with_the_player};

/// Frames are best scaled to this height. Compression leaves nothing finer that stays in place.
pub const FRAME_HEIGHT: u32 = 540;
const KEY_FRAME_EVERY: usize = 4;
/// How many key frames are adjusted as the camera goes, and how many together at the end.
const RECENT_KEY_FRAMES: usize = 10;
const KEY_FRAMES_AT_ONCE: usize = 120;
/// A point is given up when its anchor is this many frames old, which bounds the frames that are kept.
const OLDEST_ANCHOR: usize = 480;
/// One point is followed in each square of this side.
const CELL_PX: u32 = 24;
/// The error that a mark or a pad is taken to have. It is less than the true one, because the patches' errors are shared,
/// and there are so many that they would outvote it.
const MARK_PX: f64 = 0.15;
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
}

/// The last frame that was followed.
#[derive(Clone)]
struct Latest {
    frame: usize,
    pyramid: Arc<Pyramid>,
    /// The camera of the frame before it.
    earlier: Option<(usize, Camera)>,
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
            latest: Latest { frame: start, pyramid, earlier: None },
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
        let neighbour = self.cameras.iter().find(|(frame, _)| frame.abs_diff(start) == 1);
        let earlier = neighbour.map(|(frame, camera)| (*frame, *camera));
        self.latest = Latest { frame: start, pyramid: self.anchors[&start].clone(), earlier };
        self.live = self.seen[&start].iter().map(|(point, _)| *point).collect();
    }

    /// Takes the next frame away from the start, on either side.
    pub fn follow(&mut self, frame: usize, picture: &Picture) -> Result<(), Loss> {
        let pyramid = Arc::new(Pyramid::new(imageops::grayscale(picture)));
        let last = self.cameras[&self.latest.frame];
        let expected = match self.latest.earlier {
            Some((earlier, camera)) => {
                let share =
                    frame.abs_diff(earlier) as f64 / self.latest.frame.abs_diff(earlier) as f64;
                Camera { focal_px: last.focal_px, ..camera.towards(&last, share) }
            }
            None => last,
        };
        let mut rough = self.rough_camera(&pyramid, &expected);
        // With no speed to go by, the near floor is found only once the far floor has been.
        for _ in 0..if self.cameras.len() < 4 { 3 } else { 0 } {
            rough = self.rough_camera(&pyramid, &rough);
        }
        let (seen, fit) = self.match_anchors(&pyramid, &expected, rough);
        if fit.agreeing() < FEWEST_POINTS.max(self.seen[&self.latest.frame].len() / 4) {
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
        self.latest = Latest { frame, pyramid, earlier: Some((self.latest.frame, last)) };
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
            (*frame, Found { camera, error_px })
        };
        self.seen.par_iter().map(refit).collect()
    }

    fn patch<'a>(
        &'a self,
        point: &Point,
        source: Shot<'a>,
        pixel: DVec2,
        camera: &Camera,
    ) -> Option<Patch<'a>> {
        let is_flat = point.prior == Prior::OnTheFloor;
        let facing = (self.cameras[&point.anchor.0].position - point.world).normalize();
        Patch::new(source, pixel, camera, point.world, if is_flat { DVec3::Z } else { facing })
    }

    /// Follows the last frame's points over a wide range, to learn roughly how the camera has moved.
    fn rough_camera(&self, pyramid: &Pyramid, expected: &Camera) -> Camera {
        const MOST: usize = 70;
        let last =
            Shot { pyramid: &self.latest.pyramid, camera: &self.cameras[&self.latest.frame] };
        let earlier = &self.seen[&self.latest.frame];
        let find = |(index, sighting): &(usize, Sighting)| {
            let point = &self.points[*index];
            let patch = self.patch(point, last, sighting.pixel, expected)?;
            let (found, likeness) = patch.find(pyramid, expected.sees(point.world)?, 3)?;
            (likeness > 0.7).then_some((point, found))
        };
        let (free, placed): (Vec<_>, Vec<_>) =
            earlier.iter().partition(|(point, _)| self.points[*point].prior == Prior::Free);
        let some: Vec<_> = [free, placed]
            .iter()
            .flat_map(|all| all.iter().copied().step_by(all.len().div_ceil(MOST).max(1)))
            .collect();
        let seen: Vec<_> = some.into_par_iter().filter_map(find).collect();
        map::fit(expected, *expected, &seen, &[100.0, 30.0, 15.0, 8.0, 4.0, 2.0, 2.0]).camera
    }

    /// Finds each live point by its anchor's patch, near where `rough` puts it.
    fn match_anchors(
        &self,
        pyramid: &Pyramid,
        expected: &Camera,
        rough: Camera,
    ) -> (Vec<(usize, Sighting)>, Fit) {
        let find = |index: &usize| {
            let point = &self.points[*index];
            let (frame, pixel) = point.anchor;
            let guess = rough.project(point.world).filter(|at| is_scenery(*at, self.inside))?;
            let anchor = Shot { pyramid: self.anchors.get(&frame)?, camera: &self.cameras[&frame] };
            let patch = self.patch(point, anchor, pixel, &rough)?;
            if patch.stretch[0] < 0.4 || patch.stretch[1] > 3.0 {
                return None;
            }
            let (found, likeness) = patch.find(pyramid, guess, usize::from(point.hits < 8))?;
            (likeness > 0.75).then_some((*index, found))
        };
        let seen: Vec<_> = self.live.par_iter().filter_map(find).collect();
        let with_points: Vec<_> =
            seen.iter().map(|(index, sighting)| (&self.points[*index], *sighting)).collect();
        let fit = map::fit(expected, rough, &with_points, &[4.0, 2.0, 2.0, 1.5, 1.5]);
        (seen, fit)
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

    fn find_pads(&mut self, picture: &Picture) {
        const REACH_PX: f64 = 9.0;
        let frame = self.latest.frame;
        let camera = &self.cameras[&frame];
        for (pad, point) in self.pads.iter().zip(&mut self.points) {
            if let Some(pixel) =
                pad.find(picture, camera, REACH_PX).filter(|at| is_scenery(*at, self.inside))
            {
                point.sightings.push((
                    frame,
                    Sighting { pixel, covariance: DMat2::IDENTITY * MARK_PX.powi(2) },
                ));
            }
        }
    }

    fn add_key_frame(&mut self) {
        let frame = self.latest.frame;
        self.key_frames.insert(frame);
        for (point, sighting) in &self.seen[&frame] {
            self.points[*point].sightings.push((frame, *sighting));
        }
        let recent: Vec<_> = if frame > self.start {
            self.key_frames.range(..=frame).rev().take(RECENT_KEY_FRAMES).copied().collect()
        } else {
            self.key_frames.range(frame..).take(RECENT_KEY_FRAMES).copied().collect()
        };
        let before = self.cameras[&frame];
        self.adjust(&recent, Effort::ON_THE_WAY);
        // The camera's speed must not take up the correction.
        let correction = before.nudge_to(&self.cameras[&frame]);
        if let Some((_, earlier)) = &mut self.latest.earlier {
            *earlier = earlier.nudged(&correction);
        }
        self.anchors.insert(frame, self.latest.pyramid.clone());
        self.add_points();
        let used: BTreeSet<_> =
            self.live.iter().map(|point| self.points[*point].anchor.0).collect();
        self.anchors.retain(|frame, _| used.contains(frame) || *frame == self.start);
    }

    fn adjust(&mut self, key_frames: &[usize], effort: Effort) {
        let mut free: Vec<_> = key_frames
            .iter()
            .copied()
            .filter(|frame| self.has_marks || *frame != self.start)
            .collect();
        free.sort_unstable();
        let seen: BTreeSet<_> = key_frames
            .iter()
            .flat_map(|frame| &self.seen[frame])
            .map(|(point, _)| *point)
            .collect();
        let points =
            self.points.iter_mut().enumerate().filter(|(index, point)| match point.prior {
                Prior::Known(_) | Prior::Pad(_) => true,
                Prior::OnTheFloor | Prior::Free => {
                    seen.contains(index) && point.sightings.len() > 1
                }
            });
        let mut points: Vec<_> = points.map(|(_, point)| point).collect();
        let before = self.cameras.clone();
        adjust::adjust(&mut self.cameras, &free, &mut points, effort);
        if effort == Effort::ON_THE_WAY {
            // The frames between key frames move with them.
            for pair in free.windows(2) {
                let nudges =
                    [pair[0], pair[1]].map(|key| before[&key].nudge_to(&self.cameras[&key]));
                for (frame, camera) in self.cameras.range_mut(pair[0] + 1..pair[1]) {
                    let share = (frame - pair[0]) as f64 / (pair[1] - pair[0]) as f64;
                    *camera = camera.nudged(&nudges[0].lerp(&nudges[1], share));
                }
            }
        }
    }

    /// Adds a point in each square of the latest frame that has none.
    fn add_points(&mut self) {
        const LEAST_SCORE: f32 = 10.0;
        /// Clouds drift, and would turn the camera with them. So a point higher than this, as a sine, is taken only
        /// when there are few others.
        const BELOW_THE_CLOUDS: f64 = 0.25;
        const ENOUGH_POINTS: usize = 150;
        let camera = self.cameras[&self.latest.frame];
        let cell_of = |pixel: DVec2| (pixel.as_uvec2() / CELL_PX).to_array();
        let taken: BTreeSet<_> =
            self.seen[&self.latest.frame].iter().map(|(_, each)| cell_of(each.pixel)).collect();
        let [columns, rows] = cell_of(camera.size);
        let cells: Vec<_> = (0..=rows)
            .rev()
            .flat_map(|row| (0..=columns).map(move |column| [column, row]))
            .collect();
        let corner =
            |cell: &[u32; 2]| self.latest.pyramid.best_corner(cell.map(|at| at * CELL_PX), CELL_PX);
        let corners: Vec<_> =
            cells.par_iter().filter(|cell| !taken.contains(*cell)).filter_map(corner).collect();
        for (pixel, score) in corners {
            if score < LEAST_SCORE || !is_scenery(pixel, self.inside) {
                continue;
            }
            let ray = camera.ray(pixel);
            if ray.z > BELOW_THE_CLOUDS && self.seen[&self.latest.frame].len() >= ENOUGH_POINTS {
                continue;
            }
            let (surface, distance) = self.court.cast(camera.position, ray);
            let corners = [[-1.0, -1.0], [1.0, -1.0], [-1.0, 1.0], [1.0, 1.0]]
                .map(|way| pixel + DVec2::from(way) * REACH as f64);
            let is_flat = corners
                .iter()
                .all(|at| self.court.cast(camera.position, camera.ray(*at)).0 == Surface::Floor);
            let distance = if surface == Surface::Beyond {
                distance.min(8000.0) * 1.3 + 4000.0
            } else {
                distance.max(50.0)
            };
            self.add_point(
                camera.position + ray * distance,
                if is_flat { Prior::OnTheFloor } else { Prior::Free },
                pixel,
            );
        }
    }

    fn add_point(&mut self, world: DVec3, prior: Prior, pixel: DVec2) {
        let frame = self.latest.frame;
        let camera = &self.cameras[&frame];
        let spread_px: f64 = if matches!(prior, Prior::Known(_)) { MARK_PX } else { 0.25 };
        let sighting = Sighting { pixel, covariance: DMat2::IDENTITY * spread_px.powi(2) };
        let mut point = Point::new(world, prior, (frame, pixel));
        point.sightings.push((frame, sighting));
        let Some(projection) = camera.projection(world) else { return };
        let information = point.prior_terms(camera).0
            + projection.by_point.tr_mul(&projection.by_point) / spread_px.powi(2);
        point.covariance = information.try_inverse().unwrap_or_default();
        self.live.push(self.points.len());
        self.seen.entry(frame).or_default().push((self.points.len(), sighting));
        self.points.push(point);
    }
}

/// Whether a patch there shows only scenery. `inside` is the part of the frame that is not black bars.
fn is_scenery(pixel: DVec2, inside: Rect) -> bool {
    let at = pixel - DVec2::new(inside.x.into(), inside.y.into());
    let size = DVec2::new(inside.width.into(), inside.height.into());
    let margin = DVec2::splat(REACH as f64 + 1.0);
    at.cmpge(margin).all() && at.cmplt(size - margin).all() && !moves_with_the_player(at / size)
}
