//! `pitwall serve`, `pitwall host --backend` and `pitwall backend`, with real sockets on loopback.

#![cfg(unix)]

mod economy;
mod flood;
mod tls;

use std::io::{BufRead, BufReader};
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

use pitwall_session::browser::{Chromium, Tab};
use pitwall_session::interface;
use serde_json::Value;
use soccar::{Button, Game, Input};
use soccar_host::{Live, Start};
use soccar_site::Site;
use soccar_storage::cache;
use soccar_transport::{Courier, Dialler};

use super::{Killed, Workdir};

const SIZE: [u32; 2] = [192, 108];
const SERVE: &str =
    "serve --listen 127.0.0.1:0 --host-listen 127.0.0.1:0 --database game.sqlite --log json";

/// Pages that draw in software take the whole machine, and matches and check-ins do not wait for them.
fn alone() -> std::sync::MutexGuard<'static, ()> {
    static TURN: std::sync::Mutex<()> = std::sync::Mutex::new(());
    TURN.lock().unwrap_or_else(std::sync::PoisonError::into_inner)
}

/// With its answer. Its log is the file `name`.
fn spawn(workdir: &Workdir, name: &str, arguments: &str) -> (Killed, Value) {
    spawn_by(&["env"], workdir, name, arguments)
}

/// `wrapper` is a command that runs another.
fn spawn_by(wrapper: &[&str], workdir: &Workdir, name: &str, arguments: &str) -> (Killed, Value) {
    let mut command = Command::new(wrapper[0]);
    command.args(&wrapper[1..]).args([env!("CARGO_BIN_EXE_pitwall"), "--json"]);
    command.args(arguments.split(' ')).current_dir(workdir.path("")).stdout(Stdio::piped());
    let mut child =
        Killed(command.stderr(std::fs::File::create(workdir.path(name)).unwrap()).spawn().unwrap());
    let answer = BufReader::new(child.0.stdout.take().unwrap()).lines().next().unwrap().unwrap();
    (child, serde_json::from_str(&answer).unwrap())
}

#[track_caller]
fn logs(workdir: &Workdir, name: &str, words: &str) {
    let began = Instant::now();
    while !workdir.text(name).contains(words) {
        assert!(began.elapsed() < Duration::from_secs(120), "{}", workdir.text(name));
        std::thread::sleep(Duration::from_millis(20));
    }
}

fn terminate(process: &Killed) {
    Command::new("sh").args(["-c", &format!("kill -TERM {}", process.0.id())]).status().unwrap();
}

/// A desktop game, worked through its menus. In a match, a bot drives.
struct Scripted(Live, Instant);

const PASSWORD: &str = "open sesame";

impl Scripted {
    /// It makes an account, and then chooses each of `controls`.
    fn choosing(url: &str, name: &str, controls: &[&str]) -> Self {
        let start: Start =
            toml::from_str(&format!("screen = 'online'\nname = '{name}'\nbot = 'all-star'"))
                .unwrap();
        let mut live = Live::new(&cache::assets(), &start).unwrap();
        live.line = Some(Box::new(Dialler::new("", Default::default())));
        live.set_backend(url, Box::new(Courier::new(url, Default::default()).unwrap()), None);
        let mut player = Self(live, Instant::now());
        player.choose("PASSWORD");
        for letter in PASSWORD.chars() {
            player.0.script(Input::Text(letter));
        }
        for name in ["CREATE ACCOUNT"].iter().chain(controls) {
            player.choose(name);
        }
        assert!(!player.0.is_recording(), "a password must not be recorded");
        player
    }

    #[track_caller]
    fn until(&mut self, holds: impl Fn(&Game) -> bool) {
        while !holds(self.0.game()) {
            assert!(
                self.1.elapsed() < Duration::from_secs(900),
                "{}",
                interface::tree(self.0.game(), SIZE)
            );
            self.0.advance(self.1.elapsed().as_secs_f64(), |_| {});
            self.0.commands.clear();
            std::thread::sleep(Duration::from_millis(8));
        }
    }

    fn choose(&mut self, name: &str) {
        self.until(|game| interface::find(game, name).is_ok());
        self.0.script(Input::Focus(interface::find(self.0.game(), name).unwrap().0));
        for down in [false, true, false] {
            let tick = self.0.game().ticks();
            self.0.script(Input::Button { button: Button::named("enter").unwrap(), down });
            self.until(|game| game.ticks() > tick);
        }
    }

    /// The match must end within its time.
    fn rating_after_a_match(mut self, playlist: u32) -> f64 {
        self.until(|game| game.account().skills().of(playlist).matches_played == 1);
        self.0.game().account().skills().of(playlist).mu
    }
}

#[track_caller]
fn wait(tab: &Tab, condition: &str) {
    let state = || tab.evaluate("JSON.stringify(document.body.dataset)");
    assert!(tab.wait_for(condition).unwrap(), "{condition}: {:?} {:?}", state(), tab.errors());
}

fn tap(tab: &Tab, button: &str) {
    tab.tap(Button::named(button).unwrap()).unwrap();
    tab.evaluate(
        "(async () => { for (const _ of [1, 2, 3]) await new Promise(requestAnimationFrame) })()",
    )
    .unwrap();
}

/// Says whether the control was there.
fn try_click(tab: &Tab, name: &str) -> bool {
    let aim = tab.evaluate(&format!("Array.from(soccarAim({}))", Value::from(name))).unwrap();
    let Ok(aim) = serde_json::from_value::<[f32; 2]>(aim) else { return false };
    tab.point(aim.map(|at| at * SIZE[0] as f32 / 1280.0)).unwrap();
    tap(tab, "mouse-left");
    // Otherwise the next could be the second of a double click.
    tab.let_play(0.6).unwrap();
    true
}

fn click(tab: &Tab, names: &[&str]) {
    for name in names {
        wait(tab, &format!("soccarAim({}).length > 0", Value::from(*name)));
        assert!(try_click(tab, name), "{name}");
    }
}

fn write(tab: &Tab, text: &str) {
    paste(tab, text);
    tap(tab, "enter");
}

fn paste(tab: &Tab, text: &str) {
    let paste = "dispatchEvent(new ClipboardEvent('paste', { clipboardData: data }))";
    tab.evaluate(&format!(
        "{{ const data = new DataTransfer(); data.setData('text', {}); {paste} }}",
        Value::from(text)
    ))
    .unwrap();
}

/// A page at PLAY ONLINE, with a new account.
fn signed_up(chromium: &Chromium, url: &str, name: &str) -> Tab {
    let tab = chromium.blank(SIZE).unwrap();
    tab.before_each_page(&keeping_profile(name)).unwrap();
    tab.visit(url).unwrap();
    sign_up(&tab);
    tab
}

/// A script that gives a page a profile.
fn keeping_profile(name: &str) -> String {
    let profile =
        format!("format = 1\nname = '{name}'\npreferences = {{ quality = 'low', frame_cap = 30 }}");
    format!("localStorage['soccar-profile'] ??= {}", Value::from(profile))
}

fn sign_up(tab: &Tab) {
    click(tab, &["START", "PLAY ONLINE", "PASSWORD"]);
    paste(tab, PASSWORD);
    click(tab, &["CREATE ACCOUNT"]);
    wait(tab, "document.body.dataset.account === 'friends=0 party=0 ratings=600,600,600'");
}

#[test]
fn two_pages_sign_up_befriend_form_a_party_and_finish_a_ranked_match() {
    let _alone = alone();
    let workdir = Workdir::new();
    let (_serve, answer) = spawn(&workdir, "log", &format!("{SERVE} --minutes 0.1"));
    let url = answer["url"].as_str().unwrap();
    let chromium = Chromium::launch(Site(Default::default()).into(), &[]).unwrap();
    let [ada, zoe] = &["Ada", "Zoë"].map(|name| signed_up(&chromium, url, name));
    click(ada, &["FRIENDS", "ADD A FRIEND"]);
    write(ada, "zoë");
    click(zoe, &["friends", "Ada", "ACCEPT", "BACK"]);
    wait(ada, "document.body.dataset.account.startsWith('friends=1')");
    click(ada, &["Zoë", "INVITE TO PARTY", "BACK"]);
    click(zoe, &["party", "Join Ada"]);
    wait(ada, "document.body.dataset.account.includes('party=2')");
    click(ada, &["Ranked 2v2", "FIND MATCH"]);

    let rivals = std::thread::scope(|threads| {
        let rival = |name| {
            threads.spawn(move || {
                Scripted::choosing(url, name, &["Ranked 2v2", "FIND MATCH"])
                    .rating_after_a_match(11)
            })
        };
        ["Cyd", "Dov"].map(rival).map(|thread| thread.join().unwrap())
    });
    assert!(rivals[0] == rivals[1] && rivals[0] != 25.0, "{rivals:?}");
    let account =
        format!("friends=1 party=2 ratings=600,{:.0},600", 100.0 + 20.0 * (50.0 - rivals[0]));
    for tab in [ada, zoe] {
        wait(tab, &format!("document.body.dataset.account === '{account}'"));
        wait(tab, "document.body.dataset.screen === 'rank-change'");
        assert_eq!(tab.errors(), [""; 0]);
    }
    let log = workdir.text("log");
    assert!(
        ["Ada", "Zoë"]
            .iter()
            .all(|name| log.matches(&format!("\"message\":\"{name} ")).count() == 1),
        "each only joined: {log}"
    );
    ada.visit(url).unwrap();
    wait(
        ada,
        &format!("document.body.dataset.account === '{}'", account.replace("party=2", "party=0")),
    );
    economy::watch_the_latest_match(zoe, url);
}

#[test]
fn a_client_in_python_uses_parties_skills_and_matchmaking() {
    let workdir = Workdir::new();
    let (_serve, answer) = spawn(&workdir, "log", SERVE);
    logs(&workdir, "log", "registered with the backend");
    let python = dirs::cache_dir().unwrap().join("pitwall/python/bin/python");
    workdir.borrow("bench/peers/psynet_client.py");
    let reply = workdir.command(
        python.to_str().unwrap(),
        &format!("bench/peers/psynet_client.py {}", answer["url"].as_str().unwrap()),
    );
    assert_eq!(reply.code, 0, "{}{}", reply.out, reply.err);
    logs(&workdir, "log", "\"message\":\"booked\"");
    assert!(
        workdir
            .text("log")
            .lines()
            .filter(|line| line.starts_with('{'))
            .all(|line| serde_json::from_str::<Value>(line).is_ok())
    );
}

#[test]
fn a_further_host_registers_with_a_token_and_finishes_its_match_before_it_stops() {
    let workdir = Workdir::new();
    let (mut serve, answer) = spawn(&workdir, "serve", &format!("{SERVE} --matches 1"));
    let url = answer["url"].as_str().unwrap();
    let host = format!("host --listen 127.0.0.1:0 --minutes 0.1 --backend {url} --token");
    workdir.run(2, &format!("{host} guess")).says("no such host token");
    workdir.run(3, SERVE).says("another backend is serving");
    let (_secure, _) = spawn(&workdir, "secure", &format!("{host} any").replace("http:", "https:"));
    logs(&workdir, "secure", "not registered, and will try again");
    workdir.run(2, "backend admin root --database typo.sqlite").says("there is no such database");
    let token = workdir.run(0, "backend token far --database game.sqlite --json").json();
    let (mut far, _) =
        spawn(&workdir, "far", &format!("{host} {}", token["token"].as_str().unwrap()));
    logs(&workdir, "far", "registered with the backend");

    let ratings = std::thread::scope(|threads| {
        let duellists = ["Ada", "Bea"].map(|name| {
            threads.spawn(move || {
                Scripted::choosing(url, name, &["Ranked 1v1", "FIND MATCH"])
                    .rating_after_a_match(10)
            })
        });
        logs(&workdir, "far", "Bea has joined.");
        terminate(&far);
        duellists.map(|thread| thread.join().unwrap())
    });
    assert!(far.0.wait().unwrap().success() && workdir.text("far").contains("draining"));
    assert!((ratings[0] - ratings[1]).abs() > 5.0, "{ratings:?}");

    let rows = workdir.run(0, "backend backup kept.jsonl --database game.sqlite --json").json();
    workdir.run(2, "backend backup kept.jsonl --database game.sqlite").says("exists already");
    terminate(&serve);
    assert!(serve.0.wait().unwrap().success());
    workdir
        .run(2, "backend restore kept.jsonl --database game.sqlite")
        .says("restore into a new database");
    assert_eq!(
        workdir.run(0, "backend restore kept.jsonl --database new.sqlite --json").json(),
        rows
    );
}
