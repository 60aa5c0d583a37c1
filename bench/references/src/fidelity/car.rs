//! Cars driven by the logged controls, in recordings of the real game.

use std::sync::Arc;

use pitwall_windows::Errors;
use serde::{Deserialize, Serialize};
use soccar::sim::facts::{BALL_RADIUS_UU, CAR_MAX_SPEED_UU_S};
use soccar::sim::{Body, Hitbox, MAX_CARS, TICK_S, World};

use super::comparison::{Comparison, Track};
use super::recording::{Recording, Row};
use super::shadow::{has_wheel_down, is_teleport, run_alone, shadow};
use super::{Motion, Score};

const HORIZONS_TICKS: [u32; 2] = [24, 120];
/// Logs write the controls this many ticks before the state shows them, differing by file.
const LAGS_TICKS: [u32; 3] = [0, 1, 2];
/// A longer hole in a log leaves too many controls unknown to drive through.
const LONGEST_GAP_TICKS: u32 = 6;
/// A ball this close to a hitbox may be touching it.
const TOUCHING_UU: f32 = 4.0;

/// One car in one window of a recording.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Logged {
    /// With no hole among them. Those before the window give the car its history.
    rows: Arc<[Row]>,
    /// The indices of the window's first row and its last.
    window: [usize; 2],
    car: usize,
    lag_ticks: u32,
}

impl Logged {
    pub(super) fn validate(&self) -> Result<(), String> {
        let [start, end] = self.window;
        if !(0 < start && start < end && end < self.rows.len()) {
            return Err("`window` must be two rising indices of its rows, from 1".into());
        }
        let cars = self.rows[0].cars.len();
        let is_sane = |row: &Row| {
            row.cars.len() == cars
                && row.ball.is_sane()
                && row.cars.iter().all(|(_, body)| body.is_sane())
        };
        if !(self.car < cars && cars <= MAX_CARS && self.rows.iter().all(is_sane)) {
            return Err(format!(
                "each row must have the same 1 to {MAX_CARS} cars, `car` among them, and states in range"
            ));
        }
        let follows = |pair: &[Row]| {
            (1..=LONGEST_GAP_TICKS).contains(&pair[1].tick.saturating_sub(pair[0].tick))
        };
        if !(self.rows.windows(2).all(follows)
            && LAGS_TICKS.contains(&self.lag_ticks)
            && self.rows[end].tick < u32::MAX / 2)
        {
            return Err(format!(
                "its ticks must rise by 1 to {LONGEST_GAP_TICKS} from row to row, and its lag is at most 2"
            ));
        }
        Ok(())
    }

    /// With no more history than a car can remember.
    pub(super) fn trimmed(&self) -> Self {
        const HISTORY_ROWS: usize = 240;
        let first = self.window[0].saturating_sub(HISTORY_ROWS);
        Self {
            rows: self.rows[first..=self.window[1]].into(),
            window: self.window.map(|index| index - first),
            ..*self
        }
    }

    /// The shadow at the window's start, and whether the car has a wheel down in the window.
    fn start(&self, empty: &World) -> (World, bool) {
        let [start, end] = self.window;
        let mut found = (empty.clone(), false);
        shadow(empty, &self.rows[..=end], self.lag_ticks, |index, world| {
            if index == start {
                found.0 = world.clone();
            }
            found.1 |= index >= start && has_wheel_down(world, self.car);
        });
        found
    }

    pub(super) fn score(&self, empty: &World) -> Score {
        let (world, is_grounded) = self.start(empty);
        self.judge(
            &run_alone(world, &self.rows, self.window, self.lag_ticks, |_, _| {}),
            is_grounded,
        )
    }

    fn judge(&self, ended: &World, is_grounded: bool) -> Score {
        let rows = &self.rows[self.window[0]..=self.window[1]];
        let last = &rows[rows.len() - 1];
        let (motion, ours, real) = if self.touches_ball() {
            (Motion::BallContact, ended.ball(), last.ball)
        } else {
            (
                if is_grounded { Motion::Ground } else { Motion::Air },
                ended.car(self.car).body,
                last.cars[self.car].1,
            )
        };
        let error = motion.measure().of(Errors::between(&ours, &real));
        Score {
            motion,
            ticks: last.tick - rows[0].tick,
            error,
            time_s: rows[0].tick as f32 * TICK_S,
            of_replay: None,
        }
    }

    fn touches_ball(&self) -> bool {
        self.rows[self.window[0]..=self.window[1]].iter().any(|row| {
            let car = row.cars[self.car].1;
            Hitbox::Octane
                .distance_uu(&Body { rotation: car.rotation.normalize(), ..car }, row.ball.position)
                < BALL_RADIUS_UU + TOUCHING_UU
        })
    }

    pub(super) fn compare(&self, empty: &World) -> Comparison {
        let (world, _) = self.start(empty);
        let car = |index: usize| Track {
            car: Some((world.team(index), Hitbox::Octane)),
            is_scored: index == self.car && !self.touches_ball(),
            ..Track::default()
        };
        let ball = Track { is_scored: self.touches_ball(), ..Track::default() };
        let mut tracks: Vec<_> = (0..world.car_count()).map(car).chain([ball]).collect();
        run_alone(world, &self.rows, self.window, self.lag_ticks, |row, world| {
            let tick = (row.tick - self.rows[self.window[0]].tick) as usize;
            for (index, track) in tracks.iter_mut().enumerate() {
                let car = row.cars.get(index);
                track.ours.resize(
                    tick + 1,
                    Some(if car.is_some() { world.car(index).body } else { world.ball() }),
                );
                track.controls.resize(tick + 1, car.map(|car| car.0).unwrap_or_default());
                track.packets.push((tick, car.map_or(row.ball, |car| car.1)));
            }
        });
        Comparison { tracks }
    }
}

pub(super) fn score(empty: &World, recording: &Recording) -> Vec<(Score, Logged)> {
    let stretches: Vec<_> = recording.rows.chunk_by(follows_on).collect();
    // The lag is read from single ticks, never from the windows that are scored.
    let mismatch =
        |lag: u32| stretches.iter().map(|rows| shadow(empty, rows, lag, |_, _| {})).sum::<f32>();
    let lag = LAGS_TICKS
        .map(|lag| (mismatch(lag), lag))
        .into_iter()
        .min_by(|a, b| a.0.total_cmp(&b.0))
        .map_or(0, |best| best.1);
    stretches.iter().flat_map(|rows| score_stretch(empty, rows, lag)).collect()
}

fn follows_on(before: &Row, after: &Row) -> bool {
    let ticks = after.tick - before.tick;
    let mut cars = before.cars.iter().zip(&after.cars);
    ticks <= LONGEST_GAP_TICKS
        && !cars.any(|(from, to)| is_teleport(&from.1, &to.1, ticks, CAR_MAX_SPEED_UU_S))
}

fn score_stretch(empty: &World, rows: &[Row], lag: u32) -> Vec<(Score, Logged)> {
    let shared: Arc<[Row]> = rows.into();
    let mut grounded = vec![Vec::new()];
    shadow(empty, rows, lag, |_, world| {
        grounded.push((0..world.car_count()).map(|car| has_wheel_down(world, car)).collect())
    });

    let mut scores = Vec::new();
    let mut next_start = [0; HORIZONS_TICKS.len()];
    shadow(empty, rows, lag, |start, world| {
        for (horizon_ticks, next_start) in HORIZONS_TICKS.into_iter().zip(&mut next_start) {
            let end =
                rows.binary_search_by_key(&(rows[start].tick + horizon_ticks), |row| row.tick);
            let Ok(end) = end else { continue };
            if start < *next_start {
                continue;
            }
            *next_start = end;
            let ended = run_alone(world.clone(), rows, [start, end], lag, |_, _| {});
            scores.extend((0..ended.car_count()).map(|car| {
                let logged =
                    Logged { rows: shared.clone(), window: [start, end], car, lag_ticks: lag };
                (logged.judge(&ended, grounded[start..=end].iter().any(|cars| cars[car])), logged)
            }));
        }
    });
    scores
}
