//! The figures of online play.

const ARTICLE: &str = "the article \"Cloning Rocket League\"";
const UNKNOWN: &str = "not recovered";

soccar_facts::ledger! {
    area "network";
    /// The slowest and the fastest that a host makes a player's clock run.
    CLOCK_FACTORS: [f32; 2] = [0.9756, 1.0256], Likely, ARTICLE;
    /// A host sends so many updates a second.
    UPDATES_PER_S: u32 = 60, Likely, ARTICLE;
    /// The share of a correction that is bled off in a second, for position and for rotation.
    BLEED_RATES: [f32; 2] = [4.0, 5.0], Likely, ARTICLE;
    /// What is left of a correction goes at once when its square is under this: in uu, and here in degrees.
    BLED_BELOW: f32 = 0.1, Likely, ARTICLE;
    /// A body that is within these of the host's is left alone: uu, uu/s, radians and rad/s.
    DEAD_BAND: [f32; 4] = [0.05, 0.5, 0.0005, 0.004], StandIn, UNKNOWN;
    /// A connection that is silent for this long is given up.
    TIMEOUT_S: u32 = 10, StandIn, UNKNOWN;
    /// A paused match goes on this long after its admin says so.
    RESUME_S: u32 = 3, StandIn, UNKNOWN;
    /// A player may send this many messages in this many seconds.
    SPAM_LIMIT: [u32; 2] = [3, 4], StandIn, UNKNOWN;
    /// The most characters in a message.
    LONGEST_MESSAGE: usize = 120, StandIn, UNKNOWN;
}

pub(crate) const SECOND: u32 = soccar_sim::facts::TICKS_PER_S;
pub(crate) const TICKS_PER_UPDATE: u32 = SECOND / UPDATES_PER_S;
