//! What several screens show of a player.

use soccar_account::Account;
use soccar_psynet::PlayerId;
use soccar_psynet::services::{GetLoadoutProducts, GetPlayerClub, GetPlayersSkills, GetProfile};

use super::lists::{Row, person_row};
use crate::prelude::*;

pub fn looks_at(id: PlayerId) -> Handler {
    both(
        both(
            calls(GetProfile { player_ids: vec![id] }),
            calls(GetPlayersSkills { player_ids: vec![id] }),
        ),
        both(
            both(
                calls(GetPlayerClub { player_id: id }),
                calls(GetLoadoutProducts { player_id: id, loadout: Vec::new() }),
            ),
            opens(Screen::Player(id)),
        ),
    )
}

/// A row that leads to a player. Its text is their name.
pub fn friend_row(id: PlayerId, name: &str, note: &str, rgb: u32) -> Row {
    Row {
        id: format!("player-{}", id.0),
        label: name.into(),
        face: person_row(name, note, rgb),
        handler: looks_at(id),
    }
}

/// Empty until it is known.
pub fn player_name_of(id: PlayerId, account: &Account) -> &str {
    let lists = &account.known.friends;
    let looked_up = &account.known.looked_up.0;
    let lists = [&lists.friends, &lists.incoming, &lists.outgoing, &lists.blocked];
    let player = lists.into_iter().flatten().chain(looked_up).find(|each| each.player_id == id);
    player.map_or("", |player| &player.player_name)
}
