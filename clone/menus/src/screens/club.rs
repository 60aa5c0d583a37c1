//! The player's club, or the way into one.

use soccar_account::AccountRequest;
use soccar_psynet::records::{ClubDetails, ClubInvite, Colors};
use soccar_psynet::services::{GetClubDetails, GetClubStats};

use crate::parts::club::tagged;
use crate::parts::friends::friend_row;
use crate::parts::lists::{Row, add_list, person_row};
use crate::parts::online_form::flag;
use crate::parts::sheets::figures;
use crate::prelude::*;

pub const DEFINITION: Definition =
    Definition { online: Some(while_signed_in), refresh, ..Definition::new("club", page) };

fn page(context @ Context { account, .. }: Context) -> Page {
    let Some(club) = &account.known.clubs.own else {
        return without_club(context);
    };
    let stats = &account.known.clubs.stats;
    let mut page = sheet("");
    let &ClubDetails { primary_color, accent_color, .. } = club;
    page.scenery.extend([
        title(heading(tagged(club), 36.0).aligned(Align::Left).within(540.0)).moved(34.0, 54.0),
        flag(&Colors { primary_color, accent_color }, Rect::new(596.0, 34.0, 58.0, 40.0)),
    ]);
    let counts = [
        ("MATCHES", stats.match_played),
        ("WINS", stats.win),
        ("GOALS", stats.goal),
        ("ASSISTS", stats.assist),
        ("SAVES", stats.save),
        ("SHOTS", stats.shot),
    ];
    figures(&mut page, 90.0, &counts.map(|(name, count)| (name, count.to_string())));
    let rows = club.members.iter().map(|member| {
        let (role, rgb) = if member.player_id == club.owner_player_id {
            ("Owner", GOLD)
        } else {
            ("Member", PALE)
        };
        friend_row(member.player_id, &member.player_name, role, rgb)
    });
    add_list(&mut page, 176.0, rows.collect(), "");
    let own = club.clone();
    let fills = handler(move |cx| {
        let fields = &mut cx.menus.online.fields;
        fields.club = own.club_name.clone();
        fields.tag = own.club_tag.clone();
        fields.colours = [primary_color, accent_color];
    });
    let buttons = [
        button("INVITE", opens(Screen::Friends)).about("Choose a friend, and then INVITE TO CLUB"),
        button("EDIT", both(fills, opens(Screen::ClubSettings)))
            .enabled(club.owner_player_id == account.id()),
        button("LEAVE CLUB", confirms(Question::LeaveClub)),
    ];
    footer(&mut page, buttons);
    page
}

fn refresh(context: Context, tick: Tick) -> Vec<AccountRequest> {
    if tick.every(5) && context.account.known.clubs.own.is_some() {
        vec![AccountRequest::call(GetClubStats {})]
    } else {
        Vec::new()
    }
}

fn without_club(context @ Context { account, .. }: Context) -> Page {
    let mut page = sheet("CLUB");
    let help = "A club's tag stands before its members' names. When they make up a team, it plays under the club's name and colours.";
    page.scenery.push(paragraph(help, 16.0, 610.0, context).moved(38.0, 104.0));
    sheet_buttons(&mut page, 160.0, [button("CREATE A CLUB", opens(Screen::ClubSettings))]);
    let row = |&ClubInvite { club_id, ref club_name, ref club_tag, ref player_name, .. }| Row {
        id: format!("invitation-{club_id}"),
        label: club_name.clone(),
        face: person_row(
            &format!("[{club_tag}] {club_name}"),
            &format!("Invited by {player_name}"),
            GOLD,
        ),
        handler: both(calls(GetClubDetails { club_id }), opens(Screen::ClubInvitation(club_id))),
    };
    add_list(
        &mut page,
        228.0,
        account.known.clubs.invites.iter().map(row).collect(),
        "You have no invitations.",
    );
    footer(&mut page, []);
    page
}
