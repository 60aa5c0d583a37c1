//! Draws two frames and their heat map, with a cursor that the zoom and the wipe follow.

use std::hash::Hash;

use crossterm::event::{KeyCode, MouseEvent, MouseEventKind};
use glam::{IVec2, UVec2};
use image::Rgba;
use pitwall_compare::picture::Picture;
use ratatui::Frame;
use ratatui::layout::{Constraint, Layout, Position, Rect};
use ratatui::style::{Color, Stylize};
use ratatui::text::Line;

use super::{Fit, Viewer};

/// The closest zoom shows this many pixels across.
const NARROWEST_PX: u32 = 12;

pub struct Pictures {
    pub actual: Picture,
    /// The reference picture, with its label.
    pub reference: Option<(&'static str, Picture)>,
    pub heat_map: Option<Picture>,
    pub worst: Option<pitwall_compare::picture::Rect>,
}

#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
enum Mode {
    #[default]
    SideBySide,
    Flip {
        reference: bool,
    },
    Wipe,
    Heat,
}

#[derive(Clone, Copy, Hash)]
enum Layer {
    Reference,
    Actual,
    Heat,
    /// The reference to the left of this column, and the actual from it on.
    Wipe(u32),
}

#[derive(Default)]
pub struct PictureView {
    mode: Mode,
    /// Each step halves what is shown.
    zoom: u32,
    /// In the actual frame's pixels.
    cursor: Option<UVec2>,
    /// The corner and size of what is shown, and the cells that show it.
    window: (UVec2, UVec2),
    panes: Vec<Rect>,
}

/// The pixel of `picture` at the place that `at` has in a frame of `size`.
fn sample(picture: &Picture, at: UVec2, size: UVec2) -> Rgba<u8> {
    *picture.get_pixel(at.x * picture.width() / size.x, at.y * picture.height() / size.y)
}

impl Pictures {
    fn size(&self) -> UVec2 {
        self.actual.dimensions().into()
    }

    fn pixel(&self, layer: Layer, at: UVec2) -> Rgba<u8> {
        let picture = match (layer, &self.reference) {
            (Layer::Wipe(column), _) if at.x == column => return Rgba([u8::MAX; 4]),
            (Layer::Wipe(column), Some((_, reference))) if at.x < column => reference,
            (Layer::Reference, Some((_, reference))) => reference,
            (Layer::Heat, _) => self.heat_map.as_ref().unwrap_or(&self.actual),
            _ => &self.actual,
        };
        sample(picture, at, self.size())
    }

    /// The pixel that differs most in the worst region, or else the middle.
    fn hot_spot(&self) -> UVec2 {
        let pixels = self.worst.iter().flat_map(|rect| {
            (0..rect.height)
                .flat_map(move |y| (0..rect.width).map(move |x| UVec2::new(rect.x + x, rect.y + y)))
        });
        let difference = |at: &UVec2| {
            let [was, now] =
                [Layer::Reference, Layer::Actual].map(|layer| self.pixel(layer, *at).0);
            was.into_iter().zip(now).map(|(was, now)| was.abs_diff(now)).max()
        };
        pixels
            .filter(|at| at.cmplt(self.size()).all())
            .max_by_key(difference)
            .unwrap_or(self.size() / 2)
    }
}

impl PictureView {
    pub fn reset(&mut self) {
        self.zoom = 0;
        self.cursor = None;
    }

    pub fn key(&mut self, key: KeyCode, pictures: &Pictures) {
        let across = self.panes.first().map_or(1, |pane| pane.width.max(1));
        let stride = (self.window.1.x / u32::from(across)).max(1) as i32;
        let mut nudge =
            |by: IVec2| self.cursor = self.cursor.map(|at| at.saturating_add_signed(by * stride));
        match key {
            KeyCode::Left => nudge(IVec2::NEG_X),
            KeyCode::Right => nudge(IVec2::X),
            KeyCode::Up => nudge(IVec2::NEG_Y),
            KeyCode::Down => nudge(IVec2::Y),
            KeyCode::Char('+' | '=') => self.zoom += 1,
            KeyCode::Char('-') => self.zoom = self.zoom.saturating_sub(1),
            KeyCode::Char('z') if self.zoom > 0 => self.zoom = 0,
            KeyCode::Char('z') => {
                self.zoom = (pictures.size().x / 48).max(2).ilog2();
                self.cursor = None;
            }
            KeyCode::Char(' ') => {
                self.mode = Mode::Flip { reference: self.mode != Mode::Flip { reference: true } }
            }
            KeyCode::Char('m') => {
                self.mode = match self.mode {
                    Mode::SideBySide => Mode::Flip { reference: false },
                    Mode::Flip { .. } => Mode::Wipe,
                    Mode::Wipe if pictures.heat_map.is_some() => Mode::Heat,
                    Mode::Wipe | Mode::Heat => Mode::SideBySide,
                }
            }
            _ => {}
        }
    }

    pub fn mouse(&mut self, mouse: MouseEvent) {
        let Some(pane) =
            self.panes.iter().find(|pane| pane.contains(Position::new(mouse.column, mouse.row)))
        else {
            return;
        };
        let cell = UVec2::new((mouse.column - pane.x).into(), (mouse.row - pane.y).into());
        let cells = UVec2::new(pane.width.into(), pane.height.into());
        self.cursor = Some(self.window.0 + (cell * 2 + 1) * self.window.1 / (cells * 2));
        match mouse.kind {
            MouseEventKind::ScrollUp => self.zoom += 1,
            MouseEventKind::ScrollDown => self.zoom = self.zoom.saturating_sub(1),
            _ => {}
        }
    }

    /// Keeps the cursor in the picture and in the window. The window moves only when it must.
    fn aim(&mut self, pictures: &Pictures) -> UVec2 {
        let size = pictures.size();
        let cursor = self.cursor.unwrap_or_else(|| pictures.hot_spot()).min(size - 1);
        self.zoom = self.zoom.min((size.x / NARROWEST_PX).max(1).ilog2());
        let (corner, shown) = self.window;
        let wanted = (size >> self.zoom).max(UVec2::ONE);
        if shown != wanted
            || cursor.cmplt(corner).any()
            || cursor.cmpge(corner + shown).any()
            || (corner + shown).cmpgt(size).any()
        {
            self.window = (cursor.saturating_sub(wanted / 2).min(size - wanted), wanted);
        }
        *self.cursor.insert(cursor)
    }

    pub fn draw(
        &mut self,
        frame: &mut Frame,
        area: Rect,
        viewer: &mut Viewer,
        pictures: &Pictures,
        key: impl Hash,
    ) {
        let cursor = self.aim(pictures);
        if self.mode == Mode::Heat && pictures.heat_map.is_none() {
            self.mode = Mode::SideBySide;
        }
        let (corner, shown) = self.window;
        let is_against_the_game =
            pictures.reference.as_ref().is_some_and(|(label, _)| *label == "the game");
        let ours = if is_against_the_game { "ours" } else { "actual" };
        let actual = (ours.to_owned(), Layer::Actual);
        let heat = ("heat map".to_owned(), Layer::Heat);
        let layers = match (pictures.reference.as_ref().map(|(label, _)| *label), self.mode) {
            (Some(label), Mode::SideBySide) => [(label.into(), Layer::Reference), actual]
                .into_iter()
                .chain(pictures.heat_map.as_ref().map(|_| heat))
                .collect(),
            (Some(label), Mode::Flip { reference: true }) => vec![(label.into(), Layer::Reference)],
            (Some(label), Mode::Wipe) => vec![(format!("{label} | {ours}"), Layer::Wipe(cursor.x))],
            (Some(_), Mode::Heat) => vec![heat],
            _ => vec![actual],
        };

        let [stage, readout] =
            Layout::vertical([Constraint::Fill(1), Constraint::Length(1)]).areas(area);
        let fit = Fit::Shaped(shown.x, shown.y);
        let grids = (1..=layers.len())
            .rev()
            .map(|columns| grid(stage, columns, layers.len().div_ceil(columns)));
        let cells = grids
            .max_by_key(|cells| viewer.place(below_label(cells[0]), fit).area())
            .unwrap_or_default();
        self.panes.clear();
        for ((label, layer), cell) in layers.into_iter().zip(cells) {
            frame.render_widget(Line::from(label).dim().centered(), cell);
            let crop = || {
                Picture::from_fn(shown.x, shown.y, |x, y| {
                    pictures.pixel(layer, corner + UVec2::new(x, y))
                })
            };
            let pane = viewer.draw(
                frame.buffer_mut(),
                below_label(cell),
                fit,
                (&key, layer, corner, shown),
                crop,
            );
            let under = ((cursor - corner) * 2 + 1)
                * UVec2::new(pane.width.into(), pane.height.into())
                / (shown * 2);
            if viewer.draws_cells() && !pane.is_empty() {
                frame.buffer_mut()[(pane.x + under.x as u16, pane.y + under.y as u16)]
                    .set_char('┼')
                    .set_fg(Color::Magenta);
            }
            self.panes.push(pane);
        }

        let value = |layer| {
            pictures.pixel(layer, cursor).0[..3]
                .iter()
                .map(|channel| format!(" {channel:3}"))
                .collect::<String>()
        };
        let reference = pictures
            .reference
            .as_ref()
            .map(|(label, _)| format!("{label}{}   ", value(Layer::Reference)));
        let words = format!(
            "({}, {})   {}{ours}{}   zoom {}x",
            cursor.x,
            cursor.y,
            reference.unwrap_or_default(),
            value(Layer::Actual),
            1 << self.zoom
        );
        frame.render_widget(Line::from(words), readout);
    }
}

fn grid(area: Rect, columns: usize, rows: usize) -> Vec<Rect> {
    let across = |row: &Rect| {
        Layout::horizontal(vec![Constraint::Fill(1); columns]).spacing(1).split(*row).to_vec()
    };
    Layout::vertical(vec![Constraint::Fill(1); rows]).split(area).iter().flat_map(across).collect()
}

fn below_label(cell: Rect) -> Rect {
    Layout::vertical([Constraint::Length(1), Constraint::Fill(1)]).areas::<2>(cell)[1]
}
