//! A model as data: a TOML list of parts, each one shape in one material. `models/` has them.

use std::f32::consts::TAU;

use glam::{Affine3A, Quat, Vec2, Vec3};
use serde::Deserialize;

use crate::modelling::{Model, curve_through};

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Blueprint {
    part: Vec<Part>,
}

/// The shape is made, turned, moved, repeated and mirrored, in that order.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Part {
    material: String,
    shape: Shape,
    /// Degrees about x, then y, then z.
    #[serde(default)]
    turn: Vec3,
    #[serde(default)]
    at: Vec3,
    repeat: Option<Repeat>,
    /// Adds its image across the middle of the model, where y is 0.
    #[serde(default)]
    mirror: bool,
}

#[derive(Deserialize)]
#[serde(rename_all = "kebab-case", deny_unknown_fields)]
enum Shape {
    /// A closed shell that curves through cross-sections of x, half width, bottom and top, by rising x.
    /// Its top narrows by `taper`, and its corners run from square at `round` 0 to an ellipse at 1.
    Loft {
        sections: Vec<[f32; 4]>,
        taper: f32,
        round: f32,
    },
    /// A tube that curves through points, and never runs along `across`.
    Sweep {
        path: Vec<Vec3>,
        radius: f32,
        across: Vec3,
    },
    /// Radius and z, from the bottom up.
    Lathe {
        profile: Vec<[f32; 2]>,
        segments: u32,
    },
    Block {
        size: Vec3,
        bevel: f32,
    },
}

#[derive(Clone, Copy, Deserialize)]
#[serde(rename_all = "kebab-case", deny_unknown_fields)]
enum Repeat {
    Row {
        count: u8,
        step: Vec3,
    },
    /// This many, about the y axis.
    Ring(u8),
}

impl Blueprint {
    pub fn followed_by(mut self, more: Self) -> Self {
        self.part.extend(more.part);
        self
    }

    pub fn build(self) -> Model {
        let mut model = Model::default();
        for part in self.part {
            let [x, y, z] = part.turn.to_array().map(f32::to_radians);
            let placed = Affine3A::from_rotation_translation(
                Quat::from_euler(glam::EulerRot::ZYX, z, y, x),
                part.at,
            );
            let copies: Vec<_> = match part.repeat {
                None => vec![Affine3A::IDENTITY],
                Some(Repeat::Row { count, step }) => (0..count)
                    .map(|copy| Affine3A::from_translation(step * f32::from(copy)))
                    .collect(),
                Some(Repeat::Ring(count)) => (0..count)
                    .map(|copy| Affine3A::from_rotation_y(TAU * f32::from(copy) / f32::from(count)))
                    .collect(),
            };
            let (shape, mut all) = (part.shape.model(&part.material), Model::default());
            for copy in copies {
                all.place(&shape, copy * placed);
            }
            model.add(&if part.mirror { all.mirrored(Vec3::Y) } else { all });
        }
        model
    }
}

impl Shape {
    fn model(&self, material: &str) -> Model {
        let mut model = Model::default();
        match self {
            Self::Loft { sections, taper, round } => {
                model.loft(material, &shell(sections, *taper, *round))
            }
            Self::Sweep { path, radius, across } => {
                let path: Vec<_> = path.iter().map(|point| point.extend(0.0)).collect();
                let curved: Vec<_> =
                    curve_through(&path).into_iter().map(|point| point.truncate()).collect();
                model.tube(material, &curved, *radius, *across);
            }
            Self::Lathe { profile, segments } => model.lathe(material, profile, *segments),
            Self::Block { size, bevel } => model.bevelled(material, Vec3::ZERO, *size, *bevel),
        }
        model
    }
}

fn shell(sections: &[[f32; 4]], taper: f32, round: f32) -> Vec<Vec<Vec3>> {
    const SIDES: u8 = 20;
    let ring = |section: glam::Vec4, spread: f32| {
        let [x, half_width, bottom, top] = section.to_array();
        let point = |step: u8| {
            let circle = Vec2::from_angle((f32::from(step % SIDES) + 0.5) * TAU / f32::from(SIDES));
            let at = circle.signum() * circle.abs().powf(round) * spread;
            let width = half_width * (1.0 - taper * (at.y + 1.0) / 2.0);
            Vec3::new(x, at.x * width, bottom.midpoint(top) + at.y * (top - bottom) / 2.0)
        };
        (0..=SIDES).map(point).collect()
    };
    let curved = curve_through(&sections.iter().copied().map(Into::into).collect::<Vec<_>>());
    let rings = curved.iter().map(|section| ring(*section, 1.0));
    [ring(curved[0], 0.0)]
        .into_iter()
        .chain(rings)
        .chain([ring(curved[curved.len() - 1], 0.0)])
        .collect()
}

#[cfg(test)]
mod tests {
    #[test]
    fn a_part_is_turned_moved_repeated_and_mirrored() {
        let mesh = crate::items::read::<super::Blueprint>(
            "[[part]]\nmaterial = 'a'\nshape.block = { size = [2, 6, 2], bevel = 0.5 }\nturn = [0, 0, 90]\n\
             at = [0, 10, 0]\nrepeat.row = { count = 3, step = [0, 0, 5] }\nmirror = true",
        )
        .build().mesh();
        let corner = |pick| mesh.positions.iter().copied().reduce(pick).unwrap().round().to_array();
        assert_eq!(
            [corner(glam::Vec3::min as fn(_, _) -> _), corner(glam::Vec3::max)],
            [[-3.0, -11.0, -1.0], [3.0, 11.0, 11.0]]
        );
    }
}
