//! Facts of the mix. The pack's sounds are equally loud, so gains compare as levels do.

const NO_RECORDING: &str = "no recording of the game's sound is public";

soccar_facts::ledger! {
    area "sound";
    /// A kickoff hit's level above the engine and boost together.
    HIT_ABOVE_BED_DB: f32 = 20.5, Likely, "the article \"Cloning Rocket League\"";
    /// The engine's gain at idle, and at full revs.
    ENGINE_DB: [f32; 2] = [-27.0, -22.0], StandIn, NO_RECORDING;
    /// The engine's pitch at full revs, as a multiple of idle.
    ENGINE_TOP_PITCH: f32 = 4.2, StandIn, NO_RECORDING;
    /// The speeds at which its gears begin.
    GEARS_UU_S: [f32; 5] = [0.0, 600.0, 1100.0, 1650.0, 2300.0], StandIn, NO_RECORDING;
    /// The boost's gain.
    BOOST_DB: f32 = -21.0, StandIn, NO_RECORDING;
    /// The gain of rolling tyres at top speed, and of sliding ones.
    TYRES_DB: [f32; 2] = [-32.0, -21.0], StandIn, NO_RECORDING;
    /// The change of the ball's speed at which a hit or a bounce is at its loudest.
    LOUDEST_IMPACT_UU_S: f32 = 2500.0, StandIn, NO_RECORDING;
    /// The changes of the ball's speed from which a touch is a tap, a hit and a smash.
    TOUCHES_UU_S: [f32; 3] = [120.0, 600.0, 1900.0], StandIn, NO_RECORDING;
    /// The loudest bounce, below the loudest hit.
    BOUNCE_BELOW_HIT_DB: f32 = 5.0, StandIn, NO_RECORDING;
    /// A car that has touched the ball within this time is carrying it, and only a flick is heard.
    CARRYING_WITHIN_S: f32 = 0.25, StandIn, NO_RECORDING;
    /// The crowd's gain when it is idle, and when a goal is near.
    CROWD_DB: [f32; 2] = [-33.0, -22.0], StandIn, NO_RECORDING;
}
