//! The recording of a booked match: from its first kickoff, until the podium.

use soccar_replay::{Occupant, Tape};
use soccar_sim::{MAX_CARS, Phase};

use super::room::Room;
use super::uploads::Recording;

/// By seat.
const BOT_NAMES: [&str; MAX_CARS] =
    ["Bot 1", "Bot 2", "Bot 3", "Bot 4", "Bot 5", "Bot 6", "Bot 7", "Bot 8"];

impl Room {
    /// Call it after each tick. Returns the recording once it is whole.
    pub fn record(&mut self) -> Option<Recording> {
        let booking = self.booking.as_ref().filter(|_| !self.is_warm_up)?;
        if self.tape.is_none() && !booking.has_ended() {
            self.tape = Some(Tape::new(&self.play, &self.terms.arena));
        }
        // A bot that stands in for someone who is cut off earns points for them, so it drives under their name.
        let occupant = |seat: usize| {
            let owner = booking.owner_of(seat);
            let name = owner.unwrap_or(BOT_NAMES[seat]);
            (!self.lineup.is_empty(seat)).then_some(Occupant { name, is_bot: owner.is_none() })
        };
        self.tape.as_mut()?.see(&self.play, occupant);
        let is_lingering =
            matches!(self.play.phase(), Phase::Won { .. }) && !self.members.is_empty();
        let tape = self.tape.take_if(|_| booking.has_ended() && !is_lingering)?;
        Some(Recording { guid: booking.guid.clone(), file: tape.finish().into() })
    }
}
