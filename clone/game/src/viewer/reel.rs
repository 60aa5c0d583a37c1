//! A replay made ready to show: any tick of it is a few binary searches away.

use std::sync::{Arc, LazyLock, OnceLock};

use glam::Vec2;
use soccar_replay::{BodyKind, Change, Recorder, Replay, ReplayError, Stats, Tank};
use soccar_sim::facts::{BALL_REST_HEIGHT_UU, TICKS_PER_S};
use soccar_sim::shape::Court;
use soccar_sim::{
    BallKind, Body, Car, CollisionArena, Event, Mutators, Pad, Play, TICK_S, Tableau, Tally, World,
};

use super::director::Shot;
use super::lanes::{Lane, Steps};
use super::story::{Highlight, Status};
use crate::items::palettes::{ACCENTS, BLUE};
use crate::setup::LONGEST_NAME;
use crate::{Bot, CameraSettings, Entrant, Mode, Setup};

/// A file's clock can claim any length, and no match has this one.
const LONGEST_S: f32 = 2.0 * 3600.0;
/// Of those who drive at some time in a match, and of its balls at one time.
const MOST_SEATS: usize = 32;
const MOST_BALLS: usize = 16;
/// A file says when a jump or a dodge begins, and these are how long each shows.
const JUMP_TICKS: u64 = 24;
const DODGE_TICKS: u64 = 78;
const SAMPLE_S: u32 = 75;

/// A player who drives.
#[derive(Default)]
pub(crate) struct Seat {
    pub entrant: Entrant,
    /// Indexes the replay's players.
    pub player: usize,
    pub(super) camera: CameraSettings,
    pub(super) lane: Lane,
    pub(super) tank: Tank,
    pub(super) ball_cam: Steps<bool>,
    pub(super) tallies: Steps<Tally>,
    throttle: Steps<f32>,
    steer: Steps<f32>,
    powerslide: Steps<bool>,
    leaps: Steps<Change>,
}

impl Seat {
    pub fn name(&self) -> &str {
        self.entrant.name.as_deref().unwrap_or_default()
    }
}

/// A replay that a [`crate::Game`] can show: see [`crate::Assets::with_replay`].
#[derive(Default)]
pub struct Reel {
    replay: Replay,
    pub(crate) court: Court,
    /// The file's time at tick 0.
    first_s: f32,
    pub(crate) last_tick: u64,
    /// There is at least one.
    pub(crate) seats: Vec<Seat>,
    pub(crate) mutators: Mutators,
    /// The first is the one that the cameras watch.
    pub(super) balls: Vec<Lane>,
    /// Each with the tick at which it returns, from each time that it is taken.
    pub(super) pads: Vec<(Pad, Steps<u64>)>,
    pub(super) status: Steps<Status>,
    pub(super) events: Steps<Event>,
    pub(super) goals: Steps<soccar_sim::Goal>,
    pub(super) touches: Steps<usize>,
    pub(super) kickoffs: Steps<()>,
    /// Stretches in which nothing was recorded, each with its last tick.
    pub(super) gaps: Steps<u64>,
    pub(super) tiles: Vec<(Vec2, Steps<u8>)>,
    pub(super) shots: Steps<Shot>,
    pub(super) highlights: Vec<Highlight>,
    stats: OnceLock<Vec<Stats>>,
}

impl Reel {
    /// The name under which every game has a match between our own bots.
    pub const SAMPLE: &str = "sample";

    /// Reads a `.replay` file. One whose header alone can be read opens, with no length.
    pub fn open(bytes: &[u8]) -> Result<Self, ReplayError> {
        Replay::parse_what_can_be(bytes).map(Self::new)
    }

    /// Works out the motion and events that the viewer shows.
    pub fn new(replay: Replay) -> Self {
        let first_s = replay.frames.first().map_or(0.0, |first| first.time_s);
        let mut reel = Self {
            court: replay.court(),
            first_s,
            balls: vec![Lane::default()],
            ..Self::default()
        };
        reel.last_tick =
            (replay.elapsed_s(usize::MAX).min(LONGEST_S) * TICKS_PER_S as f32).ceil() as u64;
        reel.seat_players(&replay);
        reel.mutators.ball = replay.ball;
        reel.mutators.ball_size =
            reel.ball_size().filter(|_| replay.ball != BallKind::Puck).unwrap_or(1.0);
        reel.tell(&replay);
        reel.shots = super::director::shots(&reel);
        Self { replay, ..reel }
    }

    /// Plays the match that `setup` begins, for this long or to its end, with only its bots driving.
    #[doc(hidden)]
    pub fn record(setup: &Setup, length_s: u32) -> Replay {
        let mut play =
            setup.play_in(World::new(&CollisionArena::generated(), setup.mutators, setup.seed));
        let mut bots =
            soccar_bots::Bots::new(&play, setup.cars.iter().map(|car| car.bot), None, setup.seed);
        let mut recorder = Recorder::new(&play, (0..setup.cars.len()).map(|car| setup.name(car)));
        while play.steps() < u64::from(length_s * TICKS_PER_S) && play.winner().is_none() {
            bots.drive(&mut play);
            play.step();
            recorder.see(&play);
        }
        recorder.finish()
    }

    #[doc(hidden)]
    pub fn sample() -> Arc<Self> {
        static SAMPLE: LazyLock<Arc<Reel>> = LazyLock::new(|| {
            let mut setup = Setup { mode: Mode::Soccar, seed: 3, ..Setup::default() };
            setup.cars[0].bot = Some(Bot::AllStar);
            setup.fill_teams(2, Bot::AllStar);
            setup
                .cars
                .iter_mut()
                .zip(soccar_sim::Hitbox::ALL)
                .for_each(|(car, hitbox)| car.hitbox = hitbox);
            Reel::new(Reel::record(&setup, SAMPLE_S)).into()
        });
        SAMPLE.clone()
    }

    pub fn replay(&self) -> &Replay {
        &self.replay
    }

    pub fn length_s(&self) -> f32 {
        self.last_tick as f32 * TICK_S
    }

    /// Those who can be followed, in the order in which [`crate::Watch::player`] counts them.
    pub fn players(&self) -> impl Iterator<Item = &Entrant> {
        self.seats.iter().map(|seat| &seat.entrant)
    }

    /// What [`crate::Watch::player`] calls one of [`Replay::players`], if they ever drive.
    pub fn number_of(&self, player: usize) -> Option<usize> {
        self.seat_of(player).map(|seat| seat + 1)
    }

    /// In the order of their times.
    pub fn highlights(&self) -> &[Highlight] {
        &self.highlights
    }

    /// What a viewer should be told before watching.
    pub fn notice(&self) -> Option<String> {
        let map = || tidy(self.replay.map.as_deref().unwrap_or_default());
        match &self.replay.unreadable {
            Some(cause) => Some(format!("Only the header could be read: {cause}")),
            None if self.replay.frames.is_empty() => {
                Some("This replay has no frames, so there is only its header to show.".into())
            }
            None => self.replay.has_odd_map().then(|| {
                format!(
                    "We do not have the shape of {}, so it is shown in the standard arena.",
                    map()
                )
            }),
        }
    }

    pub(crate) fn stats(&self, seat: usize) -> Option<&Stats> {
        self.stats.get_or_init(|| self.replay.stats()).get(self.seats[seat].player)
    }

    /// The first that is not before the file's `time_s`.
    pub(super) fn tick_of(&self, time_s: f32) -> u64 {
        (((time_s - self.first_s) * TICKS_PER_S as f32).ceil() as u64).min(self.last_tick)
    }

    /// A hair late, so that rounding never puts a tick before the frame that [`Reel::tick_of`] gave it.
    pub(super) fn time_of(&self, tick: u64) -> f32 {
        let end_s = self.replay.frames.last().map_or(f32::MAX, |last| last.time_s);
        (self.first_s + tick as f32 * TICK_S + 5e-4).min(end_s)
    }

    /// The tick of the file's frame that lies this many from `tick`.
    pub(super) fn frames_from(&self, tick: u64, count: i16) -> u64 {
        let frames = &self.replay.frames;
        let [before, through] = [0, 1]
            .map(|own| frames.partition_point(|frame| self.tick_of(frame.time_s) < tick + own));
        let index = if count < 0 { before } else { through.saturating_sub(1) }
            .saturating_add_signed(count.into());
        frames.get(index).map_or(self.last_tick, |frame| self.tick_of(frame.time_s))
    }

    pub(super) fn seat_of(&self, player: usize) -> Option<usize> {
        self.seats.iter().position(|seat| seat.player == player)
    }

    fn seat_players(&mut self, replay: &Replay) {
        let mut tracks: Vec<_> = replay.tracks().into_values().collect();
        tracks.sort_by(|a, b| a.knots[0].stamp_s.total_cmp(&b.knots[0].stamp_s));
        let drives = |player| {
            replay.frames.is_empty()
                || tracks.iter().any(|track| track.kind == BodyKind::Car { player: Some(player) })
        };
        let players = replay
            .players
            .iter()
            .zip(replay.tanks())
            .enumerate()
            .filter(|(player, _)| drives(*player));
        let seat = |(player, (own, tank)): (usize, (&soccar_replay::Player, Tank))| {
            Some(Seat {
                entrant: entrant(own, player)?,
                player,
                camera: camera(own),
                tank,
                ..Seat::default()
            })
        };
        self.seats = players.filter_map(seat).take(MOST_SEATS).collect();
        self.seats.sort_by_key(|seat| seat.entrant.team);
        if self.seats.is_empty() {
            let entrant = Entrant { name: Some("Nobody".into()), ..Entrant::default() };
            self.seats.push(Seat { entrant, player: usize::MAX, ..Seat::default() });
        }
        for track in tracks {
            let lane = match track.kind {
                BodyKind::Car { player } => player
                    .and_then(|player| self.seat_of(player))
                    .map(|seat| &mut self.seats[seat].lane),
                _ => {
                    if self.balls.len() < MOST_BALLS
                        && !self.balls.iter().any(|lane| lane.is_free_for(&track))
                    {
                        self.balls.push(Lane::default());
                    }
                    self.balls.iter_mut().find(|lane| lane.is_free_for(&track))
                }
            };
            if let Some(lane) = lane {
                lane.push(track);
            }
        }
        for signal in &replay.signals {
            let (tick, Some(seat)) =
                (self.tick_of(replay.frames[signal.frame].time_s), self.seat_of(signal.player))
            else {
                continue;
            };
            let seat = &mut self.seats[seat];
            match signal.change {
                Change::Throttle(throttle) => seat.throttle.push(tick, throttle),
                Change::Steer(steer) => seat.steer.push(tick, steer),
                Change::Powerslide(is_on) => seat.powerslide.push(tick, is_on),
                Change::BallCam(is_on) => seat.ball_cam.push(tick, is_on),
                Change::Jump | Change::DoubleJump | Change::Dodge => {
                    seat.leaps.push(tick, signal.change)
                }
                _ => {}
            }
        }
    }

    /// A file has no radius, but a ball that lies on the floor shows it.
    fn ball_size(&self) -> Option<f32> {
        let others = self.balls[0].tracks().filter(|track| track.kind == BodyKind::OtherBall);
        let mut lying = others
            .flat_map(|track| &track.knots)
            .map(|knot| knot.body)
            .filter(|body| body.velocity.length() == 0.0);
        let height_uu = lying.find(|body| body.position.truncate().length() < 1.0)?.position.z;
        Some(height_uu / BALL_REST_HEIGHT_UU).filter(|size| (0.5..=3.0).contains(size))
    }

    /// An empty match to pose.
    pub(super) fn puppet(&self, collision: &CollisionArena) -> Play {
        Play::posable(World::new(collision, self.mutators, 0))
    }

    /// Their car, which is marked as demolished whenever it is not in the world.
    pub(crate) fn car(&self, seat: usize, tick: u64) -> Car {
        let (seat, time_s) = (&self.seats[seat], self.time_of(tick));
        let (body, is_there) = seat.lane.at(time_s);
        let mut car = Car::posed(
            seat.entrant.team,
            seat.entrant.hitbox,
            is_there.then_some(body),
            self.court,
        );
        let (boost, is_used) = seat.tank.at(time_s);
        let leap = seat.leaps.since(tick).map(|(from, leap)| (tick - from, leap));
        (car.body, car.boost, car.boosting) = (body, boost, is_used && is_there);
        car.jumping = matches!(leap, Some((..JUMP_TICKS, Change::Jump)));
        car.flipping = matches!(leap, Some((..DODGE_TICKS, Change::Dodge))) && !car.on_ground;
        car.controls.throttle = seat.throttle.at(tick).unwrap_or(0.0);
        car.controls.steer = seat.steer.at(tick).unwrap_or(0.0);
        car.controls.powerslide = seat.powerslide.at(tick).unwrap_or(false);
        (car.controls.boost, car.controls.jump) =
            (car.boosting, matches!(leap, Some((..JUMP_TICKS, _))));
        car
    }

    /// They have joined, and have not left. A wreck or a goal keeps a car away for some seconds.
    pub(crate) fn is_playing(&self, seat: usize, tick: u64) -> bool {
        let (lane, time_s) = (&self.seats[seat].lane, self.time_of(tick));
        lane.life_s().is_some_and(|[from_s, to_s]| (from_s..=to_s + 10.0).contains(&time_s))
    }

    /// Those that are in play.
    pub(crate) fn balls(&self, tick: u64) -> impl Iterator<Item = Body> {
        let is_spent = self.status(tick).is_after_goal() && self.goals.on(tick).next().is_none();
        let all = self.balls.iter().map(move |lane| lane.at(self.time_of(tick)));
        all.filter(move |(_, is_there)| *is_there && !is_spent).map(|(body, _)| body)
    }

    pub(super) fn status(&self, tick: u64) -> Status {
        self.status.at(tick).unwrap_or_default()
    }

    pub(super) fn tableau(&self, tick: u64) -> Tableau {
        let (status, ball, seats) =
            (self.status(tick), self.balls(tick).next(), 0..self.seats.len());
        let pad = |(pad, returns): &(Pad, Steps<u64>)| {
            let mut pad = *pad;
            pad.returns_in_s =
                returns.at(tick).map_or(0, |back| back.saturating_sub(tick)) as f32 * TICK_S;
            pad
        };
        Tableau {
            step: tick,
            phase: status.phase(tick),
            clock: status.clock(),
            score: status.score,
            goal: self.goals.at(tick),
            ball: ball.unwrap_or_else(|| self.balls[0].at(self.time_of(tick)).0),
            has_ball: ball.is_some(),
            cars: seats.map(|seat| self.car(seat, tick)).collect(),
            tallies: self
                .seats
                .iter()
                .map(|seat| seat.tallies.at(tick).unwrap_or_default())
                .collect(),
            pads: self.pads.iter().map(pad).collect(),
            events: self.events.on(tick).collect(),
        }
    }
}

fn tidy(name: &str) -> String {
    crate::menus::tidy_name(&name.replace(char::is_control, " "))
        .chars()
        .take(LONGEST_NAME)
        .collect()
}

fn entrant(player: &soccar_replay::Player, index: usize) -> Option<Entrant> {
    let name = Some(tidy(&player.name))
        .filter(|name| !name.is_empty())
        .unwrap_or(format!("Player {}", index + 1));
    let bot = player.is_bot.then_some(Bot::Rookie);
    let mut car = Entrant {
        name: Some(name),
        team: player.team?,
        hitbox: player.hitbox,
        bot,
        ..Entrant::default()
    };
    let is_known = |[own, accent]: &[u8; 2]| {
        usize::from(*own) < BLUE.len() && usize::from(*accent) < ACCENTS.len()
    };
    if let Some([own, accent]) = player.swatches.filter(is_known) {
        (car.loadout.blue, car.loadout.orange, car.loadout.accent) = (own, own, accent);
    }
    Some(car)
}

/// Theirs, held to the sliders' ranges.
fn camera(player: &soccar_replay::Player) -> CameraSettings {
    let usual = CameraSettings { shake: false, ..CameraSettings::default() };
    let Some(own) = player.camera else { return usual };
    let given = [
        own.fov,
        own.distance,
        own.height,
        own.angle,
        own.stiffness,
        own.swivel,
        own.transition.unwrap_or(usual.transition_speed),
    ];
    let mut held =
        usual.ranges().zip(given).map(
            |((_, usual, [least, most]), own)| {
                if own.is_nan() { usual } else { own.clamp(least, most) }
            },
        );
    let [fov_deg, distance_uu, height_uu, angle_deg, stiffness, swivel_speed, transition_speed] =
        std::array::from_fn(|_| held.next().unwrap_or_default());
    CameraSettings {
        fov_deg,
        distance_uu,
        height_uu,
        angle_deg,
        stiffness,
        swivel_speed,
        transition_speed,
        shake: false,
    }
}
