//! Round a match that the backend has made: who is joining, the way back into it, and what it did to a rank.

use soccar_psynet::Playlist;
use soccar_psynet::records::Skill;
use soccar_psynet::services::{JoinMatch, RECONNECT};
use soccar_psynet::tiers::displayed;
use soccar_sim::Team;
use soccar_ui::widgets::Widget;
use soccar_ui::widgets::skin::panel;

use super::*;
use crate::Opening;
use crate::hud::style::{GOLD, heading, team_colour, team_name};
use crate::menus::dialogs::dialog;
use crate::menus::in_game::settings;
use crate::menus::questions::{Question, confirms};

/// The rating counts to its new figure over this long.
const COUNTING_S: f32 = 1.2;

pub(in crate::menus) fn returns() -> Act {
    act(|turn| turn.start(Some(Opening::Online), turn.setup.between_matches()))
}

pub(super) fn rejoins() -> Act {
    calls(JoinMatch { join_type: RECONNECT.into(), ..JoinMatch::default() })
}

pub(super) fn rejoin(sight: Sight) -> Page {
    let body = "You still have a place in a match. If you stay away from a ranked one, you lose it, and cannot search for a while.";
    dialog(sight, "REJOIN YOUR MATCH?", body, vec![("REJOIN", rejoins()), ("NOT NOW", closes())])
}

pub(super) fn found(sight: Sight) -> Page {
    let (mut page, Some((reservation, playlist))) =
        (Page::default(), sight.account.booking(sight.setup))
    else {
        return Page::default();
    };
    let members = sight.online.map_or(&[][..], |online| &online.client.lineup().members);
    page.scenery.extend([
        title(heading("MATCH FOUND", 56.0)).moved(640.0, 130.0),
        centred(playlist.to_string().to_uppercase(), 22.0, GOLD, 800.0).moved(640.0, 186.0),
    ]);
    for team in Team::BOTH {
        let mut places =
            reservation.players.iter().filter(|place| usize::from(place.team) == team.index());
        let named = places.clone().next().filter(|_| playlist.is_tournament());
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
                (!playlist.is_casual()).then(|| emblem::of(place.tier, 22.0).moved(36.0, y)),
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

/// In place of a private match's.
pub(in crate::menus) fn results_buttons(
    sight @ Sight { account, .. }: Sight,
    playlist: Playlist,
) -> [Control; 4] {
    if playlist.is_tournament() {
        let goes_back = both(act(|turn| turn.menus.owe(Place::Lobby)), returns());
        let id = account.known.contests.own.as_ref().map_or(0, |own| own.tournament.id);
        return [
            button("BACK TO THE LOBBY", goes_back),
            button("BRACKET", goes(Place::Bracket(id))),
            settings(),
            button("LEAVE MATCH", returns()),
        ];
    }
    let playlists = Some(playlists::chosen(sight))
        .filter(|chosen| !chosen.is_empty())
        .unwrap_or(vec![playlist.id]);
    let ended = account.known.ended.as_ref().filter(|ended| {
        sight.setup.online.as_ref().is_some_and(|joining| joining.name == ended.record.match_guid)
    });
    [
        button(
            if account.leads() { "FIND ANOTHER MATCH" } else { "THE LEADER SEARCHES" },
            both(wishes(Wish::Search(playlists)), returns()),
        )
        .enabled(account.leads() && account.is_signed_in()),
        button("YOUR RANK", goes(Place::RankChange)).enabled(playlist.is_ranked && ended.is_some()),
        settings(),
        button("LEAVE MATCH", returns()),
    ]
}

pub(super) fn rank_change(sight @ Sight { account, .. }: Sight) -> Page {
    let ended = account.known.ended.as_ref();
    let own = ended.and_then(|ended| {
        ended
            .record
            .players
            .iter()
            .find(|player| player.player_id == account.id() && player.skills.is_valid)
    });
    let Some((ended, own)) = ended.zip(own) else {
        return dialog(
            sight,
            "MATCH CANCELLED",
            ended.map_or("", |ended| &ended.message),
            vec![("OK", closes())],
        );
    };
    let (mut page, change, skill) =
        (Page::default(), &own.skills, ended.skills.of(ended.record.playlist));
    let verdict = match (change.prev_tier, change.tier) {
        (0, 0) => "PLACEMENT MATCH",
        (0, _) => "PLACED",
        (was, is) if is > was => "PROMOTED",
        (was, is) if is < was => "DEMOTED",
        _ if change.division > change.prev_division => "DIVISION UP",
        _ if change.division < change.prev_division => "DIVISION DOWN",
        _ => "YOUR RANK",
    };
    let share = (sight.age_s / COUNTING_S).min(1.0);
    let rating = displayed(change.prev_mu + (change.mu - change.prev_mu) * f64::from(share));
    let shown = if share < 1.0 {
        Skill { tier: change.prev_tier, division: change.prev_division, ..skill }
    } else {
        skill
    };
    let [tier, detail] = playlists::rank_words(&shown);
    let playlist = Playlist::numbered(ended.record.playlist)
        .map(|playlist| playlist.to_string())
        .unwrap_or_default();
    page.scenery.extend([
        panel(Rect::new(420.0, 110.0, 440.0, 470.0)),
        title(heading(verdict, 36.0).within(400.0)).moved(640.0, 152.0),
        centred(
            format!("{playlist}: {}", ended.record.outcome_for(own)).to_uppercase(),
            15.0,
            PALE,
            400.0,
        )
        .moved(640.0, 190.0),
        emblem::of(shown.tier, 76.0).moved(640.0, 292.0),
        centred(tier, 28.0, GOLD, 400.0).moved(640.0, 396.0),
        centred(detail, 16.0, PALE, 400.0).moved(640.0, 426.0),
        at_right(format!("RATING {rating:.0}"), 26.0, 0xffffff, 220.0).moved(680.0, 476.0),
        words(
            ranks::gain(change),
            26.0,
            if change.mu > change.prev_mu { GOOD } else { BAD },
            120.0,
        )
        .moved(698.0, 476.0),
    ]);
    page.add(Control::new(
        "CONTINUE",
        Rect::new(555.0, 526.0, 170.0, 30.0),
        Widget::Plate,
        closes(),
    ));
    page
}
