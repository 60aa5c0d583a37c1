//! Redeeming a code.

use soccar_psynet::limits::CODE_LENGTHS;
use soccar_psynet::services::RedeemCode;

use crate::parts::online_form::online_form;
use crate::prelude::*;

pub const DEFINITION: Definition = Definition {
    online: Some(while_signed_in),
    is_form: true,
    closes_when_done: true,
    ..Definition::new("redeem-code", page)
};

fn page(context @ Context { account, menus, .. }: Context) -> Page {
    let mut form = online_form(sheet("REDEEM CODE"), context, 110.0, 1);
    form.text("CODE", "Letters and digits", 2 * CODE_LENGTHS[1], |fields| &mut fields.code);
    let mut page = form.page;
    let code = menus.online.fields.code.clone();
    let help = "Codes come from whoever runs this backend. Each works once for you. Case, spaces and dashes do not matter.";
    page.scenery.push(paragraph(help, 16.0, 610.0, context).moved(38.0, 250.0));
    let is_typed = !code.trim().is_empty();
    sheet_buttons(
        &mut page,
        164.0,
        [button("REDEEM", calls(RedeemCode { player_id: account.id(), code })).enabled(is_typed)],
    );
    page.submit = Some("redeem".into());
    footer(&mut page, []);
    page
}
