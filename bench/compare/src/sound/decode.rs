//! Decodes a sound's file to a [`Stream`] of samples.

use std::fs::File;
use std::io::{self, BufReader, Cursor, Read, Seek};
use std::ops::RangeInclusive;

use symphonia::core::audio::Channels;
use symphonia::core::codecs::audio::AudioCodecParameters;
use symphonia::core::errors::Error as DecodeError;
use symphonia::core::formats::{FormatReader, Track};
use symphonia::core::io::{MediaSource, MediaSourceStream};
use symphonia::core::packet::Packet;
use symphonia::core::units::Duration;

use super::resample::Resampler;
use super::wav::Wav;
use super::{MAX_SECONDS, RATE_HZ, Stream};
use crate::{Format, Refusal};

const RATES_HZ: RangeInclusive<u32> = 4_000..=384_000;
const CHANNELS: RangeInclusive<usize> = 1..=8;
/// Full scale is 1. Far above this, powers overflow, and then no limit would be exceeded.
const LARGEST_SAMPLE: f32 = 1e9;
/// Encoders disagree about whether an MP3's header counts itself as a packet.
const MP3_PACKET_FRAMES: u64 = 1152;

/// `bytes` is the file's length, where it has one.
fn cut_short(bytes: Option<u64>) -> Refusal {
    let place = bytes.map(|bytes| format!("byte {bytes}: "));
    Refusal(format!("{}the sound is cut short", place.unwrap_or_default()))
}

fn empty() -> Refusal {
    Refusal("the file holds no sound".into())
}

fn over_the_limits() -> Refusal {
    let (fewest, most) = CHANNELS.into_inner();
    Refusal(format!("a sound is limited to {MAX_SECONDS} s of {fewest} to {most} channels"))
}

fn refuse(error: impl Into<DecodeError>, bytes: Option<u64>) -> Refusal {
    match error.into() {
        DecodeError::IoError(error) if error.kind() == io::ErrorKind::UnexpectedEof => {
            cut_short(bytes)
        }
        DecodeError::IoError(error) => Refusal(error.to_string()),
        DecodeError::ResetRequired => Refusal(
            "it is several sounds end to end; join them with `ffmpeg -i FILE sound.flac`".into(),
        ),
        other => {
            Refusal(format!("the sound is damaged, or of a kind that cannot be read: {other}"))
        }
    }
}

fn demux<'a>(source: impl MediaSource + 'a) -> Result<Box<dyn FormatReader + 'a>, Refusal> {
    let bytes = source.byte_len();
    let source = MediaSourceStream::new(Box::new(source), Default::default());
    symphonia::default::get_probe()
        .probe(&Default::default(), source, Default::default(), Default::default())
        .map_err(|error| refuse(error, bytes))
}

/// Decoders pass over a page whose checksum is wrong, and one that the file ends in.
pub fn verify_ogg(file: impl Read + Seek) -> Result<(), Refusal> {
    let mut reader = ogg::PacketReader::new(BufReader::new(file));
    loop {
        match reader.read_packet() {
            Ok(Some(_)) => {}
            Ok(None) => return Ok(()),
            Err(ogg::OggReadError::ReadError(error)) => {
                return Err(refuse(error, reader.into_inner().seek(io::SeekFrom::End(0)).ok()));
            }
            // A tag may follow the last page.
            Err(ogg::OggReadError::NoCapturePatternFound) => return Ok(()),
            Err(ogg::OggReadError::InvalidData) => {
                let joined = refuse(DecodeError::ResetRequired, None);
                return Err(Refusal(format!(
                    "its pages are out of order: it is damaged, or {joined}"
                )));
            }
            Err(error) => return Err(Refusal(format!("the sound is damaged: {error}"))),
        }
    }
}

fn parameters(track: &Track) -> Option<&AudioCodecParameters> {
    track.codec_params.as_ref()?.audio()
}

impl<'a> Stream<'a> {
    pub fn of_bytes(bytes: &'a [u8]) -> Result<Self, Refusal> {
        Self::of_source(Cursor::new(bytes))
    }

    /// The file must be seekable.
    pub fn of_file(file: File) -> Result<Self, Refusal> {
        Self::of_source(file)
    }

    /// For a pipe. With fewer frames than `fewest_frames`, it is cut short.
    pub fn of_wav(reader: impl Read + Send + 'a, fewest_frames: u64) -> Result<Self, Refusal> {
        Self::of_wav_of_length(reader, fewest_frames, None)
    }

    fn of_wav_of_length(
        reader: impl Read + Send + 'a,
        fewest_frames: u64,
        bytes: Option<u64>,
    ) -> Result<Self, Refusal> {
        let mut wav = Wav::open(BufReader::with_capacity(1 << 16, reader))
            .map_err(|error| refuse(error, bytes))?;
        let header = demux(Cursor::new(wav.header.clone()))?;
        let parameters = header.tracks().first().and_then(parameters).ok_or_else(empty)?;
        let packets = move || {
            let packet = |data| Packet::new(0, Default::default(), Default::default(), data);
            Ok(wav.next_packet()?.map(packet))
        };
        Self::of_packets(parameters, fewest_frames, bytes, packets)
    }

    fn of_source(mut source: impl MediaSource + 'a) -> Result<Self, Refusal> {
        let bytes = source.byte_len();
        let mut start = Vec::new();
        source
            .by_ref()
            .take(Format::START_BYTES as u64)
            .read_to_end(&mut start)
            .map_err(|error| refuse(error, bytes))?;
        source.rewind().map_err(|error| refuse(error, bytes))?;
        let format = match Format::of(&start) {
            Ok(Format::Wav) => return Self::of_wav_of_length(source, 0, bytes),
            Ok(format @ (Format::Flac | Format::Ogg | Format::Mp3)) => format,
            _ => return Err(Refusal("byte 0: not a WAV, FLAC, Ogg Vorbis or MP3 sound".into())),
        };
        if format == Format::Ogg {
            verify_ogg(&mut source)?;
            source.rewind().map_err(|error| refuse(error, bytes))?;
        }
        let mut reader = demux(source)?;
        let tracks: Vec<_> =
            reader.tracks().iter().filter(|track| parameters(track).is_some()).cloned().collect();
        // Ogg's tracks are listed by their random serial numbers. The first page has the first track's.
        let is_first =
            |track: &&Track| format != Format::Ogg || start[14..18] == track.id.to_le_bytes();
        let track = tracks.iter().find(is_first).ok_or_else(empty)?;
        let id = track.id;
        // Without its encoder's header, an MP3's length is a guess from the bit rate of its start.
        let is_guessed = format == Format::Mp3 && track.padding.is_none();
        let promised = if is_guessed { 0 } else { track.num_frames.unwrap_or(0) };
        let end = (format == Format::Mp3 && promised > 0)
            .then(|| promised + u64::from(track.padding.unwrap_or(0)) + MP3_PACKET_FRAMES);
        let packets = move || {
            loop {
                let Some(mut packet) = reader.next_packet()? else { return Ok(None) };
                if is_guessed {
                    packet.trim_end = Duration::ZERO;
                }
                if end.is_some_and(|end| packet.pts.get() >= end as i64) {
                    return Err(DecodeError::ResetRequired);
                }
                if packet.track_id == id {
                    return Ok(Some(packet));
                }
            }
        };
        // Lossy formats state their length only roughly.
        let fewest_frames = if format == Format::Flac { promised } else { promised / 10 * 9 };
        let stream =
            Self::of_packets(parameters(track).ok_or_else(empty)?, fewest_frames, bytes, packets)?;
        Ok(stream.with_tracks(tracks.len()))
    }

    fn of_packets(
        parameters: &AudioCodecParameters,
        fewest_frames: u64,
        bytes: Option<u64>,
        mut packets: impl FnMut() -> Result<Option<Packet>, DecodeError> + Send + 'a,
    ) -> Result<Self, Refusal> {
        let rate_hz = parameters.sample_rate.filter(|rate| RATES_HZ.contains(rate));
        let rate_hz = rate_hz.ok_or_else(|| {
            let (lowest, highest) = RATES_HZ.into_inner();
            Refusal(format!("the sample rate must be {lowest} to {highest} Hz"))
        })?;
        let channels = parameters.channels.as_ref().map_or(0, |channels| channels.count());
        let most_frames = MAX_SECONDS as u64 * u64::from(rate_hz);
        if !CHANNELS.contains(&channels) || fewest_frames > most_frames {
            return Err(over_the_limits());
        }
        let mut decoder = symphonia::default::get_codecs()
            .make_audio_decoder(parameters, &Default::default())
            .map_err(|error| refuse(error, bytes))?;
        let mut resampler =
            (rate_hz != RATE_HZ).then(|| Resampler::new(channels, rate_hz, RATE_HZ));
        let mut block: Vec<Vec<f32>> = Vec::new();
        let mut frames = 0;
        let pull = move |into: &mut [Vec<f32>]| {
            let Some(packet) = packets().map_err(|error| refuse(error, bytes))? else {
                if let Some(resampler) = &mut resampler {
                    resampler.finish(into);
                }
                if frames < fewest_frames {
                    return Err(Refusal(format!("{}, or damaged before that", cut_short(bytes))));
                }
                return if frames == 0 { Err(empty()) } else { Ok(false) };
            };
            decoder
                .decode(&packet)
                .map_err(|error| refuse(error, bytes))?
                .copy_to_vecs_planar(&mut block);
            frames += block.first().map_or(0, Vec::len) as u64;
            if block.len() != channels || frames > most_frames {
                return Err(over_the_limits());
            }
            let is_sane = |samples: &Vec<f32>| {
                samples.iter().fold(true, |all, sample| all & (sample.abs() <= LARGEST_SAMPLE))
            };
            if !block.iter().all(is_sane) {
                let cause = "the sound holds samples that are not numbers, or are far out of range";
                return Err(Refusal(cause.into()));
            }
            match &mut resampler {
                Some(resampler) => resampler.push(&block, into),
                None => {
                    for (into, part) in into.iter_mut().zip(&block) {
                        into.extend(part);
                    }
                }
            }
            Ok(true)
        };
        let speakers = match parameters.channels {
            Some(Channels::Positioned(speakers)) => Some(speakers),
            _ => None,
        };
        let mut stream = Self::new(channels, speakers, Box::new(pull));
        stream.source_rate_hz = rate_hz;
        Ok(stream)
    }
}
