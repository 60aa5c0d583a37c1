//! Finds a boost pad in a picture, as a spot that is more orange than what is round it.

use glam::{DVec2, DVec3, IVec2, UVec2};
use pitwall_compare::picture::Picture;

use crate::Camera;
use crate::solve::{self, FEWEST_MARKS, Mark};
use crate::sums::Sums;

/// How much more orange than its surroundings a pad is, at the least, out of 510.
const LEAST_GLOW: f64 = 22.0;

/// A pad's glow: where it is, and its half width and half height.
#[derive(Clone, Copy, Debug)]
pub struct Glow {
    pub world: DVec3,
    pub half_size_uu: DVec2,
}

impl Glow {
    /// Where `camera` puts it, and its half size there.
    pub(crate) fn seen_by(&self, camera: &Camera) -> Option<(DVec2, DVec2)> {
        let at = camera.sees(self.world)?;
        let towards = self.world - camera.position;
        let tilt = towards.normalize().z.abs();
        let seen_uu = self.half_size_uu.with_y(self.half_size_uu.y.max(self.half_size_uu.x * tilt));
        let half_px = seen_uu * camera.focal_px / towards.dot(camera.axes.x_axis);
        // Any nearer, it has parts, and its middle is no longer a point.
        (half_px.x < camera.size.y / 20.0)
            .then(|| (at, half_px.max(DVec2::splat(camera.size.y / 540.0))))
    }

    /// Looks for it within `reach_px` of where `camera` puts it.
    pub fn find(&self, picture: &Picture, camera: &Camera, reach_px: f64) -> Option<DVec2> {
        let (at, half_px) = self.seen_by(camera)?;
        self.find_near(picture, at, half_px, reach_px)
    }

    /// Looks for it within `reach_px` of `at`, at the size that it has for `camera`.
    pub fn snap(
        &self,
        picture: &Picture,
        camera: &Camera,
        at: DVec2,
        reach_px: f64,
    ) -> Option<DVec2> {
        let half_px = self
            .seen_by(camera)
            .map_or(DVec2::splat(camera.size.y / 200.0), |(_, half_px)| half_px);
        self.find_near(picture, at, half_px, reach_px)
    }

    fn find_near(
        &self,
        picture: &Picture,
        at: DVec2,
        half_px: DVec2,
        reach_px: f64,
    ) -> Option<DVec2> {
        let half = whole(half_px);
        let reach = reach_px.ceil() as i32;
        let margin = surroundings(half) + reach;
        let orange = Orange::of(picture, at.as_ivec2() - margin, margin * 2 + 1);
        let offsets =
            (-reach..=reach).flat_map(|y| (-reach..=reach).map(move |x| IVec2::new(x, y)));
        let scored =
            offsets.filter_map(|offset| Some((offset, orange.spot(at.as_ivec2() + offset, half)?)));
        let (offset, [glow, surround]) = scored.max_by(|a, b| a.1[0].total_cmp(&b.1[0]))?;
        // A peak at the rim is the slope of something further off.
        if glow < LEAST_GLOW || offset.abs().max_element() == reach {
            return None;
        }
        let best = at.as_ivec2() + offset;
        let mut middle = DVec3::ZERO;
        for y in best.y - half.y - 1..=best.y + half.y + 1 {
            for x in best.x - half.x - 1..=best.x + half.x + 1 {
                let excess =
                    f64::from(orangeness(picture, IVec2::new(x, y))) - surround - glow / 2.0;
                middle += DVec3::new(x.into(), y.into(), 1.0) * excess.max(0.0);
            }
        }
        Some(middle.truncate() / middle.z + 0.5)
    }
}

/// Looks for `pads` within `reach_px` of where `rough` puts them, and keeps those that agree with each other and with
/// `marks`. Returns the camera that they give, and each by its index. Distances are in a frame 1080 pixels high.
pub fn agreeing(
    picture: &Picture,
    rough: Camera,
    marks: &[Mark],
    pads: &[Glow],
    reach_px: f64,
) -> Option<(Camera, Vec<(usize, DVec2)>)> {
    const AGREES_WITHIN_PX: f64 = 3.0;
    let scale = rough.size.y / 1080.0;
    let find =
        |(index, pad): (usize, &Glow)| Some((index, pad.find(picture, &rough, reach_px * scale)?));
    let mut found: Vec<_> = pads.iter().enumerate().filter_map(find).collect();
    while found.len() + marks.len() >= FEWEST_MARKS {
        let own: Vec<_> = found
            .iter()
            .map(|(index, pixel)| Mark { world: pads[*index].world, pixel: *pixel })
            .collect();
        let camera = solve::refined(rough, &[&own, marks].concat());
        match own
            .iter()
            .map(|mark| mark.miss_px(&camera))
            .enumerate()
            .max_by(|a, b| a.1.total_cmp(&b.1))
        {
            Some((worst, miss_px)) if miss_px > AGREES_WITHIN_PX * scale => found.remove(worst),
            _ => return Some((camera, found)),
        };
    }
    None
}

pub(crate) fn whole(half_px: DVec2) -> IVec2 {
    half_px.round().as_ivec2().max(IVec2::ONE)
}

fn surroundings(half: IVec2) -> IVec2 {
    half * 2 + 2
}

fn orangeness(picture: &Picture, at: IVec2) -> f32 {
    let at = at.clamp(IVec2::ZERO, UVec2::from(picture.dimensions()).as_ivec2() - 1).as_uvec2();
    let [red, green, blue, _] = picture[(at.x, at.y)].0.map(f32::from);
    2.0 * red - green - blue
}

/// How orange a part of a picture is.
pub(crate) struct Orange {
    corner: IVec2,
    size: IVec2,
    sums: Sums,
}

impl Orange {
    pub fn of(picture: &Picture, corner: IVec2, size: IVec2) -> Self {
        let sums = Sums::of(size.as_uvec2().into(), |x, y| {
            orangeness(picture, corner + UVec2::new(x, y).as_ivec2())
        });
        Self { corner, size, sums }
    }

    /// How much more orange a spot is than its surroundings, and how orange those are.
    pub fn spot(&self, at: IVec2, half: IVec2) -> Option<[f64; 2]> {
        let at = at - self.corner;
        let outer = surroundings(half);
        if at.cmplt(outer).any() || (at + outer).cmpge(self.size).any() {
            return None;
        }
        let area = |half: IVec2| f64::from((half * 2 + 1).element_product());
        let sum = |half: IVec2| {
            self.sums.over((at - half).as_uvec2().into(), (at + half + 1).as_uvec2().into())
        };
        let surround = (sum(outer) - sum(half)) / (area(outer) - area(half));
        Some([sum(half) / area(half) - surround, surround])
    }
}
