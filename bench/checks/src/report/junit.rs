//! `junit.xml`: a test case for each check. A known gap passes, and one that is undecided is an error.
//! One that was not run, or has no limit, is skipped.

use std::time::Duration;

use quick_junit::{NonSuccessKind, TestCase, TestCaseStatus, TestSuite};
use soccar_io::text::printable;

use super::{AcceptAdvice, NOTHING_RAN, Report};
use crate::results::{CheckResult, Status};

pub(super) fn render(report: &Report, advice: &AcceptAdvice) -> String {
    let mut suite = TestSuite::new("checks");
    suite.add_test_cases(report.checks.iter().map(|check| case(check, advice)));
    if report.checked_nothing() {
        let mut status = TestCaseStatus::non_success(NonSuccessKind::Error);
        status.set_message(NOTHING_RAN);
        suite.add_test_case(TestCase::new("the run", status));
    }
    let mut junit = quick_junit::Report::new("pitwall");
    junit.add_test_suite(suite);
    junit.to_string().expect("XML is written to memory")
}

fn case(check: &CheckResult, advice: &AcceptAdvice) -> TestCase {
    let notable: Vec<_> =
        check.findings.iter().filter(|finding| finding.status != Status::Pass).collect();
    let lines: Vec<_> = notable
        .iter()
        .map(|finding| format!("{}: {}", finding.what, finding.details.join("\n  ")))
        .collect();
    let words = printable(&lines.join("\n"));
    let mut status = match check.status {
        Status::Pass | Status::KnownGap => TestCaseStatus::success(),
        Status::NotRun | Status::Measured => TestCaseStatus::skipped(),
        Status::Undecided => TestCaseStatus::non_success(NonSuccessKind::Error),
        Status::Fail => TestCaseStatus::non_success(NonSuccessKind::Failure),
    };
    status.set_message(words.lines().next().unwrap_or_default());
    let accept = advice.portable(check).map(|command| format!("\naccept it: {command}"));
    let commands = format!("run it again: {}{}", check.reproduce, accept.unwrap_or_default());
    status.set_description(format!("{words}\n{}", printable(&commands)));

    let mut case = TestCase::new(printable(&check.id), status);
    case.set_classname(printable(check.id.split('/').next().unwrap_or_default()));
    case.set_time(Duration::try_from_secs_f64(check.seconds).unwrap_or_default());
    case.add_property(("evidence", check.evidence.to_string().as_str()));
    case.add_property(("status", check.status.to_string().as_str()));
    case.add_properties(check.fit().map(|fit| ("fit", fit)));
    if check.status == Status::KnownGap {
        case.set_system_out(words);
    }
    case
}
