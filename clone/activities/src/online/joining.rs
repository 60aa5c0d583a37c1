//! Making the client that calls a match's host.

use soccar_controls::PLAYER;
use soccar_faults::Fault;
use soccar_net::protocol::{Hello, is_line};
use soccar_net::{Client, Dial, Flaw};
use soccar_setup::Joining;

use crate::environment::Environment;

const FLAWS: [(Fault, Flaw); 6] = [
    (Fault::NoBleed, Flaw::NoBleed),
    (Fault::NoRedundancy, Flaw::NoRedundancy),
    (Fault::EventsRepeat, Flaw::EventsRepeat),
    (Fault::ClockDeaf, Flaw::ClockDeaf),
    (Fault::TalliesIgnored, Flaw::TalliesIgnored),
    (Fault::TokenForgotten, Flaw::TokenForgotten),
];

pub(super) fn client(env: Environment, joining: &Joining) -> Client {
    let flaw = FLAWS.into_iter().find(|(fault, _)| env.fault.is(*fault)).map(|(_, flaw)| flaw);
    let dial = Dial { host: joining.host.clone(), attempt: 0 };
    Client::new(env.assets.collision().clone(), dial, hello(env, joining), flaw)
        .with_autopilot(env.config.cars[PLAYER].bot)
}

fn hello(env: Environment, joining: &Joining) -> Hello {
    let car = &env.config.cars[PLAYER];
    let name = match (&car.name, joining.guest) {
        (None, Some(number)) => format!("Guest {number}"),
        _ => car.shown_name(PLAYER),
    };
    Hello {
        revision: soccar_sim::REVISION,
        geometry: env.assets.collision().digest(),
        room: joining.name.clone(),
        password: joining.password.clone(),
        terms: joining.create.then(|| joining.terms(env.config)),
        may_join: joining.join,
        driver: soccar_net::protocol::Driver {
            name: name.chars().filter(|each| is_line(&format!("a{each}"), 2)).collect(),
            hitbox: car.hitbox,
            handling: env.player.settings.controls.handling(),
            look: toml::to_string(&car.loadout).unwrap_or_default().into(),
        },
        side: joining.team,
        token: None,
    }
}
