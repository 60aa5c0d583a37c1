use std::io::{BufRead, BufReader, Write};
use std::net::TcpListener;

use soccar_io::hash::sha256;

use crate::Workdir;

/// A car at rest and a ball far from it, in the layout of a real recording.
pub fn recording(rows: u32) -> String {
    let body = |who: &str| {
        ["loc_x,loc_y,loc_z,rot_x,rot_y,rot_z,rot_w,vel_x,vel_y,vel_z,ang_x,ang_y,ang_z"].map(
            |names| {
                names.split(',').map(|name| format!("{who}_{name}")).collect::<Vec<_>>().join(",")
            },
        )
    };
    let controls = "throttle,steer,pitch,yaw,roll,jump,boost,handbrake"
        .split(',')
        .map(|name| format!("player0_{name}"));
    let header = format!(
        "time,{},{},{}\n",
        body("ball")[0],
        controls.collect::<Vec<_>>().join(","),
        body("player0")[0]
    );
    let row = |tick| {
        let car = "0,0,0,0,0,false,false,false,0,0,17.01,0,0.0048,0,1,0,0,8.3,0,0,0";
        format!("{},2000,0,93,0,0,0,1,0,0,0,0,0,0,{car}\n", f64::from(tick) / 120.0)
    };
    header + &(0..rows).map(row).collect::<String>()
}

fn suite(address: Option<&str>) -> Workdir {
    let workdir = Workdir::new();
    let address = address.map_or(String::new(), |address| format!("address = '{address}'"));
    let file = format!("{{ path = 'rest.csv', sha256 = '{}' }}", sha256(recording(60).as_bytes()));
    workdir.write(
        "references/sources.toml",
        format!("[[source]]\norigin = 'a test'\nlicence = 'MIT'\n{address}\nfiles = [{file}]"),
    );
    let limit = "{ group = 'car/ground', horizon_ticks = 24, windows = 2, p90 = 0.5 }";
    workdir
        .write("checkers/rest.toml", format!("[physics]\nfiles = ['rest.csv']\nlimit = [{limit}]"));
    workdir
}

/// Answers one request on loopback, promising all of `body` but sending only `sent` bytes.
fn serve_once(body: String, sent: usize) -> String {
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    let address = format!("http://{}/", listener.local_addr().unwrap());
    std::thread::spawn(move || {
        let mut stream = listener.accept().unwrap().0;
        BufReader::new(&stream)
            .lines()
            .take_while(|line| line.as_ref().is_ok_and(|line| !line.is_empty()))
            .count();
        write!(
            stream,
            "HTTP/1.1 200 OK\r\ncontent-length: {}\r\n\r\n{}",
            body.len(),
            &body[..sent.min(body.len())]
        )
        .unwrap();
    });
    address
}

#[test]
fn a_check_is_not_run_until_its_file_is_fetched() {
    let workdir = suite(Some(&serve_once(recording(60), usize::MAX)));
    assert_eq!(
        workdir.run(1, "check --json").says("pitwall refs fetch").json()["checks"][0]["status"],
        "not-run"
    );
    workdir.run(1, "check --strict");
    workdir.run(0, "refs status").says("0 present, 1 absent");
    workdir.run(0, "refs fetch").says("1 fetched");
    workdir.run(0, "check --strict").says("1 passed");
}

#[test]
fn strict_lets_go_of_a_capture_that_only_an_owner_can_make() {
    let workdir = suite(None);
    workdir.write("checkers/holds.toml", crate::HOLDS).run(0, "check --strict").says("1 not run");
}

#[test]
fn a_broken_or_wrong_download_leaves_the_old_file_whole() {
    let cut = suite(Some(&serve_once(recording(60), 500)));
    cut.write("cache/rest.csv", "old").run(3, "refs fetch").says("cannot download");
    assert_eq!(cut.text("cache/rest.csv"), "old");
    cut.run(2, "check").says("its SHA-256 is not the one");

    cut.write("mine/rest.csv", recording(61))
        .run(2, "refs fetch --from mine")
        .says("but sources.toml lists");
    assert_eq!(cut.text("cache/rest.csv"), "old");
    cut.write("mine/rest.csv", recording(60)).run(0, "refs fetch --from mine");
    assert_eq!(std::fs::read_dir(cut.path("cache")).unwrap().count(), 1);
}

#[test]
fn physics_reports_the_drift_in_a_recording_however_it_was_saved() {
    let workdir = Workdir::new();
    let p50 = |text: String| {
        workdir.write("r.csv", text).run(0, "physics r.csv --json").json()["groups"][0]["p50"]
            .as_f64()
            .unwrap()
    };
    let at_rest = p50(recording(60));
    assert!(at_rest < 0.1);
    assert_eq!(
        p50(format!("\u{feff}{}", recording(60).to_uppercase().replace('\n', "\r\n"))),
        at_rest
    );
    assert_eq!(p50(recording(60).replace(',', ";").replace('.', ",")), at_rest);
    // The log says full throttle, and yet that the car stays put.
    assert!(p50(recording(60).replace("0,0,0,0,0,false", "1,0,0,0,0,false")) > 20.0);
}
