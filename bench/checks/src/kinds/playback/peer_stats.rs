//! Compares the stats that we work out from replays with ballchasing.com's.

use std::collections::BTreeMap;

use pitwall_references::fidelity::percentile;
use serde_json::Value;
use soccar::sim::Team;
use soccar_io::text::{counted, name_of, unknown};
use soccar_io::{Error, Result};
use soccar_replay::Replay;

use crate::results::{Evidence, Finding};

/// Of the median over the players, in percent.
const LIMIT: f64 = 3.0;
/// These are the game's own counters, so every player's must be the same.
const EXACT_GROUPS: [&str; 2] = ["core", "demo"];

/// How far each figure is from theirs, in percent, for each player: by group, and then by name.
#[derive(Default)]
pub(super) struct Differences(BTreeMap<String, BTreeMap<String, Vec<f64>>>);

impl Differences {
    /// Players are matched by team and score, so only those whose score is unique in their team are compared.
    pub fn add(&mut self, replay: &Replay, peer: &Value) {
        let all = replay.stats();
        for team in Team::BOTH {
            let rows = peer[name_of(team)].as_array().map_or(&[][..], Vec::as_slice);
            let score = |row: &Value| row["core"]["score"].as_f64();
            for row in rows
                .iter()
                .filter(|row| rows.iter().filter(|other| score(other) == score(row)).count() == 1)
            {
                let own = all.iter().zip(&replay.players).find(|(stats, player)| {
                    player.team == Some(team) && stats.core["score"] == score(row)
                });
                self.add_player(&serde_json::json!(own.map(|(stats, _)| stats)), row);
            }
        }
    }

    fn add_player(&mut self, ours: &Value, theirs: &Value) {
        for (group, figures) in theirs.as_object().into_iter().flatten() {
            let mut figures = figures.as_object().cloned().unwrap_or_default();
            if group == "positioning" {
                // The site leaves this out when it is zero.
                figures.entry("goals_against_while_last_defender").or_insert(0.into());
            }
            for (name, figure) in &figures {
                let Some(figure) = figure.as_f64().or(figure.as_bool().map(f64::from)) else {
                    continue;
                };
                let own = ours[group][name].as_f64().unwrap_or(f64::MAX);
                // They give two decimals at the most.
                let apart = ((own - figure).abs() - 0.005).max(0.0);
                let percent = (100.0 * apart / figure.max(0.01)).min(1000.0);
                self.0
                    .entry(group.clone())
                    .or_default()
                    .entry(name.clone())
                    .or_default()
                    .push(percent);
            }
        }
    }

    /// One for each group of figures, and one for those that are disputed.
    pub fn findings(mut self, disputed: &[String]) -> Result<Vec<Finding>> {
        if self.0.is_empty() {
            return Ok(vec![Finding::new(
                "ballchasing's figures",
                Evidence::Peer,
                false,
                "no player could be matched",
            )]);
        }
        let names: Vec<_> = self.0.values().flat_map(BTreeMap::keys).cloned().collect();
        let mut set_apart = BTreeMap::new();
        for name in disputed {
            let found = self.0.values_mut().find_map(|figures| figures.remove_entry(name));
            set_apart.extend([found.ok_or_else(|| Error::Input(unknown("figure", name, &names)))?]);
        }
        let mut findings: Vec<_> =
            self.0.into_iter().map(|(group, figures)| finding(&group, figures)).collect();
        if !set_apart.is_empty() {
            let figures = furthest_first(set_apart, 0.5);
            let apart: Vec<_> =
                figures.iter().map(|(percent, name)| format!("{name} {percent:.2}%")).collect();
            let summary = format!("in the median: {}; they have no limit", apart.join(", "));
            findings.push(
                Finding::new("disputed figures", Evidence::Peer, true, summary)
                    .with_measurement(figures[0].0)
                    .without_a_limit(),
            );
        }
        Ok(findings)
    }
}

/// Each figure's difference at this share of the players, with its name.
fn furthest_first(figures: BTreeMap<String, Vec<f64>>, share: f64) -> Vec<(f64, String)> {
    let mut figures: Vec<_> = figures
        .into_iter()
        .map(|(name, mut percents)| {
            percents.sort_by(f64::total_cmp);
            (percentile(&percents, share), name)
        })
        .collect();
    figures.sort_by(|a, b| b.0.total_cmp(&a.0));
    figures
}

fn finding(group: &str, figures: BTreeMap<String, Vec<f64>>) -> Finding {
    let (share, limit, measure) = if EXACT_GROUPS.contains(&group) {
        (1.0, 0.0, "at worst")
    } else {
        (0.5, LIMIT, "in the median")
    };
    let players = figures.values().map(Vec::len).max().unwrap_or(0);
    let figures = furthest_first(figures, share);
    let (worst, name) = figures.first().cloned().unwrap_or_default();
    let summary = format!(
        "of {}, the furthest is {name}: {worst:.2}% apart {measure}, over {} (limit {limit}%)",
        counted(figures.len(), "figure"),
        counted(players, "player")
    );
    let mut finding = Finding::new(
        format!("{group} against ballchasing's"),
        Evidence::Peer,
        worst <= limit,
        summary,
    )
    .with_measurement(worst);
    let others = figures.iter().skip(1).filter(|(percent, _)| *percent > limit / 3.0);
    finding.details.extend(others.map(|(percent, name)| format!("{name}: {percent:.2}%")));
    finding
}
