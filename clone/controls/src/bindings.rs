//! Which buttons ask for which actions.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use crate::actions::Action;
use crate::devices::Button;
use crate::facts::{DEFAULT_BINDINGS, MATCH_BINDINGS, MODERN_BINDINGS, TOOL_BINDINGS, Table};

/// Our own choices, which claim nothing of the game: the classic layout's tools, and the rest of either layout.
const OWN_BINDINGS: Table = &[
    (Action::Dribble, &["1", "pad-up"]),
    (Action::Pass, &["2", "pad-left"]),
    (Action::Launch, &["3", "pad-right"]),
    (Action::UnlimitedBoost, &["4", "pad-down"]),
    (Action::Possession, &["5"]),
    (Action::Defend, &["6"]),
    (Action::Slower, &["minus"]),
    (Action::Faster, &["equal"]),
    (Action::FullScreen, &["f"]),
    (Action::Help, &["f1"]),
    (Action::MenuUp, &["up", "w", "pad-up", "left-stick-up"]),
    (Action::MenuDown, &["down", "s", "pad-down", "left-stick-down"]),
    (Action::MenuLeft, &["left", "a", "pad-left", "left-stick-left"]),
    (Action::MenuRight, &["right", "d", "pad-right", "left-stick-right"]),
    (Action::Accept, &["enter", "pad-a"]),
    (Action::Back, &["escape", "pad-b", "mouse-back"]),
    (Action::PreviousTab, &["q", "left-bumper"]),
    (Action::NextTab, &["e", "right-bumper"]),
    (Action::ScrollUp, &["wheel-up", "page-up"]),
    (Action::ScrollDown, &["wheel-down", "page-down"]),
    (Action::Click, &["mouse-left"]),
];

/// One of the game's two sets of default bindings.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Layout {
    /// The mouse's buttons jump and boost.
    #[default]
    Classic,
    /// Space jumps, and Shift boosts.
    Modern,
}

impl Layout {
    /// A later row replaces an earlier one.
    fn rows(self) -> impl Iterator<Item = &'static (Action, &'static [&'static str])> {
        let changes: &[Table] =
            if self == Self::Modern { &[MODERN_BINDINGS, TOOL_BINDINGS] } else { &[] };
        let classic = [DEFAULT_BINDINGS, OWN_BINDINGS, MATCH_BINDINGS];
        classic.into_iter().chain(changes.iter().copied()).flatten()
    }
}

/// Whether one button can sensibly do both.
fn go_together(one: Action, other: Action) -> bool {
    use Action::*;
    let both = |group: &[Action]| group.contains(&one) && group.contains(&other);
    let [first, last] = [one.min(other), one.max(other)];
    last >= MenuUp
        || both(&[Throttle, PitchUp, PitchDown])
        || both(&[Reverse, PitchUp, PitchDown])
        || both(&[Reverse, AirRoll])
        || both(&[Powerslide, AirRoll, AirRollLeft, AirRollRight])
        || ((Reset..=Faster).contains(&first) && last >= Scoreboard)
}

/// The buttons that ask for each action.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Bindings(BTreeMap<Action, Vec<Button>>);

impl Default for Bindings {
    fn default() -> Self {
        Layout::default().into()
    }
}

impl From<Layout> for Bindings {
    fn from(layout: Layout) -> Self {
        let buttons =
            |names: &[&str]| names.iter().filter_map(|name| Button::named(name)).collect();
        let mut bindings = Self(BTreeMap::new());
        for (action, names) in layout.rows() {
            bindings.bind(*action, buttons(names));
        }
        bindings
    }
}

impl Bindings {
    /// The one that has more in common with them.
    pub fn nearest_layout(&self) -> Layout {
        let shared = |layout: Layout| {
            let usual = Self::from(layout);
            self.iter().filter(|(action, buttons)| *buttons == usual.buttons(*action)).count()
        };
        if shared(Layout::Modern) > shared(Layout::Classic) {
            Layout::Modern
        } else {
            Layout::Classic
        }
    }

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

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_layout_names_real_buttons_and_gives_none_two_jobs_that_clash() {
        for layout in [Layout::Classic, Layout::Modern] {
            for name in layout.rows().flat_map(|(_, names)| *names) {
                assert!(Button::named(name).is_some(), "{name}");
            }
            let bindings = Bindings::from(layout);
            assert_eq!(bindings.nearest_layout(), layout);
            for (one, buttons) in bindings.iter() {
                for (other, theirs) in bindings.iter().filter(|(other, _)| *other > one) {
                    let shares = buttons.iter().any(|button| theirs.contains(button));
                    assert!(!shares || go_together(one, other), "{layout:?}: {one:?}, {other:?}");
                }
            }
        }
    }
}
