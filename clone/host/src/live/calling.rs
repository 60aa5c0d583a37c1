//! A live game's dealings with hosts and backends.

use soccar::backend::{Carrier, Nowhere};
use soccar::{Game, Input};

use super::Live;
use crate::LoginKeeper;

impl Live {
    /// Leaves whatever is being played for a match on a host.
    pub fn join(&mut self, joining: soccar::Joining) -> Result<(), soccar::SetupError> {
        let setup = self.game.setup().with_config(self.game.config().joining(joining.clone()));
        setup.validate()?;
        self.end_recording();
        self.is_unrecorded = true;
        self.game.input(Input::Join(joining.into()));
        Ok(())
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
            line.hang_up(client.packets());
        }
    }

    /// `address` is the backend's, which `carrier` reaches.
    pub fn set_backend(
        &mut self,
        address: &str,
        carrier: Box<dyn Carrier>,
        mut keeper: Option<LoginKeeper>,
    ) {
        for keeper in keeper.iter_mut() {
            keeper.resume(address, &mut self.game);
        }
        self.backend = (carrier, keeper);
    }

    pub(super) fn no_backend() -> (Box<dyn Carrier>, Option<LoginKeeper>) {
        (Box::new(Nowhere::default()), None)
    }

    /// Gives the game what has come from an online match's host.
    pub(super) fn hear_line(&mut self) {
        if let Some(line) = self.line.as_deref_mut()
            && self.game.client().is_some()
        {
            for arrival in line.arrivals() {
                self.game.input(Input::FromLine(arrival));
            }
        }
    }

    /// Gives the game what has come from the backend, and keeps its login.
    pub(super) fn hear_backend(&mut self) {
        let (carrier, keeper) = &mut self.backend;
        for incoming in carrier.arrivals() {
            self.game.input(Input::FromBackend(incoming));
        }
        if let Some(Err(cause)) = keeper.as_mut().map(|keeper| keeper.keep(&self.game)) {
            self.notify(&cause);
        }
    }

    /// The player stays signed in.
    pub(super) fn replace_game(&mut self, game: Game) {
        self.game = game.continuing(&self.game);
    }
}
