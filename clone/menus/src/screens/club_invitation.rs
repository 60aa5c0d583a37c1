//! An invitation to a club.

use soccar_psynet::records::ClubDetails;
use soccar_psynet::services::{AcceptClubInvite, RejectClubInvite};

use crate::parts::club::tagged;
use crate::prelude::*;

pub const DEFINITION: Definition = Definition {
    online: Some(while_signed_in),
    backdrop: Backdrop::Dark,
    is_popup: true,
    ..Definition::new("club-invitation", page)
};

fn page(context: Context) -> Page {
    let Some(Screen::ClubInvitation(club_id)) = context.menus.screen() else {
        return Page::default();
    };
    let club = Some(&context.account.known.clubs.viewed).filter(|club| club.club_id == club_id);
    let names = |club: &ClubDetails| {
        club.members.iter().map(|member| &*member.player_name).collect::<Vec<_>>().join(", ")
    };
    let body = club
        .map(|club| format!("{} has these members: {}.", tagged(club), names(club)))
        .unwrap_or_default();
    let answers = [
        ("JOIN", calls(AcceptClubInvite { club_id })),
        ("DECLINE", calls(RejectClubInvite { club_id })),
    ];
    dialog(
        context,
        "JOIN THIS CLUB?",
        &body,
        answers.map(|(label, handler)| (label, both(handler, closes()))).into(),
    )
}
