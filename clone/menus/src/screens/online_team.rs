//! The first choice of a team in an online match, which cannot be put off.

use crate::parts::online_match::online_teams;
use crate::prelude::*;

pub const DEFINITION: Definition = Definition {
    back: Back::Never,
    backdrop: Backdrop::Light,
    ..Definition::new("online-team", online_teams)
};
