//! What an admin can do to a player's account.

use soccar_psynet::CloseReason;
use soccar_psynet::ErrorType::InvalidParameters;
use soccar_psynet::PlayerId;
use soccar_psynet::limits::{LONGEST_MESSAGE, is_line};
use sqlx::AnyConnection;

use super::FormFields;
use super::actions::{Outcome, audit};
use crate::Backend;
use crate::accounts::tokens::{self, Kind};
use crate::accounts::{Account, PERMANENT};
use crate::error::{Result, duration_text, refuse, require};
use crate::markup::date;
use crate::tournaments::payouts;

const LONGEST_BAN_H: i64 = 24 * 3650;

pub(super) struct Ban {
    pub from: &'static str,
    pub until: i64,
    pub reason: String,
}

/// The account's bans that are still in force.
pub(super) async fn bans(db: &mut AnyConnection, account: &Account, now: i64) -> Result<Vec<Ban>> {
    let all = [
        ("signing in", account.banned_until, &*account.ban_reason),
        ("tournaments", payouts::ban(db, account.id).await?.1, "left a tournament"),
        ("matchmaking", account.leaver_until, "left a ranked match or a tournament"),
    ];
    let running = all.into_iter().filter(|(_, until, _)| *until > now);
    Ok(running.map(|(from, until, reason)| Ban { from, until, reason: reason.into() }).collect())
}

impl Ban {
    pub fn in_words(&self) -> String {
        let until = if self.until == PERMANENT { "" } else { "until " };
        format!("from {} {until}{} ({})", self.from, date(self.until), self.reason)
    }
}

impl Backend {
    /// Bans a player, and removes them from their match and their tournament.
    pub(super) async fn ban(&self, admin: &str, fields: &FormFields) -> Result<Outcome> {
        let id = PlayerId(fields.player);
        let now = self.now();
        let reason = fields.reason.trim();
        let is_valid =
            is_line(reason, LONGEST_MESSAGE) && (0..=LONGEST_BAN_H).contains(&fields.hours);
        require(
            is_valid,
            InvalidParameters,
            "A ban needs a length, and a reason on one short line.",
        )?;
        let (until, length) = match fields.hours * 3600 {
            0 => (PERMANENT, "good".into()),
            seconds => (now + seconds, duration_text(seconds)),
        };
        let mut txn = self.store.begin_write().await?;
        let account = Account::by_id(txn.db(), id).await?;
        let name = &account.name;
        if account.banned_until > until {
            let longer = bans(txn.db(), &account, now).await?.remove(0).in_words();
            let advice = format!("{name} is banned {longer}. To shorten that, lift it first.");
            return refuse(InvalidParameters, advice);
        }
        sql!(
            "UPDATE accounts SET banned_until = $1, ban_reason = $2 WHERE id = $3",
            until,
            reason,
            id.0
        )
        .execute(txn.db())
        .await?;
        let effects = self.expel(txn.db(), id).await?;
        audit(txn.db(), now, admin, &format!("banned {name} for {length}: {reason}")).await?;
        let _write_lock = txn.commit().await?;
        let mut lobby = self.lobby();
        self.apply(&mut lobby, effects);
        lobby.remove_from_match(id);
        lobby.disconnect(id, CloseReason::UserAuthBanned, now);
        Ok(Outcome::GoTo("bans".into()))
    }

    pub(super) async fn unban(&self, admin: &str, fields: &FormFields) -> Result<Outcome> {
        let id = PlayerId(fields.player);
        let now = self.now();
        let mut txn = self.store.begin_write().await?;
        let account = Account::by_id(txn.db(), id).await?;
        let lifted: Vec<_> =
            bans(txn.db(), &account, now).await?.iter().map(Ban::in_words).collect();
        let name = account.name;
        require(!lifted.is_empty(), InvalidParameters, &format!("{name} is not banned."))?;
        sql!("UPDATE accounts SET banned_until = 0, leaver_level = 0, leaver_until = 0 WHERE id = $1", id.0)
            .execute(txn.db())
            .await?;
        sql!("DELETE FROM tournament_bans WHERE account = $1", id.0).execute(txn.db()).await?;
        let message = format!("lifted the bans on {name}: {}", lifted.join(", and "));
        audit(txn.db(), now, admin, &message).await?;
        let _write_lock = txn.commit().await?;
        self.lobby().online.entry(id).and_modify(|online| online.leaver_until = 0);
        Ok(Outcome::GoTo("bans".into()))
    }

    pub(super) async fn reset_password(&self, admin: &str, fields: &FormFields) -> Result<Outcome> {
        let id = PlayerId(fields.player);
        let now = self.now();
        let secret = self.secrets.token();
        let hash = self.secrets.hash(&secret).await;
        let mut txn = self.store.begin_write().await?;
        let account = Account::by_id(txn.db(), id).await?;
        require(
            fields.password == account.password_mark(),
            InvalidParameters,
            "That password has changed since the page was made, and the new one still works.",
        )?;
        tokens::keep_newest(txn.db(), Kind::Ticket, &id.0.to_string(), 0).await?;
        sql!("UPDATE accounts SET password_hash = $1 WHERE id = $2", hash, id.0)
            .execute(txn.db())
            .await?;
        let name = account.name;
        audit(txn.db(), now, admin, &format!("reset the password of {name}")).await?;
        let _write_lock = txn.commit().await?;
        self.lobby().disconnect(id, CloseReason::SignedOut, now);
        Ok(Outcome::Secret { about: format!("The new password of {name}"), secret })
    }
}
