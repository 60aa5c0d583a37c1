//! The player's seven sliders.

use serde::{Deserialize, Serialize};

use super::facts::{PRESETS, RANGES, SHAKES};

/// A named set of [`CameraSettings`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum CameraPreset {
    #[default]
    Default,
    Balanced,
    Wide,
    Legacy,
    Modern,
}

/// The sliders of the game's camera.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct CameraSettings {
    pub fov_deg: f32,
    pub distance_uu: f32,
    pub height_uu: f32,
    pub angle_deg: f32,
    pub stiffness: f32,
    pub swivel_speed: f32,
    pub transition_speed: f32,
    /// Impacts jolt the view.
    pub shake: bool,
}

impl From<CameraPreset> for CameraSettings {
    fn from(preset: CameraPreset) -> Self {
        let [fov_deg, distance_uu, height_uu, angle_deg, stiffness, swivel_speed, transition_speed] =
            PRESETS[preset as usize];
        Self {
            fov_deg,
            distance_uu,
            height_uu,
            angle_deg,
            stiffness,
            swivel_speed,
            transition_speed,
            shake: SHAKES,
        }
    }
}

impl Default for CameraSettings {
    fn default() -> Self {
        CameraPreset::Default.into()
    }
}

impl CameraSettings {
    /// Each slider's name, value and range.
    pub(crate) fn ranges(&self) -> impl Iterator<Item = (&'static str, f32, [f32; 2])> + use<> {
        let sliders = [
            ("fov", self.fov_deg),
            ("distance", self.distance_uu),
            ("height", self.height_uu),
            ("angle", self.angle_deg),
            ("stiffness", self.stiffness),
            ("swivel", self.swivel_speed),
            ("transition", self.transition_speed),
        ];
        sliders.into_iter().zip(RANGES).map(|((name, value), range)| (name, value, range))
    }
}
