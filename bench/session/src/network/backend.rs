//! Starts a session's backend, signs its clients in, and registers its host.

use soccar::Game;
use soccar::backend::records::Ticket;
use soccar::backend::services::{AddFriend, AuthPlayer, CreateGameServer, SignUp};
use soccar::backend::{Carrier, Client, Event, Login, Playlist, Reply, Service};
use soccar::net::{Agent, Host};
use soccar_io::{Error, Result};

use super::office::{Deed, HOST, Office, Party};
use crate::language::{Form, Plan, Ticks};

/// The password of every account that a session makes.
const PASSWORD: &str = "bench password";
const UPKEEP_TICKS: u64 = Ticks::SECOND.0 / 2;

#[derive(Clone)]
pub(super) struct Backend {
    pub office: Office,
    /// `None` once the host has been killed.
    agent: Option<Agent>,
    ticks_to_upkeep: u64,
}

/// Makes a call, delivers all that it causes, and returns the reply.
fn ask(client: &mut Client, carrier: &mut impl Carrier, request: impl Service) -> Result<Reply> {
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

impl Backend {
    pub fn start(plan: &Plan, seed: u64, games: &mut [&mut Game]) -> Result<Self> {
        let mut office = Office::new(seed)?;
        let names: Vec<_> = if plan.signed_in {
            games.iter().map(|game| game.setup().name(0)).collect()
        } else {
            Vec::new()
        };
        let mut clients = vec![Client::default(); names.len()];
        for (party, (name, client)) in names.iter().zip(&mut clients).enumerate() {
            let signing_up = ask(
                client,
                &mut office.counter(party),
                SignUp { player_name: name.clone(), password: PASSWORD.into() },
            );
            let reply = signing_up.map_err(|error| {
                Error::Input(format!("client {} cannot sign up as `{name}`: {error}", party + 1))
            })?;
            let Ticket { player_id: player, player_name, auth_ticket: ticket } =
                reply.result().unwrap_or_default();
            ask(
                client,
                &mut office.counter(party),
                AuthPlayer { player_id: player.into(), auth_ticket: ticket.clone() },
            )?;
            games[party].account_mut().resume(Login {
                player,
                name: player_name,
                ticket,
                ..Login::default()
            });
            if plan.credits > 0 {
                office.submit(&Form::gift(name, plan.credits)).map_err(Error::Input)?;
            }
            if let Some(rating) = plan.ratings.get(&name.to_lowercase()) {
                for playlist in Playlist::all() {
                    office.perform(Deed::Rate(name.clone(), playlist.rated_as(), *rating));
                }
            }
        }
        if plan.friends {
            for (party, client) in clients.iter_mut().enumerate() {
                for name in names.iter().filter(|name| **name != names[party]) {
                    let request = AddFriend { player_name: name.clone() };
                    ask(client, &mut office.counter(party), request)?;
                }
            }
        }
        for party in 0..names.len() {
            office.perform(Deed::Cut(party));
        }
        for party in 0..names.len() {
            office.counter(party).arrivals();
        }
        office.traffic.exchanges.clear();
        let registration = CreateGameServer {
            host_token: office.host_token.clone(),
            machine_id: "bench".into(),
            address: ":7777".into(),
            ..Default::default()
        };
        let mut agent = Agent::new(registration, &soccar::Setup::default().arena);
        agent.rotate_through(soccar::Assets::arena_rotation());
        agent.rules.minutes = plan.minutes.unwrap_or(agent.rules.minutes);
        Ok(Self { office, agent: Some(agent), ticks_to_upkeep: UPKEEP_TICKS })
    }

    /// Call it after each of the host's ticks.
    pub fn tick(&mut self, host: &mut Host) {
        if let Some(agent) = &mut self.agent {
            agent.tick(host, &mut self.office.counter(HOST));
        }
        self.ticks_to_upkeep -= 1;
        if self.ticks_to_upkeep == 0 {
            self.ticks_to_upkeep = UPKEEP_TICKS;
            self.office.perform(Deed::Pass((1000 * UPKEEP_TICKS / Ticks::SECOND.0) as i64));
        }
    }

    pub fn serve(&mut self, party: Party, game: &mut Game) {
        game.account_mut().exchange(&mut self.office.counter(party));
    }

    /// Moves the backend's clock on. A running host reports before the backend's next upkeep, so that it is not taken
    /// for dead.
    pub fn skip(&mut self, seconds: u32) {
        self.office.perform(Deed::Skip(1000 * i64::from(seconds)));
        if let Some(agent) = &mut self.agent {
            agent.report_soon();
        }
        self.ticks_to_upkeep = UPKEEP_TICKS;
    }

    pub fn kill_host(&mut self) {
        self.agent = None;
        self.office.perform(Deed::Cut(HOST));
    }

    pub fn has_host(&self) -> bool {
        self.agent.is_some()
    }
}
