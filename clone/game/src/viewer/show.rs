//! A tick of a replay, dressed. Cameras, springs and particles remember their past, yet the picture must not depend on
//! how its tick was reached. So each is begun afresh every [`LAP_TICKS`], runs unseen for a lap, and is shown for
//! the next. Any tick is then at most two laps' work from nothing.

use std::collections::VecDeque;
use std::sync::{Arc, Mutex, PoisonError};

use glam::{FloatExt, Mat3, Quat, Vec3};
use soccar_content::View;
use soccar_sim::{Event, Play};

use super::director::Shot;
use super::{Lens, Reel};
use crate::camera::Camera;
use crate::controls::Intent;
use crate::effects::Effects;
use crate::faults::{Fault, Seeded};
use crate::hud::Hud;
use crate::scene::Stage;
use crate::{Assets, Setup};

/// No particle, and no line of the feed, lives longer.
const LAP_TICKS: u64 = 480;
/// At a lap's end the view glides to that of the next lap's camera, in case the two have not yet met.
const HANDOVER_TICKS: u64 = 120;
/// While a tick is worked out, one in this many on the way is kept, so that playing backwards is cheap too.
const KEPT_EVERY: u64 = 24;
const MOST_KEPT: usize = 48;
/// A car that moves further in a tick was put there.
const JUMP_UU: f32 = 150.0;

/// Whose view it is.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Aim {
    pub lens: Lens,
    pub seat: usize,
    /// In place of the player's own choice.
    pub ball_cam: Option<bool>,
}

impl Aim {
    pub fn shot(self, reel: &Reel, tick: u64) -> Shot {
        match self.lens {
            Lens::Player => Shot::Car(self.seat),
            Lens::Director => reel.shots.at(tick).unwrap_or(Shot::Sideline),
            Lens::Goal => Shot::FromGoal(reel.seats[self.seat].entrant.team),
            Lens::TopDown | Lens::Fly => Shot::TopDown,
        }
    }

    /// Whom it rides with. One who has no car at the time is watched from the side.
    fn rider(self, reel: &Reel, tick: u64) -> Option<usize> {
        match self.shot(reel, tick) {
            Shot::Car(seat) if reel.is_playing(seat, tick) => Some(seat),
            _ => None,
        }
    }
}

/// What does not change while a replay is watched.
pub(super) struct Cast {
    pub reel: Arc<Reel>,
    /// The watcher's settings, with the replay's cars.
    pub setup: Setup,
    puppet: Play,
    blank: Dressing,
    seeded: Seeded,
    /// They are what would be worked out anyway, so any clone of a game may use them.
    kept: Mutex<VecDeque<(Aim, Dressing)>>,
}

#[derive(Clone)]
struct Lap {
    stage: Stage,
    camera: Option<(usize, Vec3, Camera)>,
}

#[derive(Clone)]
pub(super) struct Dressing {
    pub tick: u64,
    /// The one on show, and the next.
    laps: [Lap; 2],
    pub effects: Effects,
    pub hud: Hud,
}

#[derive(Clone)]
pub(super) struct Show {
    pub play: Play,
    pub dressing: Dressing,
    aim: Aim,
}

impl Cast {
    pub fn new(reel: Arc<Reel>, own: &Setup, assets: &Assets) -> Self {
        let mut setup = Setup { cars: reel.players().cloned().collect(), ..own.clone() };
        setup.preferences.hold_ball_cam = false;
        let (mut puppet, seeded, outfits) =
            (reel.puppet(assets.collision()), Seeded::of(own), setup.outfits());
        puppet.pose(reel.tableau(0));
        let id = match reel.court {
            soccar_sim::shape::Court::Standard => {
                assets.arena_for(reel.replay().map.as_deref().unwrap_or_default())
            }
            court => soccar_art::ids::court(court),
        };
        let ground = assets.ground(id, setup.grading());
        setup.arena = id.into();
        let lap = Lap {
            stage: Stage::new(ground, outfits.clone(), puppet.world(), seeded),
            camera: None,
        };
        let (effects, hud) =
            (Effects::new(assets.pack(), outfits, seeded), Hud::new(&setup, puppet.world()));
        let blank = Dressing { tick: 0, laps: [lap.clone(), lap], effects, hud };
        Self { reel, setup, puppet, blank, seeded, kept: Mutex::default() }
    }

    pub fn ground(&self) -> &crate::arenas::Ground {
        &self.blank.laps[0].stage.ground
    }

    pub fn show(&self, aim: Aim, tick: u64) -> Show {
        let mut kept = self.kept.lock().unwrap_or_else(PoisonError::into_inner);
        let first = self.seeded.pick(
            Fault::SeekStartsCold,
            tick,
            (tick / LAP_TICKS).saturating_sub(1) * LAP_TICKS,
        );
        let usable =
            kept.iter().filter(|(own, kept)| *own == aim && (first..=tick).contains(&kept.tick));
        let nearest = usable.map(|(_, kept)| kept).max_by_key(|kept| kept.tick);
        let mut show = Show {
            play: self.puppet.clone(),
            dressing: nearest.unwrap_or(&self.blank).clone(),
            aim,
        };
        match nearest {
            Some(kept) => show.play.pose(self.reel.tableau(kept.tick)),
            None => show.dress(self, first),
        }
        while show.dressing.tick < tick {
            show.advance(self);
            if show.dressing.tick.is_multiple_of(KEPT_EVERY)
                && show.dressing.tick / LAP_TICKS == tick / LAP_TICKS
            {
                kept.truncate(MOST_KEPT - 1);
                kept.push_front((aim, show.dressing.clone()));
            }
        }
        show
    }
}

impl Lap {
    fn advance(&mut self, cast: &Cast, aim: Aim, play: &Play) {
        let (reel, world, tick) = (&cast.reel, play.world(), play.tick());
        self.stage.advance(world);
        self.stage.roll_to(|seat| reel.seats[seat].lane.rolled_uu(reel.time_of(tick)));
        let Some(seat) = aim.rider(reel, tick) else { return self.camera = None };
        let own = reel.seats[seat].ball_cam.at(tick).filter(|_| aim.lens == Lens::Player);
        let (ball_cam, place) =
            (aim.ball_cam.or(own).unwrap_or(true), world.car(seat).body.position);
        match &mut self.camera {
            Some((rider, was_at, camera))
                if *rider == seat
                    && was_at.distance(place) < JUMP_UU
                    && !play.events().contains(&Event::Kickoff) =>
            {
                camera.set_ball_cam(ball_cam);
                camera.advance(play, &Intent::default(), &cast.setup.preferences);
                *was_at = place;
            }
            other => {
                *other = Some((
                    seat,
                    place,
                    Camera::watching(seat, reel.seats[seat].camera, ball_cam, world, cast.seeded),
                ))
            }
        }
    }
}

impl Show {
    pub fn advance(&mut self, cast: &Cast) {
        self.dress(cast, self.dressing.tick + 1);
    }

    fn dress(&mut self, cast: &Cast, tick: u64) {
        let (Self { play, dressing, aim }, reel) = (self, &cast.reel);
        play.pose(reel.tableau(tick));
        if tick.is_multiple_of(LAP_TICKS) {
            dressing.laps.swap(0, 1);
            dressing.laps[1] = cast.blank.laps[0].clone();
        }
        dressing.tick = tick;
        dressing.laps.iter_mut().for_each(|lap| lap.advance(cast, *aim, play));
        let toucher = reel.touches.since(tick).filter(|(touch, _)| {
            reel.kickoffs.since(tick).is_none_or(|(kickoff, ())| kickoff < *touch)
        });
        dressing.effects.cue(tick, toucher.map(|(_, seat)| reel.seats[seat].entrant.team));
        dressing.effects.advance(play);
        dressing.hud.advance(play, false);
    }

    pub fn stage(&self) -> &Stage {
        &self.dressing.laps[0].stage
    }

    /// Whom the camera rides with, and whether it looks at the ball.
    pub fn rider(&self) -> Option<(usize, bool)> {
        self.dressing.laps[0]
            .camera
            .as_ref()
            .map(|(seat, _, camera)| (*seat, camera.follows_ball()))
    }

    pub fn view(&self, reel: &Reel, blend: f32) -> View {
        let tick = self.dressing.tick;
        let [Some(own), Some(next)] =
            self.dressing.laps.each_ref().map(|lap| Some(lap.camera.as_ref()?.2.view(blend)))
        else {
            let shots = [self.aim.shot(reel, tick), Shot::Sideline];
            return shots
                .into_iter()
                .find_map(|shot| reel.view(shot, tick, blend))
                .unwrap_or_default();
        };
        let share = ((tick % LAP_TICKS + HANDOVER_TICKS) as f32 + blend - LAP_TICKS as f32)
            / HANDOVER_TICKS as f32;
        if share <= 0.0 {
            return own;
        }
        let axes =
            Mat3::from_quat(Quat::from_mat3(&own.axes).lerp(Quat::from_mat3(&next.axes), share));
        View {
            eye: own.eye.lerp(next.eye, share),
            axes,
            fov_deg: own.fov_deg.lerp(next.fov_deg, share),
        }
    }
}
