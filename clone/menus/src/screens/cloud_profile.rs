//! The choice between this machine's profile and the cloud's, when they differ.

use soccar_account::{AccountRequest, CloudState};

use crate::prelude::*;

pub const DEFINITION: Definition = Definition {
    online: Some(|_, account| account.cloud.is_disputed()),
    back: Back::Never,
    backdrop: Backdrop::Dark,
    is_popup: true,
    ..Definition::new("cloud-profile", page)
};

fn page(context: Context) -> Page {
    let CloudState::Disputed(_, theirs) = &context.account.cloud.state else {
        return Page::default();
    };
    let body = format!(
        "Your profile here differs from the one in the cloud. Here it is {}. There it is {}. \
        The one that you keep replaces the other, with its camera and controls. \
        The other goes to ACCOUNT, EARLIER PROFILES.",
        context.player.profile.summary(),
        theirs.summary()
    );
    let keeps = |is_local| requests(AccountRequest::KeepProfile { is_local });
    let mut page = dialog(
        context,
        "WHICH PROFILE?",
        &body,
        vec![("KEEP THE CLOUD'S", keeps(false)), ("KEEP THIS ONE", keeps(true))],
    );
    let has_more = context.player.profile.career.matches > theirs.career.matches;
    page.first = has_more.then(|| "keep-this-one".into());
    page
}
