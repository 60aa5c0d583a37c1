//! The choice of a team, before a match against bots.

use glam::{Affine2, Vec2};
use soccar_controls::PLAYER;
use soccar_setup::MatchConfig;
use soccar_sim::Team;

use crate::command::Command;
use crate::facts::{TEAM_BUTTON, TEAM_TABLE};
use crate::prelude::*;

pub const DEFINITION: Definition = Definition {
    back: Back::Never,
    backdrop: Backdrop::Light,
    ..Definition::new("choose-team", page)
};

fn page(context @ Context { config, .. }: Context) -> Page {
    let mut page = Page::default();
    let [x, y, scale] = TEAM_TABLE;
    let Some(table) = context.scoreboard(true) else { return page };
    let below = y + table.size().y * scale + 20.0;
    page.scenery.extend([
        title(heading("CHOOSE TEAM", 58.0).aligned(Align::Left).within(364.0)).moved(173.0, 139.3),
        table.node().transformed(Affine2::from_scale(Vec2::splat(scale))).moved(x, y),
        words(format!("SPECTATING: {}", config.name(PLAYER)), 16.0, 0xffffff, 700.0)
            .moved(x, below),
    ]);
    // The seed stays, so that the kickoff is the one that was on show.
    let becomes = |next: fn(&MatchConfig) -> MatchConfig| {
        handler(move |cx| cx.command = Some(Command::Start(None, next(cx.config).into())))
    };
    let buttons = [
        button("JOIN BLUE", becomes(|config| config.with_player_on(Team::Blue))),
        button(
            "AUTO",
            becomes(|config| config.with_player_on(Team::BOTH[(config.seed % 2) as usize])),
        ),
        button("JOIN ORANGE", becomes(|config| config.with_player_on(Team::Orange))),
        button("SPECTATE", becomes(MatchConfig::spectated)),
        button("LEAVE MATCH", leaves()),
    ];
    column(&mut page, boxed(TEAM_BUTTON), buttons);
    page
}
