//! The figures of items, shops and tournaments.

const RLAPI: &str = "dank/rlapi, REQUESTS.md";
const ODDS: &str = "the publisher's post on crate odds, r/RocketLeague 918b6q (2018)";
const HELP: &str = "the publisher's help page on competitive tournaments";
const WIKI: &str = "rocketleague.fandom.com, Tournament Credits";
const NEWS: &str = "reposts of the tournament announcement (2020)";
const UNKNOWN: &str = "not recovered";

/// The slot of a cup, and of a title.
pub const CUP: &str = "cup";
pub const TITLE: &str = "title";
pub const QUALITIES: [&str; 7] =
    ["Common", "Uncommon", "Rare", "Very Rare", "Import", "Exotic", "Black Market"];

soccar_facts::ledger! {
    area "economy";
    /// The id of Credits.
    CREDITS: u32 = 13, Likely, RLAPI;
    /// The id of Tournament Credits.
    TOURNAMENT_CREDITS: u32 = 35, Confirmed, "dank/rlapi, REQUESTS.md, in cycle 19";
    /// The odds of a drop's quality in hundredths, from Common up.
    DROP_ODDS: [u32; 7] = [0, 0, 55, 28, 12, 4, 1], Confirmed, ODDS;
    /// So many in a hundred are painted, of those that can be. Every paint is as likely.
    PAINTED_ODDS: u32 = 25, Confirmed, ODDS;
    /// The paints that drop, from id 1.
    PAINT_NAMES: [&str; 13] = [
        "Crimson", "Lime", "Black", "Sky Blue", "Cobalt", "Burnt Sienna", "Forest Green", "Purple", "Pink", "Orange", "Grey",
        "Titanium White", "Saffron",
    ], Confirmed, "BakkesModSDK";
    /// So many items of one quality are traded for one of the next.
    TRADE_IN_COUNT: usize = 5, Confirmed, RLAPI;
    /// The lowest and the highest quality that can be traded in: Uncommon and Exotic.
    TRADE_IN_QUALITIES: [u8; 2] = [1, 5], Confirmed, "rocketleague.wikia.com, Trade in";
    /// Online, everyone has every item up to this quality, unpainted.
    STARTING_QUALITY: u8 = 0, StandIn, UNKNOWN;
    /// A match's XP is its points, and this much for finishing it and for winning it.
    MATCH_XP: [i64; 2] = [200, 100], StandIn, UNKNOWN;
    /// The XP of each level.
    LEVEL_XP: i64 = 1000, StandIn, "the game's is 20,000 at level 642; its curve was not recovered";
    /// The Credits for finishing a match, and more for winning it.
    MATCH_CREDITS: [i64; 2] = [25, 25], StandIn, "the game sells its Credits";
    /// A match that is forfeited sooner earns nothing.
    SHORTEST_PAID_S: u32 = 60, StandIn, UNKNOWN;
    /// An item's price in Credits, from Common up.
    PRICES: [i64; 7] = [50, 100, 200, 400, 600, 1000, 2000], StandIn, UNKNOWN;
    /// A paint adds this to a price.
    PAINT_PRICE: i64 = 100, StandIn, UNKNOWN;
    /// A bundle costs so many hundredths of its parts.
    BUNDLE_PERCENT: i64 = 75, StandIn, UNKNOWN;

    /// The ids of a custom and of a scheduled tournament's games.
    TOURNAMENT_PLAYLISTS: [u32; 2] = [22, 34], Confirmed, "BakkesModSDK, MatchmakingWrapper.h";
    /// The most teams in a bracket.
    LARGEST_BRACKET: u32 = 32, Confirmed, HELP;
    /// The games of a scheduled series, from the final back.
    SERIES_LENGTHS: [u8; 3] = [3, 3, 1], Confirmed, HELP;
    /// A game lasts no longer, kickoffs and replays included. A tie then goes to the most shots, or else to a coin toss.
    GAME_LIMIT_S: u32 = 660, Confirmed, HELP;
    /// Each day's tournaments, as the hour in UTC and the size of a team. The game's first was 3v3 Rumble, which we lack.
    SCHEDULE: [(u8, u8); 5] = [(20, 1), (22, 2), (0, 3), (2, 2), (4, 3)], Likely, "one recorded day (2022-08-09)";
    /// A party that does not fill a scheduled tournament's team may span so many ranks.
    TEAM_RANK_GAP: u8 = 1, Likely, "dignitas.gg, A Guide to Tournaments";
    /// Check-in opens this long before the start.
    CHECK_IN_S: i64 = 900, StandIn, UNKNOWN;
    /// Teams wait this long in the lobby before each game.
    LOBBY_S: i64 = 30, StandIn, UNKNOWN;
    /// A second chance starts this long after the first round is over.
    SECOND_CHANCE_S: i64 = 120, StandIn, UNKNOWN;
    /// A series goes to the better seed once so many of its games have been aborted.
    MOST_ABORTED: usize = 3, StandIn, UNKNOWN;
    /// The Tournament Credits for playing, and more for each round that is won. A second chance pays half.
    PAYOUT: [i64; 2] = [2000, 1000], StandIn, UNKNOWN;
    /// Each rank of a team's best player adds so many hundredths to its payout.
    PAYOUT_RANK_PERCENT: i64 = 10, StandIn, UNKNOWN;
    /// So many of a week's best placings earn a bonus. A week begins on Sunday.
    WEEKLY_PLACINGS: usize = 3, Confirmed, HELP;
    /// That bonus is so many hundredths of a placing's payout, unless it lost its first round.
    WEEKLY_PERCENT: i64 = 50, StandIn, UNKNOWN;
    /// Each cup: its name, its price, the rank that unlocks it, and its lowest quality. Above that, it has a drop's odds.
    CUPS: [(&str, i64, u8, u8); 4] = [("Prospect", 2000, 0, 2), ("Contender", 6000, 3, 3), ("All-Star", 12_000, 5, 4), ("Legend", 24_000, 7, 5)],
        StandIn, "four levels, the names Prospect and All-Star and the latter's price are from a community wiki; the rest was not recovered";
    /// When a season ends, Tournament Credits become one All-Star cup for each so many, or part of that.
    SEASON_END_CUP: i64 = 12_000, Likely, WIKI;
    /// So many wins at a rank in a season earn a coloured title.
    COLOURED_TITLE_WINS: i64 = 3, Likely, NEWS;
    /// The bans for leaving a tournament, by level: minutes from matchmaking, and from tournaments.
    TOURNAMENT_BANS_MIN: [[i64; 2]; 3] = [[15, 180], [15, 1440], [1440, 10_080]], Likely, NEWS;
    /// That level is forgotten this long after its ban.
    TOURNAMENT_BAN_MEMORY_H: i64 = 168, StandIn, UNKNOWN;
}

pub fn currency_name(id: u32) -> &'static str {
    if id == TOURNAMENT_CREDITS { "Tournament Credits" } else { "Credits" }
}

/// Such as `1,200 Credits` or `1 Credit`.
pub fn sum_in_words(id: u32, amount: i64) -> String {
    let name = currency_name(id);
    format!("{} {}", thousands(amount), if amount == 1 { name.trim_end_matches('s') } else { name })
}

pub fn paint_name(paint: u8) -> Option<&'static str> {
    PAINT_NAMES.get(usize::from(paint).checked_sub(1)?).copied()
}

/// With a comma before each three digits.
pub fn thousands(amount: i64) -> String {
    match (amount / 1000, amount % 1000) {
        (0, rest) => rest.to_string(),
        (high, rest) => format!("{},{:03}", thousands(high), rest.abs()),
    }
}
