//! The timeline of a session with a host: snapshots of all the clients, and figures of each one's link to plot.

use soccar::Game;

use super::SNAPSHOT_EVERY;
use crate::network::{Cluster, Command, Exchange};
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
    snapshots: Vec<(Game, Cluster)>,
    pub(super) commands: Vec<(u64, Command)>,
}

impl NetworkTimeline {
    pub(super) fn record(&mut self, player: &Player, cluster: &Cluster) {
        self.samples.resize(cluster.games(&player.game).len(), Vec::new());
        for (samples, game) in self.samples.iter_mut().zip(cluster.games(&player.game)) {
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
        self.traffic.extend_from_slice(&cluster.traffic()[self.traffic.len()..]);
        if player.tick().is_multiple_of(SNAPSHOT_EVERY) {
            self.snapshots.push((player.game.clone(), cluster.clone()));
        }
    }

    /// The selected client's game after `tick`, and the host with the other clients.
    pub fn seek(&self, tick: u64) -> (Game, Cluster) {
        let (mut game, mut cluster) = self.snapshots[(tick / SNAPSHOT_EVERY) as usize].clone();
        for now in tick - tick % SNAPSHOT_EVERY..tick {
            let first = self.commands.partition_point(|(at, _)| *at < now);
            for (_, command) in self.commands[first..].iter().take_while(|(at, _)| *at == now) {
                cluster.apply(&mut game, command.clone());
            }
            cluster.advance(&mut game);
        }
        (game, cluster)
    }
}
