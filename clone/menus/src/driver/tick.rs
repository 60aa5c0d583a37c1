//! A tick of the menus: nudges go to the page that is shown, and its controls' handlers are run.

use std::sync::Arc;

use soccar_account::AccountRequest;
use soccar_controls::{Action, InputState};
use soccar_setup::Player;
use soccar_sounds::ids;
use soccar_ui::widgets::{Nudge, Reply, Value, Widget};

use super::Menus;
use crate::command::Command;
use crate::context::{Context, GameState};
use crate::definition::Tick;
use crate::handler::{Control, Handler, HandlerContext};
use crate::question::Question;
use crate::screen::Screen;
use crate::screens::definition_of;

const TOAST_TICKS: u32 = 480;
/// How often the car in the showroom is dressed again, where a backend's answer may have changed it.
const REDRESS_TICKS: u32 = 8;

/// What came of a tick.
pub struct Outcome {
    /// It is the same `Arc` as the game's, unless a control has changed the player.
    pub player: Arc<Player>,
    pub command: Option<Command>,
    pub account_requests: Vec<AccountRequest>,
    /// How far the player turned the car in the showroom.
    pub push_deg: f32,
}

impl Outcome {
    /// `game`, with what the controls have changed so far.
    fn over<'a>(&'a self, game: GameState<'a>) -> GameState<'a> {
        GameState { player: &self.player, ..game }
    }
}

impl Menus {
    /// `None` if no screen is open.
    pub fn tick(&mut self, game: GameState) -> Option<Outcome> {
        self.age(game);
        let layer = self.state.stack.last_mut()?;
        layer.ticks = layer.ticks.saturating_add(1);
        layer.focus.lacks_keys = game.input.is_on_gamepad();
        layer.focus.glide();
        let screen = layer.screen;
        let tick = Tick { age: layer.ticks, is_second_press: self.clicks.is_second_press };
        let mut outcome = Outcome {
            player: game.player.clone(),
            command: None,
            account_requests: Vec::new(),
            push_deg: game.input.asked().axis(Action::LookRight, Action::LookLeft) * 1.5,
        };
        let mut nudges = self.heeded_nudges(game, tick);
        let dragged_from = self.pointer[1];
        self.pointer[1] = self.pointer[0];

        let definition = definition_of(screen);
        if let Some(handler) = (definition.on_tick)(Context::new(&self.state, game), tick) {
            nudges.clear();
            self.run(&handler, Value::Pressed, game, &mut outcome);
        }
        if game.account.is_signed_in() {
            outcome
                .account_requests
                .extend((definition.refresh)(Context::new(&self.state, game), tick));
        }
        let tab_way = tab_way(game.input);
        if let Some(way) = tab_way
            && !self.state.is_typing()
            && self.state.screen() == Some(screen)
        {
            self.change_tab(way, game, &mut outcome);
        }

        let is_still =
            nudges.is_empty() && tab_way.is_none() && self.state.screen() == Some(screen);
        let mut has_left_controls = false;
        for nudge in nudges {
            if self.state.screen().is_none() || outcome.command.is_some() {
                break;
            }
            if let (Nudge::Drag(at), Some(from)) = (nudge, dragged_from)
                && (definition.drag_turns_car)(at)
            {
                outcome.push_deg += (from.x - at.x) * 0.5;
            }
            has_left_controls = self.nudge(nudge, game, &mut outcome);
        }

        let shows_products =
            self.state.screen().is_some_and(|screen| definition_of(screen).shows_products);
        let is_stale = tick.age.is_multiple_of(REDRESS_TICKS)
            && (shows_products || self.state.display.is_in_shop);
        if (!is_still || is_stale) && game.activity.is_front() {
            self.dress_showroom(outcome.over(game), !has_left_controls || shows_products);
        }
        Some(outcome)
    }

    /// What passes with time, whether or not a screen is open.
    fn age(&mut self, game: GameState) {
        self.state.sounds.clear();
        self.state.toast.take_if(|(_, ticks)| {
            *ticks += 1;
            *ticks >= TOAST_TICKS
        });
        self.forget_passwords();
        self.clicks.advance(game.input.newly_down);
        if !self.state.has(Screen::Confirm(Question::ImportProfile)) {
            self.state.offered_profile = None;
        }
    }

    /// A password lasts only as long as the form that it was typed into.
    fn forget_passwords(&mut self) {
        let mut screens = self.state.stack.iter().rev().map(|layer| layer.screen);
        let form = screens.find(|screen| definition_of(*screen).has_account_password);
        if std::mem::replace(&mut self.state.online.password_form, form) != form {
            self.state.online.password = String::new();
            self.state.online.new_password = Default::default();
        }
    }

    fn heeded_nudges(&mut self, game: GameState, tick: Tick) -> Vec<Nudge> {
        let mut nudges = self.nudges(game, tick.age);
        if self.state.deaf_ticks > 0 {
            self.state.deaf_ticks -= 1;
            nudges.retain(|nudge| !matches!(nudge, Nudge::Accept | Nudge::Click(_)));
        }
        if let Some(id) = self.state.wanted_focus.take() {
            let index = self.targets(game).iter().position(|target| target.id == id);
            nudges.extend(index.map(Nudge::Go));
        }
        nudges
    }

    /// Gives one nudge to the page. Returns whether it moved the pointer to where there is no control.
    fn nudge(&mut self, nudge: Nudge, game: GameState, outcome: &mut Outcome) -> bool {
        let page = self.page(outcome.over(game));
        let Some(layer) = self.state.stack.last_mut() else { return false };
        let has_left = matches!(nudge, Nudge::Point(at) if layer.focus.under(&page, at).is_none());
        if matches!(nudge, Nudge::Type(_) | Nudge::Edit(_) | Nudge::Tab(_) | Nudge::Click(_)) {
            layer.edited = layer.ticks;
        }
        let replies = layer.focus.nudge(&page, nudge);
        if let Some(edit) = self.point_in_field(&page, nudge, game)
            && let Some(layer) = self.state.stack.last_mut()
        {
            layer.focus.nudge(&page, edit);
        }
        for reply in replies {
            self.answer(reply, game, outcome);
        }
        has_left
    }

    fn answer(&mut self, reply: Reply<Handler>, game: GameState, outcome: &mut Outcome) {
        match reply {
            Reply::Moved => self.state.sounds = vec![ids::MOVE],
            Reply::Opened => self.state.sounds = vec![ids::ACCEPT],
            Reply::Closed => self.state.sounds = vec![ids::BACK],
            Reply::Operated(handler, value) => {
                self.state.sounds = match value {
                    // Scrubbing through a replay would rattle.
                    Value::Number(_) if self.state.screen() == Some(Screen::Viewer) => Vec::new(),
                    Value::Number(_) | Value::Typed(_) => vec![ids::MOVE],
                    _ => vec![ids::ACCEPT],
                };
                self.run(&handler, value, game, outcome);
            }
            Reply::Back => {
                let context = Context::new(&self.state, outcome.over(game));
                if let Some(back) =
                    self.state.screen().and_then(|screen| definition_of(screen).back(context))
                {
                    self.state.sounds = vec![ids::BACK];
                    self.run(&back, Value::Pressed, game, outcome);
                }
            }
        }
    }

    fn run(&mut self, handler: &Handler, value: Value, game: GameState, outcome: &mut Outcome) {
        let mut cx = HandlerContext {
            menus: &mut self.state,
            player: &mut outcome.player,
            config: game.config,
            value,
            command: None,
            account_requests: &mut outcome.account_requests,
        };
        (handler.run)(&mut cx);
        outcome.command = cx.command.or(outcome.command.take());
    }

    fn change_tab(&mut self, way: isize, game: GameState, outcome: &mut Outcome) {
        let page = self.page(game);
        let is_tab = |control: &&Control| matches!(control.widget, Widget::Tab { .. });
        let is_open = |tab: &&Control| matches!(tab.widget, Widget::Tab { is_open: true, .. });
        let tabs: Vec<_> = page.controls.iter().filter(is_tab).collect();
        let Some(open) = tabs.iter().position(is_open) else { return };
        let next = tabs[(open + tabs.len()).wrapping_add_signed(way) % tabs.len()];
        self.state.reset_focus();
        self.state.sounds = vec![ids::MOVE];
        self.run(&next.message, Value::Pressed, game, outcome);
    }

    /// With `previews`, the car wears whatever has the focus.
    fn dress_showroom(&mut self, game: GameState, previews: bool) {
        self.show_own_car(game.player);
        let Some(layer) = self.state.stack.last() else { return };
        let mut display = self.state.display.clone();
        (definition_of(layer.screen).put_on_show)(Context::new(&self.state, game), &mut display);
        let page = self.page(game);
        let preview =
            layer.focus.control(&page).and_then(|control| control.message.preview.as_ref());
        if let Some(preview) = preview
            && previews
        {
            preview(&mut display.car, &mut display.slot);
        }
        self.state.display = display;
    }
}

/// 1 for the next tab and -1 for the one before, if either was pressed in this tick.
fn tab_way(input: &InputState) -> Option<isize> {
    let ways = [(Action::PreviousTab, -1), (Action::NextTab, 1)];
    ways.into_iter().find(|(action, _)| input.pressed.contains(action)).map(|(_, way)| way)
}
