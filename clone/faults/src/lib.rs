//! Seeded faults: deliberate bugs in the game's code, which a bench switches on one at a time to show that its
//! checks notice. Without the `enabled` feature, [`SeededFault::is`] is always false and the bugs compile away.
//!
//! A fault that only changes data, such as a mutator or a level, needs no switch here.

/// A deliberate bug.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Fault {
    /// Controls reach the car one tick late.
    InputLate,
    /// Switching cameras cuts instead of blending.
    CameraCut,
    /// One small pad is not drawn.
    PadMissing,
    /// Blue is drawn orange and orange blue.
    TeamColours,
    /// The ball does not show through a car.
    NoBallGlow,
    /// The arrow points away from the ball.
    ArrowReversed,
    /// Nameplates hang over where the cars were.
    NameplatesLag,
    /// The bodywork does not lean on its spring.
    ChassisRigid,
    /// The ball is drawn 2% large.
    BallSize,
    /// The front wheels do not turn with the steering.
    WheelsStraight,
    /// The whole HUD is 2 pixels to the right.
    HudMoved,
    /// The boost dial's gauge runs a tenth short.
    GaugeShort,
    /// The clock is a second ahead.
    ClockAhead,
    /// The boost is 2 dB loud.
    BoostLoud,
    /// Ball hits are heard 20 ms late.
    HitLate,
    /// The engine is a quarter-tone sharp.
    EngineSharp,
    /// Every touch of a dribble is heard.
    DribbleStutters,
    /// A goal ducks nothing.
    NoDucking,
    /// The crowd does not notice the ball.
    CrowdUnmoved,
    /// A pass is aimed for too little gravity.
    PassFallsShort,
    /// A press that ends before the next tick is dropped.
    BriefPressLost,
    /// Frames show the last tick, and are not blended.
    NoBlending,
    /// A goal's replay misses what a script did to the ball.
    ReplayDrifts,
    /// The match runs on behind the pause menu.
    PauseLeaks,
    /// The keys that type a message drive the car too.
    TypingDrives,
    /// The scoreboard's saves and shots change places.
    ColumnsSwapped,
    /// The garage's tiles stand 12 units low.
    GarageSlipped,
    /// The task bar stays on screen in play.
    TaskBarLingers,
    /// The career's counts are printed over their labels.
    CountsOverLabels,
    /// A camera slider moves, and the camera does not.
    CameraDeaf,
    /// A finished match leaves no trace in the profile.
    CareerForgets,
    /// A seek shows its tick with cameras and particles that have no past.
    SeekStartsCold,
    /// A match that is taken over starts from a kickoff.
    MomentIgnored,
    /// A correction is drawn at once.
    NoBleed,
    /// Each input is sent only once.
    NoRedundancy,
    /// A client takes no notice of the players' figures.
    TalliesIgnored,
    /// A tick that is played again is heard again.
    EventsRepeat,
    /// A client's clock ignores the host's nudges.
    ClockDeaf,
    /// A client that reconnects does not say who it was.
    TokenForgotten,
    /// A friend's status is never brought up to date.
    PresenceStale,
    /// Only a party's leader goes to its match.
    PartyStaysBehind,
    /// A result leaves the ratings on show as they were.
    RatingStale,
    /// A car is shown in whatever its driver claims to own.
    LoadoutUnchecked,
    /// A purchase names another price than the one that was shown.
    PriceMisquoted,
    /// What comes from a backend skips the NEW ITEM pop-up.
    DropsUnannounced,
    /// A bracket does not mark who has won a series.
    BracketUndecided,
    /// A screen that has just opened takes the second click of a double click.
    DoubleClickLands,
    /// A private match's form is recorded, with its password.
    PasswordRecorded,
    /// The ears change places.
    EarsSwapped,
    /// A goal's blast meets every car at once.
    BlastInstant,
    /// A goal slows the game to a quarter of its speed, and no further.
    SlowMotionShallow,
    /// The spots are shuffled at every kickoff.
    KickoffsRedrawn,
    /// A goal's replay has one length, however early its touch was.
    ReplayFixedLength,
    /// Every touch scores, however soon after the last.
    EveryTouchScores,
    /// The highlights stop after the last.
    HighlightsOnce,
    /// Blue's score is on the left for everyone.
    BlueAlwaysLeft,
}

/// The fault that a game runs with, if any.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct SeededFault {
    #[cfg(feature = "enabled")]
    fault: Option<Fault>,
}

#[cfg(feature = "enabled")]
impl From<Fault> for SeededFault {
    fn from(fault: Fault) -> Self {
        Self { fault: Some(fault) }
    }
}

impl SeededFault {
    #[cfg(feature = "enabled")]
    #[inline]
    pub fn is(self, fault: Fault) -> bool {
        self.fault == Some(fault)
    }

    #[cfg(not(feature = "enabled"))]
    #[inline]
    pub fn is(self, _: Fault) -> bool {
        false
    }

    /// `wrong` under `fault`, and otherwise `right`.
    pub fn pick<T>(self, fault: Fault, wrong: T, right: T) -> T {
        if self.is(fault) { wrong } else { right }
    }
}
