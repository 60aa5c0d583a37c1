//! The default bindings and dead zones.

use crate::actions::Action;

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
