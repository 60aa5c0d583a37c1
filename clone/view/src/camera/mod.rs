//! The player's camera: a rig that follows the car, and what is added to it for display only
//! (the blend after a switch, the swivel, the rear view and the shake).

pub mod facts;
mod rig;
mod shake;

use glam::{FloatExt, Mat3, Vec2, Vec3};
use soccar_content::View;
use soccar_controls::{Action, Intent};
use soccar_faults::{Fault, SeededFault};
use soccar_setup::{CameraSettings, Preferences};
use soccar_sim::facts::TICKS_PER_S;
use soccar_sim::{Respawn, Rotator, TICK_S, Tableau};

use facts::*;
use rig::{Rig, Subject};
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

/// Where a player looks, as the game sends it to a replay.
#[derive(Clone, Copy)]
pub struct Look {
    /// To the right and up, each from -1 to 1.
    pub swivel: Vec2,
    pub rear_view: bool,
}

/// What steers a camera in one tick.
#[derive(Clone, Copy)]
pub struct Steering<'a> {
    pub intent: &'a Intent,
    pub preferences: &'a Preferences,
    /// Says where a demolished car will return. Without it, the camera stays over the wreck.
    pub forecast_respawn: Option<&'a dyn Fn() -> Respawn>,
}

#[derive(Clone)]
pub struct Camera {
    car: usize,
    settings: CameraSettings,
    ball_cam: bool,
    toggle_was_pressed: bool,
    rear_view: bool,
    /// Stands in for the controls.
    recorded_look: Option<Look>,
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
    fault: SeededFault,
}

impl Camera {
    /// It follows car number `car`.
    pub fn new(
        car: usize,
        settings: CameraSettings,
        ball_cam: bool,
        tableau: &Tableau,
        fault: SeededFault,
    ) -> Self {
        let state = if ball_cam { State::Ball } else { State::Car };
        let rig = Rig::new(&settings, subject(tableau, car, state));
        Self {
            car,
            settings,
            ball_cam,
            toggle_was_pressed: false,
            rear_view: false,
            recorded_look: None,
            state,
            rig,
            transition: Transition::default(),
            swivel: Vec2::ZERO,
            shake: Shake::default(),
            ticks_over_wreck: 0,
            respawn_choice: None,
            shown: [rig.pose; 2],
            fault,
        }
    }

    /// The new settings show at once, even in a pause.
    pub fn configure(&mut self, settings: CameraSettings, tableau: &Tableau) {
        self.settings = settings;
        if self.state != State::Wreck {
            self.snap(tableau);
        }
    }

    pub fn set_ball_cam(&mut self, ball_cam: bool) {
        self.ball_cam = ball_cam;
    }

    /// The car that it follows.
    pub fn car(&self) -> usize {
        self.car
    }

    pub fn follows_ball(&self) -> bool {
        self.ball_cam
    }

    /// Whether it looks where the car is going, and not at the ball, at a wreck or backwards.
    pub fn follows_car(&self) -> bool {
        self.state == State::Car && !self.rear_view
    }

    /// How much the player still feels of the last impact, from 0 to 1.
    pub fn jolt(&self) -> f32 {
        self.shake.strength
    }

    /// Starts afresh, after the car or the ball has been teleported.
    pub fn snap(&mut self, tableau: &Tableau) {
        self.rig = Rig::new(&self.settings, subject(tableau, self.car, self.state));
        (self.transition, self.shake) = Default::default();
        self.shown = [self.displayed(); 2];
    }

    /// From now on, the controls neither swivel it nor turn it round.
    pub fn look_as_recorded(&mut self, look: Look) {
        self.recorded_look = Some(look);
    }

    pub fn advance(&mut self, tableau: &Tableau, steering: Steering) {
        let Steering { intent, preferences, forecast_respawn } = steering;
        self.shake.advance(tableau);
        let toggle = intent.pressed(Action::BallCam);
        self.ball_cam = if preferences.hold_ball_cam {
            toggle
        } else {
            self.ball_cam != (toggle && !self.toggle_was_pressed)
        };
        self.toggle_was_pressed = toggle;
        let look =
            self.recorded_look.unwrap_or_else(|| self.look_of(intent, preferences.invert_swivel));
        let was_rear_view = std::mem::replace(&mut self.rear_view, look.rear_view);
        let car = tableau.cars[self.car];
        let state = if car.demolished {
            State::Wreck
        } else if self.ball_cam && !self.rear_view {
            State::Ball
        } else {
            State::Car
        };

        self.transition.remaining_s = (self.transition.remaining_s - TICK_S).max(0.0);
        let cuts =
            was_rear_view != self.rear_view || self.state == State::Wreck && state != State::Wreck;
        if state != self.state {
            self.switch(tableau, state, cuts || self.fault.is(Fault::CameraCut));
        } else if state != State::Wreck {
            self.rig.advance(&self.settings, subject(tableau, self.car, state));
        }
        self.ticks_over_wreck = if state == State::Wreck { self.ticks_over_wreck + 1 } else { 0 };
        let choice = tableau.drivers[self.car].respawn_choice;
        let has_chosen = std::mem::replace(&mut self.respawn_choice, choice) != choice;
        let held_ticks = (WRECK_HELD_S * TICKS_PER_S as f32) as u32;
        let is_due = self.ticks_over_wreck == held_ticks
            || (has_chosen && self.ticks_over_wreck > held_ticks);
        if is_due && let Some(forecast) = forecast_respawn {
            self.leave_wreck(forecast());
        }
        self.turn_swivel(look.swivel, car.body.velocity.length());
        let shown = self.displayed();
        self.shown = [if cuts { shown } else { self.shown[1] }, shown];
    }

    fn switch(&mut self, tableau: &Tableau, state: State, at_once: bool) {
        let old = self.blended();
        let mut length_s =
            if at_once { 0.0 } else { TRANSITION_S * (2.0 - self.settings.transition_speed) };
        if state == State::Wreck {
            [self.rig.pose.distance_uu, self.rig.pose.fov_deg, length_s] = WRECK_VIEW;
        } else {
            self.rig = Rig::new(&self.settings, subject(tableau, self.car, state));
        }
        self.state = state;
        self.transition =
            Transition { gap: self.rig.pose.gap_to(&old), length_s, remaining_s: length_s };
    }

    /// Sets off for where the car will return.
    fn leave_wreck(&mut self, Respawn { car, ball, in_s }: Respawn) {
        let old = self.blended();
        let subject = Subject { car, target: self.ball_cam.then_some(ball.position) };
        self.rig = Rig::new(&self.settings, subject);
        self.transition =
            Transition { gap: self.rig.pose.gap_to(&old), length_s: in_s, remaining_s: in_s };
    }

    fn look_of(&self, intent: &Intent, is_inverted: bool) -> Look {
        let stick = Vec2::new(
            intent.axis(Action::LookLeft, Action::LookRight),
            intent.axis(Action::LookDown, Action::LookUp) * if is_inverted { -1.0 } else { 1.0 },
        );
        let scaled =
            (stick * self.settings.fov_deg / SWIVEL_FOV_DEG).clamp(Vec2::NEG_ONE, Vec2::ONE);
        Look {
            swivel: (scaled * 127.0).round() / 127.0,
            rear_view: intent.pressed(Action::RearView),
        }
    }

    fn turn_swivel(&mut self, stick: Vec2, speed_uu_s: f32) {
        let yaw_extent = SWIVEL_YAW_UNITS[0]
            .lerp(SWIVEL_YAW_UNITS[1], (speed_uu_s / SWIVEL_NARROWEST_UU_S).min(1.0));
        let target = stick * Vec2::new(yaw_extent, SWIVEL_PITCH_UNITS[usize::from(stick.y < 0.0)]);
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
        let pose = self.blended();
        let swivel = self.swivel / UNITS_PER_DEG;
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
        let [earlier, later] = &self.shown;
        let mut pose = later.plus(&later.gap_to(earlier), 1.0 - blend);
        let tabled =
            |degrees: f32| (degrees / 360.0 * SINE_TABLE_STEPS).floor() * 360.0 / SINE_TABLE_STEPS;
        let Rotator { pitch, yaw, roll } = pose.rotation;
        pose.rotation = Rotator::new(tabled(pitch), tabled(yaw), tabled(roll));
        let eye = pose.eye().max(Vec3::NEG_INFINITY.with_z(MIN_EYE_HEIGHT_UU));
        View { eye, axes: Mat3::from_quat(pose.rotation.to_quat()), fov_deg: pose.fov_deg }
    }
}

fn subject(tableau: &Tableau, car: usize, state: State) -> Subject {
    Subject {
        car: tableau.cars[car],
        target: (state == State::Ball).then_some(tableau.ball.position),
    }
}
