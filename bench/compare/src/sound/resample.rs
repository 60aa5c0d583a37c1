//! Changes a sound's rate, with no delay added.

use rubato::Resampler as _;
use rubato::audioadapter_buffers::direct::SequentialSliceOfVecs;

const CHUNK: usize = 4096;

pub(super) struct Resampler {
    filter: rubato::Fft<f32>,
    rates_hz: [u64; 2],
    input: Vec<Vec<f32>>,
    output: Vec<Vec<f32>>,
    frames_in: u64,
    /// The filter's delay included.
    frames_out: u64,
}

impl Resampler {
    pub fn new(channels: usize, from_hz: u32, to_hz: u32) -> Self {
        let from = from_hz as usize;
        let to = to_hz as usize;
        let window = rubato::WindowFunction::BlackmanHarris2;
        let fixed = rubato::FixedSync::Input;
        let filter = rubato::Fft::new_custom(from, to, CHUNK, 1, channels, window, fixed)
            .expect("the rates are above zero");
        Self {
            rates_hz: [from_hz, to_hz].map(u64::from),
            input: vec![Vec::new(); channels],
            output: vec![vec![0.0; filter.output_frames_max()]; channels],
            frames_in: 0,
            frames_out: 0,
            filter,
        }
    }

    /// Adds to `into` what `block` completes.
    pub fn push(&mut self, block: &[Vec<f32>], into: &mut [Vec<f32>]) {
        self.frames_in += block[0].len() as u64;
        for start in (0..block[0].len()).step_by(CHUNK) {
            for (input, samples) in self.input.iter_mut().zip(block) {
                input.extend(&samples[start..samples.len().min(start + CHUNK)]);
            }
            if self.input[0].len() >= CHUNK {
                self.convert_chunk(into);
            }
        }
    }

    /// Adds the rest.
    pub fn finish(&mut self, into: &mut [Vec<f32>]) {
        while self.frames_out < self.wanted().end {
            for input in &mut self.input {
                input.resize(CHUNK, 0.0);
            }
            self.convert_chunk(into);
        }
    }

    /// The part of the filter's output that answers to the input so far.
    fn wanted(&self) -> std::ops::Range<u64> {
        let delay = self.filter.output_delay() as u64;
        delay..delay + (self.frames_in * self.rates_hz[1]).div_ceil(self.rates_hz[0])
    }

    fn convert_chunk(&mut self, into: &mut [Vec<f32>]) {
        const SIZED: &str = "the buffers are sized for the filter";
        let channels = self.input.len();
        let room = self.output[0].len();
        let input = SequentialSliceOfVecs::new(&self.input, channels, CHUNK).expect(SIZED);
        let mut output =
            SequentialSliceOfVecs::new_mut(&mut self.output, channels, room).expect(SIZED);
        let (_, made) = self.filter.process_into_buffer(&input, &mut output, None).expect(SIZED);
        let wanted = self.wanted();
        let [start, end] = [wanted.start, wanted.end]
            .map(|frame| (frame.saturating_sub(self.frames_out) as usize).min(made));
        for ((into, output), input) in into.iter_mut().zip(&self.output).zip(&mut self.input) {
            into.extend(&output[start..end]);
            input.drain(..CHUNK);
        }
        self.frames_out += made as u64;
    }
}

/// Equal-length channels at another rate.
pub fn resample(channels: Vec<Vec<f32>>, from_hz: u32, to_hz: u32) -> Vec<Vec<f32>> {
    if from_hz == to_hz {
        return channels;
    }
    let mut resampler = Resampler::new(channels.len(), from_hz, to_hz);
    let mut resampled = vec![Vec::new(); channels.len()];
    resampler.push(&channels, &mut resampled);
    resampler.finish(&mut resampled);
    resampled
}
