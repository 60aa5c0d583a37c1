//! Deleting the account.

use crate::parts::account::WHAT_GOES;
use crate::parts::sign_in::password_field;
use crate::prelude::*;

pub const DEFINITION: Definition = Definition {
    online: Some(while_signed_in),
    is_form: true,
    has_account_password: true,
    ..Definition::new("delete-account", page)
};

fn page(context: Context) -> Page {
    let mut page = sheet("DELETE ACCOUNT");
    let password = &context.menus.online.password;
    page.add(password_field("PASSWORD", 0, "To show that it is yours", password, |online| {
        &mut online.password
    }));
    let deletes =
        button("DELETE IT", confirms(Question::DeleteAccount)).enabled(!password.is_empty());
    sheet_buttons(&mut page, 164.0, [deletes]);
    page.submit = Some("delete-it".into());
    page.scenery.push(paragraph(WHAT_GOES, 16.0, 610.0, context).moved(38.0, 250.0));
    footer(&mut page, []);
    page
}
