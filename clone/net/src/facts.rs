//! The figures of online play.

const ARTICLE: &str = "the article \"Cloning Rocket League\"";
const NETCODE: &str = "github.com/auoie/carball, notes/netcode-live.md";
const CHAT: &str = "github.com/auoie/carball, notes/quick-chat.md";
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
    DEAD_BAND: [f32; 4] = [0.05, 0.5, 0.0005, 0.004], StandIn, "the game has none. Without ours, the correction in net/prediction is 0.088 uu and not 0.073";
    /// A connection that is silent for this long is given up.
    TIMEOUT_S: u32 = 10, StandIn, UNKNOWN;
    /// A paused match goes on this long after its admin says so.
    RESUME_S: u32 = 4, Likely, "github.com/auoie/carball, notes/match-rules-audit.md";
    /// A car whose player has been silent for this long lets go of everything.
    SILENT_INPUT_S: u32 = 1, Likely, NETCODE;
    /// In a casual or ranked match, a player who touches nothing is warned after so much play, and removed after so much.
    IDLE_S: [u32; 2] = [25, 30], Likely, "github.com/auoie/carball, notes/matchmaking.md";
    /// A message multiplies its sender's level by the first figure and adds the second. The level drains by 1 a second,
    /// and above the third they cannot send.
    SPAM_LIMIT: [f32; 3] = [1.75, 1.2, 4.0], Likely, CHAT;
    /// The most characters in a message.
    LONGEST_MESSAGE: usize = 120, Likely, CHAT;
}

pub(crate) const SECOND: u32 = soccar_sim::facts::TICKS_PER_S;
pub(crate) const TICKS_PER_UPDATE: u32 = SECOND / UPDATES_PER_S;
