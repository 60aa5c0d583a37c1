//! Who is joining a match that the backend has made.

use soccar_sim::Team;
use soccar_ui::widgets::skin::{flat, panel};
use soccar_view::style::{team_colour, team_name};

use crate::parts::lists::{GOOD, at_right, centred};
use crate::parts::rank_emblem::rank_emblem;
use crate::prelude::*;

pub const DEFINITION: Definition = Definition {
    online: Some(|_, _| true),
    back: Back::Never,
    backdrop: Backdrop::Light,
    ..Definition::new("match-found", page)
};

fn page(context: Context) -> Page {
    let mut page = Page::default();
    let Some((reservation, playlist)) = context.account.booking(context.config) else {
        return Page::default();
    };
    let members = context.online().map_or(&[][..], |online| &online.client.lineup().members);
    page.scenery.extend([
        title(heading("MATCH FOUND", 56.0)).moved(640.0, 130.0),
        centred(playlist.to_string().to_uppercase(), 22.0, GOLD, 800.0).moved(640.0, 186.0),
    ]);
    for team in Team::BOTH {
        let mut places =
            reservation.players.iter().filter(|place| usize::from(place.team) == team.index());
        let named = if playlist.is_tournament() { places.clone().next() } else { None };
        let mut parts = vec![
            panel(Rect::new(0.0, 0.0, 440.0, 52.0 + 58.0 * playlist.team_size as f32)),
            flat(Rect::new(6.0, 6.0, 428.0, 34.0), 3.0, team_colour(team, 0.9)),
            words(
                named.map_or(team_name(team), |place| &place.team_settings.name),
                20.0,
                0xffffff,
                300.0,
            )
            .moved(18.0, 23.0),
        ];
        for y in (0..playlist.team_size).map(|row| 74.0 + 58.0 * row as f32) {
            let Some(place) = places.next() else {
                parts.push(
                    words(if playlist.is_casual() { "A bot" } else { "Nobody" }, 20.0, PALE, 260.0)
                        .moved(70.0, y),
                );
                continue;
            };
            let is_here = members.iter().any(|member| member.driver.name == place.player_name);
            parts.extend(
                (!playlist.is_casual()).then(|| rank_emblem(place.tier, 22.0).moved(36.0, y)),
            );
            parts.extend([
                words(
                    if place.club_tag.is_empty() {
                        place.player_name.clone()
                    } else {
                        format!("[{}] {}", place.club_tag, place.player_name)
                    },
                    21.0,
                    0xffffff,
                    260.0,
                )
                .moved(70.0, y),
                at_right(
                    if is_here { "READY" } else { "JOINING…" },
                    15.0,
                    if is_here { GOOD } else { PALE },
                    90.0,
                )
                .moved(424.0, y),
            ]);
        }
        page.scenery.push(Node::group("", parts).moved(190.0 + 460.0 * team.index() as f32, 236.0));
    }
    page.add(Control::new(
        "LEAVE MATCH",
        Rect::new(555.0, 560.0, 170.0, 30.0),
        Widget::Plate,
        confirms(Question::Leave),
    ));
    page
}
