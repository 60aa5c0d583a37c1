//! The controls of a keyboard, a mouse and a gamepad, by name.

use serde::{Deserialize, Deserializer, Serialize, Serializer};

/// Keys are named by their place on a US keyboard, and gamepad buttons as on an Xbox pad.
#[rustfmt::skip]
const NAMES: &[&str] = &[
    "a", "b", "c", "d", "e", "f", "g", "h", "i", "j", "k", "l", "m",
    "n", "o", "p", "q", "r", "s", "t", "u", "v", "w", "x", "y", "z",
    "0", "1", "2", "3", "4", "5", "6", "7", "8", "9",
    "f1", "f2", "f3", "f4", "f5", "f6", "f7", "f8", "f9", "f10", "f11", "f12",
    "minus", "equal", "comma", "period", "slash", "semicolon", "quote", "backquote", "backslash",
    "bracket-left", "bracket-right", "caps-lock", "insert", "delete", "home", "end", "page-up", "page-down",
    "up", "down", "left", "right", "space", "enter", "escape", "tab", "backspace",
    "left-shift", "right-shift", "left-ctrl", "right-ctrl", "left-alt", "right-alt",
    "mouse-left", "mouse-right", "mouse-middle", "mouse-back", "mouse-forward", "wheel-up", "wheel-down",
    "pad-a", "pad-b", "pad-x", "pad-y", "pad-up", "pad-down", "pad-left", "pad-right",
    "pad-back", "pad-start", "left-bumper", "right-bumper", "left-trigger", "right-trigger",
    "left-stick-click", "left-stick-left", "left-stick-right", "left-stick-up", "left-stick-down",
    "right-stick-click", "right-stick-left", "right-stick-right", "right-stick-up", "right-stick-down",
];

/// Anything that can be bound: a key, a button, a trigger, or one direction of a stick.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Button(&'static str);

impl Button {
    /// Letter case does not matter.
    pub fn named(name: &str) -> Option<Self> {
        NAMES.iter().find(|known| known.eq_ignore_ascii_case(name)).map(|known| Self(known))
    }

    pub fn all() -> impl Iterator<Item = Self> {
        NAMES.iter().copied().map(Self)
    }

    pub fn is_on_a_gamepad(self) -> bool {
        ["pad-", "-bumper", "-trigger", "-stick-"].iter().any(|part| self.0.contains(part))
    }

    /// As it is shown to a player: `mouse-left` is LEFT MOUSE.
    pub fn label(self) -> String {
        let name =
            self.0.strip_prefix("mouse-").map_or(self.0.into(), |which| format!("{which} mouse"));
        name.replace('-', " ").to_uppercase()
    }

    pub fn name(self) -> &'static str {
        self.0
    }
}

impl Serialize for Button {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(self.0)
    }
}

impl<'de> Deserialize<'de> for Button {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let name = String::deserialize(deserializer)?;
        Self::named(&name).ok_or_else(|| {
            let near = NAMES
                .iter()
                .min_by_key(|known| strsim::damerau_levenshtein(known, &name.to_lowercase()));
            serde::de::Error::custom(format!(
                "there is no key or button `{name}`; did you mean `{}`? docs/playing.md lists them",
                near.unwrap_or(&"")
            ))
        })
    }
}

/// A gamepad's analogue controls.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Axis {
    LeftX,
    LeftY,
    RightX,
    RightY,
    LeftTrigger,
    RightTrigger,
}

impl Axis {
    /// A position as the game reads it: to a hundredth, so that a recording is short and exact.
    pub fn rounded(position: f32) -> f32 {
        (position.clamp(-1.0, 1.0) * 100.0).round() / 100.0
    }

    /// The buttons for its negative and positive travel.
    pub fn halves(self) -> (Option<Button>, Button) {
        let (negative, positive) = match self {
            Self::LeftX => (Some("left-stick-left"), "left-stick-right"),
            Self::LeftY => (Some("left-stick-down"), "left-stick-up"),
            Self::RightX => (Some("right-stick-left"), "right-stick-right"),
            Self::RightY => (Some("right-stick-down"), "right-stick-up"),
            Self::LeftTrigger => (None, "left-trigger"),
            Self::RightTrigger => (None, "right-trigger"),
        };
        (negative.map(Button), Button(positive))
    }
}
