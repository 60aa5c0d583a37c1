//! The engine's RPM, as the real game works it out from the wheels, the throttle and the boost.

use glam::FloatExt;
use soccar_content::random;
use soccar_sim::{Car, TICK_S};

use super::facts::*;

/// Of the Octane's back wheels.
const WHEEL_RADIUS_UU: f32 = 15.0;

#[derive(Clone)]
pub(super) struct Gearbox {
    pub rpm: f32,
    /// From 0 to 1. In the air it is cut.
    pub throttle: f32,
    gear: usize,
    /// Where this gear starts and ends, with what chance has added.
    range_rpm: [f32; 2],
    /// What is left of a change of gear.
    shifting_s: f32,
    spin_rad_s: f32,
    /// Zero on the ground.
    airborne_s: f32,
    is_limited: bool,
    seed: u32,
}

impl Gearbox {
    pub fn new(seed: u32) -> Self {
        let [lowest, highest, _] = GEARS_RPM[0];
        Self {
            rpm: lowest,
            throttle: 0.0,
            gear: 0,
            range_rpm: [lowest, highest],
            shifting_s: 0.0,
            spin_rad_s: 0.0,
            airborne_s: 0.0,
            is_limited: false,
            seed,
        }
    }

    pub fn advance(&mut self, car: &Car) {
        self.throttle = if car.boosting { 1.0 } else { car.controls.throttle.abs() };
        let spin_rad_s =
            (car.body.velocity.dot(car.body.forward()).abs() / WHEEL_RADIUS_UU).min(TOP_SPIN_RAD_S);
        let new_spin_rad_s = spin_rad_s - std::mem::replace(&mut self.spin_rad_s, spin_rad_s);
        if !car.on_ground {
            return self.run_free();
        }
        // No car gains this much in a tick, unless it has been placed.
        let was_placed = new_spin_rad_s.abs() > TOP_SPIN_RAD_S / 5.0;
        if self.airborne_s > 0.0 || was_placed {
            self.airborne_s = 0.0;
            self.select(
                (spin_rad_s / TOP_SPIN_RAD_S * (GEARS_RPM.len() - 1) as f32).round() as usize
            );
        }
        self.drive(car.boosting, if was_placed { 0.0 } else { new_spin_rad_s });
    }

    fn select(&mut self, gear: usize) {
        let [lowest, highest, spread] = GEARS_RPM[gear];
        self.seed = self.seed.wrapping_add(1);
        self.gear = gear;
        self.range_rpm =
            [lowest + spread * random(self.seed, 0), highest + spread * random(self.seed, 1)];
    }

    fn drive(&mut self, is_boosting: bool, new_spin_rad_s: f32) {
        let share = self.spin_rad_s / TOP_SPIN_RAD_S;
        let [lowest, highest] = self.range_rpm;
        let highest = highest + if is_boosting { BOOSTING_SHIFT_RPM } else { 0.0 };
        if self.shifting_s > 0.0 {
            self.shifting_s -= TICK_S;
            self.rpm = self.rpm.lerp(lowest, (1.0 - self.shifting_s / SHIFT_S).min(1.0));
            return;
        }
        if self.throttle > 0.0 {
            let [pull, boost] =
                PULL_RPM_S.map(|[at_rest, at_the_top]| at_rest.lerp(at_the_top, share));
            self.rpm += (pull + if is_boosting { boost } else { 0.0 }) * TICK_S
                + RPM_PER_SPIN * new_spin_rad_s;
            if self.rpm > highest && self.gear + 1 < GEARS_RPM.len() {
                self.shifting_s = SHIFT_S;
                return self.select(self.gear + 1);
            }
        } else {
            self.rpm -= (self.rpm - share * highest) * TICK_S;
            if self.rpm < lowest && self.gear > 0 {
                return self.select(0);
            }
        }
        self.rpm = self.rpm.clamp(if self.gear == 0 { GEARS_RPM[0][0] } else { lowest }, highest);
    }

    fn run_free(&mut self) {
        let [rise, fall, limiter] = FREE_RPM_S;
        self.airborne_s += TICK_S;
        self.shifting_s = 0.0;
        self.is_limited = self.rpm > LIMITER_RPM[usize::from(!self.is_limited)];
        if self.is_limited || self.airborne_s > AIR_THROTTLE_S {
            self.throttle = 0.0;
        }
        let change = if self.is_limited {
            -limiter
        } else if self.throttle > 0.0 {
            rise * self.throttle
        } else {
            -fall
        };
        self.rpm = (self.rpm + change * TICK_S).max(GEARS_RPM[0][0]);
    }
}

#[cfg(test)]
mod tests {
    use glam::Vec3;
    use soccar_sim::shape::Court;
    use soccar_sim::{Body, Hitbox, Team};

    use super::*;

    /// The RPM after each tick of a car that gains 400 uu/s in each second, up to 1400.
    fn revs(seconds: usize, on_ground: bool) -> Vec<f32> {
        let mut car =
            Car::from_body(Team::Blue, Hitbox::Octane, Some(Body::default()), Court::Standard);
        car.on_ground = on_ground;
        car.controls.throttle = 1.0;
        let mut gearbox = Gearbox::new(0);
        let tick = |tick: usize| {
            car.body.velocity = Vec3::X * (400.0 * tick as f32 * TICK_S).min(1400.0);
            gearbox.advance(&car);
            gearbox.rpm
        };
        (0..seconds * 120).map(tick).collect()
    }

    #[test]
    fn it_changes_up_three_times_at_the_real_games_revs() {
        let revs = revs(20, true);
        let peaks =
            revs.windows(3).enumerate().filter(|(_, run)| run[0] < run[1] && run[1] > run[2] + 1.0);
        let shifts: Vec<_> = peaks.map(|(tick, run)| [run[1], revs[tick + 61]]).collect();
        let wanted = [
            [7000.0..7280.0, 4000.0..4280.0],
            [7000.0..7280.0, 5000.0..5530.0],
            [7500.0..8030.0, 5000.0..5530.0],
        ];
        assert_eq!(shifts.len(), 3, "{shifts:?}");
        for (shift, ranges) in shifts.iter().zip(wanted) {
            assert!(ranges[0].contains(&shift[0]) && ranges[1].contains(&shift[1]), "{shifts:?}");
        }
    }

    #[test]
    fn in_the_air_it_races_for_a_second_and_is_then_cut() {
        let revs = revs(3, false);
        assert!(
            (revs[119] - 6500.0).abs() < 60.0 && (revs[239] - 5500.0).abs() < 60.0,
            "{} {}",
            revs[119],
            revs[239]
        );
    }
}
