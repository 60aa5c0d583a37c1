//! The backend through its own doors, on a clock that the tests move.

/// Runs each on SQLite, and on PostgreSQL where `bench/test` has started one.
macro_rules! on_both {
    ($($test:ident),* $(,)?) => {
        mod sqlite {
            $(#[test] fn $test() { super::$test(&crate::tests::Site::sqlite()) })*
        }
        mod postgres {
            $(#[test] #[ignore = "it needs the PostgreSQL that bench/test starts"] fn $test() { super::$test(&crate::tests::Site::postgres()) })*
        }
    };
}

mod access;
mod accounts;
mod brackets;
mod browser;
mod clock;
mod clubs;
mod dashboard;
mod economy;
mod killing;
mod matches;
mod matchmaker;
mod moderation;
mod names;
mod ownership;
mod replays;
mod site;
mod social;
mod storage;
mod tournaments;
mod wallets;

use std::sync::atomic::{AtomicU16, Ordering};

use proptest::test_runner::{Config, RngSeed};
use soccar_psynet::pushes::Reserve;
use soccar_psynet::records::*;
use soccar_psynet::services::*;
use soccar_psynet::{Carrier, Client, ErrorType, Event, Failure, Push, Service};
use sqlx::{AssertSqlSafe, Connection};

use crate::Database;
use crate::local::{Local, LocalCarrier};

pub const PASSWORD: &str = "correct horse";
static NUMBERS: AtomicU16 = AtomicU16::new(1);

fn next_number() -> u16 {
    NUMBERS.fetch_add(1, Ordering::Relaxed)
}

pub fn seeded() -> Config {
    Config { rng_seed: RngSeed::Fixed(10), failure_persistence: None, ..Config::default() }
}

pub fn wait<T>(future: impl Future<Output = T>) -> T {
    tokio::runtime::Builder::new_current_thread().enable_all().build().unwrap().block_on(future)
}

/// A database with nothing in it. It must outlive its backend, whose pool opens the file again under load.
pub struct Site {
    pub database: Database,
    _folder: Option<tempfile::TempDir>,
}

impl Site {
    pub fn sqlite() -> Self {
        let folder = tempfile::tempdir().unwrap();
        Self {
            database: Database::Sqlite(folder.path().join("a folder/é?#%41.sqlite")),
            _folder: Some(folder),
        }
    }

    pub fn postgres() -> Self {
        let server = std::env::var("PITWALL_TEST_POSTGRES")
            .expect("the URL of a PostgreSQL server, without a database");
        let name = format!("test_{}_{}", std::process::id(), next_number());
        wait(async {
            let mut connection =
                sqlx::PgConnection::connect(&format!("{server}/postgres")).await.unwrap();
            sqlx::raw_sql(AssertSqlSafe(format!("CREATE DATABASE {name}")))
                .execute(&mut connection)
                .await
                .unwrap();
        });
        Self { database: Database::Postgres(format!("{server}/{name}")), _folder: None }
    }

    pub fn start(&self) -> Local {
        Local::start(Local::settings(self.database.clone(), u64::from(next_number()) << 32))
            .unwrap()
    }
}

pub fn in_memory() -> Local {
    Local::start(Local::settings(Database::Memory, 0)).unwrap()
}

/// A player or a host.
pub struct Peer<C = LocalCarrier> {
    pub client: Client,
    pub carrier: C,
    pub ticket: Ticket,
    pub pushes: Vec<Push>,
    pub lost: Option<soccar_psynet::Disconnect>,
}

impl<C: Carrier> Peer<C> {
    pub fn over(carrier: C) -> Self {
        Self {
            client: Client::default(),
            carrier,
            ticket: Ticket::default(),
            pushes: Vec::new(),
            lost: None,
        }
    }

    pub fn id(&self) -> PlayerId {
        self.ticket.player_id
    }

    pub fn pump(&mut self) -> Option<soccar_psynet::Reply> {
        let mut reply = None;
        for outgoing in self.client.outbox.drain(..) {
            self.carrier.carry(outgoing);
        }
        for event in
            self.carrier.arrivals().into_iter().filter_map(|incoming| self.client.receive(incoming))
        {
            match event {
                Event::Connected => self.lost = None,
                Event::Replied(answer) => reply = Some(answer),
                Event::Pushed(push) => self.pushes.push(push),
                Event::Lost(cause) => self.lost = Some(cause),
            }
        }
        reply
    }

    pub fn ask<S: Service>(&mut self, request: S) -> Result<S::Result, Failure> {
        let is_sent = self.client.call(&request).is_some();
        let mut reply = None;
        while is_sent
            && (self.client.is_connecting() || (reply.is_none() && self.client.is_connected()))
        {
            reply = self.pump().or(reply);
            if reply.is_none() {
                std::thread::sleep(std::time::Duration::from_millis(1));
            }
        }
        let reply = reply.ok_or(ErrorType::UnknownError.because("there is no connection"))?;
        reply.outcome.clone().map(|_| reply.result().unwrap())
    }

    #[track_caller]
    pub fn refused<S: Service>(&mut self, request: S) -> ErrorType {
        self.ask(request).err().expect("it should have been refused").kind
    }

    pub fn resume(&mut self, ticket: &Ticket) -> Result<Grant, Failure> {
        self.ticket = ticket.clone();
        self.ask(AuthPlayer {
            player_id: ticket.player_id.0.to_string(),
            auth_ticket: ticket.auth_ticket.clone(),
        })
    }

    /// Those since the last time.
    pub fn heard(&mut self) -> Vec<Push> {
        self.pump();
        std::mem::take(&mut self.pushes)
    }

    pub fn heard_names(&mut self) -> Vec<&'static str> {
        self.heard().iter().map(Push::name).collect()
    }

    pub fn skill(&mut self, playlist: u32) -> Skill {
        self.ask(GetPlayerSkill { player_id: self.id() }).unwrap().of(playlist)
    }

    pub fn search(&mut self, playlist: u32) -> Result<Estimate, Failure> {
        self.ask(StartMatchmaking { playlists: vec![playlist], ..Default::default() })
    }

    /// As a host: accepts what it has been sent.
    pub fn accept(&mut self) -> Vec<Reserve> {
        let reserves: Vec<_> = self
            .heard()
            .into_iter()
            .filter_map(
                |push| if let Push::Reserve(reserve) = push { Some(*reserve) } else { None },
            )
            .collect();
        for Reserve { match_guid, reservation_id, .. } in reserves.clone() {
            let _may_be_over = self.ask(ReservationsReady { match_guid, reservation_id });
        }
        reserves
    }

    pub fn register(&mut self, host_token: &str, machine: &str) -> Result<Nothing, Failure> {
        self.ask(CreateGameServer {
            host_token: host_token.into(),
            machine_id: machine.into(),
            address: ":7777".into(),
            ..Default::default()
        })?;
        self.ask(UpdateGameServer { max_matches: 4, ..Default::default() })
    }
}

pub fn stranger(local: &Local) -> Peer {
    Peer::over(local.carrier(next_number()))
}

pub fn sign_up(name: &str) -> SignUp {
    SignUp { player_name: name.into(), password: PASSWORD.into() }
}

pub fn sign_in(name: &str, password: &str) -> SignIn {
    SignIn { player_name: name.into(), password: password.into() }
}

pub fn player(local: &Local, name: &str) -> Peer {
    let mut peer = stranger(local);
    let ticket = peer.ask(sign_up(name)).unwrap();
    peer.resume(&ticket).unwrap();
    peer
}

pub fn players<const COUNT: usize>(local: &Local) -> [Peer; COUNT] {
    std::array::from_fn(|index| {
        player(local, ["Ada", "Bea", "Cyd", "Dov", "Eli", "Fay", "Gus", "Hal", "Ivo"][index])
    })
}

pub fn host(local: &Local, machine: &str) -> Peer {
    let mut peer = stranger(local);
    peer.register(local.backend().own_host_token(), machine).unwrap();
    peer
}

pub fn befriend(one: &mut Peer, other: &mut Peer) {
    one.ask(AddFriend { player_name: other.ticket.player_name.clone() }).unwrap();
    other.ask(AcceptFriend { player_id: one.id() }).unwrap();
    one.heard();
    other.heard();
}

/// Returns its id.
pub fn party(leader: &mut Peer, member: &mut Peer) -> String {
    let party_id = leader.ask(CreateParty {}).unwrap().info.party_id;
    leader.ask(SendPartyInvite { invitee_id: member.id(), party_id: party_id.clone() }).unwrap();
    member.ask(JoinParty { party_id: party_id.clone(), ..Default::default() }).unwrap();
    leader.heard();
    member.heard();
    party_id
}

/// Each searches, and the one match that this makes is accepted.
pub fn book(local: &Local, host: &mut Peer, searchers: &mut [Peer], playlist: u32) -> Reserve {
    for searcher in searchers.iter_mut() {
        _ = searcher.search(playlist).unwrap();
    }
    local.advance(500);
    let [reserve] = host.accept().try_into().unwrap();
    reserve
}

pub fn won_by(reserve: &Reserve, winner: PlayerId) -> RecordMatchResults {
    let winning_team =
        reserve.players.iter().find(|place| place.player_id == winner).unwrap().team as i8;
    RecordMatchResults {
        record: Match { match_guid: reserve.match_guid.clone(), winning_team, ..Match::default() },
    }
}

pub fn save(player_id: PlayerId, tick: i64, data: &str) -> SetStorage {
    SetStorage {
        player_id,
        items: vec![Stored {
            category: "Profile".into(),
            tick,
            checksum: data.len().to_string(),
            data: data.into(),
            checksum_match: false,
        }],
        keeps_earlier: false,
    }
}
