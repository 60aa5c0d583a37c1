//! Synthesised sounds. Each is brought to one loudness, so that the game's gains alone set the mix.

mod ambience;
mod car;
mod impacts;
mod interface;
mod signal;
mod stadium;

use std::sync::Arc;

use soccar_audio::{Bank, amplitude};
use soccar_content::{Pack, Sound};

use signal::{RATE_HZ, Signal};

/// The RMS level of each sound's loudest tenth of a second.
const LOUDNESS_DB: f32 = -12.0;

pub(crate) fn add(pack: &mut Pack) {
    for design in &car::ENGINES {
        let ((sweep, grains), stride) = (car::engine(design), design.stride);
        let mut engine = thinned(sweep, stride);
        engine.grains = grains.iter().map(|start| start / stride as u32).collect();
        pack.sounds.insert(design.id.into(), Arc::new(engine));
    }
    for (name, signal) in ambience::all() {
        pack.sounds.insert([crate::ids::AMBIENCE_SOUNDS, name].concat(), thinned(signal, 2).into());
    }
    for (id, signal) in
        car::all().into_iter().chain(impacts::all()).chain(stadium::all()).chain(interface::all())
    {
        pack.sounds.insert(id.into(), Arc::new(levelled(signal)));
    }
}

/// With one sample for each `stride`, for what has no treble to lose.
fn thinned(signal: Signal, stride: usize) -> Sound {
    let mean = |run: &[f32]| Bank::rounded(run.iter().sum::<f32>() / stride as f32);
    Sound::new(RATE_HZ / stride as u32, levelled(signal).samples.chunks(stride).map(mean).collect())
}

fn levelled(Signal(samples): Signal) -> Sound {
    let window = RATE_HZ as usize / 10;
    let power =
        |part: &[f32]| part.iter().map(|sample| sample * sample).sum::<f32>() / window as f32;
    let loudest = samples.windows(window).step_by(window / 10).map(power).fold(0.0, f32::max);
    let gain = amplitude(LOUDNESS_DB) / loudest.sqrt();
    Sound::new(RATE_HZ, samples.into_iter().map(|sample| Bank::rounded(sample * gain)).collect())
}
