//! The rules of a match against bots.

use soccar_bots::Bot;

use crate::parts::matches::{BOTS, draft_form, match_rules, starts_exhibition, with_start};
use crate::prelude::*;

pub const DEFINITION: Definition = Definition::new("exhibition", page);

fn page(context: Context) -> Page {
    let mut form = draft_form("EXHIBITION", 9, context);
    let is_on_offer = |(_, bot): &(_, Bot)| match bot {
        Bot::Nexto => context.assets.nexto().is_some(),
        Bot::Outside => context.config.has_outside_bots(),
        _ => true,
    };
    let levels: Vec<_> = BOTS.into_iter().filter(is_on_offer).collect();
    match_rules(&mut form, |form| {
        form.choice("BOTS", "How well they play", &levels, |draft| &mut draft.game.bots)
    });
    let start = if context.has_a_match_at_stake() {
        confirms(Question::NewMatch)
    } else {
        starts_exhibition()
    };
    with_start(form, button("START MATCH", start))
}
