//! The camera's settings.

use serde::{Deserialize, Serialize};
use soccar_sim::Ranged;

const SETTINGS: &str =
    "github.com/lewistardif/RocketLeagueMinecraft, camera.rs; 130 settings in real replays agree";

soccar_facts::ledger! {
    area "camera";
    /// Lowest and highest field of view, distance, height, angle, stiffness, swivel and transition speed.
    RANGES: [[f32; 2]; 7] =
        [[60.0, 110.0], [100.0, 400.0], [40.0, 200.0], [-15.0, 0.0], [0.0, 1.0], [1.0, 10.0], [1.0, 2.0]],
        Likely, SETTINGS;
    /// The sliders' steps, in the order of the ranges.
    STEPS: [f32; 7] = [1.0, 10.0, 10.0, 1.0, 0.05, 0.1, 0.1], Confirmed, "github.com/lewistardif/RocketLeagueMinecraft, camera.rs; held to real replays by match/figures";
    /// The Default, Balanced, Wide, Legacy and Modern presets, in the order of the ranges.
    PRESETS: [[f32; 7]; 5] = [
        [90.0, 270.0, 100.0, -3.0, 0.5, 2.5, 1.0],
        [100.0, 270.0, 100.0, -3.0, 0.5, 2.5, 1.2],
        [110.0, 280.0, 110.0, -3.0, 0.5, 5.0, 1.5],
        [90.0, 260.0, 100.0, -3.0, 0.3, 2.5, 1.0],
        [90.0, 290.0, 100.0, -3.0, 0.5, 2.5, 1.0],
    ], Likely, SETTINGS;
    /// The one preset that has camera shake on.
    SHAKES: CameraPreset = CameraPreset::Default, Likely, "github.com/auoie/carball, notes/camera-shakes.md";
    /// The preset of a new profile. It is the one that has free look with the mouse.
    NEW_PROFILE: CameraPreset = CameraPreset::Modern, Likely, "github.com/auoie/carball, notes/camera-update-audit.md";
}

/// A named set of [`CameraSettings`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum CameraPreset {
    #[default]
    Default,
    Balanced,
    Wide,
    Legacy,
    Modern,
}

/// The devices with which the car cam turns only as the player turns it, and does not follow the car.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum FreeLook {
    #[default]
    Off,
    /// With it, the ball cam lasts only while its button is held.
    Mouse,
    /// The mouse, and the stick that otherwise swivels.
    Always,
}

/// The sliders of the game's camera.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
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
    #[serde(default)]
    pub free_look: FreeLook,
}

impl From<CameraPreset> for CameraSettings {
    fn from(preset: CameraPreset) -> Self {
        let free_look = if preset == NEW_PROFILE { FreeLook::Mouse } else { FreeLook::Off };
        Self { free_look, ..Self::from_sliders(PRESETS[preset as usize], preset == SHAKES) }
    }
}

impl Default for CameraSettings {
    fn default() -> Self {
        CameraPreset::Default.into()
    }
}

impl CameraSettings {
    /// The sliders are in the order of the fields.
    pub fn from_sliders(sliders: [f32; 7], shake: bool) -> Self {
        let [fov_deg, distance_uu, height_uu, angle_deg, stiffness, swivel_speed, transition_speed] =
            sliders;
        Self {
            fov_deg,
            distance_uu,
            height_uu,
            angle_deg,
            stiffness,
            swivel_speed,
            transition_speed,
            shake,
            free_look: FreeLook::Off,
        }
    }

    pub fn ranges(&self) -> impl Iterator<Item = Ranged> + use<> {
        let sliders = [
            ("fov", self.fov_deg),
            ("distance", self.distance_uu),
            ("height", self.height_uu),
            ("angle", self.angle_deg),
            ("stiffness", self.stiffness),
            ("swivel", self.swivel_speed),
            ("transition", self.transition_speed),
        ];
        sliders
            .into_iter()
            .zip(RANGES)
            .map(|((name, value), range)| Ranged::new(name, value, range))
    }
}
