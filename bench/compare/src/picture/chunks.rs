//! A PNG's chunks: their checksums, and the text in which a captured frame records how it was drawn.

use std::io::{self, Cursor, Read};

use png::chunk::{self, ChunkType};

use crate::Refusal;

pub(super) const ADAPTER_KEY: &str = "pitwall-adapter";
const INPUTS_KEY: &str = "pitwall-inputs";
const REVISION_KEY: &str = "pitwall-revision";
const SIGNATURE_BYTES: usize = 8;
/// More than the rows of the largest picture take, at sixteen bits.
const MOST_INFLATED_BYTES: u64 = 9 * (super::MAX_SIDE as u64).pow(2);

#[derive(Clone, Copy)]
pub(super) struct Chunk<'a> {
    pub kind: ChunkType,
    pub body: &'a [u8],
}

/// Every chunk up to the end's, if each has its checksum right.
pub(super) fn split(png: &[u8]) -> Result<Vec<Chunk<'_>>, Refusal> {
    let next = |at: usize| {
        let (length, rest) = png.get(at..)?.split_first_chunk()?;
        let (named, rest) =
            rest.split_at_checked((u32::from_be_bytes(*length) as usize).checked_add(4)?)?;
        let (name, body) = named.split_first_chunk()?;
        let is_whole = crc32fast::hash(named).to_be_bytes() == *rest.first_chunk()?;
        Some((Chunk { kind: ChunkType(*name), body }, is_whole))
    };
    let mut at = SIGNATURE_BYTES;
    let mut chunks = Vec::<Chunk>::new();
    while chunks.last().is_none_or(|last| last.kind != chunk::IEND) {
        let (chunk, is_whole) = next(at).ok_or_else(|| super::read::cut_short(png))?;
        if !is_whole {
            return Err(Refusal(format!(
                "byte {at}: the picture is damaged: its `{}` chunk fails its checksum",
                chunk.kind.0.escape_ascii()
            )));
        }
        at += chunk.body.len() + 12;
        chunks.push(chunk);
    }
    Ok(chunks)
}

/// Decoders stop at the last row, short of zlib's checksum.
pub(super) fn verify_pixel_data(chunks: &[Chunk]) -> Result<(), Refusal> {
    let data = chunks.iter().filter(|each| each.kind == chunk::IDAT).map(|each| each.body);
    let data = data.collect::<Vec<_>>().concat();
    let mut rows = flate2::bufread::ZlibDecoder::new(&data[..]).take(MOST_INFLATED_BYTES);
    io::copy(&mut rows, &mut io::sink())
        .map(drop)
        .map_err(|error| Refusal(format!("the picture is damaged: its pixel data is a {error}")))
}

/// Some programs save international text as plain text.
fn text(png: &[u8], key: &str) -> Option<String> {
    let reader = png::Decoder::new(Cursor::new(png)).read_info().ok()?;
    let info = reader.info();
    let plain = info.uncompressed_latin1_text.iter().find(|entry| entry.keyword == key);
    let international =
        || info.utf8_text.iter().find(|entry| entry.keyword == key)?.get_text().ok();
    plain.map(|entry| entry.text.clone()).or_else(international)
}

/// The adapter that drew a captured frame.
pub fn adapter(png: &[u8]) -> Option<String> {
    text(png, ADAPTER_KEY)
}

/// The digest of what a captured frame was drawn from.
pub fn inputs(png: &[u8]) -> Option<String> {
    text(png, INPUTS_KEY)
}

/// The revision of the simulation that a captured frame shows.
pub fn revision(png: &[u8]) -> Option<u32> {
    text(png, REVISION_KEY)?.parse().ok()
}

pub fn with_inputs(png: &[u8], digest: &str) -> Result<Vec<u8>, Refusal> {
    with_text(png, INPUTS_KEY, digest)
}

pub fn with_revision(png: &[u8], revision: u32) -> Result<Vec<u8>, Refusal> {
    with_text(png, REVISION_KEY, &revision.to_string())
}

/// `png` with this text in place of any that it had under the key. Its pixel data is copied as it is.
fn with_text(png: &[u8], key: &str, text: &str) -> Result<Vec<u8>, Refusal> {
    let key = format!("{key}\0");
    let entry = format!("{key}{text}");
    let mut chunks = split(png)?;
    chunks.retain(|each| {
        ![chunk::tEXt, chunk::iTXt].contains(&each.kind) || !each.body.starts_with(key.as_bytes())
    });
    chunks.insert(1, Chunk { kind: chunk::tEXt, body: entry.as_bytes() });
    let mut bytes = png[..SIGNATURE_BYTES].to_vec();
    for Chunk { kind, body } in chunks {
        bytes.extend((body.len() as u32).to_be_bytes());
        let named = bytes.len();
        bytes.extend(kind.0);
        bytes.extend(body);
        bytes.extend(crc32fast::hash(&bytes[named..]).to_be_bytes());
    }
    Ok(bytes)
}
