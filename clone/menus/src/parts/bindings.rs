//! The names of actions.

use soccar_controls::Action;

/// `AirRollLeft` is AIR ROLL LEFT.
pub fn action_name(action: Action) -> String {
    let spaced = |letter: char| {
        letter.is_uppercase().then_some(' ').into_iter().chain(letter.to_uppercase())
    };
    format!("{action:?}").chars().flat_map(spaced).skip(1).collect()
}
