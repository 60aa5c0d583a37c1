//! Any tick of a replay, ready to draw. Cameras, springs and particles remember their past, yet a picture must not
//! depend on how its tick was reached. So time is cut into periods of [`PERIOD_TICKS`]. A fresh camera and fresh
//! bodies run unseen for one period, and are shown in the next. Any tick is then at most two periods' work.

use std::collections::VecDeque;
use std::sync::{Arc, Mutex, PoisonError};

use glam::{FloatExt, Mat3, Quat, Vec3};
use soccar_assets::{Keyframes, Playback};
use soccar_content::View;
use soccar_controls::Intent;
use soccar_faults::{Fault, SeededFault};
use soccar_setup::{ReplayCamera, Settings};
use soccar_sim::shape::Court;
use soccar_sim::{Event, Tableau};
use soccar_view::{Camera, Look, Presenter, Role, Roster, Steering};

use super::director::{Shot, shot_view, shots};
use crate::environment::Environment;

/// No particle, and no line of the feed, is kept for longer.
const PERIOD_TICKS: u64 = 480;
/// At a period's end the view glides to that of the next period's camera, in case the two have not yet met.
const HANDOVER_TICKS: u64 = 120;
/// While a tick is worked out, one in this many on the way is cached, so that playing backwards is cheap too.
const CACHED_EVERY: u64 = 24;
const MOST_CACHED: usize = 48;
/// A car that moves further in a tick was teleported.
const JUMP_UU: f32 = 150.0;

/// Whose view it is.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Aim {
    pub camera: ReplayCamera,
    pub seat: usize,
    /// In place of the player's own choice.
    pub ball_cam: Option<bool>,
}

/// What does not change while a replay is watched. Every clone of a game shares it.
pub(super) struct Shared {
    pub playback: Arc<Playback>,
    pub roster: Roster,
    pub arena: String,
    /// A presenter that has seen nothing yet.
    pub blank: Presenter,
    /// The watcher's, for the cameras.
    settings: Settings,
    directors_shots: Keyframes<Shot>,
    fault: SeededFault,
    cache: Mutex<VecDeque<Snapshot>>,
}

/// A presenter, and where the car that its camera rides with was at the last tick.
#[derive(Clone)]
struct Period {
    presenter: Presenter,
    rider_was_at: Vec3,
}

#[derive(Clone)]
pub(super) struct Snapshot {
    pub tableau: Tableau,
    aim: Aim,
    shown: Period,
    /// Only its camera and its bodies are kept up.
    next: Period,
}

impl Shared {
    pub fn new(playback: Arc<Playback>, env: Environment) -> Self {
        let cars = playback.players().cloned().collect();
        let roster = Roster { cars, role: Role::ReplayViewer, online: None };
        let arena = match playback.court {
            Court::Standard => {
                env.assets.arena_for(playback.replay().map.as_deref().unwrap_or_default())
            }
            court => soccar_art::ids::court(court),
        };
        let mut settings = env.player.settings.clone();
        settings.preferences.hold_ball_cam = false;
        let first = playback.tableau(0);
        Self {
            blank: Presenter::new(env.assets, arena, &roster, env.preferences(), &first, env.fault),
            directors_shots: shots(&playback),
            arena: arena.into(),
            playback,
            roster,
            settings,
            fault: env.fault,
            cache: Mutex::default(),
        }
    }

    pub fn shot(&self, aim: Aim, tick: u64) -> Shot {
        match aim.camera {
            ReplayCamera::Director => self.directors_shots.at(tick).unwrap_or(Shot::Sideline),
            ReplayCamera::Player => Shot::Car(aim.seat),
            ReplayCamera::Goal => Shot::FromGoal(self.playback.seats[aim.seat].entrant.team),
            ReplayCamera::TopDown | ReplayCamera::Fly => Shot::TopDown,
        }
    }

    fn blank_period(&self) -> Period {
        Period { presenter: self.blank.clone(), rider_was_at: Vec3::ZERO }
    }

    pub fn snapshot(&self, aim: Aim, tick: u64) -> Snapshot {
        let mut cache = self.cache.lock().unwrap_or_else(PoisonError::into_inner);
        let warm_from = (tick / PERIOD_TICKS).saturating_sub(1) * PERIOD_TICKS;
        let first = self.fault.pick(Fault::SeekStartsCold, tick, warm_from);
        let is_usable =
            |cached: &&Snapshot| cached.aim == aim && (first..=tick).contains(&cached.tableau.tick);
        let nearest = cache.iter().filter(is_usable).max_by_key(|cached| cached.tableau.tick);
        let mut snapshot = nearest.cloned().unwrap_or_else(|| Snapshot::cold(self, aim, first));
        while snapshot.tableau.tick < tick {
            snapshot.advance(self);
            let reached = snapshot.tableau.tick;
            if reached.is_multiple_of(CACHED_EVERY) && reached / PERIOD_TICKS == tick / PERIOD_TICKS
            {
                cache.truncate(MOST_CACHED - 1);
                cache.push_front(snapshot.clone());
            }
        }
        snapshot
    }
}

impl Period {
    fn advance(&mut self, shared: &Shared, aim: Aim, tableau: &Tableau) {
        let playback = &shared.playback;
        let time_s = playback.time_of(tableau.tick);
        self.presenter
            .advance_bodies(tableau, |seat| playback.seats[seat].tracks.rolled_uu(time_s));
        let seat = match shared.shot(aim, tableau.tick) {
            Shot::Car(seat) if playback.is_playing(seat, tableau.tick) => seat,
            _ => {
                self.presenter.camera = None;
                return;
            }
        };
        let rider = &playback.seats[seat];
        let own_choice = match aim.camera {
            ReplayCamera::Player => rider.ball_cam.at(tableau.tick),
            _ => None,
        };
        let ball_cam = aim.ball_cam.or(own_choice).unwrap_or(true);
        let place = tableau.cars[seat].body.position;
        let has_jumped = std::mem::replace(&mut self.rider_was_at, place).distance(place)
            >= JUMP_UU
            || tableau.events.contains(&Event::Kickoff);
        match &mut self.presenter.camera {
            Some(camera) if camera.car() == seat && !has_jumped => {
                let settings = &shared.settings;
                let intent = &Intent::default();
                camera.set_ball_cam(ball_cam);
                if aim.camera == ReplayCamera::Player {
                    let swivel =
                        rider.swivel.each_ref().map(|axis| axis.at(tableau.tick).unwrap_or(0.0));
                    let rear_view = rider.rear_view.at(tableau.tick).unwrap_or(false);
                    camera.look_as_recorded(Look { swivel: swivel.into(), rear_view });
                }
                camera.advance(tableau, Steering { intent, settings, forecast_respawn: None });
            }
            camera => {
                *camera = Some(Camera::new(seat, rider.camera, ball_cam, tableau, shared.fault))
            }
        }
    }
}

impl Snapshot {
    /// With no past.
    fn cold(shared: &Shared, aim: Aim, tick: u64) -> Self {
        let tableau = shared.playback.tableau(tick);
        let mut snapshot =
            Self { tableau, aim, shown: shared.blank_period(), next: shared.blank_period() };
        snapshot.present(shared);
        snapshot
    }

    pub fn advance(&mut self, shared: &Shared) {
        self.tableau = shared.playback.tableau(self.tableau.tick + 1);
        if self.tableau.tick.is_multiple_of(PERIOD_TICKS) {
            let next = std::mem::replace(&mut self.next, shared.blank_period());
            self.shown.presenter.take_bodies_from(next.presenter);
            self.shown.rider_was_at = next.rider_was_at;
        }
        self.present(shared);
    }

    fn present(&mut self, shared: &Shared) {
        let Self { tableau, aim, shown, next } = self;
        shown.advance(shared, *aim, tableau);
        next.advance(shared, *aim, tableau);
        let playback = &shared.playback;
        let kickoff = playback.kickoffs.since(tableau.tick).map(|(kickoff, ())| kickoff);
        let touch =
            playback.touches.since(tableau.tick).filter(|(touch, _)| Some(*touch) > kickoff);
        let last_touch = touch.map(|(_, seat)| playback.seats[seat].entrant.team);
        shown.presenter.advance_effects(tableau, last_touch, PERIOD_TICKS);
        shown.presenter.advance_hud(tableau, false);
    }

    pub fn presenter(&self) -> &Presenter {
        &self.shown.presenter
    }

    pub fn view(&self, shared: &Shared, blend: f32) -> View {
        let tick = self.tableau.tick;
        let Some(own) = &self.shown.presenter.camera else {
            // A player who has no car at the time is watched from the side.
            let shots = [shared.shot(self.aim, tick), Shot::Sideline];
            let view = |shot| shot_view(&shared.playback, shot, tick, blend);
            return shots.into_iter().find_map(view).unwrap_or_default();
        };
        let Some(next) = &self.next.presenter.camera else {
            // A player who has no car at the time is watched from the side.
            let shots = [shared.shot(self.aim, tick), Shot::Sideline];
            let view = |shot| shot_view(&shared.playback, shot, tick, blend);
            return shots.into_iter().find_map(view).unwrap_or_default();
        };
        let own = own.view(blend);
        let share = ((tick % PERIOD_TICKS + HANDOVER_TICKS) as f32 + blend - PERIOD_TICKS as f32)
            / HANDOVER_TICKS as f32;
        if share <= 0.0 {
            return own;
        }
        let next = next.view(blend);
        let axes =
            Mat3::from_quat(Quat::from_mat3(&own.axes).lerp(Quat::from_mat3(&next.axes), share));
        View {
            eye: own.eye.lerp(next.eye, share),
            axes,
            fov_deg: own.fov_deg.lerp(next.fov_deg, share),
        }
    }
}
