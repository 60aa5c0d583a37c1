//! A game that is being crawled, and the key that tells one of its states from another.

use glam::Vec2;
use pitwall_session::interface;
use pitwall_session::network::Cluster;
use soccar::{Button, Game, Input};

use super::passwords::Leaks;

/// After this many ticks a screen has slid into place, and a double click is over.
pub const SETTLING_TICKS: u32 = 100;
pub const SIZE: [u32; 2] = [1280, 720];

/// A game, with a host of its own to play on.
#[derive(Clone)]
pub struct CrawledGame {
    pub game: Game,
    pub cluster: Cluster,
    pub leaks: Leaks,
}

impl std::ops::Deref for CrawledGame {
    type Target = Game;

    fn deref(&self) -> &Game {
        &self.game
    }
}

impl CrawledGame {
    pub fn point(&mut self, at: Vec2) {
        self.game.input(Input::Point(at.to_array().map(|each| each as i16)));
    }

    pub fn tick(&mut self) {
        self.cluster.advance(&mut self.game);
        self.leaks.watch(&self.game, &self.cluster);
    }

    pub fn wait(&mut self, ticks: u32) {
        for _ in 0..ticks {
            self.tick();
        }
    }

    /// Presses and releases a button. If `name` is no button's, it only waits.
    pub fn tap(&mut self, name: &str) {
        for down in [true, false] {
            if let Some(button) = Button::named(name) {
                self.game.input(Input::Button { button, down });
            }
            self.tick();
        }
    }

    /// Waits for a press to take effect. A screen may open a field as it appears, and online the host must answer
    /// first.
    pub fn settled(mut self) -> Self {
        let is_online = self.client().is_some() || self.is_with_backend();
        self.wait(if is_online { SETTLING_TICKS } else { 2 });
        self
    }
}

/// What tells one state from another: the screen, the kind of game under it, and the shape of its controls.
pub fn state_of(game: &Game) -> String {
    let setup = game.setup();
    let controls = game.controls();
    let kind = if setup.config.online.is_some() {
        "online"
    } else if setup.config.training.is_some() {
        "training"
    } else if game.play().rules().is_some() {
        "match"
    } else {
        "free"
    };
    let tab = controls
        .iter()
        .find(|each| each.value.as_deref() == Some("open"))
        .map_or("", |each| &each.id);
    let if_enabled = |id: &str| {
        if controls.iter().any(|each| each.id == id && each.is_enabled) {
            id.to_owned()
        } else {
            String::new()
        }
    };
    let has_popup = game
        .display_list(1.0, SIZE)
        .children
        .iter()
        .any(|screen| screen.children.iter().any(|part| part.name == "popup"));
    let screen = game.screen().unwrap_or("playing".into());
    let game_kind = if ["playing", "loading", "pause", "confirm", "exhibition", "results"]
        .contains(&&*screen)
    {
        kind
    } else {
        ""
    };
    let popup_shape = if has_popup {
        controls.iter().map(|each| each.id.len()).sum::<usize>().to_string()
    } else {
        String::new()
    };
    let tree = if screen == "confirm" { interface::tree(game, SIZE) } else { String::new() };
    let question = tree.split('"').find(|words| words.ends_with('?')).unwrap_or_default();
    let buy = controls.iter().find(|each| each.id == "buy" && each.is_enabled);
    let price = buy.map_or(&tree, |buy| &buy.label).to_lowercase();
    let currency = if price.contains("tournament credits") { "of a cup" } else { "" };
    let parts = [
        screen.as_str(),
        question,
        currency,
        game_kind,
        tab,
        &if_enabled("search"),
        &if_enabled("password"),
        &if_enabled("accent-0"),
        &if_enabled("delete"),
        &if_enabled("match-1"),
        &popup_shape,
        if game.is_typing() { "typing" } else { "" },
    ];
    parts.into_iter().filter(|part| !part.is_empty()).collect::<Vec<_>>().join(" ")
}
