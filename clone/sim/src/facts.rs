//! Facts of play. Those that RocketSim owns are read from it, so that each is written once.

use soccar_physics::consts;

const ROCKETSIM: &str = "rocketsim 0.3.4";
const BALL_CHECKED: &str = "rocketsim 0.3.4; held to real replays by physics/ball-flights";
const CAR_CHECKED: &str = "rocketsim 0.3.4; held to real recordings by physics/driving";
const REPLAYS: &str = "32 real replays in github.com/rlrml/subtr-actor, assets/";
const RLBOT_WIKI: &str = "github.com/RLBot/wiki, useful-game-values.md";
const RLBOT_SCHEMA: &str = "github.com/RLBot/flatbuffers-schema, gamedata.fbs";
const BLASTS: &str = "cars' velocities across the 15 goals of replays/match from 2025 and 2026";
const UNKNOWN: &str = "not recovered";

soccar_facts::ledger! {
    area "play";
    /// Physics ticks in a second.
    TICKS_PER_S: u32 = consts::TICK_RATE as u32, Confirmed, "RLBot physics logs";
    /// Acceleration along z.
    GRAVITY_UU_S2: f32 = consts::GRAVITY_Z, Confirmed, BALL_CHECKED;
    /// Radius of the ball's collision sphere.
    BALL_RADIUS_UU: f32 = consts::ball::get_radius(soccar_physics::GameMode::Soccar), Confirmed, BALL_CHECKED;
    /// Height of the ball's centre when it has come to rest.
    BALL_REST_HEIGHT_UU: f32 = consts::ball::REST_Z, Likely, ROCKETSIM;
    /// Height of the ball's centre at a kickoff.
    BALL_KICKOFF_HEIGHT_UU: f32 = 92.75, Confirmed, "github.com/auoie/carball, engine/README.md; the kickoffs of replays/match from 2025 and 2026";
    /// The ball's top speed.
    BALL_MAX_SPEED_UU_S: f32 = consts::ball::MAX_SPEED, Likely, ROCKETSIM;
    /// A car's top speed.
    CAR_MAX_SPEED_UU_S: f32 = consts::car::MAX_SPEED, Confirmed, CAR_CHECKED;
    /// A car stays supersonic for a second above the first speed, once it has reached the second.
    SUPERSONIC_UU_S: [f32; 2] = [consts::car::supersonic::MAINTAIN_MIN_SPEED, consts::car::supersonic::START_SPEED], Likely, ROCKETSIM;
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
    /// A goal's replay, unless it is skipped.
    GOAL_REPLAY_S: u32 = 9, Likely, REPLAYS;
    /// A match's length.
    MATCH_MINUTES: f32 = 5.0, Confirmed, REPLAYS;
    /// The clock starts after this long, even if nobody has touched a kickoff.
    UNTOUCHED_KICKOFF_S: u32 = 5, Confirmed, REPLAYS;
    /// A team may forfeit after this much play.
    FORFEIT_AFTER_S: u32 = 90, Confirmed, REPLAYS;
    /// The length of a limited overtime.
    LIMITED_OVERTIME_S: u32 = 300, Confirmed, "github.com/RLBot/flatbuffers-schema, matchconfig.fbs";
    /// Blue's respawn spots from the driver's left, as x, y and yaw in degrees.
    RESPAWN_SPOTS: [[f32; 3]; 4] = [[2688.0, -4608.0, 90.0], [2304.0, -4608.0, 90.0], [-2304.0, -4608.0, 90.0], [-2688.0, -4608.0, 90.0]], Confirmed, RLBOT_WIKI;
    /// Blue's kickoff spots in Heatseeker.
    HEATSEEKER_SPOTS: [[f32; 3]; 4] = [[-1000.0, -4620.0, 90.0], [1000.0, -4620.0, 90.0], [-2000.0, -4620.0, 90.0], [2000.0, -4620.0, 90.0]], Likely, ROCKETSIM;
    /// The puck's radius.
    PUCK_RADIUS_UU: f32 = consts::snowday::PUCK_RADIUS, Likely, ROCKETSIM;
    /// The puck's thickness.
    PUCK_HEIGHT_UU: f32 = consts::snowday::PUCK_HEIGHT, Likely, ROCKETSIM;
    /// A goal's blast throws the cars within this of the ball.
    BLAST_REACH_UU: f32 = 1400.0, Likely, BLASTS;
    /// It adds this speed. Most cars end at their top speed, so the true figure may be higher.
    BLAST_UU_S: f32 = 3000.0, StandIn, BLASTS;
    /// The share of it that is upwards.
    BLAST_LIFT: f32 = 0.3, StandIn, BLASTS;
    /// Boost gained in a second by a slow recharge, and by a rapid one.
    RECHARGES_PER_S: [f32; 2] = [10.0, 25.0], StandIn, UNKNOWN;
    /// From a match's end to its highlights.
    WINNER_S: u32 = 3, StandIn, UNKNOWN;
    /// The most goals in the highlights.
    HIGHLIGHTS: usize = 3, StandIn, UNKNOWN;
    /// The length of each.
    HIGHLIGHT_S: u32 = 5, StandIn, UNKNOWN;
}
