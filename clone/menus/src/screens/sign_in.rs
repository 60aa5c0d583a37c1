//! Signing in, and creating an account.

use soccar_psynet::limits::LONGEST_NAME;
use soccar_psynet::limits::PASSWORD_LENGTHS;
use soccar_psynet::services::{SignIn, SignUp};

use crate::parts::lists::BAD;
use crate::parts::sign_in::{password_field, sign_in_field};
use crate::prelude::*;

pub const DEFINITION: Definition = Definition {
    online: Some(|_, account| !account.is_signed_in()),
    is_form: true,
    has_account_password: true,
    ..Definition::new("sign-in", page)
};
const HELP: &str = "An account belongs to the backend that you are playing on, and to nothing else. \
    If you forget your password, only its admin can reset it. Keep it safe, and use it nowhere else.";

fn page(context @ Context { account, menus, .. }: Context) -> Page {
    let mut page = sheet("SIGN IN");
    let is_busy = account.is_connecting();
    let mut buttons = Vec::new();
    if let Some(resumption) = account.resumption() {
        page.scenery.push(
            words(
                format!("You are {}, and are not connected.", account.name()),
                20.0,
                0xffffff,
                620.0,
            )
            .moved(36.0, 140.0),
        );
        buttons.extend([
            button("CONNECT", requests(resumption)).enabled(!is_busy),
            button("SIGN OUT", confirms(Question::SignOut)),
        ]);
    } else {
        let player_name =
            menus.online.name.clone().or(context.player.car.name.clone()).unwrap_or_default();
        let password = menus.online.password.clone();
        let name = Widget::Field {
            text: player_name.clone(),
            placeholder: "What others will see".into(),
            longest: LONGEST_NAME,
        };
        let least = format!("At least {} characters", PASSWORD_LENGTHS[0]);
        page.controls.extend([
            sign_in_field("NAME", 0, name, |online, text| online.name = Some(text)),
            password_field("PASSWORD", 1, &least, &password, |online| &mut online.password),
        ]);
        page.submit = Some("sign-in".into());
        buttons.extend([
            button(
                "SIGN IN",
                calls(SignIn { player_name: player_name.clone(), password: password.clone() }),
            ),
            button("CREATE ACCOUNT", calls(SignUp { player_name, password })),
        ]);
    }
    sheet_buttons(&mut page, 210.0, buttons);
    let mut status = paragraph(
        if is_busy { "Calling the backend…" } else { &account.error },
        18.0,
        610.0,
        context,
    );
    status.children.truncate(4);
    status.colour.multiply =
        if is_busy { status.colour.multiply } else { rgba(BAD, 1.0) / rgba(PALE, 1.0) };
    page.scenery.extend([
        status.moved(38.0, 345.0),
        paragraph(HELP, 15.0, 610.0, context).moved(38.0, 470.0),
    ]);
    footer(&mut page, []);
    page
}
