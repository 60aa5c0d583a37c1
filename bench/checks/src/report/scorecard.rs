//! Renders `reports/scorecard.md`, which says how close the clone is to the real game. It leaves out baselines.

use std::fmt::Write;

use soccar::facts::Grade;

use super::Report;
use super::markdown::cell;
use crate::coverage::SubjectCoverage;
use crate::results::{Evidence, Status};

pub fn render(report: &Report, coverage: &[SubjectCoverage]) -> String {
    let mut out = String::from(
        "# Scorecard\n\nThe clone against captures of the real game. `pitwall scorecard` writes this page;\n[docs/fidelity.md](../docs/fidelity.md) has the methods.\n",
    );
    out += &totals(report);
    let mut area = "";
    for check in &report.checks {
        for finding in check.findings.iter().filter(|finding| finding.evidence > Evidence::Baseline)
        {
            let (own_area, name) = check.id.split_once('/').unwrap_or(("checks", &check.id));
            if std::mem::replace(&mut area, own_area) != own_area {
                let _ = write!(
                    out,
                    "\n## {}\n\n| Check | What | Evidence | Measured | Status |\n|---|---|---|---|---|\n",
                    cell(area)
                );
            }
            let status = match finding.details.last() {
                Some(why) if finding.status == Status::KnownGap => cell(why),
                _ => finding.status.to_string(),
            };
            let summary = finding.details.first().map_or("", String::as_str);
            let _ = writeln!(
                out,
                "| {} | {} | {} | {} | {status} |",
                cell(name),
                cell(&finding.what.replace('`', "")),
                finding.grade(),
                cell(summary)
            );
        }
    }
    out += "\n## Subjects\n";
    type Belongs = fn(&SubjectCoverage) -> bool;
    let groups: [(&str, Belongs); 3] = [
        ("Held to a capture of the game that was held out", |each| each.fitted == Some(false)),
        ("Held to one that we were fitted to", |each| each.fitted == Some(true)),
        ("With no evidence of fidelity", |each| each.evidence <= Evidence::Baseline),
    ];
    for (title, belongs) in groups {
        let subjects = coverage.iter().filter(|each| belongs(each));
        let names: Vec<_> =
            subjects.map(|each| format!("{} `{}`", each.kind_name(), each.id)).collect();
        let names = if names.is_empty() { "none".into() } else { names.join(", ") };
        let _ = write!(out, "\n{title}: {names}.\n");
    }
    let facts = pitwall_references::ledger();
    let counts = Grade::ALL.map(|grade| {
        format!("{} {grade}", facts.iter().filter(|fact| fact.grade == grade).count())
    });
    let _ = write!(out, "\n## Facts\n\n{}. `pitwall facts` lists them.\n", counts.join(", "));
    out
}

/// The findings, counted by their evidence.
fn totals(report: &Report) -> String {
    let mut out = String::from(
        "\n| Findings | Pass | Known gap | Only measured | Not run | Fail |\n|---|---|---|---|---|---|\n",
    );
    for (title, evidence, fitted) in [
        ("The game, held out", Evidence::Game, Some(false)),
        ("The game, fitted", Evidence::Game, Some(true)),
        ("Other programs", Evidence::Peer, None),
    ] {
        let findings = report.checks.iter().flat_map(|check| &check.findings);
        let own = findings.filter(|each| (each.evidence, each.fitted) == (evidence, fitted));
        let counts =
            [Status::Pass, Status::KnownGap, Status::Measured, Status::NotRun, Status::Fail]
                .map(|status| own.clone().filter(|each| each.status == status).count().to_string());
        let _ = writeln!(out, "| {title} | {} |", counts.join(" | "));
    }
    out
}
