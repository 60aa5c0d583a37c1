//! Runs the menus: hands the player's input to the screen that is shown, draws it, and opens and closes screens as
//! the game's state calls for.

mod clicks;
pub mod drawing;
mod following;
mod hints;
mod nudges;
mod opening;
pub mod tick;

use glam::Vec2;
use soccar_art::ids;
use soccar_setup::Player;
use soccar_ui::widgets::Target;
use soccar_ui::widgets::skin::Skin;
use soccar_view::Display;

use crate::context::{Context, GameState};
use crate::handler::Page;
use crate::screen::Screen;
use crate::state::Menus;

impl Menus {
    /// Whether a field is open, or a form is, whose field opens when it is typed in.
    pub fn takes_text(&self) -> bool {
        self.is_typing() || self.screen().is_some_and(|screen| screen.definition().is_form)
    }

    /// Whether any of a backend's screens is open.
    pub fn has_online_screen(&self) -> bool {
        self.stack.iter().any(|layer| layer.screen.definition().online.is_some())
    }

    /// What is selected in the field that is open.
    pub fn selected_text(&self, game: GameState) -> Option<String> {
        self.stack.last()?.focus.selected(&self.page(game)).map(String::from)
    }

    /// What can be operated on the screen that is shown.
    pub fn targets(&self, game: GameState) -> Vec<Target> {
        self.stack.last().map(|layer| layer.focus.targets(&self.page(game))).unwrap_or_default()
    }

    pub fn pointer(&self) -> Option<Vec2> {
        self.pointer[0]
    }

    /// Whether the pointer is over a replay's picture, and over none of its controls.
    pub fn is_pointing_at_picture(&self, game: GameState) -> bool {
        let Some(at) = self.pointer() else { return false };
        let Some(layer) = self.stack.last() else { return false };
        (layer.screen.definition().is_over_picture)(Context::new(self, game), at)
            && !layer.focus.has_popup()
            && layer.focus.under(&self.page(game), at).is_none()
    }

    fn page(&self, game: GameState) -> Page {
        let Some(definition) = self.screen().map(Screen::definition) else {
            return Page::default();
        };
        let mut page = (definition.page)(Context::new(self, game));
        page.is_form = definition.is_form;
        page
    }

    fn skin<'a>(&self, game: GameState<'a>) -> Skin<'a> {
        let shows_caret = self
            .stack
            .last()
            .is_some_and(|layer| layer.ticks.saturating_sub(layer.edited) % 120 < 70);
        Skin { pack: game.assets.pack(), font: ids::FONT, shows_caret }
    }

    /// Puts the player's car in the showroom, as the screen that is shown frames it.
    pub fn show_own_car(&mut self, player: &Player) {
        let Some(screen) = self.screen() else { return };
        let [shift, distance_uu] = screen.definition().framing;
        let is_in_shop = self.has(Screen::Shop);
        self.display =
            Display { car: self.garage.car(player), slot: None, shift, distance_uu, is_in_shop };
    }
}
