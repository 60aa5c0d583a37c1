//! Makes each form count once. A page's forms carry a proof that is new for that page, and a form that comes
//! again with the same proof and fields gets the answer that it got before.

use std::collections::BTreeMap;

use maud::Markup;
use soccar_psynet::ErrorType;
use tokio::sync::Mutex;

use super::deeds::Done;
use super::{Admin, Fields, SESSION_S, pages};
use crate::error::refuse;
use crate::secrets::digest;
use crate::{Backend, Result};

/// A double click shows only the second answer, so a new password is kept for this long.
const SECRET_MS: i64 = 60_000;
const HALF_A_PROOF: usize = 32;

/// By the digest of each form: when it was done, and its answer while that may be shown.
#[derive(Default)]
pub(crate) struct Receipts(Mutex<BTreeMap<String, (i64, Option<Done>)>>);

fn key(deed: &str, fields: &Fields) -> String {
    digest(&format!("{deed} {}", serde_json::json!(fields)))
}

impl Backend {
    /// For a form that has come with no session, or with the proof of an earlier one. It may have been done then.
    pub(super) async fn offer_again(&self, admin: &Admin, [deed, body]: [&str; 2]) -> Markup {
        let fields = serde_urlencoded::from_str(body).unwrap_or_default();
        if self.receipts.0.lock().await.contains_key(&key(deed, &fields)) {
            return pages::done_before(admin);
        }
        let why = "That form is from before you signed in, or before the backend last started, so nothing was done now. \
            If you sent it then too, look in the audit log first.";
        pages::resend(admin, why, [deed, body])
    }

    /// The own host's token is new at each start, as receipts are. So no form outlasts its receipt.
    fn seal(&self, session: &str, nonce: &str) -> String {
        let seal = digest(&format!("form {session} {nonce} {}", self.own_host_token()));
        format!("{nonce}{}", &seal[..HALF_A_PROOF])
    }

    /// Only someone who can read our pages can have one.
    pub(super) fn new_proof(&self, session: &str) -> String {
        self.seal(session, &self.secrets.token())
    }

    pub(super) fn is_proof(&self, session: &str, proof: &str) -> bool {
        let nonce = proof.get(..HALF_A_PROOF);
        nonce.is_some_and(|nonce| digest(&self.seal(session, nonce)) == digest(proof))
    }

    pub(super) async fn perform_once(
        &self,
        admin: &Admin,
        deed: &str,
        fields: &Fields,
    ) -> Result<Done> {
        let (mut receipts, now_ms) =
            (self.receipts.0.lock().await, self.settings.clock.steady_ms());
        receipts.retain(|_, (at_ms, answer)| {
            answer
                .take_if(|done| matches!(done, Done::Secret { .. }) && now_ms > *at_ms + SECRET_MS);
            now_ms <= *at_ms + 1000 * SESSION_S
        });
        let key = key(deed, fields);
        match receipts.get(&key) {
            Some((_, Some(done))) => Ok(done.clone()),
            Some((_, None)) => refuse(
                ErrorType::InvalidParameters,
                "That has been done already, and what it showed cannot be shown again.",
            ),
            None => {
                let done = self.perform(admin, deed, fields).await?;
                receipts.insert(key, (now_ms, Some(done.clone())));
                Ok(done)
            }
        }
    }
}
