//! `[physics]`: sets limits on the figures that `pitwall physics` reports.

use std::path::{Path, PathBuf};

use pitwall_references::fidelity::{self, Class, Demolitions, Group, Measure, Motion, Percentiles};
use pitwall_references::sources::{Absent, Sources};
use pitwall_references::suite::Suite;
use pitwall_session::environment::Environment;
use pitwall_session::language::KnownGap;
use serde::Deserialize;
use soccar::sim::facts::TICKS_PER_S;
use soccar_io::text::{figure, name_of};
use soccar_io::{Error, Result};
use soccar_storage::content;

use super::{Check, Context};
use crate::results::{Evidence, Finding};

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct PhysicsCheck {
    /// Files or folders, beside the checker or listed in `sources.toml`.
    #[serde(default)]
    files: Vec<String>,
    /// The name of committed windows.
    figures: Option<String>,
    /// A folder listed in `sources.toml`, to collide with instead of the generated arena.
    collision_meshes: Option<String>,
    #[serde(default, rename = "limit")]
    limits: Vec<Limit>,
    demolitions: Option<DemolitionLimits>,
}

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
struct Limit {
    group: Motion,
    horizon_ticks: Option<u32>,
    /// These two are for cars in replays.
    measure: Option<Measure>,
    #[serde(default)]
    unfitted: bool,
    /// The fewest windows that there must be, so that a limit cannot be met by measuring less.
    windows: usize,
    p50: Option<f64>,
    p90: Option<f64>,
    p99: Option<f64>,
    /// Pins the 90th percentile, or the 99th if only that has a limit.
    known_gap: Option<KnownGap>,
}

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
struct DemolitionLimits {
    /// The fewest real ones that there must be.
    #[serde(default)]
    real: usize,
    found_percent: f64,
    false_percent: f64,
    /// Pins how many are missed or false.
    known_gap: Option<KnownGap>,
}

impl PhysicsCheck {
    /// Its files, and the environment that it scores them in.
    pub fn inputs(
        &self,
        checker: &Path,
        suite: &Suite,
        sources: &Sources,
        environment: &Environment,
    ) -> Result<std::result::Result<(Vec<PathBuf>, Environment), Absent>> {
        let mut paths: Vec<_> = self.figures.iter().map(|name| suite.figures(name)).collect();
        for name in &self.files {
            let beside = checker.with_file_name(name);
            if beside.exists() {
                paths.extend(fidelity::files_in(&[beside])?);
                continue;
            }
            match sources.locate(name)? {
                Err(absent) => return Ok(Err(absent)),
                Ok(found) if found.len() == 1 => paths.extend(found),
                Ok(found) => {
                    paths.extend(found.into_iter().filter(|file| fidelity::is_capture(file)))
                }
            }
        }
        let mut environment = environment.clone();
        if let Some(listed) = &self.collision_meshes {
            if let Err(absent) = sources.locate(listed)? {
                return Ok(Err(absent));
            }
            environment = environment
                .with_collision(content::collision_meshes(&sources.folder.join(listed))?);
        }
        if paths.is_empty() {
            return Err(Error::Input("[physics] needs `files` or `figures`".into()));
        }
        Ok(Ok((paths, environment)))
    }

    /// The name, in `sources.toml`, of the meshes that it collides with.
    pub fn collision_meshes(&self) -> Option<&str> {
        self.collision_meshes.as_deref()
    }

    fn needs(&self, class: Class) -> bool {
        self.limits.iter().any(|limit| limit.group == Motion::Replay(class))
            || (self.demolitions.is_some() && class.is_bump())
    }
}

impl Check for PhysicsCheck {
    fn evidence(&self) -> Evidence {
        Evidence::Game
    }

    fn run(&self, context: &Context) -> Result<Vec<Finding>> {
        let refuse = |cause: &str| Err(Error::in_file(&context.script.document.path, cause));
        if self.limits.is_empty() && self.demolitions.is_none() {
            return refuse("[physics] needs `limit` or `demolitions`");
        }
        if let Some(cause) = self.limits.iter().find_map(Limit::mistake) {
            return refuse(cause);
        }
        let mut percents =
            self.demolitions.iter().flat_map(|own| [own.found_percent, own.false_percent]);
        if percents.any(|percent| !(0.0..=100.0).contains(&percent)) {
            return refuse("`found_percent` and `false_percent` must be from 0 to 100");
        }
        let (paths, environment) = match self.inputs(
            &context.script.document.path,
            context.suite,
            context.sources,
            context.environment,
        )? {
            Ok(inputs) => inputs,
            Err(absent) => return Ok(context.not_run(absent)),
        };
        let classes: Vec<_> = Class::ALL.into_iter().filter(|class| self.needs(*class)).collect();
        let measured = fidelity::measure(&environment.empty_world(), &paths, &classes)?;
        if let Some(cause) = measured.unreadable.first() {
            return Err(Error::Input(cause.clone()));
        }
        let demolitions = self.demolitions.iter().map(|limits| limits.judge(&measured.demolitions));
        Ok(self
            .limits
            .iter()
            .map(|limit| limit.judge(&measured.groups))
            .chain(demolitions)
            .collect())
    }
}

impl Limit {
    fn is_of_replays(&self) -> bool {
        matches!(self.group, Motion::Replay(_))
    }

    fn mistake(&self) -> Option<&'static str> {
        if [self.p50, self.p90, self.p99].iter().flatten().any(|limit| *limit < 0.0) {
            Some("a limit cannot be negative")
        } else if self.is_of_replays() {
            self.horizon_ticks.map(|_| "a `replay/` group has no `horizon_ticks`: its windows run from packet to packet")
        } else {
            (self.measure.is_some() || self.unfitted)
                .then_some("only a `replay/` group has `measure` and `unfitted`")
        }
    }

    fn judge(&self, groups: &[Group]) -> Finding {
        let horizon_ticks = self.horizon_ticks.unwrap_or(TICKS_PER_S);
        let measure = self.measure.unwrap_or(self.group.measure());
        let is_of_the_tail = self.p99.is_some() && self.p50.or(self.p90).is_none();
        let mut what = if self.is_of_replays() {
            format!(
                "{} {}{}",
                self.group.name(),
                name_of(measure),
                if self.unfitted { " without the fit" } else { "" }
            )
        } else {
            format!("{} after {horizon_ticks} ticks", self.group.name())
        };
        what.extend(is_of_the_tail.then_some(", at the 99th percentile"));
        let is_own = |group: &&Group| {
            group.name == self.group
                && (self.is_of_replays() || group.horizon_ticks == horizon_ticks)
        };
        let Some(group) = groups.iter().find(is_own) else {
            return Finding::new(what, Evidence::Game, false, "the files have no such window");
        };
        let measures = if self.unfitted { group.unfitted } else { group.fitted };
        let Percentiles { p50, p90, p99 } =
            measures.map_or(group.error, |measures| measures.get(measure));
        let percentiles = [("p50", p50, self.p50), ("p90", p90, self.p90), ("p99", p99, self.p99)];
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
        let summary = format!(
            "{} {}, over {} windows{}",
            words.join(", "),
            measure.unit(),
            group.windows,
            too_few(group.windows, self.windows)
        );
        let limited = percentiles.iter().filter_map(|(_, value, limit)| Some((*value, (*limit)?)));
        let worst = limited.max_by(|a, b| (a.0 / a.1).total_cmp(&(b.0 / b.1)));
        let (value, limit) = worst.map_or((p90, None), |(value, limit)| (value, Some(limit)));
        let mut finding = Finding::new(what, Evidence::Game, holds, summary)
            .with_measurement(if is_of_the_tail { p99 } else { p90 })
            .with_distance(value, limit, measure.unit());
        if limit.is_none() {
            finding.details[0] += "; it has no limit";
            finding = finding.without_a_limit();
        }
        if measure == self.group.measure() && !self.unfitted {
            let worst = &group.worst;
            finding.details.push(format!(
                "the worst is {} {}, from {:.2} s in {}",
                figure(worst.error),
                group.unit,
                worst.time_s,
                worst.file
            ));
        }
        finding.with_known_gap(self.known_gap.as_ref())
    }
}

fn too_few(count: usize, least: usize) -> String {
    if count < least { format!(" (expected at least {least})") } else { String::new() }
}

impl DemolitionLimits {
    fn judge(&self, counts: &Demolitions) -> Finding {
        let percent = |part: usize, whole: usize| 100.0 * part as f64 / whole.max(1) as f64;
        let missed = counts.real - counts.fitted.found;
        let holds = counts.real >= self.real
            && counts.real + counts.survived > 0
            && 100.0 - percent(missed, counts.real) >= self.found_percent
            && percent(counts.fitted.invented, counts.survived) <= self.false_percent;
        let summary = format!(
            "{} (limits {}% found, {}% false){}",
            counts.words(counts.fitted),
            figure(self.found_percent),
            figure(self.false_percent),
            too_few(counts.real, self.real)
        );
        Finding::new("demolitions", Evidence::Game, holds, summary)
            .with_measurement((missed + counts.fitted.invented) as f64)
            .with_known_gap(self.known_gap.as_ref())
    }
}
