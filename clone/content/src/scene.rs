//! One frame's worth of things to draw. It holds no rules and nothing from earlier frames.

use std::borrow::Cow;
use std::sync::Arc;

use glam::{Affine3A, Vec3};

use crate::{Level, View};

#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Scene {
    pub view: View,
    pub level: Arc<Level>,
    pub objects: Vec<Object>,
    /// For materials that move.
    pub time_s: f32,
    pub ball_position: Vec3,
    /// How far the view is cleared of materials that give way, for a camera that is outside the walls.
    pub clear_within_uu: f32,
    /// Blue, then orange.
    pub team_colours: [Vec3; 2],
}

/// A mesh that can move.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Object {
    /// What the id buffer calls its pixels.
    pub name: String,
    pub mesh: Cow<'static, str>,
    /// World from mesh.
    pub transform: Affine3A,
    /// For materials that take a team colour.
    pub tint: Vec3,
    pub coat: Coat,
    /// One of its mesh's materials, and another to draw in its place.
    pub skin: Option<(&'static str, String)>,
    /// Multiplies emission.
    pub glow: f32,
    pub casts_shadow: bool,
    /// It is lit by the level's probes where it stands, and not by the open sky.
    pub takes_probes: bool,
}

/// How a car or an item is painted, beyond its tint. Each figure runs from 0 to 1.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Coat {
    pub accent: Vec3,
    /// For the parts that take a paint.
    pub paint: Option<Vec3>,
    /// Roughness, metal and clear coat.
    pub finish: Vec3,
}

impl Coat {
    pub fn painted(paint: Option<Vec3>) -> Self {
        Self { accent: Vec3::ONE, paint, finish: Vec3::X }
    }
}

impl Object {
    pub fn new(
        name: impl Into<String>,
        mesh: impl Into<Cow<'static, str>>,
        transform: Affine3A,
    ) -> Self {
        Self {
            name: name.into(),
            mesh: mesh.into(),
            transform,
            tint: Vec3::ONE,
            coat: Coat::painted(None),
            skin: None,
            glow: 1.0,
            casts_shadow: false,
            takes_probes: false,
        }
    }

    /// As a body in play: with a shadow, and lit by its surroundings.
    pub fn solid(self) -> Self {
        Self { casts_shadow: true, takes_probes: true, ..self }
    }

    pub fn tinted(self, tint: Vec3) -> Self {
        Self { tint, ..self }
    }

    pub fn coated(self, coat: Coat) -> Self {
        Self { coat, ..self }
    }

    pub fn glowing(self, glow: f32) -> Self {
        Self { glow, ..self }
    }
}
