//! How far two pictures may differ.

use std::collections::BTreeMap;
use std::fmt;

use serde::{Deserialize, Serialize};

use crate::Refusal;

/// Written as `[x, y, width, height]`, in pixels from the top left.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(from = "[u32; 4]", into = "[u32; 4]")]
pub struct Rect {
    pub x: u32,
    pub y: u32,
    pub width: u32,
    pub height: u32,
}

impl Rect {
    pub fn contains(self, x: u32, y: u32) -> bool {
        x >= self.x && x - self.x < self.width && y >= self.y && y - self.y < self.height
    }

    pub fn fits_in(self, width: u32, height: u32) -> bool {
        let fits =
            |start: u32, length: u32, room| length > 0 && start.saturating_add(length) <= room;
        fits(self.x, self.width, width) && fits(self.y, self.height, height)
    }

    /// The smallest rectangle that holds both.
    pub fn union(self, other: Self) -> Self {
        let x = self.x.min(other.x);
        let y = self.y.min(other.y);
        let width = (self.x + self.width).max(other.x + other.width) - x;
        Self { x, y, width, height: (self.y + self.height).max(other.y + other.height) - y }
    }
}

impl From<[u32; 4]> for Rect {
    fn from([x, y, width, height]: [u32; 4]) -> Self {
        Self { x, y, width, height }
    }
}

impl From<Rect> for [u32; 4] {
    fn from(rect: Rect) -> Self {
        [rect.x, rect.y, rect.width, rect.height]
    }
}

impl fmt::Display for Rect {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} x {} at ({}, {})", self.width, self.height, self.x, self.y)
    }
}

/// Limits on an area. One that is left out takes its default.
#[derive(Clone, Copy, Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Limits {
    /// A pixel has changed when a channel moves by more than this, out of 255.
    pub tolerance: Option<u8>,
    /// Changed pixels allowed in all: none, unless `tile_pixels` is given.
    pub pixels: Option<u32>,
    /// Changed pixels allowed in any one tile.
    pub tile_pixels: Option<u32>,
    /// The least similarity of any tile, from 0 to 1.
    pub tile_score: Option<f64>,
    /// The largest mean difference, out of 255.
    pub mean: Option<f64>,
}

impl Limits {
    pub const TOLERANCE: u8 = 2;
    pub const TILE_SCORE: f64 = 0.9;
    pub const MEAN: f64 = 1.0;

    /// For one scene on two adapters. Adapters round and filter differently, and disagree about which pixels
    /// an edge covers. A small real change passes these too, so they cannot say that the scene is the same.
    /// A tile may hold the bloom of one glint, which covers a quarter of it.
    pub const ACROSS_ADAPTERS: Self =
        Self { tile_pixels: Some(16 * 16), mean: Some(3.0), ..Self::OF_A_PAGE };

    /// For a page's frame against a native one, both [`super::softened`]. A tile may hold one edge that is a
    /// pixel off, which smoothing and softening spread over five rows.
    pub const OF_A_PAGE: Self = Self {
        tolerance: Some(24),
        pixels: None,
        tile_pixels: Some(5 * 32),
        tile_score: Some(0.7),
        mean: Some(2.0),
    };

    /// Each of these limits or of `other`'s, whichever allows more. `other` limits tiles, and not pixels in all.
    fn loosened_to(self, other: Self) -> Self {
        let pick = |own: Option<f64>, theirs: Option<f64>, looser: fn(f64, f64) -> f64| {
            own.into_iter().chain(theirs).reduce(looser)
        };
        Self {
            tolerance: self.tolerance.max(other.tolerance),
            pixels: None,
            tile_pixels: self.tile_pixels.max(self.pixels).max(other.tile_pixels),
            tile_score: pick(self.tile_score, other.tile_score, f64::min),
            mean: pick(self.mean, other.mean, f64::max),
        }
    }

    /// These limits, with `fallback`'s where they are silent.
    pub fn or(self, fallback: Self) -> Self {
        Self {
            tolerance: self.tolerance.or(fallback.tolerance),
            pixels: self.pixels.or(fallback.pixels),
            tile_pixels: self.tile_pixels.or(fallback.tile_pixels),
            tile_score: self.tile_score.or(fallback.tile_score),
            mean: self.mean.or(fallback.mean),
        }
    }
}

/// A part of the picture with limits of its own.
#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Region {
    pub rect: Rect,
    #[serde(default)]
    pub limits: Limits,
}

#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Rules {
    /// For whatever no region or mask covers.
    pub limits: Limits,
    pub regions: BTreeMap<String, Region>,
    /// Ignored altogether.
    pub masks: Vec<Rect>,
}

impl Rules {
    /// With no limit, in any region, tighter than [`Limits::ACROSS_ADAPTERS`].
    pub fn across_adapters(mut self) -> Self {
        for region in self.regions.values_mut() {
            region.limits = region.limits.or(self.limits).loosened_to(Limits::ACROSS_ADAPTERS);
        }
        Self { limits: self.limits.loosened_to(Limits::ACROSS_ADAPTERS), ..self }
    }

    pub fn allow_anything(&self) -> bool {
        let of_regions = self.regions.values().map(|region| region.limits.or(self.limits));
        of_regions.chain([self.limits]).all(|limits| {
            limits.tolerance == Some(u8::MAX)
                && limits.tile_score.is_some_and(|least| least <= 0.0)
                && limits.mean.is_some_and(|mean| mean >= u8::MAX.into())
        })
    }

    /// The masks, then the regions.
    pub(super) fn rects(&self) -> impl Iterator<Item = Rect> {
        self.masks.iter().copied().chain(self.regions.values().map(|region| region.rect))
    }

    /// Checks that they suit a picture of this size.
    pub fn validate(&self, width: u32, height: u32) -> Result<(), Refusal> {
        if let Some(outside) = self.rects().find(|rect| !rect.fits_in(width, height)) {
            return Err(Refusal(format!(
                "a mask or region of {outside} is not inside the {width} x {height} picture"
            )));
        }
        let masked = |(x, y)| self.masks.iter().any(|mask| mask.contains(x, y));
        if super::compare::pixels(Rect { x: 0, y: 0, width, height }).all(masked) {
            Err(Refusal("the masks cover the whole picture, so nothing would be compared".into()))
        } else {
            Ok(())
        }
    }
}
