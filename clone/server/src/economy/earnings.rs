//! What playing earns: XP, Credits and drops after a match, and titles and cups after a season.

use soccar_psynet::economy::*;
use soccar_psynet::records::*;
use soccar_psynet::tiers::RANKS;
use sqlx::AnyConnection;

use super::{Delivery, Gift, Good, products};
use crate::{Backend, Result};

/// What a match that gains no level drops: Uncommon.
const LESSER_QUALITY: u8 = 1;
/// The most points from a host's report that count towards XP.
const MOST_POINTS: u32 = 5000;

pub(crate) async fn experience(db: &mut AnyConnection, id: PlayerId) -> Result<XpInfo> {
    let row = rows!((i64,), "SELECT xp FROM experience WHERE account = $1", id.0)
        .fetch_optional(db)
        .await?;
    let total_xp = row.unwrap_or_default().0;
    Ok(XpInfo {
        total_xp,
        level: 1 + total_xp / LEVEL_XP,
        progress: total_xp % LEVEL_XP,
        required: LEVEL_XP,
    })
}

impl Backend {
    /// Rewards everyone who finished the match. Each level gained drops an item at the stated odds.
    pub(crate) async fn reward_match(
        &self,
        db: &mut AnyConnection,
        record: &Match,
    ) -> Result<Vec<Delivery>> {
        let mut deliveries = Vec::new();
        let is_paid =
            !record.no_contest && (!record.forfeit || record.seconds_played >= SHORTEST_PAID_S);
        for player in record.players.iter().filter(|player| is_paid && !player.abandoned) {
            let id = player.player_id;
            let has_won = record.winning_team as u8 == player.last_team;
            let earned =
                |[finishing, winning]: [i64; 2]| finishing + if has_won { winning } else { 0 };
            let xp = i64::from(player.score.min(MOST_POINTS)) + earned(MATCH_XP);
            let before = experience(db, id).await?;
            sql!("INSERT INTO experience VALUES ($1, $2) ON CONFLICT (account) DO UPDATE SET xp = $2", id.0, before.total_xp + xp)
                .execute(&mut *db)
                .await?;
            let goods = match (before.progress + xp) / LEVEL_XP {
                0 => vec![self.stock().draw_of(LESSER_QUALITY, &mut self.rng())],
                levels => (0..levels).map(|_| self.stock().draw(0, &mut self.rng())).collect(),
            };
            let gift = Gift {
                goods,
                currencies: vec![Currency { id: CREDITS, amount: earned(MATCH_CREDITS) }],
            };
            let mut delivery = self
                .give(db, id, &gift, if has_won { "Match won" } else { "Match played" })
                .await?;
            delivery.1.xp = xp;
            deliveries.push(delivery);
        }
        Ok(deliveries)
    }

    /// A reward level becomes a title, and Tournament Credits become cups.
    pub(crate) async fn reward_season(
        &self,
        db: &mut AnyConnection,
        season: u32,
    ) -> Result<Vec<Delivery>> {
        let mut deliveries = Vec::new();
        let cause = format!("Season {season} ended");
        let levels = rows!(
            (i64, i64),
            "SELECT account, level FROM rewards WHERE season = $1 AND level > 0 ORDER BY 1",
            i64::from(season)
        );
        for (id, level) in levels.fetch_all(&mut *db).await? {
            let title = products::title(
                &format!("Season {season} {}", RANKS[(level as usize).min(RANKS.len()) - 1]),
                0,
            );
            let gift = Gift {
                goods: vec![Good::plain(products::upsert(db, &title).await?)],
                ..Gift::default()
            };
            deliveries.push(self.give(db, PlayerId(id), &gift, &cause).await?);
        }
        let cup = self.stock().named(CUP, "all-star").map(|cup| Good::plain(cup.product_id));
        let balances = rows!(
            (i64, i64),
            "SELECT account, amount FROM wallets WHERE currency = $1 AND amount > 0 ORDER BY 1",
            i64::from(TOURNAMENT_CREDITS)
        );
        for (id, amount) in balances.fetch_all(&mut *db).await? {
            // So that a push stays small. What is over is kept for the next season.
            let count = ((amount - 1) / SEASON_END_CUP + 1)
                .min(soccar_psynet::limits::PRODUCTS_AT_ONCE as i64);
            let gift = Gift {
                goods: cup.into_iter().cycle().take(count as usize).collect(),
                currencies: vec![Currency {
                    id: TOURNAMENT_CREDITS,
                    amount: -amount.min(count * SEASON_END_CUP),
                }],
            };
            deliveries.push(self.give(db, PlayerId(id), &gift, &cause).await?);
        }
        Ok(deliveries)
    }
}
