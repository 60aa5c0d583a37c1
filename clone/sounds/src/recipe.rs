//! How a sound is described, and how a description becomes samples.

use soccar_content::{Layer, Sound};

use crate::equaliser::Equaliser;
use crate::signal::{RATE_HZ, Signal};

/// The RMS level of each sound's loudest tenth of a second. With all equally loud, the game's gains alone set the mix.
const LOUDNESS_DB: f32 = -12.0;

pub(crate) struct Recipe {
    pub id: &'static str,
    form: Form,
}

enum Form {
    Layers(&'static [LayerRecipe]),
    /// As layers, but made at this multiple of the pitch that a cue calls 1.
    Sharp(f32, &'static [LayerRecipe]),
    Whole(fn() -> Sound),
}

pub struct LayerRecipe {
    /// The entry of `references/sounds.toml` that its equaliser is tuned to, which also names that equaliser.
    pub tuned_to: Option<&'static str>,
    pub is_loop: bool,
    /// It is given a seed.
    source: fn(u32) -> Signal,
    variants: u32,
    heard: [f32; 4],
}

/// A layer that plays once.
pub(crate) const fn shot(source: fn(u32) -> Signal) -> LayerRecipe {
    LayerRecipe { tuned_to: None, is_loop: false, source, variants: 1, heard: Layer::ALWAYS }
}

/// A layer that repeats. Looping takes a fifth of a second off its source.
pub(crate) const fn looping(source: fn(u32) -> Signal) -> LayerRecipe {
    LayerRecipe { is_loop: true, ..shot(source) }
}

impl LayerRecipe {
    pub(crate) const fn tuned(self, to: &'static str) -> Self {
        Self { tuned_to: Some(to), ..self }
    }

    pub(crate) const fn variants(self, variants: u32) -> Self {
        Self { variants, ..self }
    }

    /// As [`Layer::heard`].
    pub(crate) const fn heard(self, heard: [f32; 4]) -> Self {
        Self { heard, ..self }
    }

    /// The samples of each variant, at [`RATE_HZ`].
    pub fn render(&self, equaliser: Option<&Equaliser>) -> Vec<Vec<f32>> {
        // Each layer has its own noise, so that two which play together are not in step.
        let name = self.tuned_to.unwrap_or_default().bytes();
        let first_seed = name
            .fold(0_u32, |seed, byte| seed.wrapping_mul(31).wrapping_add(byte.into()))
            % 100_000;
        let variant = |index: u32| {
            let mut signal = (self.source)(first_seed + 1000 * index);
            if let Some(equaliser) = equaliser {
                signal = equaliser.apply(&signal);
            }
            if self.is_loop { signal.looped().0 } else { signal.shot().0 }
        };
        (0..self.variants).map(variant).collect()
    }
}

impl Recipe {
    pub const fn new(id: &'static str, layers: &'static [LayerRecipe]) -> Self {
        Self { id, form: Form::Layers(layers) }
    }

    pub const fn sharp(id: &'static str, pitch: f32, layers: &'static [LayerRecipe]) -> Self {
        Self { id, form: Form::Sharp(pitch, layers) }
    }

    pub const fn whole(id: &'static str, make: fn() -> Sound) -> Self {
        Self { id, form: Form::Whole(make) }
    }

    pub fn layers(&self) -> &'static [LayerRecipe] {
        match self.form {
            Form::Layers(layers) | Form::Sharp(_, layers) => layers,
            Form::Whole(_) => &[],
        }
    }

    pub fn synthesise(&self) -> Sound {
        let rate_hz = match self.form {
            Form::Layers(_) => RATE_HZ,
            Form::Sharp(pitch, _) => (RATE_HZ as f32 / pitch).round() as u32,
            Form::Whole(make) => return make(),
        };
        let layer = |recipe: &LayerRecipe| {
            let equaliser = recipe.tuned_to.and_then(Equaliser::named);
            Layer { variants: recipe.render(equaliser.as_ref()), heard: recipe.heard }
        };
        let mut sound = Sound::layered(rate_hz, self.layers().iter().map(layer).collect());
        let gain = Signal(sound.mixed()).gain_to(LOUDNESS_DB);
        for sample in sound.edit().flatten() {
            *sample *= gain;
        }
        sound
    }
}

/// With one sample for each `stride`, for what has no treble to lose.
pub(crate) fn thinned(signal: Signal, stride: usize) -> Sound {
    let mean = |run: &[f32]| run.iter().sum::<f32>() / stride as f32;
    let samples = signal.at_level(LOUDNESS_DB).0.chunks(stride).map(mean).collect();
    Sound::new(RATE_HZ / stride as u32, samples)
}
