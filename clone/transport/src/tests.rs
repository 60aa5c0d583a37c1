//! A host's port on loopback.

use std::io::{Read, Write};
use std::net::{Ipv4Addr, SocketAddr};
use std::sync::mpsc::{self, Sender, TryRecvError};
use std::time::Duration;

use soccar_net::Host;
use soccar_ports::{Identity, Trust};
use soccar_sim::CollisionArena;
use tungstenite::client::IntoClientRequest;

use crate::Server;
use crate::address::{Address, Tls};
use crate::channel::Channel;

const PATIENCE: Duration = Duration::from_secs(60);

/// It stops when the sender is dropped.
fn host(identity: Option<Identity>) -> (SocketAddr, Sender<()>) {
    let host = Host::new(CollisionArena::generated(), 1);
    let mut server = Server::listen((Ipv4Addr::LOCALHOST, 0).into(), host).unwrap();
    server.security.identity = identity;
    let (address, (stop, stopped)) = (server.address().unwrap(), mpsc::channel());
    std::thread::spawn(move || server.run(|_| stopped.try_recv() == Err(TryRecvError::Empty)));
    (address, stop)
}

fn parse(text: &str) -> Result<Address, String> {
    Address::parse(text, "ws", (7777, Tls::OffLoopback))
}

#[test]
fn an_address_is_read_however_it_is_written() {
    let cases = [
        (" Games.Example ", "games.example:7777", Tls::OffLoopback),
        ("ws://games.example/", "games.example:7777", Tls::IfSpoken),
        ("a:9#plain", "a:9", Tls::IfSpoken),
        ("wss://games.example/match", "games.example:443", Tls::Always),
        ("::1", "[::1]:7777", Tls::OffLoopback),
        ("[::1]:9", "[::1]:9", Tls::OffLoopback),
        (&format!("a:9#relay=1&pin={}", "ab".repeat(32)), "a:9", Tls::Always),
    ];
    for (text, server, tls) in cases {
        let address = parse(text).unwrap();
        assert_eq!((&*address.server(), address.tls), (server, tls), "{text}");
    }
    assert!(
        ["", ":7", "a:b", "a:70000", "http://a", "a#pin=ab"]
            .iter()
            .all(|text| parse(text).is_err())
    );
}

#[test]
fn a_hosts_own_certificate_is_pinned_and_then_nothing_else_will_do() {
    let folder = tempfile::tempdir().unwrap();
    let [own, again, other] =
        ["own", "own", "other"].map(|name| Identity::kept_in(&folder.path().join(name)).unwrap());
    assert_eq!(own.fingerprint, again.fingerprint);
    let ((secure, _first), (plain, _second)) = (host(Some(own.clone())), host(None));
    let list = folder.path().join("known");
    let refusal = |text: String| {
        let connected = parse(&text).unwrap().connect(&Trust::File(list.clone()), PATIENCE);
        connected.err().unwrap_or_default()
    };
    assert_eq!(refusal(format!("wss://{secure}")), "");
    assert_eq!(std::fs::read_to_string(&list).unwrap(), format!("{secure} {}\n", own.fingerprint));
    assert!(refusal(format!("{secure}#pin={}", other.fingerprint)).contains("not the one"));
    assert!(refusal(format!("wss://{plain}")).contains("does not speak TLS"));

    std::fs::write(&list, format!("{secure} {0}\n{plain} {0}\n", other.fingerprint)).unwrap();
    assert!(refusal(format!("wss://{secure}")).contains("has changed"));
    assert!(refusal(format!("wss://{plain}")).contains("no longer speaks TLS"));
    assert_eq!(refusal(format!("{secure}#pin={}", own.fingerprint)), "");
}

#[test]
fn a_host_that_is_dialled_by_name_offers_that_name_and_what_it_stands_for() {
    let (address, _stop) = host(None);
    let answer_to = |player: &str| {
        let mut request = format!("ws://{address}/").into_client_request().unwrap();
        request.headers_mut().insert("X-Forwarded-For", player.parse().unwrap());
        let stream = parse(&address.to_string()).unwrap().connect(&Trust::default(), PATIENCE);
        let (mut socket, _) = tungstenite::client(request, stream.unwrap()).unwrap();
        let (_, offer) = Channel::offer((Ipv4Addr::LOCALHOST, 9).into()).unwrap();
        // As a router would forward it, from a port that is not the host's own.
        socket.send(format!("localhost:4242\n{offer}").into()).unwrap();
        socket.read().unwrap().into_text().unwrap()
    };
    let near = answer_to("127.0.0.1");
    assert!(near.contains(" localhost 4242 typ") && near.contains(" 127.0.0.1 4242 typ"), "{near}");
    let far = answer_to("203.0.113.9");
    assert!(far.contains(" localhost 4242 typ") && !far.contains(" 127.0.0.1 4242 typ"), "{far}");
}

#[test]
fn a_browser_that_comes_to_accept_the_certificate_is_greeted() {
    let folder = tempfile::tempdir().unwrap();
    let (address, _stop) = host(Identity::kept_in(&folder.path().join("own")).ok());
    let mut stream =
        parse(&format!("wss://{address}")).unwrap().connect(&Trust::default(), PATIENCE).unwrap();
    stream.write_all(b"GET / HTTP/1.1\r\nHost: a\r\n\r\n").unwrap();
    let mut answer = Vec::new();
    let _with_no_close_notify = stream.read_to_end(&mut answer);
    let answer = String::from_utf8(answer).unwrap();
    let (head, body) = answer.split_once("\r\n\r\n").unwrap();
    assert!(body.contains("match host") && head.contains(&format!("Length: {}", body.len())));
}
