//! What an activity is lent by the game that owns it.

use soccar_account::Account;
use soccar_assets::Assets;
use soccar_controls::{InputState, Intent};
use soccar_faults::SeededFault;
use soccar_setup::{MatchConfig, Player, Preferences};

/// The parts of a game that outlast an activity, and the match that the activity was started from.
#[derive(Clone, Copy)]
pub struct Environment<'a> {
    pub assets: &'a Assets,
    pub config: &'a MatchConfig,
    pub player: &'a Player,
    pub account: &'a Account,
    pub fault: SeededFault,
}

impl<'a> Environment<'a> {
    pub fn preferences(self) -> &'a Preferences {
        &self.player.settings.preferences
    }

    /// Whether the player has changed a setting since `earlier` for which levels must be loaded again.
    pub(crate) fn needs_new_levels(self, earlier: &Player) -> bool {
        let [was, now] = [&earlier.settings.preferences, self.preferences()];
        (was.bloom, was.anti_aliasing) != (now.bloom, now.anti_aliasing)
    }
}

/// What the player does in one tick of a match.
pub struct TickInput<'a> {
    pub state: &'a InputState,
    /// What they ask of their car and their camera.
    pub intent: Intent,
    /// A menu or a text field has the keys.
    pub is_busy: bool,
    pub is_in_menu: bool,
    /// That menu pauses a match which is played here.
    pub is_paused: bool,
}
