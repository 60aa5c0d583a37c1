//! The ways into and out of a match that the backend has made.

use soccar_account::AccountRequest;
use soccar_psynet::Playlist;
use soccar_psynet::services::{JoinMatch, RECONNECT};
use soccar_setup::Opening;

use super::in_match::settings_button;
use super::playlists::chosen_playlists;
use crate::prelude::*;

pub fn returns_to_playlists() -> Handler {
    handler(|cx| cx.start(Some(Opening::Online), cx.config.between_matches()))
}

pub fn rejoins() -> Handler {
    calls(JoinMatch { join_type: RECONNECT.into(), ..JoinMatch::default() })
}

/// In place of a private match's.
pub fn booked_results_buttons(
    context @ Context { account, .. }: Context,
    playlist: Playlist,
) -> [Control; 4] {
    if playlist.is_tournament() {
        let goes_back =
            both(handler(|cx| cx.menus.defer(Screen::TournamentLobby)), returns_to_playlists());
        let id = account.known.tournaments.own.as_ref().map_or(0, |own| own.tournament.id);
        return [
            button("BACK TO THE LOBBY", goes_back),
            button("BRACKET", opens(Screen::Bracket(id))),
            settings_button(),
            button("LEAVE MATCH", returns_to_playlists()),
        ];
    }
    let playlists = Some(chosen_playlists(context))
        .filter(|chosen| !chosen.is_empty())
        .unwrap_or(vec![playlist.id]);
    let ended = account.known.ended.as_ref().filter(|ended| {
        context
            .config
            .online
            .as_ref()
            .is_some_and(|joining| joining.name == ended.record.match_guid)
    });
    [
        button(
            if account.leads() { "FIND ANOTHER MATCH" } else { "THE LEADER SEARCHES" },
            both(requests(AccountRequest::Search(playlists)), returns_to_playlists()),
        )
        .enabled(account.leads() && account.is_signed_in()),
        button("YOUR RANK", opens(Screen::RankChange))
            .enabled(playlist.is_ranked && ended.is_some()),
        settings_button(),
        button("LEAVE MATCH", returns_to_playlists()),
    ]
}
