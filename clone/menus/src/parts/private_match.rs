//! Joining or creating the private match that the forms describe.

use soccar_account::AccountRequest;
use soccar_psynet::services::SearchPrivateMatch;
use soccar_setup::Joining;

use crate::prelude::*;

/// A backend knows where each match is, unless the player has named a host.
pub fn connects(create: bool, context: Context) -> Handler {
    let asks = context.account.is_signed_in() && context.menus.draft.joining.host.trim().is_empty();
    handler(move |cx| {
        let config = cx.menus.draft.private_match(cx.config, create);
        if !asks {
            return cx.start(None, config);
        }

        let Joining { name, password, .. } = config.online.unwrap_or_default();
        cx.account_requests.push(if create {
            AccountRequest::call(SearchPrivateMatch { server_name: name, password })
        } else {
            AccountRequest::JoinPrivate(name, password)
        });
    })
}
