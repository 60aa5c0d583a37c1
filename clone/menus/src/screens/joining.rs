//! What is shown while a host is being called, and when it has refused or has gone.

use soccar_net::Status;
use soccar_setup::{Joining, MatchConfig, Opening};

use crate::prelude::*;

pub const DEFINITION: Definition = Definition {
    back: Back::Does(|_| backs_out()),
    backdrop: Backdrop::Black,
    ..Definition::new("joining", page)
};

fn page(context: Context) -> Page {
    let name = context.config.online.as_ref().map_or("", |joining| joining.name.trim());
    match context.online().map(|online| (online.client.status(), online.has_joined())) {
        Some((Status::Ended(why), has_played)) => {
            let again = handler(move |cx| {
                let joining = cx
                    .config
                    .online
                    .clone()
                    .map(|joining| Joining { join: joining.join || has_played, ..joining });
                cx.start(None, MatchConfig { online: joining, ..cx.config.clone() })
            });

            let title = if has_played { "DISCONNECTED" } else { "CANNOT JOIN" };
            dialog(
                context,
                title,
                &why.to_string().replace('`', "\""),
                vec![("BACK", backs_out()), ("TRY AGAIN", again)],
            )
        }
        _ => dialog(
            context,
            "JOINING",
            &format!("Calling the host of \"{name}\"…"),
            vec![("CANCEL", backs_out())],
        ),
    }
}

fn backs_out() -> Handler {
    handler(|cx| {
        // The form is filled in for every private match, and for no other.
        let is_private = cx
            .config
            .online
            .as_ref()
            .is_some_and(|joining| joining.name == cx.menus.draft.match_name());
        cx.start(
            Some(if is_private { Opening::PrivateMatch } else { Opening::Online }),
            cx.config.free_play(),
        )
    })
}
