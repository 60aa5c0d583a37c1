//! `[bots]`: plays whole matches between two levels of bot, runs Nexto's network on known inputs, or lets an outside
//! bot join.

mod example_bot;
mod matches;

use rayon::prelude::*;
use serde::Deserialize;
use soccar::Bot;
use soccar_io::{Error, Result, text};

use super::{Check, Context};
use crate::results::{Evidence, Finding};

const MOST_MATCHES: u64 = 1000;

#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct BotsCheck {
    levels: Option<[Bot; 2]>,
    team_size: Option<usize>,
    /// How many matches to play, with seeds from 0 up, under the rules of `[start]`.
    matches: u64,
    /// How many the first level must win.
    wins: usize,
    logits: Vec<Logits>,
    /// The `rlbot` crate's example bot joins a match.
    peer: bool,
}

/// A test of Nexto's network. Input `i` of the query is sin(0.37 i + n), and input `j` of the entities is sin(0.11 j +
/// n).
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
struct Logits {
    /// The number of entities, which is n.
    entities: u8,
    /// Actions, each with its logit. The first is the best.
    expect: Vec<(usize, f64)>,
    within: f64,
}

impl Check for BotsCheck {
    fn evidence(&self) -> Evidence {
        if self.peer || !self.logits.is_empty() { Evidence::Peer } else { Evidence::Baseline }
    }

    fn needs_nexto(&self) -> bool {
        !self.logits.is_empty() || self.levels.is_some_and(|levels| levels.contains(&Bot::Nexto))
    }

    fn run(&self, context: &Context) -> Result<Vec<Finding>> {
        let session = &context.script.session;
        let assets = context.environment.assets();
        let mut findings: Vec<_> = assets
            .nexto()
            .iter()
            .flat_map(|nexto| self.logits.iter().map(|logits| logits.judge(nexto)))
            .collect();
        if self.peer {
            findings.push(example_bot::finding(context)?);
        }
        let Some(levels) = self.levels else { return Ok(findings) };
        if !(1..=MOST_MATCHES).contains(&self.matches) {
            return Err(Error::Input(format!("`matches` is 1 to {MOST_MATCHES}")));
        }
        let play = |seed| {
            matches::play(
                assets,
                context.environment.with_seeded_fault(session.start.get_ref().setup()),
                levels,
                self.team_size.unwrap_or(1),
                seed,
            )
        };
        let outcomes = (0..self.matches)
            .into_par_iter()
            .map(play)
            .collect::<std::result::Result<Vec<_>, _>>()
            .map_err(|error| Error::Input(error.to_string()))?;
        let wins = outcomes.iter().filter(|outcome| outcome.first_won == Some(true)).count();
        let [scored, conceded] =
            [0, 1].map(|side| outcomes.iter().map(|outcome| outcome.goals[side]).sum::<u32>());
        let summary = format!(
            "it won {wins} of {}, by {scored} goals to {conceded} (expected at least {})",
            self.matches, self.wins
        );
        let ranking = Finding::new(
            levels.map(text::name_of).join(" against "),
            Evidence::Baseline,
            wins >= self.wins,
            summary,
        );
        if self.wins > 0 {
            findings.push(ranking.with_measurement(wins as f64));
        }
        let anomalies: Vec<_> =
            outcomes.into_iter().filter_map(|outcome| outcome.anomaly).collect();
        let summary = format!(
            "{} of {} had a body out of the arena, a car stuck for 10 s, or no end",
            anomalies.len(),
            self.matches
        );
        let mut finding =
            Finding::new("mishaps", Evidence::Baseline, anomalies.is_empty(), summary);
        finding.details.extend(anomalies);
        findings.push(finding);
        Ok(findings)
    }
}

impl Logits {
    fn judge(&self, nexto: &soccar::Nexto) -> Finding {
        let wave =
            |step: f64, index: usize| (step * index as f64 + f64::from(self.entities)).sin() as f32;
        let entities: Vec<[f32; 24]> = (0..usize::from(self.entities))
            .map(|row| std::array::from_fn(|column| wave(0.11, row * 24 + column)))
            .collect();
        let logits = nexto.logits(&std::array::from_fn(|index| wave(0.37, index)), &entities);
        let best = (0..logits.len()).max_by(|a, b| logits[*a].total_cmp(&logits[*b]));
        let errors = self.expect.iter().map(|(action, wanted)| {
            logits.get(*action).map_or(f64::INFINITY, |logit| (f64::from(*logit) - wanted).abs())
        });
        let worst = errors.max_by(f64::total_cmp).unwrap_or(f64::INFINITY);
        let summary = format!(
            "at most {worst:.1e} from the model under PyTorch (limit {:e}); its best action is {}",
            self.within,
            best.unwrap_or_default()
        );
        let holds = worst <= self.within && best == self.expect.first().map(|(action, _)| *action);
        Finding::new(
            format!("Nexto's logits for {} entities", self.entities),
            Evidence::Peer,
            holds,
            summary,
        )
        .with_measurement(worst)
    }
}
