//! A goal's blast: which cars it throws, when, and how.

use glam::Vec3;
use soccar::sim::facts::ticks_in;
use soccar::sim::{Body, CarPlacement, KickoffSpot, Play, TICK_S, Team};
use soccar_replay::{BodyKind, Knot, Replay, Track};

use super::rally::{Step, rallies};
use super::{Gap, Unit, median};

/// A car is watched for this long after the goal.
const WATCHED_S: f32 = 0.5;
/// A blast changes its velocity by more than this. No dodge or jump does.
const THROWN_UU_S: f32 = 900.0;
/// A car that is further from the ball tells nothing of the blast's edge.
const NEAR_UU: f32 = 5000.0;

#[derive(Clone, Copy)]
struct Throw {
    time_s: f32,
    /// At the car's first packet after the game's throw.
    velocity: Vec3,
}

/// The throw, and the car's packets on each side of it.
fn real_throw(car: &Track, goal_s: f32) -> Option<(Throw, [Knot; 2])> {
    let is_throw = |pair: &&[Knot]| {
        pair[1].time_s > goal_s
            && pair[0].time_s < goal_s + WATCHED_S
            && pair[0].body.velocity.distance(pair[1].body.velocity) > THROWN_UU_S
    };
    let &[before, after] = car.knots.windows(2).find(is_throw)? else { return None };
    // The second packet is as far from the old path as the new velocity has had time to take it.
    let span_s = after.time_s - before.time_s;
    let change = after.body.velocity - before.body.velocity;
    let strayed = after.body.position - before.body.position - before.body.velocity * span_s;
    let since_s = (strayed.dot(change) / change.length_squared()).clamp(0.0, span_s);
    Some((Throw { time_s: after.time_s - since_s, velocity: after.body.velocity }, [before, after]))
}

fn step_world(play: &mut Play) -> Vec3 {
    let steps = play.steps();
    while play.steps() == steps {
        play.step();
    }
    play.world().car_body(0).velocity
}

/// Scores the goal again, with the car kept on `path` until it is thrown. It then flies for `flies_s`.
fn our_throw(
    mut play: Play,
    before_goal: &Step,
    path: impl Fn(f32) -> Option<Body>,
    flies_s: f32,
) -> Option<Throw> {
    play.world_mut().place_ball(before_goal.ball);
    for tick in 0..ticks_in(WATCHED_S) {
        let time_s = before_goal.time_s + tick as f32 * TICK_S;
        let before = path(time_s)?;
        play.world_mut().place_car(0, CarPlacement::new(before, 0.0));
        let thrown = step_world(&mut play);
        if thrown.distance(before.velocity) > THROWN_UU_S {
            let velocity = (0..ticks_in(flies_s)).fold(thrown, |_, _| step_world(&mut play));
            return Some(Throw { time_s: time_s + TICK_S, velocity });
        }
    }
    None
}

/// For each car that was near a goal: our throw, and the game's.
fn throws(empty: &Play, replay: &Replay) -> Vec<[Option<Throw>; 2]> {
    let tracks: Vec<_> = replay.tracks().into_values().collect();
    let mut found = Vec::new();
    for rally in
        rallies(replay, &tracks, empty.world()).iter().filter(|rally| rally.scorer.is_some())
    {
        let Some([before_goal, scored]) = rally.steps.last_chunk() else { continue };
        for car in &tracks {
            let BodyKind::Car { player: Some(player) } = car.kind else { continue };
            let is_near = car
                .at(scored.time_s)
                .is_some_and(|car| car.position.distance(scored.ball.position) < NEAR_UU);
            if !is_near || car.at(scored.time_s + WATCHED_S).is_none() {
                continue;
            }
            let real = real_throw(car, scored.time_s);
            let path = |time_s: f32| match real {
                Some((_, [last, _])) if time_s > last.time_s => {
                    let position = last.body.position + last.body.velocity * (time_s - last.time_s);
                    Some(Body { position, ..last.body })
                }
                _ => car.at(time_s),
            };
            let mut play = empty.clone();
            play.join(Team::Blue, replay.players[player].hitbox, KickoffSpot::Centre);
            let flies_s = real.map_or(0.0, |(throw, [_, next])| next.time_s - throw.time_s);
            let ours = our_throw(play, before_goal, path, flies_s);
            found.push([ours, real.map(|(throw, _)| throw)]);
        }
    }
    found
}

pub(super) fn compare(empty: &Play, replays: &[Replay]) -> Vec<Gap> {
    let cars: Vec<_> = replays.iter().flat_map(|replay| throws(empty, replay)).collect();
    let both: Vec<_> = cars.iter().filter_map(|[ours, real]| ours.zip(*real)).collect();
    let thrown = |by: usize| cars.iter().filter(|throws| throws[by].is_some()).count();
    let wrong = thrown(0) + thrown(1) - 2 * both.len();
    let reach = Gap {
        what: "the cars that are thrown",
        summary: format!(
            "of {} cars within {NEAR_UU} uu, the game threw {}, we threw {}, and {wrong} differ",
            cars.len(),
            thrown(1),
            thrown(0)
        ),
        apart: 100.0 * wrong as f64 / cars.len() as f64,
        unit: Unit::Percent,
    };
    let gap = |what, unit: Unit, error: fn(&(Throw, Throw)) -> f32| {
        let apart = median(&both.iter().map(error).collect::<Vec<_>>());
        let summary =
            format!("{apart:.3} {} out in the median of {} throws", unit.symbol(), both.len());
        Gap { what, summary, apart, unit }
    };
    vec![
        reach,
        gap("when each is thrown", Unit::Seconds, |(ours, real)| (ours.time_s - real.time_s).abs()),
        gap("its velocity", Unit::UuPerSecond, |(ours, real)| {
            ours.velocity.distance(real.velocity)
        }),
    ]
}
