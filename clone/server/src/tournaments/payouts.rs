//! What a placing earns, and what leaving costs.

use soccar_psynet::economy::*;
use soccar_psynet::limits::HISTORY_LENGTH;
use soccar_psynet::records::*;
use soccar_psynet::tiers::{RANKS, Rank};
use sqlx::AnyConnection;

use crate::economy::offers::DAY_S;
use crate::economy::{Delivery, Gift, Good, inventory, products};
use crate::{Backend, Result};

const WEEK_S: i64 = 7 * DAY_S;
/// 4 January 1970.
const FIRST_SUNDAY: i64 = 3 * DAY_S;
const TITLE_COLOUR: u32 = 0x5cff7a;

fn week_start(now: i64) -> i64 {
    now - (now - FIRST_SUNDAY).rem_euclid(WEEK_S)
}

pub(crate) fn payout(about: &Tournament, rank: u8, rounds_won: u8) -> i64 {
    let whole = (PAYOUT[0] + PAYOUT[1] * i64::from(rounds_won))
        * (100 + PAYOUT_RANK_PERCENT * i64::from(rank))
        / 100;
    match about.second_chance_of {
        _ if !about.is_official => 0,
        0 => whole,
        _ => whole / 2,
    }
}

type Row = (i64, String, i64, i64, i64, i64, i64);

fn placing(
    (tournament_id, title, time, rounds, rounds_won, credits, weekly_bonus): Row,
) -> Placing {
    Placing {
        tournament_id,
        title,
        time,
        rounds: rounds as u8,
        rounds_won: rounds_won as u8,
        credits,
        weekly_bonus,
    }
}

/// A player's latest placings, newest first.
pub(crate) async fn placings(db: &mut AnyConnection, id: PlayerId) -> Result<Vec<Placing>> {
    let rows = rows!(
        Row,
        "SELECT tournament, title, done_at, rounds, rounds_won, credits, bonus FROM placings WHERE account = $1
            ORDER BY done_at DESC, tournament DESC LIMIT $2",
        id.0, HISTORY_LENGTH as i64
    );
    Ok(rows.fetch_all(db).await?.into_iter().map(placing).collect())
}

/// The placings that earn this week's bonus, and the bonus's total.
async fn best_of_week(
    db: &mut AnyConnection,
    id: PlayerId,
    now: i64,
) -> Result<(Vec<Placing>, i64)> {
    let rows = rows!(
        Row,
        "SELECT tournament, title, done_at, rounds, rounds_won, credits, bonus FROM placings
            WHERE account = $1 AND done_at >= $2 AND bonus > 0 ORDER BY bonus DESC, tournament LIMIT $3",
        id.0, week_start(now), WEEKLY_PLACINGS as i64
    );
    let best: Vec<_> = rows.fetch_all(db).await?.into_iter().map(placing).collect();
    let sum = best.iter().map(|placing| placing.weekly_bonus).sum();
    Ok((best, sum))
}

/// The level of a player's tournament ban, and when the ban ends.
pub(crate) async fn ban(db: &mut AnyConnection, id: PlayerId) -> Result<(i64, i64)> {
    let row =
        rows!((i64, i64), "SELECT level, ends_at FROM tournament_bans WHERE account = $1", id.0);
    Ok(row.fetch_optional(db).await?.unwrap_or_default())
}

/// Returns the end of their ban from matchmaking.
pub(super) async fn ban_leaver(db: &mut AnyConnection, id: PlayerId, now: i64) -> Result<i64> {
    let (level, ended_at) = ban(db, id).await?;
    let remembered = if now > ended_at + 3600 * TOURNAMENT_BAN_MEMORY_H { 0 } else { level };
    let level = (remembered + 1).min(TOURNAMENT_BANS_MIN.len() as i64);
    let [from_matchmaking, from_tournaments] =
        TOURNAMENT_BANS_MIN[level as usize - 1].map(|minutes| now + 60 * minutes);
    sql!("INSERT INTO tournament_bans VALUES ($1, $2, $3) ON CONFLICT (account) DO UPDATE SET level = $2, ends_at = $3", id.0, level, from_tournaments)
        .execute(&mut *db)
        .await?;
    let barring = rows!(
        (i64,),
        "UPDATE accounts SET leaver_until = CASE WHEN leaver_until > $1 THEN leaver_until ELSE $1 END WHERE id = $2 RETURNING leaver_until",
        from_matchmaking,
        id.0
    );
    Ok(barring.fetch_one(db).await?.0)
}

/// The titles that their wins at a rank have earned this season, of which they lack any.
async fn titles(db: &mut AnyConnection, id: PlayerId, season: u32, rank: u8) -> Result<Vec<Good>> {
    let wins = rows!(
        (i64,),
        "SELECT COUNT(*) FROM placings WHERE account = $1 AND season = $2 AND title_rank = $3",
        id.0,
        i64::from(season),
        i64::from(rank)
    );
    let colour =
        if wins.fetch_one(&mut *db).await?.0 >= COLOURED_TITLE_WINS { TITLE_COLOUR } else { 0 };
    let rank = rank
        .checked_sub(1)
        .map(|index| format!("{} ", RANKS[usize::from(index)]))
        .unwrap_or_default();
    let title = Good::plain(
        products::upsert(
            db,
            &products::title(&format!("S{season} {rank}Tournament Winner"), colour),
        )
        .await?,
    );
    Ok(Vec::from_iter((!inventory::goods(db, id).await?.contains(&title)).then_some(title)))
}

impl Backend {
    /// Pays each member of a team that has no more to play, except those who left.
    pub(super) async fn pay(
        &self,
        db: &mut AnyConnection,
        bracket: &Bracket,
        team: &TourTeam,
        rounds_won: u8,
    ) -> Result<Vec<Delivery>> {
        let about = &bracket.tournament;
        let now = self.now();
        let season = self.lobby().season;
        let mut deliveries = Vec::new();
        let rank = Rank {
            tier: team.players.iter().map(|player| player.tier).max().unwrap_or(0),
            division: 0,
        }
        .level();
        let never_played = super::bracket::never_played(bracket, team);
        let credits = if never_played { 0 } else { payout(about, rank, rounds_won) };
        let bonus = if rounds_won > 0 { credits * WEEKLY_PERCENT / 100 } else { 0 };
        let is_titled =
            credits > 0 && about.second_chance_of == 0 && rounds_won == bracket.rounds();
        let gift = |goods, amount| Gift {
            goods,
            currencies: vec![Currency { id: TOURNAMENT_CREDITS, amount }],
        };
        for &TourPlayer { player_id: id, .. } in team.stayers() {
            let (_, bonus_before) = best_of_week(db, id, now).await?;
            let placing = sql!(
                "INSERT INTO placings VALUES ($1, $2, $3, $4, $5, $6, $7, $8, $9, $10) ON CONFLICT DO NOTHING",
                id.0,
                about.id,
                &about.title,
                now,
                i64::from(season),
                i64::from(bracket.rounds()),
                i64::from(rounds_won),
                credits,
                bonus,
                if is_titled { rank.into() } else { -1_i64 }
            );
            if placing.execute(&mut *db).await?.rows_affected() == 0 || credits == 0 {
                continue;
            }
            let goods = if is_titled { titles(db, id, season, rank).await? } else { Vec::new() };
            let place =
                Placing { rounds: bracket.rounds(), rounds_won, ..Placing::default() }.name();
            deliveries.push(
                self.give(db, id, &gift(goods, credits), &format!("{}: {place}", about.title))
                    .await?,
            );
            let more = best_of_week(db, id, now).await?.1 - bonus_before;
            if more > 0 {
                deliveries.push(self.give(db, id, &gift(Vec::new(), more), "Weekly bonus").await?);
            }
        }
        Ok(deliveries)
    }

    pub(crate) async fn cycle_data(&self, id: PlayerId) -> Result<CycleData> {
        let (results, amount) =
            best_of_week(&mut *self.store.pool.acquire().await?, id, self.now()).await?;
        Ok(CycleData {
            cycle_id: self.lobby().season,
            week_id: week_start(self.now()) / WEEK_S,
            week_end_time: week_start(self.now()) + WEEK_S,
            weekly_currencies: vec![Currency { id: TOURNAMENT_CREDITS, amount }],
            weeks: vec![Week { results }],
            tournament_currency_id: TOURNAMENT_CREDITS,
        })
    }

    pub(crate) async fn subscriptions(&self, id: PlayerId) -> Result<Subscriptions> {
        let mut db = self.store.pool.acquire().await?;
        let results = placings(&mut db, id).await?;
        let banned_until = ban(&mut db, id).await?.1;
        let active_tournament_id =
            self.lobby().tournament_of(id).map_or(0, |(tour, _)| tour.about().id);
        Ok(Subscriptions { active_tournament_id, results, banned_until })
    }
}
