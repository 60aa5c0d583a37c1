//! A match on a host, as this game shows it. The client numbers cars by seat; here the player's car, or
//! the one that a spectator follows, comes first, so that everything that draws a match works unchanged.

mod billing;
mod joining;

use std::sync::Arc;

pub use joining::Joining;
use soccar_net::protocol::Terms;
use soccar_net::{Client, Dial, Flaw};
use soccar_sim::{BallKind, Play, Team};

use crate::account::Account;
use crate::faults::{Fault, Seeded};
use crate::game::PLAYER;
use crate::{Assets, Entrant, Loadout, Mode, Setup};

const FLAWS: [(Fault, Flaw); 6] = [
    (Fault::NoBleed, Flaw::NoBleed),
    (Fault::NoRedundancy, Flaw::NoRedundancy),
    (Fault::EventsRepeat, Flaw::EventsRepeat),
    (Fault::ClockDeaf, Flaw::ClockDeaf),
    (Fault::TalliesIgnored, Flaw::TalliesIgnored),
    (Fault::TokenForgotten, Flaw::TokenForgotten),
];

/// What a match's setup has beyond one that is played here.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Remote {
    pub is_spectating: bool,
    /// For each car.
    pub pings_ms: Vec<u16>,
    pub billing: billing::Billing,
}

#[derive(Clone)]
pub(crate) struct Online {
    pub client: Client,
    /// The match as a setup, with the player's own settings. `None` until the host has described it.
    pub cast: Option<Arc<Setup>>,
    /// The seat of each car that is shown.
    pub order: Vec<usize>,
    /// The seat that a spectator follows, or the nearest after it that has a car.
    followed: usize,
    /// The round that `cast` is of.
    round: Option<u8>,
}

impl Online {
    pub fn new(joining: &Joining, setup: &Setup, assets: &Assets) -> Self {
        let flaw =
            FLAWS.into_iter().find(|(fault, _)| Seeded::of(setup).is(*fault)).map(|(_, flaw)| flaw);
        let dial = Dial { host: joining.host.clone(), attempt: 0 };
        let client =
            Client::new(assets.collision().clone(), dial, joining.hello(setup, assets), flaw);
        Self {
            client: client.with_autopilot(setup.cars[PLAYER].bot),
            cast: None,
            order: Vec::new(),
            followed: 0,
            round: None,
        }
    }

    pub fn follow_next(&mut self) {
        self.followed = self.order.first().map_or(0, |seat| seat + 1);
    }

    /// Describes the match anew. `None` if there is none yet.
    pub fn recast(
        &mut self,
        own: &Setup,
        assets: &Assets,
        account: &Account,
    ) -> Option<Arc<Setup>> {
        // The results keep the names of those who earned them, whoever leaves or changes team.
        let is_decided = self.client.predicted()?.winner().is_some();
        if let Some(earlier) =
            self.cast.as_ref().filter(|_| is_decided && self.round == self.client.round())
        {
            let Setup { cars, mode, arena, rules, mutators, remote, .. } = Setup::clone(earlier);
            let cast = Setup { cars, mode, arena, rules, mutators, remote, ..own.clone() };
            return Some(self.cast.insert(cast.into()).clone());
        }
        self.round = self.client.round();
        let (terms, lineup, seat) =
            (self.client.terms()?, self.client.lineup(), self.client.seat());
        let taken = || (0..terms.seats()).filter(|seat| !lineup.is_empty(*seat));
        // With no car at all, the camera waits behind an empty seat.
        let first =
            seat.or(taken().find(|seat| *seat >= self.followed)).or(taken().next()).unwrap_or(0);
        self.order = [first].into_iter().chain(taken().filter(|seat| *seat != first)).collect();
        let entrant =
            |seat: &usize| {
                let (bot, hitbox) = lineup.seats.get(*seat).copied().unwrap_or_default();
                let driver = lineup.in_seat(*seat).map(|member| &member.driver);
                let look = driver.and_then(|driver| toml::from_slice::<Loadout>(&driver.look).ok());
                Entrant {
                    name: Some(driver.map_or(crate::roster::bot_name(*seat).into(), |driver| {
                        driver.name.clone()
                    })),
                    team: Terms::team_of(*seat),
                    hitbox,
                    loadout: look.filter(|look| look.validate().is_ok()).unwrap_or_default(),
                    bot: bot.filter(|_| driver.is_none()),
                    ..Entrant::default()
                }
            };
        let pings_ms = self
            .order
            .iter()
            .map(|seat| self.client.report().pings_ms.get(*seat).copied().unwrap_or(0));
        let has_arena = assets.arenas().any(|(id, _)| id.eq_ignore_ascii_case(&terms.arena));
        let mut cars: Vec<_> = self.order.iter().map(entrant).collect();
        let billing = billing::Billing::apply(account, own, &mut cars);
        let cast = Setup {
            cars,
            mode: match terms.mutators.ball {
                BallKind::Puck => Mode::SnowDay,
                BallKind::Heatseeker => Mode::Heatseeker,
                _ => Mode::Soccar,
            },
            // Every arena has the same shape, so one that this game lacks can be played in another.
            arena: if has_arena { &terms.arena } else { &own.arena }.clone(),
            rules: terms.rules,
            mutators: terms.mutators,
            remote: Some(Remote {
                is_spectating: seat.is_none(),
                pings_ms: pings_ms.collect(),
                billing,
            }),
            ..own.clone()
        };
        Some(self.cast.insert(cast.into()).clone())
    }

    /// The match as it should be drawn after the last tick.
    pub fn shown(&self, tick: u64) -> Option<Play> {
        Some(self.client.predicted()?.seen_as(self.client.tableau()?, &self.order, tick))
    }

    /// How many players a team has, and how many it could.
    pub fn headcount(&self, team: Team) -> [usize; 2] {
        let seats = self.client.lineup().members.iter().filter_map(|member| member.seat);
        let players = seats.filter(|seat| Terms::team_of((*seat).into()) == team).count();
        [players, self.client.terms().map_or(0, |terms| terms.team_size.into())]
    }
}
