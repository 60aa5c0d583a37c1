//! Where a step puts the ball, a car or the camera.

use std::fmt;

use glam::{Mat3, Vec3};
use serde::Deserialize;
use serde::de::value::MapAccessDeserializer;
use serde::de::{self, Deserializer};
use soccar::content::View;
use soccar::sim::{Body, Rotator};

/// A new state for the ball or a car. Velocity and spin default to zero. A position or a rotation that is left out
/// stays as it is.
#[derive(Clone, Copy, Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Placement {
    position: Option<[f32; 3]>,
    /// Pitch, yaw and roll, in degrees.
    rotation: Option<[f32; 3]>,
    velocity: [f32; 3],
    spin: [f32; 3],
    pub flip_used: bool,
}

impl Placement {
    pub fn over(&self, body: Body) -> Body {
        Body {
            position: self.position.map_or(body.position, Vec3::from),
            rotation: self.rotation.map_or(body.rotation, |[pitch, yaw, roll]| {
                Rotator::new(pitch, yaw, roll).to_quat()
            }),
            velocity: self.velocity.into(),
            spin: self.spin.into(),
        }
    }
}

/// A fixed view, or `"game"` to hand the camera back.
#[derive(Clone, Copy, Debug)]
pub struct CameraPlacement(pub Option<View>);

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct FixedView {
    position: [f32; 3],
    look_at: Option<[f32; 3]>,
    rotation: Option<[f32; 3]>,
    fov: Option<f32>,
}

impl FixedView {
    fn view(self) -> Result<View, &'static str> {
        let eye = Vec3::from(self.position);
        let fov_deg = self.fov.unwrap_or(View::default().fov_deg);
        if !(1.0..=170.0).contains(&fov_deg) {
            return Err("`fov` runs from 1 to 170 degrees");
        }
        let rotation = match (self.look_at.map(Vec3::from), self.rotation) {
            (Some(target), None) if target != eye => Rotator::towards(target - eye),
            (None, Some([pitch, yaw, roll])) => Rotator::new(pitch, yaw, roll),
            _ => {
                return Err(
                    "a camera needs either `rotation`, or a `look_at` away from its position",
                );
            }
        };
        Ok(View { eye, axes: Mat3::from_quat(rotation.to_quat()), fov_deg })
    }
}

impl<'de> Deserialize<'de> for CameraPlacement {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        struct Visitor;
        impl<'de> de::Visitor<'de> for Visitor {
            type Value = Option<View>;

            fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
                f.write_str("\"game\", or a table with `position` and `look_at`")
            }

            fn visit_str<E: de::Error>(self, text: &str) -> Result<Self::Value, E> {
                if text == "game" {
                    Ok(None)
                } else {
                    Err(E::invalid_value(de::Unexpected::Str(text), &self))
                }
            }

            fn visit_map<A: de::MapAccess<'de>>(self, map: A) -> Result<Self::Value, A::Error> {
                FixedView::deserialize(MapAccessDeserializer::new(map))?
                    .view()
                    .map(Some)
                    .map_err(de::Error::custom)
            }
        }
        deserializer.deserialize_any(Visitor).map(Self)
    }
}
