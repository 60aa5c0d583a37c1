//! What a club's members have done in it.

use std::collections::BTreeMap;

use soccar_psynet::records::{CareerStats, Match};
use sqlx::AnyConnection;

use crate::Result;
use crate::store::from_json;

pub(crate) async fn of(db: &mut AnyConnection, club: i64) -> Result<CareerStats> {
    from_json(
        &rows!((String,), "SELECT stats FROM clubs WHERE id = $1", club).fetch_one(db).await?.0,
    )
}

/// Adds a match that has ended, for each club on each team.
pub(crate) async fn add(db: &mut AnyConnection, record: &Match) -> Result<()> {
    let mut sides = BTreeMap::<_, Vec<_>>::new();
    for player in record.players.iter().filter(|player| !record.no_contest && !player.abandoned) {
        if let Some(club) = super::id_of(db, player.player_id).await? {
            sides.entry((club, player.last_team)).or_default().push(player);
        }
    }
    for ((club, team), players) in sides {
        let mut stats = of(db, club).await?;
        stats.match_played += 1;
        stats.win += i64::from(record.winning_team as u8 == team);
        stats.time_played += i64::from(record.seconds_played);
        for player in players {
            stats.goal += i64::from(player.goals);
            stats.assist += i64::from(player.assists);
            stats.save += i64::from(player.saves);
            stats.shot += i64::from(player.shots);
            stats.demolish += i64::from(player.demolishes);
        }
        sql!(
            "UPDATE clubs SET stats = $1 WHERE id = $2",
            serde_json::json!(stats).to_string(),
            club
        )
        .execute(&mut *db)
        .await?;
    }
    Ok(())
}
