//! What an admin can do to a player's account.

use soccar_psynet::ErrorType::InvalidParameters;
use soccar_psynet::PlayerId;
use soccar_psynet::limits::{LONGEST_MESSAGE, is_line};
use sqlx::AnyConnection;

use super::Fields;
use super::deeds::{Done, audit};
use crate::Backend;
use crate::accounts::tokens::{self, Kind};
use crate::accounts::{Account, FOR_GOOD};
use crate::error::{Result, refuse, require, span};
use crate::markup::date;
use crate::tournaments::payouts;

const LONGEST_BAN_H: i64 = 24 * 3650;

pub(super) struct Ban {
    pub from: &'static str,
    pub until: i64,
    pub reason: String,
}

/// Those that are running.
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
        let until = if self.until == FOR_GOOD { "" } else { "until " };
        format!("from {} {until}{} ({})", self.from, date(self.until), self.reason)
    }
}

impl Backend {
    /// It takes them out of their match and their tournament too.
    pub(super) async fn ban(&self, admin: &str, fields: &Fields) -> Result<Done> {
        let (id, now, reason) = (PlayerId(fields.player), self.now(), fields.reason.trim());
        let is_valid =
            is_line(reason, LONGEST_MESSAGE) && (0..=LONGEST_BAN_H).contains(&fields.hours);
        require(
            is_valid,
            InvalidParameters,
            "A ban needs a length, and a reason on one short line.",
        )?;
        let (until, length) = match fields.hours * 3600 {
            0 => (FOR_GOOD, "good".into()),
            seconds => (now + seconds, span(seconds)),
        };
        let mut change = self.store.change().await?;
        let account = Account::numbered(change.db(), id).await?;
        let name = &account.name;
        if account.banned_until > until {
            let longer = bans(change.db(), &account, now).await?.remove(0).in_words();
            let advice = format!("{name} is banned {longer}. To shorten that, lift it first.");
            return refuse(InvalidParameters, advice);
        }
        sql!(
            "UPDATE accounts SET banned_until = $1, ban_reason = $2 WHERE id = $3",
            until,
            reason,
            id.0
        )
        .execute(change.db())
        .await?;
        let progress = self.expel(change.db(), id).await?;
        audit(change.db(), now, admin, &format!("banned {name} for {length}: {reason}")).await?;
        let _turn = change.commit().await?;
        let mut lobby = self.lobby();
        self.follow(&mut lobby, progress);
        lobby.remove_from_match(id);
        lobby.dismiss(id, "UserAuthBanned", now);
        Ok(Done::Then("bans".into()))
    }

    pub(super) async fn unban(&self, admin: &str, fields: &Fields) -> Result<Done> {
        let (id, now) = (PlayerId(fields.player), self.now());
        let mut change = self.store.change().await?;
        let account = Account::numbered(change.db(), id).await?;
        let lifted: Vec<_> =
            bans(change.db(), &account, now).await?.iter().map(Ban::in_words).collect();
        let name = account.name;
        require(!lifted.is_empty(), InvalidParameters, &format!("{name} is not banned."))?;
        sql!("UPDATE accounts SET banned_until = 0, leaver_level = 0, leaver_until = 0 WHERE id = $1", id.0)
            .execute(change.db())
            .await?;
        sql!("DELETE FROM tournament_bans WHERE account = $1", id.0).execute(change.db()).await?;
        let words = format!("lifted the bans on {name}: {}", lifted.join(", and "));
        audit(change.db(), now, admin, &words).await?;
        let _turn = change.commit().await?;
        self.lobby().online.entry(id).and_modify(|online| online.leaver_until = 0);
        Ok(Done::Then("bans".into()))
    }

    pub(super) async fn reset_password(&self, admin: &str, fields: &Fields) -> Result<Done> {
        let (id, now, secret) = (PlayerId(fields.player), self.now(), self.secrets.token());
        let hash = self.secrets.hash(&secret).await;
        let mut change = self.store.change().await?;
        let account = Account::numbered(change.db(), id).await?;
        require(
            fields.password == account.password_mark(),
            InvalidParameters,
            "That password has changed since the page was made, and the new one still works.",
        )?;
        tokens::keep_newest(change.db(), Kind::Ticket, &id.0.to_string(), 0).await?;
        sql!("UPDATE accounts SET password_hash = $1 WHERE id = $2", hash, id.0)
            .execute(change.db())
            .await?;
        let name = account.name;
        audit(change.db(), now, admin, &format!("reset the password of {name}")).await?;
        let _turn = change.commit().await?;
        self.lobby().dismiss(id, "SignedOut", now);
        Ok(Done::Secret { about: format!("The new password of {name}"), secret })
    }
}
