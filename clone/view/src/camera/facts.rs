//! Facts of the camera. No log of it is public, and clips test only some of them, so none is graded above likely.
//! A rotator unit is 1/65536 of a turn. A rate is the k of `x += (target - x)(1 - exp(-k dt))`.

const NOTES: &str = "github.com/auoie/carball, notes/camera.md";
const MEASURED: &str = "github.com/auoie/carball, notes/camera.md; measured by github.com/samolajide23/rl-airroll-trainer";
const SHAKES: &str = "github.com/auoie/carball, notes/camera-shakes.md";
const RUMBLE: &str = "github.com/auoie/carball, notes/rumble.md";
const STATES: &str = "github.com/auoie/carball, notes/camera-respawn-goal.md";
const REPLAY: &str = "github.com/auoie/carball, client/src/camera/replayCamera.ts";
const ENDING: &str = "github.com/auoie/carball, notes/match-intro-outro.md";

/// How one event moves the view.
#[derive(Clone, Copy, Debug)]
pub struct Shake {
    /// Its length, and the times that it takes to fade in and out.
    pub times_s: [f32; 3],
    /// Pitch, yaw and roll, each as rotator units and rad/s.
    pub turn: [[f32; 2]; 3],
    /// The world's x, y and z, each as uu and rad/s.
    pub shift: [[f32; 2]; 3],
    /// Each axis starts at a random time in the first second of its wave.
    pub has_random_phase: bool,
}

const STILL: [f32; 2] = [0.0; 2];
const NO_SHAKE: Shake =
    Shake { times_s: [0.0; 3], turn: [STILL; 3], shift: [STILL; 3], has_random_phase: false };

soccar_facts::ledger! {
    area "camera";
    /// How fast the blend from air to ground rises, and falls.
    GROUND_BLEND_PER_S: [f32; 2] = [2.0, 4.0], Likely, MEASURED;
    /// Rate of the offset from the car to the focus.
    OFFSET_RATE: f32 = 2.03, Likely, MEASURED;
    /// Rate of the lagging copy of the focus.
    LAG_RATE: f32 = 6.32, Likely, NOTES;
    /// The furthest that the focus lags.
    LAG_LIMIT_UU: f32 = 100.0, Likely, NOTES;
    /// Rate of the ground's normal.
    NORMAL_RATE: f32 = 10.46, Likely, MEASURED;
    /// On a slope the aim leans off the surface by its pitch over this.
    SLOPE_LEAN_UNITS: f32 = 48_000.0, Likely, NOTES;
    /// Rate of the rotation on floors, and on walls.
    TURN_RATES: [f32; 2] = [13.39, 2.03], Likely, MEASURED;
    /// Full stiffness multiplies those rates by this.
    STIFF_TURN_FACTOR: f32 = 3.427, Likely, NOTES;
    /// In the air, the share of the turn made in a frame: at rest, and at top speed.
    AIR_TURN_SHARES: [f32; 2] = [35.0 / 60.0, 10.0 / 60.0], Likely, NOTES;
    /// Distance gained for each uu/s of speed along the view, at no stiffness.
    PULL_BACK_S: f32 = 0.05, Likely, NOTES;
    /// The most distance that reversing takes away.
    PULL_IN_LIMIT_UU: f32 = 50.0, Likely, NOTES;
    /// Rate of the distance.
    DISTANCE_RATE: f32 = 4.14, Likely, MEASURED;
    /// Field of view gained at top speed, and when supersonic.
    FOV_GAINS_DEG: [f32; 2] = [5.0, 10.0], Likely, MEASURED;
    /// How fast each of those is approached.
    FOV_SPEEDS_DEG_S: [f32; 2] = [25.0, 40.0], Likely, MEASURED;
    /// Roll, as a share of the pitch of the car's right axis.
    ROLL_SHARE: f32 = -0.1, Likely, NOTES;
    /// The ball cam's focus rises by this for each unit of pitch to the ball.
    BALL_RISE_UU_PER_UNIT: f32 = 0.005, Likely, NOTES;
    /// The pitch to the ball at which the ball cam starts to tilt, and at which it tilts fully.
    BALL_TILT_UNITS: [f32; 2] = [4000.0, 8000.0], Likely, NOTES;
    /// The share of that pitch which it then takes.
    BALL_TILT_SHARE: f32 = 0.8, Likely, NOTES;
    /// Rate of the ball cam's rotation.
    BALL_TURN_RATE: f32 = 8.59, Likely, NOTES;
    /// A switch of camera takes this at transition speed 1, and no time at 2. It eases out as a square.
    TRANSITION_S: f32 = 0.5, Likely, MEASURED;
    /// The swivel's yaw at rest, and at the speed below.
    SWIVEL_YAW_UNITS: [f32; 2] = [22_500.0, 18_000.0], Likely, MEASURED;
    /// The speed at which the swivel's yaw is narrowest.
    SWIVEL_NARROWEST_UU_S: f32 = 2500.0, Likely, MEASURED;
    /// The swivel's pitch up, and down.
    SWIVEL_PITCH_UNITS: [f32; 2] = [5500.0, 8900.0], Likely, MEASURED;
    /// The swivel's stick is scaled by the field of view over this.
    SWIVEL_FOV_DEG: f32 = 90.0, Likely, NOTES;
    /// The swivel returns this many times as fast as it leaves.
    SWIVEL_RETURN_FACTOR: f32 = 2.0, Likely, MEASURED;
    /// The eye stays this far above the floor.
    MIN_EYE_HEIGHT_UU: f32 = 10.0, Likely, NOTES;
    /// Over a wreck: the distance, the field of view in degrees, and the blend to them in seconds.
    WRECK_VIEW: [f32; 3] = [400.0, 120.0, 0.25], Likely, NOTES;
    /// The time from a demolition until the camera leaves for the spot where the car will return.
    WRECK_HELD_S: f32 = 2.5, Likely, NOTES;
    /// The blend to a spot that the player has chosen, the blend to another, and the blend to one that they have not.
    RESPAWN_BLENDS_S: [f32; 3] = [0.25, 0.1, 0.5], Likely, STATES;
    /// The height of a spot, to which the camera's own is added.
    RESPAWN_HEIGHT_UU: f32 = 83.0, Likely, STATES;
    /// Free look turns this far for each of a mouse's counts, before its sensitivity, and this fast at full stick.
    FREE_LOOK_DEG: [f32; 2] = [0.0114, 137.3], Likely, STATES;
    /// The rate at which its speed follows a mouse or a stick that is let go, and a stick that is held.
    FREE_LOOK_RATES: [f32; 2] = [10.8, 5.8], Likely, STATES;
    /// Its pitch stays within this.
    FREE_LOOK_PITCH_DEG: f32 = 75.0, Likely, STATES;
    /// The shake of a goal.
    GOAL_SHAKE: Shake = Shake { times_s: [1.0, 0.1, 1.0], turn: [[1000.0, 12.0], [2000.0, 12.0], [1000.0, 12.0]], shift: [[5.0, 40.0], [5.0, 50.0], [5.0, 70.0]], has_random_phase: true }, Likely, SHAKES;
    /// Of a demolition.
    DEMOLITION_SHAKE: Shake = Shake { times_s: [0.25, 0.1, 0.1], turn: [[500.0, 50.0]; 3], shift: [[5.0, 50.0]; 3], has_random_phase: true }, Likely, SHAKES;
    /// Of one's own car as it hits the ball, a car or the arena.
    IMPACT_SHAKE: Shake = Shake { times_s: [0.15, 0.05, 0.05], turn: [[300.0, 900.0], [150.0, 600.0], STILL], shift: [[10.0, 32.0], STILL, STILL], ..NO_SHAKE }, Likely, SHAKES;
    /// Of a pad that anyone takes.
    PAD_SHAKE: Shake = Shake { times_s: [0.2, 0.05, 0.15], turn: [[64.0, 16.0], STILL, STILL], ..NO_SHAKE }, Likely, SHAKES;
    /// Of one's own jump.
    JUMP_SHAKE: Shake = Shake { times_s: [0.15, 0.05, 0.05], shift: [STILL, STILL, [5.0, 30.0]], ..NO_SHAKE }, Likely, SHAKES;
    /// Of one's own dodge.
    DODGE_SHAKE: Shake = Shake { times_s: [0.1, 0.1, 0.05], shift: [[5.0, 30.0], STILL, STILL], has_random_phase: true, ..NO_SHAKE }, Likely, SHAKES;
    /// For a goal, a demolition and a pad: full within the first distance from one's car and gone at the second, falling to this power.
    SHAKE_REACH_UU: [[f32; 3]; 3] = [[0.0, 6000.0, 2.0], [0.0, 4096.0, 1.0], [512.0, 1024.0, 1.0]], Likely, SHAKES;
    /// An impact, and a landing, is felt from the first closing speed, at a tenth, and in full from the second.
    SHAKE_CLOSING_UU_S: [[f32; 2]; 2] = [[200.0, 4000.0], [200.0, 2200.0]], Likely, SHAKES;
    /// The peak, length and pulses of the vibration of a goal, a demolition, an impact, a jump or a dodge, a landing, and boost's start.
    VIBRATIONS: [[f32; 3]; 6] = [[0.6, 1.0, 3.0], [0.6, 0.4, 3.0], [0.6, 0.15, 1.0], [0.09, 0.15, 1.0], [0.3, 0.1, 1.0], [0.42, 0.15, 1.0]], Likely, RUMBLE;
    /// A goal's replay looks from this far up the field, at most this far towards positive x, and this high.
    REPLAY_FROM_UU: [f32; 3] = [9000.0, 4000.0, 1320.0], Likely, REPLAY;
    /// It is pulled in to this distance, with this field of view: as a rule, and when slowed.
    REPLAY_LENSES: [[f32; 2]; 2] = [[1800.0, 75.0], [2800.0, 25.0]], Likely, REPLAY;
    /// The real time from one of those to the other.
    REPLAY_ZOOM_S: f32 = 1.0, Likely, REPLAY;
    /// Its focus leaves the next toucher for the ball within this gap, by at most this share, and in height by this share.
    REPLAY_FOCUS: [f32; 3] = [1800.0, 0.5, 0.35], Likely, REPLAY;
    /// Each is led by its velocity for these times.
    REPLAY_LEAD_S: [f32; 3] = [0.3, 0.3, 0.1], Likely, REPLAY;
    /// The share of the way that the focus goes in a second: with a new car, and a second later.
    REPLAY_FOLLOW_PER_S: [f32; 2] = [0.1, 4.0], Likely, REPLAY;
    /// Once the ball has gone, the focus goes this share of the way in a second to this height over the centre spot.
    REPLAY_AFTERWARDS: [f32; 2] = [1.0, 500.0], Likely, REPLAY;
    /// A replay or a highlight fades in over this time.
    REPLAY_FADE_S: f32 = 0.5, Likely, REPLAY;
    /// The view goes black between these times after a match's end, and comes back as quickly at the podium.
    WINNER_FADE_S: [f32; 2] = [2.5, 2.75], Likely, ENDING;
    /// The podium's field of view, pitch in degrees, and height of focus.
    PODIUM_VIEW: [f32; 3] = [70.0, -2.0, 60.0], Likely, ENDING;
    /// Its distance is the first, and the second decaying at the third rate.
    PODIUM_DISTANCE_UU: [f32; 3] = [400.0, 200.0, 1.2], Likely, ENDING;
    /// Rotators become matrices through a table of this many sines.
    SINE_TABLE_STEPS: f32 = 16_384.0, Likely, "the article \"Cloning Rocket League\"";
}

/// Rotator units in a degree.
pub const UNITS_PER_DEG: f32 = 65_536.0 / 360.0;
