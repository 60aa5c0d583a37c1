//! The questions about the account itself.

use soccar_account::{AccountRequest, CloudDocument};
use soccar_psynet::services::DeleteAccount;

use super::confirmation::Confirmation;
use crate::prelude::*;

pub const WHAT_GOES: &str = "Your name, ranks, friends, items, Credits and cloud profile go for good. \
    The matches that you played stay under no name, but their replays have it for up to 30 days. \
    The profile on this machine stays too.";

pub fn deletion_question(context: Context) -> Confirmation {
    let password = context.menus.online.password.clone();
    ("DELETE YOUR ACCOUNT?", WHAT_GOES.into(), calls(DeleteAccount { password }))
}

pub fn restore_question(tick: i64, context: Context) -> Confirmation {
    let found = context.account.cloud.earlier.iter().flatten().find(|(copy, _)| copy.tick == tick);
    let (copy, summary) = found.cloned().unwrap_or_default();
    let words = format!(
        "It is {summary}. It replaces yours, with its camera and controls. Yours is kept as an earlier profile."
    );
    let restores = handler(move |cx| match CloudDocument::over(&copy.data, cx.player) {
        Some(player) => {
            *cx.player_mut() = player;
            cx.account_requests.push(AccountRequest::KeepProfile { is_local: true });
            cx.menus.close();
            cx.menus.toast("That profile is yours again.");
        }
        None => cx.menus.refuse("This version of the game cannot use that profile."),
    });
    ("GO BACK TO THIS PROFILE?", words, restores)
}
