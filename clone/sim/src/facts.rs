//! Facts of play. Those that RocketSim owns are read from it, so that each is written once.

use soccar_physics::consts;

const ROCKETSIM: &str = "rocketsim 0.3.4";
const BALL_CHECKED: &str = "rocketsim 0.3.4; held to real replays by physics/ball-flights";
const CAR_CHECKED: &str = "rocketsim 0.3.4; held to real recordings by physics/driving";
const MEASURED: &str = "rocketsim 0.3.4; held to real replays by match/figures";
const REPLAYS: &str = "32 real replays in github.com/rlrml/subtr-actor, assets/";
const RLBOT_WIKI: &str = "github.com/RLBot/wiki, useful-game-values.md";
const RLBOT_SCHEMA: &str = "github.com/RLBot/flatbuffers-schema, gamedata.fbs";
const RULES: &str = "github.com/auoie/carball, notes/match-rules-audit.md";
const ENDING: &str = "github.com/auoie/carball, notes/match-intro-outro.md";
const BLAST: &str =
    "github.com/auoie/carball, notes/match-rules-audit.md; held to real replays by match/blast";
const GOAL_REPLAY: &str = "github.com/auoie/carball, notes/match-rules-audit.md; held to real replays by match/replay-length";

soccar_facts::ledger! {
    area "play";
    /// Physics ticks in a second.
    TICKS_PER_S: u32 = consts::TICK_RATE as u32, Confirmed, "RLBot physics logs";
    /// Acceleration along z.
    GRAVITY_UU_S2: f32 = consts::GRAVITY_Z, Confirmed, BALL_CHECKED;
    /// Radius of the ball's collision sphere.
    BALL_RADIUS_UU: f32 = consts::ball::get_radius(soccar_physics::GameMode::Soccar), Confirmed, BALL_CHECKED;
    /// Height of the ball's centre when it has come to rest.
    BALL_REST_HEIGHT_UU: f32 = consts::ball::REST_Z, Confirmed, MEASURED;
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
    KICKOFF_BOOST: f32 = consts::car::boost::SPAWN_AMOUNT, Confirmed, MEASURED;
    /// The boost that a second of boosting uses.
    BOOST_USED_PER_S: f32 = consts::car::boost::USED_PER_SECOND, Confirmed, MEASURED;
    /// What a small pad gives.
    SMALL_PAD_BOOST: f32 = consts::boost_pads::BOOST_AMOUNT_SMALL, Confirmed, MEASURED;
    /// The least sensitivity of steering or in the air, which is the default, and the most.
    SENSITIVITIES: [f32; 2] = [1.0, 10.0], Likely, "github.com/auoie/carball, notes/input.md";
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
    /// The cars wait this long before a match's first countdown.
    WARM_UP_S: u32 = 3, Likely, ENDING;
    /// The spots are shuffled once a match, and each kickoff moves every player on by so many.
    KICKOFF_ADVANCE: usize = 1, Confirmed, "github.com/auoie/carball, notes/match-rules-audit.md; held to real replays by match/kickoff-order";
    /// Live play after a goal, in the game's time.
    AFTER_GOAL_S: u32 = 3, Confirmed, "github.com/auoie/carball, notes/match-rules-audit.md; held to real replays by match/timings";
    /// The game's speed after a goal is linear through these points, each a time of the game's and a speed.
    GOAL_SLOW_MOTION: [[f32; 2]; 3] = [[0.125, 1.0], [0.225, 0.1875], [0.625, 1.0]], Confirmed, "github.com/auoie/carball, notes/match-rules-audit.md; held to real replays by match/slow-motion";
    /// A goal's replay starts this long before the scoring touch.
    REPLAY_BEFORE_TOUCH_S: u32 = 2, Confirmed, GOAL_REPLAY;
    /// It starts at least the first time before the goal, and at most the second.
    REPLAY_BEFORE_GOAL_S: [u32; 2] = [6, 10], Confirmed, GOAL_REPLAY;
    /// It is slowed from this long before the scoring touch to this long after it, and by this factor.
    REPLAY_SLOW_MOTION: ([f32; 2], u8) = ([0.25, 0.1], 4), Likely, RULES;
    /// It is also slowed for this long before the goal, if a defender was then this near to the ball.
    REPLAY_NEAR_SAVE: [f32; 2] = [0.25, 343.0], Likely, RULES;
    /// A match's length.
    MATCH_MINUTES: f32 = 5.0, Confirmed, REPLAYS;
    /// The clock starts after this long, even if nobody has touched a kickoff.
    UNTOUCHED_KICKOFF_S: u32 = 5, Confirmed, REPLAYS;
    /// A team may forfeit after this much play.
    FORFEIT_AFTER_S: u32 = 90, Confirmed, REPLAYS;
    /// The same in a casual match online.
    CASUAL_FORFEIT_AFTER_S: u32 = 60, Likely, RULES;
    /// A vote to forfeit lapses this long after it was first cast.
    FORFEIT_VOTE_S: u32 = 20, Likely, RULES;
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
    /// A goal's blast is a front that dies this far from the ball.
    BLAST_REACH_UU: f32 = 3000.0, Confirmed, BLAST;
    /// The front's speed.
    BLAST_FRONT_UU_S: f32 = 10_000.0, Confirmed, BLAST;
    /// It adds this speed once to each car, times the share of its reach that is left, to this power.
    BLAST_UU_S: [f32; 2] = [5000.0, 0.1], Confirmed, BLAST;
    /// It pushes away from a point this far behind the ball, and this far below it.
    BLAST_FROM_UU: [f32; 2] = [500.0, 500.0], Confirmed, BLAST;
    /// It meets a car as a box with these half-sides.
    BLAST_TARGET_UU: [f32; 3] = [48.0, 48.0, 32.0], Likely, RULES;
    /// Boost gained in a second by a slow recharge, and by a rapid one.
    RECHARGES_PER_S: [f32; 2] = [6.66, 16.66], Likely, "github.com/auoie/carball, notes/mutators.md";
    /// Either starts this long after the last boost.
    RECHARGE_AFTER_S: f32 = 2.0, Likely, "github.com/auoie/carball, notes/mutators.md";
    /// From a match's end to its podium. Nothing moves meanwhile.
    WINNER_S: u32 = 3, Likely, ENDING;
    /// From the podium to the results.
    PODIUM_S: f32 = 5.3, Likely, ENDING;
    /// Blue's places on the podium as x, y and yaw in degrees, the best player's first.
    PODIUM_SPOTS: [[f32; 3]; 4] = [[-40.0, -1670.0, 124.0], [-200.0, -1795.0, 47.0], [150.0, -1820.0, 148.0], [-115.0, -2020.0, 166.0]], Likely, ENDING;
    /// A jump on the podium pushes for no longer than this.
    PODIUM_JUMP_S: f32 = 0.085, Likely, ENDING;
    /// The winners' own goal explodes this long into the podium.
    PODIUM_EXPLOSION_S: f32 = 0.6, Likely, ENDING;
    /// From the results to the highlights behind them.
    HIGHLIGHTS_AFTER_S: u32 = 1, Likely, ENDING;
    /// A highlight starts this long before its goal or save, and lasts this long.
    HIGHLIGHT_S: [u32; 2] = [4, 7], Likely, ENDING;
}

/// The whole ticks in a time.
pub const fn ticks_in(time_s: f32) -> u32 {
    (time_s * TICKS_PER_S as f32 + 0.5) as u32
}
