//! Turning the moment that a viewer shows into a match that the player can drive.

use std::sync::Arc;

use soccar_assets::Playback;
use soccar_bots::Bot;
use soccar_controls::PLAYER;
use soccar_setup::{Entrant, MatchConfig, Moment, MomentCar, Viewing};
use soccar_sim::{Body, MAX_TEAM_SIZE, Rules, Team};

use super::Viewer;

/// A moment of a replay from which a match can start.
#[derive(Clone)]
pub struct TakeOver {
    /// The players whose cars the match would have. There is at least one.
    pub seats: Vec<usize>,
    playback: Arc<Playback>,
    tick: u64,
    arena: String,
    viewing: Viewing,
}

impl Viewer {
    /// The error says to the player why no match can start from here.
    pub fn take_over(&self) -> Result<TakeOver, &'static str> {
        let playback = self.playback();
        let tick = self.tick();
        if playback.court != playback.mode.court() {
            return Err("Hoops and Dropshot can be watched, but not played.");
        }
        if playback.status(tick).is_after_goal() || playback.balls(tick).next().is_none() {
            return Err("The ball is not in play.");
        }
        let has_car = |seat: &usize| {
            playback.is_playing(*seat, tick) && body_of(playback, *seat, tick).is_some()
        };
        let of_team = |team| {
            (0..playback.seats.len())
                .filter(move |seat| playback.seats[*seat].entrant.team == team)
                .filter(has_car)
                .take(MAX_TEAM_SIZE)
        };
        let seats: Vec<_> = Team::BOTH.into_iter().flat_map(of_team).collect();
        if seats.is_empty() {
            return Err("Nobody has a car at this moment.");
        }
        let mut viewing = self.viewing();
        viewing.playing = false;
        Ok(TakeOver {
            seats,
            playback: playback.clone(),
            tick,
            arena: self.shared.arena.clone(),
            viewing,
        })
    }
}

/// A demolished car comes back at once.
fn body_of(playback: &Playback, seat: usize, tick: u64) -> Option<Body> {
    let tracks = &playback.seats[seat].tracks;
    let time_s = playback.time_of(tick);
    let (body, is_there) = tracks.at(time_s);
    if is_there { Some(body) } else { tracks.next_spawn(time_s) }
}

impl TakeOver {
    /// The match, with the player of `current` in the car of `seat`, and `bot` in the rest.
    pub fn config(&self, current: &MatchConfig, seat: usize, bot: Bot) -> MatchConfig {
        let playback = &self.playback;
        let tableau = playback.tableau(self.tick);
        let status = playback.status(self.tick);
        let others = self.seats.iter().copied().filter(|other| *other != seat);
        let seats: Vec<_> = [seat].into_iter().chain(others).collect();
        let car = |seat: &usize| {
            let car = tableau.cars[*seat];
            let boost = if car.demolished {
                soccar_sim::facts::KICKOFF_BOOST
            } else {
                car.boost.min(100.0)
            };
            MomentCar {
                hitbox: car.hitbox,
                boost,
                body: body_of(playback, *seat, self.tick).unwrap_or(car.body),
            }
        };
        let moment = Moment {
            score: status.score.map(|goals| goals.min(999)),
            clock_s: status.clock_s.min(3600),
            overtime: status.is_overtime,
            waits: true,
            pads: tableau.pads.iter().map(|pad| pad.returns_in_s).collect(),
            ball: tableau.ball,
            cars: seats.iter().map(car).collect(),
        };
        let mut config = MatchConfig {
            mode: playback.mode,
            arena: self.arena.clone(),
            replay: Some(self.viewing.clone()),
            ..current.free_play()
        };
        config.cars[PLAYER].team = playback.seats[seat].entrant.team;
        for other in &seats[1..] {
            config.cars.push(Entrant { bot: Some(bot), ..playback.seats[*other].entrant.clone() });
        }
        // A match that shows no time left at its start has no limit.
        let is_timed = playback.status(0).clock_s > 0 || status.is_overtime;
        config.rules.minutes = if is_timed {
            Rules::default().minutes.max(moment.clock_s.div_ceil(60) as f32)
        } else {
            0.0
        };
        config.mutators.ball_size = playback.mutators.ball_size;
        MatchConfig { moment: Some(moment), ..config }
    }
}
