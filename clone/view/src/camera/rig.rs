//! The two cameras that follow a car. Each starts with every smoother at its target.

use glam::{FloatExt, Vec3};
use soccar_setup::CameraSettings;
use soccar_sim::facts::CAR_MAX_SPEED_UU_S;
use soccar_sim::{Car, Rotator, TICK_S};

use super::facts::*;
use super::pose::Pose;
use crate::easing::smoothing;

/// What a camera looks at.
#[derive(Clone, Copy)]
pub(super) struct Subject {
    pub car: Car,
    /// The ball, for the ball cam.
    pub target: Option<Vec3>,
}

#[derive(Clone, Copy)]
pub(super) struct Rig {
    pub pose: Pose,
    /// From 0 in the air to 1 on the ground.
    level: f32,
    offset: Vec3,
    lagged_focus: Vec3,
    /// The ground's normal, and whether the wheels touched it last tick.
    normal: (Vec3, bool),
}

/// Shares of the way to a target: a tick's worth, or all of it.
#[derive(Clone, Copy)]
struct Pace {
    snap: bool,
}

impl Pace {
    fn share(self, rate_per_s: f32) -> f32 {
        if self.snap { 1.0 } else { smoothing(rate_per_s) }
    }

    fn approach(self, value: f32, target: f32, per_s: f32) -> f32 {
        if self.snap {
            target
        } else {
            value + (target - value).clamp(-per_s * TICK_S, per_s * TICK_S)
        }
    }
}

impl Rig {
    pub fn new(settings: &CameraSettings, subject: Subject) -> Self {
        let yaw = Rotator::towards(subject.car.body.forward()).yaw;
        let focus = subject.car.body.position + Vec3::Z * settings.height_uu;
        let rotation = Rotator::new(settings.angle_deg, yaw, 0.0);
        let pose =
            Pose { focus, rotation, distance_uu: settings.distance_uu, fov_deg: settings.fov_deg };
        let mut rig = Self {
            pose,
            level: 0.0,
            offset: Vec3::ZERO,
            lagged_focus: focus,
            normal: (Vec3::Z, false),
        };
        rig.update(settings, subject, Pace { snap: true });
        rig
    }

    pub fn advance(&mut self, settings: &CameraSettings, subject: Subject) {
        self.update(settings, subject, Pace { snap: false });
    }

    fn update(&mut self, settings: &CameraSettings, subject: Subject, pace: Pace) {
        let car = &subject.car;
        match subject.target {
            Some(ball) => self.follow_ball(settings, car, ball, pace),
            None => self.follow_car(settings, car, pace),
        }
        let pose = &mut self.pose;
        let along_view = car.body.velocity.dot(pose.rotation.forward());
        let pull_back =
            (PULL_BACK_S * (1.0 - settings.stiffness) * along_view).max(-PULL_IN_LIMIT_UU);
        pose.distance_uu =
            pose.distance_uu.lerp(settings.distance_uu + pull_back, pace.share(DISTANCE_RATE));

        let regime = usize::from(car.supersonic);
        let gain = FOV_GAINS_DEG[regime]
            * if car.supersonic { 1.0 } else { share_of_top_speed(car.body.velocity) };
        pose.fov_deg =
            pace.approach(pose.fov_deg, settings.fov_deg + gain, FOV_SPEEDS_DEG_S[regime]);
    }

    fn follow_ball(&mut self, settings: &CameraSettings, car: &Car, ball: Vec3, pace: Pace) {
        let pitch_units = |focus: Vec3| Rotator::towards(ball - focus).pitch.abs() * UNITS_PER_DEG;
        let mut focus = car.body.position + Vec3::Z * settings.height_uu;
        focus.z += BALL_RISE_UU_PER_UNIT * pitch_units(focus);
        let [start, full] = BALL_TILT_UNITS;
        let tilt =
            BALL_TILT_SHARE * f32::inverse_lerp(start, full, pitch_units(focus)).clamp(0.0, 1.0);
        let to_ball = Rotator::towards(ball - focus);
        let aim = Rotator::new(settings.angle_deg.lerp(to_ball.pitch, tilt), to_ball.yaw, 0.0);
        self.pose.focus = focus;
        self.pose.rotation = self.pose.rotation.lerp(aim, pace.share(BALL_TURN_RATE));
    }

    fn follow_car(&mut self, settings: &CameraSettings, car: &Car, pace: Pace) {
        let last_eye = self.pose.eye();
        let grounded = car.on_ground && !car.jumping;
        self.level = pace.approach(
            self.level,
            f32::from(grounded),
            GROUND_BLEND_PER_S[usize::from(!grounded)],
        );

        let up = if self.level == 1.0 { car.body.up() } else { Vec3::Z };
        self.offset = self.offset.lerp(up * settings.height_uu, pace.share(OFFSET_RATE));
        let focus = car.body.position + self.offset;
        let lag = self.lagged_focus.lerp(focus, pace.share(LAG_RATE)) - focus;
        let lag =
            lag.clamp_length_max(LAG_LIMIT_UU).reject_from_normalized(self.pose.rotation.forward());
        self.lagged_focus = focus + lag;
        self.pose.focus = self.lagged_focus.lerp(focus, settings.stiffness);

        let on_ground = self.ground_rotation(settings, car, pace);
        let mut rotation = self.air_rotation(car, last_eye).lerp(on_ground, self.level);
        rotation.roll = ROLL_SHARE * self.level * Rotator::towards(car.body.right()).pitch;
        self.pose.rotation = rotation;
    }

    fn ground_rotation(&mut self, settings: &CameraSettings, car: &Car, pace: Pace) -> Rotator {
        let contact =
            car.wheels.iter().flatten().map(|wheel| wheel.normal).sum::<Vec3>().try_normalize();
        let (old, was_touching) = self.normal;
        let normal = match contact {
            Some(new) if was_touching => old.lerp(new, pace.share(NORMAL_RATE)).normalize_or(new),
            Some(new) => new,
            None => old,
        };
        self.normal = (normal, contact.is_some());

        let along =
            car.body.forward().reject_from_normalized(normal).normalize_or(car.body.forward());
        let pitch = Rotator::towards(along).pitch;
        let lean = (pitch.abs() * UNITS_PER_DEG / SLOPE_LEAN_UNITS).min(1.0);
        let mut aim =
            Rotator::towards(along.lerp(if pitch > 0.0 { -normal } else { normal }, lean));
        aim.pitch += settings.angle_deg;

        let [floor, wall] = TURN_RATES
            .map(|rate| pace.share(rate * 1.0.lerp(STIFF_TURN_FACTOR, settings.stiffness)));
        let floor = if settings.stiffness == 1.0 { 1.0 } else { floor };
        self.pose.rotation.lerp(aim, floor.lerp(wall, 1.0 - normal.z.abs()))
    }

    fn air_rotation(&self, car: &Car, last_eye: Vec3) -> Rotator {
        let velocity = car.body.velocity;
        let mut aim = Rotator::towards(self.pose.focus - last_eye);
        if velocity.dot(self.pose.rotation.forward()) < 0.0 {
            aim.pitch *= 1.0 - share_of_top_speed(velocity.with_z(0.0));
        }
        // The aim is off by only this tick's movement, so the same share turns as fast at any frame rate.
        let share = AIR_TURN_SHARES[0].lerp(AIR_TURN_SHARES[1], share_of_top_speed(velocity));
        self.pose.rotation.lerp(aim, share)
    }
}

fn share_of_top_speed(velocity: Vec3) -> f32 {
    (velocity.length() / CAR_MAX_SPEED_UU_S).min(1.0)
}
