//! One frame's worth of things to draw. It holds no rules and nothing from earlier frames.

use std::borrow::Cow;
use std::sync::Arc;

use glam::{Affine3A, Mat3, Vec3};

use crate::Level;

#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Scene {
    pub view: View,
    pub level: Arc<Level>,
    pub objects: Vec<Object>,
    /// For materials that move.
    pub time_s: f32,
    pub ball_position: Vec3,
    /// Blue, then orange.
    pub team_colours: [Vec3; 2],
}

/// Where the camera is.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct View {
    pub eye: Vec3,
    /// Its columns are forward, right and up.
    pub axes: Mat3,
    /// The horizontal field of view at 16:9.
    pub fov_deg: f32,
}

impl Default for View {
    fn default() -> Self {
        Self { eye: Vec3::ZERO, axes: Mat3::IDENTITY, fov_deg: 90.0 }
    }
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
    /// Multiplies emission.
    pub glow: f32,
}

impl Object {
    pub fn new(
        name: impl Into<String>,
        mesh: impl Into<Cow<'static, str>>,
        transform: Affine3A,
    ) -> Self {
        Self { name: name.into(), mesh: mesh.into(), transform, tint: Vec3::ONE, glow: 1.0 }
    }

    pub fn tinted(self, tint: Vec3) -> Self {
        Self { tint, ..self }
    }

    pub fn glowing(self, glow: f32) -> Self {
        Self { glow, ..self }
    }
}
