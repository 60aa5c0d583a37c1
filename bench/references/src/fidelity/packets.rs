//! Cars in a replay, from packet to packet. `pitwall-windows` cuts and fits the windows.

use pitwall_windows::{Scorer, Window};

use super::comparison::{Comparison, Track};
use super::score::ReplayScore;
use super::{Motion, Score};

pub(super) fn score(scorer: &mut Scorer, window: &Window) -> Score {
    let pitwall_windows::Score { errors, demolishes, .. } = scorer.score(window);
    let motion = Motion::Replay(window.class);
    Score {
        motion,
        ticks: window.cars[0].leg.ticks as u32,
        error: motion.measure().of(errors[0]),
        time_s: window.time_s,
        of_replay: Some(ReplayScore { errors, demolishes, is_survived: window.is_survived() }),
    }
}

/// As it was fitted.
pub(super) fn compare(scorer: &mut Scorer, window: &Window) -> Comparison {
    let pitwall_windows::Score { plan, ticks, .. } = scorer.score(window);
    let first = plan.starts.iter().copied().min().unwrap_or(0);
    let track = |(index, leg): (usize, &pitwall_windows::Leg)| {
        let start = (plan.starts[index] - first) as usize;
        let car = window.cars.get(index).map(|car| (car.team, car.hitbox));
        Track {
            car,
            is_scored: leg.to.is_some() && window.class.is_touch() == car.is_none(),
            packets: [(start, leg.from)]
                .into_iter()
                .chain(leg.to.map(|to| (start + ticks[index] as usize, to)))
                .collect(),
            ..Track::default()
        }
    };
    let mut tracks: Vec<_> = window.legs().enumerate().map(track).collect();
    scorer.play(window, &plan, |tick, world| {
        for (index, track) in tracks.iter_mut().enumerate() {
            let body = if track.car.is_some() {
                track.controls.push(world.controls(index));
                let car = world.car(index);
                if car.demolished && tick >= plan.starts[index] {
                    track.demolished_at.get_or_insert(track.ours.len());
                }
                (track.is_scored || !car.demolished).then_some(car.body)
            } else {
                Some(world.ball())
            };
            track.ours.push(body.filter(|_| tick >= plan.starts[index]));
        }
    });
    Comparison { tracks }
}
