//! Codes that are redeemed for a gift. A player redeems each once.

use soccar_psynet::ErrorType::*;
use soccar_psynet::limits::{CODE_GUESSES, CODE_LENGTHS};
use soccar_psynet::records::{PlayerId, Redeemed};
use unicode_normalization::UnicodeNormalization;

use super::Gift;
use crate::error::{Error, Result, require, required};
use crate::store::from_json;
use crate::{Backend, names};

const GUESSES: &str = "codes";

/// The stored form of a code, or `None` if it cannot be a code. Case, spaces and dashes do not matter.
pub(crate) fn normal(typed: &str) -> Option<String> {
    let is_gap =
        |each: &char| each.is_whitespace() || matches!(each, '-' | '\u{2010}'..='\u{2015}');
    let code = names::tidy(typed)
        .nfkc()
        .filter(|each| !is_gap(each))
        .collect::<String>()
        .to_ascii_uppercase();
    let [shortest, longest] = CODE_LENGTHS;
    ((shortest..=longest).contains(&code.len())
        && code.bytes().all(|byte| byte.is_ascii_alphanumeric()))
    .then_some(code)
}

impl Backend {
    pub(crate) async fn redeem(&self, me: PlayerId, typed: &str) -> Result<Redeemed> {
        let who = me.0.to_string();
        self.spend(GUESSES, &who, CODE_GUESSES).map_err(|error| match error {
            Error::Refused(failure) => CodeMaxIncorrectAttempts.because(failure.message).into(),
            error => error,
        })?;
        let code = normal(typed).unwrap_or_default();
        let mut txn = self.store.begin_write().await?;
        let row = rows!(
            (String, i64, i64),
            "SELECT gift, uses - (SELECT COUNT(*) FROM redemptions WHERE code = $1), expires_at FROM codes WHERE code = $1",
            &code
        );
        let (gift, uses_left, expires_at) = required(
            row.fetch_optional(txn.db()).await?,
            CodeIsNotValid,
            "There is no such code.",
        )?;
        self.throttle().refund(GUESSES, &who, CODE_GUESSES);
        require(expires_at > self.now(), CodeIsNotValid, "That code has expired.")?;
        let redeeming =
            sql!("INSERT INTO redemptions VALUES ($1, $2) ON CONFLICT DO NOTHING", &code, me.0);
        let is_first = redeeming.execute(txn.db()).await?.rows_affected() > 0;
        require(is_first, CodeHasBeenRedeemed, "You have redeemed that code already.")?;
        require(uses_left > 0, CodeHasBeenRedeemed, "That code has been used up.")?;
        let (_, given) =
            self.give(txn.db(), me, &from_json::<Gift>(&gift)?, &format!("Code {code}")).await?;
        txn.commit()
            .await
            .map(|_| Redeemed { drops: given.product_data, currency_drops: given.currency_drops })
    }
}
