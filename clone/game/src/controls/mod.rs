//! From buttons and sticks to actions, and from actions to a car's controls.

mod bindings;
mod devices;
mod hands;
mod settings;

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use soccar_sim::Controls;

pub use bindings::Bindings;
pub use devices::{Axis, Button};
pub(crate) use hands::Hands;
pub use settings::ControlSettings;

soccar_facts::ledger! {
    area "controls";
    /// The default bindings, as an action and its buttons.
    DEFAULT_BINDINGS: &[(Action, &[&str])] = &[
        (Action::Throttle, &["w", "right-trigger"]),
        (Action::Reverse, &["s", "left-trigger"]),
        (Action::Left, &["a", "left-stick-left"]),
        (Action::Right, &["d", "left-stick-right"]),
        (Action::PitchDown, &["w", "left-stick-up"]),
        (Action::PitchUp, &["s", "left-stick-down"]),
        (Action::Jump, &["mouse-right", "pad-a"]),
        (Action::Boost, &["mouse-left", "pad-b"]),
        (Action::Powerslide, &["left-shift", "pad-x"]),
        (Action::AirRoll, &["left-shift", "pad-x"]),
        (Action::AirRollLeft, &["q"]),
        (Action::AirRollRight, &["e"]),
        (Action::BallCam, &["space", "pad-y"]),
        (Action::RearView, &["mouse-middle", "right-stick-click"]),
        (Action::LookLeft, &["right-stick-left"]),
        (Action::LookRight, &["right-stick-right"]),
        (Action::LookUp, &["right-stick-up"]),
        (Action::LookDown, &["right-stick-down"]),
    (Action::Reset, &["backspace", "right-bumper"]),
        (Action::SaveRecording, &["f8", "pad-back"]),
    ], Likely, "community copies of the game's input file, none unmodified; the last two rows' keys are ours";
    /// The default bindings of the other tools, and of menus.
    TOOL_BINDINGS: &[(Action, &[&str])] = &[
        (Action::Dribble, &["1", "pad-up"]),
        (Action::Pass, &["2", "pad-left"]),
        (Action::Launch, &["3", "pad-right"]),
        (Action::UnlimitedBoost, &["4", "pad-down"]),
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
    ], StandIn, "not recovered";
    /// The default bindings of a match.
    MATCH_BINDINGS: &[(Action, &[&str])] = &[
        (Action::Pause, &["escape", "p", "pad-start", "mouse-back"]),
        (Action::Scoreboard, &["tab", "left-bumper"]),
        (Action::ChatUp, &["1", "pad-up"]),
        (Action::ChatLeft, &["2", "pad-left"]),
        (Action::ChatRight, &["3", "pad-right"]),
        (Action::ChatDown, &["4", "pad-down"]),
        (Action::Chat, &["t"]),
        (Action::TeamChat, &["y"]),
    ], Likely, "community copies of the game's input file; P and the mouse's back button are ours, since a browser may keep Escape";
    /// A second jump is a dodge when pitch, yaw and roll add up to this.
    DODGE_DEAD_ZONE: f32 = 0.5, Likely, "rocketsim 0.3.4";
    /// The least sensitivity, which is our default, and the most.
    SENSITIVITIES: [f32; 2] = [1.0, 10.0], StandIn, "the game's constants give the most; the rest is not recovered";
    /// A stick's axis reads zero within this, and is stretched over the rest of its travel.
    STICK_DEAD_ZONE: f32 = 0.2, StandIn, "the game's default is not recovered";
    /// An analogue control counts as a press beyond this.
    PRESSED_BEYOND: f32 = 0.5, StandIn, "not recovered";
}

/// Something that a player can ask for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Action {
    Throttle,
    Reverse,
    /// Steers on the ground and yaws in the air.
    Left,
    Right,
    PitchUp,
    PitchDown,
    Jump,
    Boost,
    Powerslide,
    /// Turns left and right into roll.
    AirRoll,
    AirRollLeft,
    AirRollRight,
    /// Switches between the two cameras.
    BallCam,
    RearView,
    LookLeft,
    LookRight,
    LookUp,
    LookDown,
    /// Returns everything to its kickoff spot.
    Reset,
    /// Puts the ball on the car's roof.
    Dribble,
    /// Sends the ball to where the car is going.
    Pass,
    /// Sends the ball upwards.
    Launch,
    /// Switches it on or off.
    UnlimitedBoost,
    Slower,
    Faster,
    /// Shows or hides the list of controls.
    Help,
    /// For the host, as is the next: see [`crate::Game::pressed`].
    SaveRecording,
    FullScreen,
    Pause,
    /// Shows it while held.
    Scoreboard,
    /// Two presses of these four pick a quick chat.
    ChatUp,
    ChatLeft,
    ChatRight,
    ChatDown,
    Chat,
    TeamChat,
    /// This and the rest work only in a menu or a text field.
    MenuUp,
    MenuDown,
    MenuLeft,
    MenuRight,
    Accept,
    Back,
    Click,
    PreviousTab,
    NextTab,
    ScrollUp,
    ScrollDown,
    /// For the host. The main menu presses it.
    Quit,
}

/// How far each of a set of controls is held. A press that ends before the tick still lasts one tick.
#[derive(Clone, Debug)]
pub(crate) struct Held<K> {
    now: BTreeMap<K, f32>,
    brief: BTreeMap<K, f32>,
}

impl<K> Default for Held<K> {
    fn default() -> Self {
        Self { now: BTreeMap::new(), brief: BTreeMap::new() }
    }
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
    fn keys(&self) -> impl Iterator<Item = K> {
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
        let ((negative, positive), value) = (axis.halves(), Axis::rounded(value));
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
pub(crate) struct Intent(BTreeMap<Action, f32>);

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
        let (plain, air) = (self.controls(), settings.air_sensitivity);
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

#[cfg(test)]
mod tests {
    use super::*;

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
            positions.iter().for_each(|position| held.set_axis(Axis::LeftX, *position, 0.2));
            Intent::new(&Held::default(), Some((&held, &Bindings::default()))).controls().steer
        };
        assert_eq!([steer(&[0.15]), steer(&[1.0, -1.0]), steer(&[f32::NAN])], [0.0, -1.0, 0.0]);
        assert!((steer(&[0.6]) - 0.5).abs() < 1e-6);
    }
}
