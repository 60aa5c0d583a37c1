//! `reports/scorecard.md`: how close the clone is to the real game. Baselines have no place in it.

use std::fmt::Write;

use soccar::facts::Grade;

use super::Report;
use super::markdown::cell;
use crate::check::coverage::Covered;
use crate::check::{Evidence, Status};

pub fn render(report: &Report, coverage: &[Covered]) -> String {
    let mut out = String::from(
        "# Scorecard\n\nThe clone against captures of the real game. `pitwall scorecard` writes this page;\n[docs/fidelity.md](../docs/fidelity.md) has the methods.\n",
    );
    let mut area = "";
    for check in &report.checks {
        for finding in check.findings.iter().filter(|finding| finding.evidence > Evidence::Baseline)
        {
            let (own_area, name) = check.id.split_once('/').unwrap_or(("checks", &check.id));
            if std::mem::replace(&mut area, own_area) != own_area {
                let _ = write!(
                    out,
                    "\n## {}\n\n| Check | What | Measured | Status |\n|---|---|---|---|\n",
                    cell(area)
                );
            }
            let why = finding.details.last().filter(|_| finding.status == Status::KnownGap);
            let status = why.map_or(finding.status.to_string(), |why| cell(why));
            let gist = finding.details.first().map_or("", String::as_str);
            let _ = writeln!(
                out,
                "| {} | {} | {} | {status} |",
                cell(name),
                cell(&finding.what.replace('`', "")),
                cell(gist)
            );
        }
    }
    let names = |wanted: fn(Evidence) -> bool| {
        let names: Vec<_> = coverage
            .iter()
            .filter(|each| wanted(each.evidence))
            .map(|each| format!("{} `{}`", each.kind_name(), each.id))
            .collect();
        if names.is_empty() { "none".into() } else { names.join(", ") }
    };
    let _ = write!(
        out,
        "\n## Subjects\n\nHeld to the real game or a peer: {}.\n\n",
        names(|evidence| evidence > Evidence::Baseline)
    );
    let _ = writeln!(
        out,
        "With no evidence of fidelity: {}.",
        names(|evidence| evidence <= Evidence::Baseline)
    );
    let facts = crate::ledger();
    let counts = Grade::ALL.map(|grade| {
        format!("{} {grade}", facts.iter().filter(|fact| fact.grade == grade).count())
    });
    let _ = write!(out, "\n## Facts\n\n{}. `pitwall facts` lists them.\n", counts.join(", "));
    out
}
