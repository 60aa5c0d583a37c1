//! Seeded faults: deliberate bugs that `pitwall selftest` switches on, one at a time, to show that
//! the checks notice. Without the `faults` feature [`Seeded::is`] is a constant and they compile away.

macro_rules! faults {
    ($($(#[doc = $doc:literal])+ $variant:ident = $name:literal, $checker:literal;)+) => {
        /// A deliberate bug.
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        #[cfg_attr(not(feature = "faults"), expect(dead_code, reason = "the bench seeds one of them itself"))]
        #[non_exhaustive]
        pub enum Fault {
            $($(#[doc = $doc])+ $variant),+
        }

        #[cfg(feature = "faults")]
        impl Fault {
            pub const ALL: &[Self] = &[$(Self::$variant),+];

            pub fn name(self) -> &'static str {
                match self { $(Self::$variant => $name),+ }
            }

            /// What goes wrong.
            pub fn about(self) -> &'static str {
                match self { $(Self::$variant => concat!($($doc),+).trim()),+ }
            }

            /// The id of the check that must fail.
            pub fn caught_by(self) -> &'static str {
                match self { $(Self::$variant => $checker),+ }
            }
        }
    };
}

faults! {
    /// Gravity is 1% strong.
    Gravity = "gravity-1-percent", "physics/ball-flights";
    /// An arena's light for cars is missing.
    NoCarLight = "no-car-light", "arena/details/car-light";
    /// No rain falls.
    NoWeather = "no-weather", "arena/details/rain";
    /// Water takes no notice of how deep it is.
    WaterOpaque = "water-opaque", "arena/details/shore";
    /// An arena's surroundings are silent.
    NoAmbience = "no-ambience", "arena/ambience/linden-park";
    /// The picture is burnt out.
    Overexposed = "overexposed", "arena/legible/palm-cove";
    /// Fog hides the ball and the cars.
    FogTooThick = "fog-too-thick", "arena/legible/kingsmoor-storm";
    /// A pack's movies are not shown.
    MoviesIgnored = "movies-ignored", "import/session/native";
    /// An imported texture has its red and blue changed over.
    ImportedChannelsSwapped = "imported-channels-swapped", "import/packages/texture";
    /// Boost pushes 2% hard.
    BoostStrength = "boost-2-percent", "physics/boost-curve";
    /// Every car has the Dominus hitbox.
    WrongHitbox = "wrong-hitbox", "physics/hitboxes/octane";
    /// Controls reach the car one tick late.
    InputLate = "input-one-tick-late", "physics/throttle-curve";
    /// Left and right change places on the gamepad's stick.
    StickMirrored = "stick-mirrored", "input/gamepad";
    /// The field of view is one degree wide.
    FieldOfView = "fov-off-by-one", "camera/beckwith-kickoff";
    /// The camera rides 10 uu high.
    CameraHeight = "camera-10-uu-high", "camera/beckwith-kickoff";
    /// Switching cameras cuts instead of blending.
    CameraCut = "camera-switch-cuts", "camera/transition";
    /// One small pad is not drawn.
    PadMissing = "pad-missing", "arena/overview/stadium";
    /// Blue is drawn orange and orange blue.
    TeamColours = "team-colours-swapped", "arena/kickoff/stadium";
    /// The picture goes through plain gamma.
    ToneMapper = "wrong-tone-mapper", "arena/kickoff/stadium";
    /// Bright lights do not spread.
    NoBloom = "bloom-off", "arena/overview/stadium";
    /// The level's colour table is skipped.
    NoColourTable = "colour-table-off", "arena/kickoff/stadium";
    /// Paint and glass reflect the sky alone.
    NoReflections = "reflections-off", "car/in-the-stadium";
    /// A car is lit the same in the goal as in the open.
    NoProbes = "light-probes-off", "car/in-the-stadium";
    /// The pitch has no baked shadows.
    NoLightmaps = "lightmaps-off", "arena/overview/stadium";
    /// The ball does not show through a car.
    NoBallGlow = "ball-glow-missing", "ball/behind-a-car";
    /// The arrow points away from the ball.
    ArrowReversed = "ball-arrow-reversed", "ball/arrow";
    /// A dodge leaves no trails.
    NoDodgeTrails = "dodge-trails-missing", "effects/dodge";
    /// The camera shakes though that is turned off.
    ShakeStuck = "shake-always-on", "camera/shake/off";
    /// Nameplates hang over where the cars were.
    NameplatesLag = "nameplates-lag", "hud/nameplates";
    /// A hit throws no sparks.
    NoSparks = "sparks-missing", "effects/ball-hit";
    /// Every particle lives a tenth too long.
    ParticlesLinger = "particles-linger", "effects/goal";
    /// The bodywork does not lean on its spring.
    ChassisRigid = "chassis-rigid", "car/braking";
    /// The ball is drawn 2% large.
    BallSize = "ball-2-percent-large", "ball/close-up";
    /// The front wheels do not turn with the steering.
    WheelsStraight = "wheels-do-not-steer", "car/steering";
    /// The whole HUD is 2 pixels to the right.
    HudMoved = "hud-moved-2-px", "hud/kickoff/640x360";
    /// The boost dial's gauge runs a tenth short.
    GaugeShort = "gauge-short", "real/hud";
    /// The clock is a second ahead.
    ClockAhead = "clock-ahead", "hud/kickoff/640x360";
    /// The boost is 2 dB loud.
    BoostLoud = "boost-2-db-loud", "sound/boost";
    /// Ball hits are heard 20 ms late.
    HitLate = "hit-20-ms-late", "sound/kickoff";
    /// The engine is a quarter-tone sharp.
    EngineSharp = "engine-sharp", "sound/engine";
    /// Every touch of a dribble is heard.
    DribbleStutters = "dribble-stutters", "sound/dribble";
    /// A goal ducks nothing.
    NoDucking = "ducking-off", "sound/goal";
    /// The crowd does not notice the ball.
    CrowdUnmoved = "crowd-unmoved", "sound/crowd";
    /// A pass is aimed for too little gravity.
    PassFallsShort = "pass-falls-short", "tools/pass";
    /// A press that ends before the next tick is dropped.
    BriefPressLost = "brief-press-lost", "pacing/30-hz";
    /// Frames show the last tick, and are not blended.
    NoBlending = "frames-not-blended", "pacing/144-hz";
    /// Gravity is one bit off in this process, as if a platform rounded otherwise than the page.
    LastBit = "native-one-bit-off", "browser/devices/webgl2";
    /// A wreck returns 0.15 s late.
    RespawnLate = "respawn-late", "match/timings";
    /// A goal's replay misses what a script did to the ball.
    ReplayDrifts = "replay-drifts", "match/goal-replay";
    /// The match runs on behind the pause menu.
    PauseLeaks = "pause-leaks", "menu/pause";
    /// The keys that type a message drive the car too.
    TypingDrives = "typing-drives", "match/chat";
    /// Every bot plays as a beginner.
    BotsDull = "bots-dull", "bots/aerial";
    /// The scoreboard's saves and shots change places.
    ColumnsSwapped = "columns-swapped", "match/scoreboard";
    /// Painted items are drawn unpainted.
    PaintIgnored = "paint-ignored", "items/boosts/painted";
        /// The garage's tiles stand 12 units low.
    GarageSlipped = "garage-slipped", "real/garage";
    /// The task bar stays on screen in play.
    TaskBarLingers = "task-bar-lingers", "menu/crawl/gamepad";
    /// The career's counts are printed over their labels.
    CountsOverLabels = "counts-over-labels", "menu/crawl/mouse";
    /// A camera slider moves, and the camera does not.
    CameraDeaf = "camera-ignores-settings", "menu/settings-in-play";
    /// A finished match leaves no trace in the profile.
    CareerForgets = "career-forgets", "menu/career";
        /// A replay's velocities are read a tenth of their size, as old files store them.
    VelocitiesLost = "replay-velocities-lost", "replay/sample";
    /// A seek shows its tick with cameras and particles that have no past.
    SeekStartsCold = "seek-starts-cold", "replay/sample";
    /// A match that is taken over starts from a kickoff.
    MomentIgnored = "moment-ignored", "viewer/take-over";
    /// A correction is drawn at once.
    NoBleed = "corrections-snap", "net/prediction";
    /// Each input is sent only once.
    NoRedundancy = "inputs-sent-once", "net/prediction";
    /// A client takes no notice of the players' figures.
    TalliesIgnored = "tallies-ignored", "net/goal";
    /// A tick that is played again is heard again.
    EventsRepeat = "rollback-repeats-events", "net/once";
    /// A client's clock ignores the host's nudges.
    ClockDeaf = "clock-ignores-nudges", "net/clock";
    /// A client that reconnects does not say who it was.
    TokenForgotten = "reconnects-as-a-stranger", "net/reconnect";
    /// A friend's status is never brought up to date.
    PresenceStale = "presence-goes-stale", "online/friends";
    /// Only a party's leader goes to its match.
    PartyStaysBehind = "party-stays-behind", "online/ranked";
    /// A result leaves the ratings on show as they were.
    RatingStale = "rating-goes-stale", "online/ranked";
    /// A car is shown in whatever its driver claims to own.
    LoadoutUnchecked = "loadout-unchecked", "online/loadouts";
    /// A purchase names another price than the one that was shown.
    PriceMisquoted = "price-misquoted", "online/shop";
    /// What comes from a backend skips the NEW ITEM pop-up.
    DropsUnannounced = "drops-unannounced", "online/inventory";
    /// A bracket does not mark who has won a series.
    BracketUndecided = "bracket-undecided", "online/tournament";
    /// A screen that has just opened takes the second click of a double click.
    DoubleClickLands = "double-click-lands", "menu/crawl-bindings";
    /// A private match's form is recorded, with its password.
    PasswordRecorded = "password-recorded", "menu/crawl-passwords";
    /// The ears change places.
    EarsSwapped = "ears-swapped", "sound/bounce/floor";
}

/// The fault that a game runs with, if any.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Seeded {
    #[cfg(feature = "faults")]
    fault: Option<Fault>,
}

impl Seeded {
    #[cfg(feature = "faults")]
    pub fn of(setup: &crate::Setup) -> Self {
        Self { fault: setup.fault }
    }

    #[cfg(not(feature = "faults"))]
    pub fn of(_: &crate::Setup) -> Self {
        Self {}
    }

    #[cfg(feature = "faults")]
    pub fn is(self, fault: Fault) -> bool {
        self.fault == Some(fault)
    }

    #[cfg(not(feature = "faults"))]
    pub fn is(self, _: Fault) -> bool {
        false
    }

    /// `wrong` under `fault`, and otherwise `right`.
    pub fn pick<T>(self, fault: Fault, wrong: T, right: T) -> T {
        if self.is(fault) { wrong } else { right }
    }
}
