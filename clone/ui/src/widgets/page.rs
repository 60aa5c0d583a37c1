//! What a screen is made of.

use super::Field;
use crate::{Node, Rect};

#[derive(Clone, Debug)]
#[non_exhaustive]
pub enum Widget {
    /// A menu's slanted bar.
    Button,
    /// A small button, with its label in the middle.
    Plate,
    /// With an icon, it shows that and not its label.
    Tab {
        is_open: bool,
        icon: Option<Node>,
    },
    Toggle(bool),
    Slider {
        value: f32,
        range: [f32; 2],
        step: f32,
        shown: String,
    },
    DropDown {
        options: Vec<String>,
        chosen: Option<usize>,
    },
    Field {
        text: String,
        placeholder: String,
        longest: usize,
    },
    /// A cell of a grid or a list. Its face is drawn from its top left corner.
    Tile {
        face: Node,
        is_chosen: bool,
    },
}

#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Control<T> {
    /// Unique on its page, and the name of its node.
    pub id: String,
    pub label: String,
    /// Before any scrolling.
    pub rect: Rect,
    pub widget: Widget,
    /// What the screen is told when it is operated.
    pub message: T,
    pub is_enabled: bool,
    pub scrolls: bool,
    /// Its label is not drawn beside it, and left and right leave it instead of changing it.
    pub is_bare: bool,
    /// A field whose text is shown as dots.
    pub is_secret: bool,
    /// What left and right move a slider by, if that is not its step.
    pub stride: Option<f32>,
    /// A line of help, for while it has the focus.
    pub about: String,
}

/// A label as an id: `PLAY A MATCH` is `play-a-match`.
pub fn slug(label: &str) -> String {
    let words: Vec<_> = label
        .split(|letter: char| !letter.is_alphanumeric())
        .filter(|word| !word.is_empty())
        .collect();
    words.join("-").to_lowercase()
}

impl<T> Control<T> {
    /// Its id is its label's [`slug`].
    pub fn new(label: impl Into<String>, rect: Rect, widget: Widget, message: T) -> Self {
        let label = label.into();
        Self {
            id: slug(&label),
            label,
            rect,
            widget,
            message,
            is_enabled: true,
            scrolls: false,
            is_bare: false,
            is_secret: false,
            stride: None,
            about: String::new(),
        }
    }

    pub fn with_id(self, id: impl Into<String>) -> Self {
        Self { id: id.into(), ..self }
    }

    pub fn enabled(self, is_enabled: bool) -> Self {
        Self { is_enabled, ..self }
    }

    pub fn scrolling(self) -> Self {
        Self { scrolls: true, ..self }
    }

    pub fn bare(self) -> Self {
        Self { is_bare: true, ..self }
    }

    pub fn secret(self) -> Self {
        Self { is_secret: true, ..self }
    }

    pub(super) fn shown(&self, text: &str) -> String {
        if self.is_secret { "•".repeat(text.chars().count()) } else { text.into() }
    }

    pub(super) fn shown_open(&self, field: &Field) -> Field {
        if self.is_secret { field.masked() } else { field.clone() }
    }

    pub fn striding(self, stride: f32) -> Self {
        Self { stride: Some(stride), ..self }
    }

    pub fn about(self, about: impl Into<String>) -> Self {
        Self { about: about.into(), ..self }
    }

    /// The part of `rect` that its label leaves.
    pub(super) fn well(&self, rect: Rect) -> Rect {
        let is_labelled = matches!(
            self.widget,
            Widget::Toggle(_)
                | Widget::Slider { .. }
                | Widget::DropDown { .. }
                | Widget::Field { .. }
        );
        if is_labelled && !self.is_bare {
            Rect { min: rect.min.with_x(rect.min.x + rect.size().x * 0.5), ..rect }.inset(3.0)
        } else {
            rect
        }
    }

    /// A slider's, which leaves room for its figure.
    pub fn track(&self, rect: Rect) -> Rect {
        let well = self.well(rect);
        Rect { min: well.min + glam::Vec2::X * 5.0, max: well.max - glam::Vec2::X * 62.0 }
    }
}

/// Where the controls that scroll are seen. They move by whole rows, so none is ever cut in two.
#[derive(Clone, Copy, Debug)]
pub struct Viewport {
    pub rect: Rect,
    /// From one row to the next.
    pub pitch: f32,
}

#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Page<T> {
    /// Drawn behind the controls.
    pub scenery: Vec<Node>,
    pub controls: Vec<Control<T>>,
    pub viewport: Option<Viewport>,
    /// The id of the control that starts with the focus, if that is not the first.
    pub first: Option<String>,
    /// Typing opens the field that has the focus, and Enter in a field goes on to the next control.
    pub is_form: bool,
    /// The id of the button that Enter presses, in a form's last field.
    pub submit: Option<String>,
}

impl<T> Default for Page<T> {
    fn default() -> Self {
        Self {
            scenery: Vec::new(),
            controls: Vec::new(),
            viewport: None,
            first: None,
            is_form: false,
            submit: None,
        }
    }
}

impl<T> Page<T> {
    pub fn add(&mut self, control: Control<T>) {
        self.controls.push(control);
    }

    pub(super) fn row_of(&self, control: &Control<T>) -> Option<usize> {
        let Viewport { rect, pitch } = self.viewport.filter(|_| control.scrolls)?;
        Some(((control.rect.centre().y - rect.min.y) / pitch) as usize)
    }

    /// Those that are seen at once, and those that are then out of sight.
    pub(super) fn rows(&self) -> [usize; 2] {
        let seen =
            self.viewport.map_or(1, |each| (each.rect.size().y / each.pitch).round() as usize);
        let all = self
            .controls
            .iter()
            .filter_map(|each| self.row_of(each))
            .max()
            .map_or(0, |last| last + 1);
        [seen, all.saturating_sub(seen)]
    }

    /// The scroll bar's, if there is anything to scroll to.
    pub(super) fn rail(&self) -> Option<Rect> {
        let rect = self.viewport.filter(|_| self.rows()[1] > 0)?.rect;
        Some(Rect::new(rect.max.x + 5.0, rect.min.y, 6.0, rect.size().y))
    }
}
