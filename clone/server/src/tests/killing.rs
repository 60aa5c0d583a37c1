//! A real backend, in a process of its own, killed at random moments under load.

use std::collections::BTreeMap;
use std::io::{BufRead, BufReader};
use std::net::TcpListener;
use std::process::{Command, Stdio};
use std::time::Duration;

use soccar_psynet::Playlist;
use soccar_psynet::rating::{Contestant, rate};
use soccar_transport::Courier;

use super::*;
use crate::web::Serving;
use crate::{Settings, Store};

const KILLS: u64 = 50;
const CHILD: &str = "PITWALL_TEST_VICTIM";

on_both!(nothing_acknowledged_is_lost_and_no_result_counts_twice);

/// Until it is killed, or its parent has gone.
fn be_the_victim(orders: &str) -> ! {
    let (seed, database) = orders.split_once(' ').unwrap();
    let settings = Settings {
        seed: seed.parse().ok(),
        limits_rates: false,
        ..Settings::new(database.parse().unwrap())
    };
    let serving =
        Serving::start(settings, TcpListener::bind("127.0.0.1:0").unwrap(), axum::Router::new())
            .unwrap();
    println!("\nserving {}", serving.address);
    std::thread::spawn(|| std::process::exit(std::io::stdin().lines().count() as i32));
    loop {
        serving.wait(serving.backend.tick());
        std::thread::sleep(Duration::from_millis(3));
    }
}

pub struct Victim {
    process: std::process::Child,
    address: String,
    /// Closing it would break the child's pipe.
    _said: std::io::Lines<BufReader<std::process::ChildStdout>>,
}

impl Victim {
    pub fn start(site: &Site, round: u64) -> Self {
        let database = match &site.database {
            Database::Postgres(url) => url.clone(),
            other => other.to_string(),
        };
        let mut command = Command::new(std::env::current_exe().unwrap());
        command
            .args(["--nocapture", "killing::sqlite"])
            .env(CHILD, format!("{} {database}", round << 32));
        let mut process = command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
        let mut said = BufReader::new(process.stdout.take().unwrap()).lines();
        let address = said.find_map(|line| Some(line.ok()?.strip_prefix("serving ")?.to_owned()));
        Self { process, address: address.expect("it should start again"), _said: said }
    }

    pub fn peer(&self) -> Peer<Courier> {
        Peer::over(Courier::new(&self.address, Default::default()).unwrap())
    }

    /// With SIGKILL.
    pub fn kill_after(mut self, ms: u64) {
        std::thread::sleep(Duration::from_millis(ms));
        self.process.kill().and_then(|()| self.process.wait()).unwrap();
    }
}

/// Each of these three works until its connection is lost, and notes what was acknowledged.
fn sign_people_up(mut peer: Peer<Courier>, round: u64, acknowledged: &mut Vec<String>) {
    let names = (0..).map(|number| format!("Guest {round} {number}"));
    acknowledged.extend(names.take_while(|name| peer.ask(sign_up(name)).is_ok()));
}

fn play(
    mut peer: Peer<Courier>,
    ticket: &Ticket,
    [sent, acknowledged]: &mut [i64; 2],
) -> Result<(), Failure> {
    peer.resume(ticket)?;
    // The backend may have died between booking a match and telling its host.
    let mut must_rejoin = true;
    loop {
        *sent += 1;
        peer.ask(save(peer.id(), *sent, &sent.to_string()))?;
        *acknowledged = *sent;
        must_rejoin = must_rejoin
            && peer
                .ask(JoinMatch { join_type: RECONNECT.into(), ..Default::default() })
                .is_err_and(|failure| failure.kind == ErrorType::ServerNotFound);
        let _may_be_playing = peer.search(10);
    }
}

/// `results` has each match's winner, and whether that was acknowledged.
fn report(
    mut peer: Peer<Courier>,
    token: &str,
    results: &mut BTreeMap<String, (i8, bool)>,
) -> Result<(), Failure> {
    peer.register(token, "one")?;
    while peer.client.is_connected() {
        for reserve in peer.accept() {
            let winner = (reserve.match_guid.as_bytes()[0] % 2) as i8;
            results.entry(reserve.match_guid).or_insert((winner, false));
        }
        for (guid, (winning_team, is_acknowledged)) in
            results.iter_mut().filter(|(_, (_, is_acknowledged))| !is_acknowledged)
        {
            let record =
                Match { match_guid: guid.clone(), winning_team: *winning_team, ..Match::default() };
            peer.ask(RecordMatchResults { record: record.clone() })?;
            *is_acknowledged = true;
            peer.ask(RecordMatchResults { record })?;
        }
        std::thread::sleep(Duration::from_millis(1));
    }
    Ok(())
}

fn nothing_acknowledged_is_lost_and_no_result_counts_twice(site: &Site) {
    if let Ok(orders) = std::env::var(CHILD) {
        be_the_victim(&orders)
    }
    let tickets = players::<6>(
        &Local::start(Settings { seed: Some(0), ..Settings::new(site.database.clone()) }).unwrap(),
    )
    .map(|peer| peer.ticket);
    let token =
        wait(async { Store::open(&site.database).await?.new_host_token("far").await }).unwrap();
    let mut names = Vec::new();
    let mut saves = [[0; 2]; 6];
    let mut results = BTreeMap::new();
    let mut rng = fastrand::Rng::with_seed(5);
    for round in 1..=KILLS {
        let victim = Victim::start(site, round);
        let guest = victim.peer();
        let host = victim.peer();
        let peers = tickets.each_ref().map(|_| victim.peer());
        std::thread::scope(|threads| {
            threads.spawn(|| sign_people_up(guest, round, &mut names));
            threads.spawn(|| report(host, &token, &mut results));
            for ((peer, ticket), saved) in peers.into_iter().zip(&tickets).zip(&mut saves) {
                threads.spawn(|| play(peer, ticket, saved));
            }
            victim.kill_after(rng.u64(20..700));
        });
    }

    let local = Local::start(Settings {
        seed: Some(1 << 60),
        limits_rates: false,
        ..Settings::new(site.database.clone())
    })
    .unwrap();
    for name in &names {
        assert!(stranger(&local).ask(sign_in(name, PASSWORD)).is_ok(), "{name}");
    }
    let stored = local.wait(
        rows!((String,), "SELECT record FROM matches WHERE ended > 0 ORDER BY ended")
            .fetch_all(&local.backend().store.pool),
    );
    let records: Vec<Match> =
        stored.unwrap().iter().map(|(record,)| serde_json::from_str(record).unwrap()).collect();
    for (guid, (winner, _)) in results.iter().filter(|(_, (_, is_acknowledged))| *is_acknowledged) {
        assert!(
            records
                .iter()
                .any(|record| record.match_guid == *guid && record.winning_team == *winner),
            "{guid}"
        );
    }
    // Each match, rated once and in order, must lead to exactly the stored skills.
    let mut skills: BTreeMap<_, _> =
        tickets.iter().map(|ticket| (ticket.player_id, Skill::new(10))).collect();
    for record in records.iter().filter(|record| !record.no_contest) {
        let ids = [0, 1].map(|team| {
            record.players.iter().find(|player| player.last_team == team).unwrap().player_id
        });
        let [blue, orange] =
            ids.map(|id| [Contestant { skill: skills[&id].clone(), party: id.0, has_left: false }]);
        skills.extend(
            ids.into_iter().zip(
                rate(
                    Playlist::numbered(10).unwrap(),
                    [&blue, &orange],
                    record.winning_team as usize,
                )
                .concat(),
            ),
        );
    }
    for (ticket, [_, acknowledged]) in tickets.iter().zip(saves) {
        let mut peer = stranger(&local);
        peer.resume(ticket).unwrap();
        let kept = peer
            .ask(GetStorage { player_id: peer.id(), items: Vec::new() })
            .unwrap()
            .items
            .remove(0);
        assert!(kept.tick >= acknowledged && kept.data == kept.tick.to_string());
        assert_eq!(peer.skill(10), skills[&ticket.player_id]);
    }
    let saved: i64 = saves.iter().map(|[_, acknowledged]| acknowledged).sum();
    println!(
        "{KILLS} kills: {} sign-ups, {saved} saves and {} results",
        names.len(),
        results.len()
    );
    assert!(names.len() > 10 && results.len() > 10, "there was too little load to tell");
}
