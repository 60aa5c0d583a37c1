//! The player's club, the way into one, and its name and colours.

use soccar_psynet::limits::{LONGEST_NAME, TAG_LENGTHS};
use soccar_psynet::records::{ClubDetails, ClubInvite, Colors};
use soccar_psynet::services::*;

use super::*;
use crate::hud::style::{GOLD, heading};
use crate::menus::dialogs::dialog;
use crate::menus::questions::{Question, confirms};

pub(super) fn tagged(club: &ClubDetails) -> String {
    format!("[{}] {}", club.club_tag, club.club_name)
}

fn without_club(sight @ Sight { account, .. }: Sight) -> Page {
    let mut page = sheet("CLUB");
    let help = "A club's tag stands before its members' names. When they make up a team, it plays under the club's name and colours.";
    page.scenery.push(paragraph(help, 16.0, 610.0, sight).moved(38.0, 104.0));
    column(
        &mut page,
        Rect::new(34.0, 160.0, 620.0, 48.0),
        [button("CREATE A CLUB", goes(Place::ClubSettings))],
    );
    let row = |&ClubInvite { club_id, ref club_name, ref club_tag, ref player_name, .. }| Row {
        id: format!("invitation-{club_id}"),
        label: club_name.clone(),
        face: person_row(
            &format!("[{club_tag}] {club_name}"),
            &format!("Invited by {player_name}"),
            GOLD,
        ),
        act: both(calls(GetClubDetails { club_id }), goes(Place::ClubInvitation(club_id))),
    };
    list(
        &mut page,
        228.0,
        account.known.clubs.invites.iter().map(row).collect(),
        "You have no invitations.",
    );
    footer(&mut page, []);
    page
}

pub(super) fn page(sight @ Sight { account, .. }: Sight) -> Page {
    let (Some(club), stats) = (&account.known.clubs.own, &account.known.clubs.stats) else {
        return without_club(sight);
    };
    let (mut page, &ClubDetails { primary_color, accent_color, .. }) = (sheet(""), club);
    page.scenery.extend([
        title(heading(tagged(club), 36.0).aligned(Align::Left).within(540.0)).moved(34.0, 54.0),
        papers::flag(&Colors { primary_color, accent_color }, Rect::new(596.0, 34.0, 58.0, 40.0)),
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
        friends::row(member.player_id, &member.player_name, role, rgb)
    });
    list(&mut page, 176.0, rows.collect(), "");
    let own = club.clone();
    let fills = act(move |turn| {
        let papers = &mut turn.menus.desk.papers;
        (papers.club, papers.tag, papers.colours) =
            (own.club_name.clone(), own.club_tag.clone(), [primary_color, accent_color]);
    });
    let buttons = [
        button("INVITE", goes(Place::Friends)).about("Choose a friend, and then INVITE TO CLUB"),
        button("EDIT", both(fills, goes(Place::ClubSettings)))
            .enabled(club.owner_player_id == account.id()),
        button("LEAVE CLUB", confirms(Question::LeaveClub)),
    ];
    footer(&mut page, buttons);
    page
}

/// What the player can do about another, for the foot of that one's page.
pub(super) fn actions(player_id: PlayerId, account: &Account) -> Vec<Control> {
    match &account.known.clubs.own {
        Some(club) if club.members.iter().all(|member| member.player_id != player_id) => {
            vec![button("INVITE TO CLUB", calls(InviteToClub { player_id }))]
        }
        Some(club) if club.owner_player_id == account.id() && player_id != account.id() => vec![
            button("MAKE OWNER", confirms(Question::HandOverClub(player_id)))
                .about("Hands your club over to them"),
            button("EXPEL", confirms(Question::Expel(player_id)))
                .about("Removes them from your club"),
        ],
        _ => Vec::new(),
    }
}

pub(super) fn settings(sight @ Sight { account, .. }: Sight) -> Page {
    let is_new = account.known.clubs.own.is_none();
    let mut form =
        papers::form(sheet(if is_new { "CREATE A CLUB" } else { "EDIT CLUB" }), sight, 100.0, 4);
    form.text("NAME", "What others will see", LONGEST_NAME, |papers| &mut papers.club);
    form.text(
        "TAG",
        &format!("{} to {} letters or digits", TAG_LENGTHS[0], TAG_LENGTHS[1]),
        TAG_LENGTHS[1],
        |papers| &mut papers.tag,
    );
    form.colours();
    let (mut page, papers) = (form.page, form.subject);
    page.scenery.extend([
        papers::flag(&papers.colors(), Rect::new(284.0, 280.0, 120.0, 84.0)),
        centred(
            format!("[{}] {}", papers.tag.to_uppercase(), account.name()),
            22.0,
            0xffffff,
            600.0,
        )
        .moved(344.0, 400.0),
    ]);
    let (club_name, club_tag, [primary_color, accent_color]) =
        (papers.club, papers.tag, papers.colours);
    let saves = match is_new {
        true => calls(CreateClub { club_name, club_tag, primary_color, accent_color }),
        false => calls(UpdateClub {
            club_name: Some(club_name),
            club_tag: Some(club_tag),
            primary_color: Some(primary_color),
            accent_color: Some(accent_color),
        }),
    };
    column(
        &mut page,
        Rect::new(34.0, 476.0, 620.0, 48.0),
        [button(if is_new { "CREATE" } else { "SAVE" }, saves)],
    );
    footer(&mut page, []);
    page
}

pub(super) fn invitation(sight: Sight) -> Page {
    let Some(Screen::Backend(Place::ClubInvitation(club_id))) = sight.menus.screen() else {
        return Page::default();
    };
    let club = Some(&sight.account.known.clubs.viewed).filter(|club| club.club_id == club_id);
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
        sight,
        "JOIN THIS CLUB?",
        &body,
        answers.map(|(label, act)| (label, both(act, closes()))).into(),
    )
}
