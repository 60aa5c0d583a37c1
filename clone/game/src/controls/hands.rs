//! Everything that is held, by the player's devices and by scripts, and what it asks for.

use std::collections::BTreeMap;

use soccar_sim::{Controls, MAX_CARS};
use soccar_ui::widgets::{Edit, Motion};

use super::{Held, Intent, PRESSED_BEYOND};
use crate::faults::{Fault, Seeded};
use crate::game::PLAYER;
use crate::{Action, Axis, Bindings, Button, Input, Setup};

/// The buttons that work a menu are these in play.
const SHARED_WITH_MENUS: [Action; 2] = [Action::Jump, Action::Boost];

/// A key that edits text repeats after this many ticks, and then every this many.
const REPEAT_TICKS: [u32; 2] = [48, 4];

#[derive(Clone)]
pub(crate) struct Hands {
    buttons: Held<Button>,
    actions: [Held<Action>; MAX_CARS],
    overrides: BTreeMap<Action, f32>,
    asked: Intent,
    /// Held since a menu was open, and ignored until let go.
    stale: Vec<Action>,
    /// The buttons that were down in the last tick, each with the ticks for which it had been before that.
    down: BTreeMap<Button, u32>,
    pub newly_down: Option<Button>,
    is_on_gamepad: bool,
    seeded: Seeded,
}

impl Hands {
    pub fn new(seeded: Seeded) -> Self {
        Self {
            buttons: Held::default(),
            actions: Default::default(),
            overrides: BTreeMap::new(),
            asked: Intent::default(),
            stale: Vec::new(),
            down: BTreeMap::new(),
            newly_down: None,
            is_on_gamepad: false,
            seeded,
        }
    }

    pub fn input(&mut self, input: Input, setup: &Setup) {
        match input {
            Input::Button { button, down } => {
                self.is_on_gamepad = button.is_on_a_gamepad();
                self.buttons.set(button, f32::from(down));
                if self.seeded.is(Fault::BriefPressLost) {
                    self.buttons.end_tick();
                }
            }
            Input::Point(_) => self.is_on_gamepad = false,
            Input::Axis { axis, value } => {
                self.is_on_gamepad |= value.abs() > PRESSED_BEYOND;
                let mirrored = axis == Axis::LeftX && self.seeded.is(Fault::StickMirrored);
                self.buttons.set_axis(
                    axis,
                    if mirrored { -value } else { value },
                    setup.controls.dead_zone,
                );
            }
            Input::Action { car, action, value } if car < setup.cars.len() => {
                self.actions[car].set(action, value)
            }
            Input::Override { action, value: Some(value) } if (0.0..=1.0).contains(&value) => {
                _ = self.overrides.insert(action, value)
            }
            Input::Override { action, value: None } => _ = self.overrides.remove(&action),
            _ => {}
        }
    }

    /// Begins a tick. Returns the player's new presses.
    pub fn read(&mut self, bindings: &Bindings) -> Vec<Action> {
        let down = self.buttons.keys().filter(|button| self.buttons.get(*button) > PRESSED_BEYOND);
        let ticks = |button| self.down.get(&button).map_or(0, |ticks| ticks.saturating_add(1));
        self.down = down.map(|button| (button, ticks(button))).collect();
        self.newly_down =
            self.down.iter().find(|(_, ticks)| **ticks == 0).map(|(button, _)| *button);
        let asked = Intent::new(&self.actions[PLAYER], Some((&self.buttons, bindings)))
            .overridden(&self.overrides);
        let earlier = std::mem::replace(&mut self.asked, asked);
        self.asked.new_since(&earlier)
    }

    fn holds(&self, keys: [&str; 2]) -> bool {
        self.down.keys().any(|button| keys.contains(&button.name()))
    }

    /// Pressed in this tick, or repeating.
    fn strikes(&self, key: &str) -> bool {
        let [delay, every] = REPEAT_TICKS;
        let is_due = |ticks: u32| ticks == 0 || (ticks >= delay && ticks.is_multiple_of(every));
        self.down.iter().any(|(button, ticks)| button.name() == key && is_due(*ticks))
    }

    pub fn holds_shift(&self) -> bool {
        self.holds(["left-shift", "right-shift"])
    }

    /// A letter or a digit.
    pub fn holds_a_character(&self) -> bool {
        self.down.keys().any(|button| button.name().len() == 1)
    }

    /// 1 for Tab, and -1 with Shift. These keys and the next are the same whatever the bindings.
    pub fn tab(&self) -> Option<isize> {
        let is_tab = self.strikes("tab") && !self.holds(["left-alt", "right-alt"]);
        is_tab.then(|| if self.holds_shift() { -1 } else { 1 })
    }

    /// 1 for the down arrow, and -1 for the up arrow.
    pub fn vertical_arrow(&self) -> Option<isize> {
        [("down", 1), ("up", -1)].into_iter().find(|(key, _)| self.strikes(key)).map(|(_, way)| way)
    }

    pub fn edit(&self) -> Option<Edit> {
        let by_words =
            self.holds(["left-ctrl", "right-ctrl"]) || self.holds(["left-alt", "right-alt"]);
        let motions = [
            ("left", if by_words { Motion::WordLeft } else { Motion::Left }),
            ("right", if by_words { Motion::WordRight } else { Motion::Right }),
            ("home", Motion::Start),
            ("end", Motion::End),
        ];
        match motions.into_iter().find(|(key, _)| self.strikes(key)) {
            Some((_, motion)) if self.holds_shift() => Some(Edit::Select(motion)),
            Some((_, motion)) => Some(Edit::Move(motion)),
            None => self.strikes("delete").then_some(Edit::Delete),
        }
    }

    pub fn asked(&self) -> &Intent {
        &self.asked
    }

    /// What of that reaches the car and the camera: nothing while a menu or a text field has the keys.
    pub fn driving(&mut self, is_busy: bool) -> Intent {
        if is_busy {
            self.stale = SHARED_WITH_MENUS.to_vec();
        }
        self.stale.retain(|action| self.asked.pressed(*action));
        if is_busy { Intent::default() } else { self.asked.without(&self.stale) }
    }

    /// For a car other than the player's.
    pub fn scripted(&self, car: usize) -> Controls {
        Intent::new(&self.actions[car], None).controls()
    }

    /// The last thing touched was a gamepad.
    pub fn is_on_gamepad(&self) -> bool {
        self.is_on_gamepad
    }

    pub fn end_tick(&mut self) {
        self.buttons.end_tick();
        self.actions.iter_mut().for_each(Held::end_tick);
    }
}
