//! The screens over an online match, which goes on behind them.

use glam::{Affine2, Vec2};
use soccar_net::protocol::{Admin, Request, Side};
use soccar_sim::Team;
use soccar_ui::Align;

use crate::hud::style::{PALE, heading};
use crate::hud::table::Table;
use crate::menus::backend::Place;
use crate::menus::dialogs::leaves;
use crate::menus::facts::{TEAM_BUTTON, TEAM_TABLE};
use crate::menus::in_game::{BUTTON, forfeit, headline, scoreboard, settings};
use crate::menus::layout::*;
use crate::menus::questions::{Question, confirms};
use crate::menus::{Act, Command, Control, Page, Screen, Sight, act};
use crate::online::Online;
use crate::{Errand, Joining};

pub(in crate::menus) fn asks(request: Request) -> Act {
    act(move |turn| turn.command = Some(Command::Ask(request.clone())))
}

/// The same, and back to the match.
pub(in crate::menus) fn asks_and_returns(request: Request) -> Act {
    act(move |turn| {
        turn.command = Some(Command::Ask(request.clone()));
        turn.menus.stack.retain(|layer| layer.screen == Screen::OnlineTeam);
    })
}

fn invite() -> Control {
    let copy = act(|turn| {
        let own = turn.setup.online.clone().unwrap_or_default();
        let password = soccar_psynet::invitation::key(&own.name, &own.password);
        let joining = Joining { host: own.host, password, ..Joining::to(own.name) };
        turn.command = Some(Command::Errand(Errand::Invite(joining)));
    });
    button("COPY INVITATION", copy)
}

fn spectators(online: &Online) -> Option<String> {
    let watching = online.client.lineup().members.iter().filter(|member| member.seat.is_none());
    let names: Vec<_> = watching.map(|member| member.driver.name.as_str()).collect();
    (!names.is_empty()).then(|| format!("SPECTATING: {}", names.join(", ")))
}

pub(in crate::menus) fn menu(sight: Sight) -> Page {
    let (mut page, Some(online)) = (Page::default(), sight.online) else { return Page::default() };
    let (table, top) = scoreboard(sight);
    page.scenery.extend([headline("MENU"), table]);
    page.scenery.extend(spectators(online).map(|names| {
        words(names, 16.0, PALE, 740.0).moved(crate::menus::facts::RESULTS_TABLE_X, 772.0 - top)
    }));
    let is_in_play = sight.has_a_match_at_stake();
    let is_private = sight.account.booking(sight.setup).is_none();
    let buttons = [
        Some(button("RESUME GAME", closes())),
        Some(settings()),
        is_private.then(|| button("CHANGE TEAM", opens(Screen::ChangeTeam))),
        is_in_play.then(|| forfeit(sight.play)),
        (is_private && online.client.is_admin())
            .then(|| button("MATCH ADMIN", opens(Screen::Admin))),
        is_private.then(invite),
        sight
            .account
            .is_signed_in()
            .then(|| button("FRIENDS", opens(Screen::Backend(Place::Friends)))),
        sight.account.is_signed_in().then(|| button("PARTY", opens(Screen::Backend(Place::Party)))),
        Some(button("LEAVE MATCH", if is_in_play { confirms(Question::Leave) } else { leaves() })),
    ];
    column(&mut page, BUTTON, buttons.into_iter().flatten());
    page
}

pub(in crate::menus) fn teams(sight: Sight) -> Page {
    let (mut page, Some(online)) = (Page::default(), sight.online) else { return Page::default() };
    let (table, [x, y, scale]) =
        (Table { play: sight.play, setup: sight.cast(), is_choosing: true }, TEAM_TABLE);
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
    let is_first = sight.menus.screen() == Some(Screen::OnlineTeam);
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
pub(in crate::menus) fn results_buttons(online: &Online) -> [Control; 4] {
    let rematch = match online.client.is_admin() {
        true => button("REMATCH", asks(Request::Admin(Admin::Restart))),
        false => button("THE ADMIN MAY REMATCH", closes()).enabled(false),
    };
    [
        rematch,
        button("CHANGE TEAM", opens(Screen::ChangeTeam)),
        settings(),
        button("LEAVE MATCH", leaves()),
    ]
}
