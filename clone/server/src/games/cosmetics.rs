//! How the players of a match are shown to each other: what they wear of what they own, their club, and their team.

use std::collections::BTreeMap;

use soccar_psynet::records::*;
use sqlx::AnyConnection;

use crate::economy::inventory;
use crate::{Result, clubs};

/// Each `Place` has only its loadout, club tag and team settings filled in.
pub(crate) type Cosmetics = BTreeMap<PlayerId, Place>;

pub(crate) async fn load(
    db: &mut AnyConnection,
    players: &[MatchPlayer],
    bracket: Option<&Bracket>,
) -> Result<Cosmetics> {
    let mut cosmetics = Cosmetics::new();
    for &MatchPlayer { player_id: id, .. } in players {
        let ClubDetails { club_name, club_tag, primary_color, accent_color, .. } =
            clubs::of(db, id).await?.unwrap_or_default();
        let of_club =
            TeamSettings { name: club_name, colors: Colors { primary_color, accent_color } };
        let team_settings = bracket
            .and_then(|bracket| bracket.team_of(id))
            .map_or(of_club, |team| team.settings.clone());
        cosmetics.insert(
            id,
            Place {
                loadout: inventory::worn(db, id).await?,
                club_tag,
                team_settings,
                ..Place::default()
            },
        );
    }
    Ok(cosmetics)
}
