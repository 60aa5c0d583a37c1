//! Runs checkers and says what they found.

mod adapters;
mod baseline;
mod bots;
pub mod coverage;
mod crawl;
mod expectations;
mod formats;
mod frames;
pub mod layout;
mod live;
mod pacing;
mod peer;
mod performance;
mod physics;
mod playback;
mod real_frames;
mod replacing;
mod replay;
mod result;
mod rules;
mod sounds;
mod stats;
mod twin;
mod viewing;

use std::path::Path;
use std::sync::Arc;
use std::time::Instant;

pub use bots::BotsCheck;
pub use crawl::CrawlCheck;
pub use formats::FormatsCheck;
pub use live::LiveCheck;
pub use pacing::PacingCheck;
pub use performance::{Captured, Content, Performance, Played};
pub use physics::PhysicsCheck;
pub use playback::PlaybackCheck;

pub use replay::ReplayCheck;
pub use result::{Capture, CheckResult, Evidence, Finding, Plot, Status};
pub use rules::RulesCheck;
pub use stats::StatsCheck;

use soccar_replay::Replay;

use crate::digest::Renewals;
use crate::schedule::Times;
use crate::session::{Session, Test};
use crate::sources::{Absent, Sources};
use crate::studio::{self, Studio};
use crate::suite::{self, Checker, Suite};
use crate::{Error, Result, files, text};

/// Where `sources.toml` lists Nexto's weights.
const NEXTO: &str = "nexto/nexto-model.pt";
/// What the finding of a check that lacks a file is called.
const OUTSIDE_FILE: &str = "outside file";

/// Everything that checks run with.
#[derive(Clone)]
pub struct Bench {
    pub suite: Suite,
    pub checkers: Vec<Checker>,
    pub sources: Sources,
    pub studio: Studio,
    /// Whether a check fails when a public file that it needs is absent.
    pub strict: bool,
    pub renewals: Arc<Renewals>,
    shared_digest: u64,
}

/// Something to run: a checker, or a baseline that no checker claims, which can only fail.
#[derive(Clone, Debug)]
pub enum Job {
    Check(Box<Checker>),
    Orphan(String),
}

impl Job {
    pub fn id(&self) -> &str {
        match self {
            Self::Check(checker) => &checker.id,
            Self::Orphan(baseline) => baseline,
        }
    }
}

impl Bench {
    pub fn open(suite: Suite, studio: Studio) -> Result<Self> {
        Self::of(suite.checkers()?, suite, studio)
    }

    /// For a run of what `filters` pick. If that draws, the adapter opens while the content loads.
    pub fn open_to_run(
        suite: Suite,
        content: &studio::Content,
        filters: &[String],
    ) -> Result<Self> {
        let checkers = suite.checkers()?;
        let picked = checkers.iter().filter(|checker| suite::matches(&checker.id, filters));
        let draws =
            picked.flat_map(|each| each.script.session.steps()).any(|step| step.frame.is_some());
        let studio = std::thread::scope(|threads| {
            if draws {
                threads.spawn(studio::gpu);
            }
            Studio::open(content)
        });
        Self::of(checkers, suite, studio?)
    }

    fn of(checkers: Vec<Checker>, suite: Suite, studio: Studio) -> Result<Self> {
        Ok(Self {
            checkers,
            sources: Sources::open(&suite)?,
            renewals: Renewals::read(&suite).into(),
            shared_digest: suite.shared_digest()?,
            suite,
            studio,
            strict: false,
        })
    }

    pub fn checker(&self, id: &str) -> Option<&Checker> {
        self.checkers.iter().find(|checker| checker.id == id)
    }

    pub fn with_fault(&self, fault: soccar::Fault) -> Self {
        Self { studio: self.studio.with_fault(fault), ..self.clone() }
    }

    /// The jobs whose ids start with a filter. A filter that picks nothing is an error.
    pub fn select(&self, filters: &[String]) -> Result<Vec<Job>> {
        let orphans = self.suite.orphans(&self.checkers)?.into_iter().map(Job::Orphan);
        let mut jobs: Vec<_> =
            self.checkers.iter().cloned().map(Box::new).map(Job::Check).chain(orphans).collect();
        if jobs.is_empty() {
            return Err(Error::in_file(
                &self.suite.checkers_folder(),
                "there are no checkers (.toml files), so nothing would be checked",
            ));
        }
        if let Some(idle) =
            filters.iter().find(|filter| !jobs.iter().any(|job| job.id().starts_with(*filter)))
        {
            let ids = || jobs.iter().map(Job::id);
            let near =
                ids().find(|id| id.contains(idle.as_str())).or_else(|| text::nearest(idle, ids()));
            let hint = near.map_or("`pitwall check --list` lists them".into(), |near| {
                format!("did you mean `{near}`?")
            });
            return Err(Error::Input(format!("no check's id starts with `{idle}`; {hint}")));
        }
        jobs.retain(|job| suite::matches(job.id(), filters));
        Ok(jobs)
    }

    /// Runs `jobs` in parallel, putting their captures in `folder` and telling `done` of each.
    pub fn run_all(
        &self,
        jobs: &[Job],
        folder: &Path,
        done: impl Fn(&CheckResult) + Sync,
    ) -> Result<Vec<CheckResult>> {
        Times::as_a_hint(&self.suite)
            .in_parallel(jobs, Job::id, |job| self.run(job, folder).inspect(&done))
    }

    pub fn run(&self, job: &Job, folder: &Path) -> Result<CheckResult> {
        let started = Instant::now();
        let mut digest = None;
        let mut checker_digest = None;
        let (about, mut findings) = match job {
            Job::Check(checker) => {
                digest = Some(self.suite.digest_of(checker, self.shared_digest));
                checker_digest = Some(checker.digest());
                let session = &checker.script.session;
                let mut findings = match self.studio.for_script(&checker.script, &self.sources)? {
                    Ok(studio) if checker.script.session.mapping.is_some() => {
                        Self { studio, ..self.clone() }.examine(checker, folder)?
                    }
                    Ok(_) => self.examine(checker, folder)?,
                    Err(absent) => self.not_run(absent),
                };
                for finding in &mut findings {
                    if finding.what == OUTSIDE_FILE {
                        finding.evidence = session.best_evidence();
                    }
                    finding.mark_fitted(session.fitted);
                }
                (session.about.clone(), findings)
            }
            Job::Orphan(_) => {
                let advice = format!(
                    "no checker captures it: remove it with `pitwall refs prune{}`",
                    self.suite.arguments()
                );
                (
                    "An orphaned baseline".into(),
                    vec![Finding::new("baseline", Evidence::Baseline, false, advice)],
                )
            }
        };
        if findings.iter().all(Finding::is_only_shown) {
            findings.push(Finding::new(
                "checker",
                Evidence::None,
                false,
                "it checks nothing: add an expectation, or a capture with a baseline",
            ));
        }
        let strict = if self.strict { " --strict" } else { "" };
        let portable = |path: &Path| files::portable(path, &self.suite.root).display().to_string();
        let mut result = CheckResult {
            id: job.id().to_owned(),
            status: Status::Fail,
            evidence: findings
                .iter()
                .map(|finding| finding.evidence)
                .max()
                .unwrap_or(Evidence::None),
            about,
            reproduce: format!(
                "pitwall check {}{}{}{strict}",
                text::quoted(job.id()),
                self.arguments(),
                self.target()
            ),
            seconds: (started.elapsed().as_secs_f64() * 1000.0).round() / 1000.0,
            findings,
            arguments: self.suite.portable_arguments() + &self.studio.content().arguments(portable),
            content: self.studio.content_digests().clone(),
            digest,
            checker_digest,
        };
        result.settle();
        Ok(result)
    }

    /// The options that name the suite and the content, each with a space before it.
    pub fn arguments(&self) -> String {
        self.suite.arguments() + &self.studio.content().arguments(files::shown)
    }

    fn target(&self) -> String {
        let graphics = self.studio.browser.map(text::name_of);
        graphics.map(|name| format!(" --target browser --graphics {name}")).unwrap_or_default()
    }

    fn examine(&self, checker: &Checker, folder: &Path) -> Result<Vec<Finding>> {
        let (session, path) = (&checker.script.session, &checker.script.document.path);
        let blame = |error: Error| match error {
            Error::Input(cause) if !cause.starts_with(&files::shown(path)) => {
                Error::in_file(path, cause)
            }
            other => other,
        };
        for expectation in session.expectations() {
            if let Test::RealSound { source } = &expectation.test
                && let Err(absent) = self.sources.locate(source).map_err(blame)?
            {
                return Ok(self.not_run(absent));
            }
        }
        if let Err(absent) = crate::replays::locate(&checker.script).map_err(blame)? {
            return Ok(self.not_run(absent));
        }
        if session.has_nexto() && self.studio.assets().nexto().is_none() {
            return match self.sources.locate(NEXTO).map_err(blame)? {
                Ok(found) => Self { studio: self.studio.with_nexto(&found[0])?, ..self.clone() }
                    .examine(checker, folder),
                Err(absent) => Ok(self.not_run(absent)),
            };
        }
        // Unless the browser was asked for, a machine without one can still run the rest.
        if (session.browser.is_some() || session.live.is_some())
            && self.studio.browser.is_none()
            && !self.strict
            && let Err(lack) = self.studio.chromium()
        {
            return Ok(vec![Finding {
                status: Status::NotRun,
                ..Finding::new("browser", Evidence::Baseline, false, lack.to_string())
            }]);
        }
        match session {
            Session { physics: Some(check), .. } => check.run(self),
            Session { replay: Some(check), .. } => check.run(self),
            Session { crawl: Some(check), .. } => check.run(self, session),
            Session { playback: Some(check), .. } => check.run(self),
            Session { soak: Some(check), .. } => check.run(
                &self.studio,
                session.start.get_ref(),
                &session.network().unwrap_or_default(),
            ),
            Session { rules: Some(check), .. } => check.run(self),
            Session { formats: Some(check), .. } => check.run(self),
            Session { stats: Some(check), .. } => check.run(self),
            Session { bots: Some(check), .. } => check.run(self, session),
            Session { pacing: Some(check), .. } => check.run(self, &checker.script),
            Session { live: Some(check), .. } => check.run(self, session),
            _ if session.coverage => coverage::findings(self),
            _ => {
                let keep =
                    &mut |captured: Captured| baseline::judge(self, checker, folder, captured);
                let performance =
                    Performance::new(&self.studio, Some(&self.suite), &checker.script)?;
                let mut findings = performance.judge(keep, &mut |_| {}).map_err(blame)?;
                if session.mapping.is_some() && session.browser.is_none() {
                    findings.extend(replacing::findings(self, &checker.script)?);
                }
                Ok(findings)
            }
        }
        .map_err(blame)
    }

    /// The replays that `files` name, or the findings of a check that cannot run without them.
    fn replays(&self, names: &[String]) -> Result<std::result::Result<Vec<Replay>, Vec<Finding>>> {
        let mut replays = Vec::new();
        for name in names {
            let paths = match self.sources.locate(name)? {
                Ok(paths) => paths,
                Err(absent) => return Ok(Err(self.not_run(absent))),
            };
            for path in paths {
                replays.push(
                    Replay::parse(&files::read(&path)?)
                        .map_err(|error| Error::in_file(&path, error))?,
                );
            }
        }
        Ok(Ok(replays))
    }

    /// [`Self::run`] gives it the evidence that its checker would have had.
    fn not_run(&self, absent: Absent) -> Vec<Finding> {
        let mut finding = Finding::new(OUTSIDE_FILE, Evidence::None, false, absent.advice);
        if !self.strict || absent.owner_only {
            finding.status = Status::NotRun;
        }
        vec![finding]
    }
}
