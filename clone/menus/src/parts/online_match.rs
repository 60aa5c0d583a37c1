//! What the screens over an online match share.

use glam::{Affine2, Vec2};
use soccar_activities::OnlineMatch;
use soccar_net::protocol::{Admin, Request, Side};
use soccar_setup::Joining;
use soccar_sim::Team;

use super::in_match::settings_button;
use crate::command::{Command, HostRequest};
use crate::facts::{TEAM_BUTTON, TEAM_TABLE};
use crate::prelude::*;

pub fn asks(request: Request) -> Handler {
    handler(move |cx| cx.command = Some(Command::AskMatchHost(request.clone())))
}

/// The same, and back to the match.
pub fn asks_and_returns(request: Request) -> Handler {
    handler(move |cx| {
        cx.command = Some(Command::AskMatchHost(request.clone()));
        cx.menus.stack.retain(|layer| layer.screen == Screen::OnlineTeam);
    })
}

pub fn invite() -> Control {
    let copy = handler(|cx| {
        let own = cx.config.online.clone().unwrap_or_default();
        let password = soccar_psynet::invitation::key(&own.name, &own.password);
        let joining = Joining { host: own.host, password, ..Joining::to(own.name) };
        cx.command = Some(Command::Host(HostRequest::Invite(joining)));
    });
    button("COPY INVITATION", copy)
}

pub fn spectators(online: &OnlineMatch) -> Option<String> {
    let watching = online.client.lineup().members.iter().filter(|member| member.seat.is_none());
    let names: Vec<_> = watching.map(|member| member.driver.name.as_str()).collect();
    (!names.is_empty()).then(|| format!("SPECTATING: {}", names.join(", ")))
}

pub fn online_teams(context: Context) -> Page {
    let mut page = Page::default();
    let Some(online) = context.online() else {
        return Page::default();
    };
    let Some(table) = context.scoreboard(true) else { return page };
    let [x, y, scale] = TEAM_TABLE;
    page.scenery.extend([
        title(heading("CHOOSE TEAM", 58.0).aligned(Align::Left).within(364.0)).moved(173.0, 139.3),
        table.node().transformed(Affine2::from_scale(Vec2::splat(scale))).moved(x, y),
    ]);
    page.scenery.extend(spectators(online).map(|names| {
        words(names, 16.0, 0xffffff, 600.0).moved(x, y + table.size().y * scale + 20.0)
    }));
    let own = online.client.seat().map(soccar_net::protocol::Terms::team_of);
    let [blue, orange] = Team::BOTH.map(|team| matches!(online.headcount(team), [players, seats] if players < seats || own == Some(team)));
    let side = |label, side| button(label, asks_and_returns(Request::Side(side)));
    let is_first = context.menus.screen() == Some(Screen::OnlineTeam);
    let buttons = [
        side("JOIN BLUE", Side::Blue).enabled(blue),
        side("AUTO", Side::Auto).enabled(blue || orange),
        side("JOIN ORANGE", Side::Orange).enabled(orange),
        side("SPECTATE", Side::Spectator),
        invite(),
        if is_first { button("LEAVE MATCH", leaves()) } else { button("BACK", closes()) },
    ];
    column(&mut page, boxed(TEAM_BUTTON), buttons);
    page
}

/// In place of an exhibition's.
pub fn private_results_buttons(online: &OnlineMatch) -> [Control; 4] {
    let rematch = if online.client.is_admin() {
        button("REMATCH", asks(Request::Admin(Admin::Restart)))
    } else {
        button("THE ADMIN MAY REMATCH", closes()).enabled(false)
    };
    [
        rematch,
        button("CHANGE TEAM", opens(Screen::ChangeTeam)),
        settings_button(),
        button("LEAVE MATCH", leaves()),
    ]
}
