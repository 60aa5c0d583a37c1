//! What a player's finished matches add up to.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use soccar_bots::Bot;
use soccar_controls::PLAYER;
use soccar_sim::{Mode, Play, Stat};

use super::Profile;
use crate::config::MatchConfig;

pub(super) const MOST_RECORDS: usize = 50;
/// Experience is ours: a match's points, and this much for finishing it and for winning it.
const MATCH_XP: [u32; 2] = [200, 100];
const LEVEL_XP: u32 = 1000;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Career {
    pub matches: u32,
    pub wins: u32,
    pub points: u32,
    pub seconds: u32,
    /// By their names.
    stats: BTreeMap<String, u32>,
}

impl Career {
    pub fn count(&self, stat: Stat) -> u32 {
        self.stats.get(stat.name()).copied().unwrap_or(0)
    }

    /// With the share of the way to the next.
    pub fn level(&self) -> (u32, f32) {
        let earned = [self.matches, self.wins].into_iter().zip(MATCH_XP);
        let xp = earned
            .fold(self.points, |sum, (count, each)| sum.saturating_add(count.saturating_mul(each)));
        (1 + xp / LEVEL_XP, (xp % LEVEL_XP) as f32 / LEVEL_XP as f32)
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct MatchRecord {
    pub won: bool,
    /// The player's team's goals, then the other's.
    pub score: [u32; 2],
    pub mode: Mode,
    pub team_size: usize,
    pub bots: Bot,
    pub points: u32,
    pub goals: u32,
    pub assists: u32,
    pub saves: u32,
    pub shots: u32,
}

impl Profile {
    /// Adds a match that has just been decided to the career and the history.
    pub(crate) fn add_match(&mut self, config: &MatchConfig, play: &Play) {
        let team = play.world().team(PLAYER);
        let tally = play.tally(PLAYER);
        let record = MatchRecord {
            won: play.winner() == Some(team),
            score: [team, team.other()].map(|team| play.score()[team.index()]),
            mode: config.mode,
            team_size: config.cars.len().div_ceil(2),
            bots: config.opponents(),
            points: tally.points,
            goals: tally.count(Stat::Goal),
            assists: tally.count(Stat::Assist),
            saves: tally.count(Stat::Save),
            shots: tally.count(Stat::Shot),
        };
        let career = &mut self.career;
        let add = |total: &mut u32, more: u32| *total = total.saturating_add(more);
        add(&mut career.matches, 1);
        add(&mut career.wins, record.won.into());
        add(&mut career.points, tally.points);
        add(&mut career.seconds, play.clock().played_s());
        for (stat, name) in Stat::ALL.into_iter().filter(|(stat, _)| tally.count(*stat) > 0) {
            add(career.stats.entry(name.into()).or_default(), tally.count(stat));
        }
        self.history.insert(0, record);
        self.history.truncate(MOST_RECORDS);
    }
}
