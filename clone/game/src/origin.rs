//! What the current activity was started from.

use std::sync::Arc;

use soccar_account::Account;
use soccar_activities::{Activity, Environment};
use soccar_assets::Assets;
use soccar_controls::InputState;
use soccar_faults::SeededFault;
use soccar_menus::GameState;
use soccar_setup::{Launch, MatchConfig, Player};

/// What the current activity was started from.
#[derive(Clone)]
pub(crate) struct Origin {
    pub assets: Assets,
    pub launch: Launch,
    /// Its first car always has the player's name, hitbox and loadout.
    pub config: Arc<MatchConfig>,
    pub fault: SeededFault,
    /// The ticks that the game had played by then.
    pub tick: u64,
}

impl Origin {
    pub fn environment<'a>(&'a self, player: &'a Player, account: &'a Account) -> Environment<'a> {
        Environment {
            assets: &self.assets,
            config: &self.config,
            player,
            account,
            fault: self.fault,
        }
    }

    pub fn game_state<'a>(
        &'a self,
        player: &'a Arc<Player>,
        account: &'a Account,
        activity: &'a Activity,
        input: &'a InputState,
    ) -> GameState<'a> {
        let Self { assets, launch, config, fault, .. } = self;
        GameState { assets, launch, config, player, account, activity, input, fault: *fault }
    }
}
