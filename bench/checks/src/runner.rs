//! Opens a suite, picks the checks to run, and runs each to a result.

use std::path::Path;
use std::sync::Arc;
use std::time::Instant;

use pitwall_references::sounds::RealSounds;
use pitwall_references::sources::{Absent, Sources};
use pitwall_references::suite::{self, Suite};
use pitwall_session::environment::Environment;
use pitwall_session::language::{Script, Test};
use pitwall_session::{render, watching};
use soccar_io::{Error, Result, paths, text};
use soccar_storage::content::ContentPaths;

use crate::baselines::Renewals;
use crate::checker::{self, Checker};
use crate::coverage::CoverageIndex;
use crate::kinds::Context;
use crate::results::{CheckResult, Evidence, Finding, OUTSIDE_FILE, Status};
use crate::schedule::Times;

/// Where `sources.toml` lists Nexto's weights.
const NEXTO: &str = "nexto/nexto-model.pt";

/// A suite's checkers, with everything that they run with.
#[derive(Clone)]
pub struct Runner {
    pub suite: Suite,
    pub checkers: Vec<Checker>,
    pub sources: Sources,
    pub environment: Environment,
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

impl Runner {
    pub fn open(suite: Suite, environment: Environment) -> Result<Self> {
        Self::of(checker::read_all(&suite)?, suite, environment)
    }

    /// Opens the suite for a run of the checks that `filters` pick. If any of them draws, the adapter is opened while
    /// the content loads.
    pub fn open_to_run(suite: Suite, content: &ContentPaths, filters: &[String]) -> Result<Self> {
        let checkers = checker::read_all(&suite)?;
        let picked = checkers.iter().filter(|checker| suite::matches(&checker.id, filters));
        let draws =
            picked.flat_map(|each| each.script.session.steps()).any(|step| step.frame.is_some());
        let environment = std::thread::scope(|threads| {
            if draws {
                threads.spawn(render::gpu);
            }
            Environment::open(content)
        });
        Self::of(checkers, suite, environment?)
    }

    fn of(checkers: Vec<Checker>, suite: Suite, environment: Environment) -> Result<Self> {
        Ok(Self {
            checkers,
            sources: Sources::open(&suite)?,
            renewals: Renewals::read(&suite).into(),
            shared_digest: checker::shared_digest(&suite)?,
            suite,
            environment,
            strict: false,
        })
    }

    pub fn checker(&self, id: &str) -> Option<&Checker> {
        self.checkers.iter().find(|checker| checker.id == id)
    }

    pub fn with_fault(&self, fault: pitwall_session::faults::Seed) -> Self {
        Self { environment: self.environment.with_fault(fault), ..self.clone() }
    }

    /// The jobs whose ids start with a filter. A filter that picks nothing is an error.
    pub fn select(&self, filters: &[String]) -> Result<Vec<Job>> {
        let orphans = checker::orphans(&self.suite, &self.checkers)?.into_iter().map(Job::Orphan);
        let mut jobs: Vec<_> =
            self.checkers.iter().cloned().map(Box::new).map(Job::Check).chain(orphans).collect();
        if jobs.is_empty() {
            return Err(Error::in_file(
                &self.suite.checkers_folder(),
                "there are no checkers (.toml files), so nothing would be checked",
            ));
        }
        if let Some(unmatched) =
            filters.iter().find(|filter| !jobs.iter().any(|job| job.id().starts_with(*filter)))
        {
            let ids = || jobs.iter().map(Job::id);
            let near = ids()
                .find(|id| id.contains(unmatched.as_str()))
                .or_else(|| text::nearest(unmatched, ids()));
            let hint = near.map_or("`pitwall check --list` lists them".into(), |near| {
                format!("did you mean `{near}`?")
            });
            return Err(Error::Input(format!("no check's id starts with `{unmatched}`; {hint}")));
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
        Times::read_or_default(&self.suite)
            .in_parallel(jobs, Job::id, |job| self.run(job, folder).inspect(&done))
    }

    pub fn run(&self, job: &Job, folder: &Path) -> Result<CheckResult> {
        let started = Instant::now();
        let mut digest = None;
        let mut checker_digest = None;
        let (about, mut findings) = match job {
            Job::Check(checker) => {
                digest = Some(checker.digest_with_references(&self.suite, self.shared_digest));
                checker_digest = Some(checker.digest());
                let session = &checker.script.session;
                let mut findings = self.examine(checker, folder)?;
                for finding in &mut findings {
                    if finding.what == OUTSIDE_FILE {
                        finding.evidence = checker.best_evidence();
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
        if findings.iter().all(Finding::is_unjudged) {
            findings.push(Finding::new(
                "checker",
                Evidence::None,
                false,
                "it checks nothing: add an expectation, or a capture with a baseline",
            ));
        }
        let strict = if self.strict { " --strict" } else { "" };
        let portable = |path: &Path| paths::portable(path, &self.suite.root).display().to_string();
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
            arguments: self.suite.portable_arguments()
                + &self.environment.content().arguments(portable),
            content: self.environment.content_digests().clone(),
            digest,
            checker_digest,
        };
        result.update_status();
        Ok(result)
    }

    /// The options that name the suite and the content, each with a space before it.
    pub fn arguments(&self) -> String {
        self.suite.arguments() + &self.environment.content().arguments(paths::display)
    }

    fn target(&self) -> String {
        let graphics = self.environment.browser.map(text::name_of);
        graphics.map(|name| format!(" --target browser --graphics {name}")).unwrap_or_default()
    }

    /// The findings of one checker. If something that it needs is absent, they say that it was not run.
    fn examine(&self, checker: &Checker, folder: &Path) -> Result<Vec<Finding>> {
        let script = &checker.script;
        let check = checker.kind.check();
        let not_run = |absent| Ok(vec![Finding::for_absent_file(absent, self.strict)]);
        let path = &script.document.path;
        let name_the_checker = |error: Error| match error {
            Error::Input(cause) if !cause.starts_with(&paths::display(path)) => {
                Error::in_file(path, cause)
            }
            other => other,
        };

        let mut environment = match self.environment.for_script(script, &self.sources)? {
            Ok(environment) => environment,
            Err(absent) => return not_run(absent),
        };
        if let Some(absent) = self.absent_capture(script).map_err(name_the_checker)? {
            return not_run(absent);
        }
        if (script.session.has_nexto() || check.needs_nexto())
            && environment.assets().nexto().is_none()
        {
            match self.sources.locate(NEXTO).map_err(name_the_checker)? {
                Ok(found) => environment = environment.with_nexto(&found[0])?,
                Err(absent) => return not_run(absent),
            }
        }
        // Unless the browser was asked for, a machine without one can still run the rest.
        if (script.session.browser.is_some() || check.needs_browser())
            && environment.browser.is_none()
            && !self.strict
            && let Err(lack) = environment.chromium()
        {
            let finding = Finding::new("browser", Evidence::Baseline, false, lack.to_string());
            return Ok(vec![Finding { status: Status::NotRun, ..finding }]);
        }

        let context = Context {
            id: &checker.id,
            script,
            environment: &environment,
            suite: &self.suite,
            sources: &self.sources,
            renewals: &self.renewals,
            all_scripts: &self.scripts(),
            folder,
            strict: self.strict,
        };
        check.run(&context).map_err(name_the_checker)
    }

    /// The first real sound or replay that the session names, and that this machine lacks.
    fn absent_capture(&self, script: &Script) -> Result<Option<Absent>> {
        for expectation in script.session.expectations() {
            if let Test::RealSound { source } = &expectation.test
                && let Err(absent) = self.sources.locate(source)?
            {
                return Ok(Some(absent));
            }
            for name in expectation.test.real_sounds() {
                // A name that is wrong is reported when its step is played, with its place.
                if let Ok(Err(absent)) = RealSounds::open(&self.suite)?.measured(name) {
                    return Ok(Some(absent));
                }
            }
        }
        Ok(watching::locate(script)?.err())
    }

    /// Finds out which checks capture each subject.
    pub fn coverage_index(&self) -> Result<CoverageIndex> {
        CoverageIndex::of(&self.suite, &self.environment, &self.scripts())
    }

    fn scripts(&self) -> Vec<(&str, &Script)> {
        self.checkers.iter().map(|checker| (checker.id.as_str(), &checker.script)).collect()
    }
}
