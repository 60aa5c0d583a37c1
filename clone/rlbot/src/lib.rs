//! Lets outside bots drive, by the RLBot v5 protocol: the game goes out, and controls come in.
//!
//! The protocol has no password, so the server listens on loopback only. It acts on a bot's controls,
//! pings and messages to other bots. Everything else, commands to run included, is never even decoded.

mod link;
mod packets;

use std::io;
use std::net::{Ipv4Addr, TcpListener};
use std::time::{Duration, Instant};

use link::{Link, Said, frame};
use packets::Scribe;
use rlbot_flat::flat::{self, CoreMessage};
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

struct Client {
    link: Link,
    settings: Option<flat::ConnectionSettings>,
    /// With the team that it was told of.
    car: Option<(usize, Team)>,
    is_ready: bool,
    controls: Controls,
    /// The packets that it has been sent since it last drove.
    unanswered: u32,
}

pub struct Server {
    listener: TcpListener,
    clients: Vec<Client>,
    scribe: Option<Scribe>,
    patience: Duration,
}

impl Server {
    /// Port 0 picks a free one. A tick waits up to `patience` for the bots that answered the last.
    pub fn listen(port: u16, patience: Duration) -> io::Result<Self> {
        let listener = TcpListener::bind((Ipv4Addr::LOCALHOST, port))?;
        listener.set_nonblocking(true)?;
        Ok(Self { listener, clients: Vec::new(), scribe: None, patience })
    }

    pub fn port(&self) -> u16 {
        self.listener.local_addr().map_or(0, |address| address.port())
    }

    /// Waits until every outside car of `game` has its bot.
    pub fn gather(&mut self, game: &Game, within: Duration) -> Result<(), String> {
        if !game.setup().has_outside_bots() {
            return Err(
                "no car is an outside bot's: give one `bot = \"outside\"`, or an `agent`".into()
            );
        }
        let started = Instant::now();
        while let Some(car) = self.vacancy(game) {
            if started.elapsed() > within {
                return Err(format!(
                    "no bot joined as {} within {} s",
                    wanted(game, car),
                    within.as_secs()
                ));
            }
            std::thread::sleep(100 * NAP);
        }
        Ok(())
    }

    fn vacancy(&mut self, game: &Game) -> Option<usize> {
        self.hear(game);
        outside_cars(game).find(|car| !self.driver_of(*car).is_some_and(|client| client.is_ready))
    }

    fn driver_of(&self, car: usize) -> Option<&Client> {
        self.clients.iter().find(|client| client.car.is_some_and(|(own, _)| own == car))
    }

    fn hear(&mut self, game: &Game) {
        while let Ok((stream, _)) = self.listener.accept() {
            // Room is made by dropping whoever has longest had no car.
            if self.clients.len() >= MOST_CLIENTS
                && let Some(idle) = self.clients.iter().position(|client| client.car.is_none())
            {
                self.clients.remove(idle);
            }
            let client = |link| Client {
                link,
                settings: None,
                car: None,
                is_ready: false,
                controls: Controls::default(),
                unanswered: 0,
            };
            self.clients.extend(Link::new(stream).map(client));
        }
        for index in 0..self.clients.len() {
            self.clients[index]
                .link
                .receive()
                .into_iter()
                .for_each(|said| self.act(index, said, game));
        }
        let still_drives = |(car, team): (usize, Team)| {
            game.setup()
                .cars
                .get(car)
                .is_some_and(|entrant| entrant.is_outside() && entrant.team == team)
        };
        self.clients.retain(|client| client.link.is_open() && client.car.is_none_or(still_drives));
    }

    fn act(&mut self, index: usize, said: Said, game: &Game) {
        let client = &mut self.clients[index];
        match said {
            Said::Hello(settings) if client.settings.is_none() => {
                self.welcome(index, settings, game)
            }
            Said::Ready => client.is_ready = client.settings.is_some(),
            Said::Drive(car, controls) if client.car.is_some_and(|(own, _)| own == car) => {
                (client.controls, client.unanswered) = (controls, 0)
            }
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

    /// A bot gets a car that names it, or else one that names nobody.
    fn welcome(&mut self, index: usize, settings: flat::ConnectionSettings, game: &Game) {
        let free = |agent: Option<&str>| {
            outside_cars(game).find(|car| {
                game.setup().cars[*car].agent.as_deref() == agent && self.driver_of(*car).is_none()
            })
        };
        let car = free(Some(&settings.agent_id))
            .or_else(|| free(None).filter(|_| !settings.agent_id.is_empty()));
        let client = &mut self.clients[index];
        packets::greeting(game, car)
            .into_iter()
            .for_each(|message| client.link.send(&frame(message)));
        (client.settings, client.car) =
            (Some(settings), car.map(|car| (car, game.setup().cars[car].team)));
    }

    fn tell(&mut self, game: &Game) {
        self.scribe.take_if(|scribe| !scribe.follows(game));
        let scribe = self.scribe.get_or_insert_with(|| Scribe::new(game));
        let (packet, mut prediction) = (frame(scribe.packet(game)), None);
        for client in self.clients.iter_mut().filter(|client| client.is_ready) {
            client.unanswered = client.unanswered.saturating_add(1);

            // One that has stopped reading misses ticks, rather than filling memory.
            if client.link.is_keeping_up() {
                if client.settings.as_ref().is_some_and(|settings| settings.wants_ball_predictions)
                {
                    client
                        .link
                        .send(prediction.get_or_insert_with(|| frame(scribe.prediction(game))));
                }
                client.link.send(&packet);
            }
        }
    }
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
    game.setup().cars.iter().enumerate().filter(|(_, car)| car.is_outside()).map(|(index, _)| index)
}

fn wanted(game: &Game, car: usize) -> String {
    game.setup().cars[car]
        .agent
        .as_ref()
        .map_or(format!("car {}", car + 1), |agent| format!("`{agent}`"))
}

impl Outside for Server {
    fn awaited(&mut self, game: &Game) -> Option<String> {
        self.vacancy(game).map(|car| {
            format!("Waiting on port {} for a bot to join as {}", self.port(), wanted(game, car))
        })
    }

    fn exchange(&mut self, game: &Game) -> Vec<(usize, Controls)> {
        self.hear(game);
        self.tell(game);
        let started = Instant::now();
        while started.elapsed() < self.patience
            && self.clients.iter().any(|client| client.car.is_some() && client.unanswered == 1)
        {
            std::thread::sleep(NAP);
            self.hear(game);
        }
        let controls = |car| {
            self.driver_of(car)
                .filter(|client| client.unanswered <= HELD_TICKS)
                .map(|client| client.controls)
        };
        outside_cars(game).map(|car| (car, controls(car).unwrap_or_default())).collect()
    }
}
