//! The player's camera: a rig that follows the car, and what is added to it for display only
//! (the blend after a switch, the swivel, the rear view and the shake).

pub(crate) mod facts;
mod rig;
mod settings;
mod shake;

use glam::{FloatExt, Mat3, Vec2, Vec3};
use soccar_content::View;
use soccar_sim::facts::TICKS_PER_S;
use soccar_sim::{Play, Rotator, TICK_S, World};

use crate::controls::Intent;
use crate::faults::{Fault, Seeded};
use crate::game::PLAYER;
use crate::{Action, Preferences};
use facts::*;
use rig::{Rig, Subject};
pub use settings::{CameraPreset, CameraSettings};
use shake::Shake;

#[derive(Clone, Copy, Debug, Default)]
struct Pose {
    focus: Vec3,
    rotation: Rotator,
    distance_uu: f32,
    fov_deg: f32,
}

impl Pose {
    fn eye(&self) -> Vec3 {
        self.focus - self.rotation.forward() * self.distance_uu
    }

    /// What must be added to `self` to make `other`.
    fn gap_to(&self, other: &Self) -> Self {
        Self {
            focus: other.focus - self.focus,
            rotation: self.rotation.turn_to(other.rotation),
            distance_uu: other.distance_uu - self.distance_uu,
            fov_deg: other.fov_deg - self.fov_deg,
        }
    }

    fn plus(&self, gap: &Self, share: f32) -> Self {
        Self {
            focus: self.focus + gap.focus * share,
            rotation: self.rotation.turned(gap.rotation, share),
            distance_uu: self.distance_uu + gap.distance_uu * share,
            fov_deg: self.fov_deg + gap.fov_deg * share,
        }
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum State {
    Car,
    Ball,
    Wreck,
}

/// The difference left by a switch, which fades out.
#[derive(Clone, Copy, Default)]
struct Transition {
    gap: Pose,
    length_s: f32,
    remaining_s: f32,
}

#[derive(Clone)]
pub(crate) struct Camera {
    car: usize,
    settings: CameraSettings,
    ball_cam: bool,
    toggle_was_pressed: bool,
    rear_view: bool,
    state: State,
    rig: Rig,
    transition: Transition,
    /// Yaw and pitch, in rotator units.
    swivel: Vec2,
    shake: Shake,
    ticks_over_wreck: u32,
    respawn_choice: Option<usize>,
    /// As displayed after the tick before last, and after the last.
    shown: [Pose; 2],
    placed: Option<View>,
    seeded: Seeded,
}

impl Camera {
    pub fn new(settings: CameraSettings, ball_cam: bool, world: &World, seeded: Seeded) -> Self {
        Self::watching(PLAYER, settings, ball_cam, world, seeded)
    }

    pub fn watching(
        car: usize,
        settings: CameraSettings,
        ball_cam: bool,
        world: &World,
        seeded: Seeded,
    ) -> Self {
        let settings = Self::spoilt(settings, seeded);
        let state = if ball_cam { State::Ball } else { State::Car };
        let rig = Rig::new(&settings, subject(world, car, state));
        Self {
            car,
            settings,
            ball_cam,
            toggle_was_pressed: false,
            rear_view: false,
            state,
            rig,
            transition: Transition::default(),
            swivel: Vec2::ZERO,
            shake: Shake::default(),
            ticks_over_wreck: 0,
            respawn_choice: None,
            shown: [rig.pose; 2],
            placed: None,
            seeded,
        }
    }

    fn spoilt(mut settings: CameraSettings, seeded: Seeded) -> CameraSettings {
        settings.fov_deg += seeded.pick(Fault::FieldOfView, 1.0, 0.0);
        settings.height_uu += seeded.pick(Fault::CameraHeight, 10.0, 0.0);
        settings.shake |= seeded.is(Fault::ShakeStuck);
        settings
    }

    /// It shows at once, even in a pause.
    pub fn configure(&mut self, settings: CameraSettings, world: &World) {
        self.settings = Self::spoilt(settings, self.seeded);
        if self.state != State::Wreck {
            self.snap(world);
        }
    }

    pub fn set_ball_cam(&mut self, ball_cam: bool) {
        self.ball_cam = ball_cam;
    }

    pub fn follows_ball(&self) -> bool {
        self.ball_cam
    }

    /// It looks where the car is going: not at the ball, a wreck, or from a place that it was put.
    pub fn follows_car(&self) -> bool {
        self.state == State::Car && !self.rear_view && self.placed.is_none()
    }

    /// How much the player still feels of the last impact, from 0 to 1.
    pub fn jolt(&self) -> f32 {
        self.shake.strength
    }

    pub fn is_placed(&self) -> bool {
        self.placed.is_some()
    }

    pub fn place(&mut self, view: Option<View>) {
        self.placed = view;
    }

    /// Starts afresh on a world that has jumped.
    pub fn snap(&mut self, world: &World) {
        self.rig = Rig::new(&self.settings, subject(world, self.car, self.state));
        (self.transition, self.shake) = Default::default();
        self.shown = [self.displayed(); 2];
    }

    pub fn advance(&mut self, play: &Play, intent: &Intent, preferences: &Preferences) {
        let world = play.world();
        self.shake.advance(play);
        let toggle = intent.pressed(Action::BallCam);
        self.ball_cam = if preferences.hold_ball_cam {
            toggle
        } else {
            self.ball_cam != (toggle && !self.toggle_was_pressed)
        };
        self.toggle_was_pressed = toggle;
        let was_rear_view =
            std::mem::replace(&mut self.rear_view, intent.pressed(Action::RearView));
        let car = world.car(self.car);
        let state = match self.ball_cam && !self.rear_view {
            _ if car.demolished => State::Wreck,
            true => State::Ball,
            false => State::Car,
        };

        self.transition.remaining_s = (self.transition.remaining_s - TICK_S).max(0.0);
        let cuts =
            was_rear_view != self.rear_view || self.state == State::Wreck && state != State::Wreck;
        if state != self.state {
            self.switch(world, state, cuts || self.seeded.is(Fault::CameraCut));
        } else if state != State::Wreck {
            self.rig.advance(&self.settings, subject(world, self.car, state));
        }
        self.ticks_over_wreck = if state == State::Wreck { self.ticks_over_wreck + 1 } else { 0 };
        let choice = play.respawn_choice(self.car);
        let has_chosen = std::mem::replace(&mut self.respawn_choice, choice) != choice;
        let held_ticks = (WRECK_HELD_S * TICKS_PER_S as f32) as u32;
        let is_due = self.ticks_over_wreck == held_ticks
            || (has_chosen && self.ticks_over_wreck > held_ticks);
        if is_due && !play.is_posed() {
            self.leave_wreck(play);
        }
        self.turn_swivel(intent, preferences.invert_swivel, car.body.velocity.length());
        let shown = self.displayed();
        self.shown = [if cuts { shown } else { self.shown[1] }, shown];
    }

    fn switch(&mut self, world: &World, state: State, at_once: bool) {
        let old = self.blended();
        let mut length_s =
            if at_once { 0.0 } else { TRANSITION_S * (2.0 - self.settings.transition_speed) };
        if state == State::Wreck {
            [self.rig.pose.distance_uu, self.rig.pose.fov_deg, length_s] = WRECK_VIEW;
        } else {
            self.rig = Rig::new(&self.settings, subject(world, self.car, state));
        }
        self.state = state;
        self.transition =
            Transition { gap: self.rig.pose.gap_to(&old), length_s, remaining_s: length_s };
    }

    /// Sets off for where the car will return, which a copy of the world is played ahead to find.
    fn leave_wreck(&mut self, play: &Play) {
        let (mut ahead, old, mut length_s) = (play.clone(), self.blended(), 0.0);
        while ahead.world().car(self.car).demolished && length_s < play.world().mutators().respawn_s
        {
            ahead.step();
            length_s += TICK_S;
        }
        let state = if self.ball_cam { State::Ball } else { State::Car };
        self.rig = Rig::new(&self.settings, subject(ahead.world(), self.car, state));
        self.transition =
            Transition { gap: self.rig.pose.gap_to(&old), length_s, remaining_s: length_s };
    }

    fn turn_swivel(&mut self, intent: &Intent, is_inverted: bool, speed_uu_s: f32) {
        let stick = Vec2::new(
            intent.axis(Action::LookLeft, Action::LookRight),
            intent.axis(Action::LookDown, Action::LookUp) * if is_inverted { -1.0 } else { 1.0 },
        );
        let scaled =
            (stick * self.settings.fov_deg / SWIVEL_FOV_DEG).clamp(Vec2::NEG_ONE, Vec2::ONE);
        let as_byte = (scaled * 127.0).round() / 127.0;
        let yaw_extent = SWIVEL_YAW_UNITS[0]
            .lerp(SWIVEL_YAW_UNITS[1], (speed_uu_s / SWIVEL_NARROWEST_UU_S).min(1.0));
        let target =
            as_byte * Vec2::new(yaw_extent, SWIVEL_PITCH_UNITS[usize::from(stick.y < 0.0)]);
        for axis in 0..2 {
            let haste = if target[axis] == 0.0 { SWIVEL_RETURN_FACTOR } else { 1.0 };
            let share = (self.settings.swivel_speed * haste * TICK_S).min(1.0);
            self.swivel[axis] = self.swivel[axis].lerp(target[axis], share).trunc();
        }
    }

    fn blended(&self) -> Pose {
        let Transition { gap, length_s, remaining_s } = self.transition;
        let left = if remaining_s > 0.0 { remaining_s / length_s } else { 0.0 };
        self.rig.pose.plus(&gap, left * left)
    }

    fn displayed(&self) -> Pose {
        let (pose, swivel) = (self.blended(), self.swivel / UNITS_PER_DEG);
        let turn = Rotator::new(swivel.y, swivel.x + if self.rear_view { 180.0 } else { 0.0 }, 0.0);
        Pose {
            rotation: pose
                .rotation
                .turned(turn, 1.0)
                .turned(self.shake.turn(), f32::from(self.settings.shake)),
            ..pose
        }
    }

    pub fn view(&self, blend: f32) -> View {
        self.placed.unwrap_or_else(|| {
            let [earlier, later] = &self.shown;
            let mut pose = later.plus(&later.gap_to(earlier), 1.0 - blend);
            let tabled = |degrees: f32| {
                (degrees / 360.0 * SINE_TABLE_STEPS).floor() * 360.0 / SINE_TABLE_STEPS
            };
            let Rotator { pitch, yaw, roll } = pose.rotation;
            pose.rotation = Rotator::new(tabled(pitch), tabled(yaw), tabled(roll));
            let eye = pose.eye().max(Vec3::NEG_INFINITY.with_z(MIN_EYE_HEIGHT_UU));
            View { eye, axes: Mat3::from_quat(pose.rotation.to_quat()), fov_deg: pose.fov_deg }
        })
    }
}

fn subject(world: &World, car: usize, state: State) -> Subject {
    Subject { car: world.car(car), target: (state == State::Ball).then(|| world.ball().position) }
}
