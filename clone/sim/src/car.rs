//! A car as the rest of the game sees it.

use glam::Vec3;
use serde::{Deserialize, Serialize};
use soccar_physics::{CarBodyConfig, CarControls, UserInfoType, WheelPairConfig, consts};

use crate::facts::SENSITIVITIES;
use crate::shape::Court;
use crate::{Body, Ranged};

/// A car whose origin is nearer than this to a surface under it stands on that surface.
const STANDING_UU: f32 = 42.0;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Team {
    #[default]
    Blue,
    Orange,
}

impl Team {
    pub const BOTH: [Self; 2] = [Self::Blue, Self::Orange];

    pub fn other(self) -> Self {
        Self::BOTH[1 - self.index()]
    }

    /// The sign of y at the goal that it attacks.
    pub fn attack(self) -> f32 {
        [1.0, -1.0][self.index()]
    }

    /// 0 for blue and 1 for orange, as the game numbers them.
    pub fn index(self) -> usize {
        self as usize
    }

    pub(crate) fn to_physics(self) -> soccar_physics::Team {
        match self {
            Self::Blue => soccar_physics::Team::Blue,
            Self::Orange => soccar_physics::Team::Orange,
        }
    }
}

/// The six families of collision box and wheels that car bodies share.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Hitbox {
    #[default]
    Octane,
    Dominus,
    Plank,
    Breakout,
    Hybrid,
    Merc,
}

/// A hitbox's dimensions, in uu from the car's origin.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct HitboxShape {
    pub size: Vec3,
    pub centre: Vec3,
    /// Front, then back.
    pub wheels: [WheelPair; 2],
}

/// The right-hand wheel of a mirrored pair.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct WheelPair {
    pub radius: f32,
    /// The hub when the wheel hangs free.
    pub hub: Vec3,
}

impl Hitbox {
    pub const ALL: [Self; 6] =
        [Self::Octane, Self::Dominus, Self::Plank, Self::Breakout, Self::Hybrid, Self::Merc];

    pub fn shape(self) -> HitboxShape {
        use consts::bullet_vehicle::MAX_SUSPENSION_TRAVEL;
        let config = self.to_physics();
        let pair = |wheels: WheelPairConfig| WheelPair {
            radius: wheels.wheel_radius,
            hub: Vec3::from(wheels.connection_point_offset)
                - Vec3::Z * (wheels.suspension_rest_length - MAX_SUSPENSION_TRAVEL),
        };
        HitboxShape {
            size: config.hitbox_size.into(),
            centre: config.hitbox_pos_offset.into(),
            wheels: [pair(config.front_wheels), pair(config.back_wheels)],
        }
    }

    /// From a point to the box of a car that is at `body`. It is zero inside.
    pub fn distance_uu(self, body: &Body, point: Vec3) -> f32 {
        let shape = self.shape();
        let local = body.rotation.inverse() * (point - body.position) - shape.centre;
        (local.abs() - shape.size / 2.0).max(Vec3::ZERO).length()
    }

    pub(crate) fn to_physics(self) -> CarBodyConfig {
        match self {
            Self::Octane => CarBodyConfig::OCTANE,
            Self::Dominus => CarBodyConfig::DOMINUS,
            Self::Plank => CarBodyConfig::PLANK,
            Self::Breakout => CarBodyConfig::BREAKOUT,
            Self::Hybrid => CarBodyConfig::HYBRID,
            Self::Merc => CarBodyConfig::MERC,
        }
    }
}

/// What a driver asks of a car for one tick. Axes run from -1 to 1.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Controls {
    pub throttle: f32,
    pub steer: f32,
    /// Positive lifts the nose.
    pub pitch: f32,
    pub yaw: f32,
    pub roll: f32,
    pub jump: bool,
    pub boost: bool,
    pub powerslide: bool,
}

impl Controls {
    pub(crate) fn to_physics(self) -> CarControls {
        let axis = |value: f32| if value.is_nan() { 0.0 } else { value.clamp(-1.0, 1.0) };
        CarControls {
            throttle: axis(self.throttle),
            steer: axis(self.steer),
            pitch: axis(self.pitch),
            yaw: axis(self.yaw),
            roll: axis(self.roll),
            jump: self.jump,
            boost: self.boost,
            handbrake: self.powerslide,
        }
    }

    pub(crate) fn from_physics(controls: CarControls) -> Self {
        let CarControls { throttle, steer, pitch, yaw, roll, jump, boost, handbrake } = controls;
        Self { throttle, steer, pitch, yaw, roll, jump, boost, powerslide: handbrake }
    }
}

/// The settings of a driver's that the car applies to their controls.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Handling {
    /// A second jump is a dodge when pitch, yaw and roll add up to this.
    pub dodge_dead_zone: f32,
    /// Multiplies steering.
    pub steering_sensitivity: f32,
    /// Multiplies pitch, yaw and roll, but not for a dodge or for cancelling one.
    pub air_sensitivity: f32,
}

impl Default for Handling {
    /// A bot's.
    fn default() -> Self {
        Self {
            dodge_dead_zone: CarBodyConfig::OCTANE.dodge_deadzone,
            steering_sensitivity: 1.0,
            air_sensitivity: 1.0,
        }
    }
}

impl Handling {
    pub fn ranges(&self) -> [Ranged; 3] {
        [
            Ranged::new("dodge_dead_zone", self.dodge_dead_zone, [0.1, 1.0]),
            Ranged::new("steering_sensitivity", self.steering_sensitivity, SENSITIVITIES),
            Ranged::new("air_sensitivity", self.air_sensitivity, SENSITIVITIES),
        ]
    }
}

/// Where a wheel meets something.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct WheelContact {
    pub point: Vec3,
    pub normal: Vec3,
    pub on_ball: bool,
}

/// A car after a tick.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Car {
    pub team: Team,
    pub hitbox: Hitbox,
    pub body: Body,
    pub controls: Controls,
    /// From 0 to 100.
    pub boost: f32,
    /// Three or more wheels touch something.
    pub on_ground: bool,
    pub jumping: bool,
    pub flipping: bool,
    /// A jump or a flip is in hand.
    pub can_flip: bool,
    /// Since it was last on the ground: it has jumped, jumped again, and dodged.
    pub has_used: [bool; 3],
    /// While a jump has left a flip in hand.
    pub flip_lapses_in_s: Option<f32>,
    pub since_flip_s: f32,
    pub respawns_in_s: f32,
    pub boosting: bool,
    pub supersonic: bool,
    pub demolished: bool,
    /// Front right, front left, back right, back left.
    pub wheels: [Option<WheelContact>; 4],
}

impl Car {
    pub(crate) fn from_physics(
        team: Team,
        hitbox: Hitbox,
        state: &soccar_physics::CarState,
    ) -> Self {
        Self {
            team,
            hitbox,
            body: Body::from_physics(
                &state.phys,
                consts::car::MAX_SPEED,
                consts::car::MAX_ANG_SPEED,
            ),
            controls: Controls::from_physics(state.controls),
            boost: state.boost,
            on_ground: state.is_on_ground(),
            jumping: state.is_jumping,
            flipping: state.is_flipping,
            can_flip: state.has_flip_or_jump(),
            has_used: [state.has_jumped, state.has_double_jumped, state.has_flipped],
            flip_lapses_in_s: (state.has_jumped
                && !state.is_on_ground()
                && state.has_flip_or_jump())
            .then_some(consts::car::jump::DOUBLEJUMP_MAX_DELAY - state.air_time_since_jump),
            since_flip_s: state.flip_time,
            respawns_in_s: state.demo_respawn_timer,
            boosting: state.is_boosting,
            supersonic: state.is_supersonic,
            demolished: state.is_demoed,
            wheels: state.wheels_with_contact().map(|hit| {
                hit.map(|hit| WheelContact {
                    point: hit.hit_point.into(),
                    normal: hit.hit_normal.into(),
                    on_ball: hit.user_info == UserInfoType::Ball,
                })
            }),
        }
    }
}

/// A state to put a car in.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
#[non_exhaustive]
pub struct CarPlacement {
    pub body: Body,
    pub boost: f32,
    /// The jump and the flip are spent, until the wheels next touch something.
    pub flip_used: bool,
}

impl CarPlacement {
    pub fn new(body: Body, boost: f32) -> Self {
        Self { body, boost, flip_used: false }
    }
}

#[doc(hidden)]
impl Car {
    /// A car of which only the body is known, as in a replay file. Its wheels are put on whatever of `court` they
    /// reach. With no body, it is demolished.
    pub fn from_body(team: Team, hitbox: Hitbox, body: Option<Body>, court: Court) -> Self {
        let demolished = body.is_none();
        let body = body.unwrap_or_default();
        let (distance_uu, normal) = court.nearest_surface(body.position);
        let on_ground =
            !demolished && distance_uu.abs() < STANDING_UU && normal.dot(body.up()) > 0.85;
        // The court's curves are only close to the game's, so off the floor the springs stay at rest.
        let height_uu =
            if normal == Vec3::Z { distance_uu.max(8.0) } else { crate::facts::CAR_REST_HEIGHT_UU };
        let pairs = hitbox.shape().wheels;
        let wheel = |index: usize| {
            let hub = pairs[index / 2].hub * Vec3::new(1.0, [1.0, -1.0][index % 2], 0.0);
            let point = body.position + body.rotation * hub - normal * height_uu;
            on_ground.then_some(WheelContact { point, normal, on_ball: false })
        };
        Self {
            team,
            hitbox,
            body,
            controls: Controls::default(),
            boost: 0.0,
            on_ground,
            jumping: false,
            flipping: false,
            can_flip: true,
            has_used: [false; 3],
            flip_lapses_in_s: None,
            since_flip_s: 0.0,
            respawns_in_s: 0.0,
            boosting: false,
            supersonic: body.velocity.length()
                >= soccar_physics::consts::car::supersonic::START_SPEED,
            demolished,
            wheels: std::array::from_fn(wheel),
        }
    }
}
