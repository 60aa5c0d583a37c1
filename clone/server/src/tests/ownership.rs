//! What a player can do to their own account: its password, its earlier saves, and its end.

use soccar_psynet::ErrorType::*;
use soccar_psynet::limits::{EARLIER_COPIES, GUESSES};
use soccar_psynet::{CloseReason, Disconnect};

use super::*;

on_both!(
    a_changed_password_signs_every_other_machine_out,
    a_deleted_account_leaves_no_name_and_other_players_matches_stay,
    earlier_saves_reach_back_past_a_mistake
);

fn changing(password: &str, new_password: &str) -> ChangePassword {
    ChangePassword { password: password.into(), new_password: new_password.into() }
}

fn a_changed_password_signs_every_other_machine_out(site: &Site) {
    let local = site.start();
    let mut ada = player(&local, "Ada");
    let elsewhere = stranger(&local).ask(sign_in("Ada", PASSWORD)).unwrap();
    assert_eq!(ada.refused(changing("a bad guess", "a new password")), AuthenticationFailed);
    assert_eq!(ada.refused(changing(PASSWORD, "short")), InvalidParameters);
    ada.ask(changing(PASSWORD, "a new password")).unwrap();
    let signs_in = |password| stranger(&local).ask(sign_in("Ada", password)).is_ok();
    assert_eq!([PASSWORD, "a new password"].map(signs_in), [false, true]);
    let resumes = |ticket| stranger(&local).resume(ticket).is_ok();
    assert_eq!([&elsewhere, &ada.ticket].map(resumes), [false, true]);
}

#[test]
fn guesses_at_a_password_are_slowed_for_someone_who_is_signed_in_too() {
    let local = in_memory();
    let mut ada = player(&local, "Ada");
    for _ in 0..GUESSES[0].0 {
        assert_eq!(
            ada.refused(DeleteAccount { password: "a bad guess".into() }),
            AuthenticationFailed
        );
    }
    assert_eq!(ada.refused(changing(PASSWORD, "a new password")), CallLimitReached);
}

fn a_deleted_account_leaves_no_name_and_other_players_matches_stay(site: &Site) {
    let local = site.start();
    let mut host = host(&local, "one");
    let mut duellists = [player(&local, "Marzipan"), player(&local, "Bea")];
    let deleting = || DeleteAccount { password: PASSWORD.into() };
    let game = book(&local, &mut host, &mut duellists, 10);
    assert_eq!(duellists[0].refused(deleting()), MatchInProgress);
    host.ask(won_by(&game, duellists[0].id())).unwrap();
    super::tournaments::hold(&local, &mut host, &mut duellists, "Open");
    super::economy::give(
        &local,
        serde_json::json!({ "name": "Marzipan", "item": "wheels/star", "credits": 9 }),
    );
    let [gone, bea] = &mut duellists;
    befriend(gone, bea);
    for tick in 1..3 {
        _ = gone.ask(save(gone.id(), tick, &format!("Marzipan {tick}"))).unwrap();
    }
    let club_id = gone.ask(super::clubs::founding("Comets", "HC")).unwrap().club_details.club_id;
    gone.ask(InviteToClub { player_id: bea.id() }).unwrap();
    bea.ask(AcceptClubInvite { club_id }).unwrap();

    gone.ask(deleting()).unwrap();
    assert_eq!(gone.lost.clone(), Some(Disconnect::ByBackend(CloseReason::AccountDeleted)));
    assert!(stranger(&local).resume(&gone.ticket).is_err());
    assert_eq!(bea.ask(GetFriends {}).unwrap().friends, []);
    assert_eq!(bea.ask(GetMatchHistory { player_id: bea.id() }).unwrap().matches.len(), 3);
    assert_eq!(bea.ask(GetClubDetails { club_id }).unwrap().club_details.owner_player_id, bea.id());
    let dump = super::storage::dump(&site.database).to_lowercase();
    let left: Vec<_> = dump.lines().filter(|line| line.contains("marzipan")).collect();
    assert!(matches!(left[..], [audit] if audit.contains("gave marzipan")), "{left:?}");
    let mut namesake = player(&local, "Marzipan");
    assert_eq!((namesake.id(), namesake.items()), (PlayerId(3), Vec::new()));
}

fn earlier_saves_reach_back_past_a_mistake(site: &Site) {
    let local = site.start();
    let mut ada = player(&local, "Ada");
    let player_id = ada.id();
    for tick in 1..=40 {
        local.advance(5000);
        let data =
            if tick <= 10 { format!("{tick:03} and a long career") } else { format!("{tick:03}") };
        ada.ask(SetStorage { keeps_earlier: tick == 21, ..save(player_id, tick, &data) }).unwrap();
    }
    let mut earlier = |before_tick| {
        ada.ask(GetEarlierCopy { player_id, category: "Profile".into(), before_tick }).unwrap()
    };
    let copies = std::iter::successors(Some(earlier(i64::MAX)), |copy| Some(earlier(copy.tick)));
    let kept: Vec<_> = copies.take_while(|copy| copy.tick > 0).map(|copy| copy.data).collect();
    assert_eq!(
        kept,
        ["039", "038", "037", "020", "010 and a long career", "001 and a long career"]
    );

    for tick in 41..=80 {
        local.advance(86_400_000);
        ada.ask(save(player_id, tick, &format!("{tick:03}"))).unwrap();
    }
    let count = local.wait(
        rows!((i64,), "SELECT COUNT(*) FROM earlier_saves").fetch_one(&local.backend().store.pool),
    );
    assert_eq!(count.unwrap().0, EARLIER_COPIES.iter().sum::<i64>());
}
