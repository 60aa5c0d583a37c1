//! The seven screens.

mod assets;
mod checks;
mod coverage;
mod drive;
mod facts;
mod live;
mod review;
mod timeline;

use std::time::Duration;

pub use assets::Assets;
pub use checks::Checks;
pub use coverage::Coverage;
use crossterm::event::{KeyCode, MouseEvent};
pub use drive::Drive;
pub use facts::Facts;
use ratatui::Frame;
use ratatui::layout::Rect;
pub use review::Review;
pub use timeline::TimelineScreen;

use crate::model::Model;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Tab {
    Checks,
    Review,
    Timeline,
    Drive,
    Coverage,
    Facts,
    Assets,
}

impl Tab {
    pub const ALL: [Self; 7] = [
        Self::Checks,
        Self::Review,
        Self::Timeline,
        Self::Drive,
        Self::Coverage,
        Self::Facts,
        Self::Assets,
    ];

    /// A narrow header keeps its room for the counts.
    pub fn label(self, width: u16) -> String {
        format!(" {} {self:?}{}", self as usize + 1, if width < 90 { "" } else { " " })
    }
}

/// What a screen asks of the rest of the console.
pub enum Request {
    Show(Tab),
    /// Opens the selected check's timeline, at a tick or else where it first failed.
    Scrub(Option<u64>),
    /// Shows a check in the list.
    Select(String),
    ToggleWatch,
}

/// Each key and what it does, most used first. The footer shows the words up to a comma or colon.
pub type Keys = &'static [(&'static str, &'static str)];

pub trait Screen {
    fn keys(&self) -> Keys;

    /// Also starts whatever work the picture is waiting for.
    fn draw(&mut self, frame: &mut Frame, area: Rect, model: &mut Model);

    fn key(&mut self, key: KeyCode, model: &mut Model) -> Option<Request>;

    fn mouse(&mut self, _: MouseEvent, _: &mut Model) -> Option<Request> {
        None
    }

    /// Whether every key should come here.
    fn is_typing(&self) -> bool {
        false
    }

    /// Lets time pass, and says whether that changed anything.
    fn advance(&mut self, _: Duration, _: &mut Model) -> bool {
        false
    }
}
