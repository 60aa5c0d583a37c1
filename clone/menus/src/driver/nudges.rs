//! Turns what the player holds and presses into the nudges that a page understands.

use glam::Vec2;
use soccar_controls::{Action, InputState, MENU_REPEAT_S};
use soccar_sim::facts::ticks_in;
use soccar_ui::widgets::Nudge;

use super::Menus;
use crate::context::GameState;
use crate::screen::Screen;
use crate::screens::definition_of;

/// After this many ticks, a direction that is held sideways repeats every this many, for long sliders.
const HURRY_TICKS: [u32; 2] = [180, 2];
const DIRECTIONS: [(Action, Vec2); 4] = [
    (Action::MenuUp, Vec2::NEG_Y),
    (Action::MenuDown, Vec2::Y),
    (Action::MenuLeft, Vec2::NEG_X),
    (Action::MenuRight, Vec2::X),
];

impl Menus {
    /// `age` is that of the screen that is shown, in ticks.
    pub(super) fn nudges(&mut self, game: GameState, age: u32) -> Vec<Nudge> {
        let input = game.input;
        let mut nudges = std::mem::take(&mut self.state.waiting);
        let [pointer, earlier] = self.pointer;
        if let Some(at) = pointer
            && pointer != earlier
        {
            let is_dragging =
                input.asked().pressed(Action::Click) && !input.pressed.contains(&Action::Click);
            nudges.push(if is_dragging { Nudge::Drag(at) } else { Nudge::Point(at) });
        }
        if self.state.is_typing() {
            nudges.extend(input.edit().map(Nudge::Edit));
            if self.state.screen().is_some_and(|screen| definition_of(screen).is_form) {
                nudges.extend(input.vertical_arrow().map(Nudge::Tab));
            }
        }
        let is_in_viewer = self.state.screen() == Some(Screen::Viewer);
        // In a replay, Tab shows the scoreboard.
        if !is_in_viewer {
            nudges.extend(input.tab().map(Nudge::Tab));
        }

        let flies = is_in_viewer
            && game.activity.viewer().is_some_and(|viewer| viewer.takes_directions(input));
        // On a keyboard, the letters that would move the focus are being typed.
        let types = self.state.is_typing() || (self.takes_text() && input.holds_a_character());
        let moves = (!types || input.is_on_gamepad()) && !flies;
        if let Some(way) = self.direction(input)
            && moves
        {
            nudges.push(Nudge::Move(way));
        }

        // A player can bind the pause to a menu's own button, or to one that they are still holding.
        let is_only_pause = age > 1 && input.pressed.iter().all(|action| *action < Action::MenuUp);
        nudges.extend(input.pressed.iter().find_map(|action| match action {
            Action::Accept => Some(Nudge::Accept),
            Action::Back => Some(Nudge::Back),
            Action::Pause if is_only_pause && self.state.is_typing() => {
                moves.then_some(Nudge::Done)
            }
            Action::Pause if is_only_pause => Some(Nudge::Back),
            Action::Click => pointer.map(Nudge::Click),
            Action::ScrollUp => Some(Nudge::Scroll(-1)),
            Action::ScrollDown => Some(Nudge::Scroll(1)),
            _ => None,
        }));
        if matches!(nudges.last(), Some(Nudge::Scroll(_))) {
            nudges.extend(pointer.map(Nudge::Point));
        }
        nudges
    }

    /// The direction that was pressed in this tick, or that is held and due to repeat.
    fn direction(&mut self, input: &InputState) -> Option<Vec2> {
        let held = DIRECTIONS.into_iter().find(|(action, _)| input.asked().pressed(*action));
        let began = DIRECTIONS.into_iter().find(|(action, _)| input.pressed.contains(action));
        self.held_ticks =
            if held.is_some() && began.is_none() { self.held_ticks.saturating_add(1) } else { 0 };
        let [button, stick, every] = MENU_REPEAT_S.map(ticks_in);
        let first = if input.holds_a_stick() { stick } else { button };
        let hurries =
            self.held_ticks >= HURRY_TICKS[0] && held.is_some_and(|(_, way)| way.y == 0.0);
        let every = if hurries { HURRY_TICKS[1] } else { every };
        let repeats = self.held_ticks >= first && self.held_ticks.is_multiple_of(every);
        if repeats { held } else { began }.map(|(_, way)| way)
    }
}
