//! What is done at a key frame: pads are looked for, the recent path is adjusted, and new points join the map.

use std::collections::BTreeSet;

use glam::{DMat2, DVec2, DVec3};
use pitwall_compare::picture::Picture;
use rayon::prelude::*;

use super::adjust::{self, Effort};
use super::map::{Point, Prior};
use super::patch::{REACH, Sighting};
use super::{Tracker, is_scenery};
use crate::Surface;

/// How many key frames are adjusted as the camera goes.
const RECENT_KEY_FRAMES: usize = 10;
/// One point is followed in each square of this side.
const CELL_PX: u32 = 24;
/// The error that a mark or a pad is taken to have. It is less than the true one, because the patches' errors are shared,
/// and there are so many that they would outvote it.
const MARK_PX: f64 = 0.15;

impl Tracker {
    pub(super) fn find_pads(&mut self, picture: &Picture) {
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

    pub(super) fn add_key_frame(&mut self) {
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
        self.adjust(&recent, Effort::ON_THE_WAY);
        self.anchors.insert(frame, self.latest.pyramid.clone());
        self.add_points();
        let used: BTreeSet<_> =
            self.live.iter().map(|point| self.points[*point].anchor.0).collect();
        self.anchors.retain(|frame, _| used.contains(frame) || *frame == self.start);
    }

    pub(super) fn adjust(&mut self, key_frames: &[usize], effort: Effort) {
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
    pub(super) fn add_points(&mut self) {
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

    pub(super) fn add_point(&mut self, world: DVec3, prior: Prior, pixel: DVec2) {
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
