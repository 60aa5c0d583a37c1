//! Watching a replay: its clock, its camera, and the tick that is on show.

mod director;
mod hands;
mod lanes;
pub(crate) mod moment;
mod output;
mod reel;
mod show;
mod story;
mod viewing;

use std::sync::{Arc, OnceLock};

use glam::{Mat3, Quat, Vec2, Vec3};
pub(crate) use hands::KEYS;
pub use reel::Reel;
use show::{Aim, Cast, Show};
use soccar_content::View;
use soccar_sim::facts::TICKS_PER_S;
use soccar_sim::{Event, Play, Rotator, TICK_S, Team};
pub use story::Highlight;
pub use viewing::{Errand, Lens, Viewing, Watch};

use crate::sounds::Sounds;
use crate::{Assets, Setup, SetupError};

pub(crate) const SPEEDS: [f32; 7] = [0.1, 0.25, 0.5, 1.0, 2.0, 4.0, 8.0];
/// What an arrow or a skip moves by.
pub(crate) const STRIDE_S: f32 = 5.0;
/// A jump to an event lands this long before it.
const LEAD_IN_TICKS: u64 = 4 * TICKS_PER_S as u64;
/// Faster than this, it is silent.
const FASTEST_HEARD: f32 = 2.0;

/// What the viewer's own controls ask for.
#[derive(Clone, Copy)]
pub(crate) enum Order {
    Watch(Watch),
    PlayOrPause,
    Reverse,
    Skip(f32),
    /// Each of these goes to the next (1) or the last (-1).
    Event(isize),
    Speed(isize),
    Player(isize),
    Camera,
    BallCam,
    Draw,
}

#[derive(Clone)]
pub(crate) struct Viewer {
    cast: Arc<Cast>,
    file: String,
    /// In the reel's ticks, and how far it moved in the game's last.
    position: f64,
    stride: f64,
    pub speed: f32,
    pub is_playing: bool,
    pub shows_controls: bool,
    aim: Aim,
    /// The free camera, after the tick before last and after the last.
    flight: [View; 2],
    /// On a menu's stage, while the pen is out.
    pub strokes: Option<Vec<Vec<Vec2>>>,
    /// Where the pointer was, while it is held over the picture.
    grip: Option<Vec2>,
    /// Worked out when it is first asked for, so any number of seeks between two frames cost one.
    show: OnceLock<Show>,
    has_sought: bool,
    /// The ticks that the game's last one played forwards through, and what happened in them.
    passed: std::ops::Range<u64>,
    pub events: Vec<Event>,
}

impl Viewer {
    pub fn new(viewing: &Viewing, setup: &Setup, assets: &Assets) -> Result<Self, SetupError> {
        let reel = assets
            .replay(&viewing.file)
            .ok_or_else(|| SetupError::NoReplay(viewing.file.clone()))?;
        if let Some(asked) = viewing.player.filter(|player| usize::from(*player) > reel.seats.len())
        {
            return Err(SetupError::Viewing(format!(
                "`player` is {asked}, and the replay has {}",
                reel.seats.len()
            )));
        }
        let mut viewer = Self {
            cast: Cast::new(reel, setup, assets).into(),
            file: viewing.file.clone(),
            position: 0.0,
            stride: 0.0,
            speed: 1.0,
            is_playing: false,
            shows_controls: true,
            aim: Aim { lens: Lens::default(), seat: 0, ball_cam: None },
            flight: Default::default(),
            strokes: None,
            grip: None,
            show: OnceLock::new(),
            has_sought: false,
            passed: 0..0,
            events: Vec::new(),
        };
        viewer.watch(viewing.watch());
        Ok(viewer)
    }

    /// Carries on under settings that have changed.
    pub fn restyle(&mut self, setup: &Setup, assets: &Assets) {
        (self.cast, self.show) =
            (Cast::new(self.cast.reel.clone(), setup, assets).into(), OnceLock::new());
    }

    /// Without its picture, which is quick to copy.
    pub fn clone_lightly(&self) -> Self {
        Self {
            cast: self.cast.clone(),
            file: self.file.clone(),
            passed: 0..0,
            events: Vec::new(),
            strokes: None,
            show: OnceLock::new(),
            ..*self
        }
    }

    pub fn reel(&self) -> &Arc<Reel> {
        &self.cast.reel
    }

    /// The watcher's settings, with the replay's cars.
    pub fn setup(&self) -> &Setup {
        &self.cast.setup
    }

    pub fn tick(&self) -> u64 {
        self.position.ceil() as u64
    }

    pub fn lens(&self) -> Lens {
        self.aim.lens
    }

    /// Whom the camera is with, if it is with anyone.
    pub fn followed(&self) -> Option<usize> {
        match self.aim.shot(self.reel(), self.tick()) {
            director::Shot::Car(seat) => Some(seat),
            _ => (self.aim.lens == Lens::Goal).then_some(self.aim.seat),
        }
    }

    pub fn highlights_passed(&self) -> impl Iterator<Item = Highlight> {
        self.reel().highlights.iter().copied().filter(|each| self.passed.contains(&each.tick))
    }

    pub fn viewing(&self) -> Viewing {
        let View { eye, axes, fov_deg } = self.flight[1];
        let Rotator { pitch, yaw, roll } = Rotator::from_quat(Quat::from_mat3(&axes));
        // Rounded, to keep a link short.
        let view = [eye.x, eye.y, eye.z, pitch, yaw, roll, fov_deg]
            .map(|each| (each * 100.0).round() / 100.0 + 0.0);
        Viewing {
            file: self.file.clone(),
            at: self.position as f32 * TICK_S,
            playing: self.is_playing,
            speed: self.speed,
            camera: Some(self.aim.lens),
            player: Some(self.aim.seat as u8 + 1),
            controls: self.shows_controls,
            ball_cam: self.aim.ball_cam,
            view: (self.aim.lens == Lens::Fly).then_some(view),
        }
    }

    fn show(&self) -> &Show {
        self.show.get_or_init(|| self.cast.show(self.aim, self.tick()))
    }

    pub fn play(&self) -> &Play {
        &self.show().play
    }

    fn seek(&mut self, tick: u64) {
        let was = self.tick();
        (self.position, self.stride) = (tick.min(self.reel().last_tick) as f64, 0.0);
        if self.tick() != was {
            (self.show, self.has_sought) = (OnceLock::new(), true);
            self.strokes.iter_mut().for_each(Vec::clear);
        }
    }

    fn set_aim(&mut self, aim: Aim) {
        if aim.lens == Lens::Fly && self.aim.lens != Lens::Fly {
            self.flight = [self.view(1.0); 2];
        }
        if std::mem::replace(&mut self.aim, aim) != aim {
            self.show = OnceLock::new();
            self.strokes.iter_mut().for_each(Vec::clear);
        }
    }

    /// One that is not valid is ignored.
    pub fn watch(&mut self, watch: Watch) {
        let (reel, Watch { at, step, playing, speed, camera, player, controls, ball_cam, view }) =
            (self.reel().clone(), watch);
        if watch.validate().is_err()
            || player.is_some_and(|player| usize::from(player) > reel.seats.len())
        {
            return;
        }
        at.into_iter()
            .for_each(|at_s| self.seek((f64::from(at_s) * f64::from(TICKS_PER_S)).round() as u64));
        step.into_iter().for_each(|frames| self.seek(reel.frames_from(self.tick(), frames)));
        (self.speed, self.shows_controls) =
            (speed.unwrap_or(self.speed), controls.unwrap_or(self.shows_controls));
        self.is_playing = playing.unwrap_or(self.is_playing && step.is_none());
        if playing == Some(true) {
            self.strokes = None;
            if at.is_none() && self.is_at_an_end() {
                self.seek(if self.speed > 0.0 { 0 } else { reel.last_tick });
            }
        }
        let lens = camera
            .or(view.map(|_| Lens::Fly))
            .or(player.map(|_| Lens::Player))
            .unwrap_or(self.aim.lens);
        let ball_cam =
            ball_cam.or(self.aim.ball_cam.filter(|_| player.is_none() && camera.is_none()));
        self.set_aim(Aim {
            lens,
            seat: player.map_or(self.aim.seat, |player| usize::from(player) - 1),
            ball_cam,
        });
        if let Some([x, y, z, pitch, yaw, roll, fov_deg]) = view {
            let axes = Mat3::from_quat(Rotator::new(pitch, yaw, roll).to_quat());
            self.flight = [View { eye: Vec3::new(x, y, z), axes, fov_deg }; 2];
        }
    }

    fn is_at_an_end(&self) -> bool {
        self.position == if self.speed > 0.0 { self.reel().last_tick as f64 } else { 0.0 }
    }

    pub fn obey(&mut self, order: Order) {
        let (reel, tick, mut watch) = (self.reel().clone(), self.tick(), Watch::default());
        match order {
            Order::Watch(given) => watch = given,
            Order::PlayOrPause => watch.playing = Some(!self.is_playing),
            Order::Reverse => (watch.speed, watch.playing) = (Some(-self.speed), Some(true)),
            Order::Skip(by_s) => {
                let wanted = tick.saturating_add_signed((by_s / TICK_S).round() as i64);
                let gap =
                    reel.gaps.since(wanted).filter(|(from, to)| (from + 1..*to).contains(&wanted));
                self.seek(gap.map_or(wanted, |(from, to)| if by_s > 0.0 { to } else { from }));
            }
            Order::Event(way) => {
                let mut stops =
                    reel.highlights.iter().map(|mark| mark.tick.saturating_sub(LEAD_IN_TICKS));
                // Going back while it plays must get past the one that has just been jumped to.
                let grace = u64::from(self.is_playing) * LEAD_IN_TICKS / 4;
                let stop = if way > 0 {
                    stops.find(|stop| *stop > tick)
                } else {
                    stops.rfind(|stop| stop + grace < tick).or(Some(0))
                };
                stop.into_iter().for_each(|stop| self.seek(stop));
            }
            Order::Speed(way) => {
                let now = SPEEDS.partition_point(|speed| *speed < self.speed.abs());
                watch.speed = SPEEDS
                    .get(now.wrapping_add_signed(way))
                    .map(|speed| speed.copysign(self.speed));
            }
            Order::Player(way) => {
                let (count, skip) =
                    (reel.seats.len() as isize, usize::from(self.aim.lens == Lens::Player));
                let mut seats = (0..=count)
                    .skip(skip)
                    .map(|by| (self.aim.seat as isize + by * way).rem_euclid(count) as u8);
                watch.player =
                    seats.find(|seat| reel.is_playing((*seat).into(), tick)).map(|seat| seat + 1);
            }
            Order::Camera => {
                watch.camera = Some(Lens::ALL[(self.aim.lens as usize + 1) % Lens::ALL.len()].1)
            }
            Order::BallCam => {
                let ball_cam = self
                    .show()
                    .rider()
                    .map(|(_, ball_cam)| !ball_cam)
                    .filter(|_| self.aim.ball_cam.is_none());
                self.set_aim(Aim { ball_cam, ..self.aim });
            }
            Order::Draw => {
                (self.strokes, self.is_playing) = (self.strokes.take().xor(Some(Vec::new())), false)
            }
        }
        self.watch(watch);
    }

    pub fn ground(&self) -> &crate::arenas::Ground {
        self.cast.ground()
    }

    /// A tick of the game. While it `is_held`, the replay waits.
    pub fn advance(&mut self, is_held: bool, sounds: &mut Sounds) {
        let (cast, was, has_sought) =
            (self.cast.clone(), self.position, std::mem::take(&mut self.has_sought));
        if self.is_playing && !is_held {
            self.position = (was + f64::from(self.speed)).clamp(0.0, cast.reel.last_tick as f64);
            if let Some((from, to)) = cast
                .reel
                .gaps
                .since(self.tick())
                .filter(|(from, to)| (from + 1..*to).contains(&self.tick()))
            {
                self.position = if self.speed > 0.0 { to } else { from } as f64;
            }
            self.is_playing = !self.is_at_an_end();
        }
        self.stride = self.position - was;
        self.passed = was.ceil() as u64 + 1..self.tick() + 1;
        self.events = self.passed.clone().flat_map(|tick| cast.reel.events.on(tick)).collect();
        if self.stride > 0.0 && self.is_at_an_end() {
            let [blue, orange] = cast.reel.replay().score;
            self.events
                .push(Event::End { winner: if orange > blue { Team::Orange } else { Team::Blue } });
        }
        let is_running_on =
            !has_sought && self.stride > 0.0 && self.stride <= f64::from(self.speed) + 1e-6;
        let is_heard = is_running_on && self.speed <= FASTEST_HEARD;
        sounds.hold(!is_heard);
        if is_heard && self.show.get().is_none() {
            self.show = cast.show(self.aim, was.ceil() as u64).into();
        }
        let (tick, flight) = (self.tick(), (self.aim.lens == Lens::Fly).then_some(self.flight[1]));
        match self.show.get_mut() {
            Some(show)
                if (0..=SPEEDS[SPEEDS.len() - 1] as u64 + 1)
                    .contains(&tick.wrapping_sub(show.dressing.tick)) =>
            {
                while show.dressing.tick < tick {
                    show.advance(&cast);
                    if is_heard {
                        sounds.listener = show.rider().map(|(seat, _)| seat);
                        sounds
                            .add(&show.play, flight.unwrap_or_else(|| show.view(&cast.reel, 1.0)));
                    }
                }
            }
            _ => self.show = OnceLock::new(),
        }
    }
}
