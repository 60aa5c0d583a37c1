//! A pack's sounds as a mixer holds them, and as bytes that can be sent to one.

use std::sync::Arc;

use flacenc::component::BitRepr;
use flacenc::error::Verify;
use serde::{Deserialize, Serialize};
use soccar_content::{Layer, Pack, Sound};

/// Samples travel as FLAC. This many make 1.0, which
/// puts the rounding 70 dB below a pack's sounds.
const STEPS: f32 = 4096.0;

/// With room for a sample of 64.
const BITS: usize = 20;

#[derive(Serialize, Deserialize)]
enum Packed {
    Recipe(String),
    Samples { rate_hz: u32, grains: Vec<u32>, layers: Vec<PackedLayer> },
}

#[derive(Serialize, Deserialize)]
struct PackedLayer {
    heard: [f32; 4],
    /// The length of each, and its FLAC.
    variants: Vec<(usize, Vec<u8>)>,
}

fn from_flac((length, flac): &(usize, Vec<u8>)) -> Option<Vec<f32>> {
    let mut reader = claxon::FlacReader::new(flac.as_slice()).ok()?;
    reader.samples().take(*length).map(|level| Some(level.ok()? as f32 / STEPS)).collect()
}

fn to_flac(samples: &[f32]) -> Vec<u8> {
    let config = flacenc::config::Encoder::default().into_verified().expect("the default is valid");
    let mut levels: Vec<_> =
        samples.iter().map(|sample| (sample.clamp(-64.0, 64.0) * STEPS).round() as i32).collect();
    // The format has no room for a block of a few samples.
    levels.resize((levels.len() + 1).next_multiple_of(config.block_size), 0);
    let source =
        flacenc::source::MemSource::from_samples(&levels, 1, BITS, crate::facts::RATE_HZ as usize);
    let stream = flacenc::encode_with_fixed_block_size(&config, source, config.block_size)
        .expect("the samples are in range");
    let mut sink = flacenc::bitsink::ByteSink::new();
    stream.write(&mut sink).expect("memory takes every write");
    sink.into_inner()
}

/// In the order of their ids.
#[derive(Clone)]
pub struct Bank(pub(crate) Vec<Arc<Sound>>);

impl Bank {
    pub fn new(pack: &Pack) -> Self {
        Self(pack.sounds.values().cloned().collect())
    }

    /// The nearest value that [`Bank::to_bytes`] keeps exactly.
    pub fn rounded(sample: f32) -> f32 {
        (sample * STEPS).round() / STEPS
    }

    /// A sound that has a recipe is written as the recipe's id alone.
    pub fn to_bytes(&self) -> Vec<u8> {
        let pack_layer = |layer: &Layer| PackedLayer {
            heard: layer.heard,
            variants: layer
                .variants
                .iter()
                .map(|samples| (samples.len(), to_flac(samples)))
                .collect(),
        };
        let pack = |sound: &Arc<Sound>| match &sound.recipe {
            Some(id) => Packed::Recipe(id.clone()),
            None => Packed::Samples {
                rate_hz: sound.rate_hz,
                grains: sound.grains.clone(),
                layers: sound.layers.iter().map(pack_layer).collect(),
            },
        };
        postcard::to_allocvec(&self.0.iter().map(pack).collect::<Vec<_>>())
            .expect("lists know their lengths")
    }

    /// `synthesise` makes the sound of a recipe's id.
    pub fn from_bytes(bytes: &[u8], synthesise: impl Fn(&str) -> Option<Sound>) -> Option<Self> {
        let unpack_layer = |layer: PackedLayer| {
            let variants = layer.variants.iter().map(from_flac).collect::<Option<_>>()?;
            Some(Layer { variants, heard: layer.heard })
        };
        let mut sounds = Vec::<Arc<Sound>>::new();
        for packed in postcard::from_bytes::<Vec<Packed>>(bytes).ok()? {
            let sound = match packed {
                Packed::Recipe(id) => {
                    match sounds.iter().find(|made| made.recipe.as_ref() == Some(&id)) {
                        Some(made) => made.clone(),
                        None => synthesise(&id)?.into(),
                    }
                }
                Packed::Samples { rate_hz, grains, layers } => {
                    let layers = layers.into_iter().map(unpack_layer).collect::<Option<_>>()?;
                    let mut sound = Sound::layered(rate_hz, layers);
                    sound.grains = grains;
                    sound.into()
                }
            };
            sounds.push(sound);
        }
        Some(Self(sounds))
    }
}
