//! Plays a whole online match between bots, each through a real client, and measures how well the clients predicted it.

use std::collections::BTreeMap;

use glam::Vec3;
use soccar::Game;
use soccar::net::{Client, Report};
use soccar::sim::{Phase, Play};
use soccar_host::Start;
use soccar_io::{Error, Result};

use super::{Cluster, Command};
use crate::environment::Environment;
use crate::language::{NetworkConfig, Ticks};

const LONGEST_MATCH: u64 = 30 * 60 * Ticks::SECOND.0;
/// A blackout begins at the first tick of play after this.
const BLACKOUT_FROM: u64 = 10 * Ticks::SECOND.0;
/// A client has recovered once it draws its car this near to where the host will have it, for `RECOVERED_TICKS` in a
/// row.
const RECOVERED_WITHIN_UU: f32 = 20.0;
const RECOVERED_TICKS: u32 = 30;

/// What was measured. A figure of a client is that of the worst one.
#[derive(Clone, Copy, Debug)]
pub struct Figures {
    pub clients: usize,
    /// The ticks in which a client's match did not move on by exactly one.
    pub stalls: u32,
    pub late_percent: f64,
    pub correction_p99_uu: f64,
    pub jump_uu: f64,
    /// How many clients end with the host's score, winner and stats for every player.
    pub agreeing: usize,
    pub score: [u32; 2],
    /// Not a number if there was no blackout, or no recovery.
    pub recovery_s: f64,
}

/// Watches the first client after its blackout.
struct Recovery {
    ends: u64,
    /// For each of the host's ticks that the client has predicted: the client's own tick then, and where it drew its
    /// car.
    drawn: BTreeMap<u64, (u64, Vec3)>,
    /// The client's tick since which it has drawn its car in the right place.
    good_since: u64,
    good_ticks: u32,
}

impl Recovery {
    fn see(&mut self, game: &Game, hosted: &Play) -> Option<f64> {
        let client = game.client()?;
        let now = game.ticks();
        if now >= self.ends {
            self.drawn
                .insert(client.predicted()?.tick(), (now, game.tableau().cars[0].body.position));
        }
        let (drawn_at, position) = self.drawn.remove(&hosted.tick())?;
        let is_near = position.distance(hosted.world().car(client.seat()?).body.position)
            < RECOVERED_WITHIN_UU;
        if !is_near || client.report().silent_s > 0.2 {
            self.good_ticks = 0;
            return None;
        }
        if self.good_ticks == 0 {
            self.good_since = drawn_at;
        }
        self.good_ticks += 1;
        (self.good_ticks >= RECOVERED_TICKS).then(|| Ticks(self.good_since - self.ends).seconds())
    }
}

fn agrees(game: &Game, hosted: &Play) -> bool {
    let play = game.tableau();
    let cars = hosted.world().car_count();
    let is_same = |car| game.seat_of(car).is_some_and(|seat| play.tally(car) == hosted.tally(seat));
    hosted.winner().is_some()
        && (play.score, play.winner) == (hosted.score(), hosted.winner())
        && (0..cars).all(is_same)
}

pub fn play(
    environment: &Environment,
    start: &Start,
    network: &NetworkConfig,
    blackout: Option<Ticks>,
) -> Result<Figures> {
    let refused = || {
        Error::Input(
            "[soak] needs `online` in [start], with `create = true`, and virtual time".into(),
        )
    };
    let mut game = environment.new_game(start.setup())?;
    let mut cluster = Cluster::new(environment, network, &mut game)?;
    let mut recovery = None::<Recovery>;
    let mut recovery_s = None;
    let mut over_ticks = 0;
    let mut clocks = vec![(None, 0); cluster.games(&game).len()];
    // It runs for two seconds after the match ends, so that the final state reaches the clients.
    while game.ticks() < LONGEST_MATCH && over_ticks < 2 * Ticks::SECOND.0 {
        cluster.advance(&mut game);
        let now = game.ticks();
        let Some(hosted) = cluster.hosted() else {
            if now > BLACKOUT_FROM {
                return Err(refused());
            }
            continue;
        };
        over_ticks += u64::from(hosted.winner().is_some());
        recovery_s = recovery_s.or_else(|| recovery.as_mut()?.see(&game, hosted));
        for ((lead, stalls), game) in clocks.iter_mut().zip(cluster.games(&game)) {
            let predicted =
                game.client().filter(|client| !client.is_warm_up()).and_then(Client::predicted);
            let now = predicted
                .filter(|play| play.steps() > 0)
                .map(|play| play.tick().wrapping_sub(game.ticks()));
            *stalls += u32::from(std::mem::replace(lead, now).is_some_and(|was| Some(was) != now));
        }
        if let Some(length) = blackout
            && recovery.is_none()
            && now >= BLACKOUT_FROM
            && hosted.phase() == Phase::Active
        {
            cluster.apply(&mut game, Command::BlackOut(length));
            recovery = Some(Recovery {
                ends: now + length.0,
                drawn: BTreeMap::new(),
                good_since: 0,
                good_ticks: 0,
            });
        }
    }
    let hosted = cluster.hosted().ok_or_else(refused)?;
    let worst = |read: fn(&Report) -> f32| {
        let figures = cluster
            .games(&game)
            .map(|game| game.client().map_or(f32::NAN, |client| read(client.report())));
        f64::from(figures.max_by(|a, b| a.abs().total_cmp(&b.abs())).unwrap_or(f32::NAN))
    };
    Ok(Figures {
        clients: clocks.len(),
        stalls: clocks.iter().map(|(_, stalls)| *stalls).max().unwrap_or(0),
        late_percent: worst(Report::late_percent),
        correction_p99_uu: worst(Report::clear_correction_p99_uu),
        jump_uu: worst(|report| report.largest_jump_uu),
        agreeing: cluster.games(&game).filter(|game| agrees(game, hosted)).count(),
        score: hosted.score(),
        recovery_s: recovery_s.unwrap_or(f64::NAN),
    })
}
