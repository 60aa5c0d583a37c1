//! What each quality preset draws.

use serde::{Deserialize, Serialize};

/// A preset that trades looks for frame time.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Quality {
    /// Hard shadows, and no bloom, smoothing, reflected scenery or fine detail.
    Low,
    #[default]
    Medium,
    /// Sharper shadows and reflections, and more fine detail.
    High,
}

impl Quality {
    pub const ALL: &[Self] = &[Self::Low, Self::Medium, Self::High];

    pub(crate) fn shadow_texels(self) -> u32 {
        [512, 1024, 2048][self as usize]
    }

    pub(crate) fn reflection_texels(self) -> u32 {
        [32, 128, 256][self as usize]
    }

    /// Defines `DETAIL` for shaders: 0, 1 or 2.
    pub(crate) fn wgsl(self) -> String {
        format!("const DETAIL = {};", self as usize)
    }
}
