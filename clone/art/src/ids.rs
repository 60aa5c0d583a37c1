//! The ids by which the game asks for content. A pack that has one of them replaces ours.

use soccar_sim::Hitbox;
use soccar_sim::shape::Court;

pub const STADIUM: &str = "stadium";
/// A level whose id starts with this is no arena.
pub const MENU_LEVELS: &str = "menu/";
/// A level whose id starts with this is only for replays.
pub const COURT_LEVELS: &str = "court/";
/// Dropshot's, damaged and then open. Each lies at its origin.
pub const BROKEN_TILES: [&str; 2] = ["court/damaged-tile", "court/open-tile"];
/// The car stands at its origin.
pub const SHOWROOM: &str = "menu/showroom";
pub const SHOP: &str = "menu/shop";
/// Its top is at the origin.
pub const TURNTABLE: &str = "showroom/turntable";
pub const FONT: &str = "interface";
pub const HEADING_FONT: &str = "interface/light";

pub const BALL: &str = "ball";
/// Snow Day's ball, with its axis along z.
pub const PUCK: &str = "puck";
/// What shows of the ball through a car.
pub const BALL_GLOW: &str = "ball/glow";
/// The rim that marks it from afar.
pub const BALL_OUTLINE: &str = "ball/outline";
/// Points along x.
pub const BALL_ARROW: &str = "ball/arrow";
/// The material of a body that a decal replaces.
pub const PAINT: &str = "car/paint";
/// Of radius 1, with its axle along y.
pub const WHEEL: &str = "car/wheel";
/// Of length 1, burning towards negative x.
pub const FLAME: &str = "car/flame";
pub const SMALL_PAD: &str = "pad/small";
pub const LARGE_PAD: &str = "pad/large";
/// Shown while a small pad can be taken.
pub const SMALL_PAD_CHARGE: &str = "pad/small-charge";
/// Shown while a large pad can be taken. Its origin is its centre.
pub const LARGE_PAD_CHARGE: &str = "pad/large-charge";

/// Started every tick, from each exhaust.
pub const BOOST_EFFECT: &str = "boost";
/// Started every tick, from each back wheel.
pub const SUPERSONIC_EFFECT: &str = "supersonic";
/// Started every tick, from each wheel that slides.
pub const SKID_EFFECT: &str = "skid";
/// Started every tick that the ball is fast.
pub const BALL_TRAIL_EFFECT: &str = "ball-trail";
/// Started every tick of a dodge, from each wheel.
pub const DODGE_EFFECT: &str = "dodge";
pub const PAD_RETURN_EFFECT: &str = "pad-return";
pub const JUMP_EFFECT: &str = "jump";
pub const SPARKS_EFFECT: &str = "sparks";
pub const PICKUP_EFFECT: &str = "pickup";
pub const DEMOLITION_EFFECT: &str = "demolition";
pub const GOAL_EFFECT: &str = "goal";

/// Where a body's exhausts end, left then right, in uu from the car's origin.
pub fn exhausts(hitbox: Hitbox) -> [glam::Vec3; 2] {
    let shape = hitbox.shape();
    [-0.24, 0.24].map(|y| shape.centre + shape.size / 2.0 * glam::Vec3::new(-1.0, y, -0.62))
}

/// The level that a replay is shown in.
pub fn court(court: Court) -> &'static str {
    match court {
        Court::Hoops => "court/hoops",
        Court::Dropshot => "court/dropshot",
        _ => STADIUM,
    }
}

/// The bodywork for a hitbox.
pub fn car_body(hitbox: Hitbox) -> &'static str {
    match hitbox {
        Hitbox::Octane => "car/octane",
        Hitbox::Dominus => "car/dominus",
        Hitbox::Plank => "car/plank",
        Hitbox::Breakout => "car/breakout",
        Hitbox::Hybrid => "car/hybrid",
        Hitbox::Merc => "car/merc",
    }
}

/// Each built-in arena's id starts with one of these.
pub(crate) const VENUES: [&str; 11] = [
    STADIUM,
    "linden-park",
    "neon-quarter",
    "kingsmoor",
    "palm-cove",
    "grand-terminus",
    "cloud-temple",
    "harvest-farm",
    "coral-dome",
    "red-mesa",
    "laurel-bowl",
];
/// The names of the placements that are played on, or against.
pub const FIELD: [&str; 8] =
    ["pitch", "ramps", "goal-frames", "goal-nets", "walls", "boards", "goal-posts", "hoops"];
/// A sound whose id starts with this is fetched only where it is heard.
pub const AMBIENCE_SOUNDS: &str = "ambience/";

/// The texture that stands for an arena in the menus.
pub fn thumbnail(arena: &str) -> String {
    format!("thumbnail/{arena}")
}
