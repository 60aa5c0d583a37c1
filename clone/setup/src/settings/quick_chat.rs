//! The messages that a player can put in their quick chat.

use std::sync::LazyLock;

use soccar_controls::Action;

soccar_facts::ledger! {
    area "chat";
    /// The groups of quick chat and their messages, in the order up, left, right, down. The first is for the team.
    QUICK_CHAT: [(&str, [&str; 4]); 4] = [
        ("INFORMATION", ["I got it!", "Need boost!", "Take the shot!", "Defending."]),
        ("COMPLIMENTS", ["Nice shot!", "Great pass!", "Thanks!", "What a save!"]),
        ("REACTIONS", ["OMG!", "Noooo!", "Wow!", "Close one..."]),
        ("APOLOGIES", ["$#@%!", "No problem.", "Whoops...", "Sorry!"]),
    ], Likely, "github.com/JulienML/BetterChat, BetterChat.h";
}

/// What a player may put in the groups: the game's defaults, and eight more.
#[rustfmt::skip]
pub static MESSAGES: LazyLock<Vec<&str>> = LazyLock::new(|| {
    let more = ["All yours.", "Centring!", "Go for it!", "In position.", "My fault.", "Good block!", "Unlucky!", "Here we go."];
    QUICK_CHAT.into_iter().flat_map(|(_, messages)| messages).chain(more).collect()
});

/// The actions that pick a group, and then a message in it.
pub const CHAT_DIRECTIONS: [Action; 4] =
    [Action::ChatUp, Action::ChatLeft, Action::ChatRight, Action::ChatDown];
