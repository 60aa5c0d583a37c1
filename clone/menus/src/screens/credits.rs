//! The credits.

use crate::prelude::*;

pub const DEFINITION: Definition =
    Definition { backdrop: Backdrop::Dark, ..Definition::new("credits", page) };

fn page(context: Context) -> Page {
    let body = "soccar is free software, under the MIT licence, and its art and sounds are its own. The physics is RocketSim. \
        The typefaces are Exo 2 and Noto, under the Open Font License. It is not affiliated with Psyonix or Epic Games.";
    dialog(context, "CREDITS", body, vec![("OK", closes())])
}
