//! Typed settings, which start a game at once and stand in for a profile.

use serde::Deserialize;
use soccar::Detail;
use soccar_render::Quality;

use crate::Start;

#[derive(Clone, Debug, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Settings {
    pub quality: Quality,
    /// Frames a second, or 0 for the display's rate.
    pub frame_cap: u32,
    pub rumble: bool,
    pub start: Start,
}

impl Default for Settings {
    fn default() -> Self {
        Self { quality: Quality::default(), frame_cap: 0, rumble: true, start: Start::default() }
    }
}

const QUALITIES: [(Detail, Quality); 3] =
    [(Detail::Low, Quality::Low), (Detail::Medium, Quality::Medium), (Detail::High, Quality::High)];

/// The one that the player has chosen.
pub fn quality_of(game: &soccar::Game) -> Quality {
    QUALITIES
        .into_iter()
        .find(|(detail, _)| *detail == game.settings().preferences.quality)
        .map(|(_, quality)| quality)
        .unwrap_or_default()
}

impl Settings {
    /// Its `start`, with those of the other three that are set among the preferences.
    pub fn whole_start(&self) -> Start {
        let mut start = self.start.clone();
        let preferences = start.preferences.get_or_insert_default();
        let detail = QUALITIES
            .into_iter()
            .find(|(_, quality)| *quality == self.quality && *quality != Quality::default());
        preferences.quality = detail.map_or(preferences.quality, |(detail, _)| detail);
        preferences.frame_cap =
            if self.frame_cap == 0 { preferences.frame_cap } else { self.frame_cap };
        preferences.rumble &= self.rumble;
        start
    }
    pub fn parse(text: &str) -> Result<Self, String> {
        soccar::content::parse_toml(text)?;
        let settings: Self = toml::from_str(text).map_err(|error| error.to_string())?;
        settings.validate().map(|()| settings)
    }

    pub fn validate(&self) -> Result<(), String> {
        self.whole_start().validate()
    }

    /// Every setting, for a player to edit. One that follows from the others is shown as a comment.
    pub fn spelt_out(&self) -> String {
        let quality = toml::Value::try_from(self.quality).expect("it is a name");
        // Were they in force, a default slider would override a preset, and a tool would keep its button.
        let given = self.start.as_given();
        let all = self.start.spelt_out();
        let is_given = |line: &str| {
            line.is_empty() || line.starts_with('[') || given.lines().any(|own| own == line)
        };
        let start: String = all
            .lines()
            .map(|line| format!("{}{line}\n", if is_given(line) { "" } else { "# " }))
            .collect();
        format!(
            "quality = {quality} # low, medium or high\nframe_cap = {} # 0 follows the display\nrumble = {}\n\n{start}",
            self.frame_cap, self.rumble
        )
    }
}
