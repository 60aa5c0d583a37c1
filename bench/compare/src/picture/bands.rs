//! PNGs whose rows of tiles are compressed apart, so that two can be compared without decoding what is equal.
//!
//! They are ordinary PNGs. Each band of rows is one `IDAT` chunk, which refers to no earlier byte and whose first
//! row refers to no earlier row. A private chunk says so. Its name marks it unsafe to copy, so an editor drops it.

use std::io::Write;

use flate2::{Compress, Compression, FlushCompress};
use png::chunk::{self, ChunkType};
use rayon::prelude::*;

use super::chunks::Chunk;
use super::compare::TILE;
use super::plain::Rows;

/// It holds the number of rows in a band.
const MARK: ChunkType = ChunkType(*b"pwBD");
const ADLER_BASE: u64 = 65_521;
const ZLIB_HEADER: [u8; 2] = [0x78, 0x01];
const LAST_BLOCK: [u8; 2] = [0x03, 0x00];
const FLUSHED: [u8; 4] = [0x00, 0x00, 0xff, 0xff];
const SUB: u8 = 1;
const UP: u8 = 2;

/// The zlib stream's header and its end each have a chunk of their own.
pub(super) fn write(
    writer: &mut png::Writer<impl Write>,
    samples: &[u8],
    width: u32,
    channels: usize,
) -> Result<(), png::EncodingError> {
    let row_bytes = width as usize * channels;
    let bands: Vec<_> = samples
        .par_chunks(row_bytes * TILE as usize)
        .map(|band| filter(band, row_bytes, channels))
        .map(|filtered| deflate(&filtered).map(|compressed| (filtered, compressed)))
        .collect::<std::io::Result<_>>()?;
    let mut checksum = simd_adler32::Adler32::new();
    writer.write_chunk(MARK, &TILE.to_be_bytes())?;
    writer.write_chunk(chunk::IDAT, &ZLIB_HEADER)?;
    for (filtered, compressed) in &bands {
        checksum.write(filtered);
        writer.write_chunk(chunk::IDAT, compressed)?;
    }
    writer.write_chunk(chunk::IDAT, &[&LAST_BLOCK[..], &checksum.finish().to_be_bytes()].concat())
}

/// It ends on a whole byte, and leaves the stream open.
fn deflate(bytes: &[u8]) -> std::io::Result<Vec<u8>> {
    // One call with ample room: a flush that is resumed, as `DeflateEncoder`'s is, can stop short.
    let mut compressed = Vec::with_capacity(2 * bytes.len() + 1024);
    let mut deflater = Compress::new(Compression::new(2), false);
    deflater.compress_vec(bytes, &mut compressed, FlushCompress::Sync)?;
    let is_whole = deflater.total_in() == bytes.len() as u64 && compressed.ends_with(&FLUSHED);
    is_whole.then_some(compressed).ok_or_else(|| std::io::Error::other("a band was not flushed"))
}

fn filter(band: &[u8], row_bytes: usize, channels: usize) -> Vec<u8> {
    let mut filtered = Vec::with_capacity(band.len() + TILE as usize);
    let less = |(own, other): (&u8, &u8)| own.wrapping_sub(*other);
    filtered.push(SUB);
    filtered.extend(&band[..channels]);
    filtered.extend(band[channels..row_bytes].iter().zip(band).map(less));
    for (row, above) in band.chunks(row_bytes).skip(1).zip(band.chunks(row_bytes)) {
        filtered.push(UP);
        filtered.extend(row.iter().zip(above).map(less));
    }
    filtered
}

/// One row of tiles, compressed.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Band<'a> {
    compressed: &'a [u8],
    rows: usize,
    row_bytes: usize,
    channels: usize,
}

pub(super) struct Bands<'a> {
    pub bands: Vec<Band<'a>>,
    /// zlib's checksum of all the filtered rows.
    checksum: u32,
}

/// `None` unless the PNG that `opened` reads is in bands.
pub(super) fn read<'a>(opened: &Rows<'a>) -> Option<Bands<'a>> {
    let is_mark = |each: &Chunk| each.kind == MARK && each.body == TILE.to_be_bytes();
    opened.chunks.iter().find(|each| is_mark(each))?;
    let data: Vec<_> = opened
        .chunks
        .iter()
        .filter(|each| each.kind == chunk::IDAT)
        .map(|each| each.body)
        .collect();
    let [width, height] = opened.size;
    let channels = opened.channels;
    let [header, bands @ .., end] = &data[..] else { return None };
    let checksum = u32::from_be_bytes(end.strip_prefix(&LAST_BLOCK)?.try_into().ok()?);
    let band = |(top, compressed): (u32, &&'a [u8])| Band {
        compressed,
        rows: TILE.min(height - top) as usize,
        row_bytes: width as usize * channels,
        channels,
    };
    (*header == ZLIB_HEADER && bands.len() == height.div_ceil(TILE) as usize).then(|| Bands {
        bands: (0..height).step_by(TILE as usize).zip(bands).map(band).collect(),
        checksum,
    })
}

/// Adler-32's two sums.
fn halves(checksum: u32) -> [u64; 2] {
    [checksum & 0xffff, checksum >> 16].map(u64::from)
}

impl Bands<'_> {
    /// Whether every band decodes, and together they have zlib's checksum.
    pub fn are_whole(&self) -> bool {
        let checksums: Option<Vec<_>> = self
            .bands
            .par_iter()
            .map_init(Vec::new, |samples, band| band.decode(samples))
            .collect();
        let Some(checksums) = checksums else { return false };
        let [mut low, mut high] = [1, 0];
        for (band, checksum) in self.bands.iter().zip(checksums) {
            let [own_low, own_high] = halves(checksum);
            high = (high + own_high + band.length() as u64 * (low + ADLER_BASE - 1)) % ADLER_BASE;
            low = (low + own_low + ADLER_BASE - 1) % ADLER_BASE;
        }
        [low, high] == halves(self.checksum)
    }

    /// zlib's checksum, less the part that is due to the bands at `indices`, given each one's own.
    /// Where all their other bands are equal, it is the same for two whole files.
    pub fn checksum_of_the_rest(&self, indices: &[usize], checksums: &[u32]) -> [u64; 2] {
        let less = |sum: u64, part: u64| (sum + ADLER_BASE - part % ADLER_BASE) % ADLER_BASE;
        let [mut low, mut high] = halves(self.checksum);
        for (index, checksum) in indices.iter().zip(checksums) {
            let bytes_after: usize = self.bands[index + 1..].iter().map(Band::length).sum();
            let [own_low, own_high] = halves(*checksum);
            low = less(low, own_low);
            high = less(high, own_high + own_low * bytes_after as u64);
        }
        [low, high]
    }
}

impl Band<'_> {
    /// Its length once it is inflated.
    fn length(&self) -> usize {
        self.rows * (self.row_bytes + 1)
    }

    /// Puts its samples in place of what `samples` holds, and returns its own zlib checksum.
    /// `None` unless it is as [`write()`] leaves one.
    pub fn decode(self, samples: &mut Vec<u8>) -> Option<u32> {
        let Self { compressed, rows, row_bytes, channels } = self;
        let length = self.length();
        samples.resize(length + 1, 0);
        let stream = [&ZLIB_HEADER, compressed, &LAST_BLOCK, &[0; 4]].concat();
        let mut inflater = fdeflate::Decompressor::new();
        inflater.ignore_adler32();
        if inflater.read(&stream, samples, 0, true).ok()?.1 != length || !inflater.is_done() {
            return None;
        }
        let mut checksum = simd_adler32::Adler32::new();
        checksum.write(&samples[..length]);
        for index in 0..rows {
            let start = index * row_bytes;
            let filtered = index * (row_bytes + 1);
            let filter = samples[filtered];
            samples.copy_within(filtered + 1..=filtered + row_bytes, start);
            let (earlier, row) = samples[..start + row_bytes].split_at_mut(start);
            match (index, filter) {
                (0, SUB) => {
                    for at in channels..row_bytes {
                        row[at] = row[at].wrapping_add(row[at - channels]);
                    }
                }
                (1.., UP) => {
                    for (own, above) in row.iter_mut().zip(&earlier[start - row_bytes..]) {
                        *own = own.wrapping_add(*above);
                    }
                }
                _ => return None,
            }
        }
        samples.truncate(rows * row_bytes);
        Some(checksum.finish())
    }
}
