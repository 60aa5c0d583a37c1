//! The player's camera: a rig that follows the car, and what is added to it for display only
//! (the blend after a switch, free look, the swivel, the rear view and the shake).

pub mod facts;
mod free_look;
mod jolts;
mod pose;
mod rig;

use glam::{FloatExt, Mat3, Vec2, Vec3};
use soccar_content::View;
use soccar_controls::{Action, Intent};
use soccar_faults::{Fault, SeededFault};
use soccar_setup::{CameraSettings, FreeLook, Settings};
use soccar_sim::facts::ticks_in;
use soccar_sim::{Body, Rotator, TICK_S, Tableau};

use facts::*;
use free_look::{FreeView, Turn};
use jolts::Jolts;
use pose::{Pose, Transition};
use rig::{Rig, Subject};

#[derive(Clone, Copy, PartialEq, Eq)]
enum State {
    Car,
    Ball,
    Wreck,
    /// Over the spot where a wreck will return.
    Spot,
}

/// What is displayed after a step.
#[derive(Clone, Copy)]
struct Shown {
    pose: Pose,
    /// It moves the eye, and turns the view about it.
    shake: (Vec3, Rotator),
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
    /// All but the camera's own count.
    pub settings: &'a Settings,
    /// Says where a demolished car will return, if the tableau does not. With neither, the camera stays over the wreck.
    pub forecast_respawn: Option<&'a dyn Fn() -> Body>,
}

#[derive(Clone)]
pub struct Camera {
    car: usize,
    settings: CameraSettings,
    ball_cam: bool,
    /// It lasts only while its button is down.
    is_ball_cam_held: bool,
    toggle_was_pressed: bool,
    rear_view: bool,
    /// Stands in for the controls.
    recorded_look: Option<Look>,
    state: State,
    rig: Rig,
    transition: Transition,
    /// Yaw and pitch, in rotator units.
    swivel: Vec2,
    /// While free look has the car cam.
    free: Option<FreeView>,
    /// The mouse's motion since the last step.
    mouse: Vec2,
    jolts: Jolts,
    steps_as_wreck: u32,
    /// Its transition is from a spot to the new car.
    is_arriving: bool,
    respawn_choice: Option<usize>,
    /// After the step before last, and after the last.
    shown: [Shown; 2],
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
            is_ball_cam_held: false,
            toggle_was_pressed: false,
            rear_view: false,
            recorded_look: None,
            state,
            rig,
            transition: Transition::default(),
            swivel: Vec2::ZERO,
            free: None,
            mouse: Vec2::ZERO,
            jolts: Jolts::default(),
            steps_as_wreck: 0,
            is_arriving: false,
            respawn_choice: None,
            shown: [Shown { pose: rig.pose, shake: Default::default() }; 2],
            fault,
        }
    }

    /// The new settings show at once, even in a pause.
    pub fn configure(&mut self, settings: CameraSettings, tableau: &Tableau) {
        self.settings = settings;
        if matches!(self.state, State::Car | State::Ball) {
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

    pub fn is_ball_cam_held(&self) -> bool {
        self.is_ball_cam_held
    }

    pub fn follows_ball(&self) -> bool {
        self.ball_cam
    }

    /// Whether it looks where the car is going, and not at the ball, at a wreck or backwards.
    pub fn follows_car(&self) -> bool {
        self.state == State::Car && !self.rear_view
    }

    /// How hard its driver's gamepad should vibrate, from 0 to 1.
    pub fn vibration(&self) -> f32 {
        self.jolts.vibration()
    }

    /// Whether it is gliding from a spot to the car that has just returned there.
    pub fn is_arriving(&self) -> bool {
        self.is_arriving && !self.transition.is_over()
    }

    /// Starts afresh, after the car or the ball has been teleported.
    pub fn snap(&mut self, tableau: &Tableau) {
        self.rig = Rig::new(&self.settings, subject(tableau, self.car, self.state));
        (self.transition, self.jolts, self.free) = Default::default();
        self.shown = [self.displayed(); 2];
    }

    /// A tick in which it stays where it is.
    pub fn hold(&mut self) {
        self.shown = [self.shown[1]; 2];
    }

    /// From now on, the controls neither swivel it nor turn it round.
    pub fn look_as_recorded(&mut self, look: Look) {
        self.recorded_look = Some(look);
    }

    /// Call it on each tick. In slow motion, it moves only with the world.
    pub fn advance(&mut self, tableau: &Tableau, steering: Steering) {
        let Steering { intent, settings, forecast_respawn } = steering;
        let has_mouse = self.settings.free_look != FreeLook::Off
            && !settings.controls.mouse_steering
            && intent.mouse.is_some();
        self.mouse += Vec2::from(intent.mouse.unwrap_or_default());
        let toggle = intent.pressed(Action::BallCam);
        self.is_ball_cam_held = settings.preferences.hold_ball_cam || has_mouse;
        self.ball_cam = if self.is_ball_cam_held {
            toggle
        } else {
            self.ball_cam != (toggle && !self.toggle_was_pressed)
        };
        self.toggle_was_pressed = toggle;
        if !tableau.part.is_first() {
            return;
        }

        self.jolts.advance(tableau, self.car);
        let invert = Vec2::new(1.0, if settings.preferences.invert_swivel { -1.0 } else { 1.0 });
        let stick = invert
            * Vec2::new(
                intent.axis(Action::LookLeft, Action::LookRight),
                intent.axis(Action::LookDown, Action::LookUp),
            );
        let mouse = std::mem::take(&mut self.mouse) * invert * settings.controls.mouse_sensitivity;
        let turn = if has_mouse {
            Some(Turn::Mouse(mouse))
        } else {
            (self.settings.free_look == FreeLook::Always).then_some(Turn::Stick(stick))
        };
        let swivel = if turn.is_some() { Vec2::ZERO } else { stick };
        let look = self.recorded_look.unwrap_or_else(|| self.look_of(swivel, intent));
        let turns_round = std::mem::replace(&mut self.rear_view, look.rear_view) != look.rear_view;

        self.transition.advance();
        let car = tableau.cars[self.car];
        let cuts = if car.demolished {
            self.follow_wreck(tableau, forecast_respawn);
            turns_round
        } else {
            self.follow_car(tableau, turn, turns_round)
        };
        self.turn_swivel(look.swivel, car.body.velocity.length());
        let shown = self.displayed();
        self.shown = [if cuts { shown } else { self.shown[1] }, shown];
    }

    /// True if the view has cut.
    fn follow_car(&mut self, tableau: &Tableau, turn: Option<Turn>, turns_round: bool) -> bool {
        let state = if self.ball_cam && !self.rear_view { State::Ball } else { State::Car };
        let was = std::mem::replace(&mut self.state, state);
        let old = self.blended();
        let last_rotation = self.target().rotation;
        let subject = subject(tableau, self.car, state);
        if state == was {
            self.rig.advance(&self.settings, subject);
        } else {
            self.rig = Rig::new(&self.settings, subject);
        }

        let was_free = self.free.is_some();
        self.free = turn.filter(|_| state == State::Car && !self.rear_view).map(|turn| {
            // It takes the view over from the ball cam, and otherwise starts behind the car.
            let start = if was == State::Ball { last_rotation } else { self.rig.pose.rotation };
            let mut free = self.free.unwrap_or(FreeView::new(start));
            free.advance(turn, self.settings.fov_deg / SWIVEL_FOV_DEG);
            free
        });

        let cuts = turns_round || was == State::Wreck;
        if state != was || (was_free && self.free.is_none()) {
            let is_instant = cuts || self.fault.is(Fault::CameraCut);
            let length_s = if is_instant {
                0.0
            } else {
                TRANSITION_S * (2.0 - self.settings.transition_speed)
            };
            self.transition = Transition::new(&old, &self.target(), length_s);
            self.is_arriving = was == State::Spot;
        }
        cuts
    }

    fn follow_wreck(&mut self, tableau: &Tableau, forecast: Option<&dyn Fn() -> Body>) {
        let old = self.blended();
        let choice = tableau.drivers[self.car].respawn_choice;
        let earlier = std::mem::replace(&mut self.respawn_choice, choice);
        if matches!(self.state, State::Car | State::Ball) {
            let [distance_uu, fov_deg, length_s] = WRECK_VIEW;
            self.rig.pose = Pose { distance_uu, fov_deg, ..self.target() };
            self.state = State::Wreck;
            self.free = None;
            self.steps_as_wreck = 0;
            self.transition = Transition::new(&old, &self.rig.pose, length_s);
            return;
        }

        self.steps_as_wreck += 1;
        let [chosen_s, changed_s, due_s] = RESPAWN_BLENDS_S;
        let has_chosen = earlier.is_some() && choice != earlier;
        let length_s = match self.state {
            State::Wreck if has_chosen => chosen_s,
            State::Wreck if self.steps_as_wreck == ticks_in(WRECK_HELD_S) => due_s,
            State::Spot if has_chosen => changed_s,
            _ => return,
        };
        let Some(spot) = tableau.respawn_spot(self.car).or_else(|| Some(forecast?())) else {
            return;
        };
        self.rig.pose = Pose {
            focus: spot.position.with_z(RESPAWN_HEIGHT_UU + self.settings.height_uu),
            rotation: Rotator::new(0.0, Rotator::towards(spot.forward()).yaw, 0.0),
            distance_uu: self.settings.distance_uu,
            fov_deg: self.settings.fov_deg,
        };
        self.state = State::Spot;
        self.transition = Transition::new(&old, &self.rig.pose, length_s);
    }

    fn look_of(&self, stick: Vec2, intent: &Intent) -> Look {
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

    /// Where it is, or is on its way to.
    fn target(&self) -> Pose {
        let rotation = self.free.map_or(self.rig.pose.rotation, |free| free.rotation);
        Pose { rotation, ..self.rig.pose }
    }

    fn blended(&self) -> Pose {
        self.transition.applied_to(&self.target())
    }

    fn displayed(&self) -> Shown {
        let pose = self.blended();
        let swivel = self.swivel / UNITS_PER_DEG;
        let turn = Rotator::new(swivel.y, swivel.x + if self.rear_view { 180.0 } else { 0.0 }, 0.0);
        Shown {
            pose: Pose { rotation: pose.rotation.turned(turn, 1.0), ..pose },
            shake: if self.settings.shake { self.jolts.shake() } else { Default::default() },
        }
    }

    pub fn view(&self, blend: f32) -> View {
        let [earlier, later] = &self.shown;
        let mut pose = later.pose.plus(&later.pose.gap_to(&earlier.pose), 1.0 - blend);
        pose.rotation = tabled(pose.rotation);
        let eye = pose.eye() + earlier.shake.0.lerp(later.shake.0, blend);
        let rotation = pose.rotation.turned(earlier.shake.1.lerp(later.shake.1, blend), 1.0);
        View {
            eye: eye.max(Vec3::NEG_INFINITY.with_z(MIN_EYE_HEIGHT_UU)),
            axes: Mat3::from_quat(rotation.to_quat()),
            fov_deg: pose.fov_deg,
        }
    }
}

fn tabled(Rotator { pitch, yaw, roll }: Rotator) -> Rotator {
    let [pitch, yaw, roll] = [pitch, yaw, roll]
        .map(|degrees| (degrees / 360.0 * SINE_TABLE_STEPS).floor() * 360.0 / SINE_TABLE_STEPS);
    Rotator::new(pitch, yaw, roll)
}

fn subject(tableau: &Tableau, car: usize, state: State) -> Subject {
    Subject {
        car: tableau.cars[car],
        target: (state == State::Ball).then_some(tableau.ball.position),
    }
}
