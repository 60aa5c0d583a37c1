//! Connections that send nothing, or half a request.

use std::io::{Read, Write};
use std::net::TcpStream;

use super::*;

fn health(address: &str) -> String {
    let mut stream = TcpStream::connect(address).unwrap();
    let mut answer = String::new();
    stream.write_all(b"GET /health HTTP/1.1\r\nHost: test\r\nConnection: close\r\n\r\n").unwrap();
    stream.read_to_string(&mut answer).unwrap();
    answer
}

#[test]
fn with_5000_silent_connections_and_1024_files_health_and_a_match_carry_on() {
    let _alone = alone();
    let workdir = Workdir::new();
    // This raises the limit of the test's own process.
    soccar_ports::Files::shared();
    let limited = ["sh", "-c", "ulimit -n 1024 && exec \"$0\" \"$@\""];
    let (_serve, answer) = spawn_by(&limited, &workdir, "log", &format!("{SERVE} --minutes 0.7"));
    let url = answer["url"].as_str().unwrap();
    let ports =
        [url.trim_start_matches("http://").trim_end_matches('/'), answer["host"].as_str().unwrap()];
    let beginnings: [&[u8]; 5] = [
        b"",
        b"",
        b"GET /health HTTP/1.1\r\nHost:",
        b"\x16\x03\x01",
        b"POST /rpc/Auth/SignIn/v1 HTTP/1.1\r\nHost: test\r\nContent-Length: 99\r\n\r\n{",
    ];

    let (ratings, silent) = std::thread::scope(|threads| {
        let duellist = |name| {
            threads.spawn(move || {
                Scripted::choosing(url, name, &["Ranked 1v1", "FIND MATCH"])
                    .rating_after_a_match(10)
            })
        };
        let first = ["Ada", "Bea"].map(duellist);
        for name in &["Ada", "Bea"] {
            logs(&workdir, "log", &format!("{name} has joined."));
        }
        let connect = |number: usize| {
            let mut stream = TcpStream::connect(ports[number % 2]).unwrap();
            stream.write_all(beginnings[number % 5]).unwrap();
            assert!(!number.is_multiple_of(250) || health(ports[0]).ends_with("ok\n"));
            stream
        };
        let silent: Vec<_> = (0..5000).map(connect).collect();
        assert!(health(ports[0]).ends_with("ok\n") && !workdir.text("log").contains("ended"));
        // SEASON waits for the sign-in.
        let way_in = ["SEASON", "BACK", "BACK", "PLAY", "PRIVATE MATCH", "CREATE MATCH", "CREATE"];
        Scripted::choosing(url, "Cyd", &way_in)
            .until(|game| game.client().is_some_and(|client| client.own().is_some()));
        (first.map(|thread| thread.join().unwrap()), silent)
    });
    assert!((ratings[0] - ratings[1]).abs() > 5.0, "{ratings:?}");
    let log = workdir.text("log");
    let during = log.split("match ended").next().unwrap();
    assert!(
        ["Ada has lost", "Bea has lost", "ERROR"].iter().all(|words| !during.contains(words)),
        "{log}"
    );
    for mut stream in silent {
        stream.set_read_timeout(Some(Duration::from_secs(120))).unwrap();
        let end = stream.read_to_end(&mut Vec::new()).map_err(|error| error.kind());
        assert!(matches!(end, Ok(_) | Err(std::io::ErrorKind::ConnectionReset)), "{end:?}");
    }
}
