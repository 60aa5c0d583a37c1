//! A replay made ready to show. The [`Tableau`] of any tick is a few binary searches away.

mod events;
mod sample;
pub mod tracks;

use std::sync::OnceLock;

use glam::Vec2;
use soccar_bots::Bot;
use soccar_replay::{BodyKind, Change, Replay, ReplayError, Stats, Tank};
use soccar_setup::palettes::{ACCENTS, BLUE};
use soccar_setup::{CameraSettings, Entrant, LONGEST_NAME, tidy_name};
use soccar_sim::facts::{BALL_REST_HEIGHT_UU, TICKS_PER_S};
use soccar_sim::shape::Court;
use soccar_sim::{
    BallShape, Body, Car, Driver, Event, Mode, Mutators, Pad, Ranged, Rules, TICK_S, Tableau, Tally,
};

use events::Status;
use tracks::{BodyTracks, Keyframes};

pub use events::Highlight;

/// A file's clock can claim any length, and no match has this one.
const LONGEST_S: f32 = 2.0 * 3600.0;
/// Of those who drive at some time in a match, and of its balls at one time.
const MOST_SEATS: usize = 32;
const MOST_BALLS: usize = 16;
/// A file says when a jump or a dodge begins, and these are how long each shows.
const JUMP_TICKS: u64 = 24;
const DODGE_TICKS: u64 = 78;

/// A player who drives.
#[derive(Default)]
pub struct Seat {
    pub entrant: Entrant,
    /// Indexes the replay's players.
    pub player: usize,
    pub camera: CameraSettings,
    pub tracks: BodyTracks,
    tank: Tank,
    pub ball_cam: Keyframes<bool>,
    /// To the right, and up.
    pub swivel: [Keyframes<f32>; 2],
    pub rear_view: Keyframes<bool>,
    tallies: Keyframes<Tally>,
    throttle: Keyframes<f32>,
    steer: Keyframes<f32>,
    powerslide: Keyframes<bool>,
    leaps: Keyframes<Change>,
}

impl Seat {
    pub fn name(&self) -> &str {
        self.entrant.name.as_deref().unwrap_or_default()
    }
}

/// A replay that a game can show. Give it to `Assets::with_replay`.
#[derive(Default)]
pub struct Playback {
    replay: Replay,
    #[doc(hidden)]
    pub court: Court,
    /// The file's time at tick 0.
    first_s: f32,
    #[doc(hidden)]
    pub last_tick: u64,
    /// There is at least one.
    #[doc(hidden)]
    pub seats: Vec<Seat>,
    #[doc(hidden)]
    pub mode: Mode,
    #[doc(hidden)]
    pub mutators: Mutators,
    /// The first is the one that the cameras watch.
    #[doc(hidden)]
    pub balls: Vec<BodyTracks>,
    /// Each with the tick at which it returns, from each time that it is taken.
    pads: Vec<(Pad, Keyframes<u64>)>,
    status: Keyframes<Status>,
    #[doc(hidden)]
    pub events: Keyframes<Event>,
    #[doc(hidden)]
    pub goals: Keyframes<soccar_sim::Goal>,
    #[doc(hidden)]
    pub touches: Keyframes<usize>,
    #[doc(hidden)]
    pub kickoffs: Keyframes<()>,
    /// Stretches in which nothing was recorded, each with its last tick.
    #[doc(hidden)]
    pub gaps: Keyframes<u64>,
    tiles: Vec<(Vec2, Keyframes<u8>)>,
    highlights: Vec<Highlight>,
    stats: OnceLock<Vec<Stats>>,
}

impl Playback {
    /// Reads a `.replay` file. One whose header alone can be read opens, with no length.
    pub fn open(bytes: &[u8]) -> Result<Self, ReplayError> {
        Replay::parse_what_can_be(bytes).map(Self::new)
    }

    /// Works out the motion and events that the viewer shows.
    pub fn new(replay: Replay) -> Self {
        let first_s = replay.frames.first().map_or(0.0, |first| first.time_s);
        let mut playback = Self {
            court: replay.court(),
            first_s,
            balls: vec![BodyTracks::default()],
            ..Self::default()
        };
        playback.last_tick =
            (replay.elapsed_s(usize::MAX).min(LONGEST_S) * TICKS_PER_S as f32).ceil() as u64;
        playback.seat_players(&replay);
        playback.mode = replay.ball_mode.unwrap_or(Mode::Soccar);
        if playback.mode.ball() == BallShape::Sphere {
            playback.mutators.ball_size = playback.ball_size().unwrap_or(1.0);
        }
        playback.find_events(&replay);
        Self { replay, ..playback }
    }

    pub fn replay(&self) -> &Replay {
        &self.replay
    }

    pub fn length_s(&self) -> f32 {
        self.last_tick as f32 * TICK_S
    }

    /// The players who can be followed, in the order in which `Watch::player` counts them.
    pub fn players(&self) -> impl Iterator<Item = &Entrant> {
        self.seats.iter().map(|seat| &seat.entrant)
    }

    /// What `Watch::player` calls one of [`Replay::players`], if they ever drive.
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

    #[doc(hidden)]
    pub fn stats(&self, seat: usize) -> Option<&Stats> {
        self.stats.get_or_init(|| self.replay.stats()).get(self.seats[seat].player)
    }

    /// The first tick that is not before the file's `time_s`.
    fn tick_of(&self, time_s: f32) -> u64 {
        (((time_s - self.first_s) * TICKS_PER_S as f32).ceil() as u64).min(self.last_tick)
    }

    /// A hair late, so that rounding never puts a tick before the frame that [`Playback::tick_of`] gave it.
    #[doc(hidden)]
    pub fn time_of(&self, tick: u64) -> f32 {
        let end_s = self.replay.frames.last().map_or(f32::MAX, |last| last.time_s);
        (self.first_s + tick as f32 * TICK_S + 5e-4).min(end_s)
    }

    /// The tick of the file's frame that lies this many from `tick`.
    #[doc(hidden)]
    pub fn frames_from(&self, tick: u64, count: i16) -> u64 {
        let frames = &self.replay.frames;
        let [before, through] = [0, 1]
            .map(|own| frames.partition_point(|frame| self.tick_of(frame.time_s) < tick + own));
        let index = if count < 0 { before } else { through.saturating_sub(1) }
            .saturating_add_signed(count.into());
        frames.get(index).map_or(self.last_tick, |frame| self.tick_of(frame.time_s))
    }

    fn seat_of(&self, player: usize) -> Option<usize> {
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
            let tracks = match track.kind {
                BodyKind::Car { player } => player
                    .and_then(|player| self.seat_of(player))
                    .map(|seat| &mut self.seats[seat].tracks),
                _ => {
                    if self.balls.len() < MOST_BALLS
                        && !self.balls.iter().any(|tracks| tracks.is_free_for(&track))
                    {
                        self.balls.push(BodyTracks::default());
                    }
                    self.balls.iter_mut().find(|tracks| tracks.is_free_for(&track))
                }
            };
            if let Some(tracks) = tracks {
                tracks.push(track);
            }
        }
        for signal in &replay.signals {
            let tick = self.tick_of(replay.frames[signal.frame].time_s);
            let Some(seat) = self.seat_of(signal.player) else {
                continue;
            };
            let seat = &mut self.seats[seat];
            match signal.change {
                Change::Throttle(throttle) => seat.throttle.push(tick, throttle),
                Change::Steer(steer) => seat.steer.push(tick, steer),
                Change::Powerslide(is_on) => seat.powerslide.push(tick, is_on),
                Change::BallCam(is_on) => seat.ball_cam.push(tick, is_on),
                Change::SwivelYaw(yaw) => seat.swivel[0].push(tick, yaw),
                Change::SwivelPitch(pitch) => seat.swivel[1].push(tick, pitch),
                Change::RearView(is_on) => seat.rear_view.push(tick, is_on),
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

    /// A player's car. It is marked as demolished whenever it is not in the world.
    #[doc(hidden)]
    pub fn car(&self, seat: usize, tick: u64) -> Car {
        let seat = &self.seats[seat];
        let time_s = self.time_of(tick);
        let (body, is_there) = seat.tracks.at(time_s);
        let mut car = Car::from_body(
            seat.entrant.team,
            seat.entrant.hitbox,
            is_there.then_some(body),
            self.court,
        );
        let (boost, is_used) = seat.tank.at(time_s);
        let leap = seat.leaps.since(tick).map(|(from, leap)| (tick - from, leap));
        car.body = body;
        car.boost = boost;
        car.boosting = is_used && is_there;
        car.jumping = matches!(leap, Some((..JUMP_TICKS, Change::Jump)));
        car.flipping = matches!(leap, Some((..DODGE_TICKS, Change::Dodge))) && !car.on_ground;
        car.has_used[1] = matches!(leap, Some((_, Change::DoubleJump))) && !car.on_ground;
        car.controls.throttle = seat.throttle.at(tick).unwrap_or(0.0);
        car.controls.steer = seat.steer.at(tick).unwrap_or(0.0);
        car.controls.powerslide = seat.powerslide.at(tick).unwrap_or(false);
        car.controls.boost = car.boosting;
        car.controls.jump = matches!(leap, Some((..JUMP_TICKS, _)));
        car
    }

    /// Whether a player has joined and has not left. A wreck or a goal keeps a car away for some seconds.
    #[doc(hidden)]
    pub fn is_playing(&self, seat: usize, tick: u64) -> bool {
        let tracks = &self.seats[seat].tracks;
        let time_s = self.time_of(tick);
        tracks.life_s().is_some_and(|[from_s, to_s]| (from_s..=to_s + 10.0).contains(&time_s))
    }

    /// The balls that are in play.
    #[doc(hidden)]
    pub fn balls(&self, tick: u64) -> impl Iterator<Item = Body> {
        let is_spent = self.status(tick).is_after_goal() && self.goals.on(tick).next().is_none();
        let all = self.balls.iter().map(move |tracks| tracks.at(self.time_of(tick)));
        all.filter(move |(_, is_there)| *is_there && !is_spent).map(|(body, _)| body)
    }

    #[doc(hidden)]
    pub fn status(&self, tick: u64) -> Status {
        self.status.at(tick).unwrap_or_default()
    }

    #[doc(hidden)]
    pub fn tableau(&self, tick: u64) -> Tableau {
        let status = self.status(tick);
        let mut balls = self.balls(tick);
        let ball = balls.next();
        let driver = |seat: &Seat| Driver {
            tally: seat.tallies.at(tick).unwrap_or_default(),
            ..Driver::default()
        };
        let pad = |(pad, returns): &(Pad, Keyframes<u64>)| {
            let mut pad = *pad;
            pad.returns_in_s =
                returns.at(tick).map_or(0, |back| back.saturating_sub(tick)) as f32 * TICK_S;
            pad
        };
        let damaged = |(place, hits): &(Vec2, Keyframes<u8>)| {
            Some((*place, hits.at(tick).filter(|hits| *hits > 0)?))
        };
        Tableau {
            tick,
            step: tick,
            rules: Some(Rules::default()),
            phase: status.phase(tick),
            clock: status.clock(),
            score: status.score,
            goals: Vec::from_iter(self.goals.at(tick)),
            ball: ball.unwrap_or_else(|| self.balls[0].at(self.time_of(tick)).0),
            has_ball: ball.is_some(),
            other_balls: balls.collect(),
            damaged_tiles: self.tiles.iter().filter_map(damaged).collect(),
            cars: (0..self.seats.len()).map(|seat| self.car(seat, tick)).collect(),
            drivers: self.seats.iter().map(driver).collect(),
            pads: self.pads.iter().map(pad).collect(),
            events: self.events.on(tick).collect(),
            ..Tableau::empty(self.mode, self.mutators)
        }
    }
}

fn tidy(name: &str) -> String {
    tidy_name(&name.replace(char::is_control, " ")).chars().take(LONGEST_NAME).collect()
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
        car.loadout.blue = own;
        car.loadout.orange = own;
        car.loadout.accent = accent;
    }
    Some(car)
}

/// The player's camera settings, held to the sliders' ranges.
fn camera(player: &soccar_replay::Player) -> CameraSettings {
    let usual = CameraSettings { shake: false, ..CameraSettings::default() };
    let Some(own) = player.camera else { return usual };
    let given = own.sliders(usual.transition_speed);
    let mut held = usual.ranges().zip(given).map(
        |(Ranged { value: usual, range: [least, most], .. }, own)| {
            if own.is_nan() { usual } else { own.clamp(least, most) }
        },
    );
    CameraSettings::from_sliders(std::array::from_fn(|_| held.next().unwrap_or_default()), false)
}
