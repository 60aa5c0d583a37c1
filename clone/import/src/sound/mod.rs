//! Wwise's `.wem`, and plain WAV, as samples.

mod bank;

use std::io::Cursor;

pub use bank::{Bank, name_id};
use soccar_content::Sound;

use crate::bytes::Reader;
use crate::{Result, guarded};

/// Twenty minutes of stereo.
const MOST_SAMPLES: usize = 20 * 60 * 2 * 48_000;

pub struct Recording {
    pub codec: &'static str,
    pub rate_hz: u32,
    pub channels: usize,
    /// Interleaved.
    pub samples: Vec<f32>,
}

/// The header of a RIFF file, and its data as it is stored.
pub(crate) struct Riff<'a> {
    tag: u16,
    channels: usize,
    rate_hz: u32,
    bits: u16,
    format: Reader<'a>,
    data: &'a [u8],
}

impl<'a> Riff<'a> {
    pub fn parse(bytes: &'a [u8]) -> Result<Self> {
        if !bytes.starts_with(b"RIFF") {
            return Err("it is not a sound, but MIDI or a plug-in's data".into());
        }
        let (mut file, mut format) = (Reader::new(bytes).from(12), None);
        let data = loop {
            // What was written to a pipe does not know its length.
            if let Some(data) = file.rest().strip_prefix(b"data\xff\xff\xff\xff") {
                break data;
            }
            match file.chunk()? {
                (name, chunk) if name == *b"data" => break chunk,
                (name, chunk) if name == *b"fmt " => format = Some(Reader::new(chunk)),
                _ => {}
            }
            // Wwise leaves out the byte that pads a chunk to an even size.
            file.at += usize::from(file.at % 2 == 1 && file.rest().first() == Some(&0));
        };
        let format = format.ok_or("it is damaged: it does not say its format")?;
        let (tag, channels, rate_hz) =
            (format.from(0).u16()?, format.from(2).u16()?.into(), format.from(4).u32()?);
        match (1..=16).contains(&channels) && (1000..=384_000).contains(&rate_hz) {
            true => Ok(Self { tag, channels, rate_hz, bits: format.from(14).u16()?, format, data }),
            false => Err(format!("it is damaged: it states {channels} channels at {rate_hz} Hz")),
        }
    }

    pub fn pcm(&self) -> Result<Vec<f32>> {
        // A full extension names the real format, and Wwise's short one is always PCM.
        let tag =
            if self.tag == 0xfffe { self.format.from(24).u16().unwrap_or(1) } else { self.tag };
        let sample: fn(&[u8]) -> f32 = match (tag, self.bits) {
            (1, 8) => |bytes| f32::from(bytes[0]) / 128.0 - 1.0,
            (1, 16 | 24 | 32) => |bytes| {
                bytes.iter().fold(0, |sum: u32, byte| sum >> 8 | u32::from(*byte) << 24) as i32
                    as f32
                    / 2_147_483_648.0
            },
            (3, 32) => |bytes| {
                Some(f32::from_le_bytes([bytes[0], bytes[1], bytes[2], bytes[3]]))
                    .filter(|sample| sample.abs() < 64.0)
                    .unwrap_or(0.0)
            },
            (0x2 | 0x8311, _) => {
                return Err(
                    "it is ADPCM, and we read PCM and Vorbis: have vgmstream make a WAV of it"
                        .into(),
                );
            }
            (0x3040 | 0x3041, _) => {
                return Err(
                    "it is Opus, and we read PCM and Vorbis: have vgmstream make a WAV of it"
                        .into(),
                );
            }
            (tag, bits) => {
                return Err(format!(
                    "its format is {tag:#06x} with {bits} bits, and we read PCM and Vorbis"
                ));
            }
        };
        Ok(self
            .data
            .chunks_exact(usize::from(self.bits / 8))
            .take(MOST_SAMPLES + 1)
            .map(sample)
            .collect())
    }
}

/// The stream's codebooks are outside the file. Those of Wwise since 2012 are tried first.
fn vorbis(bytes: &[u8]) -> Result<Vec<f32>> {
    let with = |codebooks| -> std::result::Result<_, Box<dyn std::error::Error>> {
        let (mut ogg, mut samples) = (Vec::new(), Vec::new());
        ww2ogg::WwiseRiffVorbis::new(Cursor::new(bytes), codebooks)?.generate_ogg(&mut ogg)?;
        let mut stream = lewton::inside_ogg::OggStreamReader::new(Cursor::new(ogg))?;
        while let Some(packet) =
            stream.read_dec_packet_itl()?.filter(|_| samples.len() <= MOST_SAMPLES)
        {
            samples.extend(packet.into_iter().map(|sample| f32::from(sample) / 32768.0));
        }
        Ok(samples)
    };
    let attempt = |codebooks: ww2ogg::WemResult<_>| {
        guarded(|| {
            codebooks
                .map_err(Into::into)
                .and_then(with)
                .map_err(|error| format!("its Vorbis stream is damaged: {error}"))
        })
    };
    attempt(ww2ogg::CodebookLibrary::aotuv_codebooks())
        .or_else(|_| attempt(ww2ogg::CodebookLibrary::default_codebooks()))
}

impl Recording {
    pub fn decode(bytes: &[u8]) -> Result<Self> {
        let riff = Riff::parse(bytes)?;
        let (codec, mut samples) =
            if riff.tag == 0xffff { ("Vorbis", vorbis(bytes)?) } else { ("PCM", riff.pcm()?) };
        if !(riff.channels..=MOST_SAMPLES).contains(&samples.len()) {
            return Err("it is empty, or longer than twenty minutes of stereo".into());
        }
        if let Some(frames) = riff.format.from(24).size().ok().filter(|_| codec == "Vorbis") {
            // The last packet is padded, and the first may be lost to the window.
            if (samples.len() / riff.channels).abs_diff(frames) > 8192 {
                return Err(format!(
                    "it decodes to {} frames, and states {frames}",
                    samples.len() / riff.channels
                ));
            }
            samples.resize(frames * riff.channels, 0.0);
        }
        Ok(Self { codec, rate_hz: riff.rate_hz, channels: riff.channels, samples })
    }

    /// In one channel. With a `loudness_db`, that is the RMS level of its loudest tenth of a second.
    pub fn sound(&self, loudness_db: Option<f32>) -> Result<Sound> {
        let mut samples: Vec<_> = self
            .samples
            .chunks_exact(self.channels)
            .map(|frame| frame.iter().sum::<f32>() / self.channels as f32)
            .collect();
        if let Some(loudness_db) = loudness_db {
            let window = self.rate_hz as usize / 10;
            let power = |part: &[f32]| {
                part.iter().map(|sample| sample * sample).sum::<f32>() / window as f32
            };
            let loudest = samples
                .windows(window.min(samples.len()))
                .step_by(window / 10)
                .map(power)
                .fold(0.0, f32::max);
            if loudest < 1e-12 {
                return Err("it is silent".into());
            }
            let gain = libm::powf(10.0, loudness_db / 20.0) / loudest.sqrt();
            for sample in &mut samples {
                *sample *= gain;
            }
        }
        Ok(Sound::new(self.rate_hz, samples))
    }
}

/// In floats, since a levelled sound may pass full scale before the mixer turns it down.
pub(crate) fn wav(sound: &Sound) -> Vec<u8> {
    let spec = hound::WavSpec {
        channels: 1,
        sample_rate: sound.rate_hz,
        bits_per_sample: 32,
        sample_format: hound::SampleFormat::Float,
    };
    let mut file = Cursor::new(Vec::new());
    let written = hound::WavWriter::new(&mut file, spec).and_then(|mut writer| {
        sound.mixed().into_iter().try_for_each(|sample| writer.write_sample(sample))?;
        writer.finalize()
    });
    written.expect("memory takes every write");
    file.into_inner()
}
