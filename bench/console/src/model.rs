//! The state that the screens share: the suite, the latest result of each check, and the message line.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use pitwall_checks::accept::{self, Acceptance, Overrides};
use pitwall_checks::checker::Checker;
use pitwall_checks::fidelity::{Board, Record};
use pitwall_checks::report::{self, Report};
use pitwall_checks::results::{CheckResult, Status};
use pitwall_checks::runner::{Job, Runner};
use pitwall_compare::Verdict;
use pitwall_session::environment::Environment;
use pitwall_session::language::Script;
use soccar_io::{Error, Result, paths, text};

use crate::speaker::Speaker;
use crate::widgets::Viewer;
use crate::workers::Workers;

/// A check's result, and the run whose folder has its captures.
#[derive(Clone)]
pub struct Outcome {
    pub result: CheckResult,
    pub folder: PathBuf,
}

pub struct Model {
    pub runner: Arc<Runner>,
    /// Changes whenever `runner` or a baseline does.
    pub revision: u64,
    pub outcomes: BTreeMap<String, Outcome>,
    pub running: BTreeSet<String>,
    pub board: Board,
    /// The checks against the game that the board has no current figures of.
    pub unmeasured: Vec<String>,
    /// The check that Review and Timeline open.
    pub selected: Option<String>,
    /// The message to show, and whether it is an error.
    pub message: Option<(String, bool)>,
    /// What started the run. It is shown again with the run's tally, which would hide it.
    pub cause_of_run: Option<String>,
    pub workers: Workers,
    pub viewer: Viewer,
    pub speaker: Speaker,
    /// Checks that were asked for during a run, and that will run after it.
    queued: Vec<String>,
    /// Checks that were asked for and have not finished. They are kept if the run fails, as on a mistyped checker.
    unfinished: Vec<String>,
    is_running: bool,
    accepted: Vec<(Acceptance, Outcome)>,
}

impl Model {
    pub fn new(runner: Runner, workers: Workers, viewer: Viewer) -> Self {
        let mut model = Self {
            runner: Arc::new(runner),
            board: Board::default(),
            unmeasured: Vec::new(),
            revision: 0,
            outcomes: BTreeMap::new(),
            running: BTreeSet::new(),
            selected: None,
            message: None,
            cause_of_run: None,
            workers,
            viewer,
            speaker: Speaker::default(),
            queued: Vec::new(),
            unfinished: Vec::new(),
            is_running: false,
            accepted: Vec::new(),
        };
        model.show_record(&Record::open(&model.runner));
        model
    }

    fn show_record(&mut self, record: &Record) {
        self.board = Board::of(&self.runner, record);
        self.unmeasured = record.unmeasured(&self.runner).into_iter().map(String::from).collect();
    }

    /// Whether a check is running, or has been asked for.
    pub fn is_about_to_change(&self, id: &str) -> bool {
        self.running.contains(id)
            || (self.is_running
                && self.running.is_empty()
                && self.unfinished.iter().any(|own| own == id))
            || self.queued.iter().any(|own| own == id)
    }

    pub fn show_message(&mut self, message: impl Into<String>) {
        self.message = Some((message.into(), false));
    }

    pub fn show_error(&mut self, message: impl ToString) {
        self.message = Some((message.to_string(), true));
    }

    /// Shows a success as a message, and an error as an error.
    pub fn show_outcome(&mut self, outcome: Result<String>) {
        match outcome {
            Ok(message) => self.show_message(message),
            Err(error) => self.show_error(error),
        }
    }

    pub fn open_run(&mut self, folder: &Path, report: Report) {
        self.show_message(format!("{}: {}", paths::display(folder), report.tally()));
        let outcome = |result: CheckResult| {
            (result.id.clone(), Outcome { result, folder: folder.to_owned() })
        };
        self.outcomes.extend(report.checks.into_iter().map(outcome));
    }

    /// Loads each check's result from the newest run that has one.
    pub fn open_earlier_runs(&mut self) {
        for folder in report::finished(&self.runner.suite) {
            if let Ok(report) = Report::read(&folder) {
                self.open_run(&folder, report);
            }
        }
        let runner = self.runner.clone();
        self.outcomes.retain(|id, _| runner.checkers.iter().any(|checker| checker.id == *id));
        self.message = None;
        if !self.outcomes.is_empty() {
            self.show_message("these results are from earlier runs; R runs everything afresh");
        }
    }

    /// Whether the selected check ran with other content than this console has.
    pub fn ran_with_other_content(&self) -> bool {
        self.outcome()
            .is_some_and(|own| own.result.other_content(&self.runner.environment).is_some())
    }

    /// The suite's checks, and any others that have a result.
    pub fn ids(&self) -> BTreeSet<&str> {
        self.runner
            .checkers
            .iter()
            .map(|checker| checker.id.as_str())
            .chain(self.outcomes.keys().map(String::as_str))
            .collect()
    }

    pub fn failed(&self) -> Vec<String> {
        self.outcomes
            .iter()
            .filter(|(_, outcome)| outcome.result.status.is_failure())
            .map(|(id, _)| id.clone())
            .collect()
    }

    pub fn outcome(&self) -> Option<&Outcome> {
        self.outcomes.get(self.selected.as_ref()?)
    }

    pub fn checker(&self) -> Option<&Checker> {
        self.runner.checkers.iter().find(|checker| Some(&checker.id) == self.selected.as_ref())
    }

    pub fn script(&self) -> Option<&Script> {
        self.checker().map(|checker| &checker.script)
    }

    /// Reads the suite afresh, then runs the checks at or below each of `paths`. An empty path is all of them.
    pub fn run(&mut self, mut paths: Vec<String>) {
        if self.is_running {
            return self.queued.extend(paths);
        }
        self.is_running = true;
        paths.append(&mut self.unfinished);
        self.unfinished.clone_from(&paths);
        let old = self.runner.clone();
        let workers = self.workers.clone();
        let job = move || -> Result<Option<(PathBuf, Report)>> {
            let content = old.environment.content();
            let environment = if content.pack.is_some() || content.collision_meshes.is_some() {
                Environment::open(content)?
            } else {
                old.environment.clone()
            };
            let mut runner = Runner::open(old.suite.clone(), environment)?;
            runner.sources.folder.clone_from(&old.sources.folder);
            let runner = Arc::new(runner);
            let (chosen, rest): (Vec<_>, Vec<_>) = runner
                .select(&[])?
                .into_iter()
                .partition(|job| paths.iter().any(|path| Path::new(job.id()).starts_with(path)));
            let ids =
                |jobs: &[Job]| jobs.iter().map(|job| job.id().to_owned()).collect::<BTreeSet<_>>();
            let fresh = runner.clone();
            let running = ids(&chosen);
            let rest = ids(&rest);
            workers.send(move |app| app.model.begin(fresh, running, &rest));
            if chosen.is_empty() {
                return Ok(None);
            }
            let folder = report::next_folder(&runner.suite)?;
            let report = Report::begin(&runner.suite).finish(
                &runner,
                runner.run_all(&chosen, &folder, |result| {
                    let outcome = Outcome { result: result.clone(), folder: folder.clone() };
                    workers.send(move |app| app.model.finish_one(outcome));
                })?,
            );
            let mut record = Record::open(&runner);
            if record.take_run(&runner, &report) {
                record.save(&runner)?;
                workers.send(move |app| app.model.show_record(&record));
            }
            report.write(&folder).map(|()| Some((folder, report)))
        };
        self.workers.spawn(job, |app, outcome| app.model.finish(outcome));
    }

    fn begin(&mut self, runner: Arc<Runner>, running: BTreeSet<String>, rest: &BTreeSet<String>) {
        self.outcomes.retain(|id, _| running.contains(id) || rest.contains(id));
        self.runner = runner;
        self.running = running;
        self.revision += 1;
    }

    fn finish_one(&mut self, outcome: Outcome) {
        self.running.remove(&outcome.result.id);
        self.outcomes.insert(outcome.result.id.clone(), outcome);
    }

    fn finish(&mut self, outcome: Result<Option<(PathBuf, Report)>>) {
        self.is_running = false;
        self.running.clear();
        if outcome.is_ok() {
            self.unfinished.clear();
        }
        let cause = self.cause_of_run.take().map_or(String::new(), |cause| format!("; {cause}"));
        match outcome {
            Ok(Some((folder, report))) => {
                let name = folder.file_name().unwrap_or_default().to_string_lossy();
                let message = format!("{name}: {}{cause}", report.tally());
                self.message = Some((message, !report.has_passed()));
            }
            Ok(None) => {}
            Err(error) => self.show_error(error),
        }
        let queued = std::mem::take(&mut self.queued);
        if !queued.is_empty() {
            self.run(queued);
        }
    }

    /// Makes the capture of one of the selected check's findings its baseline.
    pub fn accept(&mut self, finding: usize) -> Result<String> {
        let before =
            self.outcome().cloned().ok_or_else(|| Error::Input("run the check first".into()))?;
        let mut after = before.clone();
        let finding = &mut after.result.findings[finding];
        let Some(capture) = finding.capture.as_mut().filter(|capture| accept::is_pending(capture))
        else {
            let cause = "there is nothing to accept: only a capture that differs from its \
                baseline, or has none, can be";
            return Err(Error::Input(cause.into()));
        };
        let acceptance = Acceptance::prepare(
            &self.runner,
            &before.folder,
            &before.result,
            capture,
            Overrides::default(),
        )?;
        acceptance.apply()?;
        let message =
            format!("accepted {}; u undoes it", capture.baseline.as_deref().unwrap_or_default());
        capture.verdict = Some(Verdict::Same);
        capture.reference = None;
        capture.heat_map = None;
        finding.status = Status::Pass;
        finding.details = vec!["accepted as the baseline".into()];
        finding.plot = None;
        after.result.update_status();
        self.outcomes.insert(after.result.id.clone(), after);
        self.accepted.push((acceptance, before));
        self.revision += 1;
        Ok(message)
    }

    pub fn undo(&mut self) -> Result<String> {
        let (acceptance, _) = self
            .accepted
            .last()
            .ok_or_else(|| Error::Input("there is no acceptance to undo".into()))?;
        acceptance.undo()?;
        let (_, before) = self.accepted.pop().expect("it was there a moment ago");
        let id = before.result.id.clone();
        self.outcomes.insert(id.clone(), before);
        self.revision += 1;
        Ok(format!(
            "undone: {id} has its old baseline; {} left to undo",
            text::counted(self.accepted.len(), "acceptance")
        ))
    }
}
