//! Checking a password, slowing guesses at one, and changing it.

use soccar_psynet::ErrorType::{AuthenticationFailed, InvalidParameters};
use soccar_psynet::PlayerId;
use soccar_psynet::limits::{GUESSES, PASSWORD_LENGTHS, Rate};
use soccar_psynet::services::ChangePassword;

use super::Account;
use crate::Backend;
use crate::error::{Error, Result, refuse, require};
use crate::store::WriteTxn;

pub(super) fn check_length(password: &str) -> Result<()> {
    let [least, most] = PASSWORD_LENGTHS;
    let is_fit = (least..=most).contains(&password.chars().count());
    require(is_fit, InvalidParameters, &format!("A password has {least} to {most} characters."))
}

fn limits(subject: &str, network: &str) -> [(&'static str, String, Rate); 2] {
    [
        ("guesses here", format!("{network} {subject}"), GUESSES[0]),
        ("guesses", subject.into(), GUESSES[1]),
    ]
}

impl Backend {
    /// Every try is counted before it is judged, so that tries made at once are limited too.
    fn spend_guess(&self, subject: &str, network: &str) -> Result<()> {
        limits(subject, network)
            .iter()
            .try_for_each(|(what, who, rate)| self.spend(what, who, *rate))
    }

    fn refund_guess(&self, subject: &str, network: &str) {
        for (what, who, rate) in limits(subject, network) {
            self.throttle().refund(what, &who, rate);
        }
    }

    /// Counts a guess at a match's or a tournament's password. After too many wrong ones, it refuses even a right one.
    pub(crate) fn count_guess(&self, me: PlayerId, subject: &str, is_right: bool) -> Result<()> {
        let network = self.lobby().online_mut(me)?.network.clone();
        self.spend_guess(subject, &network)?;
        if is_right {
            self.refund_guess(subject, &network);
        }
        Ok(())
    }

    /// Wrong guesses at `subject` are limited.
    pub(crate) async fn check_password(
        &self,
        subject: &str,
        password: &str,
        hash: Option<&str>,
        network: &str,
    ) -> Result<()> {
        self.spend_guess(subject, network)?;
        if !self.secrets.verifies(password, hash).await {
            tracing::info!(subject, from = network, "wrong password");
            return refuse(AuthenticationFailed, "That name and password do not match.");
        }
        self.refund_guess(subject, network);
        Ok(())
    }

    /// Begins a transaction that the account's own password has allowed. Being signed in is not enough, since a machine
    /// may have been left so.
    pub(super) async fn begin_write_as_owner(
        &self,
        me: PlayerId,
        password: &str,
    ) -> Result<WriteTxn<'_>> {
        let network = self.lobby().online_mut(me)?.network.clone();
        let hash = Account::by_id(&mut *self.store.pool.acquire().await?, me).await?.password_hash;
        match self
            .check_password(&format!("player {}", me.0), password, Some(&hash), &network)
            .await
        {
            Err(Error::Refused(failure)) if failure.kind == AuthenticationFailed => {
                return refuse(AuthenticationFailed, "That is not your password.");
            }
            checked => checked?,
        }
        let mut txn = self.store.begin_write().await?;
        let is_same = Account::by_id(txn.db(), me).await?.password_hash == hash;
        require(is_same, AuthenticationFailed, "The password has changed.").map(|()| txn)
    }

    /// Every other machine is signed out.
    pub(crate) async fn change_password(&self, me: PlayerId, call: &ChangePassword) -> Result<()> {
        check_length(&call.new_password)?;
        let hash = self.secrets.hash(&call.new_password).await;
        let own_ticket = self.lobby().online_mut(me)?.ticket.clone();
        let mut txn = self.begin_write_as_owner(me, &call.password).await?;
        sql!("UPDATE accounts SET password_hash = $1 WHERE id = $2", hash, me.0)
            .execute(txn.db())
            .await?;
        let others = sql!(
            "DELETE FROM tokens WHERE kind = 'ticket' AND owner = $1 AND digest <> $2",
            me.0.to_string(),
            own_ticket
        );
        others.execute(txn.db()).await?;
        tracing::info!(player = me.0, "changed their password");
        txn.commit().await.map(drop)
    }
}
