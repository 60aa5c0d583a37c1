//! What requests, results and pushes are made of. Times are Unix seconds, and teams are 0 for blue and 1 for orange.

mod clubs;
mod items;
mod tournaments;

pub use clubs::*;
pub use items::*;
use serde::{Deserialize, Serialize};
pub use tournaments::*;

use crate::facts::{NEW_MU, NEW_SIGMA};

pub const PLATFORM: &str = "Soccar";

/// An account. On the wire it is `Soccar|NUMBER|0`; zero, or an empty text, is nobody.
#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize,
)]
#[serde(try_from = "String", into = "String")]
pub struct PlayerId(pub i64);

impl From<PlayerId> for String {
    fn from(id: PlayerId) -> Self {
        if id.0 == 0 { Self::new() } else { format!("{PLATFORM}|{}|0", id.0) }
    }
}

impl TryFrom<String> for PlayerId {
    type Error = &'static str;

    fn try_from(text: String) -> Result<Self, Self::Error> {
        let number =
            || text.strip_prefix(PLATFORM)?.strip_prefix('|')?.strip_suffix("|0")?.parse().ok();
        let number = if text.is_empty() { Some(0) } else { number() };
        number.map(Self).ok_or("a player's id is Soccar|NUMBER|0")
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Presence {
    Online,
    #[default]
    Offline,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Role {
    Owner,
    #[default]
    Member,
}

records! {
    Nothing {}
    Ticket { player_id as "PlayerID": PlayerId, player_name: String, auth_ticket: String }
    /// What opens one socket.
    Grant {
        session_id as "SessionID": String, psy_token: String, verified_player_name: String, use_web_socket: bool,
        per_con_url as "PerConURL": String, per_con_url_v2 as "PerConURLv2": String,
        request_key: String, response_key: String,
    }

    Player { player_id as "PlayerID": PlayerId, player_name: String, presence_state: Presence, presence_info: String }
    Profiles { player_data: Vec<Player> }
    Friends { friends: Vec<Player>, incoming: Vec<Player>, outgoing: Vec<Player>, blocked: Vec<Player> }
    BanMessage { player_id as "PlayerID": PlayerId, banned_until: i64, message: String }
    Bans { ban_messages: Vec<BanMessage> }
    /// `tick` counts its versions.
    Stored { category: String, tick: i64, checksum: String, data: String, checksum_match as "bChecksumMatch": bool }
    Storage { items: Vec<Stored> }
    /// Its tick is 0 if there is none.
    EarlierCopy { tick: i64, replaced_at: i64, data: String }

    PartyInfo {
        party_id as "PartyID": String, created_at: i64, created_by as "CreatedByUserID": PlayerId,
        join_id as "JoinID": String,
    }
    PartyMember { party_id as "PartyID": String, user_id as "UserID": PlayerId, user_name: String, joined_at: i64, role: Role }
    Party { info: PartyInfo, members: Vec<PartyMember> }
    Invite { user_id: PlayerId, username: String, party_id as "PartyID": String, invited_at: i64 }
    Invites { invites: Vec<Invite> }

    ActivePlaylist { node_id as "NodeID": String, playlist: u32, kind as "Type": u32, start_time: Option<i64>, end_time: Option<i64> }
    ActivePlaylists {
        casual_playlists: Vec<ActivePlaylist>, ranked_playlists: Vec<ActivePlaylist>,
        xp_level_unlocked as "XPLevelUnlocked": u32,
    }
    Crowd { playlist: u32, player_count: u32 }
    Population { playlists: Vec<Crowd> }
    Estimate { estimated_queue_time: u32 }
    Server { server_name: String, server_address: String }
    Servers { servers: Vec<Server> }
    /// Someone with a place in a match. Only its host is told the password.
    Place {
        player_id as "PlayerID": PlayerId, player_name: String, team: u8, tier: u8, join_password: String,
        /// What they wear of what they own.
        loadout: Vec<Product>,
        club_tag: String,
        /// Their team's in a tournament, or else their club's. It has no name if they have neither.
        team_settings: TeamSettings,
    }
    Reservation {
        reservation_id as "ReservationID": String, server_name: String, server_address: String, playlist: u32,
        join_name: String, join_password: String, players: Vec<Place>,
        /// A private match that this player is to make.
        create as "bCreate": bool,
        team_size: u8,
    }

    Skill {
        playlist: u32, mu: f64, sigma: f64, tier: u8, division: u8, mmr as "MMR": f64,
        /// Negative for losses.
        win_streak: i32,
        matches_played: u32, placement_matches_played: u32,
    }
    RewardLevels { season_level: u8, season_level_wins: u32 }
    SeasonReward { season: u32, level: u8 }
    Skills { skills: Vec<Skill>, reward_levels: RewardLevels, season: u32, past_rewards: Vec<SeasonReward> }
    PlayerSkills { player_id as "PlayerID": PlayerId, skills: Vec<Skill> }
    PlayersSkills { players: Vec<PlayerSkills> }
    /// `value` is the tier.
    Leader { player_id as "PlayerID": PlayerId, player_name: String, mmr as "MMR": f64, value: u8 }
    Leaders { platform: String, players: Vec<Leader> }
    Leaderboard { leaderboard_id as "LeaderboardID": String, platforms: Vec<Leaders> }
    LeaderboardValue { leaderboard_id as "LeaderboardID": String, has_skill as "bHasSkill": bool, mmr as "MMR": f64, value: u8 }

    SkillChange {
        mu: f64, sigma: f64, tier: u8, division: u8, prev_mu: f64, prev_sigma: f64, prev_tier: u8, prev_division: u8,
        is_valid as "bValid": bool,
    }
    MatchPlayer {
        player_id as "PlayerID": PlayerId, player_name: String, last_team: u8, party_leader_id as "PartyLeaderID": PlayerId,
        abandoned as "bAbandoned": bool, is_mvp as "bMvp": bool,
        score: u32, goals: u32, assists: u32, saves: u32, shots: u32, demolishes: u32, skills: SkillChange,
    }
    Match {
        match_guid as "MatchGUID": String, record_start_timestamp: i64, map_name: String, playlist: u32,
        seconds_played: u32,
        /// -1 for none.
        winning_team: i8,
        team0_score: u32, team1_score: u32,
        over_time as "bOverTime": bool, no_contest as "bNoContest": bool, forfeit as "bForfeit": bool,
        players: Vec<MatchPlayer>,
        /// These three are a tournament's.
        tournament_id as "TournamentID": i64, team_size: u8, tie_break: TieBreak,
    }
    PastMatch { replay_url: String, record as "Match": Match }
    History { matches: Vec<PastMatch> }

    /// A match that the backend has booked, as its host sees it.
    Hosted { match_guid: String, score_team1: u32, score_team2: u32, time_remaining: u32 }
    CustomMatch { custom_server_name: String, custom_server_password: String }
}

impl From<()> for Nothing {
    fn from((): ()) -> Self {
        Self {}
    }
}

impl Skill {
    /// Of someone who has never played.
    pub fn new(playlist: u32) -> Self {
        Self { playlist, mu: NEW_MU, sigma: NEW_SIGMA, mmr: NEW_MU, ..Self::default() }
    }
}

impl Match {
    pub fn kind(&self) -> Option<crate::Playlist> {
        crate::Playlist::booked(self.playlist, self.team_size)
    }

    /// In a word.
    pub fn outcome_for(&self, player: &MatchPlayer) -> &'static str {
        if player.abandoned {
            "Left"
        } else if self.no_contest {
            "Cancelled"
        } else if i16::from(self.winning_team) == i16::from(player.last_team) {
            "Win"
        } else {
            "Loss"
        }
    }
}

impl Skills {
    pub fn of(&self, playlist: u32) -> Skill {
        let found = self.skills.iter().find(|skill| skill.playlist == playlist);
        found.cloned().unwrap_or_else(|| Skill::new(playlist))
    }
}
