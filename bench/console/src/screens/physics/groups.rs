//! The list of groups, over what more is known of the one that is chosen.

use pitwall_references::fidelity::{Group, Measure, Measurement, Measures, Percentiles};
use ratatui::Frame;
use ratatui::layout::{Constraint, Layout, Rect};
use ratatui::style::Stylize;
use ratatui::text::Line;
use ratatui::widgets::Paragraph;
use soccar_io::text::{counted, figure};

use crate::widgets::{Cursor, plain};

pub fn draw(frame: &mut Frame, area: Rect, cursor: &mut Cursor, measurement: &Measurement) {
    let notes = notes(measurement, &measurement.groups[cursor.index]);
    let [header, list, below] =
        Layout::vertical([Constraint::Length(1), Constraint::Fill(1), Constraint::Length(6)])
            .areas(area);
    let heading =
        format!("{:20}{:>5}{:>8}{:>9}{:>9}{:>9}", "group", "ticks", "windows", "p50", "p90", "p99");
    frame.render_widget(heading.dim(), header);
    let row = |group: &Group| {
        let Percentiles { p50, p90, p99 } = group.error;
        Line::from(format!(
            "{:20}{:5}{:8}{p50:9.3}{p90:9.3}{p99:9.2} {}",
            group.name.name(),
            group.horizon_ticks,
            group.windows,
            group.unit
        ))
    };
    cursor.draw(frame, list, measurement.groups.iter().map(row).collect());
    frame.render_widget(Paragraph::new(notes), below);
}

fn notes(measurement: &Measurement, group: &Group) -> Vec<Line<'static>> {
    let line =
        |label: &str, words: String| Line::from(vec![format!("{label:12}").dim(), plain(&words)]);
    let p90s = |measures: Measures| {
        Measure::ALL
            .map(|measure| format!("{} {}", figure(measures.get(measure).p90), measure.unit()))
            .join(", ")
    };
    let worst = &group.worst;
    let mut lines = vec![line(
        "worst",
        format!(
            "{} {}, from {:.2} s in {}",
            figure(worst.error),
            group.unit,
            worst.time_s,
            worst.file
        ),
    )];
    lines.extend(group.fitted.map(|own| line("fitted p90", p90s(own))));
    lines.extend(group.unfitted.map(|own| line("unfitted", p90s(own))));
    let demolitions = &measurement.demolitions;
    if demolitions.real + demolitions.survived > 0 {
        lines.push(line("demolitions", demolitions.words(demolitions.fitted)));
    }
    if let Some(first) = measurement.unreadable.first() {
        lines.push(
            line(
                "unreadable",
                format!("{}: {first}", counted(measurement.unreadable.len(), "file")),
            )
            .red(),
        );
    }
    lines.extend(measurement.why_skipped.iter().next().map(|(file, why)| {
        line("skipped", format!("{}: {file}: {why}", counted(measurement.skipped.len(), "file")))
    }));
    lines
}
