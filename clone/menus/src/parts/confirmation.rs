//! What the `confirm` screen shows.

use crate::prelude::*;

/// A title, a few words, and what YES does.
pub type Confirmation = (&'static str, String, Handler);
