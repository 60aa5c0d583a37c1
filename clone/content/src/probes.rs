//! The light on moving objects. A level keeps it as spherical harmonics on a grid; where an object is,
//! the brightest direction becomes one light, and the rest an upper and a lower sky.

use std::f32::consts::PI;

use glam::{UVec3, Vec3};
use serde::{Deserialize, Serialize};

/// The light arriving at a point, as nine real spherical harmonics.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub struct Harmonics([Vec3; 9]);

const CONSTANT: f32 = 0.282_095;
const LINEAR: f32 = 0.488_603;

fn basis(Vec3 { x, y, z }: Vec3) -> [f32; 9] {
    let [cross, polar, flat] = [1.092_548, 0.315_392, 0.546_274];
    [
        CONSTANT,
        LINEAR * x,
        LINEAR * y,
        LINEAR * z,
        cross * x * y,
        cross * y * z,
        cross * x * z,
        polar * (3.0 * z * z - 1.0),
        flat * (x * x - y * y),
    ]
}

/// What lights one object.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct LightEnvironment {
    /// Towards the key light.
    pub direction: Vec3,
    pub key: Vec3,
    pub upper: Vec3,
    pub lower: Vec3,
}

impl Harmonics {
    /// Adds a directional light. A patch of sky is one, whose colour is its own times its solid angle over pi.
    pub fn add_light(&mut self, direction: Vec3, colour: Vec3) {
        self.0.iter_mut().zip(basis(direction)).for_each(|(sum, share)| *sum += colour * share);
    }

    pub fn environment(mut self) -> LightEnvironment {
        let brightness = |index: usize| self.0[index].dot(Vec3::new(0.3, 0.59, 0.11));
        let direction = Vec3::from([1, 2, 3].map(brightness)).normalize_or(Vec3::Z);
        // The light from that direction which best fits the second-order terms. An even sky has none.
        let shares = &basis(direction)[4..];
        let fitted: Vec3 = self.0[4..].iter().zip(shares).map(|(sum, share)| sum * share).sum();
        let key = (fitted / shares.iter().map(|share| share * share).sum::<f32>()).max(Vec3::ZERO);
        self.add_light(direction, -key);
        let (mean, excess) = (self.0[0] * PI * CONSTANT, self.0[3] / LINEAR / 2.0);
        let [upper, lower] = [mean + excess, mean - excess].map(|sky| sky.max(Vec3::ZERO));
        LightEnvironment { direction, key, upper, lower }
    }
}

/// Probes at even steps through a box, with x changing fastest and z slowest.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Probes {
    pub min: Vec3,
    pub max: Vec3,
    pub counts: UVec3,
    pub harmonics: Vec<Harmonics>,
}

impl Probes {
    /// Blends the eight probes round a point. Outside the box, it takes the nearest point of it.
    pub fn at(&self, point: Vec3) -> Harmonics {
        let last = self.counts - 1;
        let share = ((point - self.min) / (self.max - self.min)).clamp(Vec3::ZERO, Vec3::ONE);
        let (place, mut blend) = (share * last.as_vec3(), Harmonics::default());
        for corner in (0..8).map(|bits| UVec3::new(bits & 1, bits >> 1 & 1, bits >> 2)) {
            let weight = (1.0 - corner.as_vec3() - place.fract()).abs().element_product();
            let cell = (place.as_uvec3() + corner).min(last);
            let probe = &self.harmonics
                [((cell.z * self.counts.y + cell.y) * self.counts.x + cell.x) as usize];
            blend.0.iter_mut().zip(probe.0).for_each(|(sum, term)| *sum += term * weight);
        }
        blend
    }

    pub(crate) fn validate(&self) -> Result<(), String> {
        let wanted = self.counts.to_array().map(u128::from).iter().product::<u128>();
        if wanted == 0 {
            return Err("each of its probes' `counts` must be at least 1".into());
        }
        if wanted != self.harmonics.len() as u128 {
            return Err(format!(
                "its probes' `counts` call for {wanted} `harmonics`, and there are {}",
                self.harmonics.len()
            ));
        }
        match self.min.cmplt(self.max).all() {
            true => Ok(()),
            false => Err("its probes' `max` must be above their `min` on every axis".into()),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn lit_by(direction: Vec3, colour: Vec3) -> Harmonics {
        let mut harmonics = Harmonics::default();
        harmonics.add_light(direction, colour);
        harmonics
    }

    #[test]
    fn a_sun_over_two_skies_comes_back_as_it_went_in() {
        const PATCHES: u16 = 4000;
        let (sun, upper, lower) =
            (Vec3::new(2.0, 1.5, 1.0), Vec3::new(0.2, 0.4, 0.8), Vec3::splat(0.1));
        let mut harmonics = lit_by(Vec3::Z, sun);
        for index in (0..PATCHES).map(f32::from) {
            let z = 1.0 - (2.0 * index + 1.0) / f32::from(PATCHES);
            let direction =
                (glam::Vec2::from_angle(index * 2.399_963) * (1.0 - z * z).sqrt()).extend(z);
            harmonics.add_light(
                direction,
                if z > 0.0 { upper } else { lower } * 4.0 / f32::from(PATCHES),
            );
        }
        let found = harmonics.environment();
        for (found, given) in [
            (found.direction, Vec3::Z),
            (found.key, sun),
            (found.upper, upper),
            (found.lower, lower),
        ] {
            assert!(found.abs_diff_eq(given, 0.01), "{found} is not {given}");
        }
    }

    #[test]
    fn light_blends_between_probes_and_holds_beyond_them() {
        let slant = Vec3::new(0.6, 0.0, 0.8);
        let harmonics = vec![lit_by(slant, Vec3::ONE), lit_by(slant, Vec3::splat(3.0))];
        let probes = Probes {
            min: Vec3::ZERO,
            max: Vec3::splat(100.0),
            counts: UVec3::new(1, 2, 1),
            harmonics,
        };
        for (y, brightness) in [(-50.0, 1.0), (25.0, 1.5), (100.0, 3.0), (900.0, 3.0)] {
            let found = probes.at(Vec3::new(30.0, y, 70.0)).environment();
            assert!(
                found.direction.abs_diff_eq(slant, 1e-4) && (found.key.x - brightness).abs() < 1e-3,
                "{found:?}"
            );
        }
    }
}
