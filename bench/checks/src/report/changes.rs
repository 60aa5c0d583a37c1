//! Marks a run's results as undecided where their checker, references or content have changed since. A rerun that died
//! early leaves the previous run in its folder, so an old pass must not be trusted blindly.

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

use pitwall_references::suite::{self, Suite};
use pitwall_session::environment::Environment;
use soccar_io::{Result, text};
use soccar_storage::content::ContentPaths;

use super::Report;
use crate::checker;
use crate::results::{CheckResult, Evidence, Finding, Status};

fn mark_undecided(check: &mut CheckResult, why: &str) {
    if !check.status.is_failure() {
        let finding = Finding::new("result", Evidence::None, false, format!("{why}: run it again"));
        check.findings.push(Finding { status: Status::Undecided, ..finding });
        check.update_status();
    }
}

/// Compares with `given`, the content that the command names, or else with the run's own if this machine has it.
pub(super) fn mark_changed_content(report: &mut Report, given: ContentPaths) -> Result<()> {
    let content = given.or(report.options.content.found_here());
    if content == ContentPaths::default() {
        return Ok(());
    }
    let environment = Environment::open(&content)?;
    for check in report.checks.iter_mut().filter(|check| check.digest.is_some()) {
        let changed = environment
            .content_digests()
            .iter()
            .find(|(flag, now)| check.content.get(*flag) != Some(now));
        if let Some((flag, _)) = changed {
            mark_undecided(check, &format!("the files of {flag} are not those of this run"));
        }
    }
    Ok(())
}

/// Compares with the suite `here`, or with the run's own if `here` has none of its checks. Returns the suite that it
/// used.
pub(super) fn mark_changed_checkers(
    report: &mut Report,
    here: Option<Suite>,
) -> Result<Option<Suite>> {
    let recorded = report.suite.as_ref().and_then(|root| Suite::at(Path::new(root)));
    let ran: BTreeSet<_> = report.checks.iter().map(|check| check.id.clone()).collect();
    for suite in here.into_iter().chain(recorded) {
        let checkers = checker::read_all(&suite)?;
        let by_id: BTreeMap<_, _> = checkers.iter().map(|each| (&each.id, each)).collect();
        if !ran.iter().any(|id| by_id.contains_key(id)) {
            continue;
        }
        let shared = checker::shared_digest(&suite)?;
        for check in &mut report.checks {
            if let (Some(then), Some(checker)) = (&check.digest, by_id.get(&check.id))
                && *then != checker.digest_with_references(&suite, shared)
            {
                mark_undecided(check, "the checker or its references have changed since this run");
            }
        }
        if let Some(filters) = &report.options.filters {
            let ids = checkers
                .iter()
                .map(|each| each.id.clone())
                .chain(checker::orphans(&suite, &checkers)?);
            let added = ids.filter(|id| suite::matches(id, filters) && !ran.contains(id));
            report.checks.extend(added.map(|id| never_run(id, &suite)));
        }
        return Ok(Some(suite));
    }
    Ok(None)
}

fn never_run(id: String, suite: &Suite) -> CheckResult {
    let arguments = suite.portable_arguments();
    let mut check = CheckResult {
        reproduce: format!("pitwall check {}{arguments}", text::quoted(&id)),
        id,
        status: Status::NotRun,
        evidence: Evidence::None,
        about: String::new(),
        seconds: 0.0,
        findings: Vec::new(),
        arguments,
        content: BTreeMap::new(),
        digest: None,
        checker_digest: None,
    };
    mark_undecided(&mut check, "it was added after this run");
    check
}
