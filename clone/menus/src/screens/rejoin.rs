//! The offer to go back into a match that the player was cut off from.

use crate::parts::booked_match::rejoins;
use crate::prelude::*;

pub const DEFINITION: Definition = Definition {
    online: Some(|_, account| account.is_signed_in() && account.known.may_rejoin),
    backdrop: Backdrop::Dark,
    is_popup: true,
    ..Definition::new("rejoin", page)
};

fn page(context: Context) -> Page {
    let body = "You still have a place in a match. If you stay away from a ranked one, you lose it, and cannot search for a while.";
    dialog(context, "REJOIN YOUR MATCH?", body, vec![("REJOIN", rejoins()), ("NOT NOW", closes())])
}
