//! Hosts and clients, honest and not, on perfect links.

mod booking;
mod guards;
mod protocol;

use soccar_sim::{CollisionArena, Controls, Hitbox};

use crate::protocol::*;
use crate::{Client, Conditions, Dial, Host, Switchboard, Wire};

fn hello(room: &str, name: &str) -> Hello {
    let terms = Terms {
        mode: soccar_sim::Mode::Soccar,
        arena: "stadium".into(),
        team_size: 2,
        bots: None,
        players: 1,
        rules: Default::default(),
        mutators: Default::default(),
        seed: 0,
    };
    Hello {
        revision: soccar_sim::REVISION,
        geometry: CollisionArena::generated().digest(),
        room: room.into(),
        password: String::new(),
        terms: Some(terms),
        may_join: true,
        driver: Driver {
            name: name.into(),
            hitbox: Hitbox::Octane,
            handling: Default::default(),
            look: Vec::new(),
        },
        side: Some(Side::Auto),
        token: None,
    }
}

#[derive(Clone)]
struct Table {
    host: Host,
    clients: Vec<(Client, Wire, Switchboard)>,
    ticks: u32,
}

impl Table {
    fn new() -> Self {
        Self { host: Host::new(CollisionArena::generated(), 2), clients: Vec::new(), ticks: 0 }
    }

    fn seat(&mut self, hello: Hello) -> &Client {
        let client = Client::new(
            CollisionArena::generated(),
            Dial { host: String::new(), attempt: 0 },
            hello,
            None,
        );
        self.clients.push((
            client,
            Wire::new(Conditions::default(), self.clients.len() as u64),
            Switchboard::default(),
        ));
        self.run(40);
        &self.clients[self.clients.len() - 1].0
    }

    fn run(&mut self, ticks: u32) {
        for _ in 0..ticks {
            self.ticks += 1;
            for (client, wire, switchboard) in &mut self.clients {
                wire.set_time(f64::from(self.ticks) / 120.0);
                switchboard.deliver(wire, client);
                client.tick(Controls { throttle: 1.0, steer: 0.3, ..Controls::default() });
                switchboard.collect(wire, client);
                wire.bring(&mut self.host);
            }
            self.host.tick();
            for (_, wire, _) in &mut self.clients {
                wire.take(&self.host);
            }
        }
    }
}
