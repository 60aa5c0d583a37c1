//! The timeline's Network view: two clients' frames beside the host's, over plots of their links.

use std::sync::Arc;

use pitwall_compare::picture::Picture;
use pitwall_session::environment::Environment;
use pitwall_session::timeline::{NetworkTimeline, SERIES, Timeline};
use ratatui::Frame;
use ratatui::layout::{Constraint, Layout, Rect};
use ratatui::style::{Color, Stylize};
use ratatui::text::Line;
use ratatui::widgets::Paragraph;
use ratatui::widgets::canvas::{self, Canvas};
use soccar_io::{Result, text};

use crate::model::Model;
use crate::widgets::{self, Fit};
use crate::workers::LatestJob;

const LABEL_WIDTH: u16 = 27;
const COLOURS: [Color; 2] = [Color::Cyan, Color::Yellow];

/// The frames of the first client, the host and the second client, each with its title.
type Frames = Vec<(String, Picture)>;

#[derive(Default)]
pub(super) struct NetworkView {
    pub is_hidden: bool,
    /// A backend's calls have all the room under the frames.
    pub shows_whole_calls: bool,
    /// The first of the two clients that are shown.
    first: usize,
    frames: LatestJob<(u64, u64, [u32; 2], usize), Frames>,
    /// Where the plots were last drawn.
    plots: Rect,
}

fn pair(first: usize, network: &NetworkTimeline) -> Vec<usize> {
    let count = network.samples.len();
    (first..first + count.min(2)).map(|client| client % count).collect()
}

fn render_frames(
    environment: &Environment,
    timeline: &Timeline,
    tick: u64,
    size: [u32; 2],
    first: usize,
) -> Result<Frames> {
    let Some(network) = &timeline.network else { return Ok(Vec::new()) };
    let (selected_game, cluster) = network.seek(tick);
    let games = cluster.games(&selected_game).collect::<Vec<_>>();
    let clients = pair(first, network);
    let at = |play: Option<&soccar::sim::Play>| {
        play.map_or("not in a match".into(), |play| format!("at {}", play.tick()))
    };
    let title = |client: usize| {
        format!(
            "{} {} {}",
            client + 1,
            text::printable(&games[client].setup().config.name(0)),
            at(games[client].client().and_then(|client| client.predicted()))
        )
    };
    let mut shown: Vec<_> =
        clients.iter().map(|client| (title(*client), games[*client].clone())).collect();
    let mirrored = cluster
        .hosted()
        .map_or(games[clients[0]].clone(), |hosted| games[clients[0]].mirroring(hosted));
    shown.insert(1, (format!("host {}", at(cluster.hosted())), mirrored));
    shown
        .into_iter()
        .map(|(title, game)| {
            Ok((title, environment.capture_at(&game, &timeline.script.session, size)?.picture))
        })
        .collect()
}

impl NetworkView {
    pub fn next_pair(&mut self) {
        self.first += 1;
    }

    pub fn ticks_a_column(&self, last_tick: u64) -> u64 {
        self.tick_at(self.plots.x + 1, last_tick).max(1)
    }

    /// The tick under a column of the plots.
    pub fn tick_at(&self, column: u16, last_tick: u64) -> u64 {
        u64::from(column.saturating_sub(self.plots.x)) * last_tick
            / u64::from(self.plots.width.max(2) - 1)
    }

    /// Returns the row that is left for the status line.
    pub fn draw(
        &mut self,
        frame: &mut Frame,
        area: Rect,
        model: &mut Model,
        (revision, timeline): (u64, &Arc<Timeline>),
        tick: u64,
    ) -> Rect {
        let Some(network) = &timeline.network else { return area };
        let [width, height] = timeline.script.session.size();
        let picture_rows = (u32::from(area.width) / 3 * height / width / 2 + 2)
            .min(u32::from(area.height) / 2) as u16;
        let [pictures, status, plots] = Layout::vertical([
            Constraint::Length(picture_rows),
            Constraint::Length(1),
            Constraint::Fill(1),
        ])
        .areas(area);
        let panes: [Rect; 3] =
            Layout::horizontal([Constraint::Fill(1); 3]).spacing(1).areas(pictures);
        let under_title =
            |pane: Rect| Rect { y: pane.y + 1, height: pane.height.saturating_sub(1), ..pane };
        let size = model.viewer.render_size(under_title(panes[0]), [width, height]);
        let first = self.first;
        self.frames.request(
            (revision, tick, size, first),
            &model.workers,
            |app| &mut app.timeline.network.frames,
            || {
                let environment = timeline.environment.clone();
                let timeline = timeline.clone();
                move || render_frames(&environment, &timeline, tick, size, first)
            },
        );
        match self.frames.newest() {
            Some((key, Ok(frames))) => {
                for (index, ((title, picture), pane)) in frames.iter().zip(panes).enumerate() {
                    frame.render_widget(
                        title
                            .as_str()
                            .bold()
                            .fg([COLOURS[0], Color::Reset, COLOURS[1]][index])
                            .into_centered_line(),
                        pane,
                    );
                    model.viewer.draw(
                        frame.buffer_mut(),
                        under_title(pane),
                        Fit::Shaped(width, height),
                        (key, index),
                        || picture.clone(),
                    );
                }
            }
            Some((_, Err(error))) => widgets::note(frame, pictures, &error.to_string()),
            None => widgets::note(frame, pictures, "Drawing…"),
        }
        // With a backend, each plot keeps one row, and its calls have the rest.
        let plot_rows = if network.traffic.is_empty() {
            plots.height
        } else if self.shows_whole_calls {
            0
        } else {
            (plots.height / 3).max(SERIES.len() as u16)
        };
        let [plots, calls] =
            Layout::vertical([Constraint::Length(plot_rows), Constraint::Fill(1)]).areas(plots);
        let rows: [Rect; SERIES.len()] =
            Layout::vertical([Constraint::Fill(1); SERIES.len()]).areas(plots);
        for (series, row) in rows.into_iter().enumerate() {
            let [label, plot] =
                Layout::horizontal([Constraint::Length(LABEL_WIDTH), Constraint::Fill(1)])
                    .areas(row);
            let values = pair(first, network).into_iter().map(|client| {
                network.samples[client].iter().map(|sample| sample[series]).collect()
            });
            draw_series(
                frame,
                [label, plot],
                SERIES[series],
                &values.collect::<Vec<_>>(),
                tick as usize,
            );
            self.plots = plot;
        }
        super::calls::draw(
            frame,
            calls,
            self.plots,
            &network.traffic,
            [tick, timeline.last_tick()],
            self.shows_whole_calls,
        );
        status
    }
}

fn brief(value: f32) -> String {
    match value {
        _ if value.is_nan() => "-".into(),
        ..2.0 if value.fract() != 0.0 => format!("{value:.3}"),
        ..100.0 if value.fract() != 0.0 => format!("{value:.1}"),
        _ => format!("{value:.0}"),
    }
}

/// Each column of dots spans the least and the most in its stretch of ticks, so that no spike is lost.
fn draw_series(
    frame: &mut Frame,
    [label, plot]: [Rect; 2],
    (name, unit): (&str, &str),
    clients: &[Vec<f32>],
    tick: usize,
) {
    let span = |values: &mut dyn Iterator<Item = &f32>| {
        values.fold([f32::NAN; 2], |[low, high], value| [low.min(*value), high.max(*value)])
    };
    let [low, high] = span(&mut clients.iter().flatten());
    let mut now = Line::from(format!("{name:11}").bold());
    now.extend(
        clients
            .iter()
            .zip(COLOURS)
            .map(|(values, colour)| format!("{:>7}", brief(values[tick])).fg(colour)),
    );
    frame.render_widget(
        Paragraph::new(vec![now, format!("{} to {} {unit}", brief(low), brief(high)).dim().into()]),
        label,
    );
    let ticks = clients[0].len();
    let margin = ((high - low) * 0.05).max(0.001);
    let [bottom, top] = [low - margin, high + margin].map(f64::from);
    let stretch = ticks.div_ceil(2 * usize::from(plot.width.max(1)));
    let canvas =
        Canvas::default().x_bounds([0.0, ticks as f64]).y_bounds([bottom, top]).paint(|context| {
            context.draw(&canvas::Line::new(
                tick as f64,
                bottom,
                tick as f64,
                top,
                Color::DarkGray,
            ));
            for (values, colour) in clients.iter().zip(COLOURS).rev() {
                for (first, values) in (0..).step_by(stretch).zip(values.chunks(stretch)) {
                    let [least, most] = span(&mut values.iter()).map(f64::from);
                    if !least.is_nan() {
                        context.draw(&canvas::Line::new(
                            f64::from(first),
                            least,
                            f64::from(first),
                            most,
                            colour,
                        ));
                    }
                }
            }
        });
    if !low.is_nan() {
        frame.render_widget(canvas, plot);
    }
}
