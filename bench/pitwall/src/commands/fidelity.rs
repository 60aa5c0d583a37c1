//! `pitwall fidelity`: how far each subject is from the real game, worst first.

use pitwall_checks::fidelity::{Board, CheckFinding, Record, Row, sparkline};
use pitwall_checks::results::{Evidence, Status};
use pitwall_checks::runner::{Job, Runner};
use pitwall_references::suite;
use serde_json::json;
use soccar_io::{Error, Result, text};

use super::{Outcome, run_aside};
use crate::cli::CommonOptions;
use crate::output::Output;

#[derive(clap::Args)]
pub struct Arguments {
    /// Show only the subjects whose KIND/ID starts with one of these, with all their findings
    #[arg(value_name = "FILTER")]
    filters: Vec<String>,
    /// Measure them all again. Without this, only new and changed checkers are run
    #[arg(long)]
    run: bool,
    /// List the subjects that have no evidence too, each with the capture that would give it some
    #[arg(long)]
    all: bool,
}

pub fn run(arguments: Arguments, common: &CommonOptions, output: &Output) -> Result<Outcome> {
    let runner = common.runner()?;
    let record = measured(&runner, &arguments)?;
    let mut board = Board::of(&runner, &record);
    let names: Vec<_> = board.subjects.iter().map(Row::name).collect();
    if let Some(filter) =
        arguments.filters.iter().find(|filter| !names.iter().any(|name| name.starts_with(*filter)))
    {
        let near = names.iter().find(|name| name.contains(filter)).map(String::as_str);
        let near = near.or_else(|| text::nearest(filter, names.iter().map(String::as_str)));
        let hint = near.map(|near| format!("; did you mean `{near}`?")).unwrap_or_default();
        return Err(Error::Input(format!("no subject's KIND/ID starts with `{filter}`{hint}")));
    }
    board.subjects.retain(|row| suite::matches(&row.name(), &arguments.filters));
    output.answer(json!(board), || {
        if arguments.filters.is_empty() {
            print_board(&board, arguments.all, output);
        } else {
            print_findings(&board, output);
        }
    });
    Ok(Outcome::of(!board.subjects.iter().any(|row| row.status.is_some_and(Status::is_failure))))
}

/// The record, with whatever it lacks measured now.
fn measured(runner: &Runner, arguments: &Arguments) -> Result<Record> {
    let mut record = Record::open(runner);
    let mut wanted = record.unmeasured(runner);
    if arguments.run {
        let board = Board::of(runner, &record);
        let rows: Vec<_> = board
            .subjects
            .iter()
            .filter(|row| suite::matches(&row.name(), &arguments.filters))
            .collect();
        let is_wanted = |id: &str| {
            arguments.filters.is_empty()
                || rows.iter().flat_map(|row| &row.findings).any(|own| own.check == id)
        };
        let checkers =
            runner.checkers.iter().filter(|checker| checker.best_evidence() == Evidence::Game);
        wanted.extend(checkers.map(|checker| checker.id.as_str()).filter(|id| is_wanted(id)));
    }
    let checkers = runner.checkers.iter().filter(|checker| wanted.contains(&checker.id.as_str()));
    let jobs: Vec<_> = checkers.map(|checker| Job::Check(checker.clone().into())).collect();
    if !jobs.is_empty() {
        record.take_run(runner, &run_aside(runner, &jobs, |_| {})?);
        // A suite that cannot be written is measured each time.
        let _unwritable = record.save(runner);
    }
    Ok(record)
}

fn print_board(board: &Board, lists_all: bool, output: &Output) {
    let figure =
        |worst: Option<&CheckFinding>| worst.map(|own| own.found.in_words()).unwrap_or_default();
    let line = |row: &Row| {
        let worst = row.findings.first()?;
        let change = row
            .change()
            .filter(|change| change.abs() >= 0.005)
            .map(|change| format!(" {:+.0}%", change * 100.0));
        let trend = if row.trend.len() > 1 {
            sparkline(&row.trend[row.trend.len().saturating_sub(6)..])
        } else {
            String::new()
        };
        Some([
            row.name(),
            row.status?.to_string(),
            row.ratio().map(|ratio| format!("{ratio:.1}x")).unwrap_or_default(),
            figure(row.worst(false)),
            figure(row.worst(true)),
            trend + &change.unwrap_or_default(),
            worst.found.what.clone(),
        ])
    };
    output.table(
        ["subject", "status", "of limit", "held out", "fitted", "trend", "the worst"],
        board.subjects.iter().filter_map(line),
    );
    if lists_all {
        output.say("");
        output.table(
            ["no evidence", "what would give it some"],
            board.subjects.iter().filter_map(|row| Some([row.name(), row.needs.clone()?])),
        );
    }
    output.say("");
    let totals = board.totals.kinds.iter().map(|kind| {
        let counts = kind.counts;
        [
            kind.kind.clone(),
            counts.subjects.to_string(),
            counts.held_out.in_words(),
            counts.fitted.in_words(),
            counts.no_evidence.to_string(),
        ]
    });
    output.table(["kind", "subjects", "held out, within", "fitted, within", "no evidence"], totals);
    output.say(format!(
        "\n{}{}",
        board.summary(),
        if lists_all { "" } else { "; --all lists those" }
    ));
    if let [.., before, _] = &board.runs[..] {
        output.say(format!(
            "after the run before, {} were within and {} beyond",
            before.within, before.beyond
        ));
    }
    if let Some([oldest, _]) = &board.measured {
        output.say(format!("the oldest figure is from {oldest}; --run measures them all again"));
    }
}

fn print_findings(board: &Board, output: &Output) {
    for row in &board.subjects {
        let label = row.status.map_or("none".into(), |status| status.to_string());
        output.labelled(row.status.unwrap_or(Status::NotRun), &label, &row.name());
        if let Some(needs) = &row.needs {
            output.say(format!("{:11}it needs {needs}", ""));
        }
        for CheckFinding { check, found } in &row.findings {
            output.say(format!(
                "{:11}{}, {} ({check})",
                "",
                found.what,
                if found.fitted { "fitted" } else { "held out" }
            ));
            for line in &found.details {
                output.say(format!("{:13}{line}", ""));
            }
        }
    }
}
