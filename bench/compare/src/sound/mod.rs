//! Sounds: WAV, FLAC, Ogg Vorbis and MP3 of any rate, depth and channel count in, samples out.

mod analysis;
mod compare;
mod decode;
mod features;
mod fit;
pub mod like;
mod resample;
mod sketch;
mod speakers;
mod stream;
pub mod sync;
mod wav;

use std::io::{self, Cursor, Seek, SeekFrom, Write};

pub use analysis::{Spectrogram, loudest_db, loudness_lufs};
pub use compare::{Comparison, Limits, compare, compare_sources};
pub use decode::verify_ogg;
pub use fit::{Fit, SEARCHED_FRAMES, fit};
use flacenc::component::BitRepr;
use flacenc::error::Verify;
pub use resample::resample;
pub use sketch::{SKETCH_HZ, Sketch};
pub use stream::{Source, Stream, is_same};

use crate::Refusal;

/// The rate at which sounds are held and compared.
pub const RATE_HZ: u32 = 48_000;
pub const MAX_SECONDS: usize = 20 * 60;
/// The chunk that ends every WAV written here, naming its software.
pub const WAV_MARK: &[u8] = b"LIST\x14\0\0\0INFOISFT\x08\0\0\0pitwall\0";

/// One or more channels of equal length, at [`RATE_HZ`].
#[derive(Clone, Debug, PartialEq)]
pub struct Sound {
    pub channels: Vec<Vec<f32>>,
}

impl Sound {
    pub fn from_stereo(frames: &[[i16; 2]]) -> Self {
        let channel =
            |side: usize| frames.iter().map(|frame| f32::from(frame[side]) / 32_768.0).collect();
        Self { channels: vec![channel(0), channel(1)] }
    }

    pub fn frames(&self) -> usize {
        self.channels[0].len()
    }

    /// A stereo sound in a surround file has the level that it has in a stereo one.
    pub fn mono(&self) -> Vec<f32> {
        let mut sums = self.channels[0].clone();
        for channel in &self.channels[1..] {
            for (sum, sample) in sums.iter_mut().zip(channel) {
                *sum += sample;
            }
        }
        for sum in &mut sums {
            *sum /= self.channels.len().min(2) as f32;
        }
        sums
    }

    pub fn is_silent(&self) -> bool {
        self.channels.iter().flatten().all(|sample| *sample == 0.0)
    }

    /// Sixteen-bit, channel by channel within each frame.
    fn interleaved(&self) -> impl Iterator<Item = i16> {
        let samples = (0..self.frames())
            .flat_map(|frame| self.channels.iter().map(move |channel| channel[frame]));
        samples.map(|sample| (sample * 32_768.0).round() as i16)
    }

    pub fn to_wav(&self) -> Vec<u8> {
        let write = || -> hound::Result<Vec<u8>> {
            let mut bytes = Cursor::new(Vec::new());
            let mut writer =
                hound::WavWriter::new(&mut bytes, wav_spec(self.channels.len() as u16))?;
            self.interleaved().try_for_each(|sample| writer.write_sample(sample))?;
            writer.finalize()?;
            mark_wav(&mut bytes)?;
            Ok(bytes.into_inner())
        };
        write().expect("a sound within the limits encodes into memory")
    }

    /// Lossless at sixteen bits, and about a third of the WAV's size.
    pub fn to_flac(&self) -> Vec<u8> {
        let samples: Vec<_> = self.interleaved().map(i32::from).collect();
        let config =
            flacenc::config::Encoder::default().into_verified().expect("the default is valid");
        let source = flacenc::source::MemSource::from_samples(
            &samples,
            self.channels.len(),
            16,
            RATE_HZ as usize,
        );
        let mut stream = flacenc::encode_with_fixed_block_size(&config, source, config.block_size)
            .expect("the samples are in range");
        // The encoder counts the short last block as the smallest, which marks the stream as variable.
        stream
            .stream_info_mut()
            .set_block_sizes(config.block_size, config.block_size)
            .expect("the default is valid");
        let mut sink = flacenc::bitsink::ByteSink::new();
        stream.write(&mut sink).expect("memory takes every write");
        sink.into_inner()
    }

    /// Decodes the whole sound. Use a [`Stream`] for one that may be long.
    pub fn decode(bytes: &[u8]) -> Result<Self, Refusal> {
        Stream::of_bytes(bytes)?.take(usize::MAX)
    }
}

/// The format of every WAV that is written here.
pub fn wav_spec(channels: u16) -> hound::WavSpec {
    hound::WavSpec {
        channels,
        sample_rate: RATE_HZ,
        bits_per_sample: 16,
        sample_format: hound::SampleFormat::Int,
    }
}

/// Ends a finished WAV with [`WAV_MARK`].
pub fn mark_wav(wav: &mut (impl Write + Seek)) -> io::Result<()> {
    let size = wav.seek(SeekFrom::End(0))? as u32 + WAV_MARK.len() as u32 - 8;
    wav.write_all(WAV_MARK)?;
    wav.seek(SeekFrom::Start(4))?;
    wav.write_all(&size.to_le_bytes())
}
