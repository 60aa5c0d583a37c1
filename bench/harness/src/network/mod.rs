//! Sessions with a host and several clients, each on a link of its own.

mod backend;
pub mod namespace;
mod office;
mod real;
mod rig;
pub mod soak;
mod traffic;

pub use office::Form;
pub use real::RealHost;
pub use rig::{Order, Rig};
use serde::Deserialize;
use soccar::net::Conditions;
use soccar::sim::Hitbox;
use soccar::{Bot, Joining, Opening, Setup, Side};
pub use traffic::Exchange;

use crate::session::Ticks;

const MOST_CLIENTS: usize = 12;
/// Long enough for the first client to have made the match, on any link that can be played on.
const USUAL_WAIT: Ticks = Ticks(Ticks::SECOND.0 / 2);

/// A session's `[network]`.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Network {
    pub seed: u64,
    /// With sockets, WebRTC and a proxy for each client, on loopback and in real time.
    pub real: bool,
    /// For every client that has none of its own.
    pub link: Conditions,
    /// The second and later. The first is `[start]`.
    #[serde(rename = "client")]
    pub others: Vec<Guest>,
    /// More clients, driven by this bot, until every seat has one.
    pub fill: Option<Bot>,
    /// With one, the other clients open at its screens, and join no match by themselves.
    pub backend: Option<backend::Plan>,
}

#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Guest {
    name: Option<String>,
    team: Option<Side>,
    hitbox: Hitbox,
    bot: Option<Bot>,
    /// Without it, the right one.
    password: Option<String>,
    joins: Option<Ticks>,
    /// It opens there, and does not join by itself.
    screen: Option<Opening>,
    link: Option<Conditions>,
}

impl Guest {
    /// What it starts as, and when it joins what.
    fn plan(&self, number: usize, first: &Setup) -> (Setup, Option<(Ticks, Joining)>) {
        let (mut setup, given) = (Setup::default(), first.online.clone().unwrap_or_default());
        let car = &mut setup.cars[0];
        (car.name, car.hitbox, car.bot) =
            (self.name.clone().or(Some(format!("Player {number}"))), self.hitbox, self.bot);
        setup.screen = self.screen;
        let mut joining = Joining::to(given.name);
        (joining.password, joining.team) =
            (self.password.clone().unwrap_or(given.password), self.team);
        (setup, self.screen.is_none().then(|| (self.joins.unwrap_or(USUAL_WAIT), joining)))
    }
}

impl Network {
    /// `first` is the first client's setup.
    pub fn guests(&self, first: &Setup) -> Vec<Guest> {
        let seats = first.online.as_ref().map_or(0, |joining| 2 * usize::from(joining.team_size));
        let filler = |index: usize| Guest {
            bot: self.fill,
            team: Some(Side::Auto),
            hitbox: Hitbox::ALL[index % Hitbox::ALL.len()],
            ..Guest::default()
        };
        let screen = self.backend.as_ref().map(|_| Opening::Online);
        self.others
            .iter()
            .map(|guest| Guest { screen: guest.screen.or(screen), ..guest.clone() })
            .chain((self.others.len() + 1..seats).map(filler).filter(|_| self.fill.is_some()))
            .collect()
    }

    pub fn validate(&self, first: &Setup) -> Result<(), String> {
        let guests = self.guests(first);
        if guests.len() >= MOST_CLIENTS {
            return Err(format!("a session has at most {MOST_CLIENTS} clients"));
        }
        if let Some(plan) = &self.backend {
            let names =
                (2..).zip(&guests).map(|(number, guest)| guest.plan(number, first).0.name(0));
            plan.validate(&[first.name(0)].into_iter().chain(names).collect::<Vec<_>>())?;
            if self.real {
                return Err("a `backend` runs in virtual time, so leave out `real`".into());
            }
        }
        if self.fill.is_some() && first.online.is_none() {
            return Err("`fill` needs a match to fill: add `online` to [start]".into());
        }
        guests
            .iter()
            .filter_map(|guest| guest.link)
            .chain([self.link])
            .try_for_each(|link| link.validate())?;
        for (number, guest) in (2..).zip(&guests) {
            let (setup, joins) = guest.plan(number, first);
            let mut joined = joins.map_or(setup.clone(), |(_, joining)| setup.joining(joining));
            joined.cars = setup.cars;
            joined.validate().map_err(|error| format!("client {number}: {error}"))?;
        }
        Ok(())
    }
}
