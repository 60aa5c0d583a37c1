//! Friends, blocks, parties and chat.

use soccar_psynet::facts::INVITE_S;
use soccar_psynet::pushes::PartyChange;

use super::*;
use ErrorType::*;

on_both!(friends_see_each_other_come_and_go, a_block_is_silent_and_complete);

fn friends_see_each_other_come_and_go(site: &Site) {
    let local = site.start();
    let [mut ada, mut bea] = players(&local);
    let add = |name: &str| AddFriend { player_name: name.into() };
    assert_eq!(
        [add("ada"), add("Nobody")].map(|call| ada.refused(call)),
        [CannotFriendSelf, AccountNotFound]
    );
    assert_eq!(
        ada.ask(add("BEA")).unwrap().outgoing[0].presence_state,
        Presence::Offline,
        "a request shows nothing of them"
    );
    assert_eq!(ada.refused(AcceptFriend { player_id: bea.id() }), FriendRequestNotFound);
    assert_eq!(bea.heard_names(), ["Friends/IncomingFriendRequest"]);
    assert_eq!(bea.ask(add("Ada")).unwrap().friends[0].presence_state, Presence::Online);
    assert_eq!(
        (ada.heard_names(), ada.refused(add("Bea"))),
        (vec!["Friends/FriendAcceptedRequest"], AlreadyFriends)
    );

    let send_direct_message = |to: &Peer, message: &str| SendIndividualChat {
        player_id: to.id(),
        message: message.into(),
    };
    assert_eq!(
        ["", "a\nb", &"x".repeat(121)].map(|text| ada.refused(send_direct_message(&bea, text))),
        [InvalidParameters; 3]
    );
    ada.ask(send_direct_message(&bea, "<b>hi</b> 🚀")).unwrap();
    assert!(
        matches!(&bea.heard()[..], [Push::IndividualChat(chat)] if chat.message == "<b>hi</b> 🚀" && chat.from_player.player_id == ada.id())
    );
    bea.carrier.cut();
    assert!(
        matches!(&ada.heard()[..], [Push::FriendStatusUpdate(update)] if update.from_player.presence_state == Presence::Offline)
    );
    assert_eq!(
        [(); 2].map(|()| ada.refused(send_direct_message(&bea, "hello?"))),
        [PlayerOffline, CallLimitReached]
    );
    assert_eq!(ada.ask(RemoveFriend { player_id: bea.id() }).unwrap(), Friends::default());
}

fn a_block_is_silent_and_complete(site: &Site) {
    let local = site.start();
    let [mut ada, mut bea, mut cyd] = players(&local);
    befriend(&mut ada, &mut bea);
    let party_id = party(&mut cyd, &mut bea);
    ada.ask(BlockPlayer { player_id: bea.id() }).unwrap();
    assert_eq!(bea.ask(AddFriend { player_name: "Ada".into() }).unwrap().outgoing.len(), 1);
    bea.ask(SendPartyInvite { invitee_id: ada.id(), party_id: party_id.clone() }).unwrap();
    assert_eq!(
        bea.refused(SendIndividualChat { player_id: ada.id(), message: "hi".into() }),
        AccessDenied
    );
    assert_eq!(
        (
            ada.heard(),
            ada.ask(GetFriends {}).unwrap().incoming,
            ada.ask(GetPlayerPartyInfo {}).unwrap().invites
        ),
        Default::default()
    );
    party(&mut cyd, &mut ada);
    bea.ask(SendPartyChatMessage { message: "hi".into(), party_id }).unwrap();
    assert_eq!((ada.heard().len(), cyd.heard().len()), (0, 1));
    assert_eq!(ada.ask(UnblockPlayer { player_id: bea.id() }).unwrap().incoming.len(), 1);
}

fn last_notice(peer: &mut Peer) -> (PartyChange, Vec<String>) {
    let Some(Push::PartySystem(notice)) = peer.heard().pop() else {
        panic!("no news of the party")
    };
    assert!(
        notice
            .members
            .iter()
            .enumerate()
            .all(|(index, member)| (member.role == Role::Owner) == (index == 0))
    );
    (notice.notification_type, notice.members.into_iter().map(|member| member.user_name).collect())
}

#[test]
fn a_party_has_one_leader_who_alone_kicks_and_searches() {
    let local = in_memory();
    let _host = host(&local, "one");
    let [mut ada, mut bea, mut cyd] = players(&local);
    let party_id = party(&mut ada, &mut bea);
    let join = JoinParty {
        party_id: party_id.clone(),
        join_id: ada.ask(CreateParty {}).unwrap().info.join_id,
    };
    bea.ask(SendPartyInvite { invitee_id: cyd.id(), party_id: party_id.clone() }).unwrap();
    local.advance(1000 * i64::from(INVITE_S));
    assert_eq!(
        cyd.refused(JoinParty { join_id: String::new(), ..join.clone() }),
        MissingOrExpiredInvite
    );
    assert_eq!(
        [bea.search(11), ada.search(10)].map(|outcome| outcome.unwrap_err().kind),
        [UserNotOwner, PlaylistNotAvailable]
    );
    ada.search(11).unwrap();
    cyd.ask(join.clone()).unwrap();
    assert_eq!(bea.refused(CancelMatchmaking {}), NotMatchmaking, "a newcomer ends the search");

    let kick = |member: &Peer| KickPartyMembers {
        members: vec![member.id()],
        kick_reason: 0,
        party_id: party_id.clone(),
    };
    assert_eq!([bea.refused(kick(&cyd)), ada.refused(kick(&ada))], [UserNotOwner, CannotKickSelf]);
    ada.ask(ChangePartyOwner { new_owner_id: bea.id(), party_id: party_id.clone() }).unwrap();
    bea.ask(kick(&cyd)).unwrap();
    assert_eq!(
        last_notice(&mut cyd),
        (PartyChange::PartyUserKicked, vec!["Bea".into(), "Ada".into()])
    );
    assert_eq!(cyd.refused(join), MissingOrExpiredInvite);
    drop(bea);
    assert_eq!(last_notice(&mut ada), (PartyChange::PartyUserDisconnected, vec!["Ada".into()]));
    ada.ask(LeaveParty { party_id }).unwrap();
    assert!(local.backend().lobby().parties.is_empty());
}

#[test]
fn a_party_is_full_at_eight() {
    let local = in_memory();
    let [mut leader, mut others @ ..] = players::<9>(&local);
    let PartyInfo { party_id, join_id, .. } = leader.ask(CreateParty {}).unwrap().info;
    let outcomes = others.each_mut().map(|other| {
        other
            .ask(JoinParty { party_id: party_id.clone(), join_id: join_id.clone() })
            .err()
            .map(|failure| failure.kind)
    });
    assert_eq!(outcomes, [None, None, None, None, None, None, None, Some(PartyIsFull)]);
}
