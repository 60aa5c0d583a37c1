//! Finds the touches in a replay, from its ball and cars alone.

use std::collections::BTreeMap;

use soccar::sim::facts::TICKS_PER_S;
use soccar::sim::{Body, Hitbox, Touch, World};
use soccar_replay::{BodyKind, GameState, Replay};

/// A car touched the ball if its hitbox came this near to the ball's middle.
const TOUCH_UU: f32 = 100.0;
/// The same, where the ball was also deflected.
const DEFLECTING_TOUCH_UU: f32 = 160.0;
/// The ball was deflected if its velocity is this far from what the physics alone gives.
const DEFLECTED_UU_S: f32 = 25.0;
/// A second car this near shares the touch, as in a challenge.
const SHARED_WITHIN_UU: f32 = 120.0;
/// A sample's time is good to about this many ticks.
const JITTER_TICKS: u32 = 2;

/// Every touch, with its time. A touch's `car` is the index of its player. `empty` is a world with no cars.
pub fn touches(replay: &Replay, empty: &World) -> Vec<(f32, Touch)> {
    let mut tracks: BTreeMap<usize, Vec<(f32, Body)>> = BTreeMap::new();
    let mut ball = Vec::new();
    for frame in &replay.frames {
        for sample in &frame.samples {
            match sample.kind {
                BodyKind::Car { player: Some(player) } => {
                    tracks.entry(player).or_default().push((frame.time_s, sample.body))
                }
                BodyKind::StandardBall => ball.push((frame.time_s, *sample, frame.state)),
                _ => {}
            }
        }
    }
    let mut found = Vec::new();
    for pair in ball.windows(2) {
        let [(from_s, from, state), (to_s, to, _)] = [pair[0], pair[1]];
        if from.id != to.id || !(from.asleep || state == GameState::Active) {
            continue;
        }
        // A ball at rest is not sampled, so its last sample may be long ago.
        let from_s = from_s.max(to_s - if from.asleep { 0.04 } else { 0.2 });
        let ticks = ((to_s - from_s) * TICKS_PER_S as f32).round() as u32;
        let mut world = empty.clone();
        world.place_ball(from.body);
        let untouched: Vec<_> = (0..ticks + JITTER_TICKS)
            .map(|_| {
                world.step();
                world.ball()
            })
            .collect();
        let surprise = untouched
            .iter()
            .skip(ticks.saturating_sub(JITTER_TICKS + 1) as usize)
            .map(|ball| ball.velocity.distance(to.body.velocity))
            .fold(f32::MAX, f32::min);
        let reach_uu = if surprise > DEFLECTED_UU_S { DEFLECTING_TOUCH_UU } else { TOUCH_UU };
        let mut near: Vec<_> = tracks
            .iter()
            .filter_map(|(player, track)| {
                Some((*player, closest(track, [(from_s, from.body), (to_s, to.body)])?))
            })
            .collect();
        near.retain(|(_, (gap_uu, _))| *gap_uu < reach_uu);
        near.sort_by(|a, b| b.1.0.total_cmp(&a.1.0));
        let nearest = near.pop();
        for (car, (_, by)) in
            near.into_iter().filter(|(_, (gap_uu, _))| *gap_uu < SHARED_WITHIN_UU).chain(nearest)
        {
            found.extend(
                replay.players[car]
                    .team
                    .map(|team| (to_s, Touch { car, team, by, ball: from.body.position })),
            );
        }
    }
    found
}

/// How near a car's hitbox came to the ball's middle between two samples, and the car then.
fn closest(
    track: &[(f32, Body)],
    [(from_s, from), (to_s, to)]: [(f32, Body); 2],
) -> Option<(f32, Body)> {
    let at = |step: u8| {
        let time_s = from_s + (to_s - from_s) * f32::from(step) / 4.0;
        let next = track.partition_point(|(own_s, _)| *own_s <= time_s);
        let [(earlier_s, earlier), (later_s, later)] =
            [*track.get(next.checked_sub(1)?)?, *track.get(next)?];
        let car = (later_s - earlier_s < 0.5)
            .then(|| earlier.lerp(&later, (time_s - earlier_s) / (later_s - earlier_s)))?;
        let ball = from.position.lerp(to.position, f32::from(step) / 4.0);
        Some((Hitbox::Octane.distance_uu(&car, ball), car))
    };
    (0..=4).filter_map(at).min_by(|a, b| a.0.total_cmp(&b.0))
}
