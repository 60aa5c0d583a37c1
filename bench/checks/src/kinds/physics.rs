//! `[physics]`: sets limits on the figures that `pitwall physics` reports.

use pitwall_references::fidelity::{self, Group, Motion};
use pitwall_session::language::KnownGap;
use serde::Deserialize;
use soccar::sim::facts::TICKS_PER_S;
use soccar_io::text::figure;
use soccar_io::{Error, Result};
use soccar_storage::content;

use super::{Check, Context};
use crate::results::{Evidence, Finding};

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct PhysicsCheck {
    /// Files or folders listed in `sources.toml`.
    #[serde(default)]
    files: Vec<String>,
    /// The name of committed ball flights.
    figures: Option<String>,
    /// A folder listed in `sources.toml`, to collide with instead of the generated arena.
    collision_meshes: Option<String>,
    #[serde(rename = "limit")]
    limits: Vec<Limit>,
}

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
struct Limit {
    group: Motion,
    horizon_ticks: Option<u32>,
    /// The fewest windows that there must be, so that a limit cannot be met by measuring less.
    windows: usize,
    p50: Option<f64>,
    p90: Option<f64>,
    /// Pins the 90th percentile.
    known_gap: Option<KnownGap>,
}

impl Check for PhysicsCheck {
    fn evidence(&self) -> Evidence {
        Evidence::Game
    }

    fn run(&self, context: &Context) -> Result<Vec<Finding>> {
        let mut paths: Vec<_> =
            self.figures.iter().map(|name| context.suite.figures(name)).collect();
        let mut environment = context.environment.clone();
        for listed in self.files.iter().chain(&self.collision_meshes) {
            match context.sources.locate(listed)? {
                Err(absent) => return Ok(context.not_run(absent)),
                Ok(_) if Some(listed) == self.collision_meshes.as_ref() => {
                    environment = environment.with_collision(content::collision_meshes(
                        &context.sources.folder.join(listed),
                    )?);
                }
                Ok(found) => paths.extend(found),
            }
        }
        if paths.is_empty() {
            return Err(Error::Input("[physics] needs `files` or `figures`".into()));
        }
        let groups = fidelity::measure(&environment.empty_world(), &paths)?.groups;
        Ok(self.limits.iter().map(|limit| limit.judge(&groups)).collect())
    }
}

impl Limit {
    fn judge(&self, groups: &[Group]) -> Finding {
        let horizon_ticks = self.horizon_ticks.unwrap_or(TICKS_PER_S);
        let what = format!("{} after {horizon_ticks} ticks", self.group.name());
        let Some(group) = groups
            .iter()
            .find(|group| (group.name, group.horizon_ticks) == (self.group, horizon_ticks))
        else {
            return Finding::new(what, Evidence::Game, false, "the files have no such window");
        };
        let percentiles =
            [("p50", group.p50, self.p50), ("p90", group.p90, self.p90), ("p99", group.p99, None)];
        let holds = group.windows >= self.windows
            && percentiles
                .iter()
                .all(|(_, value, limit)| limit.is_none_or(|limit| *value <= limit));
        let words = percentiles.map(|(name, value, limit)| {
            format!(
                "{name} {}{}",
                figure(value),
                limit.map_or(String::new(), |limit| format!(" (limit {})", figure(limit)))
            )
        });
        let too_few = if group.windows < self.windows {
            format!(" (expected at least {})", self.windows)
        } else {
            String::new()
        };
        let summary =
            format!("{} {}, over {} windows{too_few}", words.join(", "), group.unit, group.windows);
        let limited = percentiles.iter().filter_map(|(_, value, limit)| Some((*value, (*limit)?)));
        let worst = limited.max_by(|a, b| (a.0 / a.1).total_cmp(&(b.0 / b.1)));
        let (value, limit) = worst.map_or((group.p90, None), |(value, limit)| (value, Some(limit)));
        let mut finding = Finding::new(what, Evidence::Game, holds, summary)
            .with_measurement(group.p90)
            .with_distance(value, limit, group.unit);
        if self.p50.or(self.p90).is_none() {
            finding.details[0] += "; it has no limit";
            finding = finding.without_a_limit();
        }
        let worst = &group.worst;
        finding.details.push(format!(
            "the worst is {} {}, from {:.2} s in {}",
            figure(worst.error),
            group.unit,
            worst.time_s,
            worst.file
        ));
        finding.with_known_gap(self.known_gap.as_ref())
    }
}
