//! Makes each form count once. Every page has a new CSRF token, and a form that arrives again with the same token
//! and fields gets the answer that it got before.

use std::collections::BTreeMap;

use maud::Markup;
use soccar_psynet::ErrorType;
use tokio::sync::Mutex;

use super::actions::Outcome;
use super::{Admin, FormFields, SESSION_S, pages};
use crate::error::refuse;
use crate::secrets::digest;
use crate::{Backend, Result};

/// A double click shows only the second answer, so a new password is kept for this long.
const SECRET_MS: i64 = 60_000;
const NONCE_LENGTH: usize = 32;

/// For each form's digest: when the form was done, and its outcome for as long as that may be shown again.
#[derive(Default)]
pub(crate) struct CompletedForms(Mutex<BTreeMap<String, (i64, Option<Outcome>)>>);

fn key(action: &str, fields: &FormFields) -> String {
    digest(&format!("{action} {}", serde_json::json!(fields)))
}

impl Backend {
    /// Asks the admin to resend a form that came with no session or an old CSRF token, unless it was already done.
    pub(super) async fn offer_again(&self, admin: &Admin, [action, body]: [&str; 2]) -> Markup {
        let fields = serde_urlencoded::from_str(body).unwrap_or_default();
        if self.completed_forms.0.lock().await.contains_key(&key(action, &fields)) {
            return pages::done_before(admin);
        }
        let why = "That form is from before you signed in, or before the backend last started, so nothing was done now. \
            If you sent it then too, look in the audit log first.";
        pages::resend(admin, why, [action, body])
    }

    /// The own host's token is new at each start, as the list of completed forms is. So no form is valid for longer
    /// than it is remembered.
    fn sign(&self, session: &str, nonce: &str) -> String {
        let signature = digest(&format!("form {session} {nonce} {}", self.own_host_token()));
        format!("{nonce}{}", &signature[..NONCE_LENGTH])
    }

    /// Only someone who can read our pages can have one.
    pub(super) fn new_csrf_token(&self, session: &str) -> String {
        self.sign(session, &self.secrets.token())
    }

    pub(super) fn is_valid_csrf_token(&self, session: &str, csrf_token: &str) -> bool {
        let nonce = csrf_token.get(..NONCE_LENGTH);
        nonce.is_some_and(|nonce| digest(&self.sign(session, nonce)) == digest(csrf_token))
    }

    pub(super) async fn perform_once(
        &self,
        admin: &Admin,
        action: &str,
        fields: &FormFields,
    ) -> Result<Outcome> {
        let mut completed_forms = self.completed_forms.0.lock().await;
        let now_ms = self.settings.clock.steady_ms();
        completed_forms.retain(|_, (at_ms, answer)| {
            answer.take_if(|done| {
                matches!(done, Outcome::Secret { .. }) && now_ms > *at_ms + SECRET_MS
            });
            now_ms <= *at_ms + 1000 * SESSION_S
        });
        let key = key(action, fields);
        match completed_forms.get(&key) {
            Some((_, Some(done))) => Ok(done.clone()),
            Some((_, None)) => refuse(
                ErrorType::InvalidParameters,
                "That has been done already, and what it showed cannot be shown again.",
            ),
            None => {
                let done = self.perform(admin, action, fields).await?;
                completed_forms.insert(key, (now_ms, Some(done.clone())));
                Ok(done)
            }
        }
    }
}
