//! A session's `[network]`: its clients, their links and its backend, as the file describes them.

use std::collections::BTreeMap;

use serde::Deserialize;
use soccar::backend::{pushes, services};
use soccar::net::Conditions;
use soccar::sim::Hitbox;
use soccar::{Bot, Joining, Opening, Setup, Side};
use soccar_io::text;

use super::Ticks;

const MOST_CLIENTS: usize = 12;
/// Long enough for the first client to have made the match, on any link that can be played on.
const DEFAULT_JOIN_TIME: Ticks = Ticks(Ticks::SECOND.0 / 2);

/// A session's `[network]`.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct NetworkConfig {
    pub seed: u64,
    /// Play in real time on loopback, with sockets, WebRTC and a proxy for each client.
    pub real: bool,
    /// The link of every client that has none of its own.
    pub link: Conditions,
    /// The clients after the first. `[start]` describes the first.
    #[serde(rename = "client")]
    pub others: Vec<ClientConfig>,
    /// Fills the empty seats with more clients, each driven by this bot.
    pub fill: Option<Bot>,
    /// With a backend, the other clients open at the online menu, and join no match by themselves.
    pub backend: Option<BackendConfig>,
}

#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct ClientConfig {
    name: Option<String>,
    team: Option<Side>,
    hitbox: Hitbox,
    bot: Option<Bot>,
    /// The password that it joins with. The default is the match's own.
    password: Option<String>,
    joins: Option<Ticks>,
    /// The screen that it opens at. With this, it does not join by itself.
    screen: Option<Opening>,
    pub(crate) link: Option<Conditions>,
}

impl ClientConfig {
    /// The client's setup, and when it joins which match.
    pub(crate) fn setup_and_join(
        &self,
        number: usize,
        first: &Setup,
    ) -> (Setup, Option<(Ticks, Joining)>) {
        let mut setup = Setup::default();
        let given = first.config.online.clone().unwrap_or_default();
        let car = &mut setup.config.cars[0];
        car.name = self.name.clone().or(Some(format!("Player {number}")));
        car.hitbox = self.hitbox;
        car.bot = self.bot;
        setup.launch.screen = self.screen;
        let mut joining = Joining::to(given.name);
        joining.password = self.password.clone().unwrap_or(given.password);
        joining.team = self.team;
        (setup, self.screen.is_none().then(|| (self.joins.unwrap_or(DEFAULT_JOIN_TIME), joining)))
    }
}

impl NetworkConfig {
    /// The clients after the first, with those that `fill` adds. `first` is the first client's setup.
    pub(crate) fn other_clients(&self, first: &Setup) -> Vec<ClientConfig> {
        let seats =
            first.config.online.as_ref().map_or(0, |joining| 2 * usize::from(joining.team_size));
        let filler = |index: usize| ClientConfig {
            bot: self.fill,
            team: Some(Side::Auto),
            hitbox: Hitbox::ALL[index % Hitbox::ALL.len()],
            ..ClientConfig::default()
        };
        let screen = self.backend.as_ref().map(|_| Opening::Online);
        let mut other_clients: Vec<_> = self
            .others
            .iter()
            .map(|client| ClientConfig { screen: client.screen.or(screen), ..client.clone() })
            .collect();
        if self.fill.is_some() {
            other_clients.extend((self.others.len() + 1..seats).map(filler));
        }
        other_clients
    }

    pub(super) fn validate(&self, first: &Setup) -> Result<(), String> {
        let other_clients = self.other_clients(first);
        if other_clients.len() >= MOST_CLIENTS {
            return Err(format!("a session has at most {MOST_CLIENTS} clients"));
        }
        if let Some(backend) = &self.backend {
            let names = (2..)
                .zip(&other_clients)
                .map(|(number, client)| client.setup_and_join(number, first).0.config.name(0));
            backend
                .validate(&[first.config.name(0)].into_iter().chain(names).collect::<Vec<_>>())?;
            if self.real {
                return Err("a `backend` runs in virtual time, so leave out `real`".into());
            }
        }
        if self.fill.is_some() && first.config.online.is_none() {
            return Err("`fill` needs a match to fill: add `online` to [start]".into());
        }
        for link in other_clients.iter().filter_map(|client| client.link).chain([self.link]) {
            link.validate()?;
        }
        for (number, client) in (2..).zip(&other_clients) {
            let (setup, joins) = client.setup_and_join(number, first);
            let mut joined = setup.clone();
            if let Some((_, joining)) = joins {
                joined = joined.with_config(setup.config.joining(joining));
            }
            joined.config.cars = setup.config.cars;
            joined.validate().map_err(|error| format!("client {number}: {error}"))?;
        }
        Ok(())
    }
}

/// A session's `[network.backend]`.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct BackendConfig {
    /// Every client has an account under its name, and starts signed in to it.
    pub(crate) signed_in: bool,
    /// The clients are all each other's friends.
    pub(crate) friends: bool,
    /// For each client by name, the rating that it has in every playlist.
    pub(crate) ratings: BTreeMap<String, f64>,
    /// How much of both currencies each client starts with.
    pub(crate) credits: u32,
    /// The length of a match.
    pub(crate) minutes: Option<f32>,
}

impl BackendConfig {
    fn validate(&self, names: &[String]) -> Result<(), String> {
        if !self.signed_in && (self.friends || !self.ratings.is_empty() || self.credits > 0) {
            return Err("`friends`, `ratings` and `credits` need `signed_in`".into());
        }
        if self.minutes.is_some_and(|minutes| !(0.0..=60.0).contains(&minutes)) {
            return Err("`minutes` runs from 0 to 60".into());
        }
        if self.ratings.values().any(|rating| !(0.0..=3000.0).contains(rating)) {
            return Err("a rating runs from 0 to 3000".into());
        }
        for key in self.ratings.keys() {
            // A session's keys are in lower case by now.
            if !names.iter().any(|name| name.to_lowercase() == *key) {
                return Err(text::unknown("client", key, names));
            }
        }
        Ok(())
    }
}

/// A form of the admin dashboard, as a step fills it in.
#[derive(Clone, Debug, PartialEq, Deserialize)]
pub struct AdminForm {
    pub(crate) form: String,
    #[serde(flatten)]
    pub(crate) fields: serde_json::Map<String, serde_json::Value>,
}

impl AdminForm {
    /// The form that gives a player `credits` of both currencies.
    pub(crate) fn gift(name: &str, credits: u32) -> Self {
        let fields = [
            ("name", name.into()),
            ("credits", credits.into()),
            ("tournament_credits", credits.into()),
        ];
        Self {
            form: "give".into(),
            fields: fields.map(|(key, value)| (key.into(), value)).into_iter().collect(),
        }
    }
}

/// Refuses a name that is neither a service nor a push.
pub(super) fn validate_call_name(wanted: &str) -> Result<(), String> {
    let names: Vec<_> = services::ALL
        .iter()
        .map(|service| service.short_name())
        .chain(pushes::ALL.iter().map(|(name, _)| *name))
        .collect();
    let name = wanted.split(' ').next().unwrap_or_default();
    if names.iter().any(|known| known.eq_ignore_ascii_case(name)) {
        Ok(())
    } else {
        Err(text::unknown("service or push", name, &names))
    }
}
