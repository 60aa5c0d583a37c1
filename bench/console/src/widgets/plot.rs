//! Values over time.

use pitwall_checks::results::Plot;
use ratatui::Frame;
use ratatui::layout::{Constraint, Rect};
use ratatui::style::Stylize;
use ratatui::symbols::Marker;
use ratatui::widgets::{Axis, Chart, Dataset, GraphType};
use soccar_io::text::{figure, printable};

/// Ours as a line, over the reference's points.
pub fn draw_plot(frame: &mut Frame, area: Rect, plot: &Plot, reference_name: &str) {
    let axis = |pick: fn(&(f64, f64)) -> f64, title: &str| {
        let values = || plot.ours.iter().chain(&plot.reference).map(pick);
        let low = values().fold(f64::MAX, f64::min);
        let high = values().fold(f64::MIN, f64::max);
        let bounds = if high > low { [low, high] } else { [low - 1.0, low + 1.0] };
        Axis::default().title(printable(title)).bounds(bounds).labels(bounds.map(figure)).dim()
    };
    let ours = Dataset::default()
        .name("⠒ ours")
        .marker(Marker::Braille)
        .graph_type(GraphType::Line)
        .cyan()
        .data(&plot.ours);
    let reference = Dataset::default()
        .name(format!("• {reference_name}"))
        .marker(Marker::Dot)
        .yellow()
        .data(&plot.reference);
    let datasets =
        [ours].into_iter().chain((!plot.reference.is_empty()).then_some(reference)).collect();
    let chart = Chart::new(datasets)
        .x_axis(axis(|point| point.0, "tick"))
        .y_axis(axis(|point| point.1, &plot.label));
    frame.render_widget(
        chart
            .legend_position(Some(ratatui::widgets::LegendPosition::Top))
            .hidden_legend_constraints((Constraint::Percentage(50), Constraint::Percentage(50))),
        area,
    );
}

/// A bar whose height is a peak's level, from -54 dB to full scale.
pub fn level_bar(peak: f32) -> char {
    const BARS: [char; 9] = [' ', '▁', '▂', '▃', '▄', '▅', '▆', '▇', '█'];
    BARS[((1.0 + 20.0 * peak.log10() / 54.0) * 8.0).ceil().clamp(0.0, 8.0) as usize]
}
