//! What a player can ask for.

use serde::{Deserialize, Serialize};

/// Something that a player can ask for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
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
    /// Puts the ball in front of the car.
    Possession,
    /// Puts the ball on the car's roof.
    Dribble,
    /// Sends the ball to where the car is going.
    Pass,
    /// Sends the ball upwards.
    Launch,
    /// Shoots the ball at the nearer goal.
    Defend,
    /// Switches it on or off.
    UnlimitedBoost,
    Slower,
    Faster,
    /// Shows or hides the list of controls.
    Help,
    /// The host does this one and the next.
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
    /// The host does it.
    Quit,
}
