//! Particles as data. A particle's whole life follows from how it starts, so nothing is simulated.

use glam::Vec3;
use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Effect {
    pub emitters: Vec<Emitter>,
}

/// Pairs are a value at a particle's birth and at its death, unless they say otherwise.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Emitter {
    /// A mesh of radius 1 in the plane of x and y.
    pub mesh: String,
    pub facing: Facing,
    /// Particles each time that the effect starts.
    pub count: u32,
    /// Above 0, an effect that trails something makes them only once in this distance.
    pub every_uu: f32,
    pub life_s: f32,
    /// Along the effect's direction.
    pub speed_uu_s: f32,
    /// Up to this much more, in any direction.
    pub scatter_uu_s: f32,
    /// The share of its source's velocity that it keeps.
    pub inherit: f32,
    pub drag_per_s: f32,
    pub gravity_uu_s2: f32,
    pub radius_uu: [f32; 2],
    /// It reaches back to where the effect started a tick earlier, so that they join into a band.
    pub ribbon: bool,
    /// It is lengthened by the distance that it moves in this time.
    pub stretch_s: f32,
    pub colour: [Vec3; 2],
    /// How far the team's colour multiplies that.
    pub tinted: f32,
    pub strength: [f32; 2],
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Facing {
    Camera,
    /// Across the effect's direction, as a mark on the ground lies.
    Direction,
}

impl Default for Emitter {
    fn default() -> Self {
        Self {
            mesh: String::new(),
            facing: Facing::Camera,
            count: 1,
            every_uu: 0.0,
            life_s: 0.5,
            speed_uu_s: 0.0,
            scatter_uu_s: 0.0,
            inherit: 0.0,
            drag_per_s: 0.0,
            gravity_uu_s2: 0.0,
            radius_uu: [10.0; 2],
            ribbon: false,
            stretch_s: 0.0,
            colour: [Vec3::ONE; 2],
            tinted: 0.0,
            strength: [1.0, 0.0],
        }
    }
}

impl Effect {
    pub(crate) fn validate(&self) -> Result<(), String> {
        let is_sound =
            |emitter: &Emitter| emitter.count <= 500 && (0.01..=10.0).contains(&emitter.life_s);
        if self.emitters.iter().any(|emitter| emitter.drag_per_s < 0.0) {
            return Err("`drag_per_s` cannot be negative".into());
        }
        match self.emitters.iter().all(is_sound) {
            true => Ok(()),
            false => Err("an emitter makes up to 500 particles, which live 0.01 to 10 s".into()),
        }
    }
}
