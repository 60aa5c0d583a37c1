//! Facts of the mix. The pack's sounds are equally loud, so gains compare as levels do. A curve's points are a speed
//! or a distance, and then a gain in dB or a pitch in cents.

use soccar_audio::Curve;

const NOTES: &str = "github.com/auoie/carball, notes/sound-behaviour.md";
const CLIPS: &str = "fitted to the clips of `mix/` in references/sounds.toml";
const UNKNOWN: &str =
    "the game's gains are relative to samples whose loudness in the mix is not known";
const SILENT: f32 = Curve::SILENT_DB;

soccar_facts::ledger! {
    area "sound";
    /// The gain of one's own engine. It sets the level of the whole mix.
    ENGINE_DB: f32 = -20.0, StandIn, "the clips were recorded at an unknown volume";
    /// One's own engine, beside another car's.
    OWN_ENGINE_DB: f32 = -2.5, Likely, NOTES;
    /// So many cars' engines are heard.
    ENGINES_HEARD: usize = 3, Likely, NOTES;
    /// The engine's pitch by its RPM.
    ENGINE_CENTS: Curve = Curve(&[[1000.0, -1200.0], [1250.0, -814.0], [1500.0, -498.0], [1750.0, -231.0], [2000.0, 0.0],
        [2500.0, 386.0], [3000.0, 702.0], [3500.0, 969.0], [8000.0, 1744.0], [10_000.0, 2459.0]]), Likely, NOTES;
    /// The engine's gain by its RPM. The game changes to quieter loops between these two.
    IDLING_DB: Curve = Curve(&[[1038.0, -9.0], [1719.0, 0.0]]), StandIn, UNKNOWN;
    /// For each gear: the RPM that it starts at, the RPM that it ends at, and the most that chance adds to each.
    GEARS_RPM: [[f32; 3]; 4] = [[1000.0, 7000.0, 250.0], [4000.0, 7000.0, 250.0], [5000.0, 7500.0, 500.0], [5000.0, 7500.0, 500.0]], Likely, NOTES;
    /// How much later a gear ends while boosting.
    BOOSTING_SHIFT_RPM: f32 = 1500.0, Likely, NOTES;
    /// How long a change of gear takes.
    SHIFT_S: f32 = 0.5, Likely, NOTES;
    /// The wheels' spin at which the gearbox is at its top.
    TOP_SPIN_RAD_S: f32 = 150.0, Likely, NOTES;
    /// What the throttle adds in a second, at no spin and at the top; and what boosting adds to that.
    PULL_RPM_S: [[f32; 2]; 2] = [[2000.0, 100.0], [6000.0, 500.0]], Likely, NOTES;
    /// What each rad/s of new spin adds.
    RPM_PER_SPIN: f32 = 35.0, Likely, NOTES;
    /// In the air: what the throttle adds in a second, what is lost without it, and what the limiter takes.
    FREE_RPM_S: [f32; 3] = [5500.0, 1000.0, 5000.0], Likely, NOTES;
    /// In the air, the limiter starts at the second and lets go at the first.
    LIMITER_RPM: [f32; 2] = [8000.0, 8250.0], Likely, NOTES;
    /// After this long in the air, the throttle is cut.
    AIR_THROTTLE_S: f32 = 1.0, Likely, NOTES;
    /// Another car's engine, by its distance.
    ENGINE_FALLOFF: Curve = Curve(&[[300.0, 0.0], [2300.0, -6.0], [5500.0, -12.0], [14_000.0, SILENT]]), Likely, NOTES;
    /// The Doppler shift of an engine, and of the ball, that moves straight at the camera.
    DOPPLER_CENTS: [f32; 2] = [188.0, 1000.0], Likely, NOTES;

    /// The gain of the boost's loop.
    BOOST_DB: f32 = -23.0, Likely, CLIPS;
    /// Its start and its tail, beside its loop.
    BOOST_ENDS_DB: [f32; 2] = [3.0, -10.0], Likely, "the notes' gains, and the levels of the three samples";
    /// Another car's boost.
    OTHERS_BOOST_DB: f32 = -3.0, Likely, NOTES;
    /// How long the loop takes to fade.
    BOOST_FADE_S: f32 = 0.5, Likely, NOTES;
    /// Its pitch at the top speed. It rises as the cube of the speed.
    BOOST_TOP_CENTS: f32 = 254.0, Likely, NOTES;

    /// The gains of a jump, and of a dodge.
    JUMP_DB: [f32; 2] = [-11.5, -13.0], Likely, CLIPS;
    /// The gain of the sound barrier.
    SUPERSONIC_DB: f32 = -10.0, Likely, CLIPS;
    /// How far a jump or a dodge is detuned at random, either way.
    JUMP_SPREAD_CENTS: f32 = 150.0, Likely, NOTES;
    /// Another car's jump, by its distance.
    JUMP_FALLOFF: Curve = Curve(&[[16.0, -1.0], [2000.0, -19.0], [13_000.0, -51.0]]), Likely, NOTES;
    /// The gains of rolling tyres, sliding tyres, a scraping body, the air, and the wind at supersonic speed.
    CAR_LOOPS_DB: [f32; 5] = [-33.0, -23.0, -17.0, -31.0, -33.0], StandIn, UNKNOWN;
    /// Rolling tyres, by the car's forward speed.
    ROLLING_DB: Curve = Curve(&[[0.0, SILENT], [245.0, -9.85], [1750.0, 0.8]]), Likely, NOTES;
    /// Their pitch.
    ROLLING_CENTS: Curve = Curve(&[[0.0, -775.0], [1288.0, 586.0], [1750.0, 716.0]]), Likely, NOTES;
    /// Sliding tyres, by the car's sideways speed.
    SLIDING_DB: Curve = Curve(&[[0.0, SILENT], [65.0, -14.0], [858.0, -2.4], [1750.0, 1.9]]), Likely, NOTES;
    /// Their pitch.
    SLIDING_CENTS: Curve = Curve(&[[0.0, -477.0], [1750.0, 60.0]]), Likely, NOTES;
    /// The rate at which the tyres' speeds are followed as they rise. A fall is followed at once.
    TYRES_RISE_PER_S: f32 = 5.0, Likely, NOTES;
    /// Another car's tyres, by their distance.
    TYRES_FALLOFF: Curve = Curve(&[[107.0, 0.0], [1000.0, SILENT]]), Likely, NOTES;
    /// A body scrapes after touching for this long, from this speed.
    SCRAPES_FROM: [f32; 2] = [0.15, 200.0], Likely, NOTES;
    /// Its gain, by its speed.
    SCRAPE_DB: Curve = Curve(&[[0.0, SILENT], [2300.0, 0.0]]), Likely, NOTES;
    /// Its pitch.
    SCRAPE_CENTS: Curve = Curve(&[[0.0, -1667.0], [330.0, -971.0], [2300.0, 0.0]]), Likely, NOTES;
    /// The air round one's own car, by its speed.
    AIR_DB: Curve = Curve(&[[0.0, SILENT], [1265.0, 0.0], [2300.0, 1.0]]), Likely, NOTES;
    /// Its pitch, by how far the car is turned across the view, from 0 to 1.
    AIR_CENTS: Curve = Curve(&[[0.0, -477.0], [1.0, 119.0]]), Likely, NOTES;

    /// The gain of the hardest touch of the ball.
    HIT_DB: f32 = -6.5, Likely, CLIPS;
    /// The gains of the hardest bounce, landing of a wheel, and bump.
    IMPACTS_DB: [f32; 3] = [-9.0, -25.0, -8.0], StandIn, UNKNOWN;
    /// An impact is heard from this closing speed.
    IMPACT_FROM_UU_S: f32 = 50.0, Likely, NOTES;
    /// The least time between two impacts. Those with the arena and those with a body are timed apart.
    IMPACTS_APART_S: f32 = 0.15, Likely, NOTES;
    /// The ball's impact, by its closing speed.
    BALL_IMPACT_DB: Curve = Curve(&[[0.0, -8.0], [200.0, -4.0], [500.0, -2.0], [1200.0, 0.0]]), Likely, NOTES;
    /// The least and the most that chance adds to its gain, and to its pitch.
    BALL_IMPACT_SPREAD: [[f32; 2]; 2] = [[-1.5, 0.3], [-68.0, 57.0]], Likely, NOTES;
    /// The ball's impact, by its distance.
    BALL_FALLOFF: Curve = Curve(&[[508.0, 0.0], [4633.0, -8.0], [16_000.0, SILENT]]), Likely, NOTES;
    /// A wheel's landing, by its closing speed.
    LANDING_DB: Curve = Curve(&[[0.0, -4.6], [1097.0, 0.0]]), Likely, NOTES;
    /// A body's impact, by its closing speed.
    BUMP_DB: Curve = Curve(&[[0.0, -25.0], [2000.0, 0.0]]), Likely, NOTES;
    /// The gains of the ball's flight, and of its rolling.
    BALL_LOOPS_DB: [f32; 2] = [-28.0, -29.0], StandIn, UNKNOWN;
    /// Its flight, by its speed.
    FLIGHT_DB: Curve = Curve(&[[0.0, SILENT], [409.0, -1.16], [2300.0, 1.81]]), Likely, NOTES;
    /// Its pitch.
    FLIGHT_CENTS: Curve = Curve(&[[0.0, -1073.0], [2300.0, 929.0]]), Likely, NOTES;
    /// Its flight, by its distance.
    FLIGHT_FALLOFF: Curve = Curve(&[[207.0, 0.0], [1971.0, -20.5], [4500.0, SILENT]]), Likely, NOTES;
    /// Its rolling, by its speed.
    ROLL_DB: Curve = Curve(&[[0.0, SILENT], [101.0, 0.0], [2300.0, 5.0]]), Likely, NOTES;
    /// Its pitch.
    ROLL_CENTS: Curve = Curve(&[[0.0, -700.0], [1174.0, 685.0], [2300.0, 1233.0]]), Likely, NOTES;
    /// Its rolling, by its distance.
    ROLL_FALLOFF: Curve = Curve(&[[0.0, 0.0], [1121.0, -20.0], [2560.0, SILENT]]), Likely, NOTES;

    /// Another car's pickup, by its distance.
    PICKUP_FALLOFF: Curve = Curve(&[[300.0, -9.0], [1850.0, -17.0], [5500.0, -23.0], [14_000.0, SILENT]]), Likely, NOTES;
    /// A demolition, by its distance.
    DEMOLITION_FALLOFF: Curve = Curve(&[[0.0, 0.0], [12_000.0, -2.0]]), Likely, NOTES;
    /// How far a demolition is detuned at random, either way.
    DEMOLITION_SPREAD_CENTS: f32 = 250.0, Likely, NOTES;
    /// How long after a goal its horn starts.
    HORN_AFTER_S: f32 = 0.5, Likely, NOTES;
    /// The clock is heard with these seconds left, and at each second from the last of them.
    CLOCK_CUES_S: [u32; 3] = [60, 30, 10], Likely, NOTES;

    /// The gains of the crowd's bed when it is calm, and when it is most excited.
    CROWD_DB: [f32; 2] = [-35.0, -25.0], StandIn, UNKNOWN;
    /// How fast the crowd's tension, excitement, upset and anticipation rise, and how fast they fall.
    MOODS_PER_S: [[f32; 2]; 4] = [[1.3, 0.5], [3.0, 0.2], [10.0, 1.0], [3.0, 1.0]], Likely, NOTES;
    /// The pitch that each of those adds at its height.
    MOODS_CENTS: [f32; 4] = [400.0, 0.0, -400.0, 300.0], Likely, NOTES;
    /// The tense crowd, by its tension.
    TENSION_DB: Curve = Curve(&[[0.0, SILENT], [77.0, 0.31], [100.0, 3.72]]), Likely, NOTES;
    /// The excitement that a goal adds and for how long, and the same for an aerial.
    THRILLS: [[f32; 2]; 2] = [[30.0, 8.0], [25.0, 4.0]], Likely, NOTES;
    /// A shot that hits the goal's frame at this speed draws a groan.
    FRAME_GROAN_UU_S: f32 = 1400.0, Likely, NOTES;
    /// A ball within this of a goal, and going at it this fast, is a threat.
    THREAT: [f32; 2] = [2500.0, 500.0], Likely, NOTES;
    /// A goal must be open for this long before the crowd sees it.
    OPEN_GOAL_S: f32 = 0.5, Likely, NOTES;
    /// The tension starts at this distance from a goal, and a touch above this height is an aerial.
    CROWD_NOTICES_UU: [f32; 2] = [3500.0, 400.0], StandIn, "the game's own rules for these are not recovered";
}
