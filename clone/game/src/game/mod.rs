//! The state machine: input goes in, and a tick moves it forward.

mod account;
mod hosting;
mod menus;
mod output;
mod playing;
mod presenting;
mod starting;

use std::sync::Arc;

use soccar_account::Account;
use soccar_activities::Activity;
use soccar_content::View;
use soccar_controls::{Action, InputState};
use soccar_menus::{GameState, HostRequest, Menus};
use soccar_setup::{Joining, Player};
use soccar_ui::widgets::{Field, Nudge};
use soccar_view::Soundtrack;

use crate::input::Input;
use crate::origin::Origin;

/// A running game. A clone is an exact snapshot of all of it, camera and sound included.
#[derive(Clone)]
pub struct Game {
    player: Arc<Player>,
    account: Box<Account>,
    menus: Menus,
    activity: Activity,
    origin: Origin,
    input: InputState,
    soundtrack: Soundtrack,
    /// Set by [`Input::PlaceCamera`].
    fixed_view: Option<View>,
    /// For the host, until it takes them.
    requests: Vec<HostRequest>,
    ticks: u64,
    revision: u64,
}

/// What had the player's keys as a tick began.
#[derive(Clone, Copy)]
struct KeyOwner {
    menu: bool,
    text_field: bool,
    binding_prompt: bool,
}

impl Game {
    /// The one way in. Recording each input with its tick is enough to play the game again.
    pub fn input(&mut self, input: Input) {
        let cars = self.origin.config.cars.len();
        match input {
            Input::Button { button, down } => self.input.set_button(button, down),
            Input::Axis { axis, value } => {
                self.input.set_axis(axis, value, self.player.settings.controls.dead_zone)
            }
            Input::Action { car, action, value } => {
                if car < cars {
                    self.input.set_action(car, action, value);
                }
            }
            Input::Override { action, value } => self.input.set_override(action, value),
            Input::Text(character) => self.type_in(character),
            Input::Point(at) => {
                self.input.note_pointer_moved();
                if self.is_in_menu() {
                    self.menus.point(at.map(f32::from).into());
                }
            }
            Input::Mouse(counts) => self.input.move_mouse(counts),
            Input::Focus(index) => self.menus.aim(index.into()),
            Input::Drive { car, controls } => {
                if let Some(local) = self.activity.local_mut()
                    && car < cars
                {
                    local.set_outside_controls(car, controls);
                }
            }
            Input::PlaceBall(body) => {
                if let Some(local) = self.activity.local_mut()
                    && body.is_sane()
                {
                    local.teleport(|world| world.place_ball(body));
                }
            }
            Input::PlaceCar { car, placement } => {
                let is_sane = car < cars && placement.body.is_sane() && placement.boost.is_finite();
                if let Some(local) = self.activity.local_mut()
                    && is_sane
                {
                    local.teleport(|world| world.place_car(car, placement));
                }
            }
            Input::SetBoost { car, boost } => {
                if let Some(local) = self.activity.local_mut()
                    && car < cars
                    && boost.is_finite()
                {
                    local.set_boost(car, boost);
                }
            }
            Input::Watch(watch) => {
                if let Activity::Watching(viewer) = &mut self.activity {
                    viewer.watch(watch);
                }
            }
            Input::DropReplay => self.ask_to_leave_for_a_replay(),
            Input::PlaceCamera(view) => self.fixed_view = view,
            Input::Notice(text) => self.notify(&text),
            Input::Join(joining) => {
                self.menus.state.fill_in_private_match(Joining::clone(&joining));
                self.join(*joining);
            }
            Input::Assets(assets) => self.origin.assets = *assets,
            Input::OfferProfile(setup) => self.offer_profile(&setup),
            Input::Login(login) => self.account.resume(*login),
            Input::FromBackend(incoming) => self.account.receive(incoming),
            Input::FromLine(arrival) => {
                if let Activity::Online(online) = &mut self.activity {
                    online.receive(arrival);
                }
            }
        }
    }

    /// Advances by 1/120 s.
    pub fn tick(&mut self) {
        let owner = KeyOwner {
            menu: self.is_in_menu(),
            text_field: self.is_typing(),
            binding_prompt: self.is_listening(),
        };
        self.input.begin_tick(&self.player.settings.bindings);
        self.soundtrack.begin_tick();
        self.follow_account();
        self.drop_unmeant_presses();
        let over_viewer = self.pointer_over_viewer();
        self.tick_menus();
        if !owner.menu {
            self.handle_keys_in_play();
        }
        if owner.text_field || owner.binding_prompt {
            self.input.pressed.clear();
        }
        match (&self.activity, over_viewer) {
            (Activity::Local(_) | Activity::Online(_), _) => self.tick_match(owner),
            (Activity::Watching(_), Some(pointer)) => self.tick_viewer(pointer),
            // A replay that the menus have just opened begins with the next tick.
            (Activity::Front(_) | Activity::Watching(_), _) => self.activity.hold(),
        }
        self.input.end_tick();
        self.ticks += 1;
        self.listen();
        self.gather_requests();
    }

    /// The one way out for what the game needs its host to do. Call it after each tick.
    pub fn take_requests(&mut self) -> Vec<HostRequest> {
        std::mem::take(&mut self.requests)
    }

    fn gather_requests(&mut self) {
        self.requests.extend(self.input.pressed.iter().filter_map(|action| match action {
            Action::Quit => Some(HostRequest::Quit),
            Action::FullScreen => Some(HostRequest::FullScreen),
            Action::SaveRecording => Some(HostRequest::SaveRecording),
            _ => None,
        }));
        if let Activity::Online(online) = &mut self.activity {
            self.requests.extend(online.line_requests().into_iter().map(HostRequest::Line));
        }
        self.requests.extend(self.account.take_outgoing().into_iter().map(HostRequest::Backend));
    }

    fn listen(&mut self) {
        if self.activity.is_heard_from_the_camera() {
            let view = self.view();
            self.activity.listen(view, &mut self.soundtrack);
        }
        let showroom = match &self.activity {
            Activity::Front(front) => {
                self.soundtrack.stop_loops();
                Some(&front.showroom)
            }
            _ => None,
        };
        self.soundtrack.end_tick(&self.menus.state.sounds, showroom);
        self.soundtrack.solo(&self.origin.launch.solo);
    }

    fn type_in(&mut self, character: char) {
        if self.menus.takes_text() {
            self.menus.state.queue(Nudge::Type(character));
        } else if let Some(field) = self.chat_field() {
            field.type_in(character);
        }
    }

    /// The chat's field, while it is open.
    fn chat_field(&mut self) -> Option<&mut Field> {
        self.activity.live_mut()?.chat.draft.as_mut().map(|(field, _)| field)
    }

    fn notify(&mut self, text: &str) {
        match self.activity.live_mut() {
            Some(live) if self.menus.state.screen().is_none() => live.presenter.notify(text),
            _ => self.menus.state.toast(text),
        }
    }

    fn game_state(&self) -> GameState<'_> {
        self.origin.game_state(&self.player, &self.account, &self.activity, &self.input)
    }
}
