//! The player's options, beyond the camera, the controls and the volumes.

use serde::{Deserialize, Serialize};
use soccar_sim::Ranged;

use super::quick_chat::QUICK_CHAT;
use crate::training::SHOT_S;

/// The player's options, beyond the camera, the controls and the volumes.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Preferences {
    pub metric: bool,
    pub stat_display: StatDisplay,
    pub skip_replays: bool,
    /// Every car in play takes its team's default colour.
    pub default_team_colours: bool,
    pub invert_swivel: bool,
    pub hold_ball_cam: bool,
    pub ball_arrow: bool,
    pub rumble: bool,
    pub hud_scale: f32,
    /// The share of the frame that the HUD keeps within.
    pub safe_zone: f32,
    pub nameplate_scale: f32,
    pub nameplates: Nameplates,
    pub ball_cam_indicator: bool,
    pub team_coloured_boost: bool,
    pub colour_blind: bool,
    /// The host applies this, and `frame_cap`, `rumble` and `mute_unfocused`.
    pub quality: Detail,
    /// Frames a second, or 0 for the display's rate.
    pub frame_cap: u32,
    pub bloom: bool,
    pub anti_aliasing: bool,
    pub mute_unfocused: bool,
    pub chat: ChatFilter,
    /// The four groups of four, each in the order up, left, right, down.
    pub quick_chat: [String; 16],
    pub unlock_items: bool,
    pub turntable: bool,
    pub training_boost: bool,
    /// In percent.
    pub training_speed: u8,
    pub shot_seconds: f32,
    pub retry_misses: bool,
    pub speedometer: bool,
}

impl Default for Preferences {
    fn default() -> Self {
        Self {
            metric: true,
            stat_display: StatDisplay::Primary,
            skip_replays: false,
            default_team_colours: false,
            invert_swivel: false,
            hold_ball_cam: false,
            ball_arrow: true,
            rumble: true,
            hud_scale: 1.0,
            safe_zone: 1.0,
            nameplate_scale: 1.0,
            nameplates: Nameplates::AlwaysVisible,
            ball_cam_indicator: true,
            team_coloured_boost: true,
            colour_blind: false,
            quality: Detail::Medium,
            frame_cap: 0,
            bloom: true,
            anti_aliasing: true,
            mute_unfocused: false,
            chat: ChatFilter::All,
            quick_chat: std::array::from_fn(|index| QUICK_CHAT[index / 4].1[index % 4].into()),
            unlock_items: false,
            turntable: true,
            training_boost: false,
            training_speed: 100,
            shot_seconds: SHOT_S,
            retry_misses: false,
            speedometer: false,
        }
    }
}

impl Preferences {
    pub fn ranges(&self) -> [Ranged; 6] {
        let least_cap = if self.frame_cap == 0 { 0.0 } else { 15.0 };
        [
            Ranged::new("hud_scale", self.hud_scale, [0.6, 1.2]),
            Ranged::new("safe_zone", self.safe_zone, [0.85, 1.0]),
            Ranged::new("nameplate_scale", self.nameplate_scale, [0.6, 2.0]),
            Ranged::new("shot_seconds", self.shot_seconds, [4.0, 20.0]),
            Ranged::new("training_speed", self.training_speed.into(), [25.0, 150.0]),
            Ranged::new("frame_cap", self.frame_cap as f32, [least_cap, 1000.0]),
        ]
    }

    /// A speed as text, in the unit that the player has chosen.
    pub fn speed(&self, uu_s: f32) -> String {
        // A uu is a centimetre.
        let kph = uu_s * 0.036;
        if self.metric { format!("{kph:.0} KPH") } else { format!("{:.0} MPH", kph / 1.609_344) }
    }
}

/// Which awards are announced.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum StatDisplay {
    None,
    /// Goals, assists, saves, shots, demolitions and the MVP.
    Primary,
    All,
}

/// What marks the other players' cars.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Nameplates {
    /// A name when near, and a disc when far.
    DistanceFade,
    AlwaysVisible,
    /// Always a disc.
    Simplified,
}

/// The renderer's presets.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Detail {
    Low,
    Medium,
    High,
}

/// Whose messages are shown, besides the player's own.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum ChatFilter {
    All,
    Team,
    None,
}
