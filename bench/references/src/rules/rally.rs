//! Rebuilds a replay's play step by step: the ball's path between its packets, and the touches on it. It reads the bodies,
//! the cars' dodges and which team has the ball, and none of the game's awards.

use std::ops::Range;

use glam::Vec3;
use soccar::sim::facts::{BALL_RADIUS_UU, BALL_REST_HEIGHT_UU, GRAVITY_UU_S2, ticks_in};
use soccar::sim::shape::Court;
use soccar::sim::{Body, Event, TICK_S, Team, Touch, World};
use soccar_replay::{BodyKind, Change, GameState, Knot, Player, Replay, Track};

/// The ball was deflected if its velocity is this far from what the physics alone gives.
const DEFLECTED_UU_S: f32 = 8.0;
/// A car deflected the ball if its hitbox came this near. Between a car's packets, its place is a guess.
const REACH_UU: f32 = 45.0;
/// A car this near is taken to have touched it.
const CONTACT_UU: f32 = 10.0;
/// Of two cars, the further may still have deflected it if it is further by less than this.
const SHARED_WITHIN_UU: f32 = 15.0;
/// A bounce in our arena can be this far from the game's with no car near.
const BOUNCE_ERROR_UU_S: f32 = 300.0;
/// A packet's time is good to about this many ticks.
const JITTER_TICKS: usize = 3;
/// A ball at rest is not sampled, so its last packet may be long ago.
const WAKES_WITHIN_TICKS: usize = 5;
/// A ball's packets are no further apart.
const LONGEST_GAP_TICKS: usize = 30;
/// A car stands on its wheels with its origin this near to the arena.
const STANDING_UU: f32 = 36.0;

/// From a kickoff to a goal, or to the end of play.
pub struct Rally {
    pub frames: Range<usize>,
    pub steps: Vec<Step>,
    /// If there is one, its last step is the goal's.
    pub scorer: Option<Team>,
}

pub struct Step {
    pub time_s: f32,
    pub ball: Body,
    /// A touch's `car` is the index of its player.
    pub touches: Vec<Touch>,
    pub bounce: Option<Vec3>,
}

/// `empty` is a world with no cars.
pub fn rallies(replay: &Replay, tracks: &[Track], empty: &World) -> Vec<Rally> {
    let mut builder = Builder { replay, tracks, world: empty.clone() };
    let mut rallies = Vec::new();
    let mut start = 0;
    for stretch in replay.frames.chunk_by(|a, b| a.is_live() == b.is_live()) {
        let frames = start..start + stretch.len();
        start = frames.end;
        if stretch[0].is_live() {
            rallies.extend(builder.rally(frames));
        }
    }
    rallies
}

/// Where a ball in flight was, or one that rolls.
fn ticks_before(ball: Body, ticks: usize) -> Body {
    let time_s = -(ticks as f32) * TICK_S;
    let is_rolling = ball.position.z < BALL_REST_HEIGHT_UU + 2.0 && ball.velocity.z.abs() < 20.0;
    let fall = Vec3::Z * GRAVITY_UU_S2 * f32::from(!is_rolling) * time_s;
    let position = ball.position + (ball.velocity + fall / 2.0) * time_s;
    Body { position, velocity: ball.velocity + fall, ..ball }
}

fn least_by<T>(items: impl Iterator<Item = T>, cost: impl Fn(&T) -> f32) -> Option<T> {
    items.min_by(|a, b| cost(a).total_cmp(&cost(b)))
}

struct Approach {
    car: usize,
    team: Team,
    gap_uu: f32,
    way: Vec3,
}

struct Builder<'a> {
    replay: &'a Replay,
    tracks: &'a [Track],
    world: World,
}

impl Builder<'_> {
    fn rally(&mut self, frames: Range<usize>) -> Option<Rally> {
        let [from_s, to_s] = [frames.start, frames.end - 1].map(|at| self.replay.frames[at].time_s);
        let mut balls = self.tracks.iter().filter(|track| track.is_ball());
        let knots = &balls.rfind(|track| track.at(from_s.midpoint(to_s)).is_some())?.knots;
        let first = knots.partition_point(|knot| knot.stamp_s <= from_s).saturating_sub(1);
        let knots = &knots[first..knots.partition_point(|knot| knot.stamp_s <= to_s)];
        let mut steps = Vec::new();
        for pair in knots.windows(2) {
            steps.extend(self.between(&pair[0], &pair[1]));
        }
        let is_goal =
            self.replay.frames.get(frames.end).map(|next| next.state) == Some(GameState::AfterGoal);
        let mut scorer = None;
        if is_goal {
            let last = knots.last()?;
            let team = Team::BOTH[usize::from(last.body.position.y < 0.0)];
            let flight = self.flight(last.body, last.time_s, LONGEST_GAP_TICKS);
            let is_in = |step: &Step| {
                self.world.place_ball(step.ball);
                self.world.scorer().is_some()
            };
            let goal = flight.iter().position(is_in).unwrap_or(0);
            steps.extend(flight.into_iter().take(goal + 1).skip(1));
            scorer = Some(team);
        }
        Some(Rally { frames, steps, scorer })
    }

    /// The ball if nobody touches it. The first step is where it starts.
    fn flight(&mut self, ball: Body, time_s: f32, ticks: usize) -> Vec<Step> {
        let is_asleep = ball.velocity == Vec3::ZERO;
        self.world.place_ball(ball);
        let mut steps = vec![Step { time_s, ball, touches: Vec::new(), bounce: None }];
        for tick in 1..=ticks {
            let bounce = self.world.step().iter().find_map(|event| match event {
                Event::BallBounce { at, .. } => Some(*at),
                _ => None,
            });
            let ball = if is_asleep { ball } else { self.world.ball() };
            steps.push(Step {
                time_s: time_s + tick as f32 * TICK_S,
                ball,
                touches: Vec::new(),
                bounce,
            });
        }
        steps
    }

    /// The steps after one packet, up to the next.
    fn between(&mut self, from: &Knot, to: &Knot) -> Vec<Step> {
        let longest =
            if from.body.velocity == Vec3::ZERO { WAKES_WITHIN_TICKS } else { LONGEST_GAP_TICKS };
        let ticks = (ticks_in(to.time_s - from.time_s) as usize).clamp(1, longest);
        let start_s = to.time_s - ticks as f32 * TICK_S;
        let mut steps = self.flight(from.body, start_s, ticks + JITTER_TICKS);
        let ends = &steps[ticks.saturating_sub(JITTER_TICKS).max(1)..];
        let surprise = |step: &Step| step.ball.velocity.distance(to.body.velocity);
        let surprise_uu_s = ends.iter().map(surprise).fold(f32::INFINITY, f32::min);
        let has_bounced = steps.iter().any(|step| step.bounce.is_some());
        steps.truncate(ticks + 1);
        let [before, after] = [from, to].map(|packet| self.possession(packet.stamp_s));
        let is_deflected = surprise_uu_s > DEFLECTED_UU_S;
        if is_deflected || before != after {
            let is_in_doubt = has_bounced && surprise_uu_s < BOUNCE_ERROR_UU_S;
            let reach_uu = if is_in_doubt { CONTACT_UU } else { REACH_UU };
            let holders = after.map(|(_, team)| team);
            self.add_touches(&mut steps, to.body, reach_uu, holders, before != after);
        }
        steps[ticks].ball = to.body;
        steps.split_off(1)
    }

    /// The team that had the ball in the frame of this time.
    fn possession(&self, stamp_s: f32) -> Option<(usize, Team)> {
        let all = &self.replay.possessions;
        all[..all.partition_point(|(frame, _)| self.replay.frames[*frame].time_s <= stamp_s)]
            .last()
            .copied()
    }

    /// How near each player's hitbox came to the ball, and the way that it would have pushed it then.
    fn approaches(&self, untouched: &[Step]) -> Vec<Approach> {
        let of = |(car, player): (usize, &Player)| {
            let at = |step: &Step| {
                let touch = self.touch(car, step.time_s, step.ball)?;
                let away = step.ball.position - touch.at;
                Some(Approach {
                    car,
                    team: player.team?,
                    gap_uu: away.length() - BALL_RADIUS_UU,
                    way: away.normalize_or_zero(),
                })
            };
            least_by(untouched.iter().filter_map(at), |approach| approach.gap_uu)
        };
        self.replay.players.iter().enumerate().filter_map(of).collect()
    }

    /// Bends an untouched flight so that it `ends` as the next packet does. One of the `holders` touched it last, and
    /// certainly did if it `has_passed` to them.
    fn add_touches(
        &self,
        steps: &mut [Step],
        end: Body,
        reach_uu: f32,
        holders: Option<Team>,
        has_passed: bool,
    ) {
        let ticks = steps.len() - 1;
        let all = self.approaches(steps);
        let holder = least_by(all.iter().filter(|own| Some(own.team) == holders), |own| own.gap_uu);
        let Some(holder) = holder.filter(|own| has_passed || own.gap_uu < reach_uu) else { return };
        // The touch is where the flight from the first packet meets the flight to the second.
        let apart_uu = |tick: &usize| {
            steps[*tick].ball.position.distance(ticks_before(end, ticks - tick).position)
        };
        let tick = least_by(0..ticks, apart_uu).unwrap_or(0);
        let Step { time_s, ball, .. } = steps[tick];
        let kick = (end.velocity - ball.velocity).normalize_or_zero();
        let near = all.iter().filter(|own| {
            own.gap_uu < reach_uu.min(holder.gap_uu + SHARED_WITHIN_UU).max(CONTACT_UU)
        });
        let striker = least_by(near.clone(), |own| -own.way.dot(kick)).unwrap_or(holder);
        let sharers = near.filter(|own| own.gap_uu < CONTACT_UU && own.car != striker.car);
        for own in sharers.chain([striker]) {
            steps[tick + 1].touches.extend(self.touch(own.car, time_s, ball));
        }
        for (left, step) in steps[tick + 1..].iter_mut().rev().enumerate() {
            step.ball = ticks_before(end, left);
            step.bounce = None;
        }
        if striker.team != holder.team {
            let step = &mut steps[(tick + 2).min(ticks)];
            step.touches.extend(self.touch(holder.car, step.time_s, step.ball));
        }
    }

    fn car(&self, player: usize, time_s: f32) -> Option<Body> {
        let mut cars =
            self.tracks.iter().filter(|track| track.kind == BodyKind::Car { player: Some(player) });
        cars.find_map(|track| track.at(time_s))
    }

    fn touch(&self, car: usize, time_s: f32, ball: Body) -> Option<Touch> {
        let player = &self.replay.players[car];
        let by = self.car(car, time_s)?;
        let shape = player.hitbox.shape();
        let local = by.rotation.inverse() * (ball.position - by.position) - shape.centre;
        let nearest = local.clamp(-shape.size / 2.0, shape.size / 2.0) + shape.centre;
        let (height_uu, normal) = Court::Standard.nearest_surface(by.position);
        let lean = normal.dot(by.up());
        Some(Touch {
            car,
            team: player.team?,
            by,
            ball,
            at: by.position + by.rotation * nearest,
            is_dodging: self.is_dodging(car, time_s),
            is_on_wheels: height_uu < STANDING_UU && lean > 0.7,
            is_scraping: height_uu < shape.centre.z + shape.size.z / 2.0 + 2.0 && lean < 0.0,
        })
    }

    fn is_dodging(&self, player: usize, time_s: f32) -> bool {
        let signals = &self.replay.signals;
        let through =
            signals.partition_point(|signal| self.replay.frames[signal.frame].time_s <= time_s);
        let own = signals[..through].iter().rev().filter(|signal| signal.player == player);
        let last = own
            .map(|signal| signal.change)
            .find(|change| matches!(change, Change::Dodge | Change::DodgeEnds | Change::Spawn));
        last == Some(Change::Dodge)
    }
}
