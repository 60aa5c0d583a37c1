//! Changing the account's password.

use soccar_psynet::limits::PASSWORD_LENGTHS;
use soccar_psynet::services::ChangePassword;

use crate::parts::sign_in::password_field;
use crate::prelude::*;

pub const DEFINITION: Definition = Definition {
    online: Some(while_signed_in),
    is_form: true,
    has_account_password: true,
    closes_when_done: true,
    ..Definition::new("change-password", page)
};

fn page(context: Context) -> Page {
    let mut page = sheet("CHANGE PASSWORD");
    let online = &context.menus.online;
    let least = format!("At least {} characters", PASSWORD_LENGTHS[0]);
    let [new_password, repeated] = online.new_password.clone();
    page.controls.extend([
        password_field("PASSWORD", 0, "The one that you have", &online.password, |online| {
            &mut online.password
        }),
        password_field("NEW PASSWORD", 1, &least, &new_password, |online| {
            &mut online.new_password[0]
        }),
        password_field("AGAIN", 2, "The new one", &repeated, |online| &mut online.new_password[1]),
    ]);
    let changes = if new_password == repeated {
        calls(ChangePassword { password: online.password.clone(), new_password })
    } else {
        handler(|cx| cx.menus.refuse("The two new passwords differ."))
    };
    sheet_buttons(&mut page, 256.0, [button("CHANGE IT", changes)]);
    page.submit = Some("change-it".into());
    let help = "This machine stays signed in, and every other is signed out.";
    page.scenery.push(paragraph(help, 16.0, 610.0, context).moved(38.0, 340.0));
    footer(&mut page, []);
    page
}
