//! Facts of play. Those that RocketSim owns are read from it, so that each is written once.

use soccar_physics::consts;

const ROCKETSIM: &str = "rocketsim 0.3.4";
const BALL_CHECKED: &str = "rocketsim 0.3.4; held to real replays by physics/ball-flights";
const CAR_CHECKED: &str = "rocketsim 0.3.4; held to real recordings by physics/driving";
const REPLAYS: &str = "32 real replays in github.com/rlrml/subtr-actor, assets/";
const RLBOT_WIKI: &str = "github.com/RLBot/wiki, useful-game-values.md";
const RLBOT_SCHEMA: &str = "github.com/RLBot/flatbuffers-schema, gamedata.fbs";

soccar_facts::ledger! {
    area "play";
    /// Physics ticks in a second.
    TICKS_PER_S: u32 = consts::TICK_RATE as u32, Confirmed, "RLBot physics logs";
    /// Acceleration along z.
    GRAVITY_UU_S2: f32 = consts::GRAVITY_Z, Confirmed, BALL_CHECKED;
    /// Radius of the ball's collision sphere.
    BALL_RADIUS_UU: f32 = consts::ball::get_radius(soccar_physics::GameMode::Soccar), Confirmed, BALL_CHECKED;
    /// Height of the ball's centre at a kickoff.
    BALL_REST_HEIGHT_UU: f32 = consts::ball::REST_Z, Likely, ROCKETSIM;
    /// The ball's top speed.
    BALL_MAX_SPEED_UU_S: f32 = consts::ball::MAX_SPEED, Likely, ROCKETSIM;
    /// A car's top speed.
    CAR_MAX_SPEED_UU_S: f32 = consts::car::MAX_SPEED, Confirmed, CAR_CHECKED;
    /// Height of a resting Octane's origin.
    CAR_REST_HEIGHT_UU: f32 = consts::car::spawn::REST_Z, Confirmed, CAR_CHECKED;
    /// Boost that a car starts with, out of 100.
    KICKOFF_BOOST: f32 = consts::car::boost::SPAWN_AMOUNT, Likely, ROCKETSIM;
    /// Time that a large pad takes to return.
    LARGE_PAD_RETURN_S: f32 = consts::boost_pads::COOLDOWN_BIG, Confirmed, RLBOT_SCHEMA;
    /// Time that a small pad takes to return.
    SMALL_PAD_RETURN_S: f32 = consts::boost_pads::COOLDOWN_SMALL, Confirmed, RLBOT_SCHEMA;
    /// Time from a demolition to the respawn.
    RESPAWN_S: f32 = consts::car::spawn::RESPAWN_TIME, Confirmed, REPLAYS;
    /// Blue's kickoff spots as x, y and yaw in degrees. Orange's are their half-turn.
    KICKOFF_SPOTS: [[f32; 3]; 5] = [
        [-2048.0, -2560.0, 45.0],
        [2048.0, -2560.0, 135.0],
        [-256.0, -3840.0, 90.0],
        [256.0, -3840.0, 90.0],
        [0.0, -4608.0, 90.0],
    ], Confirmed, RLBOT_WIKI;
    /// A kickoff's countdown: one blank second, then 3, 2, 1.
    COUNTDOWN_S: u32 = 4, Confirmed, REPLAYS;
    /// Live play after a goal.
    AFTER_GOAL_S: u32 = 3, Likely, REPLAYS;
}
