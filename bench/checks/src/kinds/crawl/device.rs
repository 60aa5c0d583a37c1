//! How the crawler reaches each control with a gamepad, a keyboard or a mouse.

use std::collections::{BTreeMap, VecDeque};

use serde::Deserialize;
use soccar::Game;
use soccar::ui::widgets::Target;

use super::state::CrawledGame;

#[derive(Clone, Copy, Debug, PartialEq, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Device {
    Gamepad,
    Keyboard,
    Mouse,
}

fn focus_of(game: &Game) -> Option<String> {
    game.controls().into_iter().find(|each| each.has_focus).map(|each| each.id)
}

impl Device {
    /// Its buttons for up, down, left, right, accept, back and pause.
    pub fn buttons(self) -> [&'static str; 7] {
        match self {
            Self::Gamepad => {
                ["pad-up", "pad-down", "pad-left", "pad-right", "pad-a", "pad-b", "pad-start"]
            }
            Self::Keyboard => ["up", "down", "left", "right", "enter", "escape", "escape"],
            Self::Mouse => ["wheel-up", "wheel-down", "", "", "mouse-left", "", "mouse-back"],
        }
    }

    /// For each control that it can get to, the game with that control ready to be operated.
    pub fn approaches(self, game: &CrawledGame) -> BTreeMap<String, CrawledGame> {
        let mut found = BTreeMap::new();
        if self == Self::Mouse {
            let mut game = game.clone();
            let mut earlier = Vec::new();
            loop {
                let seen: Vec<Target> = game
                    .controls()
                    .into_iter()
                    .filter(|each| each.is_in_view && each.is_enabled)
                    .collect();
                let ids: Vec<_> = seen.iter().map(|each| each.id.clone()).collect();
                if std::mem::replace(&mut earlier, ids) == earlier {
                    return found;
                }
                for control in seen {
                    let mut there = game.clone();
                    there.point(control.aim);
                    found.entry(control.id).or_insert(there);
                }
                game.tap("wheel-down");
            }
        }
        let mut pending = VecDeque::from([game.clone()]);
        while let Some(game) = pending.pop_front() {
            let Some(id) = focus_of(&game).filter(|id| !found.contains_key(id)) else { continue };
            for direction in &self.buttons()[..4] {
                let mut next = game.clone();
                next.tap(direction);
                pending.push_back(next);
            }
            found.insert(id, game);
        }
        found
    }
}
