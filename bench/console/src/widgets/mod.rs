//! Small parts that several screens draw with.

mod chooser;
mod pictures;
mod plot;
mod prompt;
mod viewer;

pub use chooser::{Choice, Chooser};
use crossterm::event::{KeyCode, MouseEvent, MouseEventKind};
pub use pictures::{PictureView, Pictures};
use pitwall_checks::results::{Finding, Status};
pub use plot::{draw_plot, level_bar};
pub use prompt::{CLEAR_LINE, Prompt, PromptEvent, pasted_path};
use ratatui::Frame;
use ratatui::layout::{Position, Rect};
use ratatui::style::{Color, Style, Stylize};
use ratatui::text::{Line, Span};
use ratatui::widgets::{Block, List, ListState, Paragraph, Wrap};
use soccar_io::text::printable;
pub use viewer::{Fit, Viewer};

/// Text from a file or a user, which cannot drive the terminal.
pub fn plain(words: &str) -> Span<'static> {
    Span::from(printable(words).replace('\n', " "))
}

/// The marks differ in shape too, for terminals and eyes that do without colour.
pub fn mark(status: Status) -> (&'static str, Color) {
    match status {
        Status::Measured => ("=", Color::Cyan),
        Status::Undecided => ("?", Color::Red),
        Status::Pass => ("✓", Color::Green),
        Status::Fail => ("✗", Color::Red),
        Status::KnownGap => ("~", Color::Yellow),
        Status::NotRun => ("○", Color::Yellow),
    }
}

pub fn marked(status: Status) -> Span<'static> {
    let (mark, colour) = mark(status);
    format!("{mark} ").fg(colour)
}

pub fn pane(title: &str) -> Block<'static> {
    Block::bordered().border_style(Style::new().dim()).title(Line::from(vec![
        " ".into(),
        plain(title).not_dim(),
        " ".into(),
    ]))
}

/// Draws a pane and returns its inside.
pub fn framed(frame: &mut Frame, area: Rect, title: &str) -> Rect {
    let block = pane(title);
    let inside = block.inner(area);
    frame.render_widget(block, area);
    inside
}

pub fn note(frame: &mut Frame, area: Rect, words: &str) {
    frame.render_widget(Paragraph::new(printable(words)).dim().wrap(Wrap { trim: false }), area);
}

/// Broken into lines of at most `width` characters, at spaces where there are any.
pub fn wrapped(words: &str, width: u16) -> Vec<String> {
    let width = usize::from(width.max(1));
    let mut lines = Vec::new();
    for line in printable(words).lines() {
        let mut rest: Vec<_> = line.chars().collect();
        while rest.len() > width {
            let end = rest[..=width].iter().rposition(|letter| *letter == ' ').filter(|at| *at > 0);
            lines.push(rest.drain(..end.unwrap_or(width)).collect());
            rest.drain(..usize::from(end.is_some()));
        }
        lines.push(rest.into_iter().collect());
    }
    lines
}

/// A finding's heading and its details.
pub fn finding_lines(finding: &Finding, width: u16) -> Vec<Line<'static>> {
    let tick = finding.failed_at().map(|tick| format!(" at tick {tick}").red());
    let heading = Line::from_iter(
        [marked(finding.status), plain(&finding.what).bold()].into_iter().chain(tick),
    );
    let details =
        finding.details.iter().flat_map(|detail| wrapped(detail, width.saturating_sub(2)));
    [heading].into_iter().chain(details.map(|line| Line::from(format!("  {line}")))).collect()
}

/// A list's cursor, moved by keys, clicks and the wheel.
#[derive(Default)]
pub struct Cursor {
    pub index: usize,
    offset: usize,
    length: usize,
    area: Rect,
}

impl Cursor {
    pub fn key(&mut self, key: KeyCode) {
        let page = usize::from(self.area.height.max(1));
        self.index = match key {
            KeyCode::Up | KeyCode::Char('k') => self.index.saturating_sub(1),
            KeyCode::Down | KeyCode::Char('j') => self.index + 1,
            KeyCode::PageUp => self.index.saturating_sub(page),
            KeyCode::PageDown => self.index + page,
            KeyCode::Home | KeyCode::Char('g') => 0,
            KeyCode::End | KeyCode::Char('G') => usize::MAX,
            _ => self.index,
        }
        .min(self.length.saturating_sub(1));
    }

    /// Returns whether the row under the cursor was clicked again.
    pub fn mouse(&mut self, mouse: MouseEvent) -> bool {
        let clicked = self.offset + usize::from(mouse.row.saturating_sub(self.area.y));
        match mouse.kind {
            MouseEventKind::ScrollUp => self.key(KeyCode::Up),
            MouseEventKind::ScrollDown => self.key(KeyCode::Down),
            MouseEventKind::Down(_)
                if self.area.contains(Position::new(mouse.column, mouse.row))
                    && clicked < self.length =>
            {
                return std::mem::replace(&mut self.index, clicked) == clicked;
            }
            _ => {}
        }
        false
    }

    pub fn draw(&mut self, frame: &mut Frame, area: Rect, rows: Vec<Line>) {
        self.area = area;
        self.length = rows.len();
        self.index = self.index.min(self.length.saturating_sub(1));
        let offset = self.offset.min(self.length.saturating_sub(area.height.into()));
        let mut state = ListState::default().with_offset(offset).with_selected(Some(self.index));
        frame.render_stateful_widget(
            List::new(rows).highlight_style(Style::new().reversed()),
            area,
            &mut state,
        );
        self.offset = state.offset();
    }
}
