//! Finds a WAV's samples. Recorders that write to a pipe, or are stopped, leave its sizes wrong, and a long
//! one (RF64) keeps them elsewhere. symphonia takes none of those, so it is given the format and the samples apart.

use std::io::{self, Read};

/// More than any `fmt ` or `ds64` chunk needs.
const LARGEST_HEADER_CHUNK: u64 = 1 << 16;
/// What symphonia's decoder has room for.
const PACKET_FRAMES: u64 = 1152;

pub(super) struct Wav<Reader> {
    /// A WAV of the same format, with no samples.
    pub header: Vec<u8>,
    reader: Reader,
    frame_bytes: u64,
    /// `None` if the samples go on to the end of the file.
    bytes_left: Option<u64>,
}

fn number<const BYTES: usize>(bytes: &[u8], at: usize) -> io::Result<u64> {
    let field = bytes.get(at..at + BYTES).ok_or(io::ErrorKind::UnexpectedEof)?;
    Ok(field.iter().rev().fold(0, |number, byte| number << 8 | u64::from(*byte)))
}

/// What ffmpeg, sox, arecord and GStreamer write for a size that they do not know yet.
fn is_placeholder(size: u64) -> bool {
    matches!(size, 0x7fff_0000..=0x8000_0000 | 0xffff_0000..=0xffff_ffff)
}

impl<Reader: Read> Wav<Reader> {
    pub fn open(mut reader: Reader) -> io::Result<Self> {
        let mut start = [0; 12];
        reader.read_exact(&mut start)?;
        let mut format = Vec::new();
        let mut long_size = None;
        // As the RIFF chunk's size counts, from its form.
        let mut position = 4;
        let size = loop {
            let mut head = [0; 8];
            reader.read_exact(&mut head)?;
            let size = number::<4>(&head, 4)?;
            position += 8;
            if head.starts_with(b"data") {
                break size;
            }
            let mut chunk = reader.by_ref().take(size.next_multiple_of(2));
            let mut body = Vec::new();
            chunk.by_ref().take(size.min(LARGEST_HEADER_CHUNK)).read_to_end(&mut body)?;
            io::copy(&mut chunk, &mut io::sink())?;
            position += size.next_multiple_of(2);
            match &head[..4] {
                b"fmt " => format = body,
                b"ds64" => long_size = Some(number::<8>(&body, 8)?),
                _ => {}
            }
        };
        let whole_size = number::<4>(&start, 4)?;
        let bytes_left = match (long_size, size) {
            (Some(size), _) => Some(size).filter(|size| (1..i64::MAX as u64).contains(size)),
            // Other chunks follow, so it really is empty.
            (None, 0) if whole_size > position && !is_placeholder(whole_size) => Some(0),
            (None, size) => Some(size).filter(|size| *size > 0 && !is_placeholder(*size)),
        };
        let frame_bytes = number::<2>(&format, 12)
            .ok()
            .filter(|bytes| *bytes > 0)
            .ok_or_else(|| io::Error::other("the sound is damaged: it states no format"))?;
        let length = (format.len() as u32).to_le_bytes();
        format.resize(format.len().next_multiple_of(2), 0);
        let header =
            [&b"RIFF\xff\xff\xff\xffWAVEfmt "[..], &length, &format, b"data\xff\xff\xff\xff"];
        Ok(Self { header: header.concat(), reader, frame_bytes, bytes_left })
    }

    /// Some whole frames, or `None` after the last.
    pub fn next_packet(&mut self) -> io::Result<Option<Vec<u8>>> {
        let wanted = (PACKET_FRAMES * self.frame_bytes).min(self.bytes_left.unwrap_or(u64::MAX));
        let mut packet = Vec::with_capacity(wanted as usize);
        let read = self.reader.by_ref().take(wanted).read_to_end(&mut packet)? as u64;
        if let Some(left) = &mut self.bytes_left {
            if read < wanted {
                return Err(io::ErrorKind::UnexpectedEof.into());
            }
            *left -= read;
        }
        packet.truncate((read - read % self.frame_bytes) as usize);
        Ok(Some(packet).filter(|packet| !packet.is_empty()))
    }
}
