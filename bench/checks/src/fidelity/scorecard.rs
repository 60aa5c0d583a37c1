//! Renders `reports/scorecard.md`, which says how close the clone is to the real game. It leaves out baselines.

use std::fmt::Write;

use soccar::facts::Grade;

use super::{Board, CheckFinding, Counts};
use crate::report::Report;
use crate::report::markdown::cell;
use crate::results::{Evidence, Status};

/// How many of the furthest subjects the first page lists.
const FURTHEST: usize = 20;

pub fn render(report: &Report, board: &Board) -> String {
    let mut out = format!(
        "# Scorecard\n\nThe clone against captures of the real game. `pitwall scorecard` writes this page;\n[docs/fidelity.md](../docs/fidelity.md) has the methods.\n\n{}.\n",
        board.summary()
    );
    out += "\n| Kind | Subjects | Held out, within limits | Fitted, within limits | No evidence |\n|---|---|---|---|---|\n";
    for kind in &board.totals.kinds {
        let Counts { subjects, no_evidence, held_out, fitted, .. } = kind.counts;
        let _ = writeln!(
            out,
            "| {} | {subjects} | {} | {} | {no_evidence} |",
            cell(&kind.kind),
            held_out.in_words(),
            fitted.in_words()
        );
    }
    out += "\nThe furthest from the game, each with its worst distance and that distance's limit:\n\n| Subject | Held out | Fitted | The worst |\n|---|---|---|---|\n";
    for row in board.subjects.iter().filter(|row| !row.findings.is_empty()).take(FURTHEST) {
        let figure = |worst: Option<&CheckFinding>| {
            worst.map(|own| cell(&own.found.in_words())).unwrap_or_default()
        };
        let what = cell(&row.findings[0].found.what.replace('`', ""));
        let _ = writeln!(
            out,
            "| {} | {} | {} | {what} |",
            cell(&row.name()),
            figure(row.worst(false)),
            figure(row.worst(true))
        );
    }
    out += "\n# Details\n";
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
    out += "\n## Subjects with no evidence\n";
    for kind in board.totals.kinds.iter().filter(|kind| kind.counts.no_evidence > 0) {
        let rows =
            board.subjects.iter().filter(|row| row.kind == kind.kind && row.findings.is_empty());
        let names: Vec<_> = rows.map(|row| format!("`{}`", row.id)).collect();
        let _ = write!(out, "\n{}: {}.\n", cell(&kind.kind), names.join(", "));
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
