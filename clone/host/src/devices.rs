//! Keys, mouse buttons and gamepads, as the web names them. winit names its keys the same.

use std::collections::{BTreeMap, BTreeSet};

use soccar::{Axis, Button};

/// By `MouseEvent.button`.
pub const MOUSE_BUTTONS: [&str; 5] =
    ["mouse-left", "mouse-middle", "mouse-right", "mouse-back", "mouse-forward"];
/// A notch of the wheel is a press and a release: away from the player, then towards them.
pub const WHEEL: [&str; 2] = ["wheel-up", "wheel-down"];
/// In the order of the W3C's standard gamepad.
pub const PAD_BUTTONS: [&str; 16] = [
    "pad-a",
    "pad-b",
    "pad-x",
    "pad-y",
    "left-bumper",
    "right-bumper",
    "left-trigger",
    "right-trigger",
    "pad-back",
    "pad-start",
    "left-stick-click",
    "right-stick-click",
    "pad-up",
    "pad-down",
    "pad-left",
    "pad-right",
];
/// Its axes, each with the sign that makes right and up positive.
const PAD_AXES: [(Axis, f32); 4] =
    [(Axis::LeftX, 1.0), (Axis::LeftY, -1.0), (Axis::RightX, 1.0), (Axis::RightY, -1.0)];
const TRIGGERS: [Axis; 2] = [Axis::LeftTrigger, Axis::RightTrigger];

/// A key's `KeyboardEvent.code`.
pub fn code_of(button: Button) -> Option<String> {
    let name = button.name();
    let capitalised = |word: &str| word[..1].to_uppercase() + &word[1..];
    Some(match name.split_once('-') {
        _ if button.is_on_a_gamepad() || MOUSE_BUTTONS.contains(&name) || WHEEL.contains(&name) => {
            return None;
        }
        Some((side @ ("left" | "right"), modifier)) => {
            capitalised(&modifier.replace("ctrl", "control")) + &capitalised(side)
        }
        None if ["up", "down", "left", "right"].contains(&name) => {
            format!("Arrow{}", capitalised(name))
        }
        None if name.parse::<u8>().is_ok() => format!("Digit{name}"),
        None if name.len() == 1 => format!("Key{}", capitalised(name)),
        _ => name.split('-').map(capitalised).collect(),
    })
}

/// The key with this `KeyboardEvent.code`.
pub fn key(code: &str) -> Option<Button> {
    let code = if code == "NumpadEnter" { "Enter" } else { code };
    Button::all().find(|button| code_of(*button).as_deref() == Some(code))
}

/// Something that a player did.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Change {
    Button(Button, bool),
    Axis(Axis, f32),
    /// A character was typed. U+0008 is Backspace, and U+0001 selects all.
    Text(char),
    /// From [`soccar::point_at`].
    Point([i16; 2]),
    /// The mouse's own counts, to the right and downwards.
    Mouse([i16; 2]),
    /// A replay has been dropped on a match.
    DropReplay,
}

/// A standard gamepad's state. The default is one at rest, or none.
#[derive(Clone, Copy, Debug, Default, PartialEq, serde::Serialize)]
pub struct Pad {
    pub buttons: [f32; PAD_BUTTONS.len()],
    pub axes: [f32; PAD_AXES.len()],
}

impl Pad {
    /// Several gamepads drive as one: the control that is furthest from rest counts.
    pub fn merged(mut self, other: Self) -> Self {
        for (own, theirs) in self
            .buttons
            .iter_mut()
            .chain(&mut self.axes)
            .zip(other.buttons.into_iter().chain(other.axes))
        {
            *own = if theirs.abs() > own.abs() { theirs } else { *own };
        }
        self
    }

    /// Moves the control that `change` names, as a hand would. A key changes nothing.
    pub fn apply(&mut self, change: Change) {
        let (control, travel) = match change {
            Change::Button(button, down) => (button, f32::from(down)),
            Change::Axis(axis, position) => (axis.halves().1, position),
            Change::Text(_) | Change::Point(_) | Change::Mouse(_) | Change::DropReplay => return,
        };
        for (name, own) in PAD_BUTTONS.into_iter().zip(&mut self.buttons) {
            *own = if name == control.name() { travel } else { *own };
        }
        for ((axis, sign), own) in PAD_AXES.into_iter().zip(&mut self.axes) {
            match axis.halves() {
                (_, positive) if positive == control => *own = sign * travel,
                (negative, _) if negative == Some(control) => *own = -sign * travel,
                _ => {}
            }
        }
    }

    fn readings(self) -> impl Iterator<Item = Change> {
        let button = |(name, travel): (&str, f32)| {
            let button = Button::named(name)?;
            let trigger = TRIGGERS.into_iter().find(|trigger| trigger.halves().1 == button);
            Some(trigger.map_or(Change::Button(button, travel > 0.5), |trigger| {
                Change::Axis(trigger, Axis::rounded(travel))
            }))
        };
        let sticks = PAD_AXES
            .into_iter()
            .zip(self.axes)
            .map(|((axis, sign), position)| Change::Axis(axis, Axis::rounded(sign * position)));
        PAD_BUTTONS.into_iter().zip(self.buttons).filter_map(button).chain(sticks)
    }

    pub(crate) fn changes_since(self, earlier: Self) -> impl Iterator<Item = Change> {
        self.readings().zip(earlier.readings()).filter(|(now, was)| now != was).map(|(now, _)| now)
    }
}

/// What is held.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct HeldInput {
    pub keys: BTreeSet<Button>,
    /// Those away from rest.
    pub sticks: BTreeMap<Axis, f32>,
    /// What outside bots ask of their cars, unless it is nothing.
    pub drives: BTreeMap<usize, soccar::sim::Controls>,
}

impl HeldInput {
    pub fn apply(&mut self, change: Change) {
        match change {
            Change::Button(button, true) => _ = self.keys.insert(button),
            Change::Button(button, false) => _ = self.keys.remove(&button),
            Change::Axis(axis, position) if Axis::rounded(position).abs() > 0.0 => {
                _ = self.sticks.insert(axis, Axis::rounded(position))
            }
            Change::Axis(axis, _) => _ = self.sticks.remove(&axis),
            Change::Text(_) | Change::Point(_) | Change::Mouse(_) | Change::DropReplay => {}
        }
    }
}
