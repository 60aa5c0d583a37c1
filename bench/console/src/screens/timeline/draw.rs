//! Draws the Timeline screen: the game or the video, the status line, and the grid of inputs.

use std::sync::Arc;

use pitwall_session::language::Ticks;
use pitwall_session::timeline::Timeline;
use ratatui::Frame;
use ratatui::layout::{Constraint, Layout, Rect};
use ratatui::style::Stylize;
use ratatui::text::Line;
use soccar::Input;
use soccar_io::{Error, paths};

use super::TimelineScreen;
use super::grid::Grid;
use crate::model::Model;
use crate::screens::live::{self, RenderedGame};
use crate::widgets::{self, plain};

impl TimelineScreen {
    pub(super) fn draw_all(&mut self, frame: &mut Frame, area: Rect, model: &mut Model) {
        let Some(script) = self.versions.last() else {
            let inside = widgets::framed(frame, area, "timeline");
            return widgets::note(
                frame,
                inside,
                "Select a check that plays a session and press t, or start with `pitwall console SESSION`.",
            );
        };
        let name = self.check.clone().unwrap_or_else(|| paths::display(&self.saved.1));
        let inside = widgets::framed(
            frame,
            area,
            &format!("{name}{}", if self.is_unsaved() { " (edited)" } else { "" }),
        );
        self.played.request(
            self.revision,
            &model.workers,
            |app| &mut app.timeline.played,
            || {
                let environment = model.runner.environment.clone();
                let sources = model.runner.sources.clone();
                let script = script.clone();
                move || {
                    let environment = environment.for_script(&script, &sources)?;
                    let environment = environment.map_err(|absent| Error::Input(absent.advice))?;
                    Timeline::play(&environment, script).map(Arc::new)
                }
            },
        );
        // While an edit is being played, the version before it stays on show.
        let (revision, timeline) = match self.played.newest() {
            Some((revision, Ok(timeline)))
                if self.original.is_some() || *revision == self.revision =>
            {
                (*revision, timeline.clone())
            }
            Some((revision, Err(error))) if *revision == self.revision => {
                return widgets::note(frame, inside, &error.to_string());
            }
            _ => return widgets::note(frame, inside, "Playing the session…"),
        };
        self.original.get_or_insert_with(|| timeline.clone());
        self.tick = self.tick.min(timeline.last_tick());

        if self.shows_network(&timeline) {
            let status = self.network.draw(frame, inside, model, (revision, &timeline), self.tick);
            return self.draw_status(frame, status, &timeline);
        }
        let grid_rows =
            (inside.height / if self.video.is_on() { 4 } else { 2 }).min(Grid::FULL_HEIGHT);
        let [stage, status, grid] = Layout::vertical([
            Constraint::Fill(1),
            Constraint::Length(1),
            Constraint::Length(grid_rows),
        ])
        .areas(inside);
        let tick = self.tick;
        if self.video.is_on() {
            self.video.draw(frame, stage, model, (revision, &timeline), tick, self.aim());
        } else {
            self.draw_game(frame, stage, model, (revision, &timeline));
        }
        self.draw_status(frame, status, &timeline);
        let selection = self.anchor.map(|_| self.selection(timeline.last_tick()));
        self.grid.draw(frame, grid, &timeline, tick, selection, self.divergence(&timeline));
    }

    fn draw_game(
        &mut self,
        frame: &mut Frame,
        stage: Rect,
        model: &mut Model,
        (revision, timeline): (u64, &Arc<Timeline>),
    ) {
        let tick = self.tick;
        let size = model.viewer.render_size(live::panes(stage)[0], timeline.script.session.size());
        let (aim, watch) = self.aim();
        self.rendered.request(
            (revision, tick, size, aim),
            &model.workers,
            |app| &mut app.timeline.rendered,
            || {
                let timeline = timeline.clone();
                move || {
                    let mut game = timeline.seek(tick).0;
                    game.input(Input::Watch(watch));
                    let picture = timeline
                        .environment
                        .capture_at(&game, &timeline.script.session, size)?
                        .picture;
                    Ok(RenderedGame { picture, game })
                }
            },
        );
        live::draw(frame, stage, &mut model.viewer, self.rendered.newest());
    }

    fn draw_status(&self, frame: &mut Frame, area: Rect, timeline: &Timeline) {
        frame.render_widget(self.status(timeline), area);
        if self.prompt.is_open {
            self.prompt.draw(
                frame,
                area,
                ["save as: ", "video: ", "offset, in seconds: "][self.question as usize],
            );
        }
    }

    fn status(&self, timeline: &Timeline) -> Line<'static> {
        let tick = self.tick;
        let speed = 2_f64.powi(self.speed);
        let mut line = Line::from(
            format!(
                "{} tick {tick} of {}",
                if self.playing.is_some() { "▶" } else { "■" },
                timeline.last_tick()
            )
            .bold(),
        );
        line.push_span(format!("  {:.2} s  {speed}x", Ticks(tick).seconds()));
        line.extend(self.video.status(tick).map(|words| words.cyan()));
        let step = timeline.steps.iter().position(|step| step.end >= tick);
        line.extend(step.map(|index| format!("  step {}", index + 1).dim()));
        line.extend(self.divergence(timeline).map(|tick| format!("  diverges at {tick}").red()));
        line.extend(
            timeline
                .events
                .iter()
                .filter(|(at, _)| *at == tick)
                .map(|(_, name)| plain(&format!("  {name}")).yellow()),
        );
        line
    }
}
