//! The pause menu of a match that is played here.

use soccar_controls::PLAYER;
use soccar_setup::MatchConfig;

use crate::parts::in_match::{
    BUTTON, again, back_to_replay, forfeit_button, headline, placed_scoreboard, restarts,
    settings_button,
};
use crate::prelude::*;

pub const DEFINITION: Definition = Definition::new("pause", page);

fn page(context @ Context { config, .. }: Context) -> Page {
    let mut page = Page::default();
    let mut buttons = vec![button("RESUME GAME", closes()), settings_button()];
    let is_match = config.mode.is_match();
    let or_ask = |question, handler| {
        if context.has_a_match_at_stake() { confirms(question) } else { handler }
    };
    page.scenery.push(headline("PAUSED"));
    if is_match {
        let choose =
            handler(|cx| cx.start(None, MatchConfig { choose_team: true, ..cx.config.clone() }));
        let second = if config.cars[PLAYER].is_bot() {
            button("CHOOSE TEAM", choose).enabled(!config.cars[PLAYER].is_outside())
        } else {
            forfeit_button(context.tableau())
        };
        buttons.extend([
            second,
            button(
                if config.moment.is_some() { "TRY AGAIN" } else { "RESTART MATCH" },
                or_ask(Question::Restart, restarts()),
            ),
        ]);
        page.scenery.extend(placed_scoreboard(context).map(|(table, _)| table));
    }
    buttons.extend(context.training().map(|_| again("RESTART PACK")));
    buttons.extend(back_to_replay(config));
    buttons.extend([
        button(if is_match { "NEW MATCH" } else { "PLAY A MATCH" }, opens(Screen::Exhibition)),
        button("EXIT TO MAIN MENU", or_ask(Question::Leave, leaves())),
    ]);
    column(&mut page, BUTTON, buttons);
    page
}
