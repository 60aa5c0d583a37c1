//! What a tournament's screen and its lobby share.

use soccar_account::Account;
use soccar_psynet::records::{TourTeam, Tournament};
use soccar_psynet::services::UnsubscribeTournament;
use soccar_ui::widgets::skin::shaded;

use super::lists::{BAD, at_right, centred};
use super::online_form::flag;
use super::rank_emblem::rank_emblem;
use crate::prelude::*;

pub fn headed(about: &Tournament) -> Page {
    let mut page = sheet("");
    page.scenery.push(
        title(heading(about.title.to_uppercase(), 34.0).aligned(Align::Left).within(620.0))
            .moved(34.0, 54.0),
    );
    page
}

/// Until the backend has answered.
pub fn awaited() -> Page {
    let mut page = sheet("TOURNAMENT");
    footer(&mut page, []);
    page
}

/// From its top left corner.
pub fn team_card(team: Option<&TourTeam>, width: f32, tint: u32) -> Node {
    let mut parts = vec![shaded(
        Rect::new(0.0, 0.0, width, 160.0),
        4.0,
        [rgba(tint, 0.55), rgba(0x0a2440, 0.7)],
    )];
    let Some(team) = team else {
        parts.push(
            centred("STILL BEING DECIDED", 16.0, PALE, width - 20.0).moved(width / 2.0, 80.0),
        );
        return Node::group("team", parts);
    };
    parts.extend([
        flag(&team.settings.colors, Rect::new(12.0, 11.0, 30.0, 22.0)),
        words(&team.settings.name, 20.0, 0xffffff, width - 130.0).moved(52.0, 22.0),
    ]);
    parts.extend((team.seed > 0).then(|| {
        at_right(format!("SEED {}", team.seed), 13.0, PALE, 60.0).moved(width - 10.0, 23.0)
    }));
    for (row, player) in (0_u8..).zip(&team.players) {
        let y = 62.0 + 36.0 * f32::from(row);
        let rgb = if player.has_left { BAD } else { 0xffffff };
        let name =
            format!("{}{}", player.player_name, if player.has_left { " (left)" } else { "" });
        parts.extend([
            rank_emblem(player.tier, 15.0).moved(27.0, y),
            words(name, 17.0, rgb, width - 64.0).moved(52.0, y),
        ]);
    }
    Node::group("team", parts)
}

pub fn withdraws(account: &Account) -> Handler {
    let id = account.own_tournament().map_or(0, |(bracket, _)| bracket.tournament.id);
    calls(UnsubscribeTournament { player_id: account.id(), tournament_id: id.to_string() })
}
