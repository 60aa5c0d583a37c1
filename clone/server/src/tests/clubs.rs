//! Clubs.

use soccar_psynet::ErrorType::*;

use super::*;

on_both!(a_club_is_made_joined_shown_counted_and_left);

pub fn founding(name: &str, tag: &str) -> CreateClub {
    CreateClub {
        club_name: name.into(),
        club_tag: tag.into(),
        primary_color: 0x00b5e8,
        accent_color: 0xffffff,
    }
}

fn a_club_is_made_joined_shown_counted_and_left(site: &Site) {
    let local = site.start();
    let mut host = host(&local, "one");
    let mut peers = players::<3>(&local);
    let [ada, bea, cyd] = &mut peers;
    assert_eq!(
        [("Comets", "A"), ("Comets", "<B>"), ("", "AB")]
            .map(|(name, tag)| ada.refused(founding(name, tag))),
        [ClubTagInvalid, ClubTagInvalid, ClubNameInvalid]
    );
    let club_id = ada.ask(founding(" Comets ", "hc")).unwrap().club_details.club_id;
    assert_eq!(
        [bea.refused(founding("C0METS", "XX")), ada.refused(founding("Other", "XX"))],
        [ClubNameTaken, PlayerAlreadyInClub]
    );
    assert_eq!(bea.refused(AcceptClubInvite { club_id }), ClubInviteNotFound);
    cyd.ask(BlockPlayer { player_id: ada.id() }).unwrap();
    _ = [bea.id(), cyd.id()].map(|player_id| ada.ask(InviteToClub { player_id }).unwrap());
    assert_eq!(
        [&mut *bea, cyd].map(|peer| peer.ask(GetClubInvites {}).unwrap().club_invites.len()),
        [1, 0]
    );
    bea.ask(AcceptClubInvite { club_id }).unwrap();
    assert_eq!(bea.refused(RemoveFromClub { player_id: ada.id() }), NotClubOwner);
    assert_eq!(ada.refused(LeaveClub {}), ClubOwnerCannotLeaveUnlessEmpty);

    let winner = bea.id();
    let game = book(&local, &mut host, &mut peers[1..], 10);
    let shown: Vec<_> = game
        .players
        .iter()
        .map(|place| (place.player_id == winner, &*place.club_tag, &*place.team_settings.name))
        .collect();
    assert!(shown.contains(&(true, "HC", "Comets")) && shown.contains(&(false, "", "")));
    let mut result = won_by(&game, winner);
    result.record.players = vec![MatchPlayer { player_id: winner, goals: 3, ..Default::default() }];
    _ = [(); 2].map(|()| host.ask(result.clone()).unwrap());
    let [ada, bea, cyd] = &mut peers;
    assert_eq!(
        ada.ask(GetClubStats {}).unwrap().career_stats,
        CareerStats { match_played: 1, win: 1, goal: 3, ..Default::default() }
    );

    ada.ask(SetClubOwner { player_id: winner }).unwrap();
    _ = [ada, bea].map(|peer| peer.ask(LeaveClub {}).unwrap());
    assert_eq!(cyd.refused(GetClubDetails { club_id }), ClubNotFound);
    assert_ne!(cyd.ask(founding("Comets", "HC")).unwrap().club_details.club_id, club_id);
}
