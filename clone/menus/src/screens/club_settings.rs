//! A club's name, tag and colours.

use soccar_psynet::limits::LONGEST_NAME;
use soccar_psynet::limits::TAG_LENGTHS;
use soccar_psynet::services::{CreateClub, UpdateClub};

use crate::parts::lists::centred;
use crate::parts::online_form::{colour_rows, flag, online_form};
use crate::prelude::*;

pub const DEFINITION: Definition = Definition {
    online: Some(while_signed_in),
    is_form: true,
    closes_when_done: true,
    ..Definition::new("club-settings", page)
};

fn page(context @ Context { account, .. }: Context) -> Page {
    let is_new = account.known.clubs.own.is_none();
    let mut form =
        online_form(sheet(if is_new { "CREATE A CLUB" } else { "EDIT CLUB" }), context, 100.0, 4);
    form.text("NAME", "What others will see", LONGEST_NAME, |fields| &mut fields.club);
    form.text(
        "TAG",
        &format!("{} to {} letters or digits", TAG_LENGTHS[0], TAG_LENGTHS[1]),
        TAG_LENGTHS[1],
        |fields| &mut fields.tag,
    );
    colour_rows(&mut form);
    let mut page = form.page;
    let fields = form.subject;
    page.scenery.extend([
        flag(&fields.colors(), Rect::new(284.0, 280.0, 120.0, 84.0)),
        centred(
            format!("[{}] {}", fields.tag.to_uppercase(), account.name()),
            22.0,
            0xffffff,
            600.0,
        )
        .moved(344.0, 400.0),
    ]);
    let club_name = fields.club;
    let club_tag = fields.tag;
    let [primary_color, accent_color] = fields.colours;
    let saves = if is_new {
        calls(CreateClub { club_name, club_tag, primary_color, accent_color })
    } else {
        calls(UpdateClub {
            club_name: Some(club_name),
            club_tag: Some(club_tag),
            primary_color: Some(primary_color),
            accent_color: Some(accent_color),
        })
    };
    sheet_buttons(&mut page, 476.0, [button(if is_new { "CREATE" } else { "SAVE" }, saves)]);
    footer(&mut page, []);
    page
}
