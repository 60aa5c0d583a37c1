//! Starts a session's backend, signs its clients in, and registers its host.

use soccar::Game;
use soccar::backend::records::Ticket;
use soccar::backend::services::{AddFriend, AuthPlayer, CreateGameServer, SignUp};
use soccar::backend::{Carrier, Client, Event, Login, Playlist, Reply, Service};
use soccar::net::{Agent, Host};
use soccar::{HostRequest, Input};
use soccar_io::{Error, Result};

use super::virtual_backend::{Endpoint, HOST, Operation, VirtualBackend};
use crate::language::{AdminForm, BackendConfig, Ticks};

/// The password of every account that a session makes.
const PASSWORD: &str = "bench password";
const UPKEEP_TICKS: u64 = Ticks::SECOND.0 / 2;

#[derive(Clone)]
pub(super) struct SessionBackend {
    pub virtual_backend: VirtualBackend,
    /// `None` once the host has been killed.
    agent: Option<Agent>,
    ticks_to_upkeep: u64,
}

/// Makes a call, delivers all that it causes, and returns the reply.
fn call(client: &mut Client, carrier: &mut impl Carrier, request: impl Service) -> Result<Reply> {
    let mut replies = Vec::new();
    client.call(&request);
    while !client.outbox.is_empty() {
        for outgoing in client.outbox.drain(..) {
            carrier.carry(outgoing);
        }
        replies
            .extend(carrier.arrivals().into_iter().filter_map(|incoming| client.receive(incoming)));
    }
    let reply = replies
        .into_iter()
        .find_map(|event| if let Event::Replied(reply) = event { Some(reply) } else { None });
    let reply = reply.expect("a backend in virtual time answers at once");
    reply.outcome.clone().map(|_| reply).map_err(|failure| Error::Input(failure.message))
}

impl SessionBackend {
    pub fn start(config: &BackendConfig, seed: u64, games: &mut [&mut Game]) -> Result<Self> {
        let mut virtual_backend = VirtualBackend::new(seed)?;
        let names: Vec<_> = if config.signed_in {
            games.iter().map(|game| game.config().name(0)).collect()
        } else {
            Vec::new()
        };
        let mut clients = vec![Client::default(); names.len()];
        for (endpoint, (name, client)) in names.iter().zip(&mut clients).enumerate() {
            let signing_up = call(
                client,
                &mut virtual_backend.carrier(endpoint),
                SignUp { player_name: name.clone(), password: PASSWORD.into() },
            );
            let reply = signing_up.map_err(|error| {
                Error::Input(format!("client {} cannot sign up as `{name}`: {error}", endpoint + 1))
            })?;
            let Ticket { player_id: player, player_name, auth_ticket: ticket } =
                reply.result().unwrap_or_default();
            call(
                client,
                &mut virtual_backend.carrier(endpoint),
                AuthPlayer { player_id: player.into(), auth_ticket: ticket.clone() },
            )?;
            let login = Login { player, name: player_name, ticket, ..Login::default() };
            games[endpoint].input(Input::Login(login.into()));
            if config.credits > 0 {
                virtual_backend
                    .submit(&AdminForm::gift(name, config.credits))
                    .map_err(Error::Input)?;
            }
            if let Some(rating) = config.ratings.get(&name.to_lowercase()) {
                for playlist in Playlist::all() {
                    virtual_backend.perform(Operation::SetRating(
                        name.clone(),
                        playlist.rated_as(),
                        *rating,
                    ));
                }
            }
        }
        if config.friends {
            for (endpoint, client) in clients.iter_mut().enumerate() {
                for name in names.iter().filter(|name| **name != names[endpoint]) {
                    let request = AddFriend { player_name: name.clone() };
                    call(client, &mut virtual_backend.carrier(endpoint), request)?;
                }
            }
        }
        for endpoint in 0..names.len() {
            virtual_backend.perform(Operation::Cut(endpoint));
        }
        for endpoint in 0..names.len() {
            virtual_backend.carrier(endpoint).arrivals();
        }
        virtual_backend.traffic.exchanges.clear();
        let registration = CreateGameServer {
            host_token: virtual_backend.host_token.clone(),
            machine_id: "bench".into(),
            address: ":7777".into(),
            ..Default::default()
        };
        let mut agent = Agent::new(registration, &soccar::MatchConfig::default().arena);
        agent.rotate_through(soccar::Assets::arena_rotation());
        agent.rules.minutes = config.minutes.unwrap_or(agent.rules.minutes);
        Ok(Self { virtual_backend, agent: Some(agent), ticks_to_upkeep: UPKEEP_TICKS })
    }

    /// Call it after each of the host's ticks.
    pub fn tick(&mut self, host: &mut Host) {
        if let Some(agent) = &mut self.agent {
            agent.tick(host, &mut self.virtual_backend.carrier(HOST));
        }
        self.ticks_to_upkeep -= 1;
        if self.ticks_to_upkeep == 0 {
            self.ticks_to_upkeep = UPKEEP_TICKS;
            self.virtual_backend
                .perform(Operation::Advance((1000 * UPKEEP_TICKS / Ticks::SECOND.0) as i64));
        }
    }

    pub fn serve(&mut self, endpoint: Endpoint, game: &mut Game, requests: &[HostRequest]) {
        exchange(game, requests, &mut self.virtual_backend.carrier(endpoint));
    }

    /// Moves the backend's clock on. A running host reports before the backend's next upkeep, so that it is not taken
    /// for dead.
    pub fn skip(&mut self, seconds: u32) {
        self.virtual_backend.perform(Operation::Skip(1000 * i64::from(seconds)));
        if let Some(agent) = &mut self.agent {
            agent.report_soon();
        }
        self.ticks_to_upkeep = UPKEEP_TICKS;
    }

    pub fn kill_host(&mut self) {
        self.agent = None;
        self.virtual_backend.perform(Operation::Cut(HOST));
    }

    pub fn has_host(&self) -> bool {
        self.agent.is_some()
    }
}

/// Sends a game's last requests for the backend through `carrier`, and gives the game what has come back.
pub(crate) fn exchange(game: &mut Game, requests: &[HostRequest], carrier: &mut dyn Carrier) {
    for request in requests {
        if let HostRequest::Backend(outgoing) = request {
            carrier.carry(outgoing.clone());
        }
    }
    for incoming in carrier.arrivals() {
        game.input(Input::FromBackend(incoming));
    }
}
