//! A sound of a pack: layers that play together, each in one or more variants.

use serde::{Deserialize, Serialize};

/// It has one channel. The mixer places it.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Sound {
    pub rate_hz: u32,
    /// There are none while a page has yet to load them.
    pub layers: Vec<Layer>,
    /// For an engine's sweep, where each of its ever shorter cycles starts. A loop of it is granular.
    pub grains: Vec<u32>,
    /// The id of the built-in recipe that makes exactly this. A page makes such a sound, and does not download it.
    pub recipe: Option<String>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Layer {
    /// Each play picks one.
    pub variants: Vec<Vec<f32>>,
    /// The intensities of a cue over which the layer fades in, and then those over which it fades out.
    pub heard: [f32; 4],
}

impl Layer {
    /// At every intensity.
    pub const ALWAYS: [f32; 4] = [-1.0, 0.0, f32::MAX, f32::MAX];

    /// Its amplitude, from 0 to 1. Two layers that cross over keep the power level.
    pub fn gain_at(&self, intensity: f32) -> f32 {
        let [from, full, until, gone] = self.heard;
        if intensity < full {
            ((intensity - from) / (full - from)).max(0.0).sqrt()
        } else if intensity > until {
            ((gone - intensity) / (gone - until)).max(0.0).sqrt()
        } else {
            1.0
        }
    }
}

impl Sound {
    /// With one layer, in one variant.
    pub fn new(rate_hz: u32, samples: Vec<f32>) -> Self {
        Self::layered(rate_hz, vec![Layer { variants: vec![samples], heard: Layer::ALWAYS }])
    }

    pub fn layered(rate_hz: u32, layers: Vec<Layer>) -> Self {
        Self { rate_hz, layers, grains: Vec::new(), recipe: None }
    }

    /// The first variants of the layers, together, at the least intensity that plays the first layer in full.
    pub fn mixed(&self) -> Vec<f32> {
        let mut sums = Vec::new();
        for layer in &self.layers {
            let gain = layer.gain_at(self.layers[0].heard[1]);
            let Some(samples) = layer.variants.first().filter(|_| gain > 0.0) else { continue };
            sums.resize(sums.len().max(samples.len()), 0.0);
            for (sum, sample) in sums.iter_mut().zip(samples) {
                *sum += sample * gain;
            }
        }
        sums
    }

    /// The samples of every variant, to be changed. The sound then has no recipe.
    pub fn edit(&mut self) -> impl Iterator<Item = &mut Vec<f32>> {
        self.recipe = None;
        self.layers.iter_mut().flat_map(|layer| &mut layer.variants)
    }
}
