//! What a backend costs: memory for 2,000 signed-in sockets, a signed read beside a bare echo, and a
//! matchmaking pass. `bench/speed` runs it, on Linux. Each server is this program again, in a process of its own.

use std::io::{BufRead, BufReader};
use std::net::TcpListener;
use std::process::{Child, Command, Stdio};
use std::time::{Duration, Instant};

use axum::extract::ws::WebSocketUpgrade;
use futures_util::future::try_join_all;
use futures_util::{SinkExt, StreamExt};
use soccar_psynet::records::{Grant, Ticket};
use soccar_psynet::services::{AuthPlayer, GetFriends, GetPlayerSkill, SignUp};
use soccar_psynet::{Keys, PlayerId, Playlist, Service, VERSION, build_id};
use soccar_server::matchmaker::{Seeker, pass};
use soccar_server::web::Serving;
use soccar_server::{Database, Settings};
use tokio::net::TcpStream;
use tokio_tungstenite::WebSocketStream;
use tungstenite::client::IntoClientRequest;

const SOCKETS: usize = 2000;
/// So many sockets each keep one request in flight, for so long, so many times over.
const LOAD: (usize, Duration, usize) = (64, Duration::from_secs(3), 3);

type Outcome<T> = Result<T, Box<dyn std::error::Error>>;
type Socket = WebSocketStream<TcpStream>;

/// Until its standard input closes.
fn serve(database: &str) -> Outcome<()> {
    // The same buffers as the backend's, which suit an echo of small frames too.
    let echo = async |upgrade: WebSocketUpgrade| {
        upgrade.read_buffer_size(2048).write_buffer_size(0).on_upgrade(async |mut socket| {
            while let Some(Ok(message)) = socket.recv().await
                && socket.send(message).await.is_ok()
            {}
        })
    };
    let settings =
        Settings { limits_rates: false, ..Settings::new(Database::Sqlite(database.into())) };
    let serving = Serving::start(
        settings,
        TcpListener::bind("127.0.0.1:0")?,
        axum::Router::new().route("/echo", axum::routing::get(echo)),
    )?;
    println!("{}", serving.address);
    std::io::stdin().lines().for_each(drop);
    Ok(())
}

fn megabytes(server: &Child, field: &str) -> Outcome<f64> {
    let status = std::fs::read_to_string(format!("/proc/{}/status", server.id()))?;
    let line = status.lines().find_map(|line| line.strip_prefix(field)).ok_or("no such field")?;
    Ok(line.trim().trim_end_matches(" kB").parse::<f64>()? * 1024.0 / 1e6)
}

fn post<S: Service>(address: &str, request: S) -> Outcome<S::Result> {
    let agent = ureq::Agent::config_builder().proxy(None).build().new_agent();
    let posting = agent
        .post(format!("http://{address}/rpc/{}", S::NAME.replace(' ', "/")))
        .header("PsyBuildID", build_id(VERSION).to_string());
    let answer = posting.send(serde_json::to_string(&request)?)?.body_mut().read_to_string()?;
    Ok(serde_json::from_value(
        serde_json::from_str::<serde_json::Value>(&answer)?["Result"].take(),
    )?)
}

async fn connect(address: &str, path: &str, grant: &Grant) -> Outcome<Socket> {
    let mut request = format!("ws://{address}{path}").into_client_request()?;
    request.headers_mut().insert("PsySessionID", grant.session_id.parse()?);
    request.headers_mut().insert("PsyToken", grant.psy_token.parse()?);
    let stream = TcpStream::connect(address).await?;
    let config = tungstenite::protocol::WebSocketConfig::default().read_buffer_size(4096);
    stream.set_nodelay(true)?;
    Ok(tokio_tungstenite::client_async_with_config(request, stream, Some(config)).await?.0)
}

struct Caller {
    socket: Socket,
    keys: Keys,
    id: PlayerId,
    calls: u64,
}

impl Caller {
    async fn ask<S: Service>(&mut self, request: &S, expected: &str) -> Outcome<()> {
        self.calls += 1;
        self.socket
            .send(self.keys.request(self.calls, S::NAME, &serde_json::to_string(request)?).into())
            .await?;
        let answer = self.socket.next().await.ok_or("it has closed")??;
        if answer.to_text()?.contains(expected) { Ok(()) } else { Err(answer.to_string().into()) }
    }
}

/// Linux counts it in hundredths.
fn cpu_s(server: &Child) -> Outcome<f64> {
    let stat = std::fs::read_to_string(format!("/proc/{}/stat", server.id()))?;
    let fields = stat.rsplit(')').next().unwrap_or_default().split_whitespace();
    Ok(fields.skip(11).take(2).map(str::parse::<f64>).sum::<Result<f64, _>>()? / 100.0)
}

/// Answers a second, and for each second of the server's own time, since the caller may be what holds them back.
async fn rate<S: Service>(
    server: &Child,
    callers: &mut [Caller],
    request: fn(PlayerId) -> S,
    expected: &str,
) -> Outcome<[f64; 2]> {
    let began = Instant::now();
    let used_s = cpu_s(server)?;
    let counts = try_join_all(callers.iter_mut().map(async |caller| {
        let request = request(caller.id);
        let first = caller.calls;
        while began.elapsed() < LOAD.1 {
            caller.ask(&request, expected).await?;
        }
        Outcome::Ok(caller.calls - first)
    }));
    let answers = counts.await?.iter().sum::<u64>() as f64;
    Ok([answers / began.elapsed().as_secs_f64(), answers / (cpu_s(server)? - used_s)])
}

fn median(mut values: Vec<f64>) -> f64 {
    values.sort_by(f64::total_cmp);
    values[values.len() / 2]
}

async fn sockets() -> Outcome<()> {
    let folder = tempfile::tempdir()?;
    let mut server = Command::new(std::env::current_exe()?)
        .arg(folder.path().join("backend.sqlite"))
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .spawn()?;
    let address = BufReader::new(server.stdout.take().ok_or("no output")?)
        .lines()
        .next()
        .ok_or("it did not start")??;
    let idle_mb = megabytes(&server, "VmRSS:")?;
    let mut callers = Vec::new();
    let mut echoes = Vec::new();
    for number in 0..SOCKETS {
        let Ticket { player_id: id, auth_ticket, .. } = post(
            &address,
            SignUp { player_name: format!("Player {number}"), password: "a password".into() },
        )?;
        let grant = post(&address, AuthPlayer { player_id: id.into(), auth_ticket })?;
        callers.push(Caller {
            socket: connect(&address, "/ws", &grant).await?,
            keys: Keys::new(&grant.request_key, &grant.response_key),
            id,
            calls: 0,
        });
        if number % 200 == 199 {
            try_join_all(callers.iter_mut().map(|caller| caller.ask(&GetFriends {}, "Incoming")))
                .await?;
        }
    }
    let [now_mb, peak_mb] = [megabytes(&server, "VmRSS:")?, megabytes(&server, "VmHWM:")?];
    println!(
        "{SOCKETS} signed-in sockets: {now_mb:.0} MB resident, {peak_mb:.0} MB at most, from {idle_mb:.0} MB with none"
    );

    callers.truncate(LOAD.0);
    for caller in &callers {
        echoes.push(Caller {
            socket: connect(&address, "/echo", &Grant::default()).await?,
            keys: caller.keys.clone(),
            id: caller.id,
            calls: 0,
        });
    }
    let skill = |player_id| GetPlayerSkill { player_id };
    let mut rates = <[Vec<[f64; 2]>; 3]>::default();
    for _ in 0..LOAD.2 {
        rates[0].push(rate(&server, &mut echoes, skill, "PlayerID").await?);
        rates[1].push(rate(&server, &mut callers, skill, "Sigma").await?);
        rates[2].push(rate(&server, &mut callers, |_| GetFriends {}, "Incoming").await?);
    }
    let rates =
        rates.map(|runs| [0, 1].map(|kind| median(runs.iter().map(|run| run[kind]).collect())));
    let names = [
        "a bare echo of the same frames",
        "a signed read of skills, from memory",
        "a signed read of friends, from SQLite",
    ];
    for (name, [rate, by_cpu]) in names.into_iter().zip(rates) {
        println!(
            "{name}: {rate:.0} a second, {:.2} of the echo's; {by_cpu:.0} for each second of the server's time, {:.2}",
            rate / rates[0][0],
            by_cpu / rates[0][1]
        );
    }
    drop(server.stdin.take());
    Ok(server.wait().map(drop)?)
}

fn passes() {
    let mut dice = fastrand::Rng::with_seed(6);
    for playlist in Playlist::all().filter(|playlist| playlist.is_ranked) {
        let mut timed = |count: usize| {
            let mut seeker = |_| Seeker {
                size: 1 + dice.usize(..playlist.team_size) * usize::from(dice.bool()),
                mu: 5.0 + 30.0 * (dice.f64() + dice.f64()),
                waited_s: dice.u32(..60),
            };
            let seekers: Vec<_> = (0..count).map(&mut seeker).collect();
            let began = Instant::now();
            std::hint::black_box(pass(playlist, &seekers, usize::MAX));
            began.elapsed().as_secs_f64() * 1000.0
        };
        let (small, large): (Vec<_>, Vec<_>) =
            (0..101).map(|_| (timed(1000), timed(10_000))).unzip();
        let [small, large] = [small, large].map(median);
        println!(
            "a pass of {playlist}: {small:.2} ms over 1,000 searches and {large:.2} ms over 10,000, {:.1} times as long",
            large / small
        );
    }
}

fn main() -> Outcome<()> {
    if let Some(database) = std::env::args().nth(1) {
        return serve(&database);
    }
    passes();
    tokio::runtime::Builder::new_current_thread().enable_all().build()?.block_on(sockets())
}
