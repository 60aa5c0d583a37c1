//! How far each button and action is held, and the car controls that they come to.

use std::collections::BTreeMap;

use soccar_sim::Controls;

use crate::actions::Action;
use crate::bindings::Bindings;
use crate::devices::{Axis, Button};
use crate::facts::{PRESSED_BEYOND, TRIGGER_DEAD_ZONE};

/// A script's amount counts as a press beyond this.
const SCRIPTED_PRESS: f32 = 0.5;

/// How far one control is held.
#[derive(Clone, Copy, Debug, Default)]
pub struct Travel {
    /// From 0 to 1.
    amount: f32,
    pub is_pressed: bool,
}

impl From<f32> for Travel {
    fn from(amount: f32) -> Self {
        Self { amount: amount.min(1.0), is_pressed: amount > SCRIPTED_PRESS }
    }
}

/// How far each of a set of controls is held. A press that ends before the tick still lasts one tick.
#[derive(Clone, Debug)]
pub struct Held<K> {
    now: BTreeMap<K, Travel>,
    brief: BTreeMap<K, Travel>,
}

impl<K: Ord + Copy> Held<K> {
    pub fn set(&mut self, key: K, value: f32) {
        if value > 0.0 {
            self.brief.insert(key, value.into());
            self.now.insert(key, value.into());
        } else {
            self.now.remove(&key);
        }
    }

    /// Those that are held at all. One may come twice.
    pub fn keys(&self) -> impl Iterator<Item = K> {
        self.now.keys().chain(self.brief.keys()).copied()
    }

    pub fn get(&self, key: K) -> Travel {
        self.brief.get(&key).or(self.now.get(&key)).copied().unwrap_or_default()
    }

    pub fn end_tick(&mut self) {
        self.brief.clear();
    }
}

impl Held<Button> {
    pub fn set_axis(&mut self, axis: Axis, value: f32, stick_dead_zone: f32) {
        let (negative, positive) = axis.halves();
        let value = Axis::rounded(value);
        let is_stick = negative.is_some();
        let dead_zone = if is_stick { stick_dead_zone } else { TRIGGER_DEAD_ZONE };
        for (half, travel) in [(negative, -value), (Some(positive), value)] {
            let Some(half) = half else { continue };
            self.set(half, (travel - dead_zone) / (1.0 - dead_zone));
            // A stick has a position, not presses: only its last one counts.
            self.brief.remove(&half);
            if let Some(held) = self.now.get_mut(&half) {
                held.is_pressed = travel >= PRESSED_BEYOND[usize::from(is_stick)];
            }
        }
    }
}

/// One car's actions for one tick. Those at zero are mostly left out, since it is made anew on every tick.
#[derive(Clone, Debug, Default)]
pub struct Intent {
    actions: BTreeMap<Action, Travel>,
    /// A key holds the nose down, and not a stick or a script.
    pub(crate) dives_by_key: bool,
    /// The mouse's counts in this tick, to the right and forwards. `None` unless it has moved since a gamepad was used.
    pub mouse: Option<[f32; 2]>,
}

impl Intent {
    pub fn new(scripted: &Held<Action>, devices: Option<(&Held<Button>, &Bindings)>) -> Self {
        let mut intent = Self::default();
        intent.actions.extend(scripted.keys().map(|action| (action, scripted.get(action))));
        let Some((held, bindings)) = devices.filter(|(held, _)| held.keys().next().is_some())
        else {
            return intent;
        };
        for (action, buttons) in bindings.iter() {
            for button in buttons {
                let travel = held.get(*button);
                if travel.amount > 0.0 {
                    let own = intent.actions.entry(action).or_default();
                    own.amount = own.amount.max(travel.amount);
                    own.is_pressed |= travel.is_pressed;
                    intent.dives_by_key |= action == Action::PitchDown && !button.is_on_a_gamepad();
                }
            }
        }
        intent
    }

    pub fn overridden(mut self, overrides: &BTreeMap<Action, f32>) -> Self {
        self.actions.extend(overrides.iter().map(|(action, value)| (*action, (*value).into())));
        self
    }

    pub fn without(&self, actions: &[Action]) -> Self {
        let mut rest = self.clone();
        rest.actions.retain(|action, _| !actions.contains(action));
        rest
    }

    pub fn value(&self, action: Action) -> f32 {
        self.actions.get(&action).map_or(0.0, |travel| travel.amount)
    }

    pub fn pressed(&self, action: Action) -> bool {
        self.actions.get(&action).is_some_and(|travel| travel.is_pressed)
    }

    /// The actions that are pressed now and were not `earlier`.
    pub fn new_since(&self, earlier: &Self) -> Vec<Action> {
        self.actions
            .keys()
            .copied()
            .filter(|action| self.pressed(*action) && !earlier.pressed(*action))
            .collect()
    }

    pub fn axis(&self, negative: Action, positive: Action) -> f32 {
        self.value(positive) - self.value(negative)
    }

    pub fn controls(&self) -> Controls {
        let steer = self.axis(Action::Left, Action::Right);
        let (yaw, roll) = self.yaw_and_roll(steer);
        Controls {
            throttle: self.axis(Action::Reverse, Action::Throttle),
            steer,
            pitch: self.axis(Action::PitchDown, Action::PitchUp),
            yaw,
            roll,
            jump: self.pressed(Action::Jump),
            boost: self.pressed(Action::Boost),
            powerslide: self.pressed(Action::Powerslide),
        }
    }

    /// While the free air roll is held, left and right roll, and the two buttons that otherwise do are ignored.
    pub(crate) fn yaw_and_roll(&self, sideways: f32) -> (f32, f32) {
        if self.pressed(Action::AirRoll) {
            (0.0, sideways)
        } else {
            (sideways, self.axis(Action::AirRollLeft, Action::AirRollRight))
        }
    }
}

impl<K> Default for Held<K> {
    fn default() -> Self {
        Self { now: BTreeMap::new(), brief: BTreeMap::new() }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_press_shorter_than_a_tick_lasts_one() {
        let mut held = Held::default();
        held.set(Action::Jump, 1.0);
        held.set(Action::Jump, 0.0);
        assert!(Intent::new(&held, None).controls().jump);
        held.end_tick();
        assert!(!Intent::new(&held, None).controls().jump);
    }

    #[test]
    fn a_stick_has_a_dead_zone_and_only_its_last_position_counts() {
        let steer = |positions: &[f32]| {
            let mut held = Held::default();
            for position in positions.iter() {
                held.set_axis(Axis::LeftX, *position, 0.2);
            }
            Intent::new(&Held::default(), Some((&held, &Bindings::default()))).controls().steer
        };
        assert_eq!([steer(&[0.15]), steer(&[1.0, -1.0]), steer(&[f32::NAN])], [0.0, -1.0, 0.0]);
        assert!((steer(&[0.6]) - 0.5).abs() < 1e-6);
    }
}
