//! Lets outside bots drive, by the RLBot v5 protocol: the game goes out, and controls come in.
//!
//! The protocol has no password, so the server listens on loopback only. It acts on a bot's controls,
//! pings and messages to other bots. Everything else, commands to run included, is never even decoded.

mod link;
mod packets;
mod seating;

use std::io;
use std::net::{Ipv4Addr, TcpListener};
use std::time::{Duration, Instant};

use link::{Link, Said, frame};
use packets::Scribe;
use rlbot_flat::flat::{self, CoreMessage, MatchPhase};
use seating::Stranger;
use soccar::Game;
use soccar::sim::facts::TICKS_PER_S;
use soccar::sim::{Controls, MAX_CARS, Team};
use soccar_host::Outside;

/// Bots, and scripts that only watch.
const MOST_CLIENTS: usize = 4 * MAX_CARS;
/// A silent bot's car keeps its controls for this long, and then coasts.
const HELD_TICKS: u32 = TICKS_PER_S;
const PARTING: Duration = Duration::from_millis(300);
const NAP: Duration = Duration::from_micros(50);

/// The most that a tick waits for a bot whose car has just become unable to move, as at a goal. Many bots go quiet then.
const IDLE_PATIENCE: Duration = Duration::from_secs(2);
/// Once a bot has come with an id that no car is for, how much longer the right one is waited for.
const AFTER_A_WRONG_ID: Duration = Duration::from_secs(3);

struct Client {
    link: Link,
    settings: Option<flat::ConnectionSettings>,
    is_greeted: bool,
    /// With the team that it was told of.
    car: Option<(usize, Team)>,
    /// Otherwise its car has only been offered to it.
    is_the_driver: bool,
    is_ready: bool,
    first_told: Option<Instant>,
    /// It has had the next tick's packet already, as a trial.
    is_ahead: bool,
    controls: Controls,
    /// The packets that it has been sent since it last drove.
    unanswered: u32,
    /// It let a tick go by in which it could drive, and is not waited for until it drives again.
    has_lapsed: bool,
}

impl Client {
    fn new(link: Link) -> Self {
        Self {
            link,
            settings: None,
            is_greeted: false,
            car: None,
            is_the_driver: false,
            is_ready: false,
            first_told: None,
            is_ahead: false,
            controls: Controls::default(),
            unanswered: 0,
            has_lapsed: false,
        }
    }

    fn has_car(&self, car: usize) -> bool {
        self.car.is_some_and(|(own, _)| own == car)
    }

    /// One that has stopped reading misses ticks, rather than filling memory.
    fn tell(&mut self, packet: &[u8], prediction: impl FnOnce() -> Vec<u8>) {
        self.unanswered = self.unanswered.saturating_add(1);
        self.first_told.get_or_insert_with(Instant::now);
        if self.link.is_keeping_up() {
            if self.settings.as_ref().is_some_and(|settings| settings.wants_ball_predictions) {
                self.link.send(&prediction());
            }
            self.link.send(packet);
        }
    }
}

/// Of the ticks in which an outside bot's car could move, how many it answered in time.
#[derive(Clone, Copy, Debug)]
pub struct Attendance {
    pub car: usize,
    pub ticks: u64,
    pub answered: u64,
    pub first_missed: Option<u64>,
}

pub struct Server {
    listener: TcpListener,
    clients: Vec<Client>,
    strangers: Vec<Stranger>,
    scribe: Option<Scribe>,
    patience: Duration,
    /// That of the last packet.
    phase: Option<MatchPhase>,
    attendance: Vec<Attendance>,
    /// Is told of each client that no car is for, while bots are being gathered.
    pub on_stranger: fn(&str),
}

impl Server {
    /// Port 0 picks a free one. A tick waits up to `patience` for each bot's answer.
    pub fn listen(port: u16, patience: Duration) -> io::Result<Self> {
        let listener = TcpListener::bind((Ipv4Addr::LOCALHOST, port))?;
        listener.set_nonblocking(true)?;
        Ok(Self {
            listener,
            clients: Vec::new(),
            strangers: Vec::new(),
            scribe: None,
            patience,
            phase: None,
            attendance: Vec::new(),
            on_stranger: |_| {},
        })
    }

    /// Since the bots were gathered.
    pub fn attendance(&self) -> &[Attendance] {
        &self.attendance
    }

    pub fn port(&self) -> u16 {
        self.listener.local_addr().map_or(0, |address| address.port())
    }

    /// Waits until every outside car of `game` has its bot.
    pub fn gather(&mut self, game: &Game, within: Duration) -> Result<(), String> {
        if !game.config().has_outside_bots() {
            return Err(
                "no car is an outside bot's: give one `bot = \"outside\"`, or an `agent`".into()
            );
        }
        let (started, mut named) = (Instant::now(), self.strangers.len());
        let mut wrong_since = None;
        while let Some(car) = self.vacancy(game) {
            let wanted = wanted(game, car);
            for Stranger { agent, .. } in &self.strangers[named..] {
                (self.on_stranger)(&format!(
                    "a client joined as `{agent}`, and no car is for it: waiting for {wanted}"
                ));
            }
            named = self.strangers.len();
            if self.strangers.iter().any(|stranger| stranger.is_a_bot) {
                wrong_since.get_or_insert_with(Instant::now);
            }
            if started.elapsed() > within
                || wrong_since.is_some_and(|since| since.elapsed() > AFTER_A_WRONG_ID)
            {
                let waited_s = started.elapsed().as_secs();
                return Err(format!(
                    "no bot joined as {wanted} within {waited_s} s{}",
                    self.others()
                ));
            }
            std::thread::sleep(100 * NAP);
        }
        self.strangers.clear();
        let fresh = |car| Attendance { car, ticks: 0, answered: 0, first_missed: None };
        self.attendance = outside_cars(game).map(fresh).collect();
        Ok(())
    }

    /// Who has come without taking a car, as the end of a sentence.
    fn others(&self) -> String {
        let strangers = self
            .strangers
            .iter()
            .map(|own| format!("; `{}` came, and no car is for that id", own.agent));
        let idle =
            self.clients.iter().filter(|client| client.car.is_some() && !client.is_the_driver);
        let idle = idle.filter_map(|client| client.settings.as_ref());
        strangers
            .chain(idle.map(|own| format!("; `{}` came, and has not driven", own.agent_id)))
            .collect()
    }

    /// The first outside car that has no bot. A client that has only been offered one is sent a packet to answer.
    fn vacancy(&mut self, game: &Game) -> Option<usize> {
        self.hear(game);
        let is_untried = |client: &&mut Client| {
            client.car.is_some()
                && !client.is_the_driver
                && client.is_ready
                && client.first_told.is_none()
        };
        for client in self.clients.iter_mut().filter(is_untried) {
            let mut scribe = Scribe::new(game);
            let mut packet = scribe.packet(game);
            // Some bots do not answer during a countdown. The cars stand as they will when it ends.
            if let CoreMessage::GamePacket(packet) = &mut packet
                && !is_live(packet.match_info.match_phase)
            {
                packet.match_info.match_phase = MatchPhase::Kickoff;
            } else {
                client.is_ahead = true;
            }
            client.tell(&frame(packet), || frame(scribe.prediction(game)));
        }
        outside_cars(game).find(|car| !self.driver_of(*car).is_some_and(|client| client.is_ready))
    }

    fn hear(&mut self, game: &Game) {
        while let Ok((stream, _)) = self.listener.accept() {
            // Room is made by dropping whoever has longest had no car.
            if self.clients.len() >= MOST_CLIENTS
                && let Some(idle) = self.clients.iter().position(|client| client.car.is_none())
            {
                self.clients.remove(idle);
            }
            self.clients.extend(Link::new(stream).map(Client::new));
        }
        for index in 0..self.clients.len() {
            self.clients[index]
                .link
                .receive()
                .into_iter()
                .for_each(|said| self.act(index, said, game));
            if !self.clients[index].link.is_open() {
                self.note_as_a_bot(index);
            }
        }
        let still_drives = |(car, team): (usize, Team)| {
            game.config()
                .cars
                .get(car)
                .is_some_and(|entrant| entrant.is_outside() && entrant.team == team)
        };
        self.clients.retain(|client| client.link.is_open() && client.car.is_none_or(still_drives));
        self.seat_newcomers(game);
    }

    fn act(&mut self, index: usize, said: Said, game: &Game) {
        let client = &mut self.clients[index];
        match said {
            Said::Hello(settings) if client.settings.is_none() => {
                client.settings = Some(settings);
                self.seat_newcomers(game);
            }
            Said::Ready => client.is_ready = client.settings.is_some(),
            Said::Drive(car, controls) if client.has_car(car) => {
                (client.controls, client.unanswered, client.has_lapsed) = (controls, 0, false);
                self.keep(index, car);
            }
            Said::Drive(..) => self.note_as_a_bot(index),
            Said::Ping(cookie) => client
                .link
                .send(&frame(CoreMessage::PingResponse(flat::PingResponse { cookie }.into()))),
            Said::Comm(comm) => {
                let Some((car, team)) = client.car else { return };
                let is_open = !comm.team_only;
                let bytes = frame(CoreMessage::MatchComm(
                    flat::MatchComm { index: car as u32, team: team.index() as u32, ..comm }.into(),
                ));
                let hears = |other: &&mut Client| {
                    other.settings.as_ref().is_some_and(|settings| settings.wants_comms)
                        && other.car != Some((car, team))
                        && (is_open || other.car.is_some_and(|(_, own)| own == team))
                };
                self.clients.iter_mut().filter(hears).for_each(|other| other.link.send(&bytes));
            }
            _ => {}
        }
    }

    fn tell(&mut self, game: &Game) {
        self.scribe.take_if(|scribe| !scribe.follows(game));
        let scribe = self.scribe.get_or_insert_with(|| Scribe::new(game));
        let (packet, mut prediction) = (frame(scribe.packet(game)), None);
        for client in self.clients.iter_mut().filter(|client| client.is_ready && client.is_greeted)
        {
            if !std::mem::take(&mut client.is_ahead) {
                let predict = || frame(scribe.prediction(game));
                client.tell(&packet, || prediction.get_or_insert_with(predict).clone());
            }
        }
    }

    /// Waits for the answers to the packet that was just sent, and notes who gave none.
    fn await_answers(&mut self, game: &Game) {
        let phase = packets::phase(game);
        let is_new_phase = self.phase.replace(phase) != Some(phase);
        let can_move = |car: usize| is_live(phase) && !game.play().world().car(car).demolished;
        let (patience, started) = (self.patience, Instant::now());
        let is_awaited = |client: &Client| match client.car.filter(|_| client.is_the_driver) {
            Some(_) if client.unanswered == 0 || client.has_lapsed => false,
            Some((car, _)) if can_move(car) => started.elapsed() < patience,
            Some(_) if client.unanswered > 1 => false,
            Some(_) if is_new_phase || is_live(phase) => {
                started.elapsed() < patience.min(IDLE_PATIENCE)
            }
            Some(_) => started.elapsed() < patience,
            None => false,
        };
        while self.clients.iter().any(is_awaited) {
            std::thread::sleep(NAP);
            self.hear(game);
        }
        for client in self.clients.iter_mut().filter(|client| client.unanswered > 0) {
            client.has_lapsed |=
                client.is_the_driver && client.car.is_some_and(|(car, _)| can_move(car));
        }
        let mut attendance = std::mem::take(&mut self.attendance);
        for own in attendance.iter_mut() {
            // A menu may have begun a game with other cars.
            if !outside_cars(game).any(|car| car == own.car) || !can_move(own.car) {
                continue;
            }
            own.ticks += 1;
            if self
                .driver_of(own.car)
                .is_some_and(|client| client.is_ready && client.unanswered == 0)
            {
                own.answered += 1;
            } else {
                own.first_missed.get_or_insert(game.ticks());
            }
        }
        self.attendance = attendance;
    }
}

fn is_live(phase: MatchPhase) -> bool {
    matches!(phase, MatchPhase::Kickoff | MatchPhase::Active)
}

impl Drop for Server {
    /// Some clients take a closed socket for a crash, so they are given a moment to close it first.
    fn drop(&mut self) {
        self.clients.iter_mut().for_each(|client| client.link.say_goodbye());
        let started = Instant::now();
        while !self.clients.is_empty() && started.elapsed() < PARTING {
            std::thread::sleep(20 * NAP);
            self.clients.retain_mut(|client| {
                client.link.receive();
                client.link.is_open()
            });
        }
    }
}

fn outside_cars(game: &Game) -> impl Iterator<Item = usize> {
    game.config()
        .cars
        .iter()
        .enumerate()
        .filter(|(_, car)| car.is_outside())
        .map(|(index, _)| index)
}

fn wanted(game: &Game, car: usize) -> String {
    game.config().cars[car]
        .agent
        .as_ref()
        .map_or(format!("car {}", car + 1), |agent| format!("`{agent}`"))
}

impl Outside for Server {
    fn awaited(&mut self, game: &Game) -> Option<String> {
        self.vacancy(game).map(|car| {
            let (port, wanted) = (self.port(), wanted(game, car));
            format!("Waiting on port {port} for a bot to join as {wanted}{}", self.others())
        })
    }

    fn exchange(&mut self, game: &Game) -> Vec<(usize, Controls)> {
        self.hear(game);
        self.tell(game);
        self.await_answers(game);
        let controls = |car| {
            self.driver_of(car)
                .filter(|client| client.unanswered <= HELD_TICKS)
                .map(|client| client.controls)
        };
        outside_cars(game).map(|car| (car, controls(car).unwrap_or_default())).collect()
    }
}
