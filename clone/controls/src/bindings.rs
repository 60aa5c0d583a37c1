//! Which buttons ask for which actions.

use std::collections::BTreeMap;

use crate::actions::Action;
use crate::devices::Button;
use crate::facts::{DEFAULT_BINDINGS, MATCH_BINDINGS, TOOL_BINDINGS};

/// Whether one button can sensibly do both.
fn go_together(one: Action, other: Action) -> bool {
    use Action::*;
    let both = |group: &[Action]| group.contains(&one) && group.contains(&other);
    let [first, last] = [one.min(other), one.max(other)];
    last >= MenuUp
        || both(&[Throttle, PitchUp, PitchDown])
        || both(&[Reverse, PitchUp, PitchDown])
        || both(&[Powerslide, AirRoll, AirRollLeft, AirRollRight])
        || ((Reset..=Faster).contains(&first) && last >= Scoreboard)
}

/// The buttons that ask for each action.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Bindings(BTreeMap<Action, Vec<Button>>);

impl Default for Bindings {
    fn default() -> Self {
        let buttons =
            |names: &[&str]| names.iter().filter_map(|name| Button::named(name)).collect();
        Self(
            DEFAULT_BINDINGS
                .iter()
                .chain(TOOL_BINDINGS)
                .chain(MATCH_BINDINGS)
                .map(|(action, names)| (*action, buttons(names)))
                .collect(),
        )
    }
}

impl Bindings {
    /// Replaces the buttons for `action`.
    pub fn bind(&mut self, action: Action, buttons: Vec<Button>) {
        self.0.insert(action, buttons);
    }

    pub fn changed(&self) -> BTreeMap<Action, Vec<Button>> {
        let usual = Self::default();
        let mut own = self.0.clone();
        own.retain(|action, buttons| buttons != usual.buttons(*action));
        own
    }

    /// Makes `button` the action's first on its device. The actions that it would clash with lose it, and are
    /// returned. One that drives takes the old button instead, if that drove too.
    pub fn rebind(&mut self, action: Action, button: Button) -> Vec<Action> {
        let old = self.on_device(action, button.is_on_a_gamepad());
        let mut displaced = Vec::new();
        for (other, buttons) in &mut self.0 {
            if *other == action {
                buttons.retain(|own| Some(*own) != old && *own != button);
                buttons.insert(0, button);
            } else if let Some(place) = buttons.iter().position(|own| *own == button)
                && !go_together(action, *other)
            {
                buttons.splice(
                    place..=place,
                    old.filter(|old| *old != button && action.max(*other) < Action::Reset),
                );
                displaced.push(*other);
            }
        }
        displaced
    }

    /// Its first on a gamepad, or else on the keyboard and mouse.
    pub fn on_device(&self, action: Action, on_gamepad: bool) -> Option<Button> {
        self.buttons(action).iter().copied().find(|button| button.is_on_a_gamepad() == on_gamepad)
    }

    /// The same, but from the other device if that one has none.
    pub fn nearest(&self, action: Action, on_gamepad: bool) -> Option<Button> {
        self.on_device(action, on_gamepad).or(self.on_device(action, !on_gamepad))
    }

    pub fn buttons(&self, action: Action) -> &[Button] {
        self.0.get(&action).map_or(&[], Vec::as_slice)
    }

    pub fn iter(&self) -> impl Iterator<Item = (Action, &[Button])> {
        self.0.iter().map(|(action, buttons)| (*action, buttons.as_slice()))
    }
}
