//! Prints a command's answer on standard output, as words or as one JSON document. Progress goes to standard error.

use std::io::{self, IsTerminal, Write};

use indicatif::{ProgressBar, ProgressStyle};
use pitwall_checks::results::{CheckResult, Finding, Status};
use serde_json::{Value, json};
use soccar_io::{Error, text};

pub struct Output {
    json: bool,
    coloured: bool,
}

/// Whether colour is wanted, by the convention of no-color.org.
pub fn colour_allowed() -> bool {
    std::env::var_os("NO_COLOR").is_none_or(|value| value.is_empty())
}

impl Output {
    pub fn new(json: bool) -> Self {
        Self { json, coloured: !json && colour_allowed() && io::stdout().is_terminal() }
    }

    pub fn is_json(&self) -> bool {
        self.json
    }

    /// Words for people. Under `--json` they move to standard error.
    pub fn say(&self, words: impl AsRef<str>) {
        self.raw(&text::printable(words.as_ref()));
    }

    /// A write error is ignored, since a closed pipe only means that the reader has enough.
    fn raw(&self, line: &str) {
        let _ = if self.json {
            writeln!(io::stderr(), "{line}")
        } else {
            writeln!(io::stdout(), "{line}")
        };
    }

    /// The document under `--json`, and otherwise the words.
    pub fn answer(&self, document: Value, words: impl FnOnce()) {
        if self.json {
            let _ = writeln!(io::stdout(), "{document}");
        } else {
            words();
        }
    }

    /// An error that does not stop the command from answering.
    pub fn warn(&self, cause: &str) {
        let _ = writeln!(io::stderr(), "error: {}", text::printable(cause));
    }

    pub fn error(&self, error: &Error) {
        self.warn(&error.to_string());
        self.answer(json!({ "error": error.to_string(), "exit_code": error.exit_code() }), || {});
    }

    /// A line that starts with a label in the colour of `status`.
    pub fn labelled(&self, status: Status, label: &str, words: &str) {
        let colour = match status {
            Status::Pass => 32,
            Status::Measured => 36,
            Status::Fail | Status::Undecided => 31,
            Status::KnownGap | Status::NotRun => 33,
        };
        let (on, off) = if self.coloured {
            (format!("\x1b[1;{colour}m"), "\x1b[0m")
        } else {
            (String::new(), "")
        };
        self.raw(&format!("{on}{label:>9}{off}  {}", text::printable(words)));
    }

    pub fn finding(&self, finding: &Finding) {
        let tick = finding.failed_at().map(|tick| format!(", at tick {tick}"));
        let place = finding.place.as_ref().map(|place| format!(" ({place})"));
        self.say(format!(
            "{:11}{}{}{}{}",
            "",
            finding.what,
            finding.fit().map(|fit| format!(", {fit}")).unwrap_or_default(),
            tick.unwrap_or_default(),
            place.unwrap_or_default()
        ));
        for line in &finding.details {
            self.say(format!("{:13}{line}", ""));
        }
    }

    /// The check's line, with the findings that did not pass, or with `verbose` all of them.
    pub fn check(&self, result: &CheckResult, verbose: bool) {
        self.labelled(
            result.status,
            &result.status.to_string(),
            format!("{} [{}] {}", result.id, result.evidence, result.fit().unwrap_or_default())
                .trim_end(),
        );
        for finding in
            result.findings.iter().filter(|finding| verbose || finding.status != Status::Pass)
        {
            self.finding(finding);
        }
    }

    /// Columns as wide as their widest cells. The last is left ragged.
    pub fn table<const N: usize>(
        &self,
        header: [&str; N],
        rows: impl IntoIterator<Item = [String; N]>,
    ) {
        let rows: Vec<_> = [header.map(String::from)].into_iter().chain(rows).collect();
        let widths: [usize; N] = std::array::from_fn(|column| {
            rows.iter().map(|row| row[column].chars().count()).max().unwrap_or(0)
        });
        for row in rows {
            self.say(
                row.iter()
                    .zip(widths)
                    .map(|(cell, width)| format!("{cell:width$}  "))
                    .collect::<String>()
                    .trim_end(),
            );
        }
    }
}

/// Drawn on standard error, and only if that is a terminal.
pub fn progress(steps: usize) -> ProgressBar {
    let style = ProgressStyle::with_template("{bar:30} {pos}/{len}  {elapsed}  {wide_msg}")
        .expect("the template is well formed");
    ProgressBar::new(steps as u64)
        .with_style(style)
        .with_finish(indicatif::ProgressFinish::AndClear)
}
