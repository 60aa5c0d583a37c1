//! `[stats]`: compares the shots, saves and assists that we award with those that the game awarded in real matches.

use pitwall_references::fidelity::awards::{self, Agreement, COMPARED};
use pitwall_session::language::KnownGap;
use serde::Deserialize;
use soccar_io::Result;

use super::{Check, Context};
use crate::results::{Evidence, Finding};

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct StatsCheck {
    /// Replays that `sources.toml` lists.
    files: Vec<String>,
    /// The least precision and recall, from 0 to 1.
    at_least: f64,
    /// Known gaps, by the name of the stat.
    #[serde(default)]
    known_gaps: std::collections::BTreeMap<String, KnownGap>,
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
        let empty = context.environment.empty_world();
        let mut totals = [Agreement::default(); COMPARED.len()];
        for replay in &replays {
            awards::compare(replay, &empty, &mut totals);
        }
        let judge = |((stat, _), Agreement { both, ours, theirs }): ((soccar::sim::Stat, _), _)| {
            let [precision, recall] = [ours, theirs].map(|all| both as f64 / all.max(1) as f64);
            let summary = format!(
                "the game gave {theirs}, we gave {ours}, and {both} agree: precision {:.1}%, recall {:.1}% (limit {}%)",
                100.0 * precision,
                100.0 * recall,
                100.0 * self.at_least
            );
            let worse = precision.min(recall);
            let what = format!("{}s", stat.name());
            let finding = Finding::new(what, Evidence::Game, worse >= self.at_least, summary)
                .with_measurement(100.0 * worse)
                .with_distance(100.0 * (1.0 - worse), 100.0 * (1.0 - self.at_least), "% wrong")
                .with_known_gap(self.known_gaps.get(stat.name()));
            if self.at_least > 0.0 { finding } else { finding.without_a_limit() }
        };
        Ok(COMPARED.into_iter().zip(totals).map(judge).collect())
    }
}
