//! The manual's first command, with its players on another machine, and someone listening in.

use pitwall_session::network::namespace;
use soccar::{Joining, Side};
use soccar_storage::cache;
use soccar_storage::content::ContentPaths;

use super::*;

const SERVER: &str = "10.77.0.1";
const MATCH_PASSWORD: &str = "speak friend";

fn shell(script: &str) {
    assert!(Command::new("sh").args(["-ec", script]).status().unwrap().success(), "{script}");
}

/// Makes a second namespace, joined to this one by the interface `near`. It lasts as long as the process.
fn far_machine() -> Killed {
    let mut holder = Command::new("unshare");
    holder
        .args(["--net", "sh", "-c", "echo && exec cat"])
        .stdin(Stdio::piped())
        .stdout(Stdio::piped());
    let mut holder = Killed(holder.spawn().unwrap());
    BufReader::new(holder.0.stdout.take().unwrap()).lines().next();
    let id = holder.0.id();
    shell(&format!(
        "ip link add near type veth peer name far netns {id}
        ip address add 10.77.0.2/24 dev near; ip link set near up; ip route add default via {SERVER}
        nsenter --target {id} --net sh -ec 'ip address add {SERVER}/24 dev far; ip link set far up; ip link set lo up'"
    ));
    holder
}

/// As someone who had a profile at the http:// address, and who accepts the certificate when asked.
fn arriving(chromium: &Chromium, name: &str) -> Tab {
    let tab = chromium.blank(SIZE).unwrap();
    tab.before_each_page(&format!("if (location.protocol === 'http:') {}", keeping_profile(name)))
        .unwrap();
    tab.evaluate(&format!("location = 'http://{SERVER}:8120/'")).unwrap();
    wait(&tab, "document.getElementById('proceed-link')");
    tab.evaluate("document.getElementById('proceed-link').click()").unwrap();
    wait(&tab, "document.body?.dataset.state === 'playing'");
    assert_eq!(tab.evaluate("location.href").unwrap(), format!("https://{SERVER}:8120/"));
    sign_up(&tab);
    tab
}

#[test]
fn two_pages_and_the_desktop_play_over_tls_and_a_capture_has_no_password() {
    let _alone = alone();
    let workdir = Workdir::new();
    // Building the page may need the network.
    Site::build(&cache::assets(), &ContentPaths::default()).unwrap();
    if namespace::rerun(
        "backend::tls::two_pages_and_the_desktop_play_over_tls_and_a_capture_has_no_password",
    ) {
        return;
    }
    if !namespace::is_inside() {
        return eprintln!("not run: this machine allows no network namespace");
    }
    let far = far_machine();
    let mut listening = Command::new("tshark");
    listening
        .args(["-i", "near", "-f", "port 8120 or port 7777 or port 7778", "-w", "capture"])
        .current_dir(workdir.path(""));
    let mut listener = Killed(
        listening.stderr(std::fs::File::create(workdir.path("tshark")).unwrap()).spawn().unwrap(),
    );
    logs(&workdir, "tshark", "Capture started");
    let there = ["nsenter", "--net", "--target", &far.0.id().to_string()];
    let command = "serve --listen 0.0.0.0:8120 --database game.sqlite --minutes 0.1";
    let (_serve, answer) = spawn_by(&there, &workdir, "log", command);
    assert_eq!(answer["url"], "https://0.0.0.0:8120/");

    let reaching = format!("--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE {SERVER}");
    let chromium = Chromium::launch(Site(Default::default()).into(), &[&reaching]).unwrap();
    let tabs = ["Ada", "Zoë"].map(|name| arriving(&chromium, name));
    for tab in &tabs {
        click(tab, &["Ranked 2v2", "FIND MATCH"]);
    }
    std::thread::scope(|threads| {
        for name in ["Cyd", "Dov"] {
            threads.spawn(move || {
                let mut player = Scripted::choosing(
                    &format!("{SERVER}:8120"),
                    name,
                    &["Ranked 2v2", "FIND MATCH"],
                );
                player.until(|game| {
                    game.client().is_some_and(|client| {
                        client.report().route == soccar::net::Route::DataChannel
                    })
                });
                player.until(|game| game.cues().sounds().any(|id| id.contains("engine")));
                assert_ne!(player.rating_after_a_match(11), 25.0);
            });
        }
        for tab in &tabs {
            wait(tab, "document.body.dataset.online?.startsWith('data-channel members=4')");
            tab.evaluate("hooks.peak = 0").unwrap();
            wait(tab, "hooks.peak > 0");
        }
    });
    for tab in &tabs {
        wait(tab, "!document.body.dataset.account.includes('600,600,600')");
        assert_eq!(tab.errors(), [""; 0]);
    }

    let mut owner = Scripted::choosing(&format!("{SERVER}:8120"), "Eli", &[]);
    let mut joining = Joining::to("Friday");
    joining.create = true;
    joining.team = Some(Side::Auto);
    joining.host = SERVER.into();
    joining.password = MATCH_PASSWORD.into();
    let _plain = spawn_by(&there, &workdir, "plain", "host --listen 0.0.0.0:7778 --behind-proxy");
    let mut mistaken = joining.clone();
    mistaken.host = format!("{SERVER}:7778");
    owner.0.join(mistaken).unwrap();
    let status = |game: &Game| format!("{:?}", game.client().map(|client| client.status()));
    owner.until(|game| status(game).contains("does not speak TLS"));
    owner.0.join(joining).unwrap();
    owner.until(|game| game.client().is_some_and(|client| client.seat().is_some()));
    tabs[0]
        .evaluate(&format!("location = '/?join=Friday&team=auto#password={MATCH_PASSWORD}'"))
        .unwrap();
    owner.until(|game| game.client().is_some_and(|client| client.lineup().members.len() == 2));
    assert_eq!(tabs[1].evaluate("fetch('/metrics').then((reply) => reply.status)").unwrap(), 401);

    terminate(&listener);
    listener.0.wait().unwrap();
    let [capture, log] =
        ["capture", "log"].map(|name| String::from_utf8_lossy(&workdir.read(name)).into_owned());
    assert!(
        capture.len() > 5_000_000 && capture.contains("GET / HTTP/1.1"),
        "the first request is in the clear"
    );
    for secret in [PASSWORD, MATCH_PASSWORD, "speak%20friend", "Password", "AuthTicket"] {
        assert!(!capture.contains(secret) && !log.contains(secret), "{secret}");
    }
    assert!(
        ["Ada", "Zoë"].iter().all(|name| log.contains(&format!("{name} has joined."))),
        "{log}"
    );
}
