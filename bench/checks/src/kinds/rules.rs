//! `[rules]`: compares one rule of our match with real ones.

use pitwall_references::rules::{Gap, Rule, Unit};
use serde::Deserialize;
use soccar_io::{Error, Result};

use super::{Check, Context};
use crate::results::{Evidence, Finding};

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct RulesCheck {
    #[serde(default)]
    of: Rule,
    /// Replays that `sources.toml` lists.
    files: Vec<String>,
    /// A limit for each unit that the rule is measured in.
    within_s: Option<f64>,
    within_uu: Option<f64>,
    within_uu_s: Option<f64>,
    within_percent: Option<f64>,
}

impl RulesCheck {
    fn judge(&self, Gap { what, summary, apart, unit }: Gap) -> Result<Finding> {
        let (key, limit) = match unit {
            Unit::Seconds => ("within_s", self.within_s),
            Unit::Uu => ("within_uu", self.within_uu),
            Unit::UuPerSecond => ("within_uu_s", self.within_uu_s),
            Unit::Percent => ("within_percent", self.within_percent),
        };
        let limit = limit.ok_or_else(|| {
            Error::Input(format!("[rules] needs `{key}`, as the limit of \"{what}\""))
        })?;
        if apart.is_nan() {
            let summary = format!("there is nothing to measure it on: {summary}");
            return Ok(Finding::new(what, Evidence::Game, false, summary));
        }
        let summary = format!("{summary} (limit {limit} {})", unit.symbol());
        Ok(Finding::new(what, Evidence::Game, apart <= limit, summary)
            .with_measurement(apart)
            .with_distance(apart, limit, unit.symbol()))
    }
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
        let gaps = self.of.compare(&context.environment.empty_play()?, &replays);
        gaps.into_iter().map(|gap| self.judge(gap)).collect()
    }
}
