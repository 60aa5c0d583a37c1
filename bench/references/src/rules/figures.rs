//! Single figures that a replay shows directly.

use soccar::CAMERA_STEPS;
use soccar::sim::{Body, Controls, Play, TICK_S};
use soccar_replay::{BodyKind, Change, Replay};

use super::kickoffs::line_ups;
use super::scripted::Scripted;
use super::{Gap, Unit};

/// A shorter burst of boost is timed too roughly.
const LONG_BURST_S: f32 = 1.0;

fn kickoff_boosts(replay: &Replay) -> Vec<f32> {
    let tanks = replay.tanks();
    let at = |(time_s, _): (f32, _)| tanks.iter().map(move |tank| tank.at(time_s).0);
    line_ups(replay).into_iter().flat_map(at).collect()
}

/// The heights of a ball that rolls flat.
fn rolling_heights(replay: &Replay) -> Vec<f32> {
    let balls = replay
        .frames
        .iter()
        .flat_map(|frame| &frame.samples)
        .filter(|sample| sample.kind == BodyKind::StandardBall);
    let rolls = |ball: &Body| {
        ball.velocity.z.abs() < 0.5 && ball.velocity.length() > 100.0 && ball.position.z < 110.0
    };
    balls.map(|sample| sample.body).filter(rolls).map(|ball| ball.position.z).collect()
}

/// Each player's signals of boost, with their times.
fn boost_signals(replay: &Replay) -> impl Iterator<Item = Vec<(f32, Change)>> {
    (0..replay.players.len()).map(|player| {
        let own = replay.signals.iter().filter(|signal| signal.player == player);
        own.filter(|signal| {
            matches!(signal.change, Change::Boost(_) | Change::Boosting(_) | Change::Spawn)
        })
        .map(|signal| (replay.frames[signal.frame].time_s, signal.change))
        .collect()
    })
}

/// The boost that each long burst used in a second, and what each small pad gave to a car that was not boosting.
fn drains_and_gains(replay: &Replay) -> [Vec<f32>; 2] {
    let [mut drains, mut gains] = [Vec::new(), Vec::new()];
    for signals in boost_signals(replay) {
        let mut amount = None;
        let mut is_boosting = false;
        let mut since_s = 0.0;
        for frame in signals.chunk_by(|a, b| a.0 == b.0) {
            let before = amount;
            let was_boosting = is_boosting;
            for (_, change) in frame {
                match *change {
                    Change::Boost(now) => amount = Some(now),
                    Change::Boosting(now) => is_boosting = now,
                    _ => amount = None,
                }
            }
            let span_s = frame[0].0 - std::mem::replace(&mut since_s, frame[0].0);
            let Some((before, after)) = before.zip(amount) else { continue };
            if was_boosting && span_s > LONG_BURST_S && (1.0..before).contains(&after) {
                drains.push((before - after) / span_s);
            } else if !was_boosting && (before + 1.0..99.0).contains(&after) {
                gains.push(after - before);
            }
        }
    }
    [drains, gains]
}

pub(super) fn compare(empty: &Play, replays: &[Replay]) -> Vec<Gap> {
    let mut ours = Scripted::new(empty, 1);
    let boost = |ours: &Scripted| ours.0.world().car(0).boost;
    let kickoff_boost = boost(&ours);
    ours.drive_north(0, [2500.0, -2000.0], 0.0);
    ours.0.world_mut().set_boost(0, 100.0);
    ours.0.world_mut().set_controls(0, Controls { boost: true, ..Controls::default() });
    ours.until(|play| play.world().car(0).boost < 100.0);
    let full = boost(&ours);
    let burst_s = ours.until(|play| play.world().car(0).boost <= 80.0);
    let drain = (full - boost(&ours)) / burst_s;
    ours.0.world_mut().set_controls(0, Controls::default());
    let small = ours.0.world().pads().find(|pad| !pad.large).map(|pad| pad.position);
    ours.drive_north(0, small.unwrap_or_default().truncate().into(), 0.0);
    ours.until_event("pickup");
    let gain = boost(&ours);
    let rolling = Body { velocity: glam::Vec3::X * 500.0, ..Body::at(glam::Vec3::Z * 100.0) };
    ours.0.world_mut().place_ball(rolling);
    (0..(3.0 / TICK_S) as u32).for_each(|_| ours.0.step());
    let height_uu = ours.0.world().ball().position.z;

    let gap = |what, ours, unit, measure: fn(&Replay) -> Vec<f32>| {
        Gap::to_median(what, ours, &replays.iter().flat_map(measure).collect::<Vec<_>>(), unit)
    };
    vec![
        gap("boost at a kickoff", kickoff_boost, Unit::Percent, kickoff_boosts),
        gap("boost used in a second", drain, Unit::Percent, |replay| {
            drains_and_gains(replay)[0].clone()
        }),
        gap("boost from a small pad", gain, Unit::Percent, |replay| {
            drains_and_gains(replay)[1].clone()
        }),
        gap("a rolling ball's height", height_uu, Unit::Uu, rolling_heights),
        slider_steps(replays),
    ]
}

/// Each slider's step is the largest that divides every real player's setting of it.
fn slider_steps(replays: &[Replay]) -> Gap {
    let cameras =
        replays.iter().flat_map(|replay| &replay.players).filter_map(|player| player.camera);
    let settings: Vec<_> = cameras.map(|camera| camera.sliders(1.0)).collect();
    let hundredths = |value: f32| (value.abs() * 100.0).round() as u32;
    let real = [0, 1, 2, 3, 4, 5, 6].map(|slider| {
        (1..=1000).rfind(|step| settings.iter().all(|own| hundredths(own[slider]) % step == 0))
    });
    let wrong = real
        .iter()
        .zip(CAMERA_STEPS)
        .filter(|(real, ours)| **real != Some(hundredths(*ours)))
        .count();
    let summary = format!(
        "{wrong} of our {} differ from those of {} players' settings",
        real.len(),
        settings.len()
    );
    Gap {
        what: "the steps of the camera's sliders",
        summary,
        apart: 100.0 * wrong as f64 / real.len() as f64,
        unit: Unit::Percent,
    }
}
