//! Finds the seconds of a real replay in which no car touches the ball, and scores our ball's flight over each.

use std::collections::BTreeMap;

use glam::Vec3;
use soccar::sim::facts::TICKS_PER_S;
use soccar::sim::{Body, World};
use soccar_replay::{BodyId, BodyKind, GameState, Replay};

use super::comparison::{Comparison, Track};
use super::{Motion, Score};
use crate::figures::Flight;

const LENGTH_S: std::ops::RangeInclusive<f32> = 1.0..=1.1;
const CLEAR_OF_CARS_UU: f32 = 450.0;
/// Beyond this the ball is a goal, and explodes.
const IN_PLAY_Y_UU: f32 = 5200.0;
/// A replay's time stamps jitter, so the nearest of the ticks this close to the nominal one is scored.
const JITTER_TICKS: u32 = 6;

/// Windows that do not overlap, each starting at the first sample that allows one.
pub fn flights(replay: &Replay) -> Vec<Flight> {
    let mut latest: BTreeMap<BodyId, (BodyKind, Vec3)> = BTreeMap::new();
    // Each ball's samples since it was last disturbed.
    let mut undisturbed: BTreeMap<BodyId, Vec<(f32, Body)>> = BTreeMap::new();
    let mut flights = Vec::new();
    for frame in &replay.frames {
        latest.retain(|id, _| !frame.removed.contains(id));
        latest.extend(
            frame.samples.iter().map(|sample| (sample.id, (sample.kind, sample.body.position))),
        );
        let is_alone = |id: &BodyId| {
            let Some((_, ball)) = latest.get(id) else { return false };
            let clear = latest
                .iter()
                .all(|(other, (_, at))| other == id || at.distance(*ball) >= CLEAR_OF_CARS_UU);
            clear
                && ball.y.abs() < IN_PLAY_Y_UU
                && matches!(frame.state, GameState::Active | GameState::Unknown)
        };
        undisturbed.retain(|id, _| is_alone(id));

        for sample in frame.samples.iter().filter(|sample| sample.kind == BodyKind::StandardBall) {
            if sample.asleep || !is_alone(&sample.id) {
                undisturbed.remove(&sample.id);
                continue;
            }
            let run = undisturbed.entry(sample.id).or_default();
            if let Some(&(time_s, start)) =
                run.iter().find(|(time_s, _)| LENGTH_S.contains(&(frame.time_s - time_s)))
            {
                let ticks = ((frame.time_s - time_s) * TICKS_PER_S as f32).round() as u32;
                let Body { position, velocity, spin, .. } = start;
                flights.push(Flight {
                    time_s,
                    position,
                    velocity,
                    spin,
                    ticks,
                    end: sample.body.position,
                    samples: run
                        .iter()
                        .copied()
                        .filter(|(own_s, _)| *own_s >= time_s)
                        .chain([(frame.time_s, sample.body)])
                        .collect(),
                });
                run.clear();
            }
            run.push((frame.time_s, sample.body));
        }
    }
    flights
}

pub(super) fn score(empty: &World, flight: &Flight) -> Score {
    let mut world = empty.clone();
    world.place_ball(flight.start());
    let mut so_far = Motion::FreeFlight;
    let mut motion = Motion::FreeFlight;
    let mut error = f32::INFINITY;
    for tick in 1..=flight.ticks + JITTER_TICKS {
        world.step();
        let touched = world
            .ball_contacts()
            .map(|normal| if normal.z > 0.9999 { Motion::Floor } else { Motion::Wall });
        so_far = touched.fold(so_far, Motion::max);
        let distance = world.ball().position.distance(flight.end);
        if tick + JITTER_TICKS >= flight.ticks && distance < error {
            motion = so_far;
            error = distance;
        }
    }
    Score { motion, ticks: TICKS_PER_S, error, time_s: flight.time_s, of_replay: None }
}

pub(super) fn compare(empty: &World, flight: &Flight) -> Comparison {
    let mut world = empty.clone();
    world.place_ball(flight.samples.first().map_or(flight.start(), |(_, body)| *body));
    let mut ours = vec![world.ball()];
    for _ in 0..flight.ticks + JITTER_TICKS {
        world.step();
        ours.push(world.ball());
    }
    let nearest = |stated: u32, position: Vec3| {
        let ticks = stated.saturating_sub(JITTER_TICKS) as usize..=(stated + JITTER_TICKS) as usize;
        ticks
            .min_by(|a, b| {
                ours[*a]
                    .position
                    .distance(position)
                    .total_cmp(&ours[*b].position.distance(position))
            })
            .unwrap_or(0)
    };
    let end = nearest(flight.ticks, flight.end);
    let mut packets = vec![(0, ours[0])];
    for (time_s, body) in &flight.samples {
        let tick =
            nearest(((time_s - flight.time_s) * TICKS_PER_S as f32).round() as u32, body.position);
        if (packets[packets.len() - 1].0 + 1..end).contains(&tick) {
            packets.push((tick, *body));
        }
    }
    // A file of figures has only the place at which a flight ends.
    packets.push((
        end,
        flight.samples.last().map_or(Body { position: flight.end, ..ours[end] }, |(_, body)| *body),
    ));
    let ours = ours.into_iter().map(Some).collect();
    let has_only_positions = flight.samples.is_empty();
    Comparison {
        tracks: vec![Track {
            is_scored: true,
            has_only_positions,
            ours,
            packets,
            ..Track::default()
        }],
    }
}
