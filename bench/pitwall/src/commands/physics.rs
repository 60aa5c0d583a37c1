//! `pitwall physics`: measures the clone's physics against real captures.

use std::path::PathBuf;

use pitwall_console::InitialView;
use pitwall_references::fidelity::{self, Class, Group, Measurement, Measures, Percentiles};
use serde_json::json;
use soccar_io::Result;

use super::{Outcome, console};
use crate::cli::CommonOptions;
use crate::output::Output;

#[derive(clap::Args)]
pub struct Arguments {
    /// Replays (.replay), recordings (.csv, .json), or folders of them
    #[arg(value_name = "FILE", required = true)]
    files: Vec<PathBuf>,
    /// Open the groups in the console, to see their worst windows
    #[arg(long, conflicts_with = "json")]
    console: bool,
}

pub fn run(arguments: Arguments, common: &CommonOptions, output: &Output) -> Result<Outcome> {
    let paths = fidelity::files_in(&arguments.files)?;
    if arguments.console {
        return console::open(common.runner_or_none()?, InitialView::Physics(paths));
    }
    let measured = fidelity::measure(&common.environment()?.empty_world(), &paths, &Class::ALL)?;
    for line in measured.skips() {
        output.say(line);
    }
    output.answer(json!(measured), || {
        print_groups(&measured.groups, output);
        print_cars(&measured, output);
    });
    for cause in &measured.unreadable {
        output.warn(cause);
    }
    Ok(if measured.unreadable.is_empty() { Outcome::Clean } else { Outcome::BadInput })
}

fn print_groups(groups: &[Group], output: &Output) {
    let row = |group: &Group| {
        let Percentiles { p50, p90, p99 } = group.error;
        let [p50, p90, p99] = [p50, p90, p99].map(|value| format!("{value:8.3}"));
        let worst = format!(
            "{:.2} from {:.2} s in {}",
            group.worst.error, group.worst.time_s, group.worst.file
        );
        [
            group.name.name(),
            format!("{:5}", group.horizon_ticks),
            format!("{:7}", group.windows),
            p50,
            p90,
            p99,
            group.unit.into(),
            worst,
        ]
    };
    output.table(
        ["group", "ticks", "windows", "     p50", "     p90", "     p99", "unit", "worst"],
        groups.iter().map(row),
    );
}

/// Every measure of the cars in replays, fitted and unfitted.
fn print_cars(Measurement { groups, demolitions, .. }: &Measurement, output: &Output) {
    let rows = |group: &Group| {
        let row = |(name, Measures { position_uu, velocity_uu_s, rotation_deg }): (&str, _)| {
            let [a, b, c] = [position_uu, velocity_uu_s, rotation_deg]
                .map(|own| format!("{:8.3} {:9.3}", own.p50, own.p90));
            [group.name.name(), name.to_owned(), a, b, c]
        };
        Some([("fitted", group.fitted?), ("unfitted", group.unfitted?)].map(row))
    };
    let rows: Vec<_> = groups.iter().filter_map(rows).flatten().collect();
    if rows.is_empty() {
        return;
    }
    output.say("\nEach measure has its median, and then its 90th percentile.");
    output.table(
        ["group", "", "      position, uu", "    velocity, uu/s", "     rotation, deg"],
        rows,
    );
    output.say(format!(
        "\ndemolitions: {}; unfitted, {} found and {} false",
        demolitions.words(demolitions.fitted),
        demolitions.unfitted.found,
        demolitions.unfitted.invented
    ));
}
