//! What a player sets in the SETTINGS menu.

pub mod camera;
pub mod preferences;
pub mod quick_chat;

use soccar_audio::Volumes;
use soccar_controls::{Bindings, ControlSettings};
use soccar_sim::Ranged;

use camera::CameraSettings;
use preferences::Preferences;

/// What a player sets in the SETTINGS menu. Each takes effect as soon as it changes.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Settings {
    pub camera: CameraSettings,
    pub bindings: Bindings,
    pub controls: ControlSettings,
    pub volumes: Volumes,
    pub preferences: Preferences,
}

impl Settings {
    pub fn ranges(&self) -> impl Iterator<Item = Ranged> + use<> {
        let Volumes { master, gameplay, crowd, music, interface, .. } = self.volumes;
        let volumes = [
            ("master", master),
            ("gameplay", gameplay),
            ("crowd", crowd),
            ("music", music),
            ("interface", interface),
        ]
        .map(|(name, value)| Ranged::new(name, value, [0.0, 1.0]));
        let numbers = self.camera.ranges().chain(self.controls.ranges());
        numbers.chain(volumes).chain(self.preferences.ranges())
    }

    /// Whether the mouse's motion does anything in play.
    pub fn uses_mouse(&self) -> bool {
        self.controls.mouse_steering || self.camera.free_look != camera::FreeLook::Off
    }
}
