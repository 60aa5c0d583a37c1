//! The timeline's input grid: a column for each stretch of ticks and a row for each action, under a ruler, the events
//! and the sound's level.

use std::ops::Range;

use crossterm::event::{KeyCode, MouseEvent};
use pitwall_session::player::FRAMES_PER_TICK;
use pitwall_session::timeline::{ACTIONS, Timeline};
use ratatui::Frame;
use ratatui::layout::{Position, Rect};
use ratatui::style::{Color, Modifier, Style, Stylize};
use ratatui::text::Line;
use soccar_io::text::name_of;

use crate::widgets::level_bar;

const LABEL_WIDTH: u16 = 15;
/// The ruler, the events and the sound.
const HEADER_ROWS: u16 = 3;
/// A column's level is read from at most this many of its frames.
const LEVEL_SAMPLES: usize = 2000;

#[derive(Default)]
pub struct Grid {
    /// Indexes [`ACTIONS`].
    pub row: usize,
    /// In a replay, the car whose inputs it shows.
    pub car: usize,
    /// Ticks in a column. Until it is zoomed, the whole session is fitted in.
    scale: Option<u64>,
    first_column: u64,
    first_row: usize,
    cells: Rect,
}

impl Grid {
    pub const FULL_HEIGHT: u16 = HEADER_ROWS + ACTIONS.len() as u16;

    pub fn scale(&self) -> u64 {
        self.scale.unwrap_or(1)
    }

    /// Tick 0 is the start, and shares the first column.
    fn column_of(&self, tick: u64) -> u64 {
        tick.saturating_sub(1) / self.scale()
    }

    pub fn column_end(&self, tick: u64) -> u64 {
        (self.column_of(tick) + 1) * self.scale()
    }

    pub fn key(&mut self, key: KeyCode) {
        match key {
            KeyCode::Up | KeyCode::Char('k') => self.row = self.row.saturating_sub(1),
            KeyCode::Down | KeyCode::Char('j') => self.row = (self.row + 1).min(ACTIONS.len() - 1),
            KeyCode::Char('+' | '=') => self.scale = Some((self.scale() / 2).max(1)),
            KeyCode::Char('-') => self.scale = Some((self.scale() * 2).min(4096)),
            _ => {}
        }
    }

    /// The first tick of the column under the mouse. The row there becomes the chosen one.
    pub fn point(&mut self, mouse: MouseEvent) -> Option<u64> {
        self.cells.contains(Position::new(mouse.column, mouse.row)).then(|| {
            let row = (mouse.row - self.cells.y).checked_sub(HEADER_ROWS);
            self.row = row
                .map_or(self.row, |row| (self.first_row + usize::from(row)).min(ACTIONS.len() - 1));
            (self.first_column + u64::from(mouse.column - self.cells.x)) * self.scale() + 1
        })
    }

    pub fn draw(
        &mut self,
        frame: &mut Frame,
        area: Rect,
        timeline: &Timeline,
        tick: u64,
        selection: Option<Range<u64>>,
        divergence: Option<u64>,
    ) {
        self.cells = Rect { x: area.x + LABEL_WIDTH, width: area.width - LABEL_WIDTH, ..area };
        let columns = u64::from(self.cells.width);
        let rows = usize::from(area.height - HEADER_ROWS);
        let last = timeline.last_tick();
        let scale = *self.scale.get_or_insert(last.div_ceil(columns).next_power_of_two());
        let cursor = self.column_of(tick);
        self.first_column = self
            .first_column
            .min((self.column_of(last) + 1).saturating_sub(columns))
            .clamp((cursor + 1).saturating_sub(columns), cursor);
        self.first_row = self
            .first_row
            .min(ACTIONS.len() - rows)
            .clamp((self.row + 1).saturating_sub(rows), self.row);

        let headers = [format!("{scale}t a column"), "events".into(), "sound".into()]
            .map(|label| Line::from(label).dim());
        let names = (self.first_row..self.first_row + rows).map(|row| {
            let name = Line::from(name_of(ACTIONS[row]));
            if row == self.row { name.bold().underlined() } else { name }
        });
        for (label, row) in headers.into_iter().chain(names).zip(area.rows()) {
            frame.render_widget(label, Rect { width: LABEL_WIDTH, ..row });
        }

        let buffer = frame.buffer_mut();
        for (x, column) in
            (self.cells.x..self.cells.right()).zip(self.first_column..=self.column_of(last))
        {
            let ticks = column * scale + 1..((column + 1) * scale).min(last) + 1;
            if column.is_multiple_of(10) {
                buffer.set_stringn(
                    x,
                    area.y,
                    format!("▏{}", column * scale),
                    (self.cells.right() - x).into(),
                    Style::new().dim(),
                );
            }
            let (mark, colour) = match timeline.event_ticks().find(|at| ticks.contains(at)) {
                _ if divergence.is_some_and(|at| self.column_of(at) == column) => ('✗', Color::Red),
                Some(_) => ('◆', Color::Yellow),
                None if timeline.steps.iter().any(|step| ticks.contains(&(step.start + 1))) => {
                    ('╷', Color::Reset)
                }
                None => (' ', Color::Reset),
            };
            buffer[(x, area.y + 1)].set_char(mark).set_fg(colour);
            let sound = timeline
                .audio
                .get(
                    (ticks.start as usize - 1) * FRAMES_PER_TICK
                        ..(ticks.end as usize - 1) * FRAMES_PER_TICK,
                )
                .unwrap_or_default();
            let peak = sound
                .iter()
                .step_by(sound.len() / LEVEL_SAMPLES + 1)
                .flatten()
                .map(|sample| sample.unsigned_abs())
                .max();
            buffer[(x, area.y + 2)]
                .set_char(level_bar(f32::from(peak.unwrap_or(0)) / 32_768.0))
                .set_fg(Color::Green);

            let is_selected = selection.as_ref().is_some_and(|selection| {
                selection.start < ticks.end && ticks.start < selection.end
            });
            for (y, row) in (area.y + HEADER_ROWS..area.bottom()).zip(self.first_row..) {
                let held: f32 = ticks.clone().map(|tick| timeline.held(tick, row, self.car)).sum();
                let (mark, style) = match held {
                    0.0 => ('·', Style::new().dim()),
                    _ if held == (ticks.end - ticks.start) as f32 => ('■', Style::new().cyan()),
                    _ => ('▪', Style::new().cyan()),
                };
                let cell = buffer[(x, y)].set_char(mark).set_style(style);
                cell.modifier.set(Modifier::REVERSED, row == self.row && is_selected);
            }
            if column == cursor {
                for y in area.y + 1..area.bottom() {
                    buffer[(x, y)].modifier = Modifier::REVERSED;
                }
            }
        }
    }
}
