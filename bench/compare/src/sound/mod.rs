//! Sounds: WAV, FLAC, Ogg Vorbis and MP3 of any rate, depth and channel count in, samples out.

mod analysis;
mod compare;
mod fit;

use std::io::{self, Cursor, Seek, SeekFrom, Write};

pub use analysis::{Spectrogram, loudest_db, loudness_lufs};
pub use compare::{Comparison, Limits, compare};
pub use fit::{Fit, fit};
use flacenc::component::BitRepr;
use flacenc::error::Verify;
use rubato::Resampler;
use rubato::audioadapter_buffers::direct::SequentialSliceOfVecs;
use symphonia::core::errors::Error as DecodeError;
use symphonia::core::formats::TrackType;
use symphonia::core::io::MediaSourceStream;

use crate::{Kind, Refusal};

/// The rate at which sounds are held and compared.
pub const RATE_HZ: u32 = 48_000;
pub const MAX_SECONDS: usize = 20 * 60;
const RATES_HZ: std::ops::RangeInclusive<u32> = 4_000..=384_000;
const MAX_CHANNELS: usize = 8;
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

    pub fn mono(&self) -> Vec<f32> {
        let mean = |frame| {
            self.channels.iter().map(|channel| channel[frame]).sum::<f32>()
                / self.channels.len() as f32
        };
        (0..self.frames()).map(mean).collect()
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

    pub fn decode(bytes: &[u8]) -> Result<Self, Refusal> {
        if Kind::of(bytes) != Some(Kind::Sound) {
            return Err(Refusal("byte 0: not a WAV, FLAC, Ogg Vorbis or MP3 sound".into()));
        }
        let (rate_hz, channels) = read(bytes)?;
        if channels.iter().flatten().any(|sample| !sample.is_finite()) {
            return Err(Refusal("the sound holds samples that are not numbers".into()));
        }
        Ok(Self { channels: resample(channels, rate_hz, RATE_HZ) })
    }
}

/// That of every WAV written here.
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

/// A WAV written to a pipe cannot go back to fill in its sizes, and leaves them at their largest.
fn has_open_length(bytes: &[u8]) -> bool {
    bytes.starts_with(b"RIFF") && bytes[4..8] == [0xff; 4]
}

fn read(bytes: &[u8]) -> Result<(u32, Vec<Vec<f32>>), Refusal> {
    let cut_short = || Refusal(format!("byte {}: the sound is cut short", bytes.len()));
    let refuse = |error: DecodeError| match error {
        DecodeError::IoError(_) => cut_short(),
        other => {
            Refusal(format!("the sound is damaged, or of a kind that cannot be read: {other}"))
        }
    };
    let empty = || Refusal("the file holds no sound".into());
    let source = MediaSourceStream::new(Box::new(Cursor::new(bytes)), Default::default());
    let probe = symphonia::default::get_probe();
    let mut format = probe
        .probe(&Default::default(), source, Default::default(), Default::default())
        .map_err(refuse)?;
    let track = format.default_track(TrackType::Audio).ok_or_else(empty)?;
    let (track_id, promised) = (track.id, track.num_frames);
    let parameters = track.codec_params.as_ref().and_then(|all| all.audio()).ok_or_else(empty)?;
    let rate_hz = parameters.sample_rate.filter(|rate| RATES_HZ.contains(rate));
    let rate_hz = rate_hz.ok_or_else(|| {
        Refusal(format!("the sample rate must be {} to {} Hz", RATES_HZ.start(), RATES_HZ.end()))
    })?;
    let mut decoder = symphonia::default::get_codecs()
        .make_audio_decoder(parameters, &Default::default())
        .map_err(refuse)?;

    let (mut channels, mut block): (Vec<Vec<f32>>, _) = (Vec::new(), Vec::new());
    loop {
        let packet = match format.next_packet() {
            Ok(Some(packet)) if packet.track_id == track_id => packet,
            Ok(Some(_)) => continue,
            Ok(None) => break,
            Err(DecodeError::IoError(_)) if has_open_length(bytes) => break,
            Err(error) => return Err(refuse(error)),
        };
        decoder.decode(&packet).map_err(refuse)?.copy_to_vecs_planar(&mut block);
        if channels.is_empty() {
            channels.resize(block.len(), Vec::new());
        }
        channels.iter_mut().zip(&block).for_each(|(channel, part)| channel.extend(part));
        if block.len() != channels.len()
            || !(1..=MAX_CHANNELS).contains(&block.len())
            || channels[0].len() > MAX_SECONDS * rate_hz as usize
        {
            return Err(Refusal(format!(
                "a sound is limited to {MAX_SECONDS} s of 1 to {MAX_CHANNELS} channels"
            )));
        }
    }
    let frames = channels.first().map_or(0, Vec::len) as u64;
    // Lossy formats only estimate their length.
    let is_exact =
        bytes.starts_with(b"fLaC") || bytes.starts_with(b"RIFF") && !has_open_length(bytes);
    match promised {
        Some(promised) if is_exact && frames < promised => Err(cut_short()),
        Some(promised) if !has_open_length(bytes) && frames < promised / 10 * 9 => Err(cut_short()),
        _ if frames == 0 => Err(empty()),
        _ => Ok((rate_hz, channels)),
    }
}

/// Equal-length channels at another rate, with no delay added.
pub fn resample(channels: Vec<Vec<f32>>, from_hz: u32, to_hz: u32) -> Vec<Vec<f32>> {
    let (count, frames) = (channels.len(), channels[0].len());
    if from_hz == to_hz || frames == 0 {
        return channels;
    }
    let (window, fixed) = (rubato::WindowFunction::BlackmanHarris2, rubato::FixedSync::Input);
    let resampler = rubato::Fft::<f32>::new_custom(
        from_hz as usize,
        to_hz as usize,
        4096,
        1,
        count,
        window,
        fixed,
    );
    let input = SequentialSliceOfVecs::new(&channels, count, frames)
        .expect("the channels are equally long");
    let output = resampler.expect("the rates are above zero").process_all(&input, frames, None);
    let interleaved = output.expect("the input is as long as stated").take_data();
    (0..count)
        .map(|channel| interleaved.iter().skip(channel).step_by(count).copied().collect())
        .collect()
}
