//! The earlier copies of the cloud's profile, any of which can be restored.

use crate::parts::lists::{Row, add_list};
use crate::parts::sheets::{ago, two_lines};
use crate::prelude::*;

pub const DEFINITION: Definition =
    Definition { online: Some(while_signed_in), ..Definition::new("earlier-profiles", page) };

fn page(Context { account, player, .. }: Context) -> Page {
    let mut page = sheet("EARLIER PROFILES");
    let now = format!("Yours is now {}.", player.profile.summary());
    page.scenery.push(words(now, 16.0, PALE, 620.0).moved(36.0, 104.0));
    let copies = account.cloud.earlier.iter().flatten();
    let rows = (1..).zip(copies).map(|(number, (copy, summary))| {
        let until = format!("Replaced {}", ago(account.time() - copy.replaced_at).to_lowercase());
        Row {
            id: format!("copy-{number}"),
            label: String::new(),
            face: two_lines([summary, &until], ["RESTORE", ""], GOLD),
            handler: confirms(Question::RestoreProfile(copy.tick)),
        }
    });
    let is_known = account.cloud.earlier.is_some();
    add_list(
        &mut page,
        128.0,
        rows.collect(),
        if is_known { "The cloud has none yet." } else { "" },
    );
    footer(&mut page, []);
    page
}
