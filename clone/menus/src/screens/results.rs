//! The results of a match.

use soccar_controls::PLAYER;
use soccar_ui::widgets::skin::glowing;

use crate::facts::RESULTS_BUTTON;
use crate::parts::booked_match::booked_results_buttons;
use crate::parts::in_match::{
    again, back_to_replay, notice_of_item, placed_scoreboard, settings_button,
};
use crate::parts::online_match::private_results_buttons;
use crate::prelude::*;

pub const DEFINITION: Definition =
    Definition { back: Back::Never, card: Card::Always, ..Definition::new("results", page) };

fn page(context @ Context { config, .. }: Context) -> Page {
    let mut page = Page::default();
    let Some((table, y)) = placed_scoreboard(context) else { return page };
    let tableau = context.tableau();
    let verdict = if context.activity.live().is_some_and(|live| live.roster.is_spectating()) {
        "RESULTS"
    } else if tableau.winner == Some(tableau.cars[PLAYER].team) {
        "VICTORY"
    } else {
        "DEFEAT"
    };
    let winner = Node::text(
        "winner",
        heading("WINNER", 33.0).aligned(Align::Right).coloured(rgba(GOLD, 1.0)),
    );
    page.scenery.extend([
        title(heading(verdict, 52.0).within(220.0)).moved(130.0, 388.0),
        table,
        glowing(winner, 4.0, rgba(GOLD, 0.6)).moved(380.0, y),
    ]);
    page.scenery.extend(notice_of_item(context, 22.0, 562.0));
    let buttons = [
        again(if config.moment.is_some() { "TRY AGAIN" } else { "REMATCH" }),
        back_to_replay(config).unwrap_or(button("NEW MATCH", opens(Screen::Exhibition))),
        settings_button(),
        button("EXIT TO MAIN MENU", leaves()),
    ];
    column(
        &mut page,
        boxed(RESULTS_BUTTON),
        match context.account.booking(config) {
            Some((_, playlist)) => booked_results_buttons(context, playlist),
            None => context.online().map_or(buttons, private_results_buttons),
        },
    );
    page
}
