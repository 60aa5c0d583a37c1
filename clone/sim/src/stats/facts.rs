//! Facts of scoring.

const SCORES: &str = "steps of players' scores in 32 real replays";
const NOTES: &str = "github.com/auoie/carball, notes/match-stats.md";
const CHECKED: &str =
    "github.com/auoie/carball, notes/match-stats.md; held to real replays by match/stats";

soccar_facts::ledger! {
    area "stats";
    /// Points for a goal, an assist, a save, an epic save, a shot and a touch.
    POINTS: [u32; 6] = [100, 50, 50, 75, 10, 2], Confirmed, SCORES;
    /// Points for a centre.
    CENTRE_POINTS: u32 = 10, Confirmed, CHECKED;
    /// Points for a clear.
    CLEAR_POINTS: u32 = 20, Confirmed, CHECKED;
    /// Points for an aerial goal, and for a bicycle goal.
    KIND_POINTS: u32 = 20, Confirmed, CHECKED;
    /// Points for every third goal, assist or save.
    THIRD_POINTS: u32 = 25, Confirmed, CHECKED;
    /// Points for an overtime goal, a seventh demolition, the post or the bar, a low five, a high five, and any other kind of goal.
    RARE_POINTS: [u32; 6] = [25, 20, 2, 5, 20, 20], Likely, NOTES;
    /// A touch scores only this long after the last that did, whoever made that. A kickoff's first never does.
    TOUCH_SCORES_EVERY_S: f32 = 1.0, Confirmed, CHECKED;
    /// A goal's red zone is a sphere of this radius. A shot counts only within it.
    RED_ZONE_UU: f32 = 2300.0, Confirmed, CHECKED;
    /// The height of that sphere's centre, over the middle of the goal line.
    RED_ZONE_HEIGHT_UU: f32 = 312.0, Likely, NOTES;
    /// A shot would reach the line within this time, at its speed towards it.
    SHOT_WITHIN_S: f32 = 1.5, Confirmed, CHECKED;
    /// By gravity alone, it would cross within this of the middle, and below this height.
    SHOT_WINDOW_UU: [f32; 2] = [1060.0, 788.0], Confirmed, CHECKED;
    /// A player's shots count once in this time.
    SHOT_EVERY_S: f32 = 5.0, Likely, NOTES;
    /// A player's saves count once in this time.
    SAVE_EVERY_S: f32 = 5.0, Likely, NOTES;
    /// The ball's radius, as the rules of scoring take it.
    BALL_RADIUS_UU: f32 = 95.49, Likely, NOTES;
    /// A save is epic with the ball's edge over the line, or within this time of it.
    EPIC_WITHIN_S: f32 = 0.25, Confirmed, CHECKED;
    /// For the latter, a car that is on its wheels must be faster than this.
    EPIC_CAR_UU_S: f32 = 500.0, Likely, NOTES;
    /// An assist is a team-mate's touch within this time before the scorer's last.
    ASSIST_WITHIN_S: f32 = 5.0, Confirmed, CHECKED;
    /// A long goal has crossed this much ground since its touch.
    LONG_GOAL_UU: f32 = 7000.0, Likely, NOTES;
    /// A backwards goal is struck this far behind the car's origin, without a dodge.
    BACKWARDS_UU: f32 = 40.0, Likely, NOTES;
    /// A bicycle goal is struck in a dodge, ahead of and above the origin, with the nose rising at this rate.
    BICYCLE_RAD_S: f32 = 4.36, Likely, NOTES;
    /// An aerial goal and a high five need this much air under the car.
    AERIAL_UU: f32 = 500.0, Confirmed, CHECKED;
    /// An aerial goal also needs this much speed between the car and the ball.
    AERIAL_UU_S: f32 = 100.0, Likely, NOTES;
    /// In a pool shot, the last touch is by an opponent who was bumped within this time.
    POOL_SHOT_S: f32 = 0.6, Likely, NOTES;
    /// The bar and a post, each as the centre and the half-sides of a box at positive x and y.
    FRAME_UU: [[[f32; 3]; 2]; 2] = [[[0.0, 5120.0, 626.8], [967.7, 65.6, 65.6]], [[896.0, 5120.0, 322.8], [68.8, 68.8, 366.0]]], Likely, NOTES;
    /// A hit on either scores once in this time.
    POST_EVERY_S: f32 = 0.1, Likely, NOTES;
}
