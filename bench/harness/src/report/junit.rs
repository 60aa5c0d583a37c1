//! `junit.xml`: a test case for each check. A known gap passes, and a check that was not run is skipped.

use std::time::Duration;

use quick_junit::{NonSuccessKind, TestCase, TestCaseStatus, TestSuite};

use super::Report;
use crate::check::{CheckResult, Status};
use crate::text::printable;

pub(super) fn render(report: &Report) -> String {
    let mut suite = TestSuite::new("checks");
    suite.add_test_cases(report.checks.iter().map(case));
    let mut junit = quick_junit::Report::new("pitwall");
    junit.add_test_suite(suite);
    junit.to_string().expect("XML is written to memory")
}

fn case(check: &CheckResult) -> TestCase {
    let notable: Vec<_> =
        check.findings.iter().filter(|finding| finding.status != Status::Pass).collect();
    let lines: Vec<_> = notable
        .iter()
        .map(|finding| format!("{}: {}", finding.what, finding.details.join("\n  ")))
        .collect();
    let words = printable(&lines.join("\n"));
    let mut status = match check.status {
        Status::Pass | Status::KnownGap => TestCaseStatus::success(),
        Status::NotRun => TestCaseStatus::skipped(),
        Status::Fail => TestCaseStatus::non_success(NonSuccessKind::Failure),
    };
    status.set_message(words.lines().next().unwrap_or_default());
    status.set_description(format!("{words}\nrun it again: {}", printable(&check.reproduce)));

    let mut case = TestCase::new(printable(&check.id), status);
    case.set_classname(printable(check.id.split('/').next().unwrap_or_default()));
    case.set_time(Duration::try_from_secs_f64(check.seconds).unwrap_or_default());
    case.add_property(("evidence", check.evidence.to_string().as_str()));
    if check.status == Status::KnownGap {
        case.set_system_out(words);
    }
    case
}
