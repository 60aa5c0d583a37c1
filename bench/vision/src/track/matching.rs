//! Finds the points of the map in a new frame, and from them its camera.

use glam::{DVec2, DVec3};
use rayon::prelude::*;

use super::map::{self, Fit, Point, Prior};
use super::patch::{Patch, Shot, Sighting};
use super::pyramid::Pyramid;
use super::{Tracker, is_scenery};
use crate::Camera;

/// A rough camera is fitted to at most this many points on the floor, and as many off it.
const ROUGH_POINTS: usize = 70;

impl Tracker {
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

    /// Where the camera would be at `frame` if it kept to its course, at `pace` times its speed.
    fn on_course(&self, frame: usize, pace: f64) -> Camera {
        const FRAMES_OF_COURSE: usize = 3;
        let latest = self.latest.frame;
        let last = self.cameras[&latest];
        let earlier = if frame > latest {
            self.cameras.range(..latest).rev().take(FRAMES_OF_COURSE).last()
        } else {
            self.cameras.range(latest + 1..).take(FRAMES_OF_COURSE).last()
        };
        let Some((earlier, camera)) = earlier else { return last };
        let ahead = pace * frame.abs_diff(latest) as f64 / latest.abs_diff(*earlier) as f64;
        Camera { focal_px: last.focal_px, ..camera.towards(&last, 1.0 + ahead) }
    }

    /// A recorder takes the game's frames unevenly, so in a fast turn one step can be four times the last. Returns the
    /// camera on its course at the pace that fits best, and the rough camera that was found from there.
    pub(super) fn find_the_pace(&self, frame: usize, pyramid: &Pyramid) -> (Camera, Camera) {
        const PACES: [f64; 6] = [1.0, 0.5, 1.5, 0.0, 2.0, 2.7];
        let attempt = |pace: f64| {
            let expected = self.on_course(frame, pace);
            (expected, self.rough_camera(pyramid, &expected))
        };
        let enough = self.seen[&self.latest.frame].len().min(2 * ROUGH_POINTS) / 2;
        let mut best = attempt(PACES[0]);
        for pace in &PACES[1..] {
            if best.1.agreeing() >= enough {
                break;
            }
            best = std::cmp::max_by_key(attempt(*pace), best, |(_, fit)| fit.agreeing());
        }
        (best.0, best.1.camera)
    }

    /// Follows the last frame's points over a wide range, to learn roughly how the camera has moved.
    pub(super) fn rough_camera(&self, pyramid: &Pyramid, expected: &Camera) -> Fit {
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
            .flat_map(|all| all.iter().copied().step_by(all.len().div_ceil(ROUGH_POINTS).max(1)))
            .collect();
        let seen: Vec<_> = some.into_par_iter().filter_map(find).collect();
        map::fit(expected, *expected, &seen, &[100.0, 30.0, 15.0, 8.0, 4.0, 2.0, 2.0])
    }

    /// Finds each live point by its anchor's patch, near where `rough` puts it.
    pub(super) fn match_anchors(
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
}
