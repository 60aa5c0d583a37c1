//! A live game's dealings with hosts and backends.

use soccar::Game;
use soccar::backend::{Carrier, Nowhere};

use super::Live;
use crate::LoginKeeper;

impl Live {
    /// Leaves whatever is being played for a match on a host.
    pub fn join(&mut self, joining: soccar::Joining) -> Result<(), soccar::SetupError> {
        self.game.setup().joining(joining.clone()).validate()?;
        self.end_recording();
        self.is_unrecorded = true;
        self.game.join(joining)
    }

    /// Tells an online match's host that the player has gone. In a match that a backend made, their place is
    /// kept instead, as if they had been cut off.
    pub fn leave(&mut self) {
        if !self.game.is_booked() {
            self.say_goodbye();
        }
    }

    pub(super) fn say_goodbye(&mut self) {
        if let Some((mut client, line)) = self.game.client().cloned().zip(self.line.as_deref_mut())
        {
            client.leave();
            line.hang_up(soccar::net::Caller::packets(&client));
        }
    }

    /// `address` is the backend's, which `carrier` reaches.
    pub fn set_backend(
        &mut self,
        address: &str,
        carrier: Box<dyn Carrier>,
        mut keeper: Option<LoginKeeper>,
    ) {
        keeper.iter_mut().for_each(|keeper| keeper.resume(address, &mut self.game));
        self.backend = (carrier, keeper);
    }

    pub(super) fn no_backend() -> (Box<dyn Carrier>, Option<LoginKeeper>) {
        (Box::new(Nowhere::default()), None)
    }

    pub(super) fn call_backend(&mut self) {
        let (carrier, keeper) = &mut self.backend;
        self.game.account_mut().exchange(&mut **carrier);
        if let Some(Err(cause)) = keeper.as_mut().map(|keeper| keeper.keep(&self.game)) {
            self.game.notify(&cause);
        }
    }

    /// The player stays signed in.
    pub(super) fn replace_game(&mut self, game: Game) {
        let earlier = std::mem::replace(&mut self.game, game);
        self.game.succeed(earlier);
    }
}
