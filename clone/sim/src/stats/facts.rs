//! Facts of scoring. The game publishes no threshold, so they are fitted to what it awarded.

const SCORES: &str = "steps of players' scores in 32 real replays";
const GUIDES: &str = "community guides, and a few steps of scores in real replays";
const FITTED: &str = "fitted to replays/match; held to real replays by match/stats";
const ROUGH: &str = "fitted to steps of score in replays/match, which do not name the award";
const UNKNOWN: &str = "not recovered";

soccar_facts::ledger! {
    area "stats";
    /// Points for a goal, an assist, a save, an epic save, a shot and a touch.
    POINTS: [u32; 6] = [100, 50, 50, 75, 10, 2], Confirmed, SCORES;
    /// Points for a centre, a clear, a goal's kind, an overtime goal, a third of anything, and a seventh demolition.
    EXTRA_POINTS: [u32; 6] = [10, 20, 20, 25, 25, 20], Likely, GUIDES;
    /// A player's touches score once in this time.
    TOUCH_SCORES_EVERY_S: f32 = 1.0, Likely, SCORES;
    /// The ball threatens a goal only within this of the middle of its mouth.
    RED_ZONE_UU: f32 = 2500.0, Likely, FITTED;
    /// And only if free flight would take it to the line within this time.
    SHOT_WITHIN_S: f32 = 1.5, Likely, FITTED;
    /// And within this of the middle, and below this height: a little more than the frame.
    SHOT_WINDOW_UU: [f32; 2] = [1100.0, 800.0], Likely, FITTED;
    /// A player's shots count once in this time.
    SHOT_EVERY_S: f32 = 2.0, Likely, FITTED;
    /// A save is epic with the ball this near to the line.
    EPIC_WITHIN_S: f32 = 0.33, Likely, ROUGH;
    /// An assist is a team-mate's touch within this time before the scorer's last.
    ASSIST_WITHIN_S: f32 = 5.0, Likely, FITTED;
    /// A clear takes the ball out of the red zone within this time.
    CLEAR_WITHIN_S: f32 = 2.0, Likely, ROUGH;
    /// A centre takes the ball into the other red zone from at least this far to the side.
    CENTRE_FROM_UU: f32 = 1500.0, StandIn, ROUGH;
    /// A long goal is struck from at least this far: the far third.
    LONG_GOAL_UU: f32 = 6830.0, Likely, GUIDES;
    /// A backwards goal is struck while reversing at this speed.
    BACKWARDS_UU_S: f32 = 300.0, StandIn, UNKNOWN;
    /// A bicycle goal is struck upside down, while pitching back at this rate.
    BICYCLE_RAD_S: f32 = 3.0, StandIn, UNKNOWN;
}
