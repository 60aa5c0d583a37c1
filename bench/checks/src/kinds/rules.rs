//! `[rules]`: compares the timings of our match with those of real ones.

use pitwall_references::fidelity::{percentile, timings};
use serde::Deserialize;
use soccar::Setup;
use soccar_io::{Error, Result};
use soccar_replay::{GameState, Replay};

use super::{Check, Context};
use crate::results::{Evidence, Finding};

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct RulesCheck {
    /// Replays that `sources.toml` lists.
    files: Vec<String>,
    within_s: f64,
}

impl Check for RulesCheck {
    fn evidence(&self) -> Evidence {
        Evidence::Game
    }

    fn run(&self, context: &Context) -> Result<Vec<Finding>> {
        let replays = match context.replays(&self.files)? {
            Ok(replays) => replays,
            Err(not_run) => return Ok(not_run),
        };
        let ours = timings::ours(
            context.environment.assets(),
            context.environment.with_seeded_fault(Setup::default()),
        )
        .map_err(|error| Error::Input(error.to_string()))?;
        type Measure = fn(&Replay) -> Vec<f32>;
        // A skipped replay is shorter, so only the longest were certainly watched to the end.
        let measures: [(&str, Measure, &str, f64); 4] = [
            ("countdown", |replay| timings::durations(replay, GameState::Countdown), "median", 0.5),
            ("first touch to the clock's first change", timings::clock_starts, "median", 0.5),
            ("demolition to respawn", timings::respawns, "median", 0.5),
            ("goal to kickoff, unskipped", timings::goals_to_kickoffs, "longest", 1.0),
        ];
        let judge = |((what, measure, statistic, rank), ours): (
            (&str, Measure, &str, f64),
            f32,
        )| {
            let mut real: Vec<_> = replays.iter().flat_map(measure).map(f64::from).collect();
            real.sort_by(f64::total_cmp);
            if real.is_empty() {
                return Finding::new(
                    what,
                    Evidence::Game,
                    false,
                    "the replays have nothing to measure it on",
                );
            }
            let theirs = percentile(&real, rank);
            let summary = format!(
                "ours is {ours:.3} s; the {statistic} of {} real ones is {theirs:.3} s (limit {} s apart)",
                real.len(),
                self.within_s
            );
            let apart = (f64::from(ours) - theirs).abs();
            Finding::new(what, Evidence::Game, apart <= self.within_s, summary)
                .with_measurement(apart)
                .with_distance(apart, self.within_s, "s")
        };
        Ok(measures.into_iter().zip(ours).map(judge).collect())
    }
}
