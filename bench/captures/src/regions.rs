//! Sorts the pixels of our frame into regions, by their owners in the id buffer.

use glam::{DVec2, UVec2};
use pitwall_checks::judge::frames;
use pitwall_compare::picture::{Picture, Rect};
use pitwall_session::render::Frame;
use pitwall_vision::{Camera, Region, RegionMap, inside_the_bars, moves_with_the_player};
use soccar::Game;

/// The stadium's floor is plated in front of each goal: within this x, and beyond this y.
const PLATES_UU: DVec2 = DVec2::new(1900.0, 3700.0);

/// How well our frame matches the real one.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Match {
    /// Only the large regions can be relied on.
    LikeView,
    /// The camera is the same. With `has_the_car`, so is the player's car.
    Solved {
        has_the_car: bool,
    },
    Menu,
}

/// The game's camera, in a frame of this size.
pub(crate) fn camera_of(game: &Game, size: [u32; 2]) -> Camera {
    let view = game.view();
    let level = pitwall_vision::Pose {
        position: view.eye.as_dvec3().into(),
        rotation: [0.0; 3],
        fov: view.fov_deg.into(),
    };
    Camera { axes: view.axes.as_dmat3(), ..level.camera(size) }
}

/// The regions for `real`, which has the shape of `frame`. They leave out `ignore`, and any black bars.
pub(crate) fn of_frame(
    frame: &Frame,
    game: &Game,
    real: &Picture,
    ignore: &[Rect],
    quality: Match,
) -> RegionMap {
    let size: [u32; 2] = real.dimensions().into();
    let camera = camera_of(game, size);
    let inside = inside_the_bars(real);
    let interface = frames::interface_pixels(frame);
    let has_plates = game.config().arena.starts_with("stadium");
    let ours = UVec2::from(frame.picture.dimensions());
    RegionMap::of(size, |pixel| {
        let [x, y] = pixel.as_uvec2().to_array();
        if !inside.contains(x, y) || ignore.iter().any(|rect| rect.contains(x, y)) {
            return None;
        }
        let at = (pixel / camera.size * ours.as_dvec2()).as_uvec2();
        let index = (at.y * ours.x + at.x) as usize;
        let owner = frame.owners.names.get(*frame.owners.pixels.get(index)? as usize)?;
        let region = region_of(owner);
        match quality {
            Match::Menu => interface[index].then_some(Region::Interface),
            Match::Solved { has_the_car: true } if region == Some(Region::Car) => region,
            Match::LikeView | Match::Solved { has_the_car: false }
                if moves_with_the_player(pixel / camera.size) =>
            {
                None
            }
            Match::LikeView if region == Some(Region::Crowd) => Some(Region::Stands),
            Match::LikeView => {
                region.filter(|own| [Region::Pitch, Region::Stands, Region::Sky].contains(own))
            }
            Match::Solved { .. } if region == Some(Region::Pitch) && has_plates => {
                let ray = camera.ray(pixel);
                let place = (camera.position - ray * camera.position.z / ray.z).abs();
                Some(if place.x < PLATES_UU.x && place.y > PLATES_UU.y {
                    Region::Plates
                } else {
                    Region::Pitch
                })
            }
            Match::Solved { .. } => region.filter(|own| *own != Region::Car),
        }
    })
}

fn region_of(owner: &str) -> Option<Region> {
    let name = owner.split('/').next().unwrap_or_default();
    let is_in_play = ["hud", "pad(", "ball", "car", "effect", "particle"]
        .iter()
        .any(|start| name.starts_with(start));
    match name {
        "pitch" => Some(Region::Pitch),
        "ramps" | "boards" => Some(Region::Ramps),
        "goal-frames" | "goal-nets" | "goal-posts" => Some(Region::Goal),
        "crowd" => Some(Region::Crowd),
        "sky" | "clouds" => Some(Region::Sky),
        "car" => Some(Region::Car),
        _ if is_in_play => None,
        _ => Some(Region::Stands),
    }
}
