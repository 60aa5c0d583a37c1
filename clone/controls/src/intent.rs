//! How far each button and action is held, and the car controls that they come to.

use std::collections::BTreeMap;

use soccar_sim::Controls;

use crate::actions::Action;
use crate::bindings::Bindings;
use crate::devices::{Axis, Button};
use crate::facts::PRESSED_BEYOND;
use crate::settings::ControlSettings;

/// How far each of a set of controls is held. A press that ends before the tick still lasts one tick.
#[derive(Clone, Debug)]
pub struct Held<K> {
    now: BTreeMap<K, f32>,
    brief: BTreeMap<K, f32>,
}

impl<K: Ord + Copy> Held<K> {
    pub fn set(&mut self, key: K, value: f32) {
        if value > 0.0 {
            self.brief.insert(key, value.min(1.0));
            self.now.insert(key, value.min(1.0));
        } else {
            self.now.remove(&key);
        }
    }

    /// Those that are held at all. One may come twice.
    pub fn keys(&self) -> impl Iterator<Item = K> {
        self.now.keys().chain(self.brief.keys()).copied()
    }

    pub fn get(&self, key: K) -> f32 {
        self.brief.get(&key).or(self.now.get(&key)).copied().unwrap_or(0.0)
    }

    pub fn end_tick(&mut self) {
        self.brief.clear();
    }
}

impl Held<Button> {
    pub fn set_axis(&mut self, axis: Axis, value: f32, stick_dead_zone: f32) {
        let (negative, positive) = axis.halves();
        let value = Axis::rounded(value);
        let dead_zone = if negative.is_some() { stick_dead_zone } else { 0.0 };
        for (half, travel) in [(negative, -value), (Some(positive), value)] {
            if let Some(half) = half {
                self.set(half, (travel - dead_zone) / (1.0 - dead_zone));
                // A stick has a position, not presses: only its last one counts.
                self.brief.remove(&half);
            }
        }
    }
}

/// One car's actions for one tick. Those at zero are mostly left out, since it is made anew on every tick.
#[derive(Clone, Debug, Default)]
pub struct Intent(BTreeMap<Action, f32>);

impl Intent {
    pub fn new(scripted: &Held<Action>, devices: Option<(&Held<Button>, &Bindings)>) -> Self {
        let mut values = BTreeMap::new();
        values.extend(scripted.keys().map(|action| (action, scripted.get(action))));
        if let Some((held, bindings)) = devices.filter(|(held, _)| held.keys().next().is_some()) {
            for (action, buttons) in bindings.iter() {
                let furthest = buttons.iter().map(|button| held.get(*button)).fold(0.0, f32::max);
                if furthest > values.get(&action).copied().unwrap_or(0.0) {
                    values.insert(action, furthest);
                }
            }
        }
        Self(values)
    }

    pub fn overridden(mut self, overrides: &BTreeMap<Action, f32>) -> Self {
        self.0.extend(overrides);
        self
    }

    pub fn without(&self, actions: &[Action]) -> Self {
        Self(
            self.0
                .iter()
                .filter(|(action, _)| !actions.contains(action))
                .map(|(action, value)| (*action, *value))
                .collect(),
        )
    }

    pub fn value(&self, action: Action) -> f32 {
        self.0.get(&action).copied().unwrap_or(0.0)
    }

    pub fn pressed(&self, action: Action) -> bool {
        self.value(action) > PRESSED_BEYOND
    }

    /// The actions that are pressed now and were not `earlier`.
    pub fn new_since(&self, earlier: &Self) -> Vec<Action> {
        self.0
            .keys()
            .copied()
            .filter(|action| self.pressed(*action) && !earlier.pressed(*action))
            .collect()
    }

    /// Its controls, as a player's sensitivities scale them. The car clamps them.
    pub fn scaled(&self, settings: &ControlSettings) -> Controls {
        let plain = self.controls();
        let air = settings.air_sensitivity;
        Controls {
            steer: plain.steer * settings.steering_sensitivity,
            pitch: plain.pitch * air,
            yaw: plain.yaw * air,
            roll: plain.roll * air,
            ..plain
        }
    }

    pub fn axis(&self, negative: Action, positive: Action) -> f32 {
        self.value(positive) - self.value(negative)
    }

    pub fn controls(&self) -> Controls {
        let steer = self.axis(Action::Left, Action::Right);
        let (yaw, free_roll) =
            if self.pressed(Action::AirRoll) { (0.0, steer) } else { (steer, 0.0) };
        Controls {
            throttle: self.axis(Action::Reverse, Action::Throttle),
            steer,
            pitch: self.axis(Action::PitchDown, Action::PitchUp),
            yaw,
            roll: free_roll + self.axis(Action::AirRollLeft, Action::AirRollRight),
            jump: self.pressed(Action::Jump),
            boost: self.pressed(Action::Boost),
            powerslide: self.pressed(Action::Powerslide),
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
    use crate::facts::{DEFAULT_BINDINGS, TOOL_BINDINGS};

    #[test]
    fn every_default_binding_names_a_button() {
        for name in DEFAULT_BINDINGS.iter().chain(TOOL_BINDINGS).flat_map(|(_, names)| *names) {
            assert!(Button::named(name).is_some(), "{name}");
        }
    }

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
