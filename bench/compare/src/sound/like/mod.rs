//! How alike two independent takes of a sound are. Each is reduced to a coarse [`Profile`], and the profiles are
//! compared whatever their levels, allowing for small shifts of pitch and time.

mod bands;
mod distance;
mod excerpt;
mod profile;
mod texture;
mod words;

use serde::{Deserialize, Serialize};

pub use bands::{BANDS, SLICE_EDGES_S, band_edge_hz, levels_db};
pub use distance::{Distance, distance};
pub use excerpt::{Cutting, Excerpt, LONGEST_TAKE_S, onsets_s};
pub use profile::{Profile, onset};

/// A sound may be this many times as far from the variants of a reference as they are from each other.
const SPREADS_ALLOWED: f32 = 1.5;
/// The limit for a reference with one variant, which has no spread. The real game's variants are 2 to 4 dB apart.
const LIMIT_WITHOUT_SPREAD_DB: f32 = 5.0;
/// The same for a steady one. It has no envelope to differ in, and plain noise comes within 5 dB of many.
const STEADY_LIMIT_DB: f32 = 3.0;
/// Two variants that are nearer than this are one take, saved twice.
const COPIES_WITHIN_DB: f32 = 0.75;

/// A sound beside the variants of a reference.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Likeness {
    /// The mean of its distances from the variants, in dB.
    pub distance: f32,
    /// Which variant is nearest, from 0. The next two are about that one.
    pub nearest: usize,
    pub parts: Distance,
    /// What a listener would notice, a sentence for each.
    pub differences: Vec<String>,
}

impl Likeness {
    /// `None` if there are no variants.
    pub fn of(variants: &[Profile], actual: &Profile) -> Option<Self> {
        let distances: Vec<_> = variants.iter().map(|variant| distance(variant, actual)).collect();
        let by_distance = |a: &usize, b: &usize| distances[*a].db().total_cmp(&distances[*b].db());
        let nearest = (0..variants.len()).min_by(by_distance)?;
        Some(Self {
            distance: distances.iter().map(Distance::db).sum::<f32>() / variants.len() as f32,
            nearest,
            parts: distances[nearest],
            differences: words::differences(&variants[nearest], actual, &distances[nearest]),
        })
    }
}

/// The mean distance between two of the variants. `None` with fewer than two that differ.
pub fn spread_db(variants: &[Profile]) -> Option<f32> {
    let mut distances = Vec::new();
    for (index, one) in variants.iter().enumerate() {
        distances.extend(variants[..index].iter().map(|other| distance(one, other).db()));
    }
    distances.retain(|apart_db| *apart_db > COPIES_WITHIN_DB);
    (!distances.is_empty()).then(|| distances.iter().sum::<f32>() / distances.len() as f32)
}

/// How far a sound may be from these variants.
pub fn limit_db(variants: &[Profile]) -> f32 {
    match spread_db(variants) {
        Some(spread_db) => spread_db * SPREADS_ALLOWED,
        None if variants.iter().all(|variant| variant.is_steady) => STEADY_LIMIT_DB,
        None => LIMIT_WITHOUT_SPREAD_DB,
    }
}
