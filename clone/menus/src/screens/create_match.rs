//! The rules of a private match that is to be created.

use crate::parts::matches::{BOTS, draft_form, match_rules, with_start};
use crate::parts::private_match::connects;
use crate::prelude::*;

pub const DEFINITION: Definition = Definition::new("create-match", page);

fn page(context: Context) -> Page {
    let mut form = draft_form("CREATE MATCH", 9, context);
    match_rules(&mut form, |form| {
        let levels = BOTS[..4].iter().map(|(name, bot)| (*name, Some(*bot)));
        let levels: Vec<_> = [("NONE", None)].into_iter().chain(levels).collect();
        form.choice("BOTS", "They take every seat that no player has", &levels, |draft| {
            &mut draft.joining.bots
        });
    });
    let mut page = with_start(form, button("CREATE", connects(true, context)));
    let name = format!("MATCH: {}", context.menus.draft.match_name());
    page.scenery.push(words(name, 17.0, PALE, 610.0).moved(38.0, 440.0));
    page
}
