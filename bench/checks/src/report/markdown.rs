//! `summary.md`: a run in brief, for a pull request or a CI page.

use std::fmt::Write;

use soccar_io::text;

use super::{AcceptAdvice, NOTHING_RAN, Report};
use crate::accept;
use crate::results::Status;

/// Text that stays text in a Markdown table.
pub(crate) fn cell(words: &str) -> String {
    let escape = |character: char| match character {
        '\n' => " ".into(),
        '\\' | '|' | '<' | '>' | '&' | '[' | ']' | '*' | '_' | '`' | '~' | '#' | '@' | '$' => {
            format!("\\{character}")
        }
        _ => character.to_string(),
    };
    text::printable(words).chars().map(escape).collect()
}

/// A command in a table, as it can be copied.
fn code(command: &str) -> String {
    let command = text::printable(command);
    if command.contains(['`', '|', '\n']) { cell(&command) } else { format!("`{command}`") }
}

pub(super) fn render(report: &Report, advice: &AcceptAdvice) -> String {
    let mut out = format!("## pitwall: {}\n", report.tally());
    if report.checked_nothing() {
        let _ = write!(out, "\n**Failed: {NOTHING_RAN}.**\n");
    }
    let mut notable = report.worst_first();
    notable.retain(|check| check.status != Status::Pass);
    if notable.iter().any(|check| advice.portable(check).is_some()) {
        let _ = write!(out, "\n{}\n", cell(&advice.preface()));
    }
    if !notable.is_empty() {
        out += "\n| Status | Check | Evidence | What | Detail |\n|---|---|---|---|---|\n";
    }
    for check in notable {
        let command = advice.portable(check);
        for finding in check.findings.iter().filter(|finding| finding.status != Status::Pass) {
            let mut lines: Vec<_> = finding.details.iter().take(2).map(|line| cell(line)).collect();
            if finding.capture.as_ref().is_some_and(accept::is_pending) {
                lines.extend(command.as_deref().map(code));
            }
            let _ = writeln!(
                out,
                "| {} | {} | {} | {} | {} |",
                finding.status,
                cell(&check.id),
                finding.grade(),
                cell(&finding.what),
                lines.join("<br>")
            );
        }
    }
    out
}
