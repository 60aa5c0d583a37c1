//! `summary.md`: a run in brief, for a pull request or a CI page.

use std::fmt::Write;

use super::Report;
use crate::check::Status;
use crate::text;

/// Text that stays text in a Markdown table.
pub(super) fn cell(words: &str) -> String {
    let escape = |character: char| match character {
        '\n' => " ".into(),
        '\\' | '|' | '<' | '>' | '&' | '[' | ']' | '*' | '_' | '`' | '~' | '#' | '@' | '$' => {
            format!("\\{character}")
        }
        _ => character.to_string(),
    };
    text::printable(words).chars().map(escape).collect()
}

pub(super) fn render(report: &Report) -> String {
    let mut out = format!("## pitwall: {}\n", report.tally());
    let mut notable =
        report.worst_first().into_iter().filter(|check| check.status != Status::Pass).peekable();
    if notable.peek().is_some() {
        out += "\n| Status | Check | Evidence | What | Detail |\n|---|---|---|---|---|\n";
    }
    for check in notable {
        for finding in check.findings.iter().filter(|finding| finding.status != Status::Pass) {
            let gist = finding
                .details
                .iter()
                .take(2)
                .map(|line| cell(line))
                .collect::<Vec<_>>()
                .join("<br>");
            let _ = writeln!(
                out,
                "| {} | {} | {} | {} | {gist} |",
                finding.status,
                cell(&check.id),
                finding.evidence,
                cell(&finding.what)
            );
        }
    }
    out
}
