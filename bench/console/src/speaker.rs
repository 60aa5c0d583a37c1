//! Plays a sound on the default device. Opening one can be slow, so a thread of its own does it.

use std::sync::atomic::{AtomicBool, AtomicU64, Ordering};
use std::sync::{Arc, mpsc};

use cpal::traits::{DeviceTrait, HostTrait, StreamTrait};
use pitwall_compare::sound::{self, RATE_HZ, Sound};

use crate::workers::Workers;

#[derive(Default)]
pub struct Speaker {
    playing: Option<Playback>,
}

struct Playback {
    progress: Arc<Progress>,
    /// Dropping it ends the thread that holds the stream.
    _stop: mpsc::Sender<()>,
}

#[derive(Default)]
struct Progress {
    microseconds: AtomicU64,
    ended: AtomicBool,
}

impl Speaker {
    /// Where in its sound it is, while it plays.
    pub fn position_s(&self) -> Option<f64> {
        let progress = self
            .playing
            .as_ref()
            .map(|playback| &playback.progress)
            .filter(|progress| !progress.ended.load(Ordering::Relaxed));
        progress.map(|progress| progress.microseconds.load(Ordering::Relaxed) as f64 / 1e6)
    }

    pub fn stop(&mut self) {
        self.playing = None;
    }

    /// Plays `sound` from the position that the current sound has reached, so that the two can be compared.
    pub fn play(&mut self, sound: Arc<Sound>, workers: &Workers) {
        self.play_from(sound, self.position_s().unwrap_or(0.0), workers);
    }

    pub fn play_from(&mut self, sound: Arc<Sound>, from_s: f64, workers: &Workers) {
        let progress = Arc::<Progress>::default();
        let (stop, stopped) = mpsc::channel();
        let workers = workers.clone();
        progress.microseconds.store((from_s * 1e6) as u64, Ordering::Relaxed);
        self.playing = Some(Playback { progress: progress.clone(), _stop: stop });
        std::thread::spawn(move || match open(&sound, from_s, progress.clone()) {
            Ok(_stream) => stopped.recv().unwrap_or_default(),
            Err(cause) => {
                progress.ended.store(true, Ordering::Relaxed);
                workers.send(move |app| {
                    app.model.show_error(format!("there is no sound device to play on: {cause}"))
                });
            }
        });
    }
}

fn open(sound: &Sound, from_s: f64, progress: Arc<Progress>) -> Result<cpal::Stream, String> {
    let device = cpal::default_host().default_output_device().ok_or("there is no output device")?;
    let config = device.default_output_config().map_err(|error| error.to_string())?.config();
    let channels = sound::resample(sound.channels.clone(), RATE_HZ, config.sample_rate);
    let mut feed = Feed {
        channels,
        outputs: config.channels.into(),
        frame: (from_s * f64::from(config.sample_rate)) as usize,
    };
    let rate_hz = u64::from(config.sample_rate);
    let fill = move |out: &mut [f32], _: &_| {
        progress.ended.store(!feed.fill(out), Ordering::Relaxed);
        progress.microseconds.store(feed.frame as u64 * 1_000_000 / rate_hz, Ordering::Relaxed);
    };
    let stream = device
        .build_output_stream(config, fill, |_| {}, None)
        .map_err(|error| error.to_string())?;
    stream.play().map_err(|error| error.to_string())?;
    Ok(stream)
}

struct Feed {
    channels: Vec<Vec<f32>>,
    outputs: usize,
    frame: usize,
}

impl Feed {
    /// Feeds the first two outputs. Returns whether any of the sound is left.
    fn fill(&mut self, out: &mut [f32]) -> bool {
        for frame in out.chunks_mut(self.outputs) {
            for (output, sample) in frame.iter_mut().enumerate() {
                let source = self.channels[output % self.channels.len()].get(self.frame);
                *sample = if output < 2 { source.copied().unwrap_or(0.0) } else { 0.0 };
            }
            self.frame += 1;
        }
        self.frame < self.channels[0].len()
    }
}

#[cfg(test)]
mod tests {
    #[test]
    fn a_mono_sound_goes_to_both_front_outputs_and_then_falls_silent() {
        let mut feed = super::Feed { channels: vec![vec![0.1, 0.2]], outputs: 3, frame: 1 };
        let mut out = [9.0; 6];
        assert!(!feed.fill(&mut out));
        assert_eq!(out, [0.2, 0.2, 0.0, 0.0, 0.0, 0.0]);
    }
}
