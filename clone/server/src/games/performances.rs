//! Each player's figures from each match, as columns: a record is JSON, which the two databases cannot sum alike.

use soccar_psynet::records::Match;
use sqlx::AnyConnection;

use super::read_match;
use crate::{Backend, Result};

const MATCHES_AT_A_TIME: i64 = 500;

pub(super) async fn insert(db: &mut AnyConnection, ended: i64, record: &Match) -> Result<()> {
    for player in &record.players {
        let statement = sql!(
            "INSERT INTO performances VALUES ($1, $2, $3, $4, $5, $6, $7, $8, $9, $10, $11, $12)",
            player.player_id.0,
            ended,
            i64::from(record.playlist),
            record.record_start_timestamp,
            record.outcome_for(player),
            i64::from(player.skills.is_valid),
            player.skills.mu,
            i64::from(player.is_mvp),
            i64::from(player.goals),
            i64::from(player.assists),
            i64::from(player.saves),
            i64::from(player.shots)
        );
        statement.execute(&mut *db).await?;
    }
    Ok(())
}

impl Backend {
    /// Notes the matches that ended before the database had this table.
    pub(crate) async fn backfill_performances(&self) -> Result<()> {
        let (mut noted,) = rows!((i64,), "SELECT COALESCE(MAX(ended), 0) FROM performances")
            .fetch_one(&self.store.pool)
            .await?;
        loop {
            let mut txn = self.store.begin_write().await?;
            let earlier = rows!(
                (i64, String),
                "SELECT ended, record FROM matches WHERE ended > $1 ORDER BY ended LIMIT $2",
                noted,
                MATCHES_AT_A_TIME
            );
            let earlier = earlier.fetch_all(txn.db()).await?;
            for (ended, record) in &earlier {
                insert(txn.db(), *ended, &read_match(record)?).await?;
            }
            drop(txn.commit().await?);
            let Some((last, _)) = earlier.last() else { return Ok(()) };
            noted = *last;
        }
    }
}
