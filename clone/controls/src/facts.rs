//! The default bindings and dead zones.

use crate::actions::Action;

const INPUT: &str = "github.com/auoie/carball, notes/input.md";
const AUDIT: &str = "github.com/auoie/carball, notes/controls-audit.md";
const MENUS: &str = "github.com/auoie/carball, notes/hud-menus.md";

/// Actions, each with the names of its buttons.
pub type Table = &'static [(Action, &'static [&'static str])];

soccar_facts::ledger! {
    area "controls";
    /// The game's older layout.
    DEFAULT_BINDINGS: Table = &[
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
    /// What the game's newer layout changes.
    MODERN_BINDINGS: Table = &[
        (Action::Jump, &["space", "pad-a"]),
        (Action::Boost, &["left-shift", "pad-b"]),
        (Action::Powerslide, &["mouse-right", "pad-x"]),
        (Action::AirRoll, &["mouse-right", "left-trigger"]),
        (Action::BallCam, &["mouse-middle", "pad-y"]),
        (Action::RearView, &["left-ctrl", "right-stick-click"]),
    ], Likely, AUDIT;
    /// The buttons of Free Play's tools in that layout.
    TOOL_BINDINGS: Table = &[
        (Action::Possession, &["1", "pad-down"]),
        (Action::Dribble, &["2", "pad-up"]),
        (Action::Pass, &["3", "pad-left"]),
        (Action::Launch, &["4", "pad-right"]),
        (Action::Defend, &["5", "left-bumper"]),
        (Action::UnlimitedBoost, &["6"]),
    ], Likely, "github.com/auoie/carball, notes/freeplay-commands.md; the last row is ours";
    /// The default bindings of a match.
    MATCH_BINDINGS: Table = &[
        (Action::Pause, &["escape", "p", "pad-start", "mouse-back"]),
        (Action::Scoreboard, &["tab", "left-bumper"]),
        (Action::ChatUp, &["1", "pad-up"]),
        (Action::ChatLeft, &["2", "pad-left"]),
        (Action::ChatRight, &["3", "pad-right"]),
        (Action::ChatDown, &["4", "pad-down"]),
        (Action::Chat, &["t"]),
        (Action::TeamChat, &["y"]),
    ], Likely, "community copies of the game's input file; P and the mouse's back button are ours, since a browser may keep Escape";
    /// A second jump is a dodge when a person's pitch, yaw and roll add up to this.
    DODGE_DEAD_ZONE: f32 = 0.8, Likely, INPUT;
    /// A stick's axis reads zero within this, and is stretched over the rest of its travel.
    STICK_DEAD_ZONE: f32 = 0.2, Likely, INPUT;
    /// The same for a trigger.
    TRIGGER_DEAD_ZONE: f32 = 0.1, Likely, INPUT;
    /// A trigger counts as a press beyond the first share of its travel, and a stick from the second.
    PRESSED_BEYOND: [f32; 2] = [30.0 / 255.0, 0.8], Likely, AUDIT;
    /// In a menu, a held button repeats after the first time and a stick after the second, and then every third.
    MENU_REPEAT_S: [f32; 3] = [0.2, 0.3, 0.1], Likely, MENUS;
    /// A mouse's counts are multiplied by this, which a player can set within the range.
    MOUSE_SENSITIVITY: (f32, [f32; 2]) = (10.0, [1.0, 100.0]), Likely, INPUT;
    /// Mouse steering adds those up to this much on the ground, and this much in the air.
    MOUSE_TRAVEL: [f32; 2] = [250.0, 300.0], Likely, INPUT;
    /// It ignores this share of that.
    MOUSE_DEAD_ZONE: f32 = 0.15, Likely, INPUT;
    /// The share of it that drains in a second.
    MOUSE_DECAY_PER_S: f32 = 15.0, Likely, INPUT;
}
