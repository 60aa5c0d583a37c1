//! `pitwall host`, with real sockets on loopback.

#![cfg(unix)]

use std::io::{BufRead, BufReader, Write};
use std::net::{TcpListener, TcpStream, UdpSocket};
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

use soccar::net::protocol::Ending;
use soccar::net::{Route, Status};
use soccar::{Joining, Side};
use soccar_host::{Live, Start};
use soccar_storage::cache;
use soccar_transport::Dialler;

use super::{Killed, Workdir};

fn calling(host: &str) -> (Live, Instant) {
    let mut live = Live::new(&cache::assets(), &Start::default()).unwrap();
    let mut joining = Joining::to("Friday");
    joining.create = true;
    joining.team = Some(Side::Auto);
    live.line = Some(Box::new(Dialler::new(host, Default::default())));
    live.join(joining).unwrap();
    (live, Instant::now())
}

#[track_caller]
fn until((live, began): &mut (Live, Instant), holds: impl Fn(&soccar::net::Client) -> bool) {
    while !holds(live.game().client().unwrap()) {
        assert!(
            began.elapsed() < Duration::from_secs(120),
            "{:?}",
            live.game().client().unwrap().status()
        );
        live.advance(began.elapsed().as_secs_f64(), |_| {});
        std::thread::sleep(Duration::from_millis(4));
    }
}

#[test]
fn a_host_outlasts_rubbish_and_tells_its_players_when_it_stops() {
    let workdir = Workdir::new();
    let mut command = Command::new(env!("CARGO_BIN_EXE_pitwall"));
    command.args(["host", "--json", "--listen", "127.0.0.1:0"]).stdout(Stdio::piped());
    let mut host = Killed(
        command.stderr(std::fs::File::create(workdir.path("log")).unwrap()).spawn().unwrap(),
    );
    let answer = BufReader::new(host.0.stdout.take().unwrap()).lines().next().unwrap().unwrap();
    let address = serde_json::from_str::<serde_json::Value>(&answer).unwrap()["address"]
        .as_str()
        .unwrap()
        .to_owned();
    workdir.run(3, &format!("host --listen {address}")).says("cannot be listened on");

    TcpStream::connect(&address).unwrap().write_all(b"GET / HTTP/1.1\r\n\r\n").unwrap();
    UdpSocket::bind("127.0.0.1:0").unwrap().send_to(&[22; 1400], &address).unwrap();
    let mut player = calling(&address);
    until(&mut player, |client| {
        client.seat().is_some() && client.report().route == Route::DataChannel
    });
    Command::new("sh").args(["-c", &format!("kill -TERM {}", host.0.id())]).status().unwrap();
    until(&mut player, |client| *client.status() == Status::Ended(Ending::Closing));
    assert!(host.0.wait().unwrap().success());
    let log = workdir.text("log");
    assert!(
        log.contains("Player 1 has joined. game=\"friday\"") && log.contains("malformed=2"),
        "{log}"
    );
}

#[test]
fn a_host_that_is_not_there_is_named() {
    let address = TcpListener::bind("127.0.0.1:0").unwrap().local_addr().unwrap().to_string();
    let expected = Status::Ended(Ending::Unreachable(format!("nothing answers at {address}")));
    until(&mut calling(&address), |client| *client.status() == expected);
}
