//! The screens.

mod adding;
mod assets;
mod checks;
mod coverage;
mod drive;
mod facts;
mod fidelity;
mod live;
mod physics;
mod review;
mod timeline;

use std::path::PathBuf;
use std::time::Duration;

pub use adding::Adding;
pub use assets::Assets;
pub use checks::Checks;
pub use coverage::Coverage;
use crossterm::event::{KeyCode, MouseEvent};
pub use drive::Drive;
pub use facts::Facts;
pub use fidelity::Fidelity;
pub use physics::{Physics, Source};
use ratatui::Frame;
use ratatui::layout::Rect;
pub use review::Review;
pub use timeline::TimelineScreen;

use crate::model::Model;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Tab {
    Fidelity,
    Checks,
    Review,
    Timeline,
    Drive,
    Coverage,
    Facts,
    Assets,
    /// Adding a reference, which is a part of Fidelity and has no tab of its own.
    Adding,
    /// The worst windows of physics, which are a part of Timeline.
    Physics,
}

impl Tab {
    pub const ALL: [Self; 8] = [
        Self::Fidelity,
        Self::Checks,
        Self::Review,
        Self::Timeline,
        Self::Drive,
        Self::Coverage,
        Self::Facts,
        Self::Assets,
    ];

    /// The tab that is lit while this screen is open.
    pub fn parent(self) -> Self {
        match self {
            Self::Adding => Self::Fidelity,
            Self::Physics => Self::Timeline,
            _ => self,
        }
    }

    /// A narrow header leaves out spaces, and then all names but the open tab's, to keep room for the counts.
    pub fn label(self, width: u16, open: Self) -> String {
        let number = self as usize;
        match width {
            106.. => format!(" {number} {self:?} "),
            94.. => format!(" {number} {self:?}"),
            78.. => format!(" {number}{self:?}"),
            _ if self == open.parent() => format!(" {number} {self:?} "),
            _ => format!(" {number} "),
        }
    }
}

/// What a screen asks of the rest of the console.
pub enum Request {
    Show(Tab),
    /// Opens the selected check's timeline, at a tick or else where it first failed.
    Scrub(Option<u64>),
    /// Scores the physics against a replay.
    Physics(PathBuf),
    /// Shows a check in the list.
    Select(String),
    /// Shows one finding of the selected check in Review.
    Review(String),
    /// Does what this key does in Checks.
    InChecks(KeyCode),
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

    /// Text that was pasted into the terminal. It is typed, if the screen takes typing.
    fn paste(&mut self, text: &str, model: &mut Model) {
        type_in(self, text, model);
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

fn type_in(screen: &mut (impl Screen + ?Sized), text: &str, model: &mut Model) {
    for letter in text.chars().filter(|letter| !letter.is_control()) {
        if screen.is_typing() {
            screen.key(KeyCode::Char(letter), model);
        }
    }
}
