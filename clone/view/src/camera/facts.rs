//! Facts of the camera. No log of it is public, and clips test only some of them, so none is graded above likely.
//! A rotator unit is 1/65536 of a turn. A rate is the k of `x += (target - x)(1 - exp(-k dt))`.

const NOTES: &str = "github.com/auoie/carball, notes/camera.md";
const MEASURED: &str = "github.com/auoie/carball, notes/camera.md; measured by github.com/samolajide23/rl-airroll-trainer";
const UNKNOWN_SHAKE: &str = "the game has a setting for shake, but its figures are not recovered";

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
    /// The strongest shake's angle.
    SHAKE_DEG: f32 = 1.1, StandIn, UNKNOWN_SHAKE;
    /// The time that it takes to die.
    SHAKE_S: f32 = 0.6, StandIn, UNKNOWN_SHAKE;
    /// Its frequency in pitch, yaw and roll.
    SHAKE_HZ: [f32; 3] = [13.0, 9.0, 7.0], StandIn, UNKNOWN_SHAKE;
    /// An explosion this far away is not felt.
    SHAKE_REACH_UU: f32 = 3000.0, StandIn, UNKNOWN_SHAKE;
    /// A harder hit on the ball than this shakes no more.
    SHAKE_FULL_HIT_UU_S: f32 = 2500.0, StandIn, UNKNOWN_SHAKE;
    /// Rotators become matrices through a table of this many sines.
    SINE_TABLE_STEPS: f32 = 16_384.0, Likely, "the article \"Cloning Rocket League\"";
}

/// Rotator units in a degree.
pub const UNITS_PER_DEG: f32 = 65_536.0 / 360.0;
