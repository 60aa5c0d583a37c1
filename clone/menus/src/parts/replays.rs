//! What the screens about replays share.

use soccar_activities::Viewer;
use soccar_bots::Bot;
use soccar_setup::Viewing;

use crate::prelude::*;

pub fn watches(viewing: Viewing) -> Handler {
    handler(move |cx| cx.start(None, cx.config.watching(viewing.clone())))
}

/// The car that a saved moment gives the player.
pub fn usual_seat(viewer: &Viewer, seats: &[usize]) -> usize {
    viewer.followed().filter(|seat| seats.contains(seat)).unwrap_or(seats[0])
}

/// One of ours, whatever the last match was against.
pub fn usual_bot(chosen: Bot) -> Bot {
    if chosen == Bot::Outside { Bot::Rookie } else { chosen }
}
