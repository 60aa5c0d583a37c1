//! The points of a court that can be marked in a real frame, by name, so that nobody types their coordinates.

use glam::{DVec2, DVec3};
use pitwall_vision::glow::Glow;
use soccar::sim::facts::{CAR_REST_HEIGHT_UU, KICKOFF_SPOTS};
use soccar::sim::shape::Court;
use soccar::sim::shape::facts::{BACK_WALL_UU, GOAL_HALF_WIDTH_UU, GOAL_HEIGHT_UU};

/// The heights of the middle of a small pad and of a large pad's orb. Thirteen real frames give 4.8 and 72.5.
const PAD_HEIGHTS_UU: [f64; 2] = [4.0, 73.0];
/// A small pad's glow stands this much higher than its middle.
const GLOW_ABOVE_UU: f64 = 4.0;
const RESTING_BALL_UU: f64 = 93.15;

#[derive(Clone, Debug)]
pub struct Point {
    pub name: String,
    /// What it is, for a list.
    pub about: String,
    pub world: DVec3,
    /// For a boost pad.
    pub glow: Option<Glow>,
}

/// The court that an arena is drawn on.
pub fn court_of(arena: &str) -> Court {
    match arena {
        "court/hoops" => Court::Hoops,
        "court/dropshot" => Court::Dropshot,
        _ => Court::Standard,
    }
}

pub fn outline(court: Court) -> pitwall_vision::Court {
    pitwall_vision::Court::new(
        &court.outline().iter().map(|corner| corner.as_dvec2()).collect::<Vec<_>>(),
    )
}

/// Blue's kickoff spots, as a resting car's position and yaw.
pub fn kickoff_spots() -> [(DVec3, f64); 5] {
    KICKOFF_SPOTS
        .map(|[x, y, yaw]| (glam::Vec3::new(x, y, CAR_REST_HEIGHT_UU).as_dvec3(), yaw.into()))
}

pub fn points(court: Court) -> Vec<Point> {
    let plain = |name: &str, about: &str, world| Point {
        name: name.into(),
        about: about.into(),
        world,
        glow: None,
    };
    let mut points = vec![
        plain(
            "ball",
            "the middle of the ball, at rest on the centre spot",
            DVec3::Z * RESTING_BALL_UU,
        ),
        plain("centre-spot", "the centre spot", DVec3::ZERO),
    ];
    for pad in court.pads() {
        let place = pad.position.truncate().as_dvec2();
        let world = place.extend(PAD_HEIGHTS_UU[usize::from(pad.large)]);
        let (kind, glow) = if pad.large {
            ("a large pad's orb", Glow { world, half_size_uu: DVec2::splat(30.0) })
        } else {
            (
                "a small pad",
                Glow {
                    world: world + DVec3::Z * GLOW_ABOVE_UU,
                    half_size_uu: DVec2::new(40.0, 12.0),
                },
            )
        };
        let half = ["in blue's half", "on the halfway line", "in orange's half"]
            [(place.y.clamp(-1.0, 1.0) + 1.0) as usize];
        let name = format!("pad({},{})", pad.position.x, pad.position.y);
        points.push(Point { name, about: format!("{kind}, {half}"), world, glow: Some(glow) });
    }
    if court == Court::Standard {
        for (team, end) in [("blue", -1.0), ("orange", 1.0)] {
            for (side, across) in [("left", end), ("right", -end)] {
                for (part, height) in [("top", GOAL_HEIGHT_UU), ("foot", 0.0)] {
                    let world =
                        glam::Vec3::new(across * GOAL_HALF_WIDTH_UU, end * BACK_WALL_UU, height);
                    let about = format!(
                        "{team}'s goal mouth: the {part} of its {side} post, on the inside"
                    );
                    points.push(plain(
                        &format!("{team}-goal/{side}-{part}"),
                        &about,
                        world.as_dvec3(),
                    ));
                }
            }
        }
    }
    points
}
