//! Which client drives which car.
//!
//! A car that names an agent is that agent's. Any other is offered to whoever comes, and is kept by the first
//! that drives it: a script joins just as a bot does, and shows what it is only by never driving.

use std::time::Duration;

use soccar::Game;

use crate::{Client, Server, outside_cars, packets};

/// How long a client may leave a packet unanswered before its car is offered to another as well.
const TRIAL: Duration = Duration::from_secs(1);

enum Seat {
    Own(usize),
    Offered(usize),
    None,
    /// Which car is free depends on clients that have yet to drive.
    NotKnownYet,
}

/// A client that came with an id that no car is for.
pub struct Stranger {
    pub agent: String,
    /// It has left, or has tried to drive, as a bot does and a script does not.
    pub is_a_bot: bool,
}

impl Server {
    pub(crate) fn driver_of(&self, car: usize) -> Option<&Client> {
        self.clients.iter().find(|client| client.has_car(car) && client.is_the_driver)
    }

    /// Greets the clients that have said who they are, if their cars are known.
    pub(crate) fn seat_newcomers(&mut self, game: &Game) {
        for index in 0..self.clients.len() {
            let client = &self.clients[index];
            let Some(settings) = client.settings.as_ref().filter(|_| !client.is_greeted) else {
                continue;
            };
            let agent = settings.agent_id.clone();
            let (car, is_the_driver) = match self.seat_for(&agent, game) {
                Seat::Own(car) => (Some(car), true),
                Seat::Offered(car) => (Some(car), false),
                Seat::None => (None, false),
                Seat::NotKnownYet => continue,
            };
            let is_new = !self.strangers.iter().any(|known| known.agent == agent);
            if car.is_none() && is_new && self.strangers.len() < crate::MOST_CLIENTS {
                self.strangers.push(Stranger { agent, is_a_bot: false });
            }
            let client = &mut self.clients[index];
            for message in packets::greeting(game, car) {
                client.link.send(&crate::frame(message));
            }
            client.car = car.map(|car| (car, game.config().cars[car].team));
            (client.is_greeted, client.is_the_driver) = (true, is_the_driver);
        }
    }

    fn seat_for(&self, agent: &str, game: &Game) -> Seat {
        let free = |agent: Option<&str>| {
            let is_for = |car: &usize| game.config().cars[*car].agent.as_deref() == agent;
            Vec::from_iter(
                outside_cars(game).filter(is_for).filter(|car| self.driver_of(*car).is_none()),
            )
        };
        if let Some(car) = free(Some(agent)).first() {
            return Seat::Own(*car);
        }
        // How long the latest client that was offered it has been silent.
        let silence = |car: usize| {
            let offered = self.clients.iter().filter(|client| client.has_car(car));
            let since = offered.map(|client| client.first_told.map(|told| told.elapsed()));
            since.map(Option::unwrap_or_default).min().unwrap_or(Duration::MAX)
        };
        let open = free(None);
        match open.iter().rev().max_by_key(|car| silence(**car)) {
            _ if agent.is_empty() => Seat::None,
            None => Seat::None,
            Some(car) if open.len() == 1 || silence(*car) >= TRIAL => Seat::Offered(*car),
            Some(_) => Seat::NotKnownYet,
        }
    }

    /// Gives the car to this client, and takes it from any other that it was offered to.
    pub(crate) fn keep(&mut self, index: usize, car: usize) {
        for (other, client) in self.clients.iter_mut().enumerate() {
            if other == index {
                client.is_the_driver = true;
            } else if client.has_car(car) {
                client.car = None;
            }
        }
    }

    pub(crate) fn note_as_a_bot(&mut self, index: usize) {
        let client = &self.clients[index];
        let Some(settings) = client.settings.as_ref().filter(|_| client.car.is_none()) else {
            return;
        };
        let known = self.strangers.iter_mut().filter(|known| known.agent == settings.agent_id);
        known.for_each(|stranger| stranger.is_a_bot = true);
    }
}
