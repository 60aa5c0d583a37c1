//! Booked matches, with a backend that the test plays.

mod recordings;
mod tournaments;

use soccar_psynet::facts::{JOIN_S, RECONNECT_S};
use soccar_psynet::pushes::Reserve;
use soccar_psynet::records::{Grant, Match, Nothing, Place};
use soccar_psynet::services::{CreateGameServer, HostCall, UploadReplay};
use soccar_psynet::{Call, Carrier, Frame, Incoming, Keys, Outgoing, PONG, PlayerId, envelope};

use super::*;
use crate::facts::SECOND;
use crate::{Agent, Status};

#[derive(Default)]
struct Backend {
    arrived: Vec<Incoming>,
    quitters: Vec<i64>,
    results: Vec<Match>,
    /// So many results are met with a closed socket.
    failures: usize,
    /// Each with the number of results that had come before it.
    parts: Vec<(UploadReplay, usize)>,
    /// So many parts are met with a closed socket, and then so many with silence.
    lost_parts: [usize; 2],
}

impl Carrier for Backend {
    fn carry(&mut self, outgoing: Outgoing) {
        let answer = match outgoing {
            Outgoing::Post { .. } => Incoming::Posted(Ok(envelope(Ok(&Grant {
                use_web_socket: true,
                ..Grant::default()
            })))),
            Outgoing::Open { .. } => Incoming::Opened,
            Outgoing::Close => return,
            Outgoing::Text(text) => {
                let frame = Frame::parse(&text).unwrap();
                match frame
                    .header("PsyService")
                    .and_then(|service| HostCall::parse(service, frame.body))
                {
                    None => return self.arrived.push(Incoming::Text(PONG.into())),
                    Some(Ok(HostCall::AddQuitter(call, _))) => self.quitters.push(call.player_id.0),
                    Some(Ok(HostCall::RecordMatchResults(call, _))) => {
                        self.results.push(call.record);
                        if self.results.len() <= self.failures {
                            return self
                                .arrived
                                .push(Incoming::Closed(soccar_psynet::Disconnect::Closed));
                        }
                    }
                    Some(Ok(HostCall::UploadReplay(call, _))) => {
                        self.parts.push((call, self.results.len()));
                        if self.parts.len() <= self.lost_parts[0] {
                            return self
                                .arrived
                                .push(Incoming::Closed(soccar_psynet::Disconnect::Closed));
                        } else if self.parts.len() <= self.lost_parts.iter().sum() {
                            return;
                        }
                    }
                    _ => {}
                }
                Incoming::Text(Keys::new("", "").response(
                    frame.header("PsyRequestID").unwrap(),
                    0,
                    &envelope(Ok(&Nothing {})),
                ))
            }
        };
        self.arrived.push(answer);
    }

    fn arrivals(&mut self) -> Vec<Incoming> {
        std::mem::take(&mut self.arrived)
    }
}

struct Duel {
    table: Table,
    agent: Agent,
    backend: Backend,
}

impl Duel {
    /// Ranked, between players 1 and 2, whose passwords are their numbers. Those in `coming` come.
    fn new(coming: &[&str]) -> Self {
        Self::in_playlist(10, coming)
    }

    fn in_playlist(playlist: u32, coming: &[&str]) -> Self {
        let mut duel = Self {
            table: Table::new(),
            agent: Agent::new(CreateGameServer::default(), "stadium"),
            backend: Backend::default(),
        };
        duel.run(1);
        duel.reserve("duel", playlist, &[1, 2]);
        for password in coming.iter() {
            _ = duel.come(password);
        }
        duel.run(5);
        duel
    }

    /// Odd numbers are blue.
    fn reserve(&mut self, guid: &str, playlist: u32, ids: &[u8]) {
        let place = |id: &u8| Place {
            player_id: PlayerId((*id).into()),
            player_name: format!("Player {id}"),
            team: (id - 1) % 2,
            tier: 0,
            join_password: id.to_string(),
            ..Place::default()
        };
        let reserve = Reserve {
            match_guid: guid.into(),
            playlist,
            players: ids.iter().map(place).collect(),
            is_new: true,
            team_size: ids.len().div_ceil(2) as u8,
            ..Reserve::default()
        };
        let body = serde_json::to_string(&reserve).unwrap();
        let push = Keys::new("", "").push("GameServer/Reserve", 0, &body);
        self.backend.arrived.push(Incoming::Text(push));
        self.run(1);
    }

    fn come(&mut self, password: &str) -> &Client {
        self.table.seat(Hello {
            password: password.into(),
            side: Some(Side::Spectator),
            ..hello("duel", "Impostor")
        })
    }

    fn run(&mut self, seconds: u32) {
        for _ in 0..seconds * SECOND {
            self.table.run(1);
            self.agent.tick(&mut self.table.host, &mut self.backend);
        }
    }

    /// Whether it was no contest, the winners, and who had left.
    fn outcome(&self) -> (bool, i8, &[i64]) {
        let [result] = &self.backend.results[..] else { panic!("{:?}", self.backend.results) };
        (result.no_contest, result.winning_team, &self.backend.quitters)
    }
}

#[test]
fn a_password_decides_the_name_and_the_seat_and_nobody_is_admin() {
    let mut duel = Duel::new(&["2", "1"]);
    let own = duel.table.clients[0].0.own().unwrap();
    assert_eq!((&*own.driver.name, own.seat), ("Player 2", Some(1)));
    assert_eq!(*duel.come("").status(), Status::Ended(Ending::NoSuchMatch));
    for request in [
        Request::Side(Side::Spectator),
        Request::Admin(Admin::Score(soccar_sim::Team::Orange, 9)),
        Request::Admin(Admin::Restart),
    ] {
        duel.table.clients[0].0.ask(request);
    }
    duel.run(1);
    assert_eq!((duel.table.host.dropped.forbidden, duel.table.clients[0].0.seat()), (3, Some(1)));
    assert_eq!(duel.come("2").seat(), Some(1));
    assert_eq!(*duel.table.clients[0].0.status(), Status::Ended(Ending::Replaced));
}

#[test]
fn one_who_never_comes_cancels_the_match_and_alone_is_blamed() {
    let mut duel = Duel::new(&["1"]);
    duel.run(JOIN_S);
    assert_eq!(duel.outcome(), (true, -1, &[2][..]));
    assert_eq!(
        (duel.table.clients[0].0.status(), duel.table.host.matches().len()),
        (&Status::Ended(Ending::Concluded), 0)
    );
}

#[test]
fn one_who_stays_away_forfeits_but_a_host_that_loses_everyone_blames_nobody() {
    for (staying, outcome) in [(1, (false, 0, &[2][..])), (0, (true, -1, &[]))] {
        let mut duel = Duel::new(&["1", "2"]);
        duel.table.clients.truncate(staying);
        duel.run(RECONNECT_S);
        assert!(duel.backend.results.is_empty());
        duel.run(12);
        assert_eq!(duel.outcome(), outcome);
    }
}

#[test]
fn a_ranked_team_that_plays_on_keeps_a_seat_for_longer() {
    let mut duel = Duel::new(&["1", "2"]);
    duel.reserve("doubles", 11, &[3, 4, 5, 6]);
    for password in ["3", "4", "5", "6"] {
        _ = duel.table.seat(Hello { password: password.into(), ..hello("doubles", "Anyone") });
    }
    duel.run(5);
    duel.table.clients.pop();
    duel.run(RECONNECT_S + 20);
    assert!(duel.backend.quitters.is_empty());
    let back = duel.table.seat(Hello { password: "6".into(), ..hello("doubles", "Anyone") });
    assert_eq!(back.seat(), Some(3));
}

#[test]
fn booked_matches_take_the_arenas_by_turns() {
    let mut duel = Duel::new(&[]);
    duel.agent.rotate_through(["park", "dome"]);
    for (guid, arena) in [("a", "park"), ("b", "dome"), ("c", "park")] {
        duel.reserve(guid, 10, &[1, 2]);
        let client = duel.table.seat(Hello { password: "1".into(), ..hello(guid, "Guest") });
        assert_eq!(client.terms().unwrap().arena, arena);
    }
}

#[test]
fn a_result_is_sent_until_it_is_acknowledged() {
    let mut duel = Duel::new(&["1", "2"]);
    duel.backend.failures = 2;
    duel.table.host.stage("duel", |play| play.concede(soccar_sim::Team::Blue));
    duel.run(1);
    assert!(!duel.agent.is_settled());
    duel.run(20);
    assert!(
        duel.agent.is_settled() && duel.backend.results == vec![duel.backend.results[0].clone(); 3]
    );
}

#[test]
fn a_player_whom_the_backend_removes_cannot_come_back_and_forfeits() {
    let mut duel = Duel::new(&["1", "2"]);
    let body = serde_json::json!({ "MatchGuid": "duel", "PlayerID": PlayerId(2) }).to_string();
    let push = Keys::new("", "").push("GameServer/RemovePlayer", 0, &body);
    duel.backend.arrived.push(Incoming::Text(push));
    duel.run(1);
    assert!(matches!(duel.table.clients[1].0.status(), Status::Ended(_)));
    assert!(matches!(duel.come("2").status(), Status::Ended(_)));
    duel.run(12);
    assert_eq!(duel.outcome(), (false, 0, &[2][..]));
}
