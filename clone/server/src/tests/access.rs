//! Every service in the table, tried by everyone who may not call it.

use proptest::prelude::*;
use serde_json::{Value, json};
use soccar_psynet::limits::CALLS;
use soccar_psynet::{Access, Call, Described, Frame, Keys, PING, PONG};
use soccar_psynet::{CloseReason, Disconnect};

use super::*;
use crate::Connection;

/// A socket whose frames the test makes itself.
struct Raw {
    connection: Connection,
    keys: Keys,
    number: u64,
}

fn remote() -> crate::RemoteClient {
    crate::RemoteClient {
        address: [127, 2, 0, next_number() as u8].into(),
        authority: "test".into(),
        is_secure: false,
    }
}

fn post(local: &Local, service: &str, body: Value) -> Value {
    serde_json::from_str(&local.wait(local.backend().post(service, &body.to_string(), &remote())))
        .unwrap()
}

fn grant(local: &Local, access: Access, name: &str) -> Grant {
    let answer = match access {
        Access::Host => post(
            local,
            CreateGameServer::NAME,
            json!({ "HostToken": local.backend().own_host_token(), "MachineId": name, "IP": ":1" }),
        ),
        _ => post(
            local,
            AuthPlayer::NAME,
            post(local, SignUp::NAME, json!(sign_up(name)))["Result"].take(),
        ),
    };
    serde_json::from_value(answer["Result"].clone()).unwrap()
}

impl Raw {
    fn open(local: &Local, access: Access, name: &str) -> Self {
        let grant = grant(local, access, name);
        let connection =
            local.wait(local.backend().open(&grant.session_id, &grant.psy_token)).unwrap();
        Self { connection, keys: Keys::new(&grant.request_key, &grant.response_key), number: 0 }
    }

    fn frame(&mut self, service: &Described) -> String {
        self.number += 1;
        self.keys.request(self.number, service.name, &(service.blanks)()[0].to_string())
    }

    /// The type of the error, if that is the answer.
    fn error(&mut self, local: &Local, frame: &str) -> Option<String> {
        local.clock().advance(1000);
        let answer = local.wait(self.connection.receive(frame)).unwrap();
        let answer = Frame::parse(&answer).filter(|answer| self.keys.is_backends(answer)).unwrap();
        serde_json::from_str::<Value>(answer.body).unwrap()["Error"]["Type"]
            .as_str()
            .map(String::from)
    }
}

#[test]
fn each_service_refuses_the_signed_out_the_wrong_kind_a_wrong_signature_and_a_replay() {
    let local = in_memory();
    for (index, service) in ALL.iter().enumerate() {
        let open = |access, role: &str| Raw::open(&local, access, &format!("{role} {index}"));
        let refuses = |raw: &mut Raw, frame: &str, error: &str| {
            assert_eq!(raw.error(&local, frame).as_deref(), Some(error), "{}", service.name)
        };
        for access in
            [Access::Player, Access::Host].into_iter().filter(|access| *access != service.access)
        {
            let mut wrong_kind = open(access, "wrong");
            let frame = wrong_kind.frame(service);
            refuses(&mut wrong_kind, &frame, "NotAuthorized");
        }
        let posted = post(&local, service.name, (service.blanks)()[0].clone());
        if service.access == Access::Login {
            assert!(
                ["AuthenticationFailed", "NameInvalid"]
                    .contains(&posted["Error"]["Type"].as_str().unwrap()),
                "{}",
                service.name
            );
            continue;
        }
        assert_eq!(posted["Error"]["Type"], "SessionNotActive", "{}", service.name);
        let mut own = open(service.access, "own");
        let mut other = open(service.access, "other");
        let frame = own.frame(service);
        let unsigned: Vec<_> =
            frame.split("\r\n").filter(|line| !line.starts_with("PsySig")).collect();
        let another = ALL
            .iter()
            .find(|each| each.access == service.access && each.name != service.name)
            .unwrap();
        let forgeries = [
            other.frame(service),
            unsigned.join("\r\n"),
            format!("{frame} "),
            frame.replace("X_1", "X_2"),
            frame.replace(service.name, another.name),
        ];
        for forgery in &forgeries {
            refuses(&mut own, forgery, "SignatureMismatch");
        }
        let first = own.error(&local, &frame).unwrap_or_default();
        assert!(
            !["SignatureMismatch", "RequestReplayed", "NotAuthorized", "UnknownError"]
                .contains(&&*first),
            "{}: {first}",
            service.name
        );
        refuses(&mut own, &frame, "RequestReplayed");
        refuses(&mut other, &frame, "SignatureMismatch");
    }
}

fn blank_call<C: Call>(service: &Described) -> C {
    C::parse(service.name, "{}").unwrap().unwrap()
}

/// What a player gets from a call in which every field names something of another player's.
fn error_for_the_wrong_player(call: &PlayerCall) -> Option<ErrorType> {
    use ErrorType::*;
    use PlayerCall::*;
    match call {
        SignOut(..)
        | GetBanStatus(..)
        | GetStorage(..)
        | GetEarlierCopy(..)
        | SetStorage(..)
        | GetMatchHistory(..)
        | SendIndividualChat(..) => Some(AccessDenied),
        LeaveParty(..)
        | SendPartyInvite(..)
        | ChangePartyOwner(..)
        | KickPartyMembers(..)
        | SendPartyChatMessage(..)
        | StartMatchmaking(..) => Some(PartyNotFound),
        ChangePassword(..) | DeleteAccount(..) => Some(AuthenticationFailed),
        AcceptFriend(..) => Some(FriendRequestNotFound),
        JoinParty(..) => Some(MissingOrExpiredInvite),
        CancelMatchmaking(..) => Some(NotMatchmaking),
        SearchPrivateMatch(..) => Some(NameTaken),
        JoinMatch(..) => Some(ServerNotFound),
        GetXp(..)
        | GetPlayerProducts(..)
        | GetLoadoutProducts(..)
        | UnlockContainer(..)
        | TradeIn(..)
        | RedeemCode(..)
        | GetPlayerWallet(..)
        | GetLedger(..)
        | PurchaseItem(..)
        | GetCycleData(..)
        | GetSubscriptions(..)
        | RegisterTournament(..)
        | UnsubscribeTournament(..)
        | CheckIn(..)
        | CancelTournament(..) => Some(AccessDenied),
        SetLoadout(..) | MarkSeen(..) => Some(InventoryOutOfSync),
        CreateTournament(..) => Some(NameInvalid),
        CreateClub(..) => Some(ClubNameTaken),
        UpdateClub(..) | InviteToClub(..) | LeaveClub(..) | RemoveFromClub(..)
        | SetClubOwner(..) | GetClubStats(..) => Some(ClubNotFound),
        AcceptClubInvite(..) | RejectClubInvite(..) => Some(ClubInviteNotFound),
        // These are public, or are about their caller alone.
        GetProfile(..)
        | SetRichPresence(..)
        | GetFriends(..)
        | AddFriend(..)
        | RemoveFriend(..)
        | BlockPlayer(..)
        | UnblockPlayer(..)
        | CreateParty(..)
        | GetPlayerPartyInfo(..)
        | GetActivePlaylists(..)
        | GetPopulation(..)
        | FindPrivateServer(..)
        | GetPlayerSkill(..)
        | GetPlayersSkills(..)
        | GetSkillLeaderboard(..)
        | GetLeaderboardValue(..)
        | GetStaticDataUrl(..)
        | GetStaticData(..)
        | GetDropTable(..)
        | GetTradeInFilters(..)
        | GetStandardShops(..)
        | GetShopCatalogue(..)
        | GetSchedule(..)
        | GetPublicTournaments(..)
        | GetBracket(..)
        | GetClubDetails(..)
        | GetPlayerClub(..)
        | GetClubInvites(..) => None,
    }
}

/// What a host gets from a call about another host's match.
fn error_for_the_wrong_host(call: &HostCall) -> Option<ErrorType> {
    use HostCall::*;
    match call {
        AddQuitter(..) | RecordMatchResults(..) | UploadReplay(..) => Some(ErrorType::AccessDenied),
        ReservationsReady(..) => Some(ErrorType::MatchHasConcluded),
        UpdateGameServer(..) => None,
    }
}

#[test]
fn each_service_keeps_the_wrong_player_from_what_is_anothers() {
    let local = in_memory();
    let mut own_host = host(&local, "own");
    let mut other_host = host(&local, "other");
    other_host.ask(UpdateGameServer::default()).unwrap();
    let [mut ada, mut bea, mut eve, cyd, dov] = players(&local);
    befriend(&mut ada, &mut bea);
    bea.ask(AddFriend { player_name: "Eli".into() }).unwrap();
    ada.ask(save(ada.id(), 1, "hers")).unwrap();
    ada.ask(BlockPlayer { player_id: cyd.id() }).unwrap();
    let party_id = party(&mut ada, &mut bea);
    let mut duellists = [cyd, dov];
    let game = book(&local, &mut own_host, &mut duellists, 10);
    let secret = CustomMatch {
        custom_server_name: "secret".into(),
        custom_server_password: "sesame".into(),
    };
    own_host
        .ask(UpdateGameServer {
            max_matches: 4,
            custom_matches: vec![secret],
            ..Default::default()
        })
        .unwrap();
    super::economy::give(&local, json!({ "name": "Ada", "item": "cup/prospect", "credits": 900 }));
    let club = ada.ask(super::clubs::founding("Comets", "HC")).unwrap().club_details.club_id;
    let tournament =
        crate::tournaments::schedule::official("Ours".into(), 2, local.clock().now() + 600);
    let tournament =
        ada.ask(CreateTournament { tournament, ..Default::default() }).unwrap().tournament.id;
    ada.ask(super::tournaments::entering(&ada, tournament, "")).unwrap();
    let items = ada.instances();
    ada.search(11).unwrap();
    // Every field that could name something names what is not the caller's.
    let body = json!({
        "PlayerID": ada.id(), "PlayerIDs": [ada.id()], "Players": [ada.id()], "Members": [bea.id()], "PartyMembers": [ada.id()],
        "InviteeID": duellists[0].id(), "NewOwnerID": eve.id(), "PartyID": party_id, "JoinID": "guess", "Message": "hello",
        "AuthTicket": ada.ticket.auth_ticket, "Items": save(ada.id(), 2, "his").items, "Playlists": [10], "Playlist": 10,
        "ServerName": "secret", "Password": "guess", "NewPassword": "a new password", "JoinType": "JoinPrivate", "PlayerName": "Ada",
        "MatchGuid": game.match_guid, "ReservationID": game.reservation_id, "Match": won_by(&game, duellists[0].id()).record,
        "Matches": [{ "MatchGuid": game.match_guid, "ScoreTeam1": 9 }],
        "InstanceIDs": items, "Loadout": items, "ProductInstances": items, "ClubID": club, "TournamentID": tournament, "ClubName": "Comets", "ClubTag": "HC",
    });
    let state = |ada: &mut Peer| {
        local.clock().advance(1000);
        ada.heard();
        let friends = ada.ask(GetFriends {}).unwrap();
        let saves = ada.ask(GetStorage { player_id: ada.id(), items: Vec::new() });
        let party = ada.ask(CreateParty {});
        let population = ada.ask(GetPopulation {}).unwrap();
        let seen = local.backend().lobby().matches[&game.match_guid].seen.clone();
        let own = (
            ada.items(),
            ada.balance(13),
            ada.ask(GetClubDetails { club_id: club }),
            ada.ask(GetBracket { tournament_id: tournament }),
        );
        (friends.friends, friends.blocked, saves, party, population, seen, own)
    };
    let before = state(&mut ada);
    for service in ALL {
        let expected = match service.access {
            Access::Login => continue,
            Access::Player => error_for_the_wrong_player(&blank_call(service)),
            Access::Host => error_for_the_wrong_host(&blank_call(service)),
        };
        let caller = if service.access == Access::Host { &mut other_host } else { &mut eve };
        let mut body = body.clone();
        if [RegisterTournament::NAME, UnsubscribeTournament::NAME].contains(&service.name) {
            body["TournamentID"] = tournament.to_string().into();
        }
        caller.client.send(service.name, service.access, body.to_string());
        let outcome = caller.pump().unwrap().outcome;
        assert_eq!(
            outcome.as_ref().err().map(|failure| failure.kind),
            expected,
            "{}",
            service.name
        );
        let told = outcome.map(|result| result.to_string()).unwrap_or_default();
        assert!(
            ["hers", "Online", ":7777", &party_id, &items[0]]
                .iter()
                .all(|private| !told.contains(private)),
            "{}: {told}",
            service.name
        );
        assert_eq!(state(&mut ada), before, "{}", service.name);
    }
}

#[test]
fn a_grant_opens_one_socket_once_and_soon() {
    let local = in_memory();
    let opens = |session: &str, grant: &Grant| {
        local.wait(local.backend().open(session, &grant.psy_token)).is_ok()
    };
    let [once, mixed, late] = ["Ada", "Bea", "Cyd"].map(|name| grant(&local, Access::Player, name));
    assert_eq!(
        [
            opens(&once.session_id, &once),
            opens(&once.session_id, &once),
            opens(&late.session_id, &mixed)
        ],
        [true, false, false]
    );
    local.clock().advance(31_000);
    assert!(!opens(&late.session_id, &late));
}

#[test]
fn a_flood_is_refused_and_a_socket_that_does_not_read_is_closed() {
    let local = in_memory();
    let [mut ada, mut bea] = players(&local);
    befriend(&mut ada, &mut bea);
    let answered = (0..2 * CALLS.0).filter(|_| ada.ask(GetPopulation {}).is_ok()).count();
    assert_eq!(answered as u32, CALLS.0 - 1);
    for number in 0..600 {
        local.clock().advance(1000);
        ada.ask(SetRichPresence { presence_info: number.to_string() }).unwrap();
    }
    assert_eq!(
        (bea.heard().len(), bea.lost.clone()),
        (512, Some(Disconnect::ByBackend(CloseReason::TooSlow)))
    );
}

#[test]
fn no_frame_or_body_breaks_a_socket() {
    let local = in_memory();
    let raws = std::cell::RefCell::new(
        [Access::Player, Access::Host].map(|access| Raw::open(&local, access, "Ada")),
    );
    let fields = ALL.iter().flat_map(|service| {
        (service.blanks)()[0].as_object().unwrap().keys().cloned().collect::<Vec<_>>()
    });
    let leaf = prop_oneof![
        any::<i64>().prop_map(Value::from),
        (0..14).prop_map(Value::from),
        "\\PC{0,4}|\\x00|Soccar\\|-?[0-9]{1,20}\\|0".prop_map(Value::from)
    ];
    let value = prop_oneof![leaf.clone(), prop::collection::vec(leaf, 0..3).prop_map(Value::from)];
    let body =
        prop::collection::btree_map(prop::sample::select(fields.collect::<Vec<_>>()), value, 0..5);
    let services: Vec<_> = ALL
        .iter()
        .filter(|service| service.access != Access::Login && service.name != SignOut::NAME)
        .collect();
    proptest!(Config { cases: 2000, ..seeded() }, |(service in prop::sample::select(services), body in body, rubbish in "(PsyRequestID: |PsySig:|\r\n|\\PC){0,9}")| {
        let raw = &mut raws.borrow_mut()[usize::from(service.access == Access::Host)];
        let answer = local.wait(raw.connection.receive(&rubbish));
        prop_assert!(answer.map_or_else(|reason| reason == CloseReason::MalformedFrame, |answer| answer.contains("SignatureMismatch")));
        raw.number += 1;
        let frame = raw.keys.request(raw.number, service.name, &json!(body).to_string());
        prop_assert_ne!(raw.error(&local, &frame), Some("UnknownError".into()));
        prop_assert_eq!(local.wait(raw.connection.receive(PING)), Ok(PONG.into()));
    });
}
