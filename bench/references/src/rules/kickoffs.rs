//! The order of kickoff spots: how many of a team's spots are those of an earlier kickoff.

use std::collections::BTreeSet;

use glam::Vec3;
use soccar::sim::facts::KICKOFF_SPOTS;
use soccar::sim::{Play, Team};
use soccar_replay::{GameState, Replay, Track};

use super::scripted::Scripted;
use super::{Gap, Unit};

/// Each number of kickoffs that is looked back over.
const LAGS: [(usize, &str); 3] = [
    (1, "spots kept from the last kickoff"),
    (2, "from the one before that"),
    (5, "from five kickoffs ago"),
];
const ON_SPOT_UU: f32 = 5.0;

/// Blue's spots at one kickoff.
type Spots = BTreeSet<usize>;

fn spots(cars: impl Iterator<Item = Vec3>) -> Spots {
    let spot = |car: Vec3| {
        KICKOFF_SPOTS
            .iter()
            .position(|[x, y, _]| car.truncate().distance([*x, *y].into()) < ON_SPOT_UU)
    };
    cars.filter_map(spot).collect()
}

/// Where the cars stand as each countdown ends.
pub(super) fn line_ups(replay: &Replay) -> Vec<(f32, Vec<Vec3>)> {
    let tracks: Vec<Track> =
        replay.tracks().into_values().filter(|track| !track.is_ball()).collect();
    let ends = replay
        .frames
        .windows(2)
        .filter(|pair| pair[0].state == GameState::Countdown && pair[1].state == GameState::Active);
    let cars_at =
        |time_s: f32| tracks.iter().filter_map(|track| Some(track.at(time_s)?.position)).collect();
    ends.map(|pair| pair[0].time_s - 0.5).map(|time_s| (time_s, cars_at(time_s))).collect()
}

fn our_kickoffs(empty: &Play, team_size: usize, count: usize) -> Vec<Spots> {
    let mut ours = Scripted::new(empty, team_size);
    let next = || {
        let blue = ours.0.world().cars().filter(|car| car.team == Team::Blue);
        let spots = spots(blue.map(|car| car.body.position));
        ours.0.kick_off();
        ours.until_event("go");
        spots
    };
    std::iter::repeat_with(next).take(count).collect()
}

pub(super) fn compare(empty: &Play, replays: &[Replay]) -> Vec<Gap> {
    let matches: Vec<_> = replays
        .iter()
        .map(|replay| {
            let real: Vec<_> =
                line_ups(replay).into_iter().map(|(_, cars)| spots(cars.into_iter())).collect();
            [our_kickoffs(empty, real.first().map_or(1, Spots::len), real.len()), real]
        })
        .collect();
    let gap = |(lag, what): (usize, &'static str)| {
        let kept =
            |kickoffs: &[Spots], at: usize| kickoffs[at].intersection(&kickoffs[at - lag]).count();
        let agree: Vec<_> = matches
            .iter()
            .flat_map(|[ours, real]| {
                (lag..real.len()).map(move |at| kept(ours, at) == kept(real, at))
            })
            .collect();
        let wrong = agree.iter().filter(|agrees| !**agrees).count();
        let summary = format!(
            "we keep as many as the game did at all but {wrong} of {} kickoffs",
            agree.len()
        );
        Gap { what, summary, apart: 100.0 * wrong as f64 / agree.len() as f64, unit: Unit::Percent }
    };
    LAGS.map(gap).into()
}
