//! A part as it is written: one shape, how it is dressed, and where its copies stand.
//! Each is drawn as if it stood beyond orange's goal, with its front towards negative y.

use glam::{Vec2, Vec3};
use serde::Deserialize;

use super::colour::Tints;

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(super) struct Part {
    #[serde(rename = "use")]
    pub shape: Option<String>,
    pub parts: Option<Vec<Part>>,
    /// One of the pack's, in its own materials.
    pub mesh: Option<String>,
    pub block: Option<Vec3>,
    pub ball: Option<f32>,
    pub lathe: Option<Vec<[f32; 2]>>,
    pub tube: Option<Vec<Vec3>>,
    pub truss: Option<Vec<Vec3>>,
    pub extrude: Option<Vec<Vec2>>,
    pub sweep: Option<Vec<Vec2>>,
    pub arch: Option<Vec3>,
    pub sheet: Option<Vec2>,
    pub hills: Option<Hills>,

    pub taper: Option<Vec2>,
    pub sides: Option<u8>,
    pub radius: Option<f32>,
    pub length: Option<f32>,
    pub opening: Option<Vec2>,
    pub round: Option<Round>,
    pub span: Option<[f32; 2]>,
    pub curved: bool,
    pub capped: bool,
    pub rough: f32,

    pub material: Option<String>,
    pub tint: Tints,

    pub scale: Option<Scale>,
    pub turn: Vec3,
    pub at: Vec3,
    pub vary: Vary,
    pub each: Option<Vec<Vec3>>,
    pub row: Option<Row>,
    pub around: Option<Around>,
    pub scatter: Option<Scatter>,
    pub mirror: Option<Mirror>,
}

#[derive(Clone, Copy, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Hills {
    pub reach: [f32; 2],
    pub height: f32,
    /// From one summit to the next.
    pub apart: f32,
    /// From rounded at 0 to sharp at 1.
    #[serde(default)]
    pub ridged: f32,
    /// Flat-topped, in this many steps.
    #[serde(default)]
    pub terraces: u8,
}

/// A path round the pitch: a circle's radius, or half a rectangle's width and length, and its corners' radius.
#[derive(Clone, Copy, Deserialize)]
#[serde(
    untagged,
    expecting = "a radius, or half the width, half the length and the corners' radius"
)]
pub(super) enum Round {
    Circle(f32),
    Rectangle(Vec3),
}

#[derive(Clone, Copy, Deserialize)]
#[serde(untagged, expecting = "a number, or one for each axis")]
pub(super) enum Scale {
    Even(f32),
    Axes(Vec3),
}

/// The most that a copy differs by, either way.
#[derive(Clone, Copy, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(super) struct Vary {
    pub size: f32,
    pub height: f32,
    pub turn: f32,
    pub shift: Vec3,
}

#[derive(Clone, Copy, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Row {
    pub count: u16,
    pub step: Vec3,
}

#[derive(Clone, Copy, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Around {
    pub count: u16,
    pub round: Round,
    pub span: Option<[f32; 2]>,
}

#[derive(Clone, Copy, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Scatter {
    pub count: u16,
    pub reach: [f32; 2],
    pub span: Option<[f32; 2]>,
}

#[derive(Clone, Copy, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(super) enum Mirror {
    X,
    Y,
    Xy,
}

impl Part {
    /// It must have one shape, and no key that would do nothing to it.
    pub fn validate(&self) -> Result<(), String> {
        let shapes = [
            ("use", self.shape.is_some()),
            ("parts", self.parts.is_some()),
            ("mesh", self.mesh.is_some()),
            ("block", self.block.is_some()),
            ("ball", self.ball.is_some()),
            ("lathe", self.lathe.is_some()),
            ("tube", self.tube.is_some()),
            ("truss", self.truss.is_some()),
            ("extrude", self.extrude.is_some()),
            ("sweep", self.sweep.is_some()),
            ("arch", self.arch.is_some()),
            ("sheet", self.sheet.is_some()),
            ("hills", self.hills.is_some()),
        ];
        let given: Vec<_> = shapes.iter().filter(|each| each.1).map(|each| each.0).collect();
        let [shape] = given[..] else {
            return Err(match given.is_empty() {
                true => format!("a part needs one of {}", shapes.map(|each| each.0).join(", ")),
                false => format!("a part has one shape, and this has {}", given.join(" and ")),
            });
        };
        let options: [(_, _, &[&str]); _] = [
            ("taper", self.taper.is_some(), &["block"]),
            ("sides", self.sides.is_some(), &["ball", "lathe", "tube", "sweep"]),
            ("radius", self.radius.is_some(), &["tube", "truss"]),
            ("length", self.length.is_some(), &["extrude"]),
            ("opening", self.opening.is_some(), &["arch"]),
            ("round", self.round.is_some(), &["sweep"]),
            ("span", self.span.is_some(), &["sweep", "hills"]),
            ("curved", self.curved, &["tube", "truss", "lathe", "extrude", "sweep"]),
            ("capped", self.capped, &["extrude"]),
            ("rough", self.rough != 0.0, &["ball", "lathe"]),
        ];
        match options.iter().find(|(_, given, shapes)| *given && !shapes.contains(&shape)) {
            Some((key, ..)) => Err(format!("`{key}` does nothing to a `{shape}`")),
            None => Ok(()),
        }
    }
}
