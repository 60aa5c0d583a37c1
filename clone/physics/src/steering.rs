//! How far a car's front wheels turn.

use crate::{Arena, CarBodyConfig, LinearPieceCurve};

/// The inner wheel's angle in degrees, by speed. The Octane's and the Plank's curves upstream both follow from these.
const INNER: [(f32, f32); 6] =
    [(0.0, 35.0), (500.0, 20.0), (1000.0, 11.0), (1500.0, 6.25), (1750.0, 5.0), (3000.0, 2.0)];
const INNER_IN_A_POWERSLIDE: [(f32, f32); 2] = [(0.0, 25.0), (2500.0, 7.5)];

impl CarBodyConfig {
    /// Upstream gives most bodies the Octane's curves. The game turns both wheels by the mean of the inner and the
    /// outer angle, which depends on the body's wheelbase and track.
    pub fn with_own_steering(mut self) -> Self {
        let wheelbase = self.front_wheels.connection_point_offset.x
            - self.back_wheels.connection_point_offset.x;
        let track = 2.0 * self.front_wheels.connection_point_offset.y;
        let mean = |(speed, inner_deg): (f32, f32)| {
            let inner = inner_deg.to_radians();
            (
                speed,
                (inner + libm::atanf(wheelbase / (track + wheelbase / libm::tanf(inner)))) / 2.0,
            )
        };
        self.steer_angle_curve = LinearPieceCurve::new(INNER.map(mean));
        self.powerslide_steer_angle_curve = LinearPieceCurve::new(INNER_IN_A_POWERSLIDE.map(mean));
        self
    }
}

impl Arena {
    /// The game multiplies the steering by this after it has rounded it to a byte.
    pub fn set_car_steering_sensitivity(&mut self, car: usize, sensitivity: f32) {
        self.cars[car].steering_sensitivity = sensitivity;
    }

    /// The same for pitch, yaw and roll.
    pub fn set_car_air_sensitivity(&mut self, car: usize, sensitivity: f32) {
        self.cars[car].air_sensitivity = sensitivity;
    }
}
