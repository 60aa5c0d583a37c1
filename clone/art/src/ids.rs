//! The ids by which the game asks for content. A pack that has one of them replaces ours.

use soccar_sim::Hitbox;

pub const STADIUM: &str = "stadium";
pub const FONT: &str = "interface";

pub const BALL: &str = "ball";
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

pub const ENGINE_SOUND: &str = "engine";
pub const BOOST_SOUND: &str = "boost";
pub const BALL_HIT_SOUND: &str = "ball-hit";
pub const BALL_BOUNCE_SOUND: &str = "ball-bounce";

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
