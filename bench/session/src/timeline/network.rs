//! The timeline of a session with a host: snapshots of all the clients, and figures of each one's link to plot.

use soccar::Game;

use super::SNAPSHOT_EVERY;
use crate::network::{Exchange, Order, Rig};
use crate::player::Player;

/// What [`NetworkTimeline::samples`] holds, each with its unit.
pub const SERIES: [(&str, &str); 5] = [
    ("round trip", "ms"),
    ("buffer", "ticks"),
    ("clock", "x"),
    ("correction", "uu"),
    ("down", "kB/s"),
];

#[derive(Default)]
pub struct NetworkTimeline {
    /// Indexed by client, and then by tick. The values are NaN while a client is in no match.
    pub samples: Vec<Vec<[f32; SERIES.len()]>>,
    pub traffic: Vec<std::sync::Arc<Exchange>>,
    snapshots: Vec<(Game, Rig)>,
    pub(super) orders: Vec<(u64, Order)>,
}

impl NetworkTimeline {
    pub(super) fn record(&mut self, player: &Player, rig: &Rig) {
        self.samples.resize(rig.games(&player.game).len(), Vec::new());
        for (samples, game) in self.samples.iter_mut().zip(rig.games(&player.game)) {
            let report =
                game.client().filter(|client| client.own().is_some()).map(|client| client.report());
            samples.push(report.map_or([f32::NAN; _], |report| {
                [
                    report.round_trip_ms,
                    report.depth.into(),
                    report.clock_factor,
                    report.correction_uu,
                    report.bytes_per_s[0] as f32 / 1000.0,
                ]
            }));
        }
        self.traffic.extend_from_slice(&rig.traffic()[self.traffic.len()..]);
        if player.tick().is_multiple_of(SNAPSHOT_EVERY) {
            self.snapshots.push((player.game.clone(), rig.clone()));
        }
    }

    /// The selected client's game after `tick`, and the host with the other clients.
    pub fn seek(&self, tick: u64) -> (Game, Rig) {
        let (mut game, mut rig) = self.snapshots[(tick / SNAPSHOT_EVERY) as usize].clone();
        for now in tick - tick % SNAPSHOT_EVERY..tick {
            let first = self.orders.partition_point(|(at, _)| *at < now);
            for (_, order) in self.orders[first..].iter().take_while(|(at, _)| *at == now) {
                rig.obey(&mut game, order.clone());
            }
            rig.advance(&mut game);
        }
        (game, rig)
    }
}
