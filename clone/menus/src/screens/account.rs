//! The account's own menu.

use soccar_account::AccountRequest;

use crate::parts::lists::at_right;
use crate::prelude::*;

pub const DEFINITION: Definition =
    Definition { online: Some(while_signed_in), ..Definition::new("account", page) };

fn page(Context { account, .. }: Context) -> Page {
    let mut page = sheet("ACCOUNT");
    page.scenery.push(at_right(account.name(), 20.0, GOLD, 360.0).moved(654.0, 54.0));
    let buttons = [
        button("CHANGE PASSWORD", opens(Screen::ChangePassword)),
        button(
            "EARLIER PROFILES",
            both(requests(AccountRequest::ListEarlierCopies), opens(Screen::EarlierProfiles)),
        )
        .about("Go back to a career, items and controls that the cloud had before"),
        button("DELETE ACCOUNT", opens(Screen::DeleteAccount)),
    ];
    sheet_buttons(&mut page, 110.0, buttons);
    footer(&mut page, []);
    page
}
