//! The figures of the backend. Ratings are as displayed, unless they are called Mu.

const SDK: &str = "BakkesModSDK, MatchmakingWrapper.h";
const RLAPI: &str = "dank/rlapi, REQUESTS.md";
const DEVELOPER: &str = "a developer's replies, r/RocketLeague 5zkljy (2017)";
const TABLES: &str = "a pattern fitted to three community tables of Doubles and Standard; Duel's were not recovered, and it uses these";
const GUIDES: &str = "community guides to the season reset (2020, 2021)";
const ARTICLE: &str = "the article \"Cloning Rocket League\"; the game's rule was not recovered";
const MATCHMAKING: &str = "github.com/auoie/carball, notes/matchmaking.md";
const RULES: &str = "github.com/auoie/carball, notes/match-rules-audit.md";
const UNKNOWN: &str = "not recovered";

soccar_facts::ledger! {
    area "backend";
    /// A client pings this often, and gives up after this long without a pong.
    PING_S: [u32; 2] = [20, 10], Confirmed, "dank/rlapi, psynetrpc.go";
    /// The ids of casual 1v1, 2v2 and 3v3.
    CASUAL_PLAYLISTS: [u32; 3] = [1, 2, 3], Confirmed, SDK;
    /// The ids of ranked 1v1, 2v2 and 3v3.
    RANKED_PLAYLISTS: [u32; 3] = [10, 11, 13], Confirmed, SDK;
    /// The id of a private match.
    PRIVATE_PLAYLIST: u32 = 6, Confirmed, SDK;
    /// The id under which the one casual rating is kept.
    CASUAL_RATING: u32 = 0, Likely, SDK;
    /// A leaderboard lists so many.
    LEADERBOARD_LENGTH: usize = 100, Confirmed, RLAPI;
    /// A new player's Mu.
    NEW_MU: f64 = 25.0, Confirmed, DEVELOPER;
    /// A new player's Sigma.
    NEW_SIGMA: f64 = 8.333, Confirmed, DEVELOPER;
    /// A rating is displayed as Mu times the first, plus the second.
    DISPLAY: [f64; 2] = [20.0, 100.0], Likely, "PyPI's rlapi, player.py";
    /// The spread of one performance, in Mu.
    BETA: f64 = 25.0 / 6.0, Likely, "fits an even duel's 9 points, and a recorded Sigma of 8.1396 after one win";
    /// Sigma falls no lower.
    SIGMA_FLOOR: f64 = 2.5, Likely, GUIDES;
    /// A tier is given after so many matches of a playlist.
    PLACEMENT_MATCHES: u32 = 10, Confirmed, DEVELOPER;
    /// Before the first of them, a player is matched at Mu less so many Sigmas.
    PLACEMENT_SIGMAS: f64 = 2.0, Confirmed, DEVELOPER;
    /// A party's Mu is a power mean with these exponents, casual and ranked.
    PARTY_EXPONENTS: [f64; 2] = [7.0, 15.0], Likely, "a community guide, r/RocketLeague ljyzcy (2021)";
    /// The rating under which each tier is left, from Bronze I. The first only spaces its divisions.
    TIER_FLOORS: [u16; 22] = [100, 160, 220, 280, 340, 400, 460, 520, 580, 640, 700, 760, 820, 900, 980, 1060, 1180, 1300, 1420, 1560, 1700, 1860], Likely, TABLES;
    /// A tier is entered this far above its floor.
    PROMOTION_GAP: u16 = 15, Likely, TABLES;
    /// A division is a quarter of its tier's width and this.
    DIVISION_SLACK: u16 = 16, Likely, TABLES;
    /// The bans for leaving a ranked match, by level.
    LEAVER_BANS_MIN: [u32; 7] = [5, 10, 20, 40, 60, 120, 1440], Confirmed, "the publisher's notice on matchmaking bans (2017)";
    /// A level lasts this long past its ban, and then drops by one.
    LEAVER_LEVEL_H: u32 = 12, Confirmed, "the publisher's notice on matchmaking bans (2017)";
    /// So many wins at a rank, or above it, earn its season reward level.
    REWARD_WINS: u32 = 10, Likely, "two community pages";
    /// A new season adds the first to Sigma, but not past the second.
    RESET_SIGMA: [f64; 2] = [0.5, 3.5], Likely, GUIDES;
    /// A new season moves the median to the first, and nobody starts above the second: mid Gold III and mid Grand Champion I.
    RESET_RATINGS: [f64; 2] = [610.0, 1490.0], StandIn, "the tiers are from community guides; the figures were not recovered";
    /// What a new season leaves of a rating's distance from the median.
    RESET_SQUISH: f64 = 0.8, StandIn, UNKNOWN;
    /// A search starts within so many tiers.
    SEARCH_TIERS: u8 = 2, StandIn, ARTICLE;
    /// It is open to everyone after this long.
    SEARCH_OPEN_S: u32 = 120, Likely, "github.com/auoie/carball, notes/matchmaking.md: the client then announces its widest search";
    /// A casual match starts once no more than one seat in so many is left for bots.
    CASUAL_SEATS_PER_BOT: usize = 3, Likely, MATCHMAKING;
    /// After this long it starts with whoever there is.
    BOTS_AFTER_S: u32 = 30, StandIn, "the game waits on for people, which on a small backend would be for good";
    /// A casual match takes newcomers while it has this long left.
    BACKFILL_UNTIL_S: u32 = 60, StandIn, UNKNOWN;
    /// A party that does not fill a ranked team may span so many tiers.
    PARTY_TIER_GAP: u8 = 3, Likely, "the publisher's help page \"What Are Rank Restrictions for Parties in Rocket League?\"";
    /// The most members of a party.
    LARGEST_PARTY: usize = 8, StandIn, UNKNOWN;
    /// An invitation to a party lasts this long.
    INVITE_S: u32 = 300, StandIn, UNKNOWN;
    /// A match waits this long for its players to come.
    JOIN_S: u32 = 30, Likely, RULES;
    /// The same in a tournament.
    TOURNAMENT_JOIN_S: u32 = 90, Likely, RULES;
    /// While a ranked team plays on, a member who was cut off may come back until this long after they joined.
    RANKED_RECONNECT_S: u32 = 900, Likely, MATCHMAKING;
    /// Anyone who was cut off has at least this long to come back.
    RECONNECT_S: u32 = 120, StandIn, "the game gives no time, so a lone player forfeits to a dropped line; ours comes back, in net/reconnect";
}
