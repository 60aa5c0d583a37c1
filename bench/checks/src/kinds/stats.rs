//! `[stats]`: compares what our referee awards in real matches with what the game awarded.

use std::collections::BTreeMap;

use pitwall_references::rules::awards::{Agreement, COUNTED, Totals, UNCOUNTED};
use pitwall_session::language::KnownGap;
use serde::Deserialize;
use soccar::sim::Stat;
use soccar_io::Result;

use super::{Check, Context};
use crate::results::{Evidence, Finding};

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct StatsCheck {
    /// Replays that `sources.toml` lists.
    files: Vec<String>,
    /// The least precision and recall of shots, saves and assists, from 0 to 1.
    at_least: f64,
    /// The same for epic saves and for the awards that show only in a score.
    others_at_least: Option<f64>,
    /// How far a player's score may be from the game's in the median, as a share of it.
    scores_within: Option<f64>,
    /// Known gaps, by the name of the stat.
    #[serde(default)]
    known_gaps: BTreeMap<String, KnownGap>,
}

fn share(part: usize, whole: usize) -> f64 {
    part as f64 / whole.max(1) as f64
}

fn judge_share(what: String, summary: String, share: f64, at_least: f64) -> Finding {
    let summary = format!("{summary} (limit {}%)", 100.0 * at_least);
    let finding = Finding::new(what, Evidence::Game, share >= at_least, summary)
        .with_measurement(100.0 * share)
        .with_distance(100.0 * (1.0 - share), 100.0 * (1.0 - at_least), "% wrong");
    if at_least > 0.0 { finding } else { finding.without_a_limit() }
}

impl StatsCheck {
    fn counted(&self, stat: Stat, Agreement { both, ours, theirs }: Agreement) -> Option<Finding> {
        let at_least = if stat == Stat::EpicSave { self.others_at_least? } else { self.at_least };
        let [precision, recall] = [ours, theirs].map(|all| share(both, all));
        let summary = format!(
            "the game gave {theirs}, we gave {ours}, and {both} agree: precision {:.1}%, recall {:.1}%",
            100.0 * precision,
            100.0 * recall
        );
        let finding =
            judge_share(format!("{}s", stat.name()), summary, precision.min(recall), at_least);
        Some(finding.with_known_gap(self.known_gaps.get(stat.name())))
    }
}

fn uncounted(totals: &Totals, at_least: f64) -> impl Iterator<Item = Finding> {
    let of_kind = move |(what, stats): (&str, &[Stat])| {
        let sum =
            |at: usize| stats.iter().filter_map(|stat| Some(totals.uncounted.get(stat)?[at])).sum();
        let [found, ours] = [sum(0), sum(1)];
        let summary = format!(
            "we gave {ours}, and the game's score rose by exactly their points for {found}"
        );
        judge_share(what.into(), summary, share(found, ours), at_least)
    };
    let [explained, rises] = totals.rises;
    let summary = format!("our awards add up exactly to {explained} of the game's {rises}");
    let all = judge_share("rises in a score".into(), summary, share(explained, rises), at_least);
    UNCOUNTED.into_iter().map(of_kind).chain([all])
}

fn scores(totals: &Totals, within: f64) -> Finding {
    let [error, limit] = [totals.score_error(), within].map(|share| 100.0 * share);
    let summary = format!(
        "{} players' scores are {error:.1}% from the game's in the median (limit {limit}%)",
        totals.scores.len()
    );
    Finding::new("scores", Evidence::Game, error <= limit, summary)
        .with_measurement(error)
        .with_distance(error, limit, "%")
}

impl Check for StatsCheck {
    fn evidence(&self) -> Evidence {
        Evidence::Game
    }

    fn run(&self, context: &Context) -> Result<Vec<Finding>> {
        let replays = match context.replays(&self.files)? {
            Ok(replays) => replays,
            Err(not_run) => return Ok(not_run),
        };
        let empty = context.environment.empty_play()?;
        let mut totals = Totals::default();
        for replay in &replays {
            totals.add(replay, &empty);
        }
        let counted = COUNTED.into_iter().zip(totals.counted);
        let mut findings: Vec<_> =
            counted.filter_map(|((stat, _), total)| self.counted(stat, total)).collect();
        findings.extend(
            self.others_at_least.into_iter().flat_map(|at_least| uncounted(&totals, at_least)),
        );
        findings.extend(self.scores_within.map(|within| scores(&totals, within)));
        Ok(findings)
    }
}
