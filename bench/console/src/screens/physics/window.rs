//! Scrubs one window: its frame with the game's bodies as ghosts, its values, and its error over time.

use std::sync::Arc;
use std::time::Duration;

use crossterm::event::{KeyCode, MouseEvent, MouseEventKind};
use pitwall_compare::picture::Picture;
use pitwall_references::fidelity::{Comparison, Example, Group, Measure};
use pitwall_session::environment::Environment;
use pitwall_session::ghosts;
use ratatui::Frame;
use ratatui::layout::{Constraint, Layout, Rect};
use ratatui::style::Stylize;
use ratatui::symbols::Marker;
use ratatui::text::Line;
use ratatui::widgets::{Axis, Chart, Dataset, GraphType, Paragraph};
use soccar::sim::Controls;
use soccar::sim::facts::TICKS_PER_S;
use soccar_io::text::{figure, name_of};

use super::plan;
use crate::model::Model;
use crate::widgets::{self, Fit};
use crate::workers::LatestJob;

const VALUES_WIDTH: u16 = 31;
const LABEL_WIDTH: u16 = 8;
const PLAYING_SPEED: f64 = 0.1;
const SWING_DEG: f32 = 45.0;

/// The window's number, the tick, the camera's swings and the size.
type FrameKey = (u64, usize, i32, [u32; 2]);

#[derive(Default)]
pub struct WindowView {
    /// Among its group's worst.
    pub rank: usize,
    /// Counts the windows that have been opened.
    number: u64,
    comparison: Arc<Comparison>,
    tick: usize,
    /// Indexes [`Measure::ALL`].
    measure: usize,
    swings: i32,
    /// While playing: the fraction of a tick that is due and not yet played.
    playing: Option<f64>,
    rendered: LatestJob<FrameKey, Picture>,
    plot: Rect,
}

impl WindowView {
    /// At the packet where its error is greatest.
    pub fn open(&mut self, environment: &Environment, group: &Group, rank: usize) {
        self.rank = rank;
        self.number += 1;
        self.comparison = group.examples[rank].case.compare(&environment.empty_world()).into();
        self.tick = self.comparison.worst_tick(group.name.measure());
        self.measure = group.name.measure() as usize;
        self.playing = None;
    }

    pub fn key(&mut self, key: KeyCode) {
        let last = self.comparison.last_tick();
        match key {
            KeyCode::Left | KeyCode::Char('h' | ',') => self.tick = self.tick.saturating_sub(1),
            KeyCode::Right | KeyCode::Char('l' | '.') => self.tick = (self.tick + 1).min(last),
            KeyCode::Home | KeyCode::Char('g') => self.tick = 0,
            KeyCode::End | KeyCode::Char('G') => self.tick = last,
            KeyCode::Char(' ') => {
                self.playing = self.playing.xor(Some(0.0));
                self.tick %= last.max(1);
            }
            KeyCode::Char('m') => self.measure = (self.measure + 1) % Measure::ALL.len(),
            KeyCode::Char('c') => self.swings += 1,
            KeyCode::Char('C') => self.swings -= 1,
            _ => {}
        }
    }

    pub fn mouse(&mut self, mouse: MouseEvent) {
        match mouse.kind {
            MouseEventKind::ScrollUp => self.key(KeyCode::Left),
            MouseEventKind::ScrollDown => self.key(KeyCode::Right),
            MouseEventKind::Down(_) | MouseEventKind::Drag(_) if mouse.row >= self.plot.y => {
                let share = f32::from(mouse.column.saturating_sub(self.plot.x))
                    / f32::from(self.plot.width.max(2) - 1);
                self.tick = (share.min(1.0) * self.comparison.last_tick() as f32).round() as usize;
            }
            _ => {}
        }
    }

    pub fn advance(&mut self, elapsed: Duration) -> bool {
        let Some(due) = self.playing else { return false };
        let due = due + elapsed.as_secs_f64() * f64::from(TICKS_PER_S) * PLAYING_SPEED;
        let last = self.comparison.last_tick();
        self.tick = (self.tick + due as usize).min(last);
        self.playing = (self.tick < last).then_some(due.fract());
        true
    }

    pub fn draw(
        &mut self,
        frame: &mut Frame,
        area: Rect,
        model: &mut Model,
        environment: &Environment,
        group: &Group,
    ) {
        let example = &group.examples[self.rank];
        let title = format!(
            "{}: worst {} of {}, from {:.2} s in {}",
            group.name.name(),
            self.rank + 1,
            group.windows,
            example.score.time_s,
            example.file
        );
        let inside = widgets::framed(frame, area, &title);
        let [stage, status, plot] = Layout::vertical([
            Constraint::Fill(1),
            Constraint::Length(1),
            Constraint::Length((inside.height / 3).min(10)),
        ])
        .areas(inside);
        let side = Constraint::Length(VALUES_WIDTH);
        let [picture, side] =
            Layout::horizontal([Constraint::Fill(1), side]).spacing(1).areas(stage);
        let lines = self.values(example);
        let [values, above] =
            Layout::vertical([Constraint::Length(lines.len() as u16), Constraint::Fill(1)])
                .areas(side);
        self.draw_picture(frame, picture, model, environment);
        frame.render_widget(Paragraph::new(lines), values);
        if above.height >= 4 {
            plan::draw(frame, above, &self.comparison, self.tick);
        }
        frame.render_widget(self.status(), status);
        self.draw_plot(frame, plot);
    }

    fn draw_picture(
        &mut self,
        frame: &mut Frame,
        area: Rect,
        model: &mut Model,
        environment: &Environment,
    ) {
        let size = model.viewer.render_size(area, [960, 540]);
        let (tick, swings) = (self.tick, self.swings);
        self.rendered.request(
            (self.number, tick, swings, size),
            &model.workers,
            |app| &mut app.physics.window.rendered,
            || {
                let environment = environment.clone();
                let comparison = self.comparison.clone();
                move || {
                    ghosts::draw(&environment, &comparison, tick, swings as f32 * SWING_DEG, size)
                }
            },
        );
        match self.rendered.newest().filter(|(key, _)| key.0 == self.number) {
            Some((key, Ok(picture))) => {
                model.viewer.draw(
                    frame.buffer_mut(),
                    area,
                    Fit::Shaped(picture.width(), picture.height()),
                    ("ghosts", key),
                    || picture.clone(),
                );
            }
            Some((_, Err(error))) => widgets::note(frame, area, &error.to_string()),
            None => widgets::note(frame, area, "Drawing…"),
        }
    }

    fn values(&self, example: &Example) -> Vec<Line<'static>> {
        let line =
            |label: &str, value: String| Line::from(vec![format!("{label:9}").dim(), value.into()]);
        let error = |measure: Measure| {
            let error = self.comparison.error_at(self.tick, measure);
            line(
                &name_of(measure),
                error.map_or(String::new(), |error| format!("{error:.2} {} off", measure.unit())),
            )
        };
        let mut lines = Vec::from(Measure::ALL.map(error));
        let tracks = &self.comparison.tracks;
        if let Some(track) = self.comparison.furthest_at(self.tick, Measure::ALL[self.measure]) {
            let [ours, game] = [track.ours_at(self.tick), track.game_at(self.tick)].map(|body| {
                body.map_or("-".into(), |body| format!("{:.0}", body.velocity.length()))
            });
            let game = if track.has_only_positions { "-" } else { &game };
            lines.push(line("speed", format!("{ours}, the game's {game}")));
            lines.extend(
                track.ours_at(self.tick).map(|body| line("at", format!("{:.0}", body.position))),
            );
        }
        for track in tracks.iter().filter(|track| track.car.is_some()).take(2) {
            let Controls { throttle, steer, jump, boost, powerslide, .. } =
                track.controls.get(self.tick).copied().unwrap_or_default();
            let buttons = [(jump, "jump "), (boost, "boost "), (powerslide, "slide")];
            lines.push(line(
                &track.car.map_or(String::new(), |(_, hitbox)| name_of(hitbox)),
                format!("gas {} steer {}", stick(throttle), stick(steer)),
            ));
            let held = buttons.iter().filter(|(is_held, _)| *is_held).map(|(_, name)| *name);
            lines.push(match track.demolished_at.filter(|tick| *tick <= self.tick) {
                Some(tick) => line("", format!("demolished at tick {tick}")),
                None => line("", held.collect()),
            });
        }
        if let Some(own) = example.score.of_replay.filter(|_| example.score.errs_in_demolition()) {
            lines.insert(
                0,
                Line::from(if own.demolishes[0] {
                    "only ours is demolished"
                } else {
                    "only the game's is demolished"
                })
                .red(),
            );
        }
        lines
    }

    fn status(&self) -> Line<'static> {
        let mark = if self.playing.is_some() { "▶" } else { "■" };
        let ghost = if self.comparison.has_packet_at(self.tick) {
            "  ghost: the game's packet"
        } else {
            "  ghost: estimated between packets"
        };
        let measure = Measure::ALL[self.measure];
        Line::from(vec![
            format!("{mark} tick {} of {}", self.tick, self.comparison.last_tick()).bold(),
            ghost.yellow(),
            format!("  {} error, {}", name_of(measure), measure.unit()).dim(),
        ])
    }

    fn draw_plot(&mut self, frame: &mut Frame, area: Rect) {
        let last = self.comparison.last_tick();
        let point = |tick: usize| {
            Some((
                tick as f64,
                f64::from(self.comparison.error_at(tick, Measure::ALL[self.measure])?),
            ))
        };
        let errors: Vec<_> = (0..=last).filter_map(point).collect();
        let packets: Vec<_> = (0..=last)
            .filter(|tick| self.comparison.has_packet_at(*tick))
            .filter_map(point)
            .collect();
        let top = errors.iter().map(|point| point.1).fold(0.01, f64::max);
        let cursor = [(self.tick as f64, 0.0), (self.tick as f64, top)];
        let line = |points| {
            Dataset::default().marker(Marker::Braille).graph_type(GraphType::Line).data(points)
        };
        let chart = Chart::new(vec![
            line(&cursor[..]).dark_gray(),
            line(&errors[..]).cyan(),
            Dataset::default().marker(Marker::Dot).yellow().data(&packets),
        ])
        .x_axis(Axis::default().bounds([0.0, last.max(1) as f64]))
        .y_axis(
            Axis::default()
                .bounds([0.0, top])
                .labels(
                    [0.0, top]
                        .map(|value| format!("{:>1$}", figure(value), usize::from(LABEL_WIDTH))),
                )
                .dim(),
        );
        frame.render_widget(chart, area);
        self.plot = Rect {
            x: area.x + LABEL_WIDTH + 1,
            width: area.width.saturating_sub(LABEL_WIDTH + 1),
            ..area
        };
    }
}

/// A fit can ask for more than a full stick. Adding zero turns -0 into 0.
fn stick(value: f32) -> String {
    format!("{:.2}", (value.clamp(-1.0, 1.0) * 100.0).round() / 100.0 + 0.0)
}
