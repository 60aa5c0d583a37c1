//! What goes into each update. A client plays every car on from its inputs, so most need only be
//! confirmed now and then: its own car goes in each update, the ball in every other, and the other cars take turns.

use std::collections::VecDeque;

use soccar_sim::{Event, Play, Tableau, World};

use super::PeerId;
use super::members::Present;
use crate::facts::SECOND;
use crate::protocol::{BallState, CarState, Inputs, PackedBody, Pressed, Slow, Update};

/// So many ticks of every car's input ride in an update, which covers the loss of the one before.
const INPUT_TICKS: usize = 4;
/// In updates: how often another's car is sent, a body that is still, and the slow part.
const EVERY: [u32; 3] = [8, 12, 12];
/// A body that was put somewhere, or wrecked, is in so many updates running.
const URGENT_UPDATES: u32 = 6;
/// A client does not predict a goal's blast, which spreads for so many updates in its slow motion.
const BLAST_UPDATES: u32 = 40;

#[derive(Clone, Default)]
struct Track {
    life: u8,
    urgent: u32,
    last: Option<PackedBody>,
    /// The updates for which it has not moved.
    still: u32,
}

impl Track {
    fn renew(&mut self) {
        self.life = self.life.wrapping_add(1);
        self.urgent = URGENT_UPDATES;
    }

    /// Whether it goes to those who follow it closely, and whether to the rest.
    fn is_due(&mut self, body: PackedBody, turn: u32, closely: u32) -> [bool; 2] {
        self.still =
            if self.last.replace(body) == Some(body) { self.still.saturating_add(1) } else { 0 };
        let is_urgent = self.urgent > 0;
        self.urgent = self.urgent.saturating_sub(1);
        let every = if self.still > URGENT_UPDATES { [EVERY[1]; 2] } else { [closely, EVERY[0]] };
        every.map(|every| is_urgent || turn.is_multiple_of(every))
    }
}

#[derive(Clone)]
pub(super) struct Updates {
    ball: Track,
    cars: Vec<(Track, VecDeque<Pressed>)>,
    count: u32,
}

impl Updates {
    pub fn new(seats: usize) -> Self {
        Self { ball: Track::default(), cars: vec![Default::default(); seats], count: 0 }
    }

    pub fn renew_all(&mut self) {
        self.ball.renew();
        for (track, _) in &mut self.cars {
            track.renew();
        }
    }

    fn hasten_all(&mut self, updates: u32) {
        self.ball.urgent = URGENT_UPDATES;
        for (track, _) in &mut self.cars {
            track.urgent = updates;
        }
    }

    /// For what was moved between ticks.
    pub fn note_moves(&mut self, before: &Tableau, world: &World) {
        if before.ball != world.ball() {
            self.ball.renew();
        }
        for ((track, _), (was, is)) in
            self.cars.iter_mut().zip(before.cars.iter().zip(world.cars()))
        {
            if was.body.position != is.body.position {
                track.renew();
            }
        }
    }

    pub fn note_tick(&mut self, play: &Play, given: &[Pressed], had_ball: bool) {
        for ((_, inputs), pressed) in self.cars.iter_mut().zip(given) {
            inputs.push_back(*pressed);
            inputs.drain(..inputs.len().saturating_sub(INPUT_TICKS));
        }
        if had_ball != play.has_ball() {
            self.ball.renew();
        }
        for event in play.events() {
            match *event {
                Event::Kickoff | Event::Podium => self.renew_all(),
                Event::End { .. } | Event::Results => self.hasten_all(URGENT_UPDATES),
                Event::Respawn { car } => self.cars[car].0.renew(),
                Event::Demolition { victim, .. } => self.cars[victim].0.urgent = URGENT_UPDATES,
                Event::Goal { .. } => self.hasten_all(BLAST_UPDATES),
                _ => {}
            }
        }
    }

    pub fn next(
        &mut self,
        play: &Play,
        round: u8,
        held_ticks: u16,
        members: &[Present],
    ) -> Vec<(PeerId, Update)> {
        self.count = self.count.wrapping_add(1);
        let world = play.world();
        let mut cars = Vec::new();
        let mut wrecks = 0;
        for (seat, (track, _)) in (0_u8..).zip(&mut self.cars) {
            let car = world.car(seat.into());
            let internals = world.internals(seat.into());
            let state = CarState { life: track.life, body: PackedBody::of(car.body), internals };
            cars.push((
                seat,
                state,
                track.is_due(state.body, self.count.wrapping_add(seat.into()), 1),
            ));
            wrecks |= u8::from(car.demolished) << seat;
        }
        let ball = BallState {
            life: self.ball.life,
            body: PackedBody::of(world.ball()),
            heatseeker: world.heatseeker(),
        };
        let ball = self.ball.is_due(ball.body, self.count, 2)[0].then_some(ball);
        let inputs: Vec<_> =
            self.cars.iter().map(|(_, inputs)| Inputs(inputs.clone().into())).collect();
        let slow = self.count.is_multiple_of(EVERY[2]).then(|| {
            let away = (0..).zip(world.pads()).filter(|(_, pad)| pad.returns_in_s > 0.0);
            let driver = |seat| members.iter().find(|present| present.member.seat == Some(seat));
            Slow {
                clock: play.clock(),
                pads: away
                    .map(|(index, pad)| (index, (pad.returns_in_s * SECOND as f32).round() as u16))
                    .collect(),
                pings_ms: (0..cars.len() as u8)
                    .map(|seat| driver(seat).map_or(0, |present| present.ping_ms))
                    .collect(),
                inputs: [0; 2],
            }
        });
        let update = |present: &Present| Update {
            tick: play.tick() as u32,
            round,
            phase: play.phase(),
            has_ball: play.has_ball(),
            wrecks,
            held_ticks,
            pace: present.buffer.pace(),
            inputs: inputs.clone(),
            ball,
            cars: cars
                .iter()
                .filter(|(seat, _, is_due)| is_due[usize::from(present.member.seat != Some(*seat))])
                .map(|(seat, state, _)| (*seat, *state))
                .collect(),
            slow: slow.clone().map(|slow| Slow { inputs: present.buffer.counts, ..slow }),
        };
        members.iter().map(|present| (present.peer, update(present))).collect()
    }
}
