//! What an online 3v3 costs: the host's share of a core and the bytes to each client, with real sockets on
//! loopback, and then memory over a long match. `bench/speed` runs it, on Linux.

use std::time::{Duration, Instant};

use pitwall_session::environment::Environment;
use pitwall_session::language::NetworkConfig;
use pitwall_session::network::{Cluster, RealHost};
use soccar::net::protocol::{Driver, Hello, Terms};
use soccar::net::{Client, Conditions, Dial, Host, Route, Switchboard};
use soccar::sim::{CollisionArena, Controls, Hitbox, Play, TICK_S};
use soccar::{Bot, Game, Joining, Mode, Setup, Side};
use soccar_storage::content::ContentPaths;
use soccar_transport::Dialler;

#[global_allocator]
static HEAP: peak_alloc::PeakAlloc = peak_alloc::PeakAlloc;

/// The seconds to settle in, and then those that are measured.
const SECONDS: [u64; 2] = [6, 40];

type Outcome<T> = Result<T, Box<dyn std::error::Error>>;

fn client(number: usize, bot: Option<Bot>) -> Client {
    let collision = CollisionArena::generated();
    let terms = Terms {
        mode: soccar::Mode::Soccar,
        arena: "stadium".into(),
        team_size: 3,
        bots: None,
        players: 6,
        rules: Default::default(),
        mutators: Default::default(),
        seed: number as u64,
    };
    let hello = Hello {
        revision: soccar::sim::REVISION,
        geometry: collision.digest(),
        room: (number / 6).to_string(),
        password: String::new(),
        terms: Some(terms),
        may_join: true,
        driver: Driver {
            name: format!("Player {number}"),
            hitbox: Hitbox::ALL[number % 6],
            handling: Default::default(),
            look: Vec::new(),
        },
        side: Some(Side::Auto),
        token: None,
    };
    Client::new(collision, Dial { host: String::new(), attempt: 0 }, hello, None)
        .with_autopilot(bot)
}

/// Sixty bots would not fit beside the host on two cores, so these only chase the ball.
fn chase(play: &Play, seat: usize) -> Controls {
    let car = play.world().car(seat).body;
    let steer =
        (play.world().ball().position - car.position).normalize_or_zero().dot(car.right()) * 2.0;
    Controls { throttle: 1.0, steer, yaw: steer, boost: steer.abs() < 0.3, ..Controls::default() }
}

fn thread_cpu_s() -> f64 {
    let times = std::fs::read_to_string("/proc/thread-self/schedstat").unwrap_or_default();
    times.split(' ').next().and_then(|ns| ns.parse().ok()).unwrap_or(f64::NAN) / 1e9
}

fn host_cost(matches: usize, bot: Option<Bot>, link: Option<Conditions>) -> Outcome<()> {
    let host = RealHost::start(Host::new(CollisionArena::generated(), matches))?;
    let proxy = link.map(|link| host.proxy(link, 1)).transpose()?;
    let address = proxy.as_ref().map_or(host.address, |proxy| proxy.address).to_string();
    let mut clients: Vec<_> = (0..6 * matches)
        .map(|number| {
            (
                client(number, bot),
                Dialler::new(&address, Default::default()),
                Switchboard::default(),
                0.0,
            )
        })
        .collect();
    let began = Instant::now();
    let mut run_until = |end_s: u64| {
        while began.elapsed().as_secs() < end_s {
            for (client, line, switchboard, due_s) in &mut clients {
                let now_s = began.elapsed().as_secs_f32();
                while *due_s < now_s {
                    *due_s += TICK_S / client.report().clock_factor;
                    if *due_s >= now_s {
                        switchboard.deliver(line, client);
                    }
                    client.tick(
                        client
                            .predicted()
                            .zip(client.seat())
                            .map(|(play, seat)| chase(play, seat))
                            .unwrap_or_default(),
                    );
                    switchboard.collect(line, client);
                }
            }
            std::thread::sleep(Duration::from_millis(1));
        }
        host.with(|server| (thread_cpu_s(), server.datagram_bytes_sent as f64))
    };
    let [(cpu_s, bytes), (later_cpu_s, later_bytes)] =
        [SECONDS[0], SECONDS[0] + SECONDS[1]].map(&mut run_until);
    let on_webrtc = clients
        .iter()
        .filter(|(client, ..)| {
            client.seat().is_some() && client.report().route == Route::DataChannel
        })
        .count();
    let late =
        clients.iter().map(|(client, ..)| client.report().late_percent()).fold(0.0, f32::max);
    let mut alone = host
        .with(|server| server.host.matches().next().map(|(_, play)| play.clone()))
        .ok_or("no match was made")?;
    let started = thread_cpu_s();
    for _ in 0..120 * SECONDS[1] {
        for seat in 0..6 {
            let controls = chase(&alone, seat);
            alone.world_mut().set_controls(seat, controls);
        }
        alone.step();
    }
    let percent = |cpu_s: f64| 100.0 * cpu_s / SECONDS[1] as f64;
    println!(
        "{matches} at once{}: {:.2}% of a core each, beside {:.2}% for the physics alone; {:.1} kB/s to each client with all headers; {on_webrtc} of {} on WebRTC, at worst {late:.2}% late",
        if link.is_some() { ", bots through the proxy" } else { "" },
        percent(later_cpu_s - cpu_s) / matches as f64,
        percent(thread_cpu_s() - started),
        (later_bytes - bytes) / 1000.0 / SECONDS[1] as f64 / clients.len() as f64,
        clients.len(),
    );
    Ok(())
}

fn memory() -> Outcome<()> {
    let environment = Environment::open(&ContentPaths::default())?;
    let mut setup = Setup::default();
    let joining =
        Joining { create: true, team: Some(Side::Blue), players: Some(6), ..Joining::default() };
    setup.config.mode = Mode::Soccar;
    setup.config.rules.minutes = 0.0;
    setup.config.cars[0].bot = Some(Bot::Pro);
    setup.config.online = Some(joining);
    let before_mb = HEAP.current_usage_as_mb();
    let mut game = Game::new(environment.assets(), setup)?;
    let network = NetworkConfig {
        fill: Some(Bot::Pro),
        link: Conditions { round_trip_ms: 30.0, loss: 5.0, ..Conditions::default() },
        ..NetworkConfig::default()
    };
    let mut cluster = Cluster::new(&environment, &network, &mut game)?;
    for minute in (5..=30).step_by(5) {
        for _ in 0..5 * 60 * 120 {
            cluster.advance(&mut game);
        }
        let all_mb = HEAP.current_usage_as_mb() - before_mb;
        let all = HEAP.current_usage();
        let host = cluster.host().cloned();
        println!(
            "after {minute} minutes: the host holds {} kB; with its six games, {all_mb:.1} MB",
            (HEAP.current_usage() - all) / 1000
        );
        drop(host);
    }
    Ok(())
}

fn main() -> Outcome<()> {
    host_cost(
        1,
        Some(Bot::Pro),
        Some(Conditions {
            round_trip_ms: 100.0,
            jitter_ms: 20.0,
            loss: 5.0,
            ..Conditions::default()
        }),
    )?;
    host_cost(1, None, None)?;
    host_cost(10, None, None)?;
    memory()
}
