//! From what a replay says to the phases and events of a match. Touches and bounces are in no file, so they are
//! read off the ball's motion.

use glam::{Vec2, Vec3};
use soccar_replay::{Change, GameState, Replay};
use soccar_sim::facts::{BALL_RADIUS_UU, GRAVITY_UU_S2, TICKS_PER_S};
use soccar_sim::{Clock, CollisionArena, Event, Goal, Mutators, Phase, Stat, Tally, Team, World};

use super::Playback;
use super::tracks::Keyframes;

/// Longer between two frames than this, and nothing was being recorded.
const GAP_TICKS: u64 = 60;
/// A change of the ball's velocity that gravity does not explain is a contact from this size on.
const CONTACT_UU_S: f32 = 90.0;
/// From a car's origin to the surface of a ball that it can have touched, and to a pad that it can have taken.
const REACH_UU: [f32; 2] = [125.0, 450.0];
/// A second car's hitbox this near to the ball's surface has touched it too.
const CHALLENGE_UU: f32 = 15.0;
const STATS: [(&str, Stat); 5] = [
    ("Goals", Stat::Goal),
    ("Assists", Stat::Assist),
    ("Saves", Stat::Save),
    ("Shots", Stat::Shot),
    ("EpicSaves", Stat::EpicSave),
];

/// What the top of the screen shows.
#[derive(Clone, Copy, Default, PartialEq)]
pub struct Status {
    state: GameState,
    /// When that state ends.
    until: u64,
    pub score: [u32; 2],
    pub clock_s: u32,
    pub is_overtime: bool,
}

impl Status {
    pub fn is_after_goal(self) -> bool {
        matches!(self.state, GameState::AfterGoal | GameState::GoalReplay)
    }

    pub fn phase(self, tick: u64) -> Phase {
        let ticks_left = self.until.saturating_sub(tick) as u32;
        match self.state {
            GameState::Countdown => Phase::Countdown { ticks_left: ticks_left.max(1) },
            _ if self.is_after_goal() => Phase::AfterGoal { ticks_left },
            _ => Phase::Active,
        }
    }

    pub fn clock(self) -> Clock {
        Clock::default().showing(self.clock_s, self.is_overtime)
    }
}

/// Something that a replay's scrub bar shows.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Highlight {
    #[doc(hidden)]
    pub tick: u64,
    /// A goal, a save or a demolition.
    pub stat: Stat,
    pub team: Team,
}

impl Highlight {
    /// From the replay's start.
    pub fn time_s(&self) -> f32 {
        self.tick as f32 * soccar_sim::TICK_S
    }
}

impl Playback {
    pub(super) fn find_events(&mut self, replay: &Replay) {
        let ticks: Vec<_> = replay.frames.iter().map(|frame| self.tick_of(frame.time_s)).collect();
        self.follow_states(replay, &ticks);
        self.find_ball_contacts();
        self.count_awards(replay, &ticks);
        self.place_goals(replay, &ticks);
        self.place_pads(replay, &ticks);
        self.break_tiles(replay, &ticks);
        for signal in &replay.signals {
            let tick = ticks[signal.frame];
            let Some(car) = self.seat_of(signal.player) else {
                continue;
            };
            match signal.change {
                Change::Jump | Change::DoubleJump => self.events.push(tick, Event::Jump { car }),
                Change::Dodge => self.events.push(tick, Event::Flip { car }),
                _ => {}
            }
        }
        for wreck in &replay.demolitions {
            let [attacker, victim] =
                [wreck.attacker, wreck.victim].map(|player| self.seat_of(player?));
            let tick = ticks[wreck.frame];
            let Some(victim) = victim else { continue };
            self.events.push(tick, Event::Demolition { car: attacker.unwrap_or(victim), victim });
            if let Some(car) = attacker {
                self.announce(tick, car, Stat::Demolition);
            }
        }
        self.events.0.sort_by_key(|(tick, _)| *tick);
        self.highlights.sort_by_key(|mark| mark.tick);
    }

    fn announce(&mut self, tick: u64, car: usize, stat: Stat) {
        self.events.push(tick, Event::Award { car, stat });
        let team = self.seats[car].entrant.team;
        self.highlights.extend(
            matches!(stat, Stat::Save | Stat::Demolition).then_some(Highlight { tick, stat, team }),
        );
    }

    fn follow_states(&mut self, replay: &Replay, ticks: &[u64]) {
        let clock_s = replay.frames.iter().find_map(|frame| frame.clock_s).unwrap_or(0);
        let mut status = Status { score: replay.score_at(0), clock_s, ..Status::default() };
        let mut spell_from = 0;
        self.status.push(0, status);
        for (index, (frame, &tick)) in replay.frames.iter().zip(ticks).enumerate() {
            let was = status;
            status.score = replay.score_at(index);
            status.state = frame.state;
            status.is_overtime = frame.is_overtime;
            status.clock_s = frame.clock_s.unwrap_or(clock_s);
            if status.state != was.state {
                for (_, status) in self.status.0[spell_from..].iter_mut() {
                    status.until = tick;
                }
                spell_from = self.status.0.len();
                match (was.state, status.state) {
                    (_, GameState::Countdown) => {
                        self.kickoffs.push(tick, ());
                        self.events.push(tick, Event::Kickoff);
                    }
                    (GameState::Countdown, _) => self.events.push(tick, Event::Go),
                    _ => {}
                }
            }
            if status != was {
                self.status.push(tick, status);
            }
            let next = ticks.get(index + 1).copied().unwrap_or(tick);
            match self.gaps.0.last_mut() {
                _ if next - tick <= GAP_TICKS && frame.state != GameState::GoalReplay => {}
                Some((_, end)) if *end == tick => *end = next,
                _ => self.gaps.push(tick, next),
            }
        }
        for (_, status) in self.status.0[spell_from..].iter_mut() {
            status.until = self.last_tick;
        }
    }

    fn find_ball_contacts(&mut self) {
        let radius_uu = BALL_RADIUS_UU * self.mutators.ball_size;
        let mut contacts = Vec::new();
        for track in self.balls.iter().flat_map(|tracks| tracks.tracks()) {
            for pair in track.knots.windows(2) {
                let [from, to] = [pair[0].body, pair[1].body];
                let span_s = (pair[1].time_s - pair[0].time_s).min(0.1);
                let change = to.velocity - from.velocity;
                let kick_uu_s =
                    change.length().min((change - Vec3::Z * GRAVITY_UU_S2 * span_s).length());
                // A ball that is put somewhere arrives at rest, and one that is woken was struck.
                if kick_uu_s < CONTACT_UU_S || to.velocity == Vec3::ZERO {
                    continue;
                }
                let [first, last] =
                    [pair[1].time_s - span_s, pair[1].time_s].map(|time_s| self.tick_of(time_s));
                let has_turned = |ball: &(u64, soccar_sim::Body)| {
                    ball.1.velocity.distance(to.velocity) < ball.1.velocity.distance(from.velocity)
                };
                let mut path =
                    (first..=last).filter_map(|tick| Some((tick, track.at(self.time_of(tick))?)));
                let (tick, ball) = path.find(has_turned).unwrap_or((last, to));
                let mut cars: Vec<_> = (self.seats.iter().enumerate())
                    .filter_map(|(car, seat)| {
                        let (body, is_there) = seat.tracks.at(self.time_of(tick));
                        let gap_uu =
                            seat.entrant.hitbox.distance_uu(&body, ball.position) - radius_uu;
                        is_there.then_some((car, body.position - ball.position, gap_uu))
                    })
                    .collect();
                cars.sort_by(|a, b| a.2.total_cmp(&b.2));
                let (from_surface, normal) = self.court.nearest_surface(ball.position);
                let into_uu_s = -from.velocity.dot(normal);
                let is_bounce = from_surface < radius_uu + 25.0
                    && into_uu_s > 0.0
                    && change.normalize().dot(normal) > 0.85;
                let away = |way: Vec3| ball.position + way.normalize_or_zero() * radius_uu;
                // In a challenge, every car that is against the ball has a share in it.
                let rivals =
                    cars.iter().skip(1).filter(|(.., gap_uu)| !is_bounce && *gap_uu < CHALLENGE_UU);
                contacts.extend(rivals.map(|&(car, offset, _)| {
                    (tick, Event::BallHit { car, at: away(offset), kick_uu_s })
                }));
                contacts.push(
                    match cars.first().filter(|(_, offset, _)| {
                        !is_bounce && offset.length() < radius_uu + REACH_UU[0]
                    }) {
                        Some(&(car, offset, _)) => {
                            (tick, Event::BallHit { car, at: away(offset), kick_uu_s })
                        }
                        // Rolling round a curve turns the ball without a sound.
                        None if into_uu_s < 60.0 && from_surface < radius_uu + 25.0 => continue,
                        None => (
                            tick,
                            Event::BallBounce {
                                at: away(-change),
                                speed_uu_s: -from.velocity.dot(change.normalize()),
                            },
                        ),
                    },
                );
            }
        }
        contacts.sort_by_key(|(tick, _)| *tick);
        let touch = |(tick, event): &(u64, Event)| {
            if let Event::BallHit { car, .. } = event { Some((*tick, *car)) } else { None }
        };
        self.touches = contacts.iter().filter_map(touch).collect::<Vec<_>>().into();
        self.events.0.extend(contacts);
    }

    fn count_awards(&mut self, replay: &Replay, ticks: &[u64]) {
        for award in &replay.awards {
            let tick = ticks[award.frame];
            let Some(car) = self.seat_of(award.player) else {
                continue;
            };
            let mut tally: Tally = self.seats[car].tallies.at(tick).unwrap_or_default();
            match STATS.into_iter().find(|(name, _)| *name == award.stat) {
                Some((_, stat)) => {
                    tally.add(stat, award.amount);
                    // Those of the first frame were won before the recording began.
                    if tick > 0 {
                        self.announce(tick, car, stat);
                    }
                }
                None if award.stat == "Score" => {
                    tally.points = tally.points.saturating_add(award.amount)
                }
                None => continue,
            }
            self.seats[car].tallies.push(tick, tally);
        }
    }

    fn place_goals(&mut self, replay: &Replay, ticks: &[u64]) {
        for goal in &replay.goals {
            let tick = ticks[goal.frame];
            let scorer = goal.scorer.and_then(|player| self.seat_of(player));
            let speed_uu_s =
                self.balls[0].at(self.time_of(tick.saturating_sub(8))).0.velocity.length();
            self.goals.push(
                tick,
                Goal {
                    team: goal.team,
                    scorer,
                    assist: None,
                    speed_uu_s,
                    clock: self.status(tick).clock(),
                    replay: Default::default(),
                },
            );
            self.events.push(tick, Event::Goal { team: goal.team });
            self.highlights.push(Highlight { tick, stat: Stat::Goal, team: goal.team });
        }
    }

    fn place_pads(&mut self, replay: &Replay, ticks: &[u64]) {
        let world = World::new(&CollisionArena::generated(), self.mode, Mutators::default(), 0);
        self.pads = self.court.pads().into_iter().map(|pad| (pad, Keyframes::default())).collect();
        for signal in
            replay.signals.iter().filter(|signal| matches!(signal.change, Change::Pickup { .. }))
        {
            let tick = ticks[signal.frame];
            let Some(car) = self.seat_of(signal.player) else {
                continue;
            };
            let place = self.seats[car].tracks.at(self.time_of(tick)).0.position;
            let distances = self
                .pads
                .iter()
                .map(|(pad, _)| pad.position.truncate().distance(place.truncate()))
                .enumerate();
            let Some((pad, _)) =
                distances.filter(|(_, uu)| *uu < REACH_UU[1]).min_by(|a, b| a.1.total_cmp(&b.1))
            else {
                continue;
            };
            let back =
                tick + (world.pad_absence_s(self.pads[pad].0.large) * TICKS_PER_S as f32) as u64;
            self.pads[pad].1.push(
                tick,
                self.kickoffs.next(tick).map_or(back, |(kickoff, ())| back.min(kickoff)),
            );
            self.events.push(tick, Event::Pickup { car, pad });
        }
    }

    /// A hit says how many tiles it damaged and opened, and those are taken to be the nearest that could be.
    fn break_tiles(&mut self, replay: &Replay, ticks: &[u64]) {
        self.tiles = self.court.tiles().map(|place| (place, Keyframes::default())).collect();
        let hits = replay
            .floor_hits
            .iter()
            .map(|hit| (ticks[hit.frame], hit.ball.truncate(), Some(hit.tiles)));
        let mended = |(tick, goal): &(u64, Goal)| {
            Some((self.kickoffs.next(*tick)?.0, Vec2::Y * goal.team.attack(), None))
        };
        let mut changes: Vec<_> = hits.chain(self.goals.0.iter().filter_map(mended)).collect();
        changes.sort_by_key(|(tick, ..)| *tick);
        for (tick, at, counts) in changes {
            let mut half: Vec<_> =
                self.tiles.iter_mut().filter(|(place, _)| place.y * at.y > 0.0).collect();
            half.sort_by(|a, b| a.0.distance(at).total_cmp(&b.0.distance(at)));
            let mut left = counts;
            for (_, damage) in half {
                let was = damage.at(tick).unwrap_or(0);
                match left.as_mut().map(|left| left.get_mut(usize::from(was))) {
                    None => damage.push(tick, 0),
                    Some(Some(left @ 1..)) => {
                        *left -= 1;
                        damage.push(tick, was + 1);
                    }
                    Some(_) => {}
                }
            }
        }
    }
}
