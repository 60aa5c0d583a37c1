//! Tournaments and their brackets. A team's id counts from 1, with 0 for none, and a round from 0.

use serde::{Deserialize, Serialize};

use super::{Colors, Currency, PlayerId};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum TourStage {
    /// For registering, and then for checking in.
    #[default]
    Open,
    Playing,
    Finished,
    Cancelled,
}

/// How a series was decided.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Decision {
    #[default]
    Pending,
    Played,
    Bye,
    /// The losers did not come, or left.
    NoShow,
    /// Too many of its games were lost with their hosts, so the better seed goes on.
    Seed,
}

/// What decided a game that was level at its time limit.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum TieBreak {
    #[default]
    None,
    Shots,
    CoinToss,
}

records! {
    Tournament {
        id as "ID": i64, title: String, creator_name: String, creator_player_id as "CreatorPlayerID": PlayerId,
        check_in_time: i64,
        /// A second chance has 0, until the first round of its tournament is over.
        start_time: i64,
        max_bracket_size: u32, rank_min: u8, rank_max: u8, team_size: u8,
        /// Games in a series, from the final back. The last stands for every round before it.
        series_round_lengths: Vec<u8>,
        /// Otherwise it has a password.
        is_public as "bPublic": bool,
        teams_registered: u32,
        /// Of the daily schedule.
        is_scheduling_tournament: bool,
        /// It pays, and leaving it is punished.
        is_official as "bOfficial": bool,
        second_chance_of: i64, stage: TourStage,
    }
    Tournaments { tournaments: Vec<Tournament> }
    Schedule { time: i64, schedule_id as "ScheduleID": i64, tournaments: Vec<Tournament> }
    Schedules { schedules: Vec<Schedule> }
    Credentials { password: String }
    TourSearch { text: String }
    Registered { tournament: Tournament }

    TeamSettings { name: String, colors: Colors }
    /// With their best rank.
    TourPlayer { player_id as "PlayerID": PlayerId, player_name: String, tier: u8, mmr as "MMR": f64, has_left as "bLeft": bool }
    /// Its leader is first. Until the start, it may be only a part of a team.
    TourTeam {
        team_id as "TeamID": u32, settings: TeamSettings, players: Vec<TourPlayer>, seed: u32,
        is_checked_in as "bCheckedIn": bool,
    }
    CheckedIn { team_id as "TeamID": u32, team_name: String }
    /// It is being played while it has no winner and is not aborted.
    TourGame {
        match_guid as "MatchGUID": String, winner: u32, scores: [u32; 2], over_time as "bOverTime": bool,
        is_aborted as "bAborted": bool, tie_break: TieBreak,
    }
    /// A series. Its first team plays in blue.
    TourMatch {
        round: u8, teams: [u32; 2], best_of: u8, games: Vec<TourGame>, winner: u32, decision: Decision,
        /// Of its next game, once both teams are known.
        start_time: i64,
    }
    /// Its matches are in order of their rounds, each from the top.
    Bracket { tournament: Tournament, teams: Vec<TourTeam>, matches: Vec<TourMatch> }
    TourBracket { bracket: Bracket }

    Placing {
        tournament_id as "TournamentID": i64, title: String, time: i64, rounds: u8, rounds_won: u8, credits: i64,
        /// What it is worth, if it is among its week's best.
        weekly_bonus: i64,
    }
    /// `results` has the newest first.
    Subscriptions { active_tournament_id as "ActiveTournamentID": i64, results: Vec<Placing>, banned_until: i64 }
    Week { results: Vec<Placing> }
    /// `weeks` has only this one, with the placings that count.
    CycleData {
        cycle_id as "CycleID": u32, week_id as "WeekID": i64, week_end_time: i64, weekly_currencies: Vec<Currency>,
        weeks: Vec<Week>, tournament_currency_id as "TournamentCurrencyID": u32,
    }
}

/// Of the round that has so many after it.
pub fn round_name(rounds_after: u8) -> String {
    match rounds_after {
        0 => "Final".into(),
        1 => "Semifinals".into(),
        2 => "Quarterfinals".into(),
        _ => format!("Round of {}", 2_u32 << rounds_after.min(8)),
    }
}

impl Placing {
    pub fn name(&self) -> String {
        self.rounds
            .checked_sub(self.rounds_won.saturating_add(1))
            .map_or("Winner".into(), round_name)
    }
}

impl TourTeam {
    pub fn stayers(&self) -> impl Iterator<Item = &TourPlayer> {
        self.players.iter().filter(|player| !player.has_left)
    }

    pub fn has(&self, id: PlayerId) -> bool {
        self.players.iter().any(|player| player.player_id == id)
    }
}

impl TourMatch {
    /// The games that each team has won.
    pub fn wins(&self) -> [usize; 2] {
        self.teams
            .map(|team| self.games.iter().filter(|game| team != 0 && game.winner == team).count())
    }

    pub fn live_game(&self) -> Option<&TourGame> {
        self.games.last().filter(|game| game.winner == 0 && !game.is_aborted)
    }
}

impl Bracket {
    pub fn rounds(&self) -> u8 {
        self.matches.last().map_or(0, |last| last.round.saturating_add(1))
    }

    pub fn team(&self, id: u32) -> Option<&TourTeam> {
        self.teams.iter().find(|team| team.team_id == id)
    }

    pub fn team_of(&self, player: PlayerId) -> Option<&TourTeam> {
        self.teams.iter().find(|team| team.has(player))
    }

    /// The last that the team has reached.
    pub fn match_of(&self, team: u32) -> Option<&TourMatch> {
        self.matches.iter().rfind(|each| each.teams.contains(&team))
    }

    pub fn champion(&self) -> Option<&TourTeam> {
        self.team(self.matches.last()?.winner)
    }

    /// Their team, while they have more to play.
    pub fn contender(&self, player: PlayerId) -> Option<&TourTeam> {
        let is_in = |team: &&TourTeam| {
            team.stayers().any(|each| each.player_id == player)
                && self.match_of(team.team_id).is_none_or(|last| last.winner == 0)
        };
        match self.tournament.stage {
            TourStage::Open | TourStage::Playing => self.team_of(player).filter(is_in),
            TourStage::Finished | TourStage::Cancelled => None,
        }
    }
}
