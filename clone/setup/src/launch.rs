//! The way that a game opens.

use serde::{Deserialize, Serialize};

use crate::config::exhibition::Exhibition;

/// The screen that a game opens on.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Opening {
    /// It leads to the main menu, by way of a name and a first car if the player has no name.
    Title,
    MainMenu,
    /// The list of replays.
    Replays,
    /// It gives way to the game after a second.
    Loading,
    /// The form for joining or making a private match.
    PrivateMatch,
    /// The online playlists, by way of signing in.
    Online,
}

/// The way that a game opens.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Launch {
    /// Without one, it opens in play.
    pub screen: Option<Opening>,
    /// Shown first, until the player dismisses it.
    pub notice: Option<String>,
    /// The main menu offers to quit.
    pub can_quit: bool,
    pub ball_cam: bool,
    /// If it has any, only the sounds with these ids are heard.
    pub solo: Vec<String>,
    /// What the menus offer for the next match. Without it, they offer this one again.
    pub exhibition: Option<Exhibition>,
}

impl Launch {
    /// Whether it opens on the title or the main menu, where there is no match to see.
    pub fn is_in_front(&self) -> bool {
        self.screen.is_some_and(|screen| screen != Opening::Loading)
    }
}
