//! Runs the menus: hands the player's input to the screen that is shown, draws it, and opens and closes screens as
//! the game's state calls for.

mod clicks;
pub mod drawing;
mod following;
mod hints;
mod last_click;
mod nudges;
mod opening;
pub mod tick;

use glam::Vec2;
use soccar_art::ids;
use soccar_setup::{Launch, MatchConfig, Player};
use soccar_ui::widgets::Target;
use soccar_ui::widgets::skin::Skin;
use soccar_view::Display;

use crate::context::{Context, GameState};
use crate::handler::Page;
use crate::screen::Screen;
use crate::screens::definition_of;
use crate::state::MenuState;
use last_click::Clicks;

/// The menus of a game. They last as long as the game does.
#[derive(Clone)]
pub struct Menus {
    pub state: MenuState,
    clicks: Clicks,
    /// Where the pointer is, and where it was at the last tick.
    pointer: [Option<Vec2>; 2],
    /// How long a direction has been held.
    held_ticks: u32,
}

impl Menus {
    /// With no screen open.
    pub fn new(launch: &Launch, config: &MatchConfig) -> Self {
        let state = MenuState::new(launch, config);
        Self { state, clicks: Clicks::default(), pointer: [None; 2], held_ticks: 0 }
    }

    /// Whether the main menu is open, with nothing over it and no double click under way.
    pub fn is_at_home(&self) -> bool {
        self.state.stack.len() == 1 && self.state.has(Screen::MainMenu) && self.clicks.is_idle()
    }

    pub fn point(&mut self, at: Vec2) {
        self.pointer[0] = Some(at);
    }

    /// Whether a field is open, or a form is, whose field opens when it is typed in.
    pub fn takes_text(&self) -> bool {
        self.state.is_typing()
            || self.state.screen().is_some_and(|screen| definition_of(screen).is_form)
    }

    /// Whether any of a backend's screens is open.
    pub fn has_online_screen(&self) -> bool {
        self.state.stack.iter().any(|layer| definition_of(layer.screen).online.is_some())
    }

    /// What is selected in the field that is open.
    pub fn selected_text(&self, game: GameState) -> Option<String> {
        self.state.stack.last()?.focus.selected(&self.page(game)).map(String::from)
    }

    /// What can be operated on the screen that is shown.
    pub fn targets(&self, game: GameState) -> Vec<Target> {
        self.state
            .stack
            .last()
            .map(|layer| layer.focus.targets(&self.page(game)))
            .unwrap_or_default()
    }

    pub fn pointer(&self) -> Option<Vec2> {
        self.pointer[0]
    }

    /// Whether the pointer is over a replay's picture, and over none of its controls.
    pub fn is_pointing_at_picture(&self, game: GameState) -> bool {
        let Some(at) = self.pointer() else { return false };
        let Some(layer) = self.state.stack.last() else { return false };
        (definition_of(layer.screen).is_over_picture)(Context::new(&self.state, game), at)
            && !layer.focus.has_popup()
            && layer.focus.under(&self.page(game), at).is_none()
    }

    fn page(&self, game: GameState) -> Page {
        let Some(definition) = self.state.screen().map(definition_of) else {
            return Page::default();
        };
        let mut page = (definition.page)(Context::new(&self.state, game));
        page.is_form = definition.is_form;
        page
    }

    fn skin<'a>(&self, game: GameState<'a>) -> Skin<'a> {
        let shows_caret = self
            .state
            .stack
            .last()
            .is_some_and(|layer| layer.ticks.saturating_sub(layer.edited) % 120 < 70);
        Skin { pack: game.assets.pack(), font: ids::FONT, shows_caret }
    }

    /// Puts the player's car in the showroom, as the screen that is shown frames it.
    pub fn show_own_car(&mut self, player: &Player) {
        let Some(screen) = self.state.screen() else { return };
        let [shift, distance_uu] = definition_of(screen).framing;
        let is_in_shop = self.state.has(Screen::Shop);
        self.state.display = Display {
            car: self.state.garage.car(player),
            slot: None,
            shift,
            distance_uu,
            is_in_shop,
        };
    }
}
