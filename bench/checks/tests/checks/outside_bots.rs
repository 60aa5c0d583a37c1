//! Outside bots that misbehave, on loopback.

use std::io::{Read, Write};
use std::net::TcpStream;
use std::sync::{Arc, Mutex};
use std::time::Duration;

use pitwall_checks::judge::SessionJudge;
use pitwall_checks::results::{Finding, Status};
use pitwall_session::environment::Environment;
use pitwall_session::language::Script;
use rlbot_flat::flat::{self, CoreMessage, InterfaceMessage};
use rlbot_flat::planus::{Builder, ReadAsRoot};
use soccar::sim::Controls;
use soccar_host::{Live, Settings};
use soccar_io::document::Document;
use soccar_rlbot::Server;
use soccar_storage::cache;

struct Bot(TcpStream);

impl Bot {
    fn join(port: u16, agent_id: &str) -> Self {
        let mut bot = Self(TcpStream::connect(("127.0.0.1", port)).unwrap());
        bot.0.set_read_timeout(Some(Duration::from_secs(60))).unwrap();
        bot.0.set_nodelay(true).unwrap();
        let settings = flat::ConnectionSettings {
            agent_id: agent_id.into(),
            wants_ball_predictions: true,
            wants_comms: true,
            ..Default::default()
        };
        bot.say(InterfaceMessage::ConnectionSettings(settings.into()));
        bot.say(InterfaceMessage::InitComplete(Box::default()));
        bot
    }

    /// Until the server ends. `throttle` is given the count of packets so far, and may leave one unanswered.
    fn play(mut self, throttle: impl Fn(u32) -> Option<f32>) {
        let mut car = None;
        let mut packets = 0;
        loop {
            match self.hear() {
                CoreMessage::ControllableTeamInfo(own) if own.controllables.is_empty() => return,
                CoreMessage::ControllableTeamInfo(own) => car = Some(own.controllables[0].index),
                CoreMessage::GamePacket(_) => {
                    packets += 1;
                    throttle(packets).inspect(|amount| self.drive(car.unwrap(), *amount, 0.0));
                }
                CoreMessage::DisconnectSignal(_) => return,
                _ => {}
            }
        }
    }

    fn say(&mut self, message: InterfaceMessage) {
        let bytes = Builder::new().finish(flat::InterfacePacket { message }, None).to_vec();
        self.0.write_all(&[&(bytes.len() as u16).to_be_bytes(), &bytes[..]].concat()).unwrap();
    }

    fn hear(&mut self) -> CoreMessage {
        let mut length = [0; 2];
        self.0.read_exact(&mut length).unwrap();
        let mut bytes = vec![0; u16::from_be_bytes(length).into()];
        self.0.read_exact(&mut bytes).unwrap();
        flat::CorePacket::try_from(flat::CorePacketRef::read_as_root(&bytes).unwrap())
            .unwrap()
            .message
    }

    fn drive(&mut self, player_index: u32, throttle: f32, steer: f32) {
        let controller_state = flat::ControllerState { throttle, steer, ..Default::default() };
        self.say(InterfaceMessage::PlayerInput(
            flat::PlayerInput { player_index, controller_state }.into(),
        ));
    }
}

/// Free Play, where car 2 is for the agent `a` and car 3 for any.
struct Table {
    live: Live,
    port: u16,
}

impl Table {
    fn new() -> Self {
        let settings = Settings::parse("start.others = [{ team = 'orange', agent = 'a' }, { spot = 'back-left', bot = 'outside' }]").unwrap();
        let mut live = Live::new(&cache::assets(), &settings.start).unwrap();
        let server = Server::listen(0, Duration::from_millis(20)).unwrap();
        let port = server.port();
        live.outside = Some(Box::new(server));
        Self { live, port }
    }

    fn join(&mut self, agent_id: &str) -> (Bot, Vec<u32>) {
        let mut bot = Bot::join(self.port, agent_id);
        self.play(5);
        let [_, _, CoreMessage::ControllableTeamInfo(own)] = [(); 3].map(|()| bot.hear()) else {
            panic!("it was not told its car")
        };
        (bot, own.controllables.iter().map(|car| car.index).collect())
    }

    fn play(&mut self, ticks: u32) -> Vec<Controls> {
        for _ in 0..ticks {
            self.live.tick(0.0);
        }
        self.live.game().play().world().cars().map(|car| car.controls).collect()
    }
}

#[test]
fn a_bot_drives_only_its_own_car_and_is_recorded() {
    let mut table = Table::new();
    let [(mut any, first), (mut named, second)] = ["b", "a"].map(|agent| table.join(agent));
    any.drive(2, 0.0, 0.0);
    table.play(5);
    let (_, third) = table.join("c");
    assert_eq!([first, second, third], [vec![2], vec![1], vec![]]);
    any.drive(0, 1.0, 0.0);
    any.drive(1, 1.0, 0.0);
    named.drive(1, -0.5, 0.123_456);
    assert_eq!(table.play(60).iter().map(|car| car.throttle).collect::<Vec<_>>(), [0.0, -0.5, 0.0]);
    let (CoreMessage::BallPrediction(prediction), CoreMessage::GamePacket(packet)) =
        (named.hear(), named.hear())
    else {
        panic!("a tick is a prediction and a packet")
    };
    assert_eq!(
        [prediction.slices.len(), packet.players.len(), packet.boost_pads.len()],
        [720, 3, 34]
    );
    assert!(
        super::playing::replayed(&table.live.recording())
            .play()
            .world()
            .car(1)
            .body
            .velocity
            .length()
            > 100.0
    );
}

#[test]
fn rubbish_nan_a_stall_and_a_leaver_do_not_stop_the_game() {
    let mut table = Table::new();
    let (mut bot, _) = table.join("a");
    bot.0.write_all(&[0, 0, 0, 1, 9, 0, 6, 255, 255, 255, 255, 1, 2]).unwrap();
    bot.drive(1, f32::INFINITY, f32::NAN);
    assert_eq!(table.play(20)[1], Controls { throttle: 1.0, ..Controls::default() });
    // It neither reads nor answers, until its socket is full.
    assert_eq!(table.play(600)[1], Controls::default());
    bot.drive(1, 1.0, 0.0);
    assert_eq!(table.play(20)[1].throttle, 1.0);
    bot.0.write_all(&[200, 0, 1]).unwrap();
    drop(bot);
    assert_eq!(table.play(20)[1], Controls::default());
    assert_eq!(table.join("a").1, [1]);
    assert!(table.live.game().play().world().cars().all(|car| car.body.is_sane()));
}

#[test]
fn a_command_that_a_bot_sends_is_not_run() {
    let mut table = Table::new();
    let folder = tempfile::tempdir().unwrap();
    let (mut bot, _) = table.join("a");
    let script = flat::ScriptConfiguration {
        run_command: format!("touch {}/ran", folder.path().display()),
        ..Default::default()
    };
    bot.say(InterfaceMessage::MatchConfiguration(
        flat::MatchConfiguration {
            auto_start_agents: true,
            script_configurations: vec![script],
            ..Default::default()
        }
        .into(),
    ));
    bot.say(InterfaceMessage::StopCommand(flat::StopCommand { shutdown_server: true }.into()));
    bot.say(InterfaceMessage::PingRequest(flat::PingRequest { cookie: 7 }.into()));
    table.play(5);
    while !matches!(bot.hear(), CoreMessage::PingResponse(ping) if ping.cookie == 7) {}
    assert_eq!(std::fs::read_dir(folder.path()).unwrap().count(), 0);
}

type Throttle = fn(u32) -> Option<f32>;

/// Two seconds with `start`'s cars and these clients, who join in this order: the findings, and the last hash.
fn session(
    start: &str,
    patience: Duration,
    clients: &[(&str, Throttle)],
) -> Result<(Vec<Finding>, String), String> {
    let text = format!("[start]\n{start}\n[[step]]\nfor = '2s'");
    let script = Script::parse(Document { path: "s.toml".into(), text }).unwrap().swap_remove(0);
    std::thread::scope(|threads| {
        let server = Server::listen(0, patience).unwrap();
        for (agent, throttle) in clients {
            let bot = Bot::join(server.port(), agent);
            threads.spawn(move || bot.play(throttle));
        }
        let mut environment = Environment::open(&Default::default()).unwrap();
        environment.bot_server = Some(Arc::new(Mutex::new(server)));
        let judge =
            SessionJudge::new(&environment, None, &script).map_err(|error| error.to_string())?;
        let played = judge.play(&mut |_| Ok(Vec::new()), &mut |_| {}).unwrap();
        Ok((played.findings, played.player.game.play().state_hash().to_string()))
    })
}

const PATIENT: Duration = Duration::from_secs(60);
const STEADY: Throttle = |packets| Some(if packets % 50 < 25 { 1.0 } else { -0.5 });
const SCRIPT: Throttle = |_| None;

#[test]
fn a_bot_that_stalls_plays_the_same_session() {
    let stalling: Throttle = |packets| {
        std::thread::sleep(Duration::from_secs((packets == 100).into()));
        STEADY(packets)
    };
    let [(findings, stalled), (_, steady)] =
        [stalling, STEADY].map(|bot| session("bot = 'outside'", PATIENT, &[("a", bot)]).unwrap());
    assert_eq!((stalled, findings[0].status), (steady, Status::Pass));
    assert!(findings[0].details[0].contains("240 of the 240"), "{findings:?}");
}

#[test]
fn a_bot_that_falls_silent_fails_the_session() {
    let bot: Throttle = |packets| (packets <= 100).then_some(1.0);
    let (findings, _) = session("agent = 'a'", Duration::from_secs(3), &[("a", bot)]).unwrap();
    assert_eq!((findings[0].status, findings[0].tick), (Status::Fail, Some(100)));
    assert!(findings[0].details[0].contains("100 of the 240"), "{findings:?}");
}

#[test]
fn scripts_that_connect_first_take_no_car() {
    let start = "bot = 'outside'\nothers = [{ team = 'orange', bot = 'outside' }]";
    let bots = [("a", STEADY), ("b", STEADY)];
    let (_, alone) = session(start, PATIENT, &bots).unwrap();
    for scripts in [1, 2] {
        let clients = [vec![("script", SCRIPT); scripts], bots.into()].concat();
        let (findings, hash) = session(start, PATIENT, &clients).unwrap();
        assert!(findings.len() == 2 && findings.iter().all(|own| own.status == Status::Pass));
        assert_eq!(hash, alone);
    }
}

#[test]
fn a_wrong_agent_id_is_named_without_the_whole_wait() {
    let refusal = session("agent = 'me/bot'", PATIENT, &[("me/bto", STEADY)]).unwrap_err();
    assert!(refusal.contains("as `me/bot`") && refusal.contains("`me/bto` came"), "{refusal}");
    assert!(!refusal.contains("within 60 s"), "{refusal}");
}
