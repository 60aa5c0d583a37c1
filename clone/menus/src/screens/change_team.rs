//! A later change of team in an online match.

use crate::parts::online_match::online_teams;
use crate::prelude::*;

pub const DEFINITION: Definition =
    Definition { backdrop: Backdrop::Light, ..Definition::new("change-team", online_teams) };
