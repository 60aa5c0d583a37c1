//! The state of the player's devices and of scripted actions, and what they ask for in each tick.

use std::collections::BTreeMap;

use soccar_faults::{Fault, SeededFault};
use soccar_sim::{Controls, MAX_CARS};
use soccar_ui::widgets::{Edit, Motion};

use crate::actions::Action;
use crate::bindings::Bindings;
use crate::devices::{Axis, Button};
use crate::intent::{Held, Intent};

/// The index of the player's car.
pub const PLAYER: usize = 0;
/// In play, the buttons that work a menu do these.
const SHARED_WITH_MENUS: [Action; 2] = [Action::Jump, Action::Boost];
/// A key that edits text repeats after this many ticks, and then every this many.
const REPEAT_TICKS: [u32; 2] = [48, 4];
/// A stick or a trigger that moves this far is being used, and is not drifting.
const IN_USE_BEYOND: f32 = 0.5;

#[derive(Clone)]
pub struct InputState {
    buttons: Held<Button>,
    actions: [Held<Action>; MAX_CARS],
    overrides: BTreeMap<Action, f32>,
    asked: Intent,
    /// The actions that the player began to press in this tick.
    pub pressed: Vec<Action>,
    /// Held since a menu was open, and ignored until let go.
    stale: Vec<Action>,
    /// The buttons that were down in the last tick, each with the ticks for which it had been before that.
    down: BTreeMap<Button, u32>,
    pub newly_down: Option<Button>,
    is_on_gamepad: bool,
    /// As in [`Intent::mouse`].
    mouse: Option<[f32; 2]>,
    fault: SeededFault,
}

impl InputState {
    pub fn new(fault: SeededFault) -> Self {
        Self {
            buttons: Held::default(),
            actions: Default::default(),
            overrides: BTreeMap::new(),
            asked: Intent::default(),
            pressed: Vec::new(),
            stale: Vec::new(),
            down: BTreeMap::new(),
            newly_down: None,
            is_on_gamepad: false,
            mouse: None,
            fault,
        }
    }

    pub fn set_button(&mut self, button: Button, down: bool) {
        self.is_on_gamepad = button.is_on_a_gamepad();
        self.buttons.set(button, f32::from(down));
        if self.fault.is(Fault::BriefPressLost) {
            self.buttons.end_tick();
        }
    }

    pub fn set_axis(&mut self, axis: Axis, value: f32, dead_zone: f32) {
        self.is_on_gamepad |= value.abs() > IN_USE_BEYOND;
        self.buttons.set_axis(axis, value, dead_zone);
    }

    pub fn note_pointer_moved(&mut self) {
        self.is_on_gamepad = false;
    }

    /// The mouse has moved by these counts, to the right and downwards.
    pub fn move_mouse(&mut self, [right, down]: [i16; 2]) {
        self.is_on_gamepad = false;
        let [x, y] = self.mouse.unwrap_or_default();
        self.mouse = Some([x + f32::from(right), y - f32::from(down)]);
    }

    pub fn set_action(&mut self, car: usize, action: Action, value: f32) {
        self.actions[car].set(action, value);
    }

    /// Pins one of the player's actions, or with `None` frees it. A value outside 0 to 1 is ignored.
    pub fn set_override(&mut self, action: Action, value: Option<f32>) {
        match value {
            Some(value) if (0.0..=1.0).contains(&value) => _ = self.overrides.insert(action, value),
            Some(_) => {}
            None => _ = self.overrides.remove(&action),
        }
    }

    pub fn begin_tick(&mut self, bindings: &Bindings) {
        let down = self.buttons.keys().filter(|button| self.buttons.get(*button).is_pressed);
        let ticks = |button| self.down.get(&button).map_or(0, |ticks| ticks.saturating_add(1));
        self.down = down.map(|button| (button, ticks(button))).collect();
        self.newly_down =
            self.down.iter().find(|(_, ticks)| **ticks == 0).map(|(button, _)| *button);
        self.mouse.take_if(|_| self.is_on_gamepad);
        let mut asked = Intent::new(&self.actions[PLAYER], Some((&self.buttons, bindings)))
            .overridden(&self.overrides);
        asked.mouse = self.mouse;
        let earlier = std::mem::replace(&mut self.asked, asked);
        self.pressed = self.asked.new_since(&earlier);
    }

    fn holds(&self, keys: [&str; 2]) -> bool {
        self.down.keys().any(|button| keys.contains(&button.name()))
    }

    /// Pressed in this tick, or repeating.
    fn is_struck(&self, key: &str) -> bool {
        let [delay, every] = REPEAT_TICKS;
        let is_due = |ticks: u32| ticks == 0 || (ticks >= delay && ticks.is_multiple_of(every));
        self.down.iter().any(|(button, ticks)| button.name() == key && is_due(*ticks))
    }

    pub fn holds_shift(&self) -> bool {
        self.holds(["left-shift", "right-shift"])
    }

    /// Whether a stick is pushed as far as a press.
    pub fn holds_a_stick(&self) -> bool {
        self.down.keys().any(|button| button.name().contains("-stick-"))
    }

    /// Whether a letter or a digit is held.
    pub fn holds_a_character(&self) -> bool {
        self.down.keys().any(|button| button.name().len() == 1)
    }

    /// 1 for Tab, and -1 with Shift. This and the next two do not depend on the bindings.
    pub fn tab(&self) -> Option<isize> {
        let is_tab = self.is_struck("tab") && !self.holds(["left-alt", "right-alt"]);
        is_tab.then(|| if self.holds_shift() { -1 } else { 1 })
    }

    /// 1 for the down arrow, and -1 for the up arrow.
    pub fn vertical_arrow(&self) -> Option<isize> {
        [("down", 1), ("up", -1)]
            .into_iter()
            .find(|(key, _)| self.is_struck(key))
            .map(|(_, way)| way)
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
        match motions.into_iter().find(|(key, _)| self.is_struck(key)) {
            Some((_, motion)) if self.holds_shift() => Some(Edit::Select(motion)),
            Some((_, motion)) => Some(Edit::Move(motion)),
            None => self.is_struck("delete").then_some(Edit::Delete),
        }
    }

    pub fn asked(&self) -> &Intent {
        &self.asked
    }

    /// What reaches the car and the camera. That is nothing while a menu or a text field has the keys.
    pub fn driving(&mut self, is_busy: bool) -> Intent {
        if is_busy {
            self.stale = SHARED_WITH_MENUS.to_vec();
        }
        self.stale.retain(|action| self.asked.pressed(*action));
        if !is_busy {
            return self.asked.without(&self.stale);
        }
        let mut idle = Intent::default();
        idle.mouse = self.mouse.map(|_| [0.0; 2]);
        idle
    }

    /// The controls of a car other than the player's.
    pub fn scripted(&self, car: usize) -> Controls {
        Intent::new(&self.actions[car], None).controls()
    }

    /// The last thing touched was a gamepad.
    pub fn is_on_gamepad(&self) -> bool {
        self.is_on_gamepad
    }

    pub fn end_tick(&mut self) {
        self.mouse = self.mouse.map(|_| [0.0; 2]);
        self.buttons.end_tick();
        for actions in &mut self.actions {
            actions.end_tick();
        }
    }
}
