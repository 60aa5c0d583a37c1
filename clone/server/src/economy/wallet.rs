//! Wallets. The only way to change one writes a line of its ledger too.

use soccar_psynet::economy::{CREDITS, TOURNAMENT_CREDITS, sum_in_words, thousands};
use soccar_psynet::limits::{LARGEST_BALANCE, LEDGER_LENGTH};
use soccar_psynet::records::*;
use soccar_psynet::{ErrorType, PlayerId};
use sqlx::AnyConnection;

use crate::error::{Result, refuse};

pub(crate) async fn of(db: &mut AnyConnection, id: PlayerId) -> Result<Wallet> {
    let rows = rows!((i64, i64), "SELECT currency, amount FROM wallets WHERE account = $1", id.0)
        .fetch_all(db)
        .await?;
    let balance = |id: u32| Currency {
        id,
        amount: rows.iter().find(|(own, _)| *own == i64::from(id)).map_or(0, |(_, amount)| *amount),
    };
    Ok(Wallet { currencies: [CREDITS, TOURNAMENT_CREDITS].map(balance).into() })
}

/// Returns what was added, which is less than was asked only if the wallet is full.
pub(super) async fn post(
    db: &mut AnyConnection,
    id: PlayerId,
    change: &Currency,
    cause: &str,
    now: i64,
) -> Result<i64> {
    let before = of(db, id).await?.amount(change.id);
    let currency = i64::from(change.id);
    let after = before.saturating_add(change.amount).min(LARGEST_BALANCE);
    if after < 0 {
        let needed = sum_in_words(change.id, change.amount.saturating_neg());
        return refuse(
            ErrorType::InsufficientFunds,
            format!("That takes {needed}, and the wallet has {}.", thousands(before)),
        );
    }
    sql!("INSERT INTO wallets VALUES ($1, $2, $3) ON CONFLICT (account, currency) DO UPDATE SET amount = $3", id.0, currency, after)
        .execute(&mut *db)
        .await?;
    sql!(
        "INSERT INTO ledger VALUES ($1, (SELECT COALESCE(MAX(number), 0) + 1 FROM ledger WHERE account = $1), $2, $3, $4, $5, $6)",
        id.0, currency, after - before, after, cause, now
    )
    .execute(db)
    .await?;
    Ok(after - before)
}

/// The latest changes to a player's balances, newest first.
pub(crate) async fn ledger(db: &mut AnyConnection, id: PlayerId) -> Result<Ledger> {
    let rows = rows!(
        (i64, i64, i64, i64, String),
        "SELECT done_at, currency, amount, balance, cause FROM ledger WHERE account = $1 ORDER BY number DESC LIMIT $2",
        id.0,
        LEDGER_LENGTH as i64
    );
    let entry = |(time, currency, amount, balance, cause)| LedgerEntry {
        time,
        currency_id: currency as u32,
        amount,
        balance,
        cause,
    };
    Ok(Ledger { entries: rows.fetch_all(db).await?.into_iter().map(entry).collect() })
}
