//! A replay's cars and balls, each with its packets.

use soccar_replay::{BodyKind, Change, Replay, Signal};
use soccar_sim::facts::{SUPERSONIC_UU_S, TICKS_PER_S};
use soccar_sim::{Hitbox, Team};

use crate::inputs::{Inputs, Timing};
use crate::packets::{Packets, tick_of};
use crate::window::CarLeg;

/// One car, from its spawn to its removal.
pub struct Car {
    pub packets: Packets,
    pub player: usize,
    pub team: Team,
    pub hitbox: Hitbox,
    /// The player whose demolition ends it.
    pub demolished_by: Option<usize>,
    sensitivity: f32,
    inputs: Inputs,
}

pub struct Ball {
    pub packets: Packets,
    pub is_standard: bool,
}

pub struct Bodies {
    pub cars: Vec<Car>,
    pub balls: Vec<Ball>,
}

impl Bodies {
    pub fn of(replay: &Replay) -> Self {
        let mut balls = Vec::new();
        let mut driven: Vec<Vec<_>> = replay.players.iter().map(|_| Vec::new()).collect();
        for track in replay.tracks().values() {
            let packets = Packets::of(replay, track);
            match track.kind {
                BodyKind::Car { player: Some(player) } => driven[player].push(packets),
                BodyKind::Car { player: None } => {}
                kind => balls.push(Ball { packets, is_standard: kind == BodyKind::StandardBall }),
            }
        }
        let cars =
            driven.into_iter().enumerate().flat_map(|(player, all)| cars_of(replay, player, all));
        Self { cars: cars.collect(), balls }
    }
}

fn cars_of(replay: &Replay, player: usize, all: Vec<Packets>) -> Vec<Car> {
    let Some(team) = replay.players[player].team else { return Vec::new() };
    let signals: Vec<_> =
        replay.signals.iter().filter(|signal| signal.player == player).copied().collect();
    let own: Vec<_> = all.iter().map(|packets| signals_of(packets, &signals)).collect();
    let timing = Timing::of(replay, &all.iter().zip(own.iter().copied()).collect::<Vec<_>>());
    let car = |(packets, own): (Packets, &[Signal])| {
        let sensitivity = signals.iter().rev().find_map(|signal| match signal.change {
            Change::SteeringSensitivity(scale)
                if signal.frame <= packets.list[packets.list.len() - 1].frame =>
            {
                Some(scale)
            }
            _ => None,
        });
        let ends_it = |frame: usize| {
            (tick_of(replay, replay.frames[frame].time_s) - packets.end_tick).abs() < 0.5
        };
        let demolition = replay
            .demolitions
            .iter()
            .find(|each| each.victim == Some(player) && ends_it(each.frame));
        Car {
            player,
            team,
            hitbox: replay.players[player].hitbox,
            demolished_by: demolition.and_then(|each| each.attacker),
            sensitivity: sensitivity.filter(|scale| (0.0..=10.0).contains(scale)).unwrap_or(1.0),
            inputs: Inputs::new(replay, &packets, own, timing),
            packets,
        }
    };
    all.into_iter().zip(own).map(car).collect()
}

/// Those of a player's signals that are about one car.
fn signals_of<'a>(packets: &Packets, signals: &'a [Signal]) -> &'a [Signal] {
    let through = signals.partition_point(|signal| signal.frame <= packets.list[0].frame);
    let spawn = signals[..through].iter().rposition(|signal| signal.change == Change::Spawn);
    let next = signals[through..].iter().position(|signal| {
        signal.change == Change::Spawn && signal.frame >= packets.list[packets.list.len() - 1].frame
    });
    &signals[spawn.unwrap_or(0)..next.map_or(signals.len(), |next| through + next)]
}

impl Car {
    /// See [`Packets::leg`].
    pub fn leg(&self, packets: [usize; 2], origin: f32) -> Option<CarLeg> {
        let leg = self.packets.leg(packets, origin)?;
        Some(CarLeg {
            team: self.team,
            hitbox: self.hitbox,
            sensitivity: self.sensitivity,
            is_supersonic: self.is_supersonic(packets[0]),
            inputs: self.inputs.of_leg(self.packets.list[packets[0]].tick, leg.ticks),
            via: Vec::new(),
            leg,
        })
    }

    /// A car stays supersonic for a second, while it is nearly as fast.
    fn is_supersonic(&self, packet: usize) -> bool {
        let now = self.packets.list[packet].tick;
        let recent = self.packets.list[..=packet]
            .iter()
            .rev()
            .take_while(|each| now - each.tick < TICKS_PER_S as f32);
        let [keeps, starts] = SUPERSONIC_UU_S;
        recent
            .map(|each| each.body.velocity.length())
            .take_while(|speed| *speed >= keeps)
            .any(|speed| speed >= starts)
    }
}
