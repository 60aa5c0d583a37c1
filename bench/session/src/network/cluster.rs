//! Runs a host and its clients together, each on its own clock. In virtual time, a clone is an exact snapshot.

use soccar::HostRequest;
use std::sync::{Arc, Mutex, PoisonError};
use std::time::{Duration, Instant};

use soccar::net::{Conditions, Host, Line, Wire};
use soccar::sim::Play;
use soccar::{Game, Input, Joining};
use soccar_io::Result;

use super::Exchange;
use super::backend::SessionBackend;
use super::real::{RealHost, RealLine};
use super::virtual_backend::Operation;
use crate::environment::Environment;
use crate::language::{AdminForm, NetworkConfig, Ticks};

const TICK_S: f64 = 1.0 / Ticks::SECOND.0 as f64;
/// In real time, ticks are not caught up after a stall longer than this, such as drawing a frame.
const LONGEST_CATCH_UP_S: f64 = 0.25;

/// Something that a session does to a cluster. A list of these, each with its tick, replays the session.
#[derive(Clone, Debug)]
pub enum Command {
    /// Selects the client that later commands apply to.
    Select(usize),
    Input(Input),
    Link(Conditions),
    BlackOut(Ticks),
    Cut,
    /// Moves the backend's clock on by so many seconds.
    Skip(u32),
    KillHost,
    Admin(Arc<AdminForm>),
}

#[derive(Clone)]
enum HostSide {
    Virtual(Box<Host>),
    /// With the instant at which the cluster's clock read zero.
    Real(RealHost, Instant),
}

#[derive(Clone)]
enum Connection {
    Virtual(Box<Wire>),
    Real(Arc<Mutex<RealLine>>),
}

#[derive(Clone)]
struct Client {
    /// `None` while this client is selected, since the caller then holds its game.
    game: Option<Game>,
    joins: Option<(Ticks, Joining)>,
    /// What its game asked for in its last tick.
    requests: Vec<HostRequest>,
    connection: Connection,
    due_s: f64,
}

#[derive(Clone)]
pub struct Cluster {
    host_side: HostSide,
    host_ticks: u64,
    clients: Vec<Client>,
    selected: usize,
    backend: Option<SessionBackend>,
}

impl Connection {
    fn with<T>(
        &mut self,
        on_wire: impl FnOnce(&mut Wire) -> T,
        on_line: impl FnOnce(&mut RealLine) -> T,
    ) -> T {
        match self {
            Self::Virtual(wire) => on_wire(wire),
            Self::Real(line) => on_line(&mut line.lock().unwrap_or_else(PoisonError::into_inner)),
        }
    }
}

impl Client {
    fn tick(
        &mut self,
        game: &mut Game,
        may_receive: bool,
        backend: Option<(&mut SessionBackend, usize)>,
    ) {
        match backend {
            Some((backend, endpoint)) => backend.serve(endpoint, game, &self.requests),
            None => super::exchange(game, &self.requests, &mut soccar::backend::Nowhere::default()),
        }
        if let Some((_, joining)) = self.joins.take_if(|(at, _)| game.ticks() >= at.0) {
            game.input(Input::Join(joining.into()));
        }
        let mut tick = |line: &mut dyn Line| {
            if may_receive && game.client().is_some() {
                for arrival in line.arrivals() {
                    game.input(Input::FromLine(arrival));
                }
            }
            game.tick();
            self.requests = game.take_requests();
            for request in &self.requests {
                if let HostRequest::Line(request) = request {
                    request.carry_out(line);
                }
            }
        };
        match &mut self.connection {
            Connection::Virtual(wire) => {
                wire.set_time(self.due_s);
                tick(&mut **wire)
            }
            Connection::Real(line) => {
                tick(&mut *line.lock().unwrap_or_else(PoisonError::into_inner))
            }
        }
        self.due_s += TICK_S / f64::from(game.client().map_or(1.0, |_| game.speed()));
    }
}

impl Cluster {
    /// What the selected client's game asked of its host in its last tick.
    pub fn requests(&self) -> &[HostRequest] {
        &self.clients[self.selected].requests
    }

    /// `first` is the first client's game, which the caller keeps and hands to each method.
    pub fn new(
        environment: &Environment,
        network: &NetworkConfig,
        first: &mut Game,
    ) -> Result<Self> {
        let host = Host::new(environment.assets().collision().clone(), 8);
        let other_clients = network.other_clients(&first.setup());
        let host_side = if network.real {
            HostSide::Real(RealHost::start(host)?, Instant::now())
        } else {
            HostSide::Virtual(host.into())
        };
        let mut clients = Vec::new();
        for (index, config) in [None].into_iter().chain(other_clients.iter().map(Some)).enumerate()
        {
            let link = config.and_then(|config| config.link).unwrap_or(network.link);
            let seed = network.seed.wrapping_mul(100).wrapping_add(index as u64);
            let connection = match &host_side {
                HostSide::Virtual(_) => Connection::Virtual(Wire::new(link, seed).into()),
                HostSide::Real(host, _) => {
                    Connection::Real(Arc::new(RealLine::through(host.proxy(link, seed)?).into()))
                }
            };
            let (setup, joins) =
                config.map(|config| config.setup_and_join(index + 1, &first.setup())).unzip();

            clients.push(Client {
                game: setup.map(|setup| environment.new_game(setup)).transpose()?,
                joins: joins.flatten(),
                requests: Vec::new(),
                connection,
                // No two machines tick together.
                due_s: TICK_S * (index + 1) as f64 / (other_clients.len() + 2) as f64,
            });
        }
        let mut games: Vec<_> = [first]
            .into_iter()
            .chain(clients.iter_mut().filter_map(|client| client.game.as_mut()))
            .collect();
        let backend = network
            .backend
            .as_ref()
            .map(|config| SessionBackend::start(config, network.seed, &mut games))
            .transpose()?;
        Ok(Self { host_side, host_ticks: 0, clients, selected: 0, backend })
    }

    /// The backend's calls and pushes so far.
    pub fn traffic(&self) -> &[Arc<Exchange>] {
        self.backend.as_ref().map_or(&[], |backend| &backend.virtual_backend.traffic.exchanges)
    }

    /// Every client's game, in order.
    pub fn games<'a>(&'a self, selected_game: &'a Game) -> impl ExactSizeIterator<Item = &'a Game> {
        self.clients.iter().map(move |client| client.game.as_ref().unwrap_or(selected_game))
    }

    /// The host, if it runs in virtual time.
    pub fn host(&self) -> Option<&Host> {
        if let HostSide::Virtual(host) = &self.host_side { Some(host) } else { None }
    }

    /// The host's match, if it runs in virtual time.
    pub fn hosted(&self) -> Option<&Play> {
        self.host()?.matches().next().map(|(_, play)| play)
    }

    /// Applies a command. If the backend refuses an admin form, it returns why.
    pub fn apply(&mut self, selected_game: &mut Game, command: Command) -> Option<String> {
        let connection = &mut self.clients[self.selected].connection;
        match command {
            Command::Select(index) => {
                if let Some(next) = self.clients[index].game.take() {
                    self.clients[self.selected].game = Some(std::mem::replace(selected_game, next));
                    self.selected = index;
                }
            }
            Command::Link(link) => connection
                .with(|wire| wire.set_conditions(link), |line| line.proxy.set_conditions(link)),
            Command::BlackOut(length) => connection.with(
                |wire| wire.black_out(length.seconds()),
                |line| line.proxy.black_out(length.seconds()),
            ),
            Command::Cut => {
                connection.with(Wire::cut, |line| line.proxy.cut());
                if let Some(backend) = &mut self.backend {
                    backend.virtual_backend.perform(Operation::Cut(self.selected));
                }
            }
            Command::Skip(seconds) => {
                if let Some(backend) = &mut self.backend {
                    backend.skip(seconds);
                }
            }
            Command::KillHost => {
                if let Some(backend) = &mut self.backend {
                    backend.kill_host();
                }
            }
            Command::Input(
                input @ (Input::PlaceBall(_) | Input::PlaceCar { .. } | Input::SetBoost { .. }),
            ) if selected_game.client().is_some() => self.place(selected_game, input),
            Command::Input(input) => selected_game.input(input),
            Command::Admin(form) => {
                return self.backend.as_mut()?.virtual_backend.submit(&form).err();
            }
        }
        None
    }

    /// Places the ball or a car in the host's match, since no client may.
    fn place(&mut self, game: &Game, input: Input) {
        let name =
            game.config().online.as_ref().map(|joining| joining.name.clone()).unwrap_or_default();
        let seat = match input {
            Input::PlaceCar { car, .. } | Input::SetBoost { car, .. } => game.seat_of(car),
            _ => None,
        };
        let change = move |play: &mut Play| match (input, seat) {
            (Input::PlaceBall(body), _) => play.world_mut().place_ball(body),
            (Input::PlaceCar { placement, .. }, Some(seat)) => {
                play.world_mut().place_car(seat, placement)
            }
            (Input::SetBoost { boost, .. }, Some(seat)) => play.world_mut().set_boost(seat, boost),
            _ => {}
        };
        match &mut self.host_side {
            HostSide::Virtual(host) => host.stage(&name, change),
            HostSide::Real(host, _) => host.with(move |server| server.host.stage(&name, change)),
        }
    }

    /// Runs the host and all the clients until the selected game has ticked once.
    pub fn advance(&mut self, selected_game: &mut Game) {
        if let Some(backend) = &mut self.backend {
            backend.virtual_backend.traffic.tick += 1;
        }
        loop {
            let next = (0..self.clients.len())
                .min_by(|a, b| self.clients[*a].due_s.total_cmp(&self.clients[*b].due_s));
            let index = next.expect("there is always the first client");
            let may_receive = self.advance_host_to(self.clients[index].due_s);
            let client = &mut self.clients[index];
            let backend = self.backend.as_mut().map(|backend| (backend, index));
            let Some(mut game) = client.game.take() else {
                return client.tick(selected_game, may_receive, backend);
            };
            client.tick(&mut game, may_receive, backend);
            client.game = Some(game);
        }
    }

    /// Brings the host up to `now_s`. Returns false if real time is already past that, since the packets that have
    /// arrived are then not yet due.
    fn advance_host_to(&mut self, now_s: f64) -> bool {
        let host = match &mut self.host_side {
            HostSide::Virtual(host) => host,
            HostSide::Real(_, began) => {
                let late_s = began.elapsed().as_secs_f64() - now_s;
                std::thread::sleep(Duration::from_secs_f64((-late_s).max(0.0)));
                if late_s > LONGEST_CATCH_UP_S {
                    *began += Duration::from_secs_f64(late_s);
                }
                return late_s < 2.0 * TICK_S;
            }
        };
        while self.host_ticks as f64 * TICK_S <= now_s {
            let mut wires = Vec::new();
            if self.backend.as_ref().is_none_or(SessionBackend::has_host) {
                for client in &mut self.clients {
                    if let Connection::Virtual(wire) = &mut client.connection {
                        wires.push(wire);
                    }
                }
            }
            for wire in &mut wires {
                wire.set_time(self.host_ticks as f64 * TICK_S);
                wire.bring(host);
            }
            host.tick();
            for wire in wires {
                wire.take(host);
            }
            if let Some(backend) = &mut self.backend {
                backend.tick(host);
            }
            self.host_ticks += 1;
        }
        true
    }
}
