//! The menu of an online match, which goes on behind it.

use crate::facts::RESULTS_TABLE_X;
use crate::parts::in_match::{
    BUTTON, forfeit_button, headline, placed_scoreboard, settings_button,
};
use crate::parts::online_match::invite;
use crate::parts::online_match::spectators;
use crate::prelude::*;

pub const DEFINITION: Definition = Definition::new("online-menu", page);

fn page(context: Context) -> Page {
    let mut page = Page::default();
    let Some(online) = context.online() else {
        return Page::default();
    };
    let Some((table, top)) = placed_scoreboard(context) else { return page };
    page.scenery.extend([headline("MENU"), table]);
    page.scenery.extend(
        spectators(online)
            .map(|names| words(names, 16.0, PALE, 740.0).moved(RESULTS_TABLE_X, 772.0 - top)),
    );
    let is_in_play = context.has_a_match_at_stake();
    let is_private = context.account.booking(context.config).is_none();
    let buttons = [
        Some(button("RESUME GAME", closes())),
        Some(settings_button()),
        is_private.then(|| button("CHANGE TEAM", opens(Screen::ChangeTeam))),
        is_in_play.then(|| forfeit_button(context.tableau())),
        (is_private && online.client.is_admin())
            .then(|| button("MATCH ADMIN", opens(Screen::MatchAdmin))),
        is_private.then(invite),
        context.account.is_signed_in().then(|| button("FRIENDS", opens(Screen::Friends))),
        context.account.is_signed_in().then(|| button("PARTY", opens(Screen::Party))),
        Some(button("LEAVE MATCH", if is_in_play { confirms(Question::Leave) } else { leaves() })),
    ];
    column(&mut page, BUTTON, buttons.into_iter().flatten());
    page
}
