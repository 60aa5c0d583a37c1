//! Watching a replay: its clock, its camera, and the tick that is on show.

mod director;
pub mod keys;
mod output;
mod snapshots;
pub mod take_over;

use std::sync::{Arc, OnceLock};

use glam::{Mat3, Quat, Vec2, Vec3};
use soccar_assets::{Highlight, Playback};
use soccar_audio::Cues;
use soccar_content::View;
use soccar_setup::{Player, ReplayCamera, SetupError, Viewing, Watch};
use soccar_sim::facts::TICKS_PER_S;
use soccar_sim::{Event, Play, Rotator, TICK_S, Tableau, Team};
use soccar_view::{Camera, Ear, Presenter, Soundtrack};

use crate::environment::Environment;
use director::Shot;
use snapshots::{Aim, Shared, Snapshot};

pub const REPLAY_SPEEDS: [f32; 7] = [0.1, 0.25, 0.5, 1.0, 2.0, 4.0, 8.0];
/// What an arrow or a skip moves by.
pub const STRIDE_S: f32 = 5.0;
/// A jump to an event lands this long before it.
const LEAD_IN_TICKS: u64 = 4 * TICKS_PER_S as u64;
/// Faster than this, it is silent.
const FASTEST_HEARD: f32 = 2.0;

/// What the viewer's own controls ask for.
#[derive(Clone, Copy)]
pub enum ViewerCommand {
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
pub struct Viewer {
    shared: Arc<Shared>,
    /// A match that stays at its first tick, for callers that read one.
    pub(crate) idle: Play,
    /// It makes the sound, which carries on across seeks. The snapshots make the pictures.
    listener: Presenter,
    file: String,
    /// In the replay's ticks.
    position: f64,
    /// How far `position` moved in the game's last tick.
    stride: f64,
    pub speed: f32,
    pub is_playing: bool,
    pub shows_controls: bool,
    aim: Aim,
    /// The free camera, after the tick before last and after the last.
    flight: [View; 2],
    /// What has been drawn on the picture, in a menu's coordinates, while the pen is out.
    pub strokes: Option<Vec<Vec<Vec2>>>,
    /// Where the pointer was, while it is held over the picture.
    dragged_from: Option<Vec2>,
    /// Worked out when it is first asked for, so any number of seeks between two frames cost one.
    snapshot: OnceLock<Snapshot>,
    has_sought: bool,
    /// The replay's ticks that the game's last tick played forwards through, and what happened in them.
    passed: std::ops::Range<u64>,
    pub events: Vec<Event>,
}

impl Viewer {
    pub fn new(env: Environment, viewing: &Viewing, tick: u64) -> Result<Self, SetupError> {
        let playback = env
            .assets
            .replay(&viewing.file)
            .ok_or_else(|| SetupError::NoReplay(viewing.file.clone()))?;
        if let Some(asked) =
            viewing.player.filter(|player| usize::from(*player) > playback.seats.len())
        {
            return Err(SetupError::Viewing(format!(
                "`player` is {asked}, and the replay has {}",
                playback.seats.len()
            )));
        }
        let shared = Shared::new(playback, env);
        let mut viewer = Self {
            idle: env.config.play(env.assets.collision()).counted_from(tick),
            listener: shared.blank.clone(),
            shared: shared.into(),
            file: viewing.file.clone(),
            position: 0.0,
            stride: 0.0,
            speed: 1.0,
            is_playing: false,
            shows_controls: true,
            aim: Aim { camera: ReplayCamera::default(), seat: 0, ball_cam: None },
            flight: Default::default(),
            strokes: None,
            dragged_from: None,
            snapshot: OnceLock::new(),
            has_sought: false,
            passed: 0..0,
            events: Vec::new(),
        };
        viewer.watch(viewing.watch());
        Ok(viewer)
    }

    pub(crate) fn apply_settings(&mut self, env: Environment, earlier: &Player) {
        if *env.preferences() != earlier.settings.preferences {
            self.shared = Shared::new(self.playback().clone(), env).into();
            self.snapshot = OnceLock::new();
        }
    }

    /// The player whom the camera is with, if it is with anyone.
    pub fn followed(&self) -> Option<usize> {
        match self.shared.shot(self.aim, self.tick()) {
            Shot::Car(seat) => Some(seat),
            _ => (self.aim.camera == ReplayCamera::Goal).then_some(self.aim.seat),
        }
    }

    pub fn playback(&self) -> &Arc<Playback> {
        &self.shared.playback
    }

    pub fn tick(&self) -> u64 {
        self.position.ceil() as u64
    }

    pub fn camera(&self) -> ReplayCamera {
        self.aim.camera
    }

    pub fn highlights_passed(&self) -> impl Iterator<Item = Highlight> {
        self.playback().highlights().iter().copied().filter(|each| self.passed.contains(&each.tick))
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
            camera: Some(self.aim.camera),
            player: Some(self.aim.seat as u8 + 1),
            controls: self.shows_controls,
            ball_cam: self.aim.ball_cam,
            view: (self.aim.camera == ReplayCamera::Fly).then_some(view),
        }
    }

    fn snapshot(&self) -> &Snapshot {
        self.snapshot.get_or_init(|| self.shared.snapshot(self.aim, self.tick()))
    }

    pub fn tableau(&self) -> &Tableau {
        &self.snapshot().tableau
    }

    fn seek(&mut self, tick: u64) {
        let was = self.tick();
        self.position = tick.min(self.playback().last_tick) as f64;
        self.stride = 0.0;
        if self.tick() != was {
            self.snapshot = OnceLock::new();
            self.has_sought = true;
            self.erase_drawing();
        }
    }

    fn erase_drawing(&mut self) {
        if let Some(strokes) = &mut self.strokes {
            strokes.clear();
        }
    }

    fn set_aim(&mut self, aim: Aim) {
        if aim.camera == ReplayCamera::Fly && self.aim.camera != ReplayCamera::Fly {
            self.flight = [self.view(1.0); 2];
        }
        if std::mem::replace(&mut self.aim, aim) != aim {
            self.snapshot = OnceLock::new();
            self.erase_drawing();
        }
    }

    /// A `watch` that is not valid is ignored.
    pub fn watch(&mut self, watch: Watch) {
        let playback = self.playback().clone();
        let Watch { at, step, playing, speed, camera, player, controls, ball_cam, view } = watch;
        if watch.validate().is_err()
            || player.is_some_and(|player| usize::from(player) > playback.seats.len())
        {
            return;
        }
        if let Some(at_s) = at {
            self.seek((f64::from(at_s) * f64::from(TICKS_PER_S)).round() as u64);
        }
        if let Some(frames) = step {
            self.seek(playback.frames_from(self.tick(), frames));
        }
        self.speed = speed.unwrap_or(self.speed);
        self.shows_controls = controls.unwrap_or(self.shows_controls);
        self.is_playing = playing.unwrap_or(self.is_playing && step.is_none());
        if playing == Some(true) {
            self.strokes = None;
            if at.is_none() && self.is_at_an_end() {
                self.seek(if self.speed > 0.0 { 0 } else { playback.last_tick });
            }
        }
        let keeps_ball_cam = player.is_none() && camera.is_none();
        let ball_cam = if keeps_ball_cam { ball_cam.or(self.aim.ball_cam) } else { ball_cam };
        let camera = camera
            .or(view.map(|_| ReplayCamera::Fly))
            .or(player.map(|_| ReplayCamera::Player))
            .unwrap_or(self.aim.camera);
        self.set_aim(Aim {
            camera,
            seat: player.map_or(self.aim.seat, |player| usize::from(player) - 1),
            ball_cam,
        });
        if let Some([x, y, z, pitch, yaw, roll, fov_deg]) = view {
            let axes = Mat3::from_quat(Rotator::new(pitch, yaw, roll).to_quat());
            self.flight = [View { eye: Vec3::new(x, y, z), axes, fov_deg }; 2];
        }
    }

    fn is_at_an_end(&self) -> bool {
        self.position == if self.speed > 0.0 { self.playback().last_tick as f64 } else { 0.0 }
    }

    pub fn run(&mut self, command: ViewerCommand) {
        let playback = self.playback().clone();
        let tick = self.tick();
        let mut watch = Watch::default();
        match command {
            ViewerCommand::Watch(given) => watch = given,
            ViewerCommand::PlayOrPause => watch.playing = Some(!self.is_playing),
            ViewerCommand::Reverse => {
                watch.speed = Some(-self.speed);
                watch.playing = Some(true);
            }
            ViewerCommand::Skip(by_s) => {
                let wanted = tick.saturating_add_signed((by_s / TICK_S).round() as i64);
                let gap = playback
                    .gaps
                    .since(wanted)
                    .filter(|(from, to)| (from + 1..*to).contains(&wanted));
                self.seek(gap.map_or(wanted, |(from, to)| if by_s > 0.0 { to } else { from }));
            }
            ViewerCommand::Event(way) => {
                let mut stops = playback
                    .highlights()
                    .iter()
                    .map(|mark| mark.tick.saturating_sub(LEAD_IN_TICKS));
                // Going back while it plays must get past the one that has just been jumped to.
                let grace = u64::from(self.is_playing) * LEAD_IN_TICKS / 4;
                let stop = if way > 0 {
                    stops.find(|stop| *stop > tick)
                } else {
                    stops.rfind(|stop| stop + grace < tick).or(Some(0))
                };
                if let Some(stop) = stop {
                    self.seek(stop);
                }
            }
            ViewerCommand::Speed(way) => {
                let now = REPLAY_SPEEDS.partition_point(|speed| *speed < self.speed.abs());
                watch.speed = REPLAY_SPEEDS
                    .get(now.wrapping_add_signed(way))
                    .map(|speed| speed.copysign(self.speed));
            }
            ViewerCommand::Player(way) => {
                let count = playback.seats.len() as isize;
                let skip = usize::from(self.aim.camera == ReplayCamera::Player);
                let mut seats = (0..=count)
                    .skip(skip)
                    .map(|by| (self.aim.seat as isize + by * way).rem_euclid(count) as u8);
                watch.player = seats
                    .find(|seat| playback.is_playing((*seat).into(), tick))
                    .map(|seat| seat + 1);
            }
            ViewerCommand::Camera => {
                watch.camera = Some(
                    ReplayCamera::ALL[(self.aim.camera as usize + 1) % ReplayCamera::ALL.len()].1,
                )
            }
            ViewerCommand::BallCam => {
                let camera = self.snapshot().presenter().camera.as_ref();
                let ball_cam = match self.aim.ball_cam {
                    None => camera.map(|camera| !camera.follows_ball()),
                    Some(_) => None,
                };
                self.set_aim(Aim { ball_cam, ..self.aim });
            }
            ViewerCommand::Draw => {
                self.strokes = self.strokes.take().xor(Some(Vec::new()));
                self.is_playing = false;
            }
        }
        self.watch(watch);
    }

    /// A tick of the game. While it `is_held`, the replay waits.
    pub fn advance(&mut self, is_held: bool, soundtrack: &mut Soundtrack) {
        let was = self.position;
        let has_sought = std::mem::take(&mut self.has_sought);
        if self.is_playing && !is_held {
            self.play_on();
        }
        self.stride = self.position - was;
        self.passed = was.ceil() as u64 + 1..self.tick() + 1;
        let playback = &self.shared.playback;
        self.events = self.passed.clone().flat_map(|tick| playback.events.on(tick)).collect();
        if self.stride > 0.0 && self.is_at_an_end() {
            let [blue, orange] = playback.replay().score;
            let winner = if orange > blue { Team::Orange } else { Team::Blue };
            self.events.push(Event::End { winner });
        }
        let is_running_on =
            !has_sought && self.stride > 0.0 && self.stride <= f64::from(self.speed) + 1e-6;
        let is_heard = is_running_on && self.speed <= FASTEST_HEARD;
        if !is_heard {
            soundtrack.stop_loops();
        } else if self.snapshot.get().is_none() {
            self.snapshot = self.shared.snapshot(self.aim, was.ceil() as u64).into();
        }
        self.catch_up(is_heard.then_some(&mut soundtrack.cues));
    }

    /// Moves on at its speed, and over any stretch in which nothing was recorded.
    fn play_on(&mut self) {
        let playback = &self.shared.playback;
        self.position =
            (self.position + f64::from(self.speed)).clamp(0.0, playback.last_tick as f64);
        let tick = self.tick();
        if let Some((from, to)) = playback.gaps.since(tick)
            && (from + 1..to).contains(&tick)
        {
            self.position = if self.speed > 0.0 { to } else { from } as f64;
        }
        self.is_playing = !self.is_at_an_end();
    }

    /// Brings the snapshot up to the current tick if it is only a few ticks behind, and otherwise drops it.
    fn catch_up(&mut self, mut cues: Option<&mut Cues>) {
        let tick = self.tick();
        let most_behind = REPLAY_SPEEDS[REPLAY_SPEEDS.len() - 1] as u64 + 1;
        let is_near =
            |snapshot: &&mut Snapshot| tick.wrapping_sub(snapshot.tableau.tick) <= most_behind;
        let Some(snapshot) = self.snapshot.get_mut().filter(is_near) else {
            self.snapshot = OnceLock::new();
            return;
        };
        while snapshot.tableau.tick < tick {
            snapshot.advance(&self.shared);
            if let Some(cues) = &mut cues {
                let view = if self.aim.camera == ReplayCamera::Fly {
                    self.flight[1]
                } else {
                    snapshot.view(&self.shared, 1.0)
                };
                let car = snapshot.presenter().camera.as_ref().map(Camera::car);
                self.listener.listen(&snapshot.tableau, Ear { view, car, is_repeat: false }, cues);
            }
        }
    }
}
