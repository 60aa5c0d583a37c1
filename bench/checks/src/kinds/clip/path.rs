//! Works out where the car and the ball went in a clip, from the camera's path and from where they are on screen.

use glam::{DVec2, DVec3};
use pitwall_references::figures::{Bodies, RealFrame};
use pitwall_references::landmarks;
use pitwall_vision::Camera;
use soccar::sim::facts::{BALL_RADIUS_UU, CAR_REST_HEIGHT_UU};
use soccar::sim::shape::Court;

/// A recording shows the game's frames unevenly, so speeds are taken over twice this long.
const SPEED_OVER_S: f64 = 0.1;

pub(super) struct Motion<'a> {
    pub real: &'a RealFrame,
    /// At each sighting: the car, in the camera's axes.
    cars: Vec<(f64, DVec3)>,
    balls: Vec<(f64, DVec3)>,
}

impl<'a> Motion<'a> {
    /// The car is on a wall if `is_on_a_wall`. Otherwise the picture does not say how far off it is, so it is taken to
    /// be under the camera's focus, which is `focus_uu` ahead at the camera's speed along its view.
    pub fn new(
        real: &'a RealFrame,
        is_on_a_wall: bool,
        focus_uu: impl Fn(f64) -> f64,
    ) -> Result<Self, String> {
        let mut motion = Self { real, cars: Vec::new(), balls: Vec::new() };
        for Bodies { at_s, car, ball } in &real.bodies {
            if real.camera_at(*at_s).is_none() {
                continue;
            }
            let camera = motion.camera(*at_s);
            let ray = camera.ray((*car).into());
            let range = if is_on_a_wall {
                range_to_wall(&camera, ray)
                    .ok_or_else(|| format!("at {at_s} s the car is not on a wall"))?
            } else {
                let along = motion
                    .slope(*at_s, |time_s| motion.camera(time_s).position)
                    .dot(camera.axes.x_axis);
                let focus = (camera.axes.x_axis * focus_uu(along)).truncate();
                focus.dot(ray.truncate()) / ray.truncate().length_squared()
            };
            motion.cars.push((*at_s, camera.axes.transpose() * ray * range));
            if let Some([x, y, radius_px]) = *ball {
                let [top, middle, bottom] =
                    [-1.0, 0.0, 1.0].map(|way| camera.ray(DVec2::new(x, y + way * radius_px)));
                let range = f64::from(BALL_RADIUS_UU) / (top.angle_between(bottom) / 2.0).sin();
                motion.balls.push((*at_s, camera.position + middle * range));
            }
        }
        if motion.cars.is_empty() {
            return Err("the reference marks the car in no frame that was followed".into());
        }
        Ok(motion)
    }

    /// Puts the ball at the mean of the places on the floor that it is seen at.
    pub fn rest_the_ball(&mut self) {
        let on_the_floor = |(time_s, ball): &(f64, DVec3)| {
            let eye = self.camera(*time_s).position;
            eye.lerp(*ball, (f64::from(BALL_RADIUS_UU) - eye.z) / (ball.z - eye.z))
        };
        let place = self.balls.iter().map(on_the_floor).sum::<DVec3>() / self.balls.len() as f64;
        for (_, ball) in &mut self.balls {
            *ball = place;
        }
    }

    pub fn camera(&self, time_s: f64) -> Camera {
        let path = &self.real.path;
        let next = path.partition_point(|point| point.time_s <= time_s).clamp(1, path.len() - 1);
        let [a, b] = [&path[next - 1], &path[next]];
        let share = ((time_s - a.time_s) / (b.time_s - a.time_s)).clamp(0.0, 1.0);
        a.pose.camera(self.real.size).towards(&b.pose.camera(self.real.size), share)
    }

    pub fn car(&self, time_s: f64) -> DVec3 {
        let camera = self.camera(time_s);
        camera.position + camera.axes * between(&self.cars, time_s).unwrap_or_default()
    }

    pub fn car_velocity(&self, time_s: f64) -> DVec3 {
        self.slope(time_s, |time_s| self.car(time_s))
    }

    pub fn ball(&self, time_s: f64) -> Option<DVec3> {
        between(&self.balls, time_s)
    }

    fn slope(&self, time_s: f64, place: impl Fn(f64) -> DVec3) -> DVec3 {
        let path = &self.real.path;
        let [from_s, to_s] = [-SPEED_OVER_S, SPEED_OVER_S]
            .map(|by| (time_s + by).clamp(path[0].time_s, path[path.len() - 1].time_s));
        let mean = |from_s: f64, to_s: f64| {
            (0..12)
                .map(|step| place(from_s + (to_s - from_s) * (f64::from(step) + 0.5) / 12.0))
                .sum::<DVec3>()
                / 12.0
        };
        let middle_s = from_s.midpoint(to_s);
        (mean(middle_s, to_s) - mean(from_s, middle_s)) / (to_s - middle_s)
    }
}

/// A car on a wall is seen from behind that wall, so this is where the ray comes into the court.
fn range_to_wall(camera: &Camera, ray: DVec3) -> Option<f64> {
    let court = landmarks::outline(Court::Standard);
    let is_inside = |range: &f64| {
        court.depth((camera.position + ray * *range).truncate()) >= f64::from(CAR_REST_HEIGHT_UU)
    };
    (0..1000).map(f64::from).find(is_inside).filter(|range| *range > 0.0)
}

fn between(samples: &[(f64, DVec3)], time_s: f64) -> Option<DVec3> {
    let next = samples.partition_point(|(at_s, _)| *at_s <= time_s);
    match (samples.get(next.wrapping_sub(1)), samples.get(next)) {
        (Some((from_s, a)), Some((to_s, b))) => {
            Some(a.lerp(*b, (time_s - from_s) / (to_s - from_s)))
        }
        (one, other) => one.or(other).map(|(_, place)| *place),
    }
}
